//! Compares output. Spaces, tabs and CRs at the end of a line, and blank lines at the
//! end of the output, do not count. Everything else does.

use crate::base::text;
use crate::model::trial::Objection;

const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

/// So much of a long line is shown ahead of the place where it goes wrong.
const LEAD_IN: usize = 80;

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
	text.trim_end_matches(BLANKS).lines().map(|line| line.trim_end_matches(BLANKS))
}

pub fn same(expected: &str, actual: &str) -> bool {
	lines(expected).eq(lines(actual))
}

pub fn first_difference(expected: &str, actual: &[u8]) -> Option<Objection> {
	let mut expected = lines(expected).map(str::as_bytes);
	let mut actual = actual.split_inclusive(|&byte| byte == b'\n').map(trimmed);
	let pairs = std::iter::repeat_with(|| [expected.next(), actual.next()]).take_while(|pair| *pair != [None; 2]);
	let (pair, line) = pairs.zip(1..).find(|([wanted, found], _)| wanted.unwrap_or(&[]) != found.unwrap_or(&[]))?;
	let [wanted, found] = pair.map(Option::unwrap_or_default);
	let skipped = wanted.iter().zip(found).take_while(|(one, other)| one == other).count().saturating_sub(LEAD_IN);
	// A character's later bytes are 10xxxxxx.
	let skipped = (0..=skipped).rfind(|&at| at == 0 || wanted[at] & 0xc0 != 0x80).unwrap_or(0);
	let show = |line: &[u8]| {
		let rest = text::decode(&line[skipped..line.len().min(skipped + 10 * LEAD_IN)]);
		text::shortened(&if skipped > 0 { format!("...{rest}") } else { rest })
	};
	Some(Objection::Differs { line, expected: pair[0].map(show), actual: pair[1].map(show) })
}

fn trimmed(line: &[u8]) -> &[u8] {
	&line[..line.iter().rposition(|&byte| !BLANKS.contains(&char::from(byte))).map_or(0, |last| last + 1)]
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn only_trailing_blanks_are_ignored() {
		for right in ["a b\n\nc", "a b \t\r\n \nc\r\n\n \n"] {
			assert!(same("a b\n\nc\n", right) && first_difference("a b\n\nc\n", right.as_bytes()).is_none());
		}
		for wrong in ["", " a b\n\nc", "a  b\n\nc", "A b\n\nc", "a b\nc", "a b\n\nc\n\nd", "a b\n\nc\0"] {
			assert!(!same("a b\n\nc\n", wrong) && first_difference("a b\n\nc\n", wrong.as_bytes()).is_some());
		}
	}

	#[test]
	fn the_first_line_that_differs_is_shown() {
		let objection = Objection::Differs { line: 2, expected: Some("b".into()), actual: None };
		assert_eq!(first_difference("a\nb\n", b"a\n"), Some(objection));
	}
}
