//! The CSV that shows the record. A drop keeps only the teacher's own columns from it.

use super::record::{Attempt, Record, RecordRow};
use crate::base::table::{Column, Row, Table};
use crate::base::{text, words, Result};
use crate::model::score::Score;
use std::collections::HashMap;
use std::path::Path;

const WIDTH: usize = 16;
static COLUMNS: [Column; WIDTH] = [
	Column::shown("pupil"),
	Column::shown("number"),
	Column::shown("problem"),
	Column::shown("points"),
	Column::shown("first_score"),
	Column::shown("first_date"),
	Column::shown("latest_score"),
	Column::shown("latest_date"),
	Column::shown("is_set"),
	Column::shown("first_mistakes"),
	Column::shown("latest_mistakes"),
	Column::shown("first_file"),
	Column::shown("latest_file"),
	Column::shown("first_version"),
	Column::shown("latest_version"),
	Column::shown("versions"),
];
const SCORES: [&str; 3] = ["points", "first_score", "latest_score"];
/// Without one of these, a row does not tell its first mark.
const NEEDED: [&str; 6] = ["problem", "points", "first_score", "latest_score", "first_version", "latest_version"];

/// Ways to know a row again, the surest first. The others are for a pupil or a problem that was renamed.
const ROW_KEYS: [&[&str]; 4] = [
	&["pupil", "number", "problem"],
	&["problem", "number"],
	&["problem", "latest_version", "first_version"],
	&["pupil", "number", "first_version"],
];

messages! {
	bad_score(column, found) "{column} must be a number, and not '{found}'" "{column} 应为数字，而不是“{found}”"
	lacks_column(column) "the column '{column}' has gone; give it that heading again" "找不到“{column}”这一列，请把它的表头改回来"
	changed(column) "{column} was changed after it was written" "{column} 在生成之后被改动了"
}

pub struct RecordTable(Table);

impl RecordRow {
	/// In the order of the columns.
	pub(super) fn cells(&self) -> [String; WIDTH] {
		let both = |part: fn(&Attempt) -> String| {
			[&self.first, &self.latest].map(|it| it.as_ref().map(part).unwrap_or_default())
		};
		let [first_score, latest_score] = both(|attempt| attempt.score.to_string());
		let [first_date, latest_date] = both(|attempt| attempt.date.clone());
		let [first_mistakes, latest_mistakes] =
			both(|attempt| attempt.mistakes.as_deref().unwrap_or_default().join(" "));
		let [first_file, latest_file] = both(|attempt| attempt.file.clone());
		let [first_version, latest_version] = both(|attempt| attempt.version.clone());
		[
			self.pupil.clone(),
			self.number.clone(),
			self.problem.clone(),
			self.points.to_string(),
			first_score,
			first_date,
			latest_score,
			latest_date,
			if self.is_set { "yes" } else { "no" }.into(),
			first_mistakes,
			latest_mistakes,
			first_file,
			latest_file,
			first_version,
			latest_version,
			self.versions.join(" "),
		]
	}

	pub(super) fn read(cells: &[String; WIDTH]) -> Result<RecordRow> {
		let cell = |column: &str| cells[place_of(column)].clone();
		let words = |column: &str| cell(column).split_whitespace().map(String::from).collect();
		let score = |column: &str| match cell(column).as_str() {
			"" => Ok(None),
			word => Score::read(word).map(Some).ok_or_else(|| bad_score(column, text::shortened(word))),
		};
		let attempt = |which: &str| {
			let attempt = score(&format!("{which}_score"))?.map(|score| Attempt {
				score,
				date: cell(&format!("{which}_date")),
				mistakes: Some(words(&format!("{which}_mistakes"))),
				file: cell(&format!("{which}_file")),
				version: cell(&format!("{which}_version")),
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
		})
	}
}

fn place_of(column: &str) -> usize {
	COLUMNS.iter().position(|known| known.name == column).expect("it is a column of the record")
}

impl RecordTable {
	pub fn open(path: &Path) -> Result<RecordTable> {
		Table::open(path, &COLUMNS).map(RecordTable)
	}

	pub fn read_only(path: &Path) -> Result<RecordTable> {
		Table::read_only(path, &COLUMNS).map(RecordTable)
	}

	pub fn is_empty(&self) -> bool {
		self.0.rows.is_empty()
	}

	/// Whether a release that keeps a history wrote it.
	pub fn shows_a_history(&self) -> bool {
		self.0.rows.iter().any(|row| self.0.is_sealed(row))
	}

	/// Whether the next save would write over something of the teacher's.
	pub fn is_typed_over(&self) -> bool {
		let is_typed_over =
			|row: &Row| COLUMNS.iter().any(|it| self.0.has(it.name) && self.0.is_typed_over(row, it.name));
		self.shows_a_history() && self.0.rows.iter().any(|row| is_typed_over(row) || !self.0.is_sealed(row))
	}

	/// An error names its row.
	pub(super) fn rows(&self) -> Vec<Result<RecordRow>> {
		self.each_row(|row| self.read(row))
	}

	/// The same, but a score that was typed over is an error too.
	pub(super) fn rows_as_written(&self) -> Vec<Result<RecordRow>> {
		self.each_row(|row| {
			match SCORES.into_iter().find(|column| self.0.has(column) && self.0.is_typed_over(row, column)) {
				Some(column) => Err(changed(column)),
				None => self.read(row),
			}
		})
	}

	/// A row with only a note in it is left out.
	fn each_row(&self, read: impl Fn(&Row) -> Result<RecordRow>) -> Vec<Result<RecordRow>> {
		let rows =
			self.0.rows.iter().filter(|row| self.cells(row)[place_of("problem")..].iter().any(|cell| !cell.is_empty()));
		rows.map(|row| read(row).map_err(|fault| self.0.about(row.number, fault))).collect()
	}

	fn read(&self, row: &Row) -> Result<RecordRow> {
		match NEEDED.into_iter().find(|column| !self.0.has(column)) {
			Some(column) => Err(lacks_column(column)),
			None => RecordRow::read(&self.cells(row)),
		}
	}

	fn cells(&self, row: &Row) -> [String; WIDTH] {
		std::array::from_fn(|at| self.0.get(row, COLUMNS[at].name).to_string())
	}

	pub fn save(&self, record: &Record) -> Result<()> {
		let rows: Vec<&RecordRow> = record.cells.values().chain(&record.others).collect();
		let mut unmatched: Vec<&Row> = self.0.rows.iter().collect();
		let mut earlier: Vec<Option<&Row>> = vec![None; rows.len()];
		for columns in ROW_KEYS {
			unmatched = self.match_rows(columns, unmatched, &rows, &mut earlier);
		}
		let written = rows.iter().zip(earlier).map(|(row, earlier)| self.written(row, earlier));
		let notes = unmatched.into_iter().filter(|row| self.0.has_typing(row)).map(|row| self.without_marks(row));
		self.0.save(written.chain(notes).collect())
	}

	/// Fills in `earlier` where these columns agree. Gives the old rows that are left.
	fn match_rows<'a>(
		&self,
		columns: &[&str],
		mut old: Vec<&'a Row>,
		rows: &[&RecordRow],
		earlier: &mut [Option<&'a Row>],
	) -> Vec<&'a Row> {
		let key = |cells: [String; WIDTH]| {
			let key: Vec<String> = columns.iter().map(|column| words::key(&cells[place_of(column)])).collect();
			Some(key).filter(|key| !key[key.len() - 1].is_empty())
		};
		let mut open = HashMap::<Vec<String>, Vec<usize>>::new();
		for at in (0..rows.len()).rev().filter(|&at| earlier[at].is_none() && !old.is_empty()) {
			if let Some(key) = key(rows[at].cells()) {
				open.entry(key).or_default().push(at);
			}
		}
		old.retain(|&row| match key(self.cells(row)).and_then(|key| open.get_mut(&key)?.pop()) {
			Some(at) => {
				earlier[at] = Some(row);
				false
			}
			None => true,
		});
		old
	}

	fn written(&self, record: &RecordRow, earlier: Option<&Row>) -> Row {
		let mut row = earlier.cloned().unwrap_or_default();
		let mut cells = record.cells();
		// The hints come later, and the run may be stopped before then.
		for (which, attempt) in [("first", &record.first), ("latest", &record.latest)] {
			let [version, mistakes] = ["version", "mistakes"].map(|part| format!("{which}_{part}"));
			if attempt.as_ref().map_or(false, |it| it.mistakes.is_none() && it.version == self.0.get(&row, &version)) {
				cells[place_of(&mistakes)] = self.0.get(&row, &mistakes).into();
			}
		}
		for (column, cell) in COLUMNS.iter().zip(cells) {
			match SCORES.contains(&column.name) {
				true => self.0.set_number(&mut row, column.name, &cell),
				false => self.0.set(&mut row, column.name, &cell),
			}
		}
		row
	}

	/// The teacher's note stays, beside the pupil and the problem that it was about.
	fn without_marks(&self, old: &Row) -> Row {
		let mut row = old.clone();
		for column in &COLUMNS[place_of("points")..] {
			self.0.set(&mut row, column.name, "");
		}
		row
	}
}
