//! A problem that is only a solution and a format, or a generator.

use crate::support::{read, run, Folder};
use crate::{judge, program, rows_of, with_files};
use std::process::Command;

const LIST: &str = "n\na[n]\n1 <= n <= 1000\n-10^9 <= a <= 10^9\n";
const CLASS: &str = "class class --cases sum --csv marks.csv --settings problems.csv";

/// Adds up a list, with these words before and inside its loop.
fn summing(total: &str, each: &str) -> String {
	format!(
		"#include <stdio.h>\n#include <assert.h>\nint main(void) {{\nint n, a; {total} sum = 0;\nscanf(\"%d\", &n);\n\
		for (int i = 0; i < n; i++) {{\nscanf(\"%d\", &a); {each}\nsum += a;\n}}\nprintf(\"%lld\\n\", (long long) sum);\n}}\n"
	)
}

fn right() -> String {
	summing("long long", "")
}

fn with_format() -> Folder {
	with_files(&[("sum/format.txt", LIST), ("sum/std.c", &right())])
}

#[test]
fn the_example_gets_a_small_input_and_the_faulty_line() {
	let folder = with_files(&[("knapsack.cpp", &read("docs/example_problems/knapsack.cpp"))]);
	for name in ["format.txt", "std.cpp"] {
		folder.write(format!("knapsack/{name}"), read(&format!("docs/example_problems/knapsack/{name}")));
	}
	let said = ["of 20 cases passed", "\n    1 2\n    1 1\n", "Hint: line 14: One small change"];
	judge(&folder, "check knapsack.cpp --cases knapsack").expect(1, &said);
}

#[test]
fn made_cases_count_beside_the_saved_ones_unless_the_scoring_is_stated() {
	let folder = with_format();
	folder.write("sum/1.in", "2\n1   2");
	folder.write("sum/1.out", "3");
	folder.write("class/a/sum.c", right());
	folder.write("class/b/sum.c", summing("long long", "if (a < 0) continue;"));
	judge(&folder, CLASS).expect(0, &["a      AC  100", "b      WA"]);
	for (table, rows) in [("made\nsum,0", "a,AC,100,100 b,AC,100,100"), ("subtasks\nsum,1:60", "a,AC,60,60 b,AC,60,60")]
	{
		folder.write("problems.csv", format!("problem,{table}\n"));
		judge(&folder, CLASS).expect(0, &[]);
		assert_eq!(rows_of(&folder, "marks.csv"), rows);
	}
	judge(&folder, "check class/b/sum.c --cases sum --settings problems.csv")
		.expect(0, &["    1\n    -1\n", "Caution:"]);
}

#[test]
fn a_fault_in_the_data_the_format_or_the_solution_stops_the_run() {
	let refusing = summing("long long", "assert(n < 0);");
	for (name, content, words) in [
		("1.in", "1\n2000000000\n", &["case 1 does not fit", "line 2", "format.txt"][..]),
		("format.txt", "n\na[n]\n1 <= n <= 9\n", &["format.txt: line 2", "1 <= a <= 100"]),
		("format.txt", "n\na[n]\n1 <= n, a <= 10^9\n", &["64 MiB"]),
		("std.c", "int main(void) { return 3; }", &["std.c fails on an input", "exit status 3"]),
		("std.c", &refusing, &["refuse all"]),
	] {
		let folder = with_format();
		folder.write(format!("sum/{name}"), content);
		folder.write("sum.py", "");
		judge(&folder, "check sum.py --cases sum").expect(2, words);
	}
}

#[test]
fn the_solution_is_doubted_too() {
	let folder = with_format();
	folder.write("sum/std.c", summing("int", ""));
	["a", "b"].iter().for_each(|pupil| drop(folder.write(format!("class/{pupil}/sum.c"), right())));
	judge(&folder, CLASS).expect(0, &["the sanitizers find a fault", "line 8", "2 agree with each other against"]);
	// One that fails a saved case makes none.
	folder.write("sum/1.in", "2\n1000000000 1000000000\n");
	folder.write("sum/1.out", "2000000000\n");
	folder.write("sum/std.c", summing("short", ""));
	judge(&folder, CLASS).expect(0, &["does not give the answer of these cases: 1"]);
	assert_eq!(rows_of(&folder, "marks.csv"), "a,AC,100,100 b,AC,100,100");
}

#[test]
fn a_hunt_needs_a_format_or_a_generator_that_varies() {
	let wrong = summing("long long", "if (a == 3) a++;");
	let folder =
		with_files(&[("sum/std.c", &right()), ("sum/1.in", "1 1"), ("sum/1.out", "1"), ("sum/mine.c", &wrong)]);
	judge(&folder, "hunt sum/mine.c --cases sum").expect(2, &["format.txt or gen.cpp"]);
	let generator =
		|body: &str| format!("#include <stdio.h>\n#include <stdlib.h>\nint main(int n, char **words) {{ {body} }}");
	folder.write("sum/gen.c", generator(""));
	judge(&folder, "hunt sum/mine.c --cases sum").expect(2, &["gen.c prints nothing"]);
	folder.write("sum/gen.c", generator("puts(\"1 2\");"));
	judge(&folder, "hunt sum/mine.c --cases sum").expect(2, &["gen.c repeats itself"]);
	folder.write("sum/gen.c", generator("srand(atoi(words[1])); printf(\"2\\n%d %d\\n\", rand() % 9, rand() % 99);"));
	judge(&folder, "sum/mine.c").expect(1, &["The smallest failing input", "Hint: line 7"]);
	judge(&folder, "check sum/mine.c --cases sum").expect(0, &["1 of 1 case"]);
	folder.write("sum/format.txt", LIST);
	judge(&folder, "hunt sum/mine.c --cases sum --save found.in").expect(1, &[]);
	assert_eq!(folder.read("found.in"), "1\n3\n");
}

#[test]
fn data_is_written_once_never_over_the_teachers_and_its_gaps_are_named() {
	let folder = with_files(&[("sum/std.c", &right()), ("sum/made_01.in", "1\n5\n"), ("sum/made_01.out", "5\n")]);
	judge(&folder, "data sum").expect(0, &["No case notices", "int n, a; int sum = 0;", "Describe the input"]);
	folder.write("sum/format.txt", folder.read("sum/format.txt") + LIST);
	let outcome = judge(&folder, "./sum");
	outcome.expect(0, &["n: 1 to 1000, of 1 to 1000", "a: -1000000000 to 1000000000, of", "Pairs written"]);
	assert!(!outcome.stdout.contains("int sum") && folder.read("sum/made_01.in") == "1\n5\n");
	for number in 2..=21 {
		let [input, answer] = ["in", "out"].map(|side| folder.read(&format!("sum/made_{number:02}.{side}")));
		let sum: i64 = input.split_whitespace().skip(1).map(|word| word.parse::<i64>().unwrap()).sum();
		assert_eq!(answer, format!("{sum}\n"));
	}
	assert!(!judge(&folder, "data sum").expect(0, &["Made now: 0."]).stdout.contains("Pairs written"));
}

#[test]
fn an_export_has_the_made_cases_and_a_validator_from_the_format() {
	let folder = with_format();
	judge(&folder, "export sum --cases sum --format kattis --to out").expect(0, &[]);
	let compile = ["out/sum/input_validators/format.rs", "--edition", "2021", "-o", "validator"];
	run(Command::new("rustc").args(compile).current_dir(&folder.0), "").expect(0, &[]);
	for (input, status) in [(folder.read("out/sum/data/secret/20.in").as_str(), 42), ("2\n1\n", 43), ("0\n", 43)] {
		run(&mut Command::new(folder.path("validator")), input).expect(status, &[]);
	}
}

#[test]
fn a_class_with_the_teachers_solution_in_it_is_still_a_class() {
	let folder = with_files(&[("class/std.py", ""), ("class/a/maze.py", "?"), ("class/a/maze.in", "1")]);
	judge(&folder, "./class").expect(0, &["CE"]);
	assert!(!folder.path("class/format.txt").exists());
}

#[test]
fn a_board_of_one_row_is_among_the_made_cases_and_is_drawn() {
	let reading = "int n, m, c, open = 1; scanf(\"%d%d\", &n, &m); while ((c = getchar()) != EOF) open &= c != '#';";
	let folder = with_files(&[
		("grid/open/format.txt", "n m\nrepeat n\n    row\n1 <= n, m <= 50\nrow: length m of .#\nrow: one S, one T\n"),
		("grid/open/std.c", &program(&format!("{reading} printf(\"%d\", open);"))),
		("open.c", &program(&format!("{reading} printf(\"%d\", open && n > 1);"))),
	]);
	judge(&folder, "check open.c --cases grid").expect(1, &["    1 2\n", "As a board"]);
}
