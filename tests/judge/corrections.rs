//! The table of files: drop, correct, drop again.

use crate::support::{run, Folder};
use crate::{judge, program, rows_of};
use std::process::Command;

const CLASS: &str = "class class --cases data --files files.csv --csv marks.csv";

/// `sum` wants `ok`, and `max` wants `no`. A file is right for `sum`, unless its path ends in `!`.
fn class_of(paths: &[&str]) -> Folder {
	let folder = Folder::create();
	for (problem, answer) in [("sum", "ok"), ("max", "no")] {
		folder.write(format!("data/{problem}/1.in"), "1");
		folder.write(format!("data/{problem}/1.out"), answer);
	}
	for path in paths {
		folder.write(
			format!("class/{}", path.trim_end_matches('!')),
			program(if path.ends_with('!') { "return 0;" } else { "" }),
		);
	}
	folder
}

fn row(folder: &Folder, table: &str, file: &str) -> String {
	let table = folder.read(table);
	table.lines().find(|line| line.starts_with(file)).unwrap_or_else(|| panic!("no {file} in {table}")).to_string()
}

#[test]
fn a_pupils_folder_is_one_row_whatever_it_holds() {
	let old = Vec::from_iter(
		"鸡兔 水仙花 闰年 猜数 回文 质数 gcd lcm hello sort p1001 p1002".split(' ').map(|it| format!("乙/{it}.c!")),
	);
	let mut paths =
		vec!["甲/sum/sum.c", "甲/sum/sum_baoli.c!", "乙/家里/sum.c", "乙/教室/sum.c", "venv/sum.c", "pch/sum.c"];
	paths.extend(["System Volume Information/a.c", "$RECYCLE.BIN/S-1/sum.c", "丙/env/pyvenv.cfg", "丙/env/sum.c"]);
	let folder = class_of(&[paths, old.iter().map(String::as_str).collect()].concat());
	judge(&folder, &format!("{CLASS} --problem sum")).expect(0, &[]);
	assert_eq!(
		rows_of(&folder, "marks.csv"),
		"pch,AC,100,100 venv,AC,100,100 丙,MISSING,0,0 乙,AC,100,100 甲,AC,100,100"
	);
	assert!(
		row(&folder, "files.csv", "乙/gcd.c").contains(",乙,,no,no,") && !folder.read("files.csv").contains("RECYCLE")
	);
}

#[test]
fn a_guess_is_marked_and_comes_first_in_the_table() {
	let folder = class_of(&["a/1_max.c", "a/2_sum.c", "b/未命名1.c!", "b/未命名2.c!", "c/max.c", "c/x.c!"]);
	judge(&folder, CLASS).expect(0, &["b/未命名1.c: marked as max, which is a guess", "files.csv, rows 3-4"]);
	let starts = [
		"b/未命名1.c,,,,b,max,yes,yes,",
		"b/未命名2.c,,,,b,sum,yes,yes,",
		"c/x.c,,,,c,sum,yes,yes,",
		"a/1_max.c,,,,a,max,yes,no,",
	];
	let table = folder.read("files.csv");
	assert!(table.lines().skip(1).zip(starts).all(|(line, start)| line.starts_with(start)), "{table}");
}

#[test]
fn a_source_without_its_extension_is_marked_if_it_compiles() {
	let folder = class_of(&["a/sum.c", "b/sum.txt", "c/sum"]);
	folder.write("class/d/sum.txt", "I could not do it.");
	judge(&folder, CLASS).expect(0, &[]);
	assert_eq!(rows_of(&folder, "marks.csv"), "a,AC,100,100 b,AC,100,100 c,AC,100,100 d,UNMARKED,0,0");
	folder.write("files.csv", "file,problem\nb/sum.txt,sum\nc/sum,sum\nd/sum.txt,sum\n");
	judge(&folder, CLASS).expect(0, &[]);
	assert_eq!(rows_of(&folder, "marks.csv"), "a,AC,100,100 b,AC,100,100 c,AC,100,100 d,UNMARKED,0,0");
}

#[test]
fn corrections_win_however_the_table_was_saved() {
	let folder =
		class_of(&["学甲/sum.c!", "学甲/x.c", "群/🐱.c", "群/说明.txt", "学乙/照片.png", "=1/sum.c", "老师/sum.c"]);
	folder.write("roster.csv", "学号,姓名\n007,学甲\n8,学乙\n9,学丙\n10,Sam Knight\n");
	let typed = "score,file,备注,problem,pupil\r\n,群/??.c,,,9\r\n60,学乙\\照片.png,看过,SUM,\r\n,学甲/x.c,,sum,\r\n35.0,,,max,7\r\n\
		,'=1/sum.c,,,sam knight\r\n,老师/sum.c,,-,\r\n,gone.c,=留着,,\r\n";
	let mut iconv = Command::new("sh");
	run(iconv.args(["-c", "iconv -f UTF-8 -t GBK >files.csv"]).current_dir(&folder.0), typed).expect(0, &[]);
	for _ in 0..2 {
		judge(&folder, &format!("{CLASS} --roster roster.csv")).expect(0, &["MANUAL  60"]);
		let rows = r#"学甲,"=""007""",MANUAL,35,AC,100,135 学乙,8,UNMARKED,0,MANUAL,60,60 学丙,9,MISSING,0,AC,100,100 Sam Knight,10,MISSING,0,AC,100,100"#;
		assert_eq!(rows_of(&folder, "marks.csv"), rows);
		let table = folder.read("files.csv");
		for kept in [
			"\n60,学乙/照片.png,看过,SUM,,",
			"\n35.0,,,max,7,",
			"\n,gone.c,'=留着,,,",
			"\n,'=1/sum.c,,,sam knight,",
			"\n,群/🐱.c,,,9,",
		] {
			assert!(table.contains(kept), "{kept} in {table}");
		}
	}
}

#[test]
fn a_row_that_cannot_be_obeyed_stops_the_run_and_is_named() {
	let folder = class_of(&["学甲/sum.c", "学甲/x.c", "学甲/a.png"]);
	folder.write("roster.csv", "学号,姓名\n1,学甲\n2,学乙\n3,学乙\n");
	for (rows, words) in [
		("学甲/x.c,学甲甲,,", "row 2: unknown pupil '学甲甲'. Did you mean 学甲?"),
		("学甲/x.c,学乙,,", "row 2: several pupils are called 学乙"),
		("\n学甲/x.c,,sun,", "row 3: unknown problem 'sun'. Did you mean sum?"),
		(",学甲,sum,good", "row 2: the score must be a whole number"),
		(",学甲,sum,101", "row 2: the score 101 is above"),
		(",,sum,5", "row 2: a score needs a pupil"),
		("学甲/a.png,,-,5", "row 2: a score needs a pupil"),
		(",学甲,sum,5\n学甲/a.png,1,sum,6", "row 3: this contradicts row 2"),
		("学甲/x.c,1,,\n学甲/x.c,2,,", "row 3: this contradicts row 2"),
		("学甲/x.c,,max,\n学甲/sum.c,,max,", "is typed as this pupil's program for this problem too"),
	] {
		let table = format!("file,pupil,problem,score\n{rows}\n");
		folder.write("files.csv", &table);
		judge(&folder, &format!("{CLASS} --roster roster.csv")).expect(2, &["files.csv, row ", words]);
		assert!(!folder.path("marks.csv").exists() && folder.read("files.csv") == table);
	}
}

#[test]
fn a_second_drop_reads_the_table_and_keeps_what_was_typed_elsewhere() {
	let folder = class_of(&["学甲/sum.c", "12号学甲/max.c", "学乙/sum.c"]);
	judge(&folder, "class/ --cases data").expect(0, &["need a look: 2."]);
	folder.write("class-files.csv", folder.read("class-files.csv").replace("max.c,,", "max.c,学甲,"));
	folder.write("class-marks.csv", "my marks");
	folder.write("class-letters/学乙.md", "my words");
	judge(&folder, "./class --cases data").expect(0, &["kept as ./class-marks (edited 1).csv", "need a look: 1."]);
	assert_eq!(
		["class-marks (edited 1).csv", "class-letters/学乙 (edited 1).md"].map(|it| folder.read(it)),
		["my marks", "my words"]
	);
	assert_eq!(rows_of(&folder, "class-marks.csv"), "学乙,MISSING,0,AC,100,100 学甲,WA,0,AC,100,100");
	assert!(!folder.path("class-letters/12号学甲.html").exists() && folder.path("class-report.html").exists());
	let outcome = judge(&folder, "./class --cases data --lang zh");
	assert!(
		!outcome.expect(0, &["class-files.csv"]).stderr.contains("另存")
			&& !folder.read("class-成绩.csv").contains("12号")
	);
}
