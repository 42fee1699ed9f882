//! Puts results into words, in English or Chinese. All that comes from a pupil is made
//! printable and indented, so that the same text is safe on a terminal and in Markdown.

mod assessment;
mod cases;
mod failure;
pub mod gradebook;
mod hints;
pub mod letters;
pub mod notes;
mod reteach;
pub mod words;

pub use assessment::Assessment;
pub use failure::{failure, refusal};
pub use hints::{hints, Edits};

use crate::base::text;
use crate::model::limits::Channel;
use crate::model::source::Language;
use crate::model::verdict::{Mark, Verdict};
use crate::problems::{Origin, Problem};
use std::path::Path;

/// Leaves out the empty ones.
pub fn paragraphs(all: impl IntoIterator<Item = String>) -> String {
	all.into_iter().filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// Empty if there are no items.
pub fn list(heading: String, items: &[String]) -> String {
	items.first().map(|_| format!("{heading}\n  {}", items.join("\n  "))).unwrap_or_default()
}

pub fn heading(problem: &Problem, path: &Path, language: Language) -> String {
	let first_line = format!("{}: {} ({})", problem.name, text::path(path), language.name());
	[first_line].into_iter().chain(basis(problem)).map(|line| line + "\n").collect()
}

/// How a problem was marked, where there was a choice.
pub fn basis(problem: &Problem) -> impl Iterator<Item = String> {
	let files = words::through_files(&problem.name, problem.input_file(), problem.output_file());
	origin(problem).into_iter().chain((problem.channel == Channel::Files).then_some(files))
}

fn origin(problem: &Problem) -> Option<String> {
	match &problem.origin {
		Origin::BuiltIn { bounds, narrower: None } => bounds.map(|bounds| words::within(&problem.name, bounds)),
		Origin::BuiltIn { bounds, narrower: Some(narrower) } => {
			bounds.map(|bounds| words::within_not(&problem.name, bounds, narrower.number))
		}
		Origin::Folder(path) if problem.checker.is_some() => Some(words::on_checker(&problem.name, text::path(path))),
		Origin::Folder(path) => Some(words::on_cases(&problem.name, text::path(path))),
	}
}

/// For a teacher who gave cases, and may think that every problem is marked on them.
pub fn built_in_instead(problem: &Problem) -> Option<String> {
	matches!(problem.origin, Origin::BuiltIn { .. }).then(|| words::on_built_in_cases(&problem.name))
}

pub fn read_the_sources(problem: &Problem) -> Option<String> {
	(!problem.has_input()).then(|| words::read_the_sources(&problem.name))
}

pub fn mark(mark: Mark, problem: &Problem) -> String {
	match mark.verdict {
		Verdict::Missing | Verdict::Unmarked => words::result(mark.verdict.code(), meaning(mark.verdict)),
		verdict => words::mark(verdict.code(), meaning(verdict), mark.passed, problem.cases.len(), mark.score),
	}
}

fn meaning(verdict: Verdict) -> String {
	match verdict {
		Verdict::Accepted => words::accepted(),
		Verdict::WrongAnswer => words::wrong_answer(),
		Verdict::TimeLimit => words::time_limit(),
		Verdict::MemoryLimit => words::memory_limit(),
		Verdict::OutputLimit => words::output_limit(),
		Verdict::RuntimeError => words::runtime_error(),
		Verdict::CompileError => words::compile_error(),
		Verdict::Unmarked => words::unmarked(),
		Verdict::Missing => words::missing(),
	}
}

fn section(heading: String, body: &str, most_lines: usize) -> String {
	format!("{heading}\n\n{}", text::excerpt(body, most_lines))
}
