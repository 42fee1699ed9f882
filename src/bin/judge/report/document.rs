//! What is to be said, as plain data. In a sentence, `backticks` mark code, and `private` marks a name.

use super::code::CodeLine;
use crate::base::{messages, text};
use crate::model::score::Score;
use crate::model::verdict::{Mark, Verdict};

/// Stands on both sides of a name. No name holds one, since control characters in names are spelt out.
pub const PRIVATE: char = '\u{1}';
/// The same for a name that anybody may see.
pub const LITERAL: char = '\u{2}';

#[derive(Clone)]
pub enum Block {
	/// The level counts from 1.
	Heading(usize, String),
	Text(String),
	Hint(String),
	Verdict(Verdict, String),
	/// With its heading. It is left out if it has no items.
	List(String, Vec<String>),
	/// The teacher's data, with its caption.
	Data(String, Vec<String>),
	/// What a program or a compiler printed, with its caption.
	Output(String, Vec<String>),
	/// The same for an error, which may quote lines of the source.
	Traceback(String, Vec<String>),
	/// Some lines of a source, with their caption, which may be empty.
	Quote(String, Vec<CodeLine>),
	/// Pictures made of letters, with their caption.
	Boards(String, Vec<String>),
	/// The same, each with a path from its start to its finish.
	Paths(String, Vec<String>),
	/// The first row is the header.
	Table(Vec<Vec<Field>>),
	SideBySide(Vec<Block>),
	/// With the name by which links reach it.
	Section(String, Vec<Block>),
	/// On a page it is closed until its caption is clicked.
	Folded(String, Vec<Block>),
	/// What only a page shows. The blocks below this one are always inside it.
	OnPage(Vec<Block>),
	/// A section's name, and the words that lead to it.
	Link(String, String),
	/// A link that shows only to a reader who came to the place that is named first.
	WayBack(String, String, String),
	/// With the numbers of the lines to mark.
	Source(Vec<CodeLine>, Vec<usize>),
	Cases(Vec<(Verdict, String)>),
	/// With its caption.
	Chart(String, Vec<Bar>),
	/// With the names of the weeks.
	Trend(Vec<String>, Vec<Option<TrendPoint>>),
	Download(Download),
}

#[derive(Clone)]
pub enum Field {
	Text(String),
	/// A column's heading, with its full marks.
	Problem(String, Score),
	Mark(MarkField),
	/// The latest score, and the first if that was another.
	Score(Score, Option<Score>),
	Trend(Vec<Option<TrendPoint>>),
	/// The heading of a column of those.
	Plot(String),
}

#[derive(Clone)]
pub struct MarkField {
	pub mark: Mark,
	/// If it has been corrected.
	pub first: Option<Score>,
	/// The section that has its details.
	pub section: Option<String>,
}

/// Shares of the full marks.
#[derive(Clone, Copy)]
pub struct TrendPoint {
	pub first: f64,
	pub latest: f64,
}

#[derive(Clone)]
pub struct Bar {
	pub label: String,
	pub count: usize,
	/// The count that would fill the bar.
	pub most: usize,
	/// Gives the colour.
	pub verdict: Verdict,
}

#[derive(Clone)]
pub struct Download {
	pub words: String,
	pub file_name: String,
	pub content: Vec<u8>,
}

/// A stretch of a sentence.
pub enum Stretch<'a> {
	Prose(&'a str),
	Literal(&'a str),
	Private(&'a str),
}

/// The switch on the page hides this.
pub fn private(name: &str) -> String {
	format!("{PRIVATE}{}{PRIVATE}", unmarked(name))
}

/// Its backticks are its own.
pub fn literal(name: &str) -> String {
	format!("{LITERAL}{name}{LITERAL}")
}

pub fn unmarked(words: &str) -> String {
	words.replace([PRIVATE, LITERAL], "")
}

pub fn stretches(sentence: &str) -> Vec<Stretch<'_>> {
	let mut stretches = Vec::new();
	for (at, outer) in sentence.split(PRIVATE).enumerate() {
		let public = outer.split(LITERAL).enumerate();
		match at % 2 {
			0 => stretches
				.extend(public.map(|(at, it)| if at % 2 == 0 { Stretch::Prose(it) } else { Stretch::Literal(it) })),
			_ => stretches.push(Stretch::Private(outer)),
		}
	}
	stretches
}

/// The first lines of a text, each cut short if it is long.
pub fn first_lines(text: &str, most: usize) -> Vec<String> {
	let mut all = text.trim_end().lines();
	let mut lines: Vec<String> = all.by_ref().take(most).map(text::shortened).collect();
	lines.extend(all.next().map(|_| "...".to_string()));
	lines.extend(lines.is_empty().then(messages::nothing));
	lines
}
