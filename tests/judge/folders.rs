//! `judge class`: who handed in what, and the table, the CSV and the letters.

use crate::support::{read, repository, run, Folder};
use crate::{command, edited, judge, program, verdicts, with_one_case};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

/// Does not compile, which is the quickest way to be marked.
const BROKEN: &str = "?";

fn listing(folder: &Folder) -> String {
	run(Command::new("ls").args(["-lAR", "--full-time"]).arg(folder.path("class")), "").stdout
}

#[test]
fn problems_are_recognised_however_they_are_named() {
	let names = [
		("1/迷宫 作业.c", "1", "maze"),
		("2/骨头的诱惑 (1).c", "2", "tempter_of_the_bone"),
		("3/maze.c.txt", "3", "maze"),
		("4/My Frog-Maze.c", "4", "frog_maze"),
		("5/p1605.c", "5", "maze"),
		("6/HDU 1010/src/main.c", "6", "tempter_of_the_bone"),
		("7/frog_maze/maze.c", "7", "frog_maze"),
		("8/myKnight2.c", "8", "knight_paths"),
		("9/蛙蛙走迷宫.c", "9", "frog_maze"),
		("10/Ｐ１６４４.c", "10", "knight_paths"),
		("maze/全排列.c", "maze", "permutations"),
		("pupil_a_frog_maze.c", "pupil_a", "frog_maze"),
		("knight_maze.c", "knight", "maze"),
		("1644_grid_tours.c", "1644", "grid_tours"),
		("学生甲_作业 全排列.c", "学生甲", "permutations"),
		("bone-学生乙.c", "学生乙", "tempter_of_the_bone"),
		("11/骨头的诱惑/maze.c", "11", "tempter_of_the_bone"),
		("12/迷宫/全排列.c", "12", "permutations"),
		("13_hdu1010_骨头的诱惑.c", "13", "tempter_of_the_bone"),
		("14_作业_迷宫 (1).c", "14", "maze"),
		("15（迷宫）.c", "15", "maze"),
		("P1605_迷宫_16 (2).c", "16", "maze"),
		("1010_bone.c", "1010", "tempter_of_the_bone"),
	];
	let folder = Folder::create();
	names.iter().for_each(|(path, ..)| drop(folder.write(format!("class/{path}"), BROKEN)));
	folder.write(OsStr::from_bytes(b"class/\xd1\xa7\xc9\xfa\xb1\xfb/\xc3\xd4\xb9\xac.c"), BROKEN);
	folder.write(OsStr::from_bytes(b"class/odd\xff/maze.c"), BROKEN);
	folder.write(OsStr::from_bytes(b"class/\xd0\xa1\xc3\xa8/maze.c"), BROKEN);
	folder.write("class/café/maze.c", BROKEN);
	let before = listing(&folder);
	assert!(!judge(&folder, "class class --csv marks.csv").expect(0, &[]).stdout.contains("not marked"));
	assert_eq!(listing(&folder), before);
	let csv = folder.read("marks.csv");
	let columns: Vec<&str> = csv.lines().next().unwrap().split(',').collect();
	let encoded = ["学生丙", "小猫", "café", "odd\\xff"].map(|pupil| (pupil, pupil, "maze"));
	for (path, pupil, problem) in names.into_iter().chain(encoded) {
		let row =
			csv.lines().find(|line| line.starts_with(&format!("{pupil},"))).unwrap_or_else(|| panic!("{path}\n{csv}"));
		assert_eq!(row.split(',').position(|field| field == "CE").map(|at| columns[at]), Some(problem), "{path}");
	}
}

#[test]
fn no_file_is_passed_over_in_silence() {
	let folder = with_one_case();
	let strays =
		["a/trombone.c", "a/maze.exe", "a/.hidden", "a/maze (1).c", "notes.txt", "frog_maze.c", "a/maze bone.c"];
	strays.iter().for_each(|name| drop(folder.write(format!("class/{name}"), BROKEN)));
	run(Command::new("touch").args(["-d", "2020-01-01"]).arg(folder.path("class/a/maze (1).c")), "").expect(0, &[]);
	let right = folder.write("class/a/maze.c", program(""));
	folder.write("class/a/maze (2).c", "");
	folder.write("class/a/maze/build/probe.c", BROKEN);
	folder.write("class/迷宫 作业 (1).c", BROKEN);
	std::fs::create_dir(folder.path("class/b")).unwrap();
	std::os::unix::fs::symlink(right, folder.path("class/b/maze.c")).unwrap();
	let outcome = judge(&folder, "class class --cases cases --csv marks.csv");
	outcome.expect(0, &strays).expect(0, &["marked a/maze.c instead", "b/maze.c: not marked: a link"]);
	assert_eq!(folder.read("marks.csv"), "\u{feff}pupil,maze,maze_score,total\r\na,AC,100,100\r\nb,MISSING,0,0\r\n");
}

#[test]
fn with_one_problem_set_an_unnamed_file_is_taken_for_it() {
	let folder = with_one_case();
	["a/main.c", "b.c", "c/bone.c"].iter().for_each(|name| drop(folder.write(format!("class/{name}"), program(""))));
	judge(&folder, "class class --problem 迷宫 --cases cases --csv marks.csv")
		.expect(0, &["marked as maze", "not asked for"]);
	assert_eq!(Vec::from_iter(verdicts(&folder).into_values()), ["AC", "AC", ""]);
	judge(&folder, "class class --problem maze --problem bone --cases cases").expect(2, &["cases/maze is missing"]);
	judge(&folder, "class cases").expect(2, &["found no programs", "1.in"]);
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
	let folder = Folder::create();
	for pupil in ["=1+1", "@a", " -b", "c,\"d\""] {
		folder.write(format!("class/{pupil}/maze.c"), BROKEN);
	}
	judge(&folder, "class class --csv marks.csv").expect(0, &[]);
	let rows = "' -b,CE,0,0\r\n'=1+1,CE,0,0\r\n'@a,CE,0,0\r\n\"c,\"\"d\"\"\",CE,0,0\r\n";
	assert_eq!(folder.read("marks.csv").split_once('\n').unwrap().1, rows);
}

#[test]
fn an_old_csv_outlasts_a_failed_run_and_a_bad_path_is_reported_first() {
	let folder = Folder::create();
	folder.write("class/a/maze.c", BROKEN);
	folder.write("marks.csv", "old");
	run(command(&folder, "class class --csv marks.csv").env("CC", "false"), "").expect(2, &["empty program"]);
	assert_eq!(folder.read("marks.csv"), "old");
	for option in ["--csv nowhere/marks.csv", "--csv class", "--feedback marks.csv"] {
		run(command(&folder, &format!("class class {option}")).env("CC", "false"), "").expect(2, &["cannot write"]);
	}
	judge(&folder, "class class --csv class/a/maze.c").expect(2, &["will not be overwritten"]);
}

#[test]
fn precompiled_headers_change_no_verdict() {
	let folder = with_one_case();
	let main = "int main() { std::cout << \"ok\"; }";
	let sources = [
		format!("#include <iostream>\n{main}"),
		format!("// note\n#include<iostream>\n#include <iostream>\n{main}"),
		format!("#include <iostream>\nusing namespace std;\nint map;\n{main}"),
		format!("#include <iostream>\nstd::map<int, int> undeclared;\n{main}"),
		format!("#define cout clog\n#include <iostream>\n{main}"),
	];
	sources.iter().zip(1..).for_each(|(source, pupil)| drop(folder.write(format!("class/{pupil}/tours.cpp"), source)));
	judge(&folder, "class class --cases cases --csv marks.csv").expect(0, &[]);
	assert_eq!(Vec::from_iter(verdicts(&folder).into_values()), ["AC", "AC", "AC", "CE", "WA"]);
}

#[test]
fn letters_and_reteaching_in_both_languages() {
	let folder = Folder::create();
	for pupil in ["pupil_a", "pupil_b"] {
		folder.write(format!("class/{pupil}/maze.c"), edited("maze.c", &[["used[start_row][start_column] = 1;", ""]]));
	}
	let outcome = judge(&folder, "class class --csv marks.csv --feedback class/letters");
	assert!(outcome.expect(0, &[]).stdout.ends_with("2 pupils did not mark the start (maze)\n"));
	let (letter, english_csv) = (folder.read("class/letters/pupil_a.md"), folder.read("marks.csv"));
	assert!(letter.contains("WA") && letter.contains("As a board") && !letter.contains("_b"), "{letter}");

	let chinese =
		run(command(&folder, "class class --csv marks.csv --feedback class/letters").env("LC_ALL", "zh_CN.UTF-8"), "");
	chinese.expect(0, &["2 名学生没有标记起点", "总分"]);
	assert!(folder.read("class/letters/pupil_a.md").contains("提示：起点没有标记"));
	assert_eq!(folder.read("marks.csv"), english_csv);
}

#[test]
fn the_readme_shows_the_example_class_as_it_is_marked() {
	let outcome = run(command(&Folder::create(), "class").arg(repository("docs/example_class")).current_dir("/"), "");
	assert!(read("README.md").contains(&outcome.expect(0, &["reteach"]).stdout), "{}", outcome.stdout);
}
