//! What the way in which the runs ended shows.

use super::{variables, Cause, Ended, Hint};
use crate::base::system::{Crash, Exit};
use crate::model::limits::{Channel, Excess};
use crate::model::outline::Outline;
use crate::model::source::Language;
use crate::model::trial::{Objection, Trial};
use crate::model::verdict::Verdict;
use crate::problems::Problem;

const OPENERS: [&str; 8] = ["freopen", "fopen", "ifstream", "ofstream", "fstream", "open", "File", "read_to_string"];

fn ended(line: impl Into<Option<usize>>, how: Ended) -> Option<Hint> {
	Some(Hint::at(line, Cause::Ended(how)))
}

fn failures(trials: &[Trial]) -> impl Iterator<Item = &Trial> {
	trials.iter().filter(|trial| trial.failed())
}

/// A cause that accounts for every failure, so that there is no more to look for.
pub fn whole_story(outline: &Outline, problem: &Problem, trials: &[Trial]) -> Option<Hint> {
	wrong_channel(outline, problem, trials).or_else(|| after_right_output(outline, trials))
}

fn wrong_channel(outline: &Outline, problem: &Problem, trials: &[Trial]) -> Option<Hint> {
	let opener = first_opener(outline).map(|at| outline.tokens[at].line);
	if problem.channel == Channel::Files {
		let wrote_nothing = |trial: &Trial| matches!(trial.objection, Some(Objection::NoOutputFile(_)));
		let (input, output) = (problem.input_file(), problem.output_file());
		let lacks = |name: &String| !outline.tokens.iter().any(|token| token.text.contains(name.as_str()));
		let is_astray = (trials.iter().all(wrote_nothing) && lacks(&output)) || (is_deaf(trials) && lacks(&input));
		return is_astray.then(|| ended(opener, Ended::IgnoresFiles { input, output }))?;
	}
	let wrote_too_much = trials.iter().any(|trial| trial.verdict == Verdict::OutputLimit);
	opener.filter(|_| is_deaf(trials) && !wrote_too_much).and_then(|line| ended(line, Ended::OpensFiles))
}

/// Whether the output pays no heed to the input.
fn is_deaf(trials: &[Trial]) -> bool {
	trials.iter().all(|trial| trial.output.lines().next() == trials[0].output.lines().next())
}

/// One under an `#if` or an `if`, as with `#ifndef ONLINE_JUDGE`, may never run.
fn first_opener(outline: &Outline) -> Option<usize> {
	let mut conditions = 0;
	(0..outline.tokens.len()).find(|&at| {
		match (outline.before(at), outline.text(at), outline.text(at + 1)) {
			("#", "ifdef", "ONLINE_JUDGE") => {}
			("#", "if" | "ifdef" | "ifndef", _) => conditions += 1,
			("#", "endif", _) => conditions = usize::saturating_sub(conditions, 1),
			_ => {}
		}
		let rest_of_line = || outline.tokens[at..].iter().take_while(|token| token.line == outline.tokens[at].line);
		let names_a_file =
			|| rest_of_line().any(|token| token.text.starts_with(['"', '\'']) && !token.text.contains("/dev/"));
		let is_macro =
			outline.source.line(outline.tokens[at].line).map_or(false, |line| line.trim_start().starts_with('#'));
		conditions == 0 && OPENERS.contains(&outline.text(at)) && !is_macro && names_a_file()
	})
}

fn after_right_output(outline: &Outline, trials: &[Trial]) -> Option<Hint> {
	let first = failures(trials).next().filter(|_| failures(trials).all(|trial| trial.objection.is_none()))?;
	match (first.ending.excess, first.ending.exit, exception(outline.source.language, first)) {
		(_, _, Some(Hint { line, cause: Cause::Ended(Ended::Exception(text)) })) if text.starts_with("EOFError") => {
			ended(line, Ended::WaitingForInput)
		}
		(None, Exit::Status(status), None) if first.verdict == Verdict::RuntimeError => {
			ended(line_of_status(outline), Ended::WithStatus(status))
		}
		(Some(Excess::Cpu | Excess::Wall), ..) if failures(trials).count() == trials.len() => ended(None, Ended::Never),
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
	ended(line, if text.starts_with("RecursionError") { Ended::TooDeep } else { Ended::Exception(text.into()) })
}

/// What is left to say when nothing has pointed at a cause.
pub fn symptom(outline: &Outline, problem: &Problem, trials: &[Trial]) -> Option<Hint> {
	let filled_stack = |trial: &Trial| match trial.ending.exit {
		Exit::Crash(Crash::BadAccess) => trial.ending.peak_bytes >= problem.allowance.stack() / 10 * 9,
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
		ended(None, Ended::TooDeep)
	} else if let Some((line, Exit::Status(status @ 1..))) = gave_up {
		ended(line, Ended::EarlyWithStatus(status))
	} else if trials.iter().all(is_silent) {
		ended(None, Ended::Silently)
	} else if is_only_slow && trials[..passed].iter().all(|trial| !trial.failed()) && 2 * passed > problem.cases.len() {
		ended(None, Ended::TooSlowly)
	} else {
		None
	}
}
