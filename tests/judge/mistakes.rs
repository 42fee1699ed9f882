//! Every usual mistake, as an edit to a right program, with the verdict and the cause that
//! a class's report must give it. That is without `--feedback`, so no edit is searched for.

use crate::support::{read, repository, run, Folder, PROBLEMS};
use crate::{edited, judge, verdicts};
use std::process::Command;

struct Wrong {
	program: &'static str,
	edits: &'static [[&'static str; 2]],
	verdict: &'static str,
	/// Words of the cause.
	cause: &'static str,
}

const UNEXPLAINED: &str = "unexplained";

macro_rules! wrong_programs {
	($($program:literal $verdict:literal $cause:tt: $($old:literal => $new:literal),+;)*) => {
		&[$(Wrong { program: $program, edits: &[$([$old, $new]),+], verdict: $verdict, cause: $cause }),*]
	};
}

const IN_THE_SEARCH: &[Wrong] = wrong_programs! {
	"maze.c" "WA" "did not mark the start": "used[start_row][start_column] = 1;" => "";
	"maze.c" "WA" "did not mark the start": "used[start_row][start_column] = 1;" => "", "wall[22][22], used[22][22]" => "spare[999], wall[7][7], used[7][7], more[999]";
	"maze.c" "WA" "start to be (1, 1)": "used[start_row][start_column] = 1;" => "start_row = start_column = used[1][1] = 1;";
	"maze.c" "WA" "start to be (1, 1)": "search(start_row, start_column)" => "search(1, 1)";
	"maze.py" "WA" "start to be (1, 1)": "count(start_row, start_column)" => "count(1, 1)";
	"maze.c" "WA" "before the obstacle": "if (wall[row][column]) return;" => "", "paths++; return; }" => "paths++; return; } if (wall[row][column]) return;";
	"maze.py" "WA" "before the obstacle": "    if not (1" => "    if (row, column) == (finish_row, finish_column):\n        return 1\n    if not (1";
	"maze.c" "WA" "columns by N": "across > columns" => "across > rows";
	"maze.py" "WA" "columns by N": "column <= columns" => "column <= rows";
	"maze.c" "WA" "never undid": "used[down][across] = 0;" => "";
	"maze.py" "WA" "never undid": "    free[row][column] = True\n" => "";
	"frog_maze.c" "WA" "only right and down": "way < 4" => "way < 2";
	"frog_maze.py" "WA" "only right and down": ", (0, -1), (-1, 0)" => "";
	"frog_maze.c" "WA" "never undid": "used[row][column] = 0;" => "";
	"knight_paths.c" "WA" "swapped the axes": "&goal_x, &goal_y" => "&goal_y, &goal_x";
	"permutations.py" "WA" "by swapping": "rest[:index] + rest[index + 1:]" => "(rest[:index] + rest[0] + rest[index + 1:])[1:]";
	"permutations.c" "WA" "spacing": "digits[index]);" => "digits[index]), putchar(' ');";
	// The digit 9 is marked in `length`, as the compiler might have arranged by chance.
	"permutations.c" "WA" "outside an array": "int length, digits[10], used[10];" => "struct { int used[9], length; } all; int digits[10];\n#define used all.used\n#define length all.length";
	"permutations.py" "RE" "IndexError": "def fill" => "used = [False] * 9\n\n\ndef fill", "    if not rest" => "    used[len(placed)] = True\n    if not rest";
	"grid_tours.c" "WA" "either side": "(!up && !down)" => "(!up || !down)";
	"grid_tours.c" "WA" "either side": "(!up && !down)" => "(!up || !down)", "(!left && !right)" => "(!left || !right)";
	"grid_tours.c" "TLE" "cheap prune": "if ((!up && !down) && left && right) return;" => "", "if ((!left && !right) && up && down) return;" => "";
	"tempter_of_the_bone.c" "WA" "arrival before T": "steps == seconds" => "steps <= seconds";
	"tempter_of_the_bone.py" "WA" "arrival before T": "dog == door and left == 0" => "dog == door";
	"tempter_of_the_bone.c" "WA" "shortest path": "void search" => "int best, near[9][9];\nvoid search", "if (steps == seconds) escaped = 1;" => "if (steps < best) best = steps;", "if (steps >= seconds) return;" => "if (near[row][column] <= steps) return; near[row][column] = steps;", "escaped = 0;" => "best = 99; for (int cell = 0; cell < 81; cell++) near[cell / 9][cell % 9] = 99;", "puts(escaped" => "puts(best == seconds";
	"tempter_of_the_bone.c" "WA" "did not mark the start": "grid[dog_row][dog_column] = 'X';" => "";
	"tempter_of_the_bone.py" "WA" "did not mark the start": "finish, ground, seconds" => "finish, ground | {start}, seconds";
	"tempter_of_the_bone.c" "WA" "kept the escaped flag": "escaped = 0;" => "";
	"tempter_of_the_bone.py" "WA" "kept the escaped flag": "while True" => "found = False\nwhile True", "    print(\"YES\" if possible and escapes(start, finish, ground, seconds)" => "    found = found or possible and escapes(start, finish, ground, seconds)\n    print(\"YES\" if possible and found";
	"tempter_of_the_bone.c" "WA" "off the board": "if (down < 1 || down > rows || across < 1 || across > columns) continue;" => "";
	"tempter_of_the_bone.py" "WA" "off the board": "while True" => "seen = {}\nwhile True", "    ground = {cell for cell, letter in cells" => "    seen.update(cells)\n    ground = {cell for cell, letter in seen";
	"tempter_of_the_bone.c" "WA" "off the board": "down < 1 || down > rows || across < 1 || across > columns" => "down < 0 || down > 8 || across < 0 || across > 8", "cell == 0 || " => "";
	"tempter_of_the_bone.c" "TLE" "parity prune": "if (parity == 0) " => "";
	"tempter_of_the_bone.c" "TLE" "on after success": " && !escaped" => "";
};

const AROUND_THE_SEARCH: &[Wrong] = wrong_programs! {
	"tempter_of_the_bone.c" "WA" "letter case": "\"YES\" : \"NO\"" => "\"Yes\" : \"No\"";
	"grid_tours.c" "WA" "letter case": "result:" => "Result:";
	"grid_tours.c" "WA" "spacing": "result:" => "result: ";
	"tempter_of_the_bone.py" "WA" "spacing": "\"NO\")" => "\"NO\", end=\" \")";
	"maze.c" "WA" "prompt": "scanf(" => "printf(\"\\xc7\\xeb\\xca\\xe4\\xc8\\xeb:\"); scanf(";
	"maze.py" "WA" "prompt": "wall_column = map(int, input(" => "wall_column = map(int, input(\"obstacle: \"", "input(" => "input(\"N M T: \"";
	"maze.c" "WA" "prompt": "wall[row][column] = 1;" => "wall[row][column] = 1; printf(\"obstacle %d: \", index);";
	"knight_paths.c" "WA" "words around": "\"%d\\n\", routes" => "\"共有%d种方案\", routes";
	"maze.c" "WA" "words around": "\"%d\\n\", paths" => "\"paths: %d\\n\", paths + 1";
	"permutations.py" "WA" "prompt": "input(" => "input(\"请输入 n（1-9）：\"";
	"tempter_of_the_bone.py" "WA" "words around": "input(" => "input(\"N M T? \"";
	"knight_paths.c" "WA" "freopen": "scanf(" => "freopen(\"knight.in\", \"r\", stdin); scanf(";
	"permutations.c" "WA" "freopen": "scanf(" => "freopen(\"perm.out\", \"w\", stdout); scanf(";
	"knight_paths.py" "RE" "freopen": "input()" => "open(\"knight.in\").read()";
	"frog_maze.c" "RE" "overflowed the stack": "used[row][column] = 1;" => "";
	"frog_maze.py" "RE" "overflowed the stack": " or (row, column) in path" => "";
	"tempter_of_the_bone.c" "WA" "more after the answer": " == 3 && rows" => " == 3";
	"tempter_of_the_bone.py" "RE" "stopped with": "    if rows == 0:\n        break\n" => "";
	"maze.c" "CE" "full-width": "paths++;" => "paths++；";
	"maze.py" "CE" "full-width": "-> int:" => "-> int：";
	"maze.c" "CE" "invisible": "int main" => "int\u{a0}main";
	"maze.py" "CE" "invisible": "-> int:" => "->\u{200b} int:";
	"maze.c" "CE" "name that the library": "#include <stdio.h>" => "#include <cstdio>\n#include <map>\nusing namespace std;\n#define wall map";
	"maze.c" "CE" "semicolon": "paths++;" => "paths++ /* 加一；\u{a0} */";
	"frog_maze.c" "RE" "bad address": "return 0" => "*(volatile int *)8 = 1; return 0";
	"grid_tours.c" "WA" "words of the output": "result:" => "";
	"tempter_of_the_bone.c" "RE" "exit status": "return 0" => "return 1";
	"tempter_of_the_bone.c" "WA" "more after the answer": "return 0" => "puts(\"NO\"); return 0";
	"tempter_of_the_bone.py" "RE" "more input": "        break" => "        input()\n        break";
};

/// A fault of form that fits any of the programs.
const PROMPT: Wrong =
	Wrong { program: "", edits: &[["main(void) {", "main(void) { puts(\"Input:\");"]], verdict: "WA", cause: "prompt" };

/// Other bugs, many of them next door to a usual one.
const UNKNOWN: &[Wrong] = wrong_programs! {
	// These two print what a usual mistake would, but their sources say otherwise.
	"maze.c" "WA" UNEXPLAINED: "paths++" => "paths = 1";
	"frog_maze.c" "WA" UNEXPLAINED: "paths++" => "paths = 1";
	"maze.c" "WA" UNEXPLAINED: "way < 4" => "way < 3";
	"maze.c" "WA" UNEXPLAINED: "down > rows" => "down >= rows";
	"maze.c" "WA" UNEXPLAINED: "\"%d\\n\", paths" => "\"1%d\\n\", paths";
	"maze.c" "WA" UNEXPLAINED: "\"%d\\n\", paths" => "\"%d\\n\", -paths";
	"maze.c" "WA" UNEXPLAINED: "scanf(" => "\n#ifndef ONLINE_JUDGE\nfreopen(\"maze.in\", \"r\", stdin);\n#endif\nscanf(", "paths++" => "paths = 0";
	"frog_maze.c" "WA" UNEXPLAINED: "way < 4" => "way < 3";
	"knight_paths.c" "WA" UNEXPLAINED: "x < 0" => "x < 1";
	"permutations.c" "WA" UNEXPLAINED: "int digit = 1; digit <= length; digit++" => "int digit = length; digit; digit--";
	"permutations.c" "WA" UNEXPLAINED: "search(1);" => "if (length != 9) search(1);";
	"grid_tours.c" "WA" UNEXPLAINED: "== 49" => "== 48";
	"tempter_of_the_bone.c" "WA" UNEXPLAINED: "escaped ?" => "1 ?";
	"tempter_of_the_bone.c" "WA" UNEXPLAINED: "grid[down][across] = cell;" => "";
	"tempter_of_the_bone.c" "WA" UNEXPLAINED: "steps >= seconds" => "steps >= seconds || steps > 33";
	"tempter_of_the_bone.c" "WA" UNEXPLAINED: " || cell == 'X'" => " || (cell == 'X' && steps < 1)", "if (steps >= seconds)" => "if (steps >= seconds || steps > 6)";
};

fn assert_diagnosed(programs: &[Wrong]) {
	let complaint = |wrong: &Wrong| {
		let (folder, source) = (Folder::create(), edited(wrong.program, wrong.edits));
		let as_cpp = if source.contains("namespace") { "pp" } else { "" };
		folder.write(format!("class/pupil/{}{as_cpp}", wrong.program), source);
		// A busy machine must not turn another verdict into TLE.
		let seconds = if wrong.verdict == "TLE" { 0.7 } else { 3.0 };
		let outcome = judge(&folder, &format!("class class --csv marks.csv --time-limit {seconds} --memory-limit 64"));
		let cause =
			outcome.expect(0, &[]).stdout.split("What to reteach:\n").nth(1).and_then(|rest| rest.lines().next());
		let verdict = &verdicts(&folder)["pupil"];
		let as_declared = verdict == wrong.verdict && cause.map_or(false, |cause| cause.contains(wrong.cause));
		(!as_declared).then(|| format!("{} {:?}: {verdict} {cause:?}", wrong.program, wrong.edits))
	};
	let complaints: Vec<String> = programs.iter().filter_map(complaint).collect();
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

/// Each program is one pupil of a single class.
#[test]
fn every_pair_of_usual_mistakes_gets_a_hint() {
	let (folder, mut pairs) = (Folder::create(), Vec::new());
	for program in ["maze.c", "frog_maze.c", "knight_paths.c", "tempter_of_the_bone.c"] {
		let is_usual = |wrong: &&Wrong| wrong.program == program && wrong.verdict == "WA";
		let mut usual: Vec<&Wrong> = IN_THE_SEARCH.iter().filter(is_usual).collect();
		usual.dedup_by_key(|wrong| wrong.cause);
		usual.push(&PROMPT);
		for (at, one) in usual.iter().enumerate() {
			let source = edited(program, one.edits);
			for other in usual[..at].iter().filter(|other| other.edits.iter().all(|[old, _]| source.contains(old))) {
				folder.write(
					format!("class/p{}/{program}", pairs.len()),
					edited(program, &[one.edits, other.edits].concat()),
				);
				pairs.push([one.cause, other.cause]);
			}
		}
	}
	let outcome = judge(&folder, "class class --time-limit 3 --memory-limit 64");
	assert!(pairs.len() > 25 && !outcome.expect(0, &[]).stdout.contains(UNEXPLAINED), "{pairs:?}\n{}", outcome.stdout);
}

#[test]
fn the_lessons_programs_compile_without_warnings_and_get_no_caution() {
	let folder = Folder::create();
	for problem in PROBLEMS {
		let source =
			folder.write(format!("class/lesson/{problem}.cpp"), read(&format!("samples/{problem}/lesson.cpp")));
		for standard in ["-std=c++98", "-std=c++14"] {
			let strict = [standard, "-Wall", "-Wextra", "-Wshadow", "-pedantic", "-Werror", "-fsyntax-only"];
			run(Command::new("g++").args(strict).arg(&source), "").expect(0, &[]);
		}
	}
	judge(&folder, "class class --csv marks.csv --feedback letters").expect(0, &[]);
	assert_eq!(verdicts(&folder)["lesson"], ["AC"; 6].join(" "));
	assert!(!folder.read("letters/lesson.md").contains("Caution"));
}

#[test]
fn unknown_bugs_are_counted_as_unexplained() {
	assert_diagnosed(UNKNOWN);
}

#[test]
fn right_programs_are_accepted() {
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
