//! The table of problems, answers from the teacher's program, and data as other tools save it.

use crate::support::{repository, run, Folder};
use crate::{judge, program, rows_of, with_files};
use std::process::Command;

const CLASS: &str = "class class --cases data --settings problems.csv --csv marks.csv";

#[test]
fn the_example_contest_needs_no_option_as_a_folder_or_an_archive() {
	let folder = Folder::create();
	run(Command::new("cp").arg("-r").arg(repository("docs/example_contest")).arg(folder.path("one")), "")
		.expect(0, &[]);
	run(Command::new("bsdtar").args(["-acf", "two.zip", "one"]).current_dir(&folder.0).env("LC_ALL", "C.UTF-8"), "")
		.expect(0, &[]);
	for (dropped, name) in [("./one", "one"), ("two.zip", "two")] {
		judge(&folder, dropped)
			.expect(0, &["apple: 100 points (data), 1 s (data), 128 MiB (data), apple.in / apple.out (data)"]);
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
	assert_eq!(rows_of(&folder, "marks.csv"), "a,WA,37,AC,100,137");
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
	let folder = with_files(&[("data/sum/config.yaml", "time: 100ms\n"), ("data/sum/9.out", "")]);
	for (name, is_slow) in
		[("sample/1", 0), ("secret/2", 1), ("secret/3", 1), ("secret/g/4", 0), ("secret/g/5", 0), ("extra/6", 1)]
	{
		folder.write(format!("data/sum/{name}.in"), is_slow.to_string());
		folder.write(format!("data/sum/{name}.ans"), "ok");
	}
	folder.write("class/a/sum.c", program("if (getchar() == '1') while (clock() < CLOCKS_PER_SEC * 0.3);"));
	judge(&folder, CLASS).expect(0, &["TLE  60", "are not used: data/sum/9.out"]);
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
	judge(&folder, "./class").expect(
		0,
		&["MISSING  WA", "other input and output than is set: 1 of 1", "under file in class-problems.csv, row 3"],
	);
	folder.write("class-problems.csv", folder.read("class-problems.csv").replace("sum,,,,", "sum,,,,sum"));
	judge(&folder, "./class").expect(0, &["MISSING  AC"]);
}

const LEMON: &str = r#"{"contestTitle": "c", "version": "1.0", "tasks": [{"problemTitle": "tree", "sourceFileName": "tree",
	"inputFileName": "tree.in", "outputFileName": "tree.out", "standardInputCheck": false, "standardOutputCheck": false,
	"taskType": 0, "comparisonMode": 1, "subFolderCheck": false, "testCases": [
	{"fullScore": 30, "timeLimit": 1000, "memoryLimit": 128, "inputFiles": ["T1/1.in"], "outputFiles": ["T1/1.out"]},
	{"fullScore": 70, "timeLimit": 1000, "memoryLimit": 128, "inputFiles": ["T1/2.in", "T1/3.in"], "outputFiles": ["T1/2.out", "T1/3.out"]}]}]}"#;

#[test]
fn a_lemon_contest_has_its_groups_and_exact_names_and_says_what_a_slip_cost() {
	let copying = |most: u8| format!("open('tree.out', 'w').write(str(min({most}, int(open('tree.in').read()))))");
	let folder = with_files(&[
		("contest/c.cdf", LEMON),
		("contest/source/std/tree.py", &copying(3)),
		("contest/source/b/tree.py", &copying(2)),
		("contest/source/c/Tree1.py", &copying(3)),
		("contest/source/d/tree.py", "print(input())"),
	]);
	for name in ["1.in", "1.out", "2.in", "2.out", "3.in", "3.out"] {
		folder.write(format!("contest/data/T1/{name}"), &name[..1]);
	}
	judge(&folder, "./contest").expect(0, &[]);
	assert_eq!(rows_of(&folder, "contest-marks.csv"), "b,WA,30,30 c,MISNAMED,0,0 d,RE,0,0 std,AC,100,100");
	for (pupil, slip) in [("c", "its name"), ("d", "freopen")] {
		let letter = folder.read(&format!("contest-letters/{pupil}.md"));
		assert!(letter.contains("would have scored 100") && letter.contains(slip), "{letter}");
	}
	assert!(!folder.read("contest-ranking.html").contains("input()"));
}

#[test]
fn what_cannot_be_applied_leaves_only_its_own_problem_unmarked() {
	let folder = with_files(&[
		("data/guess/config.yaml", "type: interactive\ninteractor: i.cpp\n"),
		("data/guess/1.in", "1"),
		("data/guess/1.out", "1"),
		("data/sum/1.in", "1"),
		("data/sum/1.out", "1"),
		("data/sum/2.in", "2"),
		("data/sum/2.out", "2"),
		("class/a/guess.py", "print(1)"),
		("class/a/sum.py", "print(1)"),
		("problems.csv", "problem,subtasks\nguess,\nsum,1:30 2:70\n"),
	]);
	judge(&folder, CLASS).expect(2, &["guess: it is not marked"]);
	assert_eq!(rows_of(&folder, "marks.csv"), "a,UNMARKED,0,WA,30,30");
}

/// Each expected score follows from that tool's own rules, for a program that prints its input.
#[test]
fn settings_count_wherever_a_tool_keeps_them() {
	let pairs =
		|names: [&'static str; 4]| vec![(names[0], "1.0"), (names[1], "1.0"), (names[2], "2"), (names[3], "2.0001")];
	let hydro = pairs(["testdata/1-1.in", "testdata/1-1.out", "testdata/1-2.in", "testdata/1-2.out"]);
	let kattis = pairs(["data/sample/1.in", "data/sample/1.ans", "data/sample/2.in", "data/sample/2.ans"]);
	let loose = pairs(["1.in", "1.out", "2.in", "2.out"]);
	let (version, tolerant) =
		(("problem.yaml", "problem_format_version: 2025-09"), "output_validator_args: [float_tolerance, 0.01]");
	let halving = "u, a = open('user_out').read().split(), open('answer').read().split()\nprint(100 if u == a else 25 if u == ['2'] else 0)";
	let polygon = "<problem><judging><testset name='tests'><input-path-pattern>tests/%02d</input-path-pattern>\
		<answer-path-pattern>tests/%02d.a</answer-path-pattern><tests><test/></tests></testset></judging>\
		<assets><solutions><solution tag='main'><source path='right.py'/></solution></solutions></assets></problem>";
	for (data, settings, score) in [
		(&hydro, vec![("problem.yaml", "title: t")], "score 0"),
		(&loose, vec![("config.ini", "2\n1.in|1.out|1|20|65536\n2.in|2.out|1|80|65536\n")], "score 20"),
		(&loose, vec![("spj.py", halving)], "score 62.5"),
		(&kattis, vec![version, ("data/test_group.yaml", tolerant)], "score 100"),
		(&kattis, vec![version, ("data/sample/1.yaml", tolerant), ("data/sample/2.yaml", tolerant)], "score 100"),
		(&vec![("tests/01", "7")], vec![("problem.xml", polygon), ("right.py", "print(7)")], "score 100"),
	] {
		let folder = with_files(&[("echo.py", "print(input())")]);
		data.iter().chain(&settings).for_each(|(name, content)| drop(folder.write(format!("echo/{name}"), content)));
		judge(&folder, "check echo.py --cases echo").expect(i32::from(score != "score 100"), &[score]);
	}
}
