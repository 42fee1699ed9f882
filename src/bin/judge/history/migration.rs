//! Takes in first marks that only older results tell of: a record from before the history, or marks from before any
//! record. Their rows are noted in the history once, and are read from there ever after.

use super::facts::Fact;
use super::first_marks::{Counted, Today};
use super::log::History;
use super::marks_table;
use super::past::Past;
use super::record::{Attempt, RecordRow};
use super::record_table::RecordTable;
use super::tracks::TrackId;
use super::week::Figure;
use crate::base::table::{Column, Table};
use crate::base::{date, files, words, Result};
use crate::intake::{Class, Directory, Entry, FileTable, PupilId, Seat, Work};
use crate::model::score::Score;
use crate::problems::Catalogue;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Stands for the fingerprint of work that only a marks CSV tells of.
const UNKNOWN_VERSION: &str = "unknown";

/// The drops that are given to versions which are older than the history.
const OLD_FIRST: usize = 0;
const OLD_OTHER: usize = 1;
const OLD_LATEST: usize = 2;

static STATED_POINTS: [Column; 2] = [Column::typed("problem", "题目 题名"), Column::typed("in_force", "")];

/// Older results, and the history that may not have them yet.
pub struct OldResults<'a> {
	pub record: Option<&'a RecordTable>,
	pub marks: Option<&'a Path>,
	pub files: Option<&'a FileTable>,
	pub problems: Option<&'a Path>,
}

/// What the history lacks of them.
pub struct Import {
	pub facts: Vec<Fact>,
	/// A history once had these facts.
	pub shows_a_loss: bool,
}

/// The old rows, each in the cell that it belongs to today.
pub(super) struct OldMarks<'a> {
	by_seat: HashMap<Seat, &'a RecordRow>,
	without_seat: Vec<&'a RecordRow>,
	dates: HashMap<(PupilId, &'a str), &'a str>,
}

impl OldResults<'_> {
	/// It is asked before today's files are noted.
	pub fn import(&self, history: &History) -> Result<Import> {
		let (rows, shows_a_loss) = match self.record {
			Some(record) if !history.is_empty() => {
				let rows = unknown_to(history, record.rows_as_written().into_iter().flatten());
				let has_lost_rows = !rows.is_empty();
				(rows, has_lost_rows && record.shows_a_history())
			}
			Some(record) if !record.is_empty() => {
				(record.rows().into_iter().collect::<Result<_>>()?, record.shows_a_history())
			}
			Some(_) => return Ok(self.import_without_record()),
			None => (Vec::new(), false),
		};
		Ok(Import { facts: rows.into_iter().map(|row| Fact::Old(Box::new(row))).collect(), shows_a_loss })
	}

	fn import_without_record(&self) -> Import {
		let written = self.marks.and_then(files::modified);
		let shows_a_loss = written.is_some() && shows_a_history(None, self.files);
		Import { facts: written.map(Fact::MarkedBefore).into_iter().collect(), shows_a_loss }
	}

	/// Marks name no file, so this waits until each cell's file is known. Their score is the first mark where the file is
	/// newer than they are, or has gone.
	pub fn import_marks(&self, history: &mut History, class: &Class, work: &Work, catalogue: &Catalogue) -> Result<()> {
		let is_done = history.last_marking().is_some() || old_rows(history).next().is_some();
		let (path, written) = match (self.marks, marked_before(history)) {
			(Some(path), Some((_, time))) if !is_done => (path, time),
			_ => return Ok(()),
		};
		let (directory, points, mut facts) = (Directory::of(class), stated_points(self.problems), Vec::new());
		for marks in marks_table::read(path)?.rows {
			for cell in marks.cells {
				let mut row = RecordRow {
					pupil: marks.pupil.clone(),
					number: marks.number.clone(),
					points: points.get(&words::key(&cell.problem)).copied().unwrap_or_default(),
					problem: cell.problem,
					is_set: true,
					first: None,
					latest: None,
					versions: Vec::new(),
				};
				let entry = seat_by_names(&row, &directory, catalogue).and_then(|seat| work.entries.get(&seat));
				let file = entry.and_then(|entry| entry.files().first()).map(|&id| &class.files[id].file);
				let is_replaced = !matches!(entry, Some(Entry::Manual(_)))
					&& file.map_or(true, |it| it.body.modified > Some(written));
				if let (Figure::Known(score), true) = (cell.latest, is_replaced && cell.verdict.has_score()) {
					let first = Attempt {
						score,
						date: date::of(written),
						mistakes: None,
						file: String::new(),
						version: UNKNOWN_VERSION.into(),
					};
					row.latest =
						Some(Attempt { file: file.map(|file| file.shown()).unwrap_or_default(), ..first.clone() });
					row.first = Some(first);
				}
				facts.push(Fact::Old(Box::new(row)));
			}
		}
		history.note(facts)
	}
}

/// For a week that has marks. Every release that seals the table of files writes a record too.
pub(super) fn shows_a_history(record: Option<&RecordTable>, files: Option<&FileTable>) -> bool {
	record.map_or_else(|| files.map_or(false, FileTable::is_sealed), RecordTable::shows_a_history)
}

/// Those that an older copy of the history lacks.
fn unknown_to(history: &History, rows: impl Iterator<Item = RecordRow>) -> Vec<RecordRow> {
	let old = old_rows(history).filter_map(|(_, row)| Some(row.first.as_ref()?.version.clone()));
	let known: HashSet<String> = history.versions().map(|file| file.short_fingerprint()).chain(old).collect();
	let is_unknown = |first: &Attempt| first.version.starts_with('v') && !known.contains(&first.version);
	rows.filter(|row| row.first.as_ref().map_or(false, is_unknown)).collect()
}

/// By the keys of the problems' names, from a table of problems. Its `in_force` begins with the points.
pub(super) fn stated_points(path: Option<&Path>) -> HashMap<String, Score> {
	let table = match path.map(|path| Table::read_only(path, &STATED_POINTS)) {
		Some(Ok(table)) => table,
		_ => return HashMap::new(),
	};
	let entry = |row| {
		Some((words::key(table.get(row, "problem")), Score::read(table.get(row, "in_force").split(' ').next()?)?))
	};
	table.rows.iter().filter_map(entry).collect()
}

/// For a week that has no history yet. A date in the future is some computer's wrong clock.
pub(super) fn has_work_after(marks: &Path, sent: &[PathBuf]) -> bool {
	let since = files::modified(marks)..Some(SystemTime::now());
	sent.iter().map(|path| files::modified(path)).any(|time| time != since.start && since.contains(&time))
}

/// Each with the drop that took it in.
pub(super) fn old_rows(history: &History) -> impl Iterator<Item = (usize, &RecordRow)> {
	history.facts().filter_map(|(drop, fact)| match fact {
		Fact::Old(row) => Some((drop, &**row)),
		_ => None,
	})
}

pub(super) fn marked_before(history: &History) -> Option<(usize, SystemTime)> {
	history.facts().find_map(|(drop, fact)| match fact {
		Fact::MarkedBefore(time) => Some((drop, *time)),
		_ => None,
	})
}

fn pupil_by_names(row: &RecordRow, directory: &Directory) -> Option<PupilId> {
	let label = format!("{} {}", row.pupil, row.number);
	let called = |name: &str| directory.only_one_called(name.trim());
	called(&label).or_else(|| called(&row.pupil)).or_else(|| called(&row.number))
}

fn seat_by_names(row: &RecordRow, directory: &Directory, catalogue: &Catalogue) -> Option<Seat> {
	Some(Seat { pupil: pupil_by_names(row, directory)?, problem: catalogue.choose(&row.problem).ok()?.id })
}

/// Finds the files that old rows speak of.
struct OldFiles<'a> {
	past: &'a Past,
	/// By the short fingerprint that each first had.
	by_version: HashMap<String, Vec<TrackId>>,
}

impl<'a> OldFiles<'a> {
	fn of(history: &History, past: &'a Past) -> OldFiles<'a> {
		let mut by_version = HashMap::<String, Vec<TrackId>>::new();
		if old_rows(history).next().is_some() {
			for (id, track) in past.tracks.all.entries() {
				by_version.entry(track.first_file().short_fingerprint()).or_default().push(id);
			}
		}
		OldFiles { past, by_version }
	}

	fn at_path(&self, attempt: &Option<Attempt>, drop: usize) -> Option<TrackId> {
		self.past.tracks.called(&attempt.as_ref()?.file, drop)
	}

	/// Its pupil may have been renamed, with their folder, since the row was written.
	fn with_content(&self, attempt: &Option<Attempt>) -> Option<TrackId> {
		match self.by_version.get(&attempt.as_ref()?.version)?[..] {
			[only] => Some(only),
			_ => None,
		}
	}

	/// The file whose pupil and problem are the row's today. With `None`, only the row's names tell.
	fn of_row(&self, row: &RecordRow, drop: usize) -> Option<TrackId> {
		let is_used = |&track: &TrackId| !self.past.files[track].hand_in.is_ignored;
		let by_path = self.at_path(&row.first, drop).or_else(|| self.at_path(&row.latest, drop).filter(is_used));
		match pupil_by_names(row, &self.past.directory) {
			Some(_) => by_path,
			None => by_path.or_else(|| self.with_content(&row.latest).filter(is_used)),
		}
	}

	fn pupil(&self, row: &RecordRow, drop: usize) -> Option<PupilId> {
		match self.of_row(row, drop) {
			Some(track) => self.past.files[track].hand_in.pupil,
			None => pupil_by_names(row, &self.past.directory),
		}
	}

	fn seat(&self, row: &RecordRow, drop: usize, today: &Today) -> Option<Seat> {
		let file = self.of_row(row, drop).map(|track| &self.past.files[track]);
		let placed = file.and_then(|file| today.placed[file.today?].problem().or(file.hand_in.sure_problem()));
		let named = today.catalogue.choose(&row.problem).ok().map(|choice| choice.id);
		let problem = match file.map(|file| &file.hand_in) {
			Some(hand_in) if hand_in.is_ignored => None,
			// One document may hold several problems.
			Some(hand_in) if hand_in.language().is_none() => named.or(placed),
			_ => placed.or(named),
		};
		Some(Seat { pupil: self.pupil(row, drop)?, problem: problem? }).filter(|seat| today.marks.contains_key(seat))
	}
}

/// Puts the files that the older results had seen before those that they had not, and a first version before the rest.
pub(super) fn backdate(past: &mut Past, history: &History) {
	let (old_files, mut drops) = (OldFiles::of(history, past), HashMap::new());
	let mut by_pupil = HashMap::<(Option<PupilId>, usize), Vec<(TrackId, String)>>::new();
	for (version, tracks) in &old_files.by_version {
		for &track in tracks {
			let key = (past.files[track].hand_in.pupil, past.tracks.all[track].steps[0].drop);
			by_pupil.entry(key).or_default().push((track, version.clone()));
		}
	}
	for (drop, row) in old_rows(history) {
		let own = by_pupil.get(&(old_files.pupil(row, drop), drop)).map_or(&[][..], Vec::as_slice);
		for (track, version) in own {
			drops.extend(old_drop(row, version, own).map(|drop| (*track, drop)));
		}
	}
	if let Some((drop, written)) = marked_before(history) {
		let older = past
			.tracks
			.all
			.entries()
			.filter(|(_, it)| it.steps[0].drop == drop && it.first_file().body.modified <= Some(written));
		drops.extend(older.map(|(track, _)| (track, OLD_OTHER)));
	}
	for (track, drop) in drops {
		past.tracks.all[track].steps[0].drop = drop;
	}
}

/// Versions that came with the first may still be chosen in its place, if it can be run again too.
fn old_drop(row: &RecordRow, version: &str, own: &[(TrackId, String)]) -> Option<usize> {
	let is_version_of =
		|attempt: &Option<Attempt>, version: &str| attempt.as_ref().map_or(false, |it| it.version == version);
	let is_first_at_hand = own.iter().any(|(_, version)| is_version_of(&row.first, version));
	if is_version_of(&row.first, version) {
		Some(OLD_FIRST)
	} else if is_version_of(&row.latest, version) {
		Some(OLD_LATEST)
	} else if row.versions.iter().any(|known| known == version) {
		Some(if is_first_at_hand && row.corrected().is_none() { OLD_FIRST } else { OLD_OTHER })
	} else {
		None
	}
}

impl<'a> OldMarks<'a> {
	pub fn of(history: &'a History, past: &Past, today: &Today) -> OldMarks<'a> {
		let old_files = OldFiles::of(history, past);
		let mut marks = OldMarks { by_seat: HashMap::new(), without_seat: Vec::new(), dates: HashMap::new() };
		let mut rows: Vec<(usize, &RecordRow)> = old_rows(history).collect();
		// A row that still has its own pupil outranks one that was found by its content, or has no mark.
		rows.sort_by_cached_key(|(_, row)| (row.first.is_none(), pupil_by_names(row, &past.directory).is_none()));
		for (drop, row) in rows {
			match old_files.seat(row, drop, today) {
				Some(seat) => marks.add(seat, row),
				None if row.first.is_some() && old_files.of_row(row, drop).is_none() => marks.without_seat.push(row),
				None => {}
			}
		}
		marks
	}

	fn add(&mut self, seat: Seat, row: &'a RecordRow) {
		self.by_seat.entry(seat).or_insert(row);
		for attempt in row.first.iter().chain(&row.latest) {
			self.dates.insert((seat.pupil, &attempt.version), &attempt.date);
		}
	}

	/// `None` if the history has that first version, or there is none. Without its bytes, it follows only the points.
	pub fn first(&self, seat: Seat, in_history: Option<&Counted>, points: Score) -> Option<Attempt> {
		let row = self.by_seat.get(&seat)?;
		// A score for work on paper that was not yet corrected is still in the table of files.
		let has_file = |attempt: &Attempt| !attempt.version.is_empty();
		let first = row.first.as_ref().filter(|&first| has_file(first) || row.latest.iter().any(has_file))?;
		let is_it =
			|it: &Counted| it.hand_in.arrival.drop == OLD_FIRST || it.hand_in.file.short_fingerprint() == first.version;
		if in_history.map_or(false, is_it) {
			return None;
		}
		Some(Attempt { score: first.score.scaled(row.points, points).min(points), ..first.clone() })
	}

	/// Those that only the old row knows come first.
	pub fn with_versions(&self, seat: Seat, versions: &[String]) -> Vec<String> {
		let old = self.by_seat.get(&seat).into_iter().flat_map(|row| &row.versions);
		old.filter(|version| !versions.contains(version)).chain(versions).cloned().collect()
	}

	pub fn date(&self, pupil: PupilId, version: &str) -> Option<String> {
		self.dates.get(&(pupil, version)).map(|date| date.to_string())
	}

	pub fn without_seat(&self) -> Vec<RecordRow> {
		self.without_seat.iter().map(|&row| row.clone()).collect()
	}
}
