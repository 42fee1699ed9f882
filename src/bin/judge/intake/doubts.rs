//! Finds the files that the teacher should look at. What the teacher has typed is never in doubt.

use super::choosing::{Decision, Reason};
use super::hand_in::{Doubt, HandIn};
use super::{Class, Content, Entry, Pupil};
use std::collections::BTreeMap;

/// A word that more rows share is no name, as in `选手01` to `选手40`.
const MOST_ALIKE: usize = 8;

impl Class {
	/// Rows that are merely alike stay apart, and are pointed out.
	pub(super) fn doubt_pupils(&mut self) {
		let mut alike = BTreeMap::<String, Vec<String>>::new();
		self.pupils.iter().for_each(|pupil| alike.entry(pupil.wording.clone()).or_default().push(pupil.name.clone()));
		alike.values_mut().filter(|names| names.len() > MOST_ALIKE).for_each(Vec::clear);
		for pupil in self.pupils.iter_mut().filter(|pupil| !pupil.is_on_roster) {
			let others =
				Vec::from_iter(alike[&pupil.wording].iter().filter(|name| **name != pupil.name).take(3).cloned());
			let doubt = match self.has_roster {
				true => Some(Doubt::NotOnRoster),
				false => (!pupil.wording.is_empty() && !others.is_empty()).then_some(Doubt::MayBeTheSameAs(others)),
			};
			let guessed = pupil.hand_ins.iter_mut().filter(|it| !it.is_pupil_typed && it.doubts.is_empty());
			guessed.for_each(|hand_in| hand_in.doubts.extend(doubt.clone()));
		}
		let unowned = self.strays.iter_mut().filter(|it| it.file.content.is_work() || it.sure_problem().is_some());
		unowned.for_each(|hand_in| hand_in.doubts = vec![Doubt::NoOwner]);
		let all = self.pupils.iter_mut().flat_map(|pupil| &mut pupil.hand_ins).chain(&mut self.strays);
		all.filter(|it| it.decision == Decision::Ignored || it.file.content.is_quiet())
			.for_each(|it| it.doubts.clear());
	}
}

impl Pupil {
	pub(super) fn add_doubts(&mut self) {
		for at in 0..self.hand_ins.len() {
			let (hand_in, is_unmarked) =
				(&self.hand_ins[at], |entry: &Entry| matches!(entry, Entry::Unmarked(files) if files.contains(&at)));
			let about_problem = match hand_in.decision {
				_ if self.entries.iter().any(is_unmarked) => Some(Doubt::Unmarked),
				Decision::Marked(_, reason) => (reason < Reason::Version).then_some(Doubt::GuessedProblem),
				_ if self.may_be_the_missing(hand_in) => Some(Doubt::MayBeTheMissing),
				_ => self.may_be_newer(hand_in).then_some(Doubt::MayBeNewer),
			};
			let about_pupil = self.may_be_anothers(hand_in).then_some(Doubt::MayBeAnothers);
			let is_scored = self.has_score_for(hand_in);
			let doubts = &mut self.hand_ins[at].doubts;
			doubts.extend(about_pupil.filter(|_| doubts.is_empty()).into_iter().chain(about_problem));
			doubts.retain(|_| !is_scored);
		}
	}

	fn may_be_the_missing(&self, hand_in: &HandIn) -> bool {
		let is_unplaced_document =
			hand_in.file.content == Content::Document && hand_in.decision == Decision::NotAProgram(None);
		is_unplaced_document && self.entries.iter().any(|entry| matches!(entry, Entry::Missing))
	}

	fn may_be_newer(&self, hand_in: &HandIn) -> bool {
		let is_newer = |winner: &HandIn| hand_in.file.modified > winner.file.modified && !winner.is_problem_typed();
		match hand_in.decision {
			_ if hand_in.is_problem_typed()
				|| hand_in.file.content.is_quiet()
				|| hand_in.version.is_in_build_folder =>
			{
				false
			}
			Decision::PassedOver(_, winner) => !hand_in.file.is_empty && is_newer(&self.hand_ins[winner]),
			Decision::Unplaced | Decision::NotAProgram(_) => {
				hand_in.version.is_correction || hand_in.file.content.is_closed()
			}
			_ => false,
		}
	}

	/// Its path has words that may be a name, and another file of this pupil's has other such words, or none is without.
	fn may_be_anothers(&self, hand_in: &HandIn) -> bool {
		let placed = || self.programs().filter(|it| it.decision.problem().is_some() && !it.is_pupil_typed);
		let own = &hand_in.version;
		let is_rival = |other: &HandIn| {
			let is_comparable = other.decision.problem() == hand_in.decision.problem()
				|| own.is_remark_leading && other.version.is_remark_leading;
			is_comparable && !other.version.remark.is_empty() && other.version.remark != own.remark
		};
		let is_in_named_folder =
			own.is_remark_leading && !self.is_on_roster && hand_in.file.names.len() > hand_in.owner + 2;
		let is_suspect =
			placed().any(is_rival) || is_in_named_folder && placed().all(|it| it.version.is_remark_leading);
		!own.remark.is_empty() && is_suspect && placed().any(|it| std::ptr::eq(it, hand_in))
	}
}
