//! How each case went: one line for each stretch of cases that went alike.

use super::{failure, words};
use crate::base::{text, MEBIBYTE};
use crate::model::trial::Trial;
use crate::problems::Problem;
use std::sync::Arc;

/// A list of more stretches than this is cut short.
const MOST_STRETCHES: usize = 16;

pub fn in_brief(problem: &Problem, trials: &[Trial]) -> String {
	let slowest = match trials.iter().map(|trial| trial.ending.cpu).max() {
		Some(slowest) => slowest,
		None => return String::new(),
	};
	let mut cases = problem.cases.clone();
	cases.sort_by_cached_key(|case| text::natural_key(&case.name));
	let outcome = |case| trials.iter().find(|trial| Arc::ptr_eq(&trial.case, case)).map(|trial| trial.verdict.code());
	let outcomes: Vec<String> =
		cases.iter().map(|case| outcome(case).map_or_else(words::skipped, String::from)).collect();
	let labels = labels(&Vec::from_iter(cases.iter().map(|case| case.name.as_str())));
	let largest = trials.iter().map(|trial| trial.ending.peak_bytes).max().unwrap_or(0) as f64 / MEBIBYTE as f64;
	let mut lines = by_outcome(&labels, &outcomes);
	lines.push(words::most_used(format!("{:.3}", slowest.as_secs_f64()), format!("{largest:.1}")));
	lines.extend(trials.iter().find(|trial| trial.failed()).map(|first| {
		let how = failure::crash(first).map(|how| format!(", {how}")).unwrap_or_default();
		words::first_failure(&first.case.name, first.verdict.code()) + &how
	}));
	lines.join("\n")
}

/// The numbers that the names begin with, if those tell them apart, or else the names.
fn labels<'a>(names: &[&'a str]) -> Vec<&'a str> {
	let numbers: Vec<&str> = names.iter().map(|name| name.split('_').next().unwrap_or(name)).collect();
	let are_numbers = numbers.iter().all(|number| number.parse::<u64>().is_ok());
	if are_numbers && numbers.windows(2).all(|pair| pair[0] != pair[1]) {
		numbers
	} else {
		names.to_vec()
	}
}

fn by_outcome(labels: &[&str], outcomes: &[String]) -> Vec<String> {
	let width = outcomes.iter().map(|outcome| text::width(outcome)).max().unwrap_or(0);
	let line = |outcome: &String| {
		let is_it = |at: usize| outcomes.get(at) == Some(outcome);
		let firsts = (0..labels.len()).filter(|&at| is_it(at) && !is_it(at.wrapping_sub(1)));
		let stretch = |first: usize| match (first..labels.len()).find(|&at| !is_it(at + 1)) {
			Some(last) if last > first => format!("{}..{}", labels[first], labels[last]),
			_ => labels[first].to_string(),
		};
		let mut stretches: Vec<String> = firsts.map(stretch).collect();
		if stretches.len() > MOST_STRETCHES {
			stretches.splice(MOST_STRETCHES.., ["...".to_string()]);
		}
		format!("{}  {}", text::padded(outcome, width), stretches.join(", "))
	};
	outcomes
		.iter()
		.enumerate()
		.filter(|&(at, outcome)| !outcomes[..at].contains(outcome))
		.map(|(_, outcome)| line(outcome))
		.collect()
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn stretches_are_joined_under_their_outcome() {
		let labels = labels(&["01_a", "02_b", "03_c", "04_d", "05_e"]);
		let outcomes = ["AC", "AC", "TLE", "AC", "AC"].map(String::from);
		assert_eq!(by_outcome(&labels, &outcomes), ["AC   01..02, 04..05", "TLE  03"]);
		assert_eq!(super::labels(&["1_a", "1_b"]), ["1_a", "1_b"]);
	}
}
