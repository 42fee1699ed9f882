//! Reads what a drop wrote for one week. No program is run.

use super::record::{RecordRow, RecordTable};
use crate::base::messages::Phrase;
use crate::base::table::{self, Column, Table};
use crate::base::{csv, files, text, Result};
use crate::model::score::Score;
use crate::model::verdict::Verdict;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

/// How the names of a drop's files end.
pub const MARKS: Phrase = Phrase("marks.csv", "成绩.csv");
pub const FILES: Phrase = Phrase("files.csv", "文件.csv");
pub const RECORD: Phrase = Phrase("record.csv", "订正记录.csv");
pub const PROBLEMS: Phrase = Phrase("problems.csv", "题目.csv");

static STATED_POINTS: [Column; 2] = [Column::typed("problem", "题目 题名"), Column::typed("in_force", "")];

messages! {
	no_header() "no row has the headings 'pupil' and 'total'" "找不到含 pupil 和 total 的表头"
	bad_score(found) "a score must be a number, and not '{found}'" "分数应为数字，而不是“{found}”"
}

pub struct Week {
	pub name: String,
	pub rows: Vec<WeekRow>,
}

#[derive(Clone)]
pub struct WeekRow {
	pub pupil: String,
	pub number: String,
	pub cells: Vec<WeekCell>,
}

#[derive(Clone)]
pub struct WeekCell {
	pub problem: String,
	pub verdict: Verdict,
	pub points: Score,
	pub first: Score,
	pub latest: Score,
	/// The names of their causes.
	pub mistakes: Vec<String>,
}

/// The files of one kind in a folder, by the names of their weeks. Of two in different languages, the newer counts.
pub fn results_in(folder: &Path, Phrase(english, chinese): Phrase) -> BTreeMap<String, PathBuf> {
	let mut paths = files::list(folder).unwrap_or_default();
	paths.sort_by_cached_key(|path| files::modified(path));
	let week_of = |path: PathBuf| {
		let name = text::file_name(&path);
		let week = name.strip_suffix(english).or_else(|| name.strip_suffix(chinese))?.strip_suffix('-')?;
		Some((week.to_string(), path))
	};
	paths.into_iter().filter_map(week_of).collect()
}

impl WeekRow {
	pub fn first(&self) -> Score {
		self.cells.iter().map(|cell| cell.first).sum()
	}

	pub fn latest(&self) -> Score {
		self.cells.iter().map(|cell| cell.latest).sum()
	}

	pub fn points(&self) -> Score {
		self.cells.iter().map(|cell| cell.points).sum()
	}
}

/// What is known beside the marks themselves.
#[derive(Default)]
struct Extras {
	record: HashMap<[String; 3], RecordRow>,
	/// By problem. Only a week with no record needs these.
	points: HashMap<String, Score>,
}

impl Week {
	/// In natural order.
	pub fn all_in(folder: &Path) -> Result<Vec<Week>> {
		let (records, tables) = (results_in(folder, RECORD), results_in(folder, PROBLEMS));
		let mut weeks = Vec::new();
		for (name, path) in results_in(folder, MARKS) {
			let record = records.get(&name).map_or(Ok(Vec::new()), |path| RecordTable::read_only(path)?.rows())?;
			let extras = Extras {
				points: tables
					.get(&name)
					.filter(|_| record.is_empty())
					.map_or(Ok(HashMap::new()), |path| points_in(path))?,
				record: record
					.into_iter()
					.map(|row| (RecordRow::key_of(&row.pupil, &row.number, &row.problem), row))
					.collect(),
			};
			let rows = read_marks(&path, &extras).map_err(|fault| table::unusable(text::path(&path), fault))?;
			weeks.push(Week { name: text::printable(&name), rows });
		}
		weeks.sort_by_cached_key(|week| text::natural_key(&with_figures(&week.name)));
		Ok(weeks)
	}
}

/// So that `第十周` comes after `第九周`.
fn with_figures(name: &str) -> String {
	let digit = |letter: char| "零一二三四五六七八九".chars().position(|numeral| numeral == letter);
	let (mut written, mut number) = (String::new(), None);
	for letter in name.chars().chain([' ']) {
		number = match (digit(letter), letter) {
			(Some(digit), _) => Some(number.unwrap_or(0) + digit),
			(_, '十') => Some(10 * (number.unwrap_or(1) % 10)),
			_ => {
				written.extend(number.map(|number: usize| number.to_string()));
				written.push(letter);
				None
			}
		};
	}
	written
}

/// `in_force` begins with the points.
fn points_in(path: &Path) -> Result<HashMap<String, Score>> {
	let table = Table::read_only(path, &STATED_POINTS)?;
	let entry = |row| {
		Some((text::folded(table.get(row, "problem")), Score::read(table.get(row, "in_force").split(' ').next()?)?))
	};
	Ok(table.rows.iter().filter_map(entry).collect())
}

pub(super) fn rows_of(marks: &Path) -> Result<Vec<WeekRow>> {
	read_marks(marks, &Extras::default())
}

fn read_marks(path: &Path, extras: &Extras) -> Result<Vec<WeekRow>> {
	let records = table::records(&files::read(path)?, &Column::typed("pupil", ""))?;
	let plain = |cells: &Vec<String>| cells.iter().map(|cell| csv::unguarded(cell.trim()).to_string()).collect();
	let mut records: Vec<Vec<String>> = records.iter().map(plain).collect();
	let is_header = |cells: &Vec<String>| ["pupil", "total"].iter().all(|name| cells.iter().any(|cell| cell == name));
	let header = records.remove(records.iter().position(is_header).ok_or_else(no_header)?);
	let mut rows = Vec::new();
	for cells in &records {
		let cell = |name: &str| {
			header.iter().position(|it| it == name).and_then(|at| cells.get(at)).map_or("", String::as_str)
		};
		let mut row = WeekRow {
			pupil: text::printable(cell("pupil")),
			number: text::printable(cell("number")),
			cells: Vec::new(),
		};
		for (at, problem) in header.iter().enumerate().filter_map(|(at, name)| Some((at, name.strip_suffix("_score")?)))
		{
			// A spreadsheet may have turned the heading before this one into a date.
			let verdict = cells
				.get(at.wrapping_sub(1))
				.and_then(|code| Verdict::with_code(code))
				.or(Verdict::with_code(cell(problem)));
			let score = cell(&header[at]);
			if let Some(verdict) = verdict {
				let latest = Score::read(score).ok_or_else(|| bad_score(text::shortened(score)))?;
				row.cells.extend(extras.cell(&row, problem, verdict, latest));
			}
		}
		rows.extend((!row.pupil.is_empty() && !row.cells.is_empty()).then_some(row));
	}
	Ok(rows)
}

impl Extras {
	/// `None` for a problem that may not have been set, unless this pupil did it.
	fn cell(&self, row: &WeekRow, problem: &str, verdict: Verdict, latest: Score) -> Option<WeekCell> {
		let record = self.record.get(&RecordRow::key_of(&row.pupil, &row.number, problem));
		let stated = self.points.get(&text::folded(problem)).copied();
		let attempts = record.iter().flat_map(|record| record.first.iter().chain(&record.latest));
		let mut mistakes: Vec<String> = attempts.flat_map(|attempt| attempt.mistakes.clone()).collect();
		mistakes.sort();
		mistakes.dedup();
		let is_wanted = verdict != Verdict::Missing || record.map_or(true, |record| record.is_set);
		is_wanted.then(|| WeekCell {
			problem: text::printable(problem),
			// The teacher may have typed a score into the marks.
			verdict: if verdict.has_score() || latest == Score::ZERO { verdict } else { Verdict::Manual },
			points: record.map(|record| record.points).or(stated).unwrap_or(Score::USUAL).max(latest),
			first: record.and_then(RecordRow::corrected).map_or(latest, |first| first.score),
			latest,
			mistakes,
		})
	}
}

#[cfg(test)]
mod tests {
	#[test]
	fn chinese_numerals_are_numbers() {
		assert_eq!(
			["第九周", "第十周", "第十二周", "第二十一周"].map(super::with_figures),
			["第9周 ", "第10周 ", "第12周 ", "第21周 "]
		);
	}
}
