//! Finds the problems that a name mentions.

use super::vocabulary::Vocabulary;
use crate::base::ids::IdList;
use crate::base::words::{self, Script, Word};
use crate::problems::{short_names, Listing, ProblemId};
use std::collections::HashMap;
use std::ops::Range;

/// Several problems are about a maze or a grid, so a folder's name outranks these.
const VAGUE: [&str; 4] = ["maze", "迷宫", "grid", "网格"];

/// Other books have other problems by these names too.
const COMMON: [&str; 7] = ["migong", "排列", "跳马", "青蛙", "frog", "knight", "tour"];

const JOINERS: [&str; 9] = ["和", "与", "及", "、", "，", ",", "+", "&", "and"];

/// Everything that each problem is called.
#[derive(Default)]
pub struct Titles {
	by_key: HashMap<String, Title>,
	longest: usize,
	/// The key of the `P1784` in a problem called `P1784 数独`.
	numbers: HashMap<ProblemId, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Title {
	pub problem: ProblemId,
	/// An online judge's number for the problem, which stands for that judge's bounds.
	pub is_judges_number: bool,
	/// Another problem is called so too, and a program's answers must decide.
	pub is_shared: bool,
}

#[derive(Clone, Debug)]
pub struct Mention {
	pub title: Title,
	pub words: Range<usize>,
	key: String,
}

impl Mention {
	/// A bare number may as well be a pupil's.
	pub fn is_bare_number(&self) -> bool {
		self.key.bytes().all(|byte| byte.is_ascii_digit())
	}

	/// Such as `a` or `2`, which turn up in names of every kind.
	pub fn is_slight(&self) -> bool {
		self.key.len() == 1 || self.is_bare_number()
	}

	pub fn is_vague(&self) -> bool {
		VAGUE.contains(&self.key.as_str())
	}

	pub fn is_common(&self) -> bool {
		self.is_vague() || COMMON.contains(&self.key.as_str())
	}

	/// A Chinese character says as much as two letters.
	fn weight(&self) -> usize {
		if self.is_bare_number() {
			return 0;
		}
		self.key.chars().map(|letter| if letter.is_ascii() { 1 } else { 2 }).sum()
	}
}

impl Titles {
	pub fn of(listings: &IdList<ProblemId, Listing>) -> Titles {
		let mut titles = Titles::default();
		let names = listings.entries().map(|(problem, listing)| (problem, &listing.name));
		let aliases =
			listings.entries().flat_map(|(problem, listing)| listing.aliases.iter().map(move |alias| (problem, alias)));
		// The `作业` of a folder called `P1784 作业` is in names of every kind.
		let vocabulary = Vocabulary::new();
		let aliases = aliases.filter(|(_, alias)| vocabulary.kind(&words::key(alias)).is_none());
		let mut spellings: Vec<(ProblemId, &String)> = names.chain(aliases).collect();
		spellings.sort_by_key(|&(problem, _)| !listings[problem].has_own_data());
		for (problem, spelling) in spellings {
			let is_judges_number = listings[problem].numbers.contains(spelling);
			let is_shared = listings[problem].has_namesake && !is_judges_number;
			titles.add(spelling, Title { problem, is_judges_number, is_shared });
		}
		titles.numbers =
			listings.entries().filter_map(|(id, listing)| Some((id, number_key(&listing.name)?))).collect();
		titles
	}

	/// Of two problems that are called the same, the first keeps the title. The teacher's come before the six.
	fn add(&mut self, spelling: &str, title: Title) {
		// Its zeros stay, since a `1` in a file's name seldom means the problem `01`.
		let key = words::joined(&words::split(spelling));
		self.longest = self.longest.max(key.len());
		let first = self.by_key.entry(key).or_insert(title);
		first.is_shared |= first.problem != title.problem;
	}

	/// The mentions of the one problem that a name is about, the most telling first. In a pupil's name such as
	/// `Sam Knight`, no word is a problem.
	pub fn find(&self, name: &str, words: &[Word], pupils: &[Range<usize>]) -> Vec<Mention> {
		let mut all = self.mentions(words);
		let is_in_a_name = |mention: &Mention| pupils.iter().any(|pupil| words::is_inside(&mention.words, pupil));
		all.retain(|mention| !is_counter(name, words, mention) && !is_in_a_name(mention));
		// `P1074 靶形数独` is not about `P1784 数独`.
		if let Some(number) = number_key(name).filter(|number| !self.by_key.contains_key(number)) {
			all.retain(|mention| self.numbers.get(&mention.title.problem).map_or(true, |own| *own == number));
		}
		// In `knight_maze` and `1010_bone` a pupil comes first.
		let underscore = name.find('_').unwrap_or(0);
		let later = all.iter().filter(|mention| words[mention.words.start].span.start >= underscore);
		let later = later.filter(|mention| !mention.is_bare_number());
		let best = match weightiest(later.collect()).or_else(|| weightiest(all.iter().collect())) {
			Some(best) => best.clone(),
			None => return Vec::new(),
		};
		let is_synonym = |other: &Mention| {
			other.title.problem == best.title.problem && other.key != best.key && !other.is_bare_number()
		};
		let synonyms: Vec<Mention> = all.into_iter().filter(is_synonym).collect();
		[vec![best], synonyms].concat()
	}

	/// The words of `迷宫和全排列` or `maze+perm`: such a name is about no one problem.
	pub fn list(&self, name: &str, words: &[Word]) -> Option<Range<usize>> {
		let are_listed = |pair: &&[Mention]| {
			let between = words[pair[0].words.end - 1].span.end..words[pair[1].words.start].span.start;
			let is_joined =
				name.get(between).map_or(false, |between| JOINERS.contains(&between.trim_matches(&[' ', '_'][..])));
			is_joined && pair[0].title.problem != pair[1].title.problem && !pair.iter().any(Mention::is_slight)
		};
		let mentions = self.mentions(words);
		let mut pairs = mentions.windows(2).filter(are_listed).map(|pair| pair[0].words.start..pair[1].words.end);
		pairs.next().map(|first| first.start..pairs.next_back().unwrap_or(first).end)
	}

	/// Whole words only, since "trombone" is no bone; and none that is part of a longer mention.
	fn mentions(&self, words: &[Word]) -> Vec<Mention> {
		let mut found = Vec::new();
		words::for_each_phrase(words, self.longest, |range, key| {
			// In `pupil_t_1` there is no `T1`.
			let is_torn = matches!(&words[range.clone()], [letter, number]
				if letter.folded.len() == 1 && number.is_number(2) && letter.script == Script::Letters && !number.is_glued);
			if let Some(&title) = self.by_key.get(key).filter(|_| !is_torn) {
				found.push(Mention { title, words: range, key: key.to_string() });
			}
		});
		let ranges: Vec<Range<usize>> = found.iter().map(|mention| mention.words.clone()).collect();
		found.retain(|mention| !ranges.iter().any(|outer| words::is_inside(&mention.words, outer)));
		found
	}
}

fn number_key(name: &str) -> Option<String> {
	short_names::lettered_number(name).map(words::key)
}

/// The `1` of `1班`, `v1` or `(1)` is no problem called `1`.
fn is_counter(name: &str, words: &[Word], mention: &Mention) -> bool {
	let (at, word) = (mention.words.start, &words[mention.words.start]);
	let follows_a_letter = word.is_glued && words[at - 1].script == Script::Letters;
	mention.is_bare_number()
		&& word.is_number(2)
		&& (follows_a_letter || name[word.span.end..].starts_with(['班', '号', '组', '课', ')', '）']))
}

/// `None` if two problems tie, except that in `pupil_a_b` the last letter is the problem.
fn weightiest(mentions: Vec<&Mention>) -> Option<&Mention> {
	let best = *mentions.iter().max_by_key(|mention| mention.weight())?;
	let ties = |other: &&Mention| other.weight() == best.weight() && other.title.problem != best.title.problem;
	(best.is_slight() || !mentions.iter().any(ties)).then_some(best)
}

#[cfg(test)]
pub mod tests {
	use super::*;
	use crate::base::ids::Id;

	pub const PROBLEMS: [&[&str]; 7] = [
		&["maze", "迷宫", "P1605", "1605"],
		&["permutations", "perm", "全排列", "排列"],
		&["frog_maze", "frog", "蛙蛙", "蛙蛙走迷宫"],
		&["knight_paths", "knight", "P1644", "1644"],
		&["tempter_of_the_bone", "bone", "骨头的诱惑", "hdu1010", "1010"],
		&["八皇后"],
		&["lab02-ex01"],
	];

	pub fn titles() -> Titles {
		let mut titles = Titles::default();
		for (problem, spellings) in PROBLEMS.iter().enumerate() {
			for spelling in *spellings {
				titles.add(
					spelling,
					Title {
						problem: ProblemId::at(problem),
						is_judges_number: spelling.contains("16"),
						is_shared: false,
					},
				);
			}
		}
		titles
	}

	#[test]
	fn the_longest_whole_mention_wins() {
		let titles = titles();
		for (name, expected) in [
			("My Frog-Maze", Some("frog_maze")),
			("蛙蛙走迷宫", Some("frog_maze")),
			("Ｐ１６４４", Some("knight_paths")),
			("myKnight2", Some("knight_paths")),
			("knight_maze", Some("maze")),
			("maze_1644", Some("maze")),
			("学生甲八皇后", Some("八皇后")),
			("Lab02_Ex01", Some("lab02-ex01")),
			("lab02-ex011", None),
			("trombone", None),
			("maze bone", None),
		] {
			let found = titles.find(name, &words::split(name), &[]);
			assert_eq!(found.first().map(|mention| PROBLEMS[mention.title.problem.place()][0]), expected, "{name}");
		}
	}
}
