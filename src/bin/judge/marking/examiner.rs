//! One program, one problem, and any number of trials.

use super::checker;
use crate::base::{files, text, Result, MEBIBYTE};
use crate::build::{Profile, Program};
use crate::model::limits::{Channel, Excess, Limits};
use crate::model::trial::{Case, Objection, Trial, KEPT_OUTPUT};
use crate::model::verdict::Verdict;
use crate::problems::{compare, Problem};
use crate::run::{Company, Finished, Job, Runner, Workshop};
use std::sync::Arc;
use std::time::Duration;

/// Enough for any small input.
const GLANCE: Duration = Duration::from_millis(150);
const KEPT_ERROR_LINES: usize = 200;
const ALLOCATION_FAILURES: [&str; 3] = ["std::bad_alloc", "MemoryError", "memory allocation of"];
/// The sanitizers keep a shadow of all memory, and guard zones around each array.
const SANITIZED_MEMORY_FACTOR: u64 = 4;

/// Many drafts recurse for ever, and filling a large stack takes long.
const DRAFT_STACK: u64 = 4 * MEBIBYTE;

pub struct Examiner<'a> {
	pub problem: &'a Problem,
	pub program: &'a Program,
	/// For a program that holds many variants, the one to run.
	pub variant: Option<usize>,
	runner: Runner<'a>,
	/// The program is kept for as long as its runner.
	checker: Option<(Runner<'a>, Arc<Program>)>,
	output_limit: u64,
}

impl<'a> Examiner<'a> {
	pub(super) fn open(
		workshop: &'a Workshop,
		program: &'a Program,
		problem: &'a Problem,
		checker: Option<Arc<Program>>,
	) -> Result<Examiner<'a>> {
		let checker = checker.map(|checker| workshop.runner(checker.launch.clone()).map(|runner| (runner, checker)));
		let (runner, output_limit) = (workshop.runner(program.launch.clone())?, problem.output_limit());
		Ok(Examiner { problem, program, variant: None, runner, checker: checker.transpose()?, output_limit })
	}

	/// The time that a case may take.
	pub fn time(&self) -> Duration {
		self.problem.allowance.time * self.program.language.time_factor()
	}

	/// Stops after two TLEs in a row, so that an endless loop costs little.
	pub fn attempt_all(&mut self, cases: &[Arc<Case>]) -> Result<Vec<Trial>> {
		let mut trials: Vec<Trial> = Vec::new();
		for case in cases {
			if trials.iter().rev().take_while(|trial| trial.verdict == Verdict::TimeLimit).count() == 2 {
				break;
			}
			trials.push(self.attempt(case)?);
		}
		Ok(trials)
	}

	/// Lets the program run half as long again as it may, to see whether it came close.
	/// If it did, or if others kept it from the processor, it gets the machine to itself.
	pub fn attempt(&mut self, case: &Arc<Case>) -> Result<Trial> {
		let (time, limits) = (self.time(), self.limits(self.time()));
		let trial = self.run(case, time, Limits { cpu: time * 3 / 2, ..limits }, Company::Shared)?;
		let came_close = trial.verdict == Verdict::TimeLimit && trial.ending.excess.is_none();
		let was_starved = trial.ending.excess == Some(Excess::Wall) && trial.ending.cpu > time / 50;
		if came_close || was_starved {
			return self.run(case, time, limits, Company::Alone);
		}
		Ok(trial)
	}

	/// A quick look, for evidence and not for marks: a TLE here proves nothing.
	pub fn glance(&mut self, case: &Arc<Case>) -> Result<Trial> {
		self.glance_for(case, GLANCE * self.program.language.time_factor())
	}

	pub fn glance_for(&mut self, case: &Arc<Case>, time: Duration) -> Result<Trial> {
		let time = time.min(self.time());
		self.run(case, time, Limits { wall: 4 * time + GLANCE, ..self.limits(time) }, Company::Shared)
	}

	fn limits(&self, cpu: Duration) -> Limits {
		let allowance = self.problem.allowance;
		let (memory, address_space) = match self.program.recipe.profile {
			Profile::Sanitized => (SANITIZED_MEMORY_FACTOR * allowance.memory, u64::MAX / 4),
			_ => (allowance.memory, allowance.memory + Limits::SPARE_ADDRESS_SPACE),
		};
		let stack = if self.program.recipe.profile == Profile::Draft { DRAFT_STACK } else { allowance.stack() };
		let wall = 2 * cpu + Duration::from_secs(1);
		Limits { cpu, wall, memory, address_space, stack, output: self.output_limit }
	}

	fn run(&mut self, case: &Arc<Case>, time: Duration, limits: Limits, company: Company) -> Result<Trial> {
		let job = Job { company, ..Job::within(limits) }.with(self.variant.map(|variant| variant.to_string()));
		let finished = self.runner.run(&match self.problem.channel {
			Channel::Standard => Job { input: case.input.as_bytes(), ..job },
			Channel::Files => job.given(&self.problem.input_file(), case.input.as_bytes()),
		})?;
		let fault = fault(&finished, time);
		let output = match self.problem.channel {
			Channel::Standard => Some(finished.stdout),
			Channel::Files => self.runner.file(&self.problem.output_file()).and_then(|path| files::read(&path).ok()),
		};
		let objection = match &output {
			Some(output) => self.object(case, output, fault)?,
			None => Some(Objection::NoOutputFile(self.problem.output_file())),
		};
		let verdict = fault.unwrap_or(if objection.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted });
		let output = output.map(|bytes| text::decode(&bytes[..bytes.len().min(KEPT_OUTPUT)])).unwrap_or_default();
		let stderr = both_ends(&finished.stderr);
		Ok(Trial { case: case.clone(), verdict, ending: finished.ending, output, stderr, objection })
	}

	/// A checker sees only the output of a run that ended well, as on any judge.
	fn object(&mut self, case: &Case, output: &[u8], fault: Option<Verdict>) -> Result<Option<Objection>> {
		match (self.checker.as_mut().filter(|_| fault.is_none()), &self.problem.checker) {
			(Some((runner, _)), Some(checker)) => checker::object(runner, checker, case, output),
			_ => Ok(compare::first_difference(&case.answer, output)),
		}
	}
}

fn fault(finished: &Finished, time: Duration) -> Option<Verdict> {
	match finished.ending.excess {
		Some(Excess::Output) => Some(Verdict::OutputLimit),
		Some(Excess::Memory) => Some(Verdict::MemoryLimit),
		Some(Excess::Cpu | Excess::Wall) => Some(Verdict::TimeLimit),
		Some(Excess::Processes | Excess::Interference) => Some(Verdict::RuntimeError),
		None if finished.ending.cpu > time => Some(Verdict::TimeLimit),
		None if finished.ending.succeeded() => None,
		None if ALLOCATION_FAILURES.iter().any(|words| finished.stderr.contains(words)) => Some(Verdict::MemoryLimit),
		None => Some(Verdict::RuntimeError),
	}
}

fn both_ends(stderr: &str) -> String {
	let count = stderr.lines().count();
	let is_kept = |&(at, _): &(usize, &str)| at < KEPT_ERROR_LINES / 2 || count - at <= KEPT_ERROR_LINES / 2;
	let start_of = |line: &str| line.chars().take(400).chain(['\n']).collect::<String>();
	stderr.lines().enumerate().filter(is_kept).map(|(_, line)| start_of(line)).collect()
}
