//! Reads the lines that say what an input has, and in which order.

use super::expression::{Expression, Operator};
use super::lexer::{self, Parser};
use super::{on_line, Count, InputFormat, Item, Name, NameId, Node, Repeat};
use crate::base::Result;

const DEEPEST: usize = 8;
const REPEAT: [&str; 2] = ["repeat", "重复"];
const OR: [&str; 2] = ["or", "或"];

messages! {
	no_layout() "it has only rules. First write what the input has, line by line, such as: n m" "只有规则，没有布局。请先逐行写出输入的内容，例如：n m"
	not_layout(word)
		"'{word}' is not understood. Write names, as in: n m; a list, as in: a[n]; or text in quotes, as in: \"Q\" l r"
		"“{word}”无法理解。请写名字（如 n m）、一行多个数（如 a[n]），或带引号的文字（如 \"Q\" l r）"
	empty_repeat() "nothing is indented under this repeat. Put spaces before the lines that repeat" "这个 repeat 下面没有缩进的行。请在要重复的行前面加上空格"
	stray_indent() "this line is indented, but no repeat is above it. Write one such as: repeat n" "这一行有缩进，但上面没有 repeat。请这样写：repeat n"
	stray_or() "'or' needs a line above it, such as: \"Q\" l r" "or 上面需要有一行，例如：\"Q\" l r"
	used_twice(name) "{name} is in the layout twice. Give each value a name of its own, as in: {name}1 {name}2" "{name} 在布局里出现了两次。请给每个值起不同的名字，例如：{name}1 {name}2"
	endless() "a repeat with no stated count must be last, or be followed by text, such as: \"0 0\"" "次数不定的 repeat 必须放在最后，或者后面跟一行文字，例如：\"0 0\""
	too_deep(most) "repeats nest more than {most} deep" "repeat 嵌套超过 {most} 层"
}

struct LayoutReader<'a> {
	lines: &'a [(String, usize)],
	format: InputFormat,
}

pub(super) fn read(lines: &[(String, usize)]) -> Result<InputFormat> {
	let mut reader = LayoutReader { lines, format: InputFormat::default() };
	let nodes = reader.block(lines.first().map(|(line, _)| indent(line)).ok_or_else(no_layout)?, 0)?;
	match reader.lines.first() {
		Some((_, number)) => Err(on_line(number, stray_indent())),
		None => Ok(InputFormat { nodes, ..reader.format }),
	}
}

fn indent(line: &str) -> usize {
	line.chars().take_while(|letter| letter.is_whitespace()).map(|letter| if letter == '\t' { 4 } else { 1 }).sum()
}

fn after_keyword<'a>(line: &'a str, keywords: [&str; 2]) -> Option<&'a str> {
	let (word, rest) = line.trim().split_once(char::is_whitespace)?;
	keywords.contains(&word.to_lowercase().as_str()).then_some(rest)
}

impl LayoutReader<'_> {
	fn block(&mut self, own_indent: usize, depth: usize) -> Result<Vec<Node>> {
		let mut nodes: Vec<Node> = Vec::new();
		while let Some(((line, number), rest)) =
			self.lines.split_first().filter(|((line, _), _)| indent(line) >= own_indent)
		{
			self.lines = rest;
			let at_line = |fault| on_line(number, fault);
			let follows_open = matches!(nodes.last(), Some(Node::Repeat(Repeat { count: Count::Open(..), .. })));
			if follows_open && !line.trim().starts_with('"') {
				return Err(at_line(endless()));
			} else if let Some(other) = after_keyword(line, OR) {
				self.add_alternative(nodes.last_mut(), other, *number).map_err(at_line)?;
			} else if indent(line) > own_indent {
				return Err(at_line(stray_indent()));
			} else if let Some(count) = after_keyword(line, REPEAT) {
				nodes.push(Node::Repeat(self.repeat(count, own_indent, depth, *number)?));
			} else {
				nodes.push(self.line(line.trim(), *number).map_err(at_line)?);
			}
		}
		Ok(nodes)
	}

	fn repeat(&mut self, count: &str, own_indent: usize, depth: usize, line: usize) -> Result<Repeat> {
		let count = match count.split_once("..") {
			Some((least, most)) => self.size(least).and_then(|least| Ok(Count::Open(least, self.size(most)?))),
			None => self.size(count).map(Count::Stated),
		};
		let count = count.map_err(|fault| on_line(line, fault))?;
		let inner_indent = self.lines.first().map(|(next, _)| indent(next)).filter(|&inner| inner > own_indent);
		if depth == DEEPEST {
			return Err(on_line(line, too_deep(DEEPEST)));
		}
		let body = self.block(inner_indent.ok_or_else(|| on_line(line, empty_repeat()))?, depth + 1)?;
		let lines = body.iter().filter_map(|node| if let Node::Line(lines) = node { Some(lines) } else { None });
		let values =
			lines.flatten().flatten().filter_map(|item| if let Item::Value(name) = item { Some(*name) } else { None });
		let own: Vec<NameId> = values.collect();
		if let Count::Stated(size) = &count {
			own.iter().for_each(|&name| self.format.names[name].set_size = Some(size.clone()));
		}
		Ok(Repeat { count, body, own, line })
	}

	fn size(&mut self, text: &str) -> Result<Expression> {
		let size = Parser::whole(text, &self.format)?;
		size.names().into_iter().for_each(|name| self.format.names[name].is_size = true);
		Ok(size)
	}

	fn add_alternative(&mut self, above: Option<&mut Node>, text: &str, number: usize) -> Result<()> {
		let lines = match above {
			Some(Node::Line(lines)) => lines,
			_ => return Err(stray_or()),
		};
		let shared: Vec<NameId> = lines.iter().flatten().filter_map(Item::name).collect();
		lines.push(self.items(text, number, &shared)?);
		Ok(())
	}

	/// `a[n][m]` is n lines of `a[m]`, which all form one set.
	fn line(&mut self, text: &str, line: usize) -> Result<Node> {
		let grid = text.split_once("][").and_then(|(start, columns)| Some((start.split_once('[')?, columns)));
		let ((name, rows), columns) = match grid.filter(|((name, _), _)| !name.contains([' ', '"'])) {
			Some(parts) => parts,
			None => return Ok(Node::Line(vec![self.items(text, line, &[])?])),
		};
		let rows = self.size(rows)?;
		let items = self.items(&format!("{name}[{columns}"), line, &[])?;
		match &items[..] {
			[Item::List(id, columns)] => {
				self.format.names[*id].set_size = Some(rows.clone().with(Operator::Multiply, columns.clone()));
				self.format.names[*id].is_grid = true;
				Ok(Node::Repeat(Repeat {
					count: Count::Stated(rows),
					own: vec![*id],
					body: vec![Node::Line(vec![items])],
					line,
				}))
			}
			_ => Err(not_layout(lexer::start_of(text))),
		}
	}

	/// `shared` are the names of the lines in whose place this one may stand.
	fn items(&mut self, text: &str, line: usize, shared: &[NameId]) -> Result<Vec<Item>> {
		let (mut items, mut rest) = (Vec::new(), text.trim());
		while !rest.is_empty() {
			let fault = || not_layout(lexer::start_of(rest));
			if let Some(quoted) = rest.strip_prefix('"') {
				let (words, after) = quoted.split_once('"').ok_or_else(fault)?;
				items.extend(words.split_whitespace().map(|word| Item::Text(word.into())));
				rest = after;
			} else if rest.starts_with(char::is_alphabetic) {
				let (name, after) = lexer::split_name(rest);
				let (count, after) = match after.strip_prefix('[') {
					Some(inner) => {
						inner.split_once(']').map(|(count, after)| (Some(count), after)).ok_or_else(fault)?
					}
					None => (None, after),
				};
				items.push(self.item(name, count, line, shared)?);
				rest = after;
			} else {
				return Err(fault());
			}
			rest = rest.trim_start_matches([' ', '\t', ',']);
		}
		Ok(items)
	}

	fn item(&mut self, text: String, count: Option<&str>, line: usize, shared: &[NameId]) -> Result<Item> {
		let count = count.map(|count| self.size(count)).transpose()?;
		let name = match self.format.called(&text) {
			Some(name) if shared.contains(&name) => name,
			Some(_) => return Err(used_twice(text)),
			None => self.format.names.push(Name { text, line, set_size: count.clone(), ..Name::default() }),
		};
		Ok(count.map_or(Item::Value(name), |count| Item::List(name, count)))
	}
}
