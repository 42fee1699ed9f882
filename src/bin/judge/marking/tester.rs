//! One program, one problem, and any number of trials.

use super::checker::{CheckerRun, Judgement};
use crate::base::{files, text, Result, MEBIBYTE};
use crate::build::{Profile, Program};
use crate::model::case::{Case, KEPT_BYTES};
use crate::model::limits::{Excess, Limits, MachineFault};
use crate::model::streams::Streams;
use crate::model::trial::{Mismatch, Trial};
use crate::model::verdict::Verdict;
use crate::problems::Problem;
use crate::run::{Finished, Job, Runner, Scheduling, Workspace};
use std::sync::Arc;
use std::time::Duration;

/// Enough for any small input.
const QUICK_TIME: Duration = Duration::from_millis(150);
const KEPT_ERROR_LINES: usize = 200;
const ALLOCATION_FAILURES: [&str; 3] = ["std::bad_alloc", "MemoryError", "memory allocation of"];
/// The sanitizers keep a shadow of all memory, and guard zones around each array.
const SANITIZED_MEMORY_FACTOR: u64 = 4;

/// Many drafts recurse for ever, and filling a large stack takes long.
const DRAFT_STACK: u64 = 4 * MEBIBYTE;

/// With a smaller share of a processor than this, the limit on the clock is stretched.
const BUSY: f64 = 0.75;
/// With a smaller one than this, marking would take hours.
const OVERLOADED: f64 = 0.03;
/// A program that used less than this part of its time before the clock ran out was waiting, and not starved.
const WAITING: f64 = 0.02;

messages! {
	overloaded(percent)
		"the machine's load is too high to time programs: they get {percent}% of a processor. Close other programs, and try again"
		"电脑负载太高，无法计时：程序只能分到处理器的 {percent}%。请关闭其他程序后再试"
}

/// A program that looks for its input in the wrong place does the same on every case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InputUse {
	Read,
	Missed,
}

pub struct Tester<'a> {
	pub problem: &'a Problem,
	pub program: &'a Program,
	/// For a program that holds many variants, the one to run.
	pub variant: Option<usize>,
	workspace: &'a Workspace,
	runner: Runner<'a>,
	/// Where the program reads and writes.
	pub streams: Streams,
	checker: Option<CheckerRun<'a>>,
	output_limit: u64,
}

impl<'a> Tester<'a> {
	pub(super) fn open(
		workspace: &'a Workspace,
		program: &'a Program,
		problem: &'a Problem,
		checker: Option<CheckerRun<'a>>,
	) -> Result<Tester<'a>> {
		let streams = problem.settings.streams.clone();
		let (runner, output_limit) = (workspace.runner(program.launch.clone())?, problem.output_limit());
		Ok(Tester { problem, program, variant: None, workspace, runner, streams, checker, output_limit })
	}

	/// The most time that any case may take.
	pub fn time(&self) -> Duration {
		self.problem.settings.allowance.time * self.program.language.time_factor()
	}

	fn time_for(&self, case: &Case) -> Duration {
		self.problem.allowance_for(case).time * self.program.language.time_factor()
	}

	/// The rest are skipped once they are sure to fail too.
	pub fn attempt_all(&mut self, cases: &[Arc<Case>], input: InputUse) -> Result<Vec<Trial>> {
		let mut trials: Vec<Trial> = Vec::new();
		for case in cases {
			let in_a_row = |verdict| trials.iter().rev().take_while(|trial| trial.verdict == verdict).count();
			let is_hopeless = match input {
				InputUse::Missed => in_a_row(Verdict::TimeLimit) == 1 && trials.len() == 1,
				// Our own cases go from cheap to costly. A teacher's may not.
				InputUse::Read => self.problem.is_built_in() && in_a_row(Verdict::TimeLimit) == 2,
			};
			if is_hopeless || in_a_row(Verdict::Unmarked) > 0 {
				break;
			}
			trials.push(self.attempt(case)?);
		}
		Ok(trials)
	}

	/// Lets the program run half as long again as it may, to see whether it came close. If it did, or if the machine may
	/// have kept time or memory from it, it runs again alone.
	pub fn attempt(&mut self, case: &Arc<Case>) -> Result<Trial> {
		let time = self.time_for(case);
		let limits = self.limits(case, time);
		let first = self.run(case, time, Limits { cpu: time * 3 / 2, ..limits }, Scheduling::Shared)?;
		match (first.verdict, first.ending.excess) {
			(Verdict::TimeLimit, Some(Excess::Wall)) | (Verdict::TimeLimit | Verdict::MemoryLimit, None) => {}
			_ => return Ok(first),
		}
		let mut share = self.processor_share()?;
		if first.ending.excess.is_some() && first.ending.cpu < time.mul_f64(WAITING * share) {
			return Ok(noting_load(first, share));
		}
		loop {
			let slowdown = if share < BUSY { (2.0 / share).ceil() as u32 } else { 0 };
			let again = self.run(case, time, Limits { slowdown, ..limits }, Scheduling::Alone)?;
			// The load may have risen since it was measured.
			let now = if again.ending.excess == Some(Excess::Wall) { self.processor_share()? } else { share };
			if now >= BUSY * share {
				return Ok(noting_load(again, share));
			}
			share = now;
		}
	}

	fn processor_share(&self) -> Result<f64> {
		let share = self.workspace.processor_share();
		(share >= OVERLOADED).then_some(share).ok_or_else(|| overloaded(format!("{:.1}", 100.0 * share)))
	}

	/// A quick look, for evidence and not for marks: a TLE here proves nothing.
	pub fn quick_run(&mut self, case: &Arc<Case>) -> Result<Trial> {
		self.run_within(case, QUICK_TIME * self.program.language.time_factor())
	}

	pub fn run_within(&mut self, case: &Arc<Case>, time: Duration) -> Result<Trial> {
		let time = time.min(self.time_for(case));
		self.run(case, time, Limits { wall: 4 * time + QUICK_TIME, ..self.limits(case, time) }, Scheduling::Shared)
	}

	fn limits(&self, case: &Case, cpu: Duration) -> Limits {
		let allowance = self.problem.allowance_for(case);
		let (memory, address_space) = match self.program.recipe.profile {
			Profile::Sanitized => (SANITIZED_MEMORY_FACTOR * allowance.memory, u64::MAX / 4),
			_ => (allowance.memory, allowance.memory + Limits::SPARE_ADDRESS_SPACE),
		};
		let stack = if self.program.recipe.profile == Profile::Draft { DRAFT_STACK } else { allowance.stack() };
		let wall = 2 * cpu + Duration::from_secs(1);
		Limits { cpu, wall, slowdown: 0, memory, address_space, stack, output: self.output_limit }
	}

	fn run(&mut self, case: &Arc<Case>, time: Duration, limits: Limits, scheduling: Scheduling) -> Result<Trial> {
		let input = case.whole_input()?;
		let job = Job { scheduling, ..Job::within(limits) }.with(self.variant.map(|variant| variant.to_string()));
		let finished = self.runner.run(&match &self.streams.input {
			None => Job { input: &input, ..job },
			Some(name) => job.given(name, &input),
		})?;
		drop(input);
		let fault = fault(&finished, time);
		let output = match &self.streams.output {
			None => Some(finished.stdout),
			Some(name) => self.runner.file(name).and_then(|path| files::read(&path).ok()),
		};
		let Judgement { share, mismatch } = match &output {
			Some(output) => self.check(case, output, fault)?,
			None => Judgement::of(Some(Mismatch::NoOutputFile)),
		};
		let verdict = fault.unwrap_or(match mismatch {
			None => Verdict::Accepted,
			Some(Mismatch::CheckerFailed(_)) => Verdict::Unmarked,
			Some(_) => Verdict::WrongAnswer,
		});
		Ok(Trial {
			case: case.clone(),
			verdict,
			share: if fault.is_some() { 0.0 } else { share },
			ending: finished.ending,
			output: text::beginning(&output.unwrap_or_default(), KEPT_BYTES),
			stderr: both_ends(&finished.stderr),
			mismatch,
		})
	}

	/// A checker sees only the output of a run that ended well, as on any judge.
	pub(super) fn check(&mut self, case: &Case, output: &[u8], fault: Option<Verdict>) -> Result<Judgement> {
		if let Some(checker) = self.checker.as_mut().filter(|_| fault.is_none()) {
			return checker.check(case, output);
		}
		let difference = self.problem.settings.comparison.difference(&case.whole_answer()?, output);
		Ok(Judgement::of(difference.map(Mismatch::Differs)))
	}
}

/// A failure on a busy machine is not remembered.
fn noting_load(mut trial: Trial, share: f64) -> Trial {
	if share < BUSY && trial.failed() {
		trial.ending.machine_fault = Some(MachineFault::Busy);
	}
	trial
}

fn fault(finished: &Finished, time: Duration) -> Option<Verdict> {
	match finished.ending.excess {
		_ if matches!(finished.ending.machine_fault, Some(MachineFault::Refused(_))) => Some(Verdict::Unmarked),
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
