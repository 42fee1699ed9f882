//! The calls to the operating system that std does not offer. All `unsafe` is in the file for each system.

#[cfg(unix)]
mod seccomp;
#[cfg(unix)]
#[allow(unsafe_code)]
mod unix;
#[cfg(windows)]
#[allow(unsafe_code)]
mod windows;

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

use std::time::Duration;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Exit {
	Status(i32),
	Crash(Crash),
}

/// How the system ended a program, whether by a signal or by an exception.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Crash {
	BadAccess,
	/// Only Windows tells this from another bad access.
	#[cfg_attr(not(windows), allow(dead_code))]
	StackOverflow,
	Aborted,
	Arithmetic,
	IllegalInstruction,
	Killed,
	Other(i32),
}

/// What a process that has ended had used.
pub struct Usage {
	pub exit: Exit,
	pub cpu: Duration,
	pub peak_bytes: u64,
}
