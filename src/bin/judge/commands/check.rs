//! `judge check`: one program's mark, and what is wrong with it.

use super::options::Options;
use super::subject::{self, Subject};
use super::{outputs, Status};
use crate::base::{console, Result};
use crate::diagnosis::{self, Depth};
use crate::report::program::ProgramReport;
use crate::report::{letters, plain, Audience};

pub fn run(options: &Options) -> Result<Status> {
	let page = options.html.as_deref().map(outputs::checked).transpose()?;
	subject::with(options, |Subject { source, problem, marker }| {
		let cell = marker.mark_one(source.clone(), problem)?;
		let program = cell.program.as_ref().expect("a program was marked");
		let diagnosis = &diagnosis::diagnose(marker, program, problem, Depth::Thorough)?;
		let report = ProgramReport { program, diagnosis, problem, edits: options.edits, audience: Audience::Author };
		console::say(&plain::terminal(&report.summary()))?;
		if let Some(page) = page {
			page.replace(letters::for_one_program(&cell, &report).as_bytes())?;
		}
		match cell.obstacle() {
			Some(obstacle) => Err(obstacle.clone()),
			None if cell.mark.is_accepted() => Ok(Status::Passed),
			None => Ok(Status::Failed),
		}
	})
}
