//! Pairs that are the edges of a graph: checking them, and choosing them.

use super::expression::{Expression, Inequality, Operator, Relation};
use super::NameId;
use crate::base::random::Random;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Vertices count from 1.
pub type Edge = [usize; 2];

#[derive(Clone)]
pub struct Graph {
	pub ends: [NameId; 2],
	pub vertices: Expression,
	pub line: usize,
	has_no_loops: bool,
	has_no_repeats: bool,
	is_connected: bool,
	/// No edges lead round in a circle, if each is followed from its first vertex to its second.
	is_acyclic: bool,
	/// Nor if they are followed either way.
	is_forest: bool,
	/// `1 2` and `2 1` are different edges.
	is_directed: bool,
	/// A bound says that the first vertex is the smaller.
	is_ascending: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GraphShape {
	Random,
	Chain,
	Star,
}

#[derive(Default)]
struct Components(HashMap<usize, usize>);

/// Edges that keep to a graph's rules so far.
struct EdgeSet<'a> {
	graph: &'a Graph,
	edges: Vec<Edge>,
	seen: HashSet<Edge>,
	components: Components,
	/// How many of the edges joined two components.
	joins: usize,
}

impl Components {
	fn root(&mut self, vertex: usize) -> usize {
		let mut root = vertex;
		while let Some(&parent) = self.0.get(&root) {
			let grandparent = self.0.get(&parent).copied().unwrap_or(parent);
			self.0.insert(root, grandparent);
			root = grandparent;
		}
		root
	}
}

impl<'a> EdgeSet<'a> {
	fn of(graph: &'a Graph) -> EdgeSet<'a> {
		EdgeSet { graph, edges: Vec::new(), seen: HashSet::new(), components: Components::default(), joins: 0 }
	}

	fn joins_two(&mut self, [from, to]: Edge) -> bool {
		self.components.root(from) != self.components.root(to)
	}

	/// False if the rules forbid it.
	fn add(&mut self, edge @ [from, to]: Edge) -> bool {
		let key = if self.graph.is_directed { edge } else { [from.min(to), from.max(to)] };
		let joins_two = self.joins_two(edge);
		let is_repeat = self.graph.has_no_repeats && !self.seen.insert(key);
		if is_repeat || self.graph.has_no_loops && from == to || self.graph.is_forest && !joins_two {
			return false;
		}
		if joins_two {
			let [from, to] = edge.map(|vertex| self.components.root(vertex));
			self.components.0.insert(from, to);
			self.joins += 1;
		}
		self.edges.push(edge);
		true
	}
}

impl Graph {
	pub fn new(ends: [NameId; 2], vertices: Expression, word: &str, bounds: &[Inequality], line: usize) -> Graph {
		let [from, to] = ends.map(Expression::Name);
		let between = |bound: &&Inequality| {
			[&bound.left, &bound.right] == [&from, &to] || [&bound.left, &bound.right] == [&to, &from]
		};
		let mut relations = bounds.iter().filter(between);
		Graph {
			ends,
			vertices,
			line,
			has_no_loops: relations.clone().any(|bound| bound.relation != Relation::AtMost),
			has_no_repeats: false,
			is_connected: word == "tree",
			is_acyclic: false,
			is_forest: word != "graph",
			is_directed: false,
			is_ascending: relations.any(|bound| bound.relation != Relation::Differs && bound.left == from),
		}
	}

	/// `None` if the word is unknown.
	pub fn set(&mut self, word: &str) -> Option<()> {
		match word {
			"simple" => (self.has_no_loops, self.has_no_repeats) = (true, true),
			"connected" => self.is_connected = true,
			"acyclic" => (self.has_no_loops, self.is_acyclic) = (true, true),
			"directed" => self.is_directed = true,
			_ => return None,
		}
		Some(())
	}

	pub fn implied_bounds(&self, edges: Option<&Expression>) -> Vec<Inequality> {
		let tree = self.vertices.clone().with(Operator::Subtract, Expression::whole(1));
		let ordered_pairs = self.vertices.clone().with(Operator::Multiply, tree.clone());
		let ways = Expression::whole(if self.is_directed && !self.is_acyclic { 1 } else { 2 });
		let most = match (self.is_forest, self.has_no_repeats) {
			(true, _) => Some(tree.clone()),
			(_, true) => Some(ordered_pairs.with(Operator::Divide, ways)),
			_ => None,
		};
		let edges = match edges.filter(|edges| **edges != tree) {
			Some(edges) => edges,
			None => return Vec::new(),
		};
		let upper = most.map(|most| Inequality::at_most(edges.clone(), most, self.line));
		upper
			.into_iter()
			.chain(self.is_connected.then(|| Inequality::at_most(tree, edges.clone(), self.line)))
			.collect()
	}

	/// The error is the place of the first edge that breaks a rule, or the number of edges if they do so together.
	pub fn check(&self, vertices: usize, edges: &[Edge]) -> Result<(), usize> {
		let mut set = EdgeSet::of(self);
		edges.iter().position(|&edge| !set.add(edge)).map_or(Ok(()), Err)?;
		let is_broken = self.is_connected && set.joins + 1 < vertices || self.is_acyclic && has_cycle(edges);
		if is_broken {
			return Err(edges.len());
		}
		Ok(())
	}

	/// As many of the `wanted` as the rules allow, and then the plainest that are still needed.
	pub fn completed(&self, vertices: usize, count: usize, wanted: impl Iterator<Item = Edge>) -> Vec<Edge> {
		let mut set = EdgeSet::of(self);
		let path = (1..vertices).map(|vertex| [vertex, vertex + 1]);
		let all_pairs = (1..=vertices).flat_map(|from| (from..=vertices).map(move |to| [from, to]));
		let reversed = all_pairs.clone().filter(|_| self.is_directed && !self.is_acyclic).map(|[from, to]| [to, from]);
		let again = std::iter::repeat([1, vertices]).take(count);
		for [from, to] in wanted.chain(path).chain(all_pairs).chain(reversed).chain(again) {
			if set.edges.len() == count {
				break;
			}
			let edge = if self.is_ascending { [from.min(to), from.max(to)] } else { [from, to] };
			let is_needed_to_connect = self.is_connected && count - set.edges.len() < vertices - set.joins;
			if !is_needed_to_connect || set.joins_two(edge) {
				set.add(edge);
			}
		}
		set.edges
	}

	pub fn random_edges(&self, vertices: usize, count: usize, shape: GraphShape, random: &mut Random) -> Vec<Edge> {
		let mut labels: Vec<usize> = (1..=vertices).collect();
		if shape == GraphShape::Random {
			random.shuffle(&mut labels);
		}
		let parent = |child: usize, random: &mut Random| match shape {
			GraphShape::Random => random.below(child),
			GraphShape::Chain => child - 1,
			GraphShape::Star => 0,
		};
		let has_skeleton = self.is_connected || shape != GraphShape::Random;
		let mut pairs: Vec<Edge> =
			(1..vertices).filter(|_| has_skeleton).map(|child| [parent(child, random), child]).collect();
		// Loops and repeated edges come up by chance in a small graph, and are dropped where they are not legal.
		pairs.extend(
			(0..3 * count.saturating_sub(pairs.len())).map(|_| [random.below(vertices), random.below(vertices)]),
		);
		let turned = |[one, other]: Edge| match self.is_acyclic || self.is_directed && shape != GraphShape::Random {
			true => [one.min(other), one.max(other)],
			false if random.below(2) == 0 => [other, one],
			false => [one, other],
		};
		let wanted: Vec<Edge> = pairs.into_iter().map(turned).map(|edge| edge.map(|at| labels[at])).collect();
		let mut edges = self.completed(vertices, count, wanted.into_iter());
		random.shuffle(&mut edges);
		edges
	}
}

/// Takes away each vertex that no edge leads to, for as long as there is one.
fn has_cycle(edges: &[Edge]) -> bool {
	let (mut leaving, mut entering) = (HashMap::<usize, Vec<usize>>::new(), HashMap::<usize, usize>::new());
	for &[from, to] in edges {
		leaving.entry(from).or_default().push(to);
		*entering.entry(to).or_default() += 1;
	}
	let mut free: BTreeSet<usize> = leaving.keys().copied().filter(|vertex| !entering.contains_key(vertex)).collect();
	while let Some(vertex) = free.iter().next().copied() {
		free.remove(&vertex);
		for to in leaving.remove(&vertex).unwrap_or_default() {
			let left = entering.entry(to).or_default();
			*left -= 1;
			free.extend((*left == 0).then_some(to));
		}
	}
	!leaving.is_empty()
}
