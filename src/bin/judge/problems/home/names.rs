//! Tells by their names which of a folder's files are for one program.

use crate::base::words;
use crate::problems::{discovery, short_names};
use std::collections::{HashMap, HashSet};

/// What the problem of one program may be called.
pub struct ProgramNames {
	/// Two programs are for one problem if this is the same.
	key: String,
	/// By their keys.
	all: HashMap<String, String>,
	/// The key of `P1036`, for `1036.cpp`. That may be another judge's 1036, so it yields to a program that has the `P`.
	guessed: Option<String>,
}

#[derive(PartialEq, Eq, Debug)]
pub enum NamedFor<'a> {
	/// By this name.
	Us(&'a str),
	/// As `1.in` and `sample.in` are.
	Nobody,
	Another,
}

impl ProgramNames {
	/// A program with no number takes its folder's names too, as `P1036/main.cpp` does.
	pub fn of(stem: &str, folder: &str) -> ProgramNames {
		let mut all = names_of(stem);
		if short_names::number(stem).is_none() && !discovery::is_part_name(folder) {
			all.extend(names_of(folder));
		}
		let number = short_names::lettered_number(stem).or_else(|| short_names::lettered_number(folder));
		let is_bare = number.is_none() && short_names::number(stem).is_some();
		let guessed = full_number(stem).filter(|_| is_bare).map(|number| words::key(&number));
		let all = all.into_iter().map(|name| (words::key(&name), name)).collect();
		ProgramNames { key: words::key(number.and_then(full_number).as_deref().unwrap_or(stem)), all, guessed }
	}

	pub fn is_same_problem(&self, other: &ProgramNames) -> bool {
		self.key == other.key
	}

	pub fn into_keys(self) -> impl Iterator<Item = String> {
		self.all.into_keys().filter(move |key| Some(key) != self.guessed.as_ref())
	}

	/// `others` are the keys of other programs' names. The longest name wins, so `a1.in` is for `a1.cpp`, if there is
	/// one, and not for `a.cpp`.
	pub fn whose(&self, case: &str, others: &HashSet<String>) -> NamedFor<'_> {
		let is_nameless = discovery::is_part_name(case);
		// A lone `1.cpp` is not only for `1.in`.
		if is_nameless && others.is_empty() {
			return NamedFor::Nobody;
		}
		for key in beginnings(case) {
			if others.contains(&key) {
				return NamedFor::Another;
			} else if let Some(name) = self.all.get(&key) {
				return NamedFor::Us(name);
			}
		}
		if is_nameless {
			NamedFor::Nobody
		} else {
			NamedFor::Another
		}
	}
}

/// The keys of the names that a case may have, the longest first. What follows a name must only tell cases apart, as in
/// `P1036_2`, `sum1` and `sum_sample1`.
fn beginnings(case: &str) -> Vec<String> {
	let words = words::split(case);
	let ends = (1..=words.len()).rev().filter(|&end| discovery::is_part_name(&case[words[end - 1].span.end..]));
	ends.map(|end| words::joined(&words[..end])).collect()
}

/// Where both have a number, only that counts.
pub fn is_folder_for(folder: &str, stem: &str) -> bool {
	let has_title = |name: &str, title: &str| short_names::of(name).iter().skip(1).any(|it| words::same_key(it, title));
	match (sure_number(folder), sure_number(stem)) {
		(Some(one), Some(other)) => words::same_key(&one, &other),
		_ => words::same_key(folder, stem) || has_title(folder, stem) || has_title(stem, folder),
	}
}

fn names_of(name: &str) -> Vec<String> {
	let short = short_names::of(name).into_iter().map(String::from);
	[name.to_string()].into_iter().chain(short).chain(full_number(name)).collect()
}

/// Luogu's downloads have a `P` that people leave out.
fn full_number(name: &str) -> Option<String> {
	let number = short_names::number(name)?.trim_start_matches("luogu");
	Some(if number.starts_with(char::is_numeric) { format!("P{number}") } else { number.to_string() })
}

/// The number in `2301_sum` may be a pupil's, or a year.
fn sure_number(name: &str) -> Option<String> {
	let is_sure = short_names::lettered_number(name).is_some() || short_names::number(name) == Some(name);
	full_number(name).filter(|_| is_sure)
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_case_is_for_the_program_whose_name_it_has() {
		use NamedFor::*;
		let others = ["a1", "test", "p1219"].map(String::from).into();
		for (stem, case, expected) in [
			("p1036 选数", "P1036_2 (1)", Us("P1036")),
			("luogu1036", "P1036_2", Us("P1036")),
			("a", "a_sample2", Us("a")),
			("a", "样例1", Nobody),
			("a", "a1", Another),
			("a", "test", Another),
			("a", "01 背包", Another),
			("P103", "P1036_2", Another),
			("P1036", "P10362", Another),
			("T2", "T1", Another),
			("abc300_a", "abc300_b1", Another),
		] {
			let found = format!("{:?}", ProgramNames::of(stem, "home").whose(case, &others));
			assert_eq!(found.to_lowercase(), format!("{expected:?}").to_lowercase(), "{stem} {case}");
		}
	}
}
