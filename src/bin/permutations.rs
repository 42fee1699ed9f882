//! Every permutation of 1 to n, in dictionary order.
//!
//! Source:  Lesson 40, "Depth-first search", example 2.
//! Input:   `n`, from 1 to 9.
//! Output:  One permutation a line, with nothing between the digits.
//! Idea:    Put each unused digit in the next place, smallest first, and
//!          recurse. The unused digits are the bits of one number, which each
//!          call gets its own copy of, so returning is what unmarks a digit.
//! Cost:    Under 2 n! calls. Writing would cost far more than searching if
//!          each line went out alone, so the lines go out in large batches.
//! Checked: All nine sizes, against the next-permutation rule.

#![forbid(unsafe_code)]

use self::input::{Failure, Input};
use std::io::{self, BufWriter, Write};

const HELP: &str = "\
Usage: permutations < INPUT

Input:  n, from 1 to 9, such as
            3
Output: every permutation of 1 to n, one a line, in dictionary order.
";

const LARGEST: usize = 9;
const BATCH_BYTES: usize = 1 << 16;

/// Bit d is set while digit d is unused.
type Digits = u32;

struct Printer<'a> {
	/// The digits placed so far, and a newline after the last place.
	line: Vec<u8>,
	output: BufWriter<&'a mut dyn Write>,
}

fn main() {
	input::run(HELP, &[], solve);
}

pub fn solve(input: &mut Input, output: &mut dyn Write) -> Result<(), Failure> {
	let length = input.number("n", 1..=LARGEST)?;
	let mut printer = Printer { line: vec![b'\n'; length + 1], output: BufWriter::with_capacity(BATCH_BYTES, output) };
	let all_digits = (1..=length).map(|digit| 1 << digit).sum();
	fill(&mut printer, 0, all_digits)?;
	Ok(printer.output.flush()?)
}

fn fill(printer: &mut Printer, place: usize, unused: Digits) -> io::Result<()> {
	let mut untried = unused;
	while untried != 0 {
		let digit = untried.trailing_zeros();
		untried -= 1 << digit;
		printer.line[place] = b'0' + digit as u8;
		match unused - (1 << digit) {
			0 => printer.output.write_all(&printer.line)?,
			remaining => fill(printer, place + 1, remaining)?,
		}
	}
	Ok(())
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
