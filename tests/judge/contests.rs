//! The table of problems, answers from the teacher's program, and data as other tools save it.

use crate::support::{repository, run, Folder};
use crate::{judge, program, rows_of};
use std::process::Command;

const CLASS: &str = "class class --cases data --settings problems.csv --csv marks.csv";

fn with_files(files: &[(&str, &str)]) -> Folder {
	let folder = Folder::create();
	files.iter().for_each(|(name, content)| drop(folder.write(name, content)));
	folder
}

#[test]
fn the_example_contest_needs_no_option_as_a_folder_or_an_archive() {
	let folder = Folder::create();
	run(Command::new("cp").arg("-r").arg(repository("docs/example_contest")).arg(folder.path("one")), "")
		.expect(0, &[]);
	run(Command::new("bsdtar").args(["-acf", "two.zip", "one"]).current_dir(&folder.0).env("LC_ALL", "C.UTF-8"), "")
		.expect(0, &[]);
	for (dropped, name) in [("./one", "one"), ("two.zip", "two")] {
		judge(&folder, dropped)
			.expect(0, &["apple: 100 points (default), 1 s (data), 128 MiB (data), apple.in / apple.out (data)"]);
		let rows = "学生丙,WA,25,MISSING,0,25 学生乙,WA,0,WA,80,80 学生甲,AC,100,AC,100,200";
		assert_eq!(rows_of(&folder, &format!("{name}-marks.csv")), rows);
	}
	assert!(folder
		.read("one-letters/学生乙.md")
		.contains("line 5: This opens `apple.ont`, but the file must be called `apple.out`"));
	assert!(rows_of(&folder, "one-problems.csv").starts_with("apple,,,,,,\"100 points"));
}

#[test]
fn each_problem_has_its_own_settings() {
	let folder = with_files(&[
		("data/pi1.in", "1"),
		("data/PI1.ANS", "pi 3.14159"),
		("data/pi2.in", "2"),
		("data/pi2.ans", "pi 3.2"),
		("data/copy.in1", "ok"),
		("data/copy.ou1", "ok"),
		("class/a/pi.py", "print('pi 3.1416')"),
		("class/a/copy.py", "open('apple.out', 'w').write(open('apple.in').read())"),
		("problems.csv", "problem,points,tolerance,file,seconds\nPI,75,1e-4,,0.5\ncopy,,,apple,\n"),
	]);
	judge(&folder, &format!("{CLASS} --time-limit 3")).expect(0, &["75 points (table), 0.5 s (table)", "3 s (option)"]);
	assert_eq!(rows_of(&folder, "marks.csv"), "a,AC,100,WA,37,137");
	let export = "export pi --cases data --settings problems.csv --to out --format";
	judge(&folder, &format!("{export} hydro")).expect(2, &["cannot carry a tolerance"]);
	judge(&folder, &format!("{export} kattis")).expect(0, &["cannot carry the 75 points"]);
	assert!(folder.read("out/pi/problem.yaml").contains("float_tolerance 0.0001"));
	for (row, words) in [
		("pi,,,,soon", "row 2: seconds: expected"),
		("pi,1,,,\ncopi,1,,,", "row 3: unknown problem 'copi'. Did you mean copy?"),
	] {
		folder.write("problems.csv", format!("problem,points,tolerance,file,seconds\n{row}\n"));
		judge(&folder, CLASS).expect(2, &[words]);
	}
}

#[test]
fn the_teachers_program_gives_the_answers_that_are_lacking() {
	let double = "print(12 // int(input()))";
	let folder = with_files(&[
		("data/sum/1.in", "3"),
		("data/sum/2.in", "4"),
		("data/sum/std.py", double),
		("class/a/sum.py", "print(4)"),
	]);
	judge(&folder, CLASS).expect(0, &["WA   50"]);
	folder.write("data/sum/2.out", "4");
	judge(&folder, CLASS).expect(0, &["AC  100", "std.py does not give the answer of these cases: 2."]);
	folder.write("data/sum/3.in", "0");
	judge(&folder, CLASS).expect(2, &["std.py fails on case 3"]);
}

#[test]
fn all_of_a_teachers_cases_count_within_the_limits_that_they_state() {
	let folder =
		with_files(&[("data/sum/config.yaml", "time: 100ms\nsubtasks:\n  - score: 30\n"), ("data/sum/9.out", "")]);
	for (name, is_slow) in
		[("sample/1", 0), ("secret/2", 1), ("secret/3", 1), ("secret/g/4", 0), ("secret/g/5", 0), ("extra/6", 1)]
	{
		folder.write(format!("data/sum/{name}.in"), is_slow.to_string());
		folder.write(format!("data/sum/{name}.ans"), "ok");
	}
	folder.write("class/a/sum.c", program("if (getchar() == '1') while (clock() < CLOCKS_PER_SEC * 0.3);"));
	judge(&folder, CLASS).expect(0, &["TLE  60", "has subtasks; this is not applied", "9.out has no input"]);
}

#[test]
fn programs_that_open_files_put_the_setting_in_doubt() {
	let folder = with_files(&[
		("class/data/sum/1.in", "1"),
		("class/data/sum/1.out", "ok"),
		("class/data/max/1.in", "1"),
		("class/data/max/1.out", "1"),
	]);
	folder.write("class/src/a/sum.c", program("freopen(\"sum.out\", \"w\", stdout);"));
	judge(&folder, "./class")
		.expect(0, &["MISSING  WA", "1 of its programs open files", "[class-problems.csv, row 3]"]);
	folder.write("class-problems.csv", folder.read("class-problems.csv").replace("sum,,,,", "sum,,,,sum"));
	judge(&folder, "./class").expect(0, &["MISSING  AC"]);
}
