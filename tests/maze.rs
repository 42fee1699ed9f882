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
use submission::plan::Plan;
use submission::rooms::{self, Room};
use submission::sweep::Frontier;
use submission::{input::Input, join, planner, Options};
use support::mazes::{cells, Maze};
use support::random::Random;
use support::{binary, published, run};

/// A cut below every row leaves the room whole, to be swept from one side.
const WHOLE: usize = usize::MAX;

fn on_threads(threads: usize) -> Options {
	let mut options = Options::default();
	options.extra_threads = threads - 1;
	options
}

/// In memory, since starting a process for each of these mazes would take minutes.
fn count(maze: &Maze) -> String {
	let (text, mut output) = (maze.to_string(), Vec::new());
	assert!(submission::solve(&mut Input::new(text.as_bytes()), &mut output, on_threads(1)).is_ok(), "{maze}");
	String::from_utf8(output).unwrap()
}

fn rooms_of(maze: &Maze) -> Vec<Room> {
	let whole = submission::read_maze(&mut Input::new(maze.to_string().as_bytes())).ok().unwrap();
	rooms::on_the_way(&whole).unwrap_or_default()
}

/// Every way to sweep by rows: turned each way, and whole or cut below any row after a door.
fn routes(room: &Room) -> Vec<Plan> {
	let turns = std::iter::successors(Some(room.clone()), |room| Some(room.turned())).take(4);
	let cuts = |room: Room| {
		let rows = room.doors[0][0].min(room.doors[1][0])..room.rows;
		rows.chain([WHOLE]).map(move |cut| Plan::new(&room, room.cells(), cut))
	};
	turns.flat_map(cuts).collect()
}

fn follow(plan: &Plan, passes: usize, threads: usize) -> String {
	submission::count(plan, passes, &mut on_threads(threads)).decimal()
}

/// The room as a maze of its own.
fn as_maze(room: &Room) -> Maze {
	let obstacles = cells(room.rows, room.columns).into_iter().filter(|&[row, column]| !room.is_open(row, column));
	let [start, finish] = room.doors;
	Maze { start, finish, obstacles: obstacles.collect(), ..Maze::open(room.rows, room.columns) }
}

fn published_square(side: usize) -> String {
	published("paths").into_iter().find(|entry| [entry.rows, entry.columns] == [side; 2]).unwrap().count
}

/// Long multiplication of decimal numbers.
fn product(one: &str, other: &str) -> String {
	let mut columns = vec![0; one.len() + other.len() + 1];
	for (first, upper) in one.bytes().rev().enumerate() {
		for (second, lower) in other.bytes().rev().enumerate() {
			columns[first + second] += u32::from((upper - b'0') * (lower - b'0'));
		}
	}
	(1..columns.len()).for_each(|place| columns[place] += columns[place - 1] / 10);
	let digits: String = columns.iter().rev().map(|column| (column % 10).to_string()).collect();
	digits.trim_start_matches('0').to_string()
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
fn every_route_across_small_rooms() {
	let mut random = Random(7);
	let boards = cells(5, 4).into_iter().flat_map(|size| cells(5, 4).into_iter().map(move |other| (size, other)));
	let open = boards.map(|(start, finish)| Maze { start, finish, ..Maze::open(5, 4) });
	let cluttered = (0..400).map(|index| Maze::random(&mut random, 5 + index % 3, 6, 15));
	for room in open.chain(cluttered).flat_map(|maze| rooms_of(&maze)) {
		let maze = as_maze(&room);
		let expected = lesson::answer(&maze.to_string());
		for plan in routes(&room) {
			assert_eq!(follow(&plan, 1, 1), expected.trim(), "cut {} of {}", plan.cut, as_maze(&plan.room));
		}
	}
}

#[test]
fn routes_threads_and_passes_agree_on_large_rooms() {
	let mut random = Random(8);
	let (mut cut, mut beyond_64_bits) = (0, 0);
	for [rows, columns, percent] in [[11, 11, 0], [12, 10, 2], [12, 12, 6], [14, 12, 12]].repeat(4) {
		for room in rooms_of(&Maze::random(&mut random, rows, columns, percent)) {
			let expected = follow(&Plan::new(&room, room.cells(), WHOLE), 1, 1);
			beyond_64_bits += usize::from(expected.len() > 20);
			let mut plans = routes(&room);
			random.shuffle(&mut plans);
			for (plan, [passes, threads]) in plans.iter().zip([[1, 1], [1, 2], [1, 3], [1, 8], [3, 1], [6, 2]]) {
				let varied = planner::varied(plan, &mut |bound| random.below(bound));
				let plan = if varied.price < 2 * plan.price { &varied } else { plan };
				cut += usize::from(plan.cut != WHOLE);
				let case = format!("cut {}, {passes} passes, {threads} threads: {}", plan.cut, as_maze(&plan.room));
				assert_eq!(follow(plan, passes, threads), expected, "{case}");
			}
		}
	}
	assert!(cut >= 60 && beyond_64_bits >= 12, "{cut} {beyond_64_bits}");
}

#[test]
fn parts_that_begin_alike_share_their_steps() {
	for (side, cut, alike) in [(10, 5, true), (11, 5, false), (11, 6, false)] {
		let room = &rooms_of(&Maze::open(side, side))[0];
		let plan = Plan::new(room, room.cells(), cut);
		assert_eq!((plan.shared, plan.is_alike()), (5 * side, alike));
		for [passes, threads] in [[1, 1], [1, 2], [2, 1]] {
			assert_eq!(follow(&plan, passes, threads), published_square(side));
		}
	}
}

/// A real maze needs minutes to reach the widest counts. But a finished sweep is a single
/// count, so one more sweep from there multiplies it by the room's count, here 52 bits long.
#[test]
fn counts_of_every_width_are_swept_and_joined() {
	let room = &rooms_of(&Maze::open(9, 9))[0];
	let [whole, halves] = [WHOLE, 4].map(|cut| Plan::new(room, room.cells(), cut));
	let mut widths = [Vec::new(), Vec::new()];
	for laps in 0..=6 {
		for laps in [[laps, 0], [0, laps], [laps / 2, laps - laps / 2]] {
			let options = &mut on_threads(1 + laps[0] % 2);
			let [top, bottom] = [0, 1].map(|side| {
				let mut frontier = Frontier::new(None);
				(0..laps[side]).for_each(|_| frontier.advance(&whole.parts[0].steps, 383, options));
				frontier.advance(&halves.parts[side].steps, 383, options);
				widths[side].push(frontier.adder.limbs());
				frontier
			});
			let expected =
				(0..=laps[0] + laps[1]).fold("1".into(), |power: String, _| product(&power, &published_square(9)));
			assert_eq!(join::count(&halves, &top, &bottom, options).decimal(), expected, "{laps:?}");
		}
	}
	assert!(widths.iter().all(|reached| (1..=6).all(|width| reached.contains(&width))), "{widths:?}");
}

#[test]
fn a_wide_open_room_is_cut_and_a_cluttered_one_is_not() {
	let cheapest = |maze: &Maze| {
		let room = rooms_of(maze).into_iter().max_by_key(|room| room.cells().len()).unwrap();
		planner::plans(&room).into_iter().min_by_key(|plan| plan.price).unwrap()
	};
	assert!(cheapest(&Maze::open(18, 18)).is_alike());
	assert!(cheapest(&Maze::random(&mut Random(5), 20, 20, 25)).parts[1].steps.is_empty());
}

#[test]
fn threads_are_an_option() {
	let with = |arguments: &[&str]| run(Command::new(binary("maze")).args(arguments), Maze::open(13, 13).to_string());
	for threads in ["1", "2", "64"] {
		let outcome = with(&["--threads", threads]);
		assert_eq!((outcome.expect(0, &[]).stdout.trim(), &*outcome.stderr), (&*published_square(13), ""));
	}
	for arguments in [&["--threads"][..], &["--threads", "0"], &["--threads", "65"], &["--threads", "two"]] {
		assert_eq!(with(arguments).expect(2, &["--threads", "1 to 64"]).stdout, "");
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
	let across: u128 = published_square(9).parse().unwrap();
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
	let within = |kibibytes: u32, side: usize, threads: usize| {
		let script = format!("ulimit -v {kibibytes}; exec \"$0\" --progress --threads {threads}");
		run(Command::new("sh").args(["-c", &script]).arg(binary("maze")), Maze::open(side, side).to_string())
	};
	assert_eq!(within(30_000, 15, 1).expect(0, &["passes: 4"]).stdout.trim(), published_square(15));
	assert_eq!(within(30_000, 20, 1).expect(3, &["needs", "MiB"]).stdout, "");
	// A second thread has a heap of its own, for which there is no room.
	assert_eq!(within(30_000, 15, 2).expect(3, &["needs", "MiB"]).stdout, "");
}

/// bubblewrap puts made-up files in place of the kernel's.
#[cfg(target_os = "linux")]
#[test]
fn it_heeds_what_the_system_and_the_cgroup_have_free() {
	if !support::has_bubblewrap() {
		return;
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
