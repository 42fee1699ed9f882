//! Reads XML. The result is the outermost element. Entities that a document defines itself are not expanded.

use super::{expected, Cursor, Tree};
use crate::base::Result;

const LONGEST_ENTITY: usize = 10;

messages! {
	a_name() "a name" "一个名字"
}

pub fn read(text: &str) -> Result<Tree> {
	let mut cursor = Cursor::new(text)?;
	skip_remarks(&mut cursor)?;
	let tree = element(&mut cursor, 0)?;
	skip_remarks(&mut cursor)?;
	cursor.require_end().map(|()| tree)
}

/// Declarations and comments, and the spaces around them.
fn skip_remarks(cursor: &mut Cursor) -> Result<()> {
	cursor.skip_spaces();
	while let Some(end) = end_of_remark(cursor) {
		cursor.take_until(end)?;
		cursor.skip_spaces();
	}
	Ok(())
}

fn end_of_remark(cursor: &Cursor) -> Option<&'static str> {
	let kinds = [("<!--", "-->"), ("<?", "?>"), ("<!DOCTYPE", ">")];
	kinds.into_iter().find(|(start, _)| cursor.rest.starts_with(start)).map(|(_, end)| end)
}

fn element(cursor: &mut Cursor, depth: usize) -> Result<Tree> {
	cursor.check_depth(depth)?;
	cursor.require("<")?;
	let mut tree = Tree::default().called(name(cursor)?);
	while !cursor.rest.starts_with(['/', '>']) {
		tree.children.push(attribute(cursor)?);
	}
	if !cursor.take("/") {
		cursor.require(">")?;
		content(cursor, &mut tree, depth)?;
		cursor.require(&format!("</{}", tree.key))?;
		cursor.skip_spaces();
	}
	cursor.require(">").map(|()| tree)
}

fn content(cursor: &mut Cursor, tree: &mut Tree, depth: usize) -> Result<()> {
	let mut text = String::new();
	while !cursor.rest.is_empty() && !cursor.rest.starts_with("</") {
		if cursor.take("<![CDATA[") {
			text += cursor.take_until("]]>")?;
		} else if let Some(end) = end_of_remark(cursor) {
			cursor.take_until(end)?;
		} else if cursor.rest.starts_with('<') {
			tree.children.push(element(cursor, depth + 1)?);
		} else {
			text += &unescaped(cursor.take_while(|letter| letter != '<'));
		}
	}
	tree.text = text.trim().to_string();
	Ok(())
}

fn attribute(cursor: &mut Cursor) -> Result<Tree> {
	let key = name(cursor)?;
	cursor.require("=")?;
	cursor.skip_spaces();
	let quote = if cursor.rest.starts_with('\'') { "'" } else { "\"" };
	cursor.require(quote)?;
	let text = unescaped(cursor.take_until(quote)?);
	cursor.skip_spaces();
	Ok(Tree::leaf(text).called(key))
}

/// With the spaces after it.
fn name<'a>(cursor: &mut Cursor<'a>) -> Result<&'a str> {
	let name = cursor.take_while(|letter| letter.is_alphanumeric() || "-_.:".contains(letter));
	if name.is_empty() {
		return Err(cursor.fault(expected(a_name())));
	}
	cursor.skip_spaces();
	Ok(name)
}

fn unescaped(text: &str) -> String {
	let mut parts = text.split('&');
	let mut plain = parts.next().unwrap_or_default().to_string();
	for part in parts {
		let entity = part.split_once(';').filter(|(name, _)| name.len() <= LONGEST_ENTITY);
		let (letter, rest) = entity.and_then(|(name, rest)| Some((character(name)?, rest))).unwrap_or(('&', part));
		plain.push(letter);
		plain.push_str(rest);
	}
	plain
}

fn character(entity: &str) -> Option<char> {
	match entity {
		"lt" => Some('<'),
		"gt" => Some('>'),
		"amp" => Some('&'),
		"quot" => Some('"'),
		"apos" => Some('\''),
		_ => match entity.strip_prefix("#x") {
			Some(digits) => char::from_u32(u32::from_str_radix(digits, 16).ok()?),
			None => char::from_u32(entity.strip_prefix('#')?.parse().ok()?),
		},
	}
}
