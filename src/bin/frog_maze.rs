//! The frog's maze: count the ways out of a 3x3 swamp.
//!
//! Source:  Lesson 40, "Depth-first search", section 40.1.
//! Input:   Three rows of three cells: 1 is open, 0 is blocked.
//! Output:  The number of paths from the top-left cell to the bottom-right
//!          one that visit no cell twice.
//! Idea:    Mark the cell, try each neighbour, then unmark the cell, so that
//!          other paths may pass through it.
//! Cost:    One call for every partial path: fewer than a hundred.
//! Checked: All 512 mazes, against a list of every path on the open board.

#![forbid(unsafe_code)]

use self::input::{unwritten, Failure, Input};
use std::io::Write;

const HELP: &str = "\
Usage: frog_maze < INPUT

Input:  three rows of three cells, 1 for open and 0 for blocked, such as
            1 1 0
            1 1 1
            1 1 1
Output: the number of paths from top left to bottom right that repeat no cell.
";

const SIDE: usize = 3;

/// Whether the frog may step on each cell. Rows and columns count from 1, and
/// the blocked border all round saves a bounds check.
type Swamp = [[bool; SIDE + 2]; SIDE + 2];

fn main() {
	input::run(|input, output| match std::env::args_os().nth(1) {
		None => solve(input, output),
		Some(given) if given == "--help" || given == "-h" => output.write_all(HELP.as_bytes()).map_err(unwritten),
		Some(given) => Err(Failure { status: 2, message: format!("unknown argument {given:?}; try --help") }),
	});
}

pub fn solve(input: &mut Input, output: &mut dyn Write) -> Result<(), Failure> {
	let mut free = read_swamp(input)?;
	writeln!(output, "{}", count_paths(&mut free, 1, 1)).map_err(unwritten)
}

fn read_swamp(input: &mut Input) -> Result<Swamp, Failure> {
	let mut free = Swamp::default();
	for (row, cells) in (1..=SIDE).zip(&mut free[1..]) {
		for (column, cell) in (1..=SIDE).zip(&mut cells[1..]) {
			*cell = input.number(&format!("cell ({row}, {column})"), 0..=1)? == 1;
		}
	}
	Ok(free)
}

fn count_paths(free: &mut Swamp, row: usize, column: usize) -> u32 {
	if row == SIDE && column == SIDE {
		return 1;
	}
	let neighbours = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
	let mut paths = 0;
	free[row][column] = false;
	for (next_row, next_column) in neighbours {
		if free[next_row][next_column] {
			paths += count_paths(free, next_row, next_column);
		}
	}
	free[row][column] = true;
	paths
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
