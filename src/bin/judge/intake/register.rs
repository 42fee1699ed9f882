//! Finds the pupil of a roster whose name or number is in a path.

use super::reading::{Reading, Role};
use super::roster::Member;
use super::trail::Trail;
use super::words::{self, Script, Word};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// A number no longer than this may as well count problems, lessons or versions.
const SHORT_NUMBER: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Match {
	Pupil(usize),
	/// The likeliest pupil, though the path suggests somebody else too.
	Disputed(usize),
	/// It fits each of these as well as the others.
	Several(Vec<usize>),
	Nobody,
}

impl Match {
	pub fn pupil(&self) -> Option<usize> {
		match self {
			Match::Pupil(pupil) | Match::Disputed(pupil) => Some(*pupil),
			Match::Several(_) | Match::Nobody => None,
		}
	}

	pub fn several(&self) -> Option<Vec<usize>> {
		match self {
			Match::Several(pupils) => Some(pupils.clone()),
			_ => None,
		}
	}
}

type Pupils = BTreeSet<usize>;

#[derive(Default)]
pub struct Register {
	names: HashMap<String, Pupils>,
	numbers: HashMap<String, Pupils>,
	/// What a class's numbers have in common, such as `20240___`. Another that fits is a classmate's.
	number_patterns: BTreeSet<String>,
	longest: usize,
}

/// The pupils that one name of a path points to.
#[derive(Default)]
struct Evidence {
	by_name: Pupils,
	by_number: Pupils,
	by_short_number: Pupils,
	/// By a short number that stands where a pupil's would, and not where a problem's would.
	by_seat: Pupils,
	/// There is also what looks like the Chinese name of somebody who is not on the roster.
	has_stranger: bool,
	/// What was found may be part of somebody else's name, or no pupil's number at all.
	is_shaky: bool,
}

impl Register {
	pub fn new(members: &[Member]) -> Register {
		let mut register = Register::default();
		let exact: BTreeSet<String> = members.iter().map(|member| words::key(&member.name)).collect();
		for (pupil, member) in members.iter().enumerate() {
			// Another spelling counts unless that is how somebody else is called.
			for (turn, key) in spellings(&member.name).into_iter().enumerate() {
				if turn == 0 || !exact.contains(&key) {
					register.longest = register.longest.max(key.len());
					register.names.entry(key).or_default().insert(pupil);
				}
			}
			register.longest = register.longest.max(member.number.len() + 2 * SHORT_NUMBER);
			register.number_patterns.extend(pattern(&words::key(&member.number)));
			register.numbers.entry(words::key(&member.number)).or_default().insert(pupil);
		}
		// A spreadsheet drops leading zeros, and so do pupils.
		let exact: BTreeSet<String> = register.numbers.keys().cloned().collect();
		for (pupil, member) in members.iter().enumerate() {
			let bare = words::key(&member.number).trim_start_matches('0').to_string();
			if !exact.contains(&bare) {
				register.numbers.entry(bare).or_default().insert(pupil);
			}
		}
		register
	}

	/// `depth` is that of the name which the layout alone would take for the pupil's.
	pub fn find(&self, trail: &Trail, depth: usize) -> Match {
		let evidence: Vec<Evidence> = (0..trail.names.len()).map(|at| self.evidence(trail, at)).collect();
		let mut order = (depth..evidence.len()).chain((0..depth).rev());
		let first = order.find(|&at| !evidence[at].by_name.is_empty() || !evidence[at].by_number.is_empty());
		// A numbered folder is its pupil's, whatever it holds; but `1/学生甲/` is class 1.
		let is_seat =
			!evidence[depth].by_seat.is_empty() && first.map_or(true, |at| at > depth && trail.is_file_at(at));
		let deciding = match first {
			Some(at) if !is_seat => &evidence[at],
			_ => &evidence[depth],
		};
		let pupils = deciding.pupils(&evidence);
		let names_another = |other: &Evidence| !other.by_name.is_empty() && other.by_name.is_disjoint(&pupils);
		let is_in_a_strangers_folder = first.map_or(false, |at| at > depth) && evidence[depth].has_stranger;
		let is_confirmed = evidence.iter().any(|other| !other.by_number.is_disjoint(&pupils));
		let is_disputed = is_in_a_strangers_folder
			|| deciding.is_shaky && !is_confirmed
			|| deciding.by_name.is_empty() && deciding.has_stranger
			|| evidence.iter().any(names_another);
		match Vec::from_iter(pupils)[..] {
			[] => Match::Nobody,
			[pupil] if is_disputed => Match::Disputed(pupil),
			[pupil] => Match::Pupil(pupil),
			ref several => Match::Several(several.to_vec()),
		}
	}

	fn evidence(&self, trail: &Trail, depth: usize) -> Evidence {
		let name = &trail.names[depth];
		let mut found: Vec<(Range<usize>, &Pupils, bool)> = Vec::new();
		words::for_each_phrase(&name.words, self.longest, |range, key| {
			// A pupil may be called Knight, or be number 1010, but a file's own problem is no pupil.
			let is_problem = name.roles[range.clone()].iter().all(|role| *role == Role::Problem);
			let is_whole = name
				.mentions
				.iter()
				.any(|mention| mention.words == range && (mention.is_bare_number() || !trail.is_file_at(depth)));
			if !is_problem || is_whole && depth == 0 {
				let number = self.numbers.get(key).or_else(|| self.numbers.get(key.trim_start_matches('0')));
				found.extend(
					self.names
						.get(key)
						.filter(|_| !is_part_of_a_name(name, &range))
						.map(|pupils| (range.clone(), pupils, true)),
				);
				found.extend(
					number.filter(|_| !key.trim_start_matches('0').is_empty()).map(|pupils| (range, pupils, false)),
				);
			}
		});
		let mut evidence = Evidence::default();
		for (range, pupils, is_name) in
			found.iter().filter(|(range, ..)| !found.iter().any(|(outer, ..)| words::is_inside(range, outer)))
		{
			let is_short = matches!(&name.words[range.clone()], [word] if word.is_number(SHORT_NUMBER));
			let is_free = name.roles[range.clone()].iter().all(|role| *role == Role::Name);
			if *is_name {
				evidence.by_name.extend(*pupils);
				evidence.is_shaky |= may_be_part_of_a_name(name, range);
			} else if !is_short && !name.roles[range.clone()].contains(&Role::Group)
				|| is_free && name.is_among(range.end, "号")
			{
				evidence.by_number.extend(*pupils);
			} else if is_free {
				evidence.by_short_number.extend(*pupils);
				evidence.by_seat.extend(pupils.iter().filter(|_| is_seat(name, range.start)));
				evidence.is_shaky |= found.iter().all(|(.., is_name)| !is_name) && may_be_a_count(name, range.start);
			}
		}
		let is_a_classmates =
			|word: &Word| pattern(&word.folded).map_or(false, |it| self.number_patterns.contains(&it));
		evidence.is_shaky |= name.words.iter().any(is_a_classmates);
		let is_chinese_name =
			|words: Range<usize>| (2..=4).contains(&words.len()) && name.words[words.start].script == Script::Ideograph;
		evidence.has_stranger =
			name.pieces().into_iter().any(|piece| piece.role == Role::Name && is_chinese_name(piece.words));
		evidence
	}
}

impl Evidence {
	fn pupils(&self, path: &[Evidence]) -> Pupils {
		if self.by_name.is_empty() {
			return if self.by_number.is_empty() { self.by_seat.clone() } else { self.by_number.clone() };
		}
		if !self.by_number.is_empty() && self.by_number.is_disjoint(&self.by_name) {
			return &self.by_name | &self.by_number;
		}
		// Namesakes are told apart by a number, the nearer and the longer the better.
		let numbers = [self].into_iter().chain(path).flat_map(|other| [&other.by_number, &other.by_short_number]);
		numbers
			.map(|pupils| pupils & &self.by_name)
			.find(|both| !both.is_empty())
			.unwrap_or_else(|| self.by_name.clone())
	}
}

/// As written; then with the family name moved, or without what was added, as in `学生甲（组长）`.
fn spellings(name: &str) -> Vec<String> {
	let parts: Vec<&str> = name.split([' ', ',']).collect();
	let turned = (0..parts.len()).map(|turn| [&parts[turn..], &parts[..turn]].concat().join(" "));
	let is_added = |letter: char| "(（".contains(letter) || letter.is_ascii_digit() && !name.is_ascii();
	let plain = name.split_once(is_added).map(|(plain, _)| plain.to_string()).filter(|plain| plain.chars().count() > 1);
	turned.chain(plain).map(|spelling| words::key(&spelling)).collect()
}

/// A long number, with its last digits blanked.
fn pattern(number: &str) -> Option<String> {
	let kept = number.len().checked_sub(SHORT_NUMBER).filter(|kept| *kept > 1)?;
	Some(format!("{}___", number.get(..kept)?))
}

/// `Pupil A` in `Pupil A Junior`, or two Chinese characters of four.
fn may_be_part_of_a_name(name: &Reading, range: &Range<usize>) -> bool {
	let is_spaced_name = |(at, left): (usize, usize)| {
		let is_word = name.roles.get(at) == Some(&Role::Name) && name.words[at].script == Script::Letters;
		is_word
			&& name.words[range.start].script == Script::Letters
			&& &name.text[name.words[left].span.end..name.words[left + 1].span.start] == " "
	};
	let neighbours = range.start.checked_sub(1).map(|before| (before, before)).into_iter();
	neighbours.chain([(range.end, range.end - 1)]).any(is_spaced_name)
		|| name.pieces().iter().any(|piece| words::is_inside(range, &piece.words) && piece.words.len() <= 4)
}

/// The number in `somebody_maze_01` or `迷宫2`.
fn may_be_a_count(name: &Reading, at: usize) -> bool {
	name.roles[..at].contains(&Role::Name) || name.words[at].is_glued && name.words[at].folded.len() == 1
}

/// With one character more, a Chinese name is another name.
fn is_part_of_a_name(name: &Reading, range: &Range<usize>) -> bool {
	let is_chinese = name.words[range.start].script == Script::Ideograph;
	is_chinese
		&& name
			.pieces()
			.iter()
			.any(|piece| words::is_inside(range, &piece.words) && piece.words.len() == range.len() + 1)
}

/// `12_anything` and `maze_12` are number 12's, but `anything_1` is somebody's first problem.
fn is_seat(name: &Reading, at: usize) -> bool {
	name.words[at].folded.len() > 1 || !name.roles[..at].contains(&Role::Name)
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::intake::trail::tests::trails;
	use crate::intake::{layout, roster};

	const ROSTER: &str = "学号,姓名\n1,学生甲\n12,学生甲乙\n007,学生丙\n3-1,学生丁\n2301,学生戊\n2302,学生戊\n1010,Pupil Knight\n31,pupil_a\n20240101,学己（组长）\n";

	#[test]
	fn a_path_goes_to_the_pupil_it_names_or_to_nobody() {
		let members = roster::parse(ROSTER).unwrap();
		let register = Register::new(&members);
		let number = |pupil: &usize| members[*pupil].number.as_str();
		for (path, expected) in [
			("1号学生甲+迷宫.c", "1"),
			("初一3班学生甲的迷宫.c", "1"),
			("我是学生甲第12题.c", "1"),
			("学生甲_12.c", "1"),
			("12班/补交/学生甲/12.c", "1"),
			("学生甲乙迷宫.c", "12"),
			("12/T1.c", "12"),
			("maze_012.c", "12"),
			("迷宫/7.c", "007"),
			("3-1_maze.c", "3-1"),
			("学生戊/2302_迷宫.c", "2302"),
			("学生戊_迷宫.c", "2301 or 2302"),
			("2301_学生甲_迷宫.c", "1 or 2301"),
			("学生甲&学生丙.c", "1 or 007"),
			("knightpupil_LATE_12_907_maze.c", "1010"),
			("1010/maze.c", "1010"),
			("homework-pupil-a/main.py", "31"),
			("学生甲/学生丙_迷宫.c", "1?"),
			("2301_学生己_迷宫.c", "2301?"),
			("学生甲己_迷宫.c", ""),
			("学生己/1.c", ""),
			("学生己_1.c", ""),
			("学生己/hdu1010.c", ""),
			("学己_迷宫.c", "20240101"),
			("20241225_学己_迷宫.c", "20240101"),
			("20240177_学己_迷宫.c", "20240101?"),
			("某某学己/迷宫.c", "20240101?"),
			("Pupil Knight Junior/maze.c", "1010?"),
			("Pupil Knight homework/maze.c", "1010"),
			("迷宫1.c", "1?"),
			("somebody_maze_12.c", "12?"),
			("作业1/迷宫.c", ""),
			("ConsoleApplication12/main.c", ""),
			("未命名1.c", ""),
			("T1.c", ""),
			("123_maze (1).c", ""),
			("pupil_ab_maze.c", ""),
		] {
			let trails = trails(path);
			let found = match register.find(&trails[0], layout::of(&trails).depth(0)) {
				Match::Pupil(pupil) => number(&pupil).to_string(),
				Match::Disputed(pupil) => format!("{}?", number(&pupil)),
				Match::Several(pupils) => pupils.iter().map(number).collect::<Vec<_>>().join(" or "),
				Match::Nobody => String::new(),
			};
			assert_eq!(found, expected, "{path}");
		}
	}
}
