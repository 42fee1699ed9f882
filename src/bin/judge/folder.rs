//! Works out who handed in what, from a folder as pupils really fill it.

use crate::language::{Language, Source};
use crate::problems::Problem;
use crate::{messages, names, text, Result};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const DEEPEST: usize = 8;

pub struct HandIn {
	pub problem: &'static Problem,
	pub path: PathBuf,
	pub language: Language,
	/// False if it is taken to be for the one problem that was set.
	named: bool,
}

pub struct Pupil {
	pub name: String,
	pub hand_ins: Vec<HandIn>,
}

pub struct Class {
	pub pupils: Vec<Pupil>,
	/// What was done about each file that was not simply marked.
	pub notes: Vec<String>,
}

struct Scan<'a> {
	root: &'a Path,
	chosen: &'a [&'static Problem],
	/// Our own output, should the teacher keep it among the homework.
	outputs: Vec<PathBuf>,
	pupils: BTreeMap<String, Vec<HandIn>>,
	notes: Vec<String>,
}

/// With no `chosen` problems, every problem counts.
pub fn scan(root: &Path, chosen: &[&'static Problem], outputs: &[&PathBuf]) -> Result<Class> {
	let outputs = outputs.iter().filter_map(|path| path.canonicalize().ok()).collect();
	let mut scan = Scan { root, chosen, outputs, pupils: BTreeMap::new(), notes: Vec::new() };
	for path in entries(root).map_err(|cause| messages::cannot_read(text::path(root), cause))? {
		scan.top_level(&path);
	}
	let mut pupils: Vec<Pupil> = std::mem::take(&mut scan.pupils)
		.into_iter()
		.map(|(name, all)| Pupil { name, hand_ins: scan.choose(all) })
		.collect();
	pupils.sort_by_cached_key(|pupil| text::natural_key(&pupil.name));
	Ok(Class { pupils, notes: scan.notes })
}

impl Scan<'_> {
	fn top_level(&mut self, path: &Path) {
		if path.canonicalize().map_or(false, |real| self.outputs.contains(&real)) {
			self.note(path, messages::own_output());
		} else if is_hidden(path) {
			self.note(path, messages::hidden());
		} else if path.is_dir() {
			let pupil = text::printable(&name_of(path));
			self.pupils.entry(pupil.clone()).or_default();
			self.pupils_folder(&pupil, path, None, 0);
		} else if let Some((stem, language)) = self.source(path) {
			let found = names::find_after_pupil(&stem);
			match pupil_in(&stem, found.as_ref()) {
				Some(pupil) => self.hand_in(&text::printable(pupil), path, language, found.map(|found| found.problem)),
				None => self.note(path, messages::no_pupil()),
			}
		}
	}

	/// `problem` is the one that the nearest folder so far is named for.
	fn pupils_folder(&mut self, pupil: &str, folder: &Path, problem: Option<&'static Problem>, depth: usize) {
		let paths = match entries(folder) {
			Ok(paths) => paths,
			Err(cause) => return self.note(folder, messages::unreadable(cause)),
		};
		for path in paths {
			if path.is_symlink() {
				self.note(&path, messages::link());
			} else if is_hidden(&path) {
				self.note(&path, messages::hidden());
			} else if path.is_dir() && depth == DEEPEST {
				self.note(&path, messages::too_deep());
			} else if path.is_dir() {
				let named = names::find(&name_of(&path)).map(|found| found.problem);
				self.pupils_folder(pupil, &path, named.or(problem), depth + 1);
			} else if let Some((stem, language)) = self.source(&path) {
				// The file's own name decides, unless it only repeats a part of the folder's: `frog_maze/maze.cpp`.
				let named = names::find(&stem).map(|found| found.problem);
				let named = named.filter(|named| problem.map_or(true, |outer| !outer.name.contains(named.name)));
				self.hand_in(pupil, &path, language, named.or(problem));
			}
		}
	}

	fn source(&mut self, path: &Path) -> Option<(String, Language)> {
		let name = name_of(path);
		let found = Language::of(&name).filter(|_| path.is_file());
		if found.is_none() {
			self.note(path, messages::not_a_source());
		}
		found.map(|(stem, language)| (stem.to_string(), language))
	}

	fn hand_in(&mut self, pupil: &str, path: &Path, language: Language, named: Option<&'static Problem>) {
		let problem = match (named, self.chosen) {
			(Some(problem), _) | (None, &[problem]) => problem,
			(None, _) => return self.note(path, messages::unrecognised()),
		};
		self.pupils.entry(pupil.to_string()).or_default();
		if !self.chosen.is_empty() && self.chosen.iter().all(|chosen| chosen.name != problem.name) {
			return self.note(path, messages::not_chosen(problem.name));
		}
		if let Err(message) = Source::read(path, language) {
			return self.note(path, messages::unreadable(message));
		}
		let hand_in = HandIn { problem, path: path.to_path_buf(), language, named: named.is_some() };
		self.pupils.entry(pupil.to_string()).or_default().push(hand_in);
	}

	/// Of several files for one problem, one that names it beats one that does not, and then the newest wins.
	fn choose(&mut self, mut candidates: Vec<HandIn>) -> Vec<HandIn> {
		let modified =
			|path: &Path| fs::metadata(path).and_then(|file| file.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
		candidates.sort_by_cached_key(|candidate| std::cmp::Reverse((candidate.named, modified(&candidate.path))));
		let mut chosen: Vec<HandIn> = Vec::new();
		for candidate in candidates {
			let problem = candidate.problem.name;
			if let Some(winner) = chosen.iter().find(|winner| winner.problem.name == problem) {
				self.note(&candidate.path, messages::second_candidate(problem, self.shown(&winner.path)));
				continue;
			}
			if !candidate.named {
				self.note(&candidate.path, messages::assumed(problem));
			}
			chosen.push(candidate);
		}
		chosen
	}

	fn note(&mut self, path: &Path, what: String) {
		self.notes.push(format!("{}: {what}", self.shown(path)));
	}

	fn shown(&self, path: &Path) -> String {
		text::path(path.strip_prefix(self.root).unwrap_or(path))
	}
}

/// In a flat name, the pupil is what comes before the problem, or else what comes after it.
fn pupil_in<'a>(stem: &'a str, found: Option<&names::Found>) -> Option<&'a str> {
	let sides = found.map_or([stem, ""], |found| [&stem[..found.span.start], &stem[found.span.end..]]);
	let is_separator = |letter: char| letter.is_whitespace() || "_-.".contains(letter);
	// In `张三_作业 迷宫` the underscore ends the name, and the rest is extra words.
	let before = sides[0].rsplit_once('_').map_or(sides[0], |(pupil, _)| pupil).trim_end_matches(is_separator);
	let after = sides[1].trim_matches(is_separator);
	[if found.is_some() { before } else { stem }, after].into_iter().find(|side| side.contains(char::is_alphanumeric))
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
	let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
	let mut paths: Vec<PathBuf> = paths.map_err(|error| text::cause(&error))?;
	paths.sort_by_cached_key(|path| text::natural_key(&name_of(path)));
	Ok(paths)
}

fn name_of(path: &Path) -> String {
	path.file_name().map(text::name).unwrap_or_default()
}

fn is_hidden(path: &Path) -> bool {
	name_of(path).starts_with('.') || name_of(path) == "__MACOSX"
}
