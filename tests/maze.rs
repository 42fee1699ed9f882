//! The maze engine: against the lesson's search where that can follow, and against
//! published counts and symmetry where it cannot.

#[allow(dead_code)]
#[path = "../samples/maze/lesson.rs"]
mod lesson;
#[allow(dead_code)]
#[path = "../src/bin/maze.rs"]
mod submission;
mod support;

use std::process::Command;
use support::mazes::{cells, Maze};
use support::random::Random;
use support::{binary, published, run};

/// In memory, since starting a process for each of these mazes would take minutes.
fn count(maze: &Maze) -> String {
	let (text, mut output) = (maze.to_string(), Vec::new());
	let solved =
		submission::solve(&mut submission::input::Input::new(&mut text.as_bytes()), &mut output, Default::default());
	assert!(solved.is_ok(), "{maze}");
	String::from_utf8(output).unwrap()
}

fn assert_like_the_lesson(maze: &Maze) {
	assert_eq!(count(maze), lesson::answer(&maze.to_string()), "{maze}");
}

#[test]
fn every_small_maze() {
	for [rows, columns] in cells(7, 7).into_iter().filter(|[rows, columns]| rows * columns <= 12) {
		Maze::all(rows, columns).iter().for_each(assert_like_the_lesson);
	}
}

#[test]
fn ends_that_coincide_or_are_blocked() {
	for maze in Maze::all(2, 3) {
		assert_like_the_lesson(&Maze { finish: maze.start, ..maze.clone() });
		assert_like_the_lesson(&Maze { obstacles: [&maze.obstacles[..], &[maze.finish]].concat(), ..maze });
	}
}

#[test]
fn random_mazes_that_a_search_can_finish() {
	let mut random = Random(2);
	for _ in 0..3000 {
		let rows = random.within(2..=9);
		let columns = random.within(2..=(64 / rows).min(20));
		let percent = 100 - 3600 / (rows * columns).max(36) + random.below(15);
		assert_like_the_lesson(&Maze::random(&mut random, rows, columns, percent.min(35)));
	}
}

#[test]
fn published_counts() {
	for entry in published("paths").iter().filter(|entry| entry.rows <= 16) {
		assert_eq!(count(&Maze::open(entry.rows, entry.columns)).trim(), entry.count);
	}
}

#[test]
fn rooms_in_a_row_multiply() {
	// Two open 9x9 rooms, each crossed corner to corner, with a corridor between them.
	let inside = |&[row, column]: &[usize; 2]| {
		(row <= 9 && column <= 9)
			|| (row >= 11 && column >= 11)
			|| [[9, 10], [9, 11], [10, 11]].contains(&[row, column])
	};
	let obstacles = cells(19, 19).into_iter().filter(|cell| !inside(cell)).collect();
	let across: u128 = published("paths").iter().find(|entry| entry.rows == 9).unwrap().count.parse().unwrap();
	assert_eq!(count(&Maze { obstacles, ..Maze::open(19, 19) }).trim(), (across * across).to_string());
}

#[test]
fn large_mazes_keep_their_count_when_turned_or_reversed() {
	let mut random = Random(3);
	let mut beyond_64_bits = 0;
	for [rows, columns, percent] in [[20, 20, 17], [20, 20, 22], [20, 20, 30], [11, 20, 0], [14, 17, 9]].repeat(4) {
		let mut maze = Maze::random(&mut random, rows, columns, percent);
		let expected = count(&maze);
		beyond_64_bits += usize::from(expected.len() > 21);
		assert_eq!(count(&Maze { start: maze.finish, finish: maze.start, ..maze.clone() }), expected, "{maze}");
		for turn in 0..7 {
			maze = if turn % 2 == 0 { maze.mirrored() } else { maze.transposed() };
			assert_eq!(count(&maze), expected, "{maze}");
		}
	}
	assert!(beyond_64_bits >= 12);
}

#[cfg(target_os = "linux")]
#[test]
fn short_of_memory_it_takes_more_passes_or_says_what_it_needs() {
	let within = |kibibytes: u32, side: usize| {
		let script = format!("ulimit -v {kibibytes}; exec \"$0\" --progress");
		run(Command::new("sh").args(["-c", &script]).arg(binary("maze")), Maze::open(side, side).to_string())
	};
	let expected = published("paths").into_iter().find(|entry| entry.rows == 15).unwrap().count;
	assert_eq!(within(30_000, 15).expect(0, &["passes: 4"]).stdout.trim(), expected);
	assert_eq!(within(30_000, 20).expect(3, &["needs", "MiB"]).stdout, "");
}

/// bubblewrap puts made-up files in place of the kernel's.
#[cfg(target_os = "linux")]
#[test]
fn it_heeds_what_the_system_and_the_cgroup_have_free() {
	if !support::has_bubblewrap() {
		return eprintln!("skipped: needs bubblewrap");
	}
	let scenes: [&[[&str; 2]]; 3] = [
		&[["proc/meminfo", "MemTotal: 9999999 kB\nMemAvailable:   71680 kB\n"]],
		&[
			["proc/self/cgroup", "0::/outer/inner\n"],
			["cgroup/outer/inner/memory.max", "max\n"],
			["cgroup/outer/memory.max", "104857600\n"],
			["cgroup/outer/memory.current", "52428800\n"],
			["cgroup/outer/memory.stat", "anon 1\ninactive_file 20971520\n"],
		],
		&[
			["proc/self/cgroup", "5:cpu:/\n4:memory:/job\n"],
			["cgroup/memory/job/memory.limit_in_bytes", "104857600\n"],
			["cgroup/memory/job/memory.usage_in_bytes", "31457280\n"],
		],
	];
	for files in scenes {
		let folder = support::Folder::create();
		files.iter().chain(&[["cgroup/unused", ""]]).for_each(|[name, content]| drop(folder.write(name, content)));
		let mut command = Command::new("bwrap");
		command.args("--ro-bind / / --ro-bind proc /proc --ro-bind cgroup /sys/fs/cgroup".split(' '));
		let outcome = run(command.arg(binary("maze")).current_dir(&folder.0), Maze::open(18, 18).to_string());
		outcome.expect(3, &["only 70 MiB is free"]);
	}
}

#[test]
fn progress_goes_to_stderr_alone() {
	let outcome = run(Command::new(binary("maze")).arg("--progress"), Maze::open(4, 4).to_string());
	assert_eq!(outcome.expect(0, &["memory: at most", "100%", "s left"]).stdout, "184\n");
}
