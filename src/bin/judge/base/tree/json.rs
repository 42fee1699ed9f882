//! Reads JSON.

use super::{expected, Cursor, Tree};
use crate::base::Result;

messages! {
	a_value() "a value" "一个值"
	an_escape() "an escape such as \\n or \\u4e00" "\\n、\\u4e00 这样的转义"
}

pub fn read(text: &str) -> Result<Tree> {
	let mut cursor = Cursor::new(text)?;
	let tree = value(&mut cursor, 0)?;
	cursor.require_end().map(|()| tree)
}

/// With the spaces around it.
fn value(cursor: &mut Cursor, depth: usize) -> Result<Tree> {
	cursor.check_depth(depth)?;
	cursor.skip_spaces();
	let tree = if cursor.take("{") {
		children(cursor, "}", |cursor| member(cursor, depth + 1))?
	} else if cursor.take("[") {
		children(cursor, "]", |cursor| value(cursor, depth + 1))?
	} else if cursor.rest.starts_with('"') {
		Tree::leaf(string(cursor)?)
	} else {
		match cursor.take_while(|letter| letter.is_ascii_alphanumeric() || "+-.".contains(letter)) {
			"" => return Err(cursor.fault(expected(a_value()))),
			"null" => Tree::default(),
			word => Tree::leaf(word),
		}
	};
	cursor.skip_spaces();
	Ok(tree)
}

fn children(cursor: &mut Cursor, end: &str, child: impl Fn(&mut Cursor) -> Result<Tree>) -> Result<Tree> {
	let mut children = Vec::new();
	cursor.skip_spaces();
	while !cursor.take(end) {
		if !children.is_empty() {
			cursor.require(",")?;
		}
		children.push(child(cursor)?);
	}
	Ok(Tree::branch(children))
}

fn member(cursor: &mut Cursor, depth: usize) -> Result<Tree> {
	cursor.skip_spaces();
	let key = string(cursor)?;
	cursor.skip_spaces();
	cursor.require(":")?;
	Ok(value(cursor, depth)?.called(key))
}

pub(super) fn string(cursor: &mut Cursor) -> Result<String> {
	cursor.require("\"")?;
	// An escape gives half of some characters.
	let mut units = Vec::new();
	loop {
		units.extend(cursor.take_while(|letter| letter != '"' && letter != '\\').encode_utf16());
		if !cursor.take("\\") {
			return cursor.require("\"").map(|()| String::from_utf16_lossy(&units));
		}
		units.push(escape(cursor).ok_or_else(|| cursor.fault(expected(an_escape())))?);
	}
}

fn escape(cursor: &mut Cursor) -> Option<u16> {
	let byte = match cursor.advance(cursor.rest.get(..1)?.len()) {
		"u" => return u16::from_str_radix(cursor.advance(cursor.rest.get(..4)?.len()), 16).ok(),
		"n" => b'\n',
		"r" => b'\r',
		"t" => b'\t',
		"b" => 0x08,
		"f" => 0x0c,
		itself @ ("\"" | "\\" | "/") => itself.as_bytes()[0],
		_ => return None,
	};
	Some(byte.into())
}
