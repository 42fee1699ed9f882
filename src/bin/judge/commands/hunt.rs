//! `judge hunt`: the smallest input that one program gets wrong.

use super::options::Options;
use super::subject::{self, Subject};
use super::{outputs, Status};
use crate::base::{console, text, Result};
use crate::build::Build;
use crate::diagnosis::{self, Depth, Diagnoser, Hunter};
use crate::marking::Outcome;
use crate::report::{self, plain, program, wording};

pub fn run(options: &Options) -> Result<Status> {
	let save = options.save.as_deref().map(outputs::checked).transpose()?;
	subject::with(options, |Subject { source, problem, marker }| {
		let name = text::printable(&source.name);
		let build = marker.build(source, problem)?;
		let program = match &*build {
			Build::Ready(program) => program,
			Build::Failed(build_error) => {
				let errors = program::build_error(
					source,
					&name,
					problem,
					build_error,
					&diagnosis::of_build_error(source, build_error),
				);
				return Err(Outcome::refused(build_error.clone()).obstacle.unwrap_or_else(|| plain::terminal(&errors)));
			}
		};
		let mut hunter = Hunter::new(marker.tester(program, problem)?);
		let mut trials = hunter.survey()?;
		Outcome::of(&trials).obstacle.map_or(Ok(()), Err)?;
		let found = match hunter.hunt(&trials, options.seed)? {
			Some(found) => found,
			None => return console::say(&wording::nothing_found(hunter.tried)).map(|()| Status::Passed),
		};
		console::say(&plain::terminal(&program::failure(
			wording::smallest_found(hunter.tried),
			&name,
			problem,
			&found,
		)))?;
		if let Some(save) = save {
			save.replace(&found.case.whole_input()?)?;
			console::say(&format!("\n{}", wording::saved(text::path(&save.path))))?;
		}
		trials.push(found);
		let hints = Diagnoser::new(marker, source, problem, program, &trials).hints(Depth::Thorough)?;
		if !hints.is_empty() {
			console::say(&format!("\n{}", plain::terminal(&report::hints(source, problem, &hints, options.edits))))?;
		}
		Ok(Status::Failed)
	})
}
