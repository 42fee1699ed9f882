//! A package's files: naming them, zipping them, and saving them where nothing is yet.

use super::wording;
use crate::base::scratch::Scratch;
use crate::base::{files, text, Result};
use crate::model::case::Case;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

pub struct File {
	/// Relative, with `/` between its parts.
	pub path: String,
	pub content: Vec<u8>,
}

impl File {
	pub fn new(path: impl Into<String>, content: impl Into<Vec<u8>>) -> File {
		File { path: path.into(), content: content.into() }
	}

	pub fn inside(self, folder: &str) -> File {
		File { path: format!("{folder}/{}", self.path), ..self }
	}

	fn top(&self) -> &str {
		self.path.split('/').next().unwrap_or_default()
	}
}

pub fn size(files: &[File]) -> u64 {
	files.iter().map(|file| file.content.len() as u64).sum()
}

/// Calls the cases 01, 02 and so on: every judge takes such names, and keeps their order.
pub fn numbered(cases: &[Arc<Case>]) -> impl Iterator<Item = (String, &Arc<Case>)> {
	let digits = cases.len().to_string().len().max(2);
	(1..).map(move |number: usize| format!("{number:0digits$}")).zip(cases)
}

/// The input stays as it is, since its last line end may matter to the answer.
pub fn pair(stem: &str, answer_extension: &str, case: &Case) -> Result<[File; 2]> {
	let answer: String = text::decode(&case.whole_answer()?).lines().flat_map(|line| [line, "\n"]).collect();
	Ok([File::new(format!("{stem}.in"), case.whole_input()?), File::new(format!("{stem}.{answer_extension}"), answer)])
}

/// As `01.in` and `01.out`.
pub fn pairs(cases: &[Arc<Case>]) -> Result<Vec<File>> {
	let pairs = numbered(cases).map(|(number, case)| pair(&number, "out", case));
	Ok(pairs.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// Small ASCII letters and digits, a letter first. A name in another script gets a number, so that it stays its own.
pub fn identifier(name: &str) -> String {
	let mut identifier: String = text::folded(name).chars().filter(char::is_ascii).collect();
	if !name.is_ascii() {
		let number = name.bytes().fold(0_u32, |number, byte| number.wrapping_mul(257).wrapping_add(byte.into()));
		identifier += &format!("{number:08x}");
	}
	let prefix = if identifier.starts_with(char::is_alphabetic) { "" } else { "p" };
	format!("{prefix}{identifier}")
}

/// bsdtar is given only the ASCII names of our own making, which no code page can spoil.
pub fn zip(name: &str, contents: &[File]) -> Result<File> {
	let program = crate::run::bsdtar().ok_or_else(wording::no_bsdtar)?;
	let scratch = Scratch::root()?;
	contents.iter().try_for_each(|file| scratch.write(&file.path, &file.content))?;
	scratch.write(".list", contents.iter().flat_map(|file| [&file.path, "\n"]).collect::<String>().as_bytes())?;
	let mut command = Command::new(program);
	command
		.args(["-c", "--format", "zip", "-f", ".zip", "-T", ".list"])
		.current_dir(scratch.path())
		.stdin(Stdio::null());
	// macOS would add a `._` companion for each file.
	let ended =
		command.env("COPYFILE_DISABLE", "1").output().map_err(|error| wording::zip_failed(files::cause(&error)))?;
	if !ended.status.success() {
		return Err(wording::zip_failed(text::excerpt(&text::decode(&ended.stderr), 5)));
	}
	Ok(File::new(format!("{name}.zip"), files::read(&scratch.path().join(".zip"))?))
}

/// Writes every package, or else leaves none.
pub fn write_new(folder: &Path, packages: &[&[File]]) -> Result<()> {
	let tops = vacant_tops(folder, packages)?;
	fs::create_dir_all(folder).map_err(|error| files::unwritable(folder, &error))?;
	let mut created = Vec::new();
	let written =
		packages.iter().copied().flatten().try_for_each(|file| create(folder.join(&file.path), file, &mut created));
	if written.is_err() {
		created.iter().for_each(|path| drop(fs::remove_file(path)));
		let parents = created.iter().flat_map(|path| path.ancestors());
		parents.filter(|path| tops.iter().any(|top| path.starts_with(top))).for_each(|path| drop(fs::remove_dir(path)));
	}
	written
}

/// The files and folders that would appear directly in `folder`, if none is taken.
fn vacant_tops(folder: &Path, packages: &[&[File]]) -> Result<Vec<PathBuf>> {
	let mut tops: Vec<&str> = Vec::new();
	for package in packages {
		let mut own: Vec<&str> = package.iter().map(File::top).collect();
		own.dedup();
		for top in own {
			if tops.iter().any(|other| other.eq_ignore_ascii_case(top)) {
				return Err(wording::same_name(text::path(folder.join(top))));
			} else if folder.join(top).symlink_metadata().is_ok() {
				return Err(wording::exists(text::path(folder.join(top))));
			}
			tops.push(top);
		}
	}
	Ok(tops.iter().map(|top| folder.join(top)).collect())
}

fn create(path: PathBuf, file: &File, created: &mut Vec<PathBuf>) -> Result<()> {
	let mut write = || {
		path.parent().map_or(Ok(()), fs::create_dir_all)?;
		let mut opened = fs::File::options().write(true).create_new(true).open(&path)?;
		created.push(path.clone());
		opened.write_all(&file.content)
	};
	write().map_err(|error| files::unwritable(&path, &error))
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn an_identifier_suits_kattis_and_hydro() {
		assert_eq!(["knight_paths", "A+B", "1010"].map(identifier), ["knightpaths", "ab", "p1010"]);
		let others = ["八皇后", "皇后八", "八皇后2"].map(identifier);
		assert!(others[0] != others[1] && others[0] != others[2]);
		for other in others {
			assert!(other.starts_with(char::is_lowercase) && other.bytes().all(|byte| byte.is_ascii_alphanumeric()));
		}
	}

	#[test]
	fn a_failure_half_way_leaves_nothing() {
		let scratch = Scratch::root().unwrap();
		let package = [File::new("a.zip", ""), File::new("a/b/c", ""), File::new("a/b/c/under_a_file", "")];
		assert!(write_new(scratch.path(), &[&package]).is_err());
		assert!(files::list(scratch.path()).unwrap().is_empty());
	}
}
