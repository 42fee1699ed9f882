//! `permutations`.

use super::{numbers, submissions, those_that_fit, Evidence, Generated, Rules, Size};
use crate::base::messages::Hint;
use crate::marking::Verdict;
use crate::model::source;

const LARGEST: usize = 9;

pub struct Permutations;

fn length(input: &str) -> usize {
	numbers(input).iter().sum()
}

impl Rules for Permutations {
	fn solve(&self, input: &str) -> String {
		submissions::permutations(input)
	}

	fn generate(&self) -> Vec<Generated> {
		[5, 7, 8, LARGEST].map(|length| ("size", format!("{length}\n"))).into()
	}

	fn effort(&self, input: &str) -> u64 {
		(1..=length(input) as u64).product::<u64>() * 2
	}

	fn size(&self, input: &str) -> Size {
		[length(input), 0, 0]
	}

	fn ascending(&self) -> Vec<String> {
		(1..=LARGEST).map(|length| format!("{length}\n")).collect()
	}

	fn mistakes(&self, evidence: &Evidence) -> Vec<Hint> {
		let by_swapping = |input: &str| {
			let mut output = String::new();
			swap_in(&mut ('1'..).take(length(input)).collect::<Vec<_>>(), 0, &mut output);
			Some(output)
		};
		// Writing past an array can do anything, so there is no one output to compare with.
		let only_the_largest = evidence.failures().all(|trial| length(&trial.case.input) == LARGEST)
			&& evidence.failures().any(|trial| trial.verdict != Verdict::TimeLimit);
		those_that_fit([
			(Hint::SwapOrder, evidence.imitates(by_swapping)),
			(Hint::ArrayTooShort, only_the_largest && source::has_array_of(evidence.source, LARGEST)),
		])
	}
}

fn swap_in(digits: &mut [char], place: usize, output: &mut String) {
	if place == digits.len() {
		output.extend(digits.iter().chain(&['\n']));
	}
	for other in place..digits.len() {
		digits.swap(place, other);
		swap_in(digits, place + 1, output);
		digits.swap(place, other);
	}
}
