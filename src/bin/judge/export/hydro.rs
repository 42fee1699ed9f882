//! Hydro's own zip, within the caps that a Hydro has as installed. Past them it imports a problem and then judges nothing.

use super::materials::Materials;
use super::package::{self, File};
use super::{checker_source, markup, wording, Package};
use crate::base::{Result, MEBIBYTE};
use crate::model::limits::Allowance;
use crate::problems::Problem;
use std::time::Duration;

const MOST_CASES: usize = 100;
const MOST_FILES: usize = 100;
const MOST_DATA_MEBIBYTES: u64 = 256;
const MOST_MEMORY_MEBIBYTES: u64 = 512;
const TOTAL_SECONDS: u64 = 60;

pub fn pack(problem: &Problem, materials: &Materials) -> Result<Package> {
	let time = time_limit(problem.settings.allowance.time, problem.cases.len())?;
	let data = test_data(problem, time)?;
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
fn time_limit(wanted: Duration, cases: usize) -> Result<Duration> {
	if cases > MOST_CASES {
		return Err(wording::too_many_cases(cases, MOST_CASES));
	}
	let most = Duration::from_millis(TOTAL_SECONDS * 1000 / cases.max(1) as u64);
	if wanted > most && wanted != Allowance::USUAL.time {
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

fn test_data(problem: &Problem, time: Duration) -> Result<Vec<File>> {
	let mut data = vec![File::new("config.yaml", configuration(problem, time)?)];
	data.extend(package::numbered(&problem.cases).flat_map(|(number, case)| package::pair(&number, "out", case)));
	if let Some(checker) = &problem.checker {
		data.push(File::new("checker.cpp", checker_source::for_testlib_judge(checker)?));
	}
	if package::size(&data) > MOST_DATA_MEBIBYTES * MEBIBYTE {
		return Err(wording::too_much_data(MOST_DATA_MEBIBYTES));
	}
	Ok(data)
}

/// With no cases listed, Hydro finds the numbered pairs, and shares 100 points among them.
fn configuration(problem: &Problem, time: Duration) -> Result<String> {
	let memory = problem.settings.allowance.memory / MEBIBYTE;
	if memory > MOST_MEMORY_MEBIBYTES {
		return Err(wording::too_much_memory(MOST_MEMORY_MEBIBYTES));
	}
	let mut configuration = format!("type: default\ntime: {}ms\nmemory: {memory}m\n", time.as_millis());
	if let Some(file) = &problem.settings.file {
		configuration += &format!("filename: {}\n", markup::yaml(file));
	}
	if problem.checker.is_some() {
		configuration += "checker_type: testlib\nchecker: checker.cpp\n";
	}
	Ok(configuration)
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn the_limits_of_all_cases_fit_in_a_minute() {
		let milliseconds =
			|seconds, cases| time_limit(Duration::from_secs(seconds), cases).map(|time| time.as_millis());
		assert_eq!([30, 31, 100].map(|cases| milliseconds(2, cases).unwrap()), [2000, 1935, 600]);
		assert_eq!(milliseconds(3, 20), Ok(3000));
		assert!(milliseconds(3, 21).unwrap_err().contains("--time-limit 2.857"));
		assert!(milliseconds(2, 101).unwrap_err().contains("101"));
	}
}
