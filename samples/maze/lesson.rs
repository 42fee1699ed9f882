//! The maze, by the lesson's plain search: mark, recurse, unmark.
//! It walks every path, so an open 6x6 is about as far as it goes.

#![forbid(unsafe_code)]

use std::io::{self, Read};

struct Maze {
	/// Cells count from 1, and the blocked border all round saves a bounds check.
	free: Vec<Vec<bool>>,
	finish: (usize, usize),
}

fn main() {
	let mut text = String::new();
	io::stdin().read_to_string(&mut text).expect("the input should be text");
	print!("{}", answer(&text));
}

pub fn answer(text: &str) -> String {
	let mut words = text.split_whitespace();
	let mut number = || -> usize { words.next().and_then(|word| word.parse().ok()).expect("a number") };
	let (rows, columns, obstacles) = (number(), number(), number());
	let (start, finish) = ((number(), number()), (number(), number()));
	let mut free = vec![vec![false; columns + 2]; rows + 2];
	for row in &mut free[1..=rows] {
		row[1..=columns].fill(true);
	}
	for _ in 0..obstacles {
		let (row, column) = (number(), number());
		free[row][column] = false;
	}
	format!("{}\n", count_paths(&mut Maze { free, finish }, start.0, start.1))
}

fn count_paths(maze: &mut Maze, row: usize, column: usize) -> u64 {
	if (row, column) == maze.finish {
		return 1;
	}
	let mut paths = 0;
	maze.free[row][column] = false;
	for (next_row, next_column) in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)] {
		if maze.free[next_row][next_column] {
			paths += count_paths(maze, next_row, next_column);
		}
	}
	maze.free[row][column] = true;
	paths
}
