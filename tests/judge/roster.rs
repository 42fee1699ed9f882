//! `judge class --roster`.

use crate::support::{repository, run, Folder};
use crate::{command, judge, program, with_one_case};

#[test]
fn rows_follow_the_roster_and_nobody_is_guessed_at() {
	let folder = with_one_case();
	let roster =
		"名单\n\n序号;学号;姓名\n1;330102201001011234;学生乙\n2;007;学 甲\n3;3-1;学生丙\n4;1;学生丁\n5;12;学生丁\n";
	folder.write("roster.csv", roster);
	for path in ["7号学甲+迷宫.c", "补交/330102201001011234.c", "学生丁_12/maze.c", "学生丁_maze.c", "学生戊/1.c"]
	{
		folder.write(format!("class/{path}"), program(""));
	}
	let arguments = "class class --roster roster.csv --problem maze --cases cases --csv marks.csv --feedback letters";
	let said = [
		"学生丁_maze.c: could be any of 学生丁 1, 学生丁 12",
		"学生戊/1.c: matches nobody on the roster",
		"No work found yet:\n  学生丙 3-1, 学生丁 1\n",
	];
	judge(&folder, arguments).expect(0, &said);
	let rows = [
		"\u{feff}pupil,number,maze,maze_score,total",
		r#"学生乙,"=""330102201001011234""",AC,100,100"#,
		r#"学甲,"=""007""",AC,100,100"#,
		r#"学生丙,"=""3-1""",MISSING,0,0"#,
		"学生丁,1,MISSING,0,0",
		"学生丁,12,AC,100,100",
		"学生丁,,AC,100,100",
		"学生戊,,AC,100,100",
	];
	assert_eq!(Vec::from_iter(folder.read("marks.csv").lines()), rows);
	assert!(
		folder.read("letters/学生丁_1.md").contains("MISSING") && folder.read("letters/学生丁_12.md").contains("AC")
	);
}

#[test]
fn a_roster_in_gbk_or_utf_16_is_the_same_roster() {
	let folder = with_one_case();
	folder.write("class/2301.c", program(""));
	let utf16 = "\u{feff}学号\t姓名\r\n2301\t学生甲\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
	for roster in [b"\xd1\xa7\xba\xc5,\xd0\xd5\xc3\xfb\r\n2301,\xd1\xa7\xc9\xfa\xbc\xd7\r\n".to_vec(), utf16] {
		folder.write("class/list.txt", roster);
		judge(&folder, "class class --roster class/list.txt --problem maze --cases cases --csv marks.csv")
			.expect(0, &[]);
		assert!(folder.read("marks.csv").ends_with("total\r\n学生甲,2301,AC,100,100\r\n"));
	}
}

#[test]
fn a_roster_that_cannot_be_used_says_what_to_do() {
	let folder = Folder::create();
	folder.write("class/a/maze.c", "?");
	for (content, advice) in [
		("PK\x03\x04\x14\0\0\0", "Save As, then CSV"),
		("id,name\n1,a\n1,b\n", "the number 1 is on lines 2 and 3"),
		("\n,,\n", "write one name a line"),
	] {
		folder.write("roster", content);
		judge(&folder, "class class --roster roster").expect(2, &[advice]);
	}
}

#[test]
fn the_example_class_has_a_roster_an_archive_and_an_unnamed_program() {
	let (folder, class) = (Folder::create(), repository("docs/example_class"));
	let outcome =
		run(command(&folder, "class --csv marks.csv").arg(&class).arg("--roster").arg(class.join("名单.csv")), "");
	outcome.expect(0, &["学生甲/未命名1.cpp: marked as permutations", "Sent nothing:\n  学生丁 004"]);
	let verdicts = |line: &str| line.split(',').step_by(2).take(3).collect::<Vec<_>>().join(" ");
	let rows: Vec<String> = folder.read("marks.csv").lines().skip(1).map(verdicts).collect();
	assert_eq!(rows, ["学生甲 AC AC", "学生乙 WA WA", "pupil_c CE MISSING", "学生丁 MISSING MISSING"]);
}
