//! Finds the path or the name that a cell stands for. Saving as GBK turns each character that it lacks into one `?` or two.

use std::collections::HashMap;
use std::ops::RangeInclusive;

/// GBK has all of these.
const COMMON_CHINESE: RangeInclusive<char> = '\u{4e00}'..='\u{9fa5}';

pub struct Lookup<T> {
	values: HashMap<String, T>,
	/// The texts that may lose characters, by the characters that they keep.
	by_kept: HashMap<String, Vec<String>>,
}

impl<T> Lookup<T> {
	pub fn insert(&mut self, text: &str, value: T) {
		if self.values.insert(text.into(), value).is_none() && text.contains(may_be_lost) {
			self.by_kept.entry(kept(text)).or_default().push(text.into());
		}
	}

	pub fn or_default(&mut self, text: &str) -> &mut T
	where
		T: Default,
	{
		if !self.values.contains_key(text) {
			self.insert(text, T::default());
		}
		self.values.get_mut(text).expect("it has just been added")
	}

	pub fn find(&self, cell: &str) -> Option<&T> {
		self.values.get(self.text_for(cell)?)
	}

	/// `None` too if several fit.
	pub fn text_for(&self, cell: &str) -> Option<&str> {
		let exact = self.values.get_key_value(cell).or_else(|| self.values.get_key_value(&cell.replace('\\', "/")));
		if exact.is_some() || !cell.contains('?') {
			return exact.map(|(text, _)| text.as_str());
		}
		// Another code page loses the common characters too.
		only_one_saved_as(cell, self.by_kept.get(&kept(cell)).into_iter().flatten())
			.or_else(|| only_one_saved_as(cell, self.values.keys()))
	}
}

impl<T> Default for Lookup<T> {
	fn default() -> Self {
		Lookup { values: HashMap::new(), by_kept: HashMap::new() }
	}
}

impl<Text: AsRef<str>, T> FromIterator<(Text, T)> for Lookup<T> {
	fn from_iter<Pairs: IntoIterator<Item = (Text, T)>>(pairs: Pairs) -> Self {
		let mut lookup = Lookup::default();
		for (text, value) in pairs {
			lookup.insert(text.as_ref(), value);
		}
		lookup
	}
}

fn may_be_lost(letter: char) -> bool {
	!letter.is_ascii() && !COMMON_CHINESE.contains(&letter)
}

fn kept(text: &str) -> String {
	text.chars().filter(|&letter| letter != '?' && !may_be_lost(letter)).collect()
}

fn only_one_saved_as<'a>(cell: &str, texts: impl Iterator<Item = &'a String>) -> Option<&'a str> {
	let mut fitting = texts.filter(|text| is_saved_as(text, cell));
	match (fitting.next(), fitting.next()) {
		(Some(only), None) => Some(only),
		_ => None,
	}
}

fn is_saved_as(text: &str, cell: &str) -> bool {
	let mut letters = cell.chars().peekable();
	let is_same = |letter: char| match letters.next() {
		Some('?') if letter.len_utf16() == 2 => {
			letters.next_if_eq(&'?');
			true
		}
		found => found == Some(letter) || found == Some('?') && !letter.is_ascii(),
	};
	text.chars().all(is_same) && letters.next().is_none()
}
