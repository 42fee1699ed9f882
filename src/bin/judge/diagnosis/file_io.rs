//! A program that uses files where it should not, or does not use the problem's files properly.

use super::ending::ignores_input;
use super::Hint;
use crate::model::cause::{COMMENTED_OPEN, IGNORES_FILES, NEVER_OPENED, OPENS_FILES, WRONG_FILE_MODE, WRONG_FILE_NAME};
use crate::model::outline::Outline;
use crate::model::streams::{openings, Opening, Streams};
use crate::model::trial::{Mismatch, Trial};
use crate::model::verdict::Verdict;
use crate::problems::Problem;

pub fn hints(outline: &Outline, problem: &Problem, trials: &[Trial]) -> Vec<Hint> {
	let openings = openings(outline);
	if problem.settings.streams.are_standard() {
		let is_cause = ignores_input(trials) && trials.iter().all(|trial| trial.verdict != Verdict::OutputLimit);
		let sure = openings.iter().find(|opening| opening.is_sure() && is_cause);
		return sure.map(|opening| Hint::at(opening.line, &OPENS_FILES)).into_iter().collect();
	}
	let Streams { input, output } = &problem.settings.streams;
	let all_fail = trials.iter().all(Trial::failed);
	let of_input = input
		.as_ref()
		.and_then(|name| fault(outline, &openings, name, false))
		.filter(|_| all_fail || ignores_input(trials));
	let of_output = output.as_ref().and_then(|name| fault(outline, &openings, name, true)).filter(|_| all_fail);
	let hints: Vec<_> = of_input.into_iter().chain(of_output).collect();
	let wrote_nothing = trials.iter().all(|trial| trial.mismatch == Some(Mismatch::NoOutputFile));
	let is_unopened = |hint: &Hint| hint.advice == Some(&NEVER_OPENED);
	let has_no_sure_opening =
		hints.is_empty() && wrote_nothing && openings.iter().all(|opening| opening.is_conditional);
	let opens_neither = has_no_sure_opening || hints.iter().filter(|hint| is_unopened(hint)).count() == 2;
	match (input, output) {
		(Some(input), Some(output)) if opens_neither => vec![Hint::at(None, &IGNORES_FILES).with([input, output])],
		_ => hints,
	}
}

/// What is wrong with the way in which one of the two files is opened.
fn fault(outline: &Outline, openings: &[Opening], wanted: &str, is_output: bool) -> Option<Hint> {
	let own = || openings.iter().filter(|opening| opening.is_for_output == is_output);
	let is_named = |opening: &&Opening| opening.name.map(|name| name.trim_start_matches("./")) == Some(wanted);
	if own().any(|opening| opening.name.is_none() || (is_named(&opening) && opening.mode_writes == is_output)) {
		return None;
	}
	let in_wrong_mode = openings.iter().filter(is_named).find(|opening| opening.mode_writes != is_output);
	let in_comment = || outline.source.text.lines().position(|line| line.contains("open") && line.contains(wanted));
	Some(match (in_wrong_mode, own().min_by_key(|opening| opening.is_conditional)) {
		(Some(opening), _) => Hint::at(opening.line, &WRONG_FILE_MODE).with([wanted]),
		(None, Some(opening)) => Hint::at(opening.line, &WRONG_FILE_NAME).with([opening.name?, wanted]),
		_ if outline.tokens.iter().any(|token| token.text.contains(wanted)) => return None,
		_ => match in_comment() {
			Some(at) => Hint::at(at + 1, &COMMENTED_OPEN).with([wanted]),
			None => Hint::at(None, &IGNORES_FILES).with([wanted]).saying(&NEVER_OPENED),
		},
	})
}
