//! Grid tours: cross a square grid from corner to corner through every cell.
//!
//! Source:  The write-up "Algorithms, experiment 6-1"; OEIS A001184.
//! Input:   None. Arguments may choose another size or method; see `--help`.
//! Output:  `result:111712`, the number of paths from the top-left cell of the
//!          7x7 grid to the bottom-right one that visit each cell once.
//! Idea:    `plain`, `flood` and `split` backtrack, and differ only in how they
//!          notice that some cell has been cut off. `frontier` never walks a
//!          tour: it counts together all half-drawn tours that end alike.
//! Cost:    Backtracking is exponential in the area, `frontier` in the side.
//! Checked: The methods against each other and A001184; the trace against the
//!          write-up's own program.

#![forbid(unsafe_code)]

use std::io::{self, ErrorKind, Write};
use std::process::exit;

const HELP: &str = "\
Usage: grid_tours [N] [--method plain|flood|split|frontier] [--trace] [--stats]

Input:  none. N is the side of the grid, 7 by default.
Output: result:COUNT, the number of paths between opposite corners that visit
        every cell once.

  --method plain     backtrack without pruning (N up to 7, which takes a minute)
  --method flood     prune when a free cell is cut off from the goal (N up to 7)
  --method split     prune when blocked ahead and free on both sides (N up to 7)
  --method frontier  count without walking the tours (N up to 15; the default)
  --trace            draw every 10,000th tour (not with frontier)
  --stats            report on stderr the calls made (frontier: states advanced)
";

enum Method {
	Backtrack(backtrack::Prune),
	Frontier,
}

struct Options {
	side: usize,
	method: Method,
	trace: bool,
	stats: bool,
}

#[derive(Default)]
pub struct Tally {
	pub tours: u128,
	pub calls: u64,
}

fn main() {
	let arguments: Vec<String> =
		std::env::args_os().skip(1).map(|given| given.to_string_lossy().into_owned()).collect();
	let written = if arguments.iter().any(|given| given == "--help" || given == "-h") {
		io::stdout().write_all(HELP.as_bytes())
	} else {
		let options = parse(&arguments).and_then(check_limits);
		solve(&options.unwrap_or_else(|message| fail(2, &message)), &mut io::stdout())
	};
	match written {
		// A reader that has seen enough, such as `head`, is no fault.
		Err(error) if error.kind() != ErrorKind::BrokenPipe => fail(1, &format!("cannot write the answer: {error}")),
		_ => {}
	}
}

fn parse(arguments: &[String]) -> Result<Options, String> {
	let mut options = Options { side: 7, method: Method::Frontier, trace: false, stats: false };
	let mut side = None;
	let mut rest = arguments.iter().map(String::as_str);
	while let Some(argument) = rest.next() {
		match argument {
			"--trace" => options.trace = true,
			"--stats" => options.stats = true,
			"--method" => options.method = parse_method(rest.next().unwrap_or(""))?,
			_ if argument.starts_with("--method=") => {
				options.method = parse_method(&argument["--method=".len()..])?;
			}
			_ if side.is_none() && argument.bytes().all(|byte| byte.is_ascii_digit()) => {
				side = Some(argument.parse().unwrap_or(usize::MAX));
			}
			_ => return Err(format!("unexpected argument {argument:?}; try --help")),
		}
	}
	Ok(Options { side: side.unwrap_or(options.side), ..options })
}

fn parse_method(name: &str) -> Result<Method, String> {
	match name {
		"plain" => Ok(Method::Backtrack(backtrack::Prune::Never)),
		"flood" => Ok(Method::Backtrack(backtrack::Prune::Flood)),
		"split" => Ok(Method::Backtrack(backtrack::Prune::Split)),
		"frontier" => Ok(Method::Frontier),
		_ => Err(format!("--method: expected plain, flood, split or frontier, found {name:?}")),
	}
}

fn check_limits(options: Options) -> Result<Options, String> {
	let (walked, swept) = (backtrack::LONGEST_SIDE, frontier::LONGEST_SIDE);
	match options.method {
		_ if !(1..=swept).contains(&options.side) => {
			Err(format!("N must be 1 to {swept}, the most that --method frontier can do"))
		}
		Method::Backtrack(_) if options.side > walked => {
			Err(format!("backtracking stops at N = {walked}; --method frontier goes to {swept}"))
		}
		Method::Frontier if options.trace => {
			Err("--trace needs a method that walks the tours: plain, flood or split".to_string())
		}
		_ => Ok(options),
	}
}

fn solve(options: &Options, output: &mut dyn Write) -> io::Result<()> {
	let tally = match options.method {
		Method::Frontier => frontier::count(options.side),
		Method::Backtrack(prune) => {
			let mut trace = Vec::new();
			let tally = backtrack::count(options.side, prune, &mut trace);
			if options.trace {
				output.write_all(&trace)?;
			}
			tally
		}
	};
	writeln!(output, "result:{}", tally.tours)?;
	if options.stats {
		writeln!(io::stderr(), "calls: {}", tally.calls)?;
	}
	Ok(())
}

fn fail(status: i32, message: &str) -> ! {
	let _ = writeln!(io::stderr(), "error: {message}");
	exit(status)
}

/// The write-up's search, with a set of cells held in one number.
mod backtrack {
	use super::Tally;

	pub const LONGEST_SIDE: usize = 7;
	const TRACE_EVERY: u128 = 10_000;

	/// Cell (row, column) is bit `8 * row + column`. The eighth column is
	/// always empty, so a shift never carries a cell into the next row.
	type Cells = u64;

	#[derive(Clone, Copy)]
	pub enum Prune {
		Never,
		Flood,
		Split,
	}

	struct Search<'a> {
		side: usize,
		prune: Prune,
		goal: Cells,
		path: [Cells; LONGEST_SIDE * LONGEST_SIDE],
		tally: Tally,
		trace: &'a mut Vec<u8>,
	}

	pub fn count(side: usize, prune: Prune, trace: &mut Vec<u8>) -> Tally {
		let board: Cells = (0..side).map(|row| ((1 << side) - 1) << (8 * row)).sum();
		let (goal, path) = (cell(side - 1, side - 1), [0; LONGEST_SIDE * LONGEST_SIDE]);
		let mut search = Search { side, prune, goal, path, tally: Tally::default(), trace };
		search.visit(cell(0, 0), board - cell(0, 0), 0);
		search.tally
	}

	impl Search<'_> {
		/// Each call has its own copy of `free`, so returning unmarks the cell.
		fn visit(&mut self, here: Cells, free: Cells, step: usize) {
			self.tally.calls += 1;
			self.path[step] = here;
			if here == self.goal {
				if free == 0 {
					self.record_tour();
				}
				return;
			}
			let hopeless = match self.prune {
				Prune::Never => false,
				Prune::Flood => cuts_off_a_cell(here, free, self.goal),
				Prune::Split => splits(here, free),
			};
			if hopeless {
				return;
			}
			// Up, down, left, right: the write-up's order, which the trace shows.
			for next in [here >> 8, here << 8, here >> 1, here << 1] {
				if next & free != 0 {
					self.visit(next, free - next, step + 1);
				}
			}
		}

		fn record_tour(&mut self) {
			self.tally.tours += 1;
			if self.tally.tours % TRACE_EVERY != 0 {
				return;
			}
			let last = self.side - 1;
			let mut drawing = format!("count: {}  (y,x): {last} {last}\n", self.tally.tours);
			for row in 0..self.side {
				for column in 0..self.side {
					let earlier = self.path.iter().take_while(|&&seen| seen != cell(row, column));
					drawing += &format!("({:3}) ", earlier.count() + 1);
				}
				drawing.push('\n');
			}
			self.trace.extend(drawing.bytes().chain(Some(b'\n')));
		}
	}

	/// The first idea: pour water in at the goal, and see if a free cell stays dry.
	fn cuts_off_a_cell(here: Cells, free: Cells, goal: Cells) -> bool {
		// All was connected a step ago. It still is if the exits from here
		// reach each other round the corners, and then no flood is needed.
		let exits = beside(here) & free;
		let corners = free & (exits << 1 | exits >> 1) & (exits << 8 | exits >> 8);
		if exits.count_ones() <= corners.count_ones() + 1 {
			return false;
		}
		let mut wet = goal;
		loop {
			let spread = wet | beside(wet) & free;
			if spread == wet {
				return wet != free;
			}
			wet = spread;
		}
	}

	/// The second idea: with the path behind and a wall ahead, left and right
	/// can never meet again, and whichever is taken the other is lost.
	fn splits(here: Cells, free: Cells) -> bool {
		let (across, along) = (here << 1 | here >> 1, here << 8 | here >> 8);
		let exits = (across | along) & free;
		// Off the top or left edge a shift leaves one cell, not two.
		(exits == across || exits == along) && exits & exits.wrapping_sub(1) != 0
	}

	fn beside(cells: Cells) -> Cells {
		cells << 1 | cells >> 1 | cells << 8 | cells >> 8
	}

	fn cell(row: usize, column: usize) -> Cells {
		1 << (8 * row + column)
	}
}

/// Draws all tours at once, a cell at a time in reading order. The future of a
/// half-drawn tour depends only on which edges cross the line between finished
/// and unfinished cells (a mask), and on how they pair up above it (a word):
///
/// ```text
///  ,--S  ,-----,          The path from the start counts as a pair whose
///  |     |  ,--'          opening bracket lies beyond the left edge.
///  |     |  |
/// -)-----(--)-----        mask 1 0 1 1 0, word ()()
/// ```
pub mod frontier {
	use super::Tally;
	use std::mem::take;
	use std::ops::Range;

	/// A 15x15 count needs 102 bits, but one for 17x17 would not fit in 128.
	pub const LONGEST_SIDE: usize = 15;

	/// Balanced brackets, the leftmost in bit 0, with 1 for an opening one.
	type Word = u32;

	/// One count for each word; empty while no drawing has this mask.
	type Block = Vec<u128>;

	/// What a word becomes when two neighbouring brackets are taken out.
	#[derive(Clone, Copy)]
	enum Link {
		/// They were `()`. Joining them would close a loop, but a cell that
		/// starts a new piece of path makes this word from the shorter one.
		Pair(u32),
		/// They belonged to two pieces, which a cell can join into one.
		Join(u32),
	}

	/// A link for each word of the longer length, and the number of shorter words.
	struct Table {
		links: Vec<Link>,
		shorter: usize,
	}

	pub fn count(side: usize) -> Tally {
		let links = link_tables(side / 2 + 1);
		let mut blocks = vec![Block::new(); 2 << side];
		let mut calls = 0;
		// The tour comes in over the first cell and goes out under the last.
		blocks[1] = vec![1];
		for _row in 0..side {
			// The sideways edge moves from the right border to the left one.
			let kept = blocks.drain(..).take(1 << side);
			blocks = kept.flat_map(|block| [block, Block::new()]).collect();
			calls += finish_cells(&mut blocks, 0..side / 2, &links);
			calls += finish_cells(&mut blocks, side / 2..side, &links);
		}
		Tally { tours: blocks[1 << (side - 1)].iter().sum(), calls }
	}

	/// Masks that differ away from these cells never mix, so each family of masks
	/// goes through all the cells at once, while its blocks are in the cache.
	fn finish_cells(blocks: &mut [Block], columns: Range<usize>, links: &[Vec<Table>]) -> u64 {
		let near = (2 << columns.end) - (1 << columns.start);
		let mut states = 0;
		for far in subsets(blocks.len() - 1 - near) {
			for column in columns.clone() {
				for others in subsets(near - (3 << column)) {
					states += finish_cell(blocks, far | others, column, links);
				}
			}
		}
		states as u64
	}

	fn subsets(bits: usize) -> impl Iterator<Item = usize> {
		std::iter::successors(Some(bits), move |subset| Some(subset.checked_sub(1)? & bits))
	}

	/// Bits `column` and `column + 1` of a mask stand for the cell's left and
	/// top edges before this, and for its bottom and right edges afterwards.
	fn finish_cell(blocks: &mut [Block], neither: usize, column: usize, links: &[Vec<Table>]) -> usize {
		let (left, top, both) = (neither | 1 << column, neither | 2 << column, neither | 3 << column);
		let (passing, turning) = (blocks[left].len() + blocks[top].len(), blocks[neither].len() + blocks[both].len());
		if passing > 0 {
			// One edge comes in, and the path leaves either way with the same word.
			[blocks[left], blocks[top]] = both_ways(take(&mut blocks[left]), take(&mut blocks[top]));
		} else if turning > 0 {
			let pairs = (neither.count_ones() as usize + 1) / 2;
			let table = &links[pairs][(neither % (1 << column)).count_ones() as usize];
			[blocks[neither], blocks[both]] = turn(&blocks[neither], &blocks[both], table);
		}
		passing + turning
	}

	/// The sum, twice over, in the blocks that are already there.
	fn both_ways(mut left: Block, mut top: Block) -> [Block; 2] {
		let length = left.len().max(top.len());
		left.resize(length, 0);
		top.resize(length, 0);
		for (one, other) in left.iter_mut().zip(&mut top) {
			*one += *other;
			*other = *one;
		}
		[left, top]
	}

	/// No cell may stay empty: with no edge in it starts a piece, with two it joins them.
	fn turn(neither: &[u128], both: &[u128], table: &Table) -> [Block; 2] {
		let mut joined = vec![0; if both.is_empty() { 0 } else { table.shorter }];
		let mut started = vec![0; if neither.is_empty() { 0 } else { table.links.len() }];
		for (long, &link) in table.links.iter().enumerate() {
			match link {
				Link::Pair(short) if !neither.is_empty() => started[long] = neither[short as usize],
				Link::Join(short) if !both.is_empty() => joined[short as usize] += both[long],
				_ => {}
			}
		}
		[joined, started]
	}

	/// Indexed by the pairs in the shorter word, then by the edges to the left of the cell.
	fn link_tables(most_pairs: usize) -> Vec<Vec<Table>> {
		let words: Vec<Vec<Word>> = (0..=most_pairs).map(balanced_words).collect();
		let table = |pairs: usize, at: usize| Table {
			links: words[pairs + 1].iter().map(|&word| link(word, at, &words[pairs])).collect(),
			shorter: words[pairs].len(),
		};
		(0..most_pairs).map(|pairs| (1..=2 * pairs).map(|at| table(pairs, at)).collect()).collect()
	}

	fn balanced_words(pairs: usize) -> Vec<Word> {
		let length = 2 * pairs;
		let balanced = |&word: &Word| depth(word, length) == 0 && (0..length).all(|end| depth(word, end) >= 0);
		(0..1 << length).filter(balanced).collect()
	}

	fn link(word: Word, at: usize, shorter: &[Word]) -> Link {
		let level = depth(word, at + 1);
		let (kind, flip): (fn(u32) -> Link, _) = match word >> at & 3 {
			0b01 => (Link::Pair, None),
			0b10 => (Link::Join, None),
			// Joining `((` or `))` pairs up their two partners, so the nearer one turns round.
			0b11 => (Link::Join, (at + 2..32).find(|&end| depth(word, end + 1) == level)),
			_ => (Link::Join, (0..at).rev().find(|&end| depth(word, end) == level)),
		};
		let word = word ^ flip.map_or(0, |end| 1 << end);
		let rest = word & ((1 << at) - 1) | word >> (at + 2) << at;
		kind(shorter.partition_point(|&other| other < rest) as u32)
	}

	/// How many of the first `length` brackets are still open after them.
	fn depth(word: Word, length: usize) -> i32 {
		2 * (word & ((1 << length) - 1)).count_ones() as i32 - length as i32
	}
}
