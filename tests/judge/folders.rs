//! `judge class`: who handed in what, and the table, the CSV and the letters.

use crate::support::{run, Folder};
use crate::{command, edited, judge, program, verdicts, with_one_case};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

/// Does not compile, which is the quickest way to be marked.
const BROKEN: &str = "?";

fn make_old(folder: &Folder, path: &str) {
	run(Command::new("touch").args(["-d", "2020-01-01"]).arg(folder.path(path)), "").expect(0, &[]);
}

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
	folder.write("class/café/maze.c", BROKEN);
	let before = listing(&folder);
	assert!(!judge(&folder, "class class --csv marks.csv").expect(0, &[]).stdout.contains("not marked"));
	assert_eq!(listing(&folder), before);
	let csv = folder.read("marks.csv");
	let columns: Vec<&str> = csv.lines().next().unwrap().split(',').collect();
	let encoded = ["学生丙", "café", "odd\\xff"].map(|pupil| (pupil, pupil, "maze"));
	for (path, pupil, problem) in names.into_iter().chain(encoded) {
		let row =
			csv.lines().find(|line| line.starts_with(&format!("{pupil},"))).unwrap_or_else(|| panic!("{path}\n{csv}"));
		assert_eq!(row.split(',').position(|field| field == "CE").map(|at| columns[at]), Some(problem), "{path}");
	}
}

#[test]
fn no_file_is_passed_over_in_silence() {
	let folder = with_one_case();
	let strays = ["a/trombone.c", "a/maze (1).c", "notes.txt", "frog_maze.c", "a/maze bone.c", "迷宫 作业 (1).c"];
	let products = ["a/maze.exe", "a/maze.dev", "a/Makefile.win", "a/.hidden"];
	strays.iter().chain(&products).for_each(|name| drop(folder.write(format!("class/{name}"), BROKEN)));
	make_old(&folder, "class/a/maze (1).c");
	let right = folder.write("class/a/订正/maze.c", program(""));
	folder.write("class/a/maze (2).c", "");
	folder.write("class/a/maze/build/probe.c", BROKEN);
	std::fs::create_dir(folder.path("class/b")).unwrap();
	std::os::unix::fs::symlink(right, folder.path("class/b/maze.c")).unwrap();
	std::fs::create_dir(folder.path("class/c")).unwrap();
	let outcome = judge(&folder, "class class --cases cases --csv marks.csv");
	outcome.expect(0, &strays).expect(0, &["marked a/订正/maze.c instead", "b/maze.c: not marked: a link"]);
	outcome.expect(0, &["left aside: 4 (.dev .exe .hidden .win)", "No work found yet:\n  c\n"]);
	let rows = "a,AC,100,100\r\nb,UNMARKED,0,0\r\nc,MISSING,0,0\r\n";
	assert_eq!(folder.read("marks.csv"), format!("\u{feff}pupil,maze,maze_score,total\r\n{rows}"));
}

#[test]
fn an_unnamed_program_is_placed_by_its_answers_and_then_by_its_number() {
	let folder = Folder::create();
	let (maze, permutations) = (edited("maze.c", &[]), edited("permutations.c", &[]));
	let prompting = format!("print('n?')\n{}", edited("permutations.py", &[]));
	for (path, source) in [
		("a/T1.c", permutations.as_str()),
		("a/T2.c", &maze),
		("b/未命名1.py", &prompting),
		("c/例2.c", BROKEN),
		("d/x.c", BROKEN),
		("e/迷宫.docx", ""),
	] {
		folder.write(format!("class/{path}"), source);
	}
	let outcome = judge(&folder, "class class --problem maze --problem perm --csv marks.csv");
	outcome.expect(0, &["a/T2.c: marked as maze, since it gives", "c/例2.c: marked as permutations, which is a guess"]);
	let rows =
		"a,AC,100,AC,100,200 b,MISSING,0,WA,0,0 c,MISSING,0,CE,0,0 d,UNMARKED,0,UNMARKED,0,0 e,UNMARKED,0,MISSING,0,0";
	assert_eq!(folder.read("marks.csv").lines().skip(1).collect::<Vec<_>>().join(" "), rows);
	judge(&folder, "class class --problem maze").expect(0, &["a/T2.c: marked as maze", "a/T1.c: not marked"]);
	judge(&folder, "check class/a/T2.c").expect(0, &["marked as maze", "AC"]);
	judge(&folder, "hunt class/b/未命名1.py").expect(1, &["marked as permutations"]);
	judge(&folder, "check class/d/x.c").expect(2, &["--problem"]);
}

#[test]
fn a_judges_number_sets_the_bounds_if_most_pupils_use_it() {
	let folder = Folder::create();
	["a/P1605.c", "b/p1605/main.c"].iter().for_each(|path| drop(folder.write(format!("class/{path}"), BROKEN)));
	let (wider, arguments) = ("use --problem P1605", "class class --feedback letters");
	assert!(!judge(&folder, arguments).expect(0, &["maze is marked within"]).stdout.contains(wider));
	assert!(folder.read("letters/a.md").contains("P1605"));
	["c", "d", "e"].iter().for_each(|pupil| drop(folder.write(format!("class/{pupil}/maze.c"), BROKEN)));
	judge(&folder, arguments).expect(0, &[wider]);
}

#[test]
fn a_teachers_own_problems_are_recognised_alike() {
	let folder = Folder::create();
	for problem in ["a", "b", "八皇后"] {
		folder.write(format!("cases/{problem}/1.in"), "");
		folder.write(format!("cases/{problem}/1.out"), if problem == "b" { "no" } else { "ok" });
	}
	for path in ["pupil_a/b/b.c", "pupil_b/a/a.c", "pupil_c_a.c", "学生甲八皇后.c"] {
		folder.write(format!("class/source/{path}"), program(""));
	}
	judge(&folder, "class class --cases cases --csv marks.csv").expect(0, &[]);
	let rows = [
		"\u{feff}pupil,a,a_score,b,b_score,八皇后,八皇后_score,total",
		"pupil_a,MISSING,0,WA,0,MISSING,0,0",
		"pupil_b,AC,100,MISSING,0,MISSING,0,100",
		"pupil_c,AC,100,MISSING,0,MISSING,0,100",
		"学生甲,MISSING,0,MISSING,0,AC,100,100",
	];
	assert_eq!(Vec::from_iter(folder.read("marks.csv").lines()), rows);
}

#[test]
fn the_report_ends_with_doubts_and_copies() {
	let folder = with_one_case();
	folder.write("class/学生甲_maze_2301.c", program("int count = 0; count++;"));
	folder.write("class/学生甲_maze_2302.c", program("int count = 1; count++;"));
	folder.write("class/学生乙_maze.c", program("int n=0; /* mine */\nn ++;"));
	let outcome = judge(&folder, "class class --cases cases");
	outcome.expect(0, &["学生甲_2301 and 学生甲_2302 are kept as separate rows"]);
	outcome.expect(0, &["(no mark was changed):\n  maze: 学生乙, 学生甲_2301\n"]);
}

#[test]
fn a_numbered_list_of_pupils_is_not_in_doubt() {
	let folder = with_one_case();
	for number in 1..=9 {
		folder.write(format!("class/选手0{number}/maze.c"), BROKEN);
	}
	let outcome = judge(&folder, "class class --cases cases");
	outcome.expect(0, &["选手01", "选手09"]);
	assert!(!outcome.stdout.contains("may be one pupil"), "{}", outcome.stdout);
}

#[test]
fn what_may_be_another_pupils_or_a_newer_version_is_left_for_the_teacher() {
	let folder = with_one_case();
	let programs = ["pp/one/maze.c", "pp/other/perm.c", "1班/学甲/maze.c", "2班/学甲/maze.c", "Makefile作业/maze.c"];
	programs.iter().chain(&["学乙/maze.c", "学乙/订正.zip", "学丙.exe"]).for_each(|path| {
		folder.write(format!("class/{path}"), BROKEN);
	});
	let arguments = "class class --problem maze --cases cases";
	let said = [
		"pp/one/maze.c, pp/other/perm.c: counted as pp's, but",
		"学乙/订正.zip: not marked",
		"学丙.exe: not marked",
		"\nMakefile作业 ",
	];
	judge(&folder, arguments).expect(0, &said);
	folder.write("roster.txt", "学甲、学乙");
	judge(&folder, &format!("{arguments} --roster roster.txt")).expect(0, &["counted as 学甲's, but"]);
}

#[test]
fn one_bad_name_or_output_loses_nothing_else() {
	let (folder, longest) = (with_one_case(), "x".repeat(255));
	for pupil in ["a", "b", &longest] {
		folder.write(format!("class/{pupil}/maze.c"), program(""));
	}
	folder.write(format!("class/a/{}maze.c", "d/".repeat(20)), BROKEN);
	run(Command::new("mkfifo").arg(folder.path("class/b/pipe.c")), "").expect(0, &[]);
	judge(&folder, "class class --cases cases --csv class/old.csv --feedback class/old").expect(0, &["deep", "pipe.c"]);
	std::fs::create_dir_all(folder.path("letters/a.md")).unwrap();
	judge(&folder, "class class --cases cases --csv marks.csv --feedback letters").expect(2, &["letters/a.md"]);
	assert_eq!(Vec::from_iter(verdicts(&folder).into_values()), ["AC"; 3]);
	assert!(folder.read(&format!("letters/{}.md", &longest[..240])).contains("AC"));
}

#[test]
fn with_one_problem_set_an_unnamed_file_is_taken_for_it() {
	let folder = with_one_case();
	["a/main.c", "b.c", "c/bone.c"].iter().for_each(|name| drop(folder.write(format!("class/{name}"), program(""))));
	judge(&folder, "class class --problem 迷宫 --cases cases --csv marks.csv")
		.expect(0, &["marked as maze", "not asked for"]);
	assert_eq!(Vec::from_iter(verdicts(&folder).into_values()), ["AC", "AC", ""]);
	judge(&folder, "class class --problem maze --problem bone --cases cases").expect(2, &["cases/bone is missing"]);
	judge(&folder, "class cases").expect(2, &["found no programs"]);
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
fn a_letter_is_about_one_pupil_and_in_either_language() {
	let folder = with_one_case();
	folder.write("class/pupil_a/maze.c", program(""));
	folder.write("class/pupil_b/maze.java", "");
	let arguments = "class class --cases cases --csv marks.csv --feedback class/letters";
	judge(&folder, arguments).expect(0, &[]);
	let (letter, english_csv) = (folder.read("class/letters/pupil_b.md"), folder.read("marks.csv"));
	assert!(
		letter.contains("UNMARKED") && letter.contains("(.java): not marked") && !letter.contains("_a"),
		"{letter}"
	);

	run(command(&folder, arguments).env("LC_ALL", "zh_CN.UTF-8"), "").expect(0, &["需要核对", "总分"]);
	assert!(folder.read("class/letters/pupil_b.md").contains("只能批改源文件"));
	judge(&folder, "class class --cases cases --csv marks.csv").expect(0, &[]);
	assert_eq!(folder.read("marks.csv"), english_csv);
}
