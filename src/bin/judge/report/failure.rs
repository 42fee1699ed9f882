//! What a program did wrong: the compiler's errors, or one failing input.

use super::{hints, meaning, paragraphs, section, words, Edits};
use crate::base::system::{Crash, Exit};
use crate::base::{text, MEBIBYTE};
use crate::build::{Refusal, Remark};
use crate::diagnosis::Hint;
use crate::model::limits::{Excess, Limits, MOST_PROCESSES};
use crate::model::source::{Source, LONGEST_SOURCE};
use crate::model::trial::{Objection, Trial};
use crate::model::verdict::Verdict;
use crate::problems::{Drawing, Problem};

const INPUT_LINES: usize = 24;
const OUTPUT_LINES: usize = 8;
const ERROR_LINES: usize = 3;
const SHOWN_ERRORS: usize = 3;
const PAGE_COLUMNS: usize = 72;

pub fn refusal(source: &Source, refusal: &Refusal, hints: &[Hint]) -> String {
	let errors = match refusal {
		Refusal::Errors(errors) => errors_to_show(errors),
		_ => Vec::new(),
	};
	let reason = match refusal {
		Refusal::SourceTooLong => words::source_too_long(LONGEST_SOURCE / MEBIBYTE),
		Refusal::CompilerStopped(Excess::Memory) => words::compiler_out_of_memory(Limits::TOOL.memory / MEBIBYTE),
		Refusal::CompilerStopped(Excess::Output) => words::compiler_wrote_too_much(Limits::TOOL.output / MEBIBYTE),
		Refusal::CompilerStopped(_) => words::compiler_overran(Limits::TOOL.cpu.as_secs()),
		Refusal::Errors(_) => errors.iter().map(|error| located(source, error)).collect(),
	};
	let shown = Vec::from_iter(errors.iter().filter_map(|error| error.line));
	paragraphs([
		section(words::does_not_compile(), &reason, 2 * SHOWN_ERRORS),
		hints::hints(source, hints, &shown, Edits::Hidden),
	])
}

/// One slip often makes several errors on a line.
fn errors_to_show(errors: &[Remark]) -> Vec<&Remark> {
	let mut errors = Vec::from_iter(errors);
	errors.dedup_by_key(|error| error.line);
	errors.truncate(SHOWN_ERRORS);
	errors
}

fn located(source: &Source, error: &Remark) -> String {
	match error.line.and_then(|line| Some((line, quoted(source, line)?))) {
		Some((line, quoted)) => format!("{}:{line}: {}\n{quoted}\n", text::printable(&source.name), error.text),
		None => format!("{}: {}\n", text::printable(&source.name), error.text),
	}
}

pub fn quoted(source: &Source, line: usize) -> Option<String> {
	Some(format!("{line:>4} | {}", source.line(line)?.trim_matches(&[' ', '\t'][..]).replace('\t', " ")))
}

pub fn failure(problem: &Problem, trial: &Trial) -> String {
	let Trial { case, output, .. } = trial;
	let mut parts = vec![section(words::input(), &case.input, INPUT_LINES)];
	parts.extend(problem.rules.and_then(|rules| rules.draw(&case.input)).map(drawn));
	let is_short = [&case.answer, output].iter().all(|text| text.lines().count() <= OUTPUT_LINES && text.len() < 400);
	if is_short || !matches!(trial.objection, Some(Objection::Differs { .. })) || trial.verdict != Verdict::WrongAnswer
	{
		let heading = if problem.checker.is_some() { words::one_right_output() } else { words::expected_output() };
		parts.push(section(heading, &case.answer, OUTPUT_LINES));
	}
	let actual = || section(words::actual_output(), output, OUTPUT_LINES);
	parts.extend(match trial.objection.as_ref().filter(|_| trial.verdict == Verdict::WrongAnswer) {
		None => vec![how_it_ended(trial)],
		Some(Objection::NoOutputFile(name)) => vec![words::no_output_file(name)],
		Some(Objection::Rejected(remark)) => vec![actual(), section(words::checker_said(), remark, 1)],
		Some(Objection::Differs { .. }) if is_short => vec![actual()],
		Some(Objection::Differs { line, expected, actual }) => {
			let show =
				|line: &Option<String>| line.as_ref().map_or_else(words::end_of_output, |line| format!("\"{line}\""));
			vec![words::line_differs(line, show(expected), show(actual))]
		}
	});
	paragraphs(parts)
}

fn drawn(Drawing { board, legend, paths }: Drawing) -> String {
	let board = section(words::drawn(legend), &board, 2 * INPUT_LINES);
	let paths = paths.first().map(|_| section(words::right_paths(paths.len()), &side_by_side(&paths), 4 * INPUT_LINES));
	paragraphs([board, paths.unwrap_or_default()])
}

/// Each picture gets a box to tick.
fn side_by_side(pictures: &[String]) -> String {
	let width = pictures.iter().flat_map(|picture| picture.lines()).map(str::len).max().unwrap_or(0) + 5;
	let boxed: Vec<Vec<&str>> =
		pictures.iter().map(|picture| ["[ ]"].into_iter().chain(picture.lines()).collect()).collect();
	let band = |pictures: &[Vec<&str>]| {
		let row = |row| pictures.iter().map(|lines| text::padded(lines[row], width)).collect::<String>() + "\n";
		(0..pictures[0].len()).map(row).collect::<String>()
	};
	boxed.chunks((PAGE_COLUMNS / width).max(1)).map(band).collect::<Vec<_>>().join("\n")
}

fn how_it_ended(trial: &Trial) -> String {
	let summary = words::result(trial.verdict.code(), crash(trial).unwrap_or_else(|| meaning(trial.verdict)));
	let said: Vec<&str> = trial.stderr.lines().filter(|line| !line.trim().is_empty()).collect();
	if trial.verdict != Verdict::RuntimeError || said.is_empty() {
		return summary;
	}
	paragraphs([
		summary,
		section(words::error_output(), &said[said.len().saturating_sub(ERROR_LINES)..].join("\n"), ERROR_LINES),
	])
}

pub fn crash(trial: &Trial) -> Option<String> {
	(trial.verdict == Verdict::RuntimeError).then(|| match (trial.ending.excess, trial.ending.exit) {
		(Some(Excess::Processes), _) => words::too_many_processes(MOST_PROCESSES),
		(Some(Excess::Interference), _) => words::interfered(),
		(_, Exit::Status(status)) => words::exit_status(status),
		(_, Exit::Crash(Crash::BadAccess)) => words::bad_access(),
		(_, Exit::Crash(Crash::StackOverflow)) => words::stack_overflow(),
		(_, Exit::Crash(Crash::Aborted)) => words::aborted(),
		(_, Exit::Crash(Crash::Arithmetic)) => words::arithmetic_fault(),
		(_, Exit::Crash(Crash::IllegalInstruction)) => words::illegal_instruction(),
		(_, Exit::Crash(Crash::Killed)) => words::killed(),
		(_, Exit::Crash(Crash::Other(number @ 0..=255))) => words::other_signal(number),
		(_, Exit::Crash(Crash::Other(code))) => words::other_exception(format!("{code:#010X}")),
	})
}
