//! Cena's `dataconf.xml`, which is usually packed with gzip.

use super::*;
use crate::base::inflate;
use crate::base::tree::xml;
use crate::problems::checker::CheckerKind;
use crate::problems::compare::{Comparison, Spacing};
use crate::problems::scoring::{Group, Rounding, Stake};
use crate::problems::settings::Position;

pub fn read(data: &Path) -> Result<Vec<ContestTask>> {
	let path = resolve(data, "dataconf.xml");
	if !path.is_file() {
		return Ok(Vec::new());
	}
	let bytes = files::read(&path)?;
	let tree = within(&path, || {
		let bytes = if inflate::is_gzip(&bytes) { inflate::gzip(&bytes)? } else { bytes };
		xml::read(&text::clean(&bytes))
	})?;
	let task = |problem: &Tree| ContestTask {
		name: problem.get("filename").or_else(|| problem.get("title")).unwrap_or_default().to_string(),
		title: problem.at("title").text.clone(),
		stated: within(&path, || stated(problem, data)),
	};
	Ok(tree.at("contest").all("problem").map(task).collect())
}

fn file_name<'a>(tree: &'a Tree, side: &str) -> Option<&'a str> {
	tree.at(side).get("filename")
}

fn stated(problem: &Tree, data: &Path) -> Result<Stated> {
	if file_name(problem, "library").is_some() || problem.all("input").count() > 1 {
		return Err(not_applied(a_grader()));
	}
	let mut stated = Stated { checker: Wanted::None, ..Stated::default() };
	stated.set_streams(file_name(problem, "input"), file_name(problem, "output"))?;
	stated.overrides.position = Some(Position::Loose);
	match problem.get("comparetype") {
		Some("0") => stated.overrides.comparison = Some(Comparison::of(Spacing::Exact)),
		Some("2") => {
			stated.checker = Wanted::Named(resolve(data, &problem.at("customchecker").text), CheckerKind::Cena)
		}
		_ => stated.overrides.comparison = Some(Comparison::of(Spacing::WordsInLines)),
	}
	let mut stakes = Vec::new();
	for case in problem.all("testcase") {
		let points = number(case, "score")?.unwrap_or(0.0);
		let terms = Terms {
			time: number(case, "timelimit")?.map(time_of),
			memory: number(case, "memorylimit")?.map(|kibibytes| memory_of(kibibytes / 1024.0)),
			points: Some(points),
		};
		let case = stated.add(data, file_name(case, "input").unwrap_or_default(), file_name(case, "output"), terms);
		stakes.push(Stake { case, points });
	}
	stated.scoring = Some(Scoring::stated(vec![Group::sum("", stakes)], Rounding::Exact));
	Ok(stated)
}
