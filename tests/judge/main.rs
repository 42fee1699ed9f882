//! `judge`, through its command line. These tests need `gcc`, `g++`, `python3` and `bsdtar`.

#![cfg(target_os = "linux")]

mod archives;
mod bounds;
mod cache;
mod containment;
mod contests;
mod corrections;
mod export;
mod folders;
mod formats;
mod hints;
mod history;
mod home;
mod hunt;
mod looks;
mod machine;
mod mistakes;
mod mutants;
mod options;
mod own_problems;
mod page;
mod roster;
#[path = "../support/mod.rs"]
mod support;
mod term;
mod verdicts;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;
use support::{binary, read, run, Folder, Outcome};

/// A `judge` command that runs in `folder`, remembers results there, and speaks English.
fn command(folder: &Folder, arguments: &str) -> Command {
	let mut command = Command::new(binary("judge"));
	command.args(arguments.split_whitespace()).current_dir(&folder.0).env("LC_ALL", "C");
	command.env("XDG_CACHE_HOME", folder.path(".cache"));
	command
}

fn judge(folder: &Folder, arguments: &str) -> Outcome {
	run(&mut command(folder, arguments), "")
}

/// A right program from `tests/programs`, with each `[old, new]` replacement made once.
fn edited(program: &str, edits: &[[&str; 2]]) -> String {
	edits.iter().fold(read(&format!("tests/programs/{program}")), |source, [old, new]| {
		assert!(source.contains(old), "no {old:?} in {program}");
		source.replacen(old, new, 1)
	})
}

/// A folder with one case of its own in `cases`, whose answer is `ok`.
fn with_one_case() -> Folder {
	let folder = Folder::create();
	folder.write("cases/1.in", "input\n");
	folder.write("cases/1.out", "ok\n");
	folder
}

pub fn with_files(files: &[(&str, &str)]) -> Folder {
	let folder = Folder::create();
	files.iter().for_each(|(name, content)| drop(folder.write(name, content)));
	folder
}

/// A C program with this `main`, which prints `ok` if it gets to the end.
fn program(body: &str) -> String {
	let headers = ["stdio", "stdlib", "string", "unistd", "signal", "time", "sys/stat"]
		.map(|name| format!("#include <{name}.h>\n"));
	format!("{}int main(void) {{\n{body}\nputs(\"ok\");\nreturn 0;\n}}\n", headers.concat())
}

fn script(folder: &Folder, body: &str) -> PathBuf {
	let path = folder.write("tools/compiler", format!("#!/bin/sh\n{body}\n"));
	std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
	path
}

/// The rows of a CSV below its header, with spaces between them.
fn rows_of(folder: &Folder, name: &str) -> String {
	Vec::from_iter(folder.read(name).lines().skip(1)).join(" ")
}

/// Notes each compile's command line in the folder's file `compiles`, which it can reach only unconfined.
fn logging_compiler(folder: &Folder, compiler: &str) -> PathBuf {
	let log = folder.write("compiles", "");
	script(folder, &format!("case \"$*\" in *main.c*) echo \"$*\" >>{log:?} ;; esac\nexec {compiler} \"$@\""))
}

/// A name for a program's processes that no other test uses.
fn marker(folder: &Folder) -> String {
	format!("j{}", folder.0.file_name().unwrap().to_str().unwrap())
}

/// As `program`, but its processes have the folder's `marker`.
fn marked_program(folder: &Folder, body: &str) -> String {
	format!("#include <sys/prctl.h>\n{}", program(&format!("prctl(PR_SET_NAME, {:?}); {body}", marker(folder))))
}

fn marked_process(folder: &Folder) -> Option<String> {
	let processes = std::fs::read_dir("/proc").unwrap().flatten();
	let is_marked =
		|path: PathBuf| std::fs::read_to_string(path.join("comm")).map_or(false, |name| name.trim() == marker(folder));
	processes.into_iter().find(|entry| is_marked(entry.path())).map(|entry| entry.file_name().into_string().unwrap())
}

fn wait_for_marked_process(folder: &Folder, judge: &mut Child) -> String {
	loop {
		assert!(judge.try_wait().unwrap().is_none(), "judge ended before the program was seen");
		match marked_process(folder) {
			Some(process) => return process,
			None => std::thread::sleep(Duration::from_millis(10)),
		}
	}
}

fn signal(name: &str, processes: &[String]) {
	run(Command::new("sh").args(["-c", "kill \"$@\"", "sh", name]).args(processes), "").expect(0, &[]);
}

/// Each pupil's verdicts in `marks.csv`, leaving out MISSING.
fn verdicts(folder: &Folder) -> BTreeMap<String, String> {
	let entry = |line: &str| {
		let fields: Vec<&str> = line.split(',').collect();
		let verdicts = fields[1..fields.len() - 1].iter().step_by(2).filter(|verdict| **verdict != "MISSING");
		(fields[0].to_string(), verdicts.copied().collect::<Vec<_>>().join(" "))
	};
	folder.read("marks.csv").lines().skip(1).map(entry).collect()
}
