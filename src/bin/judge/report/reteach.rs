//! What a class got wrong: the scores, the hardest cases, and the causes by frequency.

use super::document::{literal, private, Bar, Block};
use super::gradebook::{Feedback, Gradebook};
use super::{hints, wording, Edits};
use crate::diagnosis::Hint;
use crate::intake::{PupilId, Seat};
use crate::model::cause::UNEXPLAINED;
use crate::model::score::Score;
use crate::model::verdict::Verdict;
use crate::problems::{Problem, Task};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

const HARDEST_CASES: usize = 5;

messages! {
	heading() "What to reteach:" "建议重点讲评："
	tallied(who, cause, problems) "{who} {cause} ({problems})" "{who}{cause}（{problems}）"
	scores() "Pupils, by score" "各分数段的人数"
	no_score() "no score" "没有成绩"
	half_or_more() "half or more" "一半及以上"
	under_half() "under half" "不到一半"
	hardest() "The cases that most programs fail" "出错最多的测试点"
	example() "See this example in full" "查看这个例子"
	back() "Back to What to reteach" "返回讲评重点"
}

/// The cells that have one cause. The first is the example.
struct Tally {
	hint: Hint,
	seats: Vec<Seat>,
}

impl Tally {
	/// A pupil who makes one mistake twice counts once.
	fn pupils(&self) -> BTreeSet<PupilId> {
		self.seats.iter().map(|seat| seat.pupil).collect()
	}

	fn sentence(&self, book: &Gradebook, name_of: fn(&Problem) -> String) -> String {
		let tasks = book.tasks().iter().filter(|task| self.seats.iter().any(|seat| seat.problem == task.id()));
		let problems: Vec<String> = tasks.map(|task| name_of(&task.problem)).collect();
		tallied(wording::pupils(self.pupils().len()), hints::habit(&self.hint), literal(&problems.join(", ")))
	}
}

/// The commonest come first, and the unexplained last.
fn tallies(feedback: &Feedback) -> Vec<Tally> {
	let mut tallies = BTreeMap::new();
	let unexplained = Hint::at(None, &UNEXPLAINED);
	let has_failed = |seat: &&Seat| {
		let cell = &feedback.book.marks[seat];
		cell.mark.verdict.is_failure() && cell.mark.verdict != Verdict::Misnamed
	};
	for &seat in feedback.book.marks.keys().filter(has_failed) {
		let mut found: Vec<&Hint> = feedback.diagnosis(seat).telling().collect();
		found.extend(found.is_empty().then_some(&unexplained));
		for hint in found {
			// Python's exceptions are told apart by their class.
			let kind = (hint.cause.name, hint.cause.habit.0.contains("{1}").then(|| hint.words[1].clone()));
			tallies.entry(kind).or_insert_with(|| Tally { hint: hint.clone(), seats: Vec::new() }).seats.push(seat);
		}
	}
	let mut tallies: Vec<Tally> = tallies.into_values().collect();
	tallies.sort_by_key(|tally| (*tally.hint.cause == UNEXPLAINED, Reverse(tally.pupils().len())));
	tallies
}

pub fn in_brief(feedback: &Feedback) -> Block {
	let sentence = |tally: &Tally| tally.sentence(&feedback.book, |problem| problem.name.clone());
	Block::List(heading(), tallies(feedback).iter().map(sentence).collect())
}

pub fn in_full(feedback: &Feedback) -> Vec<Block> {
	let book = &feedback.book;
	let charts = |(task, at): (&Task, usize)| {
		let blocks = [Block::Heading(3, literal(&task.problem.title())), score_chart(book, task)];
		Block::Section(format!("chart-{at}"), blocks.into_iter().chain(hardest_cases(book, task)).collect())
	};
	let mut blocks = vec![Block::SideBySide(book.tasks().iter().zip(0..).map(charts).collect())];
	blocks.extend(tallies(feedback).iter().zip(1..).map(|(tally, number)| cause(book, tally, number)));
	blocks
}

/// One for each cause, in order.
pub fn examples(feedback: &Feedback) -> Vec<Seat> {
	tallies(feedback).iter().map(|tally| tally.seats[0]).collect()
}

pub fn ways_back(examples: &[Seat], seat: Seat) -> Vec<Block> {
	let numbers = examples.iter().zip(1..).filter(|(example, _)| **example == seat);
	numbers.map(|(_, number)| Block::WayBack(format!("example-{number}"), format!("cause-{number}"), back())).collect()
}

fn cause(book: &Gradebook, tally: &Tally, number: usize) -> Block {
	let names: Vec<String> = tally.pupils().into_iter().map(|pupil| book.class.pupils[pupil].label()).collect();
	let mut blocks = vec![
		Block::Heading(3, tally.sentence(book, Problem::title)),
		Block::Text(private(&names.join(&wording::comma()))),
	];
	let seat = tally.seats[0];
	let shown = book.marks[&seat].program.as_ref().filter(|_| *tally.hint.cause != UNEXPLAINED);
	if let Some((program, task)) = shown.zip(book.assignment.task(seat.problem)) {
		blocks.extend(hints::hints(&program.source, &task.problem, std::slice::from_ref(&tally.hint), Edits::Revealed));
	}
	blocks.push(Block::Link(format!("example-{number}"), example()));
	Block::Section(format!("cause-{number}"), blocks)
}

fn score_chart(book: &Gradebook, task: &Task) -> Block {
	let points = task.problem.settings.points;
	let band = |verdict: Verdict, score: Score| match score {
		_ if !verdict.has_score() => Verdict::Missing,
		_ if score >= points => Verdict::Accepted,
		Score::ZERO => Verdict::WrongAnswer,
		_ if 2.0 * score.points() >= points.points() => Verdict::TimeLimit,
		_ => Verdict::RuntimeError,
	};
	let bar = |(label, colour): (String, Verdict)| {
		let count = book.column(task).filter(|(_, cell)| band(cell.mark.verdict, cell.mark.score) == colour).count();
		Bar { label, count, most: book.class.pupils.len(), verdict: colour }
	};
	let bands = [
		(points.to_string(), Verdict::Accepted),
		(half_or_more(), Verdict::TimeLimit),
		(under_half(), Verdict::RuntimeError),
		("0".into(), Verdict::WrongAnswer),
		(no_score(), Verdict::Missing),
	];
	Block::Chart(scores(), bands.into_iter().map(bar).collect())
}

/// A skipped case counts as failed, as it does in the score.
fn hardest_cases(book: &Gradebook, task: &Task) -> Option<Block> {
	let outcomes = book
		.column(task)
		.filter(|(_, cell)| cell.mark.verdict.is_failure())
		.filter_map(|(_, cell)| cell.program.as_ref());
	let runs: Vec<_> = outcomes.map(|program| &program.outcome.runs).filter(|runs| !runs.is_empty()).collect();
	let bar = |(at, label): (usize, String)| {
		let count = runs.iter().filter(|runs| runs.get(at).map_or(true, |run| run.verdict.is_failure())).count();
		Bar { label, count, most: book.class.pupils.len(), verdict: Verdict::WrongAnswer }
	};
	let names = task.problem.cases.iter().map(|case| case.name.clone());
	let mut bars: Vec<Bar> = names.enumerate().map(bar).filter(|bar| bar.count > 0).collect();
	bars.sort_by_key(|bar| Reverse(bar.count));
	bars.truncate(HARDEST_CASES);
	(!bars.is_empty()).then(|| Block::Chart(hardest(), bars))
}
