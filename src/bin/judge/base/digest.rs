//! A 128-bit fingerprint, for telling whether anything has changed. Only the build that made one can match it.

use std::collections::hash_map::DefaultHasher;
use std::hash::{Hash, Hasher};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Digest([u64; 2]);

impl Digest {
	pub fn of(value: impl Hash) -> Digest {
		Digest([0, 1].map(|half: u8| {
			let mut hasher = DefaultHasher::new();
			(half, &value).hash(&mut hasher);
			hasher.finish()
		}))
	}

	/// Of which file a path leads to, and of its version, without reading it.
	pub fn of_file(path: &Path) -> Digest {
		let version = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
		Digest::of((path.canonicalize().ok(), version))
	}

	pub fn hexadecimal(self) -> String {
		format!("{:016x}{:016x}", self.0[0], self.0[1])
	}
}
