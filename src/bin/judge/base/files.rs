//! Reads, lists and renames files, and explains a failure to read or write.

use super::{messages, text, Result};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Windows's "access denied" and "sharing violation", which it gives while an antivirus has a file open.
const HELD_BY_ANOTHER: [i32; 2] = [5, 32];
const RETRY_PAUSES_IN_MILLISECONDS: [u64; 7] = [10, 20, 50, 100, 200, 500, 1000];
const RESERVED_ON_WINDOWS: [&str; 4] = ["con", "prn", "aux", "nul"];

/// In no particular order.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
	let paths = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
	paths.map_err(|error| unreadable(folder, &error))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
	fs::read(path).map_err(|error| unreadable(path, &error))
}

pub fn modified(path: &Path) -> Option<std::time::SystemTime> {
	path.metadata().and_then(|file| file.modified()).ok()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
	with_retries(|| fs::rename(from, to))
}

/// An antivirus opens each new file for a moment, and Windows will not rename or remove it until then.
pub fn with_retries(mut action: impl FnMut() -> io::Result<()>) -> io::Result<()> {
	let is_held = |error: &io::Error| cfg!(windows) && HELD_BY_ANOTHER.contains(&error.raw_os_error().unwrap_or(0));
	for pause in RETRY_PAUSES_IN_MILLISECONDS {
		match action() {
			Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(pause)),
			result => return result,
		}
	}
	action()
}

/// Such as `CON` and `com1.txt`, which are devices there.
pub fn is_reserved_on_windows(name: &str) -> bool {
	let stem = name.split('.').next().unwrap_or(name).trim_end().to_lowercase();
	let port = stem.strip_prefix("com").or_else(|| stem.strip_prefix("lpt"));
	RESERVED_ON_WINDOWS.contains(&stem.as_str()) || matches!(port.map(str::as_bytes), Some([b'0'..=b'9']))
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
