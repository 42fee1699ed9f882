//! How a program's compile and cases went, and the mark that follows.

use crate::base::files;
use crate::build::{self, BuildError, Diagnostic};
use crate::model::case::Case;
use crate::model::limits::{Ending, MachineFault};
use crate::model::trial::{Mismatch, Trial};
use crate::model::verdict::{Mark, Verdict};
use crate::problems::Problem;
use std::sync::Arc;

messages! {
	refused(cause)
		"the system would not start the compiled program ({cause}). An antivirus may have blocked it; let it skip the temporary folder"
		"系统拒绝运行编译出的程序（{cause}），可能被杀毒软件拦截；请把临时文件夹加入杀毒软件的信任区"
}

#[derive(Default)]
pub struct Outcome {
	pub build_error: Option<BuildError>,
	/// In the order of the problem's cases. Those at the end may have been skipped.
	pub runs: Vec<Run>,
	/// Why it could not be marked, in words for the teacher.
	pub obstacle: Option<String>,
	/// If only C++98 compiles it, what a newer standard says.
	pub refusal: Option<Diagnostic>,
}

pub struct Run {
	pub verdict: Verdict,
	pub share: f64,
	pub ending: Ending,
	/// `None` if it is the answer, letter for letter.
	output: Option<String>,
	stderr: String,
	mismatch: Option<Mismatch>,
}

stored! { struct Outcome { build_error, runs, obstacle, refusal } }
stored! { struct Run { verdict, share, ending, output, stderr, mismatch } }

impl Outcome {
	pub fn refused(build_error: BuildError) -> Outcome {
		let obstacle = matches!(build_error, BuildError::ProgramRemoved).then(build::program_removed);
		Outcome { build_error: Some(build_error), obstacle, ..Outcome::default() }
	}

	pub fn of(trials: &[Trial]) -> Outcome {
		let obstacle = trials.iter().find_map(|trial| match (&trial.mismatch, trial.ending.machine_fault) {
			(Some(Mismatch::CheckerFailed(how)), _) => Some(how.clone()),
			(_, Some(MachineFault::Refused(number))) => {
				Some(refused(files::cause(&std::io::Error::from_raw_os_error(number))))
			}
			_ => None,
		});
		Outcome { runs: trials.iter().map(Run::of).collect(), obstacle, ..Outcome::default() }
	}

	pub fn trials(&self, problem: &Problem) -> Vec<Trial> {
		let trial = |(run, case): (&Run, &Arc<Case>)| Trial {
			case: case.clone(),
			verdict: run.verdict,
			share: run.share,
			ending: run.ending,
			output: run.output.as_ref().unwrap_or(&case.answer).clone(),
			stderr: run.stderr.clone(),
			mismatch: run.mismatch.clone(),
		};
		self.runs.iter().zip(&problem.cases).map(trial).collect()
	}

	pub fn shares(&self) -> Vec<f64> {
		self.runs.iter().map(|run| run.share).collect()
	}

	/// Whether the machine cannot have changed it.
	pub fn is_certain(&self) -> bool {
		let is_built_or_refused = self.build_error.iter().all(BuildError::is_certain) && self.obstacle.is_none();
		is_built_or_refused && self.runs.iter().all(|run| run.ending.is_certain() && !run.lacks_module())
	}

	/// The first failure decides the verdict. Cases that were skipped count as failed.
	pub fn mark(&self, problem: &Problem) -> Mark {
		if self.obstacle.is_some() {
			return Mark::nothing(Verdict::Unmarked);
		} else if self.build_error.is_some() {
			return Mark::nothing(Verdict::CompileError);
		}
		let verdicts = || self.runs.iter().map(|run| run.verdict);
		Mark {
			verdict: verdicts().find(|&verdict| verdict != Verdict::Accepted).unwrap_or(Verdict::Accepted),
			passed: verdicts().filter(|&verdict| verdict == Verdict::Accepted).count(),
			score: problem.scoring.score(&self.shares(), problem.settings.points),
		}
	}
}

impl Run {
	fn of(trial: &Trial) -> Run {
		Run {
			verdict: trial.verdict,
			share: trial.share,
			ending: trial.ending,
			output: (trial.output != trial.case.answer).then(|| trial.output.clone()),
			stderr: if trial.failed() { trial.stderr.clone() } else { String::new() },
			mismatch: trial.mismatch.clone(),
		}
	}

	/// The teacher may install it tomorrow.
	fn lacks_module(&self) -> bool {
		self.stderr.contains("ModuleNotFoundError") || self.stderr.contains("ImportError")
	}
}
