//! The Kattis problem format, in the legacy version, which both DOMjudge and problemtools read.

use super::checker_source::Points;
use super::groups::{PlainGroup, PlainScoring};
use super::markup::{self, HTML, LATEX};
use super::materials::Materials;
use super::package::{self, File};
use super::statement::ProblemStatement;
use super::{checker_source, wording, Package};
use crate::base::{Result, MEBIBYTE};
use crate::problems::checker::CheckerKind;
use crate::problems::compare::{Comparison, Spacing, Tolerance};
use crate::problems::scoring::GroupRule;
use crate::problems::Problem;
use std::sync::Arc;

pub fn pack(problem: &Problem, materials: &Materials, scoring: PlainScoring) -> Result<Package> {
	let groups = if let PlainScoring::Groups(groups) = scoring { groups } else { Vec::new() };
	let mut contents = vec![
		File::new("problem.yaml", configuration(problem, &materials.statement().title, &groups)),
		// The legacy format has no key for time, and DOMjudge shows no LaTeX.
		File::new("domjudge-problem.ini", format!("timelimit = {}\n", problem.settings.allowance.time.as_secs_f64())),
		File::new("problem.html", page(materials.statement())),
		File::new(format!("input_validators/{}", materials.validator.name), materials.validator.text.as_str()),
	];
	contents.extend(materials.statements.iter().map(|statement| latex(statement, problem)));
	contents.extend(data(problem, materials.statement(), &groups)?);
	if let Some(checker) = &problem.checker {
		let source = match checker.kind() {
			CheckerKind::Kattis => checker_source::as_it_is(checker_source::of_kind(checker, CheckerKind::Kattis)?)?,
			_ => checker_source::for_kattis(
				checker_source::of_kind(checker, CheckerKind::Testlib)?,
				Points::of(problem),
			)?,
		};
		contents.push(File::new("output_validators/checker/checker.cpp", source));
	}
	if let Some(solution) = &materials.solution {
		let content = solution.bytes.clone().ok_or_else(|| wording::too_long(&solution.name))?;
		contents.push(File::new(format!("submissions/accepted/solution{}", solution.language.extension()), content));
	}
	let identifier = package::identifier(&problem.name);
	let mut files = vec![package::zip(&identifier, &contents)?];
	files.extend(contents.into_iter().map(|file| file.inside(&identifier)));
	Ok(Package { files, warnings: materials.solution.is_none().then(wording::no_solution).into_iter().collect() })
}

fn configuration(problem: &Problem, title: &str, groups: &[PlainGroup]) -> String {
	let kind = if groups.is_empty() { "" } else { "type: scoring\n" };
	let validation = match &problem.checker {
		Some(checker) if checker.flags.is_empty() => format!("{kind}validation: custom"),
		Some(checker) => {
			format!("{kind}validation: custom\nvalidator_flags: {}", markup::yaml(&checker.flags.join(" ")))
		}
		None => format!("{kind}validator_flags: {}", flags(problem.settings.comparison)),
	};
	let [memory, output] =
		[problem.settings.allowance.memory, problem.output_limit()].map(|bytes| (bytes + MEBIBYTE - 1) / MEBIBYTE);
	format!("name: {}\n{validation}\nlimits:\n  memory: {memory}\n  output: {output}\n", markup::yaml(title))
}

/// `space_change_sensitive` would also fail an output that lacks only its last line end, so only `Exact` gets it.
fn flags(Comparison { spacing, ignores_case, tolerance }: Comparison) -> String {
	let tolerance = tolerance.map(|Tolerance { absolute, relative, .. }| match absolute == relative {
		true => format!("float_tolerance {absolute}"),
		false => format!("float_absolute_tolerance {absolute} float_relative_tolerance {relative}"),
	});
	let spacing = (spacing == Spacing::Exact).then(|| "space_change_sensitive".into());
	let flags: Vec<String> =
		[(!ignores_case).then(|| "case_sensitive".into()), spacing, tolerance].into_iter().flatten().collect();
	if flags.is_empty() {
		markup::yaml("")
	} else {
		flags.join(" ")
	}
}

fn page(statement: &ProblemStatement) -> String {
	let (language, title) = (statement.language, markup::html(&statement.title));
	let head = format!("<head><meta charset=\"utf-8\"><title>{title}</title></head>");
	let body = HTML.sections(&statement.sections);
	format!("<!DOCTYPE html>\n<html lang=\"{language}\">\n{head}\n<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n")
}

fn latex(statement: &ProblemStatement, problem: &Problem) -> File {
	let (plain, title) = (&statement.title, markup::latex(&statement.title));
	let body = LATEX.sections(statement.sections_without(statement.sample(&problem.cases)));
	let content = format!("%% plainproblemname: {plain}\n\\problemname{{{title}}}\n\n{body}");
	File::new(format!("problem_statement/problem.{}.tex", statement.language), content)
}

/// The sample is judged too, so it is not repeated, unless there would be no secret case without it.
fn data(problem: &Problem, statement: &ProblemStatement, groups: &[PlainGroup]) -> Result<Vec<File>> {
	let sample = statement.sample(&problem.cases);
	let mut files: Vec<File> =
		sample.map(|case| package::pair("data/sample/00", "ans", case)).transpose()?.into_iter().flatten().collect();
	if !groups.is_empty() {
		files.extend(scored_data(problem, groups)?);
		return Ok(files);
	}
	let is_secret = |case| problem.cases.len() == 1 || !sample.map_or(false, |sample| Arc::ptr_eq(sample, case));
	for (number, case) in package::numbered(&problem.cases).filter(|(_, case)| is_secret(case)) {
		files.extend(package::pair(&format!("data/secret/{number}"), "ans", case)?);
	}
	Ok(files)
}

/// The legacy format has no dependencies, so a group holds the cases that it needs. Each case of a sum is a group.
fn scored_data(problem: &Problem, groups: &[PlainGroup]) -> Result<Vec<File>> {
	let range = format!("range: 0 {}\n", problem.settings.points);
	let mut files = vec![
		File::new("data/testdata.yaml", format!("on_reject: continue\n{range}grader_flags: ignore_sample\n")),
		File::new(
			"data/secret/testdata.yaml",
			format!("on_reject: continue\n{range}grader_flags: accept_if_any_accepted\n"),
		),
	];
	let mut parts: Vec<(f64, Vec<usize>)> = Vec::new();
	for PlainGroup { group, .. } in groups {
		match group.rule {
			GroupRule::Sum => {
				parts.extend(group.stakes.iter().map(|it| (it.points, [&group.needs[..], &[it.case]].concat())))
			}
			GroupRule::Maximum => return Err(wording::no_groups()),
			_ => parts.push((group.full(), group.needs.iter().copied().chain(group.cases()).collect())),
		}
	}
	let numbers: Vec<String> = package::numbered(&problem.cases).map(|(number, _)| number).collect();
	for ((points, cases), number) in parts.into_iter().zip(1..) {
		let folder = format!("data/secret/group{number:03}");
		let rules = format!("on_reject: break\naccept_score: {points}\nrange: 0 {points}\ngrader_flags: min\n");
		files.push(File::new(format!("{folder}/testdata.yaml"), rules));
		for case in cases.into_iter().collect::<std::collections::BTreeSet<_>>() {
			files.extend(package::pair(&format!("{folder}/{}", numbers[case]), "ans", &problem.cases[case])?);
		}
	}
	Ok(files)
}
