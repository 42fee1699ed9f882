//! Why a program failed. A wrong hint is worse than none.

mod small_input;

pub use small_input::Hunter;

use crate::base::Result;
use crate::build::{Build, Program, Refusal};
use crate::marking::{Marked, Marker};
use crate::model::source::Source;
use crate::model::trial::Trial;
use crate::problems::{Evidence, Mistake, Problem};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Depth {
	/// Little more than what marking has already shown.
	Brief,
	Thorough,
}

pub struct Hint {
	pub mistake: &'static Mistake,
}

#[derive(Default)]
pub struct Diagnosis {
	/// The smallest failure found.
	pub failure: Option<Trial>,
	pub hints: Vec<Hint>,
}

pub fn of_refusal(_: &Source, _: &Refusal) -> Vec<Hint> {
	Vec::new()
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
	let failure = Hunter::new(marker.examiner(program, problem)?).smallest(&marked.trials)?;
	Ok(Diagnosis { failure, hints: Inquiry::new(marker, source, problem, program, &marked.trials).hints(depth)? })
}

pub struct Inquiry<'a> {
	source: &'a Source,
	problem: &'a Problem,
	trials: &'a [Trial],
}

impl<'a> Inquiry<'a> {
	pub fn new(_: &Marker, source: &'a Source, problem: &'a Problem, _: &Program, trials: &'a [Trial]) -> Inquiry<'a> {
		Inquiry { source, problem, trials }
	}

	pub fn hints(&self, _: Depth) -> Result<Vec<Hint>> {
		let evidence = Evidence { source: self.source, trials: self.trials };
		let mistakes =
			self.problem.rules.filter(|_| evidence.failures().next().is_some()).map(|rules| rules.mistakes(&evidence));
		Ok(mistakes.into_iter().filter(|found| found.len() == 1).map(|found| Hint { mistake: found[0] }).collect())
	}
}
