//! Writes a document as one page that needs no other file.

use super::document::{Bar, Block, Field, PRIVATE};
use super::privacy::Names;
use super::{meaning, svg};
use crate::base::{messages, text};
use crate::model::verdict::Verdict;

pub const GENERATOR: &str = r#"<meta name="generator" content="judge">"#;
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
/// Even a fault in our escaping could then load nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

const MOST_BYTES: usize = 2_900_000;
/// In bytes, for each source, output or set of pictures. The first with which the page fits is used.
const ROOMS: [usize; 8] = [64_000, 16_000, 6000, 3000, 1500, 700, 300, 0];

messages! {
	hide_names() "Hide names" "隐藏姓名"
	left_out(count) "{count} more are left out, to keep the page small" "为了控制页面大小，略去其余 {count} 项"
}

/// With `names`, it is the teacher's page: it has a switch that hides them, and its table can be sorted.
pub fn page(title: &str, blocks: &[Block], names: Option<&Names>) -> String {
	let (language, title) = (messages::chosen("en", "zh-Hans"), text::escaped_xml(&text::printable(title)));
	let switch = names.map(|_| format!("<input type=checkbox id=hide><label for=hide>{}</label>\n", hide_names()));
	let script = names.map(|_| format!("<script>\n{SCRIPT}</script>\n"));
	let mut main = String::new();
	for room in ROOMS {
		main = HtmlWriter { names, room }.blocks(blocks);
		if main.len() < MOST_BYTES {
			break;
		}
	}
	format!(
		"<!DOCTYPE html>\n<html lang={language}>\n<meta charset=utf-8>\n{GENERATOR}\n\
		<meta http-equiv=Content-Security-Policy content=\"{POLICY}\">\n\
		<meta name=viewport content=\"width=device-width, initial-scale=1\">\n<link rel=icon href=\"data:,\">\n\
		<title>{title}</title>\n<style>\n{STYLE}</style>\n<body>\n{}<main>\n{main}</main>\n{}</html>\n",
		switch.unwrap_or_default(),
		script.unwrap_or_default()
	)
}

struct HtmlWriter<'a> {
	names: Option<&'a Names>,
	room: usize,
}

impl HtmlWriter<'_> {
	fn blocks(&self, blocks: &[Block]) -> String {
		blocks.iter().map(|block| self.block(block)).collect()
	}

	fn block(&self, block: &Block) -> String {
		match block {
			Block::Heading(level, words) => format!("<h{level}>{}</h{level}>\n", self.sentence(words)),
			Block::Text(words) if words.is_empty() => String::new(),
			Block::Text(words) => format!("<p>{}</p>\n", self.sentence(words)),
			Block::Hint(words) => format!("<p class=hint>{}</p>\n", self.sentence(words)),
			Block::Verdict(verdict, words) => {
				format!("<p class=\"verdict {}\">{}</p>\n", verdict.code(), self.sentence(words))
			}
			Block::List(_, items) if items.is_empty() => String::new(),
			Block::List(heading, items) => {
				let items = String::from_iter(items.iter().map(|item| format!("<li>{}\n", self.sentence(item))));
				format!("<h4>{}</h4>\n<ul>\n{items}</ul>\n", self.sentence(heading))
			}
			Block::Code(caption, lines) => {
				let lines = self.fitting(lines.iter().map(|line| self.code(line) + "\n"), self.room);
				self.figure(caption, &format!("<pre>\n{lines}</pre>"))
			}
			Block::Boards(caption, pictures) => {
				self.figure(caption, &self.fitting(pictures.iter().map(|picture| svg::boards(picture)), self.room))
			}
			Block::Table(rows) => self.table(rows),
			Block::SideBySide(blocks) => format!("<div class=row>\n{}</div>\n", self.blocks(blocks)),
			Block::Section(name, blocks) => format!("<section id=\"{name}\">\n{}</section>\n", self.blocks(blocks)),
			Block::OnPage(blocks) => self.blocks(blocks),
			Block::Folded(caption, blocks) => {
				format!("<details><summary>{}</summary>\n{}</details>\n", self.sentence(caption), self.blocks(blocks))
			}
			Block::Link(name, words) => format!("<a class=link href=\"#{name}\">{}</a>\n", self.sentence(words)),
			Block::Source(source, marked) => self.source(source, marked),
			Block::Cases(cases) => {
				let case =
					|(verdict, words): &(Verdict, String)| format!("<li class={}>{}", verdict.code(), escaped(words));
				format!("<ul class=cases>{}</ul>\n", self.fitting(cases.iter().map(case), self.room))
			}
			Block::Chart(caption, bars) => {
				self.figure(caption, &format!("<dl>{}</dl>", String::from_iter(bars.iter().map(bar))))
			}
		}
	}

	fn figure(&self, caption: &str, content: &str) -> String {
		format!("<figure><figcaption>{}</figcaption>{content}</figure>\n", self.sentence(caption))
	}

	/// As many as there is room for.
	fn fitting(&self, mut items: impl ExactSizeIterator<Item = String>, room: usize) -> String {
		let mut written = String::new();
		while let Some(item) = items.next() {
			if written.len() + item.len() > room {
				return format!("{written}<small>{}</small>", left_out(items.len() + 1));
			}
			written += &item;
		}
		written
	}

	fn sentence(&self, words: &str) -> String {
		let code = |code: &str| format!("<code>{}</code>", self.code(code));
		let public = |words: &str| text::marked(words, "`", escaped, code);
		let line = |line: &str| text::marked(line, &PRIVATE.to_string(), public, hidden);
		Vec::from_iter(words.lines().map(line)).join("<br>")
	}

	fn code(&self, line: &str) -> String {
		self.names.map_or_else(|| escaped(line), |names| names.rewrite_code(line, escaped, hidden))
	}

	/// If there is no room for all of it, it starts a little before the first marked line.
	fn source(&self, source: &str, marked: &[usize]) -> String {
		let lines = Vec::from_iter(source.trim_end().lines().zip(1..));
		let lead_in = self.room / 200;
		let first = marked
			.iter()
			.min()
			.filter(|_| 2 * source.len() > self.room)
			.map_or(0, |line| line.saturating_sub(lead_in + 1));
		let line = |&(line, number): &(&str, usize)| {
			let code = self.code(&text::shortened(&line.replace('\t', "    ")));
			if marked.contains(&number) {
				format!("<li><mark>{code}</mark>")
			} else {
				format!("<li>{code}")
			}
		};
		let shown = self.fitting(lines[first.min(lines.len())..].iter().map(line), self.room);
		format!("<ol class=source start={}>{shown}</ol>\n", first + 1)
	}

	fn table(&self, rows: &[Vec<Field>]) -> String {
		let field = |field: &Field, tag: &str| match field {
			Field::Text(words) => format!("<{tag}>{}", self.sentence(words)),
			Field::Mark(mark, section) => {
				let has_score = !matches!(mark.verdict, Verdict::Missing | Verdict::Unmarked);
				let score = if has_score { format!("<b>{}</b> ", mark.score) } else { String::new() };
				let link = section.as_ref().map(|name| format!(" href=\"#{name}\"")).unwrap_or_default();
				let key = if has_score { i64::from(mark.score) } else { -1 };
				format!(
					"<td class={} data-key={key}><a{link}>{score}{}</a>",
					mark.verdict.code(),
					meaning(mark.verdict)
				)
			}
		};
		let row = |row: &Vec<Field>, tag| format!("<tr>{}\n", String::from_iter(row.iter().map(|it| field(it, tag))));
		let body = String::from_iter(rows[1..].iter().map(|it| row(it, "td")));
		format!("<div class=table><table>\n<thead>{}<tbody>\n{body}</table></div>\n", row(&rows[0], "th"))
	}
}

fn escaped(words: &str) -> String {
	text::escaped_xml(&text::printable(words))
}

fn hidden(name: &str) -> String {
	format!("<span class=n>{}</span>", escaped(name))
}

fn bar(Bar { label, count, most, verdict }: &Bar) -> String {
	let percent = 85 * count / most.max(&1);
	format!("<dt>{}<dd><i class={} style=\"width:{percent}%\"></i> {count}", escaped(label), verdict.code())
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_large_class_fits_whatever_its_programs_hold() {
		let line = "<&".repeat(80);
		let program = |_| {
			let outputs = (0..4).map(|_| Block::Code(String::new(), vec![line.clone(); 24]));
			let rest = [
				Block::Source(format!("{line}\n").repeat(300), vec![200]),
				Block::Cases(vec![(Verdict::Accepted, line.clone()); 100]),
			];
			Block::Section("a".into(), outputs.chain(rest).collect())
		};
		let written = page("", &Vec::from_iter((0..300).map(program)), None);
		assert!(written.len() < 3_000_000 && written.contains("<li>&lt;&amp;"), "{}", written.len());
	}
}
