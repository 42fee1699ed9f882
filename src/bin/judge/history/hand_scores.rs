//! The scores by hand that stood at an earlier drop, and which of them can be a first mark.

use super::first_marks::{Span, Today};
use super::past::Past;
use super::tracks::TrackId;
use super::typing::{Period, STILL};
use crate::base::ids::IdList;
use crate::base::table;
use crate::intake::{Class, Decision, Decisions, Entry, FileId, HandIn, HandScore, Seat};
use crate::model::look::Checked;
use crate::model::score::Score;
use std::collections::HashMap;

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
	/// The teacher changed or emptied it after new work came.
	Replaced,
	/// The same, but it may only have been a slip.
	Doubtful,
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
		self.past.periods.all.iter().filter_map(|period| self.score_of(period)).collect()
	}

	fn score_of(&self, period: &Period) -> Option<EarlierScore> {
		let typed = Score::whole(table::whole_number(&period.choice.score)?);
		let file = period.track.and_then(|track| self.ids.get(&track).copied());
		let subject = match (period.track, file) {
			(None, _) => ScoredWork::NoFile,
			(_, Some(id)) if self.files[id].language().is_none() => ScoredWork::Document,
			_ => ScoredWork::OtherFile,
		};
		let (fate, seat) = (self.fate(period, subject)?, self.seat_of(period)?);
		let problem = &self.today.assignment.task(seat.problem)?.problem;
		let points = self.past.periods.scaled(typed, period, problem);
		let score = HandScore {
			pupil: seat.pupil,
			problem: Some(seat.problem),
			points,
			file,
			row: 0,
			typed_at_drop: 0,
			checked: Checked::default(),
		};
		(points <= problem.settings.points).then_some(EarlierScore { seat, score, fate, subject })
	}

	/// `None` if it was not there when the span ended.
	fn fate(&self, period: &Period, subject: ScoredWork) -> Option<ScoreFate> {
		let end = self.span.next;
		let stood = period.from < end && end <= period.until;
		match subject {
			_ if period.until == STILL => stood.then_some(ScoreFate::Stands),
			// It was first seen with the new work, so it may have been typed for either document.
			ScoredWork::Document if period.from == end => Some(ScoreFate::Doubtful),
			// It may have been typed for the wrong pupil.
			ScoredWork::NoFile => stood.then_some(ScoreFate::Doubtful),
			_ => stood.then_some(ScoreFate::Replaced),
		}
	}

	fn seat_of(&self, Period { choice, track, .. }: &Period) -> Option<Seat> {
		let hand_in = track.map(|track| &self.past.files[track].hand_in);
		let pupil = match hand_in {
			Some(hand_in) if hand_in.is_ignored => None,
			Some(hand_in) => hand_in.pupil,
			None => self.past.directory.only_one_called(&choice.pupil),
		};
		let typed = self.today.catalogue.choose(&choice.problem).ok().map(|choice| choice.id);
		let problem =
			typed.or_else(|| self.later.get(track.as_ref()?)?.problem()).or_else(|| Some(hand_in?.claim?.problem));
		let only_one = match &self.today.assignment.tasks[..] {
			[only] => Some(only.id()),
			_ => None,
		};
		Some(Seat { pupil: pupil?, problem: problem.or(only_one)? })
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
