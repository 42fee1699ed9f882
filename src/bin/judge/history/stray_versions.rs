//! Earlier versions that are for another problem than their file is. A pupil may save one problem's program over another's,
//! and that file is then renamed or typed as the problem that it holds now.

use super::first_marks::Today;
use super::past::Past;
use super::tracks::TrackId;
use crate::intake::{Claim, Class, Found, HandIn};
use crate::model::look::{Look, Typing, CHECKED};
use crate::problems::{self, ProblemId};

messages! {
	unsure_version(file, earlier, named, other)
		"{file}: an earlier version, which lay at {earlier}, gives answers of neither {named} nor {other}. It is taken for a version of {named}."
		"{file}：它较早的一个版本（当时是 {earlier}）既给不出 {named} 的答案，也给不出 {other} 的答案。目前当作 {named} 的版本。"
	add_instead(other, word) "If it was for {other}, add \"{word}\" instead." "如果它做的是 {other}，请改为加上“{word}”。"
}

/// A version whose own name gave another problem than its file has today.
struct StrayVersion<'a> {
	/// Its file, as that is today or last was.
	last: &'a HandIn,
	version: HandIn,
	named: ProblemId,
	todays: ProblemId,
}

/// The problem of this version of the file, if that is not the file's.
pub fn claim_of(past: &Past, today: &Today, track: TrackId, version: &Found) -> Option<Claim> {
	let last = &past.files[track].hand_in;
	if version.body.fingerprint == last.file.body.fingerprint {
		return past.tracks.is_displaced(track).then(|| claim_by_answers(today, last)).flatten();
	}
	let stray = StrayVersion::of(today, last, version)?;
	stray.version.claim.filter(|_| stray.problem(today) != Some(stray.todays))
}

pub fn looks(past: &Past, today: &Today) -> Vec<Look> {
	let files = past.files.entries().filter(|(_, it)| it.hand_in.pupil.is_some() && !it.hand_in.is_ignored);
	let strays = files.flat_map(|(track, file)| {
		past.tracks.all[track].versions().filter_map(|version| StrayVersion::of(today, &file.hand_in, version))
	});
	strays.filter(|stray| stray.problem(today).is_none()).map(|stray| stray.look(today)).collect()
}

/// Another file has its path, and so its row. The teacher cannot type a problem for it.
fn claim_by_answers(today: &Today, program: &HandIn) -> Option<Claim> {
	let claim = program.claim.filter(|claim| !claim.is_typed)?;
	let problem = best_fit(today, program, &today.assignment.surely_set()).filter(|&it| it != claim.problem)?;
	Some(Claim { problem, edition: today.assignment.task(problem)?.choice.edition, ..claim })
}

/// What cannot be run fits nothing. The marking tells of that.
fn best_fit(today: &Today, program: &HandIn, problems: &[ProblemId]) -> Option<ProblemId> {
	program.language()?;
	Some(today.examiner.best_fit(today.catalogue, &program.source(), problems).ok()??.problem)
}

impl<'a> StrayVersion<'a> {
	fn of(today: &Today, last: &'a HandIn, version: &Found) -> Option<StrayVersion<'a>> {
		let is_earlier = version.body.fingerprint != last.file.body.fingerprint;
		let may_differ = last.is_problem_typed() || last.file.parts != version.parts;
		let todays = last.sure_problem().filter(|_| is_earlier && may_differ)?;
		let by_name = Class::by_paths(vec![version.clone()], today.catalogue, None);
		let version = by_name.files.iter().find(|it| it.language().is_some())?.clone();
		let named = version.sure_problem().filter(|&it| it != todays && today.assignment.task(it).is_some())?;
		// If the file itself is for the problem in the old name, all its versions have been put in the wrong place together.
		(best_fit(today, last, &[named, todays]) != Some(named)).then_some(StrayVersion {
			last,
			version,
			named,
			todays,
		})
	}

	/// By the teacher's word, or else by its answers. One problem's name may begin with the other's.
	fn problem(&self, today: &Today) -> Option<ProblemId> {
		let problems = [self.named, self.todays];
		let said = problems.into_iter().filter(|&it| self.last.checked.has_word(&self.word_for(today, it)));
		said.max_by_key(|&it| self.word_for(today, it).len()).or_else(|| best_fit(today, &self.version, &problems))
	}

	fn word_for(&self, today: &Today, problem: ProblemId) -> String {
		format!("{} {}", self.version.file.short_fingerprint(), today.catalogue.listings[problem].name)
	}

	fn look(&self, today: &Today) -> Look {
		let [named, other] = [self.named, self.todays].map(|id| problems::title_of(&today.catalogue.listings[id].name));
		Look::confirming(
			unsure_version(self.last.file.shown(), self.version.file.shown(), named, &other),
			vec![Typing { row: self.last.row(), column: CHECKED, value: self.word_for(today, self.named) }],
			add_instead(&other, self.word_for(today, self.todays)),
		)
	}
}
