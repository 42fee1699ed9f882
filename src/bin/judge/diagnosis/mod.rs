//! Why a program failed. A wrong hint is worse than none, so each rests on something that was seen to happen.
//!
//! From the cheapest means to the most expensive: what the `compiler` said, the `file_io`, the `ending` of the runs, the
//! `form` of the output, the problem's known mistakes, the `sanitizer`, and the search for `one_edit`.

mod compile_errors;
mod compiler;
mod diagnoser;
mod ending;
mod file_io;
mod form;
mod hint;
mod one_edit;
mod printed_text;
mod sanitizer;
mod small_input;
mod variables;
mod warnings;

pub use compiler::of_build_error;
pub use diagnoser::Diagnoser;
pub use hint::{Hint, Strength};
pub use small_input::Hunter;

use crate::base::Result;
use crate::build::Build;
use crate::marking::{Marker, Outcome};
use crate::model::source::Source;
use crate::model::trial::Trial;
use crate::problems::Problem;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Depth {
	/// Little more than what marking has already shown.
	Brief,
	/// With a small failing input, the sanitizers, and a search for one edit.
	Thorough,
}

/// All that is known about one program.
#[derive(Default)]
pub struct Assessment {
	pub outcome: Outcome,
	/// The smallest failure found.
	pub failure: Option<Trial>,
	/// The one that explains most comes first.
	pub hints: Vec<Hint>,
}

stored! { struct Assessment { outcome, failure, hints } }

/// Marks and diagnoses a program, unless the result is remembered.
pub fn assess(marker: &Marker, source: &Source, problem: &Problem, depth: Depth) -> Result<Assessment> {
	let key = marker.key(source, problem, depth)?;
	if let Some(remembered) = marker.cache.get(key) {
		return Ok(remembered);
	}
	let (mut assessment, mut was_hurried) = (Assessment::default(), false);
	match marker.build(source, problem)? {
		Build::Failed(build_error) => {
			assessment.hints = of_build_error(source, &build_error);
			assessment.outcome = Outcome::refused(build_error);
		}
		Build::Ready(program) => {
			let trials = marker.tester(&program, problem)?.attempt_all(&problem.cases)?;
			assessment.outcome = Outcome::of(&trials);
			if assessment.outcome.obstacle.is_some() {
				return Ok(assessment);
			}
			if depth == Depth::Thorough {
				assessment.failure = Hunter::new(marker.tester(&program, problem)?).smallest(&trials)?;
				was_hurried = assessment.failure.is_some() && program.slowness > one_edit::MOST_STRETCH;
			}
			assessment.hints = Diagnoser::new(marker, source, problem, &program, &trials).hints(depth)?;
		}
	}
	if assessment.outcome.is_certain() && !was_hurried {
		marker.cache.put(key, &assessment);
	}
	Ok(assessment)
}
