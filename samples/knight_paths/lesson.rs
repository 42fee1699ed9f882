//! The knight, by the lesson's plain search. It only ever moves forward, so
//! there is nothing to mark; but it walks every route, however often they meet.

#![forbid(unsafe_code)]

use std::io::{self, Read};

const MOVES: [(i32, i32); 4] = [(-2, 1), (2, 1), (-1, 2), (1, 2)];

struct Goal {
	x: i32,
	y: i32,
}

fn main() {
	let mut text = String::new();
	io::stdin().read_to_string(&mut text).expect("the input should be text");
	print!("{}", answer(&text));
}

pub fn answer(text: &str) -> String {
	let mut words = text.split_whitespace();
	let mut number = || words.next().and_then(|word| word.parse().ok()).expect("a number");
	let goal = Goal { x: number(), y: number() };
	format!("{}\n", count_routes(&goal, 0, 0))
}

fn count_routes(goal: &Goal, x: i32, y: i32) -> u64 {
	if x == goal.x && y == goal.y {
		return 1;
	}
	let mut routes = 0;
	for (step_x, step_y) in MOVES {
		let (next_x, next_y) = (x + step_x, y + step_y);
		if 0 <= next_x && next_x <= goal.x && next_y <= goal.y {
			routes += count_routes(goal, next_x, next_y);
		}
	}
	routes
}
