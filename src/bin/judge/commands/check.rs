//! `judge check`: one program's mark, and what is wrong with it.

use super::options::Options;
use super::subject::{self, Subject};
use super::{outputs, Status};
use crate::base::{console, Result};
use crate::diagnosis::{self, Depth};
use crate::report::gradebook::Cell;
use crate::report::program::Marked;
use crate::report::{letters, plain};

pub fn run(options: &Options) -> Result<Status> {
	let page = options.html.as_deref().map(outputs::checked).transpose()?;
	subject::with(options, |Subject { source, problem, marker }| {
		let program =
			Marked { source: source.clone(), assessment: diagnosis::assess(marker, source, problem, Depth::Thorough)? };
		console::say(&plain::terminal(&program.summary(problem, options.edits)))?;
		let cell = Cell { mark: program.assessment.outcome.mark(problem), program: Some(program) };
		if let Some(page) = page {
			page.replace(letters::for_one_program(&source.name, &cell, problem, options.edits).as_bytes())?;
		}
		match cell.obstacle() {
			Some(obstacle) => Err(obstacle.clone()),
			None => Ok(if cell.mark.is_accepted() { Status::Passed } else { Status::Failed }),
		}
	})
}
