//! What the names of weeks show: their order, and that one may be a copy of another.

use crate::base::text;

/// What a browser or a file manager adds to the name of a second copy, beside a number in brackets.
const COPY_WORDS: [&str; 3] = ["copy", "副本", "复件"];

/// For weeks that were handed in on the same day.
pub fn order(name: &str) -> String {
	text::natural_key(&with_figures(name))
}

/// So that `第十周` comes after `第九周`.
fn with_figures(name: &str) -> String {
	let digit = |letter: char| "零一二三四五六七八九".chars().position(|numeral| numeral == letter);
	let (mut written, mut number) = (String::new(), None);
	for letter in name.chars().chain([' ']) {
		number = match (digit(letter), letter) {
			(Some(digit), _) => Some(number.unwrap_or(0) + digit),
			(_, '十') => Some(10 * (number.unwrap_or(1) % 10)),
			_ => {
				written.extend(number.map(|number: usize| number.to_string()));
				written.push(letter);
				None
			}
		};
	}
	written
}

/// One is the other with something added, or both have a number in brackets. `week1` and `week10` are not alike.
pub fn are_alike(one: &str, other: &str) -> bool {
	let is_numeral = |letter: char| letter.is_numeric() || "一二三四五六七八九十".contains(letter);
	let extends =
		|long: &str, short: &str| long.strip_prefix(short).map_or(false, |rest| !rest.starts_with(is_numeral));
	extends(one, other) || extends(other, one) || are_copies(one, other)
}

pub fn are_copies(one: &str, other: &str) -> bool {
	without_copy_marks(one) == without_copy_marks(other)
}

fn without_copy_marks(name: &str) -> String {
	let name = text::narrowed(name).to_lowercase();
	let mut rest = name.as_str();
	loop {
		rest = rest.trim_end_matches([' ', '-', '_']);
		let numbered =
			rest.strip_suffix(')').and_then(|it| it.trim_end_matches(|it: char| it.is_ascii_digit()).strip_suffix('('));
		match numbered.or_else(|| COPY_WORDS.iter().find_map(|word| rest.strip_suffix(word))) {
			Some(shorter) => rest = shorter,
			None => return rest.into(),
		}
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_second_download_has_a_like_name_and_another_week_is_not() {
		for [one, other] in
			[["w1", "w1 (1)"], ["作业（1）", "作业(2)"], ["w1 - Copy (2)", "w1 - 副本"], ["第1周订正", "第1周"]]
		{
			assert!(are_alike(one, other), "{one}");
		}
		for [one, other] in [["w1", "w10"], ["w1", "w2"], ["作业十", "作业十二"], ["w1 (1)", "w2 (1)"]] {
			assert!(!are_alike(one, other), "{one}");
		}
	}

	#[test]
	fn chinese_numerals_are_numbers() {
		assert_eq!(
			["第九周", "第十周", "第十二周", "第二十一周"].map(with_figures),
			["第9周 ", "第10周 ", "第12周 ", "第21周 "]
		);
	}
}
