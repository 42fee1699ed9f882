//! A file that is tried before the work starts, and replaced only by a complete one.

use super::{files, messages, text, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct OutputFile {
	pub path: PathBuf,
}

impl OutputFile {
	/// `is_source` tells by its name a file that must never be overwritten.
	pub fn check(path: &Path, is_source: fn(&str) -> bool) -> Result<OutputFile> {
		if path.is_file() && is_source(&text::name(path.as_os_str())) {
			return Err(messages::would_overwrite_source(text::path(path)));
		}
		// Writing to where a link leads keeps it a link.
		let target = path.canonicalize().ok().filter(|_| path.is_symlink() && !is_stream(path));
		let file = OutputFile { path: target.unwrap_or_else(|| path.to_path_buf()) };
		file.probe().map_err(|error| files::unwritable(&file.path, &error))?;
		Ok(file)
	}

	pub fn replace(&self, content: &[u8]) -> Result<()> {
		let append = || File::options().append(true).open(&self.path)?.write_all(content);
		let written = if is_stream(&self.path) { append() } else { self.swap_in(content) };
		written.map_err(|error| files::unwritable(&self.path, &error))
	}

	fn probe(&self) -> io::Result<()> {
		if is_stream(&self.path) {
			return Ok(());
		}
		let trial = if self.path.exists() {
			File::options().append(true).open(&self.path)?;
			self.draft()
		} else {
			self.path.clone()
		};
		File::options().write(true).create_new(true).open(&trial)?;
		fs::remove_file(trial)
	}

	fn swap_in(&self, content: &[u8]) -> io::Result<()> {
		let draft = self.draft();
		let mut file = File::options().write(true).create_new(true).open(&draft)?;
		// Marks that were private stay private.
		if let Ok(old) = fs::metadata(&self.path) {
			let _ = file.set_permissions(old.permissions());
		}
		let swapped =
			file.write_all(content).and_then(|()| file.sync_all()).and_then(|()| fs::rename(&draft, &self.path));
		if swapped.is_err() {
			let _ = fs::remove_file(draft);
		}
		swapped
	}

	fn draft(&self) -> PathBuf {
		self.path.with_file_name(format!(".judge-{}.draft", std::process::id()))
	}
}

/// What must be written to, and never replaced.
fn is_stream(path: &Path) -> bool {
	path == Path::new("/dev/stdout") || (path.exists() && !path.is_file() && !path.is_dir())
}
