//! The cases must catch every small edit that makes a right program wrong.

use crate::support::Folder;
use crate::{edited, judge, verdicts};
use std::collections::BTreeMap;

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

/// Each mutant's edited line, by the name of its pupil.
fn write_mutants(folder: &Folder, programs: &[&str]) -> BTreeMap<String, String> {
	let mut lines = BTreeMap::new();
	for program in programs {
		let source = edited(program, &[]);
		folder.write(format!("class/unedited/{program}"), &source);
		for (at, [old, new]) in
			SWAPS.iter().flat_map(|swap| source.match_indices(swap[0]).map(move |(at, _)| (at, swap)))
		{
			let mutant = format!("{}{new}{}", &source[..at], &source[at + old.len()..]);
			let line = mutant.lines().nth(source[..at].matches('\n').count()).unwrap();
			let pupil = format!("mutant{}", lines.len());
			lines.insert(pupil.clone(), format!("{program}: {}", line.trim()));
			folder.write(format!("class/{pupil}/{program}"), mutant);
		}
	}
	lines
}

/// A short time limit sorts out most mutants quickly, but proves nothing. Those that meet it get the real one.
fn assert_none_survives(programs: &[&str], options: &str) {
	let folder = Folder::create();
	let lines = write_mutants(&folder, programs);
	let mark = |limit: &str| {
		judge(&folder, &format!("class class --csv marks.csv --memory-limit 16 --unconfined {options} {limit}"))
			.expect(0, &[]);
		verdicts(&folder)
	};
	let mut verdicts = mark("--time-limit 0.1");
	for (pupil, _) in verdicts.iter().filter(|(pupil, verdict)| *verdict != "TLE" && *pupil != "unedited") {
		std::fs::remove_dir_all(folder.path("class").join(pupil)).unwrap();
	}
	verdicts.extend(mark(""));
	assert_eq!(verdicts["unedited"], vec!["AC"; programs.len()].join(" "));
	assert!(verdicts.len() == lines.len() + 1 && verdicts.values().all(|verdict| verdict != "CE"));
	let survivors = lines.iter().filter(|(pupil, _)| verdicts[*pupil] == "AC").map(|(_, line)| line);
	let harmful: Vec<&String> =
		survivors.filter(|line| !HARMLESS.iter().any(|harmless| line.contains(harmless))).collect();
	assert!(harmful.is_empty(), "{harmful:#?}");
}

#[test]
fn no_harmful_mutant_survives() {
	assert_none_survives(&["frog_maze.c", "maze.c", "permutations.c", "knight_paths.c", "tempter_of_the_bone.c"], "");
}

#[test]
fn none_survives_within_luogus_bounds_either() {
	assert_none_survives(&["maze.c", "knight_paths.c"], "--problem P1605 --problem P1644");
}
