//! `judge check`: one program's mark, and what is wrong with it.

use super::assess::Assessor;
use super::options::Options;
use super::subject::{self, Subject};
use super::Outcome;
use crate::base::{console, Result};
use crate::diagnosis::Depth;
use crate::report;

pub fn run(options: &Options) -> Result<Outcome> {
	subject::with(options, |Subject { source, problem, marker }| {
		let assessment = Assessor { marker, depth: Depth::Thorough, edits: options.edits }.assess(source, problem)?;
		let (mark, summary) = (assessment.mark, report::mark(assessment.mark, problem));
		let reminder = report::read_the_sources(problem).filter(|_| mark.is_accepted()).unwrap_or_default();
		console::say(&report::paragraphs([assessment.cases, summary, reminder, assessment.details]))?;
		Ok(if mark.is_accepted() { Outcome::Passed } else { Outcome::Failed })
	})
}
