//! What a pupil's program can reach, and what it can leave behind.

use crate::support::{binary, has_bubblewrap, is_at_hand, run, Folder};
use crate::{
	command, judge, marked_process, marked_program, program, script, signal, wait_for_marked_process, with_one_case,
};
use std::fs;
use std::net::TcpListener;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

const CHECK: &str = "check maze.c --cases cases";
const MODES: [Mode; 3] = [Mode::Bubblewrap, Mode::Landlock, Mode::Unconfined];

#[derive(Clone, Copy, PartialEq, Debug)]
enum Mode {
	Bubblewrap,
	Landlock,
	Unconfined,
}

impl Mode {
	/// Landlock is what `judge` turns to when bubblewrap is blocked, as on Ubuntu 24.04.
	fn applied<'a>(self, folder: &Folder, command: &'a mut Command) -> &'a mut Command {
		match self {
			Mode::Bubblewrap => command,
			Mode::Landlock => {
				let blocked = script(folder, "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1");
				fs::rename(blocked, folder.path("tools/bwrap")).unwrap();
				command.env("PATH", format!("{}:{}", folder.path("tools").display(), std::env::var("PATH").unwrap()))
			}
			Mode::Unconfined => command.arg("--unconfined"),
		}
	}

	fn is_at_hand(self) -> bool {
		match self {
			Mode::Bubblewrap => has_bubblewrap(),
			Mode::Landlock => {
				let ask = "import ctypes; exit(ctypes.CDLL(None).syscall(444, 0, 0, 1) < 1)";
				is_at_hand("Landlock", run(Command::new("python3").args(["-c", ask]), "").status == Some(0))
			}
			Mode::Unconfined => true,
		}
	}
}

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
			let outcome = run(mode.applied(&folder, &mut checking(&folder, body)), "");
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
		mode.applied(&folder, &mut command).args(["--time-limit", "30"]);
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
		run(mode.applied(&folder, &mut command(&folder, CHECK)), "").expect(0, &["2 of 2"]);
	}
}

/// Each program is accepted only if it gets through, which unconfined it must.
#[test]
fn either_sandbox_hides_answers_classmates_home_and_network() {
	let modes: Vec<Mode> = MODES.into_iter().filter(|mode| mode.is_at_hand()).collect();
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
		for &mode in &modes {
			let mut check = command(&folder, &format!("{CHECK} --fresh"));
			let outcome = run(mode.applied(&folder, &mut check).env("HOME", folder.path("home")), "");
			match mode {
				Mode::Unconfined => drop(outcome.expect(0, &["unconfined"])),
				_ => assert_eq!(outcome.expect(1, &[]).stderr, "", "{mode:?}"),
			}
		}
	}
}

#[test]
fn under_landlock_a_program_can_spoil_no_file_and_signal_no_other_process() {
	if !Mode::Landlock.is_at_hand() {
		return;
	}
	let folder = with_one_case();
	let kept = folder.write("kept", "mine");
	let before = kept.metadata().unwrap();
	let attempts = format!(
		"chmod({kept:?}, 0); truncate({kept:?}, 0); utime({kept:?}, &(struct utimbuf){{0, 0}}); remove({kept:?});
		system(\"rm -f {}\"); if (!kill(getppid(), SIGKILL) || !fopen(\"/dev/stdin\", \"r\")) return 1;",
		kept.display()
	);
	folder.write("maze.c", format!("#include <utime.h>\n{}", program(&attempts)));
	run(Mode::Landlock.applied(&folder, &mut command(&folder, CHECK)), "").expect(0, &["AC ("]);
	let after = kept.metadata().unwrap();
	assert_eq!((folder.read("kept").as_str(), after.permissions()), ("mine", before.permissions()));
	assert_eq!(after.modified().unwrap(), before.modified().unwrap());
}

#[test]
fn marks_and_hints_are_the_same_under_both_sandboxes() {
	if !Mode::Bubblewrap.is_at_hand() || !Mode::Landlock.is_at_hand() {
		return;
	}
	let folder = with_one_case();
	folder.write("class/a/maze.cpp", "#include <vector>\nint main() { std::vector<int> v; return v[3]; }");
	folder.write("class/b/maze.py", "open('/dev/stdin').read()\nprint('ok')");
	folder.write("class/c/maze.c", program("abort();"));
	folder.write("loose/maze.rs", "fn main() { println!(\"ok\") }");
	run(Command::new("bsdtar").args(["-acf", "class/d.zip", "-C", "loose", "maze.rs"]).current_dir(&folder.0), "")
		.expect(0, &[]);
	let [one, other] = [Mode::Bubblewrap, Mode::Landlock].map(|mode| {
		let outcome = run(mode.applied(&folder, &mut command(&folder, "class class --cases cases --fresh")), "");
		assert_eq!(outcome.expect(0, &["outside an array", "b      AC", "d      AC"]).stderr, "");
		outcome.stdout
	});
	assert_eq!(one, other);
}

/// This one runs programs, and hides nothing.
#[test]
fn a_sandbox_is_believed_only_as_far_as_the_experiment_shows() {
	let folder = with_one_case();
	let hollow = script(&folder, "while [ \"$1\" != --chdir ]; do shift; done\nshift 2\nwhile [ \"$1\" = --remount-ro ]; do shift 2; done\nexec \"$@\"");
	fs::rename(hollow, folder.path("tools/bwrap")).unwrap();
	folder.write("maze.c", program(""));
	let path = format!("{}:{}", folder.path("tools").display(), std::env::var("PATH").unwrap());
	run(command(&folder, CHECK).env("PATH", path), "")
		.expect(0, &["they can still: read your files, change your files, use the network"]);
}

#[test]
fn a_draft_that_a_killed_run_left_is_cleared_away() {
	let folder = with_one_case();
	folder.write("class/a/maze.py", "print('ok')");
	let [gone, running] =
		[i32::MAX as u32, std::process::id()].map(|id| folder.write(format!(".judge-{id}.draft"), ""));
	judge(&folder, "class class --cases cases --csv marks.csv").expect(0, &[]);
	assert_eq!([gone.exists(), running.exists()], [false, true]);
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
