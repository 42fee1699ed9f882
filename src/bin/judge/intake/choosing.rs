//! Decides which problem each program is for, and which one file counts for each pupil and problem.

use super::hand_in::{Doubt, HandIn};
use super::walk::Content;
use super::{Class, Entry, Pupil};
use crate::problems::{Bounds, Catalogue, Choice};
use std::cmp::Reverse;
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
	Marked(usize, Reason),
	/// With the place of the file that was marked instead.
	PassedOver(usize, usize),
	/// The teacher gave this problem a score.
	Overruled(usize),
	NotSet(usize),
	/// It is no program, and may be about this problem.
	NotAProgram(Option<usize>),
	/// A program whose problem could not be told.
	Unplaced,
	Ignored,
}

/// What a trial run showed.
#[derive(Clone, Copy)]
pub struct Fit {
	pub problem: usize,
	/// Of that problem's answers.
	pub percent: usize,
}

/// What was set, as places in the catalogue.
pub struct Homework {
	/// The problems that a program may be for.
	pub candidates: Vec<usize>,
	/// Those that have a column whoever hands them in, in order.
	chosen: Vec<Choice>,
	/// Those that somebody's file or the teacher names.
	named: Vec<usize>,
}

impl Decision {
	pub fn problem(self) -> Option<usize> {
		match self {
			Decision::Marked(problem, _)
			| Decision::PassedOver(problem, _)
			| Decision::Overruled(problem)
			| Decision::NotSet(problem) => Some(problem),
			Decision::NotAProgram(problem) => problem,
			Decision::Unplaced | Decision::Ignored => None,
		}
	}

	fn reason(self) -> Option<Reason> {
		match self {
			Decision::Marked(_, reason) => Some(reason),
			_ => None,
		}
	}
}

impl Homework {
	pub fn of(class: &Class, catalogue: &Catalogue) -> Homework {
		let scored = class.pupils.iter().flat_map(|pupil| &pupil.scores).filter_map(|score| score.problem);
		let work = class.pupils.iter().flat_map(Pupil::files).filter(|hand_in| !hand_in.file.content.is_quiet());
		let named = Vec::from_iter(BTreeSet::from_iter(work.filter_map(HandIn::sure_problem).chain(scored)));
		Homework { candidates: catalogue.candidates(&named), chosen: catalogue.chosen.clone(), named }
	}

	/// The problems on which to try a program whose name tells none, the likeliest first.
	pub fn worth_trying(&self, pupil: &Pupil, program: &HandIn) -> Vec<usize> {
		let is_held = |problem: &usize| {
			pupil.programs().any(|other| other.sure_problem() == Some(*problem) && !other.file.is_empty)
		};
		let is_futile = program.file.is_empty || self.candidates.iter().all(is_held) && !program.version.is_correction;
		let mut order =
			if is_futile || program.sure_problem().is_some() { Vec::new() } else { self.candidates.clone() };
		let guess = program.claim.map(|claim| claim.problem).or_else(|| self.numbered(program));
		order.sort_by_key(|problem| (guess != Some(*problem), is_held(problem), !self.named.contains(problem)));
		order
	}

	/// Gives each file its fate and each pupil an entry for each column. Returns the columns.
	pub fn settle(&self, class: &mut Class, fit_of: impl Fn(&HandIn) -> Option<Fit>) -> Vec<Choice> {
		for pupil in &mut class.pupils {
			pupil
				.hand_ins
				.iter_mut()
				.filter(|it| it.decision != Decision::Ignored)
				.for_each(|it| it.decision = self.by_evidence(it, fit_of(it)));
			join_versions(&mut pupil.hand_ins);
		}
		let (columns, numbering) = (self.columns(class), numbering(class, &self.chosen));
		let problems = Vec::from_iter(columns.iter().map(|choice| choice.index));
		for pupil in &mut class.pupils {
			self.guess(pupil, &problems, &numbering);
			pupil.entries = problems.iter().map(|&problem| entry(pupil, problem)).collect();
			pupil.add_doubts();
		}
		columns
	}

	fn by_evidence(&self, hand_in: &HandIn, fit: Option<Fit>) -> Decision {
		let is_expected =
			|problem: usize| !self.chosen.is_empty() || self.named.is_empty() || self.named.contains(&problem);
		let (problem, reason) = match (hand_in.claim, fit) {
			(claim, _) if hand_in.language().is_none() => {
				return Decision::NotAProgram(claim.map(|claim| claim.problem))
			}
			(Some(claim), _) if claim.is_typed => (claim.problem, Reason::Typed),
			(Some(claim), _) if claim.is_sure => (claim.problem, Reason::Name),
			(_, Some(fit)) if fit.percent >= CONVINCING => (fit.problem, Reason::Answers),
			(_, Some(fit)) if is_expected(fit.problem) => (fit.problem, Reason::SomeAnswers),
			// A folder that holds `T1` and `T2` is named for the lesson, and not for one problem.
			(Some(claim), _) if !hand_in.version.is_numbered_as_a_problem => (claim.problem, Reason::Folder),
			_ => return Decision::Unplaced,
		};
		match self.candidates.contains(&problem) {
			true => Decision::Marked(problem, reason),
			false => Decision::NotSet(problem),
		}
	}

	/// Those that were chosen, or else those that anyone handed in. An online judge's bounds hold if everyone used its number.
	fn columns(&self, class: &Class) -> Vec<Choice> {
		let column = |&index: &usize| {
			let programs = class
				.pupils
				.iter()
				.flat_map(Pupil::programs)
				.filter(|program| program.decision.problem() == Some(index));
			let numbers = Vec::from_iter(
				programs.map(|it| it.claim.map_or(false, |it| it.problem == index && it.by_judges_number)),
			);
			let bounds = if numbers.contains(&true) && !numbers.contains(&false) {
				Bounds::OnlineJudge
			} else {
				Bounds::Statement
			};
			let is_only_one = self.candidates.len() == 1 && class.programs() > 0;
			(!numbers.is_empty() || self.named.contains(&index) || is_only_one).then_some(Choice { index, bounds })
		};
		if self.chosen.is_empty() {
			return self.candidates.iter().filter_map(column).collect();
		}
		self.chosen.clone()
	}

	fn numbered(&self, hand_in: &HandIn) -> Option<usize> {
		Some(self.chosen.get(hand_in.version.place?.checked_sub(1)?)?.index)
	}

	/// A guess may only fill a problem that the pupil lacks.
	fn guess(&self, pupil: &mut Pupil, problems: &[usize], numbering: &HashMap<usize, usize>) {
		for reason in [Reason::ClassmatesNumber, Reason::Number, Reason::OnlyLacking] {
			let is_held = |problem: usize| {
				let has_program =
					pupil.programs().any(|other| other.decision.problem() == Some(problem) && !other.file.is_empty);
				has_program || pupil.scores.iter().any(|score| score.problem == Some(problem))
			};
			let lacking = Vec::from_iter(problems.iter().copied().filter(|&problem| !is_held(problem)));
			for hand_in in &mut pupil.hand_ins {
				let guess = match reason {
					Reason::ClassmatesNumber => hand_in.version.place.and_then(|place| numbering.get(&place).copied()),
					Reason::Number => self.numbered(hand_in),
					_ => lacking.first().copied().filter(|_| lacking.len() == 1),
				};
				let is_numbered_work = hand_in.file.content.is_work()
					|| hand_in.version.is_numbered_as_a_problem && !hand_in.file.content.is_quiet();
				match (hand_in.decision, guess.filter(|problem| lacking.contains(problem))) {
					(Decision::Unplaced, Some(problem)) => hand_in.decision = Decision::Marked(problem, reason),
					(Decision::NotAProgram(None), guess)
						if is_numbered_work && reason != Reason::OnlyLacking || problems.len() == 1 =>
					{
						hand_in.decision = Decision::NotAProgram(guess)
					}
					_ => {}
				}
			}
		}
	}
}

/// `T1` and `订正/T1 (2)` are one program, so if one of them gives a problem's answers, both are for that problem.
fn join_versions(hand_ins: &mut [HandIn]) {
	let name = |it: &HandIn| (it.version.place, it.claim, it.version.first_word.clone(), it.version.remark.clone());
	let proved = hand_ins.iter().filter(|it| it.decision.reason() == Some(Reason::Answers));
	let proved = Vec::from_iter(proved.map(|it| (name(it), it.version.revision, it.decision.problem())));
	for program in hand_ins
		.iter_mut()
		.filter(|it| it.decision == Decision::Unplaced || it.decision.reason().map_or(false, |it| it < Reason::Answers))
	{
		let is_version = |revision: i32| program.version.place.is_some() || revision != program.version.revision;
		if let Some((.., Some(problem))) =
			proved.iter().find(|(other, revision, _)| *other == name(program) && is_version(*revision))
		{
			program.decision = Decision::Marked(*problem, Reason::Version);
		}
	}
}

/// The problem that each number in a name stands for, where most of the class's sure files agree. The order of
/// `--problem` counts as one of them.
fn numbering(class: &Class, chosen: &[Choice]) -> HashMap<usize, usize> {
	let sure = class.pupils.iter().flat_map(Pupil::programs).filter(|it| it.decision.reason() >= Some(Reason::Answers));
	let mut uses = HashMap::<usize, Vec<usize>>::new();
	for (place, problem) in sure.filter_map(|it| it.version.place.zip(it.decision.problem())) {
		let by_order = || Vec::from_iter(chosen.get(place.wrapping_sub(1)).map(|choice| choice.index));
		uses.entry(place).or_insert_with(by_order).push(problem);
	}
	let majority = |problems: &[usize]| {
		problems.iter().copied().find(|one| 2 * problems.iter().filter(|it| *it == one).count() > problems.len())
	};
	uses.iter().filter_map(|(place, problems)| Some((*place, majority(problems)?))).collect()
}

fn entry(pupil: &mut Pupil, problem: usize) -> Entry {
	let score = pupil.scores.iter().find(|score| pupil.problem_of(score) == Some(problem)).map(|score| score.points);
	let files = &mut pupil.hand_ins;
	let rivals = Vec::from_iter((0..files.len()).filter(|&at| files[at].decision.problem() == Some(problem)));
	if let Some(points) = score {
		rivals.iter().for_each(|&at| files[at].decision = Decision::Overruled(problem));
		return Entry::Manual(points);
	}
	let programs = Vec::from_iter(rivals.iter().copied().filter(|&at| files[at].language().is_some()));
	if let Some(winner) = programs.iter().copied().max_by_key(|&at| (merit(&files[at], problem), Reverse(at))) {
		programs
			.iter()
			.filter(|&&at| at != winner)
			.for_each(|&at| files[at].decision = Decision::PassedOver(problem, winner));
		return Entry::Program(winner);
	}
	// The files that are about it, or else those that may be.
	let has_programs = files.iter().any(|it| it.language().is_some() && it.decision != Decision::Ignored);
	let weight = |it: &HandIn| match (it.decision, &it.file.content) {
		(_, Content::EmptyFolder) | (Decision::Ignored, _) => None,
		(_, Content::Product) if it.file.names.last().map_or(true, String::is_empty) => None,
		(Decision::NotAProgram(Some(other)), Content::Product) => (other == problem).then_some(2),
		(Decision::NotAProgram(Some(other)), _) => (other == problem).then_some(4),
		(Decision::NotAProgram(None), Content::Product) => (!has_programs).then_some(0),
		(Decision::NotAProgram(None), Content::Document) => (!has_programs).then_some(1),
		(decision, _) => matches!(decision, Decision::NotAProgram(None) | Decision::Unplaced).then_some(3),
	};
	match files.iter().filter_map(weight).max() {
		Some(most) => Entry::Unmarked((0..files.len()).filter(|&at| weight(&files[at]) == Some(most)).collect()),
		None => Entry::Missing,
	}
}

/// Copying and unpacking can make times equal, and then the names decide.
fn merit(program: &HandIn, problem: usize) -> impl Ord {
	let (version, is_claimed) = (&program.version, program.claim.map(|claim| claim.problem) == Some(problem));
	let reason = match program.decision.reason() {
		Some(Reason::Answers | Reason::SomeAnswers | Reason::Version) if is_claimed || version.is_correction => {
			Some(Reason::Name)
		}
		Some(Reason::Version) => Some(Reason::Answers),
		reason => reason,
	};
	let standing = (
		reason == Some(Reason::Typed),
		!program.file.is_empty,
		!program.doubts.contains(&Doubt::MayBeAnothers),
		reason,
	);
	let is_exact = version.is_exact && reason == Some(Reason::Name);
	(standing, !version.is_in_build_folder, is_exact, program.file.modified, version.revision)
}
