//! Knows a week again when it has been renamed, or downloaded a second time. Only the programs in it can show that.

use super::log::History;
use super::record_table::RecordTable;
use super::results::{IsReport, Shelf, WeekResults};
use crate::base::{text, Result};
use crate::intake::Found;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::time::SystemTime;

/// So many different programs are not the same in two weeks by chance, if they have the same times too.
const TELLING_WITH_TIMES: usize = 3;
/// Without that, it takes more of them, and longer ones.
const TELLING_PROGRAMS: usize = 5;
const TELLING_BYTES: u64 = 1500;
/// What a browser or a file manager adds to the name of a second copy, beside a number in brackets.
const COPY_WORDS: [&str; 3] = ["copy", "副本", "复件"];

/// The programs of a week that has results.
#[derive(Default)]
pub(super) struct KnownWork {
	/// Every version that was seen, by its short fingerprint, with the times that it has had.
	versions: HashMap<String, HashSet<SystemTime>>,
	/// Where they lay.
	places: HashSet<String>,
	/// How many different programs it holds now.
	count: usize,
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
		let known = KnownWork::read(results).unwrap_or_default();
		let overlap = known.overlap(files);
		if overlap.is_enough(known.count, is_named_alike(week, name), !shelf.folders.contains_key(week)) {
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
			(None, None) => Ok(KnownWork::default()),
		}
	}

	pub fn of_history(history: &History) -> KnownWork {
		let present: HashSet<String> =
			history.present_files().filter(is_program).map(Found::short_fingerprint).collect();
		let mut known = KnownWork { count: present.len(), ..KnownWork::default() };
		for file in history.versions().filter(is_program) {
			known.versions.entry(file.short_fingerprint()).or_default().extend(file.body.modified);
			known.places.insert(place_of(file));
		}
		known
	}

	fn of_record(record: &RecordTable) -> KnownWork {
		let (mut known, mut present) = (KnownWork::default(), HashSet::new());
		for row in record.rows().into_iter().flatten() {
			known.versions.extend(row.versions.into_iter().map(|version| (version, HashSet::new())));
			present.extend(row.latest.map(|latest| latest.version));
		}
		KnownWork { count: present.len(), ..known }
	}

	/// Whether these files hold most of this week's programs, and not by chance.
	pub fn is_copied_in(&self, files: &[Found]) -> bool {
		let overlap = self.overlap(files);
		overlap.is_copy && 2 * overlap.shared >= self.count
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
		let are_many = lengths.len() >= TELLING_PROGRAMS && lengths.values().sum::<u64>() >= TELLING_BYTES;
		let is_copy = are_many || same_times.len() >= TELLING_WITH_TIMES;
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
