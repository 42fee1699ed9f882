//! A fingerprint of the typing and the data that a week's marks depend on.
//! It lets the term tell that they are out of date.

use super::results::TermFolder;
use crate::base::{fingerprint, text, words};
use crate::intake::{EarlierTyping, FileTable, TypedRow};
use crate::problems::ProblemTable;
use std::collections::{BTreeSet, HashMap};

/// A table that cannot be read counts as empty. Its own week tells of that.
pub struct MarkingBasis<'a> {
	term: &'a TermFolder,
	rows: HashMap<&'a str, Vec<TypedRow>>,
	/// For each sender, the weeks in which a pupil was typed for it, with that pupil.
	senders: HashMap<String, Vec<(&'a str, String)>>,
}

impl<'a> MarkingBasis<'a> {
	pub fn read(term: &'a TermFolder) -> MarkingBasis<'a> {
		let mut tables = MarkingBasis { term, rows: HashMap::new(), senders: HashMap::new() };
		for (week, results) in &term.results {
			if let Some(Ok(table)) = results.files.as_deref().map(FileTable::read_only) {
				for EarlierTyping { sender, pupil, .. } in EarlierTyping::all_in(&table, week) {
					tables.senders.entry(sender).or_default().push((week, words::key(&pupil)));
				}
				tables.rows.insert(week, table.rows());
			}
		}
		tables
	}

	/// Sorting the rows or saving them in a spreadsheet does not change it, and nor does an excuse.
	pub fn fingerprint(&self, week: &str) -> String {
		let mut lines = BTreeSet::new();
		for row in self.rows.get(week).into_iter().flatten().filter(|row| !row.is_excuse) {
			if row.has_typing() {
				lines.insert(format!(
					"{} {} {}",
					row.fingerprint,
					row.is_ignored(),
					[&row.pupil, &row.problem, &row.score].map(|it| words::key(it)).join(" ")
				));
			} else if !words::same_key(&row.sender, &row.used_pupil) {
				let typings = self.senders.get(&words::key(&row.sender)).into_iter().flatten();
				lines.extend(
					typings
						.filter(|(other, _)| *other != week)
						.map(|(_, pupil)| format!("{} {pupil}", words::key(&row.sender))),
				);
			}
		}
		let problems = self.term.results.get(week).and_then(|it| ProblemTable::read_only(it.problems.as_deref()?).ok());
		lines.extend(
			problems.iter().flat_map(ProblemTable::typed_lines).map(|line| text::narrowed(&line).to_lowercase()),
		);
		lines.extend(self.term.data_lines(week));
		fingerprint::of(Vec::from_iter(lines).join("\n").as_bytes())
	}
}
