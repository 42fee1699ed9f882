//! A roster may be numbered anew after a week was marked. Only the teacher knows which numbers that week's files then mean.

use super::facts::{Fact, RosterName};
use super::former_names::are_spelt_alike;
use super::log::History;
use crate::base::ids::Id;
use crate::base::{text, words, Result};
use crate::intake::roster::Member;
use crate::intake::{Class, Directory, Found, Pupil, PupilId, TypedRow};
use crate::model::look::{Concern, Look, RowKey, Typing};
use crate::problems::Catalogue;
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

messages! {
	which_numbers(names, old, new)
		"since this week was first marked, the roster has given some numbers to other names, so these could mean other pupils now: {names}. If they mean the earlier pupils, add \"{old}\" under checked, in any row of the table of files (--files). If they mean today's, or a pupil was only renamed, add \"{new}\""
		"这一周第一次批改之后，名单上有些学号换了姓名，所以这些可能指别的学生：{names}。如果指的是原来的学生，请在文件表（--files）里任意一行的 checked 一栏加上“{old}”；如果指的是现在的学生，或者只是改了姓名，请加上“{new}”"
	came_since(files)
		"{files}: it came after the roster was numbered anew, and its pupil is taken from the earlier numbers."
		"{files}：这个文件是在名单重新编号之后才交来的，目前仍按原来的学号确定学生。"
	type_the_pupil() "Otherwise type the right pupil there." "否则请在那里填写正确的学生。"
}

/// Today's pupils, with the numbers that this week uses.
pub struct Numbering {
	pub roster: Vec<Member>,
	pub look: Option<Look>,
}

/// A path or a typed name, with the roster's line that it means.
type NameInUse = (String, Option<usize>);

/// What may name a pupil by number.
pub struct WeeksWork<'a> {
	pub files: &'a [Found],
	pub rows: &'a [TypedRow],
	pub catalogue: &'a Catalogue,
}

impl Numbering {
	pub fn of(work: &WeeksWork, history: &History, today: Vec<Member>) -> Result<Numbering> {
		let is_said = |answer, drop| work.rows.iter().any(|row| row.checked.has_with_number(answer, drop));
		let changes: BTreeSet<usize> = members(history).map(|(drop, _)| drop).collect();
		let last = changes.iter().next_back().copied().unwrap_or_default();
		// Each answer names the change that it is about, so a later change is asked about too.
		let base = match changes.iter().rfind(|&&drop| is_said(Concern::NewNumbers, drop)) {
			Some(&confirmed) if confirmed == last => Vec::new(),
			Some(&confirmed) => members_up_to(history, confirmed),
			None => first_roster(history),
		};
		let earlier = with_numbers_of(&base, &today);
		if earlier.iter().zip(&today).all(|(one, other)| one.number == other.number) {
			return Ok(Numbering { roster: today, look: None });
		}
		let differing: Vec<NameInUse> = work.owners(&earlier).difference(&work.owners(&today)).cloned().collect();
		match changes.iter().find(|&&drop| is_said(Concern::OldNumbers, drop)) {
			Some(&since) => {
				Ok(Numbering { look: look_at_later(history, since, &differing, &earlier), roster: earlier })
			}
			None if differing.is_empty() => Ok(Numbering { roster: today, look: None }),
			None => {
				let names: Vec<String> = differing.iter().map(|(name, _)| text::shortened(name)).collect();
				let [old, new] = [Concern::OldNumbers, Concern::NewNumbers].map(|answer| answer.with_number(last));
				Err(which_numbers(text::listed(&names), old, new))
			}
		}
	}
}

/// A pupil may send later work under their new number.
fn look_at_later(history: &History, since: usize, differing: &[NameInUse], roster: &[Member]) -> Option<Look> {
	let mut first_seen = HashMap::new();
	for (drop, fact) in history.facts() {
		if let Fact::File(file) = fact {
			first_seen.entry(&file.body.fingerprint).or_insert(drop);
		}
	}
	let later = history.present_files().filter(|file| first_seen[&file.body.fingerprint] >= since);
	let later: HashSet<String> = later.map(Found::shown).collect();
	let (mut paths, mut typings) = (Vec::new(), Vec::new());
	for (path, line) in differing.iter().filter(|(path, _)| later.contains(path)) {
		if let Some(line) = line {
			let value = Pupil::on_roster(&roster[*line]).name;
			typings.push(Typing { row: RowKey::File(path.clone()), column: "pupil", value });
			paths.push(path.clone());
		}
	}
	(!paths.is_empty()).then(|| Look::confirming(came_since(text::listed(&paths)), typings, type_the_pupil()))
}

/// A name's latest number comes first.
fn members_up_to(history: &History, last: usize) -> Vec<RosterName> {
	let mut known: Vec<_> = members(history).filter(|(drop, _)| *drop <= last).collect();
	known.sort_by_key(|(drop, _)| Reverse(*drop));
	known.into_iter().map(|(_, member)| member.clone()).collect()
}

fn members(history: &History) -> impl Iterator<Item = (usize, &RosterName)> {
	history.facts().filter_map(|(drop, fact)| match fact {
		Fact::Member(member) => Some((drop, member)),
		_ => None,
	})
}

impl WeeksWork<'_> {
	/// Of each path that has no typed pupil, and each typed name.
	fn owners(&self, roster: &[Member]) -> BTreeSet<NameInUse> {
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
		by_number.entry(words::key(&member.number)).or_insert(member);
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
