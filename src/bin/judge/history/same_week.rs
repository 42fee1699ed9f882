//! Knows a week again when it has been renamed, or downloaded a second time. Only the programs in it can show that.

use super::log::History;
use super::record_table::RecordTable;
use super::results::{IsReport, Shelf, WeekResults};
use crate::base::{text, Result};
use crate::intake::Found;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::SystemTime;

/// Nobody hands in so many bytes of the same programs in two weeks by chance.
const TELLING_BYTES: u64 = 2000;
/// What a browser or a file manager adds to the name of a second copy, beside a number in brackets.
const COPY_WORDS: [&str; 3] = ["copy", "副本", "复件"];

/// The programs of a week that has results.
pub(super) struct KnownWork {
	/// Every version that was seen, by its short fingerprint, with the times that it has had.
	versions: HashMap<String, HashSet<SystemTime>>,
	/// Where they lay.
	places: HashSet<String>,
	/// The versions that it holds now.
	present: HashSet<String>,
}

/// What some files have in common with that.
struct Overlap {
	/// Different programs.
	shared: usize,
	/// Their times or their sizes show that they are the very same files.
	is_copy: bool,
	/// All else lies where a known program did. Next week's folder may hold this week's work too, but not only that.
	adds_only_corrections: bool,
}

/// The week whose results these files should have, for a name that has no history.
pub fn earlier_name(shelf: &Shelf, name: &str, files: &[Found]) -> Option<String> {
	let mut fitting = Vec::new();
	for (week, results) in shelf.results.iter().filter(|(week, _)| *week != name) {
		// Another week's damaged file does not stop this one. The term tells of it.
		let known = KnownWork::read(results).unwrap_or_else(|_| KnownWork::of_files(&[]));
		let overlap = known.overlap(files);
		if overlap.is_enough(known.present.len(), is_named_alike(week, name), !shelf.folders.contains_key(week)) {
			fitting.push((overlap.shared, week));
		}
	}
	fitting.into_iter().max().map(|(_, week)| week.clone())
}

/// The folder or archive that has taken this one's place, if this one has not changed since.
pub fn later_download(shelf: &Shelf, name: &str, is_report: IsReport) -> Option<PathBuf> {
	if shelf.results.contains_key(name) {
		return None;
	}
	shelf.results.iter().find_map(|(week, results)| {
		let later = shelf.folders.get(week)?.last()?;
		let history = History::read_only(results.history.as_ref()?).ok()?;
		shelf.is_earlier_download(name, &history, is_report).then(|| later.clone())
	})
}

/// One is the other with something added, or both have a number in brackets. `week1` and `week10` are not alike.
fn is_named_alike(one: &str, other: &str) -> bool {
	let is_numeral = |letter: char| letter.is_numeric() || "一二三四五六七八九十".contains(letter);
	let extends =
		|long: &str, short: &str| long.strip_prefix(short).map_or(false, |rest| !rest.starts_with(is_numeral));
	extends(one, other) || extends(other, one) || are_named_as_copies(one, other)
}

pub(super) fn are_named_as_copies(one: &str, other: &str) -> bool {
	without_copy_marks(one) == without_copy_marks(other)
}

fn without_copy_marks(name: &str) -> String {
	let name = text::narrowed(name).to_lowercase();
	let mut rest = name.as_str();
	loop {
		rest = rest.trim_end_matches([' ', '-', '_']);
		let numbered =
			rest.strip_suffix(')').and_then(|it| it.trim_end_matches(|it: char| it.is_ascii_digit()).strip_suffix('('));
		match numbered.or_else(|| COPY_WORDS.iter().find_map(|word| rest.strip_suffix(word))) {
			Some(shorter) => rest = shorter,
			None => return rest.into(),
		}
	}
}

fn is_program(file: &&Found) -> bool {
	file.content.is_work() && !file.content.is_closed() && !file.is_empty()
}

/// Without the folders above the pupil's, which a second download may call otherwise.
fn place_of(file: &Found) -> String {
	file.parts[file.parts.len().saturating_sub(2)..].join("/")
}

impl KnownWork {
	fn read(results: &WeekResults) -> Result<KnownWork> {
		match (&results.history, &results.record) {
			(Some(path), _) => Ok(KnownWork::of_history(&History::read_only(path)?)),
			(None, Some(path)) => Ok(KnownWork::of_record(&RecordTable::read_only(path)?)),
			(None, None) => Ok(KnownWork::of_files(&[])),
		}
	}

	pub fn of_history(history: &History) -> KnownWork {
		let present = history.present_files().filter(is_program).map(Found::short_fingerprint).collect();
		KnownWork { present, ..KnownWork::of_files(&history.versions().filter(is_program).collect::<Vec<_>>()) }
	}

	fn of_record(record: &RecordTable) -> KnownWork {
		let mut known = KnownWork::of_files(&[]);
		for row in record.rows().into_iter().flatten() {
			known.versions.extend(row.versions.into_iter().map(|version| (version, HashSet::new())));
			known.present.extend(row.latest.map(|latest| latest.version).filter(|version| !version.is_empty()));
		}
		known
	}

	fn of_files(files: &[&Found]) -> KnownWork {
		let mut versions = HashMap::<String, HashSet<SystemTime>>::new();
		for file in files {
			versions.entry(file.short_fingerprint()).or_default().extend(file.body.modified);
		}
		KnownWork { versions, places: files.iter().map(|file| place_of(file)).collect(), present: HashSet::new() }
	}

	/// Whether most of each week's programs are in the other.
	pub fn is_mostly(&self, other: &KnownWork) -> bool {
		let is_in = |one: &KnownWork, other: &KnownWork| {
			2 * one.present.iter().filter(|version| other.versions.contains_key(*version)).count() > one.present.len()
		};
		is_in(self, other) && is_in(other, self)
	}

	fn overlap(&self, files: &[Found]) -> Overlap {
		let (mut lengths, mut same_times, mut adds_only_corrections) = (HashMap::new(), HashSet::new(), true);
		for file in files.iter().filter(is_program) {
			let version = file.short_fingerprint();
			match self.versions.get(&version) {
				Some(times) => {
					if file.body.modified.map_or(false, |time| times.contains(&time)) {
						same_times.insert(version.clone());
					}
					lengths.insert(version, file.body.length);
				}
				None => adds_only_corrections &= self.places.contains(&place_of(file)),
			}
		}
		let is_copy = 2 * same_times.len() > lengths.len() || lengths.values().sum::<u64>() >= TELLING_BYTES;
		Overlap { shared: lengths.len(), is_copy, adds_only_corrections }
	}
}

impl Overlap {
	/// The more the names and the folders suggest it, the fewer of the `known` programs need to be there.
	fn is_enough(&self, known: usize, is_named_alike: bool, has_folder_gone: bool) -> bool {
		let has_part = |parts: usize| self.shared > 0 && parts * self.shared >= known;
		if is_named_alike || has_folder_gone && self.is_copy {
			has_part(4)
		} else if has_folder_gone || self.is_copy && self.adds_only_corrections {
			has_part(2)
		} else {
			false
		}
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_second_download_is_named_alike_and_another_week_is_not() {
		for [one, other] in
			[["w1", "w1 (1)"], ["作业（1）", "作业(2)"], ["w1 - Copy (2)", "w1 - 副本"], ["第1周订正", "第1周"]]
		{
			assert!(is_named_alike(one, other), "{one}");
		}
		for [one, other] in [["w1", "w10"], ["w1", "w2"], ["作业十", "作业十二"], ["w1 (1)", "w2 (1)"]] {
			assert!(!is_named_alike(one, other), "{one}");
		}
	}
}
