//! Tells whether what was dropped is a week that has been marked under another name, or an older copy of one.

use super::known_work::{KnownWork, Overlap};
use super::log::History;
use super::results::{IsReport, TermFolder, WeekResults, HISTORY};
use super::week_change::WeekChange;
use super::{basis, marks_table, week_names};
use crate::base::{date, files, text};
use crate::intake::{FileBody, Found};
use crate::model::source::is_source;
use crate::problems::{Catalogue, ProblemTable};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct DroppedWeek<'a> {
	pub term: &'a TermFolder,
	pub path: &'a Path,
	pub name: &'a str,
	pub files: &'a [Found],
	/// Reads its data. `None` if that is faulty, which is told of later.
	pub catalogue: &'a dyn Fn() -> Option<Catalogue>,
	/// The files of that folder's data that it lacks, or has otherwise.
	pub other_data: &'a dyn Fn(&Path) -> Vec<String>,
	pub is_report: IsReport,
}

/// How it is related to the weeks beside it.
pub enum WeekRelation {
	None,
	/// It is that week, and should have its results.
	Continues(String),
	/// It is a new week under a name that was used before. The results under that name should have this one.
	Displaces(String),
	/// Its earlier work lies in this other folder, but no problem was replaced. So that may be only a backup.
	MayDisplace(String),
	/// It has nothing that this folder or archive has not had, and is a backup or lacks later work.
	OlderThan(PathBuf),
	/// It has these new files, and yet must not take the place of that folder.
	PartOf(PathBuf, Vec<String>),
	/// It was marked while it lay in this other folder, where its results still are.
	MovedFrom(PathBuf),
	/// It is the week of that folder, but does not have these files of its data as they are there.
	HasOtherData(PathBuf, Vec<String>),
}

/// A week with results that what was dropped turns out to be.
struct SameWeek<'a> {
	week: &'a str,
	folder: Option<&'a PathBuf>,
	known: KnownWork,
	overlap: Overlap,
	change: WeekChange,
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
		let change = || self.change_from(&known, &self.term.results[self.name]);
		// Such as the folder that this archive was unpacked to.
		if let Some(other) = self.term.paths(self.name).iter().find(|path| path.file_name() != self.path.file_name()) {
			let unseen = paths_of(known.unseen(self.files));
			let is_behind = (overlap.has_older || change().lacking > 0) && self.is_as_marked(self.name, history);
			if is_behind && unseen.is_empty() {
				return WeekRelation::OlderThan(other.clone());
			} else if is_behind && other.is_dir() && overlap.has_one_in(4) && !change().has_replaced_problem() {
				return WeekRelation::PartOf(other.clone(), unseen);
			} else if let Some(relation) = self.by_data(other).filter(|_| overlap.has_one_in(4)) {
				return relation;
			}
		}
		let has_earlier_work = overlap.has_one_in(4);
		let has_replaced_problem =
			|| overlap.has_new_programs && overlap.has_lost_some && change().has_replaced_problem();
		if has_earlier_work && !has_replaced_problem() || overlap.present == 0 {
			return WeekRelation::None;
		}
		let mut unmarked = self.term.folders.keys().filter(|week| *week != self.name && !self.has_history(week));
		let holder = unmarked.find(|week| self.is_renamed_to(week, history, &known)).cloned();
		let is_another_week = || matches!(self.relation_to_others(), WeekRelation::Continues(_));
		if change().is_other_set || holder.is_some() && is_another_week() {
			return WeekRelation::Displaces(holder.unwrap_or_else(|| self.dated_name(history)));
		}
		holder
			.filter(|week| !week_names::are_copies(week, self.name))
			.map_or(WeekRelation::None, WeekRelation::MayDisplace)
	}

	fn has_history(&self, week: &str) -> bool {
		self.term.results.get(week).map_or(false, |results| results.history.is_some())
	}

	fn is_as_marked(&self, week: &str, history: &History) -> bool {
		let is_marked = |path: &PathBuf| history.was_last_marked(&basis::listing(path, self.is_report));
		self.term.paths(week).iter().any(is_marked)
	}

	/// A folder that was renamed has kept the times of its files.
	fn is_renamed_to(&self, week: &str, history: &History, known: &KnownWork) -> bool {
		match self.loose_sources(week) {
			sources if sources.is_empty() => self.is_as_marked(week, history),
			sources => 2 * known.with_same_times(sources.iter()) >= known.count(),
		}
	}

	/// Only what was dropped is unpacked, so the archives in another week are not looked into.
	fn loose_sources(&self, week: &str) -> Vec<Found> {
		let read = |path: PathBuf| Some(Found::at(&text::file_name(&path), None, FileBody::read(&path).ok()?));
		let sent = self.term.sent_files(week, self.is_report).into_iter();
		sent.filter(|path| is_source(&text::file_name(path))).filter_map(read).collect()
	}

	/// For a week that has no folder to be named after.
	fn dated_name(&self, history: &History) -> String {
		let day = history.entries().first().map(|entry| date::of(entry.time)).unwrap_or_default();
		let dated = format!("{} {day}", self.name);
		let mut names = [dated.clone()].into_iter().chain((2..).map(|count| format!("{dated}-{count}")));
		names.find(|name| !self.has_history(name)).unwrap_or_default()
	}

	fn change_from(&self, known: &KnownWork, results: &WeekResults) -> WeekChange {
		let change = |catalogue| WeekChange::of(known, &problems_of(results), self.files, &catalogue);
		(self.catalogue)().map(change).unwrap_or_default()
	}

	fn relation_to_others(&self) -> WeekRelation {
		let others = self.term.results.iter().filter(|(week, _)| *week != self.name);
		let fitting = others.filter_map(|(week, results)| self.as_same_week(week, results));
		let SameWeek { week, folder, known, overlap, change } = match fitting.max_by_key(|it| it.overlap.shared) {
			Some(best) => best,
			None => return self.earlier_place().map_or(WeekRelation::None, WeekRelation::MovedFrom),
		};
		let is_backup = !overlap.has_new_programs && !week_names::are_alike(week, self.name);
		let is_behind = overlap.has_older || change.lacking > 0 || is_backup;
		let unseen = paths_of(known.unseen(self.files));
		match folder {
			Some(path) if is_behind && unseen.is_empty() => WeekRelation::OlderThan(path.clone()),
			Some(path) if is_behind => WeekRelation::PartOf(path.clone(), unseen),
			_ => folder.and_then(|path| self.by_data(path)).unwrap_or_else(|| WeekRelation::Continues(week.into())),
		}
	}

	/// The folder above its own, or one beside it, that has the results of this work and no longer the work.
	fn earlier_place(&self) -> Option<PathBuf> {
		let own = self.path.with_file_name(".").canonicalize().ok()?;
		let beside = files::list(&own).unwrap_or_default().into_iter().filter(|path| path.is_dir());
		let has_its_history = |folder: &PathBuf| {
			let mut histories = [HISTORY.0, HISTORY.1].into_iter().map(|it| folder.join(format!("{}-{it}", self.name)));
			let history = histories.find(|path| path.is_file()).and_then(|path| History::read_only(&path).ok());
			let overlap = history.map(|history| KnownWork::of_history(&history).overlap(self.files));
			overlap.map_or(false, |it| it.has_one_in(2) && (it.is_copy || it.is_in_place))
		};
		let mut near = own.parent().map(Path::to_path_buf).into_iter().chain(beside).filter(has_its_history);
		near.find(|folder| TermFolder::in_folder(folder).paths(self.name).is_empty())
	}

	/// The teacher may have corrected the data in either, and nothing shows in which.
	fn by_data(&self, folder: &Path) -> Option<WeekRelation> {
		let files = (self.other_data)(folder);
		(!files.is_empty()).then(|| WeekRelation::HasOtherData(folder.into(), files))
	}

	/// The more the names and the folders suggest it, the fewer of that week's files need to be there.
	fn as_same_week<'a>(&'a self, week: &'a str, results: &WeekResults) -> Option<SameWeek<'a>> {
		let known = KnownWork::read(results).ok()?;
		let (overlap, are_alike) = (known.overlap(self.files), week_names::are_alike(week, self.name));
		if !overlap.has_one_in(4) {
			return None;
		}
		let folder = self.folder_of(week, &known);
		let is_enough = match folder {
			_ if are_alike => true,
			None => overlap.is_copy || overlap.has_one_in(2),
			Some(_) => {
				overlap.is_copy && overlap.adds_only_corrections && overlap.has_one_in(2) && !overlap.is_disowned
			}
		};
		let may_be_next_week = overlap.has_new_programs && !week_names::are_copies(week, self.name);
		let change = is_enough.then(|| self.change_from(&known, results))?;
		let is_next_week = may_be_next_week && change.has_new_problem;
		(!is_next_week).then_some(SameWeek { week, folder, known, overlap, change })
	}

	/// `None` too if the name is now another week's. Of a folder and an archive, the folder is the one that is worked in.
	fn folder_of(&self, week: &str, known: &KnownWork) -> Option<&PathBuf> {
		let sources = self.loose_sources(week);
		let is_other_week = !sources.is_empty() && known.has_fingerprints() && known.overlap(&sources).shared == 0;
		if is_other_week && !week_names::are_alike(week, self.name) {
			return None;
		}
		self.term.folders.get(week)?.iter().max_by_key(|path| path.is_dir())
	}
}

fn paths_of(files: Vec<&Found>) -> Vec<String> {
	files.into_iter().map(Found::shown).collect()
}

/// Whether the week has had all of these files.
pub fn has_had(history: &History, files: &[Found]) -> bool {
	KnownWork::of_history(history).unseen(files).is_empty()
}

/// With those that the teacher has switched off.
fn problems_of(results: &WeekResults) -> BTreeSet<String> {
	let marks = results.marks.as_deref().and_then(|path| marks_table::read(path).ok()).unwrap_or_default();
	let listed = results.problems.as_deref().and_then(|path| ProblemTable::read_only(path).ok()?.rows().ok());
	let marked = marks.rows.into_iter().flat_map(|row| row.cells).map(|cell| cell.problem);
	marked.chain(listed.into_iter().flatten().map(|row| row.name)).collect()
}
