//! The inputs that a program is marked on: the built-in ones, or a teacher's own.

use crate::base::{files, messages, text};
use crate::problems::{Problem, CHEAP};
use crate::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Case {
	pub name: String,
	pub input: String,
	pub answer: String,
}

impl Case {
	pub fn solved(problem: &Problem, name: &str, input: String) -> Arc<Case> {
		Arc::new(Case { name: name.to_string(), answer: problem.rules.solve(&input), input })
	}
}

pub struct Suite {
	pub problem: &'static Problem,
	/// Hints always rest on these, which are known to tell the mistakes apart.
	pub built_in: Vec<Arc<Case>>,
	pub teachers: Option<Vec<Arc<Case>>>,
}

impl Suite {
	pub fn marked(&self) -> &[Arc<Case>] {
		self.teachers.as_ref().unwrap_or(&self.built_in)
	}

	pub fn load(problems: &[&'static Problem], folder: Option<&Path>) -> Result<Vec<Suite>> {
		let load = |&problem: &&'static Problem| {
			let teachers =
				folder.map(|folder| read_folder(&folder_for(problem, folder, problems.len())?)).transpose()?;
			Ok(Suite { problem, built_in: built_in(problem), teachers })
		};
		problems.iter().map(load).collect()
	}
}

fn built_in(problem: &Problem) -> Vec<Arc<Case>> {
	let samples = problem.samples.iter().map(|sample| {
		Arc::new(Case { name: sample.name.into(), input: sample.input.into(), answer: sample.answer.into() })
	});
	let generated = problem.rules.generate().into_iter().zip(problem.samples.len() + 1..);
	let generated =
		generated.map(|((name, input), number)| Case::solved(problem, &format!("{number:02}_{name}"), input));
	let mut cases: Vec<Arc<Case>> = samples.chain(generated).collect();
	cases.sort_by_cached_key(|case| problem.rules.effort(&case.input).max(CHEAP));
	cases
}

fn folder_for(problem: &Problem, folder: &Path, problems: usize) -> Result<PathBuf> {
	let own = folder.join(problem.name);
	if own.is_dir() {
		Ok(own)
	} else if problems > 1 && folder.is_dir() {
		Err(messages::no_case_folder(text::path(&own)))
	} else {
		Ok(folder.to_path_buf())
	}
}

fn read_folder(folder: &Path) -> Result<Vec<Arc<Case>>> {
	let mut files = files::list(folder)?;
	// macOS scatters `._name` companions through archives.
	files.retain(|path| !path.is_dir() && !stem(path).starts_with("._"));
	files.sort_by_cached_key(|path| (text::natural_key(&stem(path)), path.clone()));
	let inputs: Vec<&PathBuf> = files.iter().filter(|path| ends_in(path, &["in"])).collect();
	let answers: Vec<&PathBuf> = files.iter().filter(|path| ends_in(path, &["out", "ans"])).collect();
	if let Some(stray) =
		answers.iter().find(|answer| inputs.iter().all(|input| input.file_stem() != answer.file_stem()))
	{
		return Err(messages::no_input(text::path(stray)));
	}
	if inputs.is_empty() {
		return Err(messages::no_cases(text::path(folder)));
	}
	inputs.iter().map(|input| read_pair(input, &answers)).collect()
}

/// Where both exist, `.out` is often some program's last output, and `.ans` the answer.
fn read_pair(input: &Path, answers: &[&PathBuf]) -> Result<Arc<Case>> {
	let own = answers.iter().filter(|answer| answer.file_stem() == input.file_stem());
	let answer_file =
		own.min_by_key(|answer| !ends_in(answer, &["ans"])).ok_or_else(|| messages::no_answer(text::path(input)))?;
	let answer = read(answer_file)?;
	if answer.trim().is_empty() {
		return Err(messages::empty_answer(text::path(answer_file)));
	}
	Ok(Arc::new(Case { name: text::printable(&stem(input)), input: without_trailing_spaces(&read(input)?), answer }))
}

/// The teacher cannot see them, and they fail a right program that reads character by character.
fn without_trailing_spaces(text: &str) -> String {
	text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn read(path: &Path) -> Result<String> {
	let bytes = fs::read(path).map_err(|error| files::unreadable(path, &error))?;
	Ok(text::clean(&bytes))
}

fn stem(path: &Path) -> String {
	path.file_stem().map(text::name).unwrap_or_default()
}

fn ends_in(path: &Path, extensions: &[&str]) -> bool {
	path.extension().map_or(false, |found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}
