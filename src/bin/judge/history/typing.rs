//! How long each choice stood in the table of files.

use super::facts::{Fact, TypedChoice};
use super::log::History;
use super::tracks::{TrackId, Tracks};
use crate::base::words;
use crate::intake::{is_dash, TypedRow};
use crate::model::score::Score;
use crate::problems::{Catalogue, Problem, ProblemId};
use std::collections::{BTreeMap, HashMap};

/// Stands for the end of a choice that is still in the table.
pub const STILL: usize = usize::MAX;

pub struct Period {
	pub choice: TypedChoice,
	pub track: Option<TrackId>,
	/// The first drop that saw it, and the first that no longer did.
	pub from: usize,
	pub until: usize,
}

pub struct Periods {
	/// In the order in which they began.
	pub all: Vec<Period>,
	by_track: HashMap<TrackId, Vec<usize>>,
	standing: BTreeMap<TypedChoice, usize>,
	/// By the key of a problem's name, its points from each drop on.
	points: HashMap<String, Vec<(usize, Score)>>,
	/// The drops that wrote marks.
	markings: Vec<usize>,
}

impl Periods {
	pub fn of(history: &History, tracks: &Tracks) -> Periods {
		let (mut all, mut open) = (Vec::<Period>::new(), BTreeMap::new());
		let mut points = HashMap::<String, Vec<(usize, Score)>>::new();
		let mut markings = Vec::new();
		for (drop, fact) in history.facts() {
			match fact {
				Fact::Typed(choice) if !open.contains_key(choice) => {
					open.insert(choice.clone(), all.len());
					all.push(Period {
						choice: choice.clone(),
						track: tracks.called(&choice.file, drop),
						from: drop,
						until: STILL,
					});
				}
				Fact::Cleared(choice) => {
					if let Some(at) = open.remove(choice) {
						all[at].until = drop;
					}
				}
				Fact::Points(problem, worth) => points.entry(words::key(problem)).or_default().push((drop, *worth)),
				Fact::Marked(..) => markings.push(drop),
				// Older results were written just before they were taken in.
				Fact::Old(row) if row.points > Score::ZERO => {
					points.entry(words::key(&row.problem)).or_default().push((drop - 1, row.points));
					markings.push(drop);
				}
				_ => {}
			}
		}
		let mut by_track = HashMap::<TrackId, Vec<usize>>::new();
		for (at, track) in all.iter().enumerate().filter_map(|(at, period)| Some((at, period.track?))) {
			by_track.entry(track).or_default().push(at);
		}
		Periods { all, by_track, standing: open, points, markings }
	}

	/// The drop that first saw the score which this row has now. A row whose file was renamed has had it for longer.
	pub fn score_typed(&self, row: &TypedRow) -> Option<usize> {
		let mut period = &self.all[*self.standing.get(&TypedChoice::of(row))?];
		let of_its_file = period.track.and_then(|track| self.by_track.get(&track)).into_iter().flatten();
		for earlier in of_its_file.rev().map(|&at| &self.all[at]) {
			if earlier.until == period.from && earlier.choice.score == period.choice.score {
				period = earlier;
			}
		}
		Some(period.from)
	}

	/// A score that has left the table can no longer be changed with the points, so it follows them.
	pub fn scaled(&self, score: Score, period: &Period, problem: &Problem) -> Score {
		match self.points_before(problem, period.until).filter(|_| period.until != STILL) {
			Some(then) => score.scaled(then, problem.settings.points),
			None => score,
		}
	}

	/// What the problem was worth in the first marks that were written from this drop on.
	pub fn points_when_marked(&self, problem: &Problem, drop: usize) -> Option<Score> {
		self.points_before(problem, *self.markings.iter().find(|&&marking| marking >= drop)?)
	}

	fn points_before(&self, problem: &Problem, drop: usize) -> Option<Score> {
		let known = self.points.get(&words::key(&problem.name))?;
		known.iter().rfind(|(since, _)| *since < drop).map(|&(_, points)| points)
	}

	/// The drop that first saw this problem typed for the file, since its cell was last empty. So a slip that is typed
	/// over it, and then undone, does not make it a new choice.
	pub fn first_typed(&self, track: TrackId, problem: ProblemId, catalogue: &Catalogue) -> Option<usize> {
		let (mut first, mut filled_until) = (None, 0);
		for period in self.by_track.get(&track)?.iter().map(|&at| &self.all[at]) {
			let typed = &period.choice.problem;
			if typed.is_empty() {
				continue;
			} else if period.from > filled_until {
				first = None;
			}
			filled_until = filled_until.max(period.until);
			// A name that no problem has today is an earlier name for this one.
			if !is_dash(typed) && catalogue.choose(typed).map_or(true, |choice| choice.id == problem) {
				first = first.or(Some(period.from));
			}
		}
		first
	}
}
