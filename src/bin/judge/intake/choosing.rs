//! Decides which one file counts, for each pupil and problem.

use super::found::Content;
use super::hand_in::HandIn;
use super::placing::{Decision, Decisions, Reason};
use super::{Class, FileId, HandScore, PupilId};
use crate::model::source::Language;
use crate::problems::settings::{Position, RuleSet};
use crate::problems::{Assignment, Problem, ProblemId, Task};
use std::cmp::Reverse;
use std::collections::BTreeMap;

messages! {
	above_points(score, points) "the score {score} is above the problem's {points} points" "分数 {score} 超过了这道题的满分 {points}"
	two_scores(row)
		"this contradicts row {row}; clear one of them. If one is for a correction, empty the earlier score, which stays the first mark"
		"这一行与第 {row} 行矛盾，请清空其中一行。如果其中一个是订正后的分数，请清空较早的那个分数，它仍会作为首次成绩保留"
	two_programs(file)
		"{file} is typed as this pupil's program for this problem too; empty problem in one of the two rows"
		"{file} 也被指定为这名学生这道题的程序；请清空其中一行的 problem"
}

/// One cell of the table of marks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Seat {
	pub pupil: PupilId,
	pub problem: ProblemId,
}

pub enum Entry {
	/// With the other versions, the best claim first.
	Program(FileId, Vec<FileId>),
	Misnamed(FileId, Slip),
	Manual(HandScore),
	Unmarked(Vec<FileId>),
	Missing,
}

/// What costs all the marks, where names must be exact.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Slip {
	Name,
	Folder,
	Streams,
}

/// What became of each file, and what counts in each cell.
pub struct Work {
	pub decisions: Decisions,
	pub entries: BTreeMap<Seat, Entry>,
}

/// Something that the teacher typed, and that cannot be obeyed.
pub enum Conflict {
	/// With the row's number.
	InRow(usize, String),
	AboutFile(FileId, String),
}

/// How likely a file that cannot be marked is to be the work for a problem, the least likely first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
	AnyProduct,
	AnyDocument,
	ItsProduct,
	AnyWork,
	ItsWork,
}

impl Entry {
	pub fn files(&self) -> &[FileId] {
		match self {
			Entry::Program(file, _) | Entry::Misnamed(file, _) => std::slice::from_ref(file),
			Entry::Unmarked(files) => files,
			Entry::Manual(_) | Entry::Missing => &[],
		}
	}
}

impl Work {
	pub fn choose(class: &Class, placed: &Decisions, assignment: &Assignment) -> Work {
		let mut work = Work { decisions: placed.clone(), entries: BTreeMap::new() };
		for pupil in class.pupils.ids() {
			for task in &assignment.tasks {
				let seat = Seat { pupil, problem: task.id() };
				let entry = entry(class, placed, seat, task);
				work.record(class, placed, seat, &entry);
				work.entries.insert(seat, entry);
			}
		}
		work
	}

	fn record(&mut self, class: &Class, placed: &Decisions, seat: Seat, entry: &Entry) {
		for (id, hand_in) in class.files_of(seat.pupil) {
			let is_for_it = placed[id].problem() == Some(seat.problem);
			self.decisions[id] = match entry {
				Entry::Manual(score) if is_for_it || score.file == Some(id) && placed[id].problem().is_none() => {
					Decision::Overruled(seat.problem)
				}
				Entry::Program(winner, _) if *winner == id && !is_for_it => {
					Decision::Marked(seat.problem, Reason::Name)
				}
				Entry::Program(winner, _) | Entry::Misnamed(winner, _)
					if *winner != id && is_for_it && hand_in.language().is_some() =>
				{
					Decision::PassedOver(seat.problem, *winner)
				}
				_ => self.decisions[id],
			};
		}
	}

	/// What can be checked only once each file has its problem.
	pub fn conflict(&self, class: &Class, assignment: &Assignment) -> Option<Conflict> {
		let problem_of = |score: &HandScore| problem_of(score, &self.decisions);
		for score in &class.scores {
			let disagrees = |other: &&HandScore| problem_of(other) == problem_of(score) && other.points != score.points;
			let most = problem_of(score).and_then(|id| assignment.task(id)).map(|task| task.problem.settings.points);
			let (row, what) = match (problem_of(score), class.scores_of(score.pupil).find(disagrees), most) {
				(None, ..) => (score.row, super::corrections::incomplete()),
				(_, Some(other), _) => (other.row, two_scores(score.row)),
				(.., Some(most)) if score.points > most => (score.row, above_points(score.points, most)),
				_ => continue,
			};
			return Some(Conflict::InRow(row, what));
		}
		class.files.entries().find_map(|(id, hand_in)| match self.decisions[id] {
			Decision::PassedOver(_, winner) if are_both_chosen(hand_in, &class.files[winner]) => {
				Some(Conflict::AboutFile(id, two_programs(class.files[winner].file.shown())))
			}
			_ => None,
		})
	}
}

/// Of two that came together, the teacher can choose only one.
fn are_both_chosen(one: &HandIn, other: &HandIn) -> bool {
	let is_chosen = |it: &HandIn| it.is_problem_typed() && it.arrival.drop <= it.chosen_by_drop;
	is_chosen(one) && is_chosen(other) && one.arrival.drop == other.arrival.drop
}

fn problem_of(score: &HandScore, decisions: &Decisions) -> Option<ProblemId> {
	score.problem.or_else(|| decisions[score.file?].problem())
}

fn entry(class: &Class, placed: &Decisions, seat: Seat, task: &Task) -> Entry {
	if let Some(score) = class.scores_of(seat.pupil).find(|score| problem_of(score, placed) == Some(seat.problem)) {
		return Entry::Manual(score.clone());
	}
	let is_exact = task.problem.settings.position.is_some();
	let slip_of = |id: FileId| slip(&class.files[id], &task.problem);
	let is_named_exactly = |id: FileId| is_exact && slip_of(id).is_none() && !class.files[id].is_problem_typed();
	let programs = class.programs_of(seat.pupil).map(|(id, _)| id);
	let mut versions: Vec<FileId> =
		programs.filter(|&id| placed[id].problem() == Some(seat.problem) || is_named_exactly(id)).collect();
	let typed = versions.iter().copied().filter(|&id| class.files[id].is_problem_typed());
	let chosen = typed.max_by_key(|&id| (class.files[id].chosen_by_drop, class.files[id].arrival));
	let is_rejected =
		|id: FileId| chosen.map_or(false, |it| id != it && !class.files[id].is_later_than(&class.files[it]));
	versions
		.sort_by_key(|&id| (slip_of(id).is_some(), is_rejected(id), Reverse(merit(&class.files[id], placed[id])), id));
	// Such as `sum.pas`, which the contest's own tool would have marked.
	let has_foreign =
		class.files_of(seat.pupil).any(|(id, it)| it.file.content == Content::Foreign && is_named_exactly(id));
	match versions.first().map(|&winner| (winner, slip_of(winner))) {
		Some((winner, None)) => {
			Entry::Program(winner, versions[1..].iter().copied().filter(|&id| slip_of(id).is_none()).collect())
		}
		Some((winner, Some(slip))) if !has_foreign => Entry::Misnamed(winner, slip),
		_ => unmarked(class, placed, seat, is_exact),
	}
}

/// `None` if the file may count. The teacher's word outranks the rules.
fn slip(hand_in: &HandIn, problem: &Problem) -> Option<Slip> {
	let position = problem.settings.position.filter(|_| !hand_in.is_problem_typed())?;
	// Lemon and Cena run on Windows, where letter case does not count. CSP is marked on Linux.
	let is_strict = problem.settings.rule_set == RuleSet::Contest;
	let is_its_name = |name: &str| name == problem.name || !is_strict && name.eq_ignore_ascii_case(&problem.name);
	let (stem, extension) = hand_in.file.name().rsplit_once('.').unwrap_or_default();
	let is_usual = Language::of(hand_in.file.name()).is_some() || hand_in.file.content == Content::Foreign;
	if !is_its_name(stem) || !is_usual || is_strict && extension != "cpp" {
		return Some(Slip::Name);
	}
	let is_in_place = match &hand_in.file.parts[hand_in.depth + 1..] {
		[_] => position != Position::InOwnFolder,
		[folder, _] => position != Position::Loose && is_its_name(folder),
		_ => false,
	};
	(!is_in_place).then_some(Slip::Folder)
}

/// No order of names is always right, so the other versions are marked too.
fn merit(program: &HandIn, decision: Decision) -> impl Ord {
	let version = &program.version;
	let is_claimed = program.claim.map(|claim| claim.problem) == decision.problem();
	let reason = match decision.reason() {
		// Against later work, a typed program has only the merit of its own name.
		Some(Reason::Typed) if program.named_problem == decision.problem() => Some(Reason::Name),
		Some(Reason::Typed) => None,
		Some(Reason::Answers | Reason::SomeAnswers | Reason::Version) if is_claimed || version.is_correction => {
			Some(Reason::Name)
		}
		Some(Reason::Version) => Some(Reason::Answers),
		reason => reason,
	};
	let standing = (!program.file.is_empty(), !program.credit.is_in_doubt(), reason);
	let place = (program.file.twin_folder.is_none(), !version.is_in_build_folder);
	let is_exact = version.is_exact && reason == Some(Reason::Name);
	(standing, place, is_exact, program.arrival, version.revision)
}

/// The files that are about the problem, or else those that may be. Under exact names, only a source can be.
fn unmarked(class: &Class, placed: &Decisions, seat: Seat, is_exact: bool) -> Entry {
	let has_programs = class.programs_of(seat.pupil).next().is_some();
	let likelihood = |(id, hand_in): (FileId, &HandIn)| {
		let content = &hand_in.file.content;
		let is_its = |problem: ProblemId| problem == seat.problem;
		let likelihood = match (placed[id], content) {
			_ if is_exact && !content.is_closed() && *content != Content::Foreign => None,
			(_, Content::EmptyFolder) => None,
			(_, Content::Product) if hand_in.file.names.last().map_or(true, String::is_empty) => None,
			(Decision::NotAProgram(Some(problem)), Content::Product) => {
				is_its(problem).then_some(Likelihood::ItsProduct)
			}
			(Decision::NotAProgram(Some(problem)), _) => is_its(problem).then_some(Likelihood::ItsWork),
			(Decision::NotAProgram(None), Content::Product) => (!has_programs).then_some(Likelihood::AnyProduct),
			(Decision::NotAProgram(None), Content::Document) => (!has_programs).then_some(Likelihood::AnyDocument),
			(Decision::NotAProgram(None) | Decision::Unplaced, _) => Some(Likelihood::AnyWork),
			_ => None,
		};
		Some((id, likelihood?))
	};
	let files: Vec<(FileId, Likelihood)> = class.files_of(seat.pupil).filter_map(likelihood).collect();
	match files.iter().map(|(_, likelihood)| *likelihood).max() {
		Some(most) => Entry::Unmarked(files.into_iter().filter(|(_, it)| *it == most).map(|(id, _)| id).collect()),
		None => Entry::Missing,
	}
}
