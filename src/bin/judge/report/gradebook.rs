//! A class's results, as a report for the terminal and as CSV.

use super::{basis, built_in_instead, paragraphs, read_the_sources, reteach, words, Assessment};
use crate::base::text;
use crate::intake::choosing::Sheet;
use crate::intake::{Class, Pupil};
use crate::model::verdict::Verdict;
use crate::problems::{Listing, Problem};

/// A spreadsheet shows a longer number as 1.23457E+11, and saves it so.
const LONGEST_PLAIN_NUMBER: usize = 11;

pub struct Row<'a> {
	pub pupil: &'a Pupil,
	pub sheet: Sheet<'a>,
	/// One for each problem.
	pub results: Vec<Assessment>,
	/// For each problem, the files of the sheet that leave it UNMARKED.
	pub unmarked: Vec<Vec<usize>>,
}

impl Row<'_> {
	pub fn total(&self) -> usize {
		self.results.iter().map(|result| result.mark.score).sum()
	}

	/// With the number, which tells namesakes apart.
	pub fn label(&self) -> String {
		let Pupil { name, number, .. } = self.pupil;
		if number.is_empty() || number == name {
			return name.clone();
		}
		format!("{name} {number}")
	}
}

pub struct Gradebook<'a> {
	pub class: &'a Class,
	pub listings: &'a [Listing],
	pub problems: &'a [Problem],
	/// One for each pupil of the class.
	pub rows: Vec<Row<'a>>,
	/// A problem's column, and the rows that have the same program in it.
	pub same_programs: Vec<(usize, Vec<usize>)>,
	pub has_teachers_cases: bool,
}

impl Gradebook<'_> {
	pub fn report(&self) -> String {
		let built_in = |problem: &Problem| built_in_instead(problem).filter(|_| self.has_teachers_cases);
		let about = |problem| built_in(problem).into_iter().chain(basis(problem)).chain(read_the_sources(problem));
		let about = self.problems.iter().flat_map(about).collect::<Vec<_>>().join("\n");
		paragraphs([self.table(), about, self.files(), reteach::section(&self.rows, self.problems), self.ending()])
	}

	fn table(&self) -> String {
		let has_numbers = self.rows.iter().any(|row| !row.pupil.number.is_empty());
		let line = |name: String, number: String, cells: Vec<String>, total: String| -> Vec<String> {
			[name].into_iter().chain(has_numbers.then_some(number)).chain(cells).chain([total]).collect()
		};
		let problems = self.problems.iter().map(|problem| problem.name.clone()).collect();
		let mut lines = vec![line(words::pupil(), words::number(), problems, words::total())];
		for row in &self.rows {
			let cells = row.results.iter().map(|Assessment { mark, .. }| match mark.verdict {
				Verdict::Missing | Verdict::Unmarked => mark.verdict.code().to_string(),
				verdict => format!("{:<3} {:>3}", verdict.code(), mark.score),
			});
			lines.push(line(
				row.pupil.name.clone(),
				row.pupil.number.clone(),
				cells.collect(),
				row.total().to_string(),
			));
		}
		let widths: Vec<usize> =
			(0..lines[0].len()).map(|at| lines.iter().map(|line| text::width(&line[at])).max().unwrap_or(0)).collect();
		let aligned = |line: &Vec<String>| {
			line.iter().zip(&widths).map(|(cell, width)| text::padded(cell, width + 2)).collect::<String>()
		};
		lines.iter().map(|line| aligned(line).trim_end().to_string()).collect::<Vec<_>>().join("\n")
	}

	/// Excel reads UTF-8 only after a byte-order mark.
	pub fn csv(&self) -> String {
		let mut header = vec!["\u{feff}pupil".to_string()];
		header.extend(self.class.has_roster.then(|| "number".to_string()));
		let columns =
			self.problems.iter().flat_map(|problem| [problem.name.clone(), format!("{}_score", problem.name)]);
		header.extend(columns.map(|column| as_text(&column)));
		let mut csv = header.join(",") + ",total\r\n";
		for row in &self.rows {
			let mut fields = vec![as_exact_text(&row.pupil.name)];
			fields.extend(self.class.has_roster.then(|| as_exact_text(&row.pupil.number)));
			fields.extend(
				row.results.iter().map(|result| format!("{},{}", result.mark.verdict.code(), result.mark.score)),
			);
			csv += &format!("{},{}\r\n", fields.join(","), row.total());
		}
		csv
	}
}

/// A spreadsheet reads `007` as 7 and `3-1` as a date, quoted or not. Only a formula, `="007"`, shows them as they are.
fn as_exact_text(field: &str) -> String {
	let is_figure = |letter: char| letter.is_ascii_digit() || "-./:Ee ".contains(letter);
	let looks_like_a_value = field.starts_with(|first: char| first.is_ascii_digit()) && field.chars().all(is_figure);
	let survives =
		field.len() <= LONGEST_PLAIN_NUMBER && field.parse::<u64>().map_or(false, |number| number.to_string() == field);
	if looks_like_a_value && !survives {
		return format!("\"=\"\"{field}\"\"\"");
	}
	as_text(field)
}

/// A leading apostrophe stops a spreadsheet from running the field as a formula.
fn as_text(field: &str) -> String {
	let guard = if field.trim_start().starts_with(|first| "=+-@＝＋－＠".contains(first)) { "'" } else { "" };
	if field.contains([',', ';', '"']) {
		return format!("\"{guard}{}\"", field.replace('"', "\"\""));
	}
	format!("{guard}{field}")
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn only_what_a_spreadsheet_would_change_becomes_a_formula() {
		for number in ["007", "3-1", "1e5", "2.10", "330102201001011234"] {
			assert_eq!(as_exact_text(number), format!(r#""=""{number}""""#));
		}
		for field in ["12", "20240106", "S007", "33010220100101123X", "学生甲", ""] {
			assert_eq!(as_exact_text(field), field);
		}
		assert_eq!(as_exact_text("0\"&A1&\""), r#""0""&A1&""""#);
	}
}
