//! The Kattis problem format, in the legacy version, which both DOMjudge and problemtools read.

use super::markup::{self, HTML, LATEX};
use super::materials::Materials;
use super::package::{self, File};
use super::statement::ProblemStatement;
use super::{checker_source, wording, Package};
use crate::base::{Result, MEBIBYTE};
use crate::problems::Problem;
use std::sync::Arc;

pub fn pack(problem: &Problem, materials: &Materials) -> Result<Package> {
	let mut contents = vec![
		File::new("problem.yaml", configuration(problem, &materials.statement().title)),
		// The legacy format has no key for time, and DOMjudge shows no LaTeX.
		File::new("domjudge-problem.ini", format!("timelimit = {}\n", problem.settings.allowance.time.as_secs_f64())),
		File::new("problem.html", page(materials.statement())),
		File::new("input_validators/input.ctd", materials.validator),
	];
	contents.extend(materials.statements.iter().map(|statement| latex(statement, problem)));
	contents.extend(data(problem, materials.statement()));
	if let Some(checker) = &problem.checker {
		contents.push(File::new("output_validators/checker/checker.cpp", checker_source::for_kattis(checker)?));
	}
	if let Some(solution) = &materials.solution {
		let content = solution.bytes.clone().ok_or_else(|| wording::too_long(&solution.name))?;
		contents.push(File::new(format!("submissions/accepted/solution{}", solution.language.extension()), content));
	}
	let identifier = package::identifier(&problem.name);
	let mut files = vec![package::zip(&identifier, &contents)?];
	files.extend(contents.into_iter().map(|file| file.inside(&identifier)));
	Ok(Package { files, warnings: Vec::from_iter(materials.solution.is_none().then(wording::no_solution)) })
}

fn configuration(problem: &Problem, title: &str) -> String {
	// `space_change_sensitive` would also fail an output that lacks only its last line end.
	let tolerance = problem.settings.tolerance.map(|most| format!(" float_tolerance {most}")).unwrap_or_default();
	let flags = format!("validator_flags: case_sensitive{tolerance}");
	let validation = if problem.checker.is_some() { "validation: custom" } else { &flags };
	let [memory, output] =
		[problem.settings.allowance.memory, problem.output_limit()].map(|bytes| (bytes + MEBIBYTE - 1) / MEBIBYTE);
	format!("name: {}\n{validation}\nlimits:\n  memory: {memory}\n  output: {output}\n", markup::yaml(title))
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
fn data(problem: &Problem, statement: &ProblemStatement) -> Vec<File> {
	let sample = statement.sample(&problem.cases);
	let is_secret = |case| problem.cases.len() == 1 || !sample.map_or(false, |sample| Arc::ptr_eq(sample, case));
	let secret = package::numbered(&problem.cases).filter(|(_, case)| is_secret(case));
	let secret = secret.flat_map(|(number, case)| package::pair(&format!("data/secret/{number}"), "ans", case));
	sample.into_iter().flat_map(|case| package::pair("data/sample/00", "ans", case)).chain(secret).collect()
}
