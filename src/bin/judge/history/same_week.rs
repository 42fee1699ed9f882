//! Tells whether what was dropped is a week that has been marked under another name, or an older copy of one.

use super::known_work::{KnownWork, Overlap};
use super::log::History;
use super::results::{IsReport, TermFolder, WeekResults};
use super::{marks_table, week_names};
use crate::intake::Found;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct DroppedWeek<'a> {
	pub term: &'a TermFolder,
	pub path: &'a Path,
	pub name: &'a str,
	pub files: &'a [Found],
	/// Whether it is for a problem besides these. Next week's folder may hold this week's work too.
	pub has_other_problem: &'a dyn Fn(&BTreeSet<String>) -> bool,
	pub is_report: IsReport,
}

/// How it is related to the weeks beside it.
pub enum WeekRelation {
	None,
	/// It is that week, and should have its results.
	Continues(String),
	/// It is new, and the results under its name are those of a folder that is now called so.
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
		let overlap = KnownWork::of_history(history).overlap(self.files);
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
				let renamed = self
					.term
					.unmarked_weeks()
					.find(|week| !week_names::are_alike(week, self.name) && is_as_marked(week));
				renamed.map_or(WeekRelation::None, |week| WeekRelation::Displaces(week.clone()))
			}
		}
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
		(is_enough && !problems_of(results).map_or(false, |problems| (self.has_other_problem)(&problems)))
			.then_some(overlap)
	}
}

fn problems_of(results: &WeekResults) -> Option<BTreeSet<String>> {
	let rows = marks_table::read(results.marks.as_deref()?).ok()?.rows;
	Some(rows.into_iter().flat_map(|row| row.cells).map(|cell| cell.problem).collect())
}
