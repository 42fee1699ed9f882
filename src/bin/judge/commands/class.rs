//! `judge class`: marks every pupil's programs, several at a time.

use crate::base::output_file::OutputFile;
use crate::base::{messages, system, text};
use crate::build::compiler;
use crate::commands::assessment::{Assessment, Assessor, Explain};
use crate::commands::options::Options;
use crate::intake::folder::{self, Class, HandIn};
use crate::marking::{Mark, Verdict};
use crate::model::language::Source;
use crate::problems::cases::Suite;
use crate::problems::{Problem, PROBLEMS};
use crate::report::feedback;
use crate::report::gradebook::{Gradebook, Row};
use crate::run::workshop::Workshop;
use crate::{say, Outcome, Result};
use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering};

pub fn run(options: &Options) -> Result<Outcome> {
	let class = scan(options)?;
	let suites = Suite::load(&problems(options, &class), options.cases.as_deref())?;
	let csv = options.csv.as_deref().map(OutputFile::check).transpose()?;
	let hand_ins: Vec<&HandIn> = class.pupils.iter().flat_map(|pupil| &pupil.hand_ins).collect();
	let mut workshop = Workshop::open(options, hand_ins.iter().map(|hand_in| hand_in.language))?;
	let letters = options.feedback.as_deref().map(|folder| feedback::prepare(folder, &class.pupils)).transpose()?;
	// Reading every source now also finds an unreadable one before any marking is done.
	let header_of = |hand_in: &&HandIn| {
		Source::read(&hand_in.path, hand_in.language).map(|source| compiler::slow_header(&source)).transpose()
	};
	compiler::precompile_headers(&mut workshop, &hand_ins.iter().filter_map(header_of).collect::<Result<Vec<_>>>()?)?;

	let explain = if letters.is_some() { Explain::SmallFailure } else { Explain::FirstFailure };
	let assessor = Assessor { workshop: &workshop, allowance: options.allowance, explain };
	let gradebook = Gradebook { rows: mark_all(&class, &suites, &assessor, options.jobs)?, suites: &suites };

	say(&gradebook.report(&class.notes))?;
	csv.map(|file| file.replace(gradebook.csv().as_bytes())).transpose()?;
	for (file, row) in letters.iter().flatten().zip(&gradebook.rows) {
		file.replace(feedback::letter(row, &suites).as_bytes())?;
	}
	Ok(Outcome::Passed)
}

fn scan(options: &Options) -> Result<Class> {
	if options.target.is_file() {
		return Err(messages::is_a_file(text::path(&options.target)));
	}
	let outputs: Vec<_> = [&options.csv, &options.feedback, &options.cases].into_iter().flatten().collect();
	let class = folder::scan(&options.target, &options.problems, &outputs)?;
	if class.pupils.is_empty() || problems(options, &class).is_empty() {
		let notes: String = class.notes.iter().map(|note| format!("\n  {note}")).collect();
		return Err(messages::no_homework(text::path(&options.target)) + &notes);
	}
	Ok(class)
}

fn problems(options: &Options, class: &Class) -> Vec<&'static Problem> {
	let handed_in = |problem: &&Problem| {
		class.pupils.iter().flat_map(|pupil| &pupil.hand_ins).any(|hand_in| hand_in.problem.name == problem.name)
	};
	if options.problems.is_empty() {
		PROBLEMS.iter().filter(handed_in).collect()
	} else {
		options.problems.clone()
	}
}

fn mark_all<'a>(class: &'a Class, suites: &[Suite], assessor: &Assessor, jobs: usize) -> Result<Vec<Row<'a>>> {
	let assess = |cell: usize| {
		let (pupil, suite) = (&class.pupils[cell / suites.len()], &suites[cell % suites.len()]);
		match pupil.hand_ins.iter().find(|hand_in| hand_in.problem.name == suite.problem.name) {
			Some(hand_in) => assessor.assess(&Source::read(&hand_in.path, hand_in.language)?, suite, |_| Ok(())),
			None => Ok(Assessment { mark: Mark::nothing(Verdict::Missing), hint: None, explanation: String::new() }),
		}
	};
	let mut cells = in_parallel(class.pupils.len() * suites.len(), jobs, assess)?.into_iter();
	Ok(class
		.pupils
		.iter()
		.map(|pupil| Row { pupil: &pupil.name, results: cells.by_ref().take(suites.len()).collect() })
		.collect())
}

/// The results are in order. After an error, no further task is begun.
fn in_parallel<T: Send>(tasks: usize, jobs: usize, task: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
	let (next, finished) = (AtomicUsize::new(0), AtomicUsize::new(0));
	let work = || {
		let indices = std::iter::from_fn(|| Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < tasks));
		let run = |index| {
			let result = task(index).map(|result| (index, result));
			show_progress(&messages::progress(finished.fetch_add(1, Ordering::Relaxed) + 1, tasks));
			next.fetch_max(if result.is_err() { tasks } else { 0 }, Ordering::Relaxed);
			result
		};
		indices.map(run).collect::<Vec<_>>()
	};
	show_progress(&messages::progress(0, tasks));
	let results: Result<Vec<(usize, T)>> = std::thread::scope(|scope| {
		let workers: Vec<_> = (0..jobs.min(tasks)).map(|_| scope.spawn(work)).collect();
		workers.into_iter().flat_map(|worker| worker.join().expect("a worker panicked")).collect()
	});
	show_progress("");
	let mut results = results?;
	results.sort_by_key(|&(index, _)| index);
	Ok(results.into_iter().map(|(_, result)| result).collect())
}

fn show_progress(line: &str) {
	if system::stderr_is_terminal() {
		let _ = std::io::stderr().write_all(format!("\r{}\r", text::padded(line, 40)).as_bytes());
	}
}
