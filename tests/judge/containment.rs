//! What a pupil's program can reach, and what it can leave behind.

use crate::support::{binary, has_bubblewrap, run, Folder};
use crate::{command, judge, marked_process, marked_program, program, signal, wait_for_marked_process, with_one_case};
use std::fs;
use std::net::TcpListener;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

const CHECK: &str = "check maze.c --cases cases";
const MODES: [&str; 2] = ["", "--unconfined"];

/// Whatever this program starts ends by itself within a minute, should `judge` fail to end it.
fn checking(folder: &Folder, body: &str) -> Command {
	folder.write("maze.c", marked_program(folder, body));
	fs::create_dir_all(folder.path("temporary")).unwrap();
	let mut command = command(folder, CHECK);
	command.env("TMPDIR", folder.path("temporary"));
	command
}

fn assert_nothing_is_left(folder: &Folder) {
	assert_eq!(marked_process(folder), None);
	assert_eq!(fs::read_dir(folder.path("temporary")).unwrap().count(), 0);
}

#[test]
fn forks_and_files_do_not_outlive_the_run() {
	let daemon = "if (!fork()) { setsid(); if (!fork()) sleep(60); _exit(0); } usleep(1000);";
	let litter = "for (int at = 0; at < 1500; at++) { mkdir(\"deep\", 0700); chdir(\"deep\"); } chmod(\"..\", 0);";
	let crowd = "for (int at = 0; at < 100; at++) if (!fork()) break; sleep(60);";
	for mode in MODES {
		for (body, status) in [(daemon, 0), (litter, 0), (crowd, 1)] {
			let folder = with_one_case();
			let outcome = run(checking(&folder, body).args(mode.split_whitespace()), "");
			outcome.expect(status, &[["AC (", "too many processes"][status as usize]]);
			assert_nothing_is_left(&folder);
		}
	}
}

#[test]
fn an_interrupt_cleans_up() {
	for mode in MODES {
		let folder = with_one_case();
		let mut command = checking(&folder, "if (!fork()) setsid(); sleep(60);");
		command.args(["--time-limit", "30"]).args(mode.split_whitespace());
		let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
		wait_for_marked_process(&folder, &mut child);
		signal("-INT", &[child.id().to_string()]);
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
		folder.write("maze.c", program("if (mkdir(\"mine\", 0700)) return 1; chmod(\".\", 0);"));
		judge(&folder, &format!("{CHECK} {mode}")).expect(0, &["2 of 2"]);
	}
}

/// Each program is accepted only if it gets through, which unconfined it must.
#[test]
fn the_sandbox_hides_answers_classmates_home_and_network() {
	if !has_bubblewrap() {
		return;
	}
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
		reads(folder.write(".cache/dfs-problems/results/planted", "")),
		reads(binary("judge")),
		format!("#include {:?}\n{}", folder.path("classmate.c"), program("")),
		program(&format!("if (!fopen({:?}, \"w\")) return 0;", folder.path("planted"))),
		format!("#include <arpa/inet.h>\n{}", program(&connects)),
	];
	for source in sources {
		folder.write("maze.c", source);
		let check = |mode: &str| run(command(&folder, &format!("{CHECK} {mode}")).env("HOME", folder.path("home")), "");
		let outcome = check("");
		assert_eq!(outcome.expect(1, &[]).stderr, "");
		check("--unconfined").expect(0, &["unconfined"]);
	}
}

/// The program prints `ok` only if every attempt on its supervisor failed, and nothing was left from the first case.
#[test]
fn a_program_cannot_reach_its_supervisor_or_its_next_run() {
	if !has_bubblewrap() {
		return;
	}
	let folder = with_one_case();
	["in", "out"].iter().for_each(|side| drop(folder.write(format!("cases/2.{side}"), "ok")));
	let attempts = "if (getppid() != 1) return 1;
		for (int number = 1; number < 32; number++) kill(1, number);
		for (int descriptor = 3; descriptor < 64; descriptor++) if (write(descriptor, \"x\", 1) > 0) return 2;
		if (fopen(\"/proc/1/mem\", \"r\") || fopen(\"/proc/1/exe\", \"r\") || fopen(\"/proc/1/fd/1\", \"r\")) return 3;
		if (!ptrace(PTRACE_ATTACH, 1, 0, 0) || fopen(\"../beside\", \"w\")) return 4;
		if (shmget(77, 4096, IPC_CREAT | IPC_EXCL | 0600) < 0) return 5;";
	folder.write("maze.c", format!("#include <sys/ptrace.h>\n#include <sys/shm.h>\n{}", program(attempts)));
	judge(&folder, CHECK).expect(0, &["2 of 2"]);
}

#[test]
fn killing_the_supervisor_fails_only_that_program() {
	let folder = with_one_case();
	folder.write("maze.c", program("kill(getppid(), SIGKILL); sleep(5);"));
	judge(&folder, &format!("{CHECK} --unconfined")).expect(1, &["RE (", "watching it"]);
}

#[test]
fn a_bubblewrap_that_does_not_work_is_mentioned_once_with_cause_and_remedy() {
	let folder = with_one_case();
	let broken =
		folder.write("tools/bwrap", "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n");
	fs::set_permissions(broken, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
	["a", "b"].iter().for_each(|pupil| drop(folder.write(format!("class/{pupil}/maze.c"), program(""))));
	let path = format!("{}:{}", folder.path("tools").display(), std::env::var("PATH").unwrap());
	let outcome = run(command(&folder, "class class --cases cases").env("PATH", path), "");
	outcome.expect(0, &["AC  100", "setting up uid map: Permission denied", "AppArmor"]);
	assert_eq!(outcome.stderr.matches("unconfined").count(), 1);
}

#[test]
fn the_compiler_has_limits_too() {
	let folder = with_one_case();
	folder.write("maze.c", format!("char huge[600 << 20] = {{1}};\n{}", program("")));
	judge(&folder, CHECK).expect(1, &["CE (", "the compiler wrote more than 512 MiB"]);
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
		let path = entry.unwrap().path();
		let letter = fs::read_to_string(&path).unwrap();
		if path.extension() == Some("html".as_ref()) {
			assert!(letter.contains("&lt;script&gt;") && !letter.contains("<script"), "{letter}");
			said += &letter.replace('\t', "");
			continue;
		}
		let is_inert = |line: &str| line.starts_with("    ") || !line.replace(" <= ", "").contains('<');
		assert!(letter.contains("<script>") && letter.lines().all(is_inert), "{letter}");
		said += &letter;
	}
	said += &folder.read("marks.csv").replace("\r\n", "\n");
	assert!(!said.contains(|letter: char| letter.is_control() && letter != '\n'), "{said:?}");
}
