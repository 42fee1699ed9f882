//! Right answers, written in the wrong way.

use super::{Cause, Form, Hint};
use crate::model::outline::Outline;
use crate::model::tokens::Kind;
use crate::model::trial::Trial;
use crate::problems::compare;

/// Each tells whether an output, the second text, differs from the answer in that way at most. The narrowest come first.
type Likeness = fn(&str, &str) -> bool;
const FORMS: [(Form, Likeness); 8] = [
	(Form::LetterCase, |answer, output| compare::same(&answer.to_lowercase(), &output.to_lowercase())),
	(Form::Spacing, |answer, output| {
		answer.replace(char::is_whitespace, "") == output.replace(char::is_whitespace, "")
	}),
	(Form::TextBefore, |answer, output| {
		!words(answer).is_empty() && words(output).ends_with(&words(answer)) && has_more(answer, output)
	}),
	(Form::TextAfter, |answer, output| {
		!words(answer).is_empty() && words(output).starts_with(&words(answer)) && has_more(answer, output)
	}),
	(Form::Punctuation, |answer, output| !words(answer).is_empty() && words(answer).concat() == words(output).concat()),
	(Form::NumberFormat, |answer, output| !words(answer).is_empty() && values(answer).eq(values(output))),
	(Form::TextAround, has_text_around),
	(Form::Wording, |answer, output| numbers(answer).next().is_some() && numbers(answer).eq(numbers(output))),
];

pub fn of(outline: &Outline, trials: &[Trial]) -> Option<Hint> {
	let answered: Vec<(&str, &str)> =
		trials.iter().filter_map(|trial| Some((&*trial.case.answer, trial.answer()?))).collect();
	let wrong: Vec<(&str, &str)> =
		answered.iter().copied().filter(|(answer, output)| !compare::same(answer, output)).collect();
	// One short answer can turn up in any output by chance.
	let has_variety = answered.iter().any(|(answer, _)| *answer != answered[0].0 || answer.trim().len() > 4);
	let (answer, output) = wrong.first().filter(|_| 2 * answered.len() >= trials.len())?;
	let (form, _) = FORMS.iter().find(|(_, is_like)| wrong.iter().all(|(answer, output)| is_like(answer, output)))?;
	let is_sound = has_variety || numbers(output).count() == numbers(answer).count();
	// Bytes that are no text come from a printed `EOF` or an unended string, and are not punctuation.
	let is_junk =
		|letter: char| letter == char::REPLACEMENT_CHARACTER || (letter.is_control() && !letter.is_whitespace());
	let is_garbled = *form == Form::Punctuation && wrong.iter().any(|(_, output)| output.contains(is_junk));
	(is_sound && !is_garbled).then(|| Hint::at(line_of_stray_text(outline, &wrong, &answered), Cause::Form(*form)))
}

/// Runs of letters, and numbers with their signs and points.
fn words(text: &str) -> Vec<&str> {
	let (mut words, mut rest) = (Vec::new(), text);
	while let Some(start) = rest.find(char::is_alphanumeric) {
		let is_number = rest[start..].starts_with(|letter: char| letter.is_ascii_digit());
		let ends_it = |&(at, letter): &(usize, char)| match letter {
			'.' => !is_number || !rest[start + at + 1..].starts_with(|next: char| next.is_ascii_digit()),
			_ => !letter.is_alphanumeric() || letter.is_ascii_digit() != is_number,
		};
		let end = rest[start..].char_indices().find(ends_it).map_or(rest.len(), |(at, _)| start + at);
		// A dash right after another word only separates them.
		let is_negative = is_number && rest[..start].ends_with('-') && (start > 1 || words.is_empty());
		words.push(&rest[start - usize::from(is_negative)..end]);
		rest = &rest[end..];
	}
	words
}

fn is_number(word: &&str) -> bool {
	word.ends_with(|letter: char| letter.is_ascii_digit())
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
	words(text).into_iter().filter(is_number)
}

/// The words, with each number's padding taken off.
fn values(text: &str) -> impl Iterator<Item = &str> {
	words(text).into_iter().map(|word| match word.trim_start_matches('0') {
		value if value.contains('.') => value.trim_end_matches('0').trim_end_matches('.'),
		value => value,
	})
}

fn has_more(answer: &str, output: &str) -> bool {
	words(output).len() > words(answer).len()
}

/// Whether the answer is what is left when the words that it has none of are struck out, or the lines that have them.
fn has_text_around(answer: &str, output: &str) -> bool {
	let wanted = words(answer);
	let is_foreign = |word: &&str| !is_number(word) && !wanted.contains(word);
	let without_words = words(output).into_iter().filter(|word| !is_foreign(word));
	let without_lines = output.lines().map(words).filter(|line| !line.iter().any(is_foreign)).flatten();
	!wanted.is_empty()
		&& has_more(answer, output)
		&& (without_words.eq(wanted.clone()) || without_lines.eq(wanted.clone()))
}

/// The first string in the source with a word that was printed, and is in no answer.
fn line_of_stray_text(outline: &Outline, wrong: &[(&str, &str)], answered: &[(&str, &str)]) -> Option<usize> {
	let is_stray = |word: &&str| {
		let is_printed = wrong.iter().take(8).any(|(_, output)| words(output).contains(word));
		!is_number(word) && is_printed && answered.iter().all(|(answer, _)| !answer.contains(word))
	};
	// What follows a backslash or a percent sign is no word.
	let plain = |text: &str| text.replace("\\n", " ").replace("%d", " ").replace("%lld", " ");
	let printable = (0..outline.tokens.len()).filter(|&at| !outline.text(at.wrapping_sub(2)).ends_with("scanf"));
	let mut strings =
		printable.map(|at| &outline.tokens[at]).filter(|token| token.kind == Kind::Quoted && token.text.len() > 3);
	strings.find(|token| words(&plain(token.text)).iter().any(is_stray)).map(|token| token.line)
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn each_form_is_told_from_a_wrong_answer() {
		let form = |answer, output| FORMS.iter().find(|(_, is_like)| is_like(answer, output)).map(|(form, _)| *form);
		assert_eq!(form("YES\n", "Yes"), Some(Form::LetterCase));
		assert_eq!(form("12\n21\n", "1 2 2 1"), Some(Form::Spacing));
		assert_eq!(form("12\n21\n", "[1, 2]\n[2, 1]"), Some(Form::Punctuation));
		assert_eq!(form("01:00 2.50", "1:0 2.5"), Some(Form::NumberFormat));
		assert_eq!(form("7\n", "请输入 n（1-9）：7"), Some(Form::TextBefore));
		assert_eq!(form("1\n", "1\n1"), Some(Form::TextBefore));
		assert_eq!(form("7\n", "共有7种"), Some(Form::TextAround));
		assert_eq!(form("result:12", "12"), Some(Form::Wording));
		for wrong in ["17", "-7", "7.5", "0.7", "", "paths: 8", "70"] {
			assert_eq!(form("7\n", wrong), None, "{wrong}");
		}
		assert_eq!(form("YES\nNO\n", "NO\nYES\n"), None);
	}
}
