//! Several weeks of one class: names typed once, corrections, and the term.

use crate::page::{as_printed, fits, has_chromium, sheets_of_a4};
use crate::support::{run, Folder};
use crate::{judge, rows_of, with_files};
use std::process::Command;

const RIGHT: &str = "print(input())";
const HALF_RIGHT: &str = "print(1)";

fn with_weeks(weeks: &[&str]) -> Folder {
	let folder = with_files(&[("term/roster.csv", "学号,姓名,昵称\n1,学生甲,小甲\n2,学生乙,\n")]);
	for week in weeks {
		for name in ["1.in", "1.out", "2.in", "2.out"] {
			folder.write(format!("term/{week}/data/echo/{name}"), &name[..1]);
		}
	}
	folder
}

/// The first and the latest score of the first pupil.
fn recorded(folder: &Folder) -> [String; 2] {
	let record = folder.read("term/week2-record.csv");
	let cells: Vec<&str> = record.lines().nth(1).unwrap().split(',').collect();
	[cells[4].into(), cells[6].into()]
}

#[test]
fn only_new_work_is_a_correction_and_the_cache_is_not_needed_for_it() {
	let folder = with_weeks(&["week2"]);
	folder.write("term/week2/学生甲/echo.py", "print(2)");
	folder.write("term/week2/data/echo/2.out", "lost");
	judge(&folder, "term/week2").expect(0, &[]);
	assert_eq!(recorded(&folder), ["0", "0"]);
	folder.write("term/week2/data/echo/2.out", "2");
	judge(&folder, "term/week2").expect(0, &[]);
	assert_eq!(recorded(&folder), ["50", "50"]);
	folder.write("term/week2/学生甲/echo.py", RIGHT);
	std::fs::remove_dir_all(folder.path(".cache")).unwrap();
	judge(&folder, "term/week2").expect(0, &[]);
	assert_eq!(recorded(&folder), ["50", "100"]);
	assert!(folder.read("term/week2-letters/学生甲.md").contains("50, corrected to 100"));
	assert_eq!(rows_of(&folder, "term/week2-marks.csv"), "学生甲,1,AC,100,100 学生乙,2,MISSING,0,0");
}

#[test]
fn a_sender_is_typed_once_and_the_term_joins_the_weeks() {
	let folder = with_weeks(&["week2", "week10", "week11"]);
	for (path, source) in [
		("week2/小甲/echo.py", HALF_RIGHT),
		("week2/cat/echo.py", RIGHT),
		("week10/学生甲/echo.py", RIGHT),
		("week10/cat/echo.py", HALF_RIGHT),
		("week11/学生甲/echo.py", RIGHT),
	] {
		folder.write(format!("term/{path}"), source);
	}
	folder.write("term/week2-files.csv", "file,pupil\ncat/echo.py,学生乙\n");
	judge(&folder, "term/week2").expect(0, &[]);
	folder.write("term/week2/小甲/订正/echo.py", RIGHT);
	judge(&folder, "term/week2").expect(0, &[]);
	judge(&folder, "term/week10 --lang zh").expect(0, &[]);
	assert!(folder.read("term/week10-文件.csv").contains("week2"));

	judge(&folder, "./term").expect(0, &["week11", "need a look: 1."]);
	let rows = [
		"\u{feff}pupil,number,week2_first,week2,week10_first,week10,total",
		"学生甲,1,50,100,100,100,200",
		"学生乙,2,100,100,50,50,150",
	];
	assert_eq!(folder.read("term-term.csv").lines().collect::<Vec<_>>(), rows);
	let sheet = folder.read("term-parents/学生甲.html");
	assert!(sheet.contains("<svg") && !sheet.contains("学生乙"));
	if has_chromium() {
		let page = folder.read("term-term.html");
		assert!(fits(&folder, &sheet, 375) && fits(&folder, &page, 375) && fits(&folder, &as_printed(&page), 688));
		assert_eq!(sheets_of_a4(&folder, "term-parents/学生甲.html"), 1);
	}
}

#[test]
fn an_inbox_that_was_one_pupils_last_week_gives_nobody_a_classmates_work() {
	let folder = with_weeks(&["week2", "week3"]);
	for (path, source) in [
		("week2/inbox/echo.py", HALF_RIGHT),
		("week2/inbox/某某/echo.py", RIGHT),
		("week3/学生甲/echo.py", HALF_RIGHT),
		("week3/inbox/echo.py", "print(input()) # 学生乙"),
	] {
		folder.write(format!("term/{path}"), source);
	}
	folder.write("term/week2-files.csv", "file,pupil\ninbox/echo.py,学生甲\n");
	judge(&folder, "term/week2").expect(0, &["inbox/某某/echo.py"]);
	judge(&folder, "term/week3").expect(0, &["inbox/echo.py"]);
	for week in ["week2", "week3"] {
		assert!(rows_of(&folder, &format!("term/{week}-marks.csv")).starts_with("学生甲,1,WA,50,50"));
	}
	folder.write("term/week3/学生甲/echo.py", RIGHT);
	judge(&folder, "./term").expect(0, &["week2: its marks may be wrong", "week3 has work that is newer"]);
}

#[test]
fn a_week_that_was_marked_before_there_was_a_record_keeps_its_first_marks() {
	let folder = with_weeks(&["week2"]);
	folder.write("term/week2-marks.csv", "pupil,number,echo,echo_score,total\n学生甲,1,WA,50,50\n");
	run(Command::new("touch").args(["-d", "yesterday"]).arg(folder.path("term/week2-marks.csv")), "").expect(0, &[]);
	folder.write("term/week2/学生甲/echo.py", RIGHT);
	for _ in 0..2 {
		judge(&folder, "term/week2").expect(0, &[]);
		assert_eq!(recorded(&folder), ["50", "100"]);
	}
}
