//! Runs a program on a problem's cases, gives verdicts, and remembers results.

mod answers;
mod cache;
mod checker;
mod outcome;
pub mod placing;
mod tester;

pub use cache::{cache_folder, CacheMode};
pub use outcome::{Outcome, Run};
pub use tester::Tester;

use crate::base::digest::Digest;
use crate::base::scratch::Scratch;
use crate::base::{locked, text, Result};
use crate::build::{Build, BuildError, Builder, Program, Recipe};
use crate::model::limits::Channel;
use crate::model::source::{Language, Source};
use crate::problems::{Catalogue, Choice, Problem, TeachersProgram};
use crate::run::Workspace;
use cache::ResultCache;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

messages! {
	needs_testlib(path)
		"{path} needs testlib.h; put a copy beside it, or in the folder that holds all the problems"
		"{path} 需要 testlib.h；请把它放到同一个文件夹，或放到存放各题的文件夹里"
	does_not_compile(path, errors) "{path} does not compile:\n{errors}" "{path} 无法编译：\n{errors}"
}

/// All that the marking of any program needs. Threads share one.
pub struct Marker<'a> {
	pub builder: Builder<'a>,
	pub cache: ResultCache,
	workspace: &'a Workspace,
	problems: Mutex<HashMap<Choice, Arc<Problem>>>,
	checkers: Mutex<HashMap<Digest, Arc<Program>>>,
	/// Hold the answers that the teacher's programs gave.
	answers: Mutex<Vec<Scratch>>,
}

impl<'a> Marker<'a> {
	/// `programs` is roughly how many will be marked.
	pub fn new(workspace: &'a Workspace, programs: usize, cache_mode: CacheMode) -> Marker<'a> {
		let (problems, checkers, answers) = Default::default();
		let builder = Builder::new(workspace, programs);
		Marker { builder, cache: ResultCache::open(cache_mode), workspace, problems, checkers, answers }
	}

	/// Opens it once, with all its answers and with a checker that works.
	pub fn problem(&self, catalogue: &Catalogue, choice: Choice) -> Result<Arc<Problem>> {
		let mut opened = locked(&self.problems);
		if let Some(problem) = opened.get(&choice) {
			return Ok(problem.clone());
		}
		let mut problem = catalogue.open(choice)?;
		let given = Vec::from_iter(problem.cases.iter().filter(|case| !case.lacks_answer()).cloned());
		if let Some(solution) = problem.solution.as_ref().filter(|_| given.len() < problem.cases.len()) {
			problem.cases = answers::generate(self, &problem, solution)?;
		}
		self.prove_checker(&problem)?;
		if let Some(solution) = problem.solution.as_ref().filter(|_| !given.is_empty()) {
			let caution = answers::compare(self, &problem, solution, &given).unwrap_or_else(Some);
			problem.cautions.extend(caution);
		}
		Ok(opened.entry(choice).or_insert(Arc::new(problem)).clone())
	}

	fn prove_checker(&self, problem: &Problem) -> Result<()> {
		if let Some(checker) = &problem.checker {
			let key = self.key(&checker.source, problem, "proof")?;
			if self.cache.get(key) != Some(true) {
				let program = self.checker(checker, problem)?;
				checker::prove(&mut self.workspace.runner(program.launch.clone())?, checker, &problem.cases)?;
				self.cache.put(key, &true);
			}
		}
		Ok(())
	}

	fn checker(&self, checker: &TeachersProgram, problem: &Problem) -> Result<Arc<Program>> {
		let mut built = locked(&self.checkers);
		let program = match built.get(&checker.digest()) {
			Some(program) => program.clone(),
			None => self.build_teachers(checker, problem)?.into(),
		};
		Ok(built.entry(checker.digest()).or_insert(program).clone())
	}

	fn build_teachers(&self, program: &TeachersProgram, problem: &Problem) -> Result<Box<Program>> {
		let recipe = Recipe::for_marks(Channel::Standard, problem.settings.allowance);
		let errors =
			match self.builder.build(&program.source, &Recipe { headers: program.headers.clone(), ..recipe })? {
				Build::Ready(program) => return Ok(program),
				Build::Failed(BuildError::Errors(errors)) => errors,
				Build::Failed(_) => Vec::new(),
			};
		if errors.iter().any(|error| error.text.contains("testlib.h: No such file")) {
			return Err(needs_testlib(text::path(&program.path)));
		}
		let located = errors.iter().map(|error| format!("{}: {}\n", error.line.unwrap_or(0), error.text));
		Err(does_not_compile(text::path(&program.path), text::excerpt(&located.collect::<String>(), 5)))
	}

	pub fn build(&self, source: &Source, problem: &Problem) -> Result<Build> {
		self.builder.build(source, &Recipe::for_marks(problem.settings.channel(), problem.settings.allowance))
	}

	pub fn tester<'b>(&'b self, program: &'b Program, problem: &'b Problem) -> Result<Tester<'b>> {
		let checker = problem.checker.as_ref().map(|checker| self.checker(checker, problem)).transpose()?;
		Tester::open(self.workspace, program, problem, checker)
	}

	/// Under which to remember what this source gave on this problem. It changes with all that could change that.
	pub fn key(&self, source: &Source, problem: &Problem, purpose: impl Hash) -> Result<Digest> {
		let languages = [source.language].into_iter().chain(problem.checker.as_ref().map(|_| Language::Cpp));
		let tools = languages.map(|language| self.builder.identity(language)).collect::<Result<Vec<_>>>()?;
		Ok(Digest::of((source.language, &source.bytes, problem.digest(), tools, self.workspace.is_confined(), purpose)))
	}
}
