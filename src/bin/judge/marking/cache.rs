//! Results that outlast a run: one small file for each, in the user's cache folder.
//!
//! Nothing here is ever an error. A file that cannot be written, or that is missing or damaged, only costs the time
//! to work the result out again. Each appears whole, by a rename, so two runs can share the folder.

use crate::base::digest::Digest;
use crate::base::scratch::Scratch;
use crate::base::stored::Stored;
use crate::base::{files, system, MEBIBYTE};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Beyond this, the oldest results are forgotten. Each counts as at least one block of the disk.
const MOST_BYTES: u64 = 64 * MEBIBYTE;
const BLOCK: u64 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CacheMode {
	Reuse,
	/// Everything is worked out anew, and replaces what was remembered.
	Fresh,
}

pub struct ResultCache {
	folder: Option<PathBuf>,
	cache_mode: CacheMode,
	/// Another build of `judge` may mark differently.
	own_build: Digest,
}

pub fn cache_folder() -> Option<PathBuf> {
	Some(system::cache_folder()?.join("dfs-problems").join("results"))
}

impl ResultCache {
	pub fn open(cache_mode: CacheMode) -> ResultCache {
		let folder = cache_folder().filter(|folder| Scratch::create_private(folder).is_ok());
		folder.iter().for_each(|folder| forget_oldest(folder, MOST_BYTES));
		let own_build = std::env::current_exe().map(|path| Digest::of_file(&path));
		ResultCache {
			folder: folder.filter(|_| own_build.is_ok()),
			cache_mode,
			own_build: own_build.unwrap_or(Digest::of(())),
		}
	}

	pub fn get<T: Stored>(&self, key: Digest) -> Option<T> {
		let path = self.path(key).filter(|path| self.cache_mode == CacheMode::Reuse && path.is_file())?;
		T::read(&mut unseal(key, &fs::read(path).ok()?)?)
	}

	/// Only for a result that the machine cannot have affected.
	pub fn put(&self, key: Digest, result: &impl Stored) {
		if let Some(path) = self.path(key).filter(|_| !system::interrupted()) {
			let writer = Digest::of((std::process::id(), std::thread::current().id()));
			let draft = path.with_extension(writer.hexadecimal());
			if fs::write(&draft, seal(key, &result.to_bytes())).and_then(|()| files::rename(&draft, &path)).is_err() {
				let _ = fs::remove_file(draft);
			}
		}
	}

	fn path(&self, key: Digest) -> Option<PathBuf> {
		Some(self.folder.as_ref()?.join(Digest::of((self.own_build, key)).hexadecimal()))
	}
}

/// A digest in front ties the content to its key.
fn seal(key: Digest, content: &[u8]) -> Vec<u8> {
	[Digest::of((key, content)).hexadecimal().as_bytes(), content].concat()
}

fn unseal(key: Digest, sealed: &[u8]) -> Option<&[u8]> {
	let content = sealed.get(key.hexadecimal().len()..)?;
	sealed.starts_with(Digest::of((key, content)).hexadecimal().as_bytes()).then_some(content)
}

fn forget_oldest(folder: &Path, most_bytes: u64) {
	let describe =
		|path: PathBuf| path.symlink_metadata().map(|file| (file.modified().ok(), file.len().max(BLOCK), path));
	let mut results: Vec<(Option<SystemTime>, u64, PathBuf)> =
		files::list(folder).into_iter().flatten().flat_map(describe).collect();
	results.sort();
	let mut kept = 0;
	for (_, bytes, path) in results.iter().rev() {
		kept += bytes;
		if kept > most_bytes {
			let _ = fs::remove_file(path);
		}
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn any_damage_is_noticed() {
		let (key, content) = (Digest::of(1), &b"WA 50"[..]);
		let sealed = seal(key, content);
		assert_eq!(unseal(key, &sealed), Some(content));
		assert_eq!(unseal(Digest::of(2), &sealed), None);
		for at in 0..sealed.len() {
			let mut damaged = sealed.clone();
			damaged[at] ^= 1;
			assert_eq!([unseal(key, &damaged), unseal(key, &sealed[..at])], [None, None]);
		}
	}

	#[test]
	fn the_folder_is_bounded() {
		let folder = Scratch::root().unwrap();
		(0..5).for_each(|name| folder.write(&name.to_string(), b"result").unwrap());
		forget_oldest(folder.path(), 2 * BLOCK);
		assert_eq!(files::list(folder.path()).unwrap().len(), 2);
	}
}
