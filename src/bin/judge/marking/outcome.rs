//! How a program's compile and cases went, and the mark that follows.

use crate::base::files;
use crate::build::{self, BuildError};
use crate::model::limits::{Ending, MachineFault};
use crate::model::trial::{Mismatch, Trial};
use crate::model::verdict::{Mark, Verdict};
use crate::problems::Problem;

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
}

pub struct Run {
	pub verdict: Verdict,
	pub ending: Ending,
}

stored! { struct Outcome { build_error, runs, obstacle } }
stored! { struct Run { verdict, ending } }

impl Outcome {
	pub fn refused(build_error: BuildError) -> Outcome {
		let obstacle = matches!(build_error, BuildError::ProgramRemoved).then(build::program_removed);
		Outcome { build_error: Some(build_error), runs: Vec::new(), obstacle }
	}

	pub fn of(trials: &[Trial]) -> Outcome {
		let obstacle = trials.iter().find_map(|trial| match (&trial.mismatch, trial.ending.machine_fault) {
			(Some(Mismatch::CheckerFailed(how)), _) => Some(how.clone()),
			(_, Some(MachineFault::Refused(number))) => {
				Some(refused(files::cause(&std::io::Error::from_raw_os_error(number))))
			}
			_ => None,
		});
		let runs = trials.iter().map(|trial| Run { verdict: trial.verdict, ending: trial.ending }).collect();
		Outcome { build_error: None, runs, obstacle }
	}

	/// Whether the machine cannot have changed it.
	pub fn is_certain(&self) -> bool {
		let is_built_or_refused = self.build_error.iter().all(BuildError::is_certain) && self.obstacle.is_none();
		is_built_or_refused && self.runs.iter().all(|run| run.ending.is_certain())
	}

	pub fn mark(&self, problem: &Problem) -> Mark {
		let verdicts = Vec::from_iter(self.runs.iter().map(|run| run.verdict));
		match (&self.obstacle, &self.build_error) {
			(Some(_), _) => Mark::nothing(Verdict::Unmarked),
			(_, Some(_)) => Mark::nothing(Verdict::CompileError),
			_ => Mark::of(&verdicts, problem.cases.len(), problem.settings.points),
		}
	}
}
