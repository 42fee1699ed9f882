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

pub struct Folder {
	pub cases: Vec<Arc<Case>>,
	pub checker: Option<Checker>,
	/// A file that suggests a checker, where there is none by the name that we use.
	pub other_checker: Option<PathBuf>,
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
	if pairs.values().any(|(_, sides)| !is_leftover(sides)) {
		pairs.retain(|_, (_, sides)| !is_leftover(sides));
	}
	if let Some((_, sides)) = pairs.values().find(|(_, sides)| !sides.contains_key(&Side::Input)) {
		return Err(errors::no_input(sides.values().map(text::path).next().unwrap_or_default()));
	}
	let cases = pairs.values().map(|(name, sides)| read_pair(name, sides, &checker)).collect::<Result<Vec<_>>>()?;
	if cases.is_empty() {
		return Err(errors::no_cases(text::path(folder)));
	}
	let other_checker = paths.iter().find(|path| checker.is_none() && calls_for_checker(path)).cloned();
	Ok(Folder { cases, checker, other_checker })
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

fn calls_for_checker(path: &Path) -> bool {
	let name = text::file_name(path).to_lowercase();
	let asks = |line: &str| {
		let kind = line.strip_prefix("checker_type:").map(text::folded);
		kind.map_or(false, |kind| !["default", "strict"].contains(&kind.as_str()))
	};
	match Language::of(&name) {
		Some((stem, language)) => language.is_c_family() && OTHER_CHECKERS.contains(&stem),
		None => name == "config.yaml" && text::clean(&files::read(path).unwrap_or_default()).lines().any(asks),
	}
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
}
