//! Polygon's `problem.xml`.

use super::*;
use crate::base::tree::xml;
use crate::problems::checker::CheckerKind;
use crate::problems::compare::Comparison;
use crate::problems::scoring::{Group, GroupRule, Rounding, Stake};

pub(super) fn read(folder: &ProblemFolder) -> Result<Option<Stated>> {
	let read = |path: &Path| {
		let problem = tree_of(path, xml::read)?;
		within(path, || stated(&problem, folder))
	};
	folder.file("problem.xml").map(read).transpose()
}

fn stated(problem: &Tree, folder: &ProblemFolder) -> Result<Stated> {
	if !problem.at("assets").at("interactor").is_empty() {
		return Err(not_applied(an_interactor()));
	}
	let judging = problem.at("judging");
	let is_main = |testset: &&Tree| testset.get("name") == Some("tests");
	let testset = judging.all("testset").find(is_main).unwrap_or_else(|| judging.at("testset"));
	let mut stated = Stated::default();
	stated.overrides.time = number(testset, "time-limit")?.map(|milliseconds| time_of(milliseconds / 1000.0));
	stated.overrides.memory = number(testset, "memory-limit")?.map(|bytes| memory_of(bytes / MEBIBYTE as f64));
	let side = |key, standard| judging.get(key).filter(|name| *name != standard);
	stated.set_streams(side("input-file", "stdin"), side("output-file", "stdout"))?;
	read_checker(problem, folder.top, &mut stated);
	let main = problem.at("assets").at("solutions").all("solution").find(|it| it.get("tag") == Some("main"));
	stated.solution = main.and_then(|main| main.at("source").get("path")).map(|path| resolve(folder.top, path));
	let tests: Vec<&Tree> = testset.at("tests").all("test").collect();
	let mut stakes = Vec::new();
	for (test, place) in tests.iter().zip(1..) {
		let points = number(test, "points")?.unwrap_or(0.0);
		let [input, answer] =
			["input-path-pattern", "answer-path-pattern"].map(|key| filled(&testset.at(key).text, place));
		let terms = Terms { points: Some(points).filter(|&points| points > 0.0), ..Terms::default() };
		stakes.push(Stake { case: stated.add(folder.top, &input, Some(&answer), terms), points });
	}
	if tests.is_empty() {
		stated.cases = folder.pairs.iter().map(StatedCase::of).collect();
	}
	let scoring = Scoring::stated(groups(testset, &tests, &stakes)?, Rounding::Exact);
	stated.scoring = Some(if scoring.full > 0.0 { scoring } else { Scoring::pass_or_fail(stated.cases.len()) });
	Ok(stated)
}

fn read_checker(problem: &Tree, top: &Path, stated: &mut Stated) {
	let checker = problem.at("assets").at("checker");
	let is_percent = problem.at("judging").get("treat-points-from-checker-as-percent") == Some("true");
	let kind = if is_percent { CheckerKind::Testlib } else { CheckerKind::Polygon };
	let standard = checker.get("name").filter(|name| name.starts_with("std::")).and_then(Comparison::standard);
	stated.overrides.comparison = standard;
	stated.checker = match checker.at("source").get("path") {
		_ if standard.is_some() => Wanted::None,
		Some(path) => Wanted::Named(resolve(top, path), kind),
		None => Wanted::Unstated,
	};
}

/// `tests/%02d` as `printf` would fill it.
fn filled(pattern: &str, number: usize) -> String {
	let parts = pattern.split_once('%').and_then(|(before, rest)| Some((before, rest.split_once('d')?)));
	match parts {
		Some((before, (width, after))) => {
			let width = width.parse::<u8>().map_or(0, usize::from);
			format!("{before}{number:0width$}{after}")
		}
		None => pattern.to_string(),
	}
}

fn groups(testset: &Tree, tests: &[&Tree], stakes: &[Stake]) -> Result<Vec<Group>> {
	let stated: Vec<&Tree> = testset.at("groups").all("group").collect();
	let is_stated = |test: &Tree| stated.iter().any(|group| group.get("name") == test.get("group"));
	let those = |is_member: &dyn Fn(&Tree) -> bool| {
		let members = tests.iter().zip(stakes).filter(|(test, _)| is_member(test));
		members.map(|(_, stake)| *stake).collect::<Vec<_>>()
	};
	let mut groups = vec![Group::sum("", those(&|test| !is_stated(test)))];
	for entry in &stated {
		let name = text::printable(&entry.at("name").text);
		let mut group = Group::sum(&name, those(&|test| test.get("group") == entry.get("name")));
		if entry.get("points-policy") == Some("complete-group") {
			let points = number(entry, "points")?.unwrap_or_else(|| group.full());
			group = Group::of(name, group.cases(), points, GroupRule::AllOrNothing);
		}
		let needed: Vec<&str> = entry.at("dependencies").all("dependency").filter_map(|it| it.get("group")).collect();
		groups.iter().filter(|other| needed.contains(&other.name.as_str())).for_each(|other| group.depend_on(other));
		groups.push(group);
	}
	Ok(groups)
}
