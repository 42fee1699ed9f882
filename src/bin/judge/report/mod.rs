//! Puts results into words. All that comes from a pupil is made printable, and
//! indented, so that the same text is safe on a terminal and in Markdown.

pub mod feedback;
pub mod gradebook;

use crate::base::messages::{self, Hint};
use crate::base::system::Exit;
use crate::base::text;
use crate::marking::{Mark, Trial, Verdict};
use crate::problems::Problem;
use crate::run::process::{Excess, MEBIBYTE};

const INPUT_LINES: usize = 24;
const OUTPUT_LINES: usize = 8;

pub fn trial(trial: &Trial) -> String {
	let memory =
		trial.ending.peak_bytes.map_or("-".to_string(), |bytes| format!("{:.1} MiB", bytes as f64 / MEBIBYTE as f64));
	let line = format!(
		"{:<3}  {:>7.3} s  {memory:>10}  {}",
		trial.verdict.code(),
		trial.ending.cpu.as_secs_f64(),
		crash(trial).unwrap_or_default()
	);
	line.trim_end().to_string()
}

pub fn mark(mark: Mark, cases: usize) -> String {
	messages::mark(mark.verdict.code(), meaning(mark.verdict), mark.passed, cases, mark.score)
}

pub fn hint(hint: Hint) -> String {
	messages::hint(hint.advice())
}

/// A problem with no input cannot tell a search from a printed constant.
pub fn caution(problem: &Problem) -> Option<String> {
	problem.samples.iter().all(|sample| sample.input.is_empty()).then(|| messages::read_the_sources(problem.name))
}

pub fn compile_errors(errors: &str) -> String {
	section(messages::does_not_compile(), errors, OUTPUT_LINES)
}

pub fn first_failure(trial: &Trial) -> String {
	let heading = messages::first_failure(&trial.case.name, trial.verdict.code());
	[heading, section(messages::input(), &trial.case.input, INPUT_LINES), what_happened(trial)].join("\n\n")
}

pub fn counterexample(problem: &Problem, trial: &Trial) -> String {
	let mut parts = vec![section(messages::input(), &trial.case.input, INPUT_LINES)];
	parts.extend(
		problem.rules.draw(&trial.case.input).map(|drawing| section(messages::drawn(), &drawing, 2 * INPUT_LINES)),
	);
	let is_short = [&trial.case.answer, &trial.output].iter().all(|text| text.lines().count() <= OUTPUT_LINES);
	if is_short || trial.verdict != Verdict::WrongAnswer {
		parts.push(section(messages::expected_output(), &trial.case.answer, OUTPUT_LINES));
	}
	parts.push(match trial.verdict {
		Verdict::WrongAnswer if is_short => section(messages::actual_output(), &trial.output, OUTPUT_LINES),
		_ => what_happened(trial),
	});
	parts.join("\n\n")
}

pub fn meaning(verdict: Verdict) -> String {
	match verdict {
		Verdict::Accepted => messages::accepted(),
		Verdict::WrongAnswer => messages::wrong_answer(),
		Verdict::TimeLimit => messages::time_limit(),
		Verdict::MemoryLimit => messages::memory_limit(),
		Verdict::OutputLimit => messages::output_limit(),
		Verdict::RuntimeError => messages::runtime_error(),
		Verdict::CompileError => messages::compile_error(),
		Verdict::Missing => messages::missing(),
	}
}

fn what_happened(trial: &Trial) -> String {
	if let (Verdict::WrongAnswer, Some(difference)) = (trial.verdict, &trial.difference) {
		let show =
			|line: &Option<String>| line.as_ref().map_or_else(messages::end_of_output, |line| format!("\"{line}\""));
		return messages::line_differs(difference.line, show(&difference.expected), show(&difference.actual));
	}
	let summary =
		messages::actual_verdict(trial.verdict.code(), crash(trial).unwrap_or_else(|| meaning(trial.verdict)));
	let last_words: Vec<&str> = trial.stderr.lines().rev().filter(|line| !line.trim().is_empty()).take(3).collect();
	if trial.verdict != Verdict::RuntimeError || last_words.is_empty() {
		return summary;
	}
	let last_words: Vec<&str> = last_words.into_iter().rev().collect();
	format!("{summary}\n\n{}", section(messages::error_output(), &last_words.join("\n"), OUTPUT_LINES))
}

fn crash(trial: &Trial) -> Option<String> {
	let bus_error = if cfg!(target_os = "linux") { 7 } else { 10 };
	(trial.verdict == Verdict::RuntimeError).then(|| match trial.ending.exit {
		_ if trial.ending.excess == Some(Excess::Processes) => messages::too_many_processes(),
		Exit::Status(status) => messages::exit_status(status),
		Exit::Signal(4 | 5) => messages::illegal_instruction(),
		Exit::Signal(6) => messages::aborted(),
		Exit::Signal(8) => messages::arithmetic_fault(),
		Exit::Signal(9) => messages::killed(),
		Exit::Signal(11) => messages::segmentation_fault(),
		Exit::Signal(number) if number == bus_error => messages::bus_error(),
		Exit::Signal(number) => messages::other_signal(number),
	})
}

fn section(heading: String, body: &str, most_lines: usize) -> String {
	format!("{heading}\n\n{}", text::excerpt(body, most_lines))
}
