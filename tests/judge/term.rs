//! Several weeks of one class: names typed once, corrections, and the term.

use crate::history::{echo, rename, set_time, write_data};
use crate::page::{as_printed, fits, has_chromium, sheets_of_a4};
use crate::support::{run, Folder, Outcome};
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

/// The first pupil has overwritten 40 with 100, and the second pupil was typed.
fn corrected_week(folder: &Folder, week: &str) {
	write_data(folder, &format!("term/{week}/data/echo"));
	folder.write(format!("term/{week}/学生甲/echo.py"), echo(2));
	folder.write(format!("term/{week}/cat/echo.py"), echo(3));
	folder.write(format!("term/{week}-files.csv"), "file,pupil\ncat/echo.py,学生乙\n");
	judge(folder, &format!("term/{week}")).expect(0, &[]);
	folder.write(format!("term/{week}/学生甲/echo.py"), echo(5));
	judge(folder, &format!("term/{week}")).expect(0, &[]);
}

/// Each pupil scores 20 times their number here. The programs are this week's own.
fn marked_week(folder: &Folder, week: &str, day: &str, skills: &[usize]) -> Outcome {
	write_data(folder, &format!("term/{week}/data/echo"));
	for (pupil, skill) in ["学生甲", "学生乙", "学生丙"].iter().zip(skills) {
		folder.write(format!("term/{week}/{pupil}/echo.py"), format!("# {week}\n{}", echo(*skill)));
	}
	set_time(folder, &format!("term/{week}"), day);
	let outcome = judge(folder, &format!("term/{week}"));
	outcome.expect(0, &[]);
	outcome
}

fn join(folder: &Folder, items: &[&str]) -> String {
	judge(folder, "./term").expect(0, items).expect(0, &[&format!("need a look: {}.", items.len())]);
	rows_of(folder, "term-term.csv")
}

#[test]
fn a_week_that_is_renamed_or_downloaded_again_is_one_week() {
	let folder = with_weeks(&[]);
	corrected_week(&folder, "w1");
	rename(&folder, "term/w1", "term/autumn");
	join(&folder, &["autumn is not marked yet", "w1 has results, which are counted, but no folder"]);
	let outcome = judge(&folder, "term/autumn");
	assert!(!outcome.expect(0, &["they are one week", "need a look: 0."]).stderr.contains("kept as"));
	assert_eq!(join(&folder, &[]), "学生甲,1,40,100,100 学生乙,2,60,60,60");

	let pack =
		"cp -r autumn all && echo 'print(input())' >all/cat/echo.py && bsdtar -acf 'autumn(1).zip' all && rm -r all";
	run(Command::new("sh").args(["-c", pack]).current_dir(folder.path("term")), "").expect(0, &[]);
	judge(&folder, "term/autumn(1).zip").expect(0, &["in term/autumn(1).zip/all/data/echo.", "need a look: 0."]);
	judge(&folder, "term/autumn").expect(0, &["earlier download"]);
	assert_eq!(join(&folder, &[]), "学生甲,1,40,100,100 学生乙,2,60,100,100");
}

#[test]
fn a_week_that_holds_the_last_ones_work_too_is_another_week() {
	let folder = with_weeks(&[]);
	corrected_week(&folder, "w1");
	copy(&folder, "w1", "w2");
	rename(&folder, "term/w2/data/echo", "term/w2/data/again");
	folder.write("term/w2/学生甲/again.py", echo(1));
	judge(&folder, "term/w2").expect(0, &[]);
	assert!(join(&folder, &[]).starts_with("学生甲,1,40,100,20,20,120"));
}

fn copy(folder: &Folder, from: &str, to: &str) {
	run(Command::new("cp").args(["-a", from, to]).current_dir(folder.path("term")), "").expect(0, &[]);
}

#[test]
fn an_older_or_partial_copy_of_a_week_undoes_no_correction() {
	let folder = with_weeks(&[]);
	marked_week(&folder, "w1", "2026-09-01", &[2, 3]);
	copy(&folder, "w1", "w1-backup");
	run(Command::new("bsdtar").args(["-acf", "w1.zip", "w1"]).current_dir(folder.path("term")), "").expect(0, &[]);
	folder.write("term/w1/学生甲/echo.py", echo(5));
	for dropped in ["w1", "w1.zip", "w1-backup"] {
		judge(&folder, &format!("term/{dropped}")).expect(0, &["need a look: 0."]);
	}
	assert_eq!(join(&folder, &[]), "学生甲,1,40,100,100 学生乙,2,60,60,60");
	folder.write("term/w1-backup/学生乙/echo_final.py", echo(6));
	judge(&folder, "term/w1-backup").expect(2, &["Copy what is new into w1", "学生乙/echo_final.py"]);
}

#[test]
fn a_download_that_lacks_a_pupil_stops_though_it_has_as_many_programs() {
	let folder = with_weeks(&[]);
	marked_week(&folder, "w1", "2026-09-01", &[2, 3]);
	copy(&folder, "w1", "w1(2)");
	rename(&folder, "term/w1(2)/学生乙", "away");
	folder.write("term/w1(2)/学生甲/echo_final.py", echo(5));
	run(Command::new("bsdtar").args(["-acf", "w1.zip", "w1(2)"]).current_dir(folder.path("term")), "").expect(0, &[]);
	for dropped in ["w1(2)", "w1.zip"] {
		judge(&folder, &format!("term/{dropped}")).expect(2, &["Copy what is new into w1", "学生甲/echo_final.py"]);
	}
	folder.write("term/w1(2)/学生乙/photo.png", "photo");
	judge(&folder, "term/w1(2)").expect(2, &["Copy what is new into w1"]);
	folder.write("term/w1(2)/学生乙/echo_again.py", echo(4));
	folder.write("term/w1/data/echo/Thumbs.db", "");
	judge(&folder, "term/w1(2)").expect(0, &["they are one week"]);
}

#[test]
fn a_total_that_is_typed_in_the_marks_is_asked_about() {
	let folder = with_weeks(&[]);
	marked_week(&folder, "w1", "2026-09-01", &[2, 3]);
	let marks = folder.read("term/w1-marks.csv");
	folder.write("term/w1-marks.csv", marks.replace(",40,40", ",55,40"));
	join(&folder, &[]);
	folder.write("term/w1-marks.csv", marks.replace(",40,40", ",40,55"));
	join(&folder, &["the total is not the sum of the scores for 学生甲"]);
}

#[test]
fn weeks_of_one_problem_may_be_numbered_anew() {
	let folder = with_weeks(&[]);
	marked_week(&folder, "w1", "2026-09-01", &[1, 2]);
	marked_week(&folder, "w2", "2026-09-08", &[3, 4]);
	rename(&folder, "term/w2", "term/w3");
	rename(&folder, "term/w1", "term/w2");
	for week in ["w2", "w3"] {
		judge(&folder, &format!("term/{week}")).expect(0, &["need a look: 0."]);
	}
	join(&folder, &[]);
	assert!(rows_of(&folder, "term-term.csv").starts_with("学生甲,1,20,20,60,60,80"));
}

#[test]
fn a_week_that_is_moved_asks_for_its_results() {
	let folder = with_weeks(&[]);
	folder.write("term/done/note.txt", "");
	corrected_week(&folder, "w1");
	rename(&folder, "term/w1", "term/done/w1");
	judge(&folder, "term/done/w1").expect(2, &["its tables and history are still there"]);
	for name in ["w1-files.csv", "w1-record.history", "roster.csv"] {
		rename(&folder, &format!("term/{name}"), &format!("term/done/{name}"));
	}
	judge(&folder, "term/done/w1").expect(0, &[]);
	assert!(folder.read("term/done/w1-letters/学生甲.md").contains("40, corrected to 100"));
	rename(&folder, "term/done/w1", "term/w1");
	judge(&folder, "term/w1").expect(2, &["its tables and history are still there"]);
}

#[test]
fn a_name_that_is_used_again_is_another_week_though_one_problem_stays() {
	let folder = with_weeks(&[]);
	let set = |problem: &str, skills: [usize; 2]| {
		write_data(&folder, &format!("term/inbox/data/{problem}"));
		for (pupil, skill) in ["学生甲", "学生乙"].iter().zip(skills) {
			folder.write(format!("term/inbox/{pupil}/{problem}.py"), format!("# {problem}\n{}", echo(skill)));
		}
	};
	set("echo", [1, 2]);
	set("both", [3, 4]);
	judge(&folder, "term/inbox").expect(0, &[]);
	rename(&folder, "term/inbox", "term/w1");
	set("both", [3, 4]);
	set("again", [5, 0]);
	judge(&folder, "term/inbox").expect(0, &["kept under the name w1", "need a look: 0."]);
	judge(&folder, "./term").expect(0, &[]);
	assert!(rows_of(&folder, "term-term.csv").starts_with("学生甲,1,160,160,80,80,240"));
}

#[test]
fn a_roster_that_came_late_or_left_a_pupil_off_is_asked_about() {
	let folder = with_weeks(&[]);
	rename(&folder, "term/roster.csv", "roster.csv");
	marked_week(&folder, "w1", "2026-09-01", &[5]);
	rename(&folder, "roster.csv", "term/roster.csv");
	join(&folder, &["w1 was marked without the roster"]);
	judge(&folder, "term/w1").expect(0, &[]);
	write_data(&folder, "term/w2/data/again");
	marked_week(&folder, "w2", "2026-09-08", &[1, 2, 3]);
	folder.write("term/roster.csv", "学号,姓名\n1,学生甲\n2,学生乙\n3,学生丙\n");
	judge(&folder, "term/w2").expect(0, &[]);
	join(&folder, &["学生丙 was not on the roster when it was first marked"]);
	folder.write("term/w2-files.csv", "file,pupil,problem,score\n,学生丙,again,0\n");
	judge(&folder, "term/w2").expect(0, &[]);
	join(&folder, &[]);
	assert!(folder.read("term-parents/学生丙.html").contains("60 of 200"));
}

#[test]
fn work_that_is_all_new_beside_a_copy_of_the_old_is_asked_about() {
	let folder = with_weeks(&[]);
	folder.write("term/roster.csv", "学号,姓名\n1,学生甲\n2,学生乙\n3,学生丙\n");
	marked_week(&folder, "inbox", "2026-09-01", &[2, 3, 1]);
	rename(&folder, "term/inbox", "term/w1");
	marked_week(&folder, "inbox", "2026-09-08", &[4, 5, 6]).expect(0, &["taken as corrections"]);
	judge(&folder, "term/w1").expect(0, &["is a backup"]);
	assert!(join(&folder, &[]).starts_with("学生甲,1,40,80,80"));
	rename(&folder, "term/inbox", "away");
	judge(&folder, "term/w1").expect(0, &["they are one week"]);
	rename(&folder, "away", "term/inbox");
	judge(&folder, "term/inbox").expect(0, &[]);
	judge(&folder, "./term").expect(0, &[]);
	assert!(rows_of(&folder, "term-term.csv").starts_with("学生甲,1,40,40,80,80,120 学生乙,2,60,60,100,100,160"));
}

#[test]
fn weeks_can_be_renumbered() {
	let folder = with_weeks(&[]);
	corrected_week(&folder, "w1");
	write_data(&folder, "term/w2/data/again");
	folder.write("term/w2/学生甲/again.py", echo(1));
	judge(&folder, "term/w2").expect(0, &[]);
	rename(&folder, "term/w2", "term/w3");
	rename(&folder, "term/w1", "term/w2");
	judge(&folder, "term/w2").expect(0, &["kept under the name w3", "they are one week"]);
	assert_eq!(join(&folder, &[]), "学生甲,1,40,100,20,20,120 学生乙,2,60,60,0,0,60");
}

#[test]
fn a_name_that_is_used_for_other_problems_sets_the_earlier_results_aside() {
	let folder = with_weeks(&[]);
	write_data(&folder, "term/inbox/data/both");
	marked_week(&folder, "inbox", "2026-09-01", &[2, 3]);
	rename(&folder, "term/inbox", "away");
	write_data(&folder, "term/inbox/data/both");
	write_data(&folder, "term/inbox/data/again");
	folder.write("term/inbox/学生甲/again.py", echo(5));
	judge(&folder, "term/inbox").expect(0, &["holds another week's work now", "need a look: 0."]);
	rename(&folder, "away", "term/w1");
	folder.write("term/w1/学生甲/echo.py", echo(4));
	judge(&folder, "term/w1").expect(0, &["they are one week"]);
	assert_eq!(join(&folder, &[]), "学生甲,1,40,80,100,100,180 学生乙,2,60,60,0,0,60");
}

#[test]
fn a_name_that_is_corrected_in_one_week_asks_for_the_others_to_be_dropped() {
	let folder = with_weeks(&[]);
	folder.write("term/w1-files.csv", "file,pupil\ncat/echo.py,学生乙\n");
	for week in ["w1", "w2"] {
		folder.write(format!("term/{week}/cat/echo.py"), format!("{RIGHT} # {week}"));
		marked_week(&folder, week, "2026-09-01", &[]);
	}
	join(&folder, &[]);
	folder.write("term/w1-files.csv", "file,pupil\ncat/echo.py,学生甲\n");
	join(&folder, &["w1: its tables", "w2: its tables"]);
	for week in ["w1", "w2"] {
		judge(&folder, &format!("term/{week}")).expect(0, &[]);
	}
	assert!(join(&folder, &[]).starts_with("学生甲,1,100,100,100,100,200"));
}

#[test]
fn a_name_that_takes_anothers_place_on_the_roster_is_asked_about() {
	let folder = with_weeks(&[]);
	marked_week(&folder, "w1", "2026-09-01", &[5]);
	folder.write("term/roster.csv", "学号,姓名\n1,学生甲\n2,某某丙\n");
	assert!(join(&folder, &["学生乙 2, in w1, is not on the roster"]).ends_with("某某丙,2,,,0 学生乙,2,0,0,0"));
	judge(&folder, "term/w1").expect(0, &[]);
	join(&folder, &["came on the roster when 学生乙 left it"]);
	folder.write("term/roster.csv", "学号,姓名\n1,学生甲\n2,学生丁\n");
	judge(&folder, "term/w1").expect(0, &[]);
	join(&folder, &["学生丁 handed in nothing, and came on the roster when 学生乙 left it"]);
	folder.write("term/roster.csv", "学号,姓名,alias\n1,学生甲\n2,某某丙,学生乙\n");
	judge(&folder, "term/w1").expect(0, &[]);
	assert!(join(&folder, &[]).ends_with("某某丙,2,0,0,0"));
}

#[test]
fn a_class_is_no_term_though_one_pupils_folders_were_marked() {
	let folder = with_weeks(&["w1"]);
	for path in ["学生甲/first", "学生甲/second", "学生乙", "学生丙"] {
		folder.write(format!("term/w1/{path}/echo.py"), RIGHT);
	}
	judge(&folder, "term/w1/学生甲 --cases term/w1/data").expect(0, &["first"]);
	judge(&folder, "term/w1").expect(0, &["w1-marks.csv"]);
}

#[test]
fn newcomers_and_excused_pupils_owe_nothing() {
	let folder = with_weeks(&[]);
	marked_week(&folder, "w1", "2026-09-01", &[5]);
	folder.write("term/roster.csv", "学号,姓名\n1,学生甲\n2,学生丙\n3,学生乙\n");
	marked_week(&folder, "w2", "2026-09-08", &[1, 2]);
	judge(&folder, "term/w1").expect(0, &[]);
	assert_eq!(join(&folder, &[]), "学生甲,1,100,100,20,20,120 学生丙,2,,,0,0,0 学生乙,3,0,0,40,40,40");
	folder.write("term/w2-files.csv", "file,pupil,score\n,学生丙,请假\n,nobody,excused\n");
	assert!(join(&folder, &["row 3 of its table of files"]).contains("学生丙,2,,,,,0"));
	folder.write("term/w2-files.csv", "file,pupil,score\n,学生丙,请假\n,-,病假\n");
	judge(&folder, "term/w2").expect(0, &["need a look: 0."]);
	assert!(join(&folder, &[]).contains("学生丙,2,,,,,0"));
	assert!(!folder.read("term-parents/学生丙.html").contains("Not handed in"));
	folder.write("term/roster.csv", "学号,姓名\n1,学生甲\n2,学生柄\n3,学生乙\n");
	judge(&folder, "term/w2").expect(0, &["What you typed for 学生丙 counts for 学生柄", "need a look: 1."]);
	judge(&folder, "./term").expect(0, &[]);
	assert!(rows_of(&folder, "term-term.csv").contains("学生柄,2,,,,,0"));
	folder.write("term/w2/学生柄/echo.py", echo(6));
	judge(&folder, "term/w2").expect(0, &["学生柄/echo.py: it came after its pupil was excused"]);
}

#[test]
fn what_has_no_score_is_neither_zero_nor_blank() {
	let folder = with_weeks(&[]);
	folder.write("term/w1/学生乙/echo.docx", "a document");
	marked_week(&folder, "w1", "2026-09-01", &[5]);
	let items = ["files are still in doubt", "work that is UNMARKED"];
	assert_eq!(join(&folder, &items), "学生甲,1,100,100,100 学生乙,2,UNMARKED,UNMARKED,0");
	let marks = folder.read("term/w1-marks.csv");
	for (old, new, shown) in
		[("AC,100,", "AC,good,", "?,?,0"), ("AC,100,", "late,100,", "100,100,100"), ("echo_score", "得分", "?,?,0")]
	{
		folder.write("term/w1-marks.csv", marks.replace(old, new) + "平均,,,50,50\n");
		judge(&folder, "./term").expect(0, &["cannot be read: row 2 under echo"]);
		assert!(rows_of(&folder, "term-term.csv").starts_with(&format!("学生甲,1,{shown} ")), "{new}");
	}
}

#[test]
fn newer_work_is_told_by_content_and_any_drop_clears_it() {
	let folder = with_weeks(&[]);
	marked_week(&folder, "w1", "2026-09-01", &[5, 5]);
	set_time(&folder, "term/w1", "now");
	join(&folder, &[]);
	folder.write("term/w1/学生甲/echo.py", echo(6));
	set_time(&folder, "term/w1", "2020-01-01");
	join(&folder, &["w1 has work that is newer"]);
	judge(&folder, "term/w1").expect(0, &[]);
	join(&folder, &[]);
}

#[test]
fn marks_that_are_older_than_the_data_or_the_record_are_asked_about() {
	let folder = with_weeks(&[]);
	marked_week(&folder, "w1", "2026-09-01", &[3, 5]);
	folder.write("term/w1/data/echo/5.out", "0\n");
	join(&folder, &["w1: its tables, its data or its record"]);
	judge(&folder, "term/w1").expect(0, &[]);
	assert!(join(&folder, &[]).starts_with("学生甲,1,80,80,80"));

	folder.write("term/w1/学生甲/echo.py", echo(4));
	let class = "class term/w1 --roster term/roster.csv --record term/w1-record.csv --csv";
	judge(&folder, &format!("{class} elsewhere.csv")).expect(0, &[]);
	join(&folder, &["w1: its tables, its data or its record"]);
	judge(&folder, &format!("{class} term/w1-marks.csv")).expect(0, &[]);
	assert!(join(&folder, &[]).starts_with("学生甲,1,80,100,100"));
}

#[test]
fn a_small_week_that_comes_again_under_any_name_is_asked_about() {
	let folder = with_weeks(&[]);
	marked_week(&folder, "w1", "2026-09-01", &[3, 5]);
	copy(&folder, "w1", "download");
	folder.write("term/download/学生甲/echo.py", echo(4));
	set_time(&folder, "term/download", "2026-09-03");
	judge(&folder, "term/download").expect(0, &[]);
	join(&folder, &["w1 and download may be one week"]);
	folder.write("term/download-files.csv", "file,checked\n学生甲/echo.py,separate\n");
	join(&folder, &[]);
}

#[test]
fn a_folder_and_an_archive_of_one_name_are_each_watched() {
	let folder = with_weeks(&[]);
	let pack = || run(Command::new("bsdtar").args(["-acf", "w1.zip", "w1"]).current_dir(folder.path("term")), "");
	marked_week(&folder, "w1", "2026-09-01", &[2, 3]);
	pack().expect(0, &[]);
	judge(&folder, "term/w1").expect(0, &[]);
	join(&folder, &[]);
	folder.write("term/w1/学生甲/echo.py", echo(5));
	pack().expect(0, &[]);
	marked_week(&folder, "w1", "2026-09-01", &[2, 3]);
	join(&folder, &["w1.zip has work that is newer"]);
	judge(&folder, "term/w1.zip").expect(0, &[]);
	assert!(join(&folder, &[]).starts_with("学生甲,1,40,100,100"));
}

#[test]
fn a_second_download_loses_no_new_work_and_no_corrected_data() {
	let folder = with_weeks(&[]);
	folder.write("term/roster.csv", "学号,姓名\n1,学生甲\n2,学生乙\n3,学生丙\n4,学生丁\n");
	marked_week(&folder, "w1", "2026-09-01", &[3, 2, 1]);
	copy(&folder, "w1", "w1(2)");
	folder.write("term/w1/data/echo/5.out", "0\n");
	judge(&folder, "term/w1").expect(0, &[]);
	judge(&folder, "term/w1(2)").expect(2, &["are missing or differ: echo/5.out."]);
	rename(&folder, "term/w1(2)", "term/spare");
	judge(&folder, "term/spare").expect(0, &["is a backup"]);
	assert!(join(&folder, &[]).starts_with("学生甲,1,80,80,80"));
	folder.write("term/spare/学生丁/echo.py", folder.read("term/w1/学生甲/echo.py"));
	folder.write("term/spare/学生丁/photo.png", "a picture");
	judge(&folder, "term/spare").expect(2, &["drop that: 学生丁/echo.py, 学生丁/photo.png."]);
	write_data(&folder, "term/w1订正/data/echo");
	folder.write("term/w1订正/学生丙/echo.py", folder.read("term/w1/学生甲/echo.py"));
	judge(&folder, "term/w1订正").expect(2, &["drop that: 学生丙/echo.py."]);
}

#[test]
fn weeks_come_by_their_days_though_few_are_marked() {
	let folder = with_weeks(&[]);
	for (week, day) in [("1月5日", "2026-01-05"), ("9月8日", "2025-09-08"), ("9月8日晚", "2025-09-08")] {
		marked_week(&folder, week, day, &[5, 3]);
	}
	for week in 1..=4 {
		folder.write(format!("term/w{week}/学生甲/echo.py"), RIGHT);
	}
	join(&folder, &["w1 is not", "w2 is not", "w3 is not", "w4 is not", "9月8日 and 9月8日晚 may be one week"]);
	assert!(folder.read("term-term.csv").contains("9月8日,9月8日晚_first,9月8日晚,1月5日_first"));
}

#[test]
fn a_parents_sheet_shows_the_childs_mark_a_scale_and_all_that_is_left() {
	let folder = with_weeks(&[]);
	for week in 1..=20 {
		let marks = "pupil,number,a,a_score,total\n学生甲,1,MANUAL,0,0\n学生乙,2,AC,100,100\n";
		folder.write(format!("term/第{week}周的作业-marks.csv"), marks);
	}
	judge(&folder, "./term --lang zh").expect(0, &[]);
	let sheet = folder.read("term-家长会/学生甲.html");
	for part in ["<td>100<td>0<td>0\n", ">50%</text>", ">第20周的作业</text>", "还没有订正", "还有 12 道题"]
	{
		assert!(sheet.contains(part), "{part}");
	}
	if has_chromium() {
		assert!(fits(&folder, &sheet, 375));
		assert_eq!(sheets_of_a4(&folder, "term-家长会/学生甲.html"), 1);
	}
}
