//! Writes text in HTML, LaTeX and YAML, so that it stays text.

use super::statement::{MarkdownBlock, Section};
use crate::base::text;

/// What goes before and after each kind of thing.
type Delimiters = [&'static str; 2];

pub struct Markup {
	escape: fn(&str) -> String,
	code_line: fn(&str) -> String,
	heading: Delimiters,
	text: Delimiters,
	line_break: &'static str,
	list: Delimiters,
	item: Delimiters,
	code: Delimiters,
	inline_code: Delimiters,
	bold: Delimiters,
}

pub const HTML: Markup = Markup {
	escape: html,
	code_line: html,
	heading: ["<h2>", "</h2>\n"],
	text: ["<p>", "</p>\n"],
	line_break: "<br>\n",
	list: ["<ul>\n", "</ul>\n"],
	item: ["<li>", "</li>\n"],
	code: ["<pre>\n", "\n</pre>\n"],
	inline_code: ["<code>", "</code>"],
	bold: ["<b>", "</b>"],
};

/// The `{}` keeps a `[` or a `*` that follows from being read as part of the command.
pub const LATEX: Markup = Markup {
	escape: latex,
	code_line: |line| line.replace("\\end{verbatim}", "\\end {verbatim}"),
	heading: ["\\section*{", "}\n\n"],
	text: ["", "\n\n"],
	line_break: "\\\\{}\n",
	list: ["\\begin{itemize}\n", "\\end{itemize}\n\n"],
	item: ["\\item{} ", "\n"],
	code: ["\\begin{verbatim}\n", "\n\\end{verbatim}\n\n"],
	inline_code: ["\\texttt{", "}"],
	bold: ["\\textbf{", "}"],
};

impl Markup {
	pub fn sections<'a>(&self, sections: impl IntoIterator<Item = &'a Section>) -> String {
		let write = |section: &Section| match section.heading.as_str() {
			"" => self.blocks(&section.blocks),
			heading => around(self.heading, &self.line(heading)) + &self.blocks(&section.blocks),
		};
		sections.into_iter().map(write).collect()
	}

	pub fn blocks(&self, blocks: &[MarkdownBlock]) -> String {
		let write = |block: &MarkdownBlock| match block {
			MarkdownBlock::Text(lines) => around(self.text, &joined(lines, self.line_break, |line| self.line(line))),
			MarkdownBlock::List(items) => {
				around(self.list, &joined(items, "", |item| around(self.item, &self.line(item))))
			}
			MarkdownBlock::Code(lines) => around(self.code, &joined(lines, "\n", self.code_line)),
		};
		blocks.iter().map(write).collect()
	}

	fn line(&self, line: &str) -> String {
		let plain = |text: &str| text::marked(text, "**", self.escape, |bold| around(self.bold, &(self.escape)(bold)));
		text::marked(line, "`", plain, |code| around(self.inline_code, &(self.escape)(code)))
	}
}

fn around([before, after]: Delimiters, text: &str) -> String {
	[before, text, after].concat()
}

fn joined(lines: &[String], between: &str, write: impl Fn(&str) -> String) -> String {
	lines.iter().map(|line| write(line)).collect::<Vec<_>>().join(between)
}

/// `[md]` would make HUSTOJ and Hydro read the page as Markdown.
pub fn html(text: &str) -> String {
	text::escaped_xml(text).replace("md]", "md&#93;")
}

pub fn latex(text: &str) -> String {
	let escape = |letter: char| match letter {
		'#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{letter}"),
		'\\' => "\\textbackslash{}".into(),
		'^' => "\\textasciicircum{}".into(),
		'~' => "\\textasciitilde{}".into(),
		'<' | '>' | '|' => format!("${letter}$"),
		// The usual fonts lack these.
		'≤' => "$\\le$".into(),
		'≥' => "$\\ge$".into(),
		'×' => "$\\times$".into(),
		'−' => "$-$".into(),
		_ => letter.into(),
	};
	text.chars().map(escape).collect()
}

/// In double quotes, so that `no` or `1e3` is still a string.
pub fn yaml(text: &str) -> String {
	let escape = |letter: char| match letter {
		'"' | '\\' => format!("\\{letter}"),
		'\0'..='\x1f' | '\x7f'..='\u{9f}' | '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}' => {
			format!("\\u{:04x}", u32::from(letter))
		}
		_ => letter.into(),
	};
	format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn marks_apply_in_pairs_and_all_else_is_text() {
		assert_eq!(HTML.line("`a<b` **&** 2**3 `[md]"), "<code>a&lt;b</code> <b>&amp;</b> 2**3 `[md&#93;");
		assert_eq!(LATEX.line("`**_**` 5% \\input{x}"), "\\texttt{**\\_**} 5\\% \\textbackslash{}input\\{x\\}");
		assert_eq!(yaml("a: \"b\\\n# 题"), r#""a: \"b\\\u000a# 题""#);
	}

	#[test]
	fn code_cannot_end_its_own_block() {
		let code = [MarkdownBlock::Code(vec!["\\end{verbatim}</pre>".into()])];
		assert_eq!(LATEX.blocks(&code).matches("\\end{verbatim}").count(), 1);
		assert_eq!(HTML.blocks(&code).matches("</pre>").count(), 1);
	}
}
