//! A class's results, and the CSV of its marks.

use super::Edits;
use crate::base::csv;
use crate::base::ids::IdList;
use crate::diagnosis::{Diagnoses, Diagnosis};
use crate::history::Record;
use crate::intake::{Class, Doubts, FileId, PupilId, Seat, Work};
use crate::marking::{Cell, Marks};
use crate::model::score::Score;
use crate::problems::{Assignment, Catalogue, ProblemId, Task};

/// All that is known once the class is marked. Hints come later.
#[derive(Clone, Copy)]
pub struct Gradebook<'a> {
	/// That of the class's folder.
	pub name: &'a str,
	pub class: &'a Class,
	pub catalogue: &'a Catalogue,
	pub assignment: &'a Assignment,
	pub work: &'a Work,
	pub doubts: &'a IdList<FileId, Doubts>,
	pub marks: &'a Marks,
	pub record: &'a Record,
}

/// What is needed beside it to say why programs failed.
#[derive(Clone, Copy)]
pub struct Feedback<'a> {
	pub book: Gradebook<'a>,
	pub diagnoses: &'a Diagnoses,
	/// For pupils. The teacher always sees the change.
	pub edits: Edits,
}

impl<'a> Gradebook<'a> {
	pub fn tasks(&self) -> &'a [Task] {
		&self.assignment.tasks
	}

	pub fn cell(&self, pupil: PupilId, task: &Task) -> &'a Cell {
		&self.marks[&Seat { pupil, problem: task.id() }]
	}

	pub fn column(&self, task: &'a Task) -> impl Iterator<Item = (PupilId, &'a Cell)> + '_ {
		self.class.pupils.ids().map(move |pupil| (pupil, self.cell(pupil, task)))
	}

	pub fn total(&self, pupil: PupilId) -> Score {
		self.tasks().iter().map(|task| self.cell(pupil, task).mark.score).sum()
	}

	/// If it has since been corrected.
	pub fn first_score(&self, seat: Seat) -> Option<Score> {
		let row = self.record.cells.get(&seat)?;
		let (first, latest) = (row.corrected()?.score, row.latest.as_ref()?.score);
		(first != latest).then_some(first)
	}

	pub fn name_of(&self, problem: ProblemId) -> &'a str {
		&self.catalogue.listings[problem].name
	}

	pub fn csv(&self) -> String {
		let line = |name: String, number: String, cells: Vec<String>, total: String| {
			[name].into_iter().chain(self.class.has_roster.then_some(number)).chain(cells).chain([total]).collect()
		};
		let names = self.tasks().iter().map(|task| &task.problem.name);
		let columns = names.flat_map(|name| [csv::guarded(name), csv::guarded(&format!("{name}_score"))]);
		let mut lines: Vec<Vec<String>> =
			vec![line("pupil".into(), "number".into(), columns.collect(), "total".into())];
		for (id, pupil) in self.class.pupils.entries() {
			let marks = self.tasks().iter().map(|task| self.cell(id, task).mark);
			let cells = marks.flat_map(|mark| [mark.verdict.code().into(), mark.score.to_string()]);
			lines.push(line(
				csv::exact(&pupil.name),
				csv::exact(&pupil.number),
				cells.collect(),
				self.total(id).to_string(),
			));
		}
		csv::file(&lines)
	}
}

impl<'a> Feedback<'a> {
	pub fn diagnosis(&self, seat: Seat) -> &'a Diagnosis {
		static NONE: Diagnosis = Diagnosis { failure: None, hints: Vec::new() };
		self.diagnoses.get(&seat).unwrap_or(&NONE)
	}
}
