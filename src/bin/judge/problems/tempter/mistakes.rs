//! The usual mistakes in `tempter_of_the_bone`, and what each does to the answers.

use super::{parse, write, Puzzle, Tempter};
use crate::compare;
use crate::marking::{Trial, Verdict};
use crate::messages::Hint;
use crate::problems::board::{neighbours, Board, Search};
use crate::problems::{those_that_fit, Evidence, Rules, FAIR};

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

pub fn find(evidence: &Evidence) -> Vec<Hint> {
	// `escapes` is also told whether this puzzle or an earlier one really has a way out.
	let searches_like = |escapes: fn(&Puzzle, Truth) -> Option<bool>| {
		SHORTCUTS.iter().any(|&shortcut| evidence.imitates(|input| answers(input, shortcut, escapes)))
	};
	let early = searches_like(|puzzle, _| Some(shortest(&puzzle.board) <= puzzle.seconds));
	let shortest_only = searches_like(|puzzle, _| Some(shortest(&puzzle.board) == puzzle.seconds));
	those_that_fit([
		(Hint::ArrivesEarly, early),
		(Hint::ShortestPathOnly, shortest_only),
		(Hint::StartNotMarked, searches_like(with_start_unmarked)),
		(Hint::FlagKept, searches_like(|_, truth| Some(truth.so_far)) || flag_kept_behind_distance_test(evidence)),
		(Hint::StaleCells, walks_on_stale_cells(evidence)),
		(Hint::NoParityPrune, slow_case(evidence).map_or(false, |trial| !trial.case.answer.contains("YES"))),
		(Hint::SearchesOnAfterSuccess, slow_case(evidence).map_or(false, |trial| !trial.case.answer.contains("NO"))),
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
	for (puzzle, right) in parse(input)?.iter().zip(Tempter.solve(input).lines()) {
		truth = Truth { now: right == "YES", so_far: truth.so_far || right == "YES" };
		output += if !shortcut(puzzle) && escapes(puzzle, truth)? { "YES\n" } else { "NO\n" };
	}
	Some(output)
}

/// Many also test the distance first, which of these mistakes only a stale flag would notice.
fn flag_kept_behind_distance_test(evidence: &Evidence) -> bool {
	let escapes = |Puzzle { board, seconds }: &Puzzle, truth: Truth| {
		Some(truth.so_far && crate::problems::board::distance(board.start, board.finish) <= *seconds)
	};
	SHORTCUTS.iter().any(|&shortcut| evidence.imitates(|input| answers(input, shortcut, escapes)))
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

/// In each pair the second board has no way out, unless by the last row (or column)
/// of the larger board before it. That line is open in one input and walled in the other.
pub fn stale_cell_probes() -> [[Vec<Puzzle>; 2]; 2] {
	let small = Board { sides: [2, 5], start: [1, 1], finish: [1, 3], walls: vec![[1, 2], [2, 2]] };
	let open = Board { sides: [3, 5], ..small.clone() };
	let walled = Board { walls: [&small.walls[..], &[[3, 1], [3, 2], [3, 3]]].concat(), ..open.clone() };
	[Board::clone, Board::transposed].map(|turn| {
		[&open, &walled]
			.map(|large| vec![Puzzle { board: turn(large), seconds: 1 }, Puzzle { board: turn(&small), seconds: 6 }])
	})
}

/// What is left over depends on too much to imitate, so this goes by an experiment instead.
fn walks_on_stale_cells(evidence: &Evidence) -> bool {
	let said = |probe: &[Puzzle], expected: &str| {
		let trial = evidence.trials.iter().find(|trial| trial.case.input == write(probe));
		trial.and_then(Trial::answer).map_or(false, |output| compare::same(expected, output))
	};
	let shown = stale_cell_probes().iter().any(|[open, walled]| said(open, "NO\nYES") && said(walled, "NO\nNO"));
	shown && evidence.failures().filter(|trial| trial.verdict != Verdict::TimeLimit).all(errs_only_after_larger_boards)
}

fn errs_only_after_larger_boards(trial: &Trial) -> bool {
	let puzzles = parse(&trial.case.input).unwrap_or_default();
	let follows_larger = |at: usize| {
		let larger = |earlier: &Puzzle| (0..2).any(|axis| earlier.board.sides[axis] > puzzles[at].board.sides[axis]);
		puzzles[..at].iter().any(larger)
	};
	let mut lines = compare::lines(&trial.case.answer).zip(compare::lines(&trial.output)).enumerate();
	lines.all(|(at, (right, said))| right == said || (said == "YES" && follows_larger(at)))
}

/// The first case to time out, if the program is right on all but those that call for pruning.
fn slow_case<'a>(evidence: &'a Evidence) -> Option<&'a Trial> {
	let needs_pruning = |trial: &Trial| trial.verdict == Verdict::TimeLimit && Tempter.effort(&trial.case.input) > FAIR;
	evidence
		.failures()
		.next()
		.filter(|_| evidence.verdict == Verdict::TimeLimit && evidence.failures().all(needs_pruning))
}
