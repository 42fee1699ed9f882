//! Writes a document for the terminal, or as Markdown.

use super::document::{Block, Field, PRIVATE};
use crate::base::text;
use crate::model::verdict::Verdict;

const PAGE_COLUMNS: usize = 72;

pub fn terminal(blocks: &[Block]) -> String {
	PlainWriter { escape: str::to_string, line_break: "\n", bullet: "\n  " }.blocks(blocks)
}

pub fn markdown(blocks: &[Block]) -> String {
	// Not every viewer leaves a tag alone between backticks.
	fn code(code: &str) -> String {
		if code.contains('<') {
			format!("“{}”", escaped(code))
		} else {
			format!("`{code}`")
		}
	}
	let escape = |line: &str| text::marked(line, "`", escaped, code);
	PlainWriter { escape, line_break: "  \n", bullet: "\n- " }.blocks(blocks) + "\n"
}

struct PlainWriter {
	escape: fn(&str) -> String,
	line_break: &'static str,
	bullet: &'static str,
}

impl PlainWriter {
	fn blocks(&self, blocks: &[Block]) -> String {
		paragraphs(blocks.iter().map(|block| self.block(block)))
	}

	fn block(&self, block: &Block) -> String {
		match block {
			Block::Heading(level, words) => format!("{} {}", "#".repeat(*level), self.sentence(words)),
			Block::Text(words) | Block::Hint(words) | Block::Verdict(_, words) => self.sentence(words),
			Block::List(heading, items) if !items.is_empty() => {
				Vec::from_iter([heading].into_iter().chain(items).map(|line| self.sentence(line))).join(self.bullet)
			}
			Block::Code(caption, lines) => paragraphs([self.sentence(caption), indented(lines)]),
			Block::Boards(caption, pictures) => paragraphs([self.sentence(caption), indented(&side_by_side(pictures))]),
			Block::Table(rows) => table(rows),
			Block::SideBySide(blocks) | Block::Section(_, blocks) => self.blocks(blocks),
			_ => String::new(),
		}
	}

	fn sentence(&self, words: &str) -> String {
		let line = |line: &str| (self.escape)(&text::printable(&line.replace(PRIVATE, "")));
		Vec::from_iter(words.lines().map(line)).join(self.line_break)
	}
}

/// Leaves out the empty ones.
fn paragraphs(all: impl IntoIterator<Item = String>) -> String {
	Vec::from_iter(all.into_iter().filter(|paragraph| !paragraph.is_empty())).join("\n\n")
}

/// In Markdown, the indent makes them a code block.
fn indented(lines: &[String]) -> String {
	Vec::from_iter(lines.iter().map(|line| format!("    {}", text::printable(line)).trim_end().to_string())).join("\n")
}

/// An underscore inside a word means nothing to Markdown.
fn escaped(words: &str) -> String {
	let is_inside_word =
		|at: usize| words[..at].ends_with(char::is_alphanumeric) && words[at + 1..].starts_with(char::is_alphanumeric);
	let escape = |(at, letter): (usize, char)| match letter {
		'_' if is_inside_word(at) => letter.to_string(),
		'<' if words[at..].starts_with("<= ") => letter.to_string(),
		'#' if at > 0 => letter.to_string(),
		'\\' | '`' | '*' | '_' | '[' | ']' | '#' | '~' | '|' => format!("\\{letter}"),
		_ => text::escaped_xml(&letter.to_string()),
	};
	words.char_indices().map(escape).collect()
}

/// Where there are several, each gets a box to tick.
fn side_by_side(pictures: &[String]) -> Vec<String> {
	let width = pictures.iter().flat_map(|picture| picture.lines()).map(str::len).max().unwrap_or(0) + 5;
	let tick = (pictures.len() > 1).then_some("[ ]");
	let boxed = Vec::from_iter(pictures.iter().map(|picture| Vec::from_iter(tick.into_iter().chain(picture.lines()))));
	let band = |pictures: &[Vec<&str>]| {
		let row = |row: usize| String::from_iter(pictures.iter().map(|lines| text::padded(lines[row], width)));
		Vec::from_iter((0..pictures[0].len()).map(row))
	};
	Vec::from_iter(boxed.chunks((PAGE_COLUMNS / width).max(1)).map(band)).join(&String::new())
}

fn table(rows: &[Vec<Field>]) -> String {
	let words = |field: &Field| match field {
		Field::Text(words) => words.replace(PRIVATE, ""),
		Field::Mark(mark, _) if matches!(mark.verdict, Verdict::Missing | Verdict::Unmarked) => {
			mark.verdict.code().into()
		}
		Field::Mark(mark, _) => format!("{:<3} {:>3}", mark.verdict.code(), mark.score),
	};
	let rows = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(words))));
	let widths =
		Vec::from_iter((0..rows[0].len()).map(|at| rows.iter().map(|row| text::width(&row[at])).max().unwrap_or(0)));
	let aligned = |row: &Vec<String>| {
		String::from_iter(row.iter().zip(&widths).map(|(cell, width)| text::padded(cell, width + 2)))
	};
	Vec::from_iter(rows.iter().map(|row| aligned(row).trim_end().to_string())).join("\n")
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_name_stays_text() {
		let blocks = [
			Block::Heading(1, "<b>*a*_[b](c) a_b `<i>` `\u{1b}".into()),
			Block::Code(String::new(), vec!["\u{7}<".into()]),
		];
		assert_eq!(markdown(&blocks), "# &lt;b&gt;\\*a\\*\\_\\[b\\](c) a_b “&lt;i&gt;” \\`\\\\u{1b}\n\n    \\u{7}<\n");
	}
}
