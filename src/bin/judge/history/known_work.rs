//! The work that a week's results tell of, and how much of it some other files hold.

use super::log::History;
use super::record_table::RecordTable;
use super::results::WeekResults;
use crate::base::{files, Result};
use crate::intake::{FileTable, Found};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::SystemTime;

/// So many different files are not the same in two weeks by chance, if they have the same times too.
const FEWEST_WITH_SAME_TIMES: usize = 3;
/// Without that, it takes more of them, and longer ones.
const FEWEST_COPIES: usize = 5;
const FEWEST_BYTES: u64 = 1500;

#[derive(Default)]
pub struct KnownWork {
	/// Every version that was seen, by its short fingerprint, with the times that it has had.
	versions: HashMap<String, HashSet<SystemTime>>,
	/// The order in which a history first saw them.
	ranks: HashMap<String, usize>,
	/// Where they lay, and which of them lay there.
	places: HashMap<String, HashSet<String>>,
	/// The version of each file that the week holds now.
	present: Vec<String>,
	/// All that it holds now, if a history tells that.
	pub files: Vec<Found>,
	/// Only if no fingerprint is known. A file at one of the places is then known if it is older than this.
	marked: Option<SystemTime>,
	/// Only a history knows every file.
	has_history: bool,
}

pub struct Overlap {
	/// Different contents, of the `present` that the week holds now.
	pub shared: usize,
	pub present: usize,
	/// The week has had them, but went back to work from before them. They may have been dropped under its name by mistake.
	pub is_disowned: bool,
	/// Their times or their sizes show that they are the very same files.
	pub is_copy: bool,
	/// Most of them lie where that very version did, so the same pupils handed them in.
	pub is_in_place: bool,
	pub has_new_programs: bool,
	/// Each new program lies where a known file did.
	pub adds_only_corrections: bool,
	/// Some of what the week holds now is not among them.
	pub has_lost_some: bool,
	/// They hold a version that the week has since replaced.
	pub has_older: bool,
}

/// The programs, or the documents of a week that has none.
fn work<'a>(files: impl Iterator<Item = &'a Found>) -> Vec<&'a Found> {
	let files = files.filter(|file| !file.body.fingerprint.is_empty() && !file.is_empty());
	let (programs, documents): (Vec<&Found>, _) = files.partition(|file| file.content.is_work());
	if programs.is_empty() {
		documents
	} else {
		programs
	}
}

/// Without the folders above the pupil's, which a second download may call otherwise.
fn place_of(path: &str) -> String {
	path.rsplit('/').take(2).collect::<Vec<_>>().join("/")
}

impl KnownWork {
	pub fn read(results: &WeekResults) -> Result<KnownWork> {
		Ok(match results {
			WeekResults { history: Some(path), .. } => KnownWork::of_history(&History::read_only(path)?),
			WeekResults { record: Some(path), .. } => KnownWork::of_record(&RecordTable::read_only(path)?),
			WeekResults { files: Some(path), marks: Some(marks), .. } => {
				KnownWork::of_table(&FileTable::read_only(path)?, marks)
			}
			_ => KnownWork::default(),
		})
	}

	pub fn of_history(history: &History) -> KnownWork {
		let present = work(history.present_files()).into_iter().map(Found::short_fingerprint).collect();
		let files = history.present_files().cloned().collect();
		let mut known = KnownWork { present, files, has_history: true, ..KnownWork::default() };
		for (rank, file) in history.versions().enumerate() {
			known.ranks.entry(file.short_fingerprint()).or_insert(rank);
			known.versions.entry(file.short_fingerprint()).or_default().extend(file.body.modified);
			known.places.entry(place_of(&file.shown())).or_default().insert(file.short_fingerprint());
		}
		known
	}

	/// A record does not show which versions are still there, so it is taken to have those that count.
	fn of_record(record: &RecordTable) -> KnownWork {
		let mut known = KnownWork::default();
		for row in record.rows().into_iter().flatten() {
			known.versions.extend(row.versions.into_iter().map(|version| (version, HashSet::new())));
			known.present.extend(row.latest.map(|latest| latest.version).filter(|version| !version.is_empty()));
		}
		known
	}

	fn of_table(table: &FileTable, marks: &Path) -> KnownWork {
		let places: HashMap<_, _> = table.rows().iter().map(|row| (place_of(&row.file), HashSet::new())).collect();
		KnownWork {
			present: places.keys().cloned().collect(),
			places,
			marked: files::modified(marks),
			..KnownWork::default()
		}
	}

	/// How many different contents the week holds now.
	pub fn count(&self) -> usize {
		self.present.iter().collect::<HashSet<_>>().len()
	}

	pub fn has_fingerprints(&self) -> bool {
		!self.versions.is_empty()
	}

	pub fn has(&self, file: &Found) -> bool {
		match self.marked {
			Some(marked) => self.has_place_of(file) && file.body.modified <= Some(marked),
			None => self.versions.contains_key(&file.short_fingerprint()),
		}
	}

	fn has_place_of(&self, file: &Found) -> bool {
		self.places.contains_key(&place_of(&file.shown()))
	}

	pub fn overlap(&self, all: &[Found]) -> Overlap {
		let files = work(all.iter());
		let (known, new): (Vec<&Found>, Vec<&Found>) = files.into_iter().partition(|file| self.has(file));
		let lengths: HashMap<String, u64> =
			known.iter().map(|file| (file.short_fingerprint(), file.body.length)).collect();
		let are_many = lengths.len() >= FEWEST_COPIES && lengths.values().sum::<u64>() >= FEWEST_BYTES;
		let present: HashSet<&String> = self.present.iter().collect();
		let still_present = lengths.keys().filter(|version| present.contains(version)).count();
		let has_lost_some = still_present < present.len();
		Overlap {
			shared: if self.marked.is_some() { known.len() } else { lengths.len() },
			present: present.len(),
			is_disowned: self.last_rank(lengths.keys()) > self.last_rank(self.present.iter())
				&& 2 * still_present < present.len(),
			is_copy: are_many || self.with_same_times(known.iter().copied()) >= FEWEST_WITH_SAME_TIMES,
			is_in_place: 2 * known.iter().filter(|file| self.lay_there(file)).count() > known.len(),
			adds_only_corrections: new.iter().all(|file| self.has_place_of(file)),
			has_new_programs: !new.is_empty(),
			has_lost_some,
			has_older: self.has_history && has_lost_some && still_present < lengths.len(),
		}
	}

	/// The files that the week has never had: documents too, and a program that is the same as a classmate's. A file that
	/// has only moved keeps its time, and has left its old place.
	pub fn unseen<'a>(&self, files: &'a [Found]) -> Vec<&'a Found> {
		if !self.has_history {
			return work(files.iter()).into_iter().filter(|file| !self.has(file)).collect();
		}
		let sent = files.iter().filter(|file| !file.body.fingerprint.is_empty());
		let (in_place, others): (Vec<&Found>, Vec<&Found>) = sent.partition(|file| self.lay_there(file));
		let still_there: HashSet<&String> = in_place.iter().map(|file| &file.body.fingerprint).collect();
		let has_moved = |file: &Found| {
			!self.has_place_of(file) && self.has_known_time(file) && !still_there.contains(&file.body.fingerprint)
		};
		others.into_iter().filter(|file| !has_moved(file)).collect()
	}

	fn has_known_time(&self, file: &Found) -> bool {
		let times = self.versions.get(&file.short_fingerprint());
		times.zip(file.body.modified).map_or(false, |(times, time)| times.contains(&time))
	}

	fn lay_there(&self, file: &Found) -> bool {
		self.places.get(&place_of(&file.shown())).map_or(false, |versions| versions.contains(&file.short_fingerprint()))
	}

	fn last_rank<'a>(&self, versions: impl Iterator<Item = &'a String>) -> Option<usize> {
		versions.filter_map(|version| self.ranks.get(version).copied()).max()
	}

	/// How many different versions are there with a time that they have had before.
	pub fn with_same_times<'a>(&self, files: impl Iterator<Item = &'a Found>) -> usize {
		files.filter(|file| self.has_known_time(file)).map(Found::short_fingerprint).collect::<HashSet<_>>().len()
	}
}

impl Overlap {
	/// Whether one in so many of the known files is there.
	pub fn has_one_in(&self, parts: usize) -> bool {
		self.shared > 0 && parts * self.shared >= self.present
	}
}
