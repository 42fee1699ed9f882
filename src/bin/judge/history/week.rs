//! One week's marks, with its first marks, as the term needs them. No program is run.

use super::dues::Dues;
use super::log::History;
use super::record::RecordRow;
use super::record_table::RecordTable;
use super::{marks_table, migration, results::WeekResults};
use crate::base::table::Lookup;
use crate::base::{text, words, Result};
use crate::model::score::Score;
use crate::model::verdict::Verdict;
use std::collections::HashMap;
use std::path::Path;

messages! {
	unreadable_marks(week, table, places)
		"{week}: {table} has cells that cannot be read: {places}. Correct them there, or drop the week again."
		"{week}：{table} 里有无法读取的内容：{places}。请在那里改正，或者重新批改那一周。"
	unreadable_record(week, why)
		"{week}: some first marks cannot be read ({why}). Drop the week again, and then the term."
		"{week}：有些首次成绩无法读取（{why}）。请重新批改那一周，再重新汇总。"
	typed_totals(week, table, pupils)
		"{week}: in {table}, the total is not the sum of the scores for {pupils}. The term adds up the scores, so type in the problems' own columns, and correct the total."
		"{week}：{table} 里这些学生的 total 不等于各题得分之和：{pupils}。学期汇总按各题得分相加，所以请在各题的得分栏里修改，并改正 total。"
	no_record() "its record has gone" "找不到订正记录"
	no_first_mark(pupil, problem) "its record has none for {pupil} on {problem}" "订正记录里没有 {pupil} 在 {problem} 上的首次成绩"
}

pub struct Week {
	pub name: String,
	pub rows: Vec<WeekRow>,
	pub(super) dues: Dues,
	/// What the teacher should look at.
	pub(super) faults: Vec<String>,
}

#[derive(Clone)]
pub struct WeekRow {
	pub pupil: String,
	pub number: String,
	pub cells: Vec<WeekCell>,
	pub(super) written_total: Option<Score>,
}

#[derive(Clone)]
pub struct WeekCell {
	pub problem: String,
	pub verdict: Verdict,
	pub points: Score,
	pub first: Figure,
	pub latest: Figure,
	/// The names of their causes.
	pub mistakes: Vec<String>,
}

/// A score, or why there is none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Figure {
	Known(Score),
	Unmarked,
	Unreadable,
}

impl Figure {
	pub fn score(self) -> Option<Score> {
		match self {
			Figure::Known(score) => Some(score),
			Figure::Unmarked | Figure::Unreadable => None,
		}
	}
}

impl WeekRow {
	pub fn first(&self) -> Figure {
		self.sum(|cell| cell.first)
	}

	pub fn latest(&self) -> Figure {
		self.sum(|cell| cell.latest)
	}

	fn sum(&self, figure: fn(&WeekCell) -> Figure) -> Figure {
		let has = |wanted: Figure| self.cells.iter().any(|cell| figure(cell) == wanted);
		if has(Figure::Unreadable) {
			Figure::Unreadable
		} else if has(Figure::Unmarked) && !self.cells.iter().any(|cell| cell.verdict.has_score()) {
			Figure::Unmarked
		} else {
			Figure::Known(self.cells.iter().filter_map(|cell| figure(cell).score()).sum())
		}
	}

	/// Of the cells that have a score.
	pub fn total(&self) -> Score {
		self.cells.iter().filter_map(|cell| cell.latest.score()).sum()
	}

	/// Work that has no score yet does not count against the pupil.
	pub fn points(&self) -> Score {
		self.cells.iter().filter(|cell| cell.latest.score().is_some()).map(|cell| cell.points).sum()
	}
}

/// A week's record, by whom each row is about.
struct FirstMarks {
	by_name: HashMap<[String; 3], RecordRow>,
	/// The marks or the record may have been saved as GBK, and the other still has each name whole.
	names: Lookup<()>,
	/// A row that is lacking has been lost. An older record may never have had it.
	is_whole: bool,
	fault: Option<String>,
}

impl Week {
	pub(super) fn read(name: &str, marks: &Path, results: &WeekResults, history: &History, dues: Dues) -> Result<Week> {
		let (table, name) = (marks_table::read(marks)?, text::printable(name));
		let mut week = Week { name, rows: table.rows, dues, faults: Vec::new() };
		if !table.faults.is_empty() {
			week.faults.push(unreadable_marks(&week.name, text::shown_name(marks), text::listed(&table.faults)));
		}
		let mut first_marks = FirstMarks::read(results.record.as_deref(), history, &week.rows);
		let typed = week.rows.iter().filter(|row| first_marks.has_typed_total(row));
		let typed: Vec<String> = typed.map(|row| row.pupil.clone()).collect();
		if !typed.is_empty() {
			week.faults.push(typed_totals(&week.name, text::shown_name(marks), text::listed(&typed)));
		}
		let points = migration::stated_points(results.problems.as_deref());
		for row in &mut week.rows {
			first_marks.fill_in(row, &points);
		}
		week.rows.retain(|row| !row.cells.is_empty());
		week.faults.extend(first_marks.fault.map(|why| unreadable_record(&week.name, why)));
		Ok(week)
	}
}

impl FirstMarks {
	fn read(path: Option<&Path>, history: &History, marks: &[WeekRow]) -> FirstMarks {
		let mut first_marks = FirstMarks {
			by_name: HashMap::new(),
			names: Lookup::default(),
			is_whole: !history.is_empty(),
			fault: None,
		};
		let rows = match path.map(RecordTable::read_only) {
			Some(Ok(record)) => record.rows_as_written(),
			Some(Err(fault)) => vec![Err(fault)],
			None if history.is_empty() => Vec::new(),
			None => vec![Err(no_record())],
		};
		let in_marks: Lookup<()> = marks.iter().map(|row| (&row.pupil, ())).collect();
		for row in rows {
			match row {
				Ok(row) => first_marks.add(row, &in_marks),
				Err(fault) => {
					first_marks.is_whole = true;
					first_marks.fault.get_or_insert(fault);
				}
			}
		}
		first_marks
	}

	fn add(&mut self, row: RecordRow, in_marks: &Lookup<()>) {
		let pupil = in_marks.text_for(&row.pupil).unwrap_or(&row.pupil).to_string();
		self.by_name.entry(key_of(&pupil, &row.number, &row.problem)).or_insert(row);
		self.names.insert(&pupil, ());
	}

	/// A score that was typed leaves the total as it was written. Only a record tells what that was.
	fn has_typed_total(&self, row: &WeekRow) -> bool {
		let recorded = |cell: &WeekCell| {
			let record = self.by_name.get(&key_of(&row.pupil, &row.number, &cell.problem))?;
			Some(record.latest.as_ref().map_or(Score::ZERO, |latest| latest.score))
		};
		let totals = row.written_total.zip(row.cells.iter().map(recorded).sum::<Option<Score>>());
		totals.map_or(false, |(written, recorded)| written != recorded && written != row.total())
	}

	/// A problem that may not have been set is left out, unless this pupil did it.
	fn fill_in(&mut self, row: &mut WeekRow, stated_points: &HashMap<String, Score>) {
		row.pupil = self.names.text_for(&row.pupil).unwrap_or(&row.pupil).to_string();
		for mut cell in std::mem::take(&mut row.cells) {
			let record = self.by_name.get(&key_of(&row.pupil, &row.number, &cell.problem));
			let stated = stated_points.get(&words::key(&cell.problem)).copied();
			let points = record.map(|record| record.points).or(stated).unwrap_or(Score::USUAL);
			cell.points = points.max(cell.latest.score().unwrap_or_default());
			match record {
				Some(record) if !record.is_set && cell.verdict == Verdict::Missing => continue,
				Some(record) if record.first.is_some() || record.latest.is_none() => cell.take_first_mark(record),
				None if !self.is_whole || !cell.verdict.has_score() => {}
				_ => {
					cell.first = Figure::Unreadable;
					self.fault.get_or_insert_with(|| no_first_mark(&row.pupil, &cell.problem));
				}
			}
			row.cells.push(cell);
		}
	}
}

fn key_of(pupil: &str, number: &str, problem: &str) -> [String; 3] {
	[pupil, number, problem].map(words::key)
}

impl WeekCell {
	fn take_first_mark(&mut self, record: &RecordRow) {
		if let (Some(first), Figure::Known(_)) = (record.corrected(), self.latest) {
			self.first = Figure::Known(first.score);
		}
		let attempts = record.first.iter().chain(&record.latest);
		self.mistakes = attempts.flat_map(|attempt| attempt.mistakes.clone().unwrap_or_default()).collect();
		self.mistakes.sort();
		self.mistakes.dedup();
	}
}
