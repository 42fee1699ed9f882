//! Finds the files that the teacher should look at. What the teacher has typed is in doubt only if the file has changed since.

use super::choosing::{Entry, Seat, Work};
use super::hand_in::{Arrival, Credit, HandIn, Resemblance};
use super::placing::Decision;
use super::{suggestions, Class, Content, FileId, PupilId};
use crate::base::ids::IdList;
use crate::model::look::Concern;
use crate::problems::Assignment;
use std::collections::HashMap;

/// A word that more rows share is no name, as in `选手01` to `选手40`.
const MOST_ALIKE: usize = 8;

/// Why a row of the table of files needs a look.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Doubt {
	NoOwner,
	NotOnRoster,
	/// With those pupils' names.
	FitsSeveral(Vec<String>),
	MayBeTheSameAs(Vec<String>),
	MayBeAnothers,
	Suggested(Resemblance),
	GuessedProblem,
	/// It was not marked, and may replace what was.
	MayBeNewer,
	/// It is a document, and may be the work for a problem that is MISSING.
	MayBeTheMissing,
	/// It leaves a problem UNMARKED.
	Unmarked,
	/// A score by hand outranks it, but was given before it came, or for earlier work. With that score's row.
	CameAfterScore(usize),
	/// It is ignored or left unmarked, but is no longer what the teacher saw.
	ChangedSinceIgnored,
	/// Its pupil is typed, but it has changed since, and its path or its comments name a classmate.
	SignedByAnother,
}

#[derive(Clone, Default)]
pub struct Doubts {
	pub of_pupil: Option<Doubt>,
	pub of_problem: Option<Doubt>,
}

struct Doubter<'a> {
	class: &'a Class,
	work: &'a Work,
	assignment: &'a Assignment,
	by_wording: HashMap<&'a str, Vec<PupilId>>,
}

impl Doubts {
	pub fn all(&self) -> impl Iterator<Item = &Doubt> {
		self.of_pupil.iter().chain(&self.of_problem)
	}

	pub fn is_empty(&self) -> bool {
		self.all().next().is_none()
	}

	/// Whether it is counted for a pupil who may not have written it.
	pub fn may_be_anothers(&self) -> bool {
		matches!(self.of_pupil, Some(Doubt::MayBeAnothers | Doubt::Suggested(_) | Doubt::SignedByAnother))
	}
}

impl Work {
	pub fn doubts(&self, class: &Class, assignment: &Assignment) -> IdList<FileId, Doubts> {
		let mut by_wording = HashMap::<&str, Vec<PupilId>>::new();
		for (id, pupil) in class.pupils.entries().filter(|(_, pupil)| !pupil.wording.is_empty()) {
			by_wording.entry(&pupil.wording).or_default().push(id);
		}
		let doubter = Doubter { class, work: self, assignment, by_wording };
		let doubts = |(id, hand_in): (FileId, &HandIn)| match hand_in.pupil {
			_ if hand_in.is_ignored => {
				let is_new = hand_in.is_unseen();
				Doubts {
					of_pupil: None,
					of_problem: (is_new && !hand_in.file.content.is_quiet()).then_some(Doubt::ChangedSinceIgnored),
				}
			}
			Some(pupil) => Doubts { of_pupil: doubter.of_pupil(id, pupil), of_problem: doubter.of_problem(id, pupil) },
			None => {
				let is_work = hand_in.file.content.is_work()
					|| hand_in.sure_problem().is_some() && !hand_in.file.content.is_quiet();
				Doubts { of_pupil: is_work.then_some(Doubt::NoOwner), of_problem: None }
			}
		};
		class.files.entries().map(doubts).collect()
	}
}

impl Doubter<'_> {
	fn of_pupil(&self, id: FileId, pupil: PupilId) -> Option<Doubt> {
		let hand_in = &self.class.files[id];
		let names_another = || hand_in.is_misfiled || suggestions::is_signed_by_another(self.class, hand_in, pupil);
		match &hand_in.credit {
			Credit::Typed if hand_in.has_changed_unseen() && names_another() => Some(Doubt::SignedByAnother),
			credit if credit.is_settled() || hand_in.file.content.is_quiet() || self.class.has_score_for(id) => None,
			Credit::Disputed => Some(Doubt::MayBeAnothers),
			Credit::Ambiguous(pupils) => Some(Doubt::FitsSeveral(pupils.clone())),
			Credit::Suggested(resemblance) => Some(Doubt::Suggested(*resemblance)),
			_ if self.class.has_roster && !self.class.pupils[pupil].is_on_roster => Some(Doubt::NotOnRoster),
			_ => self.alike(pupil).or_else(|| self.may_be_anothers(id, pupil).then_some(Doubt::MayBeAnothers)),
		}
	}

	/// Rows that are merely alike stay apart, and are pointed out.
	fn alike(&self, pupil: PupilId) -> Option<Doubt> {
		let rows = self.by_wording.get(self.class.pupils[pupil].wording.as_str())?;
		if !(2..=MOST_ALIKE).contains(&rows.len()) {
			return None;
		}
		let others = rows.iter().filter(|&&id| id != pupil);
		Some(Doubt::MayBeTheSameAs(others.map(|&id| self.class.pupils[id].name.clone()).collect()))
	}

	/// Its path has words that may be a name, and another file of this pupil's has other such words, or none is without.
	fn may_be_anothers(&self, id: FileId, pupil: PupilId) -> bool {
		let problem_of = |id: FileId| self.work.decisions[id].problem();
		let is_exact = |id| {
			problem_of(id)
				.and_then(|it| self.assignment.task(it))
				.map_or(false, |it| it.problem.settings.position.is_some())
		};
		let is_guessed =
			|&(id, it): &(FileId, &HandIn)| problem_of(id).is_some() && !it.credit.is_settled() && !is_exact(id);
		let placed: Vec<(FileId, &HandIn)> = self.class.programs_of(pupil).filter(is_guessed).collect();
		let hand_in = &self.class.files[id];
		let own = &hand_in.version;
		let is_rival = |&(other_id, other): &(FileId, &HandIn)| {
			let both_lead = own.is_remark_leading && other.version.is_remark_leading;
			let is_comparable = problem_of(other_id) == problem_of(id) || both_lead;
			is_comparable && !other.version.remark.is_empty() && other.version.remark != own.remark
		};
		let is_in_inner_folder = hand_in.file.names.len() > hand_in.depth + 2;
		let is_in_named_folder = own.is_remark_leading && !self.class.pupils[pupil].is_on_roster && is_in_inner_folder;
		let are_all_named = placed.iter().all(|(_, it)| it.version.is_remark_leading);
		let is_suspect = placed.iter().any(is_rival) || is_in_named_folder && are_all_named;
		!own.remark.is_empty() && is_suspect && placed.iter().any(|(other, _)| *other == id)
	}

	fn of_problem(&self, id: FileId, pupil: PupilId) -> Option<Doubt> {
		let hand_in = &self.class.files[id];
		let entry = |problem| &self.work.entries[&Seat { pupil, problem }];
		let set = self
			.assignment
			.tasks
			.iter()
			.filter(|task| !task.is_question() || Some(task.id()) == self.work.decisions[id].problem());
		let entries: Vec<&Entry> = set.map(|task| entry(task.id())).collect();
		let is_left = |entry: &&Entry| matches!(entry, Entry::Unmarked(files) if files.contains(&id));
		let is_missing = |entry: &&Entry| matches!(entry, Entry::Missing);
		let may_be_newer =
			hand_in.version.is_correction || hand_in.file.content.is_closed() || self.follows_work(id, pupil);
		match self.work.decisions[id] {
			Decision::Marked(problem, reason) => {
				(reason.is_guess() && matches!(entry(problem), Entry::Program(..))).then_some(Doubt::GuessedProblem)
			}
			Decision::Overruled(problem) if !entries.iter().any(is_left) => {
				self.came_after_score(hand_in, entry(problem))
			}
			_ if hand_in.checked.has(Concern::Unmarked) => {
				hand_in.has_changed_unseen().then_some(Doubt::ChangedSinceIgnored)
			}
			_ if entries.iter().any(is_left) => Some(Doubt::Unmarked),
			_ if hand_in.is_problem_typed()
				|| hand_in.file.content.is_quiet()
				|| hand_in.version.is_in_build_folder =>
			{
				None
			}
			Decision::NotAProgram(None)
				if hand_in.file.content == Content::Document && entries.iter().any(is_missing) =>
			{
				Some(Doubt::MayBeTheMissing)
			}
			Decision::Unplaced | Decision::NotAProgram(_) if may_be_newer => Some(Doubt::MayBeNewer),
			_ => None,
		}
	}

	/// It came after other work of that pupil's, and no program for its problem has come since. A phone names each photo anew.
	fn follows_work(&self, id: FileId, pupil: PupilId) -> bool {
		let (drop, problem) = (self.class.files[id].arrival.drop, self.work.decisions[id].problem());
		let is_earlier = |(_, it): (FileId, &HandIn)| it.arrival.drop < drop && !it.file.content.is_quiet();
		let has_earlier_score = self.class.scores_of(pupil).any(|it| it.file.is_none() && it.typed_at_drop < drop);
		let replaces_it = |(other, it): (FileId, &HandIn)| {
			it.arrival.drop >= drop && problem.is_some() && self.work.decisions[other].problem() == problem
		};
		drop > Arrival::FIRST_DROP
			&& (self.class.files_of(pupil).any(is_earlier) || has_earlier_score)
			&& !self.class.programs_of(pupil).any(replaces_it)
	}

	fn came_after_score(&self, hand_in: &HandIn, entry: &Entry) -> Option<Doubt> {
		let score = match entry {
			Entry::Manual(score) => score,
			_ => return None,
		};
		let came_since = hand_in.listed_as.is_some() && score.typed_at_drop <= hand_in.arrival.drop;
		// The teacher may have scored old work without seeing the program. One who changes a score has seen it.
		let is_newer = |scored: FileId| {
			let scored = &self.class.files[scored];
			hand_in.arrival > scored.arrival || hand_in.version.is_correction && !scored.version.is_correction
		};
		let corrects_it = hand_in.language().is_some() && !score.replaces_another && score.file.map_or(false, is_newer);
		let is_open = !hand_in.file.content.is_quiet() && !score.checked.has_word(&hand_in.file.short_fingerprint());
		(is_open && (came_since || corrects_it)).then_some(Doubt::CameAfterScore(score.row))
	}
}
