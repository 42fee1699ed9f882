//! The single program of `check` or `hunt`, and the problem that it is for.

use super::class_tables::row_for;
use super::options::Options;
use crate::base::{console, text, Result};
use crate::diagnosis::data_proof;
use crate::intake;
use crate::marking::{placing, Marker};
use crate::model::look::Look;
use crate::model::source::{Language, Source};
use crate::problems::{Catalogue, Choice, Edition, Problem, ProblemTable, RowToSave, Standing, Turnout};
use crate::report::{mark_looks, notes, setting, wording};
use crate::run::Workspace;
use std::path::Path;
use std::sync::Arc;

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
	let (path, table) = (&options.target, options.problem_table()?);
	let catalogue = Catalogue::read(&options.problems, table.as_ref())?;
	if catalogue.chosen.len() > 1 {
		return Err(one_problem_only());
	}
	let source = &read_source(path)?;
	let named = catalogue.chosen.first().copied().or_else(|| named(&catalogue, path));
	let catalogue = catalogue.with_pairs_claimed(&Turnout::of_one(named.map(|choice| choice.id)));
	let workspace = Workspace::open(options.confinement())?;
	let marker = &Marker::new(&workspace, 1, options.cache_mode);
	let choice = match named.filter(|choice| catalogue.can_open(choice.id)) {
		Some(choice) => catalogue.as_set(choice),
		None => placed(marker, &catalogue, source, path)?,
	};
	marker.builder.identity(source.language)?;
	let problem = &prepare(marker, &catalogue, &[choice], table.as_ref())?.remove(0);
	if let Some(note) = options.problems.cases.as_ref().and(setting::built_in_instead(&problem.name, problem)) {
		console::say(&note)?;
	}
	console::say(&setting::heading(problem, path, source.language))?;
	command(Subject { source, problem, marker })
}

/// Outside a class there is no list, so doubts about the data are warnings, and an obstacle is an error.
pub fn prepare(
	marker: &Marker,
	catalogue: &Catalogue,
	choices: &[Choice],
	table: Option<&ProblemTable>,
) -> Result<Vec<Arc<Problem>>> {
	let problems = choices.iter().map(|&choice| marker.problem(catalogue, choice)).collect::<Result<Vec<_>>>()?;
	let row = |(&choice, problem): (&Choice, &Arc<Problem>)| row_for(catalogue, choice, Standing::Set, problem);
	let rows: Vec<RowToSave> = choices.iter().zip(&problems).map(row).collect();
	table.map(|table| table.save(&rows)).transpose()?;
	for problem in &problems {
		problem.obstacle.clone().map_or(Ok(()), Err)?;
		let looks = [problem.looks(), doubts_about_solutions(marker, [&**problem])?].concat();
		looks.iter().for_each(|look| console::warn(&look.as_warning()));
	}
	Ok(problems)
}

pub fn doubts_about_solutions<'a>(
	marker: &Marker,
	problems: impl IntoIterator<Item = &'a Problem>,
) -> Result<Vec<Look>> {
	let doubt = |problem| {
		let finding = data_proof::fault_of_solution(marker, problem)?;
		Ok(finding.and_then(|finding| mark_looks::faulty_solution(problem, &finding)))
	};
	problems.into_iter().map(doubt).filter_map(Result::transpose).collect()
}

fn read_source(path: &Path) -> Result<Source> {
	if path.is_dir() {
		return Err(is_a_folder(text::path(path)));
	}
	let name = text::file_name(path);
	let (_, language) =
		Language::of(&name).ok_or_else(|| unknown_language(text::path(path), Language::extensions()))?;
	Source::read(path, language)
}

fn named(catalogue: &Catalogue, path: &Path) -> Option<Choice> {
	let folder = path.canonicalize().ok().and_then(|real| Some(text::file_name(real.parent()?))).unwrap_or_default();
	let name = text::file_name(path);
	intake::claim_of_one(catalogue, &folder, Language::of(&name)?.0).map(|claim| claim.choice())
}

fn placed(marker: &Marker, catalogue: &Catalogue, source: &Source, path: &Path) -> Result<Choice> {
	let choice = |id| catalogue.as_set(Choice { id, edition: Edition::Lesson });
	let fit = match &catalogue.candidates(&Turnout::default())[..] {
		&[only] => return Ok(choice(only)),
		candidates => placing::best_fit(marker, catalogue, source, candidates)?,
	};
	let id = fit.ok_or_else(|| which_problem(text::path(path), catalogue.names().join(", ")))?.problem;
	console::say(&wording::about(text::path(path), notes::by_answers(&catalogue.listings[id].name)))?;
	Ok(choice(id))
}
