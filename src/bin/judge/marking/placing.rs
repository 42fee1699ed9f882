//! Tells which problem a program is for by what it prints.

use super::{Examiner, Marker};
use crate::base::{console, parallel, text, Result};
use crate::build::Build;
use crate::intake::{FileId, Fit, Found, Homework};
use crate::model::limits::Excess;
use crate::model::outline::Outline;
use crate::model::source::Source;
use crate::model::streams::Streams;
use crate::model::trial::Trial;
use crate::model::verdict::Verdict;
use crate::problems::{Catalogue, Problem, ProblemId};
use std::collections::{HashMap, HashSet};

/// Cases run from cheap to costly, so these few are quick: a built-in problem's get a quarter of the time.
const MOST_ANSWERS: usize = 6;

messages! {
	trying(done, all) "tried {done} of {all} unnamed programs" "已试运行 {done}/{all} 份看不出题目的程序"
}

/// A text that compiles is taken as a program.
pub fn with_texts_that_compile(files: Vec<Found>, examiner: &dyn Examiner) -> Vec<Found> {
	let compiles = |file: &Found| file.misnamed_source().map_or(false, |source| examiner.is_program(&source));
	files.into_iter().map(|file| if compiles(&file) { file.taken_as_program() } else { file }).collect()
}

/// Of these files, only a program whose name tells no problem is run.
pub fn trial_runs(
	examiner: &dyn Examiner,
	homework: &Homework,
	files: impl Iterator<Item = FileId>,
	jobs: usize,
) -> Result<HashMap<FileId, Fit>> {
	let unnamed: Vec<FileId> = files.filter(|&id| !homework.worth_trying(id).is_empty()).collect();
	let counter = console::Counter::up_to(unnamed.len(), trying);
	let run = |&id: &FileId| {
		let fit =
			examiner.best_fit(homework.catalogue, &homework.class.files[id].source(), &homework.worth_trying(id))?;
		Ok(counter.after(fit.map(|fit| (id, fit))))
	};
	Ok(parallel::map(&unnamed, jobs, run)?.into_iter().flatten().collect())
}

/// The one of these problems on which the program does best. A full set of answers ends the search.
pub fn best_fit(
	marker: &Marker,
	catalogue: &Catalogue,
	source: &Source,
	problems: &[ProblemId],
) -> Result<Option<Fit>> {
	let mut fits = Vec::new();
	for &id in problems {
		let problem = marker.problem(catalogue, catalogue.within_smallest_bounds(id))?;
		if problem.obstacle.is_some() || problem.cases.is_empty() {
			continue;
		}
		let key = marker.key(source, &problem, "share")?;
		let percent = match marker.cache.get(key) {
			Some(percent) => percent,
			None => {
				let Share { percent, is_certain } = share(marker, source, &problem)?;
				if is_certain {
					marker.cache.put(key, &percent);
				}
				percent
			}
		};
		fits.push(Fit { problem: id, percent });
		if percent == 100 {
			break;
		}
	}
	Ok(clear_best(&fits))
}

fn clear_best(fits: &[Fit]) -> Option<Fit> {
	let best = *fits.iter().max_by_key(|fit| fit.percent)?;
	(best.percent > 0 && fits.iter().filter(|fit| fit.percent == best.percent).count() == 1).then_some(best)
}

/// How many a program gives of a problem's first few different answers.
struct Share {
	percent: usize,
	is_certain: bool,
}

fn share(marker: &Marker, source: &Source, problem: &Problem) -> Result<Share> {
	let build = marker.build(source, problem)?;
	let mut tester = match &*build {
		Build::Ready(program) => marker.tester(program, problem)?,
		Build::Failed(build_error) => return Ok(Share { percent: 0, is_certain: build_error.is_certain() }),
	};
	// The wrong files lose the mark, but still show what the program is for.
	let outline = Outline::of(source);
	if tester.streams.are_missed_by(&outline) {
		tester.streams = Streams::used_by(&outline);
	}
	let mut seen = HashSet::new();
	let cases: Vec<_> =
		problem.cases.iter().filter(|case| seen.insert(case.answer.trim())).take(MOST_ANSWERS).collect();
	let is_cheap = problem.is_built_in() && problem.has_input();
	let (mut given, mut is_certain, time) = (Vec::new(), true, tester.time() / 4);
	for case in &cases {
		let trial = if is_cheap { tester.run_within(case, time)? } else { tester.attempt(case)? };
		given.extend(gives_the_answer(&trial).then(|| case.answer.trim()));
		is_certain &= trial.ending.is_certain() && !(is_cheap && trial.ending.excess == Some(Excess::Wall));
		if matches!(trial.verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit) {
			break;
		}
	}
	let percent = if may_be_chance(&given, cases.len()) { 0 } else { 100 * given.len() / cases.len() };
	Ok(Share { percent, is_certain })
}

/// Given nonsense, a program for any problem may print 0 or 1, and now and then another small number.
fn may_be_chance(given: &[&str], cases: usize) -> bool {
	let telling: Vec<_> = given.iter().filter(|answer| !["0", "1"].contains(answer)).collect();
	match telling[..] {
		[] => given.len() < cases,
		[only] => only.parse::<u8>().is_ok() && 2 * given.len() < cases,
		_ => false,
	}
}

/// A prompt, spacing or letter case loses the mark, but still shows what the program is for.
pub fn gives_the_answer(trial: &Trial) -> bool {
	let (output, answer) = (text::folded(&trial.output), text::folded(&trial.case.answer));
	let is_prompt = |before: &str| !before.ends_with(|last: char| last.is_ascii_digit());
	trial.verdict == Verdict::Accepted || !answer.is_empty() && output.strip_suffix(&answer).map_or(false, is_prompt)
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::base::ids::Id;

	#[test]
	fn a_tie_settles_nothing() {
		let best = |percents: [usize; 3]| {
			clear_best(&[0, 1, 2].map(|problem| Fit { problem: ProblemId::at(problem), percent: percents[problem] }))
		};
		assert_eq!(
			[[50, 50, 20], [0, 0, 0], [20, 20, 50]].map(|it| best(it).map(|fit| fit.problem.place())),
			[None, None, Some(2)]
		);
	}

	#[test]
	fn a_few_small_numbers_prove_nothing() {
		assert!(may_be_chance(&[], 6) && may_be_chance(&["0", "1"], 3) && may_be_chance(&["0", "2"], 6));
		assert!(!may_be_chance(&["0", "1"], 2) && !may_be_chance(&["2", "12"], 6) && !may_be_chance(&["12\n21"], 6));
	}
}
