//! A fault of the machine is retried, or stops the run with status 2. It is never a pupil's mark.

use crate::support::{binary, is_at_hand, run, spawn_piped, Folder, Outcome};
use crate::{
	command, judge, marked_program, program, rows_of, script, signal, verdicts, wait_for_marked_process, with_one_case,
};
use std::process::Command;
use std::time::Duration;

const CLASS: &str = "class class --cases cases --csv marks.csv";

fn class_of(programs: &[&str]) -> Folder {
	let folder = with_one_case();
	for (body, pupil) in programs.iter().zip('a'..) {
		folder.write(format!("class/pupil_{pupil}/maze.c"), program(&format!("/* {pupil} */ {body}")));
	}
	folder
}

/// Marks the class after a shell has run `setup`, behind these `words`.
fn after(folder: &Folder, words: &[&str], setup: &str) -> Outcome {
	let mut shell = Command::new("env");
	shell.args(words).args(["sh", "-c", &format!("{setup} && exec \"$0\" {CLASS} --fresh")]).arg(binary("judge"));
	run(shell.current_dir(&folder.0).env("LC_ALL", "C").env("XDG_CACHE_HOME", folder.path(".cache")), "")
}

/// With a temporary disk of its own, in a mount namespace. `None` where none can be made.
fn on_disk(folder: &Folder, options: &str, setup: &str) -> Option<Outcome> {
	let can_mount = Command::new("unshare").args(["-rm", "true"]).status().map_or(false, |status| status.success());
	let mount =
		format!("mkdir -p disk && mount -t tmpfs -o {options} tmpfs disk && export TMPDIR=\"$PWD/disk\" && {setup}");
	is_at_hand("unshare -rm", can_mount).then(|| after(folder, &["unshare", "-rm"], &mount))
}

#[test]
fn only_the_program_that_fills_the_disk_fails() {
	let fill = |after_opening: &str| {
		format!(
			"static char block[1 << 20]; for (int at = 0; at < 100; at++) {{ char name[9]; sprintf(name, \"%d\", at);
			FILE *file = fopen(name, \"w\"); {after_opening} fwrite(block, 1, sizeof block, file); fflush(file); }} usleep(200000);"
		)
	};
	let many = "for (int at = 0; at < 30000; at++) { char name[9]; sprintf(name, \"%d\", at); mkdir(name, 0700); }";
	let folder = class_of(&["", &fill(""), "", &fill("unlink(name);"), "", many, "fclose(fopen(\"notes\", \"w\"));"]);
	if let Some(outcome) = on_disk(&folder, "size=64m", "true") {
		outcome.expect(0, &[]);
		assert_eq!(Vec::from_iter(verdicts(&folder).into_values()), ["AC", "OLE", "AC", "OLE", "AC", "OLE", "AC"]);
	}
}

#[test]
fn a_full_or_noexec_disk_stops_the_run() {
	let folder = class_of(&[""]);
	let faults = [
		("size=64m", "head -c 66900000 /dev/zero >disk/filler", "is full, or nearly"),
		("size=64m,nr_inodes=20", "true", "is full, or nearly"),
		("size=64m,noexec", "true", "noexec"),
	];
	for (options, setup, cause) in faults {
		if let Some(outcome) = on_disk(&folder, options, setup) {
			outcome.expect(2, &[cause, "TMPDIR"]);
		}
		assert!(!folder.path("marks.csv").exists());
	}
}

#[test]
fn the_output_limit_follows_the_answer_if_the_disk_has_room_for_it() {
	let folder = class_of(&["for (int at = 1; at < 4000000; at++) puts(\"ok\");"]);
	folder.write("cases/1.out", "ok\n".repeat(4_000_000));
	if let Some(outcome) = on_disk(&folder, "size=10m", "true") {
		outcome.expect(2, &["is full, or nearly"]);
	}
	judge(&folder, CLASS).expect(0, &["AC  100"]);
}

#[test]
fn a_low_ulimit_is_not_a_pupils_crash() {
	let folder =
		class_of(&["volatile char deep[100 << 20]; for (int at = sizeof deep; at > 0; at -= 4096) deep[at - 1] = 1;"]);
	after(&folder, &[], "ulimit -s 70000").expect(2, &["ulimit"]);
	after(&folder, &[], "true").expect(0, &["AC  100"]);
}

/// Marks the class with a compiler that first runs these lines. `once` is true on its first call for each word.
fn with_faulty_compiler(folder: &Folder, lines: &str) -> Outcome {
	let once = format!("once() {{ mkdir {:?}/\"once-$1\" 2>/dev/null; }}", folder.0);
	let compiler = script(folder, &format!("{once}\ncase \"$*\" in *main.c*) {lines} ;; esac\nexec gcc \"$@\""));
	run(command(folder, &format!("{CLASS} --unconfined --fresh")).env("CC", compiler), "")
}

#[test]
fn a_compilers_fault_is_told_by_experiment() {
	let folder = class_of(&["", "int doomed = 0; (void) doomed;"]);
	let killed = "echo 'gcc: fatal error: Killed signal terminated program cc1' >&2; exit 1";
	with_faulty_compiler(&folder, killed).expect(2, &["even on an empty program"]);
	let held = "echo 'ld.exe: cannot open output file main.exe: Permission denied' >&2; exit 1";
	for fault in [format!("once a && {{ {held}; }}"), "once b && exit 0".into()] {
		with_faulty_compiler(&folder, &fault).expect(0, &[]);
		assert_eq!(rows_of(&folder, "marks.csv"), "pupil_a,AC,100,100 pupil_b,AC,100,100");
	}
	with_faulty_compiler(&folder, "grep -q doomed main.c && exit 0").expect(2, &["An antivirus may have removed it"]);
	assert_eq!(rows_of(&folder, "marks.csv"), "pupil_a,AC,100,100 pupil_b,UNMARKED,0,0");
}

#[test]
fn words_in_an_error_or_a_bad_precompiled_header_change_no_mark() {
	let folder = with_one_case();
	for pupil in 0..8 {
		folder.write(
			format!("class/{pupil}/maze.cpp"),
			format!("#include <iostream>\nint main() {{ std::cout << \"ok\"; }} // {pupil}"),
		);
	}
	folder.write("class/9/maze.cpp", "struct Killed {} a, b;\nint main() { return a < b; } // No space left on device");
	let compiler = script(
		&folder,
		"case \"$*\" in *' -I '*) echo 'main.cpp:1:1: error: bad header' >&2; exit 1 ;; esac\nexec g++ \"$@\"",
	);
	run(command(&folder, &format!("{CLASS} --unconfined --jobs 1")).env("CXX", compiler), "").expect(0, &[]);
	assert_eq!(Vec::from_iter(verdicts(&folder).into_values()), [&["AC"; 8][..], &["CE"]].concat());
}

#[test]
fn a_busy_processor_fails_only_a_program_that_waits() {
	let folder = class_of(&["while (clock() < CLOCKS_PER_SEC * 0.25);", "sleep(100);"]);
	let first_core = "core=$(taskset -cp $$ | sed 's/.*: //; s/[-,].*//'); taskset -cp $core $$ >/dev/null";
	let load =
		"for _ in 1 2 3 4 5 6; do timeout 600 sh -c 'while :; do :; done' >/dev/null 2>&1 & busy=\"$busy $!\"; done";
	let mut shell = Command::new("sh");
	shell
		.args([
			"-c",
			&format!("{first_core}; {load}; \"$0\" {CLASS} --time-limit 0.5; status=$?; kill $busy; exit $status"),
		])
		.arg(binary("judge"));
	run(shell.current_dir(&folder.0).env("LC_ALL", "C").env("XDG_CACHE_HOME", folder.path(".cache")), "")
		.expect(0, &[]);
	assert_eq!(rows_of(&folder, "marks.csv"), "pupil_a,AC,100,100 pupil_b,TLE,0,0");
}

fn parent_of(process: &str) -> String {
	let status = std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
	status.lines().find_map(|line| line.strip_prefix("PPid:")).unwrap().trim().to_string()
}

/// Ctrl-Z stops `judge` alone. A laptop's sleep stops everything from it down to the program.
#[test]
fn a_pause_is_not_charged_to_the_program() {
	for stopped in [1, usize::MAX] {
		let folder = with_one_case();
		// It ends only once it has been stopped and woken, or told that its judge has.
		let waits =
			"sigset_t woken; sigemptyset(&woken); sigaddset(&woken, SIGCONT); sigprocmask(SIG_BLOCK, &woken, 0);";
		let source = marked_program(&folder, "int number; sigwait(&woken, &number);");
		folder.write("class/a/maze.c", source.replace("prctl(PR", &format!("{waits} prctl(PR")));
		let mut child = spawn_piped(&mut command(&folder, "class class --cases cases --time-limit 1"));
		let (program, judge) = (wait_for_marked_process(&folder, &mut child), child.id().to_string());
		let mut chain: Vec<String> =
			std::iter::successors(Some(program), |process| (*process != judge).then(|| parent_of(process))).collect();
		chain.reverse();
		let program = chain[chain.len() - 1..].to_vec();
		chain.truncate(stopped);
		signal("-STOP", &chain);
		if stopped == 1 {
			signal("-CONT", &program);
		}
		std::thread::sleep(Duration::from_millis(3500));
		chain.reverse();
		signal("-CONT", &chain);
		Outcome::from(child.wait_with_output().unwrap()).expect(0, &["AC  100"]);
	}
}

#[test]
fn each_output_is_tried() {
	let folder = class_of(&[""]);
	let outcome = after(&folder, &[], "exec >/dev/full");
	outcome.expect(2, &["cannot write to stdout"]);
	assert_eq!(verdicts(&folder)["pupil_a"], "AC");
	judge(&folder, "class class --cases cases --csv /dev/full --feedback letters").expect(2, &["AC  100", "/dev/full"]);
	assert!(folder.read("letters/pupil_a.md").contains("AC ("));
}
