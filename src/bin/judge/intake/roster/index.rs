//! Finds the pupil of a roster whose name or number is in a path. The topmost match decides.

use super::Member;
use crate::base::words::{self, Script, Word};
use crate::intake::parsed_path::ParsedPath;
use crate::intake::reading::{Piece, Reading, Role};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// A number no longer than this may as well count problems, lessons or versions.
const SHORT_NUMBER: usize = 3;

type Pupils = BTreeSet<usize>;

#[derive(Default)]
pub struct RosterIndex {
	names: HashMap<String, Pupils>,
	numbers: HashMap<String, Pupils>,
	/// What the class's long numbers begin with. Another that begins so is a classmate's.
	prefixes: BTreeSet<String>,
	longest: usize,
}

pub struct RosterMatch {
	/// More than one if the path fits them equally.
	pub pupils: Vec<usize>,
	pub depth: usize,
	/// The path suggests somebody else too.
	pub is_disputed: bool,
}

/// The pupils that one name of a path points to.
#[derive(Default)]
struct Pointers {
	by_name: Pupils,
	by_number: Pupils,
	by_short_number: Pupils,
	/// Words are left over that may be another's name.
	has_stranger: bool,
}

impl RosterIndex {
	pub fn new(members: &[Member]) -> RosterIndex {
		let mut index = RosterIndex::default();
		let exact = BTreeSet::from_iter(members.iter().map(|member| words::key(&member.name)));
		for (pupil, member) in members.iter().enumerate() {
			// Another spelling counts unless that is how somebody else is called.
			for (_, key) in
				spellings(&member.name).into_iter().enumerate().filter(|(at, key)| *at == 0 || !exact.contains(key))
			{
				index.longest =
					index.longest.max(member.name.len()).max(key.len()).max(member.number.len() + 2 * SHORT_NUMBER);
				index.names.entry(key).or_default().insert(pupil);
			}
			index.prefixes.extend(prefix(&member.number).map(String::from));
			index.numbers.entry(words::key(&member.number)).or_default().insert(pupil);
		}
		index.numbers.remove("");
		index.add_other_names(members);
		index
	}

	/// Each counts only if it is one pupil's alone.
	fn add_other_names(&mut self, members: &[Member]) {
		let mut owners = HashMap::<String, Pupils>::new();
		for (pupil, member) in members.iter().enumerate() {
			for name in &member.other_names {
				owners.entry(words::key(name)).or_default().insert(pupil);
			}
		}
		for (key, pupils) in owners.into_iter().filter(|(key, pupils)| pupils.len() == 1 && !key.is_empty()) {
			self.longest = self.longest.max(key.len());
			let known = if key.parse::<u64>().is_ok() { &mut self.numbers } else { &mut self.names };
			known.entry(key).or_insert(pupils);
		}
	}

	/// Where pupils' names are.
	pub fn names_in(&self, words: &[Word]) -> Vec<Range<usize>> {
		let mut found = Vec::new();
		words::for_each_phrase(words, self.longest, |range, phrase| {
			found.extend(self.names.get(words::without_leading_zeros(phrase)).map(|_| range));
		});
		found
	}

	/// `owner` is the depth of the name which the layout alone would take for the pupil's.
	pub fn find(&self, path: &ParsedPath, owner: usize) -> Option<RosterMatch> {
		let all: Vec<_> = (0..path.names.len())
			.map(|at| self.pointers(&path.names[at], at == owner && !path.is_file_at(at)))
			.collect();
		let is_clear = |&at: &usize| !all[at].by_name.is_empty() || !all[at].by_number.is_empty();
		let first = (owner..all.len()).chain((0..owner).rev()).find(is_clear);
		// A numbered folder is its pupil's, whatever it holds; but `1/学生甲/` is class 1.
		let is_seat = is_seat(&path.names[owner]) && !all[owner].by_short_number.is_empty();
		let depth = first.filter(|&at| !(is_seat && at > owner && path.is_file_at(at))).or(is_seat.then_some(owner))?;
		let Pointers { by_name, by_number, by_short_number, has_stranger } = &all[depth];
		// Namesakes are told apart by a number, the nearer and the longer the better.
		let numbers =
			[&all[depth]].into_iter().chain(&all).flat_map(|other| [&other.by_number, &other.by_short_number]);
		let pupils = match numbers.map(|pupils| pupils & by_name).find(|both| !both.is_empty()) {
			_ if !by_number.is_empty() && by_number.is_disjoint(by_name) => by_name | by_number,
			Some(both) => both,
			None => if by_name.is_empty() { by_short_number } else { by_name }.clone(),
		};
		let names_another = all.iter().any(|other| !other.by_name.is_empty() && other.by_name.is_disjoint(&pupils));
		let is_in_anothers_folder = depth > owner && path.is_file_at(depth) && all[owner].has_stranger;
		let is_confirmed = !by_name.is_empty() && !by_number.is_empty();
		let is_disputed = names_another || is_in_anothers_folder || *has_stranger && !is_confirmed;
		Some(RosterMatch { pupils: pupils.into_iter().collect::<Vec<_>>(), depth, is_disputed })
	}

	/// A pupil may be called Knight, or be number 1010, but only their own folder is taken so.
	fn pointers(&self, name: &Reading, is_owners_folder: bool) -> Pointers {
		let (mut found, mut pointers, pieces) = (Vec::new(), Pointers::default(), name.pieces());
		words::for_each_phrase(&name.words, self.longest, |range, phrase| {
			let key = words::without_leading_zeros(phrase);
			let is_problem = name.roles[range.clone()].iter().all(|role| *role == Role::Problem) && !is_owners_folder;
			// With one character more, a Chinese name is another name.
			let is_longer =
				|piece: &Piece| words::is_inside(&range, &piece.words) && piece.words.len() == range.len() + 1;
			let by_name = self.names.get(key).filter(|_| !pieces.iter().any(is_longer));
			let by_number = self.numbers.get(key);
			if !is_problem && by_name.or(by_number).is_some() {
				found.push((range, by_name, by_number));
			}
		});
		for (range, by_name, by_number) in
			found.iter().filter(|(it, ..)| !found.iter().any(|(outer, ..)| words::is_inside(it, outer)))
		{
			let is_short = matches!(&name.words[range.clone()], [word] if word.is_number(SHORT_NUMBER));
			let numbered = by_number.iter().copied().flatten();
			pointers.by_name.extend(by_name.iter().copied().flatten());
			match name.roles[range.start] {
				Role::Name if is_short && !name.is_among(range.end, "号") => pointers.by_short_number.extend(numbered),
				role if role == Role::Name || !is_short && role != Role::Group => pointers.by_number.extend(numbered),
				_ => {}
			}
		}
		let script =
			found.iter().find(|(_, by_name, _)| by_name.is_some()).map(|(range, ..)| name.words[range.start].script);
		let is_used = |piece: &Piece| {
			found.iter().any(|(range, ..)| range.start <= piece.words.start && piece.words.end <= range.end)
		};
		let is_wordy = |piece: &Piece| piece.role == Role::Name && piece.script != Script::Digits && !piece.is_slight();
		let is_other = |piece: &Piece| match prefix(&piece.key) {
			Some(prefix) if piece.script == Script::Digits => self.prefixes.contains(prefix),
			_ => is_wordy(piece) && script.map_or(true, |it| it == piece.script),
		};
		// `迷宫2` may be anybody's second try.
		let is_count =
			|piece: &Piece| script.is_none() && piece.key.len() == 1 && name.words[piece.words.start].is_glued;
		pointers.has_stranger = pieces.iter().any(|piece| is_other(piece) && !is_used(piece) || is_count(piece));
		pointers
	}
}

fn prefix(number: &str) -> Option<&str> {
	number.get(..number.len().checked_sub(SHORT_NUMBER).filter(|kept| *kept > 1)?)
}

/// `12_anything` and `maze_12` are number 12's, but `anything_1` is somebody's first problem.
fn is_seat(name: &Reading) -> bool {
	let pieces: Vec<_> = name.pieces().into_iter().filter(|piece| piece.role == Role::Name).collect();
	pieces.iter().enumerate().any(|(at, piece)| piece.script == Script::Digits && (at == 0 || piece.key.len() > 1))
}

/// As written; then with the family name moved, or without what was added, as in `学生甲（组长）`.
fn spellings(name: &str) -> Vec<String> {
	let parts: Vec<&str> = name.split([' ', ',']).collect();
	let turned = (0..parts.len()).map(|turn| [&parts[turn..], &parts[..turn]].concat().join(" "));
	let is_added = |letter: char| "(（".contains(letter) || letter.is_ascii_digit() && !name.is_ascii();
	let plain = name.split_once(is_added).map(|(plain, _)| plain.to_string()).filter(|plain| plain.chars().count() > 1);
	turned.chain(plain).map(|spelling| words::key(&spelling)).collect()
}
