//! What `judge` costs beyond the compiling and running that it has to do.

use crate::measure::{Contender, Run, Workbench};
use crate::support::{binary, read, run, PROBLEMS};
use crate::{scaling, teaching, Pace};
use std::path::{Path, PathBuf};
use std::process::Command;

const PUPILS: usize = 50;

pub struct Study {
	pub name: &'static str,
	pub pace: Pace,
	pub run: fn(&Workbench),
}

pub const STUDIES: [Study; 15] = [
	Study { name: "judge/drop", pace: Pace::Slow, run: teaching::drop_of_a_class },
	Study { name: "judge/making", pace: Pace::Quick, run: teaching::making },
	Study { name: "judge/shrinking", pace: Pace::Quick, run: teaching::shrinking },
	Study { name: "judge/hunting", pace: Pace::Quick, run: teaching::hunting },
	Study { name: "judge/second_drop", pace: Pace::Quick, run: teaching::second_drop },
	Study { name: "judge/term", pace: Pace::Quick, run: teaching::term },
	Study { name: "judge/overhead", pace: Pace::Quick, run: overhead },
	Study { name: "judge/class", pace: Pace::Quick, run: |bench| class(bench, "bits/stdc++.h") },
	Study { name: "judge/class_iostream", pace: Pace::Slow, run: |bench| class(bench, "iostream") },
	Study { name: "judge/class_cstdio", pace: Pace::Slow, run: |bench| class(bench, "cstdio") },
	Study { name: "judge/growth", pace: Pace::Slow, run: growth },
	Study { name: "judge/language", pace: Pace::Quick, run: scaling::other_language },
	Study { name: "judge/long_source", pace: Pace::Quick, run: scaling::long_source },
	Study { name: "judge/large_cases", pace: Pace::Quick, run: scaling::large_cases },
	Study { name: "judge/many_files", pace: Pace::Quick, run: scaling::many_files },
];

pub fn judge(bench: &Workbench, arguments: &str, paths: &[&Path]) -> Run {
	let mut contender = Contender::new("judge", binary("judge"), &format!("--lang en {arguments}"));
	contender.words.extend(paths.iter().map(|path| path.display().to_string()));
	bench.measure(&contender, "")
}

/// What one more case costs, beyond the time that the program takes when run by itself.
fn overhead(bench: &Workbench) {
	const CASES: usize = 1000;
	let source = bench.0.write("overhead/grid_tours.c", "#include <stdio.h>\nint main(void) { puts(\"ok\"); }\n");
	for (folder, case) in (0..=CASES).map(|case| ("many", case)).chain([("one", 0)]) {
		["in", "out"].iter().for_each(|side| drop(bench.0.write(format!("overhead/{folder}/{case}.{side}"), "ok\n")));
	}
	let program = bench.0.path("overhead/program");
	run(Command::new("gcc").args(["-O2", "-o"]).args([&program, &source]), "").expect(0, &[]);
	let program = Contender::new("program", program, "");
	let quickest = (0..CASES).map(|_| bench.measure(&program, "ok\n").seconds).fold(f64::MAX, f64::min);
	println!("judge/overhead: beyond the program's own {:.3} ms", quickest * 1e3);
	let path = std::env::var("PATH").unwrap();
	let blocked = bench.0.path("blocked");
	std::fs::create_dir_all(&blocked).unwrap();
	std::fs::copy("/bin/false", blocked.join("bwrap")).unwrap();
	let without_bubblewrap = format!("{}:{path}", blocked.display());
	for (label, option, path) in
		[("unconfined", "--unconfined", &path), ("Landlock", "", &without_bubblewrap), ("default", "", &path)]
	{
		std::env::set_var("PATH", path);
		let [one, many] = ["overhead/one", "overhead/many"].map(|cases| {
			judge(bench, &format!("check --fresh {option} --cases"), &[&bench.0.path(cases), &source]).seconds
		});
		println!("  {label:<26} {:>11.3} ms a case", ((many - one) / CASES as f64 - quickest) * 1e3);
	}
}

fn class(bench: &Workbench, header: &str) {
	let folder = bench.0.path(header.replace('/', "_"));
	let mut one_pupil = 0.0;
	for problem in PROBLEMS {
		let lesson = read(&format!("tests/programs/{problem}.c"));
		let write =
			|pupil| bench.0.write(folder.join(format!("{pupil}/{problem}.cpp")), as_cpp(pupil, header, &lesson));
		let sources: Vec<_> = (0..PUPILS).map(write).collect();
		let mut compile = Contender::new("g++", "g++".into(), "-O2 -w -o");
		compile.words.extend([&bench.0.path("compiled"), &sources[0]].map(|path| path.display().to_string()));
		let compiling = bench.measure(&compile, "").seconds;
		let program = Contender::new("program", bench.0.path("compiled"), "");
		one_pupil += compiling
			+ inputs(bench, problem).iter().map(|input| bench.measure(&program, input).cpu_seconds).sum::<f64>();
	}
	let run = judge(bench, "class --fresh", &[&folder]);
	assert_eq!(run.output.matches("AC  100").count(), PUPILS * PROBLEMS.len());
	let ideal = one_pupil * PUPILS as f64 / std::thread::available_parallelism().map_or(1, usize::from) as f64;
	println!("judge/class: {PUPILS} pupils, six programs each, with <{header}>");
	println!(
		"  {:.1} s and {:.1} MiB; compiling and running, over the cores: {ideal:.1} s; ratio {:.2}",
		run.seconds,
		run.mebibytes,
		run.seconds / ideal
	);
	for problem in PROBLEMS {
		bench.0.write(
			folder.join(format!("late/{problem}.cpp")),
			as_cpp("late", header, &read(&format!("tests/programs/{problem}.c"))),
		);
	}
	let again = judge(bench, "class", &[&folder]);
	assert_eq!(again.output.matches("AC  100").count(), (PUPILS + 1) * PROBLEMS.len());
	println!(
		"  after one late pupil's six: {:.1} s, or {:.3} of the first run",
		again.seconds,
		again.seconds / run.seconds
	);
}

/// The comment keeps one pupil's result from being remembered for another.
pub fn as_cpp(pupil: impl std::fmt::Display, header: &str, program: &str) -> String {
	format!("// {pupil}\n#include <{header}>\n{program}")
}

/// All that `judge` marks this problem on.
fn inputs(bench: &Workbench, problem: &str) -> Vec<String> {
	let folder = bench.0.path(format!("packages/{problem}"));
	if !folder.exists() {
		judge(bench, &format!("export {problem} --format kattis --to"), &[&folder]);
	}
	let data = folder.join(problem.replace('_', "")).join("data");
	let entries = ["sample", "secret"].into_iter().flat_map(|part| data.join(part).read_dir().unwrap());
	let paths = entries.map(|entry| entry.unwrap().path());
	let is_input = |path: &PathBuf| path.extension().map_or(false, |extension| extension == "in");
	paths.filter(is_input).map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

fn growth(bench: &Workbench) {
	println!("judge/growth: one C program each");
	for pupils in [50, 500] {
		let folder = bench.0.path(format!("growth_{pupils}"));
		(0..pupils).for_each(|pupil| {
			drop(bench.0.write(
				folder.join(format!("{pupil}_maze.c")),
				format!("// {pupil}\n{}", read("tests/programs/maze.c")),
			))
		});
		let run = judge(bench, "class --fresh", &[&folder]);
		assert_eq!(run.output.matches("AC  100").count(), pupils);
		println!("  {pupils:>3} pupils {:>8.1} s, and {:.1} MiB in the largest process", run.seconds, run.mebibytes);
	}
}
