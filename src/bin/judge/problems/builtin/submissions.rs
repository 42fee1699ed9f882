//! Right answers, from the submissions themselves.

// Each has a `main`, and more besides, that only its own binary uses.
#![allow(dead_code)]

#[path = "../../../frog_maze.rs"]
mod frog_maze;
#[path = "../../../grid_tours.rs"]
mod grid_tours;
#[path = "../../../knight_paths.rs"]
mod knight_paths;
#[path = "../../../maze.rs"]
mod maze;
#[path = "../../../permutations.rs"]
mod permutations;
#[path = "../../../tempter_of_the_bone.rs"]
mod tempter_of_the_bone;

/// Each submission has its own copy of the input types, so one function cannot serve them all.
macro_rules! solver {
	($problem:ident $(, $extra:expr)?) => {
		pub fn $problem(input: &str) -> Option<String> {
			let (mut source, mut output) = (input.as_bytes(), Vec::new());
			let solved = $problem::solve(&mut $problem::input::Input::new(&mut source), &mut output $(, $extra)?);
			solved.ok().and_then(|()| String::from_utf8(output).ok())
		}
	};
}

solver!(frog_maze);
solver!(knight_paths);
solver!(maze, Default::default());
solver!(permutations);
solver!(tempter_of_the_bone);

pub fn grid_tours(side: usize) -> String {
	format!("result:{}\n", grid_tours::frontier::count(side).tours)
}
