//! `maze`.

use super::board::{cells, neighbours, Board, Cell, Search, Unmark, LONGEST_SIDE};
use super::{numbers, submissions, those_that_fit, Evidence, Generated, Rules, Size, CHEAP};
use crate::base::messages::{self, Hint};
use crate::base::random::Random;

pub struct Maze;

fn parse(input: &str) -> Option<Board> {
	let numbers = numbers(input);
	let sides = [*numbers.first()?, *numbers.get(1)?];
	let cells: Vec<Cell> = numbers.get(3..)?.chunks_exact(2).map(|pair| [pair[0], pair[1]]).collect();
	let on_board =
		|cell: &Cell| (0..2).all(|axis| (1..=sides[axis]).contains(&cell[axis]) && sides[axis] <= LONGEST_SIDE);
	match &cells[..] {
		[start, finish, walls @ ..] if cells.iter().all(on_board) => {
			Some(Board { sides, start: *start, finish: *finish, walls: walls.to_vec() })
		}
		_ => None,
	}
}

/// `None` if the statement does not allow this board.
fn write(board: &Board) -> Option<String> {
	let Board { sides, start, finish, walls } = board;
	let head =
		format!("{} {} {}\n{} {} {} {}\n", sides[0], sides[1], walls.len(), start[0], start[1], finish[0], finish[1]);
	let legal = walls.len() + 2 <= board.area() && !walls.contains(start);
	legal.then(|| walls.iter().fold(head, |text, [row, column]| text + &format!("{row} {column}\n")))
}

fn calls(board: &Board) -> u64 {
	let mut search = Search::new(board);
	search.count_paths(board.start);
	search.calls
}

/// Corridors that branch like a tree, and a few gaps that make loops: large, yet quick to search.
fn corridors(random: &mut Random, sides: [usize; 2], start: Cell) -> Board {
	let (mut walls, mut open) = (cells(sides), vec![start]);
	walls.retain(|&cell| cell != start);
	random.shuffle(&mut walls);
	let touching = |cell: Cell, open: &[Cell]| neighbours(cell).iter().filter(|next| open.contains(next)).count();
	let mut tips = vec![start];
	while let Some(tip) = tips.pop() {
		let mut around = neighbours(tip);
		random.shuffle(&mut around);
		if let Some(&next) = around.iter().find(|next| walls.contains(next) && touching(**next, &open) == 1) {
			walls.retain(|&cell| cell != next);
			open.push(next);
			tips.extend([tip, next]);
		}
	}
	let finish = open.iter().copied().max_by_key(|&cell| super::board::distance(cell, start)).unwrap_or(start);
	Board { sides, start, finish, walls: walls.split_off(walls.len().min(7)) }
}

/// A board with several paths, which is what shows most mistakes.
fn lively(random: &mut Random, make: impl Fn(&mut Random) -> Board) -> Board {
	loop {
		let board = make(random);
		let mut search = Search::new(&board);
		if search.count_paths(board.start) > Some(2) && search.calls <= CHEAP {
			return board;
		}
	}
}

impl Rules for Maze {
	fn solve(&self, input: &str) -> String {
		submissions::maze(input)
	}

	fn generate(&self) -> Vec<Generated> {
		let random = &mut Random(1605);
		let mut boards = vec![
			("smallest", Board::open([1, 2])),
			("start_in_the_middle", Board { start: [2, 2], finish: [1, 1], ..Board::open([3, 3]) }),
			("finish_in_the_middle", Board { start: [3, 4], finish: [2, 2], ..Board::open([4, 4]) }),
			("start_is_finish", Board { start: [2, 2], finish: [2, 2], ..Board::open([3, 3]) }),
			("obstacle_on_finish", Board { start: [3, 1], finish: [2, 3], walls: vec![[1, 1], [2, 3]], sides: [3, 3] }),
			("start_walled_in", Board { walls: vec![[1, 2], [2, 1]], ..Board::open([3, 3]) }),
		];
		for sides in [[3, 4], [4, 4], [3, 5], [4, 5], [5, 5], [5, 5], [4, 3], [5, 5], [6, 6], [5, 4]] {
			boards.push(("random", lively(random, |random| Board::random(random, sides, sides[0] * sides[1] / 6))));
		}
		for (sides, start) in
			[([11, 11], [6, 10]), ([20, 20], [1, 1]), ([20, 20], [20, 20]), ([7, 20], [7, 1]), ([20, 9], [1, 9])]
		{
			boards.push(("corridors", lively(random, |random| corridors(random, sides, start))));
		}
		let full = Board { start: [20, 19], walls: cells([20, 20])[..398].to_vec(), ..Board::open([20, 20]) };
		boards.extend([("most_obstacles", full), ("many_paths", Board::open([2, 17]))]);
		boards.iter().filter_map(|(name, board)| Some((*name, write(board)?))).collect()
	}

	fn effort(&self, input: &str) -> u64 {
		parse(input).map_or(0, |board| calls(&board))
	}

	fn size(&self, input: &str) -> Size {
		parse(input).map_or([0; 3], |board| [board.area(), board.walls.len(), 0])
	}

	fn ascending(&self) -> Vec<String> {
		let shapes = [[1, 2], [2, 1], [1, 3], [3, 1], [2, 2], [1, 4], [4, 1], [2, 3], [3, 2]];
		let mut inputs: Vec<String> =
			shapes.into_iter().flat_map(Board::all).filter_map(|board| write(&board)).collect();
		inputs.sort_by_cached_key(|input| self.size(input));
		inputs
	}

	fn random(&self, random: &mut Random) -> Option<String> {
		let longest = [4, 5, 7, LONGEST_SIDE][random.below(4)];
		let sides = [random.within(2..=longest), random.within(2..=longest)];
		let walls = random.below(1 + sides[0] * sides[1] / 3);
		let mut board = Board::random(random, sides, walls);
		if board.area() > 30 {
			board = corridors(random, sides, board.start);
		}
		match random.below(16) {
			0 => board.walls.push(board.finish),
			1 => board.walls.extend(board.walls.first().copied()),
			2 => board.finish = board.start,
			_ => {}
		}
		write(&board).or_else(|| self.random(random))
	}

	fn reductions(&self, input: &str) -> Vec<String> {
		parse(input).iter().flat_map(Board::reductions).filter_map(|board| write(&board)).collect()
	}

	fn draw(&self, input: &str) -> Option<String> {
		parse(input).as_ref().map(picture)
	}

	fn mistakes(&self, evidence: &Evidence) -> Vec<Hint> {
		counting_mistakes(evidence, parse)
	}
}

pub fn picture(board: &Board) -> String {
	board.picture(["S", "F", "#", "."], "  ") + &messages::maze_legend()
}

/// The frog's swamp is a maze too, and goes wrong in the same ways.
pub fn counting_mistakes(evidence: &Evidence, parse: fn(&str) -> Option<Board>) -> Vec<Hint> {
	let any_of = |models: &[Model]| {
		models.iter().any(|model| evidence.imitates(|input| Some(model(parse(input)?)?.to_string())))
	};
	let start_not_marked: Model = |board| search_from(board.start, &board, |search| *search.free(board.start) = true);
	let finish_first: Model = |board| search_from(board.start, &board, |search| *search.free(board.finish) = true);
	those_that_fit([
		(Hint::StartNotMarked, any_of(&[start_not_marked])),
		(Hint::StartAssumed, any_of(&START_ASSUMED)),
		(Hint::FinishBeforeObstacle, any_of(&[finish_first])),
		(Hint::ColumnsBoundedByRows, any_of(&COLUMNS_BOUNDED_BY_ROWS)),
		(Hint::MarkNeverUndone, any_of(&MARK_NEVER_UNDONE)),
	])
}

/// What a program with some mistake counts. One mistake can have several, by how the rest is written.
type Model = fn(Board) -> Option<u64>;

fn search_from(origin: Cell, board: &Board, spoil: impl Fn(&mut Search)) -> Option<u64> {
	let mut search = Search::new(board);
	spoil(&mut search);
	search.count_paths(origin)
}

/// The first call may have the wrong cell, or the first mark, or both.
const START_ASSUMED: [Model; 5] = [
	|board| search_from([1, 1], &Board { start: [1, 1], ..board }, |_| ()),
	|board| search_from([1, 1], &board, |_| ()),
	|board| search_from(board.start, &Board { start: [1, 1], ..board }, |_| ()),
	|board| unless_corner_is_blocked(&Board { start: [1, 1], ..board }),
	|board| unless_corner_is_blocked(&board),
];

/// A search that tests each cell on entering it tests the first one too.
fn unless_corner_is_blocked(board: &Board) -> Option<u64> {
	if board.walls.contains(&[1, 1]) {
		return Some(0);
	}
	search_from([1, 1], board, |_| ())
}

const COLUMNS_BOUNDED_BY_ROWS: [Model; 2] = [
	// Columns past the last are open if the array holds obstacles, and closed if it holds free cells.
	|board| search_from(board.start, &Board { sides: [board.sides[0]; 2], ..board }, |_| ()),
	|board| {
		search_from(
			board.start,
			&Board { sides: [board.sides[0], board.sides[0].min(board.sides[1])], ..board },
			|_| (),
		)
	},
];

const MARK_NEVER_UNDONE: [Model; 2] = [
	|board| search_from(board.start, &board, |search| search.unmark = Unmark::Never),
	|board| search_from(board.start, &board, |search| search.unmark = Unmark::OnlyFinish),
];
