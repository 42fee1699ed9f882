//! What a pupil's program can reach, and what it can leave behind.

use crate::support::{has_bubblewrap, run, Folder};
use crate::{command, judge, program, with_one_case};
use std::fs;
use std::net::TcpListener;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

const CHECK: &str = "check maze.c --cases cases --problem grid_tours";
const MODES: [&str; 2] = ["", "--unconfined"];

/// A name for the program's processes that no other test uses.
fn marker(folder: &Folder) -> String {
	format!("j{}", folder.0.file_name().unwrap().to_str().unwrap())
}

fn is_running(marker: &str) -> bool {
	let names =
		fs::read_dir("/proc").unwrap().filter_map(|entry| fs::read_to_string(entry.ok()?.path().join("comm")).ok());
	names.into_iter().any(|name| name.trim() == marker)
}

/// Whatever this program starts ends by itself within a minute, should `judge` fail to end it.
fn marked_program(folder: &Folder, body: &str) -> Command {
	folder.write(
		"maze.c",
		format!("#include <sys/prctl.h>\n{}", program(&format!("prctl(PR_SET_NAME, {:?}); {body}", marker(folder)))),
	);
	fs::create_dir_all(folder.path("temporary")).unwrap();
	let mut command = command(folder, CHECK);
	command.env("TMPDIR", folder.path("temporary"));
	command
}

fn assert_nothing_is_left(folder: &Folder) {
	assert!(!is_running(&marker(folder)));
	assert_eq!(fs::read_dir(folder.path("temporary")).unwrap().count(), 0);
}

#[test]
fn forks_and_files_do_not_outlive_the_run() {
	let daemon = "if (!fork()) { setsid(); if (!fork()) sleep(60); _exit(0); } usleep(1000);";
	let litter = "for (int at = 0; at < 2500; at++) { mkdir(\"deep\", 0700); chdir(\"deep\"); } chmod(\"..\", 0);";
	let crowd = "for (int at = 0; at < 100; at++) if (!fork()) break; sleep(60);";
	for mode in MODES {
		for (body, status) in [(daemon, 0), (litter, 0), (crowd, 1)] {
			let folder = with_one_case();
			let outcome = run(marked_program(&folder, body).args(mode.split_whitespace()), "");
			outcome.expect(status, &[["AC (", "too many processes"][status as usize]]);
			assert_nothing_is_left(&folder);
		}
	}
}

#[test]
fn an_interrupt_cleans_up() {
	for mode in MODES {
		let folder = with_one_case();
		let mut command = marked_program(&folder, "if (!fork()) setsid(); sleep(60);");
		command.args(["--time-limit", "30"]).args(mode.split_whitespace());
		let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
		while !is_running(&marker(&folder)) && child.try_wait().unwrap().is_none() {
			std::thread::sleep(Duration::from_millis(20));
		}
		run(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]), "").expect(0, &[]);
		assert_eq!(child.wait().unwrap().signal(), Some(2));
		assert_nothing_is_left(&folder);
	}
}

#[test]
fn each_case_starts_in_an_empty_folder() {
	for mode in MODES {
		let folder = with_one_case();
		folder.write("cases/2.in", "");
		folder.write("cases/2.out", "ok");
		folder.write("maze.c", program("if (mkdir(\"mine\", 0700)) return 1;"));
		judge(&folder, &format!("{CHECK} {mode}")).expect(0, &["2 of 2"]);
	}
}

/// Each program is accepted only if it gets through, which unconfined it must.
#[test]
fn the_sandbox_hides_answers_classmates_home_and_network() {
	let folder = with_one_case();
	let listener = TcpListener::bind("127.0.0.1:0").unwrap();
	let reads = |path| program(&format!("if (!fopen({path:?}, \"r\")) return 0;"));
	let connects = format!(
		"struct sockaddr_in to = {{AF_INET, htons({}), {{htonl(INADDR_LOOPBACK)}}}};
		if (connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&to, sizeof to)) return 0;",
		listener.local_addr().unwrap().port()
	);
	let sources = [
		reads(folder.path("cases/1.out")),
		reads(folder.write("classmate.c", "")),
		reads(folder.write("home/secret", "")),
		format!("#include {:?}\n{}", folder.path("classmate.c"), program("")),
		program(&format!("if (!fopen({:?}, \"w\")) return 0;", folder.path("planted"))),
		format!("#include <arpa/inet.h>\n{}", program(&connects)),
	];
	let has_sandbox = has_bubblewrap();
	for source in sources {
		folder.write("maze.c", source);
		let check = |mode: &str| run(command(&folder, &format!("{CHECK} {mode}")).env("HOME", folder.path("home")), "");
		let outcome = check("");
		assert_eq!(outcome.expect(i32::from(has_sandbox), &[]).stderr.contains("unconfined"), !has_sandbox);
		check("--unconfined").expect(0, &["unconfined"]);
	}
}

#[test]
fn a_bubblewrap_that_does_not_work_is_mentioned_once() {
	let folder = with_one_case();
	let broken = folder.write("tools/bwrap", "#!/bin/sh\nexit 1\n");
	fs::set_permissions(broken, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
	["a", "b"].iter().for_each(|pupil| drop(folder.write(format!("class/{pupil}/maze.c"), program(""))));
	let path = format!("{}:{}", folder.path("tools").display(), std::env::var("PATH").unwrap());
	let outcome = run(command(&folder, "class class --cases cases").env("PATH", path), "");
	assert_eq!(outcome.expect(0, &["AC  100"]).stderr.matches("unconfined").count(), 1);
}

#[test]
fn the_compiler_has_limits_too() {
	let folder = with_one_case();
	folder.write("maze.c", format!("char huge[1 << 30] = {{1}};\n{}", program("")));
	judge(&folder, CHECK).expect(1, &["CE ("]);
}

#[test]
fn escape_codes_never_reach_the_terminal_or_a_letter() {
	let folder = Folder::create();
	let shout = "\"\\x1b[2J\\xc2\\x9b\\r<script>```\\n# big\"";
	folder.write("class/\x1b[31m<b>/maze.c", program(&format!("puts({shout});")));
	folder.write("class/b/maze.c", program(&format!("fputs({shout}, stderr); abort();")));
	folder.write("class/c/maze.c", "#error \x1b[2J<script>\n");
	folder.write("class/c/\x1b]0;title\x07.doc", "");
	let mut said = judge(&folder, "class class --feedback letters --csv marks.csv").expect(0, &[]).stdout.clone();
	for pupil in ["\x1b[31m<b>", "b", "c"] {
		said += &judge(&folder, &format!("check class/{pupil}/maze.c")).expect(1, &["[2J"]).stdout;
	}
	for entry in fs::read_dir(folder.path("letters")).unwrap() {
		let letter = fs::read_to_string(entry.unwrap().path()).unwrap();
		assert!(
			letter.contains("<script>") && letter.lines().all(|line| line.starts_with("    ") || !line.contains('<')),
			"{letter}"
		);
		said += &letter;
	}
	said += &folder.read("marks.csv").replace("\r\n", "\n");
	assert!(!said.contains(|letter: char| letter.is_control() && letter != '\n'), "{said:?}");
}
