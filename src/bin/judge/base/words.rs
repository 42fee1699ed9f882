//! Splits a name into words, so that `My Frog-Maze`, `myFrogMaze` and `ｍｙ_frog_maze` read alike.

use super::text::narrow;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
	Digits,
	Letters,
	/// Chinese puts no spaces between words, so each character counts as one.
	Ideograph,
}

#[derive(Clone, Debug)]
pub struct Word {
	/// In lower case, and never full-width.
	pub folded: String,
	/// Where in the name, in bytes.
	pub span: Range<usize>,
	pub script: Script,
	/// No space or punctuation separates it from the word before.
	pub is_glued: bool,
}

impl Word {
	pub fn is_number(&self, most_digits: usize) -> bool {
		self.script == Script::Digits && self.folded.len() <= most_digits
	}

	/// Whether the two are one stretch of one script, as the characters of a Chinese name are.
	pub fn continues(&self, before: &Word) -> bool {
		self.is_glued && self.script == before.script
	}
}

pub fn split(name: &str) -> Vec<Word> {
	let (mut words, mut previous) = (Vec::<Word>::new(), ' ');
	for (at, written) in name.char_indices() {
		let (letter, end) = (narrow(written), at + written.len_utf8());
		if let Some(script) = script_of(letter) {
			let is_glued = script_of(previous).is_some();
			let is_hump = letter.is_uppercase() && previous.is_lowercase();
			match words.last_mut() {
				Some(word) if is_glued && word.script == script && script != Script::Ideograph && !is_hump => {
					word.folded.extend(letter.to_lowercase());
					word.span.end = end;
				}
				_ => words.push(Word { folded: letter.to_lowercase().collect(), span: at..end, script, is_glued }),
			}
		}
		previous = letter;
	}
	words
}

/// What all spellings of a name have in common. It is the one key for pupils, their numbers, senders and problems.
pub fn key(name: &str) -> String {
	without_leading_zeros(&joined(&split(name))).to_string()
}

pub fn same_key(one: &str, other: &str) -> bool {
	key(one) == key(other)
}

/// Turns joined words into their key. A spreadsheet drops these zeros, and so do pupils.
pub fn without_leading_zeros(joined: &str) -> &str {
	let digits = joined.bytes().take_while(u8::is_ascii_digit).count();
	let zeros = joined.bytes().take_while(|&byte| byte == b'0').count();
	&joined[zeros.min(digits.saturating_sub(1))..]
}

pub fn joined(words: &[Word]) -> String {
	let mut key = String::new();
	words.iter().for_each(|word| append(&mut key, word));
	key
}

/// Offers `visit` every run of whole words, joined, up to `longest` bytes.
pub fn for_each_phrase(words: &[Word], longest: usize, mut visit: impl FnMut(Range<usize>, &str)) {
	let mut key = String::new();
	for start in 0..words.len() {
		key.clear();
		for (last, word) in words.iter().enumerate().skip(start) {
			append(&mut key, word);
			if key.len() > longest {
				break;
			}
			visit(start..last + 1, &key);
		}
	}
}

pub fn is_inside(inner: &Range<usize>, outer: &Range<usize>) -> bool {
	inner != outer && outer.start <= inner.start && inner.end <= outer.end
}

/// Two numbers stay apart, since `3-1` is not `31`.
fn append(key: &mut String, word: &Word) {
	if word.script == Script::Digits && key.ends_with(|last: char| last.is_ascii_digit()) {
		key.push('-');
	}
	key.push_str(&word.folded);
}

fn script_of(letter: char) -> Option<Script> {
	match letter {
		'0'..='9' => Some(Script::Digits),
		// Combining accents, as macOS writes them.
		'\u{300}'..='\u{36f}' => Some(Script::Letters),
		// Emoji, which may be all that tells two nicknames apart.
		'\u{2600}'..='\u{27bf}' | '\u{1f000}'..='\u{1faff}' => Some(Script::Ideograph),
		_ if !letter.is_alphanumeric() => None,
		'\u{2e80}'.. => Some(Script::Ideograph),
		_ => Some(Script::Letters),
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn words_end_at_punctuation_humps_and_changes_of_script() {
		let words: Vec<String> = split("myFrog-MAZE2（Ｐ１６）café迷宫").into_iter().map(|word| word.folded).collect();
		assert_eq!(words, ["my", "frog", "maze", "2", "p", "16", "café", "迷", "宫"]);
	}

	#[test]
	fn keys_ignore_spelling_but_not_where_a_number_ends() {
		assert_eq!(key("Pupil A"), key("pupil_a"));
		assert_eq!(key("学　甲"), "学甲");
		assert_ne!(key("3-1"), key("31"));
		assert_ne!(key("1-12"), key("11-2"));
		assert_eq!(["007", "000", "03-1", "s07", ""].map(key), ["7", "0", "3-1", "s07", ""]);
	}
}
