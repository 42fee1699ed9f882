//! Searches for one small change after which a program passes every case. It knows nothing of the problem.
//!
//! The `edits` are tried in order of likelihood, some hundreds to a compile (`batch`), on the quick cases only.
//! One that survives counts only if it then passes every case as a normal build, brings no new warning, and is clean
//! under the sanitizers. If none does, but one that other evidence points to fixes some cases and breaks none, the
//! search goes on from there.

use super::diagnoser::Overrun;
use super::hint::FixedLine;
use super::{sanitizer, small_input, Diagnoser, Hint};
use crate::base::{locked, parallel, Result};
use crate::build::{Build, Program};
use crate::edits::{self, batch, Edit, Leads};
use crate::marking::Tester;
use crate::model::case::Case;
use crate::model::cause::{self, EditKind};
use crate::model::outline::Outline;
use crate::model::source::{Language, Source};
use crate::model::trial::Trial;
use crate::model::verdict::Verdict;
use crate::problems::FAIR;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// No further candidate is begun after this. Proving the last one may take a little more.
const BUDGET: Duration = Duration::from_secs(8);
/// On a busy machine the budget stretches, so that the hint does not depend on what else is running.
pub const MOST_STRETCH: f64 = 3.0;
/// With fewer, only the plainer edits are tried, and the hint says that the evidence is thin.
const MANY_CASES: usize = 10;
/// In bytes.
pub const QUICK_INPUT: u64 = 20_000;
const MOST_TOKENS: usize = 3000;
/// A draft is unoptimised, so it gets a multiple of the time that the program took, and a moment more.
const DRAFT_FACTOR: u32 = 8;
const DRAFT_MOMENT: Duration = Duration::from_millis(15);

/// An edit brings these by the way in which it is written, and not by what it does.
const HARMLESS_WARNINGS: [&str; 3] = ["misleading-indentation]", "empty-body]", "shadow]"];

#[derive(Clone)]
struct TimedCase {
	case: Arc<Case>,
	time: Duration,
	was_passed: bool,
}

#[derive(Default)]
pub struct Fix {
	/// One or two.
	pub edits: Vec<Hint>,
	/// Undefined behaviour that the program had before the edit, and still has, though it now passes.
	pub leftover: Option<Hint>,
}

struct EditSearch<'a> {
	diagnoser: &'a Diagnoser<'a>,
	overrun: Option<&'a Overrun>,
	leads: &'a Leads,
	/// The source, after `earlier` if there is one.
	outline: &'a Outline<'a>,
	earlier: Option<&'a Edit>,
	started: Instant,
	budget: Mutex<Duration>,
	/// The best edit proved so far, with its place among the candidates.
	found: Mutex<Option<(usize, Fix)>>,
	/// Edits that break no case, each with its place and the number of cases that still fail.
	partial: Mutex<Vec<(usize, usize, Edit)>>,
}

pub fn search(diagnoser: &Diagnoser, overrun: Option<&Overrun>, leads: &Leads) -> Result<Option<Fix>> {
	let (started, outline) = (Instant::now(), &diagnoser.outline);
	let is_searchable = outline.source.language != Language::Rust && outline.tokens.len() <= MOST_TOKENS;
	if !is_searchable || !cases_can_tell(diagnoser) {
		return Ok(None);
	}
	let search = |outline, earlier| {
		let (budget, found, partial) = (Mutex::new(budget(diagnoser.program)), Mutex::default(), Mutex::default());
		EditSearch { diagnoser, overrun, leads, outline, earlier, started, budget, found, partial }
	};
	let first = search(outline, None);
	let found = first.run()?;
	let best =
		locked(&first.partial).iter().min_by_key(|(failing, place, _)| (*failing, *place)).map(|it| it.2.clone());
	match best.filter(|_| found.is_none()) {
		Some(edit) => {
			let source = Source::new(outline.source.language, edit.applied_to(&outline.source.text));
			EditSearch { outline: &Outline::of(&source), earlier: Some(&edit), ..search(outline, None) }.run()
		}
		None => Ok(found),
	}
}

/// A few short answers can be met by chance, and then an edit would point at an innocent line.
fn cases_can_tell(Diagnoser { problem, .. }: &Diagnoser) -> bool {
	let answers: BTreeSet<&str> = problem.cases.iter().map(|case| case.answer.trim()).collect();
	answers.len() >= 3
		|| answers.iter().map(|answer| answer.len()).sum::<usize>() >= 10
		|| (answers.len() == 2 && problem.cases.len() >= 6)
}

impl EditSearch<'_> {
	fn run(&self) -> Result<Option<Fix>> {
		let (mut edits, cases) = (edits::all(self.outline, self.leads), self.cases());
		let is_plausible =
			|edit: &Edit| !edit.could_fit_by_chance() || !(self.has_few_cases() || self.earlier.is_some());
		let addresses_cause =
			|edit: &Edit| self.earlier.is_some() || self.leads.only.map_or(true, |only| only.contains(&edit.kind));
		edits.retain(|edit| !cases.is_empty() && is_plausible(edit) && addresses_cause(edit));
		let numbered: Vec<(usize, &Edit)> = edits.iter().enumerate().collect();
		// The fix is usually among the likeliest few, and a small batch compiles sooner.
		let size = batch::size(self.outline);
		let (likeliest, rest) = numbered.split_at((size / 5).min(numbered.len()));
		let batches: Vec<_> = likeliest.chunks(size).chain(rest.chunks(size)).collect();
		let threads = self.diagnoser.marker.builder.threads_for_each();
		parallel::map(&batches, threads, |batch| self.try_batch(batch, cases.clone()))?;
		Ok(locked(&self.found).take().map(|(_, fix)| fix))
	}

	fn has_few_cases(&self) -> bool {
		!self.diagnoser.problem.is_built_in() && self.diagnoser.problem.cases.len() < MANY_CASES
	}

	/// If the form explains every failure, the edit must fix the form. Otherwise it need only fix the values.
	fn fails(&self, trial: &Trial) -> bool {
		self.diagnoser.is_wrong(trial) || (trial.failed() && self.diagnoser.form.explains_all)
	}

	/// The quick cases, the failed ones first. There are none if the program is merely slow.
	fn cases(&self) -> Vec<TimedCase> {
		let Diagnoser { problem, trials, program, .. } = self.diagnoser;
		let is_quick = |case: &Case| match problem.rules {
			Some(rules) => rules.effort(&case.input) <= FAIR / 10,
			None => case.lengths()[0] <= QUICK_INPUT,
		};
		let moment = DRAFT_MOMENT * program.language.time_factor();
		let timed = |trial: &Trial| TimedCase {
			case: trial.case.clone(),
			time: moment + if trial.answer().is_some() { DRAFT_FACTOR * trial.ending.cpu } else { moment },
			was_passed: !self.fails(trial),
		};
		let (mut failed, passed): (Vec<&Trial>, _) =
			trials.iter().filter(|trial| is_quick(&trial.case)).partition(|trial| self.fails(trial));
		let is_untried =
			|case: &&Arc<Case>| is_quick(case) && trials.iter().all(|trial| !Arc::ptr_eq(&trial.case, case));
		let untried = problem.cases.iter().filter(is_untried).map(|case| TimedCase {
			case: case.clone(),
			time: 4 * moment,
			was_passed: false,
		});
		if failed.is_empty() {
			let slow = self.diagnoser.failures().find(|trial| trial.verdict != Verdict::TimeLimit);
			let last = slow.map(|trial| TimedCase {
				case: trial.case.clone(),
				time: problem.settings.allowance.time,
				was_passed: false,
			});
			return last.map(|last| passed.into_iter().map(timed).chain([last]).collect()).unwrap_or_default();
		}
		failed.extend(passed);
		failed.into_iter().map(timed).chain(untried).collect()
	}

	fn is_wanted(&self, place: usize) -> bool {
		self.started.elapsed() < *locked(&self.budget)
			&& locked(&self.found).as_ref().map_or(true, |(best, _)| place < *best)
	}

	fn try_batch(&self, edits: &[(usize, &Edit)], mut cases: Vec<TimedCase>) -> Result<()> {
		let Diagnoser { marker, problem, program, .. } = self.diagnoser;
		let is_wanted = || self.is_wanted(edits[0].0);
		let (draft, kept) = match batch::build(&marker.builder, self.outline, &program.recipe, edits, &is_wanted)? {
			Some(built) => built,
			None => return Ok(()),
		};
		*locked(&self.budget) = budget(&draft);
		let mut tester = marker.tester(&draft, problem)?;
		for (variant, (place, edit)) in
			kept.into_iter().enumerate().take_while(|(_, (place, _))| self.is_wanted(*place))
		{
			tester.variant = Some(variant);
			let may_be_first_of_two =
				self.earlier.is_none() && self.leads.point_to(edit) && !edit.could_fit_by_chance();
			match self.still_failing(&mut tester, &mut cases, may_be_first_of_two)? {
				Some(0) => {
					let (proved, mut found) = (self.prove(edit)?, locked(&self.found));
					if let Some(fix) = proved.filter(|_| found.iter().all(|(best, _)| place < *best)) {
						*found = Some((place, fix));
					}
				}
				Some(failing) => locked(&self.partial).push((failing, place, edit.clone())),
				None => {}
			}
		}
		Ok(())
	}

	/// `None` if the edit is of no use. The case that stopped one is the likeliest to stop the next, so it moves to the front.
	fn still_failing(
		&self,
		tester: &mut Tester,
		cases: &mut [TimedCase],
		may_be_partial: bool,
	) -> Result<Option<usize>> {
		let (mut failing, before) = (0, cases.iter().filter(|timed| !timed.was_passed).count());
		for at in 0..cases.len() {
			let trial = tester.run_within(&cases[at].case, cases[at].time)?;
			failing += usize::from(self.fails(&trial));
			if self.fails(&trial) && (!may_be_partial || cases[at].was_passed || trial.verdict == Verdict::TimeLimit) {
				if cases[at].time < tester.time() {
					cases[..=at].rotate_right(1);
				}
				return Ok(None);
			}
		}
		Ok((failing < before).then_some(failing))
	}

	fn prove(&self, edit: &Edit) -> Result<Option<Fix>> {
		let Diagnoser { marker, problem, program, .. } = self.diagnoser;
		let source = &Source::new(program.language, edit.applied_to(&self.outline.source.text));
		let quick = match self.quick_cases_if_all_pass(source)? {
			Some(quick) => quick,
			None => return Ok(None),
		};
		let leftover = match sanitizer::build(marker, source, &program.recipe)? {
			Some(built) => {
				let cases = sanitizer::spread(quick);
				sanitizer::first_finding(&mut marker.tester(&built, problem)?, &Outline::of(source), &cases)?
			}
			None => None,
		};
		// What the program already did on cases that it passed is no fault of an edit elsewhere.
		let old_line = self.overrun.filter(|old| old.is_incidental).and_then(|old| old.hint.line);
		let is_clean =
			leftover.iter().all(|hint| old_line.is_some() && hint.line == old_line && old_line != Some(edit.line));
		Ok(is_clean.then(|| Fix { edits: self.hints(source, edit), leftover }))
	}

	fn hints(&self, fixed: &Source, edit: &Edit) -> Vec<Hint> {
		let lines = self.diagnoser.outline.source.text.lines().zip(fixed.text.lines()).zip(1..);
		let fix =
			lines.filter(|((old, new), _)| old != new).map(|((_, new), number)| FixedLine { number, text: new.into() });
		let hint = |edit: &Edit| Hint::at(edit.line, edit.kind.cause());
		let is_by_token = matches!(edit.kind, EditKind::Operator | EditKind::Number | EditKind::Name);
		let places = if is_by_token { edit.places(&self.outline.source.text) } else { 1 };
		let mut hints = match self.earlier {
			Some(first) if first.line == edit.line && edit.kind == EditKind::Declaration => {
				vec![hint(edit).saying(&cause::ONE_CHANGE)]
			}
			Some(first) if first.line == edit.line => {
				vec![hint(edit).with([places + 1]).saying(&cause::SEVERAL_PLACES)]
			}
			Some(first) => [[first, edit], [edit, first]]
				.map(|[one, other]| hint(one).with([other.line]).saying(&cause::ONE_OF_TWO_CHANGES))
				.into(),
			None if !self.diagnoser.form.hints.is_empty() && !self.diagnoser.form.explains_all => {
				vec![hint(edit).saying(&cause::ONE_CHANGE_FOR_VALUES)]
			}
			None if edit.kind == EditKind::Insertion => vec![hint(edit).saying(&cause::ONE_MORE_STATEMENT)],
			None if places > 1 => vec![hint(edit).with([places]).saying(&cause::SEVERAL_PLACES)],
			None => vec![hint(edit).saying(&cause::ONE_CHANGE)],
		};
		let last = hints.len() - 1;
		hints[last].fix = fix.collect();
		hints[last].footnote = self.has_few_cases().then_some(&cause::FEW_CASES);
		hints
	}

	/// The cases include any that a hunt has found, which have no name.
	fn quick_cases_if_all_pass(&self, source: &Source) -> Result<Option<Vec<Arc<Case>>>> {
		let Diagnoser { marker, problem, program, trials, .. } = self.diagnoser;
		let built = match marker.builder.build(source, &program.recipe)? {
			Build::Ready(built) if !has_new_warning(program, &built) => built,
			_ => return Ok(None),
		};
		let (mut tester, mut quick) = (marker.tester(&built, problem)?, Vec::new());
		for case in
			problem.cases.iter().chain(trials.iter().map(|trial| &trial.case).filter(|case| case.name.is_empty()))
		{
			let trial = tester.run_within(case, tester.time())?;
			if self.fails(&trial) {
				return Ok(None);
			}
			quick.extend((trial.ending.cpu < DRAFT_MOMENT).then_some(trial.case));
		}
		quick.sort_by_cached_key(|case| small_input::rank(problem, case));
		Ok(Some(quick))
	}
}

fn budget(last_built: &Program) -> Duration {
	BUDGET.mul_f64(last_built.slowness.clamp(1.0, MOST_STRETCH))
}

/// GCC ends each warning with the option that asks for it.
fn has_new_warning(before: &Program, after: &Program) -> bool {
	let count = |program: &Program, option| program.warnings.iter().filter(|it| it.text.ends_with(option)).count();
	let mut options = after.warnings.iter().filter_map(|warning| Some(warning.text.rsplit_once("[-W")?.1));
	options.any(|option| !HARMLESS_WARNINGS.contains(&option) && count(after, option) > count(before, option))
}
