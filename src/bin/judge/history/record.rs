//! The record of corrections: for each pupil and problem, the first mark and the latest.
//!
//! Only new work by the pupil is a correction. When the teacher changes the data, a setting or a guess, the marks
//! that the record has are revised instead.

use crate::base::table::{Column, Row, Table};
use crate::base::{date, files, text, Result};
use crate::diagnosis::Diagnoses;
use crate::intake::{Class, Entry, FileId, Seat, Work};
use crate::marking::{Cell, Marks};
use crate::model::score::Score;
use crate::problems::{Assignment, Task};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;

/// Stands for the fingerprint of work that only an older marks CSV tells of.
const UNKNOWN_VERSION: &str = "unknown";

static COLUMNS: [Column; 16] = [
	Column::typed("pupil", ""),
	Column::typed("number", ""),
	Column::typed("problem", ""),
	Column::typed("points", ""),
	Column::typed("first_score", ""),
	Column::typed("first_date", ""),
	Column::typed("latest_score", ""),
	Column::typed("latest_date", ""),
	Column::typed("is_set", ""),
	Column::typed("first_mistakes", ""),
	Column::typed("latest_mistakes", ""),
	Column::typed("first_file", ""),
	Column::typed("latest_file", ""),
	Column::typed("first_version", ""),
	Column::typed("latest_version", ""),
	Column::typed("versions", ""),
];

messages! {
	bad_score(column, found) "{column} must be a number, and not '{found}'" "{column} 应为数字，而不是“{found}”"
}

pub struct RecordTable(Table);

/// One piece of work that has a score.
#[derive(Clone, PartialEq, Debug)]
pub struct Attempt {
	pub score: Score,
	pub date: String,
	/// The names of the causes that its hints give.
	pub mistakes: Vec<String>,
	file: String,
	fingerprint: String,
}

#[derive(Clone, Default)]
pub struct RecordRow {
	pub pupil: String,
	pub number: String,
	pub problem: String,
	pub points: Score,
	/// False while it is a question whether the problem was set.
	pub is_set: bool,
	pub first: Option<Attempt>,
	pub latest: Option<Attempt>,
	/// The fingerprints of all the versions that have been seen.
	versions: Vec<String>,
	/// With any column that the teacher added.
	as_read: Row,
}

#[derive(Default)]
pub struct Record {
	pub cells: BTreeMap<Seat, RecordRow>,
	/// First marks of pupils or problems that are not in this marking. They may come back.
	others: Vec<RecordRow>,
}

impl RecordTable {
	pub fn open(path: &Path) -> Result<RecordTable> {
		Table::open(path, &COLUMNS).map(RecordTable)
	}

	pub fn read_only(path: &Path) -> Result<RecordTable> {
		Table::read_only(path, &COLUMNS).map(RecordTable)
	}

	pub fn rows(&self) -> Result<Vec<RecordRow>> {
		self.0.rows.iter().map(|row| self.read(row).map_err(|fault| self.0.about(row.number, fault))).collect()
	}

	fn read(&self, row: &Row) -> Result<RecordRow> {
		let cell = |column: &str| self.0.get(row, column).to_string();
		let words = |column: &str| cell(column).split_whitespace().map(String::from).collect();
		let score = |column: &str| match cell(column).as_str() {
			"" => Ok(None),
			word => Score::read(word).map(Some).ok_or_else(|| bad_score(column, text::shortened(word))),
		};
		let attempt = |which: &str| {
			let attempt = score(&format!("{which}_score"))?.map(|score| Attempt {
				score,
				date: cell(&format!("{which}_date")),
				mistakes: words(&format!("{which}_mistakes")),
				file: cell(&format!("{which}_file")),
				fingerprint: cell(&format!("{which}_version")),
			});
			Result::Ok(attempt)
		};
		Ok(RecordRow {
			pupil: cell("pupil"),
			number: cell("number"),
			problem: cell("problem"),
			points: score("points")?.unwrap_or(Score::USUAL),
			is_set: cell("is_set") != "no",
			first: attempt("first")?,
			latest: attempt("latest")?,
			versions: words("versions"),
			as_read: row.clone(),
		})
	}

	pub fn save(&self, record: &Record) -> Result<()> {
		self.0.save(record.cells.values().chain(&record.others).map(|row| self.written(row)).collect())
	}

	fn written(&self, record: &RecordRow) -> Row {
		let mut row = record.as_read.clone();
		let mut set = |column: &str, value: &str| self.0.set(&mut row, column, value);
		set("pupil", &record.pupil);
		set("number", &record.number);
		set("problem", &record.problem);
		set("is_set", if record.is_set { "yes" } else { "no" });
		set("versions", &record.versions.join(" "));
		let attempts = [("first", &record.first), ("latest", &record.latest)];
		for (which, attempt) in attempts {
			let part = |part: fn(&Attempt) -> String| attempt.as_ref().map(part).unwrap_or_default();
			set(&format!("{which}_date"), &part(|attempt| attempt.date.clone()));
			set(&format!("{which}_mistakes"), &part(|attempt| attempt.mistakes.join(" ")));
			set(&format!("{which}_file"), &part(|attempt| attempt.file.clone()));
			set(&format!("{which}_version"), &part(|attempt| attempt.fingerprint.clone()));
		}
		self.0.set_number(&mut row, "points", Some(record.points));
		for (which, attempt) in attempts {
			self.0.set_number(&mut row, &format!("{which}_score"), attempt.as_ref().map(|attempt| attempt.score));
		}
		row
	}
}

impl RecordRow {
	/// The marks in that CSV for which newer work has come.
	pub fn replaced_since(marks: &Path, class: &Class, work: &Work, assignment: &Assignment) -> Vec<RecordRow> {
		let (marked, mut scores) = (files::modified(marks), HashMap::new());
		for row in super::week::rows_of(marks).unwrap_or_default() {
			let scored = row.cells.iter().filter(|cell| cell.verdict.has_score());
			scores.extend(scored.map(|cell| (RecordRow::key_of(&row.pupil, &row.number, &cell.problem), cell.latest)));
		}
		let row = |(seat, entry): (&Seat, &Entry)| {
			entry.files().first().filter(|&&id| class.files[id].file.modified > marked)?;
			let blank = blank_row(class, *seat, assignment.task(seat.problem)?);
			let (score, date) = (*scores.get(&blank.key())?, date::of(marked?));
			let first =
				Attempt { score, date, mistakes: Vec::new(), file: String::new(), fingerprint: UNKNOWN_VERSION.into() };
			Some(RecordRow { first: Some(first.clone()), latest: Some(first), ..blank })
		};
		work.entries.iter().filter_map(row).collect()
	}

	/// The first attempt, if other work has taken its place.
	pub fn corrected(&self) -> Option<&Attempt> {
		let latest = self.latest.as_ref()?;
		self.first.as_ref().filter(|first| first.fingerprint != latest.fingerprint)
	}

	/// A spreadsheet may have dropped leading zeros.
	pub(super) fn key_of(pupil: &str, number: &str, problem: &str) -> [String; 3] {
		[pupil, number, problem].map(crate::base::words::key)
	}

	fn key(&self) -> [String; 3] {
		RecordRow::key_of(&self.pupil, &self.number, &self.problem)
	}
}

/// One cell as it is now.
struct Present<'a> {
	class: &'a Class,
	/// The work that counts, and then the other versions.
	attempts: Vec<(Option<FileId>, Attempt)>,
	/// The files that are about this cell, marked or not.
	own: Vec<FileId>,
}

impl Record {
	pub fn revised(old: Vec<RecordRow>, class: &Class, work: &Work, assignment: &Assignment, marks: &Marks) -> Record {
		let mut old: Vec<Option<RecordRow>> = old.into_iter().map(Some).collect();
		let by_key: HashMap<[String; 3], usize> = old.iter().flatten().map(RecordRow::key).zip(0..).collect();
		let mut record = Record::default();
		for (seat, task) in marks.keys().filter_map(|seat| Some((*seat, assignment.task(seat.problem)?))) {
			let present = Present::of(class, work, seat, &marks[&seat]);
			let blank = blank_row(class, seat, task);
			// If the teacher has given the file to another pupil, or renamed the pupil, its past goes with it.
			let has_first = |at: &usize| old[*at].as_ref().map_or(false, |row| row.first.is_some());
			let by_file =
				|| old.iter().position(|row| row.as_ref().map_or(false, |row| present.continues(row, &blank)));
			let own = by_key.get(&blank.key()).copied();
			let earlier = own.filter(has_first).or_else(by_file).or(own).and_then(|at| old[at].clone());
			record.cells.insert(seat, present.row(earlier.unwrap_or_default(), blank));
		}
		for at in record.cells.values().filter_map(|row| by_key.get(&row.key())) {
			old[*at] = None;
		}
		let is_in_use =
			|first: &Attempt| record.cells.values().any(|row| row.first.as_ref().map_or(false, |it| it.is_of(first)));
		let others =
			old.into_iter().flatten().filter(|row| row.first.as_ref().map_or(false, |first| !is_in_use(first)));
		Record { others: others.collect(), ..record }
	}

	pub fn with_mistakes(mut self, diagnoses: &Diagnoses) -> Record {
		for (seat, row) in &mut self.cells {
			let mistakes: Vec<String> =
				diagnoses.get(seat).iter().flat_map(|it| it.causes()).map(|it| it.name.into()).collect();
			let is_corrected = row.corrected().is_some();
			for attempt in row.latest.iter_mut().chain(row.first.iter_mut().filter(|_| !is_corrected)) {
				attempt.mistakes = mistakes.clone();
			}
		}
		self
	}
}

fn blank_row(class: &Class, seat: Seat, task: &Task) -> RecordRow {
	RecordRow {
		pupil: class.pupils[seat.pupil].name.clone(),
		number: class.pupils[seat.pupil].number.clone(),
		problem: task.problem.name.clone(),
		points: task.problem.settings.points,
		is_set: !task.is_question(),
		..RecordRow::default()
	}
}

impl Attempt {
	fn is_of(&self, other: &Attempt) -> bool {
		self.fingerprint == other.fingerprint && self.file == other.file
	}
}

impl<'a> Present<'a> {
	fn of(class: &'a Class, work: &Work, seat: Seat, cell: &Cell) -> Present<'a> {
		let counted = match &work.entries[&seat] {
			Entry::Manual(score) => score.file,
			entry => entry.files().first().copied(),
		};
		let attempt = |id: Option<FileId>, score| {
			let file = id.map(|id| &class.files[id].file);
			let attempt = Attempt {
				score,
				date: file.and_then(|file| file.modified).map_or_else(date::today, date::of),
				mistakes: Vec::new(),
				file: file.map(|file| file.shown()).unwrap_or_default(),
				fingerprint: file.map(|file| file.fingerprint.clone()).unwrap_or_default(),
			};
			(id, attempt)
		};
		let rivals = cell.rivals.iter().filter(|rival| rival.mark.verdict.has_score());
		let attempts = [attempt(counted, cell.mark.score)]
			.into_iter()
			.chain(rivals.map(|it| attempt(Some(it.file), it.mark.score)));
		let own = class
			.files_of(seat.pupil)
			.map(|(id, _)| id)
			.filter(|&id| work.decisions[id].problem() == Some(seat.problem));
		Present { class, attempts: attempts.filter(|_| cell.mark.verdict.has_score()).collect(), own: own.collect() }
	}

	fn continues(&self, earlier: &RecordRow, blank: &RecordRow) -> bool {
		let is_same_file =
			|latest: &Attempt| self.attempts.iter().any(|(id, now)| id.is_some() && now.file == latest.file);
		earlier.key()[2] == blank.key()[2] && earlier.latest.as_ref().map_or(false, is_same_file)
	}

	fn row(&self, earlier: RecordRow, blank: RecordRow) -> RecordRow {
		let remembered = |attempt: &Attempt| {
			let known = earlier.first.iter().chain(&earlier.latest).find(|it| it.fingerprint == attempt.fingerprint);
			known.map_or_else(
				|| attempt.clone(),
				|known| Attempt { score: attempt.score, file: attempt.file.clone(), ..known.clone() },
			)
		};
		let latest = self.attempts.first().map(|(_, attempt)| remembered(attempt));
		let first = self.first(&earlier, blank.points).map(|attempt| remembered(&attempt)).or_else(|| latest.clone());
		let mut versions = earlier.versions;
		versions.extend(self.own.iter().map(|&id| self.class.files[id].file.fingerprint.clone()));
		versions.sort();
		versions.dedup();
		versions.retain(|version| !version.is_empty());
		RecordRow { first, latest, versions, as_read: earlier.as_read, ..blank }
	}

	/// `None` if the work that counts is the first.
	fn first(&self, earlier: &RecordRow, points: Score) -> Option<Attempt> {
		let first = match &earlier.first {
			Some(first) if !self.was_taken_away(first, earlier) => first,
			_ => return self.named_as_corrected(),
		};
		let is_new = |counted: &Attempt| !earlier.versions.contains(&counted.fingerprint);
		let is_as_before =
			|counted: &Attempt| earlier.latest.as_ref().map_or(true, |it| it.fingerprint == counted.fingerprint);
		let counted = self.attempts.first().map(|(_, attempt)| attempt);
		let is_teachers_choice =
			counted.map_or(false, |it| it.fingerprint.is_empty() || !is_new(it) && !is_as_before(it));
		if first.fingerprint.is_empty() || is_teachers_choice && earlier.corrected().is_none() {
			return None;
		}
		let marked_again =
			self.attempts.iter().map(|(_, attempt)| attempt).find(|it| it.fingerprint == first.fingerprint);
		let scaled = Score::nearest(first.score.points() * points.points() / earlier.points.points().max(0.01));
		Some(marked_again.cloned().unwrap_or(Attempt { score: scaled, ..first.clone() }))
	}

	/// Whether the teacher has ignored that work, or has given it to another pupil or problem.
	fn was_taken_away(&self, first: &Attempt, earlier: &RecordRow) -> bool {
		let is_elsewhere = |attempt: &Attempt| {
			let mut files = self.class.files.entries().filter(|(id, _)| !self.own.contains(id));
			files.any(|(_, it)| it.file.shown() == attempt.file && it.file.fingerprint == attempt.fingerprint)
		};
		let was_overwritten = |latest: &&Attempt| latest.file == first.file;
		is_elsewhere(first) || earlier.latest.as_ref().filter(was_overwritten).map_or(false, is_elsewhere)
	}

	/// Both may have come before the first marking. Then only a word such as `订正` shows that one corrects the other.
	fn named_as_corrected(&self) -> Option<Attempt> {
		let is_correction = |id: &Option<FileId>| id.map_or(false, |id| self.class.files[id].version.is_correction);
		let ((counted, _), others) = self.attempts.split_first()?;
		let original = others.iter().find(|(id, _)| is_correction(counted) && !is_correction(id));
		original.map(|(_, attempt)| attempt.clone())
	}
}
