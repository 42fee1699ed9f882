//! `judge check`: one program, case by case.

use crate::base::{messages, text};
use crate::commands::assessment::{Assessor, Explain};
use crate::commands::options::Options;
use crate::intake::names;
use crate::marking::Verdict;
use crate::model::language::{Language, Source};
use crate::problems::cases::Suite;
use crate::problems::Problem;
use crate::run::workshop::Workshop;
use crate::{report, say, Outcome, Result};
use std::path::Path;

/// A single program, and all that is needed to run it.
pub struct Subject {
	pub source: Source,
	pub suite: Suite,
	pub workshop: Workshop,
}

impl Subject {
	pub fn load(options: &Options) -> Result<Subject> {
		let path = &options.target;
		if path.is_dir() {
			return Err(messages::is_a_folder(text::path(path)));
		}
		let name = path.file_name().map(text::name).unwrap_or_default();
		let (stem, language) = Language::of(&name).ok_or_else(|| messages::unknown_language(text::path(path)))?;
		let source = Source::read(path, language)?;
		let problem = options.problems.first().copied().or_else(|| problem_of(stem, path));
		let problem = problem.ok_or_else(|| messages::which_problem(text::path(path), names::all()))?;
		let suite = Suite::load(&[problem], options.cases.as_deref())?.remove(0);
		let workshop = Workshop::open(options, [language])?;
		say(&format!("{}: {} ({})\n", problem.name, text::path(path), language.name()))?;
		Ok(Subject { source, suite, workshop })
	}
}

fn problem_of(stem: &str, path: &Path) -> Option<&'static Problem> {
	let folder =
		path.canonicalize().ok().and_then(|real| Some(text::name(real.parent()?.file_name()?))).unwrap_or_default();
	// Nobody chose this folder for us, so only an exact name may outrank the file's.
	names::problem_of(stem, names::exactly(&folder)).or_else(|| names::problem_of(&folder, None))
}

pub fn run(options: &Options) -> Result<Outcome> {
	let Subject { source, suite, workshop } = &Subject::load(options)?;
	let (cases, mut tried) = (suite.marked(), 0);
	let width = cases.iter().map(|case| text::width(&case.name)).max().unwrap_or(0);
	let assessor = Assessor { workshop, allowance: options.allowance, explain: Explain::FirstFailure };
	let assessment = assessor.assess(source, suite, |trial| {
		tried += 1;
		say(&format!("{}  {}", text::padded(&trial.case.name, width), report::trial(trial)))
	})?;
	for case in cases.iter().skip(tried).filter(|_| tried > 0) {
		say(&format!("{}  {}", text::padded(&case.name, width), messages::skipped()))?;
	}
	let mark = assessment.mark;
	let caution = report::caution(suite.problem).filter(|_| mark.verdict == Verdict::Accepted);
	let closing = [
		Some(assessment.explanation),
		Some(report::mark(mark, cases.len())),
		caution,
		assessment.hint.map(report::hint),
	];
	let paragraphs: Vec<String> = closing.into_iter().flatten().filter(|text| !text.is_empty()).collect();
	say(&format!("{}{}", if tried > 0 { "\n" } else { "" }, paragraphs.join("\n\n")))?;
	Ok(if mark.verdict == Verdict::Accepted { Outcome::Passed } else { Outcome::Failed })
}
