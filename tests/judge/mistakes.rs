//! Every usual mistake, as an edit to a right program, with the verdict and the hint that it must get.

use crate::support::{read, repository, Folder, PROBLEMS};
use crate::{edited, judge, verdicts};

struct Wrong {
	program: &'static str,
	edits: &'static [[&'static str; 2]],
	verdict: &'static str,
	/// Words of the hint, or `NO_HINT`.
	hint: &'static str,
}

const NO_HINT: &str = "";

macro_rules! wrong_programs {
	($($program:literal $verdict:literal $hint:tt: $($old:literal => $new:literal),+;)*) => {
		&[$(Wrong { program: $program, edits: &[$([$old, $new]),+], verdict: $verdict, hint: $hint }),*]
	};
}

const IN_THE_SEARCH: &[Wrong] = wrong_programs! {
	"maze.c" "WA" "start is not marked": "used[start_row][start_column] = 1;" => "";
	"maze.c" "WA" "assumed to be (1, 1)": "used[start_row][start_column] = 1;" => "start_row = start_column = used[1][1] = 1;";
	"maze.c" "WA" "assumed to be (1, 1)": "search(start_row, start_column)" => "search(1, 1)";
	"maze.py" "WA" "assumed to be (1, 1)": "count(start_row, start_column)" => "count(1, 1)";
	"maze.c" "WA" "before the obstacle": "if (wall[row][column]) return;" => "", "paths++; return; }" => "paths++; return; } if (wall[row][column]) return;";
	"maze.py" "WA" "before the obstacle": "    if not (1" => "    if (row, column) == (finish_row, finish_column):\n        return 1\n    if not (1";
	"maze.c" "WA" "bounded by N": "across > columns" => "across > rows";
	"maze.py" "WA" "bounded by N": "column <= columns" => "column <= rows";
	"maze.c" "WA" "never undone": "used[down][across] = 0;" => "";
	"maze.py" "WA" "never undone": "    free[row][column] = True\n" => "";
	"frog_maze.c" "WA" "only right and down": "way < 4" => "way < 2";
	"frog_maze.py" "WA" "only right and down": ", (0, -1), (-1, 0)" => "";
	"frog_maze.c" "WA" "never undone": "used[row][column] = 0;" => "";
	"knight_paths.c" "WA" "axes are swapped": "&goal_x, &goal_y" => "&goal_y, &goal_x";
	"knight_paths.py" "WA" "axes are swapped": "goal_x, goal_y = map" => "goal_y, goal_x = map";
	"permutations.py" "WA" "dictionary order": "rest[:index] + rest[index + 1:]" => "(rest[:index] + rest[0] + rest[index + 1:])[1:]";
	"permutations.c" "WA" "Only the spacing": "digits[index]);" => "digits[index]), putchar(' ');";
	// The digit 9 is marked in `length`, as the compiler might have arranged by chance.
	"permutations.c" "WA" "one too short": "int length, digits[10], used[10];" => "struct { int used[9], length; } all; int digits[10], *volatile used = all.used;\n#define length all.length";
	"permutations.py" "RE" "one too short": "def fill" => "used = [False] * 9\n\n\ndef fill", "    if not rest" => "    used[len(placed)] = True\n    if not rest";
	"grid_tours.c" "WA" "either side": "(!up && !down)" => "(!up || !down)";
	"grid_tours.c" "WA" "either side": "(!up && !down)" => "(!up || !down)", "(!left && !right)" => "(!left || !right)";
	"grid_tours.c" "TLE" "cheap pruning": "if ((!up && !down) && left && right) return;" => "", "if ((!left && !right) && up && down) return;" => "";
	"tempter_of_the_bone.c" "WA" "Arrival before T": "steps == seconds" => "steps <= seconds";
	"tempter_of_the_bone.py" "WA" "Arrival before T": "dog == door and left == 0" => "dog == door";
	"tempter_of_the_bone.c" "WA" "shortest path": "void search" => "int best, near[9][9];\nvoid search", "if (steps == seconds) escaped = 1;" => "if (steps < best) best = steps;", "if (steps >= seconds) return;" => "if (near[row][column] <= steps) return; near[row][column] = steps;", "escaped = 0;" => "best = 99; for (int cell = 0; cell < 81; cell++) near[cell / 9][cell % 9] = 99;", "puts(escaped" => "puts(best == seconds";
	"tempter_of_the_bone.c" "WA" "start is not marked": "grid[dog_row][dog_column] = 'X';" => "";
	"tempter_of_the_bone.py" "WA" "start is not marked": "finish, ground, seconds" => "finish, ground | {start}, seconds";
	"tempter_of_the_bone.c" "WA" "flag is kept": "escaped = 0;" => "";
	"tempter_of_the_bone.py" "WA" "flag is kept": "while True" => "found = False\nwhile True", "    print(\"YES\" if possible and escapes(start, finish, ground, seconds)" => "    found = found or possible and escapes(start, finish, ground, seconds)\n    print(\"YES\" if possible and found";
	"tempter_of_the_bone.c" "WA" "no bounds check": "if (down < 1 || down > rows || across < 1 || across > columns) continue;" => "";
	"tempter_of_the_bone.py" "WA" "no bounds check": "while True" => "seen = {}\nwhile True", "    ground = {cell for cell, letter in cells" => "    seen.update(cells)\n    ground = {cell for cell, letter in seen";
	"tempter_of_the_bone.c" "WA" "no bounds check": "down < 1 || down > rows || across < 1 || across > columns" => "down < 0 || down > 8 || across < 0 || across > 8", "cell == 0 || " => "";
	"tempter_of_the_bone.c" "TLE" "differ in parity": "if (parity == 0) " => "";
	"tempter_of_the_bone.c" "TLE" "goes on after success": " && !escaped" => "";
};

const AROUND_THE_SEARCH: &[Wrong] = wrong_programs! {
	"tempter_of_the_bone.c" "WA" "letter case": "\"YES\" : \"NO\"" => "\"Yes\" : \"No\"";
	"grid_tours.c" "WA" "letter case": "result:" => "Result:";
	"grid_tours.c" "WA" "Only the spacing": "result:" => "result: ";
	"tempter_of_the_bone.py" "WA" "Only the spacing": "\"NO\")" => "\"NO\", end=\" \")";
	"maze.c" "WA" "prompt": "scanf(" => "printf(\"\\xc7\\xeb\\xca\\xe4\\xc8\\xeb:\"); scanf(";
	"maze.py" "WA" "prompt": "wall_column = map(int, input(" => "wall_column = map(int, input(\"obstacle: \"", "input(" => "input(\"N M T: \"";
	"maze.c" "WA" "prompt": "wall[row][column] = 1;" => "wall[row][column] = 1; printf(\"obstacle %d: \", index);";
	"knight_paths.c" "WA" "prompt": "\"%d\\n\", routes" => "\"共有%d种方案\", routes";
	"permutations.py" "WA" "prompt": "input(" => "input(\"请输入 n（1-9）：\"";
	"tempter_of_the_bone.py" "WA" "prompt": "input(" => "input(\"N M T? \"";
	"knight_paths.c" "WA" "freopen": "scanf(" => "freopen(\"knight.in\", \"r\", stdin); scanf(";
	"permutations.c" "WA" "freopen": "scanf(" => "freopen(\"perm.out\", \"w\", stdout); scanf(";
	"knight_paths.py" "RE" "freopen": "input()" => "open(\"knight.in\").read()";
	"frog_maze.c" "RE" "overflowed the stack": "used[row][column] = 1;" => "";
	"frog_maze.py" "RE" "overflowed the stack": " or (row, column) in path" => "";
	"tempter_of_the_bone.c" "WA" "0 0 0": " == 3 && rows" => " == 3";
	"tempter_of_the_bone.c" "OLE" "0 0 0": " == 3 && rows" => "";
	"tempter_of_the_bone.py" "RE" "0 0 0": "    if rows == 0:\n        break\n" => "";
	"maze.c" "CE" "full-width": "paths++;" => "paths++；";
	"maze.py" "CE" "full-width": "-> int:" => "-> int：";
	"maze.c" "CE" "no-break": "int main" => "int\u{a0}main";
	"maze.py" "CE" "no-break": "-> int:" => "->\u{200b} int:";
	"maze.c" "CE" "named map": "#include <stdio.h>" => "#include <bits/stdc++.h>\nusing namespace std;\n#define wall map";
};

/// Other bugs, many of them next door to a usual one.
const UNKNOWN: &[Wrong] = wrong_programs! {
	"maze.c" "WA" NO_HINT: "way < 4" => "way < 3";
	"maze.c" "WA" NO_HINT: "down > rows" => "down >= rows";
	"maze.c" "WA" NO_HINT: "\"%d\\n\", paths" => "\"1%d\\n\", paths";
	"maze.c" "WA" NO_HINT: "\"%d\\n\", paths" => "\"%d\\n\", -paths";
	"maze.c" "WA" NO_HINT: "\"%d\\n\", paths" => "\"paths: %d\\n\", paths + 1";
	"maze.c" "WA" NO_HINT: "scanf(" => "\n#ifndef ONLINE_JUDGE\nfreopen(\"maze.in\", \"r\", stdin);\n#endif\nscanf(", "paths++" => "paths = 0";
	"maze.c" "CE" NO_HINT: "paths++;" => "paths++ /* 加一；\u{a0} */";
	"frog_maze.c" "WA" NO_HINT: "way < 4" => "way < 3";
	"frog_maze.c" "RE" NO_HINT: "return 0" => "*(volatile int *)8 = 1; return 0";
	"knight_paths.c" "WA" NO_HINT: "x < 0" => "x < 1";
	"permutations.c" "WA" NO_HINT: "int digit = 1; digit <= length; digit++" => "int digit = length; digit; digit--";
	"permutations.c" "WA" NO_HINT: "search(1);" => "if (length != 9) search(1);";
	"grid_tours.c" "WA" NO_HINT: "== 49" => "== 48";
	"grid_tours.c" "WA" NO_HINT: "result:" => "";
	"tempter_of_the_bone.c" "WA" NO_HINT: "escaped ?" => "1 ?";
	"tempter_of_the_bone.c" "WA" NO_HINT: "grid[down][across] = cell;" => "";
	"tempter_of_the_bone.c" "WA" NO_HINT: "steps >= seconds" => "steps >= seconds || steps > 33";
	"tempter_of_the_bone.c" "WA" NO_HINT: " || cell == 'X'" => " || (cell == 'X' && steps < 1)", "if (steps >= seconds)" => "if (steps >= seconds || steps > 6)";
	"tempter_of_the_bone.c" "RE" NO_HINT: "return 0" => "return 1";
	"tempter_of_the_bone.c" "WA" NO_HINT: "return 0" => "puts(\"NO\"); return 0";
	"tempter_of_the_bone.py" "RE" NO_HINT: "        break" => "        input()\n        break";
};

fn assert_diagnosed(programs: &[Wrong]) {
	let folder = Folder::create();
	for (index, wrong) in programs.iter().enumerate() {
		let source = edited(wrong.program, wrong.edits);
		let as_cpp = if source.contains("namespace") { "pp" } else { "" };
		folder.write(format!("class/{index}/{}{as_cpp}", wrong.program), source);
	}
	judge(&folder, "class class --csv marks.csv --feedback letters --time-limit 1 --memory-limit 64").expect(0, &[]);
	let verdicts = verdicts(&folder);
	let complaint = |(index, wrong): (usize, &Wrong)| {
		let letter = folder.read(&format!("letters/{index}.md"));
		let hint = letter.lines().find(|line| line.starts_with("Hint: ")).unwrap_or(NO_HINT);
		let (verdict, explained) = (&verdicts[&index.to_string()], letter.contains("Input:") || wrong.verdict == "CE");
		let as_declared =
			verdict == wrong.verdict && hint.contains(wrong.hint) && hint.is_empty() == wrong.hint.is_empty();
		(!as_declared || !explained).then(|| format!("{} {:?}: {verdict} {hint}", wrong.program, wrong.edits))
	};
	let complaints: Vec<String> = programs.iter().enumerate().filter_map(complaint).collect();
	assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn mistakes_in_the_search_are_named() {
	assert_diagnosed(IN_THE_SEARCH);
}

#[test]
fn mistakes_around_the_search_are_named() {
	assert_diagnosed(AROUND_THE_SEARCH);
}

#[test]
fn unknown_bugs_get_only_a_counterexample() {
	assert_diagnosed(UNKNOWN);
}

#[test]
fn right_programs_are_accepted_without_a_hint() {
	let folder = Folder::create();
	for entry in std::fs::read_dir(repository("tests/programs")).unwrap() {
		let name = entry.unwrap().file_name().into_string().unwrap();
		folder.write(format!("class/{}/{name}", name.split_once('.').unwrap().1), edited(&name, &[]));
	}
	for problem in PROBLEMS {
		folder.write(format!("class/rust/{problem}.rs"), read(&format!("src/bin/{problem}.rs")));
		let habits = [
			[
				"#include <stdio.h>",
				"#include <bits/stdc++.h> // 万能头；\nusing namespace std;\n#define search explore",
			],
			["int main(void) {", "int main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"data.in\", \"r\", stdin);\n#endif\n"],
			["return 0;", "system(\"pause\"); return 0;"],
		];
		folder.write(format!("class/cpp/{problem}.cpp"), edited(&format!("{problem}.c"), &habits));
	}
	let outcome = judge(&folder, "class class --csv marks.csv");
	assert!(!outcome.expect(0, &["read those sources"]).stdout.contains("reteach"));
	let counts: Vec<usize> = verdicts(&folder).values().map(|verdicts| verdicts.matches("AC").count()).collect();
	assert_eq!(counts, [6, 6, 5, 6], "{}", outcome.stdout);
}
