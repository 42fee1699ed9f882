//! Offers the likely pupil for work that matches nobody, from those on the roster who seem to have sent nothing.

use super::hand_in::{Credit, HandIn, Resemblance};
use super::{Class, FileId, Pupil, PupilId};
use crate::base::{text, words};
use crate::model::tokens;
use std::collections::{BTreeMap, HashSet};

impl Class {
	/// `leavers` are the keys of names that have left the roster. Their work is no classmate's.
	pub fn with_likely_pupils(mut self, leavers: &[String]) -> Class {
		let is_absent = |&id: &PupilId| self.files_of(id).all(|(_, hand_in)| hand_in.file.content.is_quiet());
		let absent: Vec<PupilId> =
			self.pupils.ids().filter(|&id| self.pupils[id].is_on_roster).filter(is_absent).collect();
		for files in unmatched(&self, leavers) {
			if let Some((pupil, resemblance)) = likeliest(&self, &absent, &files) {
				for id in files {
					self.files[id].pupil = Some(pupil);
					self.files[id].credit = Credit::Suggested(resemblance);
				}
			}
		}
		let owners = self.files.iter().filter_map(|hand_in| hand_in.pupil);
		let kept: HashSet<PupilId> =
			self.pupils.ids().filter(|&id| self.pupils[id].is_on_roster).chain(owners).collect();
		Class { leavers: leavers.to_vec(), ..self.in_order(|id| kept.contains(&id)) }
	}
}

/// The files of each sender who is not on the roster. A file with no sender stands alone.
fn unmatched(class: &Class, leavers: &[String]) -> Vec<Vec<FileId>> {
	let mut senders = BTreeMap::<&str, Vec<FileId>>::new();
	let mut alone = Vec::new();
	let is_unmatched = |hand_in: &HandIn| {
		hand_in.credit == Credit::Path && hand_in.pupil.map_or(true, |pupil| !class.pupils[pupil].is_on_roster)
	};
	for (id, hand_in) in class.files.entries().filter(|(_, hand_in)| class.has_roster && is_unmatched(hand_in)) {
		match &hand_in.sender {
			Some(sender) if leavers.iter().any(|name| words::key(sender).contains(name)) => {}
			Some(sender) => senders.entry(sender).or_default().push(id),
			None => alone.push(vec![id]),
		}
	}
	senders.into_values().chain(alone).collect()
}

/// By the strongest sign that points to just one pupil.
fn likeliest(class: &Class, absent: &[PupilId], files: &[FileId]) -> Option<(PupilId, Resemblance)> {
	let sender = class.files[*files.first().filter(|_| !absent.is_empty())?].sender.as_deref().unwrap_or_default();
	let comments: String = files.iter().map(|&id| comments_in(&class.files[id])).collect();
	let fits = |pupil: &Pupil, resemblance: Resemblance| {
		let name = text::folded(&pupil.name);
		let given_name: String = name.chars().skip(1).collect();
		match resemblance {
			Resemblance::Comment => name.chars().count() > 1 && comments.contains(&name),
			Resemblance::OneCharacterOff => sender.split([' ', '/']).any(|word| is_one_off(word, &name)),
			Resemblance::GivenName => {
				!name.is_ascii() && given_name.chars().count() > 1 && sender.contains(&given_name)
			}
		}
	};
	[Resemblance::Comment, Resemblance::OneCharacterOff, Resemblance::GivenName].into_iter().find_map(|resemblance| {
		let fitting: Vec<PupilId> = absent.iter().copied().filter(|&id| fits(&class.pupils[id], resemblance)).collect();
		(fitting.len() == 1).then(|| (fitting[0], resemblance))
	})
}

/// Two numbered names, such as `s12` and `s13`, are two pupils.
fn is_one_off(word: &str, name: &str) -> bool {
	word.chars().count() > 1 && !name.contains(|letter: char| letter.is_ascii_digit()) && text::edits(word, name) == 1
}

/// Whether its comments name another pupil of the roster, and not this one.
pub fn is_signed_by_another(class: &Class, hand_in: &HandIn, pupil: PupilId) -> bool {
	let comments = comments_in(hand_in);
	let is_named = |pupil: &Pupil| pupil.name.chars().count() > 1 && comments.contains(&text::folded(&pupil.name));
	!comments.is_empty()
		&& !is_named(&class.pupils[pupil])
		&& class.pupils.iter().any(|other| other.is_on_roster && is_named(other))
}

fn comments_in(hand_in: &HandIn) -> String {
	let source = hand_in.language().map(|_| hand_in.source());
	let comments = source.iter().flat_map(|source| tokens::comments(source).into_iter().map(|span| &source.text[span]));
	comments.map(|comment| text::folded(comment) + " ").collect()
}
