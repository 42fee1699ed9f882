//! The usual mistakes in `tempter_of_the_bone`, and what each does to the answers.

use super::{parse, write, Puzzle, Tempter};
use crate::model::trial::Trial;
use crate::model::verdict::Verdict;
use crate::problems::builtin::board::{cells, neighbours, Board, Cell, Search};
use crate::problems::builtin::{mistakes, those_that_fit};
use crate::problems::{compare, Evidence, Mistake, Rules, FAIR};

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

pub fn find(evidence: &Evidence) -> Vec<&'static Mistake> {
	// `escapes` is also told whether this puzzle or an earlier one really has a way out.
	let searches_like = |escapes: fn(&Puzzle, Truth) -> Option<bool>| {
		SHORTCUTS.iter().any(|&shortcut| evidence.imitates(|input| answers(input, shortcut, escapes)))
	};
	let early = searches_like(|puzzle, _| Some(shortest(&puzzle.board) <= puzzle.seconds));
	let shortest_only = searches_like(|puzzle, _| Some(shortest(&puzzle.board) == puzzle.seconds))
		|| searches_like(|puzzle, truth| Some(truth.now && puzzle.distance() == puzzle.seconds));
	// Many also test the distance before they search, which only a stale flag would notice.
	let flag_kept = searches_like(|_, truth| Some(truth.so_far))
		|| searches_like(|puzzle, truth| Some(truth.so_far && puzzle.distance() <= puzzle.seconds));
	let slow_case = slow_case(evidence);
	those_that_fit([
		(&mistakes::ARRIVES_EARLY, early),
		(&mistakes::SHORTEST_PATH_ONLY, shortest_only),
		(&mistakes::START_NOT_MARKED, searches_like(with_start_unmarked)),
		(&mistakes::FLAG_KEPT, flag_kept),
		(&mistakes::OFF_THE_BOARD, walks_off_the_board(evidence)),
		(&mistakes::NO_PARITY_PRUNE, slow_case.map_or(false, |trial| !trial.case.answer.contains("YES"))),
		(&mistakes::SEARCHES_ON, slow_case.map_or(false, |trial| !trial.case.answer.contains("NO"))),
	])
}

/// Whether there really is a way out: of this puzzle, and of any up to this one.
#[derive(Clone, Copy, Default)]
struct Truth {
	now: bool,
	so_far: bool,
}

fn answers(input: &str, shortcut: fn(&Puzzle) -> bool, escapes: fn(&Puzzle, Truth) -> Option<bool>) -> Option<String> {
	let (mut output, mut truth) = (String::new(), Truth::default());
	for (puzzle, right) in parse(input)?.iter().zip(Tempter.solve(input)?.lines()) {
		truth = Truth { now: right == "YES", so_far: truth.so_far || right == "YES" };
		output += if !shortcut(puzzle) && escapes(puzzle, truth)? { "YES\n" } else { "NO\n" };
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

fn with_start_unmarked(puzzle: &Puzzle, truth: Truth) -> Option<bool> {
	if truth.now || !puzzle.has_right_parity() {
		return Some(truth.now);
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
	let board = |sides, is_wall: fn(&Cell) -> bool| {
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
	let on_stale =
		edges.iter().any(|probes| said(&probes.after_open, "NO\nYES") && said(&probes.after_walled, "NO\nNO"));
	let only_finds_more = |trial: &Trial| {
		let mut lines = compare::lines(&trial.case.answer).zip(compare::lines(&trial.output));
		trial.answer().is_none() || lines.all(|(right, said)| right == said || said == "YES")
	};
	// Marking cells outside the array can spoil anything, so those answers may be wrong either way.
	on_blank || (on_stale && evidence.failures().all(only_finds_more))
}

/// The first case to time out, if the program is right on all but those that call for pruning.
fn slow_case<'a>(evidence: &'a Evidence) -> Option<&'a Trial> {
	let needs_pruning = |trial: &Trial| trial.verdict == Verdict::TimeLimit && Tempter.effort(&trial.case.input) > FAIR;
	evidence.failures().next().filter(|_| evidence.failures().all(needs_pruning))
}
