//! The scores by hand that stood at an earlier drop, and which of them can be a first mark.

use super::first_marks::{Span, Today};
use super::former_names::are_spelt_alike;
use super::past::{Past, PastFile};
use super::tracks::TrackId;
use super::typing::{Period, STILL};
use crate::base::ids::IdList;
use crate::base::{table, text, words};
use crate::intake::{Class, Decision, Decisions, Entry, FileId, HandIn, HandScore, PupilId, Seat};
use crate::model::look::{Checked, Concern};
use crate::model::score::Score;
use crate::problems::{Problem, ProblemId};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// A class as it was during one span.
pub struct EarlierClass<'a> {
	pub past: &'a Past,
	pub today: &'a Today<'a>,
	pub span: Span,
	pub ids: &'a HashMap<TrackId, FileId>,
	pub files: &'a IdList<FileId, HandIn>,
	/// The problem that each file had in the span after this one.
	pub later: &'a HashMap<TrackId, Decision>,
}

pub struct EarlierScore {
	pub seat: Seat,
	pub score: HandScore,
	pub fate: ScoreFate,
	subject: ScoredWork,
}

/// What has become of a score by hand.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum ScoreFate {
	#[default]
	Stands,
	/// With the score as it was typed. The teacher changed or emptied it after new work came.
	Replaced(Score),
	/// It was replaced too, and it is not sure that it was meant as that work's score.
	Doubtful(Score),
}

/// What its row is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ScoredWork {
	Document,
	OtherFile,
	NoFile,
}

impl EarlierClass<'_> {
	pub fn scores(&self) -> Vec<EarlierScore> {
		self.past.periods.scores.iter().filter_map(|period| self.score_of(period)).collect()
	}

	fn score_of(&self, period: &Period) -> Option<EarlierScore> {
		let typed = Score::whole(table::whole_number(&period.choice.score)?);
		let file = period.track.and_then(|track| self.ids.get(&track).copied());
		let subject = match (period.track, file) {
			(None, _) => ScoredWork::NoFile,
			(_, Some(id)) if self.files[id].language().is_none() => ScoredWork::Document,
			_ => ScoredWork::OtherFile,
		};
		let mut fate = self.fate(period, subject, typed)?;
		let seat = self.seat_of(period, typed)?;
		let problem = &self.today.assignment.task(seat.problem)?.problem;
		let mut points = typed;
		// A score that has left the table can no longer be changed with the points, so it follows them.
		if fate != ScoreFate::Stands {
			let out_of = self.full_marks(period, seat, problem);
			points = typed.scaled(out_of.first().copied().unwrap_or_default(), problem.settings.points);
			fate = if out_of.len() > 1 { ScoreFate::Doubtful(typed) } else { fate };
		}
		let score = HandScore {
			pupil: seat.pupil,
			problem: Some(seat.problem),
			points,
			file,
			row: 0,
			typed_at_drop: 0,
			replaces_another: false,
			checked: Checked::default(),
		};
		(points <= problem.settings.points).then_some(EarlierScore { seat, score, fate, subject })
	}

	/// `None` if it was not there when the span ended.
	fn fate(&self, period: &Period, subject: ScoredWork, typed: Score) -> Option<ScoreFate> {
		let end = self.span.next;
		let stood = period.from < end && end <= period.until;
		// It was first seen with the new work or after it, so it may have been typed for either.
		let came_with_work = match subject {
			ScoredWork::Document => period.from == end || period.from > end && self.is_same_version(period),
			ScoredWork::NoFile => period.from == end,
			ScoredWork::OtherFile => false,
		};
		if period.until == STILL {
			stood.then_some(ScoreFate::Stands)
		} else if came_with_work || stood && subject == ScoredWork::NoFile {
			Some(ScoreFate::Doubtful(typed))
		} else {
			stood.then_some(ScoreFate::Replaced(typed))
		}
	}

	/// Whether its file was still as in this span when it was typed.
	fn is_same_version(&self, period: &Period) -> bool {
		let version_at = |drop| Some(&self.past.tracks.all[period.track?].file_at(drop)?.body.fingerprint);
		version_at(self.span.drop) == version_at(period.from)
	}

	/// Those that it may have been given out of, the likeliest first.
	fn full_marks(&self, period: &Period, seat: Seat, problem: &Problem) -> Vec<Score> {
		let mut all = self.past.periods.points_between(problem, period.from, period.until);
		all.dedup();
		let mut said = Checked(period.choice.checked.clone());
		if let Some(Entry::Manual(todays)) = self.today.work.entries.get(&seat) {
			said.0 += &todays.checked.0;
		}
		let is_confirmed = |points: &&Score| said.has_with_points(Concern::OutOf, **points);
		// The teacher may have had today's points in mind all along.
		let confirmed = all.iter().chain([&problem.settings.points]).rfind(is_confirmed).copied();
		confirmed.map_or(all, |points| vec![points])
	}

	fn seat_of(&self, period: &Period, typed: Score) -> Option<Seat> {
		let named = self.today.catalogue.choose(&period.choice.problem).ok().map(|choice| choice.id);
		let only_one = match &self.today.assignment.tasks[..] {
			[only] => Some(only.id()),
			_ => None,
		};
		if let Some(track) = period.track {
			let pupil = self.pupil_of(track)?;
			return Some(Seat { pupil, problem: named.or_else(|| self.problem_of(track)).or(only_one)? });
		}
		match (self.past.directory.only_one_called(&period.choice.pupil), named.or(only_one)) {
			(Some(pupil), Some(problem)) => Some(Seat { pupil, problem }),
			(pupil, problem) => self.renamed_seat(period, typed, pupil, problem),
		}
	}

	/// For a row whose pupil or problem has been renamed since. The work that came after it has the new name.
	/// That is a guess, but an item asks about every such score.
	fn renamed_seat(
		&self,
		period: &Period,
		typed: Score,
		pupil: Option<PupilId>,
		problem: Option<ProblemId>,
	) -> Option<Seat> {
		let problem_name = |id: ProblemId| &self.today.catalogue.listings[id].name;
		let is_its_problem = |id: ProblemId| match problem {
			Some(known) => known == id,
			None => !self.past.periods.had_problem(problem_name(id), period.until),
		};
		let names = self.past.tracks.later_names(&period.choice.pupil);
		let later_work = |(track, file): (TrackId, &PastFile)| {
			let seat = Seat { pupil: self.pupil_of(track)?, problem: self.problem_of(track)? };
			let is_its_pupil =
				pupil.map_or_else(|| self.may_be_renamed(period, &names, &file.hand_in), |it| it == seat.pupil);
			let is_confirmed = || file.hand_in.checked.has_with_points(Concern::First, typed);
			let is_later = self.past.tracks.all[track].steps[0].drop >= period.from;
			(is_later && is_its_pupil && is_its_problem(seat.problem)).then(|| (seat, is_confirmed()))
		};
		let likelihood = |&(seat, is_confirmed): &(Seat, bool)| {
			(is_confirmed, Reverse(text::edits(&period.choice.problem, problem_name(seat.problem))))
		};
		self.past.files.entries().filter_map(later_work).max_by_key(likelihood).map(|(seat, _)| seat)
	}

	/// Whether this file's pupil may be the one whom that row called otherwise. A classmate with a like name is not.
	fn may_be_renamed(&self, period: &Period, names: &HashSet<String>, hand_in: &HandIn) -> bool {
		let is_alike = |id: PupilId| {
			!self.past.knew_by(id, period.from)
				&& are_spelt_alike(&period.choice.pupil, &self.today.class.pupils[id].name)
		};
		let came_under_name = hand_in.sender.as_ref().map_or(false, |sender| names.contains(&words::key(sender)));
		came_under_name || hand_in.pupil.map_or(false, is_alike)
	}

	fn pupil_of(&self, track: TrackId) -> Option<PupilId> {
		let hand_in = &self.past.files[track].hand_in;
		hand_in.pupil.filter(|_| !hand_in.is_ignored)
	}

	fn problem_of(&self, track: TrackId) -> Option<ProblemId> {
		let claim = self.past.files[track].hand_in.claim;
		self.later.get(&track).and_then(|decision| decision.problem()).or(claim.map(|claim| claim.problem))
	}
}

impl ScoreFate {
	/// Whether the teacher has given this answer about a score that was replaced.
	pub fn is_called(self, answer: Concern, checked: &Checked) -> bool {
		match self {
			ScoreFate::Stands => false,
			ScoreFate::Replaced(typed) | ScoreFate::Doubtful(typed) => checked.has_with_points(answer, typed),
		}
	}
}

impl EarlierScore {
	/// A document, or work on paper, keeps the score that it was given. A program does so only while its cell is still
	/// marked by hand, so that emptying a score gives it back to the data.
	pub fn is_kept(&self, then: &Class, placed: &Decisions, today: &Today) -> bool {
		let Seat { pupil, problem } = self.seat;
		let has_program = || then.programs_of(pupil).any(|(id, _)| placed[id].problem() == Some(problem));
		match self.subject {
			ScoredWork::Document => true,
			ScoredWork::NoFile if !has_program() => true,
			_ => matches!(today.work.entries.get(&self.seat), Some(Entry::Manual(_))),
		}
	}

	pub fn has_no_file(&self) -> bool {
		self.subject == ScoredWork::NoFile
	}
}
