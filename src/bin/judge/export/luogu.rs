//! Luogu's zip of test data, and beside it the statement, which Luogu takes only through a form.

use super::checker_source::Points;
use super::groups::{PlainGroup, PlainScoring};
use super::materials::Materials;
use super::package::{self, File};
use super::{checker_source, wording, Package};
use crate::base::Result;
use crate::model::limits::Allowance;
use crate::problems::checker::CheckerKind;
use crate::problems::scoring::GroupRule;
use crate::problems::Problem;

const MOST_MEGABYTES: u64 = 100;
const MOST_PACKED_MEGABYTES: u64 = 50;

pub fn pack(problem: &Problem, materials: &Materials, scoring: PlainScoring) -> Result<Package> {
	let groups = scoring.into_groups(problem);
	let mut contents = vec![File::new("config.yml", configuration(problem, &groups)?)];
	contents.extend(package::pairs(&problem.cases)?);
	let whole = groups.iter().zip(1..).filter(|(it, _)| it.group.rule != GroupRule::Sum && it.group.stakes.len() > 1);
	let whole: Vec<String> = whole.map(|(_, id): (_, usize)| id.to_string()).collect();
	let mut warnings: Vec<String> =
		(!whole.is_empty()).then(|| wording::set_subtask_rules(whole.join(", "))).into_iter().collect();
	if let Some(checker) = &problem.checker {
		let source = checker_source::for_testlib_judge(
			checker_source::of_kind(checker, CheckerKind::Testlib)?,
			Points::of(problem),
		)?;
		warnings.push(wording::tag_special_judge());
		warnings.extend((!checker_source::includes_testlib(&source)).then(wording::not_testlib));
		contents.push(File::new("checker.cpp", source));
	}
	within(&contents, MOST_MEGABYTES)?;
	let statement = materials.statement();
	let markdown = format!("# {}\n\n{}", statement.title, statement.markdown);
	let files = vec![package::zip(&problem.name, &contents)?, File::new(format!("{}.md", problem.name), markdown)];
	within(&files[..1], MOST_PACKED_MEGABYTES)?;
	Ok(Package { files, warnings })
}

fn within(contents: &[File], megabytes: u64) -> Result<()> {
	(package::size(contents) <= megabytes * 1_000_000).then_some(()).ok_or_else(|| wording::too_much_data(megabytes))
}

/// A case can be in one subtask only, and no subtask can depend on another.
fn configuration(problem: &Problem, groups: &[PlainGroup]) -> Result<String> {
	let mut even = scores(problem.cases.len(), problem.settings.points.points() as usize);
	let mut configuration = String::new();
	for (place, (number, case)) in package::numbered(&problem.cases).enumerate() {
		let stakes =
			groups.iter().zip(1..).flat_map(|(it, id)| it.group.stakes.iter().map(move |stake| (it, id, stake)));
		let (id, score) = match stakes.filter(|(.., stake)| stake.case == place).collect::<Vec<_>>()[..] {
			[] if groups.is_empty() => (0, even.next().unwrap_or(0) as f64),
			[] => (0, 0.0),
			[(it, id, stake)] if it.needs.is_empty() && it.group.rule != GroupRule::Maximum => (id, stake.points),
			_ => return Err(wording::no_groups()),
		};
		let Allowance { time, memory } = problem.allowance_for(case);
		let limits = format!("  timeLimit: {}\n  memoryLimit: {}\n", time.as_millis(), memory / 1024);
		configuration += &format!("{number}.in:\n{limits}  score: {score}\n  subtaskId: {id}\n");
	}
	Ok(configuration)
}

/// The later cases take what does not divide. No case is worth nothing, even if the total then passes the points.
fn scores(cases: usize, points: usize) -> impl Iterator<Item = usize> {
	(0..cases).map(move |index| ((points + index) / cases).max(1))
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn scores_are_even_and_add_up() {
		assert_eq!(scores(6, 100).collect::<Vec<_>>(), [16, 16, 17, 17, 17, 17]);
		assert!((1..150).all(|cases| scores(cases, 100).sum::<usize>() == cases.max(100)));
	}
}
