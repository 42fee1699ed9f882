//! The cases must catch every small edit that makes a right program wrong.

use crate::support::{run, Folder};
use crate::{edited, judge};
use std::path::PathBuf;
use std::process::Command;

const SWAPS: [[&str; 2]; 21] = [
	[" < ", " <= "],
	[" <= ", " < "],
	[" > ", " >= "],
	[" >= ", " > "],
	[" == ", " != "],
	[" == ", " >= "],
	[" && ", " || "],
	[" || ", " && "],
	[" + ", " - "],
	[" - ", " + "],
	[" = 0;", " = 1;"],
	[" = 1;", " = 0;"],
	["-1", "1"],
	[" < 4", " < 3"],
	[" rows ", " columns "],
	[" columns ", " rows "],
	["continue;", "break;"],
	["return;", ";"],
	["[row][column]", "[column][row]"],
	["[down][across]", "[across][down]"],
	["!", ""],
];

/// Edits that leave the program right, each given by enough of the edited line to tell it.
const HARMLESS: &[&str] = &[
	// The same directions in another order, or the same board reflected.
	" - step_",
	"land[column][row]",
	"land[across][down]",
	// The value is never larger.
	">= 3 &&",
	"column >= 3",
	"x >= goal_x &&",
	"y >= goal_y) routes",
	"(steps >= seconds) escaped",
	"cell >= 'X'",
	// The same parity.
	"int parity = ",
	// The search goes on where there is nothing more to find.
	"paths++; ; }",
	"escaped = 1; ; }",
	"permutations.c: ;",
	"if (steps > seconds) return;",
	"if (steps >= seconds) ;",
	// The last obstacle is set twice.
	"index <= obstacles",
];

/// `judge`'s own limit on processor time, and a cap on output. The clock's limit is the first argument, or 0 for none.
const WITHIN_LIMITS: &str = "ulimit -t 2; ulimit -f 20000; ulimit -c 0; exec timeout $0 ./program <\"$1\" >output";
const OUT_OF_CLOCK: i32 = 124;

/// The inputs that `judge` marks on, from cheap to costly. Each has its answer beside it.
fn cases(folder: &Folder, problem: &str) -> Vec<PathBuf> {
	judge(folder, &format!("export {problem} --format kattis --to {problem}")).expect(0, &[]);
	let entries = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
	let data = entries(folder.path(problem)).find(|path| path.is_dir()).unwrap().join("data");
	let mut inputs = Vec::from_iter(["sample", "secret"].into_iter().flat_map(|part| entries(data.join(part))));
	inputs.retain(|path| path.extension().map_or(false, |extension| extension == "in"));
	inputs.sort();
	inputs
}

fn compile(folder: &Folder, source: &str) {
	let mut compiler = Command::new("gcc");
	run(compiler.args(["-O2", "-w", "-pipe", "-x", "c", "-o", "program", "-"]).current_dir(&folder.0), source)
		.expect(0, &[]);
}

/// A short limit on the clock finds most failures quickly, but meeting it proves nothing: that case is run again.
fn passes(folder: &Folder, cases: &[PathBuf]) -> bool {
	let mut waiting = Vec::from_iter(cases.iter().rev().map(|input| (input, "0.02")));
	let mut slow = Vec::new();
	while let Some((input, clock)) = waiting.pop().or_else(|| slow.pop()) {
		let status =
			run(Command::new("sh").args(["-c", WITHIN_LIMITS, clock]).arg(input).current_dir(&folder.0), "").status;
		let read = |path: PathBuf| String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
		match status {
			Some(OUT_OF_CLOCK) => slow.push((input, "0")),
			Some(0) if read(folder.path("output")).trim_end() == read(input.with_extension("ans")).trim_end() => {}
			_ => return false,
		}
	}
	true
}

/// Each of `problems` names the program's problem within some bounds.
fn assert_none_survives(program: &str, problems: &[&str]) {
	let (folder, source) = (Folder::create(), edited(program, &[]));
	let sets = Vec::from_iter(problems.iter().map(|problem| cases(&folder, problem)));
	compile(&folder, &source);
	assert!(sets.iter().all(|cases| passes(&folder, cases)), "{program} itself fails");
	let (mut killed, mut survivors) = (0, Vec::new());
	for (at, [old, new]) in SWAPS.iter().flat_map(|swap| source.match_indices(swap[0]).map(move |(at, _)| (at, swap))) {
		let mutant = format!("{}{new}{}", &source[..at], &source[at + old.len()..]);
		let line = format!("{program}: {}", mutant.lines().nth(source[..at].matches('\n').count()).unwrap().trim());
		if HARMLESS.iter().all(|harmless| !line.contains(harmless)) {
			compile(&folder, &mutant);
			match problems.iter().zip(&sets).find(|(_, cases)| passes(&folder, cases)) {
				Some((problem, _)) => survivors.push(format!("as {problem}, {line}")),
				None => killed += 1,
			}
		}
	}
	assert!(killed >= 5 && survivors.is_empty(), "{killed} killed, but not {survivors:#?}");
}

#[test]
fn none_survives_in_the_mazes() {
	assert_none_survives("frog_maze.c", &["frog_maze"]);
	assert_none_survives("maze.c", &["maze", "P1605"]);
}

#[test]
fn none_survives_in_permutations_or_the_knights_paths() {
	assert_none_survives("permutations.c", &["permutations"]);
	assert_none_survives("knight_paths.c", &["knight_paths", "P1644"]);
}

#[test]
fn none_survives_in_tempter() {
	assert_none_survives("tempter_of_the_bone.c", &["tempter_of_the_bone"]);
}
