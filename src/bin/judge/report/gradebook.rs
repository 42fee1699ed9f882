//! A class's results, and the CSV of its marks.

use super::program::Marked;
use super::Edits;
use crate::base::csv;
use crate::intake::{Class, Pupil};
use crate::model::verdict::Mark;
use crate::problems::{Listing, Problem};
use std::sync::Arc;

pub struct Gradebook<'a> {
	pub class: &'a Class,
	pub listings: &'a [Listing],
	pub problems: &'a [Arc<Problem>],
	/// One for each pupil of the class.
	pub rows: Vec<PupilsRow<'a>>,
	pub has_teachers_cases: bool,
	pub edits: Edits,
}

pub struct PupilsRow<'a> {
	pub pupil: &'a Pupil,
	/// One for each problem.
	pub cells: Vec<Cell>,
}

pub struct Cell {
	pub mark: Mark,
	pub program: Option<Marked>,
}

impl PupilsRow<'_> {
	pub fn total(&self) -> u32 {
		self.cells.iter().map(|cell| cell.mark.score).sum()
	}
}

impl Cell {
	/// Why its program could not be marked.
	pub fn obstacle(&self) -> Option<&String> {
		self.program.as_ref()?.assessment.outcome.obstacle.as_ref()
	}
}

impl Gradebook<'_> {
	pub fn column(&self, at: usize) -> impl Iterator<Item = &Cell> {
		self.rows.iter().map(move |row| &row.cells[at])
	}

	pub fn csv(&self) -> String {
		let line = |name: String, number: String, cells: Vec<String>, total: String| {
			Vec::from_iter(
				[name].into_iter().chain(self.class.has_roster.then_some(number)).chain(cells).chain([total]),
			)
		};
		let columns =
			self.problems.iter().flat_map(|problem| [problem.name.clone(), format!("{}_score", problem.name)]);
		let mut lines =
			vec![line("pupil".into(), "number".into(), columns.map(|it| csv::guarded(&it)).collect(), "total".into())];
		for row in &self.rows {
			let cells =
				row.cells.iter().flat_map(|cell| [cell.mark.verdict.code().into(), cell.mark.score.to_string()]);
			lines.push(line(
				csv::exact(&row.pupil.name),
				csv::exact(&row.pupil.number),
				cells.collect(),
				row.total().to_string(),
			));
		}
		csv::file(&lines)
	}
}
