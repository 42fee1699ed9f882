//! What is to be said, as plain data. In a sentence, `backticks` mark code, and `private` marks a name.

use crate::base::{messages, text};
use crate::model::verdict::{Mark, Verdict};

/// Stands on both sides of a name. No name holds one, since control characters in names are spelt out.
pub const PRIVATE: char = '\u{1}';

pub enum Block {
	/// The level counts from 1.
	Heading(usize, String),
	Text(String),
	Hint(String),
	Verdict(Verdict, String),
	/// With its heading. It is left out if it has no items.
	List(String, Vec<String>),
	/// With its caption, which may be empty.
	Code(String, Vec<String>),
	/// Pictures made of letters, with their caption.
	Boards(String, Vec<String>),
	/// The first row is the header.
	Table(Vec<Vec<Field>>),
	SideBySide(Vec<Block>),
	/// With the name by which links reach it.
	Section(String, Vec<Block>),
	/// What only a page shows. The blocks below this one are always inside it.
	OnPage(Vec<Block>),
	/// Closed until its caption is clicked.
	Folded(String, Vec<Block>),
	/// A section's name, and the words that lead to it.
	Link(String, String),
	/// With the numbers of the lines to mark.
	Source(String, Vec<usize>),
	Cases(Vec<(Verdict, String)>),
	/// With its caption.
	Chart(String, Vec<Bar>),
}

pub enum Field {
	Text(String),
	/// With the section that has its details.
	Mark(Mark, Option<String>),
}

pub struct Bar {
	pub label: String,
	pub count: usize,
	/// The count that would fill the bar.
	pub most: usize,
	/// Gives the colour.
	pub verdict: Verdict,
}

/// The switch on the page hides this.
pub fn private(name: &str) -> String {
	format!("{PRIVATE}{name}{PRIVATE}")
}

/// The first lines of a text, each cut short if it is long.
pub fn excerpt(caption: String, text: &str, most_lines: usize) -> Block {
	let mut all = text.trim_end().lines();
	let mut lines = Vec::from_iter(all.by_ref().take(most_lines).map(text::shortened));
	lines.extend(all.next().map(|_| "...".to_string()));
	lines.extend(lines.is_empty().then(messages::nothing));
	Block::Code(caption, lines)
}
