//! Runs a program on cases, and gives verdicts and a score.

use crate::base::{files, text};
use crate::build::compiler::Program;
use crate::problems::cases::Case;
use crate::problems::compare::{self, Difference};
use crate::run::process::{self, Ending, Excess, Finished, Limits, MEBIBYTE};
use crate::run::workshop::{Company, Workshop};
use crate::Result;
use std::io::{BufReader, Seek};
use std::sync::Arc;
use std::time::Duration;

const OUTPUT_LIMIT: u64 = 8 * MEBIBYTE;
/// Enough for any small input, even on a busy machine.
const BRIEF: Duration = Duration::from_millis(150);
/// More than this is compared but not kept, since children inherit our peak memory.
const KEPT_OUTPUT: usize = 64 << 10;
const ALLOCATION_FAILURES: [&str; 3] = ["std::bad_alloc", "MemoryError", "memory allocation of"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
	Accepted,
	WrongAnswer,
	TimeLimit,
	MemoryLimit,
	OutputLimit,
	RuntimeError,
	CompileError,
	Missing,
}

impl Verdict {
	pub fn code(self) -> &'static str {
		["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "MISSING"][self as usize]
	}
}

#[derive(Clone, Copy)]
pub struct Mark {
	pub verdict: Verdict,
	pub passed: usize,
	pub score: usize,
}

impl Mark {
	/// Cases that were skipped have no trial, and so count as failed.
	pub fn of(trials: &[Trial], cases: usize) -> Mark {
		let verdict = trials.iter().find(|trial| trial.failed()).map_or(Verdict::Accepted, |trial| trial.verdict);
		let passed = trials.iter().filter(|trial| !trial.failed()).count();
		Mark { verdict, passed, score: 100 * passed / cases }
	}

	pub fn nothing(verdict: Verdict) -> Mark {
		Mark { verdict, passed: 0, score: 0 }
	}
}

/// What a case may use. Python gets a multiple of the time.
#[derive(Clone, Copy)]
pub struct Allowance {
	pub time: Duration,
	pub memory: u64,
}

/// One run of one program on one case.
#[derive(Clone)]
pub struct Trial {
	pub case: Arc<Case>,
	pub verdict: Verdict,
	pub ending: Ending,
	/// No more than `KEPT_OUTPUT` bytes.
	pub output: String,
	pub stderr: String,
	pub difference: Option<Difference>,
}

impl Trial {
	pub fn failed(&self) -> bool {
		self.verdict != Verdict::Accepted
	}

	/// The output, if the program ended properly and all of it was kept.
	pub fn answer(&self) -> Option<&str> {
		let ended = matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer);
		(ended && self.output.len() < KEPT_OUTPUT).then_some(&self.output)
	}
}

pub struct Examiner<'a> {
	pub workshop: &'a Workshop,
	pub program: &'a Program,
	pub allowance: Allowance,
}

impl Examiner<'_> {
	/// Stops after two TLEs in a row, so that an endless loop costs little.
	pub fn mark(&self, cases: &[Arc<Case>], mut report: impl FnMut(&Trial) -> Result<()>) -> Result<Vec<Trial>> {
		until_two_timeouts(cases, |case| {
			let trial = self.attempt(case)?;
			report(&trial).map(|()| trial)
		})
	}

	/// A quick look, for evidence and not for marks: a TLE here proves nothing.
	pub fn survey(&self, cases: &[Arc<Case>]) -> Result<Vec<Trial>> {
		until_two_timeouts(cases, |case| self.glance(case))
	}

	pub fn glance(&self, case: &Arc<Case>) -> Result<Trial> {
		let time = self.allowance.time.min(BRIEF) * self.program.language.time_factor();
		self.run(case, time, Limits { wall: 4 * time, ..self.limits(time) }, Company::Shared)
	}

	/// Lets the program run half as long again as it may, to see whether it came close.
	/// If it did, or if others kept it from the processor, it gets the machine to itself.
	pub fn attempt(&self, case: &Arc<Case>) -> Result<Trial> {
		let time = self.allowance.time * self.program.language.time_factor();
		let trial = self.run(case, time, Limits { cpu: time * 3 / 2, ..self.limits(time) }, Company::Shared)?;
		let close = trial.verdict == Verdict::TimeLimit && trial.ending.excess.is_none();
		let starved = trial.ending.excess == Some(Excess::Wall) && trial.ending.cpu > time / 50 && cfg!(unix);
		if close || starved {
			return self.run(case, time, self.limits(time), Company::Alone);
		}
		Ok(trial)
	}

	/// Just under the memory limit, so that endless recursion is a crash and not MLE.
	pub fn stack_bytes(&self) -> u64 {
		self.allowance.memory / 8 * 7
	}

	fn limits(&self, cpu: Duration) -> Limits {
		let wall = 2 * cpu + Duration::from_secs(1);
		Limits { cpu, wall, memory: self.allowance.memory, stack: self.stack_bytes(), output: OUTPUT_LIMIT }
	}

	fn run(&self, case: &Arc<Case>, time: Duration, limits: Limits, company: Company) -> Result<Trial> {
		let mut finished = self.workshop.run(&self.program.launch, &case.input, limits, company)?;
		let unreadable = |error| files::unreadable("stdout", &error);
		let output = text::decode_legacy(&process::read(&finished.stdout, 0, KEPT_OUTPUT as u64).map_err(unreadable)?);
		let (mut difference, mut verdict) = (None, fault(&finished, time));
		if verdict.is_none() {
			finished.stdout.rewind().map_err(unreadable)?;
			difference =
				compare::first_difference(&case.answer, BufReader::new(&finished.stdout)).map_err(unreadable)?;
			verdict = difference.as_ref().map(|_| Verdict::WrongAnswer);
		}
		let (verdict, Finished { ending, stderr, .. }) = (verdict.unwrap_or(Verdict::Accepted), finished);
		Ok(Trial { case: case.clone(), verdict, ending, output, stderr, difference })
	}
}

fn fault(finished: &Finished, time: Duration) -> Option<Verdict> {
	match finished.ending.excess {
		Some(Excess::Output) => Some(Verdict::OutputLimit),
		Some(Excess::Memory) => Some(Verdict::MemoryLimit),
		Some(Excess::Cpu | Excess::Wall) => Some(Verdict::TimeLimit),
		Some(Excess::Processes) => Some(Verdict::RuntimeError),
		None if finished.ending.cpu > time => Some(Verdict::TimeLimit),
		None if finished.succeeded() => None,
		None if ALLOCATION_FAILURES.iter().any(|words| finished.stderr.contains(words)) => Some(Verdict::MemoryLimit),
		None => Some(Verdict::RuntimeError),
	}
}

fn until_two_timeouts(cases: &[Arc<Case>], mut run: impl FnMut(&Arc<Case>) -> Result<Trial>) -> Result<Vec<Trial>> {
	let mut trials: Vec<Trial> = Vec::new();
	for case in cases {
		if trials.iter().rev().take_while(|trial| trial.verdict == Verdict::TimeLimit).count() == 2 {
			break;
		}
		trials.push(run(case)?);
	}
	Ok(trials)
}
