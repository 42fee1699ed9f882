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

use self::input::{unwritten, Failure, Input};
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
	input::run(|input, output| match std::env::args_os().nth(1) {
		None => solve(input, output),
		Some(given) if given == "--help" || given == "-h" => output.write_all(HELP.as_bytes()).map_err(unwritten),
		Some(given) => Err(Failure { status: 2, message: format!("unknown argument {given:?}; try --help") }),
	});
}

pub fn solve(input: &mut Input, output: &mut dyn Write) -> Result<(), Failure> {
	let length = input.number("n", 1..=LARGEST)?;
	let mut printer = Printer { line: vec![b'\n'; length + 1], output: BufWriter::with_capacity(BATCH_BYTES, output) };
	let all_digits = (1..=length).map(|digit| 1 << digit).sum();
	fill(&mut printer, 0, all_digits).map_err(unwritten)?;
	printer.output.flush().map_err(unwritten)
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
