//! Writes a document as one page that needs no other file.

use super::code::{CodeLine, CodeSpan, SpanKind};
use super::document::{self, Bar, Block, Download, Field, MarkField, Stretch};
use super::privacy::{self, Names};
use super::{meaning, svg, trend, wording};
use crate::base::{messages, text};
use crate::model::verdict::Verdict;

pub const GENERATOR: &str = r#"<meta name="generator" content="judge">"#;
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
/// It stands before the names, so that none shows for a moment after a reload.
const SWITCH_SCRIPT: &str = include_str!("switch.js");
/// Even a fault in our escaping could then load nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// For all sources, outputs and pictures together.
const ROOM: usize = 2_400_000;
const MOST_FOR_ONE: usize = 64_000;
/// A table with more columns is set small, so that it prints and projects whole.
const MOST_ROOMY_COLUMNS: usize = 8;

messages! {
	hide_names() "Hide names" "隐藏姓名"
	left_out(count) "{count} more are left out, to keep the page small" "为了控制页面大小，略去其余 {count} 项"
}

/// With `names`, it is the teacher's page: it has a switch that hides them, and its table can be sorted.
pub fn page(title: &str, blocks: &[Block], names: Option<&Names>) -> String {
	let language = messages::chosen("en", "zh-Hans");
	let title = escaped(&document::unmarked(title));
	let switch = names.map(|_| {
		let label = format!("<label for=hide><span>{}</span></label>", hide_names());
		format!("<input type=checkbox id=hide>{label}\n<script>\n{SWITCH_SCRIPT}</script>\n")
	});
	let script = names.map(|_| format!("<script>\n{SCRIPT}</script>\n"));
	let mut writer = HtmlWriter { names, room: MOST_FOR_ONE, used: Vec::new() };
	let mut main = writer.blocks(blocks);
	if let Some(room) = fair_share(&mut writer.used) {
		main = HtmlWriter { names, room, used: Vec::new() }.blocks(blocks);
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

/// The most that each part may take, if they do not all fit. Small parts stay whole.
fn fair_share(sizes: &mut [usize]) -> Option<usize> {
	sizes.sort_unstable();
	let mut left = ROOM;
	for (at, &size) in sizes.iter().enumerate() {
		let share = left / (sizes.len() - at);
		if size > share {
			return Some(share);
		}
		left -= size;
	}
	None
}

struct HtmlWriter<'a> {
	names: Option<&'a Names>,
	/// In bytes, for each source, output or set of pictures.
	room: usize,
	/// What each of those took.
	used: Vec<usize>,
}

impl HtmlWriter<'_> {
	fn blocks(&mut self, blocks: &[Block]) -> String {
		blocks.iter().map(|block| self.block(block)).collect()
	}

	fn block(&mut self, block: &Block) -> String {
		let names = self.names;
		let sentence = |words: &str| sentence(words, names);
		match block {
			Block::Heading(level, words) => format!("<h{level}>{}</h{level}>\n", sentence(words)),
			Block::Text(words) if words.is_empty() => String::new(),
			Block::Text(words) => format!("<p>{}</p>\n", sentence(words)),
			Block::Hint(words) => format!("<p class=hint>{}</p>\n", sentence(words)),
			Block::Verdict(verdict, words) => {
				format!("<p class=\"verdict {}\">{}</p>\n", verdict.code(), sentence(words))
			}
			Block::List(_, items) if items.is_empty() => String::new(),
			Block::List(heading, items) => {
				let items: String = items.iter().map(|item| format!("<li>{}\n", sentence(item))).collect();
				format!("<h4>{}</h4>\n<ul>\n{items}</ul>\n", sentence(heading))
			}
			Block::Data(caption, lines) => self.preformatted(caption, lines.iter().map(|line| escaped(line))),
			Block::Output(caption, lines) => self.preformatted(caption, lines.iter().map(|line| searched(line, names))),
			Block::Traceback(caption, lines) => {
				self.preformatted(caption, lines.iter().map(|line| traceback(line, names)))
			}
			Block::Quote(caption, lines) => {
				self.preformatted(caption, lines.iter().map(|it| it.margin() + &code(it, names)))
			}
			Block::Boards(caption, pictures) => self.figure(caption, pictures.iter().map(|it| svg::boards(it))),
			Block::Paths(caption, pictures) => self.figure(caption, pictures.iter().map(|it| svg::path(it))),
			Block::Table(rows) => table(rows),
			Block::SideBySide(blocks) => format!("<div class=row>\n{}</div>\n", self.blocks(blocks)),
			Block::Section(name, blocks) => format!("<section id=\"{name}\">\n{}</section>\n", self.blocks(blocks)),
			Block::OnPage(blocks) => self.blocks(blocks),
			Block::Folded(caption, blocks) => {
				format!("<details><summary>{}</summary>\n{}</details>\n", sentence(caption), self.blocks(blocks))
			}
			Block::Link(name, words) => format!("<a class=link href=\"#{name}\">{}</a>\n", sentence(words)),
			Block::WayBack(own, name, words) => {
				format!("<a class=back id=\"{own}\" href=\"#{name}\">{}</a>\n", sentence(words))
			}
			Block::Source(lines, marked) => self.source(lines, marked),
			Block::Cases(cases) => {
				let case =
					|(verdict, words): &(Verdict, String)| format!("<li class={}>{}", verdict.code(), escaped(words));
				format!("<ul class=cases>{}</ul>\n", self.fitting(cases.iter().map(case)))
			}
			Block::Chart(caption, bars) => {
				captioned(&sentence(caption), &format!("<dl>{}</dl>", bars.iter().map(bar).collect::<String>()))
			}
			Block::Trend(weeks, points) => format!("<p>{}</p>\n", trend::chart(weeks, points)),
			Block::Download(file) => download(file),
		}
	}

	fn preformatted(&mut self, caption: &str, lines: impl ExactSizeIterator<Item = String>) -> String {
		let lines = self.fitting(lines.map(|line| line + "\n"));
		captioned(&sentence(caption, self.names), &format!("<pre>\n{lines}</pre>"))
	}

	fn figure(&mut self, caption: &str, pictures: impl ExactSizeIterator<Item = String>) -> String {
		captioned(&sentence(caption, self.names), &self.fitting(pictures))
	}

	/// As many as there is room for.
	fn fitting(&mut self, mut items: impl ExactSizeIterator<Item = String>) -> String {
		let mut written = String::new();
		while let Some(item) = items.next() {
			if written.len() + item.len() > self.room {
				written += &format!("<small>{}</small>", left_out(items.len() + 1));
				break;
			}
			written += &item;
		}
		self.used.push(written.len());
		written
	}

	/// If there is no room for all of it, it starts a little before the first marked line.
	fn source(&mut self, lines: &[CodeLine], marked: &[usize]) -> String {
		let length: usize = lines.iter().flat_map(|line| &line.spans).map(|span| span.text.len()).sum();
		let first_marked = marked.iter().min().filter(|_| 2 * length > self.room);
		let first = first_marked.map_or(0, |line| line.saturating_sub(self.room / 200 + 1)).min(lines.len());
		let names = self.names;
		let line = |line: &CodeLine| match marked.contains(&line.number) {
			true => format!("<li><mark>{}</mark>", code(line, names)),
			false => format!("<li>{}", code(line, names)),
		};
		format!("<ol class=source start={}>{}</ol>\n", first + 1, self.fitting(lines[first..].iter().map(line)))
	}
}

fn captioned(caption: &str, content: &str) -> String {
	format!("<figure><figcaption>{caption}</figcaption>{content}</figure>\n")
}

fn sentence(words: &str, names: Option<&Names>) -> String {
	let quoted = |code: &str| {
		format!("<code>{}</code>", if privacy::is_path(code) { hidden(code) } else { searched(code, names) })
	};
	let stretch = |stretch| match stretch {
		Stretch::Prose(words) => text::marked(words, "`", in_lines, quoted),
		Stretch::Literal(name) => escaped(name),
		Stretch::Private(name) => hidden(name),
	};
	document::stretches(words.trim_end()).into_iter().map(stretch).collect()
}

fn code(line: &CodeLine, names: Option<&Names>) -> String {
	let span = |CodeSpan { text, kind }: &CodeSpan| {
		let text = &text.replace('\t', "    ");
		match kind {
			SpanKind::Comment if names.is_some() => hidden(text),
			SpanKind::Quoted if names.is_some() && privacy::is_path(text) => hidden(text),
			SpanKind::Quoted => searched(text, names),
			_ => escaped(text),
		}
	};
	line.spans.iter().map(span).collect()
}

/// Python quotes a line with its comment.
fn traceback(line: &str, names: Option<&Names>) -> String {
	let (before, comment) = line.split_at(line.find('#').filter(|_| names.is_some()).unwrap_or(line.len()));
	searched(before, names) + &if comment.is_empty() { String::new() } else { hidden(comment) }
}

fn searched(words: &str, names: Option<&Names>) -> String {
	let (mut written, mut done) = (String::new(), 0);
	for place in names.iter().flat_map(|names| names.places_in(words)) {
		written += &escaped(&words[done..place.start]);
		written += &hidden(&words[place.clone()]);
		done = place.end;
	}
	written + &escaped(&words[done..])
}

fn escaped(words: &str) -> String {
	text::escaped_xml(&text::printable(words))
}

fn in_lines(words: &str) -> String {
	words.split('\n').map(escaped).collect::<Vec<_>>().join("<br>")
}

fn hidden(name: &str) -> String {
	format!("<span class=n>{}</span>", in_lines(name))
}

fn table(rows: &[Vec<Field>]) -> String {
	let line = |row: &[Field], tag: &str| row.iter().map(|it| field(it, tag)).collect::<String>() + "\n";
	let body: String = rows[1..].iter().map(|row| format!("<tr>{}", line(row, "td"))).collect();
	let class = if rows[0].len() > MOST_ROOMY_COLUMNS { "\"table wide\"" } else { "table" };
	format!("<div class={class}><table>\n<thead><tr>{}<tbody>\n{body}</table></div>\n", line(&rows[0], "th"))
}

fn field(field: &Field, tag: &str) -> String {
	let before = |first: &Option<_>| first.map(|first| format!("<s>{first}</s> ")).unwrap_or_default();
	match field {
		Field::Text(words) => format!("<{tag}>{}", sentence(words, None)),
		Field::Plot(words) => format!("<{tag}>{}", escaped(words)),
		Field::Problem(name, points) => format!("<{tag}><em>{}</em> <small>/{points}</small>", escaped(name)),
		Field::Score(latest, first) => format!("<{tag} data-key={latest}>{}{latest}", before(first)),
		Field::Trend(points) => format!("<{tag} data-key=0>{}", trend::in_brief(points)),
		Field::Mark(MarkField { mark, first, section }) => {
			let has_score = mark.verdict.has_score();
			let score = if has_score { format!("{}<b>{}</b> ", before(first), mark.score) } else { String::new() };
			let link = section.as_ref().map(|name| format!(" id=to-{name} href=\"#{name}\"")).unwrap_or_default();
			let title =
				first.map_or_else(|| meaning(mark.verdict), |first| wording::first_and_latest(first, mark.score));
			let key = if has_score { mark.score.points() } else { -1.0 };
			let words = format!("<i>{}</i>", meaning(mark.verdict));
			format!("<td class={} data-key={key} title=\"{title}\"><a{link}>{score}{words}</a>", mark.verdict.code())
		}
	}
}

fn bar(Bar { label, count, most, verdict }: &Bar) -> String {
	let percent = 85 * count / most.max(&1);
	format!("<dt>{}<dd><i class={} style=\"width:{percent}%\"></i> {count}", escaped(label), verdict.code())
}

fn download(Download { words, file_name, content }: &Download) -> String {
	let encoded = |&byte: &u8| match byte {
		b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'-' | b'.' => char::from(byte).to_string(),
		_ => format!("%{byte:02X}"),
	};
	let (name, content) = (escaped(file_name).replace('"', "&quot;"), content.iter().map(encoded).collect::<String>());
	format!(
		"<p><a class=link download=\"{name}\" href=\"data:application/octet-stream,{content}\">{}</a></p>\n",
		escaped(words)
	)
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::model::source::{Language, Source};

	#[test]
	fn a_large_class_fits_whatever_its_programs_hold() {
		let line = "<&".repeat(80);
		let source = crate::report::code::lines(&Source::new(Language::C, format!("{line}\n").repeat(300)));
		let program = |_| {
			let outputs = (0..4).map(|_| Block::Output(String::new(), vec![line.clone(); 24]));
			let rest =
				[Block::Source(source.clone(), vec![200]), Block::Cases(vec![(Verdict::Accepted, line.clone()); 100])];
			Block::Section("a".into(), outputs.chain(rest).collect())
		};
		let written = page("", &(0..300).map(program).collect::<Vec<_>>(), None);
		assert!(written.len() < 3_000_000 && written.contains("<li>&lt;&amp;"), "{}", written.len());
	}
}
