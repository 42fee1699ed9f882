//! What a class got wrong: the scores, the hardest cases, and the causes by frequency.

use super::class_report::section_of;
use super::document::{private, Bar, Block};
use super::gradebook::Gradebook;
use super::{hints, wording};
use crate::diagnosis::{Hint, Strength};
use crate::model::cause::UNEXPLAINED;
use crate::model::verdict::Verdict;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

const HARDEST_CASES: usize = 5;

messages! {
	heading() "What to reteach:" "建议重点讲评："
	one_pupil() "1 pupil" "1 名学生"
	pupils(count) "{count} pupils" "{count} 名学生"
	tallied(who, cause, problems) "{who} {cause} ({problems})" "{who}{cause}（{problems}）"
	scores() "Pupils, by score" "各分数段的人数"
	no_score() "no score" "没有成绩"
	hardest() "The cases that most programs fail" "出错最多的测试点"
	example() "See this example in full" "查看这个例子"
}

/// The cells that have one cause.
struct Tally {
	hint: Hint,
	/// Each is a row and a column.
	cells: Vec<[usize; 2]>,
}

impl Tally {
	/// A pupil who makes one mistake twice counts once.
	fn distinct(&self, axis: usize) -> BTreeSet<usize> {
		self.cells.iter().map(|cell| cell[axis]).collect()
	}

	fn sentence(&self, book: &Gradebook) -> String {
		let problems = Vec::from_iter(self.distinct(1).into_iter().map(|at| book.problems[at].name.as_str()));
		let who = if self.distinct(0).len() == 1 { one_pupil() } else { pupils(self.distinct(0).len()) };
		tallied(who, hints::habit(&self.hint), problems.join(", "))
	}
}

/// The commonest come first, and the unexplained last. An edit counts as a cause only where nothing else names one.
fn tallies(book: &Gradebook) -> Vec<Tally> {
	let mut tallies = BTreeMap::new();
	for (row, cells) in book.rows.iter().map(|row| &row.cells).enumerate() {
		for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| cell.mark.verdict.is_failure()) {
			let all = cell.program.iter().flat_map(|program| &program.assessment.hints);
			let mut found = Vec::from_iter(all.filter(|hint| hint.strength != Strength::Harmless).cloned());
			found.push(Hint::at(None, &UNEXPLAINED));
			for (_, hint) in
				found.into_iter().enumerate().filter(|(at, hint)| *at == 0 || !hint.cause.advice.0.is_empty())
			{
				// Python's exceptions are told apart by their class.
				let kind = (hint.cause.name, hint.cause.habit.0.contains("{1}").then(|| hint.words[1].clone()));
				tallies.entry(kind).or_insert(Tally { hint, cells: Vec::new() }).cells.push([row, column]);
			}
		}
	}
	let mut tallies = Vec::from_iter(tallies.into_values());
	tallies.sort_by_key(|tally| (*tally.hint.cause == UNEXPLAINED, Reverse(tally.distinct(0).len())));
	tallies
}

pub fn in_brief(book: &Gradebook) -> Block {
	Block::List(heading(), tallies(book).iter().map(|tally| tally.sentence(book)).collect())
}

pub fn in_full(book: &Gradebook) -> Vec<Block> {
	let charts = |column: usize| {
		let blocks = [Block::Heading(3, book.problems[column].name.clone()), score_chart(book, column)];
		Block::Section(format!("chart-{column}"), blocks.into_iter().chain(hardest_cases(book, column)).collect())
	};
	let causes = tallies(book)
		.into_iter()
		.zip(1..)
		.map(|(tally, number)| Block::Section(format!("cause-{number}"), cause(book, &tally)));
	[Block::SideBySide((0..book.problems.len()).map(charts).collect())].into_iter().chain(causes).collect()
}

fn cause(book: &Gradebook, tally: &Tally) -> Vec<Block> {
	let names = Vec::from_iter(tally.distinct(0).into_iter().map(|row| book.rows[row].pupil.label()));
	let mut blocks =
		vec![Block::Heading(3, tally.sentence(book)), Block::Text(private(&names.join(&wording::comma())))];
	let [row, column] = tally.cells[0];
	if let Some(program) = book.rows[row].cells[column].program.as_ref().filter(|_| *tally.hint.cause != UNEXPLAINED) {
		blocks.extend(hints::hints(
			&program.source,
			&book.problems[column],
			std::slice::from_ref(&tally.hint),
			&[],
			book.edits,
		));
	}
	blocks.push(Block::Link(section_of(row, column), example()));
	blocks
}

fn score_chart(book: &Gradebook, column: usize) -> Block {
	let points = book.problems[column].settings.points;
	let has_score = |verdict| !matches!(verdict, Verdict::Missing | Verdict::Unmarked);
	let scores =
		Vec::from_iter(book.column(column).filter(|cell| has_score(cell.mark.verdict)).map(|cell| cell.mark.score));
	let bar = |label, count, verdict| Bar { label, count, most: book.rows.len(), verdict };
	let half = (points + 1) / 2;
	let bands = [
		(points..points + 1, Verdict::Accepted),
		(half.max(1)..points, Verdict::TimeLimit),
		(1..half, Verdict::RuntimeError),
		(0..points.min(1), Verdict::WrongAnswer),
	];
	let bars = bands.into_iter().filter(|(band, _)| !band.is_empty()).map(|(band, colour)| {
		let label = if band.len() == 1 { band.start.to_string() } else { format!("{}–{}", band.start, band.end - 1) };
		bar(label, scores.iter().filter(|score| band.contains(score)).count(), colour)
	});
	Block::Chart(
		self::scores(),
		bars.chain([bar(no_score(), book.rows.len() - scores.len(), Verdict::Missing)]).collect(),
	)
}

fn hardest_cases(book: &Gradebook, column: usize) -> Option<Block> {
	let runs =
		Vec::from_iter(book.column(column).filter_map(|cell| Some(&cell.program.as_ref()?.assessment.outcome.runs)));
	let bar = |(at, label): (usize, String)| {
		let count = runs.iter().filter(|runs| runs.get(at).map_or(false, |run| run.verdict.is_failure())).count();
		Bar { label, count, most: book.rows.len(), verdict: Verdict::WrongAnswer }
	};
	let names = book.problems[column].cases.iter().map(|case| case.name.clone());
	let mut bars = Vec::from_iter(names.enumerate().map(bar).filter(|bar| bar.count > 0));
	bars.sort_by_key(|bar| Reverse(bar.count));
	bars.truncate(HARDEST_CASES);
	(!bars.is_empty()).then(|| Block::Chart(hardest(), bars))
}
