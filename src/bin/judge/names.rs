//! Recognises a problem in the name of a file or a folder.

use crate::problems::{Problem, PROBLEMS};
use std::ops::Range;

pub struct Found {
	pub problem: &'static Problem,
	/// Where in the name, in bytes.
	pub span: Range<usize>,
	weight: usize,
}

/// A letter or digit of a name. Spaces and punctuation only separate words.
struct Letter {
	folded: char,
	span: Range<usize>,
	starts_word: bool,
}

pub fn all() -> String {
	PROBLEMS.iter().map(|problem| problem.name).collect::<Vec<_>>().join(", ")
}

/// The longest match, or `None` if two problems tie for it.
pub fn find(name: &str) -> Option<Found> {
	longest(matches(name))
}

/// For a name that begins with a pupil's, who may well be called Knight or be number 1010.
pub fn find_after_pupil(name: &str) -> Option<Found> {
	let pupil_end = name.find('_').unwrap_or(0);
	longest(matches(name).into_iter().filter(|found| found.span.start >= pupil_end).collect()).or_else(|| find(name))
}

/// The problem that is called just this, as `--problem` needs.
pub fn exactly(name: &str) -> Option<&'static Problem> {
	find(name)
		.filter(|found| letters(&name[found.span.clone()]).len() == letters(name).len())
		.map(|found| found.problem)
}

fn longest(mut matches: Vec<Found>) -> Option<Found> {
	matches.sort_by_key(|found| (found.weight, std::cmp::Reverse(found.span.start)));
	let best = matches.pop()?;
	matches.iter().all(|other| other.weight < best.weight || other.problem.name == best.problem.name).then_some(best)
}

/// Whole words only, since "trombone" is no bone; and none that is part of a longer match.
fn matches(name: &str) -> Vec<Found> {
	let name = letters(name);
	let mut found = Vec::new();
	for problem in &PROBLEMS {
		for alias in problem.aliases.iter().chain([&problem.name]).map(|alias| letters(alias)) {
			for (at, window) in name.windows(alias.len()).enumerate() {
				let whole = window[0].starts_word && name.get(at + alias.len()).map_or(true, |next| next.starts_word);
				if whole && window.iter().zip(&alias).all(|(one, other)| one.folded == other.folded) {
					found.push(Found {
						problem,
						span: window[0].span.start..window[alias.len() - 1].span.end,
						weight: weight(&alias),
					});
				}
			}
		}
	}
	let spans: Vec<Range<usize>> = found.iter().map(|found| found.span.clone()).collect();
	let is_inside = |inner: &Range<usize>| {
		spans.iter().any(|outer| outer != inner && outer.start <= inner.start && inner.end <= outer.end)
	};
	found.retain(|found| !is_inside(&found.span));
	found
}

/// A Chinese character says as much as two letters. A bare number says least, as it may be anything.
fn weight(alias: &[Letter]) -> usize {
	if alias.iter().all(|letter| letter.folded.is_ascii_digit()) {
		return 0;
	}
	alias.iter().map(|letter| if letter.folded.is_ascii() { 1 } else { 2 }).sum()
}

fn letters(name: &str) -> Vec<Letter> {
	let (mut letters, mut previous) = (Vec::new(), ' ');
	for (at, written) in name.char_indices() {
		let narrow = ('\u{ff01}'..='\u{ff5e}').contains(&written).then(|| (u32::from(written) - 0xfee0) as u8 as char);
		let letter = narrow.unwrap_or(written);
		let continues = (previous.is_ascii_digit() && letter.is_ascii_digit())
			|| (previous.is_ascii_alphabetic() && letter.is_ascii_lowercase())
			|| (previous.is_ascii_uppercase() && letter.is_ascii_uppercase());
		if letter.is_alphanumeric() {
			letters.push(Letter {
				folded: letter.to_ascii_lowercase(),
				span: at..at + written.len_utf8(),
				starts_word: !continues,
			});
		}
		previous = letter;
	}
	letters
}
