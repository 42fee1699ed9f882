//! Windows.

use std::os::raw::c_int;
use std::path::{Path, PathBuf};

pub const TEMPORARY_FOLDER_VARIABLE: &str = "TMP";

extern "C" {
	fn _isatty(descriptor: c_int) -> c_int;
}

extern "system" {
	fn GetUserDefaultUILanguage() -> u16;
}

pub fn catch_interrupts() {}

pub fn interrupted() -> bool {
	false
}

pub fn die_if_interrupted() {}

pub fn stderr_is_terminal() -> bool {
	// SAFETY: any descriptor may be asked about.
	unsafe { _isatty(2) != 0 }
}

pub fn speaks_chinese() -> bool {
	// SAFETY: the call takes no arguments. The low ten bits are the language, and 4 is Chinese.
	unsafe { GetUserDefaultUILanguage() & 0x3ff == 4 }
}

pub fn temporary_folder() -> PathBuf {
	std::env::temp_dir()
}

pub fn cache_folder() -> Option<PathBuf> {
	std::env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

pub fn free_bytes(_: &Path) -> Option<u64> {
	None
}

pub fn decode_gbk(_: &[u8]) -> Option<String> {
	None
}
