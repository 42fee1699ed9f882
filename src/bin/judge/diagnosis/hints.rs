//! Names a failed program's mistake, when the evidence leaves no doubt. A wrong hint is worse than none.

use crate::base::messages::Hint;
use crate::base::system::Exit;
use crate::marking::{Examiner, Trial, Verdict};
use crate::model::language::{Language, Source};
use crate::model::source;
use crate::problems::cases::{Case, Suite};
use crate::problems::compare;
use crate::problems::Evidence;
use crate::Result;
use std::sync::Arc;

const SEGMENTATION_FAULT: Exit = Exit::Signal(11);
const TERMINATOR: &str = "0 0 0\n";

pub fn for_compile_error(source: &Source, errors: &str) -> Option<Hint> {
	let clashes = ["reference to 'map' is ambiguous", "map' redeclared as different kind"];
	if ["encoding declaration", "UnicodeDecodeError"].iter().any(|words| errors.contains(words)) {
		Some(Hint::NotUtf8)
	} else if source::has_full_width_punctuation(source) {
		Some(Hint::FullWidthPunctuation)
	} else if source::has_invisible_spaces(source) {
		Some(Hint::InvisibleSpaces)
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
	answered.iter().find(|(expected, output)| !compare::same(expected, output))?;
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
	// A prompt for each obstacle is not seen when there are none.
	always(&|expected, output| compare::same(expected, output) || follows_words(expected, output))
		.then_some(Hint::Prompt)
}

/// Whether the output has the whole answer in it, after some words that are no part of any answer.
fn follows_words(expected: &str, output: &str) -> bool {
	let has_words =
		|text: &str| text.contains(|letter: char| !letter.is_whitespace() && !"0123456789-.YESNO".contains(letter));
	if expected.starts_with(['Y', 'N']) {
		// The prompt may come again for each puzzle.
		let verdict_at =
			|(at, _): (usize, _)| Some((at, ["YES", "NO"].into_iter().find(|word| output[at..].starts_with(word))?));
		let (places, verdicts): (Vec<usize>, Vec<&str>) =
			output.match_indices(['Y', 'N']).filter_map(verdict_at).unzip();
		return verdicts.into_iter().eq(compare::lines(expected)) && has_words(&output[..places[0]]);
	}
	let text = compare::lines(output).collect::<Vec<_>>().join("\n");
	let before = text.trim_end_matches(|letter: char| !letter.is_ascii_digit()).strip_suffix(expected.trim_end());
	// "17" does not end in the answer 7, nor does "-7".
	before.map_or(false, |before| {
		has_words(before) && !before.ends_with(|letter: char| letter.is_ascii_digit() || letter == '-')
	})
}
