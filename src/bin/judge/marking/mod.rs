//! Runs a program on a problem's cases, gives verdicts and a score, and remembers them.

mod checker;
mod examiner;
mod memory;
pub mod placing;

pub use examiner::Examiner;
pub use memory::{cache_folder, Recall};

use crate::base::digest::Digest;
use crate::base::{locked, Result};
use crate::build::{Build, Builder, Program, Recipe};
use crate::model::source::{Language, Source};
use crate::model::trial::Trial;
use crate::model::verdict::{Mark, Verdict};
use crate::problems::Problem;
use crate::run::Workshop;
use memory::Memory;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

/// All that the marking of any program needs. Threads share one.
pub struct Marker<'a> {
	pub builder: Builder<'a>,
	workshop: &'a Workshop,
	memory: Memory,
	/// By the digest of their problem.
	checkers: Mutex<HashMap<Digest, Arc<Program>>>,
}

/// A program's build, and its trials if it has one.
pub struct Marked {
	pub mark: Mark,
	pub build: Build,
	pub trials: Vec<Trial>,
}

impl<'a> Marker<'a> {
	/// `programs` is roughly how many will be marked.
	pub fn new(workshop: &'a Workshop, programs: usize, recall: Recall) -> Marker<'a> {
		let builder = Builder::new(workshop, programs);
		Marker { builder, workshop, memory: Memory::open(recall), checkers: Mutex::default() }
	}

	/// Finds a missing compiler or a broken checker before any marking is done.
	pub fn prepare(&self, problems: &[Problem], languages: impl IntoIterator<Item = Language>) -> Result<()> {
		languages.into_iter().try_for_each(|language| self.builder.identity(language).map(drop))?;
		problems.iter().try_for_each(|problem| self.checker(problem).map(drop))
	}

	fn checker(&self, problem: &Problem) -> Result<Option<Arc<Program>>> {
		let mut built = locked(&self.checkers);
		if let Some(checker) = problem.checker.as_ref().filter(|_| !built.contains_key(&problem.digest)) {
			let program = checker::build(&self.builder, checker)?;
			checker::prove(&mut self.workshop.runner(program.launch.clone())?, checker, &problem.cases)?;
			built.insert(problem.digest, program.into());
		}
		Ok(built.get(&problem.digest).cloned())
	}

	pub fn build(&self, source: &Source, problem: &Problem) -> Result<Build> {
		self.builder.build(source, &Recipe::for_marks(problem.channel, problem.allowance))
	}

	pub fn examiner<'b>(&'b self, program: &'b Program, problem: &'b Problem) -> Result<Examiner<'b>> {
		Examiner::open(self.workshop, program, problem, self.checker(problem)?)
	}

	/// Always runs the program.
	pub fn mark(&self, source: &Source, problem: &Problem) -> Result<Marked> {
		let build = self.build(source, problem)?;
		let (mark, trials) = match &build {
			Build::Failed(_) => (Mark::nothing(Verdict::CompileError), Vec::new()),
			Build::Ready(program) => {
				let trials = self.examiner(program, problem)?.attempt_all(&problem.cases)?;
				(Mark::of(&Vec::from_iter(trials.iter().map(|trial| trial.verdict)), problem.cases.len()), trials)
			}
		};
		Ok(Marked { mark, build, trials })
	}

	/// What `work` gave the last time that this source met these problems for this purpose, or else what it gives now.
	pub fn remembered(
		&self,
		source: &Source,
		problems: &[&Problem],
		purpose: impl Hash,
		work: impl FnOnce() -> Result<Vec<String>>,
	) -> Result<Vec<String>> {
		let checker = problems.iter().any(|problem| problem.checker.is_some()).then_some(Language::Cpp);
		let tools = [source.language].into_iter().chain(checker).map(|language| self.builder.identity(language));
		let problems = Vec::from_iter(problems.iter().map(|problem| problem.digest));
		let circumstances = (tools.collect::<Result<Vec<_>>>()?, self.workshop.is_confined());
		self.memory.recall_or(Digest::of((source.language, &source.bytes, problems, circumstances, purpose)), work)
	}
}
