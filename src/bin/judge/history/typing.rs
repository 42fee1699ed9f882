//! How long each choice stood in the table of files.

use super::facts::{Fact, TypedChoice};
use super::former_names::are_spelt_alike;
use super::log::History;
use super::tracks::{TrackId, Tracks};
use crate::base::words;
use crate::intake::{is_dash, Directory, TypedRow};
use crate::model::score::Score;
use crate::problems::{Catalogue, Problem, ProblemId};
use std::collections::{BTreeMap, HashMap};

/// Stands for the end of a choice that is still in the table.
pub const STILL: usize = usize::MAX;

#[derive(Clone)]
pub struct Period {
	pub choice: TypedChoice,
	pub track: Option<TrackId>,
	/// The first drop that saw it, and the first that no longer did.
	pub from: usize,
	pub until: usize,
}

pub struct Periods {
	/// In the order in which they began.
	all: Vec<Period>,
	/// Those that have one score, joined. Each has its latest cells.
	pub scores: Vec<Period>,
	/// For each of `all`, its place in `scores`.
	score_of: Vec<usize>,
	by_track: HashMap<TrackId, Vec<usize>>,
	standing: BTreeMap<TypedChoice, usize>,
	/// By the key of a problem's name, its points from each drop on.
	points: HashMap<String, Vec<(usize, Score)>>,
	/// The drops that wrote marks.
	markings: Vec<usize>,
}

impl Periods {
	pub fn of(history: &History, tracks: &Tracks, directory: &Directory, catalogue: &Catalogue) -> Periods {
		let (mut all, mut open) = (Vec::<Period>::new(), BTreeMap::new());
		let mut points = HashMap::<String, Vec<(usize, Score)>>::new();
		let mut markings = Vec::new();
		let saves: Vec<usize> =
			history.facts().filter(|(_, it)| matches!(it, Fact::Marked(..))).map(|(at, _)| at).collect();
		let table_saved = |drop: usize| saves.iter().copied().rfind(|&save| save <= drop).unwrap_or(drop);
		for (drop, fact) in history.facts() {
			match fact {
				Fact::Typed(choice) if !open.contains_key(choice) => {
					open.insert(choice.clone(), all.len());
					all.push(Period {
						choice: choice.clone(),
						track: tracks.listed_as(&choice.file, table_saved(drop), drop),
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
		markings.dedup();
		points.values_mut().for_each(Vec::dedup);
		let mut by_track = HashMap::<TrackId, Vec<usize>>::new();
		for (at, track) in all.iter().enumerate().filter_map(|(at, period)| Some((at, period.track?))) {
			by_track.entry(track).or_default().push(at);
		}
		let (scores, score_of) = joined_scores(&all, |one, other| one.continues(other, directory, catalogue));
		Periods { all, scores, score_of, by_track, standing: open, points, markings }
	}

	/// That of the score or the excuse which this row has now.
	pub fn of_score(&self, row: &TypedRow) -> Option<&Period> {
		self.standing.get(&TypedChoice::of(row)).map(|at| &self.scores[self.score_of[*at]])
	}

	pub fn follows_a_score(&self, period: &Period) -> bool {
		let of_its_file = period.track.and_then(|track| self.by_track.get(&track)).into_iter().flatten();
		of_its_file.map(|&at| &self.all[at]).any(|it| it.until == period.from && !it.choice.score.is_empty())
	}

	/// What has since been taken back, of all that stood for this file at that drop.
	pub fn taken_back(&self, track: TrackId, drop: usize) -> impl Iterator<Item = &TypedChoice> {
		let of_its_file = self.by_track.get(&track).into_iter().flatten().map(|&at| &self.all[at]);
		of_its_file.filter(move |it| (it.from..it.until).contains(&drop) && it.until != STILL).map(|it| &it.choice)
	}

	/// Whether a problem of this name was set before that drop, in a marking that had a score by hand.
	pub fn had_problem(&self, name: &str, drop: usize) -> bool {
		self.points.get(&words::key(name)).into_iter().flatten().any(|&(since, _)| since < drop)
	}

	/// What the problem was worth in each marking between two drops, the earliest first.
	pub fn points_between(&self, problem: &Problem, from: usize, until: usize) -> Vec<Score> {
		let known = self.points.get(&words::key(&problem.name)).map_or(&[][..], Vec::as_slice);
		let at = |marking: &usize| known.iter().rfind(|(since, _)| since < marking).map(|&(_, points)| points);
		self.markings.iter().filter(|marking| (from..until).contains(marking)).filter_map(at).collect()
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

/// A score stays the same score when its file is renamed, or another cell of its row is typed anew.
fn joined_scores(all: &[Period], continues: impl Fn(&Period, &Period) -> bool) -> (Vec<Period>, Vec<usize>) {
	let (mut scores, mut score_of) = (Vec::<Period>::new(), Vec::new());
	let mut ending = HashMap::<(usize, Option<TrackId>, &str), Vec<usize>>::new();
	for period in all {
		let ended = ending.entry((period.from, period.track, &period.choice.score)).or_default();
		let earlier = ended.iter().position(|&earlier| continues(period, &scores[earlier])).map(|it| ended.remove(it));
		let place = earlier.unwrap_or(scores.len());
		match scores.get_mut(place) {
			Some(score) => *score = Period { from: score.from, ..period.clone() },
			None => scores.push(period.clone()),
		}
		score_of.push(place);
		ending.entry((period.until, period.track, &period.choice.score)).or_default().push(place);
	}
	(scores, score_of)
}

impl Period {
	/// Both are about one file, or none. A name that nothing has today is an earlier name.
	fn continues(&self, earlier: &Period, directory: &Directory, catalogue: &Catalogue) -> bool {
		let (own, other) = (&self.choice, &earlier.choice);
		let has_its_pupil = || match directory.only_one_called(&other.pupil) {
			Some(pupil) => directory.only_one_called(&own.pupil) == Some(pupil),
			None => are_spelt_alike(&own.pupil, &other.pupil),
		};
		let problem_of = |choice: &TypedChoice| catalogue.choose(&choice.problem).ok().map(|it| it.id);
		self.track.is_some() || has_its_pupil() && (problem_of(other).is_none() || problem_of(other) == problem_of(own))
	}
}
