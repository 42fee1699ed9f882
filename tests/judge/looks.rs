//! Each item of the list says what to type, and typing that clears it.

use crate::support::Folder;
use crate::{judge, program, rows_of, with_files};

/// Types a value into a cell of a saved table. Only cells after the typed ones hold commas, and those are quoted.
fn type_in(folder: &Folder, table: &str, row: usize, column: &str, value: &str) {
	let text = folder.read(table);
	let mut lines: Vec<Vec<String>> = text.lines().map(cells).collect();
	let at = lines[0].iter().position(|heading| heading.trim_start_matches('\u{feff}') == column).unwrap();
	let cell = &mut lines[row - 1][at];
	*cell = if column == "checked" { format!("{cell} {value}") } else { value.into() };
	folder.write(table, lines.iter().map(|cells| cells.join(",") + "\r\n").collect::<String>());
}

fn cells(line: &str) -> Vec<String> {
	let mut is_quoted = false;
	let is_separator = |letter| {
		is_quoted ^= letter == '"';
		letter == ',' && !is_quoted
	};
	line.split(is_separator).map(String::from).collect()
}

/// Does all that has the form `"VALUE" under COLUMN in TABLE, rows 2-4, 7`.
fn obey(folder: &Folder, said: &str) {
	let parts: Vec<&str> = said.split("\" under ").collect();
	for pair in parts.windows(2) {
		let value = pair[0].rsplit('"').next().unwrap();
		let (column, rest) = pair[1].split_once(" in ").unwrap();
		let (table, rest) = rest.split_once(", row").unwrap();
		for range in rest.trim_start_matches('s').split(['.', ';']).next().unwrap().split(',') {
			let ends: Vec<usize> = range.split('-').map(|end| end.trim().parse().unwrap()).collect();
			(ends[0]..=ends[ends.len() - 1]).for_each(|row| type_in(folder, table, row, column, value));
		}
	}
}

#[track_caller]
fn assert_cleared_in_one_round(folder: &Folder, command: &str, kinds: &[&str]) {
	let outcome = judge(folder, command);
	outcome.expect(outcome.status.unwrap(), kinds);
	obey(folder, &outcome.stdout);
	let again = judge(folder, command);
	assert!(again.expect(0, &[]).stdout.ends_with("need a look: 0.\n"), "{}\n{}", outcome.stdout, again.stdout);
}

fn with_pairs(folder: &Folder, problem: &str, count: usize) {
	for name in (1..=count).flat_map(|number| ["in", "out"].map(|side| format!("{number}.{side}"))) {
		folder.write(format!("{problem}/{name}"), "ok");
	}
}

#[test]
fn items_about_files_are_cleared_by_doing_what_they_say() {
	let (right, wrong) = (&program(""), &program("return 0;"));
	let folder = with_files(&[
		("roster.csv", "学号,姓名\n1,学生甲\n2,学生乙\n3,学生丙\n4,学生丙\n5,某某丁\n6,学生戊\n7,学生己\n"),
		("class/学生甲/sum.c", right),
		("class/学生甲/订正/sum.c", wrong),
		("class/学生乙/x.c", wrong),
		("class/学生乙/学生甲_max.c", right),
		("class/学生丙_sum.c", right),
		("class/某木丁_sum.c", right),
		("class/外人/sum.c", right),
		("class/sum.c", right),
		("class/学生戊/sum.docx", ""),
		("class/学生己/sum.zip", "no archive"),
		("class-files.csv", "file,pupil,problem,score\ngone.c,,sum,\n"),
	]);
	["sum", "max"].iter().for_each(|problem| with_pairs(&folder, &format!("class/data/{problem}"), 5));
	let kinds = [
		"another version",
		"could be any of",
		"某某丁",
		"nobody on the roster",
		"does not tell whose",
		"only sources",
		"broken",
		"no longer in the class",
	];
	assert_cleared_in_one_round(&folder, "./class", &kinds);
	let row = folder.read("class-files.csv").lines().position(|line| line.starts_with("学生戊/")).unwrap() + 1;
	type_in(&folder, "class-files.csv", row, "score", "60");
	judge(&folder, "./class").expect(0, &["MANUAL"]);
	folder.write("class/学生戊/sum.c", right);
	folder.write("class/sum.c", wrong);
	assert_cleared_in_one_round(
		&folder,
		"./class",
		&["after a score was given by hand", "is ignored, but has changed"],
	);
}

#[test]
fn items_about_problems_are_cleared_by_doing_what_they_say() {
	let in_files = program("freopen(\"max.in\", \"r\", stdin); freopen(\"max.out\", \"w\", stdout);");
	let folder = with_files(&[("class/source/a/max.c", &in_files), ("class/source/a/sum.c", &program(""))]);
	for problem in ["sum", "sum/earlier", "max", "backup", "guess"] {
		with_pairs(&folder, &format!("class/data/{problem}"), 2);
	}
	folder.write("class/data/max/9.out", "ok");
	folder.write("class/data/max/std.py", "print('no')");
	folder.write("class/data/sum/1.out", "");
	folder.write("class/data/guess/config.yaml", "type: interactive\n");
	let kinds = [
		"number of cases",
		"count too",
		"spare cases",
		"answer is empty",
		"no input or no answer",
		"does not give",
		"other input and output",
		"it is not marked",
	];
	assert_cleared_in_one_round(&folder, "./class", &kinds);
}

#[test]
fn a_problem_that_few_handed_in_is_a_question_and_stays_out_of_the_others_letters() {
	let folder = Folder::create();
	["a", "b", "c", "12号学甲", "学甲"]
		.iter()
		.for_each(|pupil| drop(folder.write(format!("class/{pupil}_全排列.py"), "?")));
	folder.write("class/a_迷宫订正.py", "?");
	judge(&folder, "./class").expect(0, &[]);
	assert!(rows_of(&folder, "class-marks.csv").contains("a,CE,0,CE,0,0"));
	assert!(!folder.read("class-letters/b.md").contains("maze") && folder.read("class-letters/a.md").contains("maze"));
	assert_cleared_in_one_round(&folder, "./class", &["under use", "may be one pupil"]);
}

#[test]
fn what_the_teacher_typed_is_obeyed_or_stops_the_run() {
	let folder = with_files(&[("class/a/sum.py", "print('no')"), ("roster.csv", "姓名\na\n")]);
	with_pairs(&folder, "class/data/sum", 5);
	folder.write("class-files.csv", "a/sum.py,,sum,35\nfile,pupil,problem,分数\n");
	judge(&folder, "./class").expect(0, &["MANUAL  35"]);
	judge(&folder, "class class --csv roster.csv").expect(2, &["will not be overwritten"]);
	judge(&folder, "class class --csv class-files.csv").expect(2, &["will not be overwritten"]);
	folder.write("class-文件.csv", "file,score\na/sum.py,40\n");
	judge(&folder, "./class").expect(2, &["same table in two languages"]);
	std::fs::rename(folder.path("class-文件.csv"), folder.path("class-files.xlsx")).unwrap();
	judge(&folder, "./class").expect(2, &["is a workbook"]);
}
