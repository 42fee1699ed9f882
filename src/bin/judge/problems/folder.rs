//! A teacher's folder of pairs.

use super::{errors, Checker};
use crate::base::{files, text, Result};
use crate::model::source::{Language, Source};
use crate::model::trial::Case;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const CHECKER: &str = "checker.cpp";
/// What other judges call one. To compare lines in its place would give wrong marks.
const OTHER_CHECKERS: [&str; 5] = ["checker", "check", "chk", "spj", "tpj"];
/// Where an unpacked Hydro problem keeps its pairs.
const INNER_FOLDER: &str = "testdata";
/// Folders that lie among problems without being one.
const NEVER_PROBLEMS: [&str; 2] = ["extra", "__MACOSX"];

pub struct Folder {
	pub cases: Vec<Arc<Case>>,
	pub checker: Option<Checker>,
	/// What suggests that the teacher meant more cases than these, or another checker.
	pub doubts: Vec<String>,
}

/// In order of merit as an answer: where both exist, `.out` is often some program's last output.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Side {
	Input,
	Answer,
	Output,
}

/// The case's name, and which side of it this file is.
fn side_of(file: &str) -> Option<(&str, Side)> {
	// macOS scatters `._name` companions through archives.
	let (stem, extension) = file.rsplit_once('.').filter(|_| !file.starts_with("._"))?;
	let numbered = |prefix| stem.strip_prefix(prefix).filter(|number: &&str| number.parse::<u32>().is_ok());
	match extension.to_ascii_lowercase().as_str() {
		"in" => Some((stem, Side::Input)),
		"ans" => Some((stem, Side::Answer)),
		"out" => Some((stem, Side::Output)),
		"txt" => side_of(stem)
			.or_else(|| Some((numbered("input")?, Side::Input)))
			.or_else(|| Some((numbered("output")?, Side::Output))),
		_ => None,
	}
}

fn plain_files(folder: &Path) -> Result<Vec<PathBuf>> {
	let mut paths = files::list(folder)?;
	paths.retain(|path| !path.is_dir());
	paths.sort();
	Ok(paths)
}

/// Those that could each be a problem, in natural order.
pub fn inner_folders(folder: &Path) -> Result<Vec<PathBuf>> {
	let is_problem =
		|name: String| !name.starts_with('.') && !NEVER_PROBLEMS.iter().any(|never| name.eq_ignore_ascii_case(never));
	let mut paths = files::list(folder)?;
	paths.retain(|path| path.is_dir() && is_problem(text::file_name(path)));
	paths.sort_by_cached_key(|path| text::natural_key(&text::file_name(path)));
	Ok(paths)
}

/// Folders of pairs inside a problem's, such as subtasks, which are not read.
pub fn deeper_cases(folder: &Path) -> Result<Vec<PathBuf>> {
	Ok(inner_folders(&data_folder(folder))?.into_iter().filter(|inner| has_cases(inner)).collect())
}

/// Files that are named as checkers are.
pub fn checkers_in(folder: &Path) -> Result<Vec<PathBuf>> {
	Ok(plain_files(folder)?.into_iter().filter(|path| is_called_a_checker(&text::file_name(path))).collect())
}

/// The folder itself, unless its pairs lie one further in.
fn data_folder(folder: &Path) -> PathBuf {
	Some(folder.join(INNER_FOLDER)).filter(|inner| inner.is_dir() && !holds_inputs(folder)).unwrap_or(folder.into())
}

fn holds_inputs(folder: &Path) -> bool {
	let is_input = |path: &PathBuf| side_of(&text::file_name(path)).map_or(false, |(_, side)| side == Side::Input);
	plain_files(folder).unwrap_or_default().iter().any(is_input)
}

/// Whether this folder is one problem's, and not a folder of such folders.
pub fn has_cases(folder: &Path) -> bool {
	holds_inputs(&data_folder(folder))
}

pub fn read(folder: &Path) -> Result<Folder> {
	let paths = plain_files(&data_folder(folder))?;
	let checker = read_checker(&paths, folder)?;
	let mut pairs = BTreeMap::<String, (String, BTreeMap<Side, &Path>)>::new();
	for path in &paths {
		if let Some((name, side)) = side_of(&text::file_name(path)) {
			let (_, sides) = pairs.entry(text::natural_key(name)).or_insert((name.to_string(), BTreeMap::new()));
			sides.entry(side).or_insert(path);
		}
	}
	// Beside proper pairs, a lone `output1.txt` is somebody's leftover.
	let is_leftover = |sides: &BTreeMap<Side, &Path>| {
		sides.len() == 1
			&& sides.values().all(|path| path.extension().map_or(false, |end| end.eq_ignore_ascii_case("txt")))
	};
	let mut doubts = other_checkers(&paths, checker.is_some());
	if pairs.values().any(|(_, sides)| !is_leftover(sides)) {
		let lone = pairs.values().filter(|(_, sides)| is_leftover(sides));
		doubts.extend(lone.filter_map(|(_, sides)| Some(errors::no_answer(text::path(sides.get(&Side::Input)?)))));
		pairs.retain(|_, (_, sides)| !is_leftover(sides));
	}
	if let Some((_, sides)) = pairs.values().find(|(_, sides)| !sides.contains_key(&Side::Input)) {
		return Err(errors::no_input(sides.values().map(text::path).next().unwrap_or_default()));
	}
	let cases = pairs.values().map(|(name, sides)| read_pair(name, sides, &checker)).collect::<Result<Vec<_>>>()?;
	if cases.is_empty() {
		return Err(errors::no_cases(text::path(folder)));
	}
	Ok(Folder { cases, checker, doubts })
}

fn read_pair(name: &str, sides: &BTreeMap<Side, &Path>, checker: &Option<Checker>) -> Result<Arc<Case>> {
	let input = sides[&Side::Input];
	let answer_file = sides.values().nth(1).ok_or_else(|| errors::no_answer(text::path(input)))?;
	let [input, answer] = [input, answer_file].map(|path| files::read(path).map(|bytes| text::clean(&bytes)));
	let case = Case { name: text::printable(name), input: input?, answer: answer? };
	if case.answer.is_empty() && checker.is_none() {
		return Err(errors::empty_answer(text::path(answer_file)));
	}
	Ok(Arc::new(case))
}

fn read_checker(paths: &[PathBuf], folder: &Path) -> Result<Option<Checker>> {
	let path = match paths.iter().find(|path| text::file_name(path).eq_ignore_ascii_case(CHECKER)) {
		Some(path) => path.clone(),
		None => return Ok(None),
	};
	// One `testlib.h` above all the problems' folders serves them all. A nearer one replaces it.
	let above = plain_files(&folder.join("..")).unwrap_or_default();
	let headers = above.iter().chain(paths).filter(|path| path.extension().map_or(false, |extension| extension == "h"));
	let headers = headers.map(|path| Source::read(path, Language::Cpp)).collect::<Result<_>>()?;
	Ok(Some(Checker { source: Source::read(&path, Language::Cpp)?, path, headers }))
}

fn other_checkers(paths: &[PathBuf], has_ours: bool) -> Vec<String> {
	let doubt = |path: &PathBuf| match kind_of_checker(path).as_deref() {
		Some("default" | "strict") => None,
		Some(kind) if kind != "testlib" => Some(errors::not_testlib(text::path(path), text::shortened(kind), CHECKER)),
		kind => (!has_ours && (kind.is_some() || is_called_a_checker(&text::file_name(path))))
			.then(|| errors::other_checker(text::path(path), CHECKER)),
	};
	paths.iter().filter_map(doubt).collect()
}

/// What a Hydro problem's configuration asks for.
fn kind_of_checker(path: &Path) -> Option<String> {
	let config = text::file_name(path).eq_ignore_ascii_case("config.yaml").then(|| files::read(path).ok())??;
	let kind = |line: &str| Some(text::folded(line.strip_prefix("checker_type:")?.split('#').next()?));
	text::clean(&config).lines().find_map(kind)
}

/// A source or an executable, such as `chk.cc`, `sum_checker.py` or `spj.exe`.
fn is_called_a_checker(file: &str) -> bool {
	let name = file.to_lowercase();
	let stem = Language::of(&name).map_or_else(|| name.trim_end_matches(".exe"), |(stem, _)| stem);
	!stem.contains('.') && stem.split(['_', '-', ' ']).any(|word| OTHER_CHECKERS.contains(&word))
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_files_name_tells_its_case_and_side() {
		let names = ["a.1.IN", "w.ans.txt", "input12.txt", "output12.txt", "input.txt", "._1.in", "notes.txt"];
		let sides = [("a.1", Side::Input), ("w", Side::Answer), ("12", Side::Input), ("12", Side::Output)];
		assert_eq!(Vec::from_iter(names.into_iter().filter_map(side_of)), sides);
	}

	#[test]
	fn a_checker_is_a_program_with_a_checkers_name() {
		assert!(["chk.cc", "sum_checker.py", "SPJ.exe", "checker"].into_iter().all(is_called_a_checker));
		assert!(!["check.in", "check_1.out", "checkers.cpp", "checker.h"].into_iter().any(is_called_a_checker));
	}
}
