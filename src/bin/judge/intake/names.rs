//! Recognises a problem, and a pupil, in the name of a file or a folder.

use crate::problems::Listing;
use std::ops::Range;

/// Several of the problems are about a maze or a grid, so a folder's name outranks these.
const VAGUE: [&str; 4] = ["maze", "迷宫", "grid", "网格"];

/// Words that come with a problem's name, and are no part of a pupil's.
const FILLER: [&str; 9] = ["作业", "副本", "洛谷", "代码", "luogu", "homework", "hw", "copy", "final"];

/// What a file at the top of a class's folder is, by its name alone.
pub struct Flat<'a> {
	pub pupil: Option<&'a str>,
	pub problem: Option<usize>,
}

#[derive(Clone)]
struct Found {
	problem: usize,
	/// Where in the name, in bytes.
	span: Range<usize>,
	weight: usize,
}

/// A letter or digit of a name. Spaces and punctuation only separate words.
struct Letter {
	folded: char,
	span: Range<usize>,
	starts_word: bool,
}

/// The longest match in a file's name, or else the problem that its folder is named for.
pub fn problem_of(listings: &[Listing], name: &str, folders: Option<usize>) -> Option<usize> {
	let is_vague = |found: &Found| VAGUE.iter().any(|word| name[found.span.clone()].eq_ignore_ascii_case(word));
	longest(matches(listings, name))
		.filter(|found| folders.is_none() || !is_vague(found))
		.map(|found| found.problem)
		.or(folders)
}

/// The pupil is the first stretch of the name that is neither the problem nor filler.
pub fn flat<'a>(listings: &[Listing], name: &'a str) -> Flat<'a> {
	// A pupil may well be called Knight, or be number 1010.
	let pupil_end = name.find('_').unwrap_or(0);
	let mut mentions = matches(listings, name);
	let after_pupil = mentions.iter().filter(|found| found.span.start >= pupil_end).cloned().collect();
	let best = match longest(after_pupil).or_else(|| longest(mentions.clone())) {
		Some(best) => best,
		None => return Flat { pupil: without_filler(name), problem: None },
	};
	mentions.retain(|found| found.problem == best.problem && (found.weight > 0 || found.span == best.span));
	mentions.sort_by_key(|found| found.span.start);
	// In `pupil_my maze` the underscore ends the name, and the rest is extra words.
	let before = &name[..mentions[0].span.start];
	let mut stretches = vec![before.rsplit_once('_').map_or(before, |(pupil, _)| pupil)];
	for (at, found) in mentions.iter().enumerate() {
		let end = mentions.get(at + 1).map_or(name.len(), |next| next.span.start.max(found.span.end));
		stretches.push(&name[found.span.end..end]);
	}
	let pupil = stretches.into_iter().enumerate().find_map(|(at, stretch)| {
		without_filler(stretch).map(|pupil| {
			if at == 0 {
				pupil
			} else {
				pupil.trim_matches(|letter: char| !letter.is_alphanumeric())
			}
		})
	});
	Flat { pupil, problem: Some(best.problem) }
}

fn without_filler(stretch: &str) -> Option<&str> {
	let stretch = stretch.trim_end_matches(is_separator);
	let (rest, last_word) = stretch.split_at(stretch.trim_end_matches(|letter| !is_separator(letter)).len());
	let is_copy_number = rest.ends_with(['(', '（']) && last_word.len() <= 3 && last_word.starts_with(char::is_numeric);
	if is_copy_number || FILLER.iter().any(|word| last_word.eq_ignore_ascii_case(word)) {
		return without_filler(rest);
	}
	stretch.contains(char::is_alphanumeric).then_some(stretch)
}

fn is_separator(letter: char) -> bool {
	letter.is_whitespace() || "_-.([＿－（【".contains(letter)
}

fn longest(mut matches: Vec<Found>) -> Option<Found> {
	matches.sort_by_key(|found| (found.weight, std::cmp::Reverse(found.span.start)));
	let best = matches.pop()?;
	matches.iter().all(|other| other.weight < best.weight || other.problem == best.problem).then_some(best)
}

/// Whole words only, since "trombone" is no bone; and none that is part of a longer match.
fn matches(listings: &[Listing], name: &str) -> Vec<Found> {
	let name = letters(name);
	let mut found = Vec::new();
	for (problem, listing) in listings.iter().enumerate() {
		for alias in listing.aliases.iter().chain([&listing.name]).map(|alias| letters(alias)) {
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
