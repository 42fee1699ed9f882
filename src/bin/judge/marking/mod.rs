//! Runs programs on a problem's cases, gives verdicts and scores, and remembers them.

mod answers;
mod cache;
mod cells;
mod checker;
mod checker_proof;
mod examiner;
mod generator;
mod layout_probe;
mod making;
mod oracle;
mod outcome;
pub mod placing;
mod preparing;
mod rounding;
mod screening;
mod selection;
mod solution_copy;
mod supply;
mod tester;
mod variety;

pub use cache::{cache_folder, CacheMode};
pub use cells::{mark_class, Cell, Marked, Marks, Rival, WouldHave};
pub use examiner::Examiner;
pub use outcome::{Outcome, Run};
pub use supply::Supply;
pub use tester::{InputUse, Tester};

use crate::base::digest::Digest;
use crate::base::scratch::Scratch;
use crate::base::{locked, text, Result};
use crate::build::{Build, BuildError, Builder, Program, Recipe, CONTEST_STANDARD};
use crate::model::limits::{Allowance, Venue};
use crate::model::outline::Outline;
use crate::model::source::{Language, Source};
use crate::model::verdict::Verdict;
use crate::problems::checker::{Checker, CheckerCode};
use crate::problems::settings::RuleSet;
use crate::problems::{Choice, Problem, TeachersProgram};
use crate::run::Workspace;
use cache::ResultCache;
use checker::CheckerRun;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex};

/// With less free than this, a program is built again when it is next needed.
const ROOM_TO_KEEP_PROGRAMS: u64 = 1 << 30;
/// Each may hold a large input several times over.
const MOST_THREADS: usize = 4;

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
	pub workspace: &'a Workspace,
	/// For the work on one problem's data.
	pub threads: usize,
	problems: Mutex<HashMap<Choice, Arc<Problem>>>,
	builds: Mutex<HashMap<Digest, Arc<Build>>>,
	teachers_programs: Mutex<HashMap<Digest, Arc<Program>>>,
	/// Hold the inputs and answers that were made.
	folders: Mutex<Vec<Scratch>>,
}

impl<'a> Marker<'a> {
	/// `programs` is roughly how many will be marked.
	pub fn new(workspace: &'a Workspace, programs: usize, cache_mode: CacheMode, jobs: usize) -> Marker<'a> {
		Marker {
			builder: Builder::new(workspace, programs),
			cache: ResultCache::open(cache_mode),
			workspace,
			threads: jobs.min(MOST_THREADS),
			problems: Mutex::default(),
			builds: Mutex::default(),
			teachers_programs: Mutex::default(),
			folders: Mutex::default(),
		}
	}

	/// Builds it and runs every case, unless the outcome is remembered.
	pub fn mark(&self, source: &Source, problem: &Problem) -> Result<Outcome> {
		let key = self.key(source, problem, "outcome")?;
		if let Some(remembered) = self.cache.get(key) {
			return Ok(remembered);
		}
		let outcome = match &*self.build(source, problem)? {
			Build::Failed(build_error) => Outcome::refused(build_error.clone()),
			Build::Ready(program) => {
				let is_missed = problem.settings.streams.are_missed_by(&Outline::of(source));
				let input = if is_missed { InputUse::Missed } else { InputUse::Read };
				let trials = self.tester(program, problem)?.attempt_all(&problem.cases, input)?;
				if trials.iter().all(|trial| trial.verdict == Verdict::RuntimeError && trial.output.is_empty()) {
					self.builder.ensure_programs_run(program)?;
				}
				Outcome { refusal: program.refusal.clone(), ..Outcome::of(&trials) }
			}
		};
		if outcome.is_certain() {
			self.cache.put(key, &outcome);
		}
		Ok(outcome)
	}

	/// Whether it is a program at all.
	pub fn compiles(&self, source: &Source) -> Result<bool> {
		let key = Digest::of(("compiles", &source.bytes, self.builder.identity(source.language)?));
		if let Some(remembered) = self.cache.get(key) {
			return Ok(remembered);
		}
		let build = self.build_by(source, &Recipe::for_marks(Venue::Online, Allowance::USUAL))?;
		let compiles = matches!(*build, Build::Ready(_));
		if !matches!(&*build, Build::Failed(build_error) if !build_error.is_certain()) {
			self.cache.put(key, &compiles);
		}
		Ok(compiles)
	}

	pub fn build(&self, source: &Source, problem: &Problem) -> Result<Arc<Build>> {
		let is_fixed = problem.settings.rule_set == RuleSet::Contest && source.language == Language::Cpp;
		let recipe = Recipe::for_marks(problem.settings.venue(), problem.settings.allowance);
		self.build_by(source, &Recipe { standard: is_fixed.then(|| CONTEST_STANDARD.into()), ..recipe })
	}

	/// Trial runs, marks and hints share one build.
	fn build_by(&self, source: &Source, recipe: &Recipe) -> Result<Arc<Build>> {
		let key = Digest::of((source.language, &source.bytes, recipe.venue, recipe.allowance.memory, &recipe.standard));
		if let Some(build) = locked(&self.builds).get(&key) {
			return Ok(build.clone());
		}
		let build = Arc::new(self.builder.build(source, recipe)?);
		if self.workspace.has_room_for(ROOM_TO_KEEP_PROGRAMS) {
			locked(&self.builds).insert(key, build.clone());
		}
		Ok(build)
	}

	pub fn recipe_for(program: &TeachersProgram, problem: &Problem) -> Recipe {
		Recipe { headers: program.headers.clone(), ..Recipe::for_marks(Venue::Online, problem.settings.allowance) }
	}

	pub fn build_teachers(&self, program: &TeachersProgram, problem: &Problem) -> Result<Arc<Program>> {
		let recipe = Marker::recipe_for(program, problem);
		self.once(program.digest(), || match self.builder.build(&program.source, &recipe)? {
			Build::Ready(program) => Ok(*program),
			Build::Failed(build_error) => Err(teachers_errors(program, build_error)),
		})
	}

	fn can_build_teachers(&self, program: &TeachersProgram, problem: &Problem) -> Result<bool> {
		if locked(&self.teachers_programs).contains_key(&program.digest()) {
			return Ok(true);
		}
		match self.builder.build(&program.source, &Marker::recipe_for(program, problem))? {
			// It is kept, so that `build_teachers` need not build it again.
			Build::Ready(built) => self.once(program.digest(), || Ok(*built)).map(|_| true),
			Build::Failed(_) => Ok(false),
		}
	}

	fn once(&self, key: Digest, build: impl FnOnce() -> Result<Program>) -> Result<Arc<Program>> {
		let mut built = locked(&self.teachers_programs);
		let program = match built.get(&key) {
			Some(program) => program.clone(),
			None => Arc::new(build()?),
		};
		Ok(built.entry(key).or_insert(program).clone())
	}

	fn checker<'b>(&'b self, checker: &'b Checker, problem: &'b Problem) -> Result<CheckerRun<'b>> {
		let program = match &checker.code {
			CheckerCode::Source(program) => self.build_teachers(program, problem)?,
			CheckerCode::Executable(bytes) => self.once(Digest::of(bytes), || self.builder.ready_made(bytes))?,
		};
		CheckerRun::open(self.workspace, problem, checker, program)
	}

	fn checker_tools(&self, problem: &Problem) -> Result<Option<Digest>> {
		match problem.checker.as_ref().map(|checker| &checker.code) {
			Some(CheckerCode::Source(program)) => self.builder.identity(program.source.language).map(Some),
			_ => Ok(None),
		}
	}

	pub fn tester<'b>(&'b self, program: &'b Program, problem: &'b Problem) -> Result<Tester<'b>> {
		let checker = problem.checker.as_ref().map(|checker| self.checker(checker, problem)).transpose()?;
		Tester::open(self.workspace, program, problem, checker)
	}

	/// Under which to remember what this source gave on this problem. It changes with all that could change that.
	pub fn key(&self, source: &Source, problem: &Problem, purpose: impl Hash) -> Result<Digest> {
		let tools = (self.builder.identity(source.language)?, self.checker_tools(problem)?);
		Ok(Digest::of((source.language, &source.bytes, problem.digest(), tools, self.workspace.is_confined(), purpose)))
	}
}

fn teachers_errors(program: &TeachersProgram, build_error: BuildError) -> String {
	let errors = match build_error {
		BuildError::Errors(errors) => errors,
		_ => Vec::new(),
	};
	if errors.iter().any(|error| error.text.contains("testlib.h: No such file")) {
		return needs_testlib(text::path(&program.path));
	}
	let located: String = errors.iter().map(|error| format!("{}: {}\n", error.line.unwrap_or(0), error.text)).collect();
	does_not_compile(text::path(&program.path), text::excerpt(&located, 5))
}
