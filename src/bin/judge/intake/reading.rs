//! Reads one name of a file or a folder: which words are the problem, which say nothing, and which are left over
//! to be somebody's name.
//!
//! ```text
//! 第40课 - 1班 _ 12 号 学生甲 + 迷宫    订正   (2)
//! filler   group  name   name    problem filler filler
//! ```

use super::roster::RosterIndex;
use super::titles::{Mention, Titles};
use super::vocabulary::{Vocabulary, WordKind, LONE_CHARACTERS, NUMERALS, PARTICLES, PROBLEM_COUNTERS};
use crate::base::words::{self, Script, Word};
use crate::problems::ProblemId;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
	Name,
	/// A class or a set. It tells two pupils apart, but is not a pupil.
	Group,
	Problem,
	Filler,
	/// A name only where there is no other.
	Generic,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
	File,
	Folder,
}

#[derive(Clone)]
pub struct Reading {
	pub text: String,
	pub words: Vec<Word>,
	/// One for each word.
	pub roles: Vec<Role>,
	/// All of one problem, the most telling first.
	pub mentions: Vec<Mention>,
	/// The 2 of `T2` or `第二题`.
	pub ordinal: Option<usize>,
	/// Above zero if the name says that this is a later version, and below if an earlier one.
	pub revision: i32,
	/// It says so in a word, and not only by a number.
	pub is_correction: bool,
}

/// One stretch of a name, such as a number or a Chinese name.
#[derive(Clone, Debug)]
pub struct Piece {
	pub key: String,
	pub words: Range<usize>,
	pub script: Script,
	pub role: Role,
}

impl Piece {
	/// As likely to count problems or versions as to be a pupil.
	pub fn is_slight(&self) -> bool {
		self.key.len() <= if self.script == Script::Digits { 2 } else { 1 }
	}
}

pub struct Reader<'a> {
	titles: &'a Titles,
	roster: &'a RosterIndex,
	vocabulary: Vocabulary,
}

impl<'a> Reader<'a> {
	pub fn new(titles: &'a Titles, roster: &'a RosterIndex) -> Reader<'a> {
		Reader { titles, roster, vocabulary: Vocabulary::new() }
	}

	pub fn read(&self, text: &str, shape: NameKind) -> Reading {
		let words = words::split(text);
		let (roles, mut mentions) =
			(vec![Role::Name; words.len()], self.titles.find(text, &words, &self.roster.names_in(&words)));
		// The folder `pupil_a` is not about a problem called `a`.
		mentions
			.retain(|mention| shape == NameKind::File || !mention.is_slight() || mention.words.len() == words.len());
		let list = self.titles.list(text, &words);
		mentions.retain(|_| list.is_none());
		let (ordinal, revision, is_correction) = Default::default();
		let mut reading = Reading { text: text.to_string(), words, roles, mentions, ordinal, revision, is_correction };
		reading.roles[list.unwrap_or_default()].fill(Role::Problem);
		for mention in &reading.mentions {
			reading.roles[mention.words.clone()].fill(Role::Problem);
		}
		(0..reading.words.len()).for_each(|at| reading.mark_pattern(at));
		reading.mark_vocabulary(&self.vocabulary);
		reading.mark_characters();
		reading.is_correction = reading.revision > 0;
		(1..reading.words.len()).for_each(|at| reading.mark_counter(at));
		// After this word Moodle puts whatever the pupil called the file.
		let upload = reading.words.iter().position(|word| word.folded == "assignsubmission");
		(upload.unwrap_or(usize::MAX)..reading.words.len()).for_each(|at| {
			reading.mark(at..at + 1, Role::Filler);
		});
		// Two folders `X (1)` and `X (2)` may be how a teacher tells namesakes apart.
		if shape == NameKind::File {
			reading.mark_copy_numbers();
		}
		reading
	}
}

impl Reading {
	pub fn problem(&self) -> Option<ProblemId> {
		self.mentions.first().map(|mention| mention.title.problem)
	}

	pub fn has(&self, role: Role) -> bool {
		self.roles.contains(&role)
	}

	/// The names and groups, in order.
	pub fn pieces(&self) -> Vec<Piece> {
		let mut pieces: Vec<Piece> = Vec::new();
		for (at, (word, &role)) in self.words.iter().zip(&self.roles).enumerate() {
			let goes_on =
				at > 0 && self.roles[at - 1] == role && (role == Role::Group || word.continues(&self.words[at - 1]));
			match pieces.last_mut() {
				_ if !matches!(role, Role::Name | Role::Group) => {}
				Some(piece) if goes_on => {
					piece.key.push_str(&word.folded);
					piece.words.end = at + 1;
				}
				_ => pieces.push(Piece { key: word.folded.clone(), words: at..at + 1, script: word.script, role }),
			}
		}
		pieces
	}

	/// For words that turn out to be somebody's name after all.
	pub fn take_as_name(&mut self, role: Role) {
		self.roles.iter_mut().filter(|other| **other == role).for_each(|other| *other = Role::Name);
	}

	/// The words as they were written, with the bracket that closes them.
	pub fn written(&self, words: Range<usize>) -> &str {
		let start = if words.start == 0 { 0 } else { self.words[words.start].span.start };
		let end = self.words[words.end - 1].span.end;
		let count = |brackets: &str| self.text[start..end].matches(|letter| brackets.contains(letter)).count();
		let closer = self.text[end..]
			.chars()
			.next()
			.filter(|next| ")）]】".contains(*next) && count("(（[【") > count(")）]】"));
		&self.text[start..end + closer.map_or(0, char::len_utf8)]
	}

	/// The problem's place in the homework: an ordinal, or else the one small number in the name.
	pub fn place(&self) -> Option<usize> {
		let is_free =
			|at: &usize| self.roles[*at] != Role::Group && !self.is_among(at + 1, "号课班") && !self.is_bracketed(*at);
		let is_number = |at: &usize| {
			self.words[*at].is_number(2) || self.is_among(*at, NUMERALS) && self.roles[*at] == Role::Generic
		};
		let last = (0..self.words.len()).rfind(|at| is_number(at) && is_free(at));
		self.ordinal.or_else(|| last.and_then(|at| self.value(at)))
	}

	pub fn is_among(&self, at: usize, characters: &str) -> bool {
		self.words.get(at).map_or(false, |word| word.script == Script::Ideograph && characters.contains(&word.folded))
	}

	fn is_numeral(&self, at: usize, most_digits: usize) -> bool {
		self.is_among(at, NUMERALS) || self.words.get(at).map_or(false, |word| word.is_number(most_digits))
	}

	pub fn is_bracketed(&self, at: usize) -> bool {
		let span = &self.words[at].span;
		self.text[..span.start].ends_with(['(', '（']) && self.text[span.end..].starts_with([')', '）'])
	}

	fn value(&self, at: usize) -> Option<usize> {
		let word = &self.words[at].folded;
		word.parse().ok().or_else(|| NUMERALS.chars().position(|numeral| word.starts_with(numeral)).map(|at| at + 1))
	}

	/// Marks nothing if a word of the range already has a role.
	fn mark(&mut self, range: Range<usize>, role: Role) -> bool {
		let is_free = self.roles[range.clone()].iter().all(|role| *role == Role::Name);
		if is_free {
			self.roles[range].fill(role);
		}
		is_free
	}

	/// Ordinals, classes and dates that begin at this word.
	fn mark_pattern(&mut self, at: usize) {
		let numerals = (at + 1..).take_while(|&next| self.is_numeral(next, 3)).count();
		let unit = at + 1 + numerals;
		if self.is_among(at, "第") && numerals > 0 && self.is_among(unit, "题课次版周章节讲天") {
			if self.mark(at..unit + 1, Role::Filler) && self.is_among(unit, "题") && numerals == 1 {
				self.ordinal = self.value(at + 1);
			}
		} else if self.is_among(at, "班组级届") && at > 0 && (self.is_numeral(at - 1, 4) || self.is_among(at - 1, "年"))
		{
			self.mark(self.start_of_group(at)..at + 1, Role::Group);
		} else if ["class", "group", "period", "section"].contains(&self.words[at].folded.as_str()) {
			self.mark(at..at + 1 + numerals.min(1), Role::Group);
		} else if self.is_numeral(at, 2) && self.is_among(at + 1, "题") {
			self.ordinal = if self.mark(at..at + 1, Role::Filler) { self.value(at) } else { self.ordinal };
		} else if self.is_among(at, "号") && at > 0 && self.words[at - 1].script == Script::Digits {
			self.mark(at..at + 1, Role::Filler);
		} else if let Some(length) = self.date_at(at) {
			self.mark(at..at + length, Role::Generic);
		}
	}

	/// `初一3班` or `七年级(3)班`, but of `张三1班` only the `1班`.
	fn start_of_group(&self, unit: usize) -> usize {
		let mut start = unit - 1;
		let is_grade = |at: usize| self.is_among(at, "一二三四五六七八九");
		if self.is_among(start, "年") && start > 0 && self.is_numeral(start - 1, 1) {
			start -= 1;
		}
		if start >= 2 && is_grade(start - 1) && self.is_among(start - 2, "初高") {
			start - 2
		} else if start >= 1
			&& (self.is_among(start - 1, "初高第") || is_grade(start - 1) && !self.words[start - 1].is_glued)
		{
			start - 1
		} else {
			start
		}
	}

	/// The length in words of `2024-01-06`, `1月6日`, or `20240106153000` after a problem. Eight digits may be a pupil.
	fn date_at(&self, at: usize) -> Option<usize> {
		let is_within = |at: usize, range: Range<usize>| {
			self.words.get(at).and_then(|word| word.folded.parse().ok()).map_or(false, |number| range.contains(&number))
		};
		let word = &self.words[at];
		if word.is_number(14)
			&& word.folded.len() == 14
			&& word.folded.starts_with("20")
			&& self.roles[..at].contains(&Role::Problem)
			&& self.roles[0] == Role::Name
		{
			return Some(1);
		}
		if is_within(at, 2000..2100) && is_within(at + 1, 1..13) && is_within(at + 2, 1..32) {
			return Some(3);
		}
		(is_within(at, 1..13) && self.is_among(at + 1, "月") && self.is_among(at + 3, "日号")).then_some(4)
	}

	fn mark_vocabulary(&mut self, vocabulary: &Vocabulary) {
		let mut found = Vec::new();
		words::for_each_phrase(&self.words, vocabulary.longest, |range, key| {
			let is_unbroken = self.words[range.start + 1..range.end].iter().all(|word| word.is_glued);
			found.extend(vocabulary.kind(key).filter(|_| is_unbroken).map(|kind| (range, kind)));
		});
		found.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
		for (range, kind) in found {
			let role = if kind == WordKind::Generic { Role::Generic } else { Role::Filler };
			if !self.is_given_name(&range) && self.mark(range, role) {
				self.revision += i32::from(kind == WordKind::Later) - i32::from(kind == WordKind::Earlier);
			}
		}
	}

	/// One character is never a whole name, so an ordinary word that follows it, such as `新建`, is the rest of one.
	fn is_given_name(&self, range: &Range<usize>) -> bool {
		let is_its_piece = |piece: &Piece| piece.words.start + 1 == range.start && piece.words.end >= range.end;
		let is_chinese = self.words[range.start].script == Script::Ideograph && range.len() == 2;
		is_chinese && self.pieces().iter().any(is_its_piece) && !self.is_among(range.start - 1, LONE_CHARACTERS)
	}

	fn mark_characters(&mut self) {
		for Piece { words, .. } in self.pieces() {
			if words.clone().all(|at| self.is_among(at, LONE_CHARACTERS)) {
				self.revision += words
					.clone()
					.map(|at| i32::from(self.is_among(at, "新改")) - i32::from(self.is_among(at, "旧")))
					.sum::<i32>();
				self.mark(words, Role::Filler);
			} else if self.is_among(words.end - 1, PARTICLES) {
				self.mark(words.end - 1..words.end, Role::Filler);
			}
		}
	}

	/// The number in `T1`, `v2`, `例1`, `Lesson 40`, or `X_maze2`.
	fn mark_counter(&mut self, at: usize) {
		let (before, word) = (&self.words[at - 1], &self.words[at]);
		let is_whole_numeral =
			self.is_among(at, NUMERALS) && !self.words.get(at + 1).map_or(false, |next| next.continues(word));
		if !word.is_number(2) && !is_whole_numeral {
			return;
		}
		let is_close =
			word.is_glued || before.script == Script::Letters && &self.text[before.span.end..word.span.start] == " ";
		let is_digit = word.is_glued && word.is_number(1);
		let is_named_already = self.roles[..at].contains(&Role::Name);
		let counted = self.words[..at].iter().rev().take(2).rev().map(|word| word.folded.as_str()).collect::<String>();
		let counts_problems = PROBLEM_COUNTERS.split(' ').any(|counter| counter == before.folded || counter == counted);
		let is_label = ["学号", "姓名"].contains(&counted.as_str());
		let start = match self.roles[at - 1] {
			Role::Name if is_digit && ["t", "q", "p", "v"].contains(&before.folded.as_str()) => at - 1,
			Role::Filler | Role::Generic if is_close && !is_label => at,
			Role::Problem if is_digit && is_named_already => at,
			_ => return,
		};
		if self.mark(start..at + 1, Role::Generic) {
			match self.value(at) {
				value if counts_problems => self.ordinal = value,
				value => self.revision += value.unwrap_or(0) as i32,
			}
		}
	}

	fn mark_copy_numbers(&mut self) {
		for at in (1..self.words.len()).rev() {
			if self.words[at].is_number(2) && self.is_bracketed(at) {
				self.roles[at] = Role::Filler;
				self.revision += self.value(at).unwrap_or(0) as i32;
			} else if self.roles[at] != Role::Filler {
				break;
			}
		}
	}
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::intake::titles::tests::titles;

	fn read(name: &str) -> Reading {
		Reader::new(&titles(), &RosterIndex::default()).read(name, NameKind::File)
	}

	#[test]
	fn what_is_left_of_a_name() {
		for (name, expected) in [
			("第40课-1班_12号学生甲+迷宫订正(2)", "1班 12 学生甲"),
			("七年级(3)班学生甲的全排列作业", "七年级3班 学生甲"),
			("某新建_迷宫作业", "某新建"),
			("某更新订正_新代码", "某更新"),
			("学生三1班", "学生三 1班"),
			("学生新走迷宫（改）", "学生新"),
			("学生甲第十二课作业一", "学生甲"),
			("pupil_a_maze2 - Copy (3)", "pupil a"),
			("pupil_a_T1_v2_2024-01-06", "pupil a"),
			("学号12迷宫", "12"),
			("maze12", "12"),
			("学生甲+迷宫+全排列", "学生甲"),
			("未命名1", ""),
			("ConsoleApplication1", ""),
		] {
			let keys: Vec<String> = read(name).pieces().into_iter().map(|piece| piece.key).collect();
			assert_eq!(keys.join(" "), expected, "{name}");
		}
	}

	#[test]
	fn a_problems_place_is_not_a_class_a_seat_or_a_copy() {
		for name in ["T2", "2", "02", "例2", "未命名2", "学生甲第二题", "作业二", "第40课-2", "3班_12号_2 (1)", "T2_v3"]
		{
			assert_eq!(read(name).place(), Some(2), "{name}");
		}
		for name in ["a", "2班学生甲", "2号", "main (2)", "2302"] {
			assert_eq!(read(name).place(), None, "{name}");
		}
	}
}
