//! Proposes smaller inputs. Each is an earlier walk's record with something cut, walked again, so it is always legal.

use super::expression::{Expression, Inequality};
use super::maker::{Plan, Scale, Style};
use super::walk::Datum;
use super::{Count, InputFormat, Item, NameId, Node, Repeat, ValueKind};
use std::collections::BTreeMap;
use std::ops::Range;

/// In a longer sequence, only large stretches are cut; and in a longer input, values are changed only all together.
const FEW: usize = 64;

/// Something that has a length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Dimension {
	/// All that this name gives the length of.
	Size(NameId),
	/// By its line.
	OpenRepeat(usize),
	Letters(NameId),
}

#[derive(Clone)]
enum Cut {
	Stretch(Dimension, Range<usize>),
	/// Each of a name's values becomes its rank among them.
	Rank(NameId),
	/// Each value of this name, or of any, is divided.
	Divide(Option<NameId>, i128),
	/// One value, by its place among all.
	Replace(usize, Datum),
}

/// What a visit to a record meets.
enum Visited<'a> {
	Value(NameId, &'a mut Datum),
	/// With the names that its length depends on.
	Sequence(Vec<Dimension>, &'a mut Vec<Datum>),
}

impl InputFormat {
	/// The boldest cuts come first. There are none if the input is not legal.
	pub fn reductions<'a>(&'a self, input: &str) -> impl Iterator<Item = String> + 'a {
		let record = self.record_of(input);
		let cuts = record.clone().map_or_else(Vec::new, |mut record| self.cuts(&mut record));
		cuts.into_iter().filter_map(move |cut| {
			let mut record = record.clone()?;
			self.apply(&cut, &mut record);
			self.made_by(Plan { scale: Scale::Least, style: Style::Least, seed: 0 }, Some(&record)).ok()
		})
	}

	fn visit(&self, nodes: &[Node], record: &mut Datum, visitor: &mut dyn FnMut(Visited)) {
		let data = if let Datum::Many(data) = record { &mut data[..] } else { &mut [] };
		for pair in nodes.iter().zip(data) {
			match pair {
				(Node::Repeat(repeat), Datum::Many(rounds)) => {
					visitor(Visited::Sequence(self.dimensions_of(repeat), rounds));
					rounds.iter_mut().for_each(|round| self.visit(&repeat.body, round, visitor));
				}
				(Node::Line(choices), Datum::Line(choice, data)) => {
					choices[*choice].iter().zip(data).for_each(|(item, datum)| visit_item(item, datum, visitor))
				}
				_ => {}
			}
		}
	}

	/// A tree loses the edges that its merged vertices no longer need, and not those at some place.
	fn dimensions_of(&self, repeat: &Repeat) -> Vec<Dimension> {
		let graphs = self.graphs.iter().filter(|graph| repeat.own.contains(&graph.ends[0]));
		let vertices: Vec<NameId> = graphs.flat_map(|graph| graph.vertices.names()).collect();
		match &repeat.count {
			Count::Stated(count) => {
				count.names().into_iter().filter(|name| !vertices.contains(name)).map(Dimension::Size).collect()
			}
			Count::Open(..) => vec![Dimension::OpenRepeat(repeat.line)],
		}
	}

	fn cuts(&self, record: &mut Datum) -> Vec<Cut> {
		let (mut lengths, mut values) = (BTreeMap::<Dimension, usize>::new(), Vec::new());
		let mut note = |dimension, length: usize| {
			lengths.insert(dimension, length.max(lengths.get(&dimension).copied().unwrap_or(0)))
		};
		self.visit(&self.nodes, record, &mut |place| match place {
			Visited::Sequence(dimensions, rounds) => {
				for dimension in dimensions {
					note(dimension, rounds.len());
				}
			}
			Visited::Value(id, datum) => {
				match datum {
					Datum::Number(size) if self.names[id].is_size => note(Dimension::Size(id), *size as usize),
					Datum::Word(word) => note(Dimension::Letters(id), word.chars().count()),
					_ => None,
				};
				values.extend((values.len() <= FEW).then(|| (id, datum.clone())));
			}
		});
		let mut cuts: Vec<(usize, Cut)> = Vec::new();
		for (dimension, length) in lengths {
			cuts.extend(stretches(length).map(|stretch| (stretch.len(), Cut::Stretch(dimension, stretch))));
		}
		cuts.sort_by_key(|(length, _)| std::cmp::Reverse(*length));
		let plain =
			self.names.entries().filter(|(_, name)| !name.is_size && matches!(name.kind, ValueKind::Number { .. }));
		let together =
			plain.flat_map(|(id, _)| [Cut::Divide(Some(id), i128::MAX), Cut::Rank(id), Cut::Divide(Some(id), 10)]);
		let singly = values.iter().enumerate().filter(|_| values.len() <= FEW).flat_map(|(at, (id, datum))| {
			self.plainer(*id, datum).into_iter().map(move |plainer| Cut::Replace(at, plainer))
		});
		let all = [1000, 10, 2].map(|divisor| Cut::Divide(None, divisor));
		cuts.into_iter().map(|(_, cut)| cut).chain(all).chain(together).chain(singly).collect()
	}

	fn plainer(&self, id: NameId, datum: &Datum) -> Vec<Datum> {
		let name = &self.names[id];
		match datum {
			&Datum::Number(steps) => {
				let whole = steps / name.unit() * name.unit();
				let nearer = [0, name.unit(), whole, steps / 10, steps / 2, steps - steps / 8, steps - steps.signum()];
				nearer.into_iter().filter(|other| other.abs() < steps.abs()).map(Datum::Number).collect()
			}
			Datum::Word(word) if word.len() <= FEW => {
				let plain = name
					.letters()
					.alphabet
					.iter()
					.copied()
					.find(|&letter| letter == '.')
					.unwrap_or(name.letters().alphabet[0]);
				let others = word.char_indices().filter(|(_, letter)| *letter != plain);
				others
					.map(|(at, letter)| {
						Datum::Word(format!("{}{plain}{}", &word[..at], &word[at + letter.len_utf8()..]))
					})
					.collect()
			}
			_ => Vec::new(),
		}
	}

	/// Whether a name's values, or a string's length, go up to that size.
	fn is_bounded_by(&self, id: NameId, size: NameId) -> bool {
		let mut reached = vec![id];
		for _ in 0..2 {
			let is_above = |bound: &&Inequality| reached.iter().any(|&name| bound.left == Expression::Name(name));
			reached
				.extend(self.bounds.iter().filter(is_above).flat_map(|bound| bound.right.names()).collect::<Vec<_>>());
		}
		id != size && reached.contains(&size)
	}

	fn apply(&self, cut: &Cut, record: &mut Datum) {
		match cut {
			Cut::Stretch(dimension, stretch) => self.cut_stretch(*dimension, stretch, record),
			Cut::Rank(name) => {
				let mut values = Vec::new();
				self.change_numbers(record, |id, steps| {
					values.extend((id == *name).then_some(steps));
					steps
				});
				values.sort_unstable();
				values.dedup();
				let first = self.names[*name].least.max(1) - values.iter().filter(|&&steps| steps < 0).count() as i128;
				let rank = |steps| values.partition_point(|&other| other < steps) as i128;
				self.change_numbers(record, |id, steps| if id == *name { first + rank(steps) } else { steps });
			}
			Cut::Divide(name, divisor) => {
				let is_meant = |id: NameId| name.map_or(!self.names[id].is_size, |name| name == id);
				self.change_numbers(record, |id, steps| if is_meant(id) { steps / divisor } else { steps });
			}
			Cut::Replace(at, plainer) => {
				let mut places = 0..;
				self.visit(&self.nodes, record, &mut |place| match place {
					Visited::Value(_, datum) if places.next() == Some(*at) => *datum = plainer.clone(),
					_ => {}
				});
			}
		}
	}

	fn change_numbers(&self, record: &mut Datum, mut change: impl FnMut(NameId, i128) -> i128) {
		self.visit(&self.nodes, record, &mut |place| {
			if let Visited::Value(id, Datum::Number(steps)) = place {
				*steps = change(id, *steps);
			}
		});
	}

	/// Values that point into the sequence move down with what they point at.
	fn cut_stretch(&self, dimension: Dimension, stretch: &Range<usize>, record: &mut Datum) {
		let within = |length: usize| stretch.start.min(length)..stretch.end.min(length);
		let follows = |id: NameId| match dimension {
			Dimension::Size(size) => id == size || self.is_bounded_by(id, size) && !self.names[id].is_size,
			Dimension::Letters(name) => id == name,
			Dimension::OpenRepeat(_) => false,
		};
		let followers: Vec<NameId> = self.names.ids().filter(|&id| follows(id)).collect();
		self.visit(&self.nodes, record, &mut |place| match place {
			Visited::Sequence(dimensions, rounds) if dimensions.contains(&dimension) => {
				drop(rounds.drain(within(rounds.len())))
			}
			Visited::Value(id, Datum::Number(steps)) if followers.contains(&id) && *steps > 0 => {
				*steps -= within(usize::try_from(*steps).unwrap_or(usize::MAX)).len() as i128
			}
			Visited::Value(id, Datum::Word(word)) if followers.contains(&id) => {
				*word =
					word.chars().enumerate().filter(|(at, _)| !stretch.contains(at)).map(|(_, letter)| letter).collect()
			}
			_ => {}
		});
	}
}

fn visit_item(item: &Item, datum: &mut Datum, visitor: &mut dyn FnMut(Visited)) {
	match (item, datum) {
		(Item::List(id, count), Datum::Many(values)) => {
			visitor(Visited::Sequence(count.names().into_iter().map(Dimension::Size).collect(), values));
			values.iter_mut().for_each(|value| visitor(Visited::Value(*id, value)));
		}
		(Item::Value(id), datum) => visitor(Visited::Value(*id, datum)),
		_ => {}
	}
}

/// All but a few at the start; then each half, each quarter and so on, the last first.
fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> {
	let shortest = if length > FEW { length / 8 } else { 1 };
	let sizes = std::iter::successors(Some(((length + 1) / 2).max(1)), move |&size| {
		Some(size / 2).filter(|&size| size >= shortest)
	});
	let even = sizes.flat_map(move |size| (0..length).step_by(size).rev().map(move |at| at..length.min(at + size)));
	[4, FEW].into_iter().filter(move |&kept| 2 * kept < length).map(move |kept| kept..length).chain(even)
}
