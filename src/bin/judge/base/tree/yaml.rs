//! Reads the YAML that judges' settings use: maps and lists, indented or in brackets. Anchors and tags are refused.

use super::{expected, json, Cursor, Tree};
use crate::base::Result;

messages! {
	no_anchors() "anchors and tags (&, * and !) are not read; write the value out" "不支持锚点和标签（&、* 和 !），请直接写出它的值"
	a_key() "a line such as 'key: value'" "“键: 值”这样的一行"
}

pub fn read(text: &str) -> Result<Tree> {
	let mut cursor = Cursor::new(text)?;
	skip_gaps(&mut cursor);
	cursor.take("---");
	skip_gaps(&mut cursor);
	let tree = block(&mut cursor, 0, 0)?;
	cursor.take("...");
	skip_gaps(&mut cursor);
	cursor.require_end().map(|()| tree)
}

/// Spaces, line ends and comments.
fn skip_gaps(cursor: &mut Cursor) {
	cursor.skip_spaces();
	while cursor.rest.starts_with('#') {
		cursor.take_while(|letter| letter != '\n');
		cursor.skip_spaces();
	}
}

/// `None` at the end of the document.
fn column(cursor: &Cursor) -> Option<usize> {
	let passed = cursor.passed();
	let column = passed.len() - passed.rfind('\n').map_or(0, |end| end + 1);
	let is_end = cursor.rest.is_empty() || column == 0 && cursor.rest.starts_with("...");
	(!is_end).then_some(column)
}

fn starts_word(text: &str, sign: char) -> bool {
	text.strip_prefix(sign).map_or(false, |rest| rest.chars().next().map_or(true, char::is_whitespace))
}

/// A value that starts here. Lines that go on with a plain text are indented by `indent` at least.
fn block(cursor: &mut Cursor, indent: usize, depth: usize) -> Result<Tree> {
	cursor.check_depth(depth)?;
	let own = match column(cursor) {
		Some(column) => column,
		None => return Ok(Tree::default()),
	};
	let mut children = Vec::new();
	if starts_word(cursor.rest, '-') {
		while column(cursor) == Some(own) && starts_word(cursor.rest, '-') {
			children.push(item(cursor, own, depth + 1)?);
		}
	} else if key(&mut cursor.clone()).is_some() {
		while column(cursor) == Some(own) {
			children.push(entry(cursor, own, depth + 1)?);
		}
	} else {
		return inline(cursor, indent, depth);
	}
	Ok(Tree::branch(children))
}

fn item(cursor: &mut Cursor, own: usize, depth: usize) -> Result<Tree> {
	cursor.advance(1);
	skip_gaps(cursor);
	if column(cursor) > Some(own) {
		return block(cursor, own + 1, depth);
	}
	Ok(Tree::default())
}

fn entry(cursor: &mut Cursor, own: usize, depth: usize) -> Result<Tree> {
	let start = *cursor;
	let key = key(cursor).ok_or_else(|| start.fault(expected(a_key())))?;
	cursor.take_while(|letter| letter == ' ' || letter == '\t');
	let is_on_this_line = !cursor.rest.starts_with(['\n', '#']);
	skip_gaps(cursor);
	let value = match column(cursor) {
		Some(_) if is_on_this_line => inline(cursor, own + 1, depth)?,
		// A list need not be indented under its key.
		Some(next) if next > own || next == own && starts_word(cursor.rest, '-') => block(cursor, own + 1, depth)?,
		_ => Tree::default(),
	};
	Ok(value.called(key))
}

/// Passes the colon too.
fn key(cursor: &mut Cursor) -> Option<String> {
	let key = scalar(cursor, |rest| starts_word(rest, ':') || rest.starts_with(['[', '{'])).ok()?;
	cursor.take_while(|letter| letter == ' ');
	(starts_word(cursor.rest, ':') && cursor.take(":")).then_some(key)
}

fn inline(cursor: &mut Cursor, indent: usize, depth: usize) -> Result<Tree> {
	if cursor.rest.starts_with(['[', '{', '"', '\'']) {
		return flow(cursor, depth);
	}
	let is_literal = cursor.rest.starts_with(['|', '>']);
	let first = scalar(cursor, |_| false)?;
	let mut lines = if is_literal { Vec::new() } else { vec![first] };
	skip_gaps(cursor);
	while column(cursor) >= Some(indent) {
		if !is_literal && key(&mut cursor.clone()).is_some() {
			return Err(cursor.fault(expected(a_key())));
		}
		lines.push(cursor.take_while(|letter| letter != '\n').trim_end().to_string());
		skip_gaps(cursor);
	}
	Ok(Tree::leaf(lines.join(" ")))
}

/// With the gaps after it.
fn flow(cursor: &mut Cursor, depth: usize) -> Result<Tree> {
	cursor.check_depth(depth)?;
	let tree = if cursor.take("[") {
		flow_children(cursor, "]", depth + 1)?
	} else if cursor.take("{") {
		flow_children(cursor, "}", depth + 1)?
	} else {
		Tree::leaf(scalar(cursor, |rest| starts_word(rest, ':') || rest.starts_with([',', ']', '}']))?)
	};
	skip_gaps(cursor);
	Ok(tree)
}

fn flow_children(cursor: &mut Cursor, end: &str, depth: usize) -> Result<Tree> {
	let mut children = Vec::new();
	skip_gaps(cursor);
	while !cursor.take(end) {
		let mut child = flow(cursor, depth)?;
		if cursor.take(":") {
			skip_gaps(cursor);
			child = flow(cursor, depth)?.called(child.text);
		}
		children.push(child);
		if !cursor.take(",") {
			return cursor.require(end).map(|()| Tree::branch(children));
		}
		skip_gaps(cursor);
	}
	Ok(Tree::branch(children))
}

/// One without quotation marks stops at the end of its line, at a comment, or where `ends` says so.
fn scalar(cursor: &mut Cursor, ends: fn(&str) -> bool) -> Result<String> {
	match cursor.rest.chars().next() {
		Some('&' | '*' | '!') => Err(cursor.fault(no_anchors())),
		Some('"') => json::string(cursor),
		Some('\'') => {
			let mut parts = Vec::new();
			while cursor.take("'") {
				parts.push(cursor.take_until("'")?);
			}
			Ok(parts.join("'"))
		}
		_ => {
			let rest = cursor.rest;
			let is_end = |tail: &str| ends(tail) || ["\n", " #", "\t#"].iter().any(|end| tail.starts_with(end));
			let length = rest.char_indices().map(|(at, _)| at).find(|&at| is_end(&rest[at..]));
			Ok(match cursor.advance(length.unwrap_or(rest.len())).trim_end() {
				"null" | "~" => String::new(),
				text => text.to_string(),
			})
		}
	}
}
