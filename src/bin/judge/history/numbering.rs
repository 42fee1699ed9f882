//! A roster may be numbered anew after a week was marked. Only the teacher knows which numbers that week's files then mean.

use super::facts::{Fact, RosterName};
use super::former_names::are_spelt_alike;
use super::log::History;
use crate::base::ids::Id;
use crate::base::{text, words, Result};
use crate::intake::roster::Member;
use crate::intake::{Class, Directory, Found, PupilId, TypedRow};
use crate::model::look::Concern;
use crate::problems::Catalogue;
use std::collections::{BTreeSet, HashMap, HashSet};

messages! {
	which_numbers(names, old, new)
		"the roster's numbers have changed since this week was first marked, so these could mean other pupils now: {names}. If they use the earlier numbers, add \"{old}\" under checked, in any row of the table of files. If they use today's, add \"{new}\""
		"这一周第一次批改之后，名单上的学号有了变化，所以这些可能指别的学生：{names}。如果它们用的是原来的学号，请在文件表里任意一行的 checked 一栏加上“{old}”；如果用的是现在的学号，请加上“{new}”"
}

/// What may name a pupil by number.
pub struct WeeksWork<'a> {
	pub files: &'a [Found],
	pub rows: &'a [TypedRow],
	pub catalogue: &'a Catalogue,
}

/// Today's pupils, with the numbers that this week uses.
pub fn roster_for(work: &WeeksWork, history: &History, today: Vec<Member>) -> Result<Vec<Member>> {
	let earlier = with_numbers_of(&first_roster(history), &today);
	let is_said = |answer| work.rows.iter().any(|row| row.checked.has(answer));
	if is_said(Concern::OldNumbers) {
		return Ok(earlier);
	} else if is_said(Concern::NewNumbers) || earlier.iter().zip(&today).all(|(one, other)| one.number == other.number)
	{
		return Ok(today);
	}
	let (then, now) = (work.owners(&earlier), work.owners(&today));
	let differing: Vec<String> = then.difference(&now).map(|(name, _)| text::shortened(name)).collect();
	match differing.is_empty() {
		true => Ok(today),
		false => Err(which_numbers(text::listed(&differing), Concern::OldNumbers.word(), Concern::NewNumbers.word())),
	}
}

impl WeeksWork<'_> {
	/// Each path that has no typed pupil, and each typed name, with the roster's line that it means.
	fn owners(&self, roster: &[Member]) -> BTreeSet<(String, Option<usize>)> {
		let class = Class::by_paths(self.files.to_vec(), self.catalogue, Some(roster));
		let line = |pupil: Option<PupilId>| pupil.map(Id::place).filter(|&place| place < roster.len());
		let directory = Directory::of(&class);
		let typed = self.rows.iter().filter(|row| !row.pupil.is_empty());
		let has_typed_pupil: HashSet<&String> = typed.clone().map(|row| &row.file).collect();
		let sent = class.files.iter().filter(|it| !it.file.content.is_quiet());
		let of_paths = sent.map(|it| (it.file.shown(), it.pupil)).filter(|(path, _)| !has_typed_pupil.contains(path));
		let of_names = typed.map(|row| (row.pupil.clone(), directory.only_one_called(&row.pupil)));
		of_paths.chain(of_names).map(|(name, pupil)| (name, line(pupil))).collect()
	}
}

/// A newcomer has no number if theirs was another pupil's. A like name that took over a number is that name, corrected.
fn with_numbers_of(first: &[RosterName], today: &[Member]) -> Vec<Member> {
	let (mut by_name, mut by_number) = (HashMap::<String, Vec<&RosterName>>::new(), HashMap::new());
	for member in first.iter().filter(|member| !member.number.is_empty()) {
		by_name.entry(words::key(&member.name)).or_default().push(member);
		by_number.insert(words::key(&member.number), member);
	}
	let present: HashSet<String> = today.iter().map(|member| words::key(&member.name)).collect();
	let mut renumber = |member: &Member| {
		let names = || [&member.name].into_iter().chain(&member.other_names);
		let key = names().map(|name| words::key(name)).find(|key| by_name.contains_key(key)).unwrap_or_default();
		if let Some(own) = by_name.get_mut(&key).filter(|own| !own.is_empty()) {
			let kept = own.iter().position(|it| words::same_key(&it.number, &member.number));
			let earlier = own.remove(kept.unwrap_or(0));
			return if kept.is_some() { member.number.clone() } else { earlier.number.clone() };
		}
		let is_anothers =
			|it: &&RosterName| present.contains(&words::key(&it.name)) || !are_spelt_alike(&it.name, &member.name);
		match by_number.get(&words::key(&member.number)).copied().filter(is_anothers) {
			Some(_) => String::new(),
			None => member.number.clone(),
		}
	};
	today.iter().map(|member| Member { number: renumber(member), ..member.clone() }).collect()
}

/// An older record's pupils, or else the first roster that was seen up to the first marking, or after it.
pub(super) fn first_roster(history: &History) -> Vec<RosterName> {
	let (mut old, mut members, mut is_marked) = (BTreeSet::new(), Vec::new(), false);
	for entry in history.entries() {
		for fact in &entry.facts {
			match fact {
				Fact::Old(row) => old.extend([RosterName { name: row.pupil.clone(), number: row.number.clone() }]),
				Fact::Member(member) => members.push(member.clone()),
				Fact::Marked(..) => is_marked = true,
				_ => {}
			}
		}
		if is_marked && !(old.is_empty() && members.is_empty()) {
			break;
		}
	}
	match old.is_empty() {
		true => members,
		false => old.into_iter().collect(),
	}
}
