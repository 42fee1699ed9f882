//! Follows each file from drop to drop, through overwriting and renaming. The history itself has only paths.

use super::facts::Fact;
use super::log::{History, LogEntry};
use crate::base::ids::IdList;
use crate::base::{table, words};
use crate::intake::{Class, FileId, Found, HandIn};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;
use std::rc::Rc;

id! { TrackId }

/// One file through time.
#[derive(Default)]
pub struct Track {
	pub steps: Vec<Step>,
	/// Only while it is not in the class.
	pub departure: Option<Departure>,
	/// Those that its paths named, each with the drop at which it left that path.
	pub former_senders: Vec<(String, usize)>,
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
}

#[derive(Default)]
pub struct Tracks {
	pub(super) all: IdList<TrackId, Track>,
	/// By their paths as they are shown.
	present: BTreeMap<String, TrackId>,
	absent: BTreeMap<String, TrackId>,
	/// Who has had each path, and from which drop.
	holders: HashMap<String, Vec<(usize, TrackId)>>,
}

/// A file at one end of what may be a renaming.
struct Candidate<'a> {
	hand_in: &'a HandIn,
	/// The key of its pupil's name.
	pupil: String,
	/// It came or went in this drop.
	is_recent: bool,
	/// Nobody in the class is called so any more, or it has only just come.
	may_change_pupil: bool,
}

/// Gives the pupils that a class's paths suggest.
pub type Proposer<'a> = &'a dyn Fn(Vec<Found>) -> Class;

impl Track {
	pub fn file_at(&self, drop: usize) -> Option<&Found> {
		self.steps.iter().rfind(|step| step.drop <= drop)?.file.as_ref()
	}

	pub fn files(&self) -> impl DoubleEndedIterator<Item = &Found> {
		self.steps.iter().filter_map(|step| step.file.as_ref())
	}

	pub fn first_file(&self) -> &Found {
		self.files().next().expect("a track begins with a file")
	}

	pub fn last_file(&self) -> &Found {
		self.files().next_back().expect("a track begins with a file")
	}
}

impl Tracks {
	pub fn follow(history: &History, propose: Proposer) -> Tracks {
		let mut tracks = Tracks::default();
		for entry in history.entries() {
			tracks.take_in(entry, propose);
		}
		tracks
	}

	/// Lets what was typed for today's files follow them.
	pub fn with_other_paths(&self, class: Class) -> Class {
		self.with_other_paths_at(usize::MAX, class)
	}

	/// The same for the files of an earlier drop.
	pub(super) fn with_other_paths_at(&self, drop: usize, mut class: Class) -> Class {
		for id in class.files.ids() {
			if let Some(track) = self.called(class.files[id].file.shown().trim(), drop) {
				class.files[id].other_paths = self.all[track].files().map(Found::shown).collect();
			}
		}
		class
	}

	pub(super) fn of_present(&self, file: &Found) -> Option<TrackId> {
		let track = *self.present.get(&file.shown())?;
		(self.all[track].last_file().body.fingerprint == file.body.fingerprint).then_some(track)
	}

	/// The one that a cell of a table meant at that drop.
	pub(super) fn called(&self, cell: &str, drop: usize) -> Option<TrackId> {
		let holders = table::find(cell, &self.holders)?;
		holders.iter().rfind(|(since, _)| *since <= drop).or(holders.first()).map(|&(_, track)| track)
	}

	fn take_in(&mut self, entry: &LogEntry, propose: Proposer) {
		let (mut came, mut went) = (Vec::new(), Vec::new());
		for fact in &entry.facts {
			match fact {
				Fact::File(file) => came.push(file),
				Fact::Gone(path) if self.present.contains_key(path) => went.push(path),
				_ => {}
			}
		}
		self.see_off(&went, entry.drop, propose);
		self.follow_swaps(&came);
		let mut new = Vec::new();
		for file in came {
			let path = file.shown();
			let is_back = |track: &&TrackId| self.all[**track].last_file().body.fingerprint == file.body.fingerprint;
			match self.present.get(&path).or_else(|| self.absent.get(&path).filter(is_back)) {
				Some(&track) => self.extend(track, entry.drop, file),
				None => new.push(file),
			}
		}
		let renamed = self.renamings(&new, entry.drop, propose);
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
		self.holders.entry(file.shown().trim().into()).or_default().push((drop, id));
	}

	fn present_files(&self) -> impl Iterator<Item = Found> + '_ {
		self.present.values().map(|&track| self.all[track].last_file().clone())
	}

	fn see_off(&mut self, paths: &[&String], drop: usize, propose: Proposer) {
		if paths.is_empty() {
			return;
		}
		let class = Rc::new(propose(self.present_files().collect()));
		let ids: HashMap<String, FileId> = class.files.entries().map(|(id, it)| (it.file.shown(), id)).collect();
		for &path in paths {
			if let Some(track) = self.present.remove(path) {
				self.all[track].steps.push(Step { drop, file: None });
				self.all[track].departure = Some(Departure { drop, class: class.clone(), file: ids[path] });
				self.all[track].former_senders.extend(class.files[ids[path]].sender.clone().map(|it| (it, drop)));
				self.absent.insert(path.clone(), track);
			}
		}
	}

	/// Two files that each have what the other had, with its time, were given each other's names.
	fn follow_swaps(&mut self, came: &[&Found]) {
		let identity = |file: &Found| (file.body.fingerprint.clone(), file.body.modified);
		let mut changes = HashMap::new();
		for file in came {
			let path = file.shown();
			if let Some(&track) = self.present.get(&path) {
				let (before, after) = (identity(self.all[track].last_file()), identity(file));
				if before.0 == after.0 {
					continue;
				}
				if let Some((other_path, other_track)) = changes.remove(&(after.clone(), before.clone())) {
					self.present.insert(other_path, track);
					self.present.insert(path, other_track);
				} else {
					changes.insert((before, after), (path, track));
				}
			}
		}
	}

	/// For each new path, the file that had another before. A classmate's copy has the same content too, so content alone
	/// proves nothing.
	fn renamings(&self, new: &[&Found], drop: usize, propose: Proposer) -> HashMap<String, TrackId> {
		let departures = || self.absent.values().filter_map(|&id| Some((id, self.all[id].departure.as_ref()?)));
		let contents: HashSet<&String> = new.iter().map(|file| &file.body.fingerprint).collect();
		let may_be_back = |(_, it): &(TrackId, &Departure)| {
			it.drop == drop || contents.contains(&it.class.files[it.file].file.body.fingerprint)
		};
		if new.is_empty() || !departures().any(|it| may_be_back(&it)) {
			return HashMap::new();
		}
		let class = propose(self.present_files().chain(new.iter().copied().cloned()).collect());
		let pupils: HashSet<String> = class.pupils.iter().map(|pupil| words::key(&pupil.label())).collect();
		let gone = departures().filter(may_be_back).map(|(id, it)| {
			let (hand_in, pupil) = (&it.class.files[it.file], pupil_key(&it.class, it.file));
			(id, Candidate { hand_in, is_recent: it.drop == drop, may_change_pupil: !pupils.contains(&pupil), pupil })
		});
		let come = class.files.entries().skip(self.present.len()).map(|(id, hand_in)| {
			(
				hand_in.file.shown(),
				Candidate { hand_in, pupil: pupil_key(&class, id), is_recent: true, may_change_pupil: true },
			)
		});
		let mut pairing = Pairing { gone: gone.collect(), come: come.collect(), pairs: HashMap::new() };
		pairing.by(|it| Some((it.content(), it.pupil.clone(), it.name())));
		pairing.by(|it| Some((it.content(), it.pupil.clone())));
		pairing.by(|it| (it.is_recent || it.may_change_pupil).then(|| (it.content(), it.hand_in.file.body.modified)));
		pairing.by(|it| it.may_change_pupil.then(|| (it.content(), it.name())));
		pairing.by(|it| (it.is_recent && it.may_change_pupil).then(|| it.content()));
		// It was overwritten, and a folder above it was renamed.
		pairing.by(|it| it.is_recent.then(|| (it.pupil.clone(), it.name(), it.hand_in.named_problem)));
		pairing.pairs
	}
}

fn pupil_key(class: &Class, file: FileId) -> String {
	class.files[file].pupil.map(|pupil| words::key(&class.pupils[pupil].label())).unwrap_or_default()
}

impl<'a> Candidate<'a> {
	fn content(&self) -> &'a str {
		&self.hand_in.file.body.fingerprint
	}

	fn name(&self) -> &'a str {
		self.hand_in.file.name()
	}
}

struct Pairing<'a> {
	gone: Vec<(TrackId, Candidate<'a>)>,
	/// With their paths.
	come: Vec<(String, Candidate<'a>)>,
	pairs: HashMap<String, TrackId>,
}

impl<'a> Pairing<'a> {
	/// Pairs those that are alone in having a key, on both sides.
	fn by<Key: Hash + Eq>(&mut self, key: impl Fn(&Candidate<'a>) -> Option<Key>) {
		let mut groups = HashMap::<Key, (Vec<TrackId>, Vec<&String>)>::new();
		for (track, key) in self.gone.iter().filter_map(|(track, it)| Some((*track, key(it)?))) {
			groups.entry(key).or_default().0.push(track);
		}
		for (path, key) in self.come.iter().filter_map(|(path, it)| Some((path, key(it)?))) {
			groups.entry(key).or_default().1.push(path);
		}
		for (tracks, paths) in groups.into_values() {
			if let ([track], [path]) = (&tracks[..], &paths[..]) {
				self.pairs.insert(path.to_string(), *track);
			}
		}
		let paired: HashSet<TrackId> = self.pairs.values().copied().collect();
		self.gone.retain(|(track, _)| !paired.contains(track));
		self.come.retain(|(path, _)| !self.pairs.contains_key(path));
	}
}
