//! A pupil may save another problem's program over a file, which is then renamed or typed as that problem.
//! The earlier version must not go with it.

use super::first_marks::Today;
use super::past::Past;
use super::tracks::TrackId;
use crate::intake::{Class, Found, HandIn};
use crate::problems::ProblemId;

/// This version as its own name describes it, if it stays with the problem in that name. The file held it at that drop.
pub fn as_named(past: &Past, today: &Today, track: TrackId, version: &Found, drop: usize) -> Option<HandIn> {
	let last = &past.files[track].hand_in;
	let now = last.sure_problem().filter(|_| last.is_problem_typed() || last.file.parts != version.parts)?;
	let named = by_name(today, version)?;
	let then = named.sure_problem().filter(|&then| then != now)?;
	let fit = |program: &HandIn| best_fit(today, program, [then, now]);
	let is_for_now = |other: &HandIn| other.sure_problem() == Some(now) && fit(other) != Some(then);
	let was_for_then = match fit(&named) {
		Some(problem) => problem == then,
		// Its answers show nothing, but the pupil may have had another file for that problem.
		None => programs_at(past, today, last, drop).iter().any(is_for_now),
	};
	(was_for_then && fit(last) != Some(then)).then_some(named)
}

fn by_name(today: &Today, program: &Found) -> Option<HandIn> {
	let class = Class::by_paths(vec![program.clone()], today.catalogue, None);
	let hand_in = class.files.iter().find(|it| it.language().is_some());
	hand_in.cloned()
}

/// What cannot be run fits nothing. The marking tells of that.
fn best_fit(today: &Today, program: &HandIn, problems: [ProblemId; 2]) -> Option<ProblemId> {
	program.language()?;
	Some(today.examiner.best_fit(today.catalogue, &program.source(), &problems).ok()??.problem)
}

/// Those of the pupil of `own`, under the names that they had at that drop.
fn programs_at(past: &Past, today: &Today, own: &HandIn, drop: usize) -> Vec<HandIn> {
	let tracks = past.files.entries().filter(|(_, it)| it.hand_in.pupil == own.pupil && !it.hand_in.is_ignored);
	tracks.filter_map(|(id, _)| by_name(today, past.tracks.all[id].file_at(drop)?)).collect()
}
