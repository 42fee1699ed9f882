//! A class's results, as a table for the terminal and as CSV.

use super::{basis, list, paragraphs, read_the_sources, reteach, words, Assessment};
use crate::base::text;
use crate::model::verdict::Verdict;
use crate::problems::Problem;

pub struct Row<'a> {
	pub pupil: &'a str,
	/// One for each problem.
	pub results: Vec<Assessment>,
}

impl Row<'_> {
	pub fn total(&self) -> usize {
		self.results.iter().map(|result| result.mark.score).sum()
	}
}

pub struct Gradebook<'a> {
	pub problems: &'a [Problem],
	pub rows: Vec<Row<'a>>,
}

impl Gradebook<'_> {
	pub fn report(&self, notes: &[String]) -> String {
		let about = self.problems.iter().flat_map(|problem| [basis(problem), read_the_sources(problem)]).flatten();
		let reteach = reteach::section(&self.rows, self.problems);
		paragraphs([self.table(), about.collect::<Vec<_>>().join("\n"), reteach, list(words::notes(), notes)])
	}

	fn table(&self) -> String {
		let problems = self.problems.iter().map(|problem| problem.name.to_string());
		let mut lines = vec![[words::pupil()].into_iter().chain(problems).chain([words::total()]).collect::<Vec<_>>()];
		for row in &self.rows {
			let cells = row.results.iter().map(|Assessment { mark, .. }| match mark.verdict {
				Verdict::Missing => mark.verdict.code().to_string(),
				verdict => format!("{:<3} {:>3}", verdict.code(), mark.score),
			});
			lines.push([row.pupil.to_string()].into_iter().chain(cells).chain([row.total().to_string()]).collect());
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
		let columns: String = self.problems.iter().map(|problem| format!(",{0},{0}_score", problem.name)).collect();
		let mut csv = format!("\u{feff}pupil{columns},total\r\n");
		for row in &self.rows {
			csv += &as_text_field(row.pupil);
			csv.extend(
				row.results.iter().map(|result| format!(",{},{}", result.mark.verdict.code(), result.mark.score)),
			);
			csv += &format!(",{}\r\n", row.total());
		}
		csv
	}
}

/// A leading apostrophe stops a spreadsheet from running the name as a formula.
fn as_text_field(name: &str) -> String {
	let guard = if name.trim_start().starts_with(|first| "=+-@＝＋－＠".contains(first)) { "'" } else { "" };
	if name.contains([',', ';', '"']) {
		return format!("\"{guard}{}\"", name.replace('"', "\"\""));
	}
	format!("{guard}{name}")
}
