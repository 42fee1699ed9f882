//! What a folder lacks or adds, pupil by pupil and problem by problem, beside a week that has been marked.

use super::known_work::KnownWork;
use crate::base::words;
use crate::intake::{Class, Found, HandIn};
use crate::problems::{Catalogue, ProblemId};
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Default)]
pub struct WeekChange {
	/// Many of its files are new, and name a problem that the week did not have. Next week's folder may hold this week's work too.
	pub has_new_problem: bool,
	/// Its data and its files lack one of the week's problems, and have another.
	pub is_other_set: bool,
	/// How many of the week's files it does not have, and has nothing in place of.
	pub lacking: usize,
	/// Half of the pupils have a file that has gone from its path, and is for none of its problems.
	has_lost_problem: bool,
}

/// With the key of its pupil's name.
type PupilsFile<'a> = (String, &'a HandIn);

impl WeekChange {
	/// `problems` are the names of the week's. The catalogue is that of the `files`.
	pub fn of(week: &KnownWork, problems: &BTreeSet<String>, files: &[Found], catalogue: &Catalogue) -> WeekChange {
		let [before, now] = [&week.files[..], files].map(|files| Class::by_paths(files.to_vec(), catalogue, None));
		let known: Vec<ProblemId> = problems.iter().filter_map(|name| Some(catalogue.choose(name).ok()?.id)).collect();
		let turnout = now.turnout_by_name();
		let named: Vec<ProblemId> = catalogue.listings.ids().filter(|&id| turnout.is_common(id)).collect();
		let own = [catalogue.set(), named.clone()].concat();
		let lacks_one = known.len() < problems.len() || known.iter().any(|id| !own.contains(id));
		let is_new = |id: &ProblemId| !problems.is_empty() && !known.contains(id);
		let (gone, come) = without_copies(&before, &now);
		let paths: HashSet<&[String]> = files.iter().map(|file| &file.parts[..]).collect();
		let is_lost = |(_, it): &&PupilsFile| {
			!paths.contains(&it.file.parts[..]) && !it.sure_problem().map_or(false, |id| own.contains(&id))
		};
		let losers: HashSet<&String> = gone.iter().filter(is_lost).map(|(pupil, _)| pupil).collect();
		WeekChange {
			has_new_problem: named.iter().any(|id| is_new(id) && has_new_work(week, &now, *id)),
			is_other_set: lacks_one && own.iter().any(is_new),
			lacking: lacking(&gone, &come),
			has_lost_problem: 2 * losers.len() >= before.pupils.len(),
		}
	}

	/// The work for one problem has gone, and that for another has come.
	pub fn has_replaced_problem(&self) -> bool {
		self.is_other_set && self.has_new_problem && self.has_lost_problem
	}
}

/// A problem that was only renamed still has some of its earlier files.
fn has_new_work(week: &KnownWork, class: &Class, problem: ProblemId) -> bool {
	let files: Vec<&HandIn> = class.files.iter().filter(|it| it.sure_problem() == Some(problem)).collect();
	4 * files.iter().filter(|it| week.has(&it.file)).count() < files.len()
}

/// A loose document may be the teacher's own.
fn work_by_pupil(class: &Class) -> Vec<PupilsFile<'_>> {
	let is_sent =
		|it: &&HandIn| it.file.content.is_work() || it.sure_problem().is_some() || !it.file.folder().is_empty();
	let pupil = |it: &HandIn| it.pupil.map(|id| words::key(&class.pupils[id].name)).unwrap_or_default();
	class.files.iter().filter(|it| !it.file.content.is_quiet()).filter(is_sent).map(|it| (pupil(it), it)).collect()
}

/// What has gone, and what has come. A file's copy may be under its pupil's name or another, and stands for one file only.
fn without_copies<'a>(before: &'a Class, now: &'a Class) -> (Vec<PupilsFile<'a>>, Vec<PupilsFile<'a>>) {
	let (mut gone, mut come) = (work_by_pupil(before), work_by_pupil(now));
	remove_pairs(&mut gone, &mut come, |pupil, it| format!("{pupil} {}", it.file.body.fingerprint));
	remove_pairs(&mut gone, &mut come, |_, it| it.file.body.fingerprint.clone());
	(gone, come)
}

/// Each new file stands in for one file, or for all the versions of one problem. Only a program does so for a program.
fn lacking(gone: &[PupilsFile], come: &[PupilsFile]) -> usize {
	let mut sent = HashMap::<&String, Vec<&HandIn>>::new();
	for (pupil, hand_in) in come {
		sent.entry(pupil).or_default().push(hand_in);
	}
	let mut take_successor = |(pupil, old): &PupilsFile| {
		let is_successor =
			|new: &&HandIn| new.may_replace(old) && (new.file.content.is_work() || !old.file.content.is_work());
		let files = sent.get_mut(pupil)?;
		Some(files.remove(files.iter().position(is_successor)?))
	};
	let mut seats = HashSet::new();
	let one_each = gone.iter().filter(|(pupil, it)| it.sure_problem().map_or(true, |id| seats.insert((pupil, id))));
	one_each.filter(|file| take_successor(file).is_none()).count()
}

fn remove_pairs<'a>(gone: &mut Vec<PupilsFile<'a>>, come: &mut Vec<PupilsFile<'a>>, key: fn(&str, &HandIn) -> String) {
	let mut unpaired = HashMap::<String, Vec<PupilsFile>>::new();
	for (pupil, hand_in) in come.drain(..) {
		unpaired.entry(key(&pupil, hand_in)).or_default().push((pupil, hand_in));
	}
	gone.retain(|(pupil, hand_in)| unpaired.get_mut(&key(pupil, hand_in)).and_then(Vec::pop).is_none());
	come.extend(unpaired.into_values().flatten());
}
