//! `judge class`: marks every pupil's programs, several at a time.

use super::assess::Assessor;
use super::options::Options;
use super::Outcome;
use crate::base::output_file::OutputFile;
use crate::base::{console, files, parallel, text, Result};
use crate::diagnosis::Depth;
use crate::intake::folder::{self, Class, HandIn};
use crate::marking::Marker;
use crate::model::source::{is_source, Source};
use crate::model::verdict::Verdict;
use crate::problems::{Bounds, Catalogue, Choice, Problem};
use crate::report::gradebook::{Gradebook, Row};
use crate::report::{letters, words, Assessment};
use crate::run::Workshop;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

messages! {
	is_a_file(path) "{path} is a file; for one program, use: judge check" "{path} 是文件；评测单个程序请用 judge check"
	no_homework(path) "found no programs to mark in {path}" "在 {path} 中没有找到可以批改的程序"
}

pub fn run(options: &Options) -> Result<Outcome> {
	let catalogue = Catalogue::read(&options.problems)?;
	let class = scan(options, &catalogue)?;
	let choices = choices(&catalogue, &class);
	let problems = catalogue.open(&choices)?;
	let csv = options.csv.as_deref().map(|path| OutputFile::check(path, is_source)).transpose()?;
	let letter_files = options.feedback.as_deref().map(|folder| letter_files(folder, &class)).transpose()?;
	let hand_ins: Vec<&HandIn> = class.pupils.iter().flat_map(|pupil| &pupil.hand_ins).collect();
	let workshop = Workshop::open(options.confinement())?;
	let marker = &Marker::new(&workshop, hand_ins.len(), options.recall);
	marker.prepare(&problems, hand_ins.iter().map(|hand_in| hand_in.language))?;

	let depth = if letter_files.is_some() { Depth::Thorough } else { Depth::Brief };
	let assessor = Assessor { marker, depth, edits: options.edits };
	let gradebook =
		Gradebook { rows: mark_all(&class, &choices, &problems, &assessor, options.jobs)?, problems: &problems };

	// Each output is tried, whatever became of the others.
	let mut written = vec![console::say(&gradebook.report(&class.notes))];
	written.extend(csv.map(|file| file.replace(gradebook.csv().as_bytes())));
	let addressed = letter_files.iter().flatten().zip(&gradebook.rows);
	written.extend(addressed.map(|(file, row)| file.replace(letters::letter(row, &problems).as_bytes())));
	let faults: Vec<String> = written.into_iter().filter_map(Result::err).collect();
	faults.is_empty().then_some(Outcome::Passed).ok_or_else(|| faults.join("\n"))
}

fn scan(options: &Options, catalogue: &Catalogue) -> Result<Class> {
	if options.target.is_file() {
		return Err(is_a_file(text::path(&options.target)));
	}
	let outputs = [&options.csv, &options.feedback, &options.problems.cases, &options.roster];
	let class = folder::scan(&options.target, catalogue, &Vec::from_iter(outputs.into_iter().flatten()))?;
	if class.pupils.is_empty() || choices(catalogue, &class).is_empty() {
		let notes: String = class.notes.iter().map(|note| format!("\n  {note}")).collect();
		return Err(no_homework(text::path(&options.target)) + &notes);
	}
	Ok(class)
}

fn choices(catalogue: &Catalogue, class: &Class) -> Vec<Choice> {
	if !catalogue.chosen.is_empty() {
		return catalogue.chosen.clone();
	}
	let named: Vec<usize> =
		class.pupils.iter().flat_map(|pupil| &pupil.hand_ins).map(|hand_in| hand_in.problem).collect();
	let handed_in = catalogue.candidates(&named).into_iter().filter(|index| named.contains(index));
	handed_in.map(|index| Choice { index, bounds: Bounds::Statement }).collect()
}

fn letter_files(folder: &Path, class: &Class) -> Result<Vec<OutputFile>> {
	std::fs::create_dir_all(folder).map_err(|error| files::unwritable(folder, &error))?;
	class.pupils.iter().map(|pupil| OutputFile::check(&folder.join(format!("{}.md", pupil.name)), is_source)).collect()
}

fn mark_all<'a>(
	class: &'a Class,
	choices: &[Choice],
	problems: &[Problem],
	assessor: &Assessor,
	jobs: usize,
) -> Result<Vec<Row<'a>>> {
	let cells = Vec::from_iter(class.pupils.iter().flat_map(|pupil| (0..problems.len()).map(move |at| (pupil, at))));
	let finished = AtomicUsize::new(0);
	console::show_progress(&words::progress(0, cells.len()));
	let results = parallel::map(&cells, jobs, |&(pupil, at)| {
		let result = match pupil.hand_ins.iter().find(|hand_in| hand_in.problem == choices[at].index) {
			Some(hand_in) => assessor.assess(&Source::read(&hand_in.path, hand_in.language)?, &problems[at]),
			None => Ok(Assessment::nothing(Verdict::Missing)),
		};
		console::show_progress(&words::progress(finished.fetch_add(1, Ordering::Relaxed) + 1, cells.len()));
		result
	});
	console::show_progress("");
	let mut results = results?.into_iter();
	Ok(class
		.pupils
		.iter()
		.map(|pupil| Row { pupil: &pupil.name, results: results.by_ref().take(problems.len()).collect() })
		.collect())
}
