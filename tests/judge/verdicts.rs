//! Verdicts, scores, languages, and a teacher's own cases.

use crate::support::{run, Folder};
use crate::{command, judge, logging_compiler, program, verdicts, with_one_case};

const CHECK: &str = "check maze.c --cases cases --time-limit 0.3 --memory-limit 64";

#[test]
fn each_verdict_confined_or_not() {
	let table = [
		("", "AC ("),
		("printf(\"ok \\t\\r\\n\\n  \\n\"); return 0;", "AC ("),
		("printf(\"ok\"); return 0;", "AC ("),
		("static volatile char spare[1 << 30]; spare[5] = 1;", "AC ("),
		("volatile char deep[48 << 20]; for (int at = sizeof deep; at > 0; at -= 4096) deep[at - 1] = 1;", "AC ("),
		("puts(\"OK\"); return 0;", "Actual:\n\n    OK"),
		("printf(\" \");", "Actual:\n\n     ok"),
		("puts(\"\");", "WA ("),
		("for (int at = 0; at < 9; at++) puts(\"ok\");", "expected: (end of output)"),
		("for (;;);", "TLE ("),
		("sleep(100);", "TLE ("),
		("for (int at = 0; at < 400; at++) ((volatile char *)memset(malloc(1 << 20), 1, 1 << 20))[0] = 2;", "MLE ("),
		("for (;;) puts(\"ok\");", "OLE ("),
		("*(volatile int *)8 = 1;", "segmentation fault"),
		("abort();", "aborted"),
		("raise(SIGFPE);", "division by zero"),
		("puts(\"ok\"); return 3;", "exit status 3"),
		("return 139;", "exit status 139"),
		("undeclared++;", "undeclared"),
	];
	for (body, words) in table {
		for mode in ["", "--unconfined"] {
			let folder = with_one_case();
			folder.write("maze.c", program(body));
			judge(&folder, &format!("{CHECK} {mode}")).expect(i32::from(words != "AC ("), &[words]);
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
	outcome.expect(1, &["TLE      01..02\nskipped  03..", "score 0"]);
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
fn the_standards_are_pinned_and_newer_ones_are_tried() {
	let folder = with_one_case();
	let sources = [
		("cpp", "#include <algorithm>\n#include <variant>\nusing namespace std;\nint visit, size;\nint main() { auto ok = \"ok\"; __builtin_puts(ok + visit + size); }"),
		("cpp", "struct Pair { int a, b; };\n#include <optional>\nint main() { std::optional<int> o; __builtin_puts(\"ok\"); }"),
		("cpp", "#include <span>\nint main() { std::span<int> s; __builtin_puts(\"ok\"); }"),
		("cpp", "char narrowed[] = {200};\nint main() { __builtin_puts(\"ok\"); }"),
		("c", "typedef int bool;\nint main(void) { for (int at = 0; at < 1; at++) __builtin_puts(__STDC_VERSION__ == 199901 ? \"ok\" : \"\"); }"),
	];
	for ((extension, source), pupil) in sources.iter().zip(1..) {
		folder.write(format!("class/pupil_{pupil}/maze.{extension}"), source);
	}
	// These stand for compilers with other defaults.
	for [cpp, c] in [["g++", "gcc"], ["g++ -std=gnu++98", "gcc -std=gnu89"], ["g++ -std=gnu++2a", "gcc -std=gnu2x"]] {
		run(command(&folder, "class class --cases cases --csv marks.csv").envs([("CXX", cpp), ("CC", c)]), "")
			.expect(0, &[]);
		assert_eq!(Vec::from_iter(verdicts(&folder).into_values()), ["AC"; 5], "{cpp}");
	}
}

#[test]
fn precompiled_headers_are_used_and_change_no_verdict() {
	let folder = with_one_case();
	let main = "int main() { std::cout << \"ok\"; }";
	let last = [
		format!("// note\n#include<iostream>\n#include <iostream>\n{main}"),
		format!("#include <iostream>\nusing namespace std;\nint map;\n{main}"),
		format!("#include <iostream>\nstd::map<int, int> undeclared;\n{main}"),
		format!("#define cout clog\n#include <iostream>\n{main}"),
	];
	let sources = (0..4).map(|pupil| format!("#include <iostream>\n// {pupil}\n{main}")).chain(last);
	sources.zip(1..).for_each(|(source, pupil)| drop(folder.write(format!("class/{pupil}/tours.cpp"), source)));
	let mut command = command(&folder, "class class --cases cases --csv marks.csv --jobs 1 --unconfined");
	run(command.env("CXX", logging_compiler(&folder, "g++")), "").expect(0, &[]);
	assert_eq!(Vec::from_iter(verdicts(&folder).into_values()), ["AC", "AC", "AC", "AC", "AC", "AC", "CE", "WA"]);
	assert!(folder.read("compiles").matches(" -I ").count() >= 3);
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
	folder.write("cases/2.in", "");
	folder.write("cases/2.out", "ok");
	folder.write("cases/3.out", "ok");
	judge(&folder, CHECK).expect(1, &["are not used: cases/3.out", "1 of 2 cases passed"]);
}

#[test]
fn an_answer_in_gbk_is_met_by_a_source_in_either_encoding() {
	let folder = with_one_case();
	folder.write("cases/1.out", b"\xd2\xbb\r\n");
	let printing = |text: &[u8]| [b"#include <stdio.h>\n// \xc3\xd4\nint main() { puts(\"", text, b"\"); }"].concat();
	folder.write("class/a/maze.c", printing(b"\xd2\xbb"));
	folder.write("class/b/maze.c", program("puts(\"一\"); return 0;"));
	folder.write("class/c/maze.c", program("puts(\"二\"); return 0;"));
	judge(&folder, "class class --cases cases --csv marks.csv").expect(0, &[]);
	assert_eq!(Vec::from_iter(verdicts(&folder).into_values()), ["AC", "AC", "WA"]);
}
