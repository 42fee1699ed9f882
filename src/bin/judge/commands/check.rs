//! `judge check`: one program's mark, and what is wrong with it.

use super::options::Options;
use super::subject::{Conclusion, Subject};
use super::Status;
use crate::base::{console, Result};
use crate::diagnosis::{self, Depth};
use crate::marking::Examiner;
use crate::report::program::{self, ProgramReport};
use crate::report::{letters, plain, Audience};

pub fn run(options: &Options, subject: &Subject) -> Result<Conclusion> {
	let &Subject { source, problem, marker, .. } = subject;
	let cell = marker.mark_one(source.clone(), problem)?;
	let program = cell.program.as_ref().expect("a program was marked");
	let mut diagnosis = diagnosis::diagnose(marker, program, problem, Depth::Thorough)?;
	let mut doubts = subject.other_problem(&mut diagnosis, &program.outcome.trials(problem));
	if cell.mark.is_accepted() && subject.is_at_home && problem.has_few_cases() {
		doubts.push(program::few_cases());
	}
	let report =
		ProgramReport { program, diagnosis: &diagnosis, problem, edits: options.edits, audience: Audience::Author };
	console::say(&plain::terminal(&report.summary(&doubts)))?;
	let status = match cell.obstacle() {
		Some(obstacle) => Err(obstacle.clone()),
		None if cell.mark.is_accepted() => Ok(Status::Passed),
		None => Ok(Status::Failed),
	};
	Ok(Conclusion { status, blocks: letters::about_one_program(&cell, &report, &doubts) })
}
