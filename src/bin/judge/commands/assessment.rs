//! All that is found out about one program: its mark, and what to tell its author.

use crate::base::messages::Hint;
use crate::build::compiler::{self, Build};
use crate::diagnosis::counterexample::Hunter;
use crate::diagnosis::hints;
use crate::marking::{Allowance, Examiner, Mark, Trial, Verdict};
use crate::model::language::Source;
use crate::problems::cases::Suite;
use crate::problems::Evidence;
use crate::run::workshop::Workshop;
use crate::{report, Result};
use std::time::{Duration, Instant};

const MINIMISING: Duration = Duration::from_millis(700);

pub struct Assessment {
	pub mark: Mark,
	pub hint: Option<Hint>,
	/// The compiler's errors, or a failing input; empty for a right program.
	pub explanation: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Explain {
	FirstFailure,
	SmallFailure,
}

pub struct Assessor<'a> {
	pub workshop: &'a Workshop,
	pub allowance: Allowance,
	pub explain: Explain,
}

impl Assessor<'_> {
	/// `report` hears of each case as soon as it is done.
	pub fn assess(
		&self,
		source: &Source,
		suite: &Suite,
		report: impl FnMut(&Trial) -> Result<()>,
	) -> Result<Assessment> {
		let program = match compiler::build(self.workshop, source)? {
			Build::Ready(program) => program,
			Build::Failed(errors) => {
				let (mark, hint) = (Mark::nothing(Verdict::CompileError), hints::for_compile_error(source, &errors));
				return Ok(Assessment { mark, hint, explanation: report::compile_errors(&errors) });
			}
		};
		let examiner = &Examiner { workshop: self.workshop, program: &program, allowance: self.allowance };
		let marked = examiner.mark(suite.marked(), report)?;
		let mark = Mark::of(&marked, suite.marked().len());
		let first = match marked.iter().find(|trial| trial.failed()) {
			Some(first) => first.clone(),
			None => return Ok(Assessment { mark, hint: None, explanation: String::new() }),
		};
		let trials = &if suite.teachers.is_some() { examiner.survey(&suite.built_in)? } else { marked };
		let hint = hints::for_behaviour(examiner, suite, &Evidence { source, verdict: mark.verdict, trials })?;
		let explanation = match self.explain {
			Explain::FirstFailure => report::first_failure(&first),
			Explain::SmallFailure => {
				let mut hunter = Hunter { examiner, problem: suite.problem, tried: 0 };
				let shown = match hunter.smallest(trials) {
					Some(small) => hunter.minimise(small, Instant::now() + MINIMISING)?,
					None => first,
				};
				report::counterexample(suite.problem, &shown)
			}
		};
		Ok(Assessment { mark, hint, explanation })
	}
}
