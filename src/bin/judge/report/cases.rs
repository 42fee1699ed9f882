//! How each case went: one line for each stretch of cases that went alike.

use super::document::{literal, Block};
use super::{program, wording};
use crate::base::{text, MEBIBYTE};
use crate::marking::{Outcome, Run};
use crate::model::score::Score;
use crate::model::verdict::Verdict;
use crate::problems::scoring::Group;
use crate::problems::Problem;

/// A list of more stretches than this is cut short.
const MOST_STRETCHES: usize = 16;

/// Each case's label and run, in the order of their names.
fn in_order<'a>(problem: &'a Problem, runs: &'a [Run]) -> (Vec<&'a str>, Vec<Option<&'a Run>>) {
	let order = problem.natural_order();
	let names: Vec<_> = order.iter().map(|&at| problem.cases[at].name.as_str()).collect();
	(labels(&names), order.iter().map(|&at| runs.get(at)).collect())
}

pub fn in_brief(problem: &Problem, runs: &[Run]) -> Option<Block> {
	let slowest = runs.iter().map(|run| run.ending.cpu).max()?;
	let largest = runs.iter().map(|run| run.ending.peak_bytes).max()?;
	let (labels, ordered) = in_order(problem, runs);
	let outcome = |run: &Option<&Run>| run.map_or_else(wording::skipped, |run| run.verdict.code().into());
	let mut lines = by_outcome(&labels, &ordered.iter().map(outcome).collect::<Vec<_>>());
	lines.push(wording::most_used(format!("{:.3}", slowest.as_secs_f64()), mebibytes(largest)));
	lines.extend(runs.iter().zip(&problem.cases).find(|(run, _)| run.verdict != Verdict::Accepted).map(
		|(run, case)| {
			let how = program::crash(run.verdict, run.ending).map(|how| format!(", {how}")).unwrap_or_default();
			wording::first_failure(&case.name, run.verdict.code()) + &how
		},
	));
	Some(Block::Text(lines.join("\n")))
}

pub fn in_full(problem: &Problem, runs: &[Run]) -> Block {
	let (labels, ordered) = in_order(problem, runs);
	let case = |(label, run): (&str, Option<&Run>)| match run {
		Some(Run { verdict, ending, .. }) => (
			*verdict,
			format!("{label}: {} {} ms {} MiB", verdict.code(), ending.cpu.as_millis(), mebibytes(ending.peak_bytes)),
		),
		None => (Verdict::Missing, format!("{label}: {}", wording::skipped())),
	};
	Block::Cases(labels.into_iter().zip(ordered).map(case).collect())
}

messages! {
subtasks_heading() "Subtasks:" "子任务："
subtask(name, earned, full, cases) "{name}: {earned} of {full} ({cases})" "{name}：得 {earned} 分，满分 {full}（{cases}）"
passed(passed, all) "cases passed: {passed} of {all}" "{all} 个测试点通过 {passed} 个"
blocked() "it needs another subtask, which failed" "它依赖的子任务没有通过"
}

/// It has no items unless the problem has subtasks.
pub fn subtasks(problem: &Problem, outcome: &Outcome) -> Block {
	let (scoring, shares) = (&problem.scoring, outcome.shares());
	let scaled = |points: f64| Score::nearest(scoring.scaled(points, problem.settings.points));
	let line = |group: &Group| {
		let count = group.cases().filter(|&case| shares.get(case) >= Some(&1.0)).count();
		let earned = scoring.earned_by(group, &shares);
		let is_blocked = earned == 0.0 && count == group.stakes.len() && group.full() > 0.0;
		let cases = if is_blocked { blocked() } else { passed(count, group.stakes.len()) };
		subtask(literal(&group.name), scaled(earned), scaled(group.full()), cases)
	};
	let was_run = !outcome.runs.is_empty() && outcome.obstacle.is_none();
	Block::List(subtasks_heading(), scoring.subtasks().into_iter().filter(|_| was_run).map(line).collect())
}

fn mebibytes(bytes: u64) -> String {
	format!("{:.1}", bytes as f64 / MEBIBYTE as f64)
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
