//! The knight that never turns back: count its routes across the board.
//!
//! Source:  Lesson 40, "Depth-first search", example 3. Also Luogu P1644.
//! Input:   `m n`, each from 0 to 20.
//! Output:  The number of routes from (0, 0) to (m, n) by the moves (+-1, +2)
//!          and (+-2, +1) that stay within 0..=m by 0..=n.
//! Idea:    Every move raises y, so a route cannot meet itself and nothing
//!          needs marking. The routes onward from a square then do not depend
//!          on how it was reached: search each square once and remember.
//! Cost:    Four moves from each of at most 441 squares.
//! Checked: All 441 boards, against the lesson's search, which walks every route.

#![forbid(unsafe_code)]

use self::input::{Failure, Input};
use std::io::Write;

const HELP: &str = "\
Usage: knight_paths < INPUT

Input:  m n, each from 0 to 20, such as
            3 3
Output: the number of routes from (0, 0) to (m, n) by the moves (+-1, +2) and
        (+-2, +1) that stay on the board.
";

const LARGEST: usize = 20;
const POINTS: usize = LARGEST + 1;
const MOVES: [(isize, isize); 4] = [(-2, 1), (2, 1), (-1, 2), (1, 2)];

struct Board {
	goal_x: isize,
	goal_y: isize,
	/// The routes onward from each square that has been searched.
	known: [[Option<u64>; POINTS]; POINTS],
}

fn main() {
	input::run(HELP, &[], solve);
}

pub fn solve(input: &mut Input, output: &mut dyn Write) -> Result<(), Failure> {
	let mut board = Board {
		goal_x: input.number("m", 0..=LARGEST)? as isize,
		goal_y: input.number("n", 0..=LARGEST)? as isize,
		known: [[None; POINTS]; POINTS],
	};
	Ok(writeln!(output, "{}", count_routes(&mut board, 0, 0))?)
}

fn count_routes(board: &mut Board, x: isize, y: isize) -> u64 {
	if x == board.goal_x && y == board.goal_y {
		return 1;
	}
	if x < 0 || x > board.goal_x || y > board.goal_y {
		return 0;
	}
	if let Some(routes) = board.known[x as usize][y as usize] {
		return routes;
	}
	let mut routes = 0;
	for (step_x, step_y) in MOVES {
		routes += count_routes(board, x + step_x, y + step_y);
	}
	board.known[x as usize][y as usize] = Some(routes);
	routes
}

/// Reads values however the text was saved, and reports what goes wrong.
/// Every submission that reads input ends with this same module.
pub mod input {
	use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
	use std::ops::RangeInclusive;

	/// Without a limit, a value that never ends would be read for ever.
	const LONGEST_WORD: usize = 100;
	const NOT_TEXT: &str = "NUL or other non-text bytes (if UTF-16 or GBK, save as UTF-8)";

	pub struct Failure {
		pub status: i32,
		pub message: String,
	}

	impl From<io::Error> for Failure {
		fn from(error: io::Error) -> Failure {
			// A reader that has seen enough, such as `head`, is no fault.
			let status = i32::from(error.kind() != ErrorKind::BrokenPipe);
			let message = format!("cannot write the answer: {error}");
			Failure { status, message }
		}
	}

	/// Answers `--help`, or else runs `solve` on the standard streams.
	pub fn run(help: &str, options: &[&str], solve: impl FnOnce(&mut Input, &mut dyn Write) -> Result<(), Failure>) {
		let mut arguments = std::env::args_os().skip(1);
		let (mut source, mut output) = (io::stdin().lock(), io::stdout().lock());
		let mut input = Input::new(&mut source);
		let outcome = match arguments.find(|given| options.iter().all(|known| given != known)) {
			None => solve(&mut input, &mut output).map(|()| input.warn_of_surplus()),
			Some(given) if given == "--help" || given == "-h" => {
				output.write_all(help.as_bytes()).map_err(Failure::from)
			}
			Some(given) => Err(refusal(format!("unknown argument {given:?}; try --help"))),
		};
		if let Err(failure) = outcome.and_then(|()| Ok(output.flush()?)) {
			if failure.status != 0 {
				let _ = writeln!(io::stderr(), "error: {}", failure.message);
			}
			std::process::exit(failure.status);
		}
	}

	fn refusal(message: String) -> Failure {
		Failure { status: 2, message }
	}

	pub struct Input<'a> {
		source: BufReader<&'a mut dyn Read>,
		previous: char,
		/// The word last read, empty at the end of the input, and its line.
		pub word: String,
		pub line: usize,
		/// The line of the next character.
		pub next_line: usize,
	}

	impl<'a> Input<'a> {
		pub fn new(source: &'a mut dyn Read) -> Input<'a> {
			Input { source: BufReader::new(source), previous: ' ', word: String::new(), line: 1, next_line: 1 }
		}

		pub fn number(&mut self, field: &str, range: RangeInclusive<usize>) -> Result<usize, Failure> {
			self.advance()?;
			self.parse(field, range)
		}

		pub fn parse(&self, field: &str, range: RangeInclusive<usize>) -> Result<usize, Failure> {
			match self.word.parse() {
				Ok(value) if range.contains(&value) && self.is_whole() => Ok(value),
				_ => Err(self.refuse(field, &format!("{} to {}", range.start(), range.end()))),
			}
		}

		pub fn is_whole(&self) -> bool {
			self.word.len() <= LONGEST_WORD
		}

		pub fn refuse(&self, field: &str, expected: &str) -> Failure {
			let shown: String = self.word.chars().take(20).collect();
			let found = match &self.word {
				word if word.is_empty() => "the end of the input".to_string(),
				word if word.contains(['\0', '\u{fffd}']) => NOT_TEXT.to_string(),
				word if word.contains(',') => format!("{shown:?} (use spaces, not commas)"),
				word if word.len() > shown.len() => format!("{shown:?}... (too long)"),
				_ => format!("{shown:?}"),
			};
			let line = self.line;
			refusal(format!("line {line}: {field}: expected {expected}, found {found}"))
		}

		/// Reads the next word and one space after it, so it never waits for another line.
		pub fn advance(&mut self) -> Result<(), Failure> {
			self.word.clear();
			while self.is_whole() {
				match self.character()? {
					Some(' ') if self.word.is_empty() => {}
					Some(' ') | None => break,
					Some(character) => {
						self.line = self.next_line;
						self.word.push(character);
					}
				}
			}
			Ok(())
		}

		/// What has arrived but is not read yet.
		pub fn received(&self) -> &[u8] {
			self.source.buffer()
		}

		fn warn_of_surplus(&self) {
			let mut received = self.received();
			let mut rest = Input::new(&mut received);
			if rest.advance().is_ok() && !rest.word.is_empty() {
				let _ = writeln!(io::stderr(), "warning: surplus values were ignored");
			}
		}

		/// The next character, with every kind of space as ' ' and full-width forms as ASCII.
		fn character(&mut self) -> Result<Option<char>, Failure> {
			let character = match self.byte()? {
				None => return Ok(None),
				Some(byte) if byte.is_ascii() => char::from(byte),
				Some(lead) => self.decode(lead)?,
			};
			if character == '\r' || (character == '\n' && self.previous != '\r') {
				self.next_line += 1;
			}
			self.previous = character;
			Ok(match character {
				'\u{1a}' | '\u{200b}' | '\u{feff}' => Some(' '),
				'\u{ff01}'..='\u{ff5e}' => char::from_u32(character as u32 - 0xfee0),
				_ if character.is_whitespace() => Some(' '),
				_ => Some(character),
			})
		}

		fn decode(&mut self, lead: u8) -> Result<char, Failure> {
			let mut bytes = vec![lead];
			let length = if lead == 0xa1 { 2 } else { lead.leading_ones() };
			for _ in 1..length {
				bytes.extend(self.byte()?);
			}
			Ok(match bytes[..] {
				// The no-break space of Latin-1 and the full-width space of GBK.
				[0xa0] | [0xa1, 0xa1] => ' ',
				_ => String::from_utf8_lossy(&bytes).chars().next().unwrap_or(' '),
			})
		}

		fn byte(&mut self) -> Result<Option<u8>, Failure> {
			let unreadable = |error| refusal(format!("cannot read the input: {error}"));
			let byte = self.source.fill_buf().map_err(unreadable)?.first().copied();
			self.source.consume(1);
			Ok(byte)
		}
	}
}
