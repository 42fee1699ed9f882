//! Works out who handed in what, from a folder as pupils really fill it.

use super::names;
use crate::base::{files, text, Result};
use crate::model::source::Language;
use crate::problems::Catalogue;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

messages! {
	unrecognised() "not marked: its name does not tell which problem it is for" "未批改：从文件名看不出是哪道题"
	no_pupil() "not marked: its name does not tell whose it is" "未批改：从文件名看不出是哪位学生的"
	not_a_source() "not marked: not a .cpp, .c, .py or .rs file" "未批改：不是 .cpp、.c、.py 或 .rs 文件"
	not_chosen(problem) "not marked: it is for {problem}, which was not asked for" "未批改：属于未选定的题目 {problem}"
	second_candidate(problem, winner)
		"not marked: a second candidate for {problem}; marked {winner} instead"
		"未批改：{problem} 有多份程序，批改的是 {winner}"
	assumed(problem) "its name does not tell the problem; marked as {problem}" "从文件名看不出题目，已按 {problem} 批改"
	hidden() "not marked: a hidden or system file" "未批改：隐藏文件或系统文件"
	link() "not marked: a link, which could lead to anyone's work" "未批改：这是链接，可能指向别人的文件"
	too_deep() "not marked: nested too deeply" "未批改：文件夹层数太多"
	own_output() "not marked: named by an option, so not homework" "未批改：这是选项指定的路径，不是作业"
}

const DEEPEST: usize = 8;

pub struct HandIn {
	pub problem: usize,
	pub path: PathBuf,
	pub language: Language,
	/// False if it is taken to be for the one problem that was set.
	named: bool,
}

impl HandIn {
	/// Of several files for one problem the newest wins, unless it is empty, does
	/// not name the problem, or lies deeper, as the files that an IDE makes do.
	fn merit(&self) -> impl Ord {
		let file = fs::metadata(&self.path).ok();
		let has_text = file.as_ref().map_or(false, |file| file.len() > 0);
		(has_text, self.named, Reverse(self.path.iter().count()), file.and_then(|file| file.modified().ok()))
	}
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
	catalogue: &'a Catalogue,
	/// Our own output, should the teacher keep it among the homework.
	outputs: Vec<PathBuf>,
	has_gbk: bool,
	pupils: BTreeMap<String, Vec<HandIn>>,
	notes: Vec<String>,
}

/// With no `chosen` problems, every problem counts.
pub fn scan(root: &Path, catalogue: &Catalogue, outputs: &[&PathBuf]) -> Result<Class> {
	let outputs = outputs.iter().filter_map(|path| path.canonicalize().ok()).collect();
	let mut scan =
		Scan { root, catalogue, outputs, has_gbk: has_gbk_names(root, 0), pupils: BTreeMap::new(), notes: Vec::new() };
	entries(root)?.iter().try_for_each(|path| scan.top_level(path))?;
	let mut pupils: Vec<Pupil> = std::mem::take(&mut scan.pupils)
		.into_iter()
		.map(|(name, all)| Pupil { name, hand_ins: scan.choose(all) })
		.collect();
	pupils.sort_by_cached_key(|pupil| text::natural_key(&pupil.name));
	Ok(Class { pupils, notes: scan.notes })
}

impl Scan<'_> {
	fn top_level(&mut self, path: &Path) -> Result<()> {
		if path.canonicalize().map_or(false, |real| self.outputs.contains(&real)) {
			self.note(path, own_output());
		} else if is_hidden(path) {
			self.note(path, hidden());
		} else if path.is_dir() {
			let pupil = text::printable(&self.name(path));
			self.pupils.entry(pupil.clone()).or_default();
			self.pupils_folder(&pupil, path, None, 0)?;
		} else if let Some((stem, language)) = self.source(path) {
			let names::Flat { pupil, problem } = names::flat(&self.catalogue.listings, &stem);
			match pupil.map(text::printable) {
				Some(pupil) => {
					let known = self.pupils.keys().find(|known| known.eq_ignore_ascii_case(&pupil)).cloned();
					self.hand_in(&known.unwrap_or(pupil), path, language, problem);
				}
				None => self.note(path, no_pupil()),
			}
		}
		Ok(())
	}

	/// `problem` is the one that the folders so far are named for.
	fn pupils_folder(&mut self, pupil: &str, folder: &Path, problem: Option<usize>, depth: usize) -> Result<()> {
		for path in entries(folder)? {
			if path.is_symlink() {
				self.note(&path, link());
			} else if is_hidden(&path) {
				self.note(&path, hidden());
			} else if path.is_dir() && depth == DEEPEST {
				self.note(&path, too_deep());
			} else if path.is_dir() {
				self.pupils_folder(
					pupil,
					&path,
					names::problem_of(&self.catalogue.listings, &self.name(&path), problem),
					depth + 1,
				)?;
			} else if let Some((stem, language)) = self.source(&path) {
				self.hand_in(pupil, &path, language, names::problem_of(&self.catalogue.listings, &stem, problem));
			}
		}
		Ok(())
	}

	fn name(&self, path: &Path) -> String {
		let name = name_of(path);
		self.has_gbk.then(|| text::disguised_gbk(&name)).flatten().unwrap_or(name)
	}

	fn source(&mut self, path: &Path) -> Option<(String, Language)> {
		let name = self.name(path);
		let found = Language::of(&name).filter(|_| path.is_file());
		if found.is_none() {
			self.note(path, not_a_source());
		}
		found.map(|(stem, language)| (stem.to_string(), language))
	}

	fn hand_in(&mut self, pupil: &str, path: &Path, language: Language, named: Option<usize>) {
		let problem = match (named, &self.catalogue.chosen[..]) {
			(Some(problem), _) => problem,
			(None, [only]) => only.index,
			(None, _) => return self.note(path, unrecognised()),
		};
		let hand_ins = self.pupils.entry(pupil.to_string()).or_default();
		if self.catalogue.chosen.is_empty() || self.catalogue.chosen.iter().any(|chosen| chosen.index == problem) {
			hand_ins.push(HandIn { problem, path: path.to_path_buf(), language, named: named.is_some() });
		} else {
			self.note(path, not_chosen(&self.catalogue.listings[problem].name));
		}
	}

	fn choose(&mut self, mut candidates: Vec<HandIn>) -> Vec<HandIn> {
		candidates.sort_by_cached_key(|candidate| Reverse(candidate.merit()));
		let mut chosen: Vec<HandIn> = Vec::new();
		for candidate in candidates {
			let problem = &self.catalogue.listings[candidate.problem].name;
			if let Some(winner) = chosen.iter().find(|winner| winner.problem == candidate.problem) {
				self.note(&candidate.path, second_candidate(problem, self.shown(&winner.path)));
				continue;
			}
			if !candidate.named {
				self.note(&candidate.path, assumed(problem));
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

fn has_gbk_names(folder: &Path, depth: usize) -> bool {
	let is_gbk = |path: &PathBuf| path.file_name().map_or(false, |name| name.to_str().is_none());
	entries(folder).unwrap_or_default().iter().any(|path| is_gbk(path) || (depth < 2 && has_gbk_names(path, depth + 1)))
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
	let mut paths = files::list(folder)?;
	paths.sort_by_cached_key(|path| text::natural_key(&name_of(path)));
	Ok(paths)
}

fn name_of(path: &Path) -> String {
	path.file_name().map(text::name).unwrap_or_default()
}

fn is_hidden(path: &Path) -> bool {
	name_of(path).starts_with('.') || name_of(path) == "__MACOSX"
}
