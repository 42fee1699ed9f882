//! `judge hunt`: the smallest input that one program gets wrong.

use crate::base::output_file::OutputFile;
use crate::base::{messages, text};
use crate::build::compiler::{self, Build};
use crate::commands::check::Subject;
use crate::commands::options::Options;
use crate::diagnosis::counterexample::Hunter;
use crate::diagnosis::hints;
use crate::marking::{Examiner, Trial, Verdict};
use crate::problems::{Evidence, FAIR};
use crate::{report, say, Outcome, Result};
use std::time::{Duration, Instant};

const SEARCHING: Duration = Duration::from_secs(9);
/// Allowed even to a failure that is found at the last moment.
const MINIMISING: Duration = Duration::from_secs(1);

pub fn run(options: &Options) -> Result<Outcome> {
	let save = options.save.as_deref().map(OutputFile::check).transpose()?;
	let Subject { source, suite, workshop } = &Subject::load(options)?;
	let program = match compiler::build(workshop, source)? {
		Build::Ready(program) => program,
		Build::Failed(errors) => {
			let hint = hints::for_compile_error(source, &errors).map(|hint| format!("\n\n{}", report::hint(hint)));
			return Err(report::compile_errors(&errors) + &hint.unwrap_or_default());
		}
	};
	let deadline = Instant::now() + SEARCHING;
	let examiner = &Examiner { workshop, program: &program, allowance: options.allowance };
	// A hint needs the marking cases anyway, and they show most mistakes far sooner than a search.
	let mut cases = suite.built_in.clone();
	cases.retain(|case| suite.problem.rules.effort(&case.input) <= FAIR);
	let mut trials = examiner.survey(&cases)?;
	let mut hunter = Hunter { examiner, problem: suite.problem, tried: trials.len() };
	let found = match find(&mut hunter, &trials, options.seed, deadline)? {
		Some(found) => found,
		None => return say(&messages::nothing_found(hunter.tried)).map(|()| Outcome::Passed),
	};
	say(&format!("{}\n\n{}", messages::smallest_found(hunter.tried), report::counterexample(suite.problem, &found)))?;
	if let Some(save) = save {
		save.replace(found.case.input.as_bytes())?;
		say(&format!("\n{}", messages::saved(text::path(&save.path))))?;
	}
	let verdict = found.verdict;
	trials.push(found);
	if let Some(hint) = hints::for_behaviour(examiner, suite, &Evidence { source, verdict, trials: &trials })? {
		say(&format!("\n{}", report::hint(hint)))?;
	}
	Ok(Outcome::Failed)
}

fn find(hunter: &mut Hunter, surveyed: &[Trial], seed: u64, deadline: Instant) -> Result<Option<Trial>> {
	let first = match hunter.smallest(surveyed) {
		Some(first) => first,
		None => match hunter.search(seed, deadline)? {
			Some(first) => first,
			None => return Ok(None),
		},
	};
	let smallest = hunter.minimise(first.clone(), deadline.max(Instant::now() + MINIMISING))?;
	if smallest.verdict != Verdict::TimeLimit || smallest.case.input == first.case.input {
		return Ok(Some(smallest));
	}
	// Minimising allows each input only a moment, so a TLE must be confirmed with the full time.
	let confirmed = hunter.examiner.attempt(&smallest.case)?;
	Ok(Some(if confirmed.failed() { confirmed } else { first }))
}
