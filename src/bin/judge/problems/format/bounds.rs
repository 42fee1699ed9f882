//! Which values a name may take: at most, and given the values that came before it.

use super::expression::{Expression, Inequality, Interval, Knowledge, Operator, Relation, HUGE};
use super::{on_line, InputFormat, NameId, Node, Order, Repeat, ValueKind};
use crate::base::Result;

/// Enough for a bound to pass along any chain of names that people write.
const ROUNDS: usize = 12;
/// Far above 2^64 with all its decimals, and far below what stands for no bound.
const LARGEST_BOUND: i128 = HUGE >> 12;

messages! {
	no_bound(name) "{name} needs a least and a greatest value. Add a line such as: 1 <= {name} <= 100" "{name} 缺少下界或上界。请加一行，例如：1 <= {name} <= 100"
	impossible(name)
		"no value of {name} can keep to all its rules. Check the direction of each sign, as in: 1 <= {name} <= 100"
		"没有任何 {name} 的值能满足它的全部规则。请检查不等号的方向，例如：1 <= {name} <= 100"
	not_a_size(name) "{name} says how many there are, so it must be a whole number, as in: 1 <= {name} <= 100" "{name} 表示个数，所以必须是整数，例如：1 <= {name} <= 100"
}

/// In steps. It is empty if `least` is the greater.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Steps {
	pub least: i128,
	pub most: i128,
}

/// Other knowledge, with one name given one value.
pub struct Supposing<'a, Known> {
	pub known: &'a Known,
	pub name: NameId,
	pub value: Interval,
}

impl<Known: Knowledge> Knowledge for Supposing<'_, Known> {
	fn value(&self, name: NameId) -> Interval {
		if name == self.name {
			self.value
		} else {
			self.known.value(name)
		}
	}

	fn sum(&self, name: NameId) -> Interval {
		self.known.sum(name)
	}
}

impl Knowledge for InputFormat {
	fn value(&self, name: NameId) -> Interval {
		let name = &self.names[name];
		Interval::of_steps(name.least, name.most, name.unit())
	}

	fn sum(&self, name: NameId) -> Interval {
		let least = if self.names[name].least < 0 { Interval::ANY.least } else { self.value(name).least };
		Interval { least, ..Interval::ANY }
	}
}

impl Steps {
	pub fn nearest(self, value: i128) -> i128 {
		value.min(self.most).max(self.least)
	}

	pub fn with(self, value: i128) -> Steps {
		Steps { least: self.least.min(value), most: self.most.max(value) }
	}
}

impl InputFormat {
	/// The repeat over which this single value forms a set.
	pub(super) fn repeat_of(&self, name: NameId) -> Option<&Repeat> {
		fn find(nodes: &[Node], name: NameId) -> Option<&Repeat> {
			nodes.iter().find_map(|node| match node {
				Node::Repeat(repeat) if repeat.own.contains(&name) => Some(repeat),
				Node::Repeat(repeat) => find(&repeat.body, name),
				Node::Line(_) => None,
			})
		}
		find(&self.nodes, name)
	}

	/// With each name's widest range worked out, and with the bounds that the other rules imply.
	pub(super) fn narrowed(mut self) -> Result<InputFormat> {
		let edges = |graph: &super::Graph| graph.implied_bounds(self.names[graph.ends[0]].set_size.as_ref());
		let implied: Vec<Inequality> = self.graphs.iter().flat_map(edges).collect();
		self.bounds.extend(implied);
		for id in self.names.ids() {
			let name = &mut self.names[id];
			name.least = if matches!(name.kind, ValueKind::Letters(_)) { 1 } else { -HUGE };
			name.most = HUGE;
		}
		self.narrow_all();
		// `n <= 100` alone is how many statements bound a size.
		for id in self.names.ids() {
			let name = &mut self.names[id];
			if name.is_size && name.least < 0 {
				name.least = 1;
			}
		}
		self.narrow_all();
		self.narrow_by_sums();
		self.check_ranges()?;
		self.bounds.extend(self.names.ids().filter_map(|id| self.room_for_set(id)).collect::<Vec<_>>());
		self.narrow_all();
		for id in self.names.ids() {
			let is_needed = |at: &usize| self.bounds[*at].names().contains(&id) && !self.bounds[*at].holds(&self);
			self.names[id].bounds = (0..self.bounds.len()).filter(is_needed).collect();
		}
		self.check_ranges().map(|()| self)
	}

	fn narrow_all(&mut self) {
		for id in (0..ROUNDS).flat_map(|_| self.names.ids()).collect::<Vec<_>>() {
			let mut range = Steps { least: self.names[id].least, most: self.names[id].most };
			for bound in &self.bounds {
				if bound.names().contains(&id) {
					range = self.narrow(id, range, bound, self, Quantifier::Some);
				} else if bound.left == Expression::Sum(id) && range.least >= 0 {
					range.most = range.most.min(bound.right.value(self).most.floor(self.names[id].unit()));
				}
			}
			(self.names[id].least, self.names[id].most) = (range.least, range.most);
		}
	}

	/// In `b <= sum(h)`, the sum is at most the greatest value as often as the size allows.
	fn narrow_by_sums(&mut self) {
		for bound in self.bounds.clone() {
			if let (Expression::Name(id), Expression::Sum(summed)) = (bound.left, bound.right) {
				let count = self.names[summed].set_size.as_ref().map_or(1, |size| size.value(self).most.floor(1));
				self.names[id].most = self.names[id].most.min(self.names[summed].most.saturating_mul(count));
			}
		}
	}

	/// There cannot be more different values than the range has.
	fn room_for_set(&self, id: NameId) -> Option<Inequality> {
		let name = &self.names[id];
		let must_differ = name.is_distinct || name.order == Some(Order::Increasing);
		let size = name.set_size.clone().filter(|_| must_differ && !matches!(name.kind, ValueKind::Letters(_)))?;
		let room = Expression::whole(name.most - name.least).with(Operator::Add, Expression::whole(1));
		Some(Inequality::at_most(size, room, name.set_rule))
	}

	fn check_ranges(&self) -> Result<()> {
		for (id, name) in self.names.entries() {
			let first_rule =
				self.bounds.iter().find(|bound| bound.names().contains(&id)).map_or(name.line, |bound| bound.line);
			if name.least > name.most {
				return Err(on_line(first_rule, impossible(&name.text)));
			} else if name.least < -LARGEST_BOUND || name.most > LARGEST_BOUND {
				return Err(on_line(name.line, no_bound(&name.text)));
			} else if name.is_size && (name.decimals() > 0 || matches!(name.kind, ValueKind::Words(_))) {
				return Err(on_line(name.line, not_a_size(&name.text)));
			}
		}
		Ok(())
	}

	/// What is left of a range under one bound that has the name in it.
	pub(super) fn narrow(
		&self,
		id: NameId,
		range: Steps,
		bound: &Inequality,
		known: &impl Knowledge,
		side: Quantifier,
	) -> Steps {
		let unit = self.names[id].unit();
		let is_alone = |own: &Expression| *own == Expression::Name(id);
		let end = |interval: Interval, is_upper: bool| {
			if is_upper == (side == Quantifier::Some) {
				interval.most
			} else {
				interval.least
			}
		};
		match bound.relation {
			Relation::Differs => range,
			relation if is_alone(&bound.left) => {
				let limit = end(bound.right.value(known), true);
				Steps {
					most: range.most.min(if relation == Relation::Less {
						limit.ceiling(unit) - 1
					} else {
						limit.floor(unit)
					}),
					..range
				}
			}
			relation if is_alone(&bound.right) => {
				let limit = end(bound.left.value(known), false);
				Steps {
					least: range.least.max(if relation == Relation::Less {
						limit.floor(unit) + 1
					} else {
						limit.ceiling(unit)
					}),
					..range
				}
			}
			_ => bisected(range, |steps| {
				bound.may_hold(&Supposing { known, name: id, value: Interval::of_steps(steps, steps, unit) })
			}),
		}
	}
}

/// Whether a bound must hold for some of the values that another name may have, or for all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
	Some,
	All,
}

/// If just one end of a range is legal, this finds how far the legal part goes.
fn bisected(range: Steps, is_legal: impl Fn(i128) -> bool) -> Steps {
	let (mut good, mut bad) = match (is_legal(range.least), is_legal(range.most)) {
		(true, false) => (range.least, range.most),
		(false, true) => (range.most, range.least),
		_ => return range,
	};
	let legal_end = good;
	while (good - bad).abs() > 1 {
		let middle = good + (bad - good) / 2;
		if is_legal(middle) {
			good = middle;
		} else {
			bad = middle;
		}
	}
	Steps { least: legal_end.min(good), most: legal_end.max(good) }
}
