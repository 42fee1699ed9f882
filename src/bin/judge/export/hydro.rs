//! Hydro's own zip, within the caps that a Hydro has as installed. Past them it imports a problem and then judges nothing.

use super::checker_source::Points;
use super::groups::{PlainGroup, PlainScoring};
use super::materials::Materials;
use super::package::{self, File};
use super::{checker_source, markup, wording, Package};
use crate::base::{Result, MEBIBYTE};
use crate::model::limits::Allowance;
use crate::model::streams::Streams;
use crate::problems::checker::CheckerKind;
use crate::problems::compare::{Comparison, Spacing};
use crate::problems::scoring::{shared_out, Group, GroupRule, Stake};
use crate::problems::settings::Layer;
use crate::problems::Problem;
use std::time::Duration;

const MOST_CASES: usize = 100;
const MOST_FILES: usize = 100;
const MOST_DATA_MEBIBYTES: u64 = 256;
const MOST_MEMORY_MEBIBYTES: u64 = 512;
const TOTAL_SECONDS: u64 = 60;

pub fn pack(problem: &Problem, materials: &Materials, scoring: PlainScoring) -> Result<Package> {
	let time = time_limit(problem.settings.allowance.time, problem.settings.origins.time, problem.cases.len())?;
	let data = test_data(problem, time, scoring)?;
	let lowered = || wording::time_lowered(problem.cases.len(), TOTAL_SECONDS, time.as_secs_f64());
	let warnings = [
		(time < problem.settings.allowance.time).then(lowered),
		(data.len() > MOST_FILES).then(|| wording::many_files(data.len(), MOST_FILES)),
	];
	let identifier = package::identifier(&problem.name);
	let title = markup::yaml(&materials.statement().title);
	let mut contents = vec![File::new("problem.yaml", format!("title: {title}\npid: \"{identifier}\"\n"))];
	contents.extend(statements(materials));
	contents.extend(data.into_iter().map(|file| file.inside("testdata")));
	let contents: Vec<File> = contents.into_iter().map(|file| file.inside(&identifier)).collect();
	Ok(Package {
		files: vec![package::zip(&problem.name, &contents)?],
		warnings: warnings.into_iter().flatten().collect(),
	})
}

/// The usual limit gives way to the cap. One that the teacher chose does not.
fn time_limit(wanted: Duration, origin: Layer, cases: usize) -> Result<Duration> {
	if cases > MOST_CASES {
		return Err(wording::too_many_cases(cases, MOST_CASES));
	}
	let most = Duration::from_millis(TOTAL_SECONDS * 1000 / cases.max(1) as u64);
	if wanted > most && origin != Layer::Default {
		return Err(wording::too_much_time(cases, TOTAL_SECONDS, most.as_millis() as f64 / 1000.0));
	}
	Ok(wanted.min(most))
}

fn statements(materials: &Materials) -> Vec<File> {
	match &materials.statements[..] {
		[only] => {
			vec![File::new("problem.md", if only.markdown.is_empty() { &only.title } else { &only.markdown }.as_str())]
		}
		several => {
			several.iter().map(|one| File::new(format!("problem_{}.md", one.language), one.markdown.as_str())).collect()
		}
	}
}

fn test_data(problem: &Problem, time: Duration, scoring: PlainScoring) -> Result<Vec<File>> {
	let mut configuration = configuration(problem, time)?;
	let mut data = package::pairs(&problem.cases)?;
	if let Some(checker) = &problem.checker {
		let program = checker_source::of_kind(checker, checker.kind())?;
		let source = match checker.kind() {
			CheckerKind::Testlib => checker_source::for_testlib_judge(program, Points::of(problem))?,
			CheckerKind::Hustoj | CheckerKind::Qduoj => checker_source::as_it_is(program)?,
			CheckerKind::Lemon | CheckerKind::Syzoj if problem.scoring.is_stated => checker_source::as_it_is(program)?,
			kind => return Err(wording::no_such_checker(kind.name())),
		};
		configuration += &format!("checker_type: {}\nchecker: checker.cpp\n", checker.kind().name());
		data.push(File::new("checker.cpp", source));
	} else {
		configuration += &checker_for(problem.settings.comparison).unwrap_or_default();
	}
	configuration += &subtasks(problem, scoring.into_groups(problem));
	data.insert(0, File::new("config.yaml", configuration));
	if package::size(&data) > MOST_DATA_MEBIBYTES * MEBIBYTE {
		return Err(wording::too_much_data(MOST_DATA_MEBIBYTES));
	}
	Ok(data)
}

/// The lines that ask for this comparison, if Hydro has it.
pub fn checker_for(comparison: Comparison) -> Option<String> {
	if comparison == Comparison::of(Spacing::Exact) {
		return Some("checker_type: strict\n".into());
	}
	let mut names = ["lcmp", "wcmp", "uncmp", "rcmp4", "rcmp6", "rcmp9", "rncmp"].into_iter();
	let name = names.find(|name| Comparison::standard(name) == Some(comparison))?;
	Some(format!("checker_type: testlib\nchecker: {name}\n"))
}

fn configuration(problem: &Problem, time: Duration) -> Result<String> {
	let memory = problem.settings.allowance.memory / MEBIBYTE;
	if memory > MOST_MEMORY_MEBIBYTES {
		return Err(wording::too_much_memory(MOST_MEMORY_MEBIBYTES));
	}
	let mut configuration = format!("type: default\ntime: {}ms\nmemory: {memory}m\n", time.as_millis());
	let streams = &problem.settings.streams;
	if !streams.are_standard() {
		let name = streams.input.as_deref().and_then(|name| name.strip_suffix(".in"));
		let name = name.filter(|name| *streams == Streams::named_after(name)).ok_or_else(wording::no_two_names)?;
		configuration += &format!("filename: {}\n", markup::yaml(name));
	}
	Ok(configuration)
}

/// With no cases listed, Hydro finds the numbered pairs, and shares 100 points among them.
fn subtasks(problem: &Problem, mut groups: Vec<PlainGroup>) -> String {
	let has_own_limits = problem.cases.iter().any(|case| problem.allowance_for(case) != problem.settings.allowance);
	if groups.is_empty() && has_own_limits {
		let stakes = shared_out(100.0, problem.cases.len()).enumerate().map(|(case, points)| Stake { case, points });
		groups.push(PlainGroup { group: Group::sum(1, stakes), needs: Vec::new() });
	}
	// Hydro would give one with no points a share of what is left.
	let ids: Vec<usize> = (0..groups.len())
		.filter(|&at| groups[at].group.full() > 0.0 || groups.iter().any(|it| it.needs.contains(&at)))
		.collect();
	let entries: String = ids.into_iter().map(|at| subtask(problem, at + 1, &groups[at])).collect();
	if entries.is_empty() {
		entries
	} else {
		format!("subtasks:\n{entries}")
	}
}

fn subtask(problem: &Problem, id: usize, PlainGroup { group, needs }: &PlainGroup) -> String {
	let rule = match group.rule {
		GroupRule::Sum => "sum",
		GroupRule::Maximum => "max",
		GroupRule::Minimum | GroupRule::Product | GroupRule::AllOrNothing => "min",
	};
	let needs: Vec<usize> = needs.iter().map(|at| at + 1).collect();
	let mut entry =
		format!("  - id: {id}\n    score: {}\n    type: {rule}\n    if: {needs:?}\n    cases:\n", group.full());
	let numbers: Vec<String> = package::numbered(&problem.cases).map(|(number, _)| number).collect();
	for &Stake { case, points } in &group.stakes {
		let Allowance { time, memory } = problem.allowance_for(&problem.cases[case]);
		let limits = format!("time: {}ms, memory: {}m", time.as_millis(), memory / MEBIBYTE);
		entry += &format!("      - {{input: {0}.in, output: {0}.out, score: {points}, {limits}}}\n", numbers[case]);
	}
	entry
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn the_limits_of_all_cases_fit_in_a_minute() {
		let milliseconds = |seconds, cases| {
			time_limit(Duration::from_secs(seconds), if seconds == 2 { Layer::Default } else { Layer::Options }, cases)
				.map(|time| time.as_millis())
		};
		assert_eq!([30, 31, 100].map(|cases| milliseconds(2, cases).unwrap()), [2000, 1935, 600]);
		assert_eq!(milliseconds(3, 20), Ok(3000));
		assert!(milliseconds(3, 21).unwrap_err().contains("--time-limit 2.857"));
		assert!(time_limit(Duration::from_secs(2), Layer::Options, 31).is_err());
		assert!(milliseconds(2, 101).unwrap_err().contains("101"));
	}
}
