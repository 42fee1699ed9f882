//! Luogu's `config.yml`, whose keys are the names of files.

use super::*;
use crate::base::tree::yaml;
use crate::problems::scoring::{shared_out, Group, GroupRule, Rounding, Stake};
use std::collections::BTreeMap;

messages! {
	taken_as_whole() "it does not say how a subtask is scored, so each counts as its worst case" "其中没有写明子任务的计分方式，已按各测试点的最低分计算"
	taken_as_sum() "it does not say how a subtask is scored, so its cases are added up" "其中没有写明子任务的计分方式，已按各测试点之和计算"
}

pub(super) fn read(folder: &ProblemFolder) -> Result<Option<Stated>> {
	let path = match folder.file("config.yml") {
		Some(path) => path,
		None => return Ok(None),
	};
	let config = tree_of(path, yaml::read)?;
	let entries: Vec<&Tree> = folder.pairs.iter().map(|pair| entry(&config, pair)).collect();
	if entries.iter().all(|entry| entry.is_empty()) {
		return Ok(None);
	}
	within(path, || stated(path, folder.pairs, &entries)).map(Some)
}

fn entry<'a>(config: &'a Tree, pair: &Pair) -> &'a Tree {
	let by_input = config.at(&text::file_name(&pair.input));
	match &pair.answer {
		Some(answer) if by_input.is_empty() => config.at(&text::file_name(answer)),
		_ => by_input,
	}
}

fn stated(path: &Path, pairs: &[Pair], entries: &[&Tree]) -> Result<Stated> {
	let mut stated = Stated { checker: Wanted::Unstated, ..Stated::default() };
	stated.overrides = Overrides { time: Some(time_of(1.0)), memory: Some(memory_of(128.0)), ..Overrides::default() };
	let scores = entries.iter().map(|entry| number(entry, "score")).collect::<Result<Vec<_>>>()?;
	let left = 100.0 - scores.iter().flatten().sum::<f64>();
	let mut shares = shared_out(left, scores.iter().filter(|score| score.is_none()).count());
	let mut subtasks = BTreeMap::<i64, Vec<Stake>>::new();
	for ((pair, entry), score) in pairs.iter().zip(entries).zip(&scores) {
		let points = score.or_else(|| shares.next()).unwrap_or(0.0);
		let terms = Terms {
			time: number(entry, "timeLimit")?.map(|milliseconds| time_of(milliseconds / 1000.0)),
			memory: number(entry, "memoryLimit")?.map(|kibibytes| memory_of(kibibytes / 1024.0)),
			points: Some(points),
		};
		let id = number(entry, "subtaskId")?.unwrap_or(0.0) as i64;
		subtasks.entry(id).or_default().push(Stake { case: stated.add_pair(pair, terms), points });
	}
	let (groups, guess) = grouped(subtasks);
	stated.doubts.extend(guess.map(|guess| in_file(text::path(path), guess)));
	stated.scoring = Some(Scoring::stated(groups, Rounding::Down));
	Ok(stated)
}

/// Luogu keeps each subtask's rule on its site. The one that makes the total 100 is taken, and the teacher is told.
fn grouped(subtasks: BTreeMap<i64, Vec<Stake>>) -> (Vec<Group>, Option<String>) {
	let has_one = subtasks.keys().eq([&0]);
	let sums: Vec<Group> = subtasks.into_iter().map(|(id, stakes)| Group::sum(id, stakes)).collect();
	let as_whole = |group: &Group| {
		let is_even = group.stakes.iter().all(|stake| stake.points == group.stakes[0].points);
		Group { rule: if is_even { GroupRule::Minimum } else { GroupRule::Sum }, ..group.clone() }
	};
	let all_whole: Vec<Group> = sums.iter().map(as_whole).collect();
	let but_zero = sums.iter().map(|group| if group.name == "0" { group.clone() } else { as_whole(group) }).collect();
	let makes_hundred = |groups: &Vec<Group>| groups.iter().map(Group::full).sum::<f64>() == 100.0;
	match [but_zero, all_whole].into_iter().find(makes_hundred) {
		_ if has_one || sums.iter().all(|group| group.stakes.len() == 1) => (sums, None),
		Some(groups) => (groups, Some(taken_as_whole())),
		None => (sums, Some(taken_as_sum())),
	}
}
