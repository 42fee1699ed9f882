//! Gives every file that was ever handed in its pupil, by today's tables and roster, and every version its place in time.

use super::former_names::FormerNames;
use super::log::History;
use super::migration;
use super::tracks::{Departure, TrackId, Tracks};
use super::typing::Periods;
use crate::base::ids::IdList;
use crate::base::words;
use crate::intake::{
	Arrival, Class, Corrected, Credit, Directory, EarlierTyping, FileId, HandIn, PupilId, Seat, TypedRow,
};
use crate::problems::{Catalogue, ProblemId};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

pub struct Past {
	pub(super) tracks: Tracks,
	pub(super) periods: Periods,
	pub(super) files: IdList<TrackId, PastFile>,
	pub(super) directory: Directory,
	pub(super) excuses: Vec<Excuse>,
	/// When each pupil first sent each content, under any name.
	arrivals: HashMap<(PupilId, String), Arrival>,
	/// The drop that first saw each pupil's name on the roster, or else a file of theirs.
	known_since: HashMap<PupilId, usize>,
}

pub(super) struct PastFile {
	/// As it is today, or as it last was. Its pupil is one of today's.
	pub hand_in: HandIn,
	pub today: Option<FileId>,
	/// It has gone, and the pupil whom it had is nobody in today's class, or was in doubt.
	pub has_lost_pupil: bool,
}

#[derive(Clone)]
pub(super) struct Excuse {
	pub pupil: PupilId,
	pub problem: Option<ProblemId>,
	/// The drop that first saw it.
	pub since: usize,
}

/// What the teacher has typed, today.
pub struct TodaysTyping<'a> {
	pub rows: &'a [TypedRow],
	pub earlier: &'a [EarlierTyping],
	pub catalogue: &'a Catalogue,
}

/// Tells which of today's pupils an earlier drop's pupil is.
struct Successors<'a> {
	then: &'a Class,
	directory: &'a Directory,
	tracks: &'a Tracks,
	by_sender: &'a HashMap<&'a String, Option<PupilId>>,
	/// Who has that pupil's other files now.
	by_files: HashMap<PupilId, Option<PupilId>>,
}

impl Excuse {
	pub fn came_before(&self, work: &HandIn) -> bool {
		work.arrival.drop >= self.since && work.arrival.drop > Arrival::FIRST_DROP
	}

	pub fn covers(&self, seat: Seat) -> bool {
		self.pupil == seat.pupil && self.problem.map_or(true, |problem| problem == seat.problem)
	}
}

impl Past {
	/// It also tells today's files when they came, and takes the rows that it uses off the list of orphans.
	pub fn of(history: &History, tracks: Tracks, corrected: &mut Corrected, typing: &TodaysTyping) -> Past {
		let directory = Directory::of(&corrected.class);
		let mut files = present_files(&tracks, &corrected.class);
		let used_rows = add_absent_files(&mut files, &tracks, &corrected.class, &directory, typing);
		corrected.orphans.retain(|orphan| orphan.has_score || !used_rows.contains(&orphan.row));
		let files = files.into_values().collect();
		let periods = Periods::of(history, &tracks, &directory, typing.catalogue);
		let excuse = |row: &TypedRow| {
			let (pupil, problem) = row.excuse()?;
			let problem = typing.catalogue.choose(problem).ok().map(|choice| choice.id);
			Some(Excuse { pupil: directory.only_one_called(pupil)?, problem, since: periods.of_score(row)?.from })
		};
		let excuses = typing.rows.iter().filter_map(excuse).collect();
		let known_since = known_since(history, &tracks, &files, &corrected.class);
		let mut past = Past { tracks, periods, files, directory, excuses, arrivals: HashMap::new(), known_since };
		migration::backdate(&mut past, history);
		past.find_arrivals();
		for track in past.files.ids() {
			past.place_in_time(track, typing.catalogue);
			if let PastFile { hand_in, today: Some(id), .. } = &past.files[track] {
				corrected.class.files[*id] = hand_in.clone();
			}
		}
		let rows: HashMap<usize, &TypedRow> = typing.rows.iter().map(|row| (row.number, row)).collect();
		for score in &mut corrected.class.scores {
			if let Some(period) = rows.get(&score.row).and_then(|row| past.periods.of_score(row)) {
				score.typed_at_drop = period.from;
				score.replaces_another = past.periods.follows_a_score(period);
			}
		}
		past
	}

	fn find_arrivals(&mut self) {
		for (id, track) in self.tracks.all.entries() {
			let hand_in = &self.files[id].hand_in;
			for step in &track.steps {
				if let (Some(pupil), Some(file), false) = (hand_in.pupil, &step.file, hand_in.is_ignored) {
					let arrival = Arrival { drop: step.drop, modified: file.body.modified };
					let earliest = self.arrivals.entry((pupil, file.body.fingerprint.clone())).or_insert(arrival);
					*earliest = arrival.min(*earliest);
				}
			}
		}
	}

	/// The teacher types in the table of the drop before, so work that came since was not there to choose from.
	fn place_in_time(&mut self, track: TrackId, catalogue: &Catalogue) {
		let hand_in = &self.files[track].hand_in;
		let arrival = self.arrival(hand_in);
		let typed = hand_in.claim.filter(|claim| claim.is_typed);
		let first_typed = typed.and_then(|claim| self.periods.first_typed(track, claim.problem, catalogue));
		let first_seen = self.tracks.all[track].steps[0].drop;
		let hand_in = &mut self.files[track].hand_in;
		hand_in.arrival = arrival;
		hand_in.chosen_by_drop = first_typed.map_or(first_seen, |drop| first_seen.max(drop - 1));
	}

	pub(super) fn knew_by(&self, pupil: PupilId, drop: usize) -> bool {
		self.known_since.get(&pupil).map_or(false, |&since| since <= drop)
	}

	pub(super) fn arrival(&self, hand_in: &HandIn) -> Arrival {
		let known = hand_in.pupil.and_then(|pupil| self.arrivals.get(&(pupil, hand_in.file.body.fingerprint.clone())));
		known.copied().unwrap_or(hand_in.arrival)
	}
}

fn known_since(
	history: &History,
	tracks: &Tracks,
	files: &IdList<TrackId, PastFile>,
	class: &Class,
) -> HashMap<PupilId, usize> {
	// Tracks are in the order in which they began, and the last that is collected stays.
	let sent = files.entries().filter_map(|(id, it)| Some((it.hand_in.pupil?, tracks.all[id].steps[0].drop)));
	let first_seen = FormerNames::of(history).first_seen();
	let listed = class.pupils.entries().filter_map(|(id, it)| Some((id, *first_seen.get(&words::key(&it.name))?)));
	Vec::from_iter(sent).into_iter().rev().chain(listed).collect()
}

fn present_files(tracks: &Tracks, class: &Class) -> BTreeMap<TrackId, PastFile> {
	let entry = |(id, hand_in): (FileId, &HandIn)| {
		Some((
			tracks.of_present(&hand_in.file)?,
			PastFile { hand_in: hand_in.clone(), today: Some(id), has_lost_pupil: false },
		))
	};
	class.files.entries().filter_map(entry).collect()
}

/// Each is read among the files that it last lay with. Gives the rows that are about them.
fn add_absent_files(
	files: &mut BTreeMap<TrackId, PastFile>,
	tracks: &Tracks,
	today: &Class,
	directory: &Directory,
	typing: &TodaysTyping,
) -> HashSet<usize> {
	let mut by_drop = BTreeMap::<usize, Vec<(TrackId, &Departure)>>::new();
	for (id, departure) in tracks.all.entries().filter_map(|(id, track)| Some((id, track.departure.as_ref()?))) {
		by_drop.entry(departure.drop).or_default().push((id, departure));
	}
	let by_sender = &agreed(today.files.iter().filter_map(|it| Some((it.sender.as_ref()?, it))));
	let mut used_rows = HashSet::new();
	// The latest go first, since they show who the pupils before them were.
	for (drop, gone) in by_drop.into_iter().rev() {
		let proposed = tracks.with_lineages_at(drop - 1, Class::clone(&gone[0].1.class));
		let then = proposed.corrected_as_before(typing.rows, typing.earlier, typing.catalogue);
		let owner_now =
			|it: &HandIn| Some((it.pupil?, &files.get(&tracks.called(&it.file.shown(), drop - 1)?)?.hand_in));
		let by_files = agreed(then.class.files.iter().filter_map(owner_now));
		let successors = Successors { then: &then.class, directory, tracks, by_sender, by_files };
		files.extend(gone.iter().map(|&(track, departure)| (track, successors.past_file(departure.file))));
		let ids: HashSet<FileId> = gone.iter().map(|(_, departure)| departure.file).collect();
		used_rows.extend(then.files.iter().filter(|(_, id)| ids.contains(id)).map(|(row, _)| *row));
	}
	used_rows
}

/// For each key, the pupil of its files, or `None` if they have several. One file may have been typed over to a classmate,
/// so typed files speak only where there are no others.
fn agreed<'a, Key: Hash + Eq>(files: impl Iterator<Item = (Key, &'a HandIn)>) -> HashMap<Key, Option<PupilId>> {
	let (mut typed, mut others) = (HashMap::new(), HashMap::new());
	for (key, hand_in) in files.filter(|(_, it)| it.pupil.is_some() && !it.credit.is_in_doubt() && !it.is_ignored) {
		let pupils = if hand_in.credit == Credit::Typed { &mut typed } else { &mut others };
		let known = pupils.entry(key).or_insert(hand_in.pupil);
		if *known != hand_in.pupil {
			*known = None;
		}
	}
	typed.extend(others);
	typed
}

impl Successors<'_> {
	fn past_file(&self, id: FileId) -> PastFile {
		let hand_in = &self.then.files[id];
		let pupil = hand_in.pupil.and_then(|pupil| self.of(hand_in, pupil));
		let has_lost_pupil = hand_in.pupil.is_some() && pupil.is_none() && !hand_in.is_ignored;
		let credit = if hand_in.credit.is_in_doubt() { Credit::Path } else { hand_in.credit.clone() };
		PastFile { hand_in: HandIn { pupil, credit, ..hand_in.clone() }, today: None, has_lost_pupil }
	}

	/// No item asks about a file that has gone, so a guess that was in doubt holds only if other files confirm it.
	fn of(&self, hand_in: &HandIn, pupil: PupilId) -> Option<PupilId> {
		let by_name = self.directory.only_one_called(&self.then.pupils[pupil].label());
		let mut senders = hand_in.sender.iter().flat_map(|sender| self.tracks.names_of_sender(sender));
		let by_sender = senders.find_map(|sender| self.by_sender.get(sender)).copied().flatten();
		let by_files = self.by_files.get(&pupil).copied().flatten();
		match hand_in.credit {
			Credit::Disputed | Credit::Ambiguous(_) => None,
			Credit::Suggested(_) => by_sender.or(by_files),
			Credit::SameSender | Credit::OtherWeek(_) => by_sender.or(by_name).or(by_files),
			Credit::Path | Credit::Typed => by_name.or(by_sender).or(by_files),
		}
	}
}
