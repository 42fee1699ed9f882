//! Searches for one small change after which a program passes every case. It knows nothing of the problem.
//!
//! The `candidates` are tried in order of likelihood, some hundreds to a compile (`batch`), on the quick cases only.
//! One that survives counts only if it then passes every case as a normal build, and is clean under the sanitizers.

mod batch;
mod candidates;
mod statement_edits;
mod statements;
mod token_edits;

pub use candidates::Leads;

use super::inquiry::Overrun;
use super::sanitizer::{self, Finding};
use super::{Cause, Hint, Inquiry};
use crate::base::{locked, parallel, Result};
use crate::build::{Build, Program};
use crate::marking::Examiner;
use crate::model::outline::Outline;
use crate::model::source::{Language, Source};
use crate::model::trial::{Case, Trial};
use crate::model::verdict::Verdict;
use crate::problems::{Mend, FAIR};
use candidates::Edit;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// No further candidate is begun after this. Proving the last one may take a little more.
const BUDGET: Duration = Duration::from_secs(8);
/// On a busy machine the budget stretches, so that the hint does not depend on what else is running.
const MOST_STRETCH: f64 = 3.0;
/// With fewer, only the plainer edits are tried, and the hint says that the evidence is thin.
const MANY_CASES: usize = 10;
const MOST_TOKENS: usize = 3000;
/// A draft is unoptimised, so it gets a multiple of the time that the program took, and a moment more.
const DRAFT_FACTOR: u32 = 8;
const DRAFT_MOMENT: Duration = Duration::from_millis(15);

#[derive(Clone)]
struct Hurdle {
	case: Arc<Case>,
	time: Duration,
}

pub struct Mended {
	pub hint: Hint,
	pub mend: Mend,
	/// Undefined behaviour that the program had before the edit, and still has, though it now passes.
	pub leftover: Option<Finding>,
}

pub struct Search<'a> {
	inquiry: &'a Inquiry<'a>,
	overrun: Option<&'a Overrun>,
	started: Instant,
	budget: Mutex<Duration>,
	/// The best edit proved so far, with its place among the candidates.
	found: Mutex<Option<(usize, Mended)>>,
}

impl<'a> Search<'a> {
	pub fn new(inquiry: &'a Inquiry, overrun: Option<&'a Overrun>) -> Search<'a> {
		Search {
			inquiry,
			overrun,
			started: Instant::now(),
			budget: Mutex::new(budget(inquiry.program)),
			found: Mutex::default(),
		}
	}

	pub fn run(self, leads: &Leads) -> Result<Option<Mended>> {
		let (outline, hurdles) = (&self.inquiry.outline, self.hurdles());
		let is_searchable = outline.source.language != Language::Rust && outline.tokens.len() <= MOST_TOKENS;
		if !is_searchable || hurdles.is_empty() || !self.cases_can_tell() {
			return Ok(None);
		}
		let mut edits = candidates::all(outline, leads);
		edits.retain(|edit| !self.has_few_cases() || !edit.could_fit_by_chance());
		let numbered: Vec<(usize, &Edit)> = edits.iter().enumerate().collect();
		let batches: Vec<_> = numbered.chunks(batch::size(outline)).collect();
		parallel::map(&batches, self.inquiry.marker.builder.threads_for_each(), |batch| {
			self.try_batch(batch, hurdles.clone())
		})?;
		let found = locked(&self.found).take();
		Ok(found.map(|(_, mended)| mended))
	}

	fn has_few_cases(&self) -> bool {
		self.inquiry.problem.generator().is_none() && self.inquiry.problem.cases.len() < MANY_CASES
	}

	/// A few short answers can be met by chance, and then an edit would point at an innocent line.
	fn cases_can_tell(&self) -> bool {
		let answers: BTreeSet<&str> = self.inquiry.problem.cases.iter().map(|case| case.answer.trim()).collect();
		answers.len() >= 3
			|| answers.iter().map(|answer| answer.len()).sum::<usize>() >= 10
			|| (answers.len() == 2 && self.inquiry.problem.cases.len() >= 6)
	}

	/// The quick cases, the failed ones first. There are none if the program is merely slow.
	fn hurdles(&self) -> Vec<Hurdle> {
		let Inquiry { problem, trials, program, .. } = self.inquiry;
		let is_quick = |case: &Case| problem.rules.map_or(true, |rules| rules.effort(&case.input) <= FAIR / 10);
		let moment = DRAFT_MOMENT * program.language.time_factor();
		let hurdle = |trial: &Trial| Hurdle {
			case: trial.case.clone(),
			time: moment + if trial.answer().is_some() { DRAFT_FACTOR * trial.ending.cpu } else { moment },
		};
		let (mut failed, passed): (Vec<&Trial>, _) =
			trials.iter().filter(|trial| is_quick(&trial.case)).partition(|trial| trial.failed());
		let is_untried =
			|case: &&Arc<Case>| is_quick(case) && trials.iter().all(|trial| !Arc::ptr_eq(&trial.case, case));
		let untried =
			problem.cases.iter().filter(is_untried).map(|case| Hurdle { case: case.clone(), time: 4 * moment });
		if failed.is_empty() {
			let slow = self.inquiry.failures().find(|trial| trial.verdict != Verdict::TimeLimit);
			let last = slow.map(|trial| Hurdle { case: trial.case.clone(), time: problem.allowance.time });
			return last.map(|last| passed.into_iter().map(hurdle).chain([last]).collect()).unwrap_or_default();
		}
		failed.extend(passed);
		failed.into_iter().map(hurdle).chain(untried).collect()
	}

	fn is_wanted(&self, place: usize) -> bool {
		self.started.elapsed() < *locked(&self.budget)
			&& locked(&self.found).as_ref().map_or(true, |(best, _)| place < *best)
	}

	fn try_batch(&self, edits: &[(usize, &Edit)], mut hurdles: Vec<Hurdle>) -> Result<()> {
		let Inquiry { marker, problem, program, outline, .. } = self.inquiry;
		let is_wanted = || self.is_wanted(edits[0].0);
		let (draft, kept) = match batch::build(&marker.builder, outline, &program.recipe, edits, &is_wanted)? {
			Some(built) => built,
			None => return Ok(()),
		};
		*locked(&self.budget) = budget(&draft);
		let mut examiner = marker.examiner(&draft, problem)?;
		for (variant, (place, edit)) in
			kept.into_iter().enumerate().take_while(|(_, (place, _))| self.is_wanted(*place))
		{
			examiner.variant = Some(variant);
			let proved = if clears(&mut examiner, &mut hurdles)? { self.prove(edit)? } else { None };
			let mut found = locked(&self.found);
			if let Some(mended) = proved.filter(|_| found.iter().all(|(best, _)| place < *best)) {
				*found = Some((place, mended));
			}
		}
		Ok(())
	}

	fn prove(&self, edit: &Edit) -> Result<Option<Mended>> {
		let Inquiry { marker, problem, program, outline, .. } = self.inquiry;
		let source = &Source::new(program.language, edit.applied_to(&outline.source.text));
		let quick = match self.quick_cases_if_all_pass(source)? {
			Some(quick) => quick,
			None => return Ok(None),
		};
		let leftover = match sanitizer::build(marker, source, &program.recipe)? {
			Some(built) => {
				sanitizer::first_finding(&mut marker.examiner(&built, problem)?, &Outline::of(source), &quick)?
			}
			None => None,
		};
		// What the program already did on cases that it passed is no fault of an edit elsewhere.
		let old_line = self.overrun.filter(|old| old.is_incidental).and_then(|old| old.finding.line);
		let is_clean = leftover
			.iter()
			.all(|finding| finding.line.map_or(false, |line| Some(line) == old_line && line != edit.line));
		Ok(is_clean.then(|| Mended { hint: self.hint(source, edit), mend: edit.mend, leftover }))
	}

	fn hint(&self, mended: &Source, edit: &Edit) -> Hint {
		let lines = self.inquiry.outline.source.text.lines().zip(mended.text.lines()).zip(1..);
		let changed = lines.filter(|((old, new), _)| old != new).map(|((_, new), number)| (number, new.to_string()));
		let few_cases = self.has_few_cases().then_some(self.inquiry.problem.cases.len());
		Hint::at(edit.line, Cause::Edit { mend: edit.mend, mended: changed.collect(), few_cases })
	}

	/// The cases include any that a hunt has found, which have no name.
	fn quick_cases_if_all_pass(&self, source: &Source) -> Result<Option<Vec<Arc<Case>>>> {
		let Inquiry { marker, problem, program, trials, .. } = self.inquiry;
		let built = match marker.builder.build(source, &program.recipe)? {
			Build::Ready(built) => built,
			Build::Failed(_) => return Ok(None),
		};
		let (mut examiner, mut quick) = (marker.examiner(&built, problem)?, Vec::new());
		for case in
			problem.cases.iter().chain(trials.iter().map(|trial| &trial.case).filter(|case| case.name.is_empty()))
		{
			let trial = examiner.glance_for(case, examiner.time())?;
			if trial.failed() {
				return Ok(None);
			}
			quick.extend((trial.ending.cpu < DRAFT_MOMENT).then_some(trial.case));
		}
		Ok(Some(quick))
	}
}

fn budget(last_built: &Program) -> Duration {
	BUDGET.mul_f64(last_built.slowness.clamp(1.0, MOST_STRETCH))
}

/// The case that stopped one candidate is the likeliest to stop the next, so it moves to the front.
fn clears(examiner: &mut Examiner, hurdles: &mut [Hurdle]) -> Result<bool> {
	for at in 0..hurdles.len() {
		if examiner.glance_for(&hurdles[at].case, hurdles[at].time)?.failed() {
			if hurdles[at].time < examiner.time() {
				hurdles[..=at].rotate_right(1);
			}
			return Ok(false);
		}
	}
	Ok(true)
}
