//! Goes through a layout once. Each value comes from a `Supplier`, and is held to the rules as it comes.

use super::bounds::{Quantifier, Steps, Supposing};
use super::expression::{Expression, Inequality, Interval, Knowledge, Relation};
use super::graph::{Edge, Graph};
use super::{Count, InputFormat, Item, Name, NameId, Node, Order, Repeat, ValueKind, LARGEST_INPUT};
use crate::base::ids::IdList;
use std::collections::HashSet;

/// How far from a value that is taken a free one is looked for.
const MOST_NUDGES: i128 = 2000;

/// What a walk found, in the shape of the layout.
#[derive(Clone, Debug)]
pub enum Datum {
	Number(i128),
	Word(String),
	/// A list's values, a repeat's rounds, or a round's lines.
	Many(Vec<Datum>),
	/// Which of the lines it is, and its items.
	Line(usize, Vec<Datum>),
}

pub enum Fault {
	/// With the line of the format that has the rule, and the name whose value broke it.
	Rule(usize, Option<NameId>),
	/// A whole sentence on what was found in place of a value.
	Misread(String),
	TooLarge,
}

pub type Walked<T> = Result<T, Fault>;

/// What is asked of a supplier.
pub struct Slot<'a> {
	pub id: NameId,
	pub name: &'a Name,
	/// For a string, this is of its length.
	pub range: Steps,
	/// In its set.
	pub place: usize,
	pub set_size: usize,
	/// What an earlier walk had here.
	pub guide: Option<&'a Datum>,
}

pub trait Supplier {
	/// Whether a value that breaks a rule is moved to one that does not.
	const IS_PLIABLE: bool;

	fn number(&mut self, slot: &Slot) -> Walked<i128>;
	fn letters(&mut self, slot: &Slot) -> Walked<String>;
	fn text(&mut self, word: &str) -> Walked<()>;
	fn line(&mut self, choices: &[Vec<Item>], guide: Option<usize>) -> usize;
	/// `None` if that shows only as the rounds are read.
	fn rounds(&mut self, range: Steps, guide: Option<usize>) -> Option<usize>;
	fn has_another_round(&mut self, next: Option<&Node>) -> bool;
	fn edges(&mut self, graph: &Graph, vertices: usize, count: usize, guide: Vec<Edge>);
	/// Is told each value as it was finally taken.
	fn accept(&mut self, name: &Name, value: &Datum) -> Walked<()>;
	fn end_line(&mut self);
}

#[derive(Default)]
struct NameState {
	/// The last value, or all those of a list or a repeat that has ended.
	now: Option<Steps>,
	/// In the repeats that are under way, the outermost first. The first is for the whole input.
	reached: Vec<Option<Steps>>,
	sum: i128,
	set: Vec<i128>,
	set_size: usize,
	taken: HashSet<i128>,
	words: HashSet<String>,
	/// The letters of the set that may occur only once.
	singles: String,
}

pub struct Walker<'a, S> {
	format: &'a InputFormat,
	pub supplier: S,
	states: IdList<NameId, NameState>,
	/// For each of the format's distinct sets.
	tuples: Vec<HashSet<Vec<i128>>>,
	/// For each repeat or list that is under way.
	rounds_left: Vec<usize>,
	/// The sums, if an earlier walk has shown them.
	pub sums: Option<IdList<NameId, i128>>,
	pub keeps_record: bool,
}

impl Datum {
	pub fn parts(&self) -> &[Datum] {
		match self {
			Datum::Many(parts) | Datum::Line(_, parts) => parts,
			_ => &[],
		}
	}
}

fn part(guide: Option<&Datum>, at: usize) -> Option<&Datum> {
	guide?.parts().get(at)
}

impl<S> Knowledge for Walker<'_, S> {
	fn value(&self, id: NameId) -> Interval {
		match self.states[id].now {
			Some(Steps { least, most }) => Interval::of_steps(least, most, self.format.names[id].unit()),
			None => self.format.value(id),
		}
	}

	fn sum(&self, id: NameId) -> Interval {
		match &self.sums {
			Some(sums) => Interval::of_steps(sums[id], sums[id], self.format.names[id].unit()),
			None => self.format.sum(id),
		}
	}
}

impl<'a, S: Supplier> Walker<'a, S> {
	pub fn new(format: &'a InputFormat, supplier: S) -> Self {
		Walker {
			format,
			supplier,
			states: format
				.names
				.ids()
				.map(|_| NameState { reached: vec![None], set_size: 1, ..NameState::default() })
				.collect(),
			tuples: vec![HashSet::new(); format.distinct_sets.len()],
			rounds_left: Vec::new(),
			sums: None,
			keeps_record: false,
		}
	}

	pub fn walk(&mut self, guide: Option<&Datum>) -> Walked<Datum> {
		let record = self.nodes(&self.format.nodes, guide)?;
		self.sums = Some(self.states.iter().map(|state| state.sum).collect());
		self.format
			.names
			.ids()
			.filter(|&id| self.format.names[id].set_size.is_none() && self.format.repeat_of(id).is_none())
			.try_for_each(|id| self.end_set(id))?;
		match self.format.bounds.iter().find(|bound| bound.has_sum() && !bound.holds(self)) {
			Some(bound) => Err(Fault::Rule(bound.line, None)),
			None => Ok(record),
		}
	}

	pub fn reached(&self, id: NameId) -> Option<Steps> {
		self.states[id].reached[0]
	}

	fn keep(&self, record: &mut Vec<Datum>, datum: Datum) {
		if self.keeps_record {
			record.push(datum);
		}
	}

	fn nodes(&mut self, nodes: &'a [Node], guide: Option<&Datum>) -> Walked<Datum> {
		let mut record = Vec::new();
		for (at, node) in nodes.iter().enumerate() {
			let datum = match node {
				Node::Line(choices) => self.line(choices, part(guide, at))?,
				Node::Repeat(repeat) => self.repeat(repeat, nodes.get(at + 1), part(guide, at))?,
			};
			self.keep(&mut record, datum);
		}
		Ok(Datum::Many(record))
	}

	fn line(&mut self, choices: &'a [Vec<Item>], guide: Option<&Datum>) -> Walked<Datum> {
		let chosen = if let Some(Datum::Line(choice, _)) = guide { Some(*choice) } else { None };
		let choice = if choices.len() > 1 { self.supplier.line(choices, chosen) } else { 0 };
		let mut record = Vec::new();
		for (at, item) in choices[choice].iter().enumerate() {
			let datum = match item {
				Item::Text(word) => self.supplier.text(word).map(|()| Datum::Many(Vec::new()))?,
				Item::Value(id) => self.value_of(*id, part(guide, at))?,
				Item::List(id, count) => self.list(*id, count, part(guide, at))?,
			};
			self.keep(&mut record, datum);
		}
		self.supplier.end_line();
		Ok(Datum::Line(choice, record))
	}

	fn count(&self, count: &Expression, line: usize) -> Walked<usize> {
		match count.value(self).least.floor(1) {
			count if count < 0 => Err(Fault::Rule(line, None)),
			count if S::IS_PLIABLE && count > LARGEST_INPUT as i128 / 2 => Err(Fault::TooLarge),
			count => Ok(count.min(u32::MAX.into()) as usize),
		}
	}

	fn list(&mut self, id: NameId, count: &Expression, guide: Option<&Datum>) -> Walked<Datum> {
		let name = &self.format.names[id];
		let size = self.count(count, name.line)?;
		if !name.is_grid {
			self.begin_set(id, size);
		}
		// In `a <= b`, two lists of one length go value by value.
		let is_twin = |other: &NameId| {
			*other < id && self.format.names[*other].set_size == name.set_size && self.states[*other].set.len() == size
		};
		let related = name.bounds.iter().flat_map(|&at| self.format.bounds[at].names());
		let twins: Vec<(NameId, Option<Steps>)> =
			related.filter(is_twin).map(|twin| (twin, self.states[twin].now)).collect();
		let mut record = Vec::new();
		self.enter(&[id]);
		for at in 0..size {
			for &(twin, _) in &twins {
				let value = self.states[twin].set[at];
				self.states[twin].now = Some(Steps { least: value, most: value });
			}
			self.begin_round(&[id], size - at - 1);
			let datum = self.value_of(id, part(guide, at))?;
			self.keep(&mut record, datum);
		}
		self.leave(&[id]);
		twins.into_iter().for_each(|(twin, now)| self.states[twin].now = now);
		if !name.is_grid {
			self.end_set(id)?;
		}
		Ok(Datum::Many(record))
	}

	fn repeat(&mut self, repeat: &'a Repeat, next: Option<&Node>, guide: Option<&Datum>) -> Walked<Datum> {
		let (least, most) = match &repeat.count {
			Count::Stated(count) => (count, count),
			Count::Open(least, most) => (least, most),
		};
		let range =
			Steps { least: self.count(least, repeat.line)? as i128, most: self.count(most, repeat.line)? as i128 };
		let rounds = match repeat.count {
			Count::Stated(_) => Some(range.least as usize),
			Count::Open(..) => self.supplier.rounds(range, guide.map(|guide| guide.parts().len())),
		};
		self.begin_sets(repeat, rounds.unwrap_or(0), guide)?;
		let inside = names_in(&repeat.body);
		let (mut record, mut done) = (Vec::new(), 0);
		self.enter(&inside);
		while rounds.map_or_else(|| self.supplier.has_another_round(next), |rounds| done < rounds) {
			self.begin_round(&inside, rounds.map_or(0, |rounds| rounds - done - 1));
			let datum = self.nodes(&repeat.body, part(guide, done))?;
			self.keep(&mut record, datum);
			done += 1;
			if done as i128 > range.most {
				return Err(Fault::Rule(repeat.line, None));
			}
		}
		self.leave(&inside);
		if (done as i128) < range.least {
			return Err(Fault::Rule(repeat.line, None));
		}
		self.end_sets(repeat).map(|()| Datum::Many(record))
	}

	fn enter(&mut self, names: &[NameId]) {
		self.rounds_left.push(0);
		names.iter().for_each(|&id| self.states[id].reached.push(None));
	}

	fn begin_round(&mut self, names: &[NameId], left: usize) {
		*self.rounds_left.last_mut().expect("a round is inside a repeat") = left;
		names.iter().for_each(|&id| self.states[id].now = None);
	}

	fn leave(&mut self, names: &[NameId]) {
		self.rounds_left.pop();
		for &id in names {
			self.states[id].now = self.states[id].reached.pop().flatten();
		}
	}

	fn graphs_of(&self, repeat: &'a Repeat) -> impl Iterator<Item = &'a Graph> {
		self.format.graphs.iter().filter(|graph| repeat.own.contains(&graph.ends[0]))
	}

	fn begin_sets(&mut self, repeat: &'a Repeat, rounds: usize, guide: Option<&Datum>) -> Walked<()> {
		for &id in &repeat.own {
			let name = &self.format.names[id];
			let size = name
				.set_size
				.as_ref()
				.filter(|_| name.is_grid)
				.map_or(Ok(rounds), |size| self.count(size, name.line))?;
			self.begin_set(id, size);
		}
		for (tuples, set) in self.tuples.iter_mut().zip(&self.format.distinct_sets) {
			if repeat.own.contains(&set.names[0]) {
				tuples.clear();
			}
		}
		for graph in self.graphs_of(repeat) {
			let vertices = self.count(&graph.vertices, graph.line)?;
			let edge = |round: &Datum| {
				Some([number_in(round, &repeat.body, graph.ends[0])?, number_in(round, &repeat.body, graph.ends[1])?])
			};
			let guided = guide.map_or(&[][..], Datum::parts).iter().filter_map(edge);
			let guided = guided.map(|edge| edge.map(|end| end.clamp(1, vertices.max(1) as i128) as usize));
			self.supplier.edges(graph, vertices, rounds, guided.collect());
		}
		Ok(())
	}

	fn begin_set(&mut self, id: NameId, size: usize) {
		let state = &mut self.states[id];
		state.set_size = size;
		state.set.clear();
		state.taken = HashSet::new();
		state.words = HashSet::new();
		state.singles.clear();
	}

	fn end_sets(&self, repeat: &'a Repeat) -> Walked<()> {
		repeat.own.iter().try_for_each(|&id| self.end_set(id))?;
		for graph in self.graphs_of(repeat) {
			let [from, to] = graph.ends.map(|end| &self.states[end].set);
			let edges: Vec<Edge> = from.iter().zip(to).map(|(&from, &to)| [from as usize, to as usize]).collect();
			graph.check(self.count(&graph.vertices, graph.line)?, &edges).map_err(|_| Fault::Rule(graph.line, None))?;
		}
		Ok(())
	}

	fn end_set(&self, id: NameId) -> Walked<()> {
		let name = &self.format.names[id];
		match &name.kind {
			ValueKind::Letters(letters)
				if letters.once.iter().any(|&letter| self.states[id].singles.matches(letter).count() != 1) =>
			{
				Err(Fault::Rule(name.set_rule, None))
			}
			_ => Ok(()),
		}
	}

	fn value_of(&mut self, id: NameId, guide: Option<&Datum>) -> Walked<Datum> {
		let name = &self.format.names[id];
		let range = if S::IS_PLIABLE { self.range_of(id) } else { Steps { least: name.least, most: name.most } };
		if range.least > range.most {
			return Err(Fault::Rule(
				name.bounds.first().map_or(name.set_rule, |&at| self.format.bounds[at].line),
				Some(id),
			));
		}
		let slot =
			Slot { id, name, range, place: self.states[id].set.len(), set_size: self.states[id].set_size, guide };
		let (steps, datum) = match &name.kind {
			ValueKind::Letters(letters) => {
				let word = self.supplier.letters(&slot)?;
				let state = &mut self.states[id];
				state.singles.extend(word.chars().filter(|letter| letters.once.contains(letter)));
				if name.is_distinct && !state.words.insert(word.clone()) {
					return Err(Fault::Rule(name.set_rule, Some(id)));
				}
				(word.chars().count() as i128, Datum::Word(word))
			}
			_ => {
				let steps = self.supplier.number(&slot)?;
				let steps = if S::IS_PLIABLE { self.nearest_legal(id, range, steps) } else { steps };
				(steps, Datum::Number(steps))
			}
		};
		self.broken_rule(id, steps).map_or(Ok(()), |line| Err(Fault::Rule(line, Some(id))))?;
		self.note(id, steps);
		self.supplier.accept(name, &datum).map(|()| datum)
	}

	fn is_decided(&self, bound: &Inequality, id: NameId) -> bool {
		!bound.has_sum() && bound.names().into_iter().all(|other| other == id || self.states[other].now.is_some())
	}

	fn range_of(&self, id: NameId) -> Steps {
		let (name, state) = (&self.format.names[id], &self.states[id]);
		let mut range = Steps { least: name.least, most: name.most };
		for bound in name.bounds.iter().map(|&at| &self.format.bounds[at]) {
			let side = if self.is_decided(bound, id) { Quantifier::All } else { Quantifier::Some };
			range = self.format.narrow(id, range, bound, self, side);
		}
		if let Some(order) = name.order {
			let gap = i128::from(order == Order::Increasing);
			range.least = state.set.last().map_or(range.least, |last| range.least.max(last + gap));
			range.most = range.most.min(name.most - gap * state.set_size.saturating_sub(state.set.len() + 1) as i128);
		}
		for bound in self.format.bounds.iter().filter(|bound| bound.left == Expression::Sum(id)) {
			// Each later round needs its least, and should have a fair part of the rest.
			let later = self.rounds_left.iter().sum::<usize>() as i128;
			let room = bound.right.value(self).most.floor(name.unit())
				- i128::from(bound.relation == Relation::Less)
				- state.sum;
			let spare = room - (later + 1) * name.least;
			range.most = range.most.min(name.least + spare.min(2 * spare / (later + 1)));
		}
		range
	}

	fn nearest_legal(&self, id: NameId, range: Steps, wanted: i128) -> i128 {
		let wanted = range.nearest(wanted);
		if let ValueKind::Numbers(numbers) = &self.format.names[id].kind {
			let legal = numbers.iter().copied().filter(|&number| self.broken_rule(id, number).is_none());
			return legal.min_by_key(|number| (number - wanted).abs()).unwrap_or(wanted);
		}
		let near = (0..MOST_NUDGES.min(range.most - range.least + 1))
			.flat_map(|distance| [wanted + distance, wanted - distance]);
		near.filter(|&steps| range.nearest(steps) == steps)
			.find(|&steps| self.broken_rule(id, steps).is_none())
			.unwrap_or(wanted)
	}

	/// The line of a rule that this value would break.
	fn broken_rule(&self, id: NameId, steps: i128) -> Option<usize> {
		let (name, state) = (&self.format.names[id], &self.states[id]);
		let known = || Supposing { known: self, name: id, value: Interval::of_steps(steps, steps, name.unit()) };
		let is_broken = |bound: &&Inequality| self.is_decided(bound, id) && !bound.holds(&known());
		if !(name.least..=name.most).contains(&steps) {
			let own = self.format.bounds.iter().filter(|bound| bound.names().contains(&id));
			return Some(
				own.clone()
					.find(|bound| !bound.may_hold(&known()))
					.or_else(|| own.clone().next())
					.map_or(name.line, |bound| bound.line),
			);
		}
		let is_number = !matches!(name.kind, ValueKind::Letters(_));
		let is_out_of_order = match (name.order, state.set.last().filter(|_| is_number)) {
			(Some(Order::Sorted), Some(&last)) => steps < last,
			(Some(Order::Increasing), Some(&last)) => steps <= last,
			_ => false,
		};
		if is_out_of_order || name.is_distinct && is_number && state.taken.contains(&steps) {
			return Some(name.set_rule);
		}
		let is_taken = |&at: &usize| self.tuple(at, id, steps).map_or(false, |tuple| self.tuples[at].contains(&tuple));
		let set = (0..self.tuples.len()).find(is_taken).map(|at| self.format.distinct_sets[at].line);
		set.or_else(|| name.bounds.iter().map(|&at| &self.format.bounds[at]).find(is_broken).map(|bound| bound.line))
	}

	/// `None` unless this is the last name of that set.
	fn tuple(&self, set: usize, id: NameId, steps: i128) -> Option<Vec<i128>> {
		let names = Some(&self.format.distinct_sets[set].names).filter(|names| names.iter().max() == Some(&id))?;
		names.iter().map(|&other| if other == id { Some(steps) } else { Some(self.states[other].now?.least) }).collect()
	}

	fn note(&mut self, id: NameId, steps: i128) {
		for at in 0..self.tuples.len() {
			if let Some(tuple) = self.tuple(at, id, steps) {
				self.tuples[at].insert(tuple);
			}
		}
		let (point, state) = (Steps { least: steps, most: steps }, &mut self.states[id]);
		state.now = Some(point);
		state.sum = state.sum.saturating_add(steps);
		state.set.push(steps);
		state.reached.iter_mut().for_each(|reached| *reached = Some(reached.unwrap_or(point).with(steps)));
		if self.format.names[id].is_distinct {
			state.taken.insert(steps);
		}
	}
}

fn names_in(nodes: &[Node]) -> Vec<NameId> {
	let mut names = Vec::new();
	for node in nodes {
		match node {
			Node::Repeat(repeat) => names.extend(names_in(&repeat.body)),
			Node::Line(choices) => names.extend(choices.iter().flatten().filter_map(Item::name)),
		}
	}
	names.sort_unstable();
	names.dedup();
	names
}

/// A single value's number in one round of a repeat.
fn number_in(round: &Datum, body: &[Node], id: NameId) -> Option<i128> {
	body.iter().zip(round.parts()).find_map(|pair| match pair {
		(Node::Line(choices), Datum::Line(choice, items)) => {
			match items.get(choices[*choice].iter().position(|item| item.name() == Some(id))?)? {
				Datum::Number(number) => Some(*number),
				_ => None,
			}
		}
		_ => None,
	})
}
