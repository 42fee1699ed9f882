//! Writes a document for the terminal, or as Markdown.

use super::code::CodeLine;
use super::document::{self, Block, Field, MarkField, Stretch};
use crate::base::text;

const PAGE_COLUMNS: usize = 72;

pub fn terminal(blocks: &[Block]) -> String {
	PlainWriter { prose: str::to_string, name: str::to_string, line_break: "\n", bullet: "\n  " }.blocks(blocks)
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
	let prose = |line: &str| text::marked(line, "`", escaped, code);
	PlainWriter { prose, name: escaped, line_break: "  \n", bullet: "\n- " }.blocks(blocks) + "\n"
}

struct PlainWriter {
	prose: fn(&str) -> String,
	name: fn(&str) -> String,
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
				[heading].into_iter().chain(items).map(|line| self.sentence(line)).collect::<Vec<_>>().join(self.bullet)
			}
			Block::Data(caption, lines) | Block::Output(caption, lines) | Block::Traceback(caption, lines) => {
				paragraphs([self.sentence(caption), indented(lines)])
			}
			Block::Quote(caption, lines) => paragraphs([
				self.sentence(caption),
				indented(&lines.iter().map(CodeLine::numbered).collect::<Vec<_>>()),
			]),
			Block::Boards(caption, pictures) | Block::Paths(caption, pictures) => {
				paragraphs([self.sentence(caption), indented(&side_by_side(pictures))])
			}
			Block::Table(rows) => table(rows),
			Block::SideBySide(blocks) | Block::Section(_, blocks) | Block::Folded(_, blocks) => self.blocks(blocks),
			_ => String::new(),
		}
	}

	fn sentence(&self, words: &str) -> String {
		let in_lines = |words: &str, escape: fn(&str) -> String| {
			words.split('\n').map(|line| escape(&text::printable(line))).collect::<Vec<_>>().join(self.line_break)
		};
		let stretch = |stretch| match stretch {
			Stretch::Prose(words) => in_lines(words, self.prose),
			Stretch::Literal(name) | Stretch::Private(name) => in_lines(name, self.name),
		};
		document::stretches(words.trim_end()).into_iter().map(stretch).collect()
	}
}

/// Leaves out the empty ones.
fn paragraphs(all: impl IntoIterator<Item = String>) -> String {
	all.into_iter().filter(|paragraph| !paragraph.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// In Markdown, the indent makes them a code block.
fn indented(lines: &[String]) -> String {
	lines
		.iter()
		.map(|line| format!("    {}", text::printable(line)).trim_end().to_string())
		.collect::<Vec<_>>()
		.join("\n")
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

fn side_by_side(pictures: &[String]) -> Vec<String> {
	let width = pictures.iter().flat_map(|picture| picture.lines()).map(str::len).max().unwrap_or(0) + 5;
	let boxed: Vec<Vec<&str>> = pictures.iter().map(|picture| picture.lines().collect()).collect();
	let band = |pictures: &[Vec<&str>]| {
		let row = |row: usize| pictures.iter().map(|lines| text::padded(lines[row], width)).collect::<String>();
		(0..pictures[0].len()).map(row).collect::<Vec<_>>()
	};
	boxed.chunks((PAGE_COLUMNS / width).max(1)).map(band).collect::<Vec<_>>().join(&String::new())
}

fn table(rows: &[Vec<Field>]) -> String {
	let words = |field: &Field| match field {
		Field::Text(words) | Field::Problem(words, _) => document::unmarked(words),
		Field::Mark(MarkField { mark, .. }) if !mark.verdict.has_score() => mark.verdict.code().into(),
		Field::Mark(MarkField { mark, .. }) => format!("{:<3} {:>3}", mark.verdict.code(), mark.score),
		Field::Score(latest, first) => first.map_or_else(|| latest.to_string(), |first| format!("{first}>{latest}")),
		Field::Trend(_) | Field::Plot(_) => String::new(),
	};
	let rows: Vec<_> = rows.iter().map(|row| row.iter().map(words).collect::<Vec<_>>()).collect();
	let widths: Vec<_> =
		(0..rows[0].len()).map(|at| rows.iter().map(|row| text::width(&row[at])).max().unwrap_or(0)).collect();
	let aligned = |row: &Vec<String>| {
		row.iter().zip(&widths).map(|(cell, width)| text::padded(cell, width + 2)).collect::<String>()
	};
	rows.iter().map(|row| aligned(row).trim_end().to_string()).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_name_stays_text() {
		let blocks = [
			Block::Heading(1, "<b>*a*_[b](c) a_b `<i>` `\u{1b}".into()),
			Block::Data(String::new(), vec!["\u{7}<".into()]),
		];
		assert_eq!(markdown(&blocks), "# &lt;b&gt;\\*a\\*\\_\\[b\\](c) a_b “&lt;i&gt;” \\`\\\\u{1b}\n\n    \\u{7}<\n");
	}
}
