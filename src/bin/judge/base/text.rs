//! Text that comes from outside: decoding it, ordering it, and showing it safely.

use crate::base::{messages, system};
use std::ffi::OsStr;

const LONGEST_LINE: usize = 160;

/// Reads UTF-8, UTF-16 with a byte-order mark, or GBK.
pub fn decode(bytes: &[u8]) -> String {
	let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
		String::from_utf16_lossy(&rest.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect::<Vec<_>>())
	};
	match bytes {
		[0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
		[0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
		[0xef, 0xbb, 0xbf, ..] => String::from_utf8_lossy(bytes).into_owned(),
		_ => decode_legacy(bytes),
	}
}

/// Reads UTF-8, even if cut off in mid-character, or else GBK; or else replaces the bad bytes.
pub fn decode_legacy(bytes: &[u8]) -> String {
	let is_invalid = std::str::from_utf8(bytes).err().map_or(false, |error| error.error_len().is_some());
	is_invalid
		.then(|| system::decode_gbk(bytes))
		.flatten()
		.unwrap_or_else(|| String::from_utf8_lossy(bytes).into_owned())
}

/// A file's text without what an editor added: a byte-order mark, CRs, a Ctrl-Z.
pub fn clean(bytes: &[u8]) -> String {
	let text = decode(bytes);
	let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n");
	if text.is_empty() || text.ends_with('\n') {
		text
	} else {
		text + "\n"
	}
}

/// A file's name. Archives made on Chinese Windows unpack with names in GBK; any
/// other stray bytes are spelt out, so that different names stay different.
pub fn name(name: &OsStr) -> String {
	#[cfg(unix)]
	if name.to_str().is_none() {
		let bytes = std::os::unix::ffi::OsStrExt::as_bytes(name);
		return system::decode_gbk(bytes).unwrap_or_else(|| bytes.escape_ascii().to_string());
	}
	name.to_string_lossy().into_owned()
}

/// Some short names in GBK happen to be valid UTF-8 too, for two or three stray accents or Greek letters.
pub fn disguised_gbk(name: &str) -> Option<String> {
	let is_odd = |word: &str| word.chars().all(|letter| letter.len_utf8() == 2);
	let mut words = name.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphabetic());
	words.all(|word| word.is_ascii() || is_odd(word)).then(|| system::decode_gbk(name.as_bytes())).flatten()
}

pub fn path(path: impl AsRef<OsStr>) -> String {
	let parts: Vec<String> = std::path::Path::new(&path).iter().map(name).collect();
	printable(&parts.iter().collect::<std::path::PathBuf>().to_string_lossy())
}

/// Spells out whatever could move the cursor, change colours or reorder the line.
pub fn printable(text: &str) -> String {
	let is_unsafe = |character: char| {
		character.is_control()
			|| matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
	};
	text.chars()
		.flat_map(|letter| if is_unsafe(letter) { letter.escape_default().collect() } else { vec![letter] })
		.collect()
}

/// One printable line, cut short if it is long.
pub fn shortened(line: &str) -> String {
	match line.char_indices().nth(LONGEST_LINE) {
		Some((end, _)) => printable(&line[..end]) + "...",
		None => printable(line),
	}
}

/// The first lines, printable and indented. In Markdown, the indent makes them a code block.
pub fn excerpt(text: &str, most_lines: usize) -> String {
	let text = text.trim_end();
	let mut lines: Vec<String> = text.lines().take(most_lines).map(shortened).collect();
	match text.lines().count() {
		0 => lines.push(messages::nothing()),
		total if total > most_lines => lines.push(messages::more_lines(total - most_lines)),
		_ => {}
	}
	lines.iter().map(|line| format!("    {line}").trim_end().to_string()).collect::<Vec<_>>().join("\n")
}

/// Columns on a terminal, where a Chinese character takes two.
pub fn width(text: &str) -> usize {
	let columns = |character: char| match u32::from(character) {
		0x300..=0x36f | 0x1160..=0x11ff | 0x3099..=0x309a | 0xfe00..=0xfe0f => 0,
		0x1100..=0x115f | 0x2e80..=0x303e | 0x3041..=0xa4cf | 0xac00..=0xd7a3 | 0xf900..=0xfaff => 2,
		0xfe30..=0xfe6f | 0xff01..=0xff60 | 0xffe0..=0xffe6 | 0x1f300..=0x1faff | 0x20000..=0x3fffd => 2,
		_ => 1,
	};
	text.chars().map(columns).sum()
}

pub fn padded(text: &str, columns: usize) -> String {
	text.to_string() + &" ".repeat(columns.saturating_sub(width(text)))
}

/// Sorts `2` before `10`.
pub fn natural_key(text: &str) -> String {
	let (mut key, mut rest) = (String::new(), text);
	while !rest.is_empty() {
		let (letters, tail) = rest.split_at(rest.find(|letter: char| letter.is_ascii_digit()).unwrap_or(rest.len()));
		let (digits, tail) = tail.split_at(tail.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(tail.len()));
		key += &letters.to_lowercase();
		if !digits.is_empty() {
			key += &format!("{digits:0>40}");
		}
		rest = tail;
	}
	format!("{key}\0{text}")
}
