//! Finds pupils' names in strings and outputs, for the switch on the teacher's page. Letters need no such search.

use crate::base::{system, text};
use crate::intake::Pupil;
use std::collections::HashMap;
use std::ops::Range;

/// Each start of a name, in lower case and without spaces, and whether it is a whole name.
pub struct Names(HashMap<Vec<char>, bool>);

impl Names {
	/// Their names, nicknames and numbers, and the Chinese name within a label such as `12_学生甲`.
	pub fn of<'a>(pupils: impl IntoIterator<Item = &'a Pupil>) -> Names {
		let mut names = HashMap::<Vec<char>, bool>::new();
		for pupil in pupils {
			let parts = pupil.name.split(|letter: char| letter.is_ascii()).filter(|part| part.chars().count() > 1);
			// A seat number is on no roster's line for itself, and would hide half of any output.
			let nicknames = pupil.other_names.iter().filter(|name| name.parse::<u16>().is_err());
			for name in parts.chain([&pupil.name, &pupil.number].into_iter().chain(nicknames).map(String::as_str)) {
				let letters: Vec<char> = text::folded(name).chars().collect();
				for length in 1..=letters.len() {
					*names.entry(letters[..length].to_vec()).or_default() |= length == letters.len();
				}
			}
		}
		Names(names)
	}

	/// In bytes, and in order.
	pub fn places_in(&self, words: &str) -> Vec<Range<usize>> {
		let mut places: Vec<Range<usize>> = Vec::new();
		for (start, letter) in words.char_indices() {
			if letter.is_alphanumeric() && places.last().map_or(true, |last| last.end <= start) {
				places.extend(self.longest_at(words, start));
			}
		}
		places
	}

	fn longest_at(&self, words: &str, start: usize) -> Option<Range<usize>> {
		let (mut letters, mut longest) = (Vec::new(), None);
		for letter in words[start..].chars().filter(|letter| letter.is_alphanumeric()) {
			letters.push(folded(letter));
			match self.0.get(&letters) {
				Some(true) => longest = place_of(&letters, words, start).or(longest),
				Some(false) => {}
				None => break,
			}
		}
		longest
	}
}

fn folded(letter: char) -> char {
	text::narrow(letter).to_lowercase().next().unwrap_or(letter)
}

/// Spaces and punctuation may part a name's letters, though not a number's digits. A longer word or number is another.
fn place_of(name: &[char], words: &str, start: usize) -> Option<Range<usize>> {
	let may_be_spaced = |letter: char| !letter.is_alphanumeric() && !name.iter().all(char::is_ascii_digit);
	let mut rest = &words[start..];
	for &wanted in name {
		rest = rest.trim_start_matches(may_be_spaced).strip_prefix(|letter| folded(letter) == wanted)?;
	}
	let are_alike = |one: char, other: char| {
		one.is_ascii_alphabetic() && other.is_ascii_alphabetic() || one.is_ascii_digit() && other.is_ascii_digit()
	};
	// In a string, the `n` of `\n` is no letter.
	let before = words[..start].trim_end_matches("\\n").trim_end_matches("\\t");
	let goes_on_before = before.len() == start && before.ends_with(|letter| are_alike(letter, name[0]));
	let goes_on_after = rest.starts_with(|letter| are_alike(letter, name[name.len() - 1]));
	(!goes_on_before && !goes_on_after).then_some(start..words.len() - rest.len())
}

/// Such as `"C:\\Users\\name\\in.txt"`, which may hold any nickname.
pub fn is_path(string: &str) -> bool {
	let inside = string.trim_start_matches("#include").trim_matches(&[' ', '"', '\''][..]);
	matches!(inside.get(1..3), Some(":\\" | ":/")) || inside.starts_with('/') && inside.matches('/').count() > 1
}

/// A compiler's or an interpreter's message, with each whole path cut down to its file's name.
pub fn without_folders(message: &str) -> String {
	let temporary = system::temporary_folder().to_string_lossy().trim_end_matches(['/', '\\']).to_string();
	let shorten = |word: &str| match word.rfind(['/', '\\']) {
		Some(last) if word.starts_with('/') && last > 1 || matches!(word.get(1..3), Some(":\\" | ":/")) => {
			word[last + 1..].to_string()
		}
		_ => word.to_string(),
	};
	// That folder may have a user's name, with spaces, in its path.
	let message = if temporary.contains(' ') { message.replace(&temporary, "/temporary") } else { message.to_string() };
	message.split_inclusive([' ', '"', '\'', '(', '\n']).map(shorten).collect()
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_name_is_found_in_any_case_spacing_or_length() {
		let pupils =
			[("Amy", "7"), ("Pupil B", "2301"), ("12_学生甲", "")].map(|(name, number)| Pupil::called(name, number));
		let words = "AMY, Amyl, \\namy, pupil_b, 学 生 甲写, 7 77 2301 23 01";
		let found: Vec<&str> = Names::of(&pupils).places_in(words).into_iter().map(|place| &words[place]).collect();
		assert_eq!(found, ["AMY", "amy", "pupil_b", "学 生 甲", "7", "2301"]);
	}

	#[test]
	fn a_path_loses_its_folders() {
		assert_eq!(without_folders("File \"/a/b/main.py\", 1 / 2 in C:\\a\\b.h"), "File \"main.py\", 1 / 2 in b.h");
		assert!(is_path("\"D:\\\\me\\\\1.in\"") && is_path("\"/home/me/1.in\"") && !is_path("\"%d/%d\""));
	}
}
