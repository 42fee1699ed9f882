//! Fingerprints of the work, the data and the typing that a week's marks rest on. They let the term tell that the marks are
//! out of date. None changes when the week is copied or renamed.

use super::results::{self, IsReport, TermFolder};
use crate::base::{files, fingerprint, text, words};
use crate::intake::{self, EarlierTyping, FileBody, FileTable, TypedRow};
use crate::model::look::Concern;
use crate::model::source::is_source;
use crate::problems::ProblemTable;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

/// What lies under a week's name. It is taken before the marking, so that what changes during the run is newer than the marks.
#[derive(Default)]
pub struct Snapshot {
	pub(super) listing: String,
	pub data: Vec<String>,
}

impl Snapshot {
	pub fn of(dropped: &Path, week: &str, is_report: IsReport) -> Snapshot {
		Snapshot { listing: listing(dropped, is_report), data: data_lines(TermFolder::beside(dropped).paths(week)) }
	}
}

/// Of the work in a folder or an archive. Pictures can be many and large, so of a document only the length counts.
pub fn listing(top: &Path, is_report: IsReport) -> String {
	let line = |path: PathBuf| {
		let name = text::file_name(&path);
		let content = match is_source(&name) || intake::archive_stem(&name).is_some() {
			true => FileBody::read(&path).unwrap_or_default().fingerprint,
			false => path.metadata().map_or(0, |file| file.len()).to_string(),
		};
		format!("{} {content}\n", within(top, &path))
	};
	let mut lines: Vec<String> = results::sent_files(top, is_report).into_iter().map(line).collect();
	lines.sort();
	fingerprint::of(lines.concat().as_bytes())
}

/// One for each file of the data in these folders. Data in an archive is part of its listing.
pub(super) fn data_lines(folders: &[PathBuf]) -> Vec<String> {
	let files = folders.iter().filter_map(|folder| intake::data_in(folder)).flat_map(|data| files_of_data(&data));
	files.map(|(path, fingerprint)| format!("{path} {fingerprint}")).collect()
}

/// Their paths within it, with their fingerprints.
pub fn files_of_data(data: &Path) -> BTreeSet<(String, String)> {
	let is_shown = |path: &PathBuf| !text::file_name(path).starts_with('.');
	let line = |path: PathBuf| (within(data, &path), FileBody::read(&path).unwrap_or_default().fingerprint);
	// A problem's folder may be a link.
	let entries = files::list(data).unwrap_or_default().into_iter().filter(is_shown);
	entries.flat_map(|entry| intake::files_at(&entry)).map(line).collect()
}

fn within(top: &Path, path: &Path) -> String {
	let parts: Vec<String> = path.strip_prefix(top).unwrap_or(path).iter().map(text::name).collect();
	parts.join("/")
}

/// A table that cannot be read counts as empty. Its own week tells of that.
pub struct TypedTables<'a> {
	term: &'a TermFolder,
	rows: HashMap<&'a str, Vec<TypedRow>>,
	/// For each sender, the weeks in which a pupil was typed for it, with that pupil.
	senders: HashMap<String, Vec<(&'a str, String)>>,
}

impl<'a> TypedTables<'a> {
	pub fn read(term: &'a TermFolder) -> TypedTables<'a> {
		let mut tables = TypedTables { term, rows: HashMap::new(), senders: HashMap::new() };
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

	/// Of the typing and this data. Sorting the rows or saving them in a spreadsheet does not change it, and nor does an excuse.
	pub fn fingerprint(&self, week: &str, data: &[String]) -> String {
		let mut lines = BTreeSet::from_iter(data.iter().cloned());
		for row in self.rows.get(week).into_iter().flatten().filter(|row| !row.is_excuse) {
			// That word is only for the term.
			if !row.checked.0.is_empty() && !row.checked.has(Concern::Separate) {
				lines.insert(format!("{} {}", row.fingerprint, text::folded(&row.checked.0)));
			}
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
		fingerprint::of(Vec::from_iter(lines).join("\n").as_bytes())
	}
}
