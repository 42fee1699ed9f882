//! Reads a week's marks CSV, in which the teacher may have typed. What cannot be read is told, and never passed over.

use super::week::{Figure, WeekCell, WeekRow};
use crate::base::table::{self, Column};
use crate::base::{csv, files, text, Result};
use crate::intake::roster;
use crate::model::score::Score;
use crate::model::verdict::Verdict;
use std::path::Path;

const SCORE_ENDING: &str = "_score";

messages! {
	no_header() "no row has the headings 'pupil' and 'total'" "找不到含 pupil 和 total 的表头"
	in_row(row) "row {row}" "第 {row} 行"
	in_cell(row, column) "row {row} under {column}" "第 {row} 行的 {column}"
}

#[derive(Default)]
pub struct MarksTable {
	pub rows: Vec<WeekRow>,
	/// The places of the cells that cannot be read.
	pub faults: Vec<String>,
}

/// Where one problem's two cells stand.
struct ProblemColumns {
	problem: String,
	verdict: usize,
	/// `None` if its heading has gone.
	score: Option<usize>,
}

struct MarksLine<'a> {
	header: &'a [String],
	cells: &'a [String],
	number: usize,
}

pub fn read(path: &Path) -> Result<MarksTable> {
	let unusable = |why| table::unusable(text::path(path), why);
	let records = table::records(&files::read(path)?, &Column::typed("pupil", "")).map_err(unusable)?;
	let plain = |cells: &Vec<String>| cells.iter().map(|cell| csv::unguarded(cell.trim()).to_string()).collect();
	let records: Vec<Vec<String>> = records.iter().map(plain).collect();
	let is_header = |cells: &Vec<String>| ["pupil", "total"].iter().all(|name| cells.iter().any(|cell| cell == name));
	let header = records.iter().position(is_header).ok_or_else(|| unusable(no_header()))?;
	let (columns, mut marks) = (problem_columns(&records[header], &records), MarksTable::default());
	for (at, cells) in records.iter().enumerate().filter(|(at, _)| *at != header) {
		let line = MarksLine { header: &records[header], cells, number: at + 1 };
		if line.is_a_pupils(&columns, at > header) {
			marks.add(&line, &columns);
		}
	}
	if marks.rows.is_empty() && marks.faults.is_empty() {
		marks.faults.push(in_row(header + 2));
	}
	Ok(marks)
}

fn problem_columns(header: &[String], records: &[Vec<String>]) -> Vec<ProblemColumns> {
	let is_verdict = |cells: &Vec<String>, at: usize| cells.get(at).and_then(|code| Verdict::with_code(code)).is_some();
	let marked: Vec<&Vec<String>> =
		records.iter().filter(|cells| (0..cells.len()).any(|at| is_verdict(cells, at))).collect();
	let holds_verdicts = |at: usize| 2 * marked.iter().filter(|cells| is_verdict(cells, at)).count() > marked.len();
	let mut columns = Vec::new();
	for (at, heading) in header.iter().enumerate() {
		let has_score_column = header.contains(&format!("{heading}{SCORE_ENDING}"));
		if let (Some(problem), false) = (heading.strip_suffix(SCORE_ENDING), has_score_column) {
			// A spreadsheet may have turned the heading before this one into a date.
			let named =
				header.iter().rposition(|other| other == problem).filter(|_| !holds_verdicts(at.wrapping_sub(1)));
			columns.push(ProblemColumns {
				problem: problem.into(),
				verdict: named.unwrap_or(at.wrapping_sub(1)),
				score: Some(at),
			});
		}
	}
	for (at, heading) in header.iter().enumerate() {
		if holds_verdicts(at) && columns.iter().all(|column| column.verdict != at) {
			columns.push(ProblemColumns { problem: heading.clone(), verdict: at, score: None });
		}
	}
	columns
}

impl MarksLine<'_> {
	fn at(&self, place: usize) -> &str {
		self.cells.get(place).map_or("", String::as_str)
	}

	fn under(&self, heading: &str) -> &str {
		self.header.iter().position(|it| it == heading).map_or("", |place| self.at(place))
	}

	/// The teacher may have added a title, a note or a row of averages.
	fn is_a_pupils(&self, columns: &[ProblemColumns], is_below_header: bool) -> bool {
		let has_verdict = columns.iter().any(|column| Verdict::with_code(self.at(column.verdict)).is_some());
		let name = self.under("pupil");
		has_verdict || is_below_header && !name.is_empty() && !roster::is_caption(name)
	}
}

impl MarksTable {
	fn add(&mut self, line: &MarksLine, columns: &[ProblemColumns]) {
		let [pupil, number] = ["pupil", "number"].map(|heading| text::printable(line.under(heading)));
		let has_more_than_a_name = line.cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
		if pupil.is_empty() && number.is_empty() || !has_more_than_a_name || columns.is_empty() {
			self.faults.push(in_row(line.number));
		} else {
			let cells = columns.iter().map(|column| self.cell(line, column)).collect();
			let written_total = Score::read(&text::narrowed(line.under("total")));
			self.rows.push(WeekRow { pupil, number, cells, written_total });
		}
	}

	fn cell(&mut self, line: &MarksLine, column: &ProblemColumns) -> WeekCell {
		let written = Verdict::with_code(line.at(column.verdict));
		let score = column.score.and_then(|at| Score::read(&text::narrowed(line.at(at))));
		if written.is_none() || score.is_none() {
			self.faults.push(in_cell(line.number, text::printable(&column.problem)));
		}
		// The teacher may have typed a score for work that had none.
		let verdict =
			written.filter(|verdict| verdict.has_score() || score == Some(Score::ZERO)).unwrap_or(Verdict::Manual);
		let latest = match score {
			None => Figure::Unreadable,
			Some(_) if verdict == Verdict::Unmarked => Figure::Unmarked,
			Some(score) => Figure::Known(score),
		};
		let problem = text::printable(&column.problem);
		WeekCell { problem, verdict, points: Score::USUAL, first: latest, latest, mistakes: Vec::new() }
	}
}
