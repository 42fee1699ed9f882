//! Temporary folders that go away when dropped.

use crate::base::files;
use crate::Result;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Scratch(PathBuf);

impl Scratch {
	/// In the system's folder for temporary files.
	pub fn root() -> Result<Scratch> {
		let folder = std::env::temp_dir();
		// The sandbox needs the real path. On Windows that has a form that compilers reject.
		let real = folder.canonicalize().ok().filter(|_| cfg!(unix));
		Scratch::inside(&real.unwrap_or(folder))
	}

	pub fn inside(parent: &Path) -> Result<Scratch> {
		static CREATED: AtomicUsize = AtomicUsize::new(0);
		#[cfg_attr(not(unix), allow(unused_mut))]
		let mut builder = fs::DirBuilder::new();
		#[cfg(unix)]
		std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
		loop {
			let path = parent.join(format!("judge-{}-{}", std::process::id(), CREATED.fetch_add(1, Ordering::Relaxed)));
			match builder.create(&path) {
				Ok(()) => return Ok(Scratch(path)),
				Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
				Err(error) => return Err(files::unwritable(parent, &error)),
			}
		}
	}

	pub fn path(&self) -> &Path {
		&self.0
	}

	pub fn write(&self, name: &str, content: &[u8]) -> Result<()> {
		let path = self.0.join(name);
		let written = fs::create_dir_all(path.parent().unwrap_or(&self.0)).and_then(|()| fs::write(&path, content));
		written.map_err(|error| files::unwritable(&path, &error))
	}
}

impl Drop for Scratch {
	fn drop(&mut self) {
		if fs::remove_dir(&self.0).is_err() {
			flatten(&self.0);
			let _ = fs::remove_dir_all(&self.0);
		}
	}
}

/// A program can leave folders that it has locked, or nested deeper than a path can
/// name. Unlocking each one and moving it up to the top deals with both.
fn flatten(top: &Path) {
	let (mut pending, mut moved) = (vec![top.to_path_buf()], 0);
	unlock(top);
	while let Some(folder) = pending.pop() {
		let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
		let inner: Vec<_> = entries.filter(|entry| entry.file_type().map_or(false, |kind| kind.is_dir())).collect();
		for path in inner.iter().map(fs::DirEntry::path) {
			unlock(&path);
			moved += 1;
			let raised = top.join(format!(".raised-{moved}"));
			pending.push(if folder != top && fs::rename(&path, &raised).is_ok() { raised } else { path });
		}
	}
}

#[cfg(unix)]
fn unlock(folder: &Path) {
	let _ = fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
}

#[cfg(not(unix))]
fn unlock(_: &Path) {}
