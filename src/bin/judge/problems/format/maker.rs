//! Makes legal inputs: seeded, and in the shapes that break programs.

use super::bounds::Steps;
use super::graph::{Edge, Graph, GraphShape};
use super::walk::{Datum, Fault, Slot, Supplier, Walked, Walker};
use super::{InputFormat, Item, Name, NameId, Node, ValueKind, LARGEST_INPUT};
use crate::base::ids::{Id, IdList};
use crate::base::random::Random;
use crate::base::Result;
use std::collections::HashSet;
use std::fmt::Write;

/// The later ones are smaller and plainer, which most rules find easier.
const ATTEMPTS: usize = 40;
const REMEMBERED_VALUES: usize = 6;

messages! {
	cannot_be_met(rule) "no input was found that keeps to {rule} and to the other rules" "找不到同时满足{rule}和其他规则的输入"
	too_large(most)
		"its largest input would be over {most} MiB. Bound the total, as in: sum(n) <= 200000, or: n * m <= 10^6"
		"最大的输入会超过 {most} MiB。请限制总量，例如：sum(n) <= 200000，或 n * m <= 10^6"
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Scale {
	Least,
	Tiny,
	Small,
	Medium,
	/// The first size is the largest, the second the least, and so on by turns.
	Tall,
	Wide,
	Largest,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Style {
	Least,
	Greatest,
	Uniform,
	/// Small numbers, round ones, bounds, and neighbours of earlier values.
	Telling,
	Small,
	Equal,
	Sorted,
	Reversed,
	Few,
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
	pub scale: Scale,
	pub style: Style,
	pub seed: u64,
}

/// What has been decided for one set of a name's values.
#[derive(Clone, Default)]
struct SetPlan {
	/// In order, and used again if they run out.
	values: Vec<i128>,
	/// Where each letter that occurs once goes: a word of the set, and a place in it.
	singles: Vec<(usize, usize)>,
	/// Of a hundred letters, how many are not the plain one.
	density: usize,
	is_from_graph: bool,
}

pub struct Maker<'a> {
	format: &'a InputFormat,
	plan: Plan,
	random: Random,
	sets: IdList<NameId, SetPlan>,
	recent: Vec<i128>,
	pub text: String,
}

impl Style {
	pub const ALL: [Style; 9] = [
		Style::Least,
		Style::Greatest,
		Style::Uniform,
		Style::Telling,
		Style::Small,
		Style::Equal,
		Style::Sorted,
		Style::Reversed,
		Style::Few,
	];
}

impl InputFormat {
	pub fn make(&self, plan: Plan) -> Result<String> {
		let mut line = 0;
		for attempt in 0..ATTEMPTS {
			let scale = [plan.scale, Scale::Medium, Scale::Small, Scale::Tiny][(attempt / 3).min(3)].min(plan.scale);
			// The least of every size together may leave no room, as for a start and a finish.
			let scale = if attempt > 0 { scale.max(Scale::Tiny) } else { scale };
			let style =
				if attempt == 0 { plan.style } else { [Style::Uniform, Style::Telling, Style::Small][attempt % 3] };
			let scale = if attempt > ATTEMPTS / 2 && attempt % 2 == 0 { Scale::Small } else { scale };
			match self.made_by(Plan { scale, style, seed: plan.seed.wrapping_add((attempt as u64) << 32) }, None) {
				Ok(input) => return Ok(input),
				Err(Fault::Rule(rule, _)) => line = rule,
				Err(Fault::TooLarge) => return Err(too_large(LARGEST_INPUT >> 20)),
				Err(Fault::Misread(_)) => {}
			}
		}
		Err(cannot_be_met(self.rule(line)))
	}

	/// A bound such as `b <= sum(h)` can be kept only once the sum is known, so then it walks twice.
	pub(super) fn made_by(&self, plan: Plan, guide: Option<&Datum>) -> Walked<String> {
		let mut walker = Walker::new(self, Maker::new(self, plan));
		if let Err(fault) = walker.walk(guide) {
			let sums = walker.sums.ok_or(fault)?;
			walker = Walker::new(self, Maker::new(self, plan));
			walker.sums = Some(sums);
			walker.walk(guide)?;
		}
		let text = walker.supplier.text;
		// A round may happen to look like the line that ends the repeat.
		let may_be_misread = self.text.contains("..") && self.text.contains('"');
		(!may_be_misread || self.check(&text).is_ok()).then_some(text).ok_or(Fault::Misread(String::new()))
	}
}

impl<'a> Maker<'a> {
	fn new(format: &'a InputFormat, plan: Plan) -> Maker<'a> {
		let sets = format.names.ids().map(|_| SetPlan::default()).collect();
		Maker { format, plan, random: Random(plan.seed), sets, recent: Vec::new(), text: String::new() }
	}

	fn within(&mut self, range: Steps) -> i128 {
		self.random.between(range.least, range.most)
	}

	/// No further than this from the value nearest to zero.
	fn small(&mut self, range: Steps, reach: i128) -> i128 {
		let centre = range.nearest(0);
		self.within(Steps { least: range.nearest(centre - reach), most: range.nearest(centre + reach) })
	}

	/// `rank` counts the sizes in the order of the layout.
	fn size(&mut self, range: Steps, rank: usize) -> i128 {
		let is_long = (rank % 2 == 0) == (self.plan.scale == Scale::Tall);
		match self.plan.scale {
			Scale::Least => range.least,
			Scale::Tiny => self.small(Steps { least: range.nearest(1), ..range }, 3),
			Scale::Small => self.small(Steps { least: range.nearest(3), ..range }, 7),
			Scale::Medium => self.small(Steps { least: range.nearest(range.most.min(100) / 4), ..range }, 100),
			Scale::Tall | Scale::Wide if !is_long => range.nearest(1),
			_ => range.most,
		}
	}

	fn rank_of(&self, id: NameId) -> usize {
		self.format.names.iter().take(id.place()).filter(|name| name.is_size).count()
	}

	fn telling(&mut self, range: Steps, unit: i128) -> i128 {
		let nudge = [0, 0, 0, 1, -1][self.random.below(5)];
		let pick = |random: &mut Random, from: &[i128]| from.get(random.below(from.len().max(1))).copied();
		let value = match self.random.below(10) {
			0 | 1 => pick(&mut self.random, &self.recent).map(|earlier| earlier + nudge),
			2 => pick(&mut self.random, &self.recent)
				.zip(pick(&mut self.random, &self.recent))
				.map(|(one, other)| one + other + nudge),
			3 => pick(&mut self.random, &self.format.constants).map(|constant| constant * unit + nudge),
			4 => pick(&mut self.random, &self.format.constants)
				.map(|step| self.within(range) / (step * unit).max(1) * (step * unit)),
			5 => pick(&mut self.random, &[range.least, range.most, 0]).map(|end| end + nudge),
			6 => {
				let digits = self.random.below(1 + (range.most - range.least).to_string().len());
				Some(self.small(range, 10_i128.pow(digits as u32)))
			}
			7 => Some(self.small(range, 9 * unit) / unit * unit),
			_ => None,
		};
		value.filter(|&value| range.nearest(value) == value).unwrap_or_else(|| self.small(range, 9 * unit))
	}

	fn one_value(&mut self, range: Steps, unit: i128) -> i128 {
		match self.plan.style {
			Style::Least => range.least,
			Style::Greatest => range.most,
			Style::Telling | Style::Few => self.telling(range, unit),
			Style::Small => self.small(range, 5 * unit),
			_ => self.within(range),
		}
	}

	/// Empty if each value is chosen as it comes.
	fn whole_set(&mut self, &Slot { name, range, set_size, .. }: &Slot) -> Vec<i128> {
		let style = self.plan.style;
		let must_differ = name.is_distinct || name.order == Some(super::Order::Increasing);
		let is_sorted = name.order.is_some() || matches!(style, Style::Sorted | Style::Reversed);
		// Where they are in order, the first value's range leaves room for the rest.
		let range = if name.order.is_some() && must_differ {
			Steps { most: name.most.min(range.most + set_size as i128 - 1), ..range }
		} else {
			range
		};
		let mut values: Vec<i128> = match style {
			_ if set_size < 2 => return Vec::new(),
			_ if must_differ => self.different_values(range, set_size),
			Style::Equal => vec![self.within(range)],
			Style::Few => {
				let few = [0; 3].map(|_| self.telling(range, name.unit()));
				(0..set_size).map(|_| few[self.random.below(few.len())]).collect()
			}
			_ if is_sorted => (0..set_size).map(|_| self.one_value(range, name.unit())).collect(),
			_ => return Vec::new(),
		};
		if is_sorted {
			values.sort_unstable();
		}
		if style == Style::Reversed && name.order.is_none() {
			values.reverse();
		}
		values
	}

	fn different_values(&mut self, range: Steps, count: usize) -> Vec<i128> {
		let span = count as i128 - 1;
		let Steps { least, most } = match self.plan.style {
			Style::Least | Style::Equal => Steps { most: range.nearest(range.least + span), ..range },
			Style::Greatest => Steps { least: range.nearest(range.most - span), ..range },
			Style::Telling | Style::Small | Style::Few => {
				let least = range.nearest((-span).min(range.most - 2 * span));
				Steps { least, most: range.nearest(least + 2 * span + 3) }
			}
			_ => range,
		};
		// Floyd's way to draw a sample.
		let (mut taken, mut values) = (HashSet::new(), Vec::new());
		for top in (most - span).max(least)..=most {
			let drawn = self.random.between(least, top);
			values.push(if taken.insert(drawn) { drawn } else { top });
			taken.insert(values[values.len() - 1]);
		}
		self.random.shuffle(&mut values);
		values
	}

	fn plan_letters(&mut self, slot: &Slot) {
		let letters = slot.name.letters();
		let density = match self.plan.style {
			Style::Least | Style::Equal => 0,
			Style::Greatest if letters.once.is_empty() => 100,
			_ => [10, 25, 40, 50, 100 - 100 / letters.alphabet.len()][self.random.below(5)],
		};
		let width = slot.range.least as usize;
		let cells = slot.set_size.max(1) * width;
		let is_far_apart = self.plan.scale > Scale::Medium;
		let mut places: Vec<usize> = Vec::new();
		while places.len() < letters.once.len().min(cells) {
			let place =
				if is_far_apart && places.len() < 2 { places.len() * (cells - 1) } else { self.random.below(cells) };
			places.extend(Some(place).filter(|place| !places.contains(place)));
		}
		let singles = places.into_iter().map(|place| (place / width, place % width)).collect();
		self.sets[slot.id] = SetPlan { singles, density, ..SetPlan::default() };
	}

	fn new_word(&mut self, slot: &Slot) -> Vec<char> {
		let letters = slot.name.letters();
		let length = self.size(slot.range, self.rank_of(slot.id)) as usize;
		let mut usable: Vec<char> = letters.alphabet.iter().copied().filter(|it| !letters.once.contains(it)).collect();
		usable.extend(letters.alphabet.first().filter(|_| usable.is_empty()));
		let plain = usable.iter().position(|&letter| letter == '.').unwrap_or(0);
		usable.swap(0, plain);
		let is_grid = slot.set_size > 2 && usable.len() < 4 && slot.range.least == slot.range.most;
		let mut word: Vec<char> = match self.plan.style {
			// Walls with a gap at each end by turns make one long path.
			Style::Sorted if is_grid => {
				let gap = if slot.place % 4 == 1 { length - 1 } else { 0 };
				(0..length)
					.map(|at| usable[usize::from(slot.place % 2 == 1 && at != gap).min(usable.len() - 1)])
					.collect()
			}
			_ => (0..length).map(|_| self.letter(&usable, slot)).collect(),
		};
		match self.plan.style {
			Style::Sorted if !is_grid => word.sort_unstable(),
			Style::Reversed => (0..length / 2).for_each(|at| word[length - 1 - at] = word[at]),
			_ => {}
		}
		word
	}

	/// The first of the `usable` is the plain one.
	fn letter(&mut self, usable: &[char], slot: &Slot) -> char {
		let is_sparse =
			usable.len() < 4 || matches!(self.plan.style, Style::Least | Style::Equal) && !slot.name.is_distinct;
		let is_edge = |&at: &usize| {
			at == 0 || at + 1 == usable.len() || u32::from(usable[at - 1]) + 2 != u32::from(usable[at + 1])
		};
		let at = match self.plan.style {
			_ if usable.len() == 1 || is_sparse && self.random.below(100) >= self.sets[slot.id].density => 0,
			_ if is_sparse => self.random.within(1..=usable.len() - 1),
			Style::Greatest if !slot.name.is_distinct => usable.len() - 1,
			Style::Few | Style::Small => self.random.below(3),
			// The ends of `a-z` and `0-9`.
			Style::Telling => (0..40).map(|_| self.random.below(usable.len())).find(is_edge).unwrap_or(0),
			_ => self.random.below(usable.len()),
		};
		usable[at]
	}

	fn space(&mut self) {
		if !self.text.is_empty() && !self.text.ends_with('\n') {
			self.text.push(' ');
		}
	}
}

impl Supplier for Maker<'_> {
	const IS_PLIABLE: bool = true;

	fn number(&mut self, slot: &Slot) -> Walked<i128> {
		match slot.guide {
			_ if self.sets[slot.id].is_from_graph => {}
			Some(Datum::Number(steps)) => return Ok(*steps),
			_ if slot.name.is_size => return Ok(self.size(slot.range, self.rank_of(slot.id))),
			_ if slot.place == 0 => self.sets[slot.id].values = self.whole_set(slot),
			_ => {}
		}
		let values = &self.sets[slot.id].values;
		let planned = values.get(slot.place % values.len().max(1)).copied();
		Ok(match (&slot.name.kind, planned) {
			(ValueKind::Numbers(numbers), _) if !matches!(self.plan.style, Style::Least | Style::Greatest) => {
				numbers[self.random.below(numbers.len())]
			}
			(_, Some(planned)) => planned,
			// A choice between a few, such as the kind of a query, is no number to be near.
			_ if slot.range.most - slot.range.least < 3
				&& !matches!(self.plan.style, Style::Least | Style::Greatest) =>
			{
				self.within(slot.range)
			}
			_ => self.one_value(slot.range, slot.name.unit()),
		})
	}

	fn letters(&mut self, slot: &Slot) -> Walked<String> {
		if slot.range.most > LARGEST_INPUT as i128 && self.plan.scale > Scale::Medium {
			return Err(Fault::TooLarge);
		}
		let letters = slot.name.letters();
		let mut word: Vec<char> = match slot.guide {
			Some(Datum::Word(word)) => word.chars().collect(),
			_ => {
				if slot.place == 0 {
					self.plan_letters(slot);
				}
				let mut word = self.new_word(slot);
				let singles = self.sets[slot.id].singles.iter().zip(&letters.once);
				singles.filter(|((row, _), _)| *row == slot.place).for_each(|((_, at), letter)| word[*at] = *letter);
				word
			}
		};
		word.resize(slot.range.nearest(word.len() as i128) as usize, letters.alphabet[0]);
		for end in [0, word.len() - 1] {
			word[end] = if word[end] == ' ' { letters.alphabet[0] } else { word[end] };
		}
		Ok(word.into_iter().collect())
	}

	fn text(&mut self, word: &str) -> Walked<()> {
		self.space();
		self.text.push_str(word);
		(self.text.len() <= LARGEST_INPUT).then_some(()).ok_or(Fault::TooLarge)
	}

	fn line(&mut self, choices: &[Vec<Item>], guide: Option<usize>) -> usize {
		guide.unwrap_or_else(|| self.random.below(choices.len()))
	}

	fn rounds(&mut self, range: Steps, guide: Option<usize>) -> Option<usize> {
		Some(range.nearest(guide.map_or_else(|| self.size(range, 1), |rounds| rounds as i128)) as usize)
	}

	fn has_another_round(&mut self, _: Option<&Node>) -> bool {
		false
	}

	fn edges(&mut self, graph: &Graph, vertices: usize, count: usize, guide: Vec<Edge>) {
		let shape = match self.plan.style {
			Style::Sorted | Style::Greatest => GraphShape::Chain,
			Style::Equal | Style::Reversed => GraphShape::Star,
			_ => GraphShape::Random,
		};
		let edges = match guide.is_empty() && vertices > 0 {
			true => graph.random_edges(vertices, count, shape, &mut self.random),
			false => graph.completed(vertices, count, guide.into_iter()),
		};
		for (side, end) in graph.ends.into_iter().enumerate() {
			let values = edges.iter().map(|edge| edge[side] as i128).collect();
			self.sets[end] = SetPlan { values, is_from_graph: true, ..SetPlan::default() };
		}
	}

	fn accept(&mut self, name: &Name, value: &Datum) -> Walked<()> {
		match (value, &name.kind) {
			(Datum::Word(word), _) => self.text(word),
			(Datum::Number(at), ValueKind::Words(words)) => self.text(&words[*at as usize]),
			(Datum::Number(steps), _) => {
				if self.recent.len() == REMEMBERED_VALUES {
					self.recent.remove(0);
				}
				self.recent.push(*steps);
				self.space();
				match i64::try_from(*steps).ok().filter(|_| name.decimals() == 0) {
					Some(number) => drop(write!(self.text, "{number}")),
					None => self.text.push_str(&name.written(*steps)),
				}
				(self.text.len() <= LARGEST_INPUT).then_some(()).ok_or(Fault::TooLarge)
			}
			_ => Ok(()),
		}
	}

	fn end_line(&mut self) {
		self.text.push('\n');
	}
}
