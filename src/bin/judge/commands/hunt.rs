//! `judge hunt`: the smallest input that one program gets wrong.

use super::options::Options;
use super::subject::{self, Subject};
use super::Outcome;
use crate::base::output_file::OutputFile;
use crate::base::{console, text, Result};
use crate::build::Build;
use crate::diagnosis::{self, Depth, Hunter, Inquiry};
use crate::model::source::is_source;
use crate::report::{self, words};

pub fn run(options: &Options) -> Result<Outcome> {
	let save = options.save.as_deref().map(|path| OutputFile::check(path, is_source)).transpose()?;
	subject::with(options, |Subject { source, problem, marker }| {
		let program = &match marker.build(source, problem)? {
			Build::Ready(program) => program,
			Build::Failed(refusal) => {
				return Err(report::refusal(source, &refusal, &diagnosis::of_refusal(source, &refusal)))
			}
		};
		let mut hunter = Hunter::new(marker.examiner(program, problem)?);
		let mut trials = hunter.survey()?;
		let found = match hunter.hunt(&trials, options.seed)? {
			Some(found) => found,
			None => return console::say(&words::nothing_found(hunter.tried)).map(|()| Outcome::Passed),
		};
		console::say(&report::paragraphs([words::smallest_found(hunter.tried), report::failure(problem, &found)]))?;
		if let Some(save) = save {
			save.replace(found.case.input.as_bytes())?;
			console::say(&format!("\n{}", words::saved(text::path(&save.path))))?;
		}
		trials.push(found);
		let hints = Inquiry::new(marker, source, problem, program, &trials).hints(Depth::Thorough)?;
		if !hints.is_empty() {
			console::say(&format!("\n{}", report::hints(source, &hints, &[], options.edits)))?;
		}
		Ok(Outcome::Failed)
	})
}
