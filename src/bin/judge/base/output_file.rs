//! A file that is tried before the work starts, and replaced only by a complete one.

use super::{files, system, text, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

messages! {
	held_open(path)
		"{path} is open in another program, such as Excel or WPS; close it there and try again"
		"{path} 正被别的程序（如 Excel 或 WPS）打开，请先关闭它再试"
	saved_instead(fault, path) "{fault}\nIt was saved as {path} instead." "{fault}\n已改存为 {path}。"
}

pub struct OutputFile {
	pub path: PathBuf,
}

impl OutputFile {
	/// It is not tried. If it has been opened elsewhere by the time it is written, nothing is lost.
	pub fn at(path: &Path) -> OutputFile {
		// Writing to where a link leads keeps it a link.
		let target = path.canonicalize().ok().filter(|_| path.is_symlink() && !is_stream(path));
		OutputFile { path: target.unwrap_or_else(|| path.to_path_buf()) }
	}

	pub fn check(path: &Path) -> Result<OutputFile> {
		let file = OutputFile::at(path);
		file.remove_stale_drafts();
		file.probe().map_err(|error| file.fault(&error))?;
		Ok(file)
	}

	pub fn replace(&self, content: &[u8]) -> Result<()> {
		if is_stream(&self.path) {
			let appended = File::options().append(true).open(&self.path).and_then(|mut file| file.write_all(content));
			return appended.map_err(|error| self.fault(&error));
		}
		let written = self.write_draft(content).map_err(|error| self.fault(&error)).and_then(|()| self.swap_in());
		if written.is_err() {
			let _ = fs::remove_file(self.draft());
		}
		written
	}

	fn fault(&self, error: &io::Error) -> String {
		const SHARING_VIOLATION: i32 = 32;
		if cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION) {
			return held_open(text::path(&self.path));
		}
		files::unwritable(&self.path, error)
	}

	fn probe(&self) -> io::Result<()> {
		if is_stream(&self.path) {
			return Ok(());
		}
		// The file itself is neither made nor removed, since another run may be writing it.
		let names_a_folder = self.path.to_string_lossy().ends_with(std::path::is_separator);
		match File::options().append(true).open(&self.path) {
			Err(error) if error.kind() != io::ErrorKind::NotFound || names_a_folder => return Err(error),
			_ => File::options().write(true).create_new(true).open(self.draft())?,
		};
		fs::remove_file(self.draft())
	}

	fn write_draft(&self, content: &[u8]) -> io::Result<()> {
		let mut file = File::options().write(true).create_new(true).open(self.draft())?;
		// Marks that were private stay private.
		if let Ok(old) = fs::metadata(&self.path) {
			let _ = file.set_permissions(old.permissions());
		}
		file.write_all(content).and_then(|()| file.sync_all())
	}

	/// If the old file cannot be replaced, as when Excel has opened it since the check, the new one stays beside it.
	fn swap_in(&self) -> Result<()> {
		files::rename(&self.draft(), &self.path).map_err(|error| {
			// Renaming says only "access denied". Opening says why.
			let fault = self.fault(&File::options().append(true).open(&self.path).err().unwrap_or(error));
			let free = free_name(&self.path, "");
			match files::rename(&self.draft(), &free) {
				Ok(()) => saved_instead(fault, text::path(free)),
				Err(_) => fault,
			}
		})
	}

	/// A run that was killed may have left one. Ours can only be that of an earlier process with the same id.
	fn remove_stale_drafts(&self) {
		let writer = |path: &Path| text::file_name(path).strip_prefix(".judge-")?.strip_suffix(".draft")?.parse().ok();
		let is_gone = |id: u32| id == std::process::id() || !system::is_running(id);
		let beside = files::list(&self.path.with_file_name(".")).unwrap_or_default();
		for path in beside.into_iter().filter(|path| !is_stream(&self.path) && writer(path).map_or(false, is_gone)) {
			let _ = fs::remove_file(path);
		}
	}

	fn draft(&self) -> PathBuf {
		self.path.with_file_name(format!(".judge-{}.draft", std::process::id()))
	}
}

/// What must be written to, and never replaced.
pub fn is_stream(path: &Path) -> bool {
	path == Path::new("/dev/stdout") || (path.exists() && !path.is_file() && !path.is_dir())
}

/// Beside `marks.csv`, a name such as `marks (2).csv` or `marks (<label>1).csv` that is not taken.
pub fn free_name(path: &Path, label: &str) -> PathBuf {
	let numbered = |number: usize| {
		let mut name = path.file_stem().unwrap_or_default().to_os_string();
		name.push(format!(" ({label}{number})"));
		name.extend(path.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
		path.with_file_name(name)
	};
	let first = if label.is_empty() { 2 } else { 1 };
	(first..).map(numbered).find(|path| !path.exists()).unwrap_or_default()
}
