//! Temporary folders that go away when dropped.

use super::{files, messages, system, Result};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

pub struct Scratch(PathBuf);

impl Scratch {
	/// In the system's folder for temporary files.
	pub fn root() -> Result<Scratch> {
		Scratch::inside(&system::temporary_folder()).map_err(with_remedy)
	}

	pub fn inside(parent: &Path) -> Result<Scratch> {
		static CREATED: AtomicUsize = AtomicUsize::new(0);
		loop {
			let path = parent.join(format!("judge-{}-{}", std::process::id(), CREATED.fetch_add(1, Ordering::Relaxed)));
			match system::create_private_folder(&path) {
				Ok(()) => return Ok(Scratch(path)),
				Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
				Err(error) => return Err(files::unwritable(parent, &error)),
			}
		}
	}

	/// For a folder that is to last, and to be as closed to other users as a temporary one.
	pub fn create_private(folder: &Path) -> std::io::Result<()> {
		fs::create_dir_all(folder.parent().unwrap_or(folder))?;
		system::create_private_folder(folder).or_else(|error| folder.is_dir().then_some(()).ok_or(error))
	}

	pub fn path(&self) -> &Path {
		&self.0
	}

	pub fn write(&self, name: &str, content: &[u8]) -> Result<()> {
		let path = self.0.join(name);
		let written = fs::create_dir_all(path.parent().unwrap_or(&self.0)).and_then(|()| fs::write(&path, content));
		written.map_err(|error| with_remedy(files::unwritable(&path, &error)))
	}

	pub fn write_executable(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
		self.write(name, content)?;
		Ok(self.made_executable(name))
	}

	pub fn made_executable(&self, name: &str) -> PathBuf {
		let path = self.0.join(name);
		unlock(&path);
		path
	}

	/// Removes all that is inside. The folder itself stays, since a sandbox may have it mounted.
	pub fn empty(&self) -> Result<()> {
		flatten(&self.0);
		for path in files::list(&self.0)? {
			let removed = files::with_retries(|| match path.is_dir() && !path.is_symlink() {
				true => fs::remove_dir_all(&path),
				false => fs::remove_file(&path),
			});
			removed.map_err(|error| files::unwritable(&path, &error))?;
		}
		Ok(())
	}
}

/// For a fault of the disk that holds the temporary files.
pub fn with_remedy(fault: String) -> String {
	format!("{fault}\n{}", messages::another_temporary_folder(system::TEMPORARY_FOLDER_VARIABLE))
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
		let entries = fs::read_dir(&folder).into_iter().flatten().flatten().inspect(make_removable);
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

/// Windows will not remove what is read-only.
fn make_removable(entry: &fs::DirEntry) {
	let permissions = cfg!(windows).then(|| entry.metadata().ok()).flatten().map(|file| file.permissions());
	if let Some(mut permissions) = permissions.filter(fs::Permissions::readonly) {
		permissions.set_readonly(!permissions.readonly());
		let _ = fs::set_permissions(entry.path(), permissions);
	}
}
