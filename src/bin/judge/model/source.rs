//! The little that is learnt by reading a source rather than running it.

use crate::model::language::{Language, Source};

/// The source without its comments, and with its string literals emptied.
pub fn code(source: &Source) -> String {
	let spans: &[(&str, &str)] = match source.language {
		Language::Python => &[("#", "\n"), ("\"\"\"", "\"\"\""), ("'''", "'''"), ("\"", "\""), ("'", "'")],
		// An apostrophe in Rust may begin a lifetime.
		Language::Rust => &[("//", "\n"), ("/*", "*/"), ("'\"", "'"), ("\"", "\"")],
		Language::Cpp | Language::C => &[("//", "\n"), ("/*", "*/"), ("\"", "\""), ("'", "'")],
	};
	let (mut code, mut rest) = (String::new(), source.text.as_str());
	while let Some(first) = rest.chars().next() {
		let skipped = match spans.iter().find(|(opening, _)| rest.starts_with(opening)) {
			Some((opening, closing)) => {
				code.push(if *closing == "\n" { '\n' } else { ' ' });
				opening.len() + length_through(&rest[opening.len()..], closing)
			}
			None => {
				code.push(first);
				first.len_utf8()
			}
		};
		rest = &rest[skipped..];
	}
	code
}

fn length_through(text: &str, closing: &str) -> usize {
	let mut escaped = false;
	for (at, character) in text.char_indices() {
		if !escaped && text[at..].starts_with(closing) {
			return at + closing.len();
		}
		escaped = !escaped && character == '\\' && closing.starts_with(['"', '\'']);
	}
	text.len()
}

pub fn has_full_width_punctuation(source: &Source) -> bool {
	code(source)
		.contains(|character| "；，（）｛｝［］【】：！？＝＜＞《》＋－＊／＆｜＃“”‘’。、\u{3000}".contains(character))
}

pub fn has_invisible_spaces(source: &Source) -> bool {
	code(source).contains(['\u{a0}', '\u{200b}'])
}

pub fn mentions(source: &Source, word: &str) -> bool {
	code(source).split(|character| !is_word(character)).any(|found| found == word)
}

/// Looks for `[9]`, `; 9]`, `* 9` and `(9`, and for a constant of that value.
pub fn has_array_of(source: &Source, length: usize) -> bool {
	let code = code(source)
		.replace("define", "=")
		.replace(|letter: char| letter.is_whitespace() || letter.is_ascii_uppercase(), "");
	code.match_indices(&length.to_string()).any(|(at, digits)| {
		let (before, after) = (&code[..at], &code[at + digits.len()..]);
		let is_comparison = ["==", "<=", ">=", "!="].iter().any(|operator| before.ends_with(operator));
		before.ends_with(['[', ';', '*', '(', '=', ','])
			&& !is_comparison
			&& !after.starts_with(|next: char| next.is_ascii_digit())
	})
}

/// Whether some function calls itself. Only the first few hundred brackets are tried.
pub fn recurses(source: &Source) -> bool {
	let code = code(source);
	code.match_indices('(').take(500).any(|(at, _)| {
		let before = code[..at].trim_end();
		let name = &before[before.trim_end_matches(is_word).len()..];
		let body = match source.language {
			Language::Python => indented_body(before, &code[at..]),
			_ => braced_body(&code[at..]),
		};
		let is_keyword = ["", "if", "for", "while", "switch"].contains(&name);
		let calls = |body: &str| {
			body.split('(').any(|part| part.trim_end().rsplit(|letter| !is_word(letter)).next() == Some(name))
		};
		!is_keyword && body.map_or(false, calls)
	})
}

fn indented_body<'a>(before: &str, rest: &'a str) -> Option<&'a str> {
	let indent = |line: &str| line.len() - line.trim_start().len();
	let heading = before.lines().last().filter(|line| line.trim_start().starts_with("def "))?;
	let body = rest.split_once('\n')?.1;
	let inside = body.split_inclusive('\n').take_while(|line| line.trim().is_empty() || indent(line) > indent(heading));
	Some(&body[..inside.map(str::len).sum()])
}

fn braced_body(rest: &str) -> Option<&str> {
	let after = rest.split_once(')')?.1.trim_start();
	let body = after.split_once('{').filter(|(between, _)| between.is_empty() || between.starts_with("->"))?.1;
	let mut depth = 1;
	let end = body.find(|character| {
		depth += i32::from(character == '{') - i32::from(character == '}');
		depth == 0
	})?;
	Some(&body[..end])
}

fn is_word(character: char) -> bool {
	character.is_alphanumeric() || character == '_'
}
