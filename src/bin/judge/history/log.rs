//! The history's file. Each entry is added at its end in one write, and nothing in it is ever changed.

use super::basis::Snapshot;
use super::facts::{self, Fact, RosterName, TypedChoice, WeekListing};
use crate::base::output_file::OutputFile;
use crate::base::{files, fingerprint, text, Result};
use crate::intake::roster::Member;
use crate::intake::{Arrival, Content, Found, TypedRow};
use crate::model::score::Score;
use crate::model::source::LONGEST_SOURCE;
use crate::problems::Assignment;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

const OPENING: &str = "judge-history\t";
const FORMAT: &str = "1";
const CLOSING: &str = "end\t";

messages! {
	damaged(path, line)
		"the history {path} is damaged at line {line}. Put back a copy of it. If you have none, rename it; the first marks are then taken from the record"
		"历史文件 {path} 的第 {line} 行已损坏。请用备份替换它；如果没有备份，请给它改名，首次成绩将取自订正记录"
	too_new(path) "a newer judge wrote the history {path}; use that one" "历史文件 {path} 是更新版本的 judge 写的，请使用那个版本"
}

#[derive(Default)]
pub struct History {
	/// Without one, it lasts for this run only.
	path: Option<PathBuf>,
	entries: Vec<LogEntry>,
	sources: HashMap<String, Arc<[u8]>>,
	/// As the last entry leaves them, by their paths.
	files: BTreeMap<String, Found>,
	members: BTreeSet<RosterName>,
	choices: BTreeSet<TypedChoice>,
	points: HashMap<String, Score>,
	/// Files have come or choices were typed since the marks were last written.
	has_changed: bool,
}

pub(super) struct LogEntry {
	pub drop: usize,
	pub time: SystemTime,
	pub facts: Vec<Fact>,
}

impl History {
	pub fn path_beside(record: &Path) -> PathBuf {
		let is_csv = record.extension().map_or(false, |extension| extension.eq_ignore_ascii_case("csv"));
		let mut path = if is_csv { record.with_extension("") } else { record.into() }.into_os_string();
		path.push(".history");
		path.into()
	}

	/// A file that does not exist is an empty history. One that could not be added to is refused now.
	pub fn open(path: &Path) -> Result<History> {
		OutputFile::check(path)?;
		Ok(History { path: Some(path.into()), ..History::read_only(path)? })
	}

	pub fn read_only(path: &Path) -> Result<History> {
		let mut history = History::default();
		if path.is_file() {
			history.read(&text::clean(&files::read(path)?), &text::path(path))?;
		}
		Ok(history)
	}

	/// An entry with no closing line was interrupted, and the next drop has noted its facts again.
	fn read(&mut self, content: &str, path: &str) -> Result<()> {
		let mut open: Vec<&str> = Vec::new();
		// A power cut can leave zeros at the end of a file.
		for (line, number) in content.lines().map(|line| line.trim_end_matches('\0')).zip(1..) {
			let checksum = line.strip_prefix(CLOSING).filter(|sum| sum.len() == fingerprint::LENGTH);
			if line.starts_with(OPENING) {
				open = vec![line];
			} else if let Some(checksum) = checksum {
				let lines = std::mem::take(&mut open);
				if lines.is_empty() || fingerprint::of(lines.join("\n").as_bytes()) != checksum {
					return Err(damaged(path, number - lines.len()));
				} else if lines[0].split('\t').nth(1) != Some(FORMAT) {
					return Err(too_new(path));
				}
				self.read_entry(&lines).ok_or_else(|| damaged(path, number - lines.len()))?;
			} else if !open.is_empty() {
				open.push(line);
			} else if !OPENING.starts_with(line.trim()) {
				return Err(damaged(path, number));
			}
		}
		Ok(())
	}

	fn read_entry(&mut self, lines: &[&str]) -> Option<()> {
		let time = facts::read_time(lines[0].split('\t').nth(2)?)?;
		self.apply(time, lines[1..].iter().map(|line| Fact::read(line)).collect::<Option<_>>()?);
		let lacks_bytes = |fact: &Fact| match fact {
			Fact::File(Found { content: Content::Program(_), body, .. }) => {
				body.bytes.is_none() && body.length <= LONGEST_SOURCE
			}
			_ => false,
		};
		(!self.entries.last()?.facts.iter().any(lacks_bytes)).then_some(())
	}

	/// Two runs at once may both note a fact, so noting it again changes nothing.
	fn apply(&mut self, time: SystemTime, mut facts: Vec<Fact>) {
		for fact in &mut facts {
			match fact {
				Fact::Source(fingerprint, bytes) => {
					self.sources.insert(fingerprint.clone(), bytes.clone());
				}
				Fact::File(file) => {
					file.body.bytes = self.sources.get(&file.body.fingerprint).cloned();
					self.files.insert(file.shown(), file.clone());
					self.has_changed = true;
				}
				Fact::Gone(path) => {
					self.files.remove(path);
				}
				Fact::Member(member) => {
					self.members.insert(member.clone());
				}
				Fact::Typed(choice) => {
					self.choices.insert(choice.clone());
					self.has_changed = true;
				}
				Fact::Cleared(choice) => {
					self.choices.remove(choice);
				}
				Fact::Points(problem, points) => {
					self.points.insert(problem.clone(), *points);
				}
				Fact::Marked(..) => self.has_changed = false,
				Fact::Copy(_) | Fact::Old(_) | Fact::MarkedBefore(_) => {}
			}
		}
		self.entries.push(LogEntry { drop: Arrival::FIRST_DROP + self.entries.len(), time, facts });
	}

	pub(super) fn note(&mut self, facts: Vec<Fact>) -> Result<()> {
		if facts.is_empty() {
			return Ok(());
		}
		let time = SystemTime::now();
		if let Some(path) = &self.path {
			let opening = format!("{OPENING}{FORMAT}\t{}", facts::written_time(time));
			let lines: Vec<String> = [opening].into_iter().chain(facts.iter().map(Fact::line)).collect();
			append(path, &lines.join("\n")).map_err(|error| files::unwritable(path, &error))?;
		}
		self.apply(time, facts);
		Ok(())
	}

	/// Notes what has changed. `rows` is `None` if this run has no table of files. `old` comes from `migration`.
	pub fn note_drop(
		&mut self,
		files: &[Found],
		roster: &[Member],
		rows: Option<&[TypedRow]>,
		old: Vec<Fact>,
	) -> Result<()> {
		let mut facts = self.changed_files(files);
		facts.extend(old);
		// What holds no work was dropped by mistake.
		if facts.is_empty() && self.is_empty() {
			return Ok(());
		}
		let members =
			roster.iter().map(|member| RosterName { name: member.name.clone(), number: member.number.clone() });
		facts.extend(members.filter(|member| !self.members.contains(member)).map(Fact::Member));
		facts.extend(rows.map(|rows| self.changed_choices(rows)).unwrap_or_default());
		self.note(facts)
	}

	/// `rows` are as they were saved, with today's paths.
	pub fn note_marking(&mut self, week: &str, seen: &Snapshot, basis: &str, rows: Option<&[TypedRow]>) -> Result<()> {
		let mut facts = rows.map(|rows| self.changed_choices(rows)).unwrap_or_default();
		let listing = WeekListing::of(week, &seen.listing);
		if self.has_changed || !facts.is_empty() || self.last_marking() != Some((&listing, basis)) {
			facts.push(Fact::Marked(listing, basis.into()));
		}
		self.note(facts)
	}

	pub fn note_points(&mut self, assignment: &Assignment) -> Result<()> {
		let points = assignment.tasks.iter().map(|task| (&task.problem.name, task.problem.settings.points));
		let changed = points.filter(|(problem, points)| self.points.get(*problem) != Some(points));
		self.note(changed.map(|(problem, points)| Fact::Points(problem.clone(), points)).collect())
	}

	pub fn note_copy(&mut self, week: &str, listing: &str) -> Result<()> {
		let listing = WeekListing::of(week, listing);
		if self.listings().any(|known| *known == listing) {
			return Ok(());
		}
		self.note(vec![Fact::Copy(listing)])
	}

	fn changed_files(&self, files: &[Found]) -> Vec<Fact> {
		let (mut facts, mut paths, mut sources) = (Vec::new(), HashSet::new(), HashSet::new());
		for file in files.iter().filter(|file| !file.body.fingerprint.is_empty()) {
			let (path, body) = (file.shown(), &file.body);
			if !paths.insert(path.clone()) {
				continue;
			}
			if let Some(bytes) = &body.bytes {
				if !self.sources.contains_key(&body.fingerprint) && sources.insert(&body.fingerprint) {
					facts.push(Fact::Source(body.fingerprint.clone(), bytes.clone()));
				}
			}
			let is_as_before =
				|known: &Found| known.body.fingerprint == body.fingerprint && known.body.modified == body.modified;
			if !self.files.get(&path).map_or(false, is_as_before) {
				facts.push(Fact::File(Found::at(&file.parts.join("/"), file.twin_folder.clone(), body.clone())));
			}
		}
		facts.extend(self.files.keys().filter(|path| !paths.contains(*path)).cloned().map(Fact::Gone));
		facts
	}

	fn changed_choices(&self, rows: &[TypedRow]) -> Vec<Fact> {
		let choices: BTreeSet<TypedChoice> = rows.iter().filter(|row| row.has_typing()).map(TypedChoice::of).collect();
		let cleared = self.choices.difference(&choices).cloned().map(Fact::Cleared);
		cleared.chain(choices.difference(&self.choices).cloned().map(Fact::Typed)).collect()
	}

	/// What the table of files last held, as it would be typed again.
	pub fn typed_rows(&self) -> Vec<String> {
		let row = |it: &TypedChoice| {
			[&it.file, &it.pupil, &it.problem, &it.score].map(|cell| text::printable(cell)).join(",")
		};
		self.choices.iter().map(row).collect()
	}

	pub fn is_empty(&self) -> bool {
		self.entries.is_empty()
	}

	pub(super) fn entries(&self) -> &[LogEntry] {
		&self.entries
	}

	/// Each with the drop that noted it.
	pub(super) fn facts(&self) -> impl Iterator<Item = (usize, &Fact)> {
		self.entries.iter().flat_map(|entry| entry.facts.iter().map(|fact| (entry.drop, fact)))
	}

	/// Every version that was seen.
	pub(super) fn versions(&self) -> impl Iterator<Item = &Found> {
		self.facts().filter_map(|(_, fact)| match fact {
			Fact::File(file) => Some(file),
			_ => None,
		})
	}

	pub(super) fn present_files(&self) -> impl Iterator<Item = &Found> {
		self.files.values()
	}

	/// With the fingerprint of their basis.
	pub(super) fn last_marking(&self) -> Option<(&WeekListing, &str)> {
		self.entries.iter().rev().flat_map(|entry| &entry.facts).find_map(|fact| match fact {
			Fact::Marked(listing, basis) => Some((listing, basis.as_str())),
			_ => None,
		})
	}

	pub fn has_seen(&self, listing: &str) -> bool {
		self.listings().any(|seen| seen.listing == listing)
	}

	pub(super) fn was_last_marked(&self, listing: &str) -> bool {
		self.last_marking().map_or(false, |(last, _)| last.listing == listing)
	}

	/// All that this week has been dropped as.
	pub(super) fn listings(&self) -> impl Iterator<Item = &WeekListing> {
		self.facts().filter_map(|(_, fact)| match fact {
			Fact::Marked(listing, _) | Fact::Copy(listing) => Some(listing),
			_ => None,
		})
	}
}

/// The line end in front closes whatever an interrupted run left.
fn append(path: &Path, entry: &str) -> std::io::Result<()> {
	let mut file = File::options().append(true).create(true).open(path)?;
	file.write_all(format!("\n{entry}\n{CLOSING}{}\n", fingerprint::of(entry.as_bytes())).as_bytes())?;
	file.sync_all()
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::base::scratch::Scratch;
	use crate::intake::FileBody;

	fn file(path: &str, bytes: &[u8]) -> Found {
		Found::at(path, None, FileBody::of(bytes, bytes.len() as u64, Some(SystemTime::now())))
	}

	fn versions(history: &History) -> Vec<(String, Vec<u8>)> {
		history.versions().map(|file| (file.shown(), file.body.bytes.as_deref().unwrap().to_vec())).collect()
	}

	/// The file after each of two drops.
	fn written(path: &Path) -> [Vec<u8>; 2] {
		[&b"first"[..], b"second"].map(|bytes| {
			History::open(path).unwrap().note_drop(&[file("a/sum.c", bytes)], &[], None, Vec::new()).unwrap();
			files::read(path).unwrap()
		})
	}

	#[test]
	fn any_bytes_and_any_path_come_back_even_with_other_line_ends() {
		let folder = Scratch::root().unwrap();
		let (path, bytes) = (folder.path().join("r.history"), Vec::from_iter((0..=255).chain(*b"\nend\t%41")));
		History::open(&path).unwrap().note_drop(&[file("学 100%/a\\b.c", &bytes)], &[], None, Vec::new()).unwrap();
		let saved = String::from_utf8(files::read(&path).unwrap()).unwrap();
		folder.write("r.history", format!("\u{feff}{}", saved.replace('\n', "\r\n")).as_bytes()).unwrap();
		assert_eq!(versions(&History::read_only(&path).unwrap()), [("学 100%/a\\b.c".to_string(), bytes)]);
	}

	#[test]
	fn a_write_that_stops_at_any_byte_loses_no_other_entry() {
		let folder = Scratch::root().unwrap();
		let path = folder.path().join("r.history");
		let [one, both] = written(&path);
		for cut in one.len()..both.len() - 1 {
			folder.write("r.history", &both[..cut]).unwrap();
			History::open(&path).unwrap().note_drop(&[file("a/sum.c", b"third")], &[], None, Vec::new()).unwrap();
			let found =
				Vec::from_iter(versions(&History::read_only(&path).unwrap()).into_iter().map(|(_, bytes)| bytes));
			assert_eq!(found, [b"first", b"third"], "{cut}");
		}
	}

	#[test]
	fn a_changed_byte_is_refused() {
		let folder = Scratch::root().unwrap();
		let path = folder.path().join("r.history");
		let [one, _] = written(&path);
		let closing = String::from_utf8_lossy(&one).rfind(CLOSING).unwrap();
		for at in 0..closing - 1 {
			let mut changed = one.clone();
			changed[at] ^= 1;
			folder.write("r.history", &changed).unwrap();
			assert!(History::read_only(&path).is_err(), "{at}");
		}
	}
}
