//! The maze: count every path from start to finish, exactly, up to 20x20.
//!
//! Source:  Lesson 40, "Depth-first search", example 1. Also Luogu P1605.
//! Input:   `N M T`, then `SX SY FX FY`, then T obstacles as `row column`.
//!          Cells count from 1, and 1 <= N, M <= 20.
//! Output:  The number of paths from start to finish that repeat no cell.
//! Idea:    Draw all paths at once, a cell at a time. Drawings that meet the
//!          unfinished cells alike have the same future, and share one count.
//!          Sweep so from the top and from the bottom, and join the two parts.
//!          docs/maze-engine.md explains the pattern, the word and the price.
//! Cost:    Time and memory grow about 2.9-fold with each cell of frontier.
//! Checked: Against the lesson's search, OEIS A007764 and A007786, and itself turned.

#![forbid(unsafe_code)]

use self::{blocks::*, input::*, number::Number, plan::*, rooms::Room, sweep::Frontier, words::*};
use std::{io::Write, mem::take, ops::Range, path::Path, sync::Mutex, time::Instant};

const HELP: &str = "\
Usage: maze [--progress] [--threads N] < INPUT

Input:  N M T         rows and columns (1 to 20), and the number of obstacles
        SX SY FX FY   row and column of the start and of the finish, from 1
        X Y           row and column of an obstacle, T times
Output: the number of paths that repeat no cell.

  --progress    show memory and time left, on stderr
  --threads N   use N threads (1 to 64), not one

Exit status: 2 for bad input, 3 for too little memory.
";

const LONGEST_SIDE: usize = 20;
/// Cells count from 1, inside a blocked border.
const PADDED: usize = LONGEST_SIDE + 2;
type Cell = [usize; 2];

#[derive(Default)]
pub struct Options {
	pub extra_threads: usize,
	/// Set by `--progress`.
	started: Option<Instant>,
	done: u64,
	total: u64,
}

impl Options {
	fn advance(&mut self, work: u64) {
		self.done += work;
		if let Some(started) = self.started {
			let share = (self.done + 1) as f64 / (self.total + 1) as f64;
			let left = started.elapsed().as_secs_f64() * (1.0 / share - 1.0);
			let bar = "#".repeat((share * 30.0) as usize);
			self.say(format!("\r[{bar:30}] {:3.0}%, {left:.0} s left    ", share * 100.0));
		}
	}

	fn say(&self, text: String) {
		if self.started.is_some() {
			let _ = write!(std::io::stderr(), "{text}");
		}
	}
}

fn main() {
	input::run(|input, output| {
		let (mut options, refuse) = (Options::default(), |message| Err(Failure { status: 2, message }));
		let mut arguments = std::env::args_os().skip(1);
		while let Some(given) = arguments.next() {
			match given.to_str() {
				Some("--help" | "-h") => return output.write_all(HELP.as_bytes()).map_err(unwritten),
				Some("--progress") => options.started = Some(Instant::now()),
				Some("--threads") => match arguments.next().and_then(|text| text.to_str()?.parse().ok()) {
					Some(threads @ 1..=64_usize) => options.extra_threads = threads - 1,
					_ => return refuse("--threads: expected 1 to 64".into()),
				},
				_ => return refuse(format!("unknown argument {given:?}; try --help")),
			}
		}
		solve(input, output, options)
	});
}

pub fn solve(input: &mut Input, output: &mut dyn Write, mut options: Options) -> Result<(), Failure> {
	let rooms = rooms::on_the_way(&read_maze(input)?);
	let (mut paths, mut runs) = (Number::from(rooms.is_some().into()), Vec::new());
	for room in rooms.iter().flatten() {
		let run = memory::choose(planner::plans(room), options.extra_threads as u64 + 1)?;
		options.total += run.plan.work * run.passes as u64;
		runs.push(run);
	}
	if let Some(run) = runs.iter().max_by_key(|run| run.bytes) {
		options.say(format!("memory: at most {} MiB; passes: {}\n", run.bytes >> 20, run.passes));
	}
	for run in &runs {
		paths = paths.times(&count(&run.plan, run.passes, &mut options).0);
	}
	options.say("\n".into());
	writeln!(output, "{}", paths.decimal()).map_err(unwritten)
}

pub fn read_maze(input: &mut Input) -> Result<Room, Failure> {
	let rows = input.number("N", 1..=LONGEST_SIDE)?;
	let columns = input.number("M", 1..=LONGEST_SIDE)?;
	let obstacles = input.number("T", 0..=rows * columns)?;
	let mut read_cell = |name: &str| -> Result<Cell, Failure> {
		let row = input.number(&format!("row of {name}"), 1..=rows)?;
		Ok([row, input.number(&format!("column of {name}"), 1..=columns)?])
	};
	let doors = [read_cell("the start")?, read_cell("the finish")?];
	let mut maze = Room { rows, columns, doors, open: [0; PADDED] };
	maze.open[1..=rows].fill((2 << columns) - 2);
	for index in 1..=obstacles {
		let [row, column] = read_cell(&format!("obstacle {index} of {obstacles}"))?;
		if [row, column] != doors[0] {
			maze.open[row] &= !(1 << column);
		}
	}
	Ok(maze)
}

/// Passes keep counts short, each modulo its own prime.
pub fn count(plan: &Plan, passes: usize, options: &mut Options) -> Number {
	let mut pass = |prime| {
		let ([upper, lower], mut top) = (&plan.parts, Frontier::new(prime));
		top.advance(&upper.steps[..plan.shared], upper.forks, options);
		if plan.is_alike() {
			return join::count(plan, &top, &top, options);
		}
		let mut bottom = top.clone();
		top.advance(&upper.steps[plan.shared..], upper.forks, options);
		bottom.advance(&lower.steps[plan.shared..], lower.forks, options);
		join::count(plan, &top, &bottom, options)
	};
	match passes {
		1 => pass(None),
		_ => number::from_remainders(passes, pass),
	}
}

/// Each worker gets a thread, if the system allows.
fn share<W: Send, J>(workers: &mut [W], jobs: impl Iterator<Item = J> + Send, work: impl Fn(&mut W, J) + Sync) {
	let jobs = Mutex::new(jobs);
	let drain = &|worker: &mut W| std::iter::from_fn(|| jobs.lock().unwrap().next()).for_each(|job| work(worker, job));
	let (own, others) = workers.split_at_mut(1);
	std::thread::scope(|scope| {
		for worker in others {
			let _ = std::thread::Builder::new().spawn_scoped(scope, move || drain(worker));
		}
		drain(&mut own[0]);
	});
}

/// Cells that all paths pass cut the maze into rooms, whose counts multiply.
pub mod rooms {
	use super::*;

	#[derive(Clone, Default)]
	pub struct Room {
		pub rows: usize,
		pub columns: usize,
		/// The path's ends.
		pub doors: [Cell; 2],
		pub open: [u32; PADDED],
	}

	impl Room {
		pub fn is_open(&self, row: usize, column: usize) -> bool {
			self.open[row] >> column & 1 == 1
		}

		/// The smallest room that holds these cells.
		fn around(cells: Vec<Cell>, doors: [Cell; 2]) -> Room {
			let [top, left] = [0, 1].map(|axis| cells.iter().map(|cell| cell[axis] - 1).min().unwrap_or(0));
			let shift = |[row, column]: Cell| [row - top, column - left];
			let mut room = Room { doors: doors.map(shift), ..Room::default() };
			for [row, column] in cells.into_iter().map(shift) {
				room.open[row] |= 1 << column;
				(room.rows, room.columns) = (room.rows.max(row), room.columns.max(column));
			}
			room
		}

		/// By a quarter.
		pub fn turned(&self) -> Room {
			let turn = |[row, column]: Cell| [column, self.rows + 1 - row];
			Room::around(self.cells().into_iter().map(turn).collect(), self.doors.map(turn))
		}

		pub fn cells(&self) -> Vec<Cell> {
			let cells = (1..=self.rows).flat_map(|row| (1..=self.columns).map(move |column| [row, column]));
			cells.filter(|&[row, column]| self.is_open(row, column)).collect()
		}
	}

	struct Visit {
		cell: Cell,
		parent: usize,
		/// The earliest visit touched from here or below.
		earliest: usize,
	}

	type Seen = [[Option<usize>; PADDED]; PADDED];

	/// Dead ends are left out. `None` means no path.
	pub fn on_the_way(maze: &Room) -> Option<Vec<Room>> {
		let (mut visits, mut rooms) = (Vec::new(), Vec::new());
		explore(maze, maze.doors[0], 0, &mut visits, &mut Seen::default());
		// A cell heads a new room if nothing below it gets back past its parent.
		let mut heads = vec![0; visits.len()];
		for (index, visit) in visits.iter().enumerate().skip(1) {
			heads[index] = if visit.earliest >= visit.parent { index } else { heads[visit.parent] };
		}
		let mut exit = visits.iter().position(|visit| visit.cell == maze.doors[1])?;
		while exit != 0 {
			let entrance = visits[heads[exit]].parent;
			let inside = (0..visits.len()).filter(|&index| heads[index] == heads[exit]);
			let cells: Vec<Cell> = inside.chain([entrance]).map(|at| visits[at].cell).collect();
			// Two cells have one way across.
			if cells.len() > 2 {
				rooms.push(Room::around(cells, [visits[entrance].cell, visits[exit].cell]));
			}
			exit = entrance;
		}
		Some(rooms)
	}

	/// Tarjan's biconnected components. Returns `earliest`.
	fn explore(maze: &Room, cell: Cell, parent: usize, visits: &mut Vec<Visit>, seen: &mut Seen) -> usize {
		let (index, [row, column]) = (visits.len(), cell);
		seen[row][column] = Some(index);
		visits.push(Visit { cell, parent, earliest: index });
		for (row, column) in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)] {
			let touched = match seen[row][column] {
				Some(earlier) => earlier,
				None if !maze.is_open(row, column) => continue,
				None => explore(maze, [row, column], index, visits, seen),
			};
			visits[index].earliest = visits[index].earliest.min(touched);
		}
		visits[index].earliest
	}
}

/// The finished cells form a staircase. The best one cuts few edges.
pub mod planner {
	use super::*;

	/// Which attempts begin a new plan. All others vary one at random.
	const TURNING: Range<usize> = 1..4;
	const CUTTING: Range<usize> = 20..24;
	const MOST_ATTEMPTS: usize = 2000;
	/// A plan with alike parts is seldom beaten.
	const ATTEMPTS_IF_ALIKE: usize = 100;
	const ATTEMPT_WORK: usize = 50_000;
	/// Rows taken by diagonals, so that a part reaches full width later.
	const SLANTED_ROWS: usize = 3;

	pub fn plans(room: &Room) -> Vec<Plan> {
		let mut plans = vec![by_rows(room, PADDED)];
		let mut seed = 1_u64;
		let mut random = |bound: usize| {
			seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1);
			(seed >> 33) as usize % bound
		};
		for attempt in 1..MOST_ATTEMPTS {
			if plans.iter().any(|plan| is_good_enough(plan, attempt)) {
				break;
			} else if TURNING.contains(&attempt) {
				plans.push(by_rows(&plans[attempt - 1].room.turned(), PADDED));
			} else if CUTTING.contains(&attempt) {
				plans.extend(best_cut(&plans[attempt - CUTTING.start].room));
			} else {
				let index = attempt % plans.len();
				let plan = varied(&plans[index], &mut random);
				if plan.price <= plans[index].price {
					plans[index] = plan;
				}
			}
		}
		plans
	}

	/// Planning may take 1% of the price, or up to 10% among obstacles.
	fn is_good_enough(plan: &Plan, attempts: usize) -> bool {
		let obstacles = plan.room.rows * plan.room.columns - plan.order.len();
		let enough = (ATTEMPT_WORK * attempts) as u64 * (10 + 90 / (1 + obstacles as u64));
		plan.price < enough || plan.is_alike() && attempts >= ATTEMPTS_IF_ALIKE
	}

	fn best_cut(room: &Room) -> Option<Plan> {
		let first_door = room.doors[0].min(room.doors[1]);
		(first_door[0]..room.rows).map(|cut| by_rows(room, cut)).min_by_key(|plan| plan.price)
	}

	fn by_rows(room: &Room, cut: usize) -> Plan {
		let slanted = if cut < room.rows { SLANTED_ROWS } else { 1 };
		let mut order = room.cells();
		order.sort_by_key(|&[row, column]| (row.max(slanted).min(room.rows + 1 - slanted), row + column));
		Plan::new(room, order, cut)
	}

	/// Reorders a random stretch around the costliest of a few steps.
	pub fn varied(plan: &Plan, random: &mut dyn FnMut(usize) -> usize) -> Plan {
		let [top, bottom] = &plan.parts;
		let length = plan.order.len();
		let work = |&index: &usize| top.steps.get(index).unwrap_or_else(|| &bottom.steps[length - 1 - index]).work;
		let peak = (0..8).map(|_| random(length)).max_by_key(work).unwrap_or(0);
		let reach = (4 * length) >> random(4);
		let mut order = plan.order.clone();
		let (done, rest) = order.split_at_mut(peak.saturating_sub(random(reach)));
		let stretch = &mut rest[..length.min(peak + random(reach)) - done.len()];
		reorder(&plan.room, &grown(&[0; PADDED], done), stretch, random);
		Plan::new(&plan.room, order, plan.cut)
	}

	/// The cells finished in each row.
	type Staircase = [usize; PADDED];

	/// Splits the cells at the narrowest staircase about to finish one of them.
	fn reorder(room: &Room, low: &Staircase, cells: &mut [Cell], random: &mut dyn FnMut(usize) -> usize) {
		if cells.len() < 2 {
			return;
		}
		let pivot @ [row, column] = cells[random(cells.len())];
		let (mut least, mut most) = (grown(low, &[pivot]), grown(low, cells));
		least[row] -= 1;
		most[row..].iter_mut().for_each(|done| *done = (column - 1).min(*done));
		let middle = narrowest(room, &least, &most);
		cells.sort_by_key(|&[row, column]| (column > middle[row], [row, column] != pivot));
		let before = cells.partition_point(|&[row, column]| column <= middle[row]);
		reorder(room, low, &mut cells[..before], random);
		reorder(room, &grown(&middle, &[pivot]), &mut cells[before + 1..], random);
	}

	fn grown(staircase: &Staircase, cells: &[Cell]) -> Staircase {
		let mut grown = *staircase;
		for &[row, column] in cells {
			grown[row] = grown[row].max(column);
		}
		for row in (1..PADDED).rev() {
			grown[row - 1] = grown[row - 1].max(grown[row]);
		}
		grown
	}

	/// A shortest path, up and to the right, that pays for each edge it cuts.
	fn narrowest(room: &Room, low: &Staircase, high: &Staircase) -> Staircase {
		const EDGE: i32 = 10;
		const TURN_SAVES: i32 = 7;
		const NO_WAY: i32 = 10_000;
		// The cost of reaching `done`, and where the path climbed the row below.
		let (mut costs, mut below) = ([0; PADDED], [[0; PADDED]; PADDED]);
		for row in (0..=room.rows).rev() {
			let mut from_left = (NO_WAY, 0);
			for done in low[row + 1]..=high[row] {
				let edge = |open: bool| EDGE * i32::from(open && room.is_open(row + 1, done + 1));
				let (left, top) = (edge(room.is_open(row + 1, done)), edge(room.is_open(row, done + 1)));
				let from_below = if done <= high[row + 1] { costs[done] + left } else { NO_WAY };
				(costs[done], below[row][done]) = from_left.min((from_below, done as u8));
				from_left = from_left.min((from_below - left.min(top).min(TURN_SAVES), done as u8));
				from_left.0 += top;
			}
		}
		let mut staircase = *high;
		(1..=room.rows).for_each(|row| staircase[row] = below[row - 1][staircase[row - 1]].into());
		staircase
	}
}

/// Turns an order of cells into priced steps.
pub mod plan {
	use super::*;

	/// Each diagonal has one next unfinished cell, and a pattern has a digit for it: its
	/// edges so far. The radix is one more than the cell's finished neighbours.
	pub type Radices = [usize; 2 * PADDED];

	/// Work is in additions, of about a nanosecond. Handling a block takes so many.
	const BLOCK_WORK: u64 = 6;
	/// For each 64 bits held at the peak.
	const LIMB_PRICE: u64 = 40;
	/// Keeps prices from overflowing.
	const MOST_COUNTS: u64 = 1 << 44;

	/// Each 40 bits add a third to the cost of the shortest addition.
	pub fn adding(counts: u64, bits: u64) -> u64 {
		counts / 4 * (3 + bits / 40)
	}

	/// Finishes one cell. That changes three digits, from `diagonal` on: for the
	/// cell below, itself, and the cell to its right.
	#[derive(PartialEq)]
	pub struct Step {
		pub diagonal: usize,
		pub before: [usize; 3],
		pub after: [usize; 3],
		pub shapes: [Shape; 2],
		/// Cells so far with two ways on. Each may double the sum of all counts.
		pub forks: u64,
		pub work: u64,
		counts: u64,
	}

	#[derive(Default)]
	pub struct Part {
		pub steps: Vec<Step>,
		pub forks: u64,
		/// At the cut: the doors passed, and the patterns by number of ends.
		pub shape: Shape,
		pub patterns: [u64; LENGTHS],
		/// Allows for lists of blocks, and 100 links a word.
		pub side_bytes: u64,
	}

	impl Part {
		/// Of the words here.
		pub fn lengths(&self) -> impl Iterator<Item = usize> + '_ {
			(self.shape.loose as usize % 2..LENGTHS).step_by(2).take_while(move |&ends| self.patterns[ends] > 0)
		}
	}

	pub struct Plan {
		pub room: Room,
		pub order: Vec<Cell>,
		pub cut: usize,
		pub parts: [Part; 2],
		/// Steps that begin both parts, and run once.
		pub shared: usize,
		pub work: u64,
		pub price: u64,
	}

	impl Plan {
		/// The top ends with row `cut`, and holds a door. Any rest is turned half round.
		pub fn new(room: &Room, mut order: Vec<Cell>, cut: usize) -> Plan {
			order.sort_by_key(|&[row, _]| row > cut);
			let (top, bottom) = order.split_at(order.partition_point(|&[row, _]| row <= cut));
			let turn = |&[row, column]: &Cell| [room.rows + 1 - row, room.columns + 1 - column];
			let parts = [part(room, top.iter().copied()), part(&room.turned().turned(), bottom.iter().rev().map(turn))];
			let shared = parts[0].steps.iter().zip(&parts[1].steps).take_while(|(one, other)| one == other).count();
			let work = parts[0].steps.iter().chain(&parts[1].steps[shared..]).map(|step| step.work).sum();
			let mut plan = Plan { room: room.clone(), order, cut, parts, shared, work, price: 0 };
			plan.work += plan.parts[0].lengths().map(|ends| join::work(&plan, ends)).sum::<u64>();
			plan.price = plan.price_in(1);
			plan
		}

		/// A pass takes about half of an exact run.
		pub fn price_in(&self, passes: usize) -> u64 {
			(self.work + LIMB_PRICE * self.limbs(passes)) * (passes as u64 + 1) / 2
		}

		pub fn is_alike(&self) -> bool {
			self.parts.iter().all(|part| part.steps.len() == self.shared)
		}

		/// The peak. While one part is swept, the other waits.
		pub fn limbs(&self, passes: usize) -> u64 {
			let held = |part: &Part, steps: Range<usize>| {
				// Widening comes a batch early.
				let width = |step: &Step| if passes == 1 { part.forks.min(step.forks + 16) / 64 + 1 } else { 1 };
				let steps = part.steps[steps.start.max(1) - 1..steps.end].iter();
				steps.map(|step| step.counts * width(step)).max().unwrap_or(0)
			};
			let ([top, bottom], shared, cut) = (&self.parts, self.shared, self.parts[0].steps.len());
			let (first, second) = (held(top, 0..cut), held(top, cut..cut) + held(bottom, shared..bottom.steps.len()));
			match self.is_alike() {
				true => first,
				false => second.max(first + held(bottom, shared..shared)),
			}
		}
	}

	fn part(room: &Room, order: impl Iterator<Item = Cell>) -> Part {
		let (mut part, mut radices) = (Part::default(), [1; 2 * PADDED]);
		for [row, column] in order {
			let (diagonal, shape) = (column + room.rows - row - 1, part.shape);
			let before = [0, 1, 2].map(|digit| radices[diagonal + digit]);
			let (down, right) = (room.is_open(row + 1, column), room.is_open(row, column + 1));
			let after = [before[0] + down as usize, 1, before[2] + right as usize];
			radices[diagonal..][..3].copy_from_slice(&after);
			if room.doors.contains(&[row, column]) {
				part.shape = shape.past_door(1 < row.min(column) && row < room.rows && column < room.columns);
			}
			part.patterns = patterns_by_ends(&radices);
			let (mut counts, mut words, blocks) = (0, 0, part.patterns.iter().sum::<u64>());
			for ends in part.lengths() {
				words = part.shape.plus(ends).words();
				counts = (counts + part.patterns[ends] * words).min(MOST_COUNTS);
			}
			part.side_bytes = part.side_bytes.max(64 * blocks + 800 * words);
			part.forks += u64::from(down && right);
			let (work, forks) = (adding(counts, part.forks) + BLOCK_WORK * blocks, part.forks);
			part.steps.push(Step { diagonal, before, after, shapes: [shape, part.shape], forks, work, counts });
		}
		part
	}

	/// Only a digit 1 is an end.
	fn patterns_by_ends(radices: &Radices) -> [u64; LENGTHS] {
		let mut patterns = [0; LENGTHS];
		patterns[0] = 1;
		for (earlier, &radix) in radices.iter().filter(|&&radix| radix > 1).enumerate() {
			for ends in (0..=earlier.min(LENGTHS - 2)).rev() {
				patterns[ends + 1] += patterns[ends];
				patterns[ends] *= radix as u64 - 1;
			}
		}
		patterns
	}
}

/// Paths cannot cross, so ends pair up like brackets.
mod words {
	/// No useful frontier has so many ends.
	pub const LENGTHS: usize = 32;

	/// Two bits for each end, the leftmost lowest.
	pub type Word = u64;
	pub const OPEN: Word = 1;
	pub const CLOSE: Word = 2;
	pub const LOOSE: Word = 3;

	const CATALAN: [u64; 17] =
		[1, 1, 2, 5, 14, 42, 132, 429, 1430, 4862, 16796, 58786, 208012, 742900, 2674440, 9694845, 35357670];

	/// A block's words. Each finished door leaves a loose end, which a pair can enclose
	/// only for an inner door. After both doors, the empty word is a complete path.
	#[derive(Clone, Copy, Default, PartialEq)]
	pub struct Shape {
		pub ends: u8,
		pub loose: u8,
		pub inner: u8,
	}

	impl Shape {
		pub fn plus(self, ends: usize) -> Shape {
			Shape { ends: self.ends + ends as u8, ..self }
		}

		pub fn past_door(self, inner: bool) -> Shape {
			Shape { loose: self.loose + 1, inner: self.inner + inner as u8, ..self }
		}

		pub fn words(self) -> u64 {
			if self.ends % 2 != self.loose % 2 || self.ends == 0 {
				return u64::from(self.ends == 0 && self.loose != 1);
			}
			let (catalan, ends) = (&CATALAN[usize::from(self.ends - self.loose) / 2..], self.ends as u64);
			match (self.loose, self.inner) {
				(0, _) => catalan[0],
				(1, 0) => catalan[1],
				(1, _) => ends * catalan[0],
				(_, 0) => catalan[2] - catalan[1],
				(_, 1) => (ends + 1) * catalan[1] - catalan[2],
				_ => ends * (ends - 1) / 2 * catalan[0],
			}
		}

		/// Ascending, as a block's counts are.
		pub fn list(self) -> Vec<Word> {
			let mut words = Vec::new();
			self.spell(0, self.ends, 0, &mut words);
			words
		}

		/// Writes from the right, with `depth` closing brackets still unmatched.
		fn spell(self, word: Word, ends: u8, depth: u8, words: &mut Vec<Word>) {
			if ends == 0 {
				return words.push(word);
			}
			if depth > 0 {
				self.spell(word << 2 | OPEN, ends - 1, depth - 1, words);
			}
			if depth + self.loose + 2 <= ends {
				self.spell(word << 2 | CLOSE, ends - 1, depth + 1, words);
			}
			if let (Some(loose), Some(inner)) = (self.loose.checked_sub(1), self.inner.checked_sub(depth.min(1))) {
				Shape { ends, loose, inner }.spell(word << 2 | LOOSE, ends - 1, depth, words);
			}
		}
	}

	/// Each first word's count is added to the second's.
	pub type Links = Vec<[u32; 2]>;

	type Known = Vec<([Shape; 2], Links)>;

	/// The changes of shape met, by length and position.
	#[derive(Clone, Default)]
	pub struct Tables([Option<Box<[Known; LENGTHS]>>; LENGTHS]);

	impl Tables {
		/// What is no word, such as a path with pieces left over, gets no link.
		pub fn links(&mut self, [from, to]: [Shape; 2], at: usize) -> &Links {
			let known = &mut self.0[from.ends as usize].get_or_insert_with(Box::default)[at];
			let index = known.iter().position(|table| table.0 == [from, to]).unwrap_or_else(|| {
				let (targets, gained) = (to.list(), to.ends as i8 - from.ends as i8);
				let link = |(from, word)| Some([from, targets.binary_search(&apply(word, gained, at)?).ok()? as u32]);
				known.push(([from, to], (0..).zip(from.list()).filter_map(link).collect()));
				known.len() - 1
			});
			&known[index].1
		}
	}

	fn apply(word: Word, gained: i8, at: usize) -> Option<Word> {
		let splice = |word: Word, removed: usize, inserted: Word| {
			let right = word >> (2 * (at + removed)) << (2 * gained.max(0)) | inserted;
			Some(right << (2 * at) | word & ((1 << (2 * at)) - 1))
		};
		match gained {
			// ,-,  A new piece begins.
			// ( )
			2 => splice(word, 0, CLOSE << 2 | OPEN),
			// S    A door sends out an end.
			// *
			1 => splice(word, 0, LOOSE),
			// ( )  A door takes one in, which leaves its partner loose.
			// * S
			-1 => splice(pair_up(word, partner(word, at), None), 1, 0),
			// ( )  The ends of one piece would close a loop.
			// '-'
			_ if partner(word, at) == Some(at + 1) => None,
			// ( ( ) )  Two ends meet, and their partners pair up.
			// '-' ( )
			_ => splice(pair_up(word, partner(word, at), partner(word, at + 1)), 2, 0),
		}
	}

	/// The piece's other end, unless that is a door.
	fn partner(word: Word, at: usize) -> Option<usize> {
		let (symbol, mut depth) = (|index: usize| word >> (2 * index) & 3, 0);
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
			_ => first.or(second).map_or(word, |end| set(word, end, LOOSE)),
		}
	}
}

/// The additions for a batch of steps.
mod recipe {
	use super::*;

	/// For the cache, the additions of so many steps are sorted by the other digits.
	const RUN: usize = 4;

	/// Adds one block to another. Shapes and `at` count only the ends in the digits at hand.
	pub struct Move {
		pub from: usize,
		pub to: usize,
		pub shapes: [Shape; 2],
		pub at: usize,
		/// No later move needs the old block.
		pub last: bool,
	}

	/// Blocks lie in slots, at first in order of pattern.
	pub struct Recipe {
		/// For an even and an odd number of other ends.
		pub moves: [Vec<Move>; 2],
		pub slots: usize,
		/// The slot of each new pattern.
		pub results: Vec<Option<usize>>,
	}

	/// Advances `radices`, from diagonal `first` on.
	pub fn write(batch: &[Step], radices: &mut [usize], first: usize) -> Recipe {
		let (mut slots, mut additions) = (total(radices), Vec::new());
		let mut results: Vec<_> = (0..slots).map(Some).collect();
		for (index, step) in batch.iter().enumerate() {
			let (run, digit) = (window(batch.chunks(RUN).nth(index / RUN).unwrap_or(batch)), step.diagonal - first);
			let (lefts, rights, moves) = (ends(&radices[..digit]), ends(&radices[digit + 3..]), moves(step));
			let (outer, inner) = (total(&radices[..run.start - first]), total(&radices[digit + 3..run.end - first]));
			radices[digit..digit + 3].copy_from_slice(&step.after);
			let old = std::mem::replace(&mut results, vec![None; total(radices)]);
			for (high, low) in (0..rights.len()).flat_map(|high| (0..lefts.len()).map(move |low| (high, low))) {
				let pattern = |own: usize, radices: &[usize]| low + lefts.len() * (own + total(radices) * high);
				for way in &moves {
					match (old[pattern(way.from, &step.before)], &mut results[pattern(way.to, &step.after)]) {
						(None, _) => {}
						(from, to @ None) if way.last && way.shapes[0] == way.shapes[1] => *to = from,
						(Some(from), to) => {
							slots += to.is_none() as usize;
							let shapes = way.shapes.map(|shape| shape.plus(lefts[low] + rights[high]));
							let (to, at) = (*to.get_or_insert(slots - 1), way.at + lefts[low]);
							let turn = (index / RUN, high / inner, low % outer);
							additions.push((turn, Move { from, to, shapes, at, ..*way }));
						}
					}
				}
			}
		}
		additions.sort_by_key(|&(turn, _)| turn);
		let even = |way: &Move| (way.shapes[0].ends + way.shapes[0].loose) % 2 == 0;
		let (even, odd) = additions.into_iter().map(|(_, way)| way).partition(even);
		Recipe { moves: [even, odd], slots, results }
	}

	/// Between settings of three digits. The fullest goes first, and its move
	/// that keeps the word goes last, when the block is free to take over.
	fn moves(step: &Step) -> Vec<Move> {
		let Step { before: [below, own, right], after, shapes: [from_shape, to_shape], .. } = *step;
		let ends = |digits: &[usize]| digits.iter().filter(|&&digit| digit == 1).count();
		let mut moves = Vec::new();
		for from in (0..below * own * right).rev() {
			let (old, start) = ([from % below, from / below % own, from / below / own], moves.len());
			// The edges that go on, down and right. A door counts as having one already.
			let choices: &[[usize; 2]] = match old[1] + usize::from(from_shape != to_shape) {
				//  .  or  ,-
				//         |
				0 => &[[0, 0], [1, 1]],
				// ---  or  -,
				//           |
				1 => &[[0, 1], [1, 0]],
				//  |
				// -'
				2 => &[[0, 0]],
				_ => &[],
			};
			for [down, on] in choices.iter().filter(|[down, on]| below + down <= after[0] && right + on <= after[2]) {
				let new = [old[0] + down, 0, old[2] + on];
				let kept = (0..3).take_while(|&index| (old[index] == 1) == (new[index] == 1)).count();
				let shapes = [from_shape.plus(ends(&old)), to_shape.plus(ends(&new))];
				moves.push(Move { from, to: new[0] + after[0] * new[2], shapes, at: ends(&old[..kept]), last: false });
			}
			moves[start..].sort_by_key(|way| way.shapes[0] == way.shapes[1]);
			if let Some(way) = moves.last_mut() {
				way.last = true;
			}
		}
		moves
	}

	/// The diagonals that these steps touch.
	pub fn window(steps: &[Step]) -> Range<usize> {
		let diagonals = steps.iter().map(|step| step.diagonal);
		diagonals.clone().min().unwrap_or(0)..diagonals.max().unwrap_or(0) + 3
	}

	pub fn total(radices: &[usize]) -> usize {
		radices.iter().product()
	}

	/// The number of ends in each pattern.
	pub fn ends(radices: &[usize]) -> Vec<usize> {
		let mut ends = vec![0];
		for radix in radices {
			let known = ends.len();
			(known..known * radix).for_each(|index| ends.push(ends[index % known] + (index < 2 * known) as usize));
		}
		ends
	}
}

/// A block has a count for each word, in 64-bit limbs.
mod blocks {
	pub type Block = Box<[u64]>;

	/// Each width gets its own copy of these loops.
	pub trait Adder: Sync {
		fn limbs(&self) -> usize;

		fn add(&self, target: &mut [u64], source: &[u64]) {
			let mut carry = 0;
			for (limb, &more) in target.iter_mut().zip(source) {
				carry += *limb as u128 + more as u128;
				(*limb, carry) = (carry as u64, carry >> 64);
			}
		}

		fn place(&self, index: u32) -> super::Range<usize> {
			index as usize * self.limbs()..(index as usize + 1) * self.limbs()
		}

		fn add_alike(&self, target: &mut [u64], source: &[u64]) {
			let pairs = target.chunks_exact_mut(self.limbs()).zip(source.chunks_exact(self.limbs()));
			pairs.for_each(|(target, source)| self.add(target, source));
		}

		fn add_linked(&self, target: &mut [u64], source: &[u64], links: &[[u32; 2]]) {
			links.iter().for_each(|&[from, to]| self.add(&mut target[self.place(to)], &source[self.place(from)]));
		}

		/// Sets each first count to the sum of the other two.
		fn add_within(&self, counts: &mut [u64], sums: &[[u32; 3]]) {
			for &[to, one, other] in sums {
				let sum = &mut [0; 6][..self.limbs()];
				sum.copy_from_slice(&counts[self.place(one)]);
				self.add(sum, &counts[self.place(other)]);
				counts[self.place(to)].copy_from_slice(sum);
			}
		}

		/// The sum of the top limbs, each rounded up.
		fn tops(&self, block: &[u64]) -> u128 {
			block.chunks_exact(self.limbs()).map(|count| count[self.limbs() - 1] as u128 + 1).sum()
		}

		/// From counts that are a limb shorter.
		fn widened(&self, block: &[u64]) -> Block {
			let counts = block.chunks_exact(self.limbs() - 1);
			let mut wider = vec![0; counts.len() * self.limbs()];
			wider.chunks_exact_mut(self.limbs()).zip(counts).for_each(|(new, old)| self.add(new, old));
			wider.into()
		}
	}

	pub const EXACT: [&dyn Adder; 6] = [&Exact::<1>, &Exact::<2>, &Exact::<3>, &Exact::<4>, &Exact::<5>, &Exact::<6>];

	struct Exact<const LIMBS: usize>;

	impl<const LIMBS: usize> Adder for Exact<LIMBS> {
		fn limbs(&self) -> usize {
			LIMBS
		}
	}

	/// A prime adds modulo itself.
	impl Adder for u64 {
		fn limbs(&self) -> usize {
			1
		}

		fn add(&self, target: &mut [u64], source: &[u64]) {
			let sum = target[0] + source[0];
			target[0] = sum.min(sum.wrapping_sub(*self));
		}
	}
}

/// Runs batches of steps, on one group at a time.
pub mod sweep {
	use super::{recipe::*, *};

	const LONGEST_BATCH: usize = 12;
	/// Many groups repay the recipe; small ones fit the cache.
	const FEWEST_GROUPS: usize = 32;
	const GROUP_BLOCKS: Range<usize> = 40..3200;

	#[derive(Clone)]
	pub struct Frontier {
		radices: Radices,
		/// By pattern; some are empty.
		pub blocks: Vec<Block>,
		pub adder: &'static dyn Adder,
		/// For so many more forks, the sum of all counts fits in one.
		headroom: u64,
	}

	#[derive(Clone, Default)]
	struct Worker {
		tables: Tables,
		/// The last block given up, by number of ends.
		spare: [Block; LENGTHS],
		/// A group is first read in order, to fill the cache.
		read: u64,
	}

	impl Frontier {
		pub fn new(prime: Option<&'static u64>) -> Frontier {
			let (adder, headroom) = prime.map_or((EXACT[0], 63), |prime| (prime, u64::MAX));
			Frontier { radices: [1; 2 * PADDED], blocks: vec![Block::from([1])], adder, headroom }
		}

		pub fn advance(&mut self, mut steps: &[Step], all_forks: u64, options: &mut Options) {
			let mut workers = vec![Worker::default(); options.extra_threads + 1];
			while !steps.is_empty() {
				let largest = (self.blocks.len() / FEWEST_GROUPS).clamp(GROUP_BLOCKS.start, GROUP_BLOCKS.end);
				let fits = |&length: &usize| total(&self.radices[window(&steps[..length])]) <= largest;
				let length = (2..=steps.len().min(LONGEST_BATCH)).take_while(fits).last();
				let (batch, rest) = steps.split_at(length.unwrap_or(1));
				let forks = batch[batch.len() - 1].forks - batch[0].forks + 1;
				if self.headroom < forks && self.adder.limbs() as u64 * 64 <= all_forks {
					self.widen(&mut workers);
				}
				self.headroom = self.headroom.saturating_sub(forks);
				self.run(batch, &mut workers);
				options.advance(batch.iter().map(|step| step.work).sum());
				steps = rest;
			}
		}

		fn widen(&mut self, workers: &mut [Worker]) {
			let wider = EXACT[self.adder.limbs()];
			(self.adder, self.headroom) = (wider, self.headroom + 64);
			share(workers, self.blocks.iter_mut(), |_, block| *block = wider.widened(block));
		}

		/// A group is the patterns that agree outside the batch's window.
		fn run(&mut self, batch: &[Step], workers: &mut [Worker]) {
			let (Range { start, end }, adder) = (window(batch), self.adder);
			let (lefts, rights) = (ends(&self.radices[..start]), ends(&self.radices[end..]));
			let (stride, size) = (lefts.len(), total(&self.radices[start..end]));
			let recipe = write(batch, &mut self.radices[start..end], start);
			let [old, new] = [take(&mut self.blocks), vec![Block::default(); total(&self.radices)]].map(Mutex::new);
			let (measure, tops) = (self.headroom < LONGEST_BATCH as u64, Mutex::new(0));
			share(workers, 0..stride * rights.len(), |worker, group| {
				let (low, high, mut slots) = (group % stride, group / stride, vec![Block::default(); recipe.slots]);
				let mut old = old.lock().unwrap();
				(0..size).for_each(|own| slots[own] = take(&mut old[low + stride * (own + size * high)]));
				drop(old);
				worker.follow(&recipe, adder, lefts[low], lefts[low] + rights[high], &mut slots);
				if measure {
					let sum: u128 = slots.iter().map(|block| adder.tops(block)).sum();
					*tops.lock().unwrap() += sum;
				}
				let mut new = new.lock().unwrap();
				for (own, &slot) in recipe.results.iter().enumerate() {
					if let Some(slot) = slot {
						new[low + stride * (own + recipe.results.len() * high)] = take(&mut slots[slot]);
					}
				}
			});
			self.blocks = new.into_inner().unwrap();
			if measure {
				self.headroom = u128::leading_zeros(tops.into_inner().unwrap()).saturating_sub(64).into();
			}
		}
	}

	impl Worker {
		fn follow(&mut self, recipe: &Recipe, adder: &dyn Adder, left: usize, ends: usize, slots: &mut [Block]) {
			self.read ^= slots.iter().flat_map(|block| block.iter().step_by(8)).fold(0, |all, limb| all ^ limb);
			for way in &recipe.moves[ends % 2] {
				let (source, [from, to]) = (take(&mut slots[way.from]), way.shapes.map(|it| it.plus(ends)));
				let target = &mut slots[way.to];
				if source.is_empty() {
					continue;
				} else if target.is_empty() {
					let length = to.words() as usize * adder.limbs();
					let spare = take(&mut self.spare[to.ends as usize]);
					let mut block = if spare.len() == length { spare.into() } else { Vec::with_capacity(length) };
					block.clear();
					block.resize(length, 0);
					*target = block.into();
				}
				match from == to {
					true => adder.add_alike(target, &source),
					false => adder.add_linked(target, &source, self.tables.links([from, to], left + way.at)),
				}
				*(if way.last { &mut self.spare[from.ends as usize] } else { &mut slots[way.from] }) = source;
			}
		}
	}
}

/// Puts the parts together. A bottom word is a list of moves that finish a top drawing.
/// Words that begin alike share their first moves, so the walk is depth first.
pub mod join {
	use super::*;

	/// The additions for all blocks of a shape. Slot 0 holds zero; the top block follows.
	#[derive(Default)]
	struct Walk {
		tables: Tables,
		inner_door: bool,
		sums: Vec<[u32; 3]>,
		/// For each bottom word: where its sums end, and its count's slot.
		leaves: Vec<(usize, u32)>,
		slots: u32,
	}

	impl Walk {
		/// The bottom part is turned, so its words read backwards: `CLOSE` opens a pair.
		fn descend(&mut self, words: &[Word], unread: u8, shape: Shape, counts: &[u32], free: u32) {
			self.slots = self.slots.max(free);
			if unread == 0 {
				return self.leaves.push((self.sums.len(), counts[0]));
			}
			let start = |symbol| words.partition_point(|word| word >> (2 * unread - 2) & 3 < symbol);
			for symbol in (OPEN..=LOOSE).filter(|&it| start(it) < start(it + 1)) {
				let (words, joins) = (&words[start(symbol)..start(symbol + 1)], u8::from(symbol == OPEN));
				if symbol == CLOSE {
					self.descend(words, unread - 1, shape, counts, free);
					continue;
				}
				let mut to = if symbol == LOOSE { shape.past_door(self.inner_door) } else { shape };
				to.ends -= 1 + joins;
				let (mut moved, mut free) = (vec![0; to.words() as usize], free);
				for &[from, to] in self.tables.links([shape, to], (shape.ends - unread - joins).into()) {
					let (sum, count) = (&mut moved[to as usize], counts[from as usize]);
					if *sum == 0 || count == 0 {
						*sum += count;
					} else {
						self.sums.push([free, *sum, count]);
						(*sum, free) = (free, free + 1);
					}
				}
				self.descend(words, unread - 1, to, &moved, free);
			}
		}
	}

	/// An estimate.
	pub fn additions(Plan { parts: [top, bottom], .. }: &Plan, ends: usize) -> u64 {
		let words = top.shape.plus(ends).words() * (4 + bottom.shape.inner as u64 * ends as u64) / 4;
		(words as f64 * 1.25_f64.powi(ends as i32)) as u64
	}

	/// Making the walk costs as much as using it so many times.
	const WALK_USES: u64 = 20;

	pub fn work(plan: &Plan, ends: usize) -> u64 {
		let top = &plan.parts[0];
		adding(additions(plan, ends), top.forks) * ((top.patterns[ends] >> u8::from(plan.is_alike())) + WALK_USES)
	}

	pub fn count(plan: &Plan, top: &Frontier, bottom: &Frontier, options: &mut Options) -> Number {
		let (patterns, adder, paths) = (top.blocks.len(), top.adder, Mutex::new(Number::from(0)));
		let mirror = |pattern: usize| pattern.reverse_bits().rotate_left(patterns.trailing_zeros());
		// Between alike parts, mirror images give equal terms, so one counts twice.
		let weight = |pattern| if plan.is_alike() { (1 + mirror(pattern).cmp(&pattern) as i8) as u64 } else { 1 };
		let mut walk = Walk { inner_door: plan.parts[1].shape.inner > 0, ..Walk::default() };
		for ends in plan.parts[0].lengths() {
			let [upper, lower] = [0, 1].map(|side| plan.parts[side].shape.plus(ends));
			let counts: Vec<u32> = (1..=upper.words() as u32).collect();
			walk.descend(&lower.list(), lower.ends, upper, &counts, counts.len() as u32 + 1);
			let (leaves, sums) = (take(&mut walk.leaves), take(&mut walk.sums));
			let wanted = (0..patterns).filter(|&it| it.count_ones() as usize == ends && weight(it) > 0);
			share(&mut vec![(); options.extra_threads + 1], wanted, |_, pattern| {
				let mut slots = [&[0; 6][..adder.limbs()], &top.blocks[pattern]].concat();
				slots.resize(walk.slots as usize * adder.limbs(), 0);
				let (mut sum, mut done, factors) = (Number::from(0), 0, &bottom.blocks[mirror(pattern)]);
				for (&(end, slot), factor) in leaves.iter().zip(factors.chunks(bottom.adder.limbs())) {
					adder.add_within(&mut slots, &sums[done..end]);
					sum.add_product(&slots[adder.place(slot)], factor);
					done = end;
				}
				paths.lock().unwrap().add_product(&sum.0, &[weight(pattern)]);
			});
			options.advance(work(plan, ends));
		}
		paths.into_inner().unwrap()
	}
}

/// Looks first, lest a run die half way.
mod memory {
	use super::*;

	const MIB: u64 = 1 << 20;

	pub struct Run {
		pub plan: Plan,
		pub passes: usize,
		pub bytes: u64,
	}

	/// The cheapest way that fits.
	pub fn choose(mut plans: Vec<Plan>, threads: u64) -> Result<Run, Failure> {
		let primes = (plans[0].parts[0].forks as usize / 62 + 1).max(2);
		let mut ways: Vec<_> = (0..plans.len()).flat_map(|index| [(index, 1), (index, primes)]).collect();
		ways.sort_by_key(|&(index, passes)| plans[index].price_in(passes));
		let mut least = (u64::MAX, String::new());
		for (index, passes) in ways {
			let plan = &plans[index];
			let walk = 16 * plan.parts[0].lengths().map(|ends| join::additions(plan, ends)).max().unwrap_or(0);
			let side = plan.parts[0].side_bytes.max(plan.parts[1].side_bytes) + 4 * MIB;
			// The allocator wastes some, more with threads.
			let bytes = plan.limbs(passes) * (17 * threads).min(24) / 2 + walk + side * threads;
			// Each thread's heap maps 64 MiB.
			let addresses = (bytes + (threads - 1) * 64 * MIB).min(usize::MAX as u64);
			let refused = Vec::<u8>::new().try_reserve(addresses as usize).is_err();
			// Linux grants more than it has, so look, unless it is little.
			let reason = match (bytes > 12 * MIB).then(free_bytes).flatten() {
				Some(free) if free < bytes => format!("and only {} MiB is free", free / MIB),
				_ if refused => "which the system refuses".into(),
				_ => return Ok(Run { plan: plans.swap_remove(index), passes, bytes }),
			};
			least = least.min((bytes, format!("this maze needs {} MiB of memory, {reason}", bytes / MIB)));
		}
		Err(Failure { status: 3, message: least.1 })
	}

	fn free_bytes() -> Option<u64> {
		let system = field(Path::new("/proc/meminfo"), "MemAvailable:").map(|kibibytes| kibibytes << 10);
		let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
		groups.lines().filter_map(free_in_cgroup).chain(system).min()
	}

	/// Its ancestors' limits bind too. File cache counts as free.
	fn free_in_cgroup(entry: &str) -> Option<u64> {
		let (controllers, path) = entry.split_once(':')?.1.split_once(':')?;
		let [limit, usage, cache] = match controllers {
			"" => ["memory.max", "memory.current", "inactive_file "],
			"memory" => ["memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file "],
			_ => return None,
		};
		let free = |folder: &Path| {
			let cache = field(&folder.join("memory.stat"), cache).unwrap_or(0);
			let used = field(&folder.join(usage), "")?.saturating_sub(cache);
			Some(field(&folder.join(limit), "")?.saturating_sub(used))
		};
		Path::new(&format!("/sys/fs/cgroup/{controllers}{path}")).ancestors().filter_map(free).min()
	}

	fn field(file: &Path, name: &str) -> Option<u64> {
		let text = std::fs::read_to_string(file).ok()?;
		text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
	}
}

/// Arithmetic for the answer.
mod number {
	/// With at most 361 forks, six primes or limbs hold any count.
	const PRIMES: [u64; 6] = [TOP - 25, TOP - 165, TOP - 259, TOP - 301, TOP - 375, TOP - 387];
	const TOP: u64 = 1 << 63;

	/// The lowest limb comes first.
	#[derive(Clone, Copy)]
	pub struct Number(pub [u64; 6]);

	impl Number {
		pub fn from(limb: u64) -> Number {
			Number([limb, 0, 0, 0, 0, 0])
		}

		pub fn add_product(&mut self, one: &[u64], other: &[u64]) {
			for (shift, &factor) in other.iter().enumerate() {
				let mut carry = 0;
				for (index, limb) in self.0[shift..].iter_mut().enumerate() {
					carry += *limb as u128 + one.get(index).map_or(0, |&it| it as u128 * factor as u128);
					(*limb, carry) = (carry as u64, carry >> 64);
				}
			}
		}

		pub fn times(self, factor: &[u64]) -> Number {
			let mut product = Number::from(0);
			product.add_product(&self.0, factor);
			product
		}

		pub fn decimal(mut self) -> String {
			let digit = self.divide(10).to_string();
			(if self.0 == [0; 6] { String::new() } else { self.decimal() }) + &digit
		}

		/// Divides in place, and returns the remainder.
		fn divide(&mut self, divisor: u64) -> u64 {
			let (mut rest, divisor) = (0, divisor as u128);
			for limb in self.0.iter_mut().rev() {
				let part = rest << 64 | *limb as u128;
				(*limb, rest) = ((part / divisor) as u64, part % divisor);
			}
			rest as u64
		}
	}

	/// A multiple of the earlier primes sets each remainder right.
	pub fn from_remainders(passes: usize, mut modulo: impl FnMut(Option<&'static u64>) -> Number) -> Number {
		let (mut number, mut product) = (Number::from(0), Number::from(1));
		for modulus @ &prime in &PRIMES[..passes] {
			let times = |one, other| Number::from(one).times(&[other]).divide(prime);
			let mut missing = modulo(Some(modulus)).divide(prime) + prime - { number }.divide(prime);
			// By Fermat, to divide by `product` is to multiply by its power `prime - 2`.
			let mut power = { product }.divide(prime);
			for bit in 0..63 {
				missing = times(missing, if (prime - 2) >> bit & 1 == 1 { power } else { 1 });
				power = times(power, power);
			}
			number.add_product(&product.0, &[missing]);
			product = product.times(&[prime]);
		}
		number
	}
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
