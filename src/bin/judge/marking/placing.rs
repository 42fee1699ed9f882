//! Tells which problem a program is for by what it prints.

use super::Marker;
use crate::base::{console, locked, parallel, text, Result};
use crate::build::Build;
use crate::intake::choosing::{self, Homework, Sheet};
use crate::intake::{Class, HandIn};
use crate::model::source::Source;
use crate::model::trial::Trial;
use crate::model::verdict::Verdict;
use crate::problems::{Bounds, Catalogue, Choice, Problem};
use std::collections::hash_map::{Entry, HashMap};
use std::collections::HashSet;
use std::sync::Mutex;

messages! {
	trying() "trying unnamed programs" "正在试运行看不出题目的程序"
}

/// Cases run from cheap to costly, so these few are quick: a built-in problem's get a quarter of the time.
const MOST_ANSWERS: usize = 6;

/// Each pupil's files with their fates. Only a program whose name tells no problem is run.
pub fn sheets<'a>(
	marker: &Marker,
	catalogue: &Catalogue,
	homework: &Homework,
	class: &'a Class,
	jobs: usize,
) -> Result<Vec<Sheet<'a>>> {
	let opened = Mutex::new(HashMap::new());
	let problem = |index: usize| match locked(&opened).entry(index) {
		Entry::Occupied(known) => Ok::<Problem, String>(Problem::clone(known.get())),
		Entry::Vacant(place) => Ok(place.insert(open(catalogue, index)?).clone()),
	};
	parallel::map(&Vec::from_iter(&class.pupils), jobs, |pupil| {
		let mut auditions = HashMap::new();
		homework.choose(&pupil.hand_ins, &mut |program: &HandIn, index| {
			let audition = match auditions.entry(program.file.path.clone()) {
				Entry::Occupied(known) => known.into_mut(),
				Entry::Vacant(place) => place.insert(Audition::new(marker, program.source()?)),
			};
			console::show_progress(&trying());
			audition.share(&problem(index)?)
		})
	})
}

/// The problem that a single program is for.
pub fn place(marker: &Marker, catalogue: &Catalogue, source: &Source) -> Result<Option<usize>> {
	let mut audition = Audition::new(marker, source.clone());
	let fit = choosing::best_fit(&catalogue.candidates(&[]), |index| audition.share(&open(catalogue, index)?))?;
	Ok(fit.map(|(index, _)| index))
}

/// A program that is right within either bounds is right within the smaller.
fn open(catalogue: &Catalogue, index: usize) -> Result<Problem> {
	Ok(catalogue.open(&[Choice { index, bounds: Bounds::OnlineJudge }])?.remove(0))
}

/// One program, built once however many problems it is tried on.
struct Audition<'a> {
	marker: &'a Marker<'a>,
	source: Source,
	build: Option<Build>,
}

impl<'a> Audition<'a> {
	fn new(marker: &'a Marker<'a>, source: Source) -> Audition<'a> {
		Audition { marker, source, build: None }
	}

	/// The percentage that it gives of the problem's first few different answers.
	fn share(&mut self, problem: &Problem) -> Result<usize> {
		let Audition { marker, source, build } = self;
		let fields = marker.remembered(source, &[problem], "share", || {
			let build = match build {
				Some(build) => build,
				None => build.insert(marker.build(source, problem)?),
			};
			Ok(vec![share(marker, build, problem)?.to_string()])
		})?;
		Ok(fields.concat().parse().unwrap_or(0))
	}
}

fn share(marker: &Marker, build: &Build, problem: &Problem) -> Result<usize> {
	let mut examiner = match build {
		Build::Ready(program) => marker.examiner(program, problem)?,
		Build::Failed(_) => return Ok(0),
	};
	let mut seen = HashSet::new();
	let cases = Vec::from_iter(problem.cases.iter().filter(|case| seen.insert(case.answer.trim())).take(MOST_ANSWERS));
	let is_cheap = problem.generator().is_some() && problem.has_input();
	let (mut given, time) = (Vec::new(), examiner.time() / 4);
	for case in &cases {
		let trial = if is_cheap { examiner.glance_for(case, time)? } else { examiner.attempt(case)? };
		given.extend(gives_the_answer(&trial).then(|| case.answer.trim()));
		if matches!(trial.verdict, Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit) {
			break;
		}
	}
	Ok(if may_be_chance(&given, cases.len()) { 0 } else { 100 * given.len() / cases.len() })
}

/// Given nonsense, a program for any problem may print 0 or 1, and now and then another small number.
fn may_be_chance(given: &[&str], cases: usize) -> bool {
	let telling = Vec::from_iter(given.iter().filter(|answer| !["0", "1"].contains(answer)));
	match telling[..] {
		[] => given.len() < cases,
		[only] => only.parse::<u8>().is_ok() && 2 * given.len() < cases,
		_ => false,
	}
}

/// A prompt, spacing or letter case loses the mark, but still shows what the program is for.
fn gives_the_answer(trial: &Trial) -> bool {
	let (output, answer) = (text::folded(&trial.output), text::folded(&trial.case.answer));
	let is_prompt = |before: &str| !before.ends_with(|last: char| last.is_ascii_digit());
	trial.verdict == Verdict::Accepted || !answer.is_empty() && output.strip_suffix(&answer).map_or(false, is_prompt)
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_few_small_numbers_prove_nothing() {
		assert!(may_be_chance(&[], 6) && may_be_chance(&["0", "1"], 3) && may_be_chance(&["0", "2"], 6));
		assert!(!may_be_chance(&["0", "1"], 2) && !may_be_chance(&["2", "12"], 6) && !may_be_chance(&["12\n21"], 6));
	}
}
