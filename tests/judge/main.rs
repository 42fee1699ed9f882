//! `judge`, through its command line. These tests need `gcc`, `g++` and `python3`.

#![cfg(target_os = "linux")]

mod archives;
mod containment;
mod export;
mod folders;
mod hunt;
mod mistakes;
mod mutants;
mod options;
mod roster;
#[path = "../support/mod.rs"]
mod support;
mod verdicts;

use std::collections::BTreeMap;
use std::process::Command;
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

/// A C program with this `main`, which prints `ok` if it gets to the end.
fn program(body: &str) -> String {
	let headers = ["stdio", "stdlib", "string", "unistd", "signal", "time", "sys/stat"]
		.map(|name| format!("#include <{name}.h>\n"));
	format!("{}int main(void) {{\n{body}\nputs(\"ok\");\nreturn 0;\n}}\n", headers.concat())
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
