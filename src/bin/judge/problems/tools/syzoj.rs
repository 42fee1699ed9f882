//! SYZOJ's `data.yml`. It has no limits and no file names.

use super::*;
use crate::base::tree::yaml;
use crate::problems::checker::CheckerKind;
use crate::problems::compare::{Comparison, Spacing};
use crate::problems::scoring::{Group, GroupRule, Rounding};

pub(super) fn read(folder: &ProblemFolder) -> Result<Option<Stated>> {
	let read = |path: &Path| {
		let config = tree_of(path, yaml::read)?;
		within(path, || stated(&config, &path.with_file_name("")))
	};
	folder.file("data.yml").map(read).transpose()
}

fn stated(config: &Tree, data: &Path) -> Result<Stated> {
	if !config.at("interactor").is_empty() {
		return Err(not_applied(an_interactor()));
	} else if !config.at("extraSourceFiles").is_empty() {
		return Err(not_applied(a_grader()));
	} else if config.get("userOutput").is_some() {
		return Err(not_applied(answers_only()));
	}
	let checker = config.at("specialJudge").get("fileName");
	let checker = checker.map_or(Wanted::None, |name| Wanted::Named(resolve(data, name), CheckerKind::Syzoj));
	let mut stated = Stated { checker, ..Stated::default() };
	stated.overrides.comparison = Some(Comparison::of(Spacing::WordsInFilledLines));
	let mut groups = Vec::new();
	for subtask in &config.at("subtasks").children {
		let mut cases = Vec::new();
		for case in &subtask.at("cases").children {
			let [input, answer] = ["inputFile", "outputFile"].map(|key| config.at(key).text.replace('#', &case.text));
			cases.push(stated.add(data, &input, Some(&answer), Terms::default()));
		}
		let points = number(subtask, "score")?.unwrap_or(0.0);
		let (rule, points) = match subtask.get("type") {
			Some("min") => (GroupRule::Minimum, points),
			Some("mul") => (GroupRule::Product, points),
			_ => (GroupRule::Sum, points / cases.len().max(1) as f64),
		};
		groups.push(Group::of(groups.len() + 1, cases, points, rule));
	}
	stated.scoring = Some(Scoring::stated(groups, Rounding::Exact));
	Ok(stated)
}
