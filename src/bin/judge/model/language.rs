//! The four languages, and how a source file of each is read.

use crate::base::{files, text};
use crate::Result;
use std::fs::File;
use std::io::Read;
use std::path::Path;

const LONGEST_SOURCE: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Language {
	Cpp,
	C,
	Python,
	Rust,
}

pub struct Source {
	pub language: Language,
	pub text: String,
	/// What the compiler is given, or `None` if the file is too long to be a solution.
	pub bytes: Option<Vec<u8>>,
}

impl Language {
	/// Splits a file's name from its extension, looking past any `.txt` that Notepad added.
	pub fn of(name: &str) -> Option<(&str, Language)> {
		let (stem, extension) = name.rsplit_once('.')?;
		let language = match extension.trim().to_ascii_lowercase().as_str() {
			"txt" => return Language::of(stem),
			"cpp" | "cc" | "cxx" | "c++" => Language::Cpp,
			// As for GCC itself, a capital C means C++.
			"c" if extension == "C" => Language::Cpp,
			"c" => Language::C,
			"py" => Language::Python,
			"rs" => Language::Rust,
			_ => return None,
		};
		Some((stem, language))
	}

	pub fn name(self) -> &'static str {
		["C++", "C", "Python", "Rust"][self as usize]
	}

	pub fn main_file(self) -> &'static str {
		["main.cpp", "main.c", "main.py", "main.rs"][self as usize]
	}

	pub fn time_factor(self) -> u32 {
		if self == Language::Python {
			5
		} else {
			1
		}
	}
}

impl Source {
	pub fn read(path: &Path, language: Language) -> Result<Source> {
		let mut raw = Vec::new();
		let read = File::open(path).and_then(|file| file.take(LONGEST_SOURCE + 1).read_to_end(&mut raw));
		read.map_err(|error| files::unreadable(path, &error))?;
		if raw.len() as u64 > LONGEST_SOURCE {
			return Ok(Source { language, text: String::new(), bytes: None });
		}
		// Python has its own rules for encodings. The others get UTF-8: rustc insists, and
		// in GBK a character can end in a backslash, which would swallow the next line.
		let text = text::clean(&raw);
		let bytes = if language == Language::Python { raw } else { text.clone().into_bytes() };
		Ok(Source { language, text, bytes: Some(bytes) })
	}
}
