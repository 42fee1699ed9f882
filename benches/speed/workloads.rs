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
	/// The count for the same maze turned round, which is swept in another order.
	Turned(Maze),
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

fn mazes() -> Vec<Workload> {
	let turned = |name: &str, maze: Maze| workload("maze", name, &maze, Answer::Turned(maze.transposed().mirrored()));
	let corners = |side: usize| Workload {
		pace: if side > 16 { Pace::Slow } else { Pace::Quick },
		..workload("maze", &format!("open_{side}_corners"), Maze::open(side, side), Answer::Known(count("paths", side)))
	};
	let centre = |side: usize| Workload {
		pace: if side > 15 { Pace::Slow } else { Pace::Quick },
		..turned(
			&format!("open_{side}_centre"),
			Maze { start: [side / 2; 2], finish: [side / 2 + 1, side / 2 + 2], ..Maze::open(side, side) },
		)
	};
	let cluttered =
		|percent: usize| turned(&format!("blocked_{percent}_percent"), Maze::random(&mut Random(5), 20, 20, percent));
	let shaped = |name: &str, is_wall: fn(&Cell) -> bool| {
		turned(
			name,
			Maze {
				obstacles: cells(20, 20).into_iter().filter(is_wall).collect(),
				start: [3, 3],
				finish: [18, 17],
				..Maze::open(20, 20)
			},
		)
	};
	let mut mazes = vec![workload("maze", "luogu_5x5", Maze::open(5, 5), Answer::Lesson)];
	mazes.push(workload("maze", "open_6_corners", Maze::open(6, 6), Answer::Lesson));
	mazes.extend([12, 13, 14, 15, 16, 18, 20].map(corners));
	mazes.extend([12, 13, 14, 15, 16, 17, 18].map(centre));
	mazes.push(turned("open_13x20_inner_ends", Maze { start: [7, 6], finish: [7, 15], ..Maze::open(13, 20) }));
	mazes.extend([10, 15, 20, 25, 30].map(cluttered));
	mazes.extend([
		shaped("ring", |cell| cell.iter().all(|line| (7..=14).contains(line))),
		shaped("band", |[row, column]| row.abs_diff(*column) > 7),
		shaped("rooms", |[row, column]| (*row == 10 && column % 5 != 3) || (*column == 10 && row % 5 != 3)),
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
		let load =
			|file: &str| std::fs::read_to_string(file).unwrap_or_else(|error| crate::fail(&format!("{file}: {error}")));
		let input = input_file.map_or_else(|| self.input.clone(), load);
		let answer = match (input_file, &self.answer) {
			(Some(file), _) => load(&format!("{}.out", file.trim_end_matches(".in"))),
			(None, Answer::Known(answer)) => answer.clone(),
			(None, Answer::Lesson) => bench.measure(&contenders[1], &input).output,
			(None, Answer::Turned(maze)) => bench.measure(&contenders[0], &maze.to_string()).output,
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
