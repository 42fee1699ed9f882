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

use self::input::{unwritten, Failure, Input};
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
	input::run(|input, output| match std::env::args_os().nth(1) {
		None => solve(input, output),
		Some(given) if given == "--help" || given == "-h" => output.write_all(HELP.as_bytes()).map_err(unwritten),
		Some(given) => Err(Failure { status: 2, message: format!("unknown argument {given:?}; try --help") }),
	});
}

pub fn solve(input: &mut Input, output: &mut dyn Write) -> Result<(), Failure> {
	let mut board = Board {
		goal_x: input.number("m", 0..=LARGEST)? as isize,
		goal_y: input.number("n", 0..=LARGEST)? as isize,
		known: [[None; POINTS]; POINTS],
	};
	writeln!(output, "{}", count_routes(&mut board, 0, 0)).map_err(unwritten)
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

/// Reads values however the text was saved. Most other submissions have it too.
pub mod input {
	use std::io::{self, BufReader, ErrorKind, Read, Write};
	use std::ops::RangeInclusive;

	const LONGEST_WORD: usize = 100;

	pub struct Failure {
		pub status: i32,
		pub message: String,
	}

	/// A reader that has seen enough, such as `head`, is no fault.
	pub fn unwritten(error: io::Error) -> Failure {
		let status = if error.kind() == ErrorKind::BrokenPipe { 0 } else { 1 };
		Failure { status, message: format!("cannot write: {error}") }
	}

	pub fn run(solve: impl FnOnce(&mut Input, &mut dyn Write) -> Result<(), Failure>) {
		let mut input = Input::new(io::stdin());
		if let Err(Failure { status, message }) = solve(&mut input, &mut io::stdout().lock()) {
			if status != 0 {
				let _ = writeln!(io::stderr(), "error: {message}");
			}
			std::process::exit(status);
		}
		let surplus = Input::new(input.source.buffer()).word().unwrap_or_default();
		if !surplus.is_empty() {
			let _ = writeln!(io::stderr(), "warning: surplus values were ignored");
		}
	}

	pub struct Input<'a> {
		pub source: BufReader<Box<dyn Read + 'a>>,
		pub last_byte: u8,
		pub line: usize,
	}

	impl<'a> Input<'a> {
		pub fn new(source: impl Read + 'a) -> Input<'a> {
			Input { source: BufReader::new(Box::new(source)), last_byte: b' ', line: 1 }
		}

		pub fn number(&mut self, field: &str, range: RangeInclusive<usize>) -> Result<usize, Failure> {
			let word = self.word()?;
			match word.parse() {
				Ok(value) if range.contains(&value) => Ok(value),
				_ => Err(self.refuse(field, &format!("{} to {}", range.start(), range.end()), &word)),
			}
		}

		pub fn refuse(&self, field: &str, expected: &str, word: &str) -> Failure {
			let found = match word {
				"" => "the end of the input".into(),
				_ if word.contains(['\0', '\u{fffd}']) => "NUL, UTF-16 or GBK (save as UTF-8)".into(),
				_ if word.contains(',') => format!("{word:?} (use spaces, not commas)"),
				_ => format!("{word:?}"),
			};
			Failure { status: 2, message: format!("line {}: {field}: expected {expected}, found {found}", self.line) }
		}

		/// The next word, or "" at the end. It reads only one space more, and so waits for no new line.
		pub fn word(&mut self) -> Result<String, Failure> {
			let mut bytes = Vec::new();
			for byte in self.source.by_ref().bytes() {
				let byte = byte.map_err(|error| Failure { status: 2, message: format!("cannot read: {error}") })?;
				if self.last_byte == b'\n' || (self.last_byte == b'\r' && byte != b'\n') {
					self.line += 1;
				}
				self.last_byte = byte;
				bytes.push(byte);
				if byte.is_ascii_graphic() && bytes.len() <= LONGEST_WORD {
					continue;
				}
				let text = String::from_utf8_lossy(&bytes);
				if text.starts_with(is_space) {
					bytes.clear();
				} else if text.ends_with(is_space) {
					break;
				} else if bytes.len() > LONGEST_WORD {
					return Ok(text.chars().take(20).map(narrow).collect::<String>() + "... (too long)");
				}
			}
			Ok(String::from_utf8_lossy(&bytes).trim_end_matches(is_space).chars().map(narrow).collect())
		}
	}

	/// Also Ctrl-Z, a zero-width space and a byte-order mark.
	fn is_space(sign: char) -> bool {
		sign.is_whitespace() || matches!(sign, '\u{1a}' | '\u{200b}' | '\u{feff}')
	}

	/// The full-width signs are ASCII in order, from U+FF01 for '!'.
	fn narrow(sign: char) -> char {
		match sign {
			'\u{ff01}'..='\u{ff5e}' => char::from(sign as u8 + 0x20),
			_ => sign,
		}
	}
}
