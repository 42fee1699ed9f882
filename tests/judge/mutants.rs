//! The cases must catch every small edit that makes a right program wrong.

use crate::support::Folder;
use crate::{edited, judge, verdicts};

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

#[test]
fn no_harmful_mutant_survives() {
	let (folder, mut lines) = (Folder::create(), Vec::new());
	for program in ["frog_maze.c", "maze.c", "permutations.c", "knight_paths.c", "tempter_of_the_bone.c"] {
		let source = edited(program, &[]);
		folder.write(format!("class/unedited/{program}"), &source);
		for (at, [old, new]) in
			SWAPS.iter().flat_map(|swap| source.match_indices(swap[0]).map(move |(at, _)| (at, swap)))
		{
			let mutant = format!("{}{new}{}", &source[..at], &source[at + old.len()..]);
			let line = mutant.lines().nth(source[..at].matches('\n').count()).unwrap();
			lines.push(format!("{program}: {}", line.trim()));
			folder.write(format!("class/{}/{program}", lines.len()), mutant);
		}
	}
	judge(&folder, "class class --csv marks.csv --time-limit 0.2 --memory-limit 16 --unconfined").expect(0, &[]);
	let verdicts = verdicts(&folder);
	assert_eq!(verdicts["unedited"], "AC AC AC AC AC");
	assert!(verdicts.len() > 100 && verdicts.values().all(|verdict| verdict != "CE"));
	let survivors =
		lines.iter().zip(1..).filter(|(_, pupil)| verdicts[&pupil.to_string()] == "AC").map(|(line, _)| line);
	let harmful: Vec<&String> =
		survivors.filter(|line| !HARMLESS.iter().any(|harmless| line.contains(harmless))).collect();
	assert!(harmful.is_empty(), "{harmful:#?}");
}
