//! Knows what the last drop wrote, and so keeps a copy of whatever the teacher has changed since.

use crate::base::output_file::{self, OutputFile};
use crate::base::{console, files, fingerprint, text, Result};
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

/// In the folder of letters. Each line has the fingerprint and the name of a file that a drop wrote.
const LEDGER: &str = ".written-by-judge";

messages! {
	edited() "edited " "修改稿"
	kept(path, copy) "{path} was changed after it was written, so it is kept as {copy}. What you typed there changes no mark" "{path} 在生成之后被修改过，已另存为 {copy}。你在其中填写的内容不会影响成绩"
}

pub struct Ledger {
	folder: PathBuf,
	fingerprints: BTreeMap<String, String>,
}

impl Ledger {
	pub fn open(folder: &Path) -> Ledger {
		let lines = fs::read_to_string(folder.join(LEDGER)).unwrap_or_default();
		let entries = lines.lines().filter_map(|line| line.split_once(' '));
		Ledger {
			folder: folder.into(),
			fingerprints: entries.map(|(print, name)| (name.into(), print.into())).collect(),
		}
	}

	pub fn write(&mut self, file: &OutputFile, content: &[u8]) -> Result<()> {
		let found = file.path.is_file().then(|| files::read(&file.path)).transpose()?;
		// Most letters are the same after a correction, and each write waits for the disk.
		if found.as_deref() != Some(content) {
			if found.map_or(false, |found| !self.is_as_written(&file.path, &found)) {
				keep_copy(&file.path)?;
			}
			file.replace(content)?;
		}
		self.fingerprints.insert(text::file_name(&file.path), fingerprint::of(content));
		Ok(())
	}

	/// So that the file is still known under its new name.
	pub fn note_renaming(&mut self, from: &Path, to: &Path) {
		if let Some(fingerprint) = self.fingerprints.get(&text::file_name(from)).cloned() {
			self.fingerprints.insert(text::file_name(to), fingerprint);
		}
	}

	fn is_as_written(&self, path: &Path, content: &[u8]) -> bool {
		self.fingerprints.get(&text::file_name(path)) == Some(&fingerprint::of(content))
	}

	/// Removes the letters of rows that have gone, unless they were changed.
	pub fn remove_all_but(&self, wanted: &[PathBuf]) -> Result<()> {
		let wanted: HashSet<&PathBuf> = wanted.iter().collect();
		for path in files::list(&self.folder)?.iter().filter(|path| !wanted.contains(path)) {
			if fs::read(path).map_or(false, |content| self.is_as_written(path, &content)) {
				let _ = fs::remove_file(path);
			}
		}
		Ok(())
	}

	pub fn save(&self) -> Result<()> {
		let lines: String = self.fingerprints.iter().map(|(name, print)| format!("{print} {name}\n")).collect();
		OutputFile::check(&self.folder.join(LEDGER))?.replace(lines.as_bytes())
	}
}

pub fn keep_copy(path: &Path) -> Result<()> {
	let copy = output_file::free_name(path, &edited());
	fs::copy(path, &copy).map_err(|error| files::unwritable(&copy, &error))?;
	console::warn(&kept(text::path(path), text::path(copy)));
	Ok(())
}
