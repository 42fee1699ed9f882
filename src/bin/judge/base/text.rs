//! Text that comes from outside: decoding it, ordering it, and showing it safely.

use super::{messages, system};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

const LONGEST_LINE: usize = 160;
const MOST_CHOICES: usize = 20;
const UTF8_MARK: &[u8] = b"\xef\xbb\xbf";

static UNPACKED: Mutex<Vec<[PathBuf; 2]>> = Mutex::new(Vec::new());

/// The one place where bytes become text: UTF-8, UTF-16 after a byte-order mark, or else the system's GBK.
pub fn decode(bytes: &[u8]) -> String {
	let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
		String::from_utf16_lossy(&rest.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect::<Vec<_>>())
	};
	let utf8 = || String::from_utf8_lossy(bytes).into_owned();
	match bytes {
		[0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
		[0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
		_ if bytes.starts_with(UTF8_MARK) || std::str::from_utf8(bytes).is_ok() => utf8(),
		_ => system::decode_gbk(bytes).unwrap_or_else(utf8),
	}
}

/// A file's text without what an editor added: a byte-order mark, CRs, a Ctrl-Z.
pub fn clean(bytes: &[u8]) -> String {
	decode(&clean_bytes(bytes.to_vec()))
}

/// As `clean`, but only UTF-16 is converted. It works in place, since an input may be large.
pub fn clean_bytes(mut bytes: Vec<u8>) -> Vec<u8> {
	const CONTROL_Z: u8 = 0x1a;
	if matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
		bytes = decode(&bytes).into_bytes();
	}
	while bytes.starts_with(UTF8_MARK) {
		bytes.drain(..UTF8_MARK.len());
	}
	while bytes.last() == Some(&CONTROL_Z) {
		bytes.pop();
	}
	if bytes.contains(&b'\r') {
		let mut previous = 0;
		bytes.retain(|&byte| (std::mem::replace(&mut previous, byte), byte) != (b'\r', b'\n'));
		bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
	}
	bytes
}

/// Without spaces, tabs and line ends at its end.
pub fn trim_end(bytes: &[u8]) -> &[u8] {
	&bytes[..bytes.iter().rposition(|byte| !b" \t\r\n".contains(byte)).map_or(0, |last| last + 1)]
}

/// The first bytes as text, cut between two characters.
pub fn beginning(bytes: &[u8], most: usize) -> String {
	// In UTF-8, a character's later bytes are 10xxxxxx.
	let starts_character = |&at: &usize| bytes.get(at).map_or(true, |byte| byte & 0xc0 != 0x80);
	let end = (most..most + 4).find(starts_character).unwrap_or(most);
	decode(&bytes[..end.min(bytes.len())])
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

/// The last part of a path.
pub fn file_name(path: &Path) -> String {
	path.file_name().map(name).unwrap_or_default()
}

/// The same, for a message.
pub fn shown_name(path: &Path) -> String {
	printable(&file_name(path))
}

/// The ASCII character of which this is the full-width form, or else itself.
pub fn narrow(letter: char) -> char {
	match letter {
		'\u{ff01}'..='\u{ff5e}' => char::from((u32::from(letter) - 0xfee0) as u8),
		_ => letter,
	}
}

pub fn narrowed(text: &str) -> String {
	text.chars().map(narrow).collect()
}

/// What is left of a text without its case, width, spaces and punctuation. Names are compared by `words::key`.
pub fn folded(text: &str) -> String {
	text.chars().map(narrow).filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// For the text of an HTML or XML element.
pub fn escaped_xml(text: &str) -> String {
	text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Treats the stretches between two marks in one way, and the rest in another. A lone mark is text.
pub fn marked(text: &str, mark: &str, outside: impl Fn(&str) -> String, inside: impl Fn(&str) -> String) -> String {
	let (mut written, mut rest) = (String::new(), text);
	while let [before, within, after] = rest.splitn(3, mark).collect::<Vec<_>>()[..] {
		written += &(outside(before) + &inside(within));
		rest = after;
	}
	written + &outside(rest)
}

/// From now on, what lies in this temporary folder is shown as lying in the archive that it came from.
pub fn show_as(unpacked: &Path, archive: &Path) {
	UNPACKED.lock().unwrap().push([unpacked.into(), archive.into()]);
}

pub fn path(path: impl AsRef<OsStr>) -> String {
	let path = Path::new(&path);
	let in_archive = |[unpacked, archive]: &[PathBuf; 2]| Some(archive.join(path.strip_prefix(unpacked).ok()?));
	let known = UNPACKED.lock().unwrap().iter().find_map(in_archive);
	let parts: Vec<String> = known.as_deref().unwrap_or(path).iter().map(name).collect();
	printable(&parts.iter().collect::<PathBuf>().to_string_lossy())
}

/// Spells out whatever could move the cursor, change colours or reorder the line.
pub fn printable(text: &str) -> String {
	let is_unsafe = |character: char| {
		character.is_control()
			|| matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
	};
	let mut shown = String::with_capacity(text.len());
	for letter in text.chars() {
		match is_unsafe(letter) {
			true => shown.extend(letter.escape_default()),
			false => shown.push(letter),
		}
	}
	shown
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

/// The first few, with commas between.
pub fn listed(items: &[String]) -> String {
	listed_with(items, messages::more_items)
}

/// The same, with these words for how many are left out.
pub fn listed_with(items: &[String], more: fn(usize) -> String) -> String {
	const MOST: usize = 8;
	let shown = items[..items.len().min(MOST)].join(messages::chosen(", ", "、"));
	if items.len() > MOST {
		return format!("{shown} {}", more(items.len() - MOST));
	}
	shown
}

/// The same for files, without their folders.
pub fn listed_files(paths: &[impl AsRef<Path>]) -> String {
	listed(&paths.iter().map(|path| shown_name(path.as_ref())).collect::<Vec<_>>())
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

/// Complains of a word that is none of the `known` ones, and suggests the nearest, if only one is.
pub fn unknown(kind: String, word: &str, known: &[&str]) -> String {
	let nearest = known
		.iter()
		.min_by_key(|name| edits(word, name))
		.filter(|name| edits(word, name) <= 2 || name.starts_with(word))
		.filter(|name| known.iter().all(|other| other == *name || edits(word, other) > edits(word, name)));
	let suggestion = nearest.map(messages::did_you_mean).unwrap_or_default();
	let more = if known.len() > MOST_CHOICES { ", ..." } else { "" };
	messages::unknown(kind, shortened(word), suggestion, known[..known.len().min(MOST_CHOICES)].join(", ") + more)
}

/// Levenshtein's distance.
pub fn edits(from: &str, to: &str) -> usize {
	let mut row: Vec<usize> = (0..=to.chars().count()).collect();
	for letter in from.chars() {
		let mut diagonal = row[0];
		row[0] += 1;
		for (at, other) in to.chars().enumerate() {
			let best = (diagonal + usize::from(letter != other)).min(row[at] + 1).min(row[at + 1] + 1);
			diagonal = std::mem::replace(&mut row[at + 1], best);
		}
	}
	row[row.len() - 1]
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn every_usual_encoding_gives_the_same_text() {
		let saved: [&[u8]; 5] = [
			"迷宫\n".as_bytes(),
			"\u{feff}迷宫\r\n\u{1a}".as_bytes(),
			b"\xc3\xd4\xb9\xac\r",
			b"\xff\xfe\xf7\x8f\xab\x5b\n\0",
			b"\xfe\xff\x8f\xf7\x5b\xab\0\n",
		];
		assert_eq!(saved.map(clean), ["迷宫\n"; 5]);
	}

	#[test]
	fn numbers_sort_by_value_and_names_fold() {
		assert!(natural_key("case2") < natural_key("Case10"));
		assert_eq!(folded("Ｐ１６０５ - Maze_"), "p1605maze");
		assert_eq!(edits("kitten", "sitting"), 3);
	}
}
