//! Compares output. Spaces, tabs and CRs at the end of a line, and blank lines at the
//! end of the output, do not count. Everything else does.

use crate::base::{system, text};
use crate::model::trial::Difference;

const BLANKS: [char; 4] = [' ', '\t', '\r', '\n'];

/// So much of a long line is shown ahead of the place where it goes wrong.
const LEAD_IN: usize = 80;
/// In binary, 0.501 and 0.5 are slightly more than 0.001 apart.
const ROUNDING: f64 = 2.0 * f64::EPSILON;

pub fn lines(text: &str) -> impl Iterator<Item = &str> {
	text.trim_end_matches(BLANKS).lines().map(|line| line.trim_end_matches(BLANKS))
}

pub fn same(expected: &str, actual: &str) -> bool {
	lines(expected).eq(lines(actual))
}

/// An output is right if its bytes are, or if it is right once either side is converted from GBK.
pub fn difference(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Option<Difference> {
	let plain = first_difference(expected, actual, tolerance)?;
	if expected.is_ascii() || actual.is_ascii() {
		return Some(plain);
	}
	let converted = |bytes| system::decode_gbk(bytes).map(String::into_bytes);
	let others = [
		converted(expected).map(|expected| first_difference(&expected, actual, tolerance)),
		converted(actual).map(|actual| first_difference(expected, &actual, tolerance)),
	];
	// The reading that gets furthest shows the real fault.
	let others: Vec<Difference> = others.into_iter().flatten().collect::<Option<_>>()?;
	others.into_iter().chain([plain]).max_by_key(|difference| difference.line)
}

fn first_difference(expected: &[u8], actual: &[u8], tolerance: Option<f64>) -> Option<Difference> {
	let [mut expected, mut actual] =
		[expected, actual].map(|text| text.split_inclusive(|&byte| byte == b'\n').map(trimmed));
	let pairs = std::iter::repeat_with(|| [expected.next(), actual.next()]).take_while(|pair| *pair != [None; 2]);
	let differ = |[wanted, found]: [&[u8]; 2]| {
		wanted != found && !tolerance.map_or(false, |most| are_close(wanted, found, most))
	};
	let (pair, line) = pairs.zip(1..).find(|(pair, _)| differ(pair.map(Option::unwrap_or_default)))?;
	let [wanted, found] = pair.map(Option::unwrap_or_default);
	let skipped = wanted.iter().zip(found).take_while(|(one, other)| one == other).count().saturating_sub(LEAD_IN);
	// A character's later bytes are 10xxxxxx.
	let skipped = (0..=skipped).rfind(|&at| at == 0 || wanted[at] & 0xc0 != 0x80).unwrap_or(0);
	let show = |line: &[u8]| {
		let rest = text::decode(&line[skipped..line.len().min(skipped + 10 * LEAD_IN)]);
		text::shortened(&if skipped > 0 { format!("...{rest}") } else { rest })
	};
	Some(Difference { line, expected: pair[0].map(show), actual: pair[1].map(show) })
}

/// Word by word. Numbers may differ by the tolerance, absolutely or relatively.
fn are_close(wanted: &[u8], found: &[u8], tolerance: f64) -> bool {
	let [wanted, found] =
		[wanted, found].map(|line| Vec::from_iter(line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())));
	let number = |word: &[u8]| std::str::from_utf8(word).ok()?.parse::<f64>().ok().filter(|number| number.is_finite());
	let is_close = |(wanted, found): (&&[u8], &&[u8])| match (number(wanted), number(found)) {
		(Some(wanted), Some(found)) => (wanted - found).abs() <= (tolerance + ROUNDING) * wanted.abs().max(1.0),
		_ => wanted == found,
	};
	wanted.len() == found.len() && wanted.iter().zip(&found).all(is_close)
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
			assert!(same("a b\n\nc\n", right) && difference(b"a b\n\nc\n", right.as_bytes(), None).is_none());
		}
		for wrong in ["", " a b\n\nc", "a  b\n\nc", "A b\n\nc", "a b\nc", "a b\n\nc\n\nd", "a b\n\nc\0"] {
			assert!(!same("a b\n\nc\n", wrong) && difference(b"a b\n\nc\n", wrong.as_bytes(), None).is_some());
		}
	}

	#[test]
	fn the_first_line_that_differs_is_shown() {
		let first = Difference { line: 2, expected: Some("b".into()), actual: None };
		assert_eq!(difference(b"a\nb\n", b"a\n", None), Some(first));
	}

	#[test]
	fn either_side_may_be_in_gbk() {
		// These two bytes are valid UTF-8 too.
		let [gbk, utf8, other] = [&b"\xd2\xbb"[..], "一".as_bytes(), "二".as_bytes()];
		for (expected, actual) in [(gbk, utf8), (utf8, gbk), (gbk, gbk)] {
			assert_eq!(difference(expected, actual, None), None);
		}
		assert!(difference(gbk, other, None).is_some() && difference(b"\xff", b"\xfe", None).is_some());
	}

	#[test]
	fn a_tolerance_is_for_numbers_only() {
		let passes = |output: &str| difference(b"x 0.5 2000\n", output.as_bytes(), Some(0.001)).is_none();
		assert!(["x 0.501 2002", "x  5e-1 1998.5\r\n"].into_iter().all(passes));
		assert!(!["X 0.5 2000", "x 0.502 2000", "x 0.5 2003", "x nan 2000", "x 0.5 inf", "x 0.5", "x 0.5 2000 0"]
			.into_iter()
			.any(passes));
	}
}
