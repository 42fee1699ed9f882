//! A teacher's own problems: folders of pairs, checkers, and file I/O.

use crate::support::{repository, Folder};
use crate::{edited, judge, program, rows_of};

/// Any two positive numbers that add up to the input are right.
const CHECKER: &str = r#"#include <stdio.h>
#include "verdicts.h"
int main(int count, char **files) {
	int sum, one, other;
	fscanf(fopen(files[1], "r"), "%d", &sum);
	if (fscanf(fopen(files[2], "r"), "%d%d", &one, &other) != 2) return WRONG_FORMAT;
	if (one > 0 && other > 0 && one + other == sum) return 0;
	fprintf(stderr, "wrong answer %d and %d", one, other);
	return 1;
}"#;

fn splitting(first: &str) -> String {
	program(&format!("int sum; scanf(\"%d\", &sum); printf(\"%d %d\\n\", {first}, sum - {first}); return 0;"))
}

fn with_checker() -> Folder {
	let folder = Folder::create();
	for (name, sum) in [("1", 90), ("2", 2), ("3", 7)] {
		folder.write(format!("data/拆分/{name}.in"), sum.to_string());
		folder.write(format!("data/拆分/{name}.ans"), format!("1 {}", sum - 1));
	}
	folder.write("data/拆分/checker.cpp", CHECKER);
	folder.write("data/verdicts.h", "#define WRONG_FORMAT 2\n");
	folder
}

#[test]
fn a_checker_accepts_any_right_answer() {
	let folder = with_checker();
	for (pupil, source) in
		[("a", splitting("1")), ("b", splitting("sum / 2")), ("c", splitting("7")), ("d", program(""))]
	{
		folder.write(format!("class/{pupil}/拆分.c"), source);
	}
	judge(&folder, "class class --cases data --csv marks.csv").expect(0, &["by its checker"]);
	let rows = "pupil,拆分,拆分_score,total\r\na,AC,100,100\r\nb,AC,100,100\r\nc,WA,33,33\r\nd,WA,0,0\r\n";
	assert_eq!(folder.read("marks.csv").trim_start_matches('\u{feff}'), rows);
	judge(&folder, "hunt class/c/拆分.c --cases data --save found.in").expect(1, &["wrong answer 7 and -5"]);
	assert_eq!(folder.read("found.in"), "2");
}

#[test]
fn a_checkers_own_failure_is_never_a_wrong_answer() {
	let folder = with_checker();
	folder.write("class/a/拆分.c", splitting("1"));
	let faults = [
		("int main() { return }", "does not compile"),
		("int main() { return 3; }", "exit status 3"),
		("int main() { __builtin_puts(\"0 points\"); }", "accepts any output"),
		("int main() { return 1; }", "rejects your own answer"),
		("int main() { __builtin_trap(); }", "it crashed"),
		("#include <stdio.h>\nint main() { fseek(stdout, 600 << 20, SEEK_SET); puts(\"far\"); }", "passed a limit"),
	];
	for (source, cause) in faults {
		folder.write("data/拆分/checker.cpp", source);
		judge(&folder, "class class --cases data --csv marks.csv").expect(2, &["checker.cpp", cause]);
		assert!(!folder.path("marks.csv").exists());
	}
}

#[test]
fn a_checker_that_one_output_crashes_leaves_only_that_cell_unmarked() {
	let folder = with_checker();
	let partial = "if (one == 0) __builtin_trap();\nif (one < 0) return fputs(\"partially correct (0)\", stderr) < 0;\nif (one > 0";
	folder.write("data/拆分/checker.cpp", CHECKER.replace("if (one > 0", partial));
	for (pupil, first) in [("a", "1"), ("b", "0"), ("c", "(-1)")] {
		folder.write(format!("class/{pupil}/拆分.c"), splitting(first));
	}
	judge(&folder, "class class --cases data --csv marks.csv --feedback letters")
		.expect(2, &["b/拆分.c: the checker", "it crashed"]);
	assert_eq!(rows_of(&folder, "marks.csv"), "a,AC,100,100 b,UNMARKED,0,0 c,WA,0,0");
	assert!(folder.read("letters/b.md").contains("UNMARKED") && !folder.read("letters/b.md").contains("checker.cpp"));
}

#[test]
fn folders_are_problems_beside_the_six_and_spare_ones_are_not() {
	let folder = Folder::create();
	for place in ["maze", "extra", "old", "maze/extra"] {
		folder.write(format!("data/{place}/1.in"), "1 2 0\n1 1 1 2\n");
		folder.write(format!("data/{place}/1.out"), "1\n");
	}
	folder.write("data/notes/readme.txt", "");
	folder.write("data/echo/testdata/input1.txt", "a  \n");
	folder.write("data/echo/testdata/output1.txt", "3\n");
	folder.write("class/a/maze_old_extra.c", edited("maze.c", &[]));
	folder.write("class/a/echo.py", "print(len(input()))");
	folder.write("class/a/frog.c", edited("frog_maze.c", &[]));
	judge(&folder, "class class --cases data --csv marks.csv").expect(0, &[]);
	let rows =
		"pupil,frog_maze,frog_maze_score,maze,maze_score,echo,echo_score,total\r\na,AC,100,AC,100,AC,100,300\r\n";
	assert_eq!(folder.read("marks.csv").trim_start_matches('\u{feff}'), rows);
	judge(&folder, "check class/a/echo.py --cases data/echo --problem 长度").expect(0, &["长度: "]);
}

#[test]
fn a_folder_that_cannot_be_used_is_refused_by_name() {
	for (file, words) in [
		("sum/2.in", "2.in has no answer"),
		("sum/2.in.txt", "2.in.txt has no answer"),
		("sum/chk.cc", "chk.cc"),
		("sum/sum_spj.exe", "sum_spj.exe"),
		("SUM/1.in", "two problems of one name"),
	] {
		let folder = Folder::create();
		let twin = file.strip_prefix("SUM").map(|_| "SUM/1.out");
		["sum/1.in", "sum/1.out", file]
			.into_iter()
			.chain(twin)
			.for_each(|name| drop(folder.write(format!("data/{name}"), "ok")));
		folder.write("class/a/sum.c", program(""));
		assert_eq!(judge(&folder, "class class --cases data").expect(2, &[words]).stdout, "");
	}
}

/// Each place gets one pair, whose answer is `ok`.
fn with_pairs_in(places: &[&str]) -> Folder {
	let folder = Folder::create();
	for place in places {
		folder.write(format!("data/{place}/1.in"), "1");
		folder.write(format!("data/{place}/1.out"), "ok");
	}
	folder
}

#[test]
fn a_folder_takes_all_the_names_of_the_problem_that_it_is_called() {
	let folder = with_pairs_in(&["全排列"]);
	folder.write("class/a/perm.c", program(""));
	judge(&folder, "class class --cases data").expect(0, &["pupil  全排列   total\na      AC"]);
	judge(&folder, "check class/a/perm.c --cases data --problem permutations").expect(0, &["data/全排列"]);
	judge(&folder, "class class --cases data --problem 全排列 --problem perm").expect(0, &["a      MISSING  WA"]);
	judge(&folder, "check class/a/perm.c --cases data --problem maze").expect(1, &["on the built-in cases"]);
}

#[test]
fn no_pair_or_checker_is_passed_over_in_silence() {
	let folder = with_pairs_in(&[".", "sum", "sum/subtask2"]);
	folder.write("problems.csv", "problem\nsum\n");
	folder.write("class/a/sum.c", program(""));
	folder.write("data/checker.cpp", "int main() { return 1; }");

	let unused =
		["on the cases in data/sum.", "lie in data itself are not used", "data/checker.cpp looks like a checker"];
	judge(&folder, "class class --cases data --settings problems.csv").expect(0, &unused);
	judge(&folder, "check class/a/sum.c --cases data --problem sum").expect(0, &["2 of 2 cases"]);
}

#[test]
fn a_spare_or_faulty_folder_beside_a_built_in_ones_takes_no_work_from_it() {
	let folder = with_pairs_in(&["maze", "test"]);
	folder.write("data/sum/1.in", "");
	folder.write("class/a/maze_test.c", program(""));
	folder.write("class/b/main.c", program(""));
	judge(&folder, "class class --cases data --csv marks.csv").expect(0, &["sum/1.in has no answer"]);
	assert!(folder.read("marks.csv").ends_with("pupil,maze,maze_score,total\r\na,AC,100,100\r\nb,AC,100,100\r\n"));
	folder.write("class/c/sum.c", program(""));
	judge(&folder, "class class --cases data").expect(2, &["sum/1.in has no answer"]);
}

#[test]
fn file_io_is_as_at_noip() {
	let folder = Folder::create();
	let opening = "\n#ifndef ONLINE_JUDGE\nfreopen(\"frog_maze.in\", \"r\", stdin); freopen(\"frog_maze.out\", \"w\", stdout);\n#endif\n";
	folder.write("frog.c", edited("frog_maze.c", &[["main(void) {", &format!("main(void) {{{opening}")]]));
	judge(&folder, "check frog.c --file-io").expect(0, &["reads frog_maze.in and writes frog_maze.out"]);
	judge(&folder, "check frog.c").expect(0, &[]);
	folder.write("frog.c", edited("frog_maze.c", &[]));
	judge(&folder, "check frog.c --file-io")
		.expect(1, &["score 0", "Hint: The program must read the file `frog_maze.in`"]);

	folder.write("data/sum/1.in", "");
	let answer = folder.write("data/sum/1.out", "ok");
	folder.write("sum.c", program(&format!("symlink({answer:?}, \"sum.out\");")));
	judge(&folder, "check sum.c --cases data --file-io").expect(1, &["wrote no sum.out"]);
}

#[test]
fn the_example_problem_is_marked_and_diagnosed() {
	let (folder, example) = (Folder::create(), repository("docs/example_problems"));
	std::os::unix::fs::symlink(example, folder.path("example")).unwrap();
	judge(&folder, "check example/queens.cpp --cases example").expect(1, &["Hint: line 12: One more statement"]);
	let fixed = folder
		.read("example/queens.cpp")
		.replace("rising[row + column] = false;", "rising[row + column] = falling[row - column + n] = false;");
	folder.write("queens.cpp", fixed);
	judge(&folder, "check queens.cpp --cases example").expect(0, &[]);
}
