//! One input and its answer.

use crate::base::digest::Digest;
use crate::base::{files, text, Result};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

/// Of a teacher's input or answer, and of an output, only so many bytes stay in memory.
pub const KEPT_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub struct Case {
	pub name: String,
	/// If there are `files`, these two are only their beginnings, for hints and reports.
	pub input: String,
	pub answer: String,
	pub files: Option<CaseFiles>,
	/// Of the whole input and answer.
	pub digest: Digest,
}

/// They are read again for each run, so that memory follows the largest case and not the sum of all.
#[derive(Clone)]
pub struct CaseFiles {
	pub input: PathBuf,
	/// `None` until the teacher's program has given one.
	pub answer: Option<PathBuf>,
	/// Trailing spaces mean nothing in a built-in problem, but they fail a program that reads single characters.
	pub trims_input: bool,
}

impl Case {
	pub fn new(name: &str, input: String, answer: String) -> Case {
		Case { name: name.into(), digest: Digest::of((&input, &answer)), input, answer, files: None }
	}

	pub fn read(name: &str, files: CaseFiles) -> Result<Case> {
		let case = Case { files: Some(files), ..Case::new(name, String::new(), String::new()) };
		let (input, answer) = (case.whole_input()?, case.whole_answer()?);
		Ok(Case {
			digest: Digest::of((&input, &answer)),
			input: text::head(&input, KEPT_BYTES).to_string(),
			answer: text::head(&text::decode(&answer), KEPT_BYTES).to_string(),
			..case.clone()
		})
	}

	pub fn whole_input(&self) -> Result<Cow<'_, str>> {
		let files = match &self.files {
			Some(files) => files,
			None => return Ok(Cow::from(&self.input)),
		};
		let input = text::clean(&files::read(&files.input)?);
		Ok(if files.trims_input {
			input.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
		} else {
			input.into()
		})
	}

	/// In the encoding in which it was saved, unless a byte-order mark names that.
	pub fn whole_answer(&self) -> Result<Cow<'_, [u8]>> {
		match self.files.as_ref().and_then(|files| files.answer.as_ref()) {
			Some(path) => read_answer(path).map(Cow::from),
			None => Ok(Cow::from(self.answer.as_bytes())),
		}
	}

	/// With all of its text in memory.
	pub fn whole(&self) -> Result<Case> {
		Ok(Case::new(&self.name, self.whole_input()?.into(), text::decode(&self.whole_answer()?)))
	}

	pub fn lacks_answer(&self) -> bool {
		self.files.as_ref().map_or(false, |files| files.answer.is_none())
	}

	/// In bytes.
	pub fn lengths(&self) -> [u64; 2] {
		let length = |path: &PathBuf| path.metadata().map_or(0, |file| file.len());
		match &self.files {
			Some(files) => [length(&files.input), files.answer.as_ref().map_or(0, length)],
			None => [self.input.len() as u64, self.answer.len() as u64],
		}
	}
}

fn read_answer(path: &Path) -> Result<Vec<u8>> {
	const CONTROL_Z: u8 = 0x1a;
	let bytes = files::read(path)?;
	if text::has_byte_order_mark(&bytes) {
		return Ok(text::clean(&bytes).into_bytes());
	}
	let bytes = bytes.strip_suffix(&[CONTROL_Z]).unwrap_or(&bytes);
	let kept = (0..bytes.len()).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
	Ok(kept.map(|at| if bytes[at] == b'\r' { b'\n' } else { bytes[at] }).collect())
}
