//! Reads as much of Markdown as a statement needs: a title, headings, fenced code, and lines of text.

use crate::model::case::Case;
use std::sync::Arc;

pub struct ProblemStatement {
	/// `en` or `zh`.
	pub language: &'static str,
	pub title: String,
	/// All but the title, as it was written.
	pub markdown: String,
	pub sections: Vec<Section>,
}

#[derive(Default, PartialEq, Eq, Debug)]
pub struct Section {
	/// Empty for the text before the first heading.
	pub heading: String,
	pub blocks: Vec<MarkdownBlock>,
}

/// A block keeps its line breaks, so that a table or a numbered list is still readable as text.
#[derive(PartialEq, Eq, Debug)]
pub enum MarkdownBlock {
	Text(Vec<String>),
	List(Vec<String>),
	Code(Vec<String>),
}

impl ProblemStatement {
	/// `name` serves as the title, unless the text begins with the only heading of the first level.
	pub fn parse(language: &'static str, name: &str, markdown: &str) -> ProblemStatement {
		let markdown = markdown.trim_start_matches('\n');
		let (first, rest) = markdown.split_once('\n').unwrap_or((markdown, ""));
		let (title, body) = match heading(first) {
			Some((1, title)) if !has_top_heading(rest) => (title, rest.trim_start_matches('\n')),
			_ => (name, markdown),
		};
		ProblemStatement { language, title: title.into(), markdown: body.into(), sections: sections(body) }
	}

	pub fn has_pictures(&self) -> bool {
		self.markdown.contains("![") || self.markdown.contains("<img")
	}

	/// The case that the statement already shows. No other may be made public.
	pub fn sample<'a>(&self, cases: &'a [Arc<Case>]) -> Option<&'a Arc<Case>> {
		let code = |section: &Section| section.blocks.iter().filter_map(MarkdownBlock::code).collect::<Vec<_>>();
		let mut shown: Vec<String> = self.sections.iter().flat_map(code).collect();
		// A problem with no input shows only an answer.
		if cases.iter().all(|case| case.input.is_empty()) {
			shown.insert(0, String::new());
		}
		let is_shown =
			|pair: &[String], case: &Case| pair[0] == case.input.trim_end() && pair[1] == case.answer.trim_end();
		shown.windows(2).find_map(|pair| cases.iter().find(|case| is_shown(pair, case)))
	}

	/// For a judge that shows the sample itself.
	pub fn sections_without(&self, sample: Option<&Arc<Case>>) -> Vec<&Section> {
		let sides: Vec<&str> = sample.iter().flat_map(|case| [case.input.trim_end(), case.answer.trim_end()]).collect();
		let is_sample = |block: &MarkdownBlock| block.code().map_or(false, |code| sides.contains(&code.as_str()));
		self.sections
			.iter()
			.filter(|section| section.blocks.is_empty() || !section.blocks.iter().all(is_sample))
			.collect()
	}
}

impl MarkdownBlock {
	fn code(&self) -> Option<String> {
		match self {
			MarkdownBlock::Code(lines) => Some(lines.join("\n").trim_end().into()),
			_ => None,
		}
	}
}

/// The level, and the words.
fn heading(line: &str) -> Option<(usize, &str)> {
	let (marks, words) = line.trim_end().split_once(' ')?;
	(!marks.is_empty() && marks.chars().all(|mark| mark == '#')).then(|| (marks.len(), words.trim()))
}

fn is_fence(line: &str) -> bool {
	line.trim_start().strip_prefix("```").map_or(false, |rest| !rest.trim_start_matches('`').contains('`'))
}

fn has_top_heading(markdown: &str) -> bool {
	let lines: Vec<&str> = markdown.lines().collect();
	let mut outside_code = lines.split(|line| is_fence(line)).step_by(2).flatten();
	outside_code.any(|line| matches!(heading(line), Some((1, _))))
}

fn sections(markdown: &str) -> Vec<Section> {
	let (mut finished, mut section) = (Vec::new(), Section::default());
	let (mut lines, mut previous) = (markdown.lines(), "");
	while let Some(line) = lines.next() {
		if let Some((_, words)) = heading(line) {
			finished.push(std::mem::replace(&mut section, Section { heading: words.into(), blocks: Vec::new() }));
		} else if is_fence(line) {
			section.blocks.push(MarkdownBlock::Code(
				lines.by_ref().take_while(|line| !is_fence(line)).map(String::from).collect(),
			));
		} else if !line.trim().is_empty() {
			add_line(&mut section.blocks, line.trim_end(), previous);
		}
		previous = line;
	}
	finished.push(section);
	finished.retain(|section| *section != Section::default());
	finished
}

fn add_line(blocks: &mut Vec<MarkdownBlock>, line: &str, previous: &str) {
	let last = blocks.last_mut().filter(|_| !previous.trim().is_empty());
	match (last, line.strip_prefix("- "), line.strip_prefix("    ")) {
		(Some(MarkdownBlock::List(items)), Some(item), _) => items.push(item.into()),
		(_, Some(item), _) => blocks.push(MarkdownBlock::List(vec![item.into()])),
		(Some(MarkdownBlock::Code(lines)), _, Some(code)) => lines.push(code.into()),
		(_, _, Some(code)) => blocks.push(MarkdownBlock::Code(vec![code.into()])),
		(Some(MarkdownBlock::Text(lines)), ..) => lines.push(line.into()),
		_ => blocks.push(MarkdownBlock::Text(vec![line.into()])),
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	fn case(input: &str, answer: &str) -> Arc<Case> {
		Arc::new(Case::new(input.trim(), input.into(), answer.into()))
	}

	#[test]
	fn only_a_lone_first_heading_is_the_title() {
		let title = |markdown| ProblemStatement::parse("en", "name", markdown).title;
		assert_eq!(title("\n# Queens\n\n```\n# . #\n```\n## Input"), "Queens");
		assert_eq!(title("# Description\nwords\n# Input\n"), "name");
		assert_eq!(title("#include"), "name");
	}

	#[test]
	fn blocks_keep_their_lines() {
		let lines = |text: &str| text.split('/').map(String::from).collect();
		let blocks = vec![
			MarkdownBlock::Text(lines("a/b")),
			MarkdownBlock::Text(lines("```c```")),
			MarkdownBlock::List(lines("d/e")),
			MarkdownBlock::Code(lines("## f//- g")),
			MarkdownBlock::Code(lines(" h/i")),
		];
		let markdown = "## One\na\nb\n\n```c```\n- d\n- e\n```text\n## f\n\n- g\n```\n\n     h\n    i";
		assert_eq!(sections(markdown), [Section { heading: "One".into(), blocks }]);
	}

	#[test]
	fn the_sample_is_the_case_that_is_shown_whole_and_in_order() {
		let statement = ProblemStatement::parse("en", "", "words\n## In\n```\n4\n```\n## Out\n```\n2\n```\n");
		let cases = [case("2\n", "4\n"), case("", "2\n"), case("4\n", "2\n")];
		assert_eq!(statement.sample(&cases).map(|case| case.name.as_str()), Some("4"));
		assert_eq!(statement.sections_without(cases.last()).len(), 1);
		assert!(statement.sample(&cases[..2]).is_none());
		assert_eq!(statement.sections_without(None).len(), 3);
	}
}
