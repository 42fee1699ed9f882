//! Names a failed program's mistake, when the evidence leaves no doubt. A wrong hint is worse than none.

use crate::cases::{Case, Suite};
use crate::compare;
use crate::language::{Language, Source};
use crate::marking::{Examiner, Trial, Verdict};
use crate::messages::Hint;
use crate::problems::Evidence;
use crate::system::Exit;
use crate::{source, Result};
use std::sync::Arc;

const SEGMENTATION_FAULT: Exit = Exit::Signal(11);
const TERMINATOR: &str = "0 0 0\n";

pub fn for_compile_error(source: &Source, errors: &str) -> Option<Hint> {
	let clashes = ["reference to 'map' is ambiguous", "map' redeclared as different kind"];
	if ["encoding declaration", "UnicodeDecodeError"].iter().any(|words| errors.contains(words)) {
		Some(Hint::NotUtf8)
	} else if source::has_full_width_punctuation(source) {
		Some(Hint::FullWidthPunctuation)
	} else {
		clashes.iter().any(|words| errors.contains(words)).then_some(Hint::GlobalNamedMap)
	}
}

/// The trials must be of built-in cases, or of inputs made by the problem's rules.
pub fn for_behaviour(examiner: &Examiner, suite: &Suite, evidence: &Evidence) -> Result<Option<Hint>> {
	let trials = evidence.trials;
	let first_failure = match trials.iter().find(|trial| trial.failed()) {
		Some(trial) => trial,
		None => return Ok(None),
	};
	if uses_files(examiner, evidence) {
		return Ok(Some(Hint::UsesFiles));
	}
	if overflowed_stack(examiner, first_failure) {
		return Ok(Some(Hint::StackOverflow));
	}
	if ignores_terminator(examiner, trials)? {
		return Ok(Some(Hint::IgnoresTerminator));
	}
	Ok(presentation(trials).or_else(|| match suite.problem.rules.mistakes(evidence)[..] {
		[only] => Some(only),
		_ => None,
	}))
}

/// Output that pays no heed to the input, from a program that opens files.
fn uses_files(examiner: &Examiner, Evidence { source, trials, .. }: &Evidence) -> bool {
	let deaf = trials.iter().all(|trial| trial.output.lines().next() == trials[0].output.lines().next());
	let redirects = || source::mentions(source, "stdin") || source::mentions(source, "stdout");
	match source.language {
		Language::Python => trials.iter().all(|trial| trial.stderr.contains("FileNotFoundError")),
		Language::Rust => false,
		Language::Cpp | Language::C => deaf && redirects() && examiner.program.calls("freopen"),
	}
}

fn overflowed_stack(examiner: &Examiner, trial: &Trial) -> bool {
	let said_so = ["RecursionError", "has overflowed its stack"].iter().any(|words| trial.stderr.contains(words));
	let filled_it =
		trial.ending.exit == SEGMENTATION_FAULT && trial.ending.peak_bytes >= Some(examiner.stack_bytes() / 10 * 9);
	trial.verdict == Verdict::RuntimeError && (said_so || filled_it)
}

/// If every case fails after what would be the right answers, try one with more after the `0 0 0`.
fn ignores_terminator(examiner: &Examiner, trials: &[Trial]) -> Result<bool> {
	let fails_late = |trial: &Trial| {
		// A program that is killed or crashes loses what it has not flushed.
		let lost = trial.output.is_empty() && trial.verdict != Verdict::WrongAnswer;
		trial.failed() && (lost || trial.output.starts_with(&trial.case.answer))
	};
	let case = &trials[0].case;
	let puzzles = match case.input.strip_suffix(TERMINATOR) {
		Some(puzzles) if case.answer.contains("YES") && trials.iter().all(fails_late) => puzzles,
		_ => return Ok(false),
	};
	// Enough answers to fill any output buffer.
	let input = format!("{}{}{TERMINATOR}", case.input, puzzles.repeat(1500));
	let trial = examiner.glance(&Arc::new(Case { name: String::new(), input, answer: case.answer.clone() }))?;
	let rest = trial.output.strip_prefix(&case.answer);
	let tripped_on_it = trial.verdict == Verdict::RuntimeError
		&& ["Traceback", "panicked"].iter().any(|word| trial.stderr.contains(word));
	Ok(rest.map_or(false, |rest| rest.contains(&case.answer) || tripped_on_it))
}

/// Right answers, written in the wrong way.
fn presentation(trials: &[Trial]) -> Option<Hint> {
	let answered: Vec<(&str, &str)> =
		trials.iter().filter_map(|trial| Some((&*trial.case.answer, trial.answer()?))).collect();
	let first_wrong = answered.iter().find(|(expected, output)| !compare::same(expected, output))?;
	let always = |holds: &dyn Fn(&str, &str) -> bool| {
		2 * answered.len() >= trials.len() && answered.iter().all(|(expected, output)| holds(expected, output))
	};
	let squeezed = |text: &str| text.replace(char::is_whitespace, "");
	if always(&|expected, output| compare::same(&expected.to_lowercase(), &output.to_lowercase())) {
		return Some(Hint::LetterCase);
	}
	if always(&|expected, output| squeezed(expected) == squeezed(output)) {
		return Some(Hint::Spacing);
	}
	let prompt = prompt_in(first_wrong.0, first_wrong.1)?;
	always(&|expected, output| follows_prompt(expected, output, prompt)).then_some(Hint::Prompt)
}

/// What comes before the answer's first line, if that has words of its own in it.
fn prompt_in<'a>(expected: &str, output: &'a str) -> Option<&'a str> {
	let start = output.trim_end().strip_suffix(expected.trim_end()).filter(|_| expected.lines().count() == 1);
	let before = start.or_else(|| Some(output.split_once(expected.split_inclusive('\n').next()?)?.0))?;
	before.contains(|letter: char| !letter.is_whitespace() && !"0123456789-.YESNO".contains(letter)).then_some(before)
}

/// The prompt comes once, perhaps with more after it, or else again for each puzzle.
fn follows_prompt(expected: &str, output: &str, prompt: &str) -> bool {
	let text = compare::lines(output).collect::<Vec<_>>().join("\n");
	// "17" does not end in the answer 7, nor does "-7".
	let is_apart =
		|before: &str| !before.is_empty() && !before.ends_with(|letter: char| letter.is_ascii_digit() || letter == '-');
	let once = text.strip_suffix(expected.trim_end()).map_or(false, is_apart);
	let verdicts = output
		.match_indices(['Y', 'N'])
		.filter_map(|(at, _)| ["YES", "NO"].into_iter().find(|word| output[at..].starts_with(word)));
	once || (output.starts_with(prompt) && verdicts.eq(compare::lines(expected)))
}
