//! Puts the means together, and decides which of their findings to believe.

use super::one_edit::{Leads, Mended, Search};
use super::sanitizer::{self, Finding};
use super::small_input::size;
use super::warnings::{self, Suspect};
use super::{ending, form, Cause, Depth, Hint, Undefined, Warned};
use crate::base::system::Exit;
use crate::base::Result;
use crate::build::Program;
use crate::marking::Marker;
use crate::model::outline::Outline;
use crate::model::source::Source;
use crate::model::trial::{Case, Trial};
use crate::model::verdict::Verdict;
use crate::problems::{Evidence, Mistake, Origin, Problem, Rules};
use std::sync::Arc;
use std::time::Duration;

/// So many failing cases of each end, the smallest and the largest, are run under the sanitizers.
const SANITIZED_FAILURES: usize = 3;
/// A passed case that took longer is not worth running again under them.
const QUICK: Duration = Duration::from_millis(15);
/// A sanitized run takes several milliseconds just to start, so of more passed cases only a spread is run.
const MOST_SANITIZED_PASSES: usize = 40;
const MOST_HINTS: usize = 3;
const MOST_WITNESSES: usize = 60;

pub struct Inquiry<'a> {
	pub(super) marker: &'a Marker<'a>,
	pub(super) problem: &'a Problem,
	pub(super) program: &'a Program,
	pub(super) outline: Outline<'a>,
	/// The smallest case first.
	pub(super) trials: Vec<Trial>,
}

/// What the sanitizers found on a failing case.
pub struct Overrun {
	pub finding: Finding,
	/// It happens on the smallest cases that pass, too, so it may not be why others fail.
	pub is_incidental: bool,
}

impl<'a> Inquiry<'a> {
	pub fn new(
		marker: &'a Marker,
		source: &'a Source,
		problem: &'a Problem,
		program: &'a Program,
		trials: &[Trial],
	) -> Inquiry<'a> {
		let mut trials = trials.to_vec();
		sort(problem, &mut trials);
		Inquiry { marker, problem, program, outline: Outline::of(source), trials }
	}

	pub(super) fn failures(&self) -> impl DoubleEndedIterator<Item = &Trial> {
		self.trials.iter().filter(|trial| trial.failed())
	}

	pub fn hints(&self, depth: Depth) -> Result<Vec<Hint>> {
		let smallest = match self.failures().next() {
			Some(smallest) => smallest,
			None if depth == Depth::Thorough => return self.caution(),
			None => return Ok(Vec::new()),
		};
		if let Some(hint) = ending::whole_story(&self.outline, self.problem, &self.trials) {
			return Ok(vec![hint]);
		}
		let suspects = warnings::suspects(&self.outline, &self.program.warnings);
		let form = form::of(&self.outline, &self.trials).filter(|_| self.problem.checker.is_none());
		let exception = ending::exception(self.program.language, smallest);
		let mistake = if form.is_none() { self.imitated()? } else { None };
		let is_explained = form.is_some() && self.failures().all(|trial| trial.verdict == Verdict::WrongAnswer);
		let overrun =
			if !is_explained && (depth == Depth::Thorough || self.suggests_overrun()) { self.overrun()? } else { None };
		let undefined = overrun.as_ref().map(|overrun| self.undefined(&overrun.finding)).transpose()?;

		let is_settled = form.as_ref().map_or(false, |form| form.line.is_some())
			|| matches!(undefined, Some(Hint { cause: Cause::Undefined { right_within: Some(_), .. }, .. }));
		let lines = suspects.iter().map(|suspect| &suspect.hint).chain(&undefined).chain(&exception);
		let leads = Leads {
			lines: lines.filter_map(|hint| hint.line).collect(),
			mends: mistake.map_or(&[], |mistake| mistake.mended_by),
		};
		let mended = if depth == Depth::Thorough && !is_settled {
			Search::new(self, overrun.as_ref()).run(&leads)?
		} else {
			None
		};
		let findings = Findings { suspects, form, exception, mistake, undefined, mended };
		let mut hints = findings.believed();
		hints.extend(ending::symptom(&self.outline, self.problem, &self.trials).filter(|_| hints.is_empty()));
		Ok(hints)
	}

	/// A crash, or failures only among the largest third of the cases.
	fn suggests_overrun(&self) -> bool {
		let has_crashed =
			|trial: &Trial| trial.verdict == Verdict::RuntimeError && matches!(trial.ending.exit, Exit::Crash(_));
		let passed = self.trials.iter().take_while(|trial| !trial.failed()).count();
		let is_right_when_small = passed >= SANITIZED_FAILURES && 3 * passed >= 2 * self.trials.len();
		self.failures().any(has_crashed)
			|| (is_right_when_small && self.failures().any(|trial| trial.verdict != Verdict::TimeLimit))
	}

	fn quick_passes(&self) -> impl Iterator<Item = &Arc<Case>> {
		self.trials.iter().filter(|trial| !trial.failed() && trial.ending.cpu < QUICK).map(|trial| &trial.case)
	}

	fn caution(&self) -> Result<Vec<Hint>> {
		// The sanitizers do not see this one.
		for Suspect { hint, is_sure } in warnings::suspects(&self.outline, &self.program.warnings) {
			if let (Cause::Warned(Warned::Uninitialised(name)), true) = (hint.cause, is_sure) {
				return Ok(vec![Hint::at(hint.line, Cause::Lucky(Undefined::Uninitialised(name)))]);
			}
		}
		// However long the largest case takes, it is the likeliest to overrun an array.
		let spread = self.quick_passes().step_by(self.trials.len() / MOST_SANITIZED_PASSES + 1);
		let cases = spread.chain(self.trials.last().map(|trial| &trial.case));
		let finding = match sanitizer::build(self.marker, self.outline.source, &self.program.recipe)? {
			Some(program) => {
				sanitizer::first_finding(&mut self.marker.examiner(&program, self.problem)?, &self.outline, cases)?
			}
			None => None,
		};
		// The sanitizers' larger frames can overflow a stack that is enough without them.
		let finding = finding.filter(|finding| finding.what != Undefined::TooDeep);
		Ok(Vec::from_iter(finding.map(|Finding { line, what }| Hint::at(line, Cause::Lucky(what)))))
	}

	fn overrun(&self) -> Result<Option<Overrun>> {
		let program = match sanitizer::build(self.marker, self.outline.source, &self.program.recipe)? {
			Some(program) => program,
			None => return Ok(None),
		};
		let examiner = &mut self.marker.examiner(&program, self.problem)?;
		let failures: Vec<_> = self.failures().map(|trial| &trial.case).collect();
		let (smallest, rest) = failures.split_at(failures.len().min(SANITIZED_FAILURES));
		let cases = smallest.iter().chain(rest.iter().rev().take(SANITIZED_FAILURES)).copied();
		let finding = match sanitizer::first_finding(examiner, &self.outline, cases)? {
			Some(finding) => finding,
			None => return Ok(None),
		};
		let on_passes =
			sanitizer::first_finding(examiner, &self.outline, self.quick_passes().take(SANITIZED_FAILURES))?;
		let is_incidental = on_passes.map_or(false, |other| other.line == finding.line);
		Ok(Some(Overrun { finding, is_incidental }))
	}

	fn undefined(&self, Finding { line, what }: &Finding) -> Result<Hint> {
		let is_overrun =
			matches!(what, Undefined::Index { index: 0.., .. } | Undefined::OutsideArray(_) | Undefined::Trapped);
		let mut right_within = None;
		if let (true, Origin::BuiltIn { narrower: Some(narrower), .. }) = (is_overrun, &self.problem.origin) {
			let mut examiner = self.marker.examiner(self.program, self.problem)?;
			let mut verdicts = narrower.cases.iter().map(|case| examiner.glance(case).map(|trial| trial.failed()));
			right_within =
				verdicts.find(|failed| failed != &Ok(false)).transpose()?.map_or(Some(narrower.bounds), |_| None);
		}
		Ok(Hint::at(*line, Cause::Undefined { what: what.clone(), right_within }))
	}

	/// The one known mistake that the program behaves like, if there is just one.
	fn imitated(&self) -> Result<Option<&'static Mistake>> {
		let fitting =
			|rules: &dyn Rules, trials: &[Trial]| rules.mistakes(&Evidence { source: self.outline.source, trials });
		let (rules, mut mistakes) = match self.problem.rules {
			Some(rules) => (rules, fitting(rules, &self.trials)),
			None => return Ok(None),
		};
		if self.problem.generator().is_none() && !mistakes.is_empty() {
			let confirmed = fitting(rules, &self.with_witnesses(rules)?);
			mistakes.retain(|mistake| confirmed.contains(mistake));
		}
		Ok(mistakes.first().copied().filter(|_| mistakes.len() == 1))
	}

	/// A teacher's few cases fit many mistakes by chance. Built-in inputs within the same bounds can rule those out.
	fn with_witnesses(&self, rules: &dyn Rules) -> Result<Vec<Trial>> {
		let extents: Vec<_> = self.problem.cases.iter().map(|case| rules.extent(&case.input)).collect();
		let is_within = |input: &String| {
			let extent = rules.extent(input);
			(0..extent.len()).all(|part| extents.iter().any(|teachers| teachers[part] >= extent[part]))
		};
		let inputs: Vec<String> = rules.ascending().into_iter().filter(is_within).collect();
		let (mut examiner, mut trials) = (self.marker.examiner(self.program, self.problem)?, self.trials.clone());
		for input in inputs.iter().step_by(inputs.len() / MOST_WITNESSES + 1) {
			trials.extend(
				Some(examiner.glance(&rules.case("", input.clone()))?)
					.filter(|trial| trial.verdict != Verdict::TimeLimit),
			);
		}
		sort(self.problem, &mut trials);
		Ok(trials)
	}
}

/// A long, thin board counts as large, since it overruns small arrays as a large one does.
fn sort(problem: &Problem, trials: &mut [Trial]) {
	let reach =
		|case: &Case| problem.rules.map(|rules| rules.extent(&case.input)).map(|[one, other, _]| one.max(other));
	trials.sort_by_cached_key(|trial| (reach(&trial.case), size(problem, &trial.case)));
}

struct Findings {
	suspects: Vec<Suspect>,
	form: Option<Hint>,
	exception: Option<Hint>,
	mistake: Option<&'static Mistake>,
	undefined: Option<Hint>,
	mended: Option<Mended>,
}

impl Findings {
	/// An edit that mends the program overrules whatever does not fit it.
	fn believed(self) -> Vec<Hint> {
		let Findings { suspects, form, exception, mistake, undefined, mended } = self;
		let mistake = mistake.filter(|mistake| mended.iter().all(|mended| mistake.mended_by.contains(&mended.mend)));
		let fits = |suspect: &Suspect| match &mended {
			Some(mended) => suspect.hint.line == mended.hint.line && suspect.is_mended_by(mended.mend),
			None => suspect.is_sure && mistake.is_none(),
		};
		let warning = suspects.into_iter().find(fits).map(|suspect| suspect.hint);
		let form = form.filter(|_| warning.is_none() || mended.is_none());
		let (edit, leftover) = mended.map_or((None, None), |mended| (Some(mended.hint), mended.leftover));
		let repeats_warning = |hint: &Hint| warning.as_ref().map_or(false, |warning| warning.line == hint.line);
		let undefined = undefined.filter(|hint| leftover.is_none() && !repeats_warning(hint));
		let caution = leftover.map(|Finding { line, what }| Hint::at(line, Cause::Lucky(what)));
		let imitation = mistake.map(|mistake| Hint::at(None, Cause::Imitates(mistake)));
		[warning, form, imitation, exception, undefined, edit, caution].into_iter().flatten().take(MOST_HINTS).collect()
	}
}
