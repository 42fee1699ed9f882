//! What `judge` costs beyond the compiling and running that it has to do.

use crate::measure::{Contender, Run, Workbench};
use crate::support::{binary, read, run, PROBLEMS};
use crate::Pace;
use std::path::Path;
use std::process::Command;

pub struct Study {
	pub name: &'static str,
	pub pace: Pace,
	pub run: fn(&Workbench),
}

pub const STUDIES: [Study; 5] = [
	Study { name: "judge/overhead", pace: Pace::Quick, run: overhead },
	Study { name: "judge/class", pace: Pace::Quick, run: |bench| class(bench, "bits/stdc++.h") },
	Study { name: "judge/class_iostream", pace: Pace::Slow, run: |bench| class(bench, "iostream") },
	Study { name: "judge/class_cstdio", pace: Pace::Slow, run: |bench| class(bench, "cstdio") },
	Study { name: "judge/growth", pace: Pace::Slow, run: growth },
];

fn judge(bench: &Workbench, arguments: &str, paths: &[&Path]) -> Run {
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
	for (label, option) in [("unconfined", "--unconfined"), ("default", "")] {
		let [one, many] = ["overhead/one", "overhead/many"]
			.map(|cases| judge(bench, &format!("check {option} --cases"), &[&bench.0.path(cases), &source]).seconds);
		println!("  {label:<26} {:>11.3} ms a case", ((many - one) / CASES as f64 - quickest) * 1e3);
	}
}

fn class(bench: &Workbench, header: &str) {
	const PUPILS: usize = 50;
	let folder = bench.0.path(header.replace('/', "_"));
	let mut one_pupil = 0.0;
	for problem in PROBLEMS {
		let lesson = read(&format!("tests/programs/{problem}.c"));
		let write = |pupil| {
			bench.0.write(
				folder.join(format!("{pupil}/{problem}.cpp")),
				format!("// {pupil}\n#include <{header}>\n{lesson}"),
			)
		};
		let sources: Vec<_> = (0..PUPILS).map(write).collect();
		let mut compile = Contender::new("g++", "g++".into(), "-O2 -w -o");
		compile.words.extend([&bench.0.path("compiled"), &sources[0]].map(|path| path.display().to_string()));
		let report = judge(bench, "check --unconfined", &[&sources[0]]).output;
		let times = report
			.lines()
			.filter_map(|line| line.split_whitespace().nth(2)?.parse::<f64>().ok().filter(|_| line.contains(" AC ")));
		one_pupil += bench.measure(&compile, "").seconds + times.sum::<f64>();
	}
	let run = judge(bench, "class", &[&folder]);
	assert_eq!(run.output.matches("AC  100").count(), PUPILS * PROBLEMS.len());
	let ideal = one_pupil * PUPILS as f64 / std::thread::available_parallelism().map_or(1, usize::from) as f64;
	println!("judge/class: {PUPILS} pupils, six programs each, with <{header}>");
	println!(
		"  {:.1} s and {:.1} MiB; compiling and running, over the cores: {ideal:.1} s; ratio {:.2}",
		run.seconds,
		run.mebibytes,
		run.seconds / ideal
	);
}

fn growth(bench: &Workbench) {
	println!("judge/growth: one C program each");
	for pupils in [50, 500] {
		let folder = bench.0.path(format!("growth_{pupils}"));
		(0..pupils).for_each(|pupil| {
			drop(bench.0.write(folder.join(format!("{pupil}_maze.c")), read("tests/programs/maze.c")))
		});
		let run = judge(bench, "class", &[&folder]);
		assert_eq!(run.output.matches("AC  100").count(), pupils);
		println!("  {pupils:>3} pupils {:>8.1} s, and {:.1} MiB in the largest process", run.seconds, run.mebibytes);
	}
}
