//! Pairs the files that went in one drop with those that came. A classmate's copy has the same content too, so content alone
//! proves nothing.

use super::tracks::{Clues, Departure, TrackId};
use crate::base::words;
use crate::intake::{Class, FileId, HandIn, TypedRow};
use crate::model::look::Concern;
use crate::problems::ProblemId;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

#[derive(Default)]
pub struct Renamings {
	/// For each new path, the file that had another before.
	pub pairs: HashMap<String, TrackId>,
	/// For each sender who has no file left, the one who has them now. `None` if that is several.
	pub senders: HashMap<String, Option<String>>,
	pub unsure: Vec<UnsureMove>,
	/// Those that took another problem's name because the problems were renamed.
	pub with_problems: Vec<TrackId>,
}

/// A file came under the name of another pupil or problem, and its old place has or had another version.
/// It is taken for a copy until the teacher says otherwise.
pub struct UnsureMove {
	pub from: TrackId,
	pub to: String,
	pub drop: usize,
	/// Its short fingerprint.
	pub version: String,
}

/// A file that went or came.
struct PathChange<'a> {
	hand_in: &'a HandIn,
	/// The key of its pupil's name.
	pupil: String,
	/// It came or went in this drop.
	is_recent: bool,
	/// Nobody in the class is called so any more, or it has only just come.
	may_change_pupil: bool,
	/// New work has its path now.
	is_overwritten: bool,
	/// Its path names no pupil of the class, as that of a loose file or of an inbox does.
	is_ownerless: bool,
	/// Its pupil has sent something in its place, or it took the place of something.
	has_other_version: bool,
}

struct Pairing<'a> {
	/// The files of the class that each content is in.
	holders: HashMap<&'a str, Vec<&'a HandIn>>,
	gone: Vec<(TrackId, PathChange<'a>)>,
	/// With their paths.
	come: Vec<(String, PathChange<'a>)>,
	pairs: HashMap<String, TrackId>,
	senders: HashMap<String, Option<String>>,
	/// For each folder that paired files have left, where they went.
	folders: HashMap<&'a [String], HashSet<&'a [String]>>,
	/// Paired files, by the problems in their old names and in their new ones.
	problems: HashMap<(ProblemId, ProblemId), Vec<TrackId>>,
}

impl Renamings {
	/// `class` is as this drop saw it, and has the files that `came`.
	pub fn find(
		went: &[(TrackId, &Departure)],
		class: &Class,
		came: impl Iterator<Item = FileId>,
		drop: usize,
		clues: &Clues,
	) -> Renamings {
		let mut pairing = Pairing::new(went, class, came, drop);
		// Within one pupil's work. A backup of a file that was overwritten is no renaming.
		pairing.pair_by(|it| (!it.is_overwritten).then(|| (it.content(), it.pupil.clone(), it.name())));
		pairing.pair_by(|it| (!it.is_overwritten).then(|| (it.content(), it.pupil.clone())));
		let mut unsure = pairing.pair_or_ask(pairing.renamed_for_other_problems(), drop, clues);
		let moves = pairing.matches(|it| it.is_recent.then(|| (it.content(), it.hand_in.file.body.modified)));
		pairing.note_other_versions(&moves);
		unsure.extend(pairing.pair_or_ask(pairing.moved_from_other_versions(moves), drop, clues));
		// It was moved to another pupil, and so has kept its time.
		pairing.pair_by(|it| {
			(!it.has_other_version && (it.is_recent || it.may_change_pupil))
				.then(|| (it.content(), it.hand_in.file.body.modified))
		});
		// Its pupil was renamed, in a copy with new times.
		pairing.pair_by(|it| it.may_change_pupil.then(|| (it.content(), it.name())));
		pairing.pair_by(|it| (it.is_recent && it.may_change_pupil).then(|| it.content()));
		// Its folder was renamed, as the files beside it show, or as its pupil's name does. It may be overwritten too.
		pairing.pair_in_renamed_folders(class);
		pairing.pair_by(|it| it.is_recent.then(|| (it.pupil.clone(), it.name(), it.hand_in.named_problem)));
		let still_there: HashSet<&String> = class.files.iter().filter_map(|it| it.sender.as_ref()).collect();
		pairing.senders.retain(|sender, _| !still_there.contains(sender));
		let before = went.iter().find(|(_, departure)| departure.drop == drop);
		let with_problems = before.map(|(_, it)| pairing.renamed_with_problems(&it.class)).unwrap_or_default();
		Renamings { pairs: pairing.pairs, senders: pairing.senders, unsure, with_problems }
	}
}

impl<'a> PathChange<'a> {
	fn new(class: &'a Class, file: FileId) -> PathChange<'a> {
		let hand_in = &class.files[file];
		let is_ownerless = hand_in.pupil.map_or(true, |pupil| class.has_roster && !class.pupils[pupil].is_on_roster);
		let pupil = hand_in.pupil.map(|pupil| words::key(&class.pupils[pupil].label())).unwrap_or_default();
		PathChange {
			hand_in,
			pupil,
			is_recent: true,
			may_change_pupil: true,
			is_overwritten: false,
			is_ownerless,
			has_other_version: false,
		}
	}

	fn content(&self) -> &'a str {
		&self.hand_in.file.body.fingerprint
	}

	fn name(&self) -> &'a str {
		self.hand_in.file.name()
	}

	fn folder(&self) -> &'a [String] {
		self.hand_in.file.folder()
	}
}

impl<'a> Pairing<'a> {
	fn new(
		went: &[(TrackId, &'a Departure)],
		class: &'a Class,
		came: impl Iterator<Item = FileId>,
		drop: usize,
	) -> Pairing<'a> {
		let come: Vec<(String, PathChange)> =
			came.map(|id| (class.files[id].file.shown(), PathChange::new(class, id))).collect();
		let pupils: HashSet<String> = class.pupils.iter().map(|pupil| words::key(&pupil.label())).collect();
		let gone = |&(track, departure): &(TrackId, &'a Departure)| {
			let mut file = PathChange::new(&departure.class, departure.file);
			file.is_recent = departure.drop == drop;
			file.may_change_pupil = !pupils.contains(&file.pupil);
			file.has_other_version = departure.has_earlier_versions && file.is_recent;
			(track, file)
		};
		let mut holders = HashMap::<&str, Vec<&HandIn>>::new();
		for hand_in in class.files.iter() {
			holders.entry(&hand_in.file.body.fingerprint).or_default().push(hand_in);
		}
		let mut pairing = Pairing {
			holders,
			gone: went.iter().map(gone).collect(),
			come,
			pairs: HashMap::new(),
			senders: HashMap::new(),
			folders: HashMap::new(),
			problems: HashMap::new(),
		};
		pairing.note_overwritten();
		pairing
	}

	/// A file that was itself renamed overwrites nothing. So two files can swap their names.
	fn note_overwritten(&mut self) {
		let within_pupils = self.matches(|it| it.is_recent.then(|| (it.content(), it.pupil.clone())));
		let with_times = self.matches(|it| it.is_recent.then(|| (it.content(), it.hand_in.file.body.modified)));
		let renamed: HashSet<usize> = within_pupils.into_iter().chain(with_times).map(|(_, come)| come).collect();
		let new_work = self.come.iter().enumerate().filter(|(at, _)| !renamed.contains(at));
		let paths: HashSet<&String> = new_work.map(|(_, (path, _))| path).collect();
		for (_, file) in &mut self.gone {
			file.is_overwritten = file.is_recent && paths.contains(&file.hand_in.file.shown());
		}
	}

	/// Places in `gone` and `come`, of those that are alone in having a key on both sides.
	fn matches<Key: Hash + Eq>(&self, key: impl Fn(&PathChange<'a>) -> Option<Key>) -> Vec<(usize, usize)> {
		let mut groups = HashMap::<Key, (Vec<usize>, Vec<usize>)>::new();
		for (at, key) in self.gone.iter().enumerate().filter_map(|(at, (_, it))| Some((at, key(it)?))) {
			groups.entry(key).or_default().0.push(at);
		}
		for (at, key) in self.come.iter().enumerate().filter_map(|(at, (_, it))| Some((at, key(it)?))) {
			groups.entry(key).or_default().1.push(at);
		}
		let pairs = groups.into_values().filter(|(gone, come)| gone.len() == 1 && come.len() == 1);
		let mut pairs: Vec<(usize, usize)> = pairs.map(|(gone, come)| (gone[0], come[0])).collect();
		pairs.sort_unstable();
		pairs
	}

	fn pair_by<Key: Hash + Eq>(&mut self, key: impl Fn(&PathChange<'a>) -> Option<Key>) {
		self.pair(self.matches(key));
	}

	fn pair(&mut self, places: Vec<(usize, usize)>) {
		for (gone, come) in places {
			let ((track, source), (path, target)) = (&self.gone[gone], &self.come[come]);
			self.pairs.insert(path.clone(), *track);
			if let Some(sender) = &source.hand_in.sender {
				let known = self.senders.entry(sender.clone()).or_insert_with(|| target.hand_in.sender.clone());
				if *known != target.hand_in.sender {
					*known = None;
				}
			}
			self.folders.entry(source.folder()).or_default().insert(target.folder());
			if let Some(change) = source.hand_in.named_problem.zip(target.hand_in.named_problem) {
				self.problems.entry(change).or_default().push(*track);
			}
		}
		let paired: HashSet<TrackId> = self.pairs.values().copied().collect();
		self.gone.retain(|(track, _)| !paired.contains(track));
		self.come.retain(|(path, _)| !self.pairs.contains_key(path));
	}

	/// A problem was renamed if three quarters of its files took one other problem's name, and those are several.
	fn renamed_with_problems(&self, before: &Class) -> Vec<TrackId> {
		let count = |problem| before.files.iter().filter(|it| it.named_problem == Some(problem)).count();
		let changes = self.problems.iter().filter(|((from, to), tracks)| from != to && tracks.len() > 1);
		let renamed = changes.filter(|((from, _), tracks)| 4 * tracks.len() >= 3 * count(*from));
		renamed.flat_map(|(_, tracks)| tracks.iter().copied()).collect()
	}

	fn pair_in_renamed_folders(&mut self, class: &Class) {
		let still_there: HashSet<&[String]> = class.files.iter().map(|it| it.file.folder()).collect();
		let renamed = self.folders.iter().filter(|(from, to)| to.len() == 1 && !still_there.contains(*from));
		let renamed: HashMap<&[String], &[String]> =
			renamed.flat_map(|(from, to)| to.iter().map(|to| (*from, *to))).collect();
		self.pair_by(|it| it.is_recent.then(|| (renamed.get(it.folder()).copied().unwrap_or(it.folder()), it.name())));
	}

	/// The file may have had the wrong problem's name. Or its pupil copied it, to begin the next problem.
	fn renamed_for_other_problems(&self) -> Vec<(usize, usize)> {
		let mut places = self.matches(|it| it.is_recent.then(|| (it.content(), it.pupil.clone())));
		places.retain(|&(gone, come)| !self.come[come].1.hand_in.may_replace(self.gone[gone].1.hand_in));
		places
	}

	/// The teacher may have moved a file that was in the wrong folder. Or a classmate copied it, and its pupil corrected it.
	/// What others hold with the same time was handed out to all.
	fn moved_from_other_versions(&self, mut moves: Vec<(usize, usize)>) -> Vec<(usize, usize)> {
		moves.retain(|&(gone, come)| {
			let (source, target) = (&self.gone[gone].1, &self.come[come].1);
			let has_its_time = |twin: &HandIn| twin.file.body.modified == target.hand_in.file.body.modified;
			let was_handed_out = source.is_overwritten && self.twins(target).any(has_its_time);
			source.has_other_version && source.pupil != target.pupil && !was_handed_out
		});
		moves
	}

	/// Classmates' files with the same content.
	fn twins<'b>(&'b self, file: &'b PathChange) -> impl Iterator<Item = &'a HandIn> + 'b {
		self.holders[file.content()].iter().copied().filter(|it| it.pupil != file.hand_in.pupil)
	}

	/// An answer names a content, so one that stands in a twin's row is not about this file.
	fn is_answered(&self, file: &PathChange, answer: Concern, rows: &[TypedRow]) -> bool {
		let version = file.hand_in.file.short_fingerprint();
		let is_twins = |row: &TypedRow| {
			self.twins(file).any(|it| it.file.shown() == row.file || it.sender.as_ref() == Some(&row.sender))
		};
		rows.iter().any(|row| row.checked.has_word(&version) && row.checked.has(answer) && !is_twins(row))
	}

	/// Pairs those that the teacher's word or the program's answers show to be one file.
	fn pair_or_ask(&mut self, places: Vec<(usize, usize)>, drop: usize, clues: &Clues) -> Vec<UnsureMove> {
		let (mut moved, mut unsure) = (Vec::new(), Vec::new());
		for (gone, come) in places {
			let ((from, source), (to, target)) = (&self.gone[gone], &self.come[come]);
			let version = source.hand_in.file.short_fingerprint();
			let is_said = |answer| self.is_answered(target, answer, clues.rows);
			let solves =
				|it: &PathChange| it.hand_in.named_problem.map_or(false, |id| (clues.solves)(target.hand_in, id));
			if is_said(Concern::Moved) || source.pupil == target.pupil && solves(target) && !solves(source) {
				moved.push((gone, come));
			} else if !is_said(Concern::Copied) {
				unsure.push(UnsureMove { from: *from, to: to.clone(), drop, version });
			}
		}
		self.pair(moved);
		unsure
	}

	/// A file that was itself moved in replaces nothing.
	fn note_other_versions(&mut self, moves: &[(usize, usize)]) {
		let moved_in: HashSet<usize> = moves.iter().map(|&(_, come)| come).collect();
		let mut sent = HashMap::<&str, Vec<&PathChange>>::new();
		for (_, (_, file)) in self.come.iter().enumerate().filter(|(at, _)| !moved_in.contains(at)) {
			sent.entry(&file.pupil).or_default().push(file);
		}
		for (_, file) in &mut self.gone {
			let has_successor =
				sent.get(file.pupil.as_str()).into_iter().flatten().any(|new| new.hand_in.may_replace(file.hand_in));
			let has_another = (has_successor || file.has_other_version) && !file.may_change_pupil;
			file.has_other_version = !file.is_ownerless && (file.is_overwritten || has_another);
		}
	}
}
