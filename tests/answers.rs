//! The five smaller submissions, against oracles that share no code with them.

#[allow(dead_code)]
#[path = "../samples/knight_paths/lesson.rs"]
mod knight_lesson;
mod support;
#[allow(dead_code)]
#[path = "../samples/tempter_of_the_bone/lesson.rs"]
mod tempter_lesson;

use std::collections::HashSet;
use std::process::Command;
use support::mazes::Maze;
use support::random::Random;
use support::{binary, feed, published, run, Outcome};

fn answer(problem: &str, input: &str) -> String {
	let outcome = feed(problem, input);
	assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""), "{input}");
	outcome.stdout
}

fn tours(arguments: &str) -> Outcome {
	run(Command::new(binary("grid_tours")).args(arguments.split_whitespace()), "")
}

#[test]
fn frog_on_all_512_mazes() {
	// Every path across the open board, as its cells' numbers in reading order.
	let adjacent = |one: usize, other: usize| (one / 3).abs_diff(other / 3) + (one % 3).abs_diff(other % 3) == 1;
	let (mut partial, mut paths) = (vec![vec![0]], Vec::new());
	while let Some(path) = partial.pop() {
		let last = path[path.len() - 1];
		let onward = (0..9).filter(|next| last != 8 && adjacent(last, *next) && !path.contains(next));
		partial.extend(onward.map(|next| [&path[..], &[next]].concat()));
		paths.extend((last == 8).then_some(path));
	}
	assert_eq!(paths.len(), 12);
	for open in 0..512 {
		let input: String = (0..9).map(|cell| ["0 ", "1 "][open >> cell & 1]).collect();
		let expected = paths.iter().filter(|path| path[1..].iter().all(|cell| open >> cell & 1 == 1)).count();
		assert_eq!(answer("frog_maze", &input), format!("{expected}\n"), "{input}");
	}
}

#[test]
fn knight_on_all_441_boards() {
	for input in (0..441).map(|board| format!("{} {}\n", board / 21, board % 21)) {
		assert_eq!(answer("knight_paths", &input), knight_lesson::answer(&input), "{input}");
	}
}

#[test]
fn permutations_of_all_nine_sizes() {
	for length in 1..=9 {
		let mut digits: Vec<u8> = (b'1'..).take(length).collect();
		let mut expected = [&digits[..], b"\n"].concat();
		while let Some(rise) = (1..length).rfind(|&at| digits[at - 1] < digits[at]) {
			let larger = (rise..length).rfind(|&at| digits[at] > digits[rise - 1]).unwrap();
			digits.swap(rise - 1, larger);
			digits[rise..].reverse();
			expected.extend(digits.iter().chain(b"\n"));
		}
		assert!(answer("permutations", &length.to_string()).as_bytes() == expected, "n = {length}");
	}
}

fn compare_tempter(cases: &[String], expected: &str) {
	let actual = answer("tempter_of_the_bone", &cases.concat());
	assert_eq!([actual.lines().count(), expected.lines().count()], [cases.len(); 2]);
	for ((case, actual), expected) in cases.iter().zip(actual.lines()).zip(expected.lines()) {
		assert_eq!(actual, expected, "{case}");
	}
}

#[test]
fn tempter_on_every_small_board() {
	for [rows, columns] in [[1, 2], [1, 7], [7, 1], [2, 2], [2, 3], [3, 2], [2, 4], [4, 2], [3, 3], [2, 5]] {
		let at_every_time = |maze: Maze| (0..=rows * columns).map(move |seconds| maze.as_tempter(seconds));
		let cases: Vec<String> = Maze::all(rows, columns).into_iter().flat_map(at_every_time).collect();
		compare_tempter(&cases, &tempter_lesson::answer(&cases.concat()));
	}
}

/// Notes the length of every path to the door, with no pruning at all.
fn walk(maze: &Maze, here: [usize; 2], taken: u64, steps: usize, lengths: &mut HashSet<usize>) {
	let [row, column] = here;
	if here == maze.finish {
		lengths.insert(steps);
		return;
	}
	for next in [[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]] {
		let on_board = (1..=maze.rows).contains(&next[0]) && (1..=maze.columns).contains(&next[1]);
		if on_board && taken & bit(next) == 0 {
			walk(maze, next, taken | bit(next), steps + 1, lengths);
		}
	}
}

fn bit([row, column]: [usize; 2]) -> u64 {
	1 << (8 * row + column)
}

#[test]
fn tempter_on_random_boards_at_every_time() {
	let mut random = Random(1);
	let (mut cases, mut expected) = (Vec::new(), String::new());
	for _ in 0..1500 {
		let (rows, columns) = (random.within(3..=7), random.within(3..=7));
		// Clutter enough to leave at most 37 cells, which the oracle can still exhaust.
		let percent = (100 - 3700 / (rows * columns).max(37)) + random.below(20);
		let maze = Maze::random(&mut random, rows, columns, percent);
		let mut lengths = HashSet::new();
		walk(
			&maze,
			maze.start,
			maze.obstacles.iter().fold(bit(maze.start), |all, &cell| all | bit(cell)),
			0,
			&mut lengths,
		);
		for seconds in 0..50 {
			cases.push(maze.as_tempter(seconds));
			expected += if lengths.contains(&seconds) { "YES\n" } else { "NO\n" };
		}
	}
	compare_tempter(&cases, &expected);
}

#[test]
fn tours_match_the_published_counts() {
	for entry in published("tours").iter().filter(|entry| entry.rows <= 15) {
		assert_eq!(tours(&entry.rows.to_string()).stdout, format!("result:{}\n", entry.count));
	}
	// Opposite corners of an even board share a colour, but a tour would have to change it.
	for side in (2..=14).step_by(2) {
		assert_eq!(tours(&side.to_string()).stdout, "result:0\n");
	}
}

#[test]
fn tour_methods_agree_and_prunes_save_calls() {
	for side in 1..=6 {
		let expected = tours(&side.to_string()).stdout;
		let calls = ["flood", "split", "plain"].map(|method| {
			let outcome = tours(&format!("{side} --method {method} --stats"));
			assert_eq!(outcome.stdout, expected, "{method} at {side}");
			outcome.stderr.trim().strip_prefix("calls: ").unwrap().parse::<u64>().unwrap()
		});
		assert!(side < 4 || (calls[0] < calls[1] && calls[1] < calls[2]), "{calls:?}");
	}
}

#[test]
fn tours_refuse_what_a_method_cannot_do() {
	for arguments in ["8 --method plain", "--method=flood 9", "15 --method split", "16", "0", "99999999999999999999"] {
		assert_eq!(tours(arguments).expect(2, &["--method frontier"]).stdout, "");
	}
	tours("--trace").expect(2, &["plain, flood or split"]);
	tours("--method fast").expect(2, &["\"fast\""]);
	tours("--method").expect(2, &["expected plain"]);
	tours("5 7").expect(2, &["\"7\""]);
}
