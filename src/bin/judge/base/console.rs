//! Standard output and standard error.

use super::{files, locked, messages, system, text, Result};
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Mutex;

const PROGRESS_COLUMNS: usize = 40;

/// Prints a line. A reader that has gone, such as `head`, must not stop the marking.
pub fn say(line: &str) -> Result<()> {
	match writeln!(io::stdout(), "{line}") {
		Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(files::unwritable("stdout", &error)),
		_ => Ok(()),
	}
}

pub fn aside(line: &str) {
	let _ = writeln!(io::stderr(), "{line}");
}

/// Each warning is given once, however often its cause is met.
pub fn warn(message: &str) {
	static GIVEN: Mutex<Vec<String>> = Mutex::new(Vec::new());
	let mut given = locked(&GIVEN);
	if !given.iter().any(|earlier| earlier == message) {
		given.push(message.into());
		aside(&messages::warning(message));
	}
}

/// Overwrites the last such line, on a terminal only. An empty one erases it.
pub fn show_progress(line: &str) {
	if system::stderr_is_terminal() {
		let _ = io::stderr().write_all(format!("\r{}\r", text::padded(line, PROGRESS_COLUMNS)).as_bytes());
	}
}

/// Shows how many of some tasks are done, until it is dropped.
pub struct Counter {
	done: AtomicUsize,
	all: usize,
	words: fn(usize, usize) -> String,
}

impl Counter {
	pub fn up_to(all: usize, words: fn(usize, usize) -> String) -> Counter {
		show_progress(&words(0, all));
		Counter { done: AtomicUsize::new(0), all, words }
	}

	/// Counts one task, and passes its result on.
	pub fn after<T>(&self, result: T) -> T {
		show_progress(&(self.words)(self.done.fetch_add(1, Ordering::Relaxed) + 1, self.all));
		result
	}
}

impl Drop for Counter {
	fn drop(&mut self) {
		show_progress("");
	}
}
