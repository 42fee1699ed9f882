//! `knight_paths`.

use super::{numbers, submissions, those_that_fit, Evidence, Generated, Rules, Size, FAIR};
use crate::base::messages::{self, Hint};
use crate::base::random::Random;

const LARGEST: usize = 20;

pub struct Knight;

fn input([last_x, last_y]: [usize; 2]) -> String {
	format!("{last_x} {last_y}\n")
}

fn parse(input: &str) -> Option<[usize; 2]> {
	numbers(input).try_into().ok().filter(|goal: &[usize; 2]| goal.iter().all(|&side| side <= LARGEST))
}

/// A plain search makes one call for each route to each square.
fn calls([last_x, last_y]: [usize; 2]) -> u64 {
	// Two empty lines on each side save the bounds checks.
	let mut routes = [[0; LARGEST + 5]; LARGEST + 3];
	routes[2][2] = 1;
	for y in 3..=last_y + 2 {
		for x in 2..=last_x + 2 {
			routes[y][x] = routes[y - 1][x - 2] + routes[y - 1][x + 2] + routes[y - 2][x - 1] + routes[y - 2][x + 1];
		}
	}
	routes.iter().flatten().sum()
}

impl Rules for Knight {
	fn solve(&self, input: &str) -> String {
		submissions::knight_paths(input)
	}

	fn generate(&self) -> Vec<Generated> {
		let largest = |shape: fn(usize) -> [usize; 2]| (0..=LARGEST).map(shape).rfind(|&goal| calls(goal) <= FAIR);
		let shapes: [fn(usize) -> [usize; 2]; 3] = [|side| [LARGEST, side], |side| [side, LARGEST], |side| [side; 2]];
		let bounds = shapes.into_iter().filter_map(largest).map(|goal| ("large", input(goal)));
		let random = &mut Random(1644);
		let middling = (0..6).map(|_| ("random", input([random.within(2..=10), random.within(6..=12)])));
		[[2, 1], [1, 1], [1, 18]]
			.map(|goal| ("narrow", input(goal)))
			.into_iter()
			.chain(middling)
			.chain(bounds)
			.collect()
	}

	fn effort(&self, input: &str) -> u64 {
		parse(input).map_or(0, calls)
	}

	fn size(&self, input: &str) -> Size {
		[numbers(input).iter().map(|last| last + 1).product(), 0, 0]
	}

	fn ascending(&self) -> Vec<String> {
		let goals = (0..=LARGEST).flat_map(|x| (0..=LARGEST).map(move |y| [x, y]));
		let mut inputs: Vec<String> = goals.filter(|&goal| calls(goal) <= FAIR).map(input).collect();
		inputs.sort_by_key(|input| self.size(input));
		inputs
	}

	fn reductions(&self, text: &str) -> Vec<String> {
		let [last_x, last_y] = parse(text).unwrap_or_default();
		(0..last_x).map(|x| [x, last_y]).chain((0..last_y).map(|y| [last_x, y])).map(input).collect()
	}

	fn draw(&self, input: &str) -> Option<String> {
		let goal = parse(input)?;
		let point = |x: usize, y: usize| match [x, y] {
			[0, 0] => "K",
			square if square == goal => "F",
			_ => ".",
		};
		let row = |y| (0..=goal[0]).map(|x| point(x, y)).collect::<Vec<_>>().join("  ") + "\n";
		Some((0..=goal[1]).rev().map(row).collect::<String>() + &messages::knight_legend())
	}

	fn mistakes(&self, evidence: &Evidence) -> Vec<Hint> {
		let swapped = |text: &str| parse(text).map(|[last_x, last_y]| self.solve(&input([last_y, last_x])));
		those_that_fit([(Hint::AxesSwapped, evidence.imitates(swapped))])
	}
}
