//! `judge class`. A class flows one way:
//!
//! ```text
//! files -> proposals -> the teacher's corrections -> trial runs -> one file for each cell -> results -> reports
//! ```

use super::options::Options;
use super::outputs::{self, Destinations};
use super::Status;
use crate::base::{console, files, parallel, text, Result};
use crate::diagnosis::{self, Depth};
use crate::intake::{self, roster, Class, Entry, FileRow, FileTable, Fit, Found, HandIn, Homework, Pupil, Walk};
use crate::marking::{placing, Marker};
use crate::model::verdict::{Mark, Verdict};
use crate::problems::{Bounds, Catalogue, Choice, Problem, Request};
use crate::report::class_report::Tables;
use crate::report::gradebook::{Cell, Gradebook, PupilsRow};
use crate::report::program::Marked;
use crate::report::{letters, notes, wording};
use crate::run::Workspace;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Arc;

messages! {
	is_a_file(path)
		"{path} is a file, and no archive; for one program, use: judge check" "{path} 是文件，但不是压缩包；评测单个程序请用 judge check"
	cannot_open(path, why) "cannot open {path}: {why}" "无法打开 {path}：{why}"
	no_homework(path) "found no programs to mark in {path}" "在 {path} 中没有找到可以批改的程序"
	name_the_problems() "If these are homework, say what was set with --problem." "如果这些就是作业，请用 --problem 指明布置的题目。"
	trying() "trying unnamed programs" "正在试运行看不出题目的程序"
}

/// How a class that was marked went.
pub struct Summary {
	/// In the table of files.
	pub doubtful_rows: usize,
	/// What could not be marked or written. Everything else was.
	pub faults: Vec<String>,
}

pub fn run(options: &Options) -> Result<Summary> {
	let roster = options.roster.as_deref().map(roster::read).transpose()?;
	check_target(&options.target)?;
	let mut destinations = Destinations::check(options)?;
	let mut file_table = options.files.as_deref().map(FileTable::open).transpose()?;
	let mut settings_table = options.settings_table()?;
	let (workspace, is_ours) = (Workspace::open(options.confinement())?, own_files(options));
	let mut walk = Walk::new(&workspace, &is_ours);
	let Collected { found, request, is_contest } = collect(&mut walk, options)?;

	let names = found.iter().filter(|file| file.content.is_work()).flat_map(|file| file.parts.clone()).collect();
	let mut catalogue = Catalogue::read(&request, settings_table.as_ref(), names)?;
	let own_problems = with_own_data(&catalogue);
	if is_contest && catalogue.chosen.is_empty() {
		catalogue.chosen = own_problems.clone();
	}
	let mut class = Class::propose(found, &catalogue.listings, roster.as_deref());
	file_table.iter_mut().try_for_each(|table| table.apply(&mut class, &catalogue))?;
	class.fix_rows();
	destinations.check_letters(options, &class)?;

	let marker = &Marker::new(&workspace, class.programs(), options.cache_mode);
	own_problems.iter().try_for_each(|&choice| marker.problem(&catalogue, choice).map(drop))?;
	let homework = Homework::of(&class, &catalogue);
	let fits = trial_runs(&class, &homework, marker, &catalogue, options.jobs)?;
	let columns = homework.settle(&mut class, |hand_in| *fits.get(&hand_in.file.path)?);
	catalogue.check_together(&columns)?;
	let problems = columns.iter().map(|&choice| marker.problem(&catalogue, choice)).collect::<Result<Vec<_>>>()?;

	let (file_rows, mut tables) = (notes::table_rows(&class, &catalogue.listings), Tables::default());
	if let Some((table, path)) = file_table.as_mut().zip(options.files.as_ref()) {
		table.check(&class, &Vec::from_iter(columns.iter().map(|choice| choice.index)), &problems)?;
		tables.files = Some((text::file_name(path), table.save(&file_rows)?));
	}
	let rows = outputs::state_settings(settings_table.as_mut(), &catalogue, &problems)?;
	tables.problems = options.settings.as_deref().map(|path| (text::file_name(path), rows));
	require_homework(&class, &file_rows, &options.target)?;

	let rows = mark_all(&class, &problems, marker, options)?;
	let has_teachers_cases = request.cases.is_some();
	let book = Gradebook {
		class: &class,
		listings: &catalogue.listings,
		problems: &problems,
		rows,
		has_teachers_cases,
		edits: options.edits,
	};
	let unused_rows = tables.files.as_ref().map_or(0, |(_, rows)| rows.unused.len());
	let doubtful_rows = file_rows.iter().filter(|row| row.is_in_doubt).count() + unused_rows;
	Ok(Summary { doubtful_rows, faults: destinations.publish(&book, &tables, options) })
}

fn with_own_data(catalogue: &Catalogue) -> Vec<Choice> {
	let own = catalogue.candidates(&[]).into_iter().filter(|&index| catalogue.has_own_data(index));
	own.map(|index| Choice { index, bounds: Bounds::Statement }).collect()
}

/// If there is nothing to mark, the error says why each file was not used.
fn require_homework(class: &Class, file_rows: &[FileRow], target: &Path) -> Result<()> {
	let has_work = |pupil: &Pupil| !pupil.entries.is_empty() && (!pupil.hand_ins.is_empty() || pupil.has_scores());
	if class.pupils.iter().any(has_work) {
		return Ok(());
	}
	let reason = |row: &FileRow| format!("\n  {}", wording::about(&row.file, &row.explanation));
	let reasons = String::from_iter(file_rows.iter().map(reason));
	Err(format!("{}{reasons}\n{}", no_homework(text::path(target)), name_the_problems()))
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
	let named: Vec<PathBuf> = options.named_paths().filter_map(|path| path.canonicalize().ok()).collect();
	move |path| {
		letters::is_letter(path) || !named.is_empty() && path.canonicalize().map_or(false, |real| named.contains(&real))
	}
}

struct Collected {
	found: Vec<Found>,
	request: Request,
	is_contest: bool,
}

fn collect(walk: &mut Walk, options: &Options) -> Result<Collected> {
	let unopened = |fault| cannot_open(text::path(&options.target), notes::archive_fault(&fault));
	let (top, mut request) = (walk.open(&options.target)?.map_err(unopened)?, options.problems.clone());
	match contest(&top) {
		Some([data, sources]) => {
			request.cases.get_or_insert(data);
			Ok(Collected { found: walk.list(&sources)?, request, is_contest: true })
		}
		None => Ok(Collected { found: walk.list(&top)?, request, is_contest: false }),
	}
}

/// The folders of data and of sources, as LemonLime and Cena keep them. An archive may wrap them in one more.
fn contest(top: &Path) -> Option<[PathBuf; 2]> {
	let folders = Vec::from_iter(files::list(top).ok()?.into_iter().filter(|path| path.is_dir() && !path.is_symlink()));
	let called = |name: &str| folders.iter().find(|path| text::file_name(path).eq_ignore_ascii_case(name)).cloned();
	match &folders[..] {
		[only] if files::list(top).ok()?.len() == 1 => contest(only),
		_ => Some([called("data")?, called("source").or_else(|| called("src"))?]),
	}
}

/// Only a program whose name tells no problem is run.
fn trial_runs(
	class: &Class,
	homework: &Homework,
	marker: &Marker,
	catalogue: &Catalogue,
	jobs: usize,
) -> Result<HashMap<PathBuf, Option<Fit>>> {
	let all = class
		.pupils
		.iter()
		.flat_map(|pupil| pupil.programs().map(move |program| (program, homework.worth_trying(pupil, program))));
	let run = |(program, problems): &(&HandIn, Vec<usize>)| {
		console::show_progress(&trying());
		Ok((program.file.path.clone(), placing::best_fit(marker, catalogue, &program.source()?, problems)?))
	};
	let fits = parallel::map(&Vec::from_iter(all.filter(|(_, problems)| !problems.is_empty())), jobs, run)?;
	Ok(HashMap::from_iter(fits))
}

fn mark_all<'a>(
	class: &'a Class,
	problems: &[Arc<Problem>],
	marker: &Marker,
	options: &Options,
) -> Result<Vec<PupilsRow<'a>>> {
	let cells = Vec::from_iter(
		class.pupils.iter().flat_map(|pupil| pupil.entries.iter().zip(problems).map(move |cell| (pupil, cell))),
	);
	// A missing compiler is found before any marking.
	let languages = cells.iter().flat_map(|(pupil, (entry, _))| pupil.marked(entry)?.language());
	languages.map(|language| marker.builder.identity(language)).collect::<Result<Vec<_>>>()?;
	let depth = if options.feedback.is_some() || options.html.is_some() { Depth::Thorough } else { Depth::Brief };
	let finished = AtomicUsize::new(0);
	console::show_progress(&wording::progress(0, cells.len()));
	let results = parallel::map(&cells, options.jobs, |(pupil, (entry, problem))| {
		let result = mark(pupil, entry, problem, marker, depth);
		console::show_progress(&wording::progress(finished.fetch_add(1, Ordering::Relaxed) + 1, cells.len()));
		result
	});
	console::show_progress("");
	let mut results = results?.into_iter();
	Ok(class
		.pupils
		.iter()
		.map(|pupil| PupilsRow { pupil, cells: results.by_ref().take(problems.len()).collect() })
		.collect())
}

fn mark(pupil: &Pupil, entry: &Entry, problem: &Problem, marker: &Marker, depth: Depth) -> Result<Cell> {
	let mark = match entry {
		Entry::Program(at) => {
			let source = pupil.hand_ins[*at].source()?;
			let assessment = diagnosis::assess(marker, &source, problem, depth)?;
			return Ok(Cell { mark: assessment.outcome.mark(problem), program: Some(Marked { source, assessment }) });
		}
		Entry::Manual(score) => Mark { score: *score, ..Mark::nothing(Verdict::Manual) },
		Entry::Unmarked(_) => Mark::nothing(Verdict::Unmarked),
		Entry::Missing => Mark::nothing(Verdict::Missing),
	};
	Ok(Cell { mark, program: None })
}

impl Summary {
	pub fn status(self) -> Result<Status> {
		self.faults.is_empty().then_some(Status::Passed).ok_or_else(|| self.faults.join("\n"))
	}
}
