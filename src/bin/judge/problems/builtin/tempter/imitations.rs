//! The usual mistakes in `tempter_of_the_bone`, and what each does to the answers.

use super::{parse, write, Puzzle, Tempter};
use crate::model::cause::Cause;
use crate::model::trial::Trial;
use crate::model::verdict::Verdict;
use crate::problems::builtin::board::{cells, neighbours, Board, Search, Square};
use crate::problems::builtin::{mistakes, those_that_fit};
use crate::problems::{compare, Evidence, Rules, FAIR};

/// Tests that answer NO before any search. They are sound, but they hide some wrong YESes.
const SHORTCUTS: [fn(&Puzzle) -> bool; 6] = [
	|_| false,
	|puzzle| spare_cells(puzzle) < 1,
	|puzzle| spare_cells(puzzle) < 0,
	|puzzle| !puzzle.has_right_parity(),
	|puzzle| !puzzle.has_right_parity() || spare_cells(puzzle) < 1,
	|puzzle| !puzzle.has_right_parity() || spare_cells(puzzle) < 0,
];

fn spare_cells(Puzzle { board, seconds }: &Puzzle) -> isize {
	(board.area() - board.walls.len()) as isize - *seconds as isize
}

/// Whether a search with some mistake finds a way out of one puzzle, given whether there really is one.
type Escapes = fn(&Puzzle, bool) -> Option<bool>;

const WRONG_SEARCHES: [(&Cause, &[Escapes]); 3] = [
	(&mistakes::ARRIVES_EARLY, &[|puzzle, _| Some(shortest(&puzzle.board) <= puzzle.seconds)]),
	(
		&mistakes::SHORTEST_PATH_ONLY,
		&[
			|puzzle, _| Some(shortest(&puzzle.board) == puzzle.seconds),
			|puzzle, truth| Some(truth && puzzle.distance() == puzzle.seconds),
		],
	),
	(&mistakes::START_NOT_MARKED, &[with_start_unmarked]),
];

/// What a program does with its flag for success between puzzles.
#[derive(Clone, Copy, PartialEq)]
enum EscapedFlag {
	Reset,
	Kept,
	/// Many also test the distance before they search, which only a stale flag would notice.
	KeptUnlessTooFar,
	/// A shortcut only skips the search, and the flag is printed all the same.
	KeptThroughShortcuts,
}

const KEPT: [EscapedFlag; 3] = [EscapedFlag::Kept, EscapedFlag::KeptUnlessTooFar, EscapedFlag::KeptThroughShortcuts];

fn searches_like(evidence: &Evidence, ways: &[Escapes], flags: &[EscapedFlag]) -> bool {
	let fits = |escapes, flag| {
		SHORTCUTS.iter().any(|&shortcut| evidence.imitates(|input| answers(input, shortcut, escapes, flag)))
	};
	ways.iter().any(|&escapes| flags.iter().any(|&flag| fits(escapes, flag)))
}

pub fn pairs(evidence: &Evidence) -> Vec<[&'static Cause; 2]> {
	let fitting = WRONG_SEARCHES.into_iter().filter(|(_, ways)| searches_like(evidence, ways, &KEPT));
	fitting.map(|(cause, _)| [cause, &mistakes::FLAG_KEPT]).collect()
}

pub fn find(evidence: &Evidence) -> Vec<&'static Cause> {
	let mut found = those_that_fit(
		WRONG_SEARCHES.map(|(cause, ways)| (cause, searches_like(evidence, ways, &[EscapedFlag::Reset]))),
	);
	let slow_case = slow_case(evidence);
	found.extend(those_that_fit([
		(&mistakes::FLAG_KEPT, searches_like(evidence, &[|_, truth| Some(truth)], &KEPT)),
		(&mistakes::OFF_THE_BOARD, walks_off_the_board(evidence)),
		(&mistakes::NO_PARITY_PRUNE, slow_case.map_or(false, |trial| !trial.case.answer.contains("YES"))),
		(&mistakes::SEARCHES_ON, slow_case.map_or(false, |trial| !trial.case.answer.contains("NO"))),
	]));
	found
}

fn answers(input: &str, shortcut: fn(&Puzzle) -> bool, escapes: Escapes, flag: EscapedFlag) -> Option<String> {
	let (mut output, mut has_escaped) = (String::new(), false);
	for (puzzle, right) in parse(input)?.iter().zip(Tempter.solve(input)?.lines()) {
		let is_skipped =
			shortcut(puzzle) || (flag == EscapedFlag::KeptUnlessTooFar && puzzle.distance() > puzzle.seconds);
		has_escaped = (has_escaped && flag != EscapedFlag::Reset) || (!is_skipped && escapes(puzzle, right == "YES")?);
		output +=
			if has_escaped && (!is_skipped || flag == EscapedFlag::KeptThroughShortcuts) { "YES\n" } else { "NO\n" };
	}
	Some(output)
}

fn shortest(board: &Board) -> usize {
	let (mut search, mut wave, mut steps) = (Search::new(board), vec![board.start], 0);
	while !wave.contains(&board.finish) {
		wave = wave.into_iter().flat_map(neighbours).filter(|&cell| std::mem::take(search.free(cell))).collect();
		steps += 1;
		if wave.is_empty() {
			return usize::MAX;
		}
	}
	steps
}

fn with_start_unmarked(puzzle: &Puzzle, truth: bool) -> Option<bool> {
	if truth || !puzzle.has_right_parity() {
		return Some(truth);
	}
	let mut search = Search::new(&puzzle.board);
	*search.free(puzzle.board.start) = true;
	Some(search.lengths(puzzle.board.start, puzzle.seconds)? >> puzzle.seconds & 1 == 1)
}

/// Inputs for an experiment. Each has a board with no way out, unless by the line beyond its edge.
pub struct Probes {
	/// That board comes first, and then a fenced one, which only a program that crosses walls could solve.
	pub alone: Vec<Puzzle>,
	/// It follows a larger board, in which that line is open, or is a wall.
	pub after_open: Vec<Puzzle>,
	pub after_walled: Vec<Puzzle>,
}

/// For the last row, and for the last column. Walls along the top and the left keep
/// a stray dog from the memory before the array, where it could spoil N, M or T.
pub fn bounds_probes() -> [Probes; 2] {
	let board = |sides, is_wall: fn(&Square) -> bool| {
		let walls = cells(sides).into_iter().filter(|cell| cell.contains(&1) || is_wall(cell)).collect();
		Board { sides, start: [2, 2], finish: [2, 4], walls }
	};
	let small = board([3, 6], |&[_, column]| column == 3);
	let open = board([4, 6], |&[row, column]| column == 3 && row < 4);
	let walled = board([4, 6], |&[row, column]| column == 3 || row == 4);
	let fenced = board([6, 6], |&[row, column]| column == 3 || row == 6 || column == 6);
	[Board::clone, Board::transposed].map(|turn| {
		let puzzle = |board: &Board, seconds| Puzzle { board: turn(board), seconds };
		Probes {
			alone: vec![puzzle(&small, 6), puzzle(&fenced, 6)],
			after_open: vec![puzzle(&open, 1), puzzle(&small, 6)],
			after_walled: vec![puzzle(&walled, 1), puzzle(&small, 6)],
		}
	})
}

/// What lies beyond the edge depends on too much to imitate. Untouched memory
/// passes for floor in a program that looks for `X`, and for wall in one that looks for `.`.
fn walks_off_the_board(evidence: &Evidence) -> bool {
	let said = |probe: &[Puzzle], expected: &str| {
		let input = write(probe);
		let trial = evidence.trials.iter().find(|trial| trial.case.input == input);
		trial.and_then(Trial::answer).map_or(false, |output| compare::same(expected, output))
	};
	let edges = bounds_probes();
	let on_blank = edges.iter().all(|probes| said(&probes.alone, "YES\nNO"));
	let is_stale = |probes: &Probes| said(&probes.after_open, "NO\nYES") && said(&probes.after_walled, "NO\nNO");
	let only_finds_more = |trial: &Trial| {
		let mut lines = compare::lines(&trial.case.answer).zip(compare::lines(&trial.output));
		trial.answer().is_none() || lines.all(|(right, said)| right == said || said == "YES")
	};
	// Marking cells outside the array can spoil anything, so those answers may be wrong either way.
	on_blank || edges.iter().all(is_stale) || (edges.iter().any(is_stale) && evidence.failures().all(only_finds_more))
}

/// The first case to time out, if the program is right on all but those that call for pruning.
fn slow_case<'a>(evidence: &'a Evidence) -> Option<&'a Trial> {
	let needs_pruning = |trial: &Trial| trial.verdict == Verdict::TimeLimit && Tempter.effort(&trial.case.input) > FAIR;
	evidence.failures().next().filter(|_| evidence.failures().all(needs_pruning))
}
