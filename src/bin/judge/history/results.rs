//! The files that a drop writes beside a week, and what lies under the week's name.

use super::basis;
use super::log::History;
use crate::base::messages::Phrase;
use crate::base::{files, text};
use crate::intake;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// How their names end.
pub const MARKS: Phrase = Phrase("marks.csv", "成绩.csv");
pub const FILES: Phrase = Phrase("files.csv", "文件.csv");
pub const PROBLEMS: Phrase = Phrase("problems.csv", "题目.csv");
pub const RECORD: Phrase = Phrase("record.csv", "订正记录.csv");
pub const HISTORY: Phrase = Phrase("record.history", "订正记录.history");
pub const LETTERS: Phrase = Phrase("letters", "反馈");
pub const PAGE: Phrase = Phrase("report.html", "报告.html");
pub const RANKING: Phrase = Phrase("ranking.html", "排名.html");

/// Tells a page or a letter that `judge` wrote.
pub type IsReport = fn(&Path) -> bool;

/// One week's results.
#[derive(Default)]
pub struct WeekResults {
	pub marks: Option<PathBuf>,
	pub files: Option<PathBuf>,
	pub problems: Option<PathBuf>,
	pub record: Option<PathBuf>,
	pub history: Option<PathBuf>,
}

/// What lies side by side in one folder, by the names of the weeks.
pub struct TermFolder {
	pub results: BTreeMap<String, WeekResults>,
	/// A week may be there as a folder and as an archive.
	pub folders: BTreeMap<String, Vec<PathBuf>>,
}

impl TermFolder {
	/// Of two results in different languages, the newer counts.
	pub fn in_folder(folder: &Path) -> TermFolder {
		let mut paths = files::list(folder).unwrap_or_default();
		paths.sort_by_cached_key(|path| files::modified(path));
		let mut term = TermFolder { results: BTreeMap::new(), folders: BTreeMap::new() };
		for path in paths {
			let name = text::file_name(&path);
			match if path.is_dir() { Some(name.as_str()) } else { intake::archive_stem(&name) } {
				Some(week) => term.folders.entry(week.into()).or_default().push(path),
				None => term.add_result(&name, path),
			}
		}
		term
	}

	pub fn beside(path: &Path) -> TermFolder {
		TermFolder::in_folder(&path.with_file_name("."))
	}

	fn add_result(&mut self, name: &str, path: PathBuf) {
		type Place = fn(&mut WeekResults) -> &mut Option<PathBuf>;
		let kinds: [(Phrase, Place); 5] = [
			(MARKS, |it| &mut it.marks),
			(FILES, |it| &mut it.files),
			(PROBLEMS, |it| &mut it.problems),
			(RECORD, |it| &mut it.record),
			(HISTORY, |it| &mut it.history),
		];
		for (Phrase(english, chinese), place) in kinds {
			let start = name.strip_suffix(english).or_else(|| name.strip_suffix(chinese));
			if let Some(week) = start.and_then(|start| start.strip_suffix('-')) {
				*place(self.results.entry(week.into()).or_default()) = Some(path.clone());
			}
		}
	}

	pub fn marked_weeks(&self) -> impl Iterator<Item = (&String, &Path)> {
		self.results.iter().filter_map(|(week, results)| Some((week, results.marks.as_deref()?)))
	}

	/// Folders and archives that hold a source, and have no marks.
	pub fn unmarked_weeks(&self) -> impl Iterator<Item = &String> {
		let is_marked = |week: &String| self.results.get(week).map_or(false, |results| results.marks.is_some());
		let holds_source = |paths: &[PathBuf]| paths.iter().any(|path| intake::holds_source(path));
		let weeks = self
			.folders
			.iter()
			.filter(move |(week, paths)| !is_marked(week) && !week.starts_with('.') && holds_source(paths));
		weeks.map(|(week, _)| week)
	}

	pub fn sent_files(&self, week: &str, is_report: IsReport) -> Vec<PathBuf> {
		self.paths(week).iter().flat_map(|path| sent_files(path, is_report)).collect()
	}

	pub fn paths(&self, week: &str) -> &[PathBuf] {
		self.folders.get(week).map_or(&[], Vec::as_slice)
	}

	/// Whether this is an earlier download of the week that has this history, and is as it was when it was dropped.
	pub fn is_earlier_download(&self, week: &str, history: &History, is_report: IsReport) -> bool {
		let known: Vec<&String> = history.listings().filter(|it| it.week == week).map(|it| &it.listing).collect();
		!known.is_empty() && self.paths(week).iter().all(|path| known.contains(&&basis::listing(path, is_report)))
	}
}

pub(super) fn sent_files(path: &Path, is_report: IsReport) -> Vec<PathBuf> {
	let mut sent = intake::sent_files(path);
	sent.retain(|path| !is_report(path));
	sent
}
