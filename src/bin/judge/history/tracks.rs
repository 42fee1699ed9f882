//! Follows each file from drop to drop, through overwriting and renaming. The history itself has only paths.

use super::facts::Fact;
use super::log::{History, LogEntry};
use super::renamings::{Renamings, UnsureMove};
use crate::base::ids::IdList;
use crate::base::table::Lookup;
use crate::base::words;
use crate::intake::{Class, FileId, Found, HandIn, Lineage, TypedRow};
use crate::problems::ProblemId;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;
use std::time::SystemTime;

id! { TrackId }

/// One file through time.
#[derive(Default)]
pub struct Track {
	pub steps: Vec<Step>,
	/// Only while it is not in the class.
	pub departure: Option<Departure>,
	/// The last drop in which it took another problem's name with most of the class. Its earlier names mean nothing today.
	pub problem_renamed: Option<usize>,
}

pub struct Step {
	pub drop: usize,
	/// `None` if it went.
	pub file: Option<Found>,
}

#[derive(Clone)]
pub struct Departure {
	pub drop: usize,
	/// The class just before, by its paths and today's roster.
	pub class: Rc<Class>,
	pub file: FileId,
	/// It has held other contents too.
	pub has_earlier_versions: bool,
}

#[derive(Default)]
pub struct Tracks {
	pub(super) all: IdList<TrackId, Track>,
	/// By their paths as they are shown.
	present: BTreeMap<String, TrackId>,
	absent: BTreeMap<String, TrackId>,
	/// Who has had each path, and from which drop.
	holders: Lookup<Vec<(usize, TrackId)>>,
	/// For a sender whose last files all went to one other, that other.
	renamed_senders: HashMap<String, Option<String>>,
	pub(super) unsure_moves: Vec<UnsureMove>,
}

/// What helps to tell a file that was renamed from a classmate's copy.
pub struct Clues<'a> {
	/// Gives the pupils that a class's paths suggest.
	pub propose: &'a dyn Fn(Vec<Found>) -> Class,
	/// Whether a program gives that problem's answers.
	pub solves: &'a dyn Fn(&HandIn, ProblemId) -> bool,
	pub rows: &'a [TypedRow],
}

/// A file's content, with something else that renaming or moving it may keep.
#[derive(PartialEq, Eq, Hash)]
enum Trace<'a> {
	InFolder(&'a str, &'a [String]),
	WithTime(&'a str, Option<SystemTime>),
}

impl Track {
	pub fn file_at(&self, drop: usize) -> Option<&Found> {
		self.steps.iter().rfind(|step| step.drop <= drop)?.file.as_ref()
	}

	pub fn files(&self) -> impl DoubleEndedIterator<Item = &Found> {
		self.steps.iter().filter_map(|step| step.file.as_ref())
	}

	/// Each content once, under the last name that it had.
	pub fn versions(&self) -> impl Iterator<Item = &Found> {
		let mut seen = HashSet::new();
		self.files().rev().filter(move |file| seen.insert(&file.body.fingerprint))
	}

	/// The last drop that took this content away.
	pub fn went_at(&self, version: &Found) -> Option<usize> {
		let holds = |step: &Step| step.file.as_ref().map(|it| &it.body.fingerprint) == Some(&version.body.fingerprint);
		Some(self.steps.get(self.steps.iter().rposition(holds)? + 1)?.drop)
	}

	fn lineage(&self) -> Lineage {
		Lineage {
			paths: self.files().map(Found::shown).collect(),
			versions: self.files().map(Found::short_fingerprint).collect(),
		}
	}

	pub fn first_file(&self) -> &Found {
		self.files().next().expect("a track begins with a file")
	}

	pub fn last_file(&self) -> &Found {
		self.files().next_back().expect("a track begins with a file")
	}
}

impl Tracks {
	pub fn follow(history: &History, clues: &Clues) -> Tracks {
		let mut tracks = Tracks::default();
		for entry in history.entries() {
			tracks.take_in(entry, clues);
		}
		tracks
	}

	/// Lets what was typed for today's files follow them.
	pub fn with_lineages(&self, class: Class) -> Class {
		self.with_lineages_at(usize::MAX, class)
	}

	/// The same for the files of an earlier drop.
	pub(super) fn with_lineages_at(&self, drop: usize, mut class: Class) -> Class {
		for id in class.files.ids() {
			if let Some(track) = self.called(class.files[id].file.shown().trim(), drop) {
				class.files[id].lineage = self.all[track].lineage();
			}
		}
		class
	}

	pub(super) fn of_present(&self, file: &Found) -> Option<TrackId> {
		let track = *self.present.get(&file.shown())?;
		(self.all[track].last_file().body.fingerprint == file.body.fingerprint).then_some(track)
	}

	/// It has gone, and another file has its path.
	pub(super) fn is_displaced(&self, track: TrackId) -> bool {
		let track = &self.all[track];
		track.departure.is_some() && self.present.contains_key(&track.last_file().shown())
	}

	/// This sender, and then each name that it was given. It may have been given an old one back.
	pub(super) fn names_of_sender<'a>(&'a self, sender: &'a String) -> impl Iterator<Item = &'a String> {
		let next = |sender: &&'a String| self.renamed_senders.get(*sender)?.as_ref();
		std::iter::successors(Some(sender), next).take(self.renamed_senders.len() + 1)
	}

	/// The keys of this name, and of each that a sender who had it was given.
	pub(super) fn later_names(&self, name: &str) -> HashSet<String> {
		let earlier = self.renamed_senders.keys().filter(|earlier| words::same_key(earlier, name));
		let later = earlier.flat_map(|earlier| self.names_of_sender(earlier)).map(String::as_str);
		later.chain([name]).map(words::key).collect()
	}

	/// The one that a cell of a table meant at that drop.
	pub(super) fn called(&self, cell: &str, drop: usize) -> Option<TrackId> {
		let holders = self.holders.find(cell)?;
		holders.iter().rfind(|(since, _)| *since <= drop).or(holders.first()).map(|&(_, track)| track)
	}

	/// The same for a table that was saved at an earlier drop. Its rows still have the paths that the files had then.
	pub(super) fn listed_as(&self, cell: &str, saved: usize, drop: usize) -> Option<TrackId> {
		let then = self.holders.find(cell)?.iter().rfind(|(since, _)| *since <= saved);
		let has_stayed = |&&(since, track): &&(usize, TrackId)| {
			!self.all[track].steps.iter().any(|step| since < step.drop && step.drop <= saved)
		};
		then.filter(has_stayed).map(|&(_, track)| track).or_else(|| self.called(cell, drop))
	}

	fn take_in(&mut self, entry: &LogEntry, clues: &Clues) {
		let (mut came, mut went) = (Vec::new(), Vec::new());
		for fact in &entry.facts {
			match fact {
				Fact::File(file) => came.push(file),
				Fact::Gone(path) if self.present.contains_key(path) => went.push(path.clone()),
				_ => {}
			}
		}
		went.extend(self.perhaps_moved(&came));
		self.note_departures(&went, entry.drop, clues);
		let mut new = Vec::new();
		for file in came {
			let path = file.shown();
			let is_back = |track: &&TrackId| self.all[**track].last_file().body.fingerprint == file.body.fingerprint;
			match self.present.get(&path).or_else(|| self.absent.get(&path).filter(is_back)) {
				Some(&track) => self.extend(track, entry.drop, file),
				None => new.push(file),
			}
		}
		let Renamings { pairs: renamed, senders, unsure, with_problems } = self.renamings(&new, entry.drop, clues);
		for track in with_problems {
			self.all[track].problem_renamed = Some(entry.drop);
		}
		self.renamed_senders.extend(senders);
		self.unsure_moves.extend(unsure);
		new.sort_by_cached_key(|file| !renamed.contains_key(&file.shown()));
		for file in new {
			let known = renamed.get(&file.shown()).or_else(|| self.absent.get(&file.shown())).copied();
			let track = known.unwrap_or_else(|| self.all.push(Track::default()));
			self.extend(track, entry.drop, file);
		}
	}

	fn extend(&mut self, id: TrackId, drop: usize, file: &Found) {
		if self.all[id].departure.take().is_some() {
			self.absent.remove(&self.all[id].last_file().shown());
		}
		self.all[id].steps.push(Step { drop, file: Some(file.clone()) });
		self.present.insert(file.shown(), id);
		self.holders.or_default(file.shown().trim()).push((drop, id));
	}

	fn present_files(&self) -> impl Iterator<Item = Found> + '_ {
		self.present.values().map(|&track| self.all[track].last_file().clone())
	}

	fn note_departures(&mut self, paths: &[String], drop: usize, clues: &Clues) {
		if paths.is_empty() {
			return;
		}
		let class = Rc::new((clues.propose)(self.present_files().collect()));
		let ids: HashMap<String, FileId> = class.files.entries().map(|(id, it)| (it.file.shown(), id)).collect();
		for path in paths {
			if let Some(track) = self.present.remove(path) {
				self.all[track].steps.push(Step { drop, file: None });
				let has_earlier_versions = self.all[track].versions().count() > 1;
				self.all[track].departure =
					Some(Departure { drop, class: class.clone(), file: ids[path], has_earlier_versions });
				self.absent.insert(path.clone(), track);
			}
		}
	}

	/// Files that were overwritten, where a content has passed between two paths: in one folder, or with its time.
	/// It may have been moved.
	fn perhaps_moved(&self, came: &[&Found]) -> Vec<String> {
		let held = |file: &Found| self.present.get(&file.shown()).map(|&track| self.all[track].last_file());
		let is_changed = |file: &&Found| held(file).map_or(true, |it| it.body.fingerprint != file.body.fingerprint);
		let changed: Vec<&Found> = came.iter().copied().filter(is_changed).collect();
		let arrived: HashSet<Trace> = changed.iter().flat_map(|file| Trace::all_of(file)).collect();
		let left: HashSet<Trace> = changed.iter().filter_map(|file| held(file)).flat_map(Trace::all_of).collect();
		let is_moved = |file: &&Found| {
			held(file).map_or(false, |it| Trace::is_among(it, &arrived) || Trace::is_among(file, &left))
		};
		changed.into_iter().filter(is_moved).map(Found::shown).collect()
	}

	fn renamings(&self, new: &[&Found], drop: usize, clues: &Clues) -> Renamings {
		let contents: HashSet<&String> = new.iter().map(|file| &file.body.fingerprint).collect();
		let departures = self.absent.values().filter_map(|&id| Some((id, self.all[id].departure.as_ref()?)));
		let may_be_back = |(id, it): &(TrackId, &Departure)| {
			it.drop == drop || contents.contains(&self.all[*id].last_file().body.fingerprint)
		};
		let gone: Vec<(TrackId, &Departure)> = departures.filter(may_be_back).collect();
		if new.is_empty() || gone.is_empty() {
			return Renamings::default();
		}
		let class = (clues.propose)(self.present_files().chain(new.iter().copied().cloned()).collect());
		let come = class.files.ids().skip(self.present.len());
		Renamings::find(&gone, &class, come, drop, clues)
	}
}

impl Trace<'_> {
	fn all_of(file: &Found) -> [Trace<'_>; 2] {
		let content = &file.body.fingerprint;
		[Trace::InFolder(content, file.folder()), Trace::WithTime(content, file.body.modified)]
	}

	fn is_among(file: &Found, traces: &HashSet<Trace>) -> bool {
		Trace::all_of(file).iter().any(|it| traces.contains(it))
	}
}
