//! `judge class`: marks every pupil's programs, several at a time.

use super::assess::Assessor;
use super::options::Options;
use super::Outcome;
use crate::base::output_file::OutputFile;
use crate::base::{console, files, parallel, text, Result};
use crate::diagnosis::Depth;
use crate::intake::choosing::{Homework, Sheet};
use crate::intake::{self, likeness, roster, Class, HandIn, Walk};
use crate::marking::{placing, Marker};
use crate::model::source::{is_source, Source};
use crate::model::verdict::Verdict;
use crate::problems::{Bounds, Catalogue, Choice, Problem};
use crate::report::gradebook::{Gradebook, Row};
use crate::report::{letters, notes, words, Assessment};
use crate::run::Workshop;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

messages! {
	is_a_file(path)
		"{path} is a file, and no archive; for one program, use: judge check" "{path} 是文件，但不是压缩包；评测单个程序请用 judge check"
	cannot_open(path, why) "cannot open {path}: {why}" "无法打开 {path}：{why}"
	no_homework(path) "found no programs to mark in {path}" "在 {path} 中没有找到可以批改的程序"
	name_the_problems() "If these are homework, say what was set with --problem." "如果这些就是作业，请用 --problem 指明布置的题目。"
}

pub fn run(options: &Options) -> Result<Outcome> {
	let catalogue = Catalogue::read(&options.problems)?;
	let roster = options.roster.as_deref().map(roster::read).transpose()?;
	check_target(&options.target)?;
	let csv = options.csv.as_deref().map(|path| OutputFile::check(path, is_source)).transpose()?;
	let workshop = Workshop::open(options.confinement())?;

	let is_ours = own_files(options);
	let mut walk = Walk::new(&workshop, &is_ours);
	let refusal = |fault| cannot_open(text::path(&options.target), notes::archive_fault(&fault));
	let class = Class::of(walk.list(&options.target)?.map_err(refusal)?, &catalogue.listings, roster.as_deref());
	if class.hand_ins().next().is_none() {
		return Err(nothing_to_mark(options, &class));
	}
	let letter_files = options.feedback.as_deref().map(|folder| letter_files(folder, &class)).transpose()?;

	let marker = &Marker::new(&workshop, class.hand_ins().filter_map(HandIn::language).count(), options.recall);
	let homework = Homework::of(&class, &catalogue);
	let sheets = placing::sheets(marker, &catalogue, &homework, &class, options.jobs)?;
	let choices = columns(&catalogue, &homework, &sheets);
	if choices.is_empty() {
		return Err(nothing_to_mark(options, &class));
	}
	let problems = catalogue.open(&choices)?;
	let sources = sources(&sheets, &choices)?;
	marker.prepare(&problems, sources.iter().flatten().map(|source| source.language))?;

	let depth = if letter_files.is_some() { Depth::Thorough } else { Depth::Brief };
	let results = mark_all(&sources, &problems, &Assessor { marker, depth, edits: options.edits }, options.jobs)?;
	let gradebook = Gradebook {
		class: &class,
		listings: &catalogue.listings,
		problems: &problems,
		rows: rows(&class, sheets, results, &choices, &homework),
		same_programs: same_programs(&sources, problems.len()),
		has_teachers_cases: options.problems.cases.is_some(),
	};
	publish(&gradebook, csv, letter_files.unwrap_or_default())
}

fn check_target(target: &Path) -> Result<()> {
	match target.is_file() {
		true if intake::archive_stem(&text::file_name(target)).is_some() => Ok(()),
		true => Err(is_a_file(text::path(target))),
		false => files::list(target).map(drop),
	}
}

/// What the options name, and the letters of any earlier run, may lie among the homework.
fn own_files(options: &Options) -> impl Fn(&Path) -> bool {
	let named = [&options.csv, &options.feedback, &options.problems.cases, &options.roster];
	let named: Vec<PathBuf> = named.into_iter().flatten().filter_map(|path| path.canonicalize().ok()).collect();
	move |path| {
		letters::is_letter(path) || !named.is_empty() && path.canonicalize().map_or(false, |real| named.contains(&real))
	}
}

fn nothing_to_mark(options: &Options, class: &Class) -> String {
	let mut lines = vec![no_homework(text::path(&options.target))];
	let (programs, others): (Vec<&HandIn>, _) = class.hand_ins().partition(|hand_in| hand_in.language().is_some());
	lines.extend(others.into_iter().chain(&class.strays).map(|hand_in| format!("  {}", notes::unusable(hand_in))));
	lines.extend(programs.iter().map(|program| format!("  {}", program.file.shown())));
	lines.extend(programs.first().map(|_| name_the_problems()));
	lines.join("\n")
}

/// A folder that takes no letter at all is refused before any marking.
fn letter_files(folder: &Path, class: &Class) -> Result<Vec<Result<OutputFile>>> {
	std::fs::create_dir_all(folder).map_err(|error| files::unwritable(folder, &error))?;
	let names = letters::file_names(&class.pupils);
	let files: Vec<_> = names.iter().map(|name| OutputFile::check(&folder.join(name), is_source)).collect();
	match files.first() {
		Some(Err(fault)) if files.iter().all(Result::is_err) => Err(fault.clone()),
		_ => Ok(files),
	}
}

/// Those of `--problem`, or else those that anyone handed in, within an online judge's bounds if everyone used its number.
fn columns(catalogue: &Catalogue, homework: &Homework, sheets: &[Sheet]) -> Vec<Choice> {
	if !catalogue.chosen.is_empty() {
		return catalogue.chosen.clone();
	}
	let column = |&index: &usize| {
		let programs: Vec<&HandIn> = sheets.iter().filter_map(|sheet| sheet.marked(index)).collect();
		let has_number =
			|program: &&HandIn| program.claim.map_or(false, |claim| claim.problem == index && claim.by_judges_number);
		let bounds = if !programs.is_empty() && programs.iter().all(has_number) {
			Bounds::OnlineJudge
		} else {
			Bounds::Statement
		};
		(!programs.is_empty() || homework.named.contains(&index)).then_some(Choice { index, bounds })
	};
	homework.candidates.iter().filter_map(column).collect()
}

/// The cells of the table, row by row.
fn sources(sheets: &[Sheet], choices: &[Choice]) -> Result<Vec<Option<Source>>> {
	let programs = sheets.iter().flat_map(|sheet| choices.iter().map(|choice| sheet.marked(choice.index)));
	programs.map(|program| program.map(HandIn::source).transpose()).collect()
}

fn mark_all(
	sources: &[Option<Source>],
	problems: &[Problem],
	assessor: &Assessor,
	jobs: usize,
) -> Result<Vec<Assessment>> {
	let cells = Vec::from_iter(sources.iter().zip(problems.iter().cycle()));
	let finished = AtomicUsize::new(0);
	console::show_progress(&words::progress(0, cells.len()));
	let results = parallel::map(&cells, jobs, |&(source, problem)| {
		let result = source
			.as_ref()
			.map_or(Ok(Assessment::nothing(Verdict::Missing)), |source| assessor.assess(source, problem));
		console::show_progress(&words::progress(finished.fetch_add(1, Ordering::Relaxed) + 1, cells.len()));
		result
	});
	console::show_progress("");
	results
}

fn rows<'a>(
	class: &'a Class,
	sheets: Vec<Sheet<'a>>,
	results: Vec<Assessment>,
	choices: &[Choice],
	homework: &Homework,
) -> Vec<Row<'a>> {
	let mut results = results.into_iter();
	let row = |(pupil, sheet): (_, Sheet<'a>)| {
		let unmarked = Vec::from_iter(choices.iter().map(|choice| sheet.unmarked(choice.index, homework)));
		let result = |(files, result): (&Vec<usize>, _)| {
			if files.is_empty() {
				result
			} else {
				Assessment::nothing(Verdict::Unmarked)
			}
		};
		Row { pupil, results: unmarked.iter().zip(results.by_ref()).map(result).collect(), sheet, unmarked }
	};
	class.pupils.iter().zip(sheets).map(row).collect()
}

fn same_programs(sources: &[Option<Source>], columns: usize) -> Vec<(usize, Vec<usize>)> {
	let sets = |column| likeness::same_programs(sources.iter().skip(column).step_by(columns).map(Option::as_ref));
	(0..columns).flat_map(|column| sets(column).into_iter().map(move |rows| (column, rows))).collect()
}

/// Each output is tried, whatever became of the others.
fn publish(gradebook: &Gradebook, csv: Option<OutputFile>, letter_files: Vec<Result<OutputFile>>) -> Result<Outcome> {
	let mut written = vec![console::say(&gradebook.report())];
	written.extend(csv.map(|file| file.replace(gradebook.csv().as_bytes())));
	let addressed = letter_files.into_iter().zip(&gradebook.rows);
	written.extend(addressed.map(|(file, row)| file?.replace(letters::letter(row, gradebook).as_bytes())));
	let faults: Vec<String> = written.into_iter().filter_map(Result::err).collect();
	faults.is_empty().then_some(Outcome::Passed).ok_or_else(|| faults.join("\n"))
}
