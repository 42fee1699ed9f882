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

use self::input::{Failure, Input};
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
	input::run(HELP, &[], solve);
}

pub fn solve(input: &mut Input, output: &mut dyn Write) -> Result<(), Failure> {
	input.advance()?;
	loop {
		let rows = input.parse("N", 0..=LONGEST_SIDE)?;
		if rows == 0 {
			input.number("M of the closing 0 0 0", 0..=0)?;
			return input.number("T of the closing 0 0 0", 0..=0).map(drop);
		}
		let columns = input.number("M", 1..=LONGEST_SIDE)?;
		let steps = read_time(input)?;
		let position = Position { steps, ..read_board(input, rows, columns)? };
		let escaped = escapes(position, &mut HashSet::new());
		output.write_all(if escaped { b"YES\n" } else { b"NO\n" })?;
		input.advance()?;
		if input.word.is_empty() {
			return Ok(());
		}
	}
}

fn read_time(input: &mut Input) -> Result<u32, Failure> {
	input.advance()?;
	let digits = input.word.strip_prefix('+').unwrap_or(&input.word);
	if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) || !input.is_whole() {
		return Err(input.refuse("T", "a number from 0 up"));
	}
	// No path is 255 steps long, so that stands in for any later time.
	Ok(u32::from(digits.parse().unwrap_or(u8::MAX)))
}

fn read_board(input: &mut Input, rows: usize, columns: usize) -> Result<Position, Failure> {
	let mut board = Position::default();
	for row in 0..rows {
		let field = || format!("row {}", row + 1);
		gather_row(input, columns)?;
		if !input.word.bytes().all(is_cell) || input.word.len() != columns {
			return Err(input.refuse(&field(), &format!("{columns} cells (S, D, X or .)")));
		}
		for (column, letter) in input.word.bytes().enumerate() {
			let cell = 1 << (8 * row + column);
			match letter.to_ascii_uppercase() {
				b'S' if board.dog == 0 => board.dog = cell,
				b'D' if board.door == 0 => board.door = cell,
				b'.' => board.free |= cell,
				b'X' => {}
				twin => return Err(input.refuse(&field(), &format!("no second {}", twin as char))),
			}
		}
	}
	let next = input.received().iter().find(|byte| !b" \t".contains(byte));
	if input.next_line == input.line && next.copied().map_or(false, is_cell) {
		return Err(input.refuse("last row", &format!("no more cells after these {columns}")));
	}
	if board.dog == 0 || board.door == 0 {
		let missing = if board.dog == 0 { 'S' } else { 'D' };
		return Err(input.refuse("board", &format!("one {missing} by this last row")));
	}
	Ok(board)
}

/// Makes a row the current word. It may come in pieces, as in `S . D`, but on one line.
fn gather_row(input: &mut Input, columns: usize) -> Result<(), Failure> {
	input.advance()?;
	while (1..columns).contains(&input.word.len()) {
		let (begun, line) = (std::mem::take(&mut input.word), input.line);
		input.advance()?;
		if input.line != line || input.word.is_empty() {
			(input.word, input.line) = (begun, line);
			break;
		}
		input.word.insert_str(0, &begun);
	}
	Ok(())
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
