//! What the marking of a class asks about programs. A test can answer without a compiler.

use super::{placing, Cell, Marked, Marker};
use crate::base::Result;
use crate::intake::Fit;
use crate::model::source::{Language, Source};
use crate::problems::{Catalogue, Choice, Problem, ProblemId};
use std::sync::Arc;

pub trait Examiner: Sync {
	/// The error says what to install.
	fn require(&self, language: Language) -> Result<()>;

	/// False too if there is no compiler to ask.
	fn is_program(&self, source: &Source) -> bool;

	/// With its cases ready.
	fn open(&self, catalogue: &Catalogue, choice: Choice) -> Result<Arc<Problem>>;

	/// The one of these problems on which the program does best.
	fn best_fit(&self, catalogue: &Catalogue, source: &Source, problems: &[ProblemId]) -> Result<Option<Fit>>;

	fn mark_one(&self, source: Source, problem: &Problem) -> Result<Cell>;
}

impl Examiner for Marker<'_> {
	fn require(&self, language: Language) -> Result<()> {
		self.builder.identity(language).map(drop)
	}

	fn is_program(&self, source: &Source) -> bool {
		self.compiles(source) == Ok(true)
	}

	fn open(&self, catalogue: &Catalogue, choice: Choice) -> Result<Arc<Problem>> {
		self.problem(catalogue, choice)
	}

	fn best_fit(&self, catalogue: &Catalogue, source: &Source, problems: &[ProblemId]) -> Result<Option<Fit>> {
		placing::best_fit(self, catalogue, source, problems)
	}

	fn mark_one(&self, source: Source, problem: &Problem) -> Result<Cell> {
		let outcome = self.mark(&source, problem)?;
		let mark = outcome.mark(problem);
		Ok(Cell { program: Some(Marked { source, outcome }), ..Cell::of(mark) })
	}
}
