//! Finds programs that are the same apart from names, comments and spacing.

use super::source::Source;
use super::tokens::{self, Kind};
use std::collections::{BTreeMap, HashMap};

/// Anything shorter is a stub, which anybody might write.
const FEWEST_TOKENS: usize = 10;

/// Words of the languages and their libraries. Any other is a name that the author chose.
const RESERVED: &str =
	"if else elif for while do loop switch match case default break continue return goto yield in is not \
	and or int long short char bool float double void unsigned signed auto const static struct class enum def fn let mut \
	lambda global nonlocal import true false True False None cin cout cerr endl scanf printf puts putchar getchar print \
	input range len min max abs swap sort memset next_permutation vector string set map queue stack push_back pop_back";

/// Sets of two or more, as places in `sources`.
pub fn same_programs<'a>(sources: impl Iterator<Item = Option<&'a Source>>) -> Vec<Vec<usize>> {
	let mut by_shape = BTreeMap::<Vec<String>, Vec<usize>>::new();
	for (at, shape) in sources.enumerate().filter_map(|(at, source)| Some((at, shape(source?)))) {
		by_shape.entry(shape).or_default().push(at);
	}
	by_shape.retain(|shape, set| shape.len() >= FEWEST_TOKENS && set.len() > 1);
	let mut sets: Vec<Vec<usize>> = by_shape.into_values().collect();
	sets.sort();
	sets
}

/// The tokens, with each name replaced by the order in which it first appears.
fn shape(source: &Source) -> Vec<String> {
	let mut names = HashMap::new();
	let tokens = tokens::of(source).into_iter().map(|token| match token.kind {
		Kind::Word if !RESERVED.split_whitespace().any(|word| word == token.text) => {
			let count = names.len();
			format!("#{}", names.entry(token.text).or_insert(count))
		}
		Kind::Include => token.text.split_whitespace().collect(),
		_ => token.text.to_string(),
	});
	tokens.collect()
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::model::source::Language;

	#[test]
	fn only_names_comments_and_spacing_are_ignored() {
		let sources = [
			"#include <a>\nint f(int a, int b) { while (a) return a - b; }",
			"#include <a>\nint f(int a, int b) { while (a) return b - a; }",
			"#include <a>\nint f(int a, int b) { if (a) return a - b; }",
			"#include<a>\n// mine\nint g(int x,int y){\n\twhile(x) return x-y; /* ! */\n}",
			"?",
			"?",
		];
		let sources = sources.map(|text| Source::new(Language::Cpp, text.into()));
		assert_eq!(same_programs(sources.iter().map(Some)), [[0, 3]]);
	}
}
