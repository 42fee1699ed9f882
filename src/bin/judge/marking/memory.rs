//! Results that outlast a run: one small file for each, in the user's cache folder.
//!
//! Nothing here is ever an error. A file that cannot be written, or that is missing or damaged, only costs the time
//! to work the result out again. Each appears whole, by a rename, so two runs can share the folder.

use crate::base::digest::Digest;
use crate::base::scratch::Scratch;
use crate::base::{files, record, system, Result, MEBIBYTE};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Beyond this, the oldest results are forgotten. Each counts as at least one block of the disk.
const MOST_BYTES: u64 = 64 * MEBIBYTE;
const BLOCK: u64 = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Recall {
	Remembered,
	/// Everything is worked out anew, and replaces what was remembered.
	Fresh,
}

pub struct Memory {
	folder: Option<PathBuf>,
	recall: Recall,
	/// Another build of `judge` may mark differently.
	ourselves: Digest,
}

pub fn cache_folder() -> Option<PathBuf> {
	Some(system::cache_folder()?.join("dfs-problems").join("results"))
}

impl Memory {
	pub fn open(recall: Recall) -> Memory {
		let folder = cache_folder().filter(|folder| Scratch::create_private(folder).is_ok());
		folder.iter().for_each(|folder| forget_oldest(folder, MOST_BYTES));
		let ourselves = std::env::current_exe().map(|path| Digest::of_file(&path));
		Memory { folder: folder.filter(|_| ourselves.is_ok()), recall, ourselves: ourselves.unwrap_or(Digest::of(())) }
	}

	pub fn recall_or(&self, subject: Digest, work: impl FnOnce() -> Result<Vec<String>>) -> Result<Vec<String>> {
		let key = Digest::of((self.ourselves, subject));
		let path = self.folder.as_ref().map(|folder| folder.join(key.hexadecimal()));
		let is_usable = |path: &&PathBuf| self.recall == Recall::Remembered && path.is_file();
		if let Some(fields) = path.as_ref().filter(is_usable).and_then(|path| unseal(key, &fs::read(path).ok()?)) {
			return Ok(fields);
		}
		let fields = work()?;
		if let Some(path) = path.filter(|_| !system::interrupted()) {
			let writer = Digest::of((std::process::id(), std::thread::current().id()));
			let draft = path.with_extension(writer.hexadecimal());
			if fs::write(&draft, seal(key, &fields)).and_then(|()| fs::rename(&draft, path)).is_err() {
				let _ = fs::remove_file(draft);
			}
		}
		Ok(fields)
	}
}

/// The last field ties the others to each other and to their key.
fn seal(key: Digest, fields: &[String]) -> Vec<u8> {
	record::pack(&[fields, &[Digest::of((key, fields)).hexadecimal()]].concat())
}

fn unseal(key: Digest, mut bytes: &[u8]) -> Option<Vec<String>> {
	let fields = record::unpack(&mut bytes).ok()?.into_iter().map(|field| String::from_utf8(field).ok());
	let mut fields: Vec<String> = fields.collect::<Option<_>>()?;
	(fields.pop()? == Digest::of((key, &fields)).hexadecimal()).then_some(fields)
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
		let (key, fields) = (Digest::of(1), vec!["WA".to_string(), "50".to_string()]);
		let sealed = seal(key, &fields);
		assert_eq!(unseal(key, &sealed), Some(fields));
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
