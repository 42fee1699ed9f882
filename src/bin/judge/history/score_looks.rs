//! The items about what the teacher typed under `score`, when work or the points have changed since.

use super::first_marks::{self, CellPast, Today};
use super::hand_scores::ScoreFate;
use super::past::{Excuse, Past};
use super::typing::STILL;
use crate::base::text;
use crate::intake::{Entry, FileId, HandIn, Seat};
use crate::model::look::{Concern, Look, RowKey, Typing};
use crate::model::score::Score;
use crate::problems::{self, Task};
use std::collections::BTreeMap;

messages! {
	first_or_slip(file, problem, score, typed)
		"{file}: the first mark for {problem} is {score}, from the {typed} that you gave by hand and have changed or emptied since."
		"{file}：{problem} 的首次成绩是 {score} 分，来自你手工给过、后来又修改或清空的 {typed} 分。"
	add_slip(word) "If that score was a slip, add \"{word}\" instead." "如果那个分数是填错的，请改为加上“{word}”。"
	after_excuse(files)
		"{files}: it came after its pupil was excused, and the term leaves it out."
		"{files}：这是在这名学生免交之后才交来的，学期汇总不会计入。"
	scored_though_excused(pupil, problem)
		"{pupil} has a score by hand for {problem}, but is excused, so the term leaves it out."
		"{pupil} 的 {problem} 有手工给的分数，但这名学生已填了免交，所以学期汇总不会计入。"
	remove_the_excuse() "To count it, remove the excuse." "如果要计入，请删去所填的免交。"
	other_points(problem, points, scores)
		"{problem} has {points} points now, but these scores by hand were given out of other points: {scores}. They count as you typed them."
		"{problem} 现在的满分是 {points}，但这些手工分数是按别的满分给的：{scores}。目前仍按你填写的分数计。"
	change_the_scores() "Otherwise change those scores." "否则请修改这些分数。"
}

pub fn looks(past: &Past, today: &Today, cells: &BTreeMap<Seat, CellPast>) -> Vec<Look> {
	let of_points = today.assignment.tasks.iter().filter_map(|task| look_at_points(past, today, task));
	let of_first_scores = cells.iter().filter_map(|(&seat, cell)| look_at_first_score(today, seat, cell));
	let of_excuses = past.excuses.iter().filter_map(|excuse| look_at_excuse(today, excuse));
	let of_excused_scores = past.excuses.iter().flat_map(|excuse| {
		today.assignment.tasks.iter().filter_map(move |task| look_at_excused_score(today, excuse, task))
	});
	of_points.chain(of_first_scores).chain(of_excuses).chain(of_excused_scores).collect()
}

/// Work that is made up after an illness is left out of the term too.
fn look_at_excuse(today: &Today, excuse: &Excuse) -> Option<Look> {
	let is_made_up = |&(id, it): &(FileId, &HandIn)| {
		let seat = today.work.decisions[id].problem().map(|problem| Seat { pupil: excuse.pupil, problem });
		excuse.came_before(it) && seat.map_or(false, |seat| excuse.covers(seat)) && !it.is_checked()
	};
	let files: Vec<&HandIn> = today.class.files_of(excuse.pupil).filter(is_made_up).map(|(_, it)| it).collect();
	let paths: Vec<String> = files.iter().map(|it| it.file.shown()).collect();
	let typings = files.iter().map(|it| it.as_seen()).collect();
	(!files.is_empty()).then(|| Look::confirming(after_excuse(text::listed(&paths)), typings, remove_the_excuse()))
}

/// A file that came after the excuse has its own item.
fn look_at_excused_score(today: &Today, excuse: &Excuse, task: &Task) -> Option<Look> {
	let seat = Seat { pupil: excuse.pupil, problem: task.id() };
	let score = match &today.work.entries[&seat] {
		Entry::Manual(score) if excuse.covers(seat) && score.typed_at_drop >= excuse.since => score,
		_ => return None,
	};
	let has_new_file = score.file.map_or(false, |id| excuse.came_before(&today.class.files[id]));
	(!has_new_file && !score.checked.has(Concern::Excused)).then(|| {
		Look::confirming(
			scored_though_excused(today.class.name_to_type(seat.pupil), task.problem.title()),
			vec![Typing::checking(RowKey::Typed(score.row), Concern::Excused)],
			remove_the_excuse(),
		)
	})
}

fn look_at_first_score(today: &Today, seat: Seat, cell: &CellPast) -> Option<Look> {
	let typed = match cell.fate {
		ScoreFate::Doubtful(typed) if !cell.fate.is_called(Concern::First, &cell.checked) => typed,
		_ => return None,
	};
	let score =
		cell.on_paper.or_else(|| cell.first.as_ref()?.score).filter(|&it| it != today.marks[&seat].mark.score)?;
	let (subject, row) = match (first_marks::counted(today.class, today.work, seat), &today.work.entries[&seat]) {
		(Some(latest), _) => (latest.hand_in.file.shown(), latest.hand_in.row()),
		(None, Entry::Manual(latest)) => (today.class.name_to_type(seat.pupil), RowKey::Typed(latest.row)),
		(None, _) => return None,
	};
	let problem = problems::title_of(&today.catalogue.listings[seat.problem].name);
	Some(Look::confirming(
		first_or_slip(subject, problem, score, typed),
		vec![Typing::checking_with_points(row, Concern::First, typed)],
		add_slip(Concern::Slip.with_points(typed)),
	))
}

/// The teacher may have given a score with the new points already in mind, so it is not scaled.
fn look_at_points(past: &Past, today: &Today, Task { problem, choice, .. }: &Task) -> Option<Look> {
	let points = problem.settings.points;
	let (mut scores, mut typings) = (Vec::new(), Vec::new());
	for pupil in today.class.pupils.ids() {
		let score = match &today.work.entries[&Seat { pupil, problem: choice.id }] {
			Entry::Manual(score)
				if score.points > Score::ZERO && !score.checked.has_with_points(Concern::OutOf, points) =>
			{
				score
			}
			_ => continue,
		};
		if let Some(then) =
			past.periods.points_between(problem, score.typed_at_drop, STILL).first().filter(|&&it| it != points)
		{
			scores.push(format!("{} {}/{then}", today.class.name_to_type(pupil), score.points));
			typings.push(Typing::checking_with_points(RowKey::Typed(score.row), Concern::OutOf, points));
		}
	}
	let what = other_points(problem.title(), points, text::listed(&scores));
	(!scores.is_empty()).then(|| Look::confirming(what, typings, change_the_scores()))
}
