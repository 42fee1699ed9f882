//! A class's results, as a table for the terminal and as CSV.

use crate::base::messages::{self, Hint};
use crate::base::text;
use crate::commands::assessment::Assessment;
use crate::marking::Verdict;
use crate::problems::cases::Suite;
use crate::report;
use std::collections::{BTreeMap, BTreeSet};

pub struct Row<'a> {
	pub pupil: &'a str,
	/// One for each suite.
	pub results: Vec<Assessment>,
}

impl Row<'_> {
	pub fn total(&self) -> usize {
		self.results.iter().map(|result| result.mark.score).sum()
	}
}

pub struct Gradebook<'a> {
	pub suites: &'a [Suite],
	pub rows: Vec<Row<'a>>,
}

impl Gradebook<'_> {
	pub fn report(&self, notes: &[String]) -> String {
		let list = |heading: String, items: &[String]| {
			(!items.is_empty()).then(|| format!("{heading}\n  {}", items.join("\n  ")))
		};
		let mut paragraphs = vec![self.table()];
		paragraphs.extend(list(messages::notes(), notes));
		paragraphs.extend(self.suites.iter().filter_map(|suite| report::caution(suite.problem)));
		paragraphs.extend(list(messages::reteach(), &self.common_mistakes()));
		paragraphs.join("\n\n")
	}

	fn table(&self) -> String {
		let problems = self.suites.iter().map(|suite| suite.problem.name.to_string());
		let mut lines =
			vec![[messages::pupil()].into_iter().chain(problems).chain([messages::total()]).collect::<Vec<_>>()];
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

	/// The commonest first. A pupil who makes one mistake twice counts once.
	fn common_mistakes(&self) -> Vec<String> {
		#[derive(Default)]
		struct Tally<'a> {
			pupils: BTreeSet<&'a str>,
			problems: BTreeSet<&'a str>,
		}
		let mut tallies = BTreeMap::<Hint, Tally>::new();
		for row in &self.rows {
			for (hint, suite) in
				row.results.iter().zip(self.suites).filter_map(|(result, suite)| Some((result.hint?, suite)))
			{
				let tally = tallies.entry(hint).or_default();
				tally.pupils.insert(row.pupil);
				tally.problems.insert(suite.problem.name);
			}
		}
		let mut tallies = Vec::from_iter(tallies);
		tallies.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.pupils.len()));
		let describe = |(hint, tally): (Hint, Tally)| {
			let who =
				if tally.pupils.len() == 1 { messages::one_pupil() } else { messages::pupils(tally.pupils.len()) };
			messages::common_mistake(who, hint.habit(), Vec::from_iter(tally.problems).join(", "))
		};
		tallies.into_iter().map(describe).collect()
	}

	/// Excel reads UTF-8 only after a byte-order mark.
	pub fn csv(&self) -> String {
		let columns: String = self.suites.iter().map(|suite| format!(",{0},{0}_score", suite.problem.name)).collect();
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
