//! Earlier versions that belong to another problem or pupil than their file does. Other work may be saved over a file, and
//! its name or its row is then changed to suit that work.

use super::facts::TypedChoice;
use super::first_marks::Today;
use super::past::Past;
use super::tracks::TrackId;
use crate::intake::{Claim, Class, Credit, Found, HandIn, PupilId};
use crate::model::look::{Look, Typing, CHECKED};
use crate::problems::{self, ProblemId};

messages! {
	unsure_problem(file, former, other)
		"{file}: an earlier version was named or typed as {former}, and gives answers of neither that nor {other}. It is taken for a version of {former}."
		"{file}：它较早的一个版本当时算作 {former}，但既给不出这道题的答案，也给不出 {other} 的答案。目前仍当作 {former} 的版本。"
	add_other_problem(other, word) "If it was for {other}, add \"{word}\" instead." "如果它做的是 {other}，请改为加上“{word}”。"
	unsure_pupil(file, former, other)
		"{file}: you had typed {former} for an earlier version, and emptied that after it was overwritten. That version is now taken for the work of {other}."
		"{file}：你曾为它较早的一个版本填写 {former}，文件被覆盖之后又清空了。那个版本目前算作 {other} 的。"
	add_former_pupil(former, word) "If it was by {former}, add \"{word}\" instead." "如果它是 {former} 做的，请改为加上“{word}”。"
}

/// One of the contents that a file has had.
pub struct FileVersion<'a> {
	pub past: &'a Past,
	pub today: &'a Today<'a>,
	pub track: TrackId,
	pub version: &'a Found,
}

/// What a version belonged to while it was there, and what its file belongs to today.
#[derive(Clone, Copy)]
struct Rivals<Id> {
	former: Id,
	todays: Id,
}

pub fn looks(past: &Past, today: &Today) -> Vec<Look> {
	let counted = past.files.entries().filter(|(_, it)| it.hand_in.pupil.is_some() && !it.hand_in.is_ignored);
	let versions = counted.flat_map(|(track, _)| FileVersion::all_of(past, today, track));
	versions.flat_map(|it| [it.look_at_problem(), it.look_at_pupil()]).flatten().collect()
}

impl<'a> FileVersion<'a> {
	pub fn all_of(past: &'a Past, today: &'a Today<'a>, track: TrackId) -> impl Iterator<Item = FileVersion<'a>> {
		past.tracks.all[track].versions().map(move |version| FileVersion { past, today, track, version })
	}

	/// `hand_in` holds this version, with the pupil and the problem of its file.
	pub fn put_right(&self, hand_in: &mut HandIn) {
		if let Some(claim) = self.other_claim() {
			(hand_in.claim, hand_in.named_problem) = (Some(claim), Some(claim.problem));
		}
		hand_in.pupil = self.other_pupil().or(hand_in.pupil);
	}

	/// Only the teacher can know.
	pub fn other_pupil(&self) -> Option<PupilId> {
		let rivals = self.rival_pupils()?;
		self.as_said(rivals, |id| self.pupil_name(id)).filter(|&said| said != rivals.todays)
	}

	fn other_claim(&self) -> Option<Claim> {
		let problem = self.displaced_problem().or_else(|| {
			let rivals = self.rival_problems()?;
			(self.problem_among(rivals) != Some(rivals.todays)).then_some(rivals.former)
		})?;
		let edition = self.today.assignment.task(problem)?.choice.edition;
		Some(Claim { problem, edition, is_sure: true, is_typed: false, is_shared: false })
	}

	/// Its file, as that is today or last was.
	fn last(&self) -> &'a HandIn {
		&self.past.files[self.track].hand_in
	}

	fn is_last(&self) -> bool {
		self.version.body.fingerprint == self.last().file.body.fingerprint
	}

	/// Another file has its path, and so its row. The teacher cannot type a problem for it, so its answers decide.
	fn displaced_problem(&self) -> Option<ProblemId> {
		let is_displaced = self.is_last() && self.past.tracks.is_displaced(self.track);
		let claim = self.last().claim.filter(|claim| is_displaced && !claim.is_typed)?;
		self.best_fit(self.version, &self.today.assignment.surely_set()).filter(|&it| it != claim.problem)
	}

	/// What stood in its row when it was overwritten, and no longer does.
	fn typed_then(&self) -> Option<&'a TypedChoice> {
		let overwritten = self.past.tracks.all[self.track].went_at(self.version).filter(|_| !self.is_last())?;
		self.past.periods.taken_back(self.track, overwritten).next()
	}

	fn rival_pupils(&self) -> Option<Rivals<PupilId>> {
		let todays = self.last().pupil.filter(|_| self.last().credit != Credit::Typed)?;
		let former = self.past.directory.only_one_called(&self.typed_then()?.pupil)?;
		(former != todays).then_some(Rivals { former, todays })
	}

	fn rival_problems(&self) -> Option<Rivals<ProblemId>> {
		let track = &self.past.tracks.all[self.track];
		if self.is_last() || !self.version.content.is_work() || track.problem_renamed >= track.went_at(self.version) {
			return None;
		}
		let todays = self.last().sure_problem()?;
		let typed = self.typed_then().and_then(|it| self.today.catalogue.choose(&it.problem).ok()).map(|it| it.id);
		let is_other = |&id: &ProblemId| id != todays && self.today.assignment.task(id).is_some();
		let former = typed.filter(is_other).or_else(|| self.named_problem().filter(is_other))?;
		// If the file itself is for the former problem, all its versions have been put in the wrong place together.
		(self.best_fit(&self.last().file, &[former, todays]) != Some(former)).then_some(Rivals { former, todays })
	}

	fn named_problem(&self) -> Option<ProblemId> {
		if self.version.parts == self.last().file.parts && !self.last().is_problem_typed() {
			return self.last().sure_problem();
		}
		let class = Class::by_paths(vec![self.version.clone()], self.today.catalogue, None);
		class.files[class.files.ids().next()?].sure_problem()
	}

	fn problem_among(&self, rivals: Rivals<ProblemId>) -> Option<ProblemId> {
		let by_answers = || self.best_fit(self.version, &[rivals.former, rivals.todays]);
		self.as_said(rivals, |id| self.problem_name(id)).or_else(by_answers)
	}

	/// What cannot be run fits nothing. The marking tells of that.
	fn best_fit(&self, file: &Found, problems: &[ProblemId]) -> Option<ProblemId> {
		let program = HandIn { file: file.clone(), ..self.last().clone() };
		program.language()?;
		Some(self.today.examiner.best_fit(self.today.catalogue, &program.source(), problems).ok()??.problem)
	}

	/// One name may begin with the other.
	fn as_said<Id: Copy>(&self, rivals: Rivals<Id>, name: impl Fn(Id) -> String) -> Option<Id> {
		let is_said = |&id: &Id| self.last().checked.has_word(&self.answer(&name(id)));
		[rivals.former, rivals.todays].into_iter().filter(is_said).max_by_key(|&id| name(id).len())
	}

	fn answer(&self, name: &str) -> String {
		format!("{} {name}", self.version.short_fingerprint())
	}

	fn problem_name(&self, id: ProblemId) -> String {
		self.today.catalogue.listings[id].name.clone()
	}

	fn pupil_name(&self, id: PupilId) -> String {
		self.today.class.name_to_type(id)
	}

	fn look_at_problem(&self) -> Option<Look> {
		let rivals = self.rival_problems().filter(|&rivals| self.problem_among(rivals).is_none())?;
		let [former, todays] = [rivals.former, rivals.todays].map(|id| self.problem_name(id));
		let what = unsure_problem(self.last().file.shown(), problems::title_of(&former), problems::title_of(&todays));
		Some(self.look(what, &former, add_other_problem(problems::title_of(&todays), self.answer(&todays))))
	}

	fn look_at_pupil(&self) -> Option<Look> {
		let rivals = self.rival_pupils().filter(|&rivals| self.as_said(rivals, |id| self.pupil_name(id)).is_none())?;
		let [former, todays] = [rivals.former, rivals.todays].map(|id| self.pupil_name(id));
		let what = unsure_pupil(self.last().file.shown(), &former, &todays);
		Some(self.look(what, &todays, add_former_pupil(&former, self.answer(&former))))
	}

	fn look(&self, what: String, taken: &str, otherwise: String) -> Look {
		let typing = Typing { row: self.last().row(), column: CHECKED, value: self.answer(taken) };
		Look::confirming(what, vec![typing], otherwise)
	}
}
