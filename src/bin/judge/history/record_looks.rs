//! The items that earlier versions raise.

use super::first_marks::{CellPast, Counted, Today};
use super::past::Past;
use super::renamings::UnsureMove;
use crate::base::{text, Result};
use crate::intake::{Arrival, Credit, Entry, Fit, HandIn, Seat};
use crate::model::look::{Concern, Look, Typing, CHECKED};
use crate::model::score::Score;
use crate::model::verdict::Verdict;
use crate::problems;
use std::collections::BTreeMap;

messages! {
	lost_pupil(files)
		"{files}: it has gone, and it is not sure whose it was, so it is nobody's first mark."
		"{files}：这个文件已不在作业里，又不能确定是谁的，所以没有算作任何人的首次成绩。"
	type_the_pupil() "If it was a pupil's first version, type that pupil under pupil instead." "如果它是某名学生最初交的版本，请改在 pupil 一栏填写这名学生。"
	went_back(files)
		"{files}: the version that counted has gone, and nothing newer has come, so the mark has fallen."
		"{files}：原来计分的版本不见了，又没有更新的版本，所以成绩降低了。"
	put_it_back() "Otherwise put that version back. Perhaps an older copy was dropped." "否则请把那个版本放回来。也许这次拖的是较早的一份。"
	solves_another(file, typed, other)
		"{file}: it is marked as {typed}, as you typed, but it has changed since, and now gives the answers of {other}."
		"{file}：按你填写的，已按 {typed} 批改；但它后来被改动过，现在能给出 {other} 的答案。"
	empty_the_problem() "Otherwise empty problem in that row." "否则请清空那一行的 problem。"
	copied_or_moved(to, from)
		"{to} is the very file that lay at {from}, where there is or was another version too. It is taken for a copy, so those versions stay where they were."
		"{to} 就是原来的 {from}，而那里还有过别的版本。目前当作复制，所以那些版本仍算在原处。"
	add_moved(moved, copied)
		"If it was moved, since it had the wrong place or name, put \"{moved}\" in place of \"{copied}\"."
		"如果是因为位置或名字不对而移过来的，请把其中的“{copied}”换成“{moved}”。"
	guessed_first(file, problem)
		"{file}: it has gone, but gives the first mark for {problem}. That it was for this problem is a guess."
		"{file}：这个文件已不在作业里，但 {problem} 的首次成绩来自它，而它属于这道题只是猜测。"
	type_a_dash() "Otherwise type - there." "否则请在那里填 -。"
}

pub fn looks(past: &Past, today: &Today, cells: &BTreeMap<Seat, CellPast>) -> Result<Vec<Look>> {
	let mut looks = Vec::from_iter(look_at_lost_pupils(past, cells));
	looks.extend(look_at_fallen_marks(today, cells)?);
	looks.extend(past.tracks.unsure_moves.iter().filter_map(|unsure| look_at_move(past, unsure)));
	looks.extend(cells.iter().filter_map(|(&seat, cell)| look_at_guessed_first(today, seat, cell)));
	for (&seat, entry) in &today.work.entries {
		if let Entry::Program(file, _) = entry {
			looks.extend(look_at_typed_problem(today, seat, &today.class.files[*file])?);
		}
	}
	Ok(looks)
}

/// A file that is still there has an item for the guess.
fn look_at_guessed_first(today: &Today, seat: Seat, cell: &CellPast) -> Option<Look> {
	let first = &cell.first.as_ref().filter(|first| first.is_guessed)?.hand_in;
	let is_there = today.class.files_of(seat.pupil).any(|(_, it)| it.file.parts == first.file.parts);
	let problem = &today.catalogue.listings[seat.problem].name;
	(!is_there && today.marks[&seat].mark.verdict.has_score()).then(|| {
		Look::confirming(
			guessed_first(first.file.shown(), problems::title_of(problem)),
			vec![Typing { row: first.row(), column: "problem", value: problem.clone() }],
			type_a_dash(),
		)
	})
}

/// A pupil may save each problem as `main.cpp` in turn.
fn look_at_typed_problem(today: &Today, seat: Seat, program: &HandIn) -> Result<Option<Look>> {
	let has_changed = program.is_problem_typed() && program.arrival.drop > program.chosen_by_drop;
	if !has_changed || today.marks[&seat].mark.is_accepted() || program.is_checked() {
		return Ok(None);
	}
	let fit = today.examiner.best_fit(today.catalogue, &program.source(), &today.assignment.surely_set())?;
	let look = |fit: Fit| {
		let [typed, other] =
			[seat.problem, fit.problem].map(|id| problems::title_of(&today.catalogue.listings[id].name));
		Look::confirming(
			solves_another(program.file.shown(), typed, other),
			vec![program.as_seen()],
			empty_the_problem(),
		)
	};
	Ok(fit.filter(|fit| fit.problem != seat.problem && fit.is_convincing()).map(look))
}

fn look_at_move(past: &Past, UnsureMove { from, to, drop, version }: &UnsureMove) -> Option<Look> {
	let to = past.tracks.called(to, *drop).filter(|to| to != from)?;
	let [from, to] = [*from, to].map(|track| &past.files[track].hand_in);
	let typing = Typing { row: to.row(), column: CHECKED, value: format!("{version} {}", Concern::Copied.word()) };
	let look = Look::confirming(
		copied_or_moved(to.file.shown(), from.file.shown()),
		vec![typing],
		add_moved(Concern::Moved.word(), Concern::Copied.word()),
	);
	let matters = from.pupil != to.pupil || from.credit == Credit::Typed || !to.may_replace(from);
	(matters && !from.is_ignored && !to.is_ignored).then_some(look)
}

fn look_at_fallen_marks(today: &Today, cells: &BTreeMap<Seat, CellPast>) -> Result<Option<Look>> {
	let mut gone = Vec::new();
	for (&seat, cell) in cells {
		gone.extend(better_version_gone(today, seat, cell)?);
	}
	let paths: Vec<String> = gone.iter().map(|hand_in| hand_in.file.shown()).collect();
	let typings = gone.iter().map(|it| it.as_seen()).collect();
	Ok((!gone.is_empty()).then(|| Look::confirming(went_back(text::listed(&paths)), typings, put_it_back())))
}

/// Work that cannot be marked has its own item, and a score by hand is the teacher's word.
fn better_version_gone<'a>(today: &Today, seat: Seat, cell: &'a CellPast) -> Result<Option<&'a HandIn>> {
	let verdict = today.marks[&seat].mark.verdict;
	let earlier = || cell.newest.iter().chain(cell.first.iter().filter(|_| verdict == Verdict::Missing));
	if matches!(verdict, Verdict::Unmarked | Verdict::Manual) || earlier().any(|it| it.hand_in.is_checked()) {
		return Ok(None);
	}
	for counted in earlier() {
		let version = &counted.hand_in.file.body.fingerprint;
		let is_there = today.class.files_of(seat.pupil).any(|(_, it)| it.file.body.fingerprint == *version);
		if !is_there && scores_more(today, seat, counted)? {
			return Ok(Some(&counted.hand_in));
		}
	}
	Ok(None)
}

fn scores_more(today: &Today, seat: Seat, Counted { hand_in, score, .. }: &Counted) -> Result<bool> {
	let task = today.assignment.task(seat.problem).filter(|task| task.problem.obstacle.is_none());
	let score = match (score, task) {
		(Some(score), _) => *score,
		(None, Some(task)) => today.mark_again(hand_in, &task.problem)?.map_or(Score::ZERO, |cell| cell.mark.score),
		(None, None) => Score::ZERO,
	};
	Ok(score > today.marks[&seat].mark.score)
}

/// Such a file matters only if somebody's first work for its problem came after it.
fn look_at_lost_pupils(past: &Past, cells: &BTreeMap<Seat, CellPast>) -> Option<Look> {
	let mut last_to_come = BTreeMap::new();
	for (seat, first) in cells.iter().filter_map(|(seat, cell)| Some((seat, cell.first.as_ref()?))) {
		let Arrival { drop, .. } = first.hand_in.arrival;
		for problem in [Some(seat.problem), None] {
			let last = last_to_come.entry(problem).or_insert(drop);
			*last = drop.max(*last);
		}
	}
	let mut lost = Vec::new();
	for (track, file) in
		past.files.entries().filter(|(_, file)| file.has_lost_pupil && file.hand_in.language().is_some())
	{
		let came = past.tracks.all[track].steps[0].drop;
		if last_to_come.get(&file.hand_in.sure_problem()).map_or(false, |&last| last > came) {
			lost.push(&file.hand_in);
		}
	}
	let paths: Vec<String> = lost.iter().map(|hand_in| hand_in.file.shown()).collect();
	let typings =
		lost.iter().map(|hand_in| Typing { row: hand_in.row(), column: "problem", value: "-".into() }).collect();
	(!lost.is_empty()).then(|| Look::confirming(lost_pupil(text::listed(&paths)), typings, type_the_pupil()))
}
