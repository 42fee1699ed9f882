//! What a class got wrong, grouped by cause.

use super::gradebook::Row;
use super::list;
use crate::model::verdict::Verdict;
use crate::problems::Problem;
use std::collections::{BTreeMap, BTreeSet};

messages! {
	heading() "What to reteach:" "建议重点讲评："
	one_pupil() "1 pupil" "1 名学生"
	pupils(count) "{count} pupils" "{count} 名学生"
	tallied(who, cause, problems) "{who} {cause} ({problems})" "{who}{cause}（{problems}）"
	unexplained() "had an unexplained failure" "出错的原因未查明"
}

#[derive(Default)]
struct Tally<'a> {
	rows: BTreeSet<usize>,
	problems: BTreeSet<&'a str>,
}

/// The commonest come first, and the unexplained last. A pupil who makes one mistake twice counts once.
pub fn section(rows: &[Row], problems: &[Problem]) -> String {
	let mut tallies = BTreeMap::<&str, Tally>::new();
	for (at, row) in rows.iter().enumerate() {
		for (result, problem) in row.results.iter().zip(problems) {
			if !matches!(result.mark.verdict, Verdict::Accepted | Verdict::Missing | Verdict::Unmarked) {
				let tally = tallies.entry(&result.cause).or_default();
				tally.rows.insert(at);
				tally.problems.insert(&problem.name);
			}
		}
	}
	let mut tallies = Vec::from_iter(tallies);
	tallies.sort_by_key(|(cause, tally)| (cause.is_empty(), std::cmp::Reverse(tally.rows.len())));
	let describe = |(cause, tally): (&str, Tally)| {
		let who = if tally.rows.len() == 1 { one_pupil() } else { pupils(tally.rows.len()) };
		tallied(
			who,
			if cause.is_empty() { unexplained() } else { cause.into() },
			Vec::from_iter(tally.problems).join(", "),
		)
	};
	list(heading(), &Vec::from_iter(tallies.into_iter().map(describe)))
}
