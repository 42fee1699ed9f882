//! A source as lines, with its comments and strings told apart, since only those can hold a name.

use crate::base::text;
use crate::model::source::Source;
use crate::model::tokens::{self, Kind};

const LONGEST_LINE: usize = 160;

#[derive(Clone)]
pub struct CodeLine {
	pub number: usize,
	pub spans: Vec<CodeSpan>,
}

#[derive(Clone)]
pub struct CodeSpan {
	pub text: String,
	pub kind: SpanKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum SpanKind {
	Code,
	Quoted,
	Comment,
}

pub fn lines(source: &Source) -> Vec<CodeLine> {
	let mut kinds = vec![SpanKind::Code; source.text.len()];
	for token in tokens::of(source).iter().filter(|token| matches!(token.kind, Kind::Quoted | Kind::Include)) {
		let is_library = token.kind == Kind::Include && !token.text.contains('"');
		kinds[token.span()].fill(if is_library { SpanKind::Code } else { SpanKind::Quoted });
	}
	tokens::comments(source).into_iter().for_each(|span| kinds[span].fill(SpanKind::Comment));
	let mut start = 0;
	let line = |(line, number): (&str, usize)| {
		let spans = spans(line.trim_end(), &kinds[start..]);
		start += line.len();
		CodeLine { number, spans }
	};
	source.text.trim_end().split_inclusive('\n').zip(1..).map(line).collect()
}

fn spans(line: &str, kinds: &[SpanKind]) -> Vec<CodeSpan> {
	let mut spans: Vec<CodeSpan> = Vec::new();
	for (at, letter) in line.char_indices().take(LONGEST_LINE) {
		match spans.last_mut() {
			Some(span) if span.kind == kinds[at] => span.text.push(letter),
			_ => spans.push(CodeSpan { text: letter.into(), kind: kinds[at] }),
		}
	}
	spans.extend(line.chars().nth(LONGEST_LINE).map(|_| CodeSpan { text: "...".into(), kind: SpanKind::Code }));
	spans
}

/// These lines, without their indents.
pub fn quoted(source: &Source, numbers: &[usize]) -> Vec<CodeLine> {
	let all = lines(source);
	let mut lines: Vec<CodeLine> =
		numbers.iter().filter_map(|number| all.get(number.checked_sub(1)?)).cloned().collect();
	for line in &mut lines {
		line.spans.iter_mut().for_each(|span| span.text = span.text.replace('\t', " "));
		line.spans.iter_mut().take(1).for_each(|span| span.text = span.text.trim_start_matches(' ').to_string());
	}
	lines
}

impl CodeLine {
	pub fn margin(&self) -> String {
		format!("{:>4} | ", self.number)
	}

	pub fn numbered(&self) -> String {
		self.margin() + &text::printable(&self.spans.iter().map(|span| span.text.as_str()).collect::<String>())
	}
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::model::source::Language;

	#[test]
	fn a_line_inside_a_block_comment_is_a_comment() {
		let source = Source::new(Language::Cpp, "/*\n by A;\n*/ puts(\"//\");".into());
		let kinds = |line: &CodeLine| line.spans.iter().map(|span| span.kind).collect::<Vec<_>>();
		let lines = lines(&source);
		assert_eq!(kinds(&lines[1]), [SpanKind::Comment]);
		assert_eq!(kinds(&lines[2]), [SpanKind::Comment, SpanKind::Code, SpanKind::Quoted, SpanKind::Code]);
	}
}
