//! What a teacher waits for: a drop, made cases, a hunt, and a term.

use crate::judging::{as_cpp, judge};
use crate::measure::{Contender, Run, Workbench};
use crate::support::{binary, read, run, spawn_piped};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

/// For each problem, some ways to get it wrong.
const SLIPS: [(&str, [[&str; 2]; 3]); 3] = [
	("maze", [["used[start_row][start_column] = 1;", ""], ["down > rows", "down >= rows"], ["paths++;", "paths++"]]),
	("permutations", [["digit <= length", "digit < length"], ["used[digit] = 0;", ""], ["search(1)", "search(0)"]]),
	("knight_paths", [["x < 0", "x < 1"], ["&goal_x, &goal_y", "&goal_y, &goal_x"], ["way < 4", "way < 3"]]),
];

fn cores() -> usize {
	std::thread::available_parallelism().map_or(1, usize::from)
}

/// A third of the programs fail. The marks are ready when their file appears.
pub fn drop_of_a_class(bench: &Workbench) {
	const PUPILS: usize = 30;
	let mut sources = Vec::new();
	for (pupil, (number, (problem, slips))) in
		(0..PUPILS).flat_map(|pupil| SLIPS.iter().enumerate().map(move |it| (pupil, it)))
	{
		let right = read(&format!("tests/programs/{problem}.c"));
		let [old, new] = if (pupil + number) % 3 == 0 { slips[pupil / 3 % 3] } else { [" ", " "] };
		assert!(right.contains(old));
		let header = ["iostream", "cstdio", "iostream", "bits/stdc++.h", "cstdio"][pupil % 5];
		let source = as_cpp(pupil, header, &right.replacen(old, new, 1));
		sources.push(bench.0.write(format!("week/class/{pupil}/{problem}.cpp"), source));
	}
	let compiling = seconds_to_compile(&sources);
	let mut command = Command::new(binary("judge"));
	command
		.args(["--lang", "en", "--fresh"])
		.arg(bench.0.path("week/class"))
		.env("XDG_CACHE_HOME", bench.0.path("cache"));
	let (started, mut child) = (Instant::now(), spawn_piped(&mut command));
	while !bench.0.path("week/class-marks.csv").exists() && child.try_wait().unwrap().is_none() {
		std::thread::sleep(Duration::from_millis(20));
	}
	let marks = started.elapsed().as_secs_f64();
	assert!(child.wait_with_output().unwrap().status.success());
	let whole = started.elapsed().as_secs_f64();
	let hinted =
		(0..PUPILS).filter(|pupil| bench.0.read(&format!("week/class-letters/{pupil}.md")).contains("Hint:")).count();
	assert_eq!(bench.0.read("week/class-marks.csv").matches(",AC,").count(), 2 * PUPILS);
	println!("judge/drop: {PUPILS} pupils on three problems; {hinted} of the {PUPILS} failing programs get a hint");
	println!(
		"  compiling alone {compiling:.1} s; the marks {marks:.1} s, ratio {:.2}; all {whole:.1} s, ratio {:.2}",
		marks / compiling,
		whole / compiling
	);
}

fn seconds_to_compile(sources: &[PathBuf]) -> f64 {
	let compile = |source: &PathBuf| {
		let product = source.with_extension("exe");
		run(Command::new("g++").args(["-O2", "-w", "-o"]).args([&product, source]), "");
		let _ = std::fs::remove_file(product);
	};
	let started = Instant::now();
	std::thread::scope(|scope| {
		for first in 0..cores() {
			scope.spawn(move || sources.iter().skip(first).step_by(cores()).for_each(compile));
		}
	});
	started.elapsed().as_secs_f64()
}

/// Adds up n numbers.
const SOLUTION: &str = "#include <stdio.h>\nint main(void) { int n, a; long long sum = 0; scanf(\"%d\", &n);\n\
	while (n--) { scanf(\"%d\", &a); sum += a; }\nprintf(\"%lld\\n\", sum); }\n";
const GENERATOR: &str =
	"#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) { srand(atoi(words[1]));\n\
	int n = 1 + rand() % 9; printf(\"%d\\n\", n); while (n--) printf(\"%d \", rand() % 99); }\n";

fn problem_of_size(bench: &Workbench, size: usize) -> PathBuf {
	bench.0.write(format!("sum{size}/sum/format.txt"), format!("n\na[n]\n1 <= n <= {size}\n1 <= a <= 10^9\n"));
	bench.0.write(format!("sum{size}/sum/std.c"), SOLUTION).with_file_name("")
}

fn compiled(bench: &Workbench, name: &str, source: &str) -> PathBuf {
	let source = bench.0.write(format!("{name}.c"), source);
	run(Command::new("gcc").args(["-O2", "-w", "-o"]).args([&bench.0.path(name), &source]), "").expect(0, &[]);
	bench.0.path(name)
}

/// The pupil's program does not compile, so that only the making and the look at the solution are timed.
pub fn making(bench: &Workbench) {
	println!("judge/making: 20 cases of n numbers, with the solution's compile and its run under the sanitizers");
	let solution = Contender::new("solution", compiled(bench, "solution", SOLUTION), "");
	let nothing = bench.0.write("nothing/a/sum.py", "?").with_file_name("..");
	for size in [100_000, 1_000_000] {
		let problem = problem_of_size(bench, size);
		let making = judge(bench, "class --fresh --cases", &[&problem, &nothing]);
		let package = bench.0.path(format!("package{size}"));
		judge(bench, "export sum --format kattis --cases", &[&problem, Path::new("--to"), &package]);
		let input = |number| std::fs::read_to_string(package.join(format!("sum/data/secret/{number:02}.in"))).unwrap();
		let own: f64 = (1..=20).map(|number| bench.measure(&solution, &input(number)).seconds).sum();
		println!(
			"  n <= {size:<8} {:.2} s and {:.0} MiB; the solution alone takes {own:.2} s",
			making.seconds, making.mebibytes
		);
	}
}

/// The program fails from some size on, and the only saved case is of the largest. A source so long gets no search
/// for one edit, so most of the time is the shrinking.
pub fn shrinking(bench: &Workbench) {
	const SIZE: usize = 1_000_000;
	println!("judge/shrinking: a whole hunt that starts from a failing case of {SIZE} numbers");
	let numbers = (0..SIZE).map(|at| 1 + at * 7919 % 1_000_000_000);
	let (words, sum) = (Vec::from_iter(numbers.clone().map(|number| number.to_string())), numbers.sum::<usize>());
	bench.0.write("shrink/sum/format.txt", format!("n\na[n]\n1 <= n <= {SIZE}\n1 <= a <= 10^9\n"));
	bench.0.write("shrink/sum/1.in", format!("{SIZE}\n{}\n", words.join(" ")));
	bench.0.write("shrink/sum/1.out", sum.to_string());
	let (problem, found) = (bench.0.write("shrink/sum/std.c", SOLUTION).with_file_name(""), bench.0.path("found.in"));
	for least in [3, 1000, 100_000] {
		let faulty = SOLUTION.replace("while", &format!("sum = n >= {least}; while"));
		let source = bench.0.write("shrink/sum.c", format!("{faulty}char padding[] = {{{}}};", "0,".repeat(2000)));
		let mut command = Command::new(binary("judge"));
		command.args(["hunt", "--fresh", "--cases"]).args([&problem, &source, Path::new("--save"), &found]);
		let started = Instant::now();
		run(command.env("XDG_CACHE_HOME", bench.0.path("cache")), "").expect(1, &[]);
		let (seconds, input) = (started.elapsed().as_secs_f64(), bench.0.read("found.in"));
		println!("  fails from n = {least:<6} {seconds:.2} s, down to n = {}", input.lines().next().unwrap());
	}
}

pub fn hunting(bench: &Workbench) {
	const ROUNDS: usize = 500;
	let (problem, right) = (problem_of_size(bench, 100_000), bench.0.write("hunt/sum.c", SOLUTION));
	let Run { output, seconds, .. } = judge(bench, "hunt --cases", &[&problem, &right]);
	let tried: f64 = output.split_whitespace().rev().nth(1).unwrap().parse().unwrap();
	let [generator, solution] =
		[("generator", GENERATOR), ("solution", SOLUTION)].map(|(name, it)| compiled(bench, name, it));
	let script = format!("cd {:?}; for i in $(seq {ROUNDS}); do {generator:?} $i >in; {solution:?} <in >a; {solution:?} <in >b; diff a b || exit; done", bench.0 .0);
	let shell = Contender { label: "sh".into(), words: vec!["sh".into(), "-c".into(), script] };
	let by_shell = ROUNDS as f64 / bench.measure(&shell, "").seconds;
	println!(
		"judge/hunting: {:.0} inputs a second, with the compiles; a shell loop tries {by_shell:.0}",
		tried / seconds
	);
}

/// All is in the cache, and the programs are few, so what is timed is the handling of the class itself.
pub fn second_drop(bench: &Workbench) {
	const SIZES: [usize; 2] = [200, 2000];
	println!(
		"judge/second_drop: four problems and a roster; half of the work was corrected, and a row of each pupil typed"
	);
	let seconds = SIZES.map(|pupils| {
		let week = corrected_week(bench, pupils);
		let run = (0..3)
			.map(|_| judge(bench, "", &[&week]))
			.min_by(|one, other| one.seconds.total_cmp(&other.seconds))
			.unwrap();
		let record = bench.0.read(&format!("class{pupils}/week-record.csv"));
		let is_corrected = |line: &&str| matches!(line.split(',').collect::<Vec<_>>()[4..], ["40", _, "100", ..]);
		assert_eq!(record.lines().filter(is_corrected).count(), 2 * pupils);
		println!("  {pupils:>4} pupils {:>5.2} s and {:.0} MiB", run.seconds, run.mebibytes);
		run.seconds
	});
	println!("  {} times the pupils take {:.1} times as long", SIZES[1] / SIZES[0], seconds[1] / seconds[0]);
}

/// One program of each pupil's is overwritten, and another is deleted and sent again under a new name.
fn corrected_week(bench: &Workbench, pupils: usize) -> PathBuf {
	let put = |path: &str, content: &str| bench.0.write(format!("class{pupils}/{path}"), content);
	let echo_up_to =
		|most: usize| {
			format!("#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); printf(\"%d\", n <= {most} ? n : 0); }}\n")
		};
	let names: Vec<String> = (0..pupils).map(|pupil| format!("s{pupil:04}")).collect();
	let week = put("roster.csv", &format!("name\n{}", names.join("\n"))).with_file_name("week");
	for problem in ["pa", "pb", "pc", "pd"] {
		for (case, side) in (1..=5).flat_map(|case| [(case, "in"), (case, "out")]) {
			put(&format!("week/data/{problem}/{case}.{side}"), &case.to_string());
		}
		for name in &names {
			put(&format!("week/{name}/{problem}.c"), &echo_up_to(2));
		}
	}
	judge(bench, "", &[&week]);
	let typed: String = names.iter().map(|name| format!("{name}/pc.c,{name},pc\n")).collect();
	put("week-files.csv", &format!("file,pupil,problem\n{typed}"));
	for name in &names {
		put(&format!("week/{name}/pa.c"), &echo_up_to(5));
		put(&format!("week/{name}/pb_final.c"), &echo_up_to(5));
		std::fs::remove_file(week.join(name).join("pb.c")).unwrap();
	}
	judge(bench, "", &[&week]);
	week
}

pub fn term(bench: &Workbench) {
	println!("judge/term: the page, the marks and the sheets for parents");
	for (pupils, weeks) in [(50, 20), (500, 20), (50, 200)] {
		let folder = bench.0.path(format!("term_{pupils}_{weeks}"));
		for week in 0..weeks {
			let row = |pupil: usize| {
				format!("p{pupil},WA,{0},AC,100,MISSING,0,{1}\n", (pupil + week) % 100, 100 + (pupil + week) % 100)
			};
			let rows: String = (0..pupils).map(row).collect();
			bench.0.write(
				folder.join(format!("week{week}-marks.csv")),
				format!("pupil,a,a_score,b,b_score,c,c_score,total\n{rows}"),
			);
		}
		let run = judge(bench, "", &[&folder]);
		assert_eq!(bench.0.read(&format!("term_{pupils}_{weeks}-term.csv")).lines().count(), pupils + 1);
		println!("  {pupils:>3} pupils by {weeks:>3} weeks {:>6.2} s and {:.1} MiB", run.seconds, run.mebibytes);
	}
}
