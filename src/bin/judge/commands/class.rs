//! `judge class`. A class flows one way, and each step makes plain data for the next:
//!
//! ```text
//! data, table of problems, options       -> assignment --+
//! files, history, roster, table of files -> hand-ins ----+-> marks -> hints -> reports
//! ```

use super::class_marking::{ClassMarker, MarkedClass, Settled};
use super::class_tables::ClassTables;
use super::options::Options;
use super::outputs::Outputs;
use super::{subject, Status};
use crate::base::{console, files, text, Result};
use crate::diagnosis::{self, Depth};
use crate::history::basis::Snapshot;
use crate::history::numbering::{Numbering, WeeksWork};
use crate::intake::{self, roster, Collection, Corrected, Walk};
use crate::marking::Marker;
use crate::model::look::Look;
use crate::model::verdict::Verdict;
use crate::problems::{Catalogue, Request, Scope, Turnout};
use crate::report::gradebook::{Feedback, Gradebook};
use crate::report::looks::Tables;
use crate::report::{class_report, file_looks, letters, mark_looks, notes, wording};
use crate::run::Workspace;
use std::path::{Path, PathBuf};

messages! {
	is_a_file(path)
		"{path} is a file, and no archive; for one program, give its source (.cpp, .c, .py or .rs) to judge or judge check"
		"{path} 是文件，但不是压缩包；评测单个程序时，请把源文件（.cpp、.c、.py 或 .rs）交给 judge 或 judge check"
	cannot_open(path, why) "cannot open {path}: {why}" "无法打开 {path}：{why}"
	no_homework(path) "found no programs to mark in {path}" "在 {path} 中没有找到可以批改的程序"
	name_the_problems() "If these are homework, say what was set with --problem." "如果这些就是作业，请用 --problem 指明布置的题目。"
}

/// How a class that was marked went.
pub struct Summary {
	pub looks: usize,
	pub has_ranking: bool,
	/// What could not be marked or written. Everything else was.
	pub faults: Vec<String>,
}

/// A class that has been listed, with its archives unpacked.
pub struct OpenClass<'a> {
	workspace: &'a Workspace,
	pub collection: Collection,
	seen: Snapshot,
}

pub fn run(options: &Options) -> Result<Summary> {
	with_open_class(options, |class| mark(options, class, Vec::new()))
}

/// What was unpacked lasts until `then` is done.
pub fn with_open_class<T>(options: &Options, then: impl FnOnce(OpenClass) -> Result<T>) -> Result<T> {
	check_target(&options.target)?;
	Outputs::check(options)?;
	let snapshot = |_| Snapshot::of(&options.named_target(), &options.class_name(), letters::is_letter);
	let seen = options.record.as_ref().map(snapshot).unwrap_or_default();
	let workspace = &Workspace::open(options.confinement())?;
	let is_ours = own_files(options);
	let mut walk = Walk::new(workspace, &is_ours);
	let collection = collect(&mut walk, &options.target)?;
	then(OpenClass { workspace, collection, seen })
}

/// `known` are items that have already been raised.
pub fn mark(options: &Options, open: OpenClass, mut known: Vec<Look>) -> Result<Summary> {
	let OpenClass { workspace, collection: Collection { files, data, scope }, seen } = open;
	let (roster, jobs) = (options.roster.as_deref().map(roster::read).transpose()?, options.jobs);
	let mut outputs = Outputs::check(options)?;
	let tables = &ClassTables::open(options)?;
	let mut history = tables.history_with(&files, roster.as_deref(), &mut known)?;

	let catalogue = &Catalogue::read(&request(options, data, scope), tables.problems.as_ref())?;
	let sent = WeeksWork { files: &files, rows: &tables.typed_rows, catalogue };
	let mut numbering = roster.map(|roster| Numbering::of(&sent, &history, roster)).transpose()?;
	known.extend(numbering.as_mut().and_then(|it| it.look.take()));
	let roster = numbering.map(|it| it.roster);
	let programs = files.iter().filter(|file| file.content.is_work()).count();
	let marker = &Marker::new(workspace, programs, options.cache_mode, jobs);
	let class_marker = ClassMarker { examiner: marker, catalogue, roster: roster.as_deref(), tables, jobs };
	let MarkedClass { corrected, settled, marks, record } =
		class_marker.mark(files, &mut history, |class| outputs.check_letters(class.pupils.len()))?;

	let (Settled { catalogue, assignment, turnout, work, .. }, class) = (&settled, &corrected.class);
	let (name, doubts) = (&options.class_name(), &work.doubts(class, assignment));
	let book = Gradebook { name, class, catalogue, assignment, work, doubts, marks: &marks, record: &record };
	known.extend(subject::doubts_about_solutions(marker, assignment.tasks.iter().map(|task| &*task.problem))?);
	let looks = all_looks(known, &book, turnout, &corrected);
	let saved = tables.save(&book, &corrected, &looks)?;
	require_marks(&book, &saved, &options.target)?;
	let csv = outputs.publish_marks(&book);
	outputs.note(tables.note_marking(&mut history, &seen, csv));

	let depth = if options.feedback.is_some() || options.html.is_some() { Depth::Thorough } else { Depth::Brief };
	let diagnoses = &diagnosis::of_class(marker, &marks, assignment, depth, jobs)?;
	let feedback = Feedback { book, diagnoses, edits: options.edits };
	outputs.note(console::say(&format!("\n{}", class_report::rest_in_terminal(&feedback, &looks, &saved))));
	outputs.publish_feedback(&feedback, &looks, &saved, workspace.exposure());
	let (has_ranking, obstacles) = (outputs.wants_ranking(&book), obstacles(&book));
	if options.record.is_some() {
		let of_first = diagnosis::of_class(marker, &record.first_programs, assignment, depth, jobs)?;
		outputs.note(tables.save_record(&record.with_mistakes(diagnoses, &of_first)));
	}
	Ok(Summary { looks: looks.len(), has_ranking, faults: [obstacles, outputs.close()].concat() })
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
	let is_named =
		move |path: &Path| !named.is_empty() && path.canonicalize().map_or(false, |real| named.contains(&real));
	move |path| letters::is_letter(path) || is_named(path)
}

fn collect(walk: &mut Walk, target: &Path) -> Result<Collection> {
	let top = walk.open(target)?.map_err(|fault| cannot_open(text::path(target), notes::archive_fault(&fault)))?;
	Collection::gather(walk, &top)
}

/// `--cases` outranks the data that lies in the class.
pub fn request(options: &Options, data: Option<PathBuf>, scope: Scope) -> Request {
	let given = options.problems.clone();
	let scope = if given.cases.is_some() && scope == Scope::Homework { Scope::Library } else { scope };
	Request { cases: given.cases.clone().or(data), scope, ..given }
}

fn all_looks(known: Vec<Look>, book: &Gradebook, turnout: &Turnout, corrected: &Corrected) -> Vec<Look> {
	let of_files = file_looks::looks(book, &corrected.orphans);
	[known, book.assignment.looks(turnout), mark_looks::looks(book), of_files, book.record.looks.clone()].concat()
}

/// If there is nothing to mark, the error says why: what is wrong with each problem, or why each file was not used.
fn require_marks(book: &Gradebook, tables: &Tables, target: &Path) -> Result<()> {
	let obstacles: Option<Vec<String>> = book.tasks().iter().map(|task| tables.obstacle_of(&task.problem)).collect();
	let has_own_scores = book.marks.values().any(|cell| cell.mark.verdict == Verdict::Manual);
	if let Some(obstacles) = obstacles.filter(|obstacles| !obstacles.is_empty() && !has_own_scores) {
		return Err(obstacles.join("\n"));
	}
	let has_files = book.class.pupils.iter().any(|pupil| !pupil.files.is_empty());
	if !book.tasks().is_empty() && (has_files || has_own_scores) {
		return Ok(());
	}
	let rows = notes::table_rows(book);
	let reasons: String =
		rows.iter().map(|row| format!("\n  {}", wording::about(&row.file, &row.explanation))).collect();
	Err(format!("{}{reasons}\n{}", no_homework(text::path(target)), name_the_problems()))
}

/// Why any work that came could not be marked, unless the teacher has accepted that.
fn obstacles(book: &Gradebook) -> Vec<String> {
	let unaccepted = book.tasks().iter().filter(|task| task.problem.look_at_obstacle().is_some());
	let of_problems = unaccepted.filter_map(|task| task.problem.obstacle.as_ref());
	let mut obstacles: Vec<String> =
		of_problems.chain(book.marks.values().filter_map(|cell| cell.obstacle())).cloned().collect();
	obstacles.dedup();
	obstacles
}

impl Summary {
	pub fn status(self) -> Result<Status> {
		self.faults.is_empty().then_some(Status::Passed).ok_or_else(|| self.faults.join("\n"))
	}
}
