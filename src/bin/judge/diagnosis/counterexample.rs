//! Looks for a small input on which a program fails.

use crate::base::random::Random;
use crate::marking::{Examiner, Trial, Verdict};
use crate::problems::cases::Case;
use crate::problems::{Problem, Size, FAIR};
use crate::Result;
use std::time::{Duration, Instant};

/// Once shrinking is done, a smaller failure seldom turns up, so it is not worth a long wait.
const LAST_LOOK: Duration = Duration::from_millis(700);

pub struct Hunter<'a> {
	pub examiner: &'a Examiner<'a>,
	pub problem: &'a Problem,
	pub tried: usize,
}

impl Hunter<'_> {
	/// The first failure among these inputs, judged as strictly as in marking.
	fn first_failure(&mut self, inputs: impl Iterator<Item = String>, deadline: Instant) -> Result<Option<Trial>> {
		for input in inputs.take_while(|_| Instant::now() < deadline) {
			self.tried += 1;
			let trial = self.examiner.attempt(&Case::solved(self.problem, "", input))?;
			if trial.failed() {
				return Ok(Some(trial));
			}
		}
		Ok(None)
	}

	/// Every small input for up to half the time, then random ones.
	pub fn search(&mut self, seed: u64, deadline: Instant) -> Result<Option<Trial>> {
		let (rules, mut random) = (self.problem.rules, Random(seed));
		let has_random = rules.random(&mut random).is_some();
		let half_way = deadline - deadline.saturating_duration_since(Instant::now()) / 2;
		if let Some(found) =
			self.first_failure(rules.ascending().into_iter(), if has_random { half_way } else { deadline })?
		{
			return Ok(Some(found));
		}
		let inputs = std::iter::from_fn(|| rules.random(&mut random));
		self.first_failure(inputs.filter(|input| rules.effort(input) <= FAIR), deadline)
	}

	/// The smallest of these failures that can be trusted even from a glance.
	pub fn smallest(&self, trials: &[Trial]) -> Option<Trial> {
		trials.iter().filter(|trial| is_sure_failure(trial)).min_by_key(|trial| self.size(trial)).cloned()
	}

	/// Cuts pieces off while the failure stays, then tries the inputs that are smaller still.
	pub fn minimise(&mut self, mut found: Trial, deadline: Instant) -> Result<Trial> {
		found = self.shrink(found, deadline)?;
		let enough = deadline.min(Instant::now() + LAST_LOOK);
		for input in self.problem.rules.ascending() {
			if Instant::now() > enough || self.problem.rules.size(&input) >= self.size(&found) {
				break;
			}
			if let Some(smaller) = self.fails_like(&found, input)? {
				return self.shrink(smaller, deadline);
			}
		}
		Ok(found)
	}

	fn shrink(&mut self, mut found: Trial, deadline: Instant) -> Result<Trial> {
		let rules = self.problem.rules;
		'smaller: loop {
			let size = self.size(&found);
			let reductions = rules.reductions(&found.case.input).into_iter().take_while(|_| Instant::now() < deadline);
			for input in reductions.filter(|input| rules.size(input) < size && rules.effort(input) <= FAIR) {
				if let Some(smaller) = self.fails_like(&found, input)? {
					found = smaller;
					continue 'smaller;
				}
			}
			return Ok(found);
		}
	}

	/// Running out of a glance's time counts only for a program already known to hang.
	fn fails_like(&mut self, known: &Trial, input: String) -> Result<Option<Trial>> {
		self.tried += 1;
		let trial = self.examiner.glance(&Case::solved(self.problem, "", input))?;
		Ok((is_sure_failure(&trial) || trial.verdict == known.verdict).then_some(trial))
	}

	fn size(&self, trial: &Trial) -> Size {
		self.problem.rules.size(&trial.case.input)
	}
}

fn is_sure_failure(trial: &Trial) -> bool {
	trial.failed() && trial.verdict != Verdict::TimeLimit
}
