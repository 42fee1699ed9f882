//! Names that were on a week's roster. Each has been corrected since, or else its pupil has left.

use super::facts::{Fact, RosterName};
use super::log::History;
use super::past::Past;
use crate::base::{text, words};
use crate::intake::roster::Member;
use crate::intake::{Class, Pupil, TypedRow};
use crate::model::look::{Look, RowKey, Typing};
use std::collections::{HashMap, HashSet};

messages! {
	taken_as_corrected(former, pupil)
		"{former} is no longer on the roster, and {pupil} has that number. What you typed for {former} counts for {pupil}."
		"名单上已没有 {former}，现在是 {pupil} 用这个学号。为 {former} 填写的内容目前算给了 {pupil}。"
	if_they_are_one() "If they are one pupil" "如果是同一名学生"
	give_another_number()
		"Otherwise give the new pupil another number, and put the earlier name back on the roster."
		"否则请给新同学另编一个学号，并把原来的名字放回名单。"
}

#[derive(Default)]
pub struct FormerNames {
	/// Each with the drop that first saw it.
	all: Vec<(usize, String)>,
	/// By the key of their number.
	numbered: HashMap<String, Vec<String>>,
}

impl FormerNames {
	pub fn of(history: &History) -> FormerNames {
		let mut names = FormerNames::default();
		for (drop, fact) in history.facts() {
			match fact {
				Fact::Member(RosterName { name, number }) => names.add(drop, name, number),
				// Those results are older than every drop.
				Fact::Old(row) if !row.number.is_empty() => names.add(0, &row.pupil, &row.number),
				_ => {}
			}
		}
		names
	}

	fn add(&mut self, drop: usize, name: &str, number: &str) {
		self.all.push((drop, name.into()));
		if !number.is_empty() {
			self.numbered.entry(words::key(number)).or_default().push(name.into());
		}
	}

	/// Those with this pupil's number and a like spelling, which the roster does not give as theirs.
	pub fn for_pupil(&self, pupil: &Pupil) -> Vec<String> {
		let names = self.numbered.get(&words::key(&pupil.number)).into_iter().flatten();
		let is_own = |name: &str| pupil.other_names.iter().chain([&pupil.name]).any(|own| words::same_key(own, name));
		names.filter(|name| !is_own(name) && are_spelt_alike(name, &pupil.name)).cloned().collect()
	}

	/// By the key of each name, the drop that first saw it.
	pub(super) fn first_seen(&self) -> HashMap<String, usize> {
		let mut first_seen = HashMap::new();
		for (drop, name) in &self.all {
			let first = first_seen.entry(words::key(name)).or_insert(*drop);
			*first = *drop.min(first);
		}
		first_seen
	}

	/// The keys of those that have gone from the roster, if no like name has come since.
	pub fn leavers(&self, roster: &[Member]) -> Vec<String> {
		let present: HashSet<String> = roster.iter().map(|member| words::key(&member.name)).collect();
		let (first_seen, mut leavers) = (self.first_seen(), Vec::new());
		for (name, drop) in first_seen.iter().filter(|(name, _)| !present.contains(*name)) {
			if !first_seen.iter().any(|(other, since)| since > drop && are_alike_keys(name, other)) {
				leavers.push(name.clone());
			}
		}
		leavers
	}
}

/// A newcomer may have been given the number of a pupil who left, so a former name that was typed is asked about.
pub fn looks(past: &Past, class: &Class, rows: &[TypedRow]) -> Vec<Look> {
	let mut looks = Vec::<Look>::new();
	for row in rows {
		let is_called_so = |&id: &_| class.pupils[id].former_names.iter().any(|it| words::same_key(it, &row.pupil));
		if let Some(pupil) = past.directory.only_one_called(&row.pupil).filter(is_called_so) {
			let what = taken_as_corrected(text::printable(&row.pupil), &class.pupils[pupil].name);
			let typing = Typing { row: RowKey::Typed(row.number), column: "pupil", value: class.name_to_type(pupil) };
			match looks.iter_mut().find(|look| look.what == what) {
				Some(look) => look.typings.push(typing),
				None => looks.push(Look {
					what,
					aim: if_they_are_one(),
					typings: vec![typing],
					otherwise: give_another_number(),
				}),
			}
		}
	}
	looks
}

/// At most half of their characters differ.
pub(super) fn are_spelt_alike(one: &str, other: &str) -> bool {
	are_alike_keys(&words::key(one), &words::key(other))
}

fn are_alike_keys(one: &str, other: &str) -> bool {
	2 * text::edits(one, other) <= one.chars().count().max(other.chars().count())
}
