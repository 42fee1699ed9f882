//! Reads a file or a folder, and puts a failure to read or write into words.

use super::{messages, text, Result};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// In no particular order.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
	let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
	paths.map_err(|error| unreadable(folder, &error))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
	fs::read(path).map_err(|error| unreadable(path, &error))
}

pub fn unreadable(path: impl AsRef<Path>, error: &io::Error) -> String {
	messages::cannot_read(text::path(path.as_ref()), cause(error))
}

pub fn unwritable(path: impl AsRef<Path>, error: &io::Error) -> String {
	messages::cannot_write(text::path(path.as_ref()), cause(error))
}

pub fn cause(error: &io::Error) -> String {
	match error.kind() {
		ErrorKind::NotFound => messages::not_found(),
		ErrorKind::PermissionDenied => messages::not_permitted(),
		ErrorKind::AlreadyExists => messages::already_exists(),
		// These three have no `ErrorKind` in Rust 1.63.
		_ => match error.raw_os_error().filter(|_| cfg!(unix)) {
			Some(20) => messages::not_a_folder(),
			Some(21) => messages::a_folder(),
			Some(28) => messages::disk_full(),
			_ => error.to_string(),
		},
	}
}
