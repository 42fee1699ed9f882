//! The record of corrections: for each pupil and problem, the first mark and the latest. It is worked out at each drop.

use super::first_marks::{self, CellPast, Counted, Today};
use super::log::History;
use super::migration::OldMarks;
use super::past::{Excuse, Past};
use super::{record_looks, score_looks, stray_versions};
use crate::base::{date, parallel, text, Result};
use crate::diagnosis::Diagnoses;
use crate::intake::{Entry, HandIn, Seat};
use crate::marking::{Cell, Marks};
use crate::model::look::Look;
use crate::model::score::Score;
use crate::problems::Task;
use std::collections::BTreeMap;

messages! {
	cannot_mark_first(files, why) "{files}: the first version cannot be marked, so there is no first mark: {why}" "{files}：首次提交的版本无法批改，所以没有首次成绩：{why}"
}

/// One piece of work that has a score.
#[derive(Clone, PartialEq, Debug)]
pub struct Attempt {
	pub score: Score,
	pub date: String,
	/// The names of the causes that its hints give, once those have been looked for.
	pub mistakes: Option<Vec<String>>,
	pub file: String,
	/// Its short fingerprint.
	pub version: String,
}

#[derive(Clone)]
pub struct RecordRow {
	pub pupil: String,
	pub number: String,
	pub problem: String,
	pub points: Score,
	/// False while it is a question whether the problem was set.
	pub is_set: bool,
	pub first: Option<Attempt>,
	pub latest: Option<Attempt>,
	pub versions: Vec<String>,
}

#[derive(Default)]
pub struct Record {
	pub cells: BTreeMap<Seat, RecordRow>,
	/// An older record's rows for pupils or problems that are not in this marking.
	pub(super) others: Vec<RecordRow>,
	/// The first versions that were run, since other work has taken their place.
	pub first_programs: Marks,
	pub(super) excuses: Vec<Excuse>,
	pub looks: Vec<Look>,
}

struct Recorder<'a> {
	today: &'a Today<'a>,
	old: &'a OldMarks<'a>,
}

/// A cell's row, and what came of running its first version.
struct Recorded {
	row: RecordRow,
	first_program: Option<Cell>,
	obstacle: Option<String>,
}

impl RecordRow {
	/// The first attempt, if it is not the work that counts now.
	pub fn corrected(&self) -> Option<&Attempt> {
		self.first.as_ref().filter(|first| self.latest.as_ref().map_or(true, |latest| !first.is_same_work(latest)))
	}
}

impl Attempt {
	/// Work that has no file is told apart only by its score.
	fn is_same_work(&self, other: &Attempt) -> bool {
		self.version == other.version && (!self.version.is_empty() || self.score == other.score)
	}
}

impl Record {
	pub fn of(history: &History, past: &Past, today: &Today) -> Result<Record> {
		let (cells, old) = (first_marks::of_cells(past, today)?, &OldMarks::of(history, past, today));
		let recorder = Recorder { today, old };
		let seats: Vec<_> =
			cells.iter().filter_map(|(seat, cell)| Some((*seat, cell, today.assignment.task(seat.problem)?))).collect();
		let recorded =
			parallel::map(&seats, today.jobs, |&(seat, cell, task)| Ok((seat, recorder.record(seat, cell, task)?)))?;
		let mut record = Record { others: old.without_seat(), excuses: past.excuses.clone(), ..Record::default() };
		let mut obstacles = BTreeMap::<String, Vec<String>>::new();
		for (seat, Recorded { row, first_program, obstacle }) in recorded {
			record.cells.insert(seat, row);
			record.first_programs.extend(first_program.map(|cell| (seat, cell)));
			if let (Some(why), Some(first)) = (obstacle, &cells[&seat].first) {
				obstacles.entry(why).or_default().push(first.hand_in.file.shown());
			}
		}
		record
			.looks
			.extend(obstacles.iter().map(|(why, files)| Look::saying(cannot_mark_first(text::listed(files), why))));
		record.looks.extend(record_looks::looks(past, today, &cells)?);
		record.looks.extend(score_looks::looks(past, today, &cells));
		record.looks.extend(stray_versions::looks(past, today));
		Ok(record)
	}

	pub fn is_excused(&self, seat: Seat) -> bool {
		self.excuses.iter().any(|excuse| excuse.covers(seat))
	}

	pub fn with_mistakes(mut self, of_latest: &Diagnoses, of_first: &Diagnoses) -> Record {
		for (seat, row) in &mut self.cells {
			let names = |diagnoses: &Diagnoses| {
				diagnoses.get(seat).iter().flat_map(|it| it.causes()).map(|it| it.name.into()).collect()
			};
			let diagnoses = if row.corrected().is_some() { of_first } else { of_latest };
			if let Some(first) = &mut row.first {
				first.mistakes.get_or_insert_with(|| names(diagnoses));
			}
			if let Some(latest) = &mut row.latest {
				latest.mistakes = Some(names(of_latest));
			}
		}
		self
	}
}

impl Recorder<'_> {
	fn record(&self, seat: Seat, past: &CellPast, task: &Task) -> Result<Recorded> {
		let (pupil, latest) = (&self.today.class.pupils[seat.pupil], self.latest(seat, past));
		let row = RecordRow {
			pupil: pupil.name.clone(),
			number: pupil.number.clone(),
			problem: task.problem.name.clone(),
			points: task.problem.settings.points,
			is_set: !task.is_question(),
			first: latest.clone(),
			latest,
			versions: self.old.with_versions(seat, &past.versions),
		};
		let is_latest = |version: &str| row.latest.as_ref().map_or(false, |latest| latest.version == version);
		match (self.old.first(seat, past.first.as_ref(), row.points), &past.first) {
			(Some(old), _) if is_latest(&old.version) => Ok(Recorded::of(row)),
			(Some(old), _) => Ok(Recorded::of(RecordRow { first: Some(old), ..row })),
			(None, Some(first)) if !is_latest(&first.hand_in.file.short_fingerprint()) => {
				self.with_first(row, first, task)
			}
			(None, _) => {
				let first = past.on_paper.map(|score| self.without_file(seat, score)).or(row.first);
				Ok(Recorded::of(RecordRow { first, ..row }))
			}
		}
	}

	fn latest(&self, seat: Seat, past: &CellPast) -> Option<Attempt> {
		let mark = self.today.marks[&seat].mark;
		if !mark.verdict.has_score() {
			return None;
		}
		let counted = first_marks::counted(self.today.class, self.today.work, seat);
		// A score whose file has gone is still that file's, and not that of the earlier work which is left.
		let has_no_file = matches!(&self.today.work.entries[&seat], Entry::Manual(score) if score.file.is_none());
		let scored = past.newest.as_ref().filter(|newest| has_no_file && newest.score == Some(mark.score));
		Some(match scored.or(counted.as_ref()) {
			Some(counted) => self.attempt(&counted.hand_in, mark.score),
			None => self.without_file(seat, mark.score),
		})
	}

	fn without_file(&self, seat: Seat, score: Score) -> Attempt {
		let date = self.old.date(seat.pupil, "").unwrap_or_default();
		Attempt { score, date, mistakes: None, file: String::new(), version: String::new() }
	}

	fn with_first(&self, row: RecordRow, Counted { hand_in, score, .. }: &Counted, task: &Task) -> Result<Recorded> {
		let mut recorded = Recorded::of(RecordRow { first: None, ..row });
		if let Some(score) = score {
			recorded.row.first = Some(self.attempt(hand_in, *score));
		} else if task.problem.obstacle.is_none() {
			match self.today.mark_again(hand_in, &task.problem)? {
				Ok(cell) => {
					recorded.row.first = cell.mark.verdict.has_score().then(|| self.attempt(hand_in, cell.mark.score));
					// If today's program is stopped too, it has the item.
					recorded.obstacle = cell.obstacle().cloned().filter(|_| recorded.row.latest.is_some());
					recorded.first_program = Some(cell);
				}
				Err(why) => recorded.obstacle = Some(why),
			}
		}
		Ok(recorded)
	}

	fn attempt(&self, hand_in: &HandIn, score: Score) -> Attempt {
		let version = hand_in.file.short_fingerprint();
		let old_date = hand_in.pupil.and_then(|pupil| self.old.date(pupil, &version));
		let date = old_date.or_else(|| hand_in.arrival.modified.map(date::of)).unwrap_or_default();
		Attempt { score, date, mistakes: None, file: hand_in.file.shown(), version }
	}
}

impl Recorded {
	fn of(row: RecordRow) -> Recorded {
		Recorded { row, first_program: None, obstacle: None }
	}
}
