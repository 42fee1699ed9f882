//! The single program of `check` or `hunt`, and the problem that it is for.

use super::options::Options;
use super::outputs;
use crate::base::{console, text, Result};
use crate::intake;
use crate::marking::{placing, Marker};
use crate::model::source::{Language, Source};
use crate::problems::{Bounds, Catalogue, Choice, Problem};
use crate::report::{notes, setting, wording};
use crate::run::Workspace;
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
	let (path, mut table) = (&options.target, options.settings_table()?);
	let folder = path.canonicalize().ok().and_then(|real| Some(text::file_name(real.parent()?))).unwrap_or_default();
	let catalogue = Catalogue::read(&options.problems, table.as_ref(), vec![text::file_name(path), folder.clone()])?;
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
	let workspace = Workspace::open(options.confinement())?;
	let marker = &Marker::new(&workspace, 1, options.cache_mode);
	let choice = match catalogue.chosen.first().copied().or_else(|| named(&catalogue, &folder, stem)) {
		Some(choice) => choice,
		None => placed(marker, &catalogue, source, path)?,
	};
	marker.builder.identity(language)?;
	let problem = &marker.problem(&catalogue, choice)?;
	outputs::state_settings(table.as_mut(), &catalogue, std::slice::from_ref(problem))?;
	if let Some(note) = options.problems.cases.as_ref().and(setting::built_in_instead(problem)) {
		console::say(&note)?;
	}
	console::say(&setting::heading(problem, path, language))?;
	command(Subject { source, problem, marker })
}

fn named(catalogue: &Catalogue, folder: &str, stem: &str) -> Option<Choice> {
	let claim = intake::claim_of_one(&catalogue.listings, folder, stem)?;
	Some(Choice {
		index: claim.problem,
		bounds: if claim.by_judges_number { Bounds::OnlineJudge } else { Bounds::Statement },
	})
}

fn placed(marker: &Marker, catalogue: &Catalogue, source: &Source, path: &Path) -> Result<Choice> {
	let index = match catalogue.candidates(&[])[..] {
		[only] => return Ok(Choice { index: only, bounds: Bounds::Statement }),
		_ => placing::best_fit(marker, catalogue, source, &catalogue.candidates(&[]))?.map(|fit| fit.problem),
	};
	let index = index.ok_or_else(|| which_problem(text::path(path), catalogue.names().join(", ")))?;
	console::say(&wording::about(text::path(path), notes::by_answers(&catalogue.listings[index].name)))?;
	Ok(Choice { index, bounds: Bounds::Statement })
}
