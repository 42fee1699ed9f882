//! Starts Windows programs: under Wine, or on Windows itself.

use crate::support::{binary, run, Folder, Outcome};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

/// So that a hang fails one test, and does not stall them all.
const PATIENCE: Duration = Duration::from_secs(300);

/// Wine takes its code page and its language from the locale.
pub const CODE_PAGE_1252: &str = "C.UTF-8";
#[cfg(unix)]
pub const CODE_PAGE_936: &str = "zh_CN.UTF-8";

/// A folder that `.ci/windows` names in the environment.
pub fn setting(variable: &str) -> PathBuf {
	std::env::var_os(variable).unwrap_or_else(|| panic!("no {variable}: run .ci/windows")).into()
}

pub fn executable(name: &str) -> PathBuf {
	if cfg!(windows) {
		return binary(name);
	}
	setting("WINDOWS_BUILD").join(format!("{name}.exe"))
}

pub fn windows_path(path: &Path) -> String {
	let drive = if cfg!(windows) { "" } else { "Z:" };
	format!("{drive}{}", path.display()).replace('/', "\\")
}

/// A Linux command, set up so that Wine would have g++, Python and bsdtar on its path.
pub fn host_command(program: &str, locale: &str) -> Command {
	let folders = ["Library/mingw-w64/bin", "", "Library/bin"];
	let path = folders.map(|folder| windows_path(&setting("WINDOWS_PROGRAMS").join(folder))).join(";");
	let mut command = Command::new("timeout");
	command.arg(PATIENCE.as_secs().to_string()).arg(program).env_remove("CXX").env_remove("CC");
	command.env("WINEPATH", path).env("LOCPATH", setting("WINDOWS_LOCALES")).env("LC_ALL", locale);
	command
}

pub fn command(program: impl AsRef<Path>, locale: &str) -> Command {
	if cfg!(windows) {
		let mut command = Command::new(program.as_ref());
		command.env("LC_ALL", locale);
		return command;
	}
	let mut command = host_command("wine", locale);
	command.arg(program.as_ref());
	command
}

pub fn judge_command(folder: &Folder, locale: &str, arguments: &str) -> Command {
	let mut command = command(executable("judge"), locale);
	command.args(arguments.split_whitespace()).current_dir(&folder.0);
	command
}

pub fn judge(folder: &Folder, arguments: &str) -> Outcome {
	run(&mut judge_command(folder, CODE_PAGE_1252, arguments), "")
}

/// Wine resets this variable in a process that Linux starts, so `cmd` sets it.
#[cfg(unix)]
pub fn judge_with_temporary_folder(folder: &Folder, temporary: &Path, locale: &str, arguments: &str) -> Outcome {
	std::fs::create_dir_all(temporary).unwrap();
	let mut command = command("cmd", locale);
	command.env("OUR_TMP", windows_path(temporary)).env("OUR_JUDGE", windows_path(&executable("judge")));
	folder.write("judge.bat", format!("@set TMP=%OUR_TMP%\r\n@\"%OUR_JUDGE%\" {arguments}\r\n@exit %errorlevel%\r\n"));
	run(command.args(["/c", "judge.bat"]).current_dir(&folder.0), "")
}

#[track_caller]
pub fn wait_until(mut has_happened: impl FnMut() -> bool) {
	let started = Instant::now();
	while !has_happened() {
		assert!(started.elapsed() < PATIENCE, "it never happened");
		std::thread::sleep(Duration::from_millis(50));
	}
}
