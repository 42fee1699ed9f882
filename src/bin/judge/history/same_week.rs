//! Tells whether what was dropped is a week that has been marked under another name, or an older copy of one.

use super::known_work::{KnownWork, Overlap};
use super::log::History;
use super::results::{IsReport, TermFolder, WeekResults};
use super::{marks_table, week_names};
use crate::base::{date, text};
use crate::intake::{FileBody, Found};
use crate::model::source::is_source;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct DroppedWeek<'a> {
	pub term: &'a TermFolder,
	pub path: &'a Path,
	pub name: &'a str,
	pub files: &'a [Found],
	/// Compares its problems with those of these names.
	pub compare_problems: &'a dyn Fn(&BTreeSet<String>) -> ProblemChange,
	pub is_report: IsReport,
}

#[derive(Default)]
pub struct ProblemChange {
	/// Many of its files name a problem besides those. Next week's folder may hold this week's work too.
	pub has_new: bool,
	/// Its data and its files are for other problems only.
	pub are_all_new: bool,
}

/// How it is related to the weeks beside it.
pub enum WeekRelation {
	None,
	/// It is that week, and should have its results.
	Continues(String),
	/// It is a new week under a name that was used before. The results under that name should have this one.
	Displaces(String),
	/// It has nothing that this folder or archive has not had, and lacks later work.
	OlderThan(PathBuf),
	/// It has these new files, and yet lacks work that the other week has.
	PartOf(String, Vec<String>),
}

impl DroppedWeek<'_> {
	pub fn relation(&self) -> WeekRelation {
		// A damaged history is told of when its own week is marked.
		match self.term.results.get(self.name).and_then(|own| own.history.as_deref()).map(History::read_only) {
			Some(Ok(history)) => self.relation_to_own(&history),
			Some(Err(_)) => WeekRelation::None,
			None => self.relation_to_others(),
		}
	}

	fn relation_to_own(&self, history: &History) -> WeekRelation {
		let known = KnownWork::of_history(history);
		let overlap = known.overlap(self.files);
		let is_as_marked = |week: &str| {
			history.last_marking().map_or(false, |(it, _)| it.listing == self.term.listing(week, self.is_report))
		};
		// Such as the archive that the week's folder was unpacked from.
		let twin = self
			.term
			.folders
			.get(self.name)
			.into_iter()
			.flatten()
			.find(|path| path.file_name() != self.path.file_name());
		match twin {
			Some(twin) if overlap.is_behind && overlap.new.is_empty() && is_as_marked(self.name) => {
				WeekRelation::OlderThan(twin.clone())
			}
			_ if overlap.has_one_in(4) => WeekRelation::None,
			_ => {
				// A folder that was renamed has kept the times of its files. Archives cannot be looked into here.
				let is_it = |week: &str| match self.loose_sources(week) {
					sources if sources.is_empty() => is_as_marked(week),
					sources => 2 * known.with_same_times(sources.iter()) >= overlap.known.max(1),
				};
				let renamed =
					self.term.unmarked_weeks().find(|week| !week_names::are_alike(week, self.name) && is_it(week));
				renamed
					.cloned()
					.or_else(|| self.name_for_other_problems(history))
					.map_or(WeekRelation::None, WeekRelation::Displaces)
			}
		}
	}

	/// Those in no archive, as far as a comparison needs them.
	fn loose_sources(&self, week: &str) -> Vec<Found> {
		let read = |path: PathBuf| Some(Found::at(&text::file_name(&path), None, FileBody::read(&path).ok()?));
		let sent = self.term.sent_files(week, self.is_report).into_iter();
		sent.filter(|path| is_source(&text::file_name(path))).filter_map(read).collect()
	}

	/// The earlier week has no folder to be named after, so it takes the day of its first drop.
	fn name_for_other_problems(&self, history: &History) -> Option<String> {
		let are_all_new = self.problem_change(&self.term.results[self.name]).are_all_new;
		let dated = format!("{} {}", self.name, date::of(history.entries().first().filter(|_| are_all_new)?.time));
		let mut names = [dated.clone()].into_iter().chain((2..).map(|count| format!("{dated}-{count}")));
		names.find(|name| !self.term.results.contains_key(name))
	}

	fn problem_change(&self, results: &WeekResults) -> ProblemChange {
		problems_of(results).map(|problems| (self.compare_problems)(&problems)).unwrap_or_default()
	}

	fn relation_to_others(&self) -> WeekRelation {
		let others = self.term.results.iter().filter(|(week, _)| *week != self.name);
		let fitting = others.filter_map(|(week, results)| Some((week, self.overlap_if_same(week, results)?)));
		let (week, overlap) = match fitting.max_by_key(|(_, overlap)| overlap.shared) {
			Some(best) => best,
			None => return WeekRelation::None,
		};
		// An archive beside a folder of the same name is what that folder was unpacked from.
		match self.term.folders.get(week).and_then(|paths| paths.iter().max_by_key(|path| path.is_dir())) {
			Some(path) if overlap.is_behind && overlap.new.is_empty() => WeekRelation::OlderThan(path.clone()),
			Some(_) if overlap.is_behind => WeekRelation::PartOf(week.clone(), overlap.new),
			_ => WeekRelation::Continues(week.clone()),
		}
	}

	/// The more the names and the folders suggest it, the fewer of that week's files need to be there.
	fn overlap_if_same(&self, week: &str, results: &WeekResults) -> Option<Overlap> {
		let overlap = KnownWork::read(results).ok()?.overlap(self.files);
		let has_folder = self.term.folders.contains_key(week);
		let is_enough = if week_names::are_alike(week, self.name) || !has_folder && overlap.is_copy {
			overlap.has_one_in(4)
		} else {
			overlap.has_one_in(2) && (!has_folder || overlap.is_copy && overlap.adds_only_corrections)
		};
		(is_enough && !self.problem_change(results).has_new).then_some(overlap)
	}
}

fn problems_of(results: &WeekResults) -> Option<BTreeSet<String>> {
	let rows = marks_table::read(results.marks.as_deref()?).ok()?.rows;
	Some(rows.into_iter().flat_map(|row| row.cells).map(|cell| cell.problem).collect())
}
