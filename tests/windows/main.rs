//! The Windows build. On Linux, `.ci/windows` sets up Wine and runs these tests. On Windows, those that need no Linux
//! tool run with `cargo test --test windows -- --ignored`.

#![cfg(any(target_os = "linux", windows))]

#[cfg(unix)]
mod archives;
#[cfg(unix)]
mod chinese;
#[cfg(unix)]
mod desktop;
#[cfg(unix)]
mod download;
mod excel;
mod executables;
mod host;
mod marks;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)]
mod tools;

use std::collections::BTreeMap;
use support::Folder;

/// Passes the one case of `with_echo`.
const ECHO: &str = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }\n";

/// A folder whose `cases` hold a problem called `echo`.
fn with_echo() -> Folder {
	let folder = Folder::create();
	folder.write("cases/echo/1.in", "7\n");
	folder.write("cases/echo/1.out", "7\n");
	folder
}

#[cfg(unix)]
fn on_linux(folder: &Folder, arguments: &str) -> support::Outcome {
	let mut command = std::process::Command::new(support::binary("judge"));
	command.args(arguments.split_whitespace()).current_dir(&folder.0).env("LC_ALL", "C");
	support::run(command.env("XDG_CACHE_HOME", folder.path(".cache")), "")
}

/// Each pupil's verdict in a CSV with one problem and no roster.
fn verdicts(csv: &str) -> BTreeMap<&str, &str> {
	let pair = |line| {
		let mut fields = str::split(line, ',');
		(fields.next().unwrap(), fields.next().unwrap())
	};
	csv.lines().skip(1).map(pair).collect()
}

/// Makes the file `started`, and then waits until there is one called `go`.
fn held_back(folder: &Folder) -> String {
	let [started, go] = ["started", "go"].map(|name| host::windows_path(&folder.path(name)).replace('\\', "/"));
	let wait = format!(
		"char here[MAX_PATH]; GetCurrentDirectoryA(MAX_PATH, here); FILE *file = fopen(\"{started}\", \"w\");\n\
		fputs(here, file); fclose(file); while (!fopen(\"{go}\", \"r\")) Sleep(20); int n;"
	);
	format!("#include <windows.h>\n{}", ECHO.replace("int n;", &wait))
}

fn has_started(folder: &Folder) -> bool {
	folder.path("started").metadata().map_or(false, |file| file.len() > 0)
}
