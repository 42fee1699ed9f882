//! The maze: count every path from start to finish, exactly, up to 20x20.
//!
//! Source:  Lesson 40, "Depth-first search", example 1. Also Luogu P1605.
//! Input:   `N M T`, then `SX SY FX FY`, then T obstacles as `row column`.
//!          Cells count from 1, and 1 <= N, M <= 20.
//! Output:  The number of paths from start to finish that visit no cell twice.
//! Idea:    An open 20x20 has an 88-digit answer, so no search can walk the
//!          paths. Draw them all at once instead, finishing one cell at a time.
//!          Half-drawn paths that meet the unfinished cells in the same way
//!          have the same future, so one count stands for all of them:
//!
//!          ```text
//!          ,--,  S--,  ,--,     finished cells
//!          |  '--,  |  |  |
//!          |     |  |  |  |
//!          1  0  1  1  1  1     the pattern: edges into each frontier cell
//!          (     )  *  (  )     the word: how those ends pair up; * leads to S
//!          ```
//!
//!          `rooms` drops what no path can use, `plan` orders the cells to keep
//!          the frontier short, `recipe` and `words` say what finishing a cell
//!          does to patterns and words, and `sweep` does it to the counts.
//! Cost:    Time and memory grow about 2.9-fold with each cell of frontier.
//! Checked: Every small maze and seeded larger ones against the lesson's search;
//!          OEIS A007764 and A007786; large mazes against their mirror images.

#![forbid(unsafe_code)]

use self::input::{unwritten, Failure, Input};
use self::memory::Space;
use self::number::Number;
use self::plan::{Plan, Step};
use self::progress::Progress;
use self::rooms::{Cell, Room, PADDED};
use self::words::{Shape, Stage, LENGTHS};
use std::io::Write;
use std::ops::Range;

const HELP: &str = "\
Usage: maze [--progress] < INPUT

Input:  N M T         rows and columns (1 to 20), and the number of obstacles
        SX SY FX FY   row and column of the start and of the finish, from 1
        X Y           row and column of an obstacle, T times
Output: the number of paths from start to finish that repeat no cell.

  --progress   show on stderr the memory needed, a progress bar and the time left

Exit status: 2 for bad input, 3 if the maze needs more memory than is free.
";

const LONGEST_SIDE: usize = 20;

fn main() {
	let shown = std::env::args_os().any(|given| given == "--progress");
	let progress = if shown { Progress::shown() } else { Progress::default() };
	input::run(|input, output| match std::env::args_os().skip(1).find(|given| given != "--progress") {
		None => solve(input, output, progress),
		Some(given) if given == "--help" || given == "-h" => output.write_all(HELP.as_bytes()).map_err(unwritten),
		Some(given) => Err(Failure { status: 2, message: format!("unknown argument {given:?}; try --help") }),
	});
}

pub fn solve(input: &mut Input, output: &mut dyn Write, progress: Progress) -> Result<(), Failure> {
	let paths = count_paths(&read_maze(input)?, progress)?;
	writeln!(output, "{paths}").map_err(unwritten)
}

fn read_maze(input: &mut Input) -> Result<Room, Failure> {
	let rows = input.number("N", 1..=LONGEST_SIDE)?;
	let columns = input.number("M", 1..=LONGEST_SIDE)?;
	let obstacles = input.number("T", 0..=rows * columns)?;
	let mut read_cell = |name: &str| -> Result<Cell, Failure> {
		let row = input.number(&format!("row of {name}"), 1..=rows)?;
		let column = input.number(&format!("column of {name}"), 1..=columns)?;
		Ok(Cell { row, column })
	};
	let mut maze = Room::open(rows, columns, [read_cell("the start")?, read_cell("the finish")?]);
	for index in 1..=obstacles {
		let cell = read_cell(&format!("obstacle {index} of {obstacles}"))?;
		if cell != maze.doors[0] {
			maze.block(cell);
		}
	}
	Ok(maze)
}

fn count_paths(maze: &Room, mut progress: Progress) -> Result<Number, Failure> {
	let mut plans: Vec<Plan> = match rooms::on_the_way(maze) {
		Some(rooms) => rooms.iter().map(plan::cheapest).collect(),
		None => return Ok(Number::default()),
	};
	// The largest goes first, so that a want of memory shows at once.
	plans.sort_by_key(|plan| std::cmp::Reverse(plan.counts));
	progress.total = plans.iter().map(|plan| plan.work as f64).sum();
	let mut paths = Number::from_limbs(&[1]);
	for plan in &plans {
		let space = memory::reserve(plan).map_err(|message| Failure { status: 3, message })?;
		progress.announce(&space);
		paths = paths.times(sweep::count(plan, space.passes, &mut progress));
	}
	progress.finish();
	Ok(paths)
}

/// Cuts the maze at the cells that every path must pass. Between two of them
/// lies a room, and the answer is the product of the ways across each room.
/// Dead ends, and halls with a single way in, belong to no such room.
mod rooms {
	use super::*;

	/// Rows and columns count from 1, with a blocked border all round.
	pub const PADDED: usize = LONGEST_SIDE + 2;

	#[derive(Clone, Copy, Default, PartialEq)]
	pub struct Cell {
		pub row: usize,
		pub column: usize,
	}

	#[derive(Clone, Default)]
	pub struct Room {
		pub rows: usize,
		pub columns: usize,
		/// Where paths begin and end.
		pub doors: [Cell; 2],
		open: [u32; PADDED],
	}

	impl Room {
		pub fn open(rows: usize, columns: usize, doors: [Cell; 2]) -> Room {
			let mut open = [0; PADDED];
			open[1..=rows].fill((2 << columns) - 2);
			Room { rows, columns, doors, open }
		}

		pub fn block(&mut self, cell: Cell) {
			self.open[cell.row] &= !(1 << cell.column);
		}

		pub fn is_open(&self, row: usize, column: usize) -> bool {
			self.open[row] >> column & 1 == 1
		}

		pub fn is_on_border(&self, Cell { row, column }: Cell) -> bool {
			row == 1 || row == self.rows || column == 1 || column == self.columns
		}

		/// The smallest room that holds these cells.
		fn around(cells: &[Cell], doors: [Cell; 2]) -> Room {
			let top = cells.iter().map(|cell| cell.row).min().unwrap_or(1) - 1;
			let left = cells.iter().map(|cell| cell.column).min().unwrap_or(1) - 1;
			let shift = |cell: Cell| Cell { row: cell.row - top, column: cell.column - left };
			let mut room = Room::open(0, 0, doors.map(shift));
			for Cell { row, column } in cells.iter().copied().map(shift) {
				room.open[row] |= 1 << column;
				room.rows = room.rows.max(row);
				room.columns = room.columns.max(column);
			}
			room
		}

		/// A quarter turn clockwise.
		pub fn turned(&self) -> Room {
			let turn = |cell: Cell| Cell { row: cell.column, column: self.rows + 1 - cell.row };
			Room::around(&self.open_cells().map(turn).collect::<Vec<_>>(), self.doors.map(turn))
		}

		pub fn open_cells(&self) -> impl Iterator<Item = Cell> + '_ {
			let cells = move |row| (1..=self.columns).map(move |column| Cell { row, column });
			(1..=self.rows).flat_map(cells).filter(move |cell| self.is_open(cell.row, cell.column))
		}
	}

	struct Visit {
		cell: Cell,
		parent: usize,
		/// The earliest visit that this cell or a later one below it touches.
		earliest: usize,
	}

	type Seen = [[Option<u16>; PADDED]; PADDED];

	/// The rooms between start and finish, or `None` if no path joins them.
	pub fn on_the_way(maze: &Room) -> Option<Vec<Room>> {
		let mut visits = Vec::new();
		explore(maze, maze.doors[0], 0, &mut visits, &mut Seen::default());
		// A cell heads a new room if nothing below it gets back past its parent.
		let mut heads = vec![0; visits.len()];
		for (index, visit) in visits.iter().enumerate().skip(1) {
			heads[index] = if visit.earliest >= visit.parent { index } else { heads[visit.parent] };
		}
		let mut rooms = Vec::new();
		let mut exit = visits.iter().position(|visit| visit.cell == maze.doors[1])?;
		while exit != 0 {
			let entrance = visits[heads[exit]].parent;
			let inside = (0..visits.len()).filter(|&index| heads[index] == heads[exit]);
			let cells: Vec<Cell> = inside.chain([entrance]).map(|at| visits[at].cell).collect();
			// Two cells are one step of a corridor, with one way across.
			if cells.len() > 2 {
				rooms.push(Room::around(&cells, [visits[entrance].cell, visits[exit].cell]));
			}
			exit = entrance;
		}
		Some(rooms)
	}

	/// Tarjan's depth-first search for biconnected components. Returns `earliest`.
	fn explore(maze: &Room, cell: Cell, parent: usize, visits: &mut Vec<Visit>, seen: &mut Seen) -> usize {
		let (index, Cell { row, column }) = (visits.len(), cell);
		seen[row][column] = Some(index as u16);
		visits.push(Visit { cell, parent, earliest: index });
		for (row, column) in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)] {
			let touched = match seen[row][column] {
				Some(earlier) => usize::from(earlier),
				None if !maze.is_open(row, column) => continue,
				None => explore(maze, Cell { row, column }, index, visits, seen),
			};
			visits[index].earliest = visits[index].earliest.min(touched);
		}
		visits[index].earliest
	}
}

/// Orders the cells. A cell may be finished after those above it and to its
/// left, so the finished cells always form a staircase. Rows are best in an
/// open room; among obstacles, a staircase that threads them cuts fewer edges.
mod staircase {
	use super::*;

	/// How many cells are finished in each row.
	type Staircase = [usize; PADDED];

	/// Ten times the logarithm of what an edge multiplies the states by.
	const EDGE: i32 = 10;
	/// Two edges into one unfinished cell have four states between them, not nine.
	const CORNER_SAVING: i32 = 7;
	const UNREACHED: i32 = 10_000;

	/// Reorders a stretch of the sweep that begins at `low`: finds the narrowest
	/// staircase that is about to finish some cell, and recurses on both sides.
	pub fn reorder(room: &Room, low: &Staircase, cells: &mut [Cell], random: &mut dyn FnMut(usize) -> usize) {
		if cells.len() < 2 {
			return;
		}
		let pivot = cells[random(cells.len())];
		let mut high = grown(low, cells);
		high[pivot.row..].iter_mut().for_each(|done| *done = (pivot.column - 1).min(*done));
		let mut least = grown(low, &[pivot]);
		least[pivot.row] -= 1;
		let middle = narrowest(room, &least, &high);
		cells.sort_by_key(|&cell| (cell.column > middle[cell.row], cell != pivot));
		let before = cells.partition_point(|cell| cell.column <= middle[cell.row]);
		reorder(room, low, &mut cells[..before], random);
		reorder(room, &grown(&middle, &[pivot]), &mut cells[before + 1..], random);
	}

	pub fn grown(staircase: &Staircase, cells: &[Cell]) -> Staircase {
		let mut grown = *staircase;
		cells.iter().for_each(|cell| grown[cell.row] = grown[cell.row].max(cell.column));
		(1..PADDED).rev().for_each(|row| grown[row - 1] = grown[row - 1].max(grown[row]));
		grown
	}

	/// A shortest path, climbing from the bottom row.
	fn narrowest(room: &Room, low: &Staircase, high: &Staircase) -> Staircase {
		let mut widths = [0; PADDED];
		let mut below = [[0; PADDED]; PADDED];
		for row in (0..=room.rows).rev() {
			let mut shorter = (UNREACHED, 0);
			for done in low[row + 1]..=high[row] {
				let edge = if room.is_open(row + 1, done + 1) { EDGE } else { 0 };
				let [left, top] =
					[room.is_open(row + 1, done), room.is_open(row, done + 1)].map(|open| edge * open as i32);
				let level = if done <= high[row + 1] { widths[done] + left } else { UNREACHED };
				(widths[done], below[row][done]) = shorter.min((level, done as u8));
				shorter = shorter.min((level - CORNER_SAVING.min(left).min(top), done as u8));
				shorter.0 += top;
			}
		}
		let mut staircase = *high;
		(1..=room.rows).for_each(|row| staircase[row] = usize::from(below[row - 1][staircase[row - 1]]));
		staircase
	}
}

/// Turns an order of cells into steps, and knows their cost before any is run.
mod plan {
	use super::*;

	pub const DIAGONALS: usize = 2 * LONGEST_SIDE + 1;

	/// Each diagonal has one next unfinished cell. A pattern has a digit for it:
	/// the path edges that it has so far. The digit's radix is one more than the
	/// cell's finished neighbours, so it is 1 away from the frontier.
	pub type Radices = [u8; DIAGONALS];

	/// Finding a block costs about as much as adding this many counts.
	const BLOCK_OVERHEAD: u64 = 6;
	/// A few times the work of one attempt at a better plan.
	const ATTEMPT_WORK: u64 = 500_000;
	const MOST_ATTEMPTS: u64 = 1000;

	/// Finishes one cell. That changes three digits, starting at `diagonal`:
	/// those of the cell below, of the cell itself and of the cell to its right.
	pub struct Step {
		pub diagonal: usize,
		pub before: [u8; 3],
		pub after: [u8; 3],
		/// The doors finished before this step, and after it.
		pub doors: [usize; 2],
		pub work: u64,
	}

	impl Step {
		/// Whether a drawing can go on in two ways here; it never can in more.
		pub fn forks(&self) -> bool {
			self.after[0] > self.before[0] && self.after[2] > self.before[2]
		}
	}

	#[derive(Default)]
	pub struct Plan {
		room: Room,
		order: Vec<Cell>,
		pub steps: Vec<Step>,
		/// Indexed by the doors finished.
		pub stages: [Stage; 3],
		pub work: u64,
		/// The most counts held at once, and the memory for all else.
		pub counts: u64,
		pub side_bytes: u64,
		/// Neither a count nor the sum of all of them can outgrow this many bits.
		pub bits: u64,
	}

	/// Tries plain rows from each corner, then reorders stretches of those at
	/// random, for as long as planning is cheap beside the sweep.
	pub fn cheapest(room: &Room) -> Plan {
		let by_rows = |room: Room| in_order(room.open_cells().collect(), room);
		let mut plans = vec![by_rows(room.clone())];
		let mut seed = 1_u64;
		let mut random = |bound: usize| {
			seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
			(seed >> 33) as usize % bound
		};
		for attempt in 1..MOST_ATTEMPTS {
			if plans.iter().any(|plan| price(plan) < attempt * ATTEMPT_WORK) {
				break;
			} else if plans.len() < 4 {
				plans.push(by_rows(plans[plans.len() - 1].room.turned()));
			} else {
				let plan = &mut plans[attempt as usize % 4];
				*plan = std::cmp::min_by_key(varied(plan, &mut random), std::mem::take(plan), price);
			}
		}
		plans.into_iter().min_by_key(price).unwrap_or_default()
	}

	/// Memory has a price beside time, and a steep one when it runs to gigabytes.
	fn price(plan: &Plan) -> u64 {
		plan.work + plan.counts * plan.steps.len() as u64 / 2 * (1 + (plan.counts >> 27).min(64))
	}

	/// Reorders the cells around one of the costliest steps.
	fn varied(plan: &Plan, random: &mut dyn FnMut(usize) -> usize) -> Plan {
		let (mut order, length) = (plan.order.clone(), plan.order.len());
		let peak = (0..8).map(|_| random(length)).max_by_key(|&step| plan.steps[step].work).unwrap_or(0);
		let reach = (4 * length) >> random(4);
		let (done, rest) = order.split_at_mut(peak.saturating_sub(random(reach)));
		let stretch = &mut rest[..length.min(peak + random(reach)) - done.len()];
		staircase::reorder(&plan.room, &staircase::grown(&Default::default(), done), stretch, random);
		in_order(order, plan.room.clone())
	}

	fn in_order(order: Vec<Cell>, room: Room) -> Plan {
		let mut plan = Plan { bits: 1, ..Plan::default() };
		let (mut radices, mut doors, mut most_blocks) = ([1; DIAGONALS], 0, [[0; LENGTHS]; 3]);
		for &cell in &order {
			let step = step_for(&room, cell, &radices, doors);
			if step.doors[1] > doors {
				plan.stages[doors + 1] = plan.stages[doors].past_door(room.is_on_border(cell));
				doors += 1;
			}
			radices[step.diagonal..][..3].copy_from_slice(&step.after);
			let blocks = patterns_by_ends(&radices);
			most_blocks[doors].iter_mut().zip(blocks).for_each(|(most, now)| *most = now.max(*most));
			plan.bits += u64::from(step.forks());
			// Later counts are longer, and so cost more to add.
			let adding = plan.stages[doors].counts(&blocks) / 4 * (plan.bits / 40 + 3);
			let work = adding + BLOCK_OVERHEAD * blocks.iter().sum::<u64>();
			plan.work += work;
			plan.steps.push(Step { work, ..step });
		}
		// At a door, two stages are in memory together.
		let held = |doors: usize| plan.stages[doors].counts(&most_blocks[doors]);
		// Allows 64 links for each word, and 64 bytes of lists for each block.
		let side = |doors: usize| {
			8 * plan.stages[doors].counts(&most_blocks[doors].map(|most| most.min(1)))
				+ most_blocks[doors].iter().sum::<u64>()
		};
		Plan {
			room,
			order,
			counts: held(1) + held(0).max(held(2)),
			side_bytes: 64 * (0..3).map(side).sum::<u64>(),
			..plan
		}
	}

	fn step_for(room: &Room, cell: Cell, radices: &Radices, doors: usize) -> Step {
		let diagonal = cell.column + room.rows - cell.row - 1;
		let before = [radices[diagonal], radices[diagonal + 1], radices[diagonal + 2]];
		let below = before[0] + u8::from(room.is_open(cell.row + 1, cell.column));
		let right = before[2] + u8::from(room.is_open(cell.row, cell.column + 1));
		let doors = [doors, doors + usize::from(room.doors.contains(&cell))];
		Step { diagonal, before, after: [below, 1, right], doors, work: 0 }
	}

	/// An end is a digit 1. A cell with two edges is full, and ends nothing.
	fn patterns_by_ends(radices: &Radices) -> [u64; LENGTHS] {
		let mut patterns = [0; LENGTHS];
		patterns[0] = 1;
		for (earlier, &radix) in radices.iter().filter(|&&radix| radix > 1).enumerate() {
			for ends in (0..=earlier.min(LENGTHS - 2)).rev() {
				patterns[ends + 1] += patterns[ends];
				patterns[ends] *= u64::from(radix - 1);
			}
		}
		patterns
	}
}

/// How the ends on the frontier pair up. Paths cannot cross, so the pairs nest
/// like brackets. The words do not depend on where the ends lie, only on how
/// many there are, so every pattern shares the same small tables.
mod words {
	/// More than the ends of any frontier worth sweeping.
	pub const LENGTHS: usize = 32;

	/// Which words a block is for: `LENGTHS` times the doors finished, plus the ends.
	pub type Shape = usize;

	/// Two bits for each end, the leftmost end lowest.
	type Word = u64;

	const OPEN: Word = 1;
	const CLOSE: Word = 2;
	/// An end whose other end is a door.
	const LOOSE: Word = 3;

	const CATALAN: [u64; LENGTHS / 2 + 2] = {
		let mut numbers = [1; LENGTHS / 2 + 2];
		let mut pairs = 1;
		while pairs < numbers.len() {
			numbers[pairs] = numbers[pairs - 1] * (4 * pairs as u64 - 2) / (pairs as u64 + 1);
			pairs += 1;
		}
		numbers
	};

	/// Which words exist. Each finished door leaves a loose end, and no pair can
	/// enclose that of a door on the border. The one other word comes after both
	/// doors: it is empty, and means that the path is complete.
	#[derive(Clone, Copy, Default)]
	pub struct Stage {
		loose: usize,
		enclosed: usize,
	}

	/// The count of word `from` is to be added to that of word `to`.
	#[derive(Clone)]
	pub struct Link {
		pub from: u32,
		pub to: u32,
	}

	impl Stage {
		pub fn past_door(self, on_border: bool) -> Stage {
			Stage { loose: self.loose + 1, enclosed: self.enclosed + usize::from(!on_border) }
		}

		pub fn words(self, ends: usize) -> u64 {
			if ends % 2 != self.loose % 2 || ends == 0 {
				return u64::from(ends == 0 && self.loose != 1);
			}
			let (pairs, ends) = ((ends - self.loose) / 2, ends as u64);
			let both_outside = CATALAN[pairs + 2] - CATALAN[pairs + 1];
			match (self.loose, self.enclosed) {
				(0, _) => CATALAN[pairs],
				(1, 0) => CATALAN[pairs + 1],
				(1, _) => ends * CATALAN[pairs],
				(_, 0) => both_outside,
				(_, 1) => ends * CATALAN[pairs + 1] - both_outside,
				_ => ends * (ends - 1) / 2 * CATALAN[pairs],
			}
		}

		/// The counts in so many blocks of each length, capped so that no price can overflow.
		pub fn counts(self, blocks: &[u64]) -> u64 {
			let present = blocks.iter().enumerate().take_while(|&(_, &blocks)| blocks > 0);
			present.map(|(ends, blocks)| blocks * self.words(ends)).sum::<u64>().min(1 << 44)
		}

		/// The words in ascending order, which is the order of a block's counts.
		fn list(self, ends: usize) -> Vec<Word> {
			let mut words = Vec::new();
			self.spell(0, ends, 0, &mut words);
			words
		}

		/// Writes from the right, with `depth` closing brackets still unmatched.
		fn spell(self, word: Word, ends: usize, depth: usize, words: &mut Vec<Word>) {
			if ends == 0 {
				return words.push(word);
			}
			if depth > 0 {
				self.spell(word << 2 | OPEN, ends - 1, depth - 1, words);
			}
			if depth + self.loose + 2 <= ends {
				self.spell(word << 2 | CLOSE, ends - 1, depth + 1, words);
			}
			let enclosed = self.enclosed.checked_sub(usize::from(depth > 0));
			if let (Some(loose), Some(enclosed)) = (self.loose.checked_sub(1), enclosed) {
				Stage { loose, enclosed }.spell(word << 2 | LOOSE, ends - 1, depth, words);
			}
		}
	}

	/// Both lists are indexed by shape.
	pub struct Tables {
		stages: [Stage; 3],
		pub words: Vec<usize>,
		/// For each position and each change in length; built when first wanted.
		links: Vec<Vec<Option<Vec<Link>>>>,
	}

	impl Tables {
		pub fn new(stages: [Stage; 3]) -> Tables {
			let words = stages.iter().flat_map(|stage| (0..LENGTHS).map(move |ends| stage.words(ends) as usize));
			Tables { stages, words: words.collect(), links: vec![Vec::new(); 3 * LENGTHS] }
		}

		/// What a cell does to each word, at position `at`. A result that is no word
		/// (such as a complete path with pieces left over) is dead, and gets no link.
		pub fn links(&mut self, from: Shape, to: Shape, at: usize) -> &[Link] {
			let (known, stages) = (&mut self.links[from], &self.stages);
			let slot = 5 * at + (to + 2 - from) % LENGTHS;
			if known.len() <= slot {
				known.resize(slot + 1, None);
			}
			known[slot].get_or_insert_with(|| {
				let [sources, targets] = [from, to].map(|shape| stages[shape / LENGTHS].list(shape % LENGTHS));
				let new_ends = (to % LENGTHS) as i32 - (from % LENGTHS) as i32;
				let link = |(from, word)| {
					Some(Link { from, to: targets.binary_search(&apply(word, new_ends, at)?).ok()? as u32 })
				};
				(0..).zip(sources).filter_map(link).collect()
			})
		}
	}

	fn apply(word: Word, new_ends: i32, at: usize) -> Option<Word> {
		let splice = |word: Word, removed: usize, inserted: Word| {
			let right = word >> (2 * (at + removed)) << (2 * new_ends.max(0)) | inserted;
			Some(right << (2 * at) | word & ((1 << (2 * at)) - 1))
		};
		match new_ends {
			// A new piece of path begins, or a door sends out an end, or takes one in.
			2 => splice(word, 0, CLOSE << 2 | OPEN),
			1 => splice(word, 0, LOOSE),
			-1 => splice(pair_up(word, partner(word, at), None), 1, 0),
			// Two ends meet. If they are of one piece, that closes a loop.
			_ if partner(word, at) == Some(at + 1) => None,
			_ => splice(pair_up(word, partner(word, at), partner(word, at + 1)), 2, 0),
		}
	}

	/// The other end of the same piece, or `None` if that is a door.
	fn partner(word: Word, at: usize) -> Option<usize> {
		let symbol = |index: usize| word >> (2 * index) & 3;
		let mut depth = 0;
		let matches = |&index: &usize| {
			depth += i32::from(symbol(index) == OPEN) - i32::from(symbol(index) == CLOSE);
			depth == 0
		};
		match symbol(at) {
			OPEN => (at..LENGTHS).find(matches),
			CLOSE => (0..=at).rev().find(matches),
			_ => None,
		}
	}

	fn pair_up(word: Word, first: Option<usize>, second: Option<usize>) -> Word {
		let set = |word: Word, at: usize, symbol: Word| word & !(3 << (2 * at)) | symbol << (2 * at);
		match (first, second) {
			(Some(one), Some(other)) => set(set(word, one.min(other), OPEN), one.max(other), CLOSE),
			(Some(end), None) | (None, Some(end)) => set(word, end, LOOSE),
			(None, None) => word,
		}
	}
}

/// What finishing a cell does to the patterns that differ only in its three
/// digits. Each pattern owns a block: one count for each word. A path that just
/// runs on changes the pattern and not the word, so where it can, a new pattern
/// takes over an old one's block, and most counts are never touched.
mod recipe {
	use super::*;

	/// One setting of the three digits: what it adds to a pattern's number and shape.
	#[derive(Clone, Copy, PartialEq)]
	pub struct Local {
		pub offset: usize,
		pub shape: Shape,
	}

	/// One choice of the cell's downward and rightward edges.
	#[derive(Clone, Copy)]
	pub struct Move {
		pub from: Local,
		pub to: Local,
		/// The local ends to the left of the first digit that gains or loses one.
		pub at: usize,
	}

	pub enum Action {
		TakeOver(Move),
		Create(Local),
		Add(Move),
		Release(Local),
	}

	/// `parity` is that of the ends elsewhere, and `stride` the first digit's place value.
	pub fn actions(step: &Step, parity: usize, stride: usize) -> Vec<Action> {
		let sources = settings(step.before, step.doors[0], parity, stride);
		let targets = settings(step.after, step.doors[1], parity, stride);
		let mut moves = Vec::new();
		for &(old, from) in &sources {
			for &(new, to) in targets.iter().filter(|(new, _)| allows(step, old, *new)) {
				let same = (0..3).take_while(|&index| (old[index] == 1) == (new[index] == 1));
				moves.push(Move { from, to, at: same.filter(|&index| old[index] == 1).count() });
			}
		}
		let mut actions = schedule(moves, targets.iter().map(|&(_, local)| local).collect());
		actions.extend(sources.iter().map(|&(_, local)| Action::Release(local)));
		actions
	}

	/// A door has one edge. Any other cell is passed through or left alone.
	fn allows(step: &Step, old: [u8; 3], new: [u8; 3]) -> bool {
		let gained = |at: usize| new[at].checked_sub(old[at]).filter(|&edge| edge <= step.after[at] - step.before[at]);
		let edges = gained(0).zip(gained(2)).map(|(down, right)| old[1] + down + right);
		matches!((step.doors[1] - step.doors[0], edges), (1, Some(1)) | (0, Some(0 | 2)))
	}

	/// A block can be taken over once no other pattern needs to read it.
	fn schedule(mut moves: Vec<Move>, mut targets: Vec<Local>) -> Vec<Action> {
		let mut actions = Vec::new();
		while !targets.is_empty() {
			let mut claims = moves.iter().filter(|way| way.from.shape == way.to.shape);
			let unclaimed = targets.iter().find(|&&to| claims.clone().all(|way| way.to != to));
			let heir = claims.find(|way| moves.iter().filter(|other| other.from == way.from).count() == 1).copied();
			let to = heir.map_or(*unclaimed.unwrap_or(&targets[0]), |way| way.to);
			actions.push(heir.map_or(Action::Create(to), Action::TakeOver));
			let inflows = moves.iter().filter(|way| way.to == to && Some(way.from) != heir.map(|heir| heir.from));
			actions.extend(inflows.copied().map(Action::Add));
			moves.retain(|way| way.to != to);
			targets.retain(|&other| other != to);
		}
		actions
	}

	/// Only those exist in which the ends pair up, but for one to each finished door.
	fn settings([first, second, third]: [u8; 3], doors: usize, parity: usize, stride: usize) -> Vec<([u8; 3], Local)> {
		let setting = |index: u8| {
			let digits = [index % first, index / first % second, index / first / second];
			let ends = digits.iter().filter(|&&digit| digit == 1).count();
			let local = Local { offset: usize::from(index) * stride, shape: doors * LENGTHS + ends };
			((ends + parity + doors) % 2 == 0).then_some((digits, local))
		};
		(0..first * second * third).filter_map(setting).collect()
	}
}

/// Numbers patterns, and splits them into groups that a step keeps apart.
mod patterns {
	use super::*;

	/// The patterns that agree on every digit outside some window.
	#[derive(Clone, Copy)]
	pub struct Group {
		/// The number of the group's first pattern, before and after the window changes.
		pub before: usize,
		pub after: usize,
		pub left_ends: usize,
		pub ends: usize,
	}

	pub fn total(radices: &[u8]) -> usize {
		radices.iter().map(|&radix| usize::from(radix)).product()
	}

	/// The number of ends in each pattern.
	pub fn ends(radices: &[u8]) -> Vec<usize> {
		let mut ends = vec![0];
		for &radix in radices {
			let known = ends.len();
			for index in 0..known * usize::from(radix - 1) {
				ends.push(ends[index % known] + usize::from(index < known));
			}
		}
		ends
	}

	pub fn groups(radices: &[u8], window: Range<usize>, replacement: &[u8]) -> Vec<Group> {
		let (left, right) = (ends(&radices[..window.start]), ends(&radices[window.end..]));
		let (old_size, new_size) = (total(&radices[window]), total(replacement));
		let mut groups = Vec::new();
		for (high, &right_ends) in right.iter().enumerate() {
			groups.extend(left.iter().enumerate().map(|(low, &left_ends)| Group {
				before: low + left.len() * old_size * high,
				after: low + left.len() * new_size * high,
				left_ends,
				ends: left_ends + right_ends,
			}));
		}
		groups
	}
}

/// A block holds one count for each word, and a count is a few 64-bit limbs.
mod blocks {
	use super::*;

	pub type Block = Box<[u64]>;

	pub trait Arithmetic: Copy {
		const LIMBS: usize;
		fn add(self, target: &mut [u64], source: &[u64]);
	}

	#[derive(Clone, Copy)]
	pub struct Exact<const LIMBS: usize>;

	impl<const LIMBS: usize> Arithmetic for Exact<LIMBS> {
		const LIMBS: usize = LIMBS;

		fn add(self, target: &mut [u64], source: &[u64]) {
			let mut carry = false;
			for (limb, &more) in target.iter_mut().zip(source) {
				let (partial, first) = limb.overflowing_add(more);
				let (total, second) = partial.overflowing_add(u64::from(carry));
				(*limb, carry) = (total, first | second);
			}
		}
	}

	#[derive(Clone, Copy)]
	pub struct Modulo(pub u64);

	impl Arithmetic for Modulo {
		const LIMBS: usize = 1;

		fn add(self, target: &mut [u64], source: &[u64]) {
			let sum = target[0] + source[0];
			target[0] = sum.min(sum.wrapping_sub(self.0));
		}
	}

	pub fn add_alike<A: Arithmetic>(arithmetic: A, target: &mut [u64], source: &[u64]) {
		let pairs = target.chunks_exact_mut(A::LIMBS).zip(source.chunks_exact(A::LIMBS));
		pairs.for_each(|(target, source)| arithmetic.add(target, source));
	}

	pub fn add_linked<A: Arithmetic>(arithmetic: A, target: &mut [u64], source: &[u64], links: &[words::Link]) {
		for link in links {
			let (from, to) = (link.from as usize * A::LIMBS, link.to as usize * A::LIMBS);
			arithmetic.add(&mut target[to..to + A::LIMBS], &source[from..from + A::LIMBS]);
		}
	}

	/// How often the sum of all counts can surely double and still fit in one count.
	pub fn headroom(blocks: &[Block], limbs: usize) -> usize {
		let tops =
			|block: &Block| -> u128 { block.chunks_exact(limbs).map(|count| u128::from(count[limbs - 1]) + 1).sum() };
		blocks.iter().map(tops).sum::<u128>().leading_zeros().saturating_sub(64) as usize
	}

	/// Gives every count one more limb.
	pub fn widen(blocks: &mut [Block], limbs: usize) {
		// In order of address, the freed blocks merge into room for the longer ones.
		let mut blocks: Vec<&mut Block> = blocks.iter_mut().filter(|block| !block.is_empty()).collect();
		blocks.sort_unstable_by_key(|block| block.as_ptr());
		for block in blocks {
			let mut wider = vec![0; block.len() / limbs * (limbs + 1)];
			wider
				.chunks_mut(limbs + 1)
				.zip(block.chunks(limbs))
				.for_each(|(new, old)| new[..limbs].copy_from_slice(old));
			*block = wider.into();
		}
	}
}

/// Runs a plan. Neighbouring steps touch few digits between them, so they run as
/// a batch on one group of patterns at a time, while its counts are in the cache.
mod sweep {
	use super::blocks::{Arithmetic, Block, Exact, Modulo};
	use super::patterns::{total, Group};
	use super::recipe::{Action, Move};
	use super::*;
	use std::mem::take;

	const GROUP_PATTERNS: usize = 1600;
	const LONGEST_BATCH: usize = 12;

	struct Sweep {
		tables: words::Tables,
		radices: plan::Radices,
		/// Indexed by pattern. A pattern with the wrong parity of ends has an empty block.
		blocks: Vec<Block>,
		/// The block of each shape last given up, which is still in the cache.
		spare: Vec<Block>,
		limbs: usize,
		headroom: usize,
	}

	/// A step, made ready to run within a batch's window.
	struct Prepared {
		groups: Vec<Group>,
		actions: [Vec<Action>; 2],
		patterns_after: usize,
	}

	pub fn count(plan: &Plan, passes: Option<usize>, progress: &mut Progress) -> Number {
		let mut report = |work: u64| progress.advance(work as f64 / passes.unwrap_or(1) as f64);
		match passes {
			None => Number::from_limbs(&pass(plan, None, &mut report)),
			Some(passes) => number::from_remainders(passes, |prime| pass(plan, Some(prime), &mut report)[0]),
		}
	}

	fn pass(plan: &Plan, prime: Option<u64>, report: &mut dyn FnMut(u64)) -> Block {
		let (tables, radices) = (words::Tables::new(plan.stages), [1; plan::DIAGONALS]);
		let (blocks, spare) = (vec![Block::from([1])], vec![Block::default(); 3 * LENGTHS]);
		let mut sweep = Sweep { tables, radices, blocks, spare, limbs: 1, headroom: 63 };
		let mut steps = &plan.steps[..];
		while !steps.is_empty() {
			let fits = |&length: &usize| total(&sweep.radices[window(&steps[..length])]) <= GROUP_PATTERNS;
			let (batch, rest) =
				steps.split_at((2..=steps.len().min(LONGEST_BATCH)).take_while(fits).last().unwrap_or(1));
			match prime {
				None => sweep.run_exactly(batch, plan.bits as usize),
				Some(prime) => sweep.run(batch, Modulo(prime)),
			}
			report(batch.iter().map(|step| step.work).sum());
			steps = rest;
		}
		sweep.blocks.remove(0)
	}

	impl Sweep {
		/// Counts start one limb wide. Each fork at most doubles their sum, so one
		/// look at that sum shows how many forks are safe before they must widen.
		fn run_exactly(&mut self, batch: &[Step], most_bits: usize) {
			let forks = batch.iter().filter(|step| step.forks()).count();
			while self.headroom < forks && self.limbs * 64 < most_bits {
				self.headroom = blocks::headroom(&self.blocks, self.limbs);
				if self.headroom < forks {
					blocks::widen(&mut self.blocks, self.limbs);
					self.limbs += 1;
				}
			}
			self.headroom = self.headroom.saturating_sub(forks);
			match self.limbs {
				1 => self.run(batch, Exact::<1>),
				2 => self.run(batch, Exact::<2>),
				3 => self.run(batch, Exact::<3>),
				4 => self.run(batch, Exact::<4>),
				5 => self.run(batch, Exact::<5>),
				_ => self.run(batch, Exact::<6>),
			}
		}

		fn run<A: Arithmetic>(&mut self, batch: &[Step], arithmetic: A) {
			let (window, old) = (window(batch), self.radices);
			let (stride, size) = (total(&old[..window.start]), total(&old[window.clone()]));
			let prepared: Vec<Prepared> = batch.iter().map(|step| self.prepare(step, &window)).collect();
			let mut finished = vec![Block::default(); total(&self.radices)];
			for group in patterns::groups(&old, window.clone(), &self.radices[window]) {
				let mut blocks: Vec<Block> =
					self.blocks[group.before..].iter_mut().step_by(stride).take(size).map(take).collect();
				for step in &prepared {
					blocks = self.apply(arithmetic, step, group, blocks);
				}
				finished[group.after..].iter_mut().step_by(stride).zip(blocks).for_each(|(slot, block)| *slot = block);
			}
			self.blocks = finished;
		}

		fn create(&mut self, shape: Shape) -> Block {
			let mut block = Vec::from(take(&mut self.spare[shape]));
			block.clear();
			let length = self.tables.words[shape] * self.limbs;
			block.reserve_exact(length);
			block.resize(length, 0);
			block.into()
		}

		/// Also moves the radices past the step.
		fn prepare(&mut self, step: &Step, window: &Range<usize>) -> Prepared {
			let (radices, first) = (&mut self.radices[window.clone()], step.diagonal - window.start);
			let groups = patterns::groups(radices, first..first + 3, &step.after);
			radices[first..first + 3].copy_from_slice(&step.after);
			let actions = [0, 1].map(|parity| recipe::actions(step, parity, total(&radices[..first])));
			Prepared { groups, actions, patterns_after: total(radices) }
		}

		fn apply<A: Arithmetic>(
			&mut self,
			arithmetic: A,
			step: &Prepared,
			outer: Group,
			mut old: Vec<Block>,
		) -> Vec<Block> {
			let mut new = vec![Block::default(); step.patterns_after];
			for inner in &step.groups {
				let (old, new, ends) = (&mut old[inner.before..], &mut new[inner.after..], outer.ends + inner.ends);
				for action in &step.actions[ends % 2] {
					match *action {
						Action::TakeOver(Move { from, to, .. }) => new[to.offset] = take(&mut old[from.offset]),
						Action::Create(to) => new[to.offset] = self.create(ends + to.shape),
						Action::Release(from) if old[from.offset].is_empty() => {}
						Action::Release(from) => self.spare[ends + from.shape] = take(&mut old[from.offset]),
						Action::Add(Move { from, to, .. }) if from.shape == to.shape => {
							blocks::add_alike(arithmetic, &mut new[to.offset], &old[from.offset]);
						}
						Action::Add(Move { from, to, at }) => {
							let at = outer.left_ends + inner.left_ends + at;
							let links = self.tables.links(ends + from.shape, ends + to.shape, at);
							blocks::add_linked(arithmetic, &mut new[to.offset], &old[from.offset], links);
						}
					}
				}
			}
			new
		}
	}

	fn window(batch: &[Step]) -> Range<usize> {
		let diagonals = batch.iter().map(|step| step.diagonal);
		diagonals.clone().min().unwrap_or(0)..diagonals.max().unwrap_or(0) + 3
	}
}

/// Secures a sweep's memory before it starts, so that it cannot die half way.
mod memory {
	use super::*;
	use std::path::Path;

	pub struct Space {
		/// If counts must stay one limb wide: for how many primes to repeat the sweep.
		pub passes: Option<usize>,
		pub mebibytes: u64,
	}

	pub fn reserve(plan: &Plan) -> Result<Space, String> {
		try_with(plan, None).or_else(|_| try_with(plan, Some(plan.bits as usize / 62 + 1)))
	}

	fn try_with(plan: &Plan, passes: Option<usize>) -> Result<Space, String> {
		let width = passes.map_or((plan.bits + 63) / 64, |_| 1);
		// Within a batch, a group holds some of its old and new blocks at once.
		let limbs = (plan.counts + plan.counts / 8 + 4096) * width;
		let bytes = 8 * limbs + plan.side_bytes + (4 << 20);
		let mebibytes = (bytes >> 20) + 1;
		let needed = format!("this maze needs {mebibytes} MiB of memory");
		// Linux grants more than it has and kills the program later, so look first, unless it is little.
		if let Some(free) = (mebibytes > 12).then(free_bytes).flatten().filter(|&free| free < bytes) {
			return Err(format!("{needed}, and only {} MiB is free", free >> 20));
		}
		// A limit on address space shows only when the memory is asked for.
		let mut trial = Vec::<u8>::new();
		trial
			.try_reserve_exact(bytes.min(usize::MAX as u64) as usize)
			.map_err(|_| format!("{needed}, which the system refuses"))?;
		Ok(Space { passes, mebibytes })
	}

	fn free_bytes() -> Option<u64> {
		let system = field(Path::new("/proc/meminfo"), "MemAvailable:").map(|kibibytes| kibibytes << 10);
		let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
		groups.lines().filter_map(free_in_cgroup).chain(system).min()
	}

	/// A cgroup is bound by its ancestors' limits too. Its file cache counts as free.
	fn free_in_cgroup(entry: &str) -> Option<u64> {
		let (controllers, path) = entry.split_once(':')?.1.split_once(':')?;
		let [root, limit, usage, cache] = match controllers {
			"" => ["", "memory.max", "memory.current", "inactive_file "],
			"memory" => ["/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file "],
			_ => return None,
		};
		let free = |folder: &Path| {
			let cache = field(&folder.join("memory.stat"), cache).unwrap_or(0);
			let used = field(&folder.join(usage), "")?.saturating_sub(cache);
			Some(field(&folder.join(limit), "")?.saturating_sub(used))
		};
		Path::new(&format!("/sys/fs/cgroup{root}{path}")).ancestors().filter_map(free).min()
	}

	fn field(file: &Path, name: &str) -> Option<u64> {
		let text = std::fs::read_to_string(file).ok()?;
		text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
	}
}

/// Just enough arithmetic to put the answer together and print it.
mod number {
	use std::fmt;

	/// A board has at most 361 forks, so six limbs or six of these hold any count.
	const PRIMES: [u64; 6] = [TOP - 25, TOP - 165, TOP - 259, TOP - 301, TOP - 375, TOP - 387];
	const TOP: u64 = 1 << 63;

	/// The least significant limb comes first.
	#[derive(Clone, Copy, Default, PartialEq)]
	pub struct Number([u64; 6]);

	impl Number {
		pub fn from_limbs(limbs: &[u64]) -> Number {
			let mut number = Number::default();
			number.0[..limbs.len()].copy_from_slice(limbs);
			number
		}

		pub fn times(self, other: Number) -> Number {
			let mut product = Number::default();
			for (shift, &factor) in other.0.iter().enumerate() {
				add_multiple(&mut product.0[shift..], self, factor);
			}
			product
		}

		/// Divides in place, and returns the remainder.
		fn divide(&mut self, divisor: u64) -> u64 {
			let (mut rest, divisor) = (0, u128::from(divisor));
			for limb in self.0.iter_mut().rev() {
				let part = rest << 64 | u128::from(*limb);
				(*limb, rest) = ((part / divisor) as u64, part % divisor);
			}
			rest as u64
		}
	}

	fn add_multiple(limbs: &mut [u64], number: Number, factor: u64) {
		let mut carry = 0;
		for (limb, more) in limbs.iter_mut().zip(number.0) {
			carry += u128::from(*limb) + u128::from(more) * u128::from(factor);
			(*limb, carry) = (carry as u64, carry >> 64);
		}
	}

	/// The Chinese remainder theorem: adding a multiple of the earlier primes'
	/// product sets the next remainder right and leaves the earlier ones alone.
	pub fn from_remainders<F: FnMut(u64) -> u64>(passes: usize, mut remainder: F) -> Number {
		let (mut number, mut product) = (Number::default(), Number::from_limbs(&[1]));
		for &prime in &PRIMES[..passes] {
			let missing = remainder(prime) + prime - { number }.divide(prime);
			let factor = quotient(missing, { product }.divide(prime), prime);
			add_multiple(&mut number.0, product, factor);
			product = product.times(Number::from_limbs(&[prime]));
		}
		number
	}

	/// By Fermat's little theorem, to divide is to multiply by the power `prime - 2`.
	fn quotient(dividend: u64, divisor: u64, prime: u64) -> u64 {
		let times = |one: u64, other: u64| (u128::from(one) * u128::from(other) % u128::from(prime)) as u64;
		let (mut result, mut power) = (dividend, divisor);
		for bit in 0..63 {
			result = times(result, if (prime - 2) >> bit & 1 == 1 { power } else { 1 });
			power = times(power, power);
		}
		result
	}

	impl fmt::Display for Number {
		fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
			let mut rest = *self;
			let digit = rest.divide(10);
			if rest != Number::default() {
				rest.fmt(formatter)?;
			}
			write!(formatter, "{digit}")
		}
	}
}

/// The `--progress` display.
pub mod progress {
	use super::*;
	use std::time::Instant;

	const BAR: usize = 30;

	#[derive(Default)]
	pub struct Progress {
		/// `None` keeps the display hidden.
		started: Option<Instant>,
		pub total: f64,
		done: f64,
		last_drawn: f64,
	}

	impl Progress {
		pub fn shown() -> Progress {
			Progress { started: Some(Instant::now()), ..Progress::default() }
		}

		/// Only the first room's is told, since it is the largest.
		pub fn announce(&self, Space { passes, mebibytes, .. }: &Space) {
			if self.done == 0.0 {
				self.say(&format!("memory: at most {mebibytes} MiB; passes: {}\n", passes.unwrap_or(1)));
			}
		}

		pub fn advance(&mut self, work: f64) {
			self.done += work;
			let seconds = self.started.map_or(0.0, |started| started.elapsed().as_secs_f64());
			if seconds > self.last_drawn + 0.2 {
				self.last_drawn = seconds;
				self.draw(self.done / self.total, seconds * (self.total / self.done - 1.0).max(0.0));
			}
		}

		pub fn finish(&self) {
			self.draw(1.0, 0.0);
			self.say("\n");
		}

		fn draw(&self, share: f64, seconds_left: f64) {
			let bar = "#".repeat((share * BAR as f64) as usize);
			self.say(&format!("\r[{bar:BAR$}] {:3.0}%, {seconds_left:.0} s left    ", share * 100.0));
		}

		fn say(&self, text: &str) {
			if self.started.is_some() {
				let _ = std::io::stderr().write_all(text.as_bytes());
			}
		}
	}
}

/// Reads values however the text was saved. Every submission that reads input ends with this module.
pub mod input {
	use std::io::{self, BufReader, ErrorKind, Read, Write};
	use std::ops::RangeInclusive;

	pub struct Failure {
		pub status: i32,
		pub message: String,
	}

	/// A reader that has seen enough, such as `head`, is no fault: that status is 0.
	pub fn unwritten(error: io::Error) -> Failure {
		Failure { status: (error.kind() != ErrorKind::BrokenPipe) as i32, message: format!("cannot write: {error}") }
	}

	pub fn run(solve: impl FnOnce(&mut Input, &mut dyn Write) -> Result<(), Failure>) {
		let mut input = Input::new(io::stdin());
		if let Err(Failure { status, message }) = solve(&mut input, &mut io::stdout().lock()) {
			let _ = if status == 0 { Ok(()) } else { writeln!(io::stderr(), "error: {message}") };
			std::process::exit(status);
		} else if Input::new(input.source.buffer()).word().map_or(false, |word| !word.is_empty()) {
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
			let (word, expected) = (self.word()?, format!("{} to {}", range.start(), range.end()));
			word.parse().ok().filter(|value| range.contains(value)).ok_or_else(|| self.refuse(field, &expected, &word))
		}

		pub fn refuse(&self, field: &str, expected: &str, word: &str) -> Failure {
			let hint = if word.contains(',') { " (use spaces, not commas)" } else { "" };
			let text = if word.is_empty() { "the end of the input".to_string() } else { format!("{word:?}{hint}") };
			let found = if word.contains(['\0', '\u{fffd}']) { "NUL, UTF-16 or GBK (save as UTF-8)" } else { &text };
			Failure { status: 2, message: format!("line {}: {field}: expected {expected}, found {found}", self.line) }
		}

		/// The next word, or "" at the end. It stops one space past the word, so it never waits for another line.
		pub fn word(&mut self) -> Result<String, Failure> {
			let is_space = |sign: char| sign.is_whitespace() || matches!(sign, '\u{1a}' | '\u{200b}' | '\u{feff}');
			// The full-width signs are ASCII in order, from U+FF01 for '!'.
			let narrow = |sign| if let '\u{ff01}'..='\u{ff5e}' = sign { char::from(sign as u8 + 0x20) } else { sign };
			let plain = |text: &str| text.trim_end_matches(is_space).chars().map(narrow).collect::<String>();
			let mut bytes = Vec::new();
			for byte in self.source.by_ref().bytes() {
				let byte = byte.map_err(|error| Failure { status: 2, message: format!("cannot read: {error}") })?;
				self.line += usize::from(self.last_byte == b'\n' || (self.last_byte == b'\r' && byte != b'\n'));
				self.last_byte = byte;
				bytes.push(byte);
				match (!byte.is_ascii_graphic() || bytes.len() > 100).then(|| String::from_utf8_lossy(&bytes)) {
					Some(text) if text.starts_with(is_space) => bytes.clear(),
					Some(text) if text.ends_with(is_space) => return Ok(plain(&text)),
					Some(text) if bytes.len() > 100 => return Ok(format!("{:.20}... (too long)", plain(&text))),
					_ => {}
				}
			}
			Ok(plain(&String::from_utf8_lossy(&bytes)))
		}
	}
}
