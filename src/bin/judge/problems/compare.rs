//! Compares output as Luogu does: spaces and CRs at the end of a line, and blank
//! lines at the end of the output, do not count. Everything else does.

use crate::base::text;
use std::io::{self, BufRead};

const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

/// So much of a long line is shown ahead of the place where it goes wrong.
const LEAD_IN: usize = 80;

#[derive(Clone)]
pub struct Difference {
	pub line: usize,
	/// Ready to print; `None` where the text has already ended.
	pub expected: Option<String>,
	pub actual: Option<String>,
}

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
	text.trim_end_matches(BLANKS).lines().map(|line| line.trim_end_matches(BLANKS))
}

pub fn same(expected: &str, actual: &str) -> bool {
	lines(expected).eq(lines(actual))
}

/// Reads a line at a time, so that a long output never has to be in memory.
pub fn first_difference(expected: &str, mut actual: impl BufRead) -> io::Result<Option<Difference>> {
	let (mut expected, mut buffer, mut line) = (lines(expected), Vec::new(), 0);
	loop {
		buffer.clear();
		line += 1;
		let ended = actual.read_until(b'\n', &mut buffer)? == 0;
		let length = buffer.iter().rposition(|&byte| !BLANKS.contains(&char::from(byte))).map_or(0, |last| last + 1);
		let (wanted, found) = (expected.next().map(str::as_bytes), (!ended).then_some(&buffer[..length]));
		if wanted.unwrap_or(&[]) != found.unwrap_or(&[]) {
			return Ok(Some(Difference::between(line, wanted, found)));
		}
		if ended && wanted.is_none() {
			return Ok(None);
		}
	}
}

impl Difference {
	fn between(line: usize, wanted: Option<&[u8]>, found: Option<&[u8]>) -> Difference {
		let shared = wanted.unwrap_or(&[]).iter().zip(found.unwrap_or(&[])).take_while(|(one, other)| one == other);
		let skipped = shared.count().saturating_sub(LEAD_IN);
		let show = |line: &[u8]| {
			let rest = text::decode_legacy(&line[skipped..line.len().min(skipped + 10 * LEAD_IN)]);
			text::shortened(&if skipped > 0 { format!("...{rest}") } else { rest })
		};
		Difference { line, expected: wanted.map(show), actual: found.map(show) }
	}
}
