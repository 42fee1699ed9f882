//! Finds a pupil by whatever a teacher may type for them.

use super::{Class, Pupil, PupilId};
use crate::base::table::Lookup;
use crate::base::words;
use std::collections::HashMap;

/// How well a name fits a pupil, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum NameFit {
	OnRoster,
	LetterForLetter,
	SameKey,
	OtherName,
	FormerName,
}

#[derive(Default)]
pub struct Directory {
	by_key: HashMap<String, Vec<(NameFit, PupilId)>>,
	by_spelling: Lookup<Vec<(NameFit, PupilId)>>,
}

impl Directory {
	pub fn of(class: &Class) -> Directory {
		let mut directory = Directory::default();
		for (id, pupil) in class.pupils.entries() {
			directory.add(id, pupil);
		}
		directory
	}

	pub fn add(&mut self, id: PupilId, pupil: &Pupil) {
		self.by_spelling.or_default(pupil.name.trim()).push((NameFit::LetterForLetter, id));
		let mut add = |name: &str, fit: NameFit| self.by_key.entry(words::key(name)).or_default().push((fit, id));
		add(&pupil.name, NameFit::SameKey);
		for name in &pupil.other_names {
			add(name, NameFit::OtherName);
		}
		for name in &pupil.former_names {
			add(name, NameFit::FormerName);
		}
		if pupil.is_on_roster {
			for name in [&pupil.name, &pupil.number, &pupil.label()] {
				add(name, NameFit::OnRoster);
			}
		}
		self.by_key.remove("");
	}

	/// Those that fit the name best.
	pub fn called(&self, name: &str) -> Vec<PupilId> {
		let fitting = || self.by_key.get(&words::key(name)).into_iter().chain(self.by_spelling.find(name)).flatten();
		let best = fitting().map(|&(fit, _)| fit).min();
		let mut pupils: Vec<PupilId> = fitting().filter(|(fit, _)| Some(*fit) == best).map(|&(_, id)| id).collect();
		pupils.dedup();
		pupils
	}

	pub fn only_one_called(&self, name: &str) -> Option<PupilId> {
		match self.called(name)[..] {
			[only] => Some(only),
			_ => None,
		}
	}
}
