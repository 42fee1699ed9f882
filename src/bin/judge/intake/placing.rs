//! Decides which problem each file is for.

use super::hand_in::HandIn;
use super::{Class, FileId, PupilId};
use crate::base::ids::IdList;
use crate::problems::{Catalogue, Edition, ProblemId, Turnout};
use std::collections::{BTreeSet, HashMap};

/// A program that gives this percentage of a problem's answers is surely meant for it.
const CONVINCING: usize = 50;

/// Why a program is taken to be for a problem, the weakest reason first. Those before `Version` are guesses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
	OnlyLacking,
	Number,
	ClassmatesNumber,
	Folder,
	SomeAnswers,
	/// It is another version of a program that gives the answers.
	Version,
	Answers,
	Name,
	Typed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
	Marked(ProblemId, Reason),
	/// With the file that was marked instead.
	PassedOver(ProblemId, FileId),
	/// The teacher gave this problem a score.
	Overruled(ProblemId),
	NotSet(ProblemId),
	/// It is no program, and may be about this problem.
	NotAProgram(Option<ProblemId>),
	/// A program whose problem or pupil could not be told.
	Unplaced,
	Ignored,
}

pub type Decisions = IdList<FileId, Decision>;

/// What a trial run showed.
#[derive(Clone, Copy)]
pub struct Fit {
	pub problem: ProblemId,
	/// Of that problem's answers.
	pub percent: usize,
}

/// What is known of the assignment before any program is run.
pub struct Homework<'a> {
	pub class: &'a Class,
	pub catalogue: &'a Catalogue,
	/// The problems that a program with no telling name may be for.
	candidates: Vec<ProblemId>,
	/// Those that the teacher set, or that somebody's file names.
	expected: BTreeSet<ProblemId>,
}

impl Fit {
	pub fn is_convincing(self) -> bool {
		self.percent >= CONVINCING
	}
}

impl Reason {
	pub fn is_guess(self) -> bool {
		self < Reason::Version
	}
}

impl Decision {
	pub fn problem(self) -> Option<ProblemId> {
		match self {
			Decision::Marked(problem, _)
			| Decision::PassedOver(problem, _)
			| Decision::Overruled(problem)
			| Decision::NotSet(problem) => Some(problem),
			Decision::NotAProgram(problem) => problem,
			Decision::Unplaced | Decision::Ignored => None,
		}
	}

	pub fn reason(self) -> Option<Reason> {
		match self {
			Decision::Marked(_, reason) => Some(reason),
			_ => None,
		}
	}
}

impl Class {
	/// By the files' names and the table alone.
	pub fn turnout_by_name(&self) -> Turnout {
		self.turnout(|id| self.files[id].sure_problem())
	}

	/// With what trial runs showed too.
	pub fn turnout_by(&self, decisions: &Decisions) -> Turnout {
		self.turnout(|id| match decisions[id] {
			Decision::Marked(problem, _) => Some(problem),
			_ => self.files[id].sure_problem(),
		})
	}

	fn turnout(&self, problem_of: impl Fn(FileId) -> Option<ProblemId>) -> Turnout {
		let mut turnout = Turnout::default();
		for pupil in self.pupils.ids() {
			let work: Vec<(FileId, &HandIn)> =
				self.files_of(pupil).filter(|(_, it)| !it.file.content.is_quiet()).collect();
			let scored = self.scores_of(pupil).filter_map(|score| score.problem);
			let problems: BTreeSet<ProblemId> =
				work.iter().filter_map(|(id, _)| problem_of(*id)).chain(scored).collect();
			turnout.pupils += usize::from(!work.is_empty() || !problems.is_empty());
			for problem in problems {
				let claims = self.programs_of(pupil).filter_map(|(_, it)| it.claim).filter(|it| it.problem == problem);
				let editions: Vec<Edition> = claims.map(|claim| claim.edition).collect();
				let support = turnout.problems.entry(problem).or_default();
				support.pupils += 1;
				support.by_number += usize::from(editions.contains(&Edition::OnlineJudge));
				support.by_name += usize::from(editions.contains(&Edition::Lesson));
			}
		}
		turnout
	}
}

impl<'a> Homework<'a> {
	pub fn of(class: &'a Class, catalogue: &'a Catalogue) -> Homework<'a> {
		let named = class.turnout_by_name();
		let expected = catalogue.set().into_iter().chain(named.problems.keys().copied()).collect();
		Homework { class, catalogue, candidates: catalogue.candidates(&named), expected }
	}

	/// The problems on which to try a program whose name tells none, the likeliest first.
	pub fn worth_trying(&self, id: FileId) -> Vec<ProblemId> {
		let program = &self.class.files[id];
		let pupil = match program.pupil {
			Some(pupil) if program.language().is_some() && !program.is_ignored => pupil,
			_ => return Vec::new(),
		};
		let is_held = |problem: &ProblemId| self.is_held_against(program, pupil, *problem);
		let is_futile =
			program.file.is_empty() || self.candidates.iter().all(is_held) && !program.version.is_correction;
		if is_futile || program.sure_problem().is_some() {
			return Vec::new();
		}
		let guess = program.claim.map(|claim| claim.problem).or_else(|| self.numbered(program));
		let mut order = self.candidates.clone();
		order.sort_by_key(|problem| (guess != Some(*problem), is_held(problem), !self.expected.contains(problem)));
		order
	}

	/// Whether the pupil has a sure program for it, which this one cannot be correcting.
	fn is_held_against(&self, program: &HandIn, pupil: PupilId, problem: ProblemId) -> bool {
		let is_sure = |other: &HandIn| other.sure_problem() == Some(problem) && !other.file.is_empty();
		self.class.programs_of(pupil).any(|(_, other)| is_sure(other) && !program.is_later_than(other))
	}

	/// By names and trial runs, with no guess that looks at the assignment.
	pub fn by_evidence(&self, fits: &HashMap<FileId, Fit>) -> Decisions {
		let decide = |(id, hand_in)| self.decide(hand_in, fits.get(&id).copied());
		let mut decisions: Decisions = self.class.files.entries().map(decide).collect();
		for pupil in self.class.pupils.ids() {
			self.join_versions(pupil, &mut decisions);
		}
		decisions
	}

	fn decide(&self, hand_in: &HandIn, fit: Option<Fit>) -> Decision {
		let is_expected = |problem: ProblemId| self.expected.is_empty() || self.expected.contains(&problem);
		let is_held = |problem| hand_in.pupil.map_or(false, |pupil| self.is_held_against(hand_in, pupil, problem));
		let (problem, reason) = match (hand_in.claim, fit) {
			_ if hand_in.is_ignored => return Decision::Ignored,
			_ if hand_in.pupil.is_none() => return Decision::Unplaced,
			(claim, _) if hand_in.language().is_none() => {
				return Decision::NotAProgram(claim.map(|claim| claim.problem))
			}
			(Some(claim), _) if claim.is_typed => (claim.problem, Reason::Typed),
			(Some(claim), _) if claim.is_sure => (claim.problem, Reason::Name),
			(_, Some(fit)) if fit.is_convincing() => (fit.problem, Reason::Answers),
			(_, Some(fit)) if is_expected(fit.problem) => (fit.problem, Reason::SomeAnswers),
			// Beside `B3625.cpp`, a `迷宫.cpp` is likelier to be for the other problem of that name.
			(Some(claim), _) if claim.is_shared && is_held(claim.problem) => return Decision::Unplaced,
			// A folder that holds `T1` and `T2` is named for the lesson, and not for one problem.
			(Some(claim), _) if !hand_in.version.is_numbered_as_a_problem => (claim.problem, Reason::Folder),
			_ => return Decision::Unplaced,
		};
		match self.catalogue.admits(problem) {
			true => Decision::Marked(problem, reason),
			false => Decision::NotSet(problem),
		}
	}

	/// `T1` and `订正/T1 (2)` are one program, so if one of them gives a problem's answers, both are for that problem.
	fn join_versions(&self, pupil: PupilId, decisions: &mut Decisions) {
		let name = |it: &HandIn| (it.version.place, it.claim, it.version.first_word.clone(), it.version.remark.clone());
		let programs: Vec<(FileId, &HandIn)> = self.class.programs_of(pupil).collect();
		for &(id, program) in &programs {
			let is_open =
				decisions[id] == Decision::Unplaced || decisions[id].reason().map_or(false, |it| it < Reason::Answers);
			let is_version =
				|other: &HandIn| program.version.place.is_some() || other.version.revision != program.version.revision;
			// One that was never run may be for any problem, unless the other says that it is a correction.
			let was_tried = program.file.is_empty() || !self.worth_trying(id).is_empty();
			let is_proved = |&&(other_id, other): &&(FileId, &HandIn)| {
				decisions[other_id].reason() == Some(Reason::Answers)
					&& name(other) == name(program)
					&& is_version(other)
					&& (was_tried || other.version.is_correction)
			};
			let problem = programs.iter().find(is_proved).and_then(|(other, _)| decisions[*other].problem());
			if let Some(problem) = problem.filter(|_| is_open) {
				decisions[id] = Decision::Marked(problem, Reason::Version);
			}
		}
	}

	fn numbered(&self, hand_in: &HandIn) -> Option<ProblemId> {
		self.catalogue.numbered().get(hand_in.version.place?.checked_sub(1)?).copied()
	}

	/// Fills in what evidence left open. `set` are the problems that were surely set.
	pub fn with_guesses(&self, mut decisions: Decisions, set: &[ProblemId]) -> Decisions {
		let numbering = self.numbering(&decisions);
		for pupil in self.class.pupils.ids() {
			for reason in [Reason::ClassmatesNumber, Reason::Number, Reason::OnlyLacking] {
				let lacking: Vec<ProblemId> =
					set.iter().copied().filter(|&it| !self.holds(pupil, it, &decisions)).collect();
				for (id, hand_in) in self.class.files_of(pupil) {
					let guess = match reason {
						Reason::ClassmatesNumber => {
							hand_in.version.place.and_then(|place| numbering.get(&place).copied())
						}
						Reason::Number => self.numbered(hand_in),
						_ => lacking.first().copied().filter(|_| lacking.len() == 1),
					};
					// A guess may only fill a problem that the pupil lacks.
					if let Some(problem) = guess.filter(|problem| lacking.contains(problem)) {
						decisions[id] = guessed(hand_in, decisions[id], problem, reason, set.len());
					}
				}
			}
		}
		decisions
	}

	fn holds(&self, pupil: PupilId, problem: ProblemId, decisions: &Decisions) -> bool {
		self.class.programs_of(pupil).any(|(id, it)| decisions[id].problem() == Some(problem) && !it.file.is_empty())
			|| self.class.scores_of(pupil).any(|score| score.problem == Some(problem))
	}

	/// The problem that each number in a name stands for, where most of the class's sure files agree. The order that
	/// the teacher gave counts as one of them.
	fn numbering(&self, decisions: &Decisions) -> HashMap<usize, ProblemId> {
		let mut uses = HashMap::<usize, Vec<ProblemId>>::new();
		for (id, hand_in) in
			self.class.files.entries().filter(|(id, _)| decisions[*id].reason() >= Some(Reason::Answers))
		{
			if let Some(place) = hand_in.version.place {
				let by_order = || self.numbered(hand_in).into_iter().collect();
				uses.entry(place).or_insert_with(by_order).extend(decisions[id].problem());
			}
		}
		let majority = |problems: &[ProblemId]| {
			problems.iter().copied().find(|one| 2 * problems.iter().filter(|it| *it == one).count() > problems.len())
		};
		uses.iter().filter_map(|(place, problems)| Some((*place, majority(problems)?))).collect()
	}
}

fn guessed(hand_in: &HandIn, before: Decision, problem: ProblemId, reason: Reason, problems: usize) -> Decision {
	let content = &hand_in.file.content;
	let is_numbered_work = content.is_work() || hand_in.version.is_numbered_as_a_problem && !content.is_quiet();
	match before {
		Decision::Unplaced => Decision::Marked(problem, reason),
		Decision::NotAProgram(None) if is_numbered_work && reason != Reason::OnlyLacking || problems == 1 => {
			Decision::NotAProgram(Some(problem))
		}
		_ => before,
	}
}
