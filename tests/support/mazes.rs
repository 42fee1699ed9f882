//! Inputs for `maze` and `tempter_of_the_bone`.

use super::random::Random;
use std::fmt;

/// Row and column, counted from 1.
pub type Cell = [usize; 2];

#[derive(Clone)]
pub struct Maze {
	pub rows: usize,
	pub columns: usize,
	pub start: Cell,
	pub finish: Cell,
	pub obstacles: Vec<Cell>,
}

pub fn cells(rows: usize, columns: usize) -> Vec<Cell> {
	(1..=rows).flat_map(|row| (1..=columns).map(move |column| [row, column])).collect()
}

impl Maze {
	pub fn open(rows: usize, columns: usize) -> Maze {
		Maze { rows, columns, start: [1, 1], finish: [rows, columns], obstacles: Vec::new() }
	}

	pub fn random(random: &mut Random, rows: usize, columns: usize, percent_blocked: usize) -> Maze {
		let mut cells = cells(rows, columns);
		random.shuffle(&mut cells);
		let obstacles = cells[2..][..(rows * columns * percent_blocked / 100).min(cells.len() - 2)].to_vec();
		Maze { rows, columns, start: cells[0], finish: cells[1], obstacles }
	}

	/// Every maze of this size, with both ends free and apart.
	pub fn all(rows: usize, columns: usize) -> Vec<Maze> {
		let cells = cells(rows, columns);
		let mut mazes = Vec::new();
		for (&start, &finish) in cells.iter().flat_map(|start| cells.iter().map(move |finish| (start, finish))) {
			let others: Vec<Cell> = cells.iter().copied().filter(|cell| ![start, finish].contains(cell)).collect();
			for blocked in (0..1 << others.len()).filter(|_| start != finish) {
				let obstacles = (0..others.len()).filter(|at| blocked >> at & 1 == 1).map(|at| others[at]).collect();
				mazes.push(Maze { rows, columns, start, finish, obstacles });
			}
		}
		mazes
	}

	pub fn transposed(&self) -> Maze {
		Maze { rows: self.columns, columns: self.rows, ..self.moved(|[row, column]| [column, row]) }
	}

	pub fn mirrored(&self) -> Maze {
		self.moved(|[row, column]| [row, self.columns + 1 - column])
	}

	fn moved(&self, to: impl Fn(Cell) -> Cell) -> Maze {
		let obstacles = self.obstacles.iter().copied().map(&to).collect();
		Maze { start: to(self.start), finish: to(self.finish), obstacles, ..*self }
	}

	pub fn as_tempter(&self, seconds: usize) -> String {
		let mut text = format!("{} {} {seconds}\n", self.rows, self.columns);
		for cell in cells(self.rows, self.columns) {
			text.push(match cell {
				_ if cell == self.start => 'S',
				_ if cell == self.finish => 'D',
				_ if self.obstacles.contains(&cell) => 'X',
				_ => '.',
			});
			text.extend((cell[1] == self.columns).then_some('\n'));
		}
		text
	}
}

impl fmt::Display for Maze {
	fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
		let Maze { rows, columns, start, finish, obstacles } = self;
		writeln!(formatter, "{rows} {columns} {}", obstacles.len())?;
		writeln!(formatter, "{} {} {} {}", start[0], start[1], finish[0], finish[1])?;
		obstacles.iter().try_for_each(|[row, column]| writeln!(formatter, "{row} {column}"))
	}
}
