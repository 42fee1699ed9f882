//! Makes a problem of its listing, its data and its settings.

use super::catalogue::{Catalogue, Choice, Listing};
use super::folder::{self, FolderFacts, Location, ProblemData};
use super::scoring::{Group, GroupRule, Rounding, Scoring};
use super::settings::{Layer, Overrides, Settings, Subtask};
use super::{errors, Origin, Problem, Rules};
use crate::base::{text, Result};
use crate::model::case::{Case, Terms};
use crate::model::score::Score;
use std::sync::Arc;

impl Catalogue {
	/// A fault in its data does not stop the run. It becomes the problem's obstacle.
	pub fn open(&self, choice: Choice) -> Result<Problem> {
		let listing = &self.listings[choice.id];
		let mut problem = match (&listing.location, listing.built_in) {
			(Some(location), _) => self.open_folder(listing, location),
			(None, Some(problem)) => problem.open(choice.edition, self.settings(listing, &Overrides::default())),
			(None, None) => return Err(errors::no_cases(&listing.name)),
		};
		if let Some(subtasks) = listing.typed().subtasks.filter(|_| problem.obstacle.is_none()) {
			problem.scoring = typed_scoring(&subtasks, &problem)?;
			problem.settings.points = listing.typed().points.unwrap_or_else(|| Score::nearest(problem.scoring.full));
			problem.settings.origins.points = Layer::Table;
		}
		if self.remarks_go_with(choice) {
			problem.remarks.extend(self.remarks.iter().cloned());
		}
		Ok(problem)
	}

	/// What is said of the whole folder needs one row in which to be settled.
	fn remarks_go_with(&self, choice: Choice) -> bool {
		let with_data = self.with_own_data();
		let chosen = self.chosen.iter().map(|chosen| chosen.id).find(|id| with_data.contains(id));
		chosen.or(with_data.first().copied()) == Some(choice.id)
	}

	fn settings(&self, listing: &Listing, stated: &Overrides) -> Settings {
		Settings::of(&listing.name, &listing.typed(), &self.request.overrides, stated)
	}

	fn open_folder(&self, listing: &Listing, location: &Location) -> Problem {
		let origin = Origin::Folder(location.folder.clone());
		let facts = FolderFacts { is_one_of_the_six: listing.built_in.is_some(), checker: listing.typed().checker };
		let data = folder::read(location, facts).and_then(|data| check_blank_answers(listing, location, data));
		let ProblemData { cases, scoring, checker, solution, inputs, stated, remarks } = match data {
			Ok(data) => data,
			Err(fault) => {
				let settings = self.settings(listing, &Overrides::default());
				return Problem { obstacle: Some(fault), ..Problem::new(&listing.name, origin, Vec::new(), settings) };
			}
		};
		let settings = self.settings(listing, &stated);
		let agrees = |rules: &&dyn Rules| checker.is_none() && rules.agrees_with(&cases);
		let rules = listing.built_in.map(|problem| problem.rules).filter(agrees);
		let cases = cases.iter().map(|case| under(&settings, case)).collect();
		let plain = Problem::new(&listing.name, origin, cases, settings);
		Problem { scoring: scoring.unwrap_or(plain.scoring), checker, solution, inputs, rules, remarks, ..plain }
	}
}

/// None of the six has an empty answer, so such a one was lost.
fn check_blank_answers(listing: &Listing, location: &Location, data: ProblemData) -> Result<ProblemData> {
	let blank = data.cases.iter().find(|case| case.answer.trim().is_empty() && !case.lacks_answer());
	match (blank, listing.built_in, &data.checker) {
		(Some(case), Some(problem), None) if problem.rules.solve(&case.input).is_some() => {
			Err(errors::blank_answer(&case.name, text::path(&location.folder)))
		}
		_ => Ok(data),
	}
}

/// A limit from the table or an option holds for every case.
fn under(settings: &Settings, case: &Case) -> Arc<Case> {
	let terms = Terms {
		time: case.terms.time.filter(|_| settings.origins.time == Layer::Data),
		memory: case.terms.memory.filter(|_| settings.origins.memory == Layer::Data),
		..case.terms
	};
	Arc::new(Case { terms, ..case.clone() })
}

fn typed_scoring(subtasks: &[Subtask], problem: &Problem) -> Result<Scoring> {
	let order = problem.natural_order();
	let mut groups = Vec::new();
	for Subtask { cases, points } in subtasks {
		let place = |number: usize| {
			order.get(number - 1).copied().ok_or_else(|| errors::no_such_case(&problem.name, number, order.len()))
		};
		let cases = cases.iter().cloned().flatten().map(place).collect::<Result<Vec<_>>>()?;
		groups.push(Group::of(groups.len() + 1, cases, f64::from(*points), GroupRule::AllOrNothing));
	}
	Ok(Scoring::stated(groups, Rounding::Down))
}
