//! Luogu's zip of test data, and beside it the statement, which Luogu takes only through a form.

use super::materials::Materials;
use super::package::{self, File};
use super::{checker_source, wording, Package};
use crate::base::Result;
use crate::problems::Problem;

const MOST_MEGABYTES: u64 = 100;
const MOST_PACKED_MEGABYTES: u64 = 50;

pub fn pack(problem: &Problem, materials: &Materials) -> Result<Package> {
	let (mut contents, mut warnings) = (vec![File::new("config.yml", configuration(problem))], Vec::new());
	contents.extend(package::numbered(&problem.cases).flat_map(|(number, case)| package::pair(&number, "out", case)));
	if let Some(checker) = &problem.checker {
		let source = checker_source::for_testlib_judge(checker)?;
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

fn configuration(problem: &Problem) -> String {
	let (milliseconds, kibibytes) =
		(problem.settings.allowance.time.as_millis(), problem.settings.allowance.memory / 1024);
	let entry =
		|((number, _), score)| {
			format!("{number}.in:\n  timeLimit: {milliseconds}\n  memoryLimit: {kibibytes}\n  score: {score}\n  subtaskId: 0\n")
		};
	package::numbered(&problem.cases)
		.zip(scores(problem.cases.len(), problem.settings.points as usize))
		.map(entry)
		.collect()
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
		assert_eq!(Vec::from_iter(scores(6, 100)), [16, 16, 17, 17, 17, 17]);
		assert!((1..150).all(|cases| scores(cases, 100).sum::<usize>() == cases.max(100)));
	}
}
