//! How long each choice stood in the table of files.

use super::facts::{Fact, TypedChoice};
use super::log::History;
use super::tracks::{TrackId, Tracks};
use crate::intake::is_dash;
use crate::problems::{Catalogue, ProblemId};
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
}

impl Periods {
	pub fn of(history: &History, tracks: &Tracks) -> Periods {
		let (mut all, mut open) = (Vec::<Period>::new(), BTreeMap::new());
		for (drop, fact) in history.facts() {
			match fact {
				Fact::Typed(choice) if !open.contains_key(choice) => {
					open.insert(choice, all.len());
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
				_ => {}
			}
		}
		let mut by_track = HashMap::<TrackId, Vec<usize>>::new();
		for (at, track) in all.iter().enumerate().filter_map(|(at, period)| Some((at, period.track?))) {
			by_track.entry(track).or_default().push(at);
		}
		Periods { all, by_track }
	}

	/// The last drop at which another score gave way, in the rows of this file.
	pub fn score_changed(&self, track: TrackId) -> Option<usize> {
		let scored = || {
			self.by_track
				.get(&track)
				.into_iter()
				.flatten()
				.map(|&at| &self.all[at])
				.filter(|it| !it.choice.score.is_empty())
		};
		let is_in_table = |score: &String| scored().any(|it| it.until == STILL && it.choice.score == *score);
		scored().filter(|it| !is_in_table(&it.choice.score)).map(|it| it.until).max()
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
