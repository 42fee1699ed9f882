//! Looks for a small input on which a program fails.

use crate::base::random::Random;
use crate::base::Result;
use crate::marking::{InputUse, Tester};
use crate::model::case::Case;
use crate::model::trial::Trial;
use crate::model::verdict::Verdict;
use crate::problems::{Problem, Rules, Size, FAIR};
use std::sync::Arc;
use std::time::{Duration, Instant};

const SEARCHING: Duration = Duration::from_secs(9);
/// Allowed even to a failure that is found at the last moment.
const MINIMISING: Duration = Duration::from_secs(1);
/// Once shrinking is done, a smaller failure seldom turns up, so it is not worth a long wait.
const LAST_LOOK: Duration = Duration::from_millis(400);

pub struct Hunter<'a> {
	tester: Tester<'a>,
	started: Instant,
	pub tried: usize,
}

/// By the problem's own measure, or else by the length of the text.
pub fn size(problem: &Problem, case: &Case) -> Size {
	let [input, answer] = case.lengths().map(|length| length as usize);
	problem.rules.map_or([input, answer, 0], |rules| rules.size(&case.input))
}

impl<'a> Hunter<'a> {
	pub fn new(tester: Tester<'a>) -> Hunter<'a> {
		Hunter { tester, started: Instant::now(), tried: 0 }
	}

	/// The problem's cases show most mistakes far sooner than a search. The built-in ones that test speed are left out.
	pub fn survey(&mut self) -> Result<Vec<Trial>> {
		let problem = self.tester.problem;
		let mut cases = problem.cases.clone();
		match problem.generator() {
			Some(rules) => cases.retain(|case| rules.effort(&case.input) <= FAIR),
			None => cases.sort_by_cached_key(|case| size(problem, case)),
		}
		let trials = self.tester.attempt_all(&cases, InputUse::Read)?;
		self.tried += trials.len();
		Ok(trials)
	}

	/// As `smallest`, but if none of the trials failed, it searches beyond them.
	pub fn hunt(&mut self, trials: &[Trial], seed: u64) -> Result<Option<Trial>> {
		let deadline = self.started + SEARCHING;
		let found = match self.tester.problem.generator() {
			Some(rules) if trials.iter().all(|trial| !trial.failed()) => self.search(rules, seed, deadline)?,
			_ => None,
		};
		self.smallest_by(&[trials, &Vec::from_iter(found)].concat(), deadline.max(Instant::now() + MINIMISING))
	}

	/// The smallest failure among these trials, made smaller still if the problem is one whose inputs we may make.
	pub fn smallest(&mut self, trials: &[Trial]) -> Result<Option<Trial>> {
		self.smallest_by(trials, Instant::now() + MINIMISING)
	}

	fn smallest_by(&mut self, trials: &[Trial], deadline: Instant) -> Result<Option<Trial>> {
		let problem = self.tester.problem;
		let first = trials.iter().filter(|trial| trial.failed()).min_by_key(|trial| size(problem, &trial.case));
		let (first, rules) = match (first, problem.generator()) {
			(Some(first), Some(rules))
				if first.verdict != Verdict::TimeLimit || rules.effort(&first.case.input) <= FAIR =>
			{
				(first, rules)
			}
			_ => return Ok(first.cloned()),
		};
		let smallest = self.minimise(rules, first.clone(), deadline)?;
		if smallest.verdict != Verdict::TimeLimit || Arc::ptr_eq(&smallest.case, &first.case) {
			return Ok(Some(smallest));
		}
		// Minimising allows each input only a moment, so a TLE must be confirmed with the full time.
		let confirmed = self.tester.attempt(&smallest.case)?;
		Ok(Some(if confirmed.failed() { confirmed } else { first.clone() }))
	}

	/// Every small input for up to half the time, then random ones.
	fn search(&mut self, rules: &dyn Rules, seed: u64, deadline: Instant) -> Result<Option<Trial>> {
		let mut random = Random(seed);
		let half_way = deadline - deadline.saturating_duration_since(Instant::now()) / 2;
		let has_random = rules.random(&mut random).is_some();
		let small = rules.ascending().into_iter().take_while(|_| !has_random || Instant::now() < half_way);
		let random = std::iter::from_fn(|| rules.random(&mut random)).filter(|input| rules.effort(input) <= FAIR);
		for input in small.chain(random).take_while(|_| Instant::now() < deadline) {
			self.tried += 1;
			let trial = self.tester.attempt(&rules.case("", input))?;
			if trial.failed() {
				return Ok(Some(trial));
			}
		}
		Ok(None)
	}

	/// Cuts pieces off while the failure stays, then tries the inputs that are smaller still.
	fn minimise(&mut self, rules: &dyn Rules, found: Trial, deadline: Instant) -> Result<Trial> {
		let found = self.shrink(rules, found, deadline)?;
		let (enough, size) = (deadline.min(Instant::now() + LAST_LOOK), rules.size(&found.case.input));
		for input in
			rules.ascending().into_iter().take_while(|input| Instant::now() < enough && rules.size(input) < size)
		{
			if let Some(smaller) = self.fails_like(&found, &rules.case("", input))? {
				return self.shrink(rules, smaller, deadline);
			}
		}
		Ok(found)
	}

	fn shrink(&mut self, rules: &dyn Rules, mut found: Trial, deadline: Instant) -> Result<Trial> {
		'smaller: loop {
			let size = rules.size(&found.case.input);
			let reductions = rules.reductions(&found.case.input).into_iter().take_while(|_| Instant::now() < deadline);
			for input in reductions.filter(|input| rules.size(input) < size && rules.effort(input) <= FAIR) {
				if let Some(smaller) = self.fails_like(&found, &rules.case("", input))? {
					found = smaller;
					continue 'smaller;
				}
			}
			return Ok(found);
		}
	}

	/// Running out of a quick run's time counts only for a program already known to hang.
	fn fails_like(&mut self, known: &Trial, case: &Arc<Case>) -> Result<Option<Trial>> {
		self.tried += 1;
		let trial = self.tester.quick_run(case)?;
		let is_sure = trial.failed() && trial.verdict != Verdict::TimeLimit;
		Ok((is_sure || trial.verdict == known.verdict).then_some(trial))
	}
}
