//! Marks what a class handed in, cell by cell.

use super::{Examiner, Outcome};
use crate::base::{console, parallel, Result};
use crate::intake::{Class, Entry, FileId, Seat, Slip, Work};
use crate::model::outline::Outline;
use crate::model::score::Score;
use crate::model::source::Source;
use crate::model::streams::Streams;
use crate::model::verdict::{Mark, Verdict};
use crate::problems::{Assignment, Catalogue, Problem, Task};
use std::collections::BTreeMap;

messages! {
	progress(done, all) "marked {done} of {all}" "已批改 {done}/{all}"
}

pub type Marks = BTreeMap<Seat, Cell>;

pub struct Cell {
	pub mark: Mark,
	pub program: Option<Marked>,
	/// The versions that do not count.
	pub rivals: Vec<Rival>,
	pub would_have: Option<WouldHave>,
	/// In the edition that the program is named for, if that is not the one that was set.
	pub in_own_edition: Option<Mark>,
}

/// A program that has been run.
pub struct Marked {
	pub source: Source,
	pub outcome: Outcome,
}

pub struct Rival {
	pub file: FileId,
	pub mark: Mark,
}

/// What a contestant would have scored but for these slips.
pub struct WouldHave {
	pub score: Score,
	pub slips: Vec<Slip>,
}

struct CellMarker<'a> {
	examiner: &'a dyn Examiner,
	catalogue: &'a Catalogue,
	class: &'a Class,
}

impl Cell {
	pub fn of(mark: Mark) -> Cell {
		Cell { mark, program: None, rivals: Vec::new(), would_have: None, in_own_edition: None }
	}

	/// Why its program could not be marked.
	pub fn obstacle(&self) -> Option<&String> {
		self.program.as_ref()?.outcome.obstacle.as_ref()
	}
}

pub fn mark_class(
	examiner: &dyn Examiner,
	catalogue: &Catalogue,
	class: &Class,
	work: &Work,
	assignment: &Assignment,
	jobs: usize,
) -> Result<Marks> {
	// A missing compiler is found before any marking.
	for &file in work.entries.values().flat_map(Entry::files) {
		class.files[file].language().map(|language| examiner.require(language)).transpose()?;
	}
	let cells = CellMarker { examiner, catalogue, class };
	let with_task = |(seat, entry): (&Seat, _)| Some((*seat, entry, assignment.task(seat.problem)?));
	let entries: Vec<(Seat, &Entry, &Task)> = work.entries.iter().filter_map(with_task).collect();
	let counter = console::Counter::up_to(entries.len(), progress);
	let marked =
		parallel::map(&entries, jobs, |&(seat, entry, task)| Ok((seat, counter.after(cells.mark(entry, task))?)));
	Ok(marked?.into_iter().collect())
}

impl CellMarker<'_> {
	fn mark(&self, entry: &Entry, task: &Task) -> Result<Cell> {
		match entry {
			Entry::Missing => Ok(Cell::of(Mark::nothing(Verdict::Missing))),
			Entry::Manual(score) => Ok(Cell::of(Mark { score: score.points, ..Mark::nothing(Verdict::Manual) })),
			Entry::Program(file, rivals) if task.problem.obstacle.is_none() => self.program(*file, rivals, task),
			Entry::Misnamed(file, slip) if task.problem.obstacle.is_none() => {
				self.misnamed(*file, *slip, &task.problem)
			}
			_ => Ok(Cell::of(Mark::nothing(Verdict::Unmarked))),
		}
	}

	fn mark_of(&self, file: FileId, problem: &Problem) -> Result<Mark> {
		Ok(self.examiner.mark_one(self.class.files[file].source(), problem)?.mark)
	}

	fn program(&self, file: FileId, rivals: &[FileId], task: &Task) -> Result<Cell> {
		let problem = &task.problem;
		let mut cell = self.examiner.mark_one(self.class.files[file].source(), problem)?;
		for &file in rivals {
			cell.rivals.push(Rival { file, mark: self.mark_of(file, problem)? });
		}
		if !cell.mark.verdict.is_failure() {
			return Ok(cell);
		}
		let named = self.class.files[file].claim.map(|claim| claim.choice());
		let is_other_edition = |choice: &_| *choice != task.choice && self.catalogue.listings[task.id()].has_editions();
		if let Some(choice) = named.filter(|choice| choice.id == task.id()).filter(is_other_edition) {
			cell.in_own_edition = Some(self.mark_of(file, &*self.examiner.open(self.catalogue, choice)?)?);
		}
		if problem.settings.position.is_some() {
			let score = self.with_own_streams(file, problem, cell.mark)?;
			cell.would_have = score.map(|score| WouldHave { score, slips: vec![Slip::Streams] });
		}
		Ok(cell)
	}

	fn misnamed(&self, file: FileId, slip: Slip, problem: &Problem) -> Result<Cell> {
		let cell = self.examiner.mark_one(self.class.files[file].source(), problem)?;
		let would_have = match self.with_own_streams(file, problem, cell.mark)? {
			Some(score) => WouldHave { score, slips: vec![slip, Slip::Streams] },
			None => WouldHave { score: cell.mark.score, slips: vec![slip] },
		};
		Ok(Cell { mark: Mark::nothing(Verdict::Misnamed), would_have: Some(would_have), ..cell })
	}

	/// What it scores if it is given the files that it opens, if that is more.
	fn with_own_streams(&self, file: FileId, problem: &Problem, mark: Mark) -> Result<Option<Score>> {
		let streams = Streams::used_by(&Outline::of(&self.class.files[file].source()));
		let may_gain = mark.verdict != Verdict::CompileError && 2 * mark.passed < problem.cases.len();
		if streams == problem.settings.streams || !may_gain {
			return Ok(None);
		}
		let mut lenient = problem.clone();
		lenient.settings.streams = streams;
		Ok(Some(self.mark_of(file, &lenient)?.score).filter(|&score| score > mark.score))
	}
}
