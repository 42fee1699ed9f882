//! Verdicts, scores, languages, and a teacher's own cases.

use crate::support::{repository, run, Folder, PROBLEMS};
use crate::{command, edited, judge, program, with_one_case};

const CHECK: &str = "check maze.c --cases cases --time-limit 0.3 --memory-limit 64";

#[test]
fn each_verdict_confined_or_not() {
	let table = [
		("", "AC ("),
		("printf(\"ok \\t\\r\\n\\n  \\n\"); return 0;", "AC ("),
		("printf(\"ok\"); return 0;", "AC ("),
		("static volatile char spare[1 << 30]; spare[5] = 1;", "AC ("),
		("volatile char deep[48 << 20]; for (int at = sizeof deep; at > 0; at -= 4096) deep[at - 1] = 1;", "AC ("),
		("puts(\"OK\"); return 0;", "actual:   \"OK\""),
		("printf(\" \");", "actual:   \" ok\""),
		("puts(\"\");", "Line 1 differs"),
		("puts(\"ok\");", "expected: (end of output)"),
		("for (;;);", "TLE ("),
		("sleep(100);", "TLE ("),
		("for (int at = 0; at < 400; at++) ((volatile char *)memset(malloc(1 << 20), 1, 1 << 20))[0] = 2;", "MLE ("),
		("for (;;) puts(\"ok\");", "OLE ("),
		("*(volatile int *)8 = 1;", "segmentation fault"),
		("abort();", "aborted"),
		("raise(SIGFPE);", "division by zero"),
		("puts(\"ok\"); return 3;", "exit status 3"),
		("undeclared++;", "undeclared"),
	];
	for (body, words) in table {
		for mode in ["", "--unconfined"] {
			let folder = with_one_case();
			folder.write("maze.c", program(body));
			// For a hint, a failing program is run on the built-in cases too; this problem has just one.
			judge(&folder, &format!("{CHECK} --problem grid_tours {mode}"))
				.expect(i32::from(words != "AC ("), &[words]);
		}
	}
}

#[test]
fn the_first_failure_decides_and_the_score_rounds_down() {
	let folder = Folder::create();
	for (name, input, answer) in [("10", "c", "10.ans"), ("2", "w", "2.OUT"), ("1", "ok", "1.out")] {
		folder.write(format!("cases/maze/{name}.in"), format!("\u{feff}{input} \t\r\n"));
		folder.write(format!("cases/maze/{answer}"), "\u{feff}ok\r\n");
	}
	folder.write(
		"maze.c",
		program(
			"char line[9]; fgets(line, 9, stdin); if (*line == 'c') abort(); if (strcmp(line, \"ok\\n\")) return 0;",
		),
	);
	judge(&folder, CHECK)
		.expect(1, &["First failure: 2 (WA)", "    w\n", "WA (wrong answer): 1 of 3 cases passed, score 33"]);
}

#[test]
fn two_timeouts_in_a_row_skip_the_rest() {
	let folder = Folder::create();
	folder.write("maze.c", program("for (;;);"));
	let outcome = judge(&folder, "check maze.c --time-limit 0.1");
	assert_eq!(
		outcome.expect(1, &["skipped", "score 0"]).stdout.lines().filter(|line| line.contains("  TLE  ")).count(),
		2
	);
	assert!(!outcome.stdout.contains("Hint"));
}

#[test]
fn a_near_miss_is_run_again() {
	let folder = with_one_case();
	// Only its first run overshoots the limit, and by less than half.
	let first_run = format!("if (!mkdir({:?}, 0700)) while (clock() < CLOCKS_PER_SEC * 1.15);", folder.path("ran"));
	folder.write("maze.c", program(&first_run));
	judge(&folder, "check maze.c --cases cases --time-limit 1 --unconfined").expect(0, &[]);
	assert!(folder.path("ran").exists());
}

#[test]
fn python_gets_five_times_as_long() {
	let folder = with_one_case();
	folder.write(
		"maze.py",
		"import os, time\nwhile time.process_time() < 0.6: pass\nprint('ok' * int(os.environ['ONLINE_JUDGE']))",
	);
	judge(&folder, "check maze.py --cases cases --time-limit 0.3").expect(0, &[]);
}

#[test]
fn sources_as_editors_save_them() {
	let folder = with_one_case();
	// In GBK the second character of this comment ends in a backslash.
	let gbk_comment: &[u8] = b"\xc3\xd4\xb1\x5c\r\n";
	let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
	let sources: [(&str, Vec<u8>, i32); 9] = [
		("maze.cpp.txt", [b"#include <cstdio>\r\n//", gbk_comment, b"int main() { puts(\"ok\"); }\x1a"].concat(), 0),
		("MAZE.C", format!("\u{feff}{}", program("")).into(), 0),
		("maze.cc", utf16(&format!("\u{feff}{}", program(""))), 0),
		("maze.rs", [b"//", gbk_comment, b"#[cfg(ONLINE_JUDGE)] fn main() { println!(\"ok\"); }"].concat(), 0),
		("maze1.py", "\u{feff}print('ok') # 迷宫\r\n".into(), 0),
		("maze2.py", [b"# coding: gbk\n#", gbk_comment, b"print('ok')"].concat(), 0),
		("maze3.py", [b"print('ok')\n\n\n#", gbk_comment].concat(), 1),
		("maze4.py", "print 'ok'".into(), 1),
		("maze5.c", vec![b' '; 2 << 20], 1),
	];
	for (name, source, status) in sources {
		folder.write(name, source);
		judge(&folder, &format!("check {name} --cases cases")).expect(status, &[["AC (", "CE ("][status as usize]]);
	}
}

#[test]
fn the_compiler_can_be_chosen_and_its_absence_is_no_pupils_fault() {
	let folder = with_one_case();
	folder.write("maze.c", program("CHOSEN;"));
	let with = |compiler: &str| run(command(&folder, CHECK).env("CC", compiler), "");
	with("gcc -DCHOSEN=0").expect(0, &[]);
	with("no-such-compiler").expect(2, &["cannot find no-such-compiler"]);
	with("false").expect(2, &["even on an empty program"]);
	folder.write("class/a/maze.cpp", "");
	run(command(&folder, "class class").env("CXX", "no-such-compiler"), "").expect(2, &["cannot find"]);
}

#[test]
fn incomplete_cases_are_an_error() {
	let folder = Folder::create();
	folder.write("maze.c", program(""));
	judge(&folder, CHECK).expect(2, &["cannot read cases"]);
	folder.write("cases/notes.txt", "");
	judge(&folder, CHECK).expect(2, &["no cases"]);
	folder.write("cases/1.in", "");
	judge(&folder, CHECK).expect(2, &["1.in has no answer"]);
	folder.write("cases/1.out", "");
	judge(&folder, CHECK).expect(2, &["1.out is empty"]);
	folder.write("cases/2.out", "ok");
	judge(&folder, CHECK).expect(2, &["2.out has no input"]);
}

#[test]
fn a_teachers_cases_still_get_a_hint() {
	let folder = Folder::create();
	folder.write("cases/1.in", "2 2 1\n1 1 1 2\n2 2\n");
	folder.write("cases/1.out", "1\n");
	folder.write("maze.c", edited("maze.c", &[["used[start_row][start_column] = 1;", ""]]));
	judge(&folder, CHECK).expect(1, &["0 of 1", "Hint: The start is not marked"]);
}

#[test]
fn every_sample_outside_extra_is_built_in() {
	let folder = Folder::create();
	folder.write("quiet.c", program(""));
	for problem in PROBLEMS {
		let outcome = judge(&folder, &format!("check quiet.c --problem {problem} --unconfined"));
		for entry in std::fs::read_dir(repository(&format!("samples/{problem}"))).unwrap() {
			let name = entry.unwrap().file_name().into_string().unwrap();
			outcome.expect(1, &[name.strip_suffix(".in").unwrap_or("")]);
		}
	}
}
