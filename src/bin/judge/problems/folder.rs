//! Reads a teacher's folder for one problem: its cases, its checker, its solution and what it states.

use super::pairs::{self, Pair, Pairs};
use super::settings::Overrides;
use super::stated::{self, Stated};
use super::{errors, TeachersProgram};
use crate::base::{text, Result};
use crate::model::case::{Case, CaseFiles};
use crate::model::source::{Language, Source};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const CHECKER: &str = "checker.cpp";
/// What other judges call one. To compare lines in its place would give wrong marks.
const OTHER_CHECKERS: [&str; 5] = ["checker", "check", "chk", "spj", "tpj"];
const SOLUTIONS: [&str; 2] = ["solution", "std"];

/// Where one problem's pairs are.
#[derive(Clone, PartialEq, Eq)]
pub struct Location {
	pub folder: PathBuf,
	/// In a flat folder of several problems, how the names of this one's pairs begin.
	pub prefix: Option<String>,
	/// Folders inside it that are other problems'.
	pub except: Vec<PathBuf>,
}

pub struct ProblemData {
	pub cases: Vec<Arc<Case>>,
	pub checker: Option<TeachersProgram>,
	pub solution: Option<TeachersProgram>,
	pub stated: Overrides,
	pub cautions: Vec<String>,
	/// Set if the data wants a checker that cannot be used.
	pub checker_fault: Option<String>,
}

impl Location {
	pub fn whole(folder: &Path) -> Location {
		Location { folder: folder.into(), prefix: None, except: Vec::new() }
	}
}

/// The `sum` of `sum1` or `sum_1`, in lower case.
pub fn prefix_of(pair: &Pair) -> String {
	pair.name.trim_end_matches(|letter: char| letter.is_ascii_digit() || "._- ".contains(letter)).to_lowercase()
}

pub fn read(location: &Location, trims_input: bool) -> Result<ProblemData> {
	let Location { folder, prefix, except } = location;
	let Pairs { mut pairs, mut answers_without_input } = pairs::find(folder)?;
	let is_ours = |path: &Path| except.iter().all(|other| !path.starts_with(other));
	pairs.retain(|pair| is_ours(&pair.input) && prefix.iter().all(|prefix| *prefix == prefix_of(pair)));
	answers_without_input.retain(|path| is_ours(path));
	let mut paths = pairs::files_in(&pairs::data_folder(folder))?;
	paths.extend(pairs::files_in(folder)?.into_iter().filter(|path| !paths.contains(path)).collect::<Vec<_>>());

	let Stated { overrides, mut cautions, checker: wanted } = stated::read(&paths)?;
	let checker = read_checker(&paths, folder)?;
	// One program cannot give the answers of several problems.
	let solution = if prefix.is_none() { read_solution(&paths, folder)? } else { None };
	cautions.extend(answers_without_input.iter().map(|path| errors::no_input(text::path(path))));
	cautions.extend(drop_leftovers(&mut pairs, solution.is_some()));
	cautions.extend(inner_pairs(&pairs).map(|inner| errors::inner_pairs(text::path(folder.join(inner)))));
	let read_pair = |Pair { name, input, answer, .. }: Pair| match (&answer, &solution) {
		(None, None) => Err(errors::no_answer(text::path(input))),
		_ => Case::read(&text::printable(&name), CaseFiles { input, answer, trims_input }).map(Arc::new),
	};
	let cases = pairs.into_iter().map(read_pair).collect::<Result<Vec<_>>>()?;
	match cases.first().and_then(|case| case.files.as_ref()?.answer.as_ref()) {
		_ if cases.is_empty() => return Err(errors::no_cases(text::path(folder))),
		Some(first) if checker.is_none() && cases.iter().all(|case| case.answer.is_empty() && !case.lacks_answer()) => {
			return Err(errors::empty_answer(text::path(first)))
		}
		_ => {}
	}
	let checker_fault = checker_fault(&paths, folder, wanted, checker.is_some());
	Ok(ProblemData { cases, checker, solution, stated: overrides, cautions, checker_fault })
}

/// A folder of pairs, if the problem has pairs outside any folder too. It may hold an older copy of them.
fn inner_pairs(pairs: &[Pair]) -> Option<&str> {
	let (inner, _) = pairs.iter().find_map(|pair| pair.name.split_once('/'))?;
	pairs.iter().any(|pair| !pair.name.contains('/')).then_some(inner)
}

/// Beside proper pairs, a lone `input1.txt`, or a lone input in a folder further in, is somebody's leftover.
fn drop_leftovers(pairs: &mut Vec<Pair>, has_solution: bool) -> Vec<String> {
	let is_proper = |pair: &Pair| pair.is_sure && !pair.name.contains('/');
	let has_proper_pairs = pairs.iter().any(|pair| is_proper(pair) && pair.answer.is_some());
	let is_leftover =
		|pair: &Pair| has_proper_pairs && pair.answer.is_none() && !is_proper(pair) && !(has_solution && pair.is_sure);
	let cautions =
		pairs.iter().filter(|pair| is_leftover(pair)).map(|pair| errors::leftover(text::path(&pair.input))).collect();
	pairs.retain(|pair| !is_leftover(pair));
	cautions
}

fn read_solution(paths: &[PathBuf], folder: &Path) -> Result<Option<TeachersProgram>> {
	let read = |path: &PathBuf| {
		let name = text::file_name(path);
		let (_, language) =
			Language::of(&name).filter(|(stem, _)| SOLUTIONS.contains(&stem.to_lowercase().as_str()))?;
		Some(read_program(path, language, paths, folder))
	};
	paths.iter().find_map(read).transpose()
}

/// Under another name than ours, only one that uses testlib is sure to take its files in our order.
fn read_checker(paths: &[PathBuf], folder: &Path) -> Result<Option<TeachersProgram>> {
	let uses_testlib = |path: &&PathBuf| {
		let name = text::file_name(path);
		let is_cpp = matches!(Language::of(&name), Some((_, Language::Cpp))) && is_called_a_checker(&name);
		is_cpp && Source::read(path, Language::Cpp).map_or(false, |source| source.text.contains("registerTestlibCmd"))
	};
	let ours = paths.iter().find(|path| text::file_name(path).eq_ignore_ascii_case(CHECKER));
	let path = ours.or_else(|| paths.iter().find(uses_testlib));
	path.map(|path| read_program(path, Language::Cpp, paths, folder)).transpose()
}

/// One `testlib.h` above all the problems' folders serves them all. A nearer one replaces it.
fn read_program(path: &Path, language: Language, beside: &[PathBuf], folder: &Path) -> Result<TeachersProgram> {
	let near = ["..", "files"].map(|near| pairs::files_in(&folder.join(near)).unwrap_or_default()).concat();
	let headers = near.iter().chain(beside).filter(|path| path.extension() == Some("h".as_ref()));
	let headers = headers.map(|path| Source::read(path, Language::Cpp)).collect::<Result<_>>()?;
	Ok(TeachersProgram { source: Source::read(path, language)?, path: path.into(), headers })
}

fn checker_fault(paths: &[PathBuf], folder: &Path, wanted: Option<(PathBuf, String)>, has_one: bool) -> Option<String> {
	let other = |path: &Path| errors::other_checker(text::path(path), CHECKER);
	match wanted {
		Some((path, kind)) if kind != "testlib" && !(has_one && kind == "kattis") => {
			Some(errors::not_testlib(text::path(path), text::shortened(&kind), CHECKER))
		}
		_ if has_one => None,
		Some((path, _)) => Some(other(&path)),
		None => {
			let named = paths.iter().find(|path| is_called_a_checker(&text::file_name(path))).cloned();
			named.or_else(|| Some(folder.join("output_validator")).filter(|path| path.is_dir())).as_deref().map(other)
		}
	}
}

/// A source or an executable, such as `chk.cc`, `sum_checker.py` or `spj.exe`.
pub fn is_called_a_checker(file: &str) -> bool {
	let name = file.to_lowercase();
	let stem = Language::of(&name).map_or_else(|| name.trim_end_matches(".exe"), |(stem, _)| stem);
	!stem.contains('.') && stem.split(['_', '-', ' ']).any(|word| OTHER_CHECKERS.contains(&word))
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_checker_is_a_program_with_a_checkers_name() {
		assert!(["chk.cc", "sum_checker.py", "SPJ.exe", "checker"].into_iter().all(is_called_a_checker));
		assert!(!["check.in", "check_1.out", "checkers.cpp", "checker.h"].into_iter().any(is_called_a_checker));
	}
}
