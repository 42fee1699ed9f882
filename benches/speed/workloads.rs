//! The submissions' workloads, each with an answer that does not come from the run being timed.

use crate::measure::{Contender, Run, Workbench};
use crate::support::mazes::{cells, Cell, Maze};
use crate::support::random::Random;
use crate::support::{published, read};
use crate::Pace;

const TEMPTER: &str = "tempter_of_the_bone";
const MOST_ROUNDS: usize = 501;
/// Rounds go on until the contenders have used this long between them.
const ENOUGH_SECONDS: f64 = 4.0;

enum Answer {
	Known(String),
	/// From `lesson.rs`, which is then also timed as the baseline.
	Lesson,
	/// The count for the maze's mirror image. The planner only turns a maze, so that is another sweep.
	Mirrored(Maze),
}

pub struct Workload {
	pub name: String,
	pub pace: Pace,
	problem: &'static str,
	arguments: &'static str,
	input: String,
	answer: Answer,
}

fn workload(problem: &'static str, name: &str, input: impl ToString, answer: Answer) -> Workload {
	Workload {
		name: format!("{problem}/{name}"),
		pace: Pace::Quick,
		problem,
		arguments: "",
		input: input.to_string(),
		answer,
	}
}

fn count(kind: &str, side: usize) -> String {
	published(kind).into_iter().find(|entry| [entry.rows, entry.columns] == [side; 2]).unwrap().count
}

pub fn all() -> Vec<Workload> {
	let tours = |name, arguments, side| Workload {
		arguments,
		..workload("grid_tours", name, "", Answer::Known(format!("result:{}", count("tours", side))))
	};
	let slowest = |side| read(&format!("samples/{TEMPTER}/extra/02_slowest_known.{side}"));
	let mut all = mazes();
	all.extend([
		workload(TEMPTER, "hard", hard_puzzles(), Answer::Lesson),
		workload(TEMPTER, "slowest_known", slowest("in"), Answer::Known(slowest("out"))),
		workload("permutations", "9", "9\n", Answer::Known(permutations("", "123456789"))),
		workload("knight_paths", "20_20", "20 20\n", Answer::Lesson),
		tours("default", "", 7),
		tours("split", "--method split", 7),
		tours("flood", "--method flood", 7),
		tours("15", "15", 15),
	]);
	all
}

fn mirrored(name: &str, maze: Maze) -> Workload {
	workload("maze", name, &maze, Answer::Mirrored(maze.mirrored()))
}

fn slow(workload: Workload) -> Workload {
	Workload { pace: Pace::Slow, ..workload }
}

fn board([rows, columns]: Cell, start: Cell, finish: Cell, obstacles: &[Cell]) -> Maze {
	Maze { rows, columns, start, finish, obstacles: obstacles.to_vec() }
}

fn mazes() -> Vec<Workload> {
	let mut mazes = vec![workload("maze", "luogu_5x5", Maze::open(5, 5), Answer::Lesson)];
	mazes.push(workload("maze", "open_6_corners", Maze::open(6, 6), Answer::Lesson));
	// The board and its mirror image both gave this count, by different sweeps.
	let both_ways = "112435574337958414363020167750635700823498831293834008713096827698888847762940793676709";
	let costly = board([20, 20], [11, 11], [19, 11], &[[4, 5]]);
	mazes.push(slow(workload("maze", "unlike_20_one_obstacle", costly, Answer::Known(both_ways.into()))));
	mazes.extend(open_mazes().into_iter().chain(unlike_mazes()).chain(shaped_mazes()));
	mazes
}

/// With an even side, the two halves of `corners` and of `middle` are alike. Those of `centre` differ in a row or two.
fn open_mazes() -> Vec<Workload> {
	let corners = |side: usize| {
		workload("maze", &format!("open_{side}_corners"), Maze::open(side, side), Answer::Known(count("paths", side)))
	};
	let inner = |name: &str, side: usize, across: usize| {
		let finish = [side / 2 + 1, side / 2 + across];
		mirrored(&format!("open_{side}_{name}"), board([side; 2], [side / 2; 2], finish, &[]))
	};
	let mut mazes = Vec::from([12, 13, 14, 15, 16].map(corners));
	mazes.extend([17, 18, 20].map(corners).map(slow));
	mazes.extend([12, 13, 14, 15].map(|side| inner("centre", side, 2)));
	mazes.extend([16, 17, 18].map(|side| slow(inner("centre", side, 2))));
	mazes.extend([18, 20].map(|side| slow(inner("middle", side, 1))));
	mazes.push(Workload { name: "maze/open_18_threads".into(), arguments: "--threads 2", ..slow(corners(18)) });
	mazes
}

/// Wide boards whose halves must both be swept.
fn unlike_mazes() -> [Workload; 6] {
	[
		("unlike_16x17_centre", board([16, 17], [8, 7], [9, 10], &[[3, 4], [12, 13]])),
		("unlike_17_inner", board([17, 17], [3, 2], [14, 16], &[[5, 9], [9, 4], [15, 11]])),
		("unlike_18_corners", board([18, 18], [1, 1], [18, 18], &[[4, 6], [12, 15]])),
		("unlike_18_inner", board([18, 18], [6, 7], [13, 13], &[])),
		("unlike_20_inner", board([20, 20], [2, 2], [19, 19], &[[1, 20]])),
		("slowest_known", board([20, 20], [2, 18], [9, 12], &[])),
	]
	.map(|(name, maze)| slow(mirrored(name, maze)))
}

fn shaped_mazes() -> Vec<Workload> {
	let cluttered =
		|percent: usize| mirrored(&format!("blocked_{percent}_percent"), Maze::random(&mut Random(5), 20, 20, percent));
	let shaped = |name: &str, start: Cell, finish: Cell, is_wall: &dyn Fn(&Cell) -> bool| {
		mirrored(name, board([20, 20], start, finish, &cells(20, 20).into_iter().filter(is_wall).collect::<Vec<_>>()))
	};
	let across = |name: &str, is_wall: &dyn Fn(&Cell) -> bool| shaped(name, [3, 3], [18, 17], is_wall);
	let ring = |name: &str, width: usize| {
		across(name, &|cell| cell.iter().all(|line| (width + 1..=20 - width).contains(line)))
	};
	let mut mazes = Vec::from([10, 15, 20, 25, 30].map(cluttered));
	mazes.extend([
		mirrored("open_13x20_inner_ends", board([13, 20], [7, 6], [7, 15], &[])),
		mirrored("open_15x20_inner_ends", board([15, 20], [8, 6], [8, 15], &[])),
		ring("ring", 6),
		ring("ring_7", 7),
		slow(ring("ring_8", 8)),
		across("band", &|[row, column]| row.abs_diff(*column) > 7),
		across("rooms", &|[row, column]| (*row == 10 && column % 5 != 3) || (*column == 10 && row % 5 != 3)),
		slow(shaped("u_9", [3, 3], [3, 17], &|[row, column]| *row <= 11 && (10..=11).contains(column))),
		shaped("cross_9", [2, 9], [19, 11], &|cell| cell.iter().all(|line| !(6..=14).contains(line))),
	]);
	mazes
}

/// Nearly open 6x6 boards, at times of the right parity that leave few cells to spare.
fn hard_puzzles() -> String {
	let random = &mut Random(6);
	let puzzle = |_| {
		let percent = random.below(12);
		let maze = Maze::random(random, 6, 6, percent);
		let latest = 35 - maze.obstacles.len() - 2 * random.below(4);
		maze.as_tempter(latest - (latest + maze.start.iter().chain(&maze.finish).sum::<usize>()) % 2)
	};
	(0..1000).map(puzzle).collect::<String>() + "0 0 0\n"
}

fn permutations(placed: &str, rest: &str) -> String {
	if rest.is_empty() {
		return format!("{placed}\n");
	}
	rest.chars().map(|digit| permutations(&format!("{placed}{digit}"), &rest.replace(digit, ""))).collect()
}

impl Workload {
	pub fn run(&self, bench: &Workbench, peers: &[Contender], input_file: Option<&str>) {
		let mut contenders =
			vec![Contender::new("ours", bench.build(&format!("src/bin/{}.rs", self.problem)), self.arguments)];
		if let Answer::Lesson = self.answer {
			contenders.push(Contender::new("lesson", bench.build(&format!("samples/{}/lesson.rs", self.problem)), ""));
		}
		if self.arguments.contains("--threads") {
			contenders.push(Contender::new("one thread", bench.build("src/bin/maze.rs"), ""));
		}
		let load =
			|file: &str| std::fs::read_to_string(file).unwrap_or_else(|error| crate::fail(&format!("{file}: {error}")));
		let input = input_file.map_or_else(|| self.input.clone(), load);
		let answer = match (input_file, &self.answer) {
			(Some(file), _) => load(&format!("{}.out", file.trim_end_matches(".in"))),
			(None, Answer::Known(answer)) => answer.clone(),
			(None, Answer::Lesson) => bench.measure(&contenders[1], &input).output,
			(None, Answer::Mirrored(maze)) => bench.measure(&contenders[0], &maze.to_string()).output,
		};
		contenders.extend_from_slice(peers);
		let mut entries: Vec<Entry> = contenders.into_iter().map(|contender| Entry::new(contender, &answer)).collect();
		if self.name.contains("luogu") {
			entries.push(Entry::new(Contender::new("empty program", bench.build("benches/speed/empty.rs"), ""), ""));
		}
		race(bench, &mut entries, &input);
		println!("{}", input_file.unwrap_or(&self.name));
		entries.iter().for_each(|entry| entry.print(entries[0].median()));
	}
}

struct Entry<'a> {
	contender: Contender,
	answer: &'a str,
	seconds: Vec<f64>,
	mebibytes: f64,
}

/// Taking turns spreads any noise on the machine evenly.
fn race(bench: &Workbench, entries: &mut [Entry], input: &str) {
	let used = |entries: &[Entry]| entries.iter().flat_map(|entry| &entry.seconds).sum::<f64>();
	for round in 0..MOST_ROUNDS {
		if used(entries) > ENOUGH_SECONDS * if round < 5 { 10.0 } else { 1.0 } {
			break;
		}
		entries.iter_mut().for_each(|entry| entry.record(bench.measure(&entry.contender, input)));
	}
}

impl<'a> Entry<'a> {
	fn new(contender: Contender, answer: &'a str) -> Entry<'a> {
		Entry { contender, answer, seconds: Vec::new(), mebibytes: 0.0 }
	}

	/// A peer need not print `result:`, nor a final newline.
	fn record(&mut self, run: Run) {
		let [expected, actual] =
			[self.answer, &run.output].map(|text| text.trim_start_matches("result:").split_whitespace());
		assert!(expected.eq(actual), "{} gave a wrong answer", self.contender.label);
		self.seconds.push(run.seconds);
		self.seconds.sort_by(f64::total_cmp);
		self.mebibytes = self.mebibytes.max(run.mebibytes);
	}

	fn median(&self) -> f64 {
		self.seconds[self.seconds.len() / 2]
	}

	fn print(&self, ours: f64) {
		let (label, median, runs) = (&self.contender.label, self.median(), self.seconds.len());
		println!(
			"  {label:<26} {:>11.3} ms {:>8.1} MiB {:>9.2}x  (median of {runs})",
			median * 1e3,
			self.mebibytes,
			median / ours
		);
	}
}
