//! A contest's ranking, to post on the wall. It has no sources and no hints.

use super::document::{literal, Block, Field};
use super::gradebook::Gradebook;
use super::{html, wording};
use crate::base::{date, text};
use crate::intake::PupilId;
use std::cmp::Reverse;

messages! {
	title() "Ranking" "排名"
	place() "place" "名次"
}

pub fn page(book: &Gradebook) -> String {
	let mut pupils: Vec<PupilId> = book.class.pupils.ids().collect();
	pupils.sort_by_cached_key(|&pupil| Reverse(book.total(pupil)));
	let headings = book.tasks().iter().map(|task| Field::Problem(task.problem.title(), task.problem.settings.points));
	let header =
		[place(), wording::pupil()].map(Field::Text).into_iter().chain(headings).chain([Field::Text(wording::total())]);
	let mut rows = vec![header.collect()];
	for &pupil in &pupils {
		let place = 1 + pupils.partition_point(|&other| book.total(other) > book.total(pupil));
		let marks = book.tasks().iter().map(|task| book.cell(pupil, task).mark);
		let scores = marks.map(|mark| if mark.verdict.has_score() { mark.score.to_string() } else { "–".into() });
		let head = [place.to_string(), literal(&book.class.name_to_type(pupil))];
		rows.push(head.into_iter().chain(scores).chain([book.total(pupil).to_string()]).map(Field::Text).collect());
	}
	let title = wording::about(title(), literal(&text::printable(book.name)));
	let blocks = vec![Block::Heading(1, title.clone()), Block::Text(date::today()), Block::Table(rows)];
	html::page(&title, &[Block::Section("ranking".into(), blocks)], None)
}
