//! A teacher's desktop: dropping homework on `judge.exe`, Ctrl-C, and Excel.

use crate::chinese::gbk;
use crate::support::{run, spawn_piped, Folder};
use crate::wine::{self, judge, wait_until, CODE_PAGE_1252, CODE_PAGE_936};
use crate::{verdicts, with_echo, ECHO};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::time::Duration;

/// `judge.exe` alone in a console, as after a drop.
struct Window<'a> {
	terminal: Child,
	folder: &'a Folder,
}

impl<'a> Window<'a> {
	fn open(folder: &'a Folder, locale: &str, arguments: &str) -> Window<'a> {
		let mut command = wine::host_command("script", locale);
		command.args(["-qefc", &format!("exec wine \"$OUR_JUDGE\" {arguments}"), "screen"]).current_dir(&folder.0);
		command.env("OUR_JUDGE", wine::executable("judge")).env("SHELL", "/bin/sh");
		Window { terminal: command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().unwrap(), folder }
	}

	fn screen(&self) -> String {
		String::from_utf8_lossy(&std::fs::read(self.folder.path("screen")).unwrap_or_default()).into_owned()
	}

	fn is_open(&mut self) -> bool {
		self.terminal.try_wait().unwrap().is_none()
	}

	/// Returns the exit status.
	fn close_with(mut self, key: u8) -> Option<i32> {
		assert!(self.is_open(), "{}", self.screen());
		self.terminal.stdin.as_ref().unwrap().write_all(&[key]).unwrap();
		wait_until(|| !self.is_open());
		self.terminal.wait().unwrap().code()
	}
}

#[test]
#[ignore = "needs Wine"]
fn a_dropped_folder_is_marked_and_the_window_waits_for_a_key() {
	let names = [(CODE_PAGE_936, "按任意键", "成绩", "反馈"), (CODE_PAGE_1252, "Press", "marks", "letters")];
	for (locale, prompt, marks, letters) in names {
		let folder = Folder::create();
		folder.write("桌面/3.1作业/学生甲/frog_maze.c", crate::support::read("tests/programs/frog_maze.c"));
		folder.write("桌面/名单.csv", gbk("学号,姓名\r\n1,学生甲\r\n2,学生乙\r\n"));
		let mut window = Window::open(&folder, locale, "'桌面\\3.1作业'");
		wait_until(|| window.screen().contains(prompt) || !window.is_open());
		assert!(window.screen().contains("学生乙"), "{}", window.screen());
		std::thread::sleep(Duration::from_millis(500));
		assert_eq!(window.close_with(b'x'), Some(0));
		let csv = folder.read(&format!("桌面/3.1作业-{marks}.csv"));
		assert!(csv.contains(",AC,") && csv.contains(",MISSING,"), "{csv}");
		assert_ne!(folder.path(format!("桌面/3.1作业-{letters}")).read_dir().unwrap().count(), 0);
	}
}

/// Makes the file `started`, and then waits until there is one called `go`.
fn held_back(folder: &Folder) -> String {
	let [started, go] = ["started", "go"].map(|name| wine::windows_path(&folder.path(name)).replace('\\', "/"));
	let wait = format!(
		"char here[MAX_PATH]; GetCurrentDirectoryA(MAX_PATH, here); FILE *file = fopen(\"{started}\", \"w\");\n\
		fputs(here, file); fclose(file); while (!fopen(\"{go}\", \"r\")) Sleep(20); int n;"
	);
	format!("#include <windows.h>\n{}", ECHO.replace("int n;", &wait))
}

fn has_started(folder: &Folder) -> bool {
	folder.path("started").metadata().map_or(false, |file| file.len() > 0)
}

#[test]
#[ignore = "needs Wine"]
fn control_c_ends_the_run_and_removes_its_files() {
	let folder = with_echo();
	folder.write("echo.c", held_back(&folder));
	let mut window = Window::open(&folder, CODE_PAGE_1252, "check echo.c --cases cases --time-limit 600");
	wait_until(|| has_started(&folder) || !window.is_open());
	let place = run(wine::command("winepath", CODE_PAGE_1252).arg(folder.read("started")), "").stdout;
	let scratch = std::path::Path::new(place.trim_end()).parent().unwrap();
	assert!(scratch.exists(), "{place}");
	assert_ne!(window.close_with(3), Some(0));
	assert!(!scratch.exists());
}

/// Holds `marks.csv` as Excel does, letting others only read it, until its input ends.
fn open_in_excel(folder: &Folder) -> Child {
	let hold = "import _winapi, sys\n_winapi.CreateFile('marks.csv', 0xC0000000, 1, 0, 3, 0, 0)\nprint(flush=True)\nsys.stdin.read()";
	let mut excel = spawn_piped(wine::command("python", CODE_PAGE_1252).args(["-c", hold]).current_dir(&folder.0));
	assert_ne!(BufReader::new(excel.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap(), 0);
	excel
}

#[test]
#[ignore = "needs Wine"]
fn a_csv_that_excel_holds_is_reported_and_nothing_is_lost() {
	let (folder, arguments) = (with_echo(), "class class --cases cases --csv marks.csv --time-limit 100");
	folder.write("class/pupil_a/echo.c", held_back(&folder));
	folder.write("marks.csv", "old");
	let excel = open_in_excel(&folder);
	judge(&folder, arguments).expect(2, &["marks.csv is open in another program"]);
	assert!(!has_started(&folder));
	excel.wait_with_output().unwrap();

	let mut marking = spawn_piped(&mut wine::judge_command(&folder, CODE_PAGE_1252, arguments));
	wait_until(|| has_started(&folder) || marking.try_wait().unwrap().is_some());
	let excel = open_in_excel(&folder);
	folder.write("go", "");
	let outcome = crate::support::Outcome::from(marking.wait_with_output().unwrap());
	excel.wait_with_output().unwrap();
	outcome.expect(2, &["marks.csv is open in another program", "saved as marks (2).csv"]);
	assert_eq!(folder.read("marks.csv"), "old");
	assert_eq!(verdicts(&folder.read("marks (2).csv")), [("pupil_a", "AC")].into());

	std::fs::remove_file(folder.path("started")).unwrap();
	judge(&folder, arguments).expect(0, &[]);
	assert!(!has_started(&folder), "the result was not remembered");
	assert_eq!(folder.read("marks.csv"), folder.read("marks (2).csv"));
}
