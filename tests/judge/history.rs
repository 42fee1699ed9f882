//! First marks through what pupils and teachers really do, on real programs. A unit test plays random sequences too.

use crate::support::{repository, run, spawn_piped, Folder};
use crate::{command, judge, rows_of};
use std::fs;
use std::process::Command;

const ROSTER: &str = "学号,姓名\n001,学生甲\n002,学生乙\n003,学生丙\n004,学生丁\n005,学生戊\n";
const TWICE: &str = "print(2 * int(input()))";

/// It scores 20 times `most`, up to 100.
pub fn echo(most: usize) -> String {
	format!("n = int(input())\nprint(n if n <= {most} else 0)\n")
}

pub fn write_data(folder: &Folder, problem: &str) {
	for (case, side) in (1..=5).flat_map(|case| [(case, "in"), (case, "out")]) {
		folder.write(format!("{problem}/{case}.{side}"), format!("{case}\n"));
	}
}

pub fn set_time(folder: &Folder, path: &str, time: &str) {
	let mut find = Command::new("find");
	run(find.arg(folder.path(path)).args(["-exec", "touch", "-d", time, "{}", "+"]), "").expect(0, &[]);
}

pub fn rename(folder: &Folder, from: &str, to: &str) {
	fs::rename(folder.path(from), folder.path(to)).unwrap();
}

fn swap(folder: &Folder, one: &str, other: &str) {
	for (from, to) in [(one, "aside"), (other, one), ("aside", other)] {
		rename(folder, from, to);
	}
}

fn remove(folder: &Folder, name: &str) {
	let path = folder.path(name);
	fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path)).unwrap();
}

fn drop_week(folder: &Folder, items: usize) {
	judge(folder, "./week").expect(0, &[&format!("need a look: {items}.")]);
}

/// The first and the latest score in each row, with spaces between the rows.
fn recorded(folder: &Folder) -> String {
	let scores = |line: &str| {
		let cells: Vec<&str> = line.split(',').collect();
		format!("{}>{}", cells[4], cells[6])
	};
	Vec::from_iter(folder.read("week-record.csv").lines().skip(1).map(scores)).join(" ")
}

fn type_rows(folder: &Folder, rows: &str) {
	folder.write("week-files.csv", format!("file,pupil,problem,score\n{rows}"));
}

/// The first pupil has overwritten 40 with 100, and the second has 60.
fn corrected_week() -> Folder {
	let folder = Folder::create();
	folder.write("roster.csv", "学号,姓名\n1-12,学生甲\n11-2,学生乙\n");
	write_data(&folder, "week/data/echo");
	folder.write("week/学生甲/echo.py", echo(2));
	folder.write("week/学生乙/echo.py", echo(3));
	drop_week(&folder, 0);
	folder.write("week/学生甲/echo.py", echo(5));
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 60>60");
	folder
}

#[test]
fn a_version_that_was_overwritten_follows_the_data_and_the_points() {
	let folder = corrected_week();
	folder.write("week/data/echo/5.out", "0\n");
	folder.write("week-problems.csv", "problem,points\necho,50\n");
	remove(&folder, ".cache");
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "30>40 40>40");
	assert!(folder.read("week-letters/学生甲.md").contains("30, corrected to 40"));
}

#[test]
fn the_record_is_a_view_that_keeps_the_teachers_columns() {
	let folder = corrected_week();
	let with_notes: String = folder
		.read("week-record.csv")
		.lines()
		.zip(["note", "first", "second"])
		.map(|(line, note)| format!("{line},{note}\n"))
		.collect();
	folder.write("week-record.csv", with_notes.replace(",40,", ",40.00,"));
	judge(&folder, "term .").expect(0, &["40>100"]);
	folder.write("week-record.csv", with_notes.replace(",40,", ",77,"));
	judge(&folder, "term .").expect(0, &["first_score was changed"]);
	folder.write("roster.csv", "学号,姓名\n11-2,学生乙\n1-12,学生丙\n");
	rename(&folder, "week/学生甲", "week/学生丙");
	judge(&folder, "./week").expect(0, &["kept as ./week-record (edited 1).csv", "need a look: 0."]);
	assert_eq!(recorded(&folder), "60>60 40>100");
	assert!(
		folder.read("week-record.csv").ends_with(",first\r\n")
			&& folder.read("week-record (edited 1).csv").contains(",77,")
	);

	remove(&folder, "week-record.csv");
	judge(&folder, "./week --lang zh").expect(0, &["事项：0"]);
	assert_eq!(recorded(&folder), "60>60 40>100");
}

#[test]
fn a_history_that_has_gone_or_is_damaged_is_told_of() {
	let folder = corrected_week();
	folder.write("week-record.history", folder.read("week-record.history").replace("<= 2", "<= 4"));
	judge(&folder, "./week").expect(2, &["week-record.history is damaged at line 2"]);
	remove(&folder, "week-record.history");
	judge(&folder, "term .").expect(0, &["its history has gone"]);
	judge(&folder, "./week").expect(0, &["week-record.history had gone", "need a look: 1."]);
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 60>60");
	["week-record.history", "week-record.csv"].iter().for_each(|name| remove(&folder, name));
	judge(&folder, "./week").expect(0, &["week-record.history had gone"]);
}

#[test]
fn two_runs_at_once_lose_nothing() {
	let folder = corrected_week();
	folder.write("week/学生乙/echo.py", echo(4));
	let runs =
		[(); 2].map(|()| spawn_piped(&mut command(&folder, "class week --roster roster.csv --record week-record.csv")));
	for run in runs {
		run.wait_with_output().unwrap();
	}
	folder.write("week/学生乙/echo.py", echo(5));
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 60>100");
	assert!(folder.read("week-record.history").contains("n <= 4"));
}

#[test]
fn a_classmates_copy_takes_no_first_mark_away() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	remove(&folder, "week/学生乙/echo.py");
	folder.write("week/学生乙/echo_final.py", echo(5));
	folder.write("week/学生丙/echo.py", echo(3));
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 60>100 60>60 > >");
}

#[test]
fn a_gone_file_that_is_nobodys_now_is_asked_about() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	folder.write("week/cat/echo.py", echo(1));
	drop_week(&folder, 1);
	remove(&folder, "week/cat");
	drop_week(&folder, 0);
	folder.write("week/学生丙/echo.py", echo(6));
	judge(&folder, "./week").expect(0, &["cat/echo.py: it has gone", "week-files.csv, row 2"]);
	folder.write("week-files.csv", folder.read("week-files.csv").replace("cat/echo.py,,", "cat/echo.py,学生丙,"));
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 60>60 20>100 > >");
}

#[test]
fn a_document_keeps_the_score_that_it_had_when_new_work_came() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	folder.write("week/学生丙/echo.png", "a picture");
	for score in [4, 40] {
		type_rows(&folder, &format!("学生丙/echo.png,,echo,{score}\n"));
		drop_week(&folder, 0);
	}
	assert!(!folder.read("week-record.history").contains("a picture"));
	folder.write("week/学生丙/echo (2).png", "a better picture");
	drop_week(&folder, 1);
	folder.write("week-files.csv", folder.read("week-files.csv").replace(",echo,40,", ",echo,90,"));
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 60>60 40>90 > >");
	folder.write("week/学生丙/echo.py", echo(6));
	drop_week(&folder, 1);
	type_rows(&folder, "");
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 60>60 40>100 > >");
	folder.write("week-problems.csv", "problem,points\necho,10\n");
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "4>10 6>6 4>10 > >");
}

/// Each row has a file, a pupil, a problem, a score and what is checked.
fn type_checked_rows(folder: &Folder, rows: &str) {
	folder.write("week-files.csv", format!("file,pupil,problem,score,checked\n{rows}"));
}

#[test]
fn a_score_for_work_on_paper_is_a_first_mark_unless_it_was_a_slip() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	type_rows(&folder, ",学生丙,echo,30\n,学生丁,echo,50\n");
	drop_week(&folder, 0);
	folder.write("week/学生乙/echo.py", echo(4));
	drop_week(&folder, 0);
	type_rows(&folder, ",学生丙,echo,30\n");
	drop_week(&folder, 0);
	type_rows(&folder, ",学生戊,echo,30\n");
	folder.write("week/学生丙/echo.py", echo(6));
	folder.write("week/学生丁/echo.py", echo(7));
	judge(&folder, "./week").expect(0, &["学生丙/echo.py: the first mark for echo is 30", "need a look: 1."]);
	for (word, marks) in [("slip 30 points", "100>100"), ("first 30 points", "30>100")] {
		check(&folder, "学生丙/echo.py", word);
		drop_week(&folder, 0);
		assert_eq!(recorded(&folder), format!("40>100 60>80 {marks} 100>100 >"));
	}
	folder.write("roster.csv", "姓名\n学生甲\n学生乙\n学生柄\n学生丁\n");
	rename(&folder, "week/学生丙", "week/学生柄");
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 60>80 30>100 100>100");
}

#[test]
fn a_score_that_may_be_either_documents_is_asked_about() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	folder.write("week/学生丙/echo.png", "one picture");
	judge(&folder, "./week").expect(0, &[]);
	folder.write("week/学生丙/echo.png", "another picture");
	for score in [8, 80] {
		type_rows(&folder, &format!("学生丙/echo.png,,echo,{score}\n"));
		judge(&folder, "./week").expect(0, &[]);
	}
	judge(&folder, "./week").expect(0, &["the first mark for echo is 8,", "need a look: 1."]);
	for (word, marks) in [("首次8分", "8>80"), ("填错8分", "80>80")] {
		type_checked_rows(&folder, &format!("学生丙/echo.png,,echo,80,{word}\n"));
		drop_week(&folder, 0);
		assert_eq!(recorded(&folder), format!("40>100 60>60 {marks} > >"));
	}
	folder.write("week/学生丙/echo.png", "a third picture");
	type_checked_rows(&folder, "学生丙/echo.png,,echo,95,填错8分\n");
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 60>60 80>95 > >");
}

#[test]
fn scores_by_hand_are_asked_about_whenever_the_points_change() {
	let folder = corrected_week();
	type_rows(&folder, ",学生乙,echo,8\n");
	folder.write("week-problems.csv", "problem,points\necho,10\n");
	drop_week(&folder, 0);
	folder.write("week-problems.csv", "problem,points\necho,200\n");
	for _ in 0..2 {
		judge(&folder, "./week").expect(0, &["学生乙 8/10", "add \"of 200 points\"", "need a look: 1."]);
	}
	judge(&folder, "term .").expect(0, &["its marks may be wrong"]);
	type_checked_rows(&folder, ",学生乙,echo,8,of 200 points\n");
	for (points, items) in [(200, 0), (20, 1)] {
		folder.write("week-problems.csv", format!("problem,points\necho,{points}\n"));
		drop_week(&folder, items);
	}
	type_rows(&folder, ",学生乙,echo,16\n");
	drop_week(&folder, 0);
}

#[test]
fn a_first_score_is_out_of_the_points_that_it_was_given_for() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	for (picture, score) in [("one picture", 8), ("another picture", 10)] {
		folder.write("week/学生丙/echo.png", picture);
		type_rows(&folder, &format!("学生丙/echo.png,,echo,{score}\n"));
		drop_week(&folder, 0);
	}
	folder.write("week-problems.csv", "problem,points\necho,50\n");
	for (row, marks) in [("5,", "4>5"), ("10,of 50 points", "8>10")] {
		type_checked_rows(&folder, &format!("学生丙/echo.png,,echo,{row}\n"));
		drop_week(&folder, 0);
		assert_eq!(recorded(&folder), format!("20>50 30>30 {marks} > >"));
	}
	folder.write("week/学生丁/echo.png", "a picture");
	for (points, checked) in [(100, ""), (10, "of 10 points")] {
		folder.write("week-problems.csv", format!("problem,points\necho,{points}\n"));
		type_checked_rows(&folder, &format!("学生丁/echo.png,,echo,6,{checked}\n"));
		judge(&folder, "./week").expect(0, &[]);
	}
	remove(&folder, "week/学生丁/echo.png");
	folder.write("week/学生丁/echo.py", echo(6));
	type_rows(&folder, "");
	judge(&folder, "./week").expect(0, &[]);
	assert!(recorded(&folder).ends_with(" 6>10 >"));
}

#[test]
fn a_picture_that_comes_or_changes_later_is_asked_about() {
	let folder = corrected_week();
	folder.write("week/学生乙/IMG_2050.png", "one picture");
	for _ in 0..2 {
		judge(&folder, "./week").expect(0, &["IMG_2050.png: not marked", "need a look: 1."]);
	}
	let table = folder.read("week-files.csv");
	let row = table.lines().find(|row| row.contains("IMG")).unwrap();
	let version = row.split(',').rev().nth(1).unwrap();
	for (cells, picture) in [("-,", "a second picture"), (",unmarked", "a third picture")] {
		folder.write("week/学生乙/IMG_2050.png", "one picture");
		folder
			.write("week-files.csv", format!("file,version,problem,checked\n学生乙/IMG_2050.png,{version},{cells}\n"));
		drop_week(&folder, 0);
		folder.write("week/学生乙/IMG_2050.png", picture);
		judge(&folder, "./week").expect(0, &["has changed since you typed that"]);
	}
}

#[test]
fn an_old_picture_that_is_scored_late_hides_no_program() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	folder.write("week/学生丙/echo.png", "a picture");
	drop_week(&folder, 1);
	folder.write("week/学生丙/echo.py", echo(6));
	drop_week(&folder, 0);
	type_rows(&folder, "学生丙/echo.png,,echo,30\n");
	judge(&folder, "./week").expect(0, &["学生丙/echo.py: it came, or changed, after"]);
	type_checked_rows(&folder, "学生丙/echo.png,,echo,,first 30 points\n");
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 60>60 30>100 > >");
}

#[test]
fn a_correction_that_is_scored_by_hand_stays_one_when_its_file_goes() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	folder.write("week/学生丙/echo.py", echo(1));
	for pupil in ["乙", "丙"] {
		folder.write(format!("week/学生{pupil}/echo订正.jpg"), pupil);
	}
	let rows = "学生乙/echo订正.jpg,学生乙,echo,90,gone\n学生丙/echo订正.jpg,学生丙,echo,80,\n";
	type_checked_rows(&folder, rows);
	judge(&folder, "./week").expect(0, &[]);
	remove(&folder, "week/学生乙/echo订正.jpg");
	judge(&folder, "./week").expect(0, &[]);
	assert_eq!(recorded(&folder), "40>100 60>90 20>80 > >");
}

#[test]
fn a_score_for_earlier_work_hides_no_correction() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	folder.write("week/学生乙/echo订正.py", echo(6));
	type_rows(&folder, ",学生丙,echo,50\n");
	drop_week(&folder, 0);
	folder.write("week/学生丙/IMG_0001.jpg", "a picture");
	let type_score = |score: u32| type_rows(&folder, &format!(",学生丙,echo,50\n学生乙/echo.py,,,{score}\n"));
	type_score(70);
	judge(&folder, "./week").expect(0, &["学生乙/echo订正.py: it came", "IMG_0001.jpg: not marked", "need a look: 2."]);
	type_score(95);
	drop_week(&folder, 1);
}

#[test]
fn a_first_mark_that_rests_on_a_guess_is_asked_about_though_its_file_has_gone() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	folder.write("week/学生丙/last week.py", "print('x')");
	drop_week(&folder, 1);
	remove(&folder, "week/学生丙/last week.py");
	folder.write("week/学生丙/echo.py", echo(6));
	judge(&folder, "./week").expect(0, &["last week.py: it has gone, but gives the first mark"]);
	for (problem, marks) in [("echo", "0>100"), ("-", "100>100")] {
		type_rows(&folder, &format!("学生丙/last week.py,,{problem},\n"));
		drop_week(&folder, 0);
		assert_eq!(recorded(&folder), format!("40>100 60>60 {marks} > >"));
	}
}

#[test]
fn new_numbers_on_the_roster_move_no_mark_unasked() {
	let folder = Folder::create();
	folder.write("roster.csv", "学号,姓名\n21,学生甲\n22,学生乙\n");
	write_data(&folder, "week/data/echo");
	folder.write("week/21/echo.py", echo(2));
	folder.write("week/22/echo.py", echo(3));
	drop_week(&folder, 0);
	folder.write("roster.csv", "学号,姓名\n21,学生丙\n22,学生甲\n23,学生乙\n");
	let change = || {
		let outcome = judge(&folder, "./week");
		let error = &outcome.expect(2, &["could mean other pupils now: 21/echo.py, 22/echo.py."]).stderr;
		error.split("old numbers ").nth(1).unwrap().split('"').next().unwrap().to_string()
	};
	judge(&folder, "term .").expect(0, &["week names pupils by number"]);
	let first = change();
	for (answer, marks) in [("new numbers", "40>40 60>60 >"), ("原学号", "> 40>40 60>60")] {
		check(&folder, "21/echo.py", &format!("{answer} {first}"));
		drop_week(&folder, 0);
		assert_eq!(recorded(&folder), marks);
	}
	judge(&folder, "term . --csv term.csv").expect(0, &[]);
	assert_eq!(rows_of(&folder, "term.csv"), "学生丙,21,,,0 学生甲,22,40,40,40 学生乙,23,60,60,60");
	folder.write("week/22/echo.py", echo(5));
	judge(&folder, "./week").expect(0, &["22/echo.py: it came after the roster was numbered anew"]);
	check(&folder, "21/echo.py", &format!("new numbers {first}"));
	folder.write("roster.csv", "学号,姓名\n22,学生丙\n21,学生甲\n23,学生乙\n");
	assert_ne!(change(), first);
}

#[test]
fn a_name_that_has_left_the_roster_gives_nobody_its_work_in_silence() {
	let folder = corrected_week();
	folder.write("roster.csv", "学号,姓名\n1-12,学生甲\n11-2,学生乙\n3,学生丙\n4,同学丁\n");
	folder.write("week/cat/echo.py", echo(1));
	type_rows(&folder, "cat/echo.py,同学丁,,\n");
	drop_week(&folder, 0);
	folder.write("roster.csv", "学号,姓名\n1-12,学生甲\n3,学生丙\n4,同学戊\n");
	judge(&folder, "./week").expect(0, &["What you typed for 同学丁 counts for 同学戊", "need a look: 2."]);
	type_rows(&folder, "cat/echo.py,同学戊,,\n学生乙/echo.py,学生乙,,\n");
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 > 20>20 60>60");
}

#[test]
fn a_leavers_work_is_not_offered_to_a_classmate_with_a_like_name() {
	let folder = corrected_week();
	remove(&folder, "week/学生乙");
	type_rows(&folder, "学生乙/echo.py,,-,\n");
	folder.write("roster.csv", "学号,姓名\n11-2,学生乙\n");
	judge(&folder, "./week").expect(0, &["学生甲/echo.py: matches nobody on the roster"]);
	assert_eq!(recorded(&folder), "> 40>100");
}

#[test]
fn later_work_that_does_not_count_is_asked_about_though_the_problem_was_typed() {
	let folder = corrected_week();
	type_rows(&folder, "学生乙/echo.py,,echo,\n");
	drop_week(&folder, 0);
	folder.write("week/学生乙/未命名1.py", echo(6));
	judge(&folder, "./week").expect(0, &["another version, 学生乙/未命名1.py, scores 100"]);
	type_rows(&folder, "学生乙/echo.py,,echo,\n学生乙/未命名1.py,,echo,\n");
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 60>100");
}

/// Adds these words under `checked`, in the row of that file.
fn check(folder: &Folder, file: &str, words: &str) {
	folder.write("week-files.csv", format!("file,checked\n{file},{words}\n"));
}

/// What the last item asks to be added.
fn asked_word(folder: &Folder, phrase: &str) -> String {
	let outcome = judge(folder, "./week");
	outcome.expect(0, &[phrase]).stdout.rsplit("add \"v").next().map(|rest| format!("v{}", &rest[..8])).unwrap()
}

#[test]
fn a_file_that_may_have_been_moved_or_copied_is_asked_about() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	fs::create_dir(folder.path("week/学生丙")).unwrap();
	rename(&folder, "week/学生乙/echo.py", "week/学生丙/echo.py");
	folder.write("week/学生乙/echo.py", echo(6));
	let version = asked_word(&folder, "学生丙/echo.py is the very file that lay at 学生乙/echo.py");
	check(&folder, "学生丙/echo.py", &version);
	drop_week(&folder, 1);
	for (word, marks) in [("copied", "40>100 60>100 60>60 > >"), ("moved", "40>100 100>100 60>60 > >")] {
		check(&folder, "学生丙/echo.py", &format!("{version} {word}"));
		drop_week(&folder, 0);
		assert_eq!(recorded(&folder), marks);
	}
}

#[test]
fn a_mark_that_falls_since_work_has_gone_is_asked_about() {
	let folder = corrected_week();
	folder.write("week/学生甲/echo.py", echo(2));
	asked_word(&folder, "学生甲/echo.py: the version that counted has gone");
	remove(&folder, "week/学生甲");
	check(&folder, "学生甲/echo.py", &asked_word(&folder, "the mark has fallen"));
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40> 60>60");
	assert!(!folder.read("week-letters/学生甲.md").contains("corrected"));
}

#[test]
fn a_typed_file_that_a_classmate_has_overwritten_is_in_no_letter() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	folder.write("week/echo.py", echo(6));
	type_rows(&folder, "echo.py,学生丙,,\n");
	drop_week(&folder, 0);
	folder.write("week/echo.py", format!("# 学生丁\n{}", echo(1)));
	for _ in 0..2 {
		asked_word(&folder, "its comments name a classmate");
		assert!(!folder.read("week-letters/学生丙.html").contains("学生丁"));
	}
}

#[test]
fn a_misfiled_program_that_its_folders_pupil_has_overwritten_is_in_no_letter() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	type_rows(&folder, "学生乙/echo.py,学生丙,,\n");
	drop_week(&folder, 0);
	folder.write("week/学生乙/echo.py", format!("secret = 1\n{}", echo(1)));
	asked_word(&folder, "its path or its comments name a classmate");
	assert!(!folder.read("week-letters/学生丙.html").contains("secret"));
}

#[test]
fn a_table_of_files_that_has_gone_is_told_of_with_its_typing() {
	let folder = corrected_week();
	type_rows(&folder, ",学生乙,echo,75\n");
	drop_week(&folder, 0);
	remove(&folder, "week-files.csv");
	judge(&folder, "./week").expect(0, &["week-files.csv had gone", ",学生乙,echo,75", "need a look: 1."]);
	remove(&folder, "week-problems.csv");
	judge(&folder, "./week").expect(0, &["week-problems.csv had gone", "need a look: 1."]);
}

#[test]
fn typing_follows_a_renamed_file_though_another_takes_its_path() {
	let folder = corrected_week();
	folder.write("roster.csv", ROSTER);
	folder.write("week/echo.py", echo(1));
	type_rows(&folder, "echo.py,学生丙,,\n");
	drop_week(&folder, 0);
	rename(&folder, "week/echo.py", "week/学生丙_echo.py");
	folder.write("week/echo.py", echo(6));
	for _ in 0..2 {
		judge(&folder, "./week").expect(0, &["echo.py: the name does not tell whose"]);
		assert_eq!(recorded(&folder), "40>100 60>60 20>20 > >");
	}
}

#[test]
fn a_typed_file_that_now_solves_another_problem_is_asked_about() {
	let folder = corrected_week();
	add_second_problem(&folder);
	rename(&folder, "week/学生乙/echo.py", "week/学生乙/main.py");
	type_rows(&folder, "学生乙/main.py,,echo,\n");
	drop_week(&folder, 0);
	folder.write("week/学生乙/main.py", TWICE);
	asked_word(&folder, "now gives the answers of twice");
}

fn add_second_problem(folder: &Folder) {
	for case in 1..=5 {
		folder.write(format!("week/data/twice/{case}.in"), (100 * case).to_string());
		folder.write(format!("week/data/twice/{case}.out"), (200 * case).to_string());
	}
}

/// The first pupil has 40 for `echo`, and 100 for `twice`.
fn week_of_two_problems() -> Folder {
	let folder = Folder::create();
	folder.write("roster.csv", "姓名\n学生甲\n学生乙\n");
	write_data(&folder, "week/data/echo");
	add_second_problem(&folder);
	folder.write("week/学生甲/echo.py", echo(2));
	folder.write("week/学生甲/twice.py", TWICE);
	folder
}

#[test]
fn typing_follows_two_files_that_swap_their_names() {
	let folder = week_of_two_problems();
	let swap = || swap(&folder, "week/学生甲/echo.py", "week/学生甲/twice.py");
	swap();
	type_rows(&folder, "学生甲/echo.py,,twice,\n学生甲/twice.py,,echo,\n");
	drop_week(&folder, 0);
	swap();
	set_time(&folder, "week", "2026-09-01");
	for _ in 0..2 {
		drop_week(&folder, 0);
		assert_eq!(recorded(&folder), "40>40 100>100 > >");
	}
}

#[test]
fn a_program_that_takes_another_problems_name_goes_by_its_answers() {
	let folder = week_of_two_problems();
	folder.write("week/学生乙/echo.py", format!("{TWICE} # misnamed"));
	remove(&folder, "week/学生甲/twice.py");
	judge(&folder, "./week").expect(0, &[]);
	for pupil in ["学生甲", "学生乙"] {
		rename(&folder, &format!("week/{pupil}/echo.py"), &format!("week/{pupil}/twice.py"));
		folder.write(format!("week/{pupil}/echo.py"), format!("{} # {pupil}", echo(4)));
	}
	judge(&folder, "./week").expect(0, &["学生甲/twice.py is the very file that lay at", "need a look: 1."]);
	assert_eq!(recorded(&folder), "40>80 0>0 80>80 100>100");
}

#[test]
fn first_versions_stay_with_their_problems_when_only_the_corrections_were_misnamed() {
	let folder = week_of_two_problems();
	set_time(&folder, "week/学生甲/twice.py", "2026-09-01");
	drop_week(&folder, 0);
	folder.write("week/学生甲/echo.py", format!("{TWICE} # again"));
	folder.write("week/学生甲/twice.py", echo(4));
	drop_week(&folder, 0);
	type_rows(&folder, "学生甲/echo.py,,twice,\n学生甲/twice.py,,echo,\n");
	drop_week(&folder, 1);
	assert_eq!(recorded(&folder), "40>80 100>100 > >");
	type_rows(&folder, "");
	swap(&folder, "week/学生甲/echo.py", "week/学生甲/twice.py");
	let version = asked_word(&folder, "gives answers of neither that nor twice");
	for (problem, marks) in [("echo", "40>80 100>100"), ("twice", "80>80 0>100")] {
		type_checked_rows(&folder, &format!("学生甲/twice.py,,,,{version} {problem}\n"));
		drop_week(&folder, 0);
		assert_eq!(recorded(&folder), format!("{marks} > >"));
	}
}

#[test]
fn a_problem_that_is_emptied_for_new_work_still_holds_for_the_earlier_version() {
	let folder = week_of_two_problems();
	remove(&folder, "week/学生甲/twice.py");
	folder.write("week/学生甲/echo.py", TWICE);
	type_rows(&folder, "学生甲/echo.py,,twice,\n");
	judge(&folder, "./week").expect(0, &[]);
	folder.write("week/学生甲/echo.py", echo(4));
	asked_word(&folder, "now gives the answers of echo");
	type_rows(&folder, "");
	asked_word(&folder, "the mark has fallen");
	assert_eq!(recorded(&folder), "80>80 100> > >");
}

#[test]
fn a_pupil_who_is_emptied_after_the_file_was_overwritten_is_asked_about() {
	let folder = week_of_two_problems();
	type_rows(&folder, "学生甲/echo.py,学生乙,,\n");
	judge(&folder, "./week").expect(0, &[]);
	folder.write("week/学生甲/echo.py", echo(1));
	judge(&folder, "./week").expect(0, &[]);
	type_rows(&folder, "");
	let version = asked_word(&folder, "you had typed 学生乙 for an earlier version");
	for (pupil, marks) in [("学生甲", "40>20 100>100 > >"), ("学生乙", "20>20 100>100 40> >")] {
		type_checked_rows(&folder, &format!("学生甲/echo.py,,,,{version} {pupil}\n"));
		drop_week(&folder, 0);
		assert_eq!(recorded(&folder), marks);
	}
}

#[test]
fn all_versions_follow_when_two_problems_swap_their_names() {
	let folder = week_of_two_problems();
	folder.write("week/学生乙/echo.py", echo(3));
	folder.write("week/学生乙/twice.py", echo(1000));
	drop_week(&folder, 0);
	folder.write("week/学生乙/twice.py", format!("{TWICE} # corrected"));
	drop_week(&folder, 0);
	for name in ["data/{}", "学生甲/{}.py", "学生乙/{}.py"] {
		let [one, other] = ["echo", "twice"].map(|problem| format!("week/{}", name.replace("{}", problem)));
		swap(&folder, &one, &other);
	}
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "100>100 40>40 0>100 60>60");
}

#[test]
fn a_misnamed_program_may_be_renamed_over_another_file() {
	let folder = week_of_two_problems();
	folder.write("week/学生甲/echo.py", TWICE);
	folder.write("week/学生甲/twice.py", echo(3));
	set_time(&folder, "week/学生甲/twice.py", "2026-09-01");
	drop_week(&folder, 0);
	rename(&folder, "week/学生甲/echo.py", "week/学生甲/twice.py");
	folder.write("week/学生甲/echo.py", echo(4));
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "60>80 100>100 > >");
}

#[test]
fn a_classmates_new_work_makes_no_correction() {
	let folder = corrected_week();
	folder.write("roster.csv", "姓名\n学生甲\n学生乙\n学生丙\n");
	folder.write("week/学生丙/echo.py", echo(1));
	folder.write("week/学生丙/photo.png", "photo");
	judge(&folder, "./week").expect(0, &[]);
	type_rows(&folder, "学生丙/photo.png,,echo,70\n");
	folder.write("week/学生乙/echo.py", echo(4));
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "40>100 60>80 70>70");
}

#[test]
fn a_classmates_identical_file_hides_no_swap_and_takes_no_answer() {
	let folder = week_of_two_problems();
	folder.write("roster.csv", "姓名\n学生甲\n学生乙\n学生丙\n");
	remove(&folder, "week/学生甲/twice.py");
	folder.write("week/学生乙/echo.py", echo(3));
	folder.write("week/学生丙/echo.py", echo(2));
	set_time(&folder, "week", "2026-09-01");
	judge(&folder, "./week").expect(0, &[]);
	swap(&folder, "week/学生甲/echo.py", "week/学生乙/echo.py");
	folder.write("week/学生甲/twice.py", TWICE);
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "60>60 100>100 40>40 > 40>40 >");
	for pupil in ["学生乙", "学生丙"] {
		rename(&folder, &format!("week/{pupil}/echo.py"), &format!("week/{pupil}/twice.py"));
		folder.write(format!("week/{pupil}/echo.py"), format!("{} # {pupil}", echo(5)));
	}
	let answer = asked_word(&folder, "is the very file");
	type_checked_rows(&folder, &format!("学生乙/twice.py,,,,{answer} moved\n"));
	drop_week(&folder, 1);
	assert_eq!(recorded(&folder), "60>60 100>100 100>100 0>0 40>100 0>0");
}

#[test]
fn a_file_that_was_saved_over_a_classmates_takes_no_first_mark_away() {
	let folder = corrected_week();
	folder.write("roster.csv", "姓名\n学生甲\n学生乙\n学生丙\n");
	rename(&folder, "week/学生甲", "week/学生丙");
	let answer = asked_word(&folder, "学生丙/echo.py is the very file");
	assert_eq!(recorded(&folder), "40> 60>60 100>100");
	type_checked_rows(&folder, &format!("学生丙/echo.py,,,,{answer} moved\n"));
	drop_week(&folder, 0);
	assert_eq!(recorded(&folder), "> 60>60 40>100");
}

#[test]
fn a_score_on_paper_stays_the_first_mark_when_its_pupil_and_its_problem_are_renamed() {
	let folder = week_of_two_problems();
	type_rows(&folder, ",学生乙,echo,30\n");
	drop_week(&folder, 0);
	type_rows(&folder, "");
	folder.write("week/学生乙/echo.py", echo(5));
	drop_week(&folder, 1);
	folder.write("roster.csv", "姓名\n学生甲\n某某丙\n");
	rename(&folder, "week/学生乙", "week/某某丙");
	for name in ["data/{}", "学生甲/{}.py", "某某丙/{}.py"] {
		let [from, to] = ["echo", "same"].map(|problem| format!("week/{}", name.replace("{}", problem)));
		rename(&folder, &from, &to);
	}
	remove(&folder, "week-problems.csv");
	judge(&folder, "./week").expect(0, &["某某丙/same.py: the first mark for same is 30"]);
	assert_eq!(recorded(&folder), "40>40 100>100 30>100 >");
}

#[test]
fn a_score_in_a_row_of_its_own_is_corrected_by_a_new_document() {
	let folder = week_of_two_problems();
	let score = |photo: &str, echo: u32, twice: u32, checked: &str| {
		folder.write("week/学生乙/photo.png", photo);
		type_checked_rows(&folder, &format!("学生乙/photo.png,,echo,{echo},\n,学生乙,twice,{twice},{checked}\n"));
		judge(&folder, "./week")
	};
	for twice in [75, 70] {
		score("first", 60, twice, "").expect(0, &["need a look: 0."]);
	}
	score("second", 90, 95, "").expect(0, &["学生乙: the first mark for twice is 70"]);
	for (word, marks) in [("slip 70 points", "95>95"), ("first 70 points", "70>95")] {
		score("second", 90, 95, word).expect(0, &["need a look: 0."]);
		assert_eq!(recorded(&folder), format!("40>40 100>100 60>90 {marks}"));
	}
	judge(&folder, "term .").expect(0, &["130>185"]);
	folder.write("week/学生乙/twice.py", TWICE);
	type_rows(&folder, "学生乙/photo.png,,echo,90\n");
	judge(&folder, "./week").expect(0, &["the first mark for twice is 70"]);
}

#[test]
fn an_excuse_is_in_the_letter_and_hides_no_score() {
	let folder = week_of_two_problems();
	type_rows(&folder, ",学生乙,,excused\n");
	drop_week(&folder, 0);
	assert!(folder.read("week-letters/学生乙.md").contains("has excused you"));
	type_rows(&folder, ",学生乙,,excused\n,学生乙,echo,80\n");
	judge(&folder, "./week").expect(0, &["学生乙 has a score by hand for echo, but is excused"]);
	type_checked_rows(&folder, ",学生乙,,excused,\n,学生乙,echo,80,excused\n");
	drop_week(&folder, 0);
	assert!(folder.read("week-letters/学生乙.md").contains("Total: 80 of 100"));
	folder.write("roster.csv", "姓名\n学生甲\n");
	drop_week(&folder, 0);
}

#[test]
fn records_that_differ_only_in_their_endings_have_a_history_each() {
	let folder = corrected_week();
	for record in ["marks.one", "marks.two"] {
		judge(&folder, &format!("class week --record {record}")).expect(0, &[]);
		assert!(folder.path(format!("{record}.history")).is_file());
	}
}

/// The class as it was when that release wrote the results in `tests/data/released`.
fn released_week(release: &str, problem: &str) -> Folder {
	let folder = Folder::create();
	write_data(&folder, &format!("week/data/{problem}"));
	folder.write("roster.csv", ROSTER);
	for (pupil, most) in [("甲", 2), ("乙", 3), ("丙", 1)] {
		folder.write(format!("week/学生{pupil}/{problem}.py"), echo(most));
	}
	set_time(&folder, "week", "2026-09-08 12:00");
	for path in
		repository(&format!("tests/data/released/{release}")).read_dir().unwrap().map(|entry| entry.unwrap().path())
	{
		let name = path.file_name().unwrap().to_str().unwrap();
		folder.write(name, fs::read(&path).unwrap());
		set_time(&folder, name, "2026-09-09 12:00");
	}
	folder.write(format!("week/学生甲/{problem}.py"), echo(5));
	folder.write(format!("week/学生乙/{problem}_final.py"), echo(6));
	folder
}

#[test]
fn a_record_from_before_the_history_is_taken_in_whole() {
	let folder = released_week("b6d3b17", "echo");
	folder.write("week/学生丁/echo.png", "a picture");
	// The copy gives the first version the latest time.
	set_time(&folder, "week/学生乙/echo.py", "tomorrow");
	let without_hints = |line: &str| {
		let cells: Vec<&str> = line.split(',').collect();
		[&cells[..9], &cells[11..16]].concat().join(",")
	};
	let record = || Vec::from_iter(folder.read("week-record.csv").lines().map(without_hints));
	let released = record();
	for _ in 0..2 {
		drop_week(&folder, 0);
		assert_eq!(record(), released);
	}
	assert!(folder.read("week-record.csv").contains("WRONG_NUMBER,WRONG_NUMBER,学生己"));

	// Only the first pupil's first version cannot be run again.
	folder.write("week/学生丙/echo_final.py", echo(6));
	folder.write("week/data/echo/5.out", "0\n");
	folder.write("week-problems.csv", "problem,points\necho,200\n");
	folder.write("roster.csv", ROSTER.replace("学生甲", "学生庚"));
	rename(&folder, "week/学生甲", "week/学生庚");
	judge(&folder, "./week").expect(0, &["学生丁 60/100", "need a look: 1."]);
	assert_eq!(recorded(&folder), "80>160 160>160 80>160 60>60 > 80>80");
}

#[test]
fn marks_from_before_any_record_are_taken_in_whole() {
	for (release, problem) in [("73243da", "echo"), ("8b8c2d9", "echo"), ("c89e04b", "maze")] {
		let folder = released_week(release, problem);
		for _ in 0..2 {
			judge(&folder, "./week").expect(0, &[]);
			assert_eq!(recorded(&folder), "40>100 60>100 20>20 > > 80>80", "{release}");
		}
		assert!(rows_of(&folder, "week-marks.csv").starts_with("学生甲,\"=\"\"001\"\"\",AC,100,100"));
	}
}
