//! Starts Windows programs.

use std::path::{Path, PathBuf};
use std::process::Command;

/// A folder that `.ci/windows` names in the environment.
pub fn setting(variable: &str) -> PathBuf {
	std::env::var_os(variable).unwrap_or_else(|| panic!("no {variable}: run .ci/windows")).into()
}

pub fn executable(name: &str) -> PathBuf {
	setting("WINDOWS_BUILD").join(format!("{name}.exe"))
}

/// Has a time limit, so that a hang fails one test and does not stall them all.
pub fn command(program: impl AsRef<Path>) -> Command {
	let mut command = Command::new("timeout");
	command.args(["240", "wine"]).arg(program.as_ref()).env("LC_ALL", "C.UTF-8");
	command
}
