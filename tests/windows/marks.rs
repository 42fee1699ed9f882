//! A program gets the mark that it would get on Linux.

use crate::host::{self, judge};
use crate::support::{run, Folder};
use crate::{verdicts, with_echo, ECHO};

const HEADERS: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
const DESCEND: &str = "int down(int n) { volatile int a[40]; a[0] = n; return n ? down(n - 1) + (a[0] < 0) : 0; }\n";

/// Prints the right answer, if it gets past `body`.
fn program(before: &str, body: &str) -> String {
	format!("{HEADERS}{before}\nint main() {{\nvolatile int zero = 0;\n{body}\nputs(\"7\");\n}}\n")
}

/// Takes a pupil, an extension, a source and the right verdict for each hand-in.
#[track_caller]
fn expect_on_windows(folder: &Folder, hand_ins: &[(&str, &str, String, &str)]) {
	for (pupil, extension, source, _) in hand_ins {
		folder.write(format!("class/{pupil}/echo.{extension}"), source);
	}
	judge(folder, "class class --cases cases --csv windows.csv").expect(0, &["they can still: read your files"]);
	let csv = folder.read("windows.csv");
	assert_eq!(verdicts(&csv), hand_ins.iter().map(|&(pupil, _, _, verdict)| (pupil, verdict)).collect());
}

#[track_caller]
fn expect_on_both(hand_ins: &[(&str, &str, String, &str)]) {
	let folder = with_echo();
	expect_on_windows(&folder, hand_ins);
	#[cfg(unix)]
	{
		crate::on_linux(&folder, "class class --cases cases --csv linux.csv").expect(0, &[]);
		assert_eq!(folder.read("windows.csv"), folder.read("linux.csv"));
	}
}

/// Wine enforces no integrity level, so there `judge` must say that the files can be changed.
#[test]
#[ignore = "needs Windows or Wine"]
fn a_program_cannot_change_the_teachers_files_unless_judge_says_so() {
	let folder = with_echo();
	let kept = ["by_c", "by_python"].map(|name| folder.write(name, "mine"));
	let [by_c, by_python] = [&kept[0], &kept[1]].map(|path| host::windows_path(path));
	folder.write("class/a/echo.c", program("", &format!("remove({by_c:?}); fclose(fopen(\"own\", \"w\"));")));
	folder
		.write("class/b/echo.py", format!("import os\ntry: os.remove({by_python:?})\nexcept OSError: pass\nprint(7)"));
	let outcome = judge(&folder, "class class --cases cases --csv marks.csv");
	let is_exposed = outcome.expect(0, &[]).stderr.contains("change your files");
	assert_eq!(is_exposed, cfg!(unix), "{}", outcome.stderr);
	assert_eq!(kept.map(|path| path.exists()), [!is_exposed; 2]);
	assert_eq!(folder.read("marks.csv").matches(",AC,").count(), 2);
}

#[test]
#[ignore = "needs Windows or Wine"]
fn every_verdict_is_as_on_linux() {
	let fill = "for (int i = 0; i < sizeof a; i += 4096) a[i] = 1;";
	expect_on_both(&[
		("right", "c", ECHO.into(), "AC"),
		("wrong", "c", program("", "puts(\"8\");"), "WA"),
		("spinning", "c", program("", "for (;;) zero++;"), "TLE"),
		("global_array", "c", program("volatile char a[400 << 20];", fill), "MLE"),
		(
			"heap",
			"c",
			program("#define a (*p)", &format!("volatile char a[600 << 20] = malloc(sizeof a); {fill}")),
			"MLE",
		),
		("untouched_array", "c", program("volatile char a[600 << 20];", "a[zero] = 1;"), "AC"),
		("flooding", "c", program("char a[1 << 16];", "for (;;) fwrite(a, 1, sizeof a, stdout);"), "OLE"),
		("status", "c", program("", "puts(\"7\"); return 3;"), "RE"),
		("unfinished", "c", "int main( {".into(), "CE"),
	]);
}

#[test]
#[ignore = "needs Windows or Wine"]
fn right_programs_that_windows_would_trip_are_accepted() {
	let formats = "char a[40]; sprintf(a, \"%.2f %.1Lf %zu\", 0.125 + zero, 1.5L, (size_t) 4);\
		if (strcmp(a, \"0.12 1.5 4\")) return 1;";
	let modern =
		"#include <iostream>\nint main() { auto echo = [](auto n) { std::cout << n << std::endl; }; echo(7); }";
	expect_on_both(&[
		("pausing", "cpp", program("", "system(\"cls\"); puts(\"7\"); return system(\"pause\");"), "AC"),
		("deep", "cpp", program(DESCEND, "down(300000);"), "AC"),
		("modern", "cpp", modern.into(), "AC"),
		(
			"library_name",
			"cpp",
			"#include <cstdio>\nint signal = 7;\nint main() { printf(\"%d\", signal); }".into(),
			"AC",
		),
		("formats", "c", program("", formats), "AC"),
		("carriage_return", "c", program("", "printf(\"7\\r\\n\"); return 0;"), "AC"),
	]);
}

#[test]
#[ignore = "needs Windows or Wine"]
fn python_is_marked_as_on_linux() {
	let deep = "import functools, sys\nsys.setrecursionlimit(10 ** 6)\n@functools.lru_cache(None)\n\
		def down(n): return n and down(n - 1)\nprint(7 + down(30000))\n";
	expect_on_both(&[
		("right", "py", "if __name__ == '__main__':\n\tprint(input())\n\texit()\n".into(), "AC"),
		("pausing", "py", "import os\nprint(input())\nos.system('pause')\n".into(), "AC"),
		("deep", "py", deep.into(), "AC"),
		("raising", "py", "print(input())\ninput()\n".into(), "RE"),
		("status", "py", "print(input())\nexit(3)\n".into(), "RE"),
		("unfinished", "py", "print(7\n".into(), "CE"),
	]);
}

#[test]
#[ignore = "needs Windows or Wine"]
fn programs_for_windows_alone_are_marked_and_leave_nothing_running() {
	let folder = with_echo();
	// The child holds a file open, which Windows then refuses to share.
	let held = host::windows_path(&folder.path("held")).replace('\\', "/");
	let parent = format!(
		"if (__argc > 1) {{ CreateFileA(\"{held}\", GENERIC_WRITE, 0, 0, CREATE_ALWAYS, 0, 0); Sleep(200000); return 0; }}\n\
		spawnl(P_NOWAIT, __argv[0], \"child\", \"child\", NULL);\n\
		while (GetFileAttributesA(\"{held}\") == INVALID_FILE_ATTRIBUTES) Sleep(10);"
	);
	let windows = "#include <windows.h>\n#include <process.h>";
	let locking = "fclose(fopen(\"a\", \"w\")); SetFileAttributesA(\"a\", FILE_ATTRIBUTE_READONLY);";
	folder.write("cases/echo/2.in", "7\n");
	folder.write("cases/echo/2.out", "7\n");
	expect_on_windows(
		&folder,
		&[
			("waiting_for_a_key", "c", program("#include <conio.h>", "getch();"), "AC"),
			("sleeping", "c", program(windows, "Sleep(2200);"), "AC"),
			("locking", "c", program(windows, locking), "AC"),
			("parent", "c", program(windows, &parent), "AC"),
		],
	);
	run(host::command("cmd", host::CODE_PAGE_1252).args(["/c", "del", "held"]).current_dir(&folder.0), "");
	assert!(!folder.path("held").exists(), "the child still runs");
}

#[test]
#[ignore = "needs Windows or Wine"]
fn crashes_are_said_in_words() {
	let folder = with_echo();
	for (body, words) in [
		("down(-1);", "stack overflow"),
		("*(volatile int *) 8 = 1;", "a bad memory access"),
		("return 5 / zero;", "a division by zero"),
		("abort();", "aborted"),
	] {
		folder.write("echo.c", program(DESCEND, body));
		judge(&folder, "check echo.c --cases cases").expect(1, &["RE", words]);
	}
}

#[test]
#[ignore = "needs Windows or Wine"]
fn hints_name_the_line() {
	let folder = with_echo();
	for (name, source, words) in [
		("echo.c", ECHO.replace("int n;", "int n；"), "line 2"),
		("echo.py", "n = input()\nprint(m)\n".to_string(), "line 2"),
		("echo.cpp", ECHO.replace("printf", "\nif (n = 6) n = 0;\nprintf"), "line 3"),
	] {
		folder.write(name, source);
		let outcome = judge(&folder, &format!("check {name} --cases cases"));
		let is_it = |line: &str| line.starts_with("Hint:") && line.to_lowercase().contains(words);
		assert!(outcome.expect(1, &[]).stdout.lines().any(is_it), "{}", outcome.stdout);
	}
}
