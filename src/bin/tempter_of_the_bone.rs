//! Tempter of the Bone: can the dog reach the door at exactly the right second?
//!
//! Source:  Zhejiang Provincial Programming Contest 2004; ZOJ 2110, HDU 1010.
//! Input:   Cases of `N M T` and N rows of M cells: `S` the dog, `D` the door,
//!          `X` a wall, `.` floor. 1 < N, M < 7 and 0 < T < 50. `0 0 0` ends it.
//! Output:  For each case `YES` if a path of exactly T steps leads from S to D
//!          and visits no cell twice, or else `NO`.
//! Idea:    Backtrack, but before each step cut the board down to the cells
//!          that could still be on the path, and give up if they cannot make
//!          one of the right length. A set of cells is one 64-bit number, so
//!          each of these tests takes a few shifts.
//! Cost:    Exponential in principle; microseconds for a typical case.
//! Checked: Every small board and seeded larger ones, against the lesson's search.

#![forbid(unsafe_code)]

use self::input::{unwritten, Failure, Input};
use std::collections::HashSet;
use std::io::Write;

const HELP: &str = "\
Usage: tempter_of_the_bone < INPUT

Input:  cases of N M T (sides up to 7) and N rows of M cells, then 0 0 0.
        S is the dog, D the door, X a wall and . the floor.
Output: YES or NO for each case: is there a path of exactly T steps from S to D
        that repeats no cell?
";

/// Cell (row, column) is bit `8 * row + column`. The eighth column is always
/// empty, so a shift never carries a cell into the next row.
type Cells = u64;

const LONGEST_SIDE: usize = 7;
const BLACK: Cells = 0x55aa_55aa_55aa_55aa;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Position {
	dog: Cells,
	door: Cells,
	/// The floor not yet stepped on.
	free: Cells,
	/// The steps still to take.
	steps: u32,
}

fn main() {
	input::run(|input, output| match std::env::args_os().nth(1) {
		None => solve(input, output),
		Some(given) if given == "--help" || given == "-h" => output.write_all(HELP.as_bytes()).map_err(unwritten),
		Some(given) => Err(Failure { status: 2, message: format!("unknown argument {given:?}; try --help") }),
	});
}

pub fn solve(input: &mut Input, output: &mut dyn Write) -> Result<(), Failure> {
	let mut word = input.word()?;
	loop {
		let rows = match word.parse() {
			Ok(0) => break,
			Ok(rows @ 1..=LONGEST_SIDE) => rows,
			_ => return Err(input.refuse("N", &format!("0 to {LONGEST_SIDE}"), &word)),
		};
		let columns = input.number("M", 1..=LONGEST_SIDE)?;
		let steps = read_time(input)?;
		let position = Position { steps, ..read_board(input, rows, columns)? };
		let escaped = escapes(position, &mut HashSet::new());
		output.write_all(if escaped { b"YES\n" } else { b"NO\n" }).map_err(unwritten)?;
		word = input.word()?;
		if word.is_empty() {
			return Ok(());
		}
	}
	input.number("M of the closing 0 0 0", 0..=0)?;
	input.number("T of the closing 0 0 0", 0..=0).map(drop)
}

fn read_time(input: &mut Input) -> Result<u32, Failure> {
	let word = input.word()?;
	let digits = word.strip_prefix('+').unwrap_or(&word);
	if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
		return Err(input.refuse("T", "a number from 0 up", &word));
	}
	// No path is 255 steps long, so that stands in for any later time.
	Ok(u32::from(digits.parse().unwrap_or(u8::MAX)))
}

fn read_board(input: &mut Input, rows: usize, columns: usize) -> Result<Position, Failure> {
	let (mut board, mut letters) = (Position::default(), String::new());
	for row in 0..rows {
		letters = read_row(input, columns)?;
		let refuse = |expected: &str| Err(input.refuse(&format!("row {}", row + 1), expected, &letters));
		if !letters.bytes().all(is_cell) || letters.len() != columns {
			return refuse(&format!("{columns} cells (S, D, X or .)"));
		}
		for (column, letter) in letters.bytes().enumerate() {
			let cell = 1 << (8 * row + column);
			match letter.to_ascii_uppercase() {
				b'S' if board.dog == 0 => board.dog = cell,
				b'D' if board.door == 0 => board.door = cell,
				b'.' => board.free |= cell,
				b'X' => {}
				twin => return refuse(&format!("no second {}", twin as char)),
			}
		}
	}
	if line_has_another_cell(input) {
		return Err(input.refuse("last row", &format!("no more cells after these {columns}"), &letters));
	}
	if board.dog == 0 || board.door == 0 {
		let missing = if board.dog == 0 { 'S' } else { 'D' };
		return Err(input.refuse("board", &format!("one {missing} by this last row"), &letters));
	}
	Ok(board)
}

/// A row may come in pieces, as in `S . D`, but on one line.
fn read_row(input: &mut Input, columns: usize) -> Result<String, Failure> {
	let (mut letters, line) = (input.word()?, input.line);
	while (1..columns).contains(&letters.len()) {
		let piece = input.word()?;
		if piece.is_empty() || input.line != line {
			// The row is short, and the refusal must name its own line.
			input.line = line;
			break;
		}
		letters += &piece;
	}
	Ok(letters)
}

/// Looks only at what has already arrived, so that the answer need not wait.
fn line_has_another_cell(input: &Input) -> bool {
	let next = input.source.buffer().iter().find(|byte| !b" \t".contains(byte));
	!b"\r\n".contains(&input.last_byte) && next.copied().map_or(false, is_cell)
}

fn is_cell(letter: u8) -> bool {
	b"SDX.sdx".contains(&letter)
}

/// Different paths often leave the same position behind, so `failed` spares a second try.
fn escapes(mut position: Position, failed: &mut HashSet<Position>) -> bool {
	if position.steps <= 1 {
		return position.steps == 1 && beside(position.dog) & position.door != 0;
	}
	position.free = usable_cells(position);
	// The costliest test runs only now and then, once the case has proved hard.
	if failed.len() > 20 && position.steps % 4 == 0 && may_be_on_time(position) {
		position.free = without_pockets(position);
	}
	if !may_be_on_time(position) || failed.contains(&position) {
		return false;
	}
	// A path is as good backwards, so grow it from the end that is more hemmed in.
	let Position { mut dog, mut door, free, steps } = position;
	let roomy = free & beside_three(free | dog | door);
	if (beside(door) & roomy).count_ones() <= (beside(dog) & roomy).count_ones() {
		std::mem::swap(&mut dog, &mut door);
	}
	// Narrow cells come first: left for later, they would be dead ends.
	for next in each(beside(dog) & free & !roomy).chain(each(beside(dog) & roomy)) {
		if escapes(Position { dog: next, door, free: free - next, steps: steps - 1 }, failed) {
			return true;
		}
	}
	failed.insert(position);
	false
}

fn usable_cells(Position { dog, door, free, steps }: Position) -> Cells {
	// Reachability and distance: a cell must be near enough to both ends.
	let mut free = within_reach(dog, within_reach(door, free, steps - 1), steps - 1);
	// Dead ends: a cell needs a way in and a way out. Filling one can make another.
	loop {
		let kept = free & beside_two(free | dog | door);
		if kept == free {
			return free;
		}
		free = kept;
	}
}

/// Drops every region that has a single way in: the dog could not come out again.
fn without_pockets(Position { dog, door, mut free, steps }: Position) -> Cells {
	for mouth in each(free) {
		free &= mouth | within_reach(dog | door, free & !mouth, steps);
	}
	free
}

fn may_be_on_time(Position { dog, door, free, steps }: Position) -> bool {
	let own_colour = if dog & BLACK != 0 { BLACK } else { !BLACK };
	// A narrow cell needs both its neighbours. If three lean on one cell, or
	// two on one end, then one of them goes unused.
	let narrow = free & !beside_three(free | dog | door);
	let crowded = free & beside_three(narrow) | (dog | door) & beside_two(narrow);
	let enough =
		|colour: Cells, needed: u32| (free & colour).count_ones() >= needed + u32::from(crowded & !colour != 0);
	// Parity: on a chessboard every step changes the colour underfoot.
	(door & own_colour != 0) == (steps % 2 == 0)
		// Too few cells: each step but the last uses one up, the colours in turn.
		&& enough(!own_colour, steps / 2)
		&& enough(own_colour, (steps - 1) / 2)
}

fn within_reach(origin: Cells, free: Cells, steps: u32) -> Cells {
	let mut reached = origin;
	for _ in 0..steps {
		let grown = reached | beside(reached) & free;
		if grown == reached {
			break;
		}
		reached = grown;
	}
	reached & free
}

fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
	std::iter::from_fn(move || {
		let lowest = Cells::checked_shl(1, cells.trailing_zeros())?;
		cells -= lowest;
		Some(lowest)
	})
}

fn beside(cells: Cells) -> Cells {
	cells << 1 | cells >> 1 | cells << 8 | cells >> 8
}

/// The cells that have at least two neighbours among `cells`.
fn beside_two(cells: Cells) -> Cells {
	let (left, right, above, below) = (cells << 1, cells >> 1, cells << 8, cells >> 8);
	left & right | above & below | (left | right) & (above | below)
}

fn beside_three(cells: Cells) -> Cells {
	let (left, right, above, below) = (cells << 1, cells >> 1, cells << 8, cells >> 8);
	left & right & (above | below) | above & below & (left | right)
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
