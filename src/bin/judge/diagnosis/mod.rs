//! Why a program failed. A wrong hint is worse than none, so each rests on something that was seen to happen.
//!
//! From the cheapest means to the dearest: what the `compiler` said, its `warnings`, the `ending` of the runs, the
//! `form` of the output, the problem's known mistakes, the `sanitizer`, and the search for `one_edit`.

mod compiler;
mod ending;
mod form;
mod hint;
mod inquiry;
mod one_edit;
mod sanitizer;
mod small_input;
mod variables;
mod warnings;

pub use compiler::of_refusal;
pub use hint::{Cause, Ended, Form, Hint, Slip, Undefined, Warned};
pub use inquiry::Inquiry;
pub use small_input::Hunter;

use crate::base::Result;
use crate::build::Build;
use crate::marking::{Marked, Marker};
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

#[derive(Default)]
pub struct Diagnosis {
	/// The smallest failure found.
	pub failure: Option<Trial>,
	/// The one that explains most comes first.
	pub hints: Vec<Hint>,
}

pub fn of_marked(
	marker: &Marker,
	source: &Source,
	problem: &Problem,
	marked: &Marked,
	depth: Depth,
) -> Result<Diagnosis> {
	let program = match &marked.build {
		Build::Ready(program) => program,
		Build::Failed(refusal) => return Ok(Diagnosis { failure: None, hints: of_refusal(source, refusal) }),
	};
	let failure = match depth {
		Depth::Brief => None,
		Depth::Thorough => Hunter::new(marker.examiner(program, problem)?).smallest(&marked.trials)?,
	};
	Ok(Diagnosis { failure, hints: Inquiry::new(marker, source, problem, program, &marked.trials).hints(depth)? })
}
