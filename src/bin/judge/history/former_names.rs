//! Names that the roster has corrected. What was typed for a pupil under the old one still holds.

use super::facts::{Fact, RosterName};
use super::log::History;
use crate::base::{text, words};
use crate::intake::Pupil;
use std::collections::HashMap;

/// Every name that a week's roster has had, by the key of its number.
#[derive(Default)]
pub struct FormerNames(HashMap<String, Vec<String>>);

impl FormerNames {
	pub fn of(history: &History) -> FormerNames {
		let mut names = FormerNames::default();
		for (_, fact) in history.facts() {
			match fact {
				Fact::Member(RosterName { name, number }) => names.add(name, number),
				Fact::Old(row) => names.add(&row.pupil, &row.number),
				_ => {}
			}
		}
		names
	}

	fn add(&mut self, name: &str, number: &str) {
		if !number.is_empty() {
			self.0.entry(words::key(number)).or_default().push(name.into());
		}
	}

	/// Those with this pupil's number and a like spelling.
	pub fn for_pupil(&self, pupil: &Pupil) -> Vec<String> {
		let names = self.0.get(&words::key(&pupil.number)).into_iter().flatten();
		names.filter(|name| **name != pupil.name && are_spelt_alike(name, &pupil.name)).cloned().collect()
	}
}

/// At most half of their characters differ.
pub(super) fn are_spelt_alike(one: &str, other: &str) -> bool {
	let (one, other) = (words::key(one), words::key(other));
	2 * text::edits(&one, &other) <= one.chars().count().max(other.chars().count())
}
