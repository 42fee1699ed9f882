//! Exact arithmetic on what a name may be: a range of fractions.

use super::NameId;
use std::cmp::Ordering;

/// Stands for no bound. Twice this still fits.
pub const HUGE: i128 = 1 << 120;

#[derive(Clone, Copy, Debug)]
pub struct Fraction {
	top: i128,
	/// Above zero.
	bottom: i128,
}

#[derive(Clone, Copy, Debug)]
pub struct Interval {
	pub least: Fraction,
	pub most: Fraction,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
	Constant(Fraction),
	Name(NameId),
	/// Over the whole input.
	Sum(NameId),
	Absolute(Box<Expression>),
	Binary(Operator, Box<Expression>, Box<Expression>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
	Add,
	Subtract,
	Multiply,
	Divide,
	Power,
	Minimum,
	Maximum,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
	Less,
	AtMost,
	Differs,
}

/// `>` is kept turned round, and `=` as two of these.
#[derive(Clone, Debug)]
pub struct Inequality {
	pub left: Expression,
	pub relation: Relation,
	pub right: Expression,
	pub line: usize,
}

/// What is known of each name, and of its sum.
pub trait Knowledge {
	fn value(&self, name: NameId) -> Interval;
	fn sum(&self, name: NameId) -> Interval;
}

impl Fraction {
	pub const fn whole(top: i128) -> Fraction {
		Fraction { top, bottom: 1 }
	}

	pub fn new(top: i128, bottom: i128) -> Fraction {
		if bottom == 1 || top.abs() >= HUGE {
			return Fraction::whole((top * bottom.signum()).clamp(-HUGE, HUGE));
		}
		let (mut divisor, mut rest) = (bottom.abs(), top.abs());
		while rest != 0 {
			(divisor, rest) = (rest, divisor % rest);
		}
		Fraction { top: top * bottom.signum() / divisor, bottom: bottom.abs() / divisor }
	}

	/// In steps of which `unit` make 1.
	pub fn floor(self, unit: i128) -> i128 {
		match times(self.top, unit) {
			steps if self.bottom == 1 || steps.abs() == HUGE => steps,
			steps => steps.div_euclid(self.bottom),
		}
	}

	pub fn ceiling(self, unit: i128) -> i128 {
		-self.negated().floor(unit)
	}

	fn negated(self) -> Fraction {
		Fraction { top: -self.top, ..self }
	}

	fn plus(self, other: Fraction) -> Fraction {
		match [self, other].into_iter().find(|it| it.top.abs() == HUGE) {
			Some(unbounded) => unbounded,
			None => Fraction::new(
				times(self.top, other.bottom) + times(other.top, self.bottom),
				times(self.bottom, other.bottom),
			),
		}
	}

	fn times(self, other: Fraction) -> Fraction {
		Fraction::new(times(self.top, other.top), times(self.bottom, other.bottom))
	}

	fn over(self, other: Fraction) -> Fraction {
		match other.top {
			0 => Fraction::whole(HUGE * self.top.signum()),
			_ => self.times(Fraction::new(other.bottom, other.top)),
		}
	}

	fn power(self, exponent: Fraction) -> Fraction {
		const ENOUGH: i128 = 128;
		let exponent = exponent.floor(1);
		let power = (0..exponent.abs().min(ENOUGH)).fold(Fraction::whole(1), |power, _| power.times(self));
		if exponent < 0 {
			Fraction::whole(1).over(power)
		} else {
			power
		}
	}
}

fn times(one: i128, other: i128) -> i128 {
	match (one, other) {
		(_, 1) => one,
		_ => one.saturating_mul(other).clamp(-HUGE, HUGE),
	}
}

impl Ord for Fraction {
	fn cmp(&self, other: &Fraction) -> Ordering {
		times(self.top, other.bottom).cmp(&times(other.top, self.bottom))
	}
}

impl PartialOrd for Fraction {
	fn partial_cmp(&self, other: &Fraction) -> Option<Ordering> {
		Some(self.cmp(other))
	}
}

impl PartialEq for Fraction {
	fn eq(&self, other: &Fraction) -> bool {
		self.cmp(other) == Ordering::Equal
	}
}

impl Eq for Fraction {}

impl Interval {
	pub const ANY: Interval = Interval { least: Fraction::whole(-HUGE), most: Fraction::whole(HUGE) };

	pub fn of_steps(least: i128, most: i128, unit: i128) -> Interval {
		Interval { least: Fraction::new(least, unit), most: Fraction::new(most, unit) }
	}

	fn is_point(self) -> bool {
		self.least == self.most
	}

	fn combined(self, other: Interval, combine: fn(Fraction, Fraction) -> Fraction) -> Interval {
		let first = combine(self.least, other.least);
		if self.is_point() && other.is_point() {
			return Interval { least: first, most: first };
		}
		let others = [combine(self.least, other.most), combine(self.most, other.least), combine(self.most, other.most)];
		Interval { least: others.into_iter().fold(first, Ord::min), most: others.into_iter().fold(first, Ord::max) }
	}

	fn absolute(self) -> Interval {
		let least = self.least.max(self.most.negated()).max(Fraction::whole(0));
		Interval { least, most: self.most.max(self.least.negated()) }
	}
}

impl Expression {
	pub fn whole(number: i128) -> Expression {
		Expression::Constant(Fraction::whole(number))
	}

	/// Two constants are worked out at once.
	pub fn with(self, operator: Operator, other: Expression) -> Expression {
		match (&self, &other) {
			(Expression::Constant(one), Expression::Constant(other)) => {
				Expression::Constant(operator.function()(*one, *other))
			}
			_ => Expression::Binary(operator, Box::new(self), Box::new(other)),
		}
	}

	pub fn value(&self, known: &impl Knowledge) -> Interval {
		match self {
			Expression::Constant(number) => Interval { least: *number, most: *number },
			Expression::Name(name) => known.value(*name),
			Expression::Sum(name) => known.sum(*name),
			Expression::Absolute(inner) => inner.value(known).absolute(),
			Expression::Binary(operator, left, right) => {
				left.value(known).combined(right.value(known), operator.function())
			}
		}
	}

	/// Its names and its sums.
	pub fn leaves(&self) -> Vec<&Expression> {
		match self {
			Expression::Constant(_) => Vec::new(),
			Expression::Name(_) | Expression::Sum(_) => vec![self],
			Expression::Absolute(inner) => inner.leaves(),
			Expression::Binary(_, left, right) => [left.leaves(), right.leaves()].concat(),
		}
	}

	pub fn names(&self) -> Vec<NameId> {
		let name = |leaf: &Expression| if let Expression::Name(name) = leaf { Some(*name) } else { None };
		self.leaves().into_iter().filter_map(name).collect()
	}
}

impl Operator {
	fn function(self) -> fn(Fraction, Fraction) -> Fraction {
		match self {
			Operator::Add => Fraction::plus,
			Operator::Subtract => |one, other| one.plus(other.negated()),
			Operator::Multiply => Fraction::times,
			Operator::Divide => Fraction::over,
			Operator::Power => Fraction::power,
			Operator::Minimum => Ord::min,
			Operator::Maximum => Ord::max,
		}
	}
}

impl Inequality {
	pub fn at_most(left: Expression, right: Expression, line: usize) -> Inequality {
		Inequality { left, relation: Relation::AtMost, right, line }
	}

	pub fn names(&self) -> Vec<NameId> {
		[self.left.names(), self.right.names()].concat()
	}

	pub fn has_sum(&self) -> bool {
		[&self.left, &self.right].iter().flat_map(|side| side.leaves()).any(|leaf| matches!(leaf, Expression::Sum(_)))
	}

	/// For some of the values that are still possible.
	pub fn may_hold(&self, known: &impl Knowledge) -> bool {
		let (left, right) = (self.left.value(known), self.right.value(known));
		match self.relation {
			Relation::Less => left.least < right.most,
			Relation::AtMost => left.least <= right.most,
			Relation::Differs => !(left.is_point() && right.is_point() && left.least == right.least),
		}
	}

	/// For all of them, as it must where a name stands for a whole list.
	pub fn holds(&self, known: &impl Knowledge) -> bool {
		let (left, right) = (self.left.value(known), self.right.value(known));
		match self.relation {
			Relation::Less => left.most < right.least,
			Relation::AtMost => left.most <= right.least,
			Relation::Differs => self.may_hold(known),
		}
	}
}
