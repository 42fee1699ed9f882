//! Finds pupils' names and this machine's folders in text that programs and pupils wrote.

use super::document::{Block, PRIVATE};
use crate::base::{system, text};
use crate::intake::Pupil;
use std::collections::HashMap;

/// Shorter ones turn up by chance.
const SHORTEST_NAME_BYTES: usize = 4;
const SHORTEST_NUMBER: usize = 5;

/// By their first character, the longest first.
pub struct Names(HashMap<char, Vec<String>>);

impl Names {
	/// Their names and numbers, and the Chinese name within a label such as `12_学生甲`.
	pub fn of<'a>(pupils: impl IntoIterator<Item = &'a Pupil>) -> Names {
		let mut names = HashMap::<char, Vec<String>>::new();
		for pupil in pupils {
			let parts = pupil.name.split(|letter: char| letter.is_ascii()).chain([pupil.name.as_str(), &pupil.number]);
			let shortest = |name: &str| if name.parse::<u64>().is_ok() { SHORTEST_NUMBER } else { SHORTEST_NAME_BYTES };
			for name in parts.filter(|name| name.len() >= shortest(name)) {
				names.entry(name.chars().next().unwrap_or_default()).or_default().push(name.into());
			}
		}
		names.values_mut().for_each(|names| names.sort_by_key(|name| std::cmp::Reverse(name.len())));
		Names(names)
	}

	/// In a line of code, a name can only be in a comment or a string. Any other word that looks like one is not.
	pub fn rewrite_code(&self, line: &str, other: fn(&str) -> String, name: fn(&str) -> String) -> String {
		let prose = ["//", "/*", "#", "\"", "'"].iter().filter_map(|start| line.find(start)).min();
		let (code, prose) =
			line.split_at(prose.unwrap_or(line.len()) * usize::from(line.contains([';', '(', '=']) && line.is_ascii()));
		other(code) + &self.rewrite(prose, other, name)
	}

	fn rewrite(&self, words: &str, other: fn(&str) -> String, name: fn(&str) -> String) -> String {
		let (mut written, mut done) = (String::new(), 0);
		let is_word = |letter: char| letter.is_ascii_alphanumeric();
		for (at, letter) in words.char_indices() {
			let is_here = |known: &&String| match words[at..].strip_prefix(known.as_str()) {
				Some(rest) => !known.is_ascii() || !(words[..at].ends_with(is_word) || rest.starts_with(is_word)),
				None => false,
			};
			if let Some(found) = self.0.get(&letter).filter(|_| at >= done).and_then(|names| names.iter().find(is_here))
			{
				written += &(other(&words[done..at]) + &name(found));
				done = at + found.len();
			}
		}
		written + &other(&words[done..])
	}

	/// Strikes these names out of a letter, but leaves the reader's own, which one of them may be part of.
	pub fn strike_out(&self, blocks: &mut [Block], reader: &str) {
		let stars = |_: &str| "***".to_string();
		let around =
			|words: &str, clean: &dyn Fn(&str) -> String| Vec::from_iter(words.split(reader).map(clean)).join(reader);
		let is_part = self.rewrite(reader, str::to_string, stars) != reader;
		let spare =
			|words: &str, clean: &dyn Fn(&str) -> String| if is_part { around(words, clean) } else { clean(words) };
		let code = |line: &str| spare(line, &|line| self.rewrite_code(line, str::to_string, stars));
		let path = |path: &str| spare(path, &|path| self.rewrite(path, str::to_string, stars));
		for block in blocks {
			match block {
				Block::Text(words) => *words = text::marked(words, &PRIVATE.to_string(), str::to_string, path),
				Block::Hint(words) => *words = text::marked(words, "`", str::to_string, |it| format!("`{}`", path(it))),
				Block::Code(_, lines) => lines.iter_mut().for_each(|line| *line = code(line)),
				Block::Source(source, _) => *source = source.lines().map(|line| code(line) + "\n").collect(),
				Block::SideBySide(inner)
				| Block::Section(_, inner)
				| Block::OnPage(inner)
				| Block::Folded(_, inner) => self.strike_out(inner, reader),
				_ => {}
			}
		}
	}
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
	fn a_name_is_found_in_comments_and_a_path_loses_its_folders() {
		let names = Names([('c', vec!["count".into()]), ('学', vec!["学生甲".into()])].into());
		let struck = |line| names.rewrite_code(line, str::to_string, |_| "*".into());
		assert_eq!(
			["int count; // by count, counted", "f(); //学生甲写"].map(struck),
			["int count; // by *, counted", "f(); //*写"]
		);
		assert_eq!(without_folders("File \"/a/b/main.py\", 1 / 2 in C:\\a\\b.h"), "File \"main.py\", 1 / 2 in b.h");
	}
}
