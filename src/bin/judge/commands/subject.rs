//! The single program of `check` or `hunt`, and the problem that it is for.

use super::options::Options;
use crate::base::{console, text, Result};
use crate::intake::names;
use crate::marking::Marker;
use crate::model::source::{Language, Source};
use crate::problems::{Bounds, Catalogue, Choice, Problem};
use crate::report;
use crate::run::Workshop;
use std::path::Path;

messages! {
	is_a_folder(path) "{path} is a folder; for a whole class, use: judge class" "{path} 是文件夹；批改全班作业请用 judge class"
	unknown_language(path, extensions) "{path} is not a {extensions} file" "{path} 不是 {extensions} 文件"
	one_problem_only() "one program takes only one --problem" "一个程序只能指定一个 --problem"
	which_problem(path, known)
		"cannot tell which problem {path} is for; add --problem with one of: {known}"
		"看不出 {path} 是哪道题，请用 --problem 指定：{known}"
}

pub struct Subject<'a> {
	pub source: &'a Source,
	pub problem: &'a Problem,
	pub marker: &'a Marker<'a>,
}

/// Says what is about to be marked, and hands it to `command`.
pub fn with<T>(options: &Options, command: impl FnOnce(Subject) -> Result<T>) -> Result<T> {
	let (path, catalogue) = (&options.target, Catalogue::read(&options.problems)?);
	if catalogue.chosen.len() > 1 {
		return Err(one_problem_only());
	}
	if path.is_dir() {
		return Err(is_a_folder(text::path(path)));
	}
	let name = text::file_name(path);
	let (stem, language) =
		Language::of(&name).ok_or_else(|| unknown_language(text::path(path), Language::extensions()))?;
	let source = &Source::read(path, language)?;
	let named = problem_of(&catalogue, stem, path);
	let choice = catalogue.chosen.first().copied().or(named);
	let choice = choice.ok_or_else(|| which_problem(text::path(path), catalogue.names().join(", ")))?;
	let problems = catalogue.open(&[choice])?;
	let workshop = Workshop::open(options.confinement())?;
	let marker = &Marker::new(&workshop, 1, options.recall);
	marker.prepare(&problems, [language])?;
	console::say(&report::heading(&problems[0], path, language))?;
	command(Subject { source, problem: &problems[0], marker })
}

fn problem_of(catalogue: &Catalogue, stem: &str, path: &Path) -> Option<Choice> {
	let folder = path.canonicalize().ok().and_then(|real| Some(text::file_name(real.parent()?))).unwrap_or_default();
	// Nobody chose this folder for us, so only an exact name may outrank the file's.
	let exactly = catalogue.choose(&folder).ok().map(|choice| choice.index);
	let listings = &catalogue.listings;
	let index = names::problem_of(listings, stem, exactly).or_else(|| names::problem_of(listings, &folder, None))?;
	let has_number = listings[index].numbers.iter().any(|number| text::folded(stem).contains(&text::folded(number)));
	Some(Choice { index, bounds: if has_number { Bounds::OnlineJudge } else { Bounds::Statement } })
}
