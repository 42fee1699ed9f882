//! What is said about one program: its mark, and the compiler's errors or one failing input.

use super::document::{excerpt, Block};
use super::privacy::without_folders;
use super::{cases, hints, meaning, setting, wording, Edits};
use crate::base::system::{Crash, Exit};
use crate::base::{text, MEBIBYTE};
use crate::build::{BuildError, Diagnostic};
use crate::diagnosis::{Assessment, Hint};
use crate::model::limits::{Ending, Excess, Limits, MOST_PROCESSES};
use crate::model::source::{Source, LONGEST_SOURCE};
use crate::model::trial::{Difference, Mismatch, Trial};
use crate::model::verdict::{Mark, Verdict};
use crate::problems::{Drawing, Problem};

const INPUT_LINES: usize = 24;
const OUTPUT_LINES: usize = 8;
const ERROR_LINES: usize = 3;
const SHOWN_ERRORS: usize = 3;

/// A program that has been marked.
pub struct Marked {
	pub source: Source,
	pub assessment: Assessment,
}

pub fn mark(mark: Mark, problem: &Problem) -> Block {
	let (code, meaning) = (mark.verdict.code(), meaning(mark.verdict));
	let words = match mark.verdict {
		Verdict::Missing | Verdict::Unmarked => wording::result(code, meaning),
		Verdict::Manual => wording::manual_mark(code, meaning, mark.score),
		_ => wording::mark(code, meaning, mark.passed, problem.cases.len(), mark.score),
	};
	Block::Verdict(mark.verdict, words)
}

impl Marked {
	/// All that `judge check` prints.
	pub fn summary(&self, problem: &Problem, edits: Edits) -> Vec<Block> {
		let outcome = &self.assessment.outcome;
		let reminder = setting::read_the_sources(problem).filter(|_| outcome.mark(problem).is_accepted());
		let head = cases::in_brief(problem, &outcome.runs).into_iter().chain([mark(outcome.mark(problem), problem)]);
		head.chain(reminder.map(Block::Text)).chain(self.details(problem, edits)).collect()
	}

	pub fn details(&self, problem: &Problem, edits: Edits) -> Vec<Block> {
		let Assessment { outcome, failure: smallest, hints: found } = &self.assessment;
		let mut blocks = match &outcome.build_error {
			_ if outcome.obstacle.is_some() => Vec::new(),
			Some(why) => build_error(&self.source, problem, why, found),
			None => {
				let failure = smallest.iter().flat_map(|trial| failure(wording::smallest_failure(), problem, trial));
				failure.chain(hints::hints(&self.source, problem, found, &[], edits)).collect()
			}
		};
		let marked = Vec::from_iter(found.iter().filter_map(|hint| hint.line));
		let cases = (!outcome.runs.is_empty()).then(|| cases::in_full(problem, &outcome.runs));
		let source = Block::Source(self.source.text.clone(), marked);
		blocks.push(Block::OnPage(match outcome.mark(problem).is_accepted() && found.is_empty() {
			true => vec![Block::Folded(wording::source_and_cases(), [source].into_iter().chain(cases).collect())],
			false => [source]
				.into_iter()
				.chain(cases.map(|cases| Block::Folded(wording::each_case(), vec![cases])))
				.collect(),
		}));
		blocks
	}
}

pub fn build_error(source: &Source, problem: &Problem, build_error: &BuildError, found: &[Hint]) -> Vec<Block> {
	let mut errors = match build_error {
		BuildError::Errors(errors) => Vec::from_iter(errors),
		_ => Vec::new(),
	};
	// One slip often makes several errors on a line.
	errors.dedup_by_key(|error| error.line);
	errors.truncate(SHOWN_ERRORS);
	let reason = match build_error {
		BuildError::SourceTooLong => wording::source_too_long(LONGEST_SOURCE / MEBIBYTE),
		BuildError::CompilerStopped(Excess::Memory) => wording::compiler_out_of_memory(Limits::TOOL.memory / MEBIBYTE),
		BuildError::CompilerStopped(Excess::Output) => wording::compiler_wrote_too_much(Limits::TOOL.output / MEBIBYTE),
		BuildError::CompilerStopped(_) => wording::compiler_overran(Limits::TOOL.cpu.as_secs()),
		BuildError::Errors(_) | BuildError::ProgramRemoved => {
			errors.iter().map(|error| located(source, error)).collect()
		}
	};
	let shown = Vec::from_iter(errors.iter().filter_map(|error| error.line));
	let explained = hints::hints(source, problem, found, &shown, Edits::Hidden);
	[excerpt(wording::does_not_compile(), &reason, 2 * SHOWN_ERRORS)].into_iter().chain(explained).collect()
}

fn located(source: &Source, error: &Diagnostic) -> String {
	let (name, said) = (text::printable(&source.name), without_folders(&error.text));
	match error.line.and_then(|line| Some((line, source.line(line)?))) {
		Some((line, text)) => format!("{name}:{line}: {said}\n{}\n", hints::numbered(line, text)),
		None => format!("{name}: {said}\n"),
	}
}

pub fn failure(introduction: String, problem: &Problem, trial: &Trial) -> Vec<Block> {
	let mut input = vec![excerpt(wording::input(), &trial.case.input, INPUT_LINES)];
	if let Some(Drawing { board, legend, paths }) = problem.rules.and_then(|rules| rules.draw(&trial.case.input)) {
		input.push(Block::Boards(wording::drawn(legend), vec![board]));
		input.extend((!paths.is_empty()).then(|| Block::Boards(wording::right_paths(paths.len()), paths)));
	}
	vec![Block::Text(introduction), Block::SideBySide(input), Block::SideBySide(outputs(problem, trial))]
}

fn outputs(problem: &Problem, trial: &Trial) -> Vec<Block> {
	let caption = if problem.checker.is_some() { wording::one_right_output() } else { wording::expected_output() };
	let expected = excerpt(caption, &trial.case.answer, OUTPUT_LINES);
	let actual = excerpt(wording::actual_output(), &trial.output, OUTPUT_LINES);
	let is_short =
		[&trial.case.answer, &trial.output].iter().all(|text| text.lines().count() <= OUTPUT_LINES && text.len() < 400);
	match trial.mismatch.as_ref().filter(|_| trial.verdict == Verdict::WrongAnswer) {
		None => [expected].into_iter().chain(how_it_ended(trial)).collect(),
		Some(Mismatch::NoOutputFile) => vec![expected, Block::Text(wording::no_output_file(problem.output_file()))],
		Some(Mismatch::Rejected(said)) => {
			vec![expected, actual, excerpt(wording::checker_said(), &without_folders(said), 1)]
		}
		Some(Mismatch::Differs(Difference { line, expected, actual })) if !is_short => {
			let show =
				|line: &Option<String>| line.as_ref().map_or_else(wording::end_of_output, |line| format!("\"{line}\""));
			vec![Block::Code(
				wording::line_differs(line),
				vec![wording::expected_line(show(expected)), wording::actual_line(show(actual))],
			)]
		}
		Some(_) => vec![expected, actual],
	}
}

fn how_it_ended(trial: &Trial) -> Vec<Block> {
	let reason = crash(trial.verdict, trial.ending).unwrap_or_else(|| meaning(trial.verdict));
	let said = Vec::from_iter(trial.stderr.lines().filter(|line| !line.trim().is_empty()));
	let last = without_folders(&said[said.len().saturating_sub(ERROR_LINES)..].join("\n"));
	let last = (trial.verdict == Verdict::RuntimeError && !said.is_empty())
		.then(|| excerpt(wording::error_output(), &last, ERROR_LINES));
	[Block::Text(wording::result(trial.verdict.code(), reason))].into_iter().chain(last).collect()
}

pub fn crash(verdict: Verdict, ending: Ending) -> Option<String> {
	(verdict == Verdict::RuntimeError).then(|| match (ending.excess, ending.exit) {
		(Some(Excess::Processes), _) => wording::too_many_processes(MOST_PROCESSES),
		(Some(Excess::Interference), _) => wording::interfered(),
		(_, Exit::Status(status)) => wording::exit_status(status),
		(_, Exit::Crash(Crash::BadAccess)) => wording::bad_access(),
		(_, Exit::Crash(Crash::StackOverflow)) => wording::stack_overflow(),
		(_, Exit::Crash(Crash::Aborted)) => wording::aborted(),
		(_, Exit::Crash(Crash::Arithmetic)) => wording::arithmetic_fault(),
		(_, Exit::Crash(Crash::IllegalInstruction)) => wording::illegal_instruction(),
		(_, Exit::Crash(Crash::Killed)) => wording::killed(),
		(_, Exit::Crash(Crash::Other(number @ 0..=255))) => wording::other_signal(number),
		(_, Exit::Crash(Crash::Other(code))) => wording::other_exception(format!("{code:#010X}")),
	})
}
