//! Tempter of the Bone, by the write-up's search: mark, recurse, unmark, with
//! its two prunes (too few free cells; distance and parity).

#![forbid(unsafe_code)]

use std::io::{self, Read};

struct Maze {
	/// Cells count from 1, and a wall all round saves a bounds check.
	cells: Vec<Vec<u8>>,
	door: (usize, usize),
}

fn main() {
	let mut text = String::new();
	io::stdin().read_to_string(&mut text).expect("the input should be text");
	print!("{}", answer(&text));
}

pub fn answer(text: &str) -> String {
	let mut words = text.split_whitespace();
	let mut answers = String::new();
	loop {
		let mut number = || -> usize { words.next().and_then(|word| word.parse().ok()).unwrap_or(0) };
		let (rows, columns, seconds) = (number(), number(), number());
		if rows == 0 {
			return answers;
		}
		let mut cells = vec![vec![b'X'; columns + 2]; rows + 2];
		for row in &mut cells[1..=rows] {
			row[1..=columns].copy_from_slice(words.next().expect("a row").as_bytes());
		}
		let (dog, door) = (find(&cells, b'S'), find(&cells, b'D'));
		let enough_cells = cells.iter().flatten().filter(|&&cell| cell != b'X').count() > seconds;
		let escaped = enough_cells && escapes(&mut Maze { cells, door }, dog.0, dog.1, seconds);
		answers += if escaped { "YES\n" } else { "NO\n" };
	}
}

fn escapes(maze: &mut Maze, row: usize, column: usize, seconds_left: usize) -> bool {
	if (row, column) == maze.door {
		return seconds_left == 0;
	}
	// A detour adds steps in pairs, so the time to spare must be even.
	let distance = row.abs_diff(maze.door.0) + column.abs_diff(maze.door.1);
	if distance > seconds_left || (seconds_left - distance) % 2 == 1 {
		return false;
	}
	maze.cells[row][column] = b'X';
	for (next_row, next_column) in [(row, column - 1), (row, column + 1), (row - 1, column), (row + 1, column)] {
		if maze.cells[next_row][next_column] != b'X' && escapes(maze, next_row, next_column, seconds_left - 1) {
			return true;
		}
	}
	maze.cells[row][column] = b'.';
	false
}

fn find(cells: &[Vec<u8>], letter: u8) -> (usize, usize) {
	let in_row = |(row, cells): (usize, &Vec<u8>)| Some((row, cells.iter().position(|&cell| cell == letter)?));
	cells.iter().enumerate().find_map(in_row).expect("an S and a D")
}
