//! `format.txt`: one description of a problem's input, which checks inputs, makes them and shrinks them.
//!
//! ```text
//! lexer, layout, rules   the text into a `InputFormat`
//! bounds                 which values a name may take, given those before it
//! walk                   goes through the layout once, and holds every value to the rules
//! reader, maker, shrink  where the values come from: an input, chance, or an earlier walk with something cut
//! ```
//!
//! This folder uses nothing of `judge` but `ids`, `messages` and `random`, so that `export` can ship it as a validator.

mod bounds;
mod expression;
mod graph;
mod layout;
mod lexer;
mod maker;
mod reader;
mod rules;
mod shrink;
#[cfg(test)]
mod tests;
mod walk;

pub use maker::{Plan, Scale, Style};

use crate::base::ids::IdList;
use crate::base::Result;
use expression::{Expression, Inequality};
use graph::Graph;
use std::ops::RangeInclusive;

/// The most bytes that one input may have.
const LARGEST_INPUT: usize = 64 << 20;
const MOST_LINES: usize = 500;

messages! {
	on_line(line, what) "line {line}: {what}" "第 {line} 行：{what}"
	too_long(most) "it has more than {most} lines" "超过了 {most} 行"
}

id! { NameId }

#[derive(Clone, Default)]
pub struct InputFormat {
	pub text: String,
	nodes: Vec<Node>,
	names: IdList<NameId, Name>,
	bounds: Vec<Inequality>,
	/// Sets of names whose values, taken together, differ from one repeat to the next.
	distinct_sets: Vec<DistinctSet>,
	graphs: Vec<Graph>,
	pub shares: Vec<CaseShare>,
	/// Numbers that the teacher's program mentions. Inputs near them often matter.
	pub constants: Vec<i128>,
}

/// Such as `30%: n <= 10`.
#[derive(Clone)]
pub struct CaseShare {
	pub percent: usize,
	bounds: Vec<Inequality>,
}

#[derive(Clone)]
pub enum Node {
	/// One of these lines.
	Line(Vec<Vec<Item>>),
	Repeat(Repeat),
}

#[derive(Clone)]
pub struct Repeat {
	count: Count,
	body: Vec<Node>,
	/// The names whose values, over this repeat, form one set.
	own: Vec<NameId>,
	line: usize,
}

#[derive(Clone)]
pub enum Count {
	Stated(Expression),
	/// The input does not state it.
	Open(Expression, Expression),
}

#[derive(Clone)]
pub enum Item {
	Text(String),
	Value(NameId),
	List(NameId, Expression),
}

#[derive(Clone, Default)]
pub struct Name {
	text: String,
	/// Where the layout first has it.
	line: usize,
	kind: ValueKind,
	order: Option<Order>,
	/// The line of the rule that makes its values differ, or puts them in order.
	set_rule: usize,
	is_distinct: bool,
	/// How many values form one set of it, if it is in a list or a repeat whose count is stated.
	set_size: Option<Expression>,
	is_grid: bool,
	/// It says how long something is.
	is_size: bool,
	/// What its bounds allow at most. For a string, that is of its length.
	least: i128,
	most: i128,
	/// The places of the bounds that must be looked at for each of its values.
	bounds: Vec<usize>,
}

#[derive(Clone)]
pub enum ValueKind {
	/// It is kept as a whole number of the smallest steps.
	Number {
		decimals: u32,
	},
	Numbers(Vec<i128>),
	Words(Vec<String>),
	Letters(Letters),
}

#[derive(Clone, Default)]
pub struct Letters {
	alphabet: Vec<char>,
	/// Each of these occurs once in a set.
	once: Vec<char>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
	Sorted,
	Increasing,
}

#[derive(Clone)]
struct DistinctSet {
	names: Vec<NameId>,
	line: usize,
}

/// How far a name's values went, and how far they may go. Both are ready to print.
pub struct Reach {
	pub name: String,
	pub reached: Option<RangeInclusive<String>>,
	pub allowed: RangeInclusive<String>,
}

impl Default for ValueKind {
	fn default() -> ValueKind {
		ValueKind::Number { decimals: 0 }
	}
}

impl Item {
	fn name(&self) -> Option<NameId> {
		match self {
			Item::Value(name) | Item::List(name, _) => Some(*name),
			Item::Text(_) => None,
		}
	}
}

impl Name {
	/// Only for a string.
	fn letters(&self) -> &Letters {
		match &self.kind {
			ValueKind::Letters(letters) => letters,
			_ => unreachable!("only a string has letters"),
		}
	}

	fn decimals(&self) -> u32 {
		match self.kind {
			ValueKind::Number { decimals } => decimals,
			_ => 0,
		}
	}

	/// How many steps make 1.
	fn unit(&self) -> i128 {
		10_i128.pow(self.decimals())
	}

	fn written(&self, steps: i128) -> String {
		let sign = if steps < 0 { "-" } else { "" };
		match self.decimals() as usize {
			0 => steps.to_string(),
			width => format!("{sign}{}.{:0width$}", steps.abs() / self.unit(), steps.abs() % self.unit()),
		}
	}
}

impl InputFormat {
	/// `None` if it has only comments.
	pub fn parse(text: &str) -> Result<Option<InputFormat>> {
		let lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty() && !line.trim().starts_with('#'));
		let lines: Vec<(String, usize)> = lines.map(|(line, number)| (lexer::with_plain_signs(line), number)).collect();
		if lines.is_empty() {
			return Ok(None);
		} else if lines.len() > MOST_LINES {
			return Err(too_long(MOST_LINES));
		}
		let (rules, layout): (Vec<_>, Vec<_>) = lines.into_iter().partition(|(line, _)| lexer::is_rule(line));
		let mut format = InputFormat { text: text.into(), ..layout::read(&layout)? };
		format.read_rules(&rules)?;
		format.narrowed().map(Some)
	}

	/// With the bounds of one of its shares too.
	pub fn within_share(&self, share: usize) -> Result<InputFormat> {
		InputFormat { bounds: [&self.bounds[..], &self.shares[share].bounds].concat(), ..self.clone() }.narrowed()
	}

	/// Whether any two inputs can differ in length by much.
	pub fn has_sizes(&self) -> bool {
		let varies = |name: &Name| name.is_size || matches!(name.kind, ValueKind::Letters(_)) && name.most > 1;
		self.names.iter().any(varies) || self.nodes.iter().any(|node| matches!(node, Node::Repeat(_)))
	}

	fn called(&self, text: &str) -> Option<NameId> {
		self.names.find(|name| name.text == text)
	}
}

/// Less is simpler: fewer words, then shorter ones, then smaller digits and plainer letters.
pub fn weight(input: &str) -> [usize; 3] {
	let rank = |byte: u8| if byte == b'.' { 0 } else { usize::from(byte) };
	let by_value = |word: &str| {
		word.bytes().fold(0_usize, |sum, byte| {
			if word.len() < 10 && byte.is_ascii_digit() {
				10 * sum + rank(byte)
			} else {
				sum + rank(byte)
			}
		})
	};
	[input.split_whitespace().count(), input.len(), input.split_whitespace().map(by_value).sum()]
}
