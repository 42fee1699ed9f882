//! Finds each cell's first work. The class is put together as it stood at each drop, and the usual rules choose again.
//!
//! Only new work is a correction. Until a cell gets a new version, a later drop revises its first work instead.

use super::hand_scores::{EarlierClass, EarlierScore, ScoreFate};
use super::past::Past;
use super::stray_versions::FileVersion;
use super::tracks::TrackId;
use crate::base::ids::IdList;
use crate::base::Result;
use crate::intake::{
	Arrival, Class, Content, Decision, Decisions, Entry, FileId, HandIn, Homework, PupilId, Reason, Seat, Work,
};
use crate::marking::{placing, Cell, Examiner, Marks};
use crate::model::look::{Checked, Concern};
use crate::model::score::Score;
use crate::model::source::Language;
use crate::problems::{Assignment, Catalogue, Problem};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Today's marking.
pub struct Today<'a> {
	pub examiner: &'a dyn Examiner,
	pub catalogue: &'a Catalogue,
	pub class: &'a Class,
	pub assignment: &'a Assignment,
	/// Each file's problem, before one version was chosen.
	pub placed: &'a Decisions,
	pub work: &'a Work,
	pub marks: &'a Marks,
	pub jobs: usize,
}

impl Today<'_> {
	/// Runs a version that no longer counts. The inner error says why this computer cannot.
	pub(super) fn mark_again(&self, program: &HandIn, problem: &Problem) -> Result<Result<Cell>> {
		let source = program.source();
		match self.examiner.require(source.language) {
			Ok(()) => self.examiner.mark_one(source, problem).map(Ok),
			Err(why) => Ok(Err(why)),
		}
	}
}

/// The work that has a cell's score.
#[derive(Clone)]
pub struct Counted {
	pub hand_in: HandIn,
	/// `None` for a program, whose score comes from today's data.
	pub score: Option<Score>,
	/// Its problem is only a guess.
	pub is_guessed: bool,
}

/// What one cell has held.
#[derive(Default)]
pub struct CellPast {
	pub first: Option<Counted>,
	/// In place of that, a score for work that had no file.
	pub on_paper: Option<Score>,
	/// Of the score by hand that is the first mark, if one is.
	pub fate: ScoreFate,
	/// What the rows of all its versions have.
	pub checked: Checked,
	/// Of all the work that has ever counted, that which came last.
	pub newest: Option<Counted>,
	/// Their short fingerprints, in the order in which they came.
	pub versions: Vec<String>,
}

/// One cell between two changes.
struct CellState {
	counted: Option<Counted>,
	/// What that corrects, by its name.
	original: Option<Counted>,
	on_paper: Option<Score>,
	fate: ScoreFate,
	checked: Checked,
	versions: BTreeSet<(Arrival, String)>,
	/// Only while it has a score with no file. One document may hold the work for several problems.
	last_document: Option<usize>,
}

/// From a drop that changed some file, up to the next that did.
#[derive(Clone, Copy)]
pub struct Span {
	pub drop: usize,
	pub next: usize,
}

struct Replay<'a> {
	past: &'a Past,
	today: &'a Today<'a>,
	/// The problem that each file had in the span after this one.
	later: HashMap<TrackId, Decision>,
	/// The latest first.
	states: BTreeMap<Seat, Vec<CellState>>,
}

pub fn of_cells(past: &Past, today: &Today) -> Result<BTreeMap<Seat, CellPast>> {
	let present = past.files.entries().filter_map(|(track, file)| Some((track, today.placed[file.today?])));
	let mut replay = Replay { past, today, later: present.collect(), states: BTreeMap::new() };
	replay.keep_states(today.class, today.work, &[], &today.class.pupils.ids().collect());
	let changes = changes(past, today);
	for (&drop, (&next, pupils)) in changes.keys().zip(changes.iter().skip(1)).rev() {
		replay.go_back_to(Span { drop, next }, pupils)?;
	}
	Ok(replay.states.into_iter().map(|(seat, states)| (seat, CellPast::of(states))).collect())
}

/// Each drop that changed some file, with the pupils whose work it changed.
fn changes(past: &Past, today: &Today) -> BTreeMap<usize, BTreeSet<PupilId>> {
	let mut drops = BTreeMap::<usize, BTreeSet<PupilId>>::new();
	for (id, track) in past.tracks.all.entries() {
		let hand_in = &past.files[id].hand_in;
		let others = FileVersion::all_of(past, today, id).filter_map(|it| it.other_pupil());
		let pupils: Vec<PupilId> = hand_in.pupil.into_iter().chain(others).filter(|_| !hand_in.is_ignored).collect();
		let mut before = None;
		for step in &track.steps {
			let content = step.file.as_ref().map(|file| &file.body.fingerprint);
			if content != before {
				drops.entry(step.drop).or_default().extend(&pupils);
			}
			before = content;
		}
	}
	drops
}

impl Replay<'_> {
	/// Only those whose own work changed at its end keep a state. So a classmate's work never makes a correction.
	fn go_back_to(&mut self, span: Span, pupils: &BTreeSet<PupilId>) -> Result<()> {
		let held = self.past.files.ids().filter_map(|track| Some((track, self.hand_in_at(track, span.drop)?)));
		let (tracks, files): (Vec<TrackId>, Vec<HandIn>) = held.unzip();
		let files: IdList<FileId, HandIn> = files.into_iter().collect();
		let ids: HashMap<TrackId, FileId> = tracks.into_iter().zip(files.ids()).collect();
		let Replay { past, today, .. } = *self;
		let mut scores = EarlierClass { past, today, span, ids: &ids, files: &files, later: &self.later }.scores();
		let as_typed = |scores: &[EarlierScore]| scores.iter().map(|it| it.score.clone()).collect();
		let class = today.class.with_work(files, as_typed(&scores));
		let placed = self.place(&class, &ids)?;
		scores.retain(|score| score.is_kept(&class, &placed, today));
		let class = today.class.with_work(class.files, as_typed(&scores));
		for (&track, &id) in ids.iter().filter(|(_, &id)| placed[id].problem().is_some()) {
			self.later.insert(track, placed[id]);
		}
		self.keep_states(&class, &Work::choose(&class, &placed, today.assignment), &scores, pupils);
		Ok(())
	}

	/// It has today's path and pupil, and the content that it had then.
	fn hand_in_at(&self, id: TrackId, drop: usize) -> Option<HandIn> {
		let track = &self.past.tracks.all[id];
		let fingerprint = &track.file_at(drop)?.body.fingerprint;
		let mut hand_in = self.past.files[id].hand_in.clone();
		// Its language is that of the last name which this content had.
		let version = track.files().rfind(|file| file.body.fingerprint == *fingerprint)?;
		if *fingerprint != hand_in.file.body.fingerprint {
			let is_program = |source| hand_in.language().is_some() || self.today.examiner.is_program(&source);
			hand_in.file.content = match version.misnamed_source().map(is_program) {
				Some(true) => Content::Program(Language::Cpp),
				_ => version.content.clone(),
			};
			hand_in.file.body = version.body.clone();
			hand_in.arrival = self.past.arrival(&hand_in);
		}
		FileVersion { past: self.past, today: self.today, track: id, version }.put_right(&mut hand_in);
		Some(hand_in)
	}

	/// A version that shows no problem by itself is for the problem that its file had next.
	fn place(&self, class: &Class, ids: &HashMap<TrackId, FileId>) -> Result<Decisions> {
		let Today { examiner, catalogue, assignment, jobs, .. } = *self.today;
		let homework = Homework::of(class, catalogue);
		let languages: BTreeSet<Language> = class
			.files
			.ids()
			.filter(|&id| !homework.worth_trying(id).is_empty())
			.filter_map(|id| class.files[id].language())
			.collect();
		let at_hand: Vec<Language> =
			languages.into_iter().filter(|&language| examiner.require(language).is_ok()).collect();
		let can_run = |&id: &FileId| class.files[id].language().map_or(false, |language| at_hand.contains(&language));
		let mut placed =
			homework.by_evidence(&placing::trial_runs(examiner, &homework, class.files.ids().filter(can_run), jobs)?);
		for (track, &id) in ids {
			let is_open =
				placed[id].problem().is_none() || placed[id].reason().map_or(false, |it| it < Reason::SomeAnswers);
			match self.later.get(track).copied() {
				Some(later @ Decision::Marked(..)) if is_open && class.files[id].language().is_some() => {
					placed[id] = later
				}
				_ => {}
			}
		}
		Ok(homework.with_guesses(placed, &assignment.surely_set()))
	}

	fn keep_states(&mut self, class: &Class, work: &Work, scores: &[EarlierScore], pupils: &BTreeSet<PupilId>) {
		// Of two scores for one cell, the first counts.
		let by_seat: HashMap<Seat, &EarlierScore> = scores.iter().rev().map(|score| (score.seat, score)).collect();
		for &seat in work.entries.keys().filter(|seat| pupils.contains(&seat.pupil)) {
			let state = CellState::of(class, work, seat, by_seat.get(&seat).copied());
			let states = self.states.entry(seat).or_default();
			if !states.last().map_or(false, |later| later.is_like(&state)) {
				states.push(state);
			}
		}
	}
}

fn versions_for<'a>(class: &'a Class, work: &'a Work, seat: Seat) -> impl Iterator<Item = FileId> + 'a {
	let entry = &work.entries[&seat];
	let is_for_it = move |&id: &FileId| match entry {
		Entry::Manual(score) if score.file == Some(id) => true,
		_ => work.decisions[id].problem() == Some(seat.problem),
	};
	let files = class.files_of(seat.pupil).filter(|(_, it)| !it.file.body.fingerprint.is_empty());
	files.map(|(id, _)| id).filter(is_for_it)
}

/// `None` if nothing has a score, or only a score by hand for work that has no file.
pub fn counted(class: &Class, work: &Work, seat: Seat) -> Option<Counted> {
	let (file, score) = match &work.entries[&seat] {
		Entry::Program(file, _) => (*file, None),
		Entry::Misnamed(file, _) => (*file, Some(Score::ZERO)),
		Entry::Manual(score) => {
			let lateness =
				|&id: &FileId| (class.files[id].arrival.drop, score.file == Some(id), class.files[id].arrival);
			let is_work = |&id: &FileId| score.file == Some(id) || !class.files[id].checked.has(Concern::Unmarked);
			(versions_for(class, work, seat).filter(is_work).max_by_key(lateness)?, Some(score.points))
		}
		Entry::Unmarked(_) | Entry::Missing => return None,
	};
	Some(Counted::of(class, work, file, score))
}

/// Both may have come before the first drop. Then only a word such as `订正` shows that one corrects the other.
fn named_as_corrected(class: &Class, work: &Work, seat: Seat) -> Option<Counted> {
	let is_correction = |id: FileId| class.files[id].version.is_correction;
	let programs = || versions_for(class, work, seat).filter(|&id| class.files[id].language().is_some()).collect();
	let (file, others): (FileId, Vec<FileId>) = match &work.entries[&seat] {
		Entry::Program(file, others) => (*file, others.clone()),
		Entry::Manual(score) => (score.file?, programs()),
		_ => return None,
	};
	let original = others.into_iter().find(|&id| is_correction(file) && !is_correction(id))?;
	Some(Counted::of(class, work, original, None))
}

/// The drop that brought the pupil's newest document whose name gives no other problem, or 0.
fn last_document(class: &Class, seat: Seat) -> usize {
	let may_hold_it =
		|it: &&HandIn| it.file.content == Content::Document && it.named_problem.map_or(true, |id| id == seat.problem);
	class.files_of(seat.pupil).map(|(_, it)| it).filter(may_hold_it).map(|it| it.arrival.drop).max().unwrap_or(0)
}

impl Counted {
	fn of(class: &Class, work: &Work, file: FileId, score: Option<Score>) -> Counted {
		let is_guessed = matches!(work.decisions[file], Decision::Marked(_, reason) if reason.is_guess());
		Counted { hand_in: class.files[file].clone(), score, is_guessed }
	}
}

impl CellState {
	fn of(class: &Class, work: &Work, seat: Seat, by_hand: Option<&EarlierScore>) -> CellState {
		let files: Vec<&HandIn> = versions_for(class, work, seat).map(|id| &class.files[id]).collect();
		let without_file = match &work.entries[&seat] {
			Entry::Manual(score) if score.file.is_none() => Some(score),
			_ => None,
		};
		let checked = files.iter().map(|it| &it.checked).chain(without_file.map(|score| &score.checked));
		CellState {
			last_document: without_file.map(|_| last_document(class, seat)),
			counted: counted(class, work, seat),
			original: named_as_corrected(class, work, seat),
			on_paper: by_hand.filter(|it| it.has_no_file() && files.is_empty()).map(|it| it.score.points),
			fate: by_hand.map(|it| it.fate).unwrap_or_default(),
			checked: Checked(checked.map(|it| it.0.as_str()).collect()),
			versions: files.iter().map(|it| (it.arrival, it.file.short_fingerprint())).collect(),
		}
	}

	fn is_like(&self, other: &CellState) -> bool {
		let essence =
			|state: &CellState| state.counted.as_ref().map(|it| (it.hand_in.file.short_fingerprint(), it.score));
		self.versions == other.versions
			&& (self.on_paper, self.fate, self.last_document) == (other.on_paper, other.fate, other.last_document)
			&& essence(self) == essence(other)
	}

	/// As if a score that the teacher calls a slip had never been typed.
	fn without_slip(self, checked: &Checked) -> CellState {
		if !self.fate.is_called(Concern::Slip, checked) {
			return self;
		}
		let program = self.counted.filter(|it| it.hand_in.language().is_some());
		let counted = program.map(|it| Counted { score: None, ..it });
		CellState { counted, on_paper: None, fate: ScoreFate::Stands, ..self }
	}
}

impl CellPast {
	fn of(latest_first: Vec<CellState>) -> CellPast {
		let checked = Checked(latest_first.iter().map(|state| state.checked.0.as_str()).collect());
		let (mut cell, mut is_fixed) = (CellPast { checked, ..CellPast::default() }, false);
		let has_score =
			latest_first.first().map_or(false, |today| today.last_document.is_some() || today.counted.is_some());
		let mut last_document = None;
		for state in latest_first.into_iter().rev() {
			let state = state.without_slip(&cell.checked);
			is_fixed |= has_score && cell.on_paper.is_some() && state.last_document > last_document;
			last_document = state.last_document;
			for (_, version) in &state.versions {
				if !cell.versions.contains(version) {
					is_fixed |= cell.first.is_some() || cell.on_paper.is_some();
					cell.versions.push(version.clone());
				}
			}
			let arrival = |work: &Option<Counted>| work.as_ref().map(|it| it.hand_in.arrival.drop);
			if arrival(&state.counted) >= arrival(&cell.newest) {
				cell.newest = state.counted.clone();
			}
			if !is_fixed {
				cell.revise(state);
			}
		}
		cell
	}

	/// First work that was deleted stays the first, if nothing else counts.
	fn revise(&mut self, state: CellState) {
		let is_there = |it: &Counted| state.versions.iter().any(|(_, own)| *own == it.hand_in.file.short_fingerprint());
		if state.counted.is_some() || self.first.as_ref().map_or(true, is_there) {
			self.first = state.original.or(state.counted);
			self.on_paper = state.on_paper;
			self.fate = state.fate;
		}
	}
}
