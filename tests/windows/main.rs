//! The Windows build, under Wine. `.ci/windows` sets that up and runs these tests; they are ignored otherwise.

#![cfg(target_os = "linux")]

mod chinese;
mod commands;
mod desktop;
mod executables;
mod marks;
#[path = "../support/mod.rs"]
mod support;
mod tools;
mod wine;

use std::collections::BTreeMap;
use std::process::Command;
use support::{binary, run, Folder, Outcome};

/// Passes the one case of `with_echo`.
const ECHO: &str = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }\n";

/// A folder whose `cases` hold a problem called `echo`.
fn with_echo() -> Folder {
	let folder = Folder::create();
	folder.write("cases/echo/1.in", "7\n");
	folder.write("cases/echo/1.out", "7\n");
	folder
}

fn on_linux(folder: &Folder, arguments: &str) -> Outcome {
	let mut command = Command::new(binary("judge"));
	command.args(arguments.split_whitespace()).current_dir(&folder.0).env("LC_ALL", "C");
	run(command.env("XDG_CACHE_HOME", folder.path(".cache")), "")
}

/// Each pupil's verdict in a CSV with one problem and no roster.
fn verdicts(csv: &str) -> BTreeMap<&str, &str> {
	let pair = |line| {
		let mut fields = str::split(line, ',');
		(fields.next().unwrap(), fields.next().unwrap())
	};
	csv.lines().skip(1).map(pair).collect()
}
