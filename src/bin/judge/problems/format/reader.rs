//! Checks an input against its format. Spacing is free.

use super::bounds::Steps;
use super::graph::{Edge, Graph};
use super::lexer::start_of;
use super::walk::{Datum, Fault, Slot, Supplier, Walked, Walker};
use super::{on_line, InputFormat, Item, Name, Node, Reach, ValueKind};
use crate::base::Result;

messages! {
	ends_before(name) "the input ends where {name} should be" "输入在应该出现 {name} 的地方就结束了"
	not_a_number(name, word) "{name} should be a whole number, and not '{word}'" "{name} 应该是整数，而不是“{word}”"
	not_a_real(name, decimals, word) "{name} should be a number with up to {decimals} decimals, and not '{word}'" "{name} 应该是至多 {decimals} 位小数的数，而不是“{word}”"
	not_a_choice(name, word) "{name} cannot be '{word}'" "{name} 不能是“{word}”"
	not_a_letter(name, letter) "{name} cannot have the character '{letter}'" "{name} 里不能有字符“{letter}”"
	not_the_text(wanted, word) "'{wanted}' should be here, and not '{word}'" "这里应该是“{wanted}”，而不是“{word}”"
	left_over(word) "the format has ended, but the input goes on with '{word}'" "格式已经结束，但输入后面还有“{word}”"
	value_breaks(name, word, rule) "{name} is '{word}', which breaks {rule}" "{name} 是“{word}”，不符合{rule}"
	values_break(rule) "the values up to here break {rule}" "到这里为止的数据不符合{rule}"
	rule(line, text) "line {line} of the format ({text})" "格式的第 {line} 行（{text}）"
}

pub struct InputReader<'a> {
	whole: &'a str,
	rest: &'a str,
	/// The last word that was read.
	last: &'a str,
}

impl<'a> InputReader<'a> {
	fn word(&mut self, name: &str) -> Walked<&'a str> {
		let start = self.rest.trim_start();
		if start.is_empty() {
			return Err(Fault::Misread(ends_before(name)));
		}
		(self.last, self.rest) = start.split_at(start.find(char::is_whitespace).unwrap_or(start.len()));
		Ok(self.last)
	}

	fn line_number(&self) -> usize {
		self.whole[..self.whole.len() - self.rest.len()].matches('\n').count() + 1
	}

	/// By its texts, as far as the first list.
	fn fits(&self, items: &[Item]) -> bool {
		let mut words = self.rest.split_whitespace();
		items.iter().take_while(|item| !matches!(item, Item::List(..))).all(|item| match (item, words.next()) {
			(Item::Text(text), word) => word == Some(text),
			(_, word) => word.is_some(),
		})
	}
}

fn steps_in(word: &str, name: &Name) -> Option<i128> {
	let (whole, fraction) = word.split_once('.').filter(|_| name.decimals() > 0).unwrap_or((word, ""));
	let fraction = fraction.trim_end_matches('0');
	let padding = (name.decimals() as usize).checked_sub(fraction.len())?;
	if name.decimals() == 0 {
		return whole.parse().ok();
	}
	format!("{whole}{fraction}{}", "0".repeat(padding))
		.parse()
		.ok()
		.filter(|_| word.contains(|it: char| it.is_ascii_digit()))
}

impl Supplier for InputReader<'_> {
	const IS_PLIABLE: bool = false;

	fn number(&mut self, Slot { name, .. }: &Slot) -> Walked<i128> {
		let word = self.word(&name.text)?;
		let steps = match &name.kind {
			ValueKind::Words(words) => words.iter().position(|known| known == word).map(|at| at as i128),
			ValueKind::Numbers(numbers) => steps_in(word, name).filter(|number| numbers.contains(number)),
			_ => steps_in(word, name),
		};
		steps.ok_or_else(|| {
			Fault::Misread(match name.kind {
				ValueKind::Number { decimals: 0 } => not_a_number(&name.text, start_of(word)),
				ValueKind::Number { decimals } => not_a_real(&name.text, decimals, start_of(word)),
				_ => not_a_choice(&name.text, start_of(word)),
			})
		})
	}

	fn letters(&mut self, Slot { name, .. }: &Slot) -> Walked<String> {
		let letters = name.letters();
		let mut word = self.word(&name.text)?.to_string();
		if letters.alphabet.contains(&' ') {
			let (more, rest) = self.rest.split_at(self.rest.find('\n').unwrap_or(self.rest.len()));
			word += more.trim_end();
			self.rest = rest;
		}
		match word.chars().find(|letter| !letters.alphabet.contains(letter) && !letters.once.contains(letter)) {
			Some(letter) => Err(Fault::Misread(not_a_letter(&name.text, letter.escape_debug()))),
			None => Ok(word),
		}
	}

	fn text(&mut self, wanted: &str) -> Walked<()> {
		let word = self.word(wanted)?;
		(word == wanted).then_some(()).ok_or_else(|| Fault::Misread(not_the_text(wanted, start_of(word))))
	}

	/// The line with most text that fits.
	fn line(&mut self, choices: &[Vec<Item>], _: Option<usize>) -> usize {
		let texts = |&at: &usize| choices[at].iter().filter(|item| matches!(item, Item::Text(_))).count();
		(0..choices.len()).rev().filter(|&at| self.fits(&choices[at])).max_by_key(texts).unwrap_or(0)
	}

	fn rounds(&mut self, _: Steps, _: Option<usize>) -> Option<usize> {
		None
	}

	fn has_another_round(&mut self, next: Option<&Node>) -> bool {
		let is_at_next = matches!(next, Some(Node::Line(choices)) if choices.iter().any(|items| self.fits(items)));
		!is_at_next && !self.rest.trim_start().is_empty()
	}

	fn edges(&mut self, _: &Graph, _: usize, _: usize, _: Vec<Edge>) {}

	fn accept(&mut self, _: &Name, _: &Datum) -> Walked<()> {
		Ok(())
	}

	fn end_line(&mut self) {}
}

impl InputFormat {
	fn reader<'a>(&'a self, input: &'a str) -> Walker<'a, InputReader<'a>> {
		Walker::new(self, InputReader { whole: input, rest: input, last: "" })
	}

	fn finish<'a>(&'a self, walker: &mut Walker<'a, InputReader<'a>>) -> Result<Datum> {
		let record = walker.walk(None).and_then(|record| match walker.supplier.word("") {
			Ok(word) => Err(Fault::Misread(left_over(start_of(word)))),
			Err(_) => Ok(record),
		});
		let reader = &walker.supplier;
		let worded = |fault| match fault {
			Fault::Misread(what) => what,
			Fault::Rule(line, Some(id)) => value_breaks(&self.names[id].text, start_of(reader.last), self.rule(line)),
			Fault::Rule(line, None) => values_break(self.rule(line)),
			Fault::TooLarge => unreachable!("only an input that is being made can grow"),
		};
		record.map_err(|fault| on_line(reader.line_number(), worded(fault)))
	}

	pub(super) fn rule(&self, line: usize) -> String {
		rule(line, self.text.lines().nth(line.wrapping_sub(1)).unwrap_or_default().trim())
	}

	/// The error names the input's line and the rule.
	pub fn check(&self, input: &str) -> Result<()> {
		self.finish(&mut self.reader(input)).map(drop)
	}

	pub(super) fn record_of(&self, input: &str) -> Option<Datum> {
		let mut walker = self.reader(input);
		walker.keeps_record = true;
		self.finish(&mut walker).ok()
	}

	/// For each name that has a range, over those of the inputs that are legal.
	pub fn reach(&self, inputs: impl Iterator<Item = String>) -> Vec<Reach> {
		let mut reached: Vec<Option<Steps>> = vec![None; self.names.len()];
		for input in inputs {
			let mut walker = self.reader(&input);
			if self.finish(&mut walker).is_ok() {
				for (all, one) in
					reached.iter_mut().zip(self.names.ids()).filter_map(|(all, id)| Some((all, walker.reached(id)?)))
				{
					*all = Some(all.unwrap_or(one).with(one.least).with(one.most));
				}
			}
		}
		let reach = |(name, reached): (&Name, Option<Steps>)| Reach {
			name: if matches!(name.kind, ValueKind::Letters(_)) {
				format!("|{}|", name.text)
			} else {
				name.text.clone()
			},
			reached: reached.map(|range| name.written(range.least)..=name.written(range.most)),
			allowed: name.written(name.least)..=name.written(name.most),
		};
		self.names
			.iter()
			.zip(reached)
			.filter(|(name, _)| !matches!(name.kind, ValueKind::Words(_)))
			.map(reach)
			.collect()
	}

	/// Each grid of letters in an input, as its rows.
	pub fn grids(&self, input: &str) -> Vec<Vec<String>> {
		fn gather(datum: &Datum, grids: &mut Vec<Vec<String>>) {
			let row = |round: &Datum| match round.parts() {
				[Datum::Line(_, items)] => match &items[..] {
					[Datum::Word(word)] => Some(word.clone()),
					_ => None,
				},
				_ => None,
			};
			match datum.parts().iter().map(row).collect::<Option<Vec<String>>>().filter(|rows| !rows.is_empty()) {
				Some(rows) if rows.iter().all(|row| row.len() == rows[0].len()) => grids.push(rows),
				_ => datum.parts().iter().for_each(|part| gather(part, grids)),
			}
		}
		let is_row = |(id, name): (super::NameId, &Name)| {
			let is_as_long_as_a_name = |bound: &super::Inequality| {
				bound.right == super::Expression::Name(id) && !bound.left.names().is_empty()
			};
			matches!(name.kind, ValueKind::Letters(_))
				&& (name.least == name.most || self.bounds.iter().any(is_as_long_as_a_name))
		};
		let mut grids = Vec::new();
		self.record_of(input)
			.filter(|_| self.names.entries().any(is_row))
			.iter()
			.for_each(|record| gather(record, &mut grids));
		grids
	}
}
