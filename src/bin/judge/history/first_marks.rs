//! Finds each cell's first work. The class is put together as it stood at each drop, and the usual rules choose again.
//!
//! Only new work is a correction. Until a cell gets a new version, a later drop revises its first work instead.

use super::past::Past;
use super::tracks::TrackId;
use super::typing::{Period, STILL};
use crate::base::ids::IdList;
use crate::base::{table, Result};
use crate::intake::{
	Arrival, Class, Content, Decision, Decisions, Entry, FileId, HandIn, HandScore, Homework, Reason, Seat, Work,
};
use crate::marking::{placing, Examiner, Marks};
use crate::model::look::Checked;
use crate::model::score::Score;
use crate::model::source::Language;
use crate::problems::{Assignment, Catalogue};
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

/// The work that has a cell's score.
#[derive(Clone)]
pub struct Counted {
	pub hand_in: HandIn,
	/// `None` for a program, whose score comes from today's data.
	pub score: Option<Score>,
}

/// What one cell has held.
#[derive(Default)]
pub struct CellPast {
	pub first: Option<Counted>,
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
	versions: BTreeSet<(Arrival, String)>,
}

/// From a drop that changed some file, up to the next that did.
#[derive(Clone, Copy)]
struct Span {
	drop: usize,
	next: usize,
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
	replay.keep_states(today.class, today.work);
	for span in earlier_spans(past).into_iter().rev() {
		replay.go_back_to(span)?;
	}
	Ok(replay.states.into_iter().map(|(seat, states)| (seat, CellPast::of(states))).collect())
}

/// All but the one that has not ended.
fn earlier_spans(past: &Past) -> Vec<Span> {
	let mut drops = BTreeSet::new();
	for track in past.tracks.all.iter() {
		let mut before = None;
		for step in &track.steps {
			let content = step.file.as_ref().map(|file| &file.body.fingerprint);
			if content != before {
				drops.insert(step.drop);
			}
			before = content;
		}
	}
	drops.iter().zip(drops.iter().skip(1)).map(|(&drop, &next)| Span { drop, next }).collect()
}

impl Replay<'_> {
	fn go_back_to(&mut self, span: Span) -> Result<()> {
		let held = self.past.files.ids().filter_map(|track| Some((track, self.hand_in_at(track, span.drop)?)));
		let (tracks, files): (Vec<TrackId>, Vec<HandIn>) = held.unzip();
		let files: IdList<FileId, HandIn> = files.into_iter().collect();
		let ids: HashMap<TrackId, FileId> = tracks.into_iter().zip(files.ids()).collect();
		let scores =
			self.past.periods.all.iter().filter_map(|period| self.score_in(span, period, &ids, &files)).collect();
		let class = self.today.class.with_work(files, scores);
		let placed = self.place(&class, &ids)?;
		for (&track, &id) in ids.iter().filter(|(_, &id)| placed[id].problem().is_some()) {
			self.later.insert(track, placed[id]);
		}
		self.keep_states(&class, &Work::choose(&class, &placed, self.today.assignment));
		Ok(())
	}

	/// It has today's path and pupil, and the content that it had then.
	fn hand_in_at(&self, id: TrackId, drop: usize) -> Option<HandIn> {
		let track = &self.past.tracks.all[id];
		let fingerprint = &track.file_at(drop)?.body.fingerprint;
		let mut hand_in = self.past.files[id].hand_in.clone();
		if *fingerprint != hand_in.file.body.fingerprint {
			// Its language is that of the last name which this content had.
			let version = track.files().rfind(|file| file.body.fingerprint == *fingerprint)?;
			let is_program = |source| hand_in.language().is_some() || self.today.examiner.is_program(&source);
			hand_in.file.content = match version.misnamed_source().map(is_program) {
				Some(true) => Content::Program(Language::Cpp),
				_ => version.content.clone(),
			};
			hand_in.file.body = version.body.clone();
			hand_in.arrival = self.past.arrival(&hand_in);
		}
		Some(hand_in)
	}

	/// A document keeps the score that it was given. A program does so only while its cell is still marked by hand, so
	/// that emptying a score gives it back to the data.
	fn score_in(
		&self,
		span: Span,
		period: &Period,
		ids: &HashMap<TrackId, FileId>,
		files: &IdList<FileId, HandIn>,
	) -> Option<HandScore> {
		let typed = Score::whole(table::whole_number(&period.choice.score)?);
		let file = period.track.and_then(|track| ids.get(&track).copied());
		let seat = self.seat_of(period)?;
		let is_for_document = file.map_or(false, |id| files[id].language().is_none());
		let stood = period.from < span.next && span.next <= period.until;
		// It was typed before the drop that brought the new work, and changed when that was seen.
		let was_overtaken = is_for_document && period.from == span.next && period.until != STILL;
		let is_by_hand_today = matches!(self.today.work.entries.get(&seat), Some(Entry::Manual(_)));
		let problem = &self.today.assignment.task(seat.problem)?.problem;
		let points = self.past.periods.scaled(typed, period, problem);
		let is_possible = points <= problem.settings.points;
		let score = HandScore {
			pupil: seat.pupil,
			problem: Some(seat.problem),
			points,
			file,
			row: 0,
			typed_at_drop: 0,
			checked: Checked::default(),
		};
		(is_possible && (stood || was_overtaken) && (is_for_document || is_by_hand_today)).then_some(score)
	}

	fn seat_of(&self, Period { choice, track, .. }: &Period) -> Option<Seat> {
		let hand_in = track.map(|track| &self.past.files[track].hand_in);
		let pupil = match hand_in {
			Some(hand_in) if hand_in.is_ignored => None,
			Some(hand_in) => hand_in.pupil,
			None => self.past.directory.only_one_called(&choice.pupil),
		};
		let typed = self.today.catalogue.choose(&choice.problem).ok().map(|choice| choice.id);
		let problem =
			typed.or_else(|| self.later.get(track.as_ref()?)?.problem()).or_else(|| Some(hand_in?.claim?.problem));
		let only_one = match &self.today.assignment.tasks[..] {
			[only] => Some(only.id()),
			_ => None,
		};
		Some(Seat { pupil: pupil?, problem: problem.or(only_one)? })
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

	fn keep_states(&mut self, class: &Class, work: &Work) {
		for &seat in work.entries.keys() {
			let version = |id: FileId| (class.files[id].arrival, class.files[id].file.short_fingerprint());
			let state = CellState {
				counted: counted(class, work, seat),
				original: named_as_corrected(class, &work.entries[&seat]),
				versions: versions_for(class, work, seat).map(version).collect(),
			};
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
			(versions_for(class, work, seat).max_by_key(lateness)?, Some(score.points))
		}
		Entry::Unmarked(_) | Entry::Missing => return None,
	};
	Some(Counted { hand_in: class.files[file].clone(), score })
}

/// Both may have come before the first drop. Then only a word such as `订正` shows that one corrects the other.
fn named_as_corrected(class: &Class, entry: &Entry) -> Option<Counted> {
	let is_correction = |id: FileId| class.files[id].version.is_correction;
	match entry {
		Entry::Program(file, others) if is_correction(*file) => {
			let original = others.iter().find(|&&id| !is_correction(id))?;
			Some(Counted { hand_in: class.files[*original].clone(), score: None })
		}
		_ => None,
	}
}

impl CellState {
	fn is_like(&self, other: &CellState) -> bool {
		let essence =
			|state: &CellState| state.counted.as_ref().map(|it| (it.hand_in.file.short_fingerprint(), it.score));
		self.versions == other.versions && essence(self) == essence(other)
	}
}

impl CellPast {
	fn of(latest_first: Vec<CellState>) -> CellPast {
		let (mut cell, mut is_fixed) = (CellPast::default(), false);
		for state in latest_first.into_iter().rev() {
			let versions: Vec<String> = state.versions.into_iter().map(|(_, version)| version).collect();
			let holds_first =
				cell.first.as_ref().map_or(false, |it| versions.contains(&it.hand_in.file.short_fingerprint()));
			for version in versions {
				if !cell.versions.contains(&version) {
					is_fixed |= cell.first.is_some();
					cell.versions.push(version);
				}
			}
			let arrival = |work: &Option<Counted>| work.as_ref().map(|it| it.hand_in.arrival.drop);
			if arrival(&state.counted) >= arrival(&cell.newest) {
				cell.newest = state.counted.clone();
			}
			// If it was deleted and nothing else counts, it stays the first.
			if !is_fixed && (state.counted.is_some() || holds_first) {
				cell.first = state.original.or(state.counted);
			}
		}
		cell
	}
}
