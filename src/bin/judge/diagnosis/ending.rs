//! What the way in which the runs ended shows, and what is plainly true of the cases.

use super::{Hint, Strength};
use crate::base::system::{Crash, Exit};
use crate::edits::variables;
use crate::model::cause::*;
use crate::model::limits::Excess;
use crate::model::outline::Outline;
use crate::model::source::Language;
use crate::model::trial::Trial;
use crate::model::verdict::Verdict;
use crate::problems::Problem;

/// The failures must be one choice in at least so many, before their being the largest says anything.
const BEYOND_CHANCE: f64 = 50.0;

fn ways_to_choose(all: usize, some: usize) -> f64 {
	(0..some).map(|taken| (all - taken) as f64 / (taken + 1) as f64).product()
}

fn failures(trials: &[Trial]) -> impl Iterator<Item = &Trial> {
	trials.iter().filter(|trial| trial.failed())
}

pub fn ignores_input(trials: &[Trial]) -> bool {
	trials.iter().all(|trial| trial.output.lines().next() == trials[0].output.lines().next())
}

/// This accounts for every failure, so there is no more to look for.
pub fn after_right_output(outline: &Outline, trials: &[Trial]) -> Option<Hint> {
	let first = failures(trials).next().filter(|_| failures(trials).all(|trial| trial.mismatch.is_none()))?;
	match (first.ending.excess, first.ending.exit, exception(outline.source.language, first)) {
		(_, _, Some(hint)) if hint.words.iter().any(|word| word == "EOFError") => {
			Some(Hint::at(hint.line, &WAITING_FOR_INPUT))
		}
		(None, Exit::Status(status), None) if first.verdict == Verdict::RuntimeError => {
			Some(Hint::at(line_of_status(outline), &WITH_STATUS).with([status]))
		}
		(Some(Excess::Cpu | Excess::Wall), ..) if trials.iter().all(Trial::failed) => Some(Hint::at(None, &NEVER_ENDS)),
		_ => None,
	}
}

/// The line of `void main`, or of the only way out of the program that does not say 0.
fn line_of_status(outline: &Outline) -> Option<usize> {
	let main = outline.functions.iter().find(|function| function.name == "main");
	let is_in_main = |at: usize| main.map_or(false, |main| main.body.contains(&at));
	let returns = |at: usize| outline.text(at) == "return" && is_in_main(at) && outline.text(at + 1) != "0";
	let exits = |at: usize| outline.text(at) == "exit" && !matches!(outline.text(at + 2), "0" | ")");
	let ways: Vec<usize> = (0..outline.tokens.len()).filter(|&at| returns(at) || exits(at)).collect();
	let at = match (main.filter(|main| outline.before(main.at) == "void"), &ways[..]) {
		(Some(main), _) => main.at,
		(None, &[only]) => only,
		_ => return None,
	};
	Some(outline.tokens[at].line)
}

/// Python's exception or Rust's panic, at the innermost line that is the pupil's.
pub fn exception(language: Language, trial: &Trial) -> Option<Hint> {
	let (place, text) = match language {
		_ if trial.verdict != Verdict::RuntimeError => return None,
		Language::Python => (trial.stderr.rsplit_once("main.py\", line ")?.1, trial.stderr.lines().last()?),
		Language::Rust => {
			let place = trial.stderr.split_once("main.rs:")?.1;
			(place, place.lines().nth(1)?)
		}
		_ => return None,
	};
	let line = place.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<usize>().ok();
	let kind = text.split(':').next()?;
	Some(if kind == "RecursionError" {
		Hint::at(line, &TOO_DEEP)
	} else {
		Hint::at(line, &EXCEPTION).with([text, kind])
	})
}

/// What is left to say when nothing has pointed at a cause.
pub fn symptom(outline: &Outline, problem: &Problem, trials: &[Trial]) -> Option<Hint> {
	let filled_stack = |trial: &Trial| match trial.ending.exit {
		Exit::Crash(Crash::BadAccess) => trial.ending.peak_bytes >= problem.settings.allowance.stack() / 10 * 9,
		exit => exit == Exit::Crash(Crash::StackOverflow) || trial.stderr.contains("has overflowed its stack"),
	};
	let is_silent = |trial: &Trial| trial.answer().map_or(false, |output| output.trim().is_empty());
	let smallest =
		failures(trials).next().filter(|trial| trial.verdict == Verdict::RuntimeError && trial.output.is_empty());
	let gave_up = line_of_status(outline).zip(smallest.map(|trial| trial.ending.exit));
	let passed = trials.len() - failures(trials).count();
	let is_only_slow = failures(trials).all(|trial| trial.verdict == Verdict::TimeLimit);
	if failures(trials).any(filled_stack)
		&& outline.recursive_functions().any(|function| variables::uses(outline, function.name).count() > 2)
	{
		Some(Hint::at(None, &TOO_DEEP))
	} else if let Some((line, Exit::Status(status @ 1..))) = gave_up {
		Some(Hint::at(line, &WITH_STATUS).with([status]).saying(&GIVES_UP))
	} else if trials.iter().all(is_silent) {
		Some(Hint::at(None, &SILENT))
	} else if is_only_slow && trials[..passed].iter().all(|trial| !trial.failed()) && 2 * passed > problem.cases.len() {
		Some(Hint::at(None, &TOO_SLOW))
	} else {
		observation(trials).map(|hint| hint.only(Strength::Observed))
	}
}

/// The trials come smallest first.
fn observation(trials: &[Trial]) -> Option<Hint> {
	let failed: Vec<_> = failures(trials).collect();
	let (passed, answer) = (trials.len() - failed.len(), failed[0].case.answer.trim());
	let has_that_answer = |trial: &Trial| trial.case.answer.trim() == answer;
	let has_first_output = |trial: &Trial| trial.answer().is_some() && trial.output == trials[0].output;
	let is_telling_answer = answer == "0" || failed.len() > 1 && !answer.contains('\n');
	let is_split_by_size = passed > 1 && ways_to_choose(trials.len(), passed) >= BEYOND_CHANCE;
	let observed = |sentence| Hint::at(None, &UNEXPLAINED).saying(sentence);
	if trials.iter().all(has_first_output) && !trials.iter().all(has_that_answer) {
		Some(observed(&SAME_OUTPUT))
	} else if let Some(by) = common_excess(&failed) {
		Some(observed(if by > 0 { &TOO_MANY } else { &TOO_FEW }).with([by.unsigned_abs()]))
	} else if passed > 0 && is_telling_answer && failures(trials).all(has_that_answer) {
		Some(observed(&ONLY_ONE_ANSWER).with([answer]))
	} else if is_split_by_size && trials[passed..].iter().all(Trial::failed) {
		Some(observed(&ONLY_LARGEST))
	} else if is_split_by_size && trials[..failed.len()].iter().all(Trial::failed) {
		Some(observed(&ONLY_SMALLEST))
	} else {
		(failed.len() > 1 && failures(trials).all(stops_short)).then(|| observed(&STOPS_SHORT))
	}
}

/// By how much each of several wrong outputs is too large, if it is the same for all.
fn common_excess(failed: &[&Trial]) -> Option<i64> {
	let number = |text: &str| text.trim().parse::<i64>().ok();
	let excess = |trial: &Trial| number(trial.answer()?)?.checked_sub(number(&trial.case.answer)?);
	excess(failed[0]).filter(|&by| by != 0 && failed.len() > 1 && failed.iter().all(|trial| excess(trial) == Some(by)))
}

fn stops_short(trial: &Trial) -> bool {
	trial.answer().map_or(false, |output| output.trim().len() > 1 && trial.case.answer.starts_with(output))
}
