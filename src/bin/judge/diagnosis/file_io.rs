//! A program that uses files where it should not, or does not use the problem's files properly.

use super::ending::ignores_input;
use super::Hint;
use crate::model::cause::{COMMENTED_OPEN, IGNORES_FILES, NEVER_OPENED, OPENS_FILES, WRONG_FILE_MODE, WRONG_FILE_NAME};
use crate::model::outline::Outline;
use crate::model::tokens::Kind;
use crate::model::trial::{Mismatch, Trial};
use crate::model::verdict::Verdict;
use crate::problems::Problem;

const OPENERS: [&str; 8] = ["freopen", "fopen", "ifstream", "ofstream", "fstream", "open", "create", "read_to_string"];

/// One place where the source opens a file.
struct Opening<'a> {
	line: usize,
	/// `None` unless it is written out there.
	name: Option<&'a str>,
	mode_writes: bool,
	/// As `stdout` shows, or else the mode.
	is_for_output: bool,
	/// One under an `#if`, as with `#ifndef ONLINE_JUDGE`, may never run.
	is_conditional: bool,
}

pub fn hints(outline: &Outline, problem: &Problem, trials: &[Trial]) -> Vec<Hint> {
	let openings = openings(outline);
	if problem.settings.file.is_none() {
		let is_cause = ignores_input(trials) && trials.iter().all(|trial| trial.verdict != Verdict::OutputLimit);
		let is_sure =
			|opening: &&Opening| !opening.is_conditional && opening.name.map_or(false, |name| !name.contains("/dev/"));
		return Vec::from_iter(
			openings.iter().find(is_sure).filter(|_| is_cause).map(|it| Hint::at(it.line, &OPENS_FILES)),
		);
	}
	let (input, output) = (problem.input_file(), problem.output_file());
	let all_fail = trials.iter().all(Trial::failed);
	let of_input = fault(outline, &openings, &input, false).filter(|_| all_fail || ignores_input(trials));
	let of_output = fault(outline, &openings, &output, true).filter(|_| all_fail);
	let hints = Vec::from_iter(of_input.into_iter().chain(of_output));
	let wrote_nothing = trials.iter().all(|trial| trial.mismatch == Some(Mismatch::NoOutputFile));
	let is_unopened = |hint: &Hint| hint.advice == Some(&NEVER_OPENED);
	let has_no_sure_opening =
		hints.is_empty() && wrote_nothing && openings.iter().all(|opening| opening.is_conditional);
	if has_no_sure_opening || hints.iter().filter(|hint| is_unopened(hint)).count() == 2 {
		return vec![Hint::at(None, &IGNORES_FILES).with([input, output])];
	}
	hints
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

fn openings<'a>(outline: &Outline<'a>) -> Vec<Opening<'a>> {
	let (mut openings, mut conditions, mut macro_line) = (Vec::new(), 0, 0);
	for (at, token) in outline.tokens.iter().enumerate() {
		match (outline.before(at), token.text, outline.text(at + 1)) {
			("#", "ifdef", "ONLINE_JUDGE") => {}
			("#", "if" | "ifdef" | "ifndef", _) => conditions += 1,
			("#", "endif", _) => conditions = usize::saturating_sub(conditions, 1),
			("#", "define", _) => macro_line = token.line,
			(_, word, _) if OPENERS.contains(&word) => {
				openings.extend(opening(outline, at, conditions > 0 || token.line == macro_line));
			}
			_ => {}
		}
	}
	openings
}

fn opening<'a>(outline: &Outline<'a>, at: usize, is_conditional: bool) -> Option<Opening<'a>> {
	let bracket = (at + 1..at + 3).find(|&next| outline.text(next) == "(")?;
	let arguments = outline.tokens.get(bracket + 1..outline.partner(bracket)?)?;
	let has = |words: &[&str]| arguments.iter().any(|token| words.contains(&token.text));
	let strings = arguments.iter().filter(|token| token.kind == Kind::Quoted);
	let strings = Vec::from_iter(strings.map(|token| token.text.trim_matches(&['"', '\''][..])));
	let is_plain = arguments
		.iter()
		.take_while(|token| token.text != ",")
		.all(|token| token.kind == Kind::Quoted || token.text == "r");
	// In `out.open("a")`, the type of `out` tells.
	let object = outline.text(at.wrapping_sub(2));
	let is_ofstream = || outline.tokens.windows(2).any(|pair| [pair[0].text, pair[1].text] == ["ofstream", object]);
	let mode_writes =
		strings.iter().skip(usize::from(is_plain)).any(|mode| mode.len() < 4 && mode.starts_with(['w', 'a']))
			|| matches!(outline.text(at), "ofstream" | "create")
			|| has(&["out"])
			|| (outline.before(at) == "." && is_ofstream());
	let is_for_output = has(&["stdout"]) || (mode_writes && !has(&["stdin"]));
	let name = strings.first().copied().filter(|_| is_plain);
	(!has(&["stderr"])).then_some(Opening {
		line: outline.tokens[at].line,
		name,
		mode_writes,
		is_for_output,
		is_conditional,
	})
}
