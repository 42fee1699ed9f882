//! The four languages, and how a source file of each is read.

use crate::base::{files, text, Result, MEBIBYTE};
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub const LONGEST_SOURCE: u64 = MEBIBYTE;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Language {
	Cpp,
	C,
	Python,
	Rust,
}

#[derive(Clone)]
pub struct Source {
	/// The file's own name, by which its author knows it.
	pub name: String,
	pub language: Language,
	pub text: String,
	/// What the compiler is given, or `None` if the file is too long to be a solution.
	pub bytes: Option<Vec<u8>>,
}

impl Language {
	pub const ALL: [Language; 4] = [Language::Cpp, Language::C, Language::Python, Language::Rust];
	pub const PYTHON_TIME_FACTOR: u32 = 5;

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
		match self {
			Language::Cpp => "C++",
			Language::C => "C",
			Language::Python => "Python",
			Language::Rust => "Rust",
		}
	}

	pub fn extension(self) -> &'static str {
		match self {
			Language::Cpp => ".cpp",
			Language::C => ".c",
			Language::Python => ".py",
			Language::Rust => ".rs",
		}
	}

	/// The usual extensions, for a message.
	pub fn extensions() -> String {
		Language::ALL.map(Language::extension).join(", ")
	}

	/// What every source is called while it is built.
	pub fn main_file(self) -> String {
		format!("main{}", self.extension())
	}

	pub fn is_c_family(self) -> bool {
		matches!(self, Language::Cpp | Language::C)
	}

	pub fn time_factor(self) -> u32 {
		if self == Language::Python {
			Language::PYTHON_TIME_FACTOR
		} else {
			1
		}
	}
}

pub fn is_source(name: &str) -> bool {
	Language::of(name).is_some()
}

impl Source {
	pub fn read(path: &Path, language: Language) -> Result<Source> {
		let (name, mut raw) = (text::file_name(path), Vec::new());
		let read = File::open(path).and_then(|file| file.take(LONGEST_SOURCE + 1).read_to_end(&mut raw));
		read.map_err(|error| files::unreadable(path, &error))?;
		Ok(Source::of_file(name, language, Some(raw.as_slice()).filter(|raw| raw.len() as u64 <= LONGEST_SOURCE)))
	}

	/// `raw` is `None` for a file that is too long.
	pub fn of_file(name: String, language: Language, raw: Option<&[u8]>) -> Source {
		let raw = match raw {
			Some(raw) => raw,
			None => return Source { name, language, text: String::new(), bytes: None },
		};
		// Python has its own rules for encodings. The others get UTF-8: rustc insists, and
		// in GBK a character can end in a backslash, which would swallow the next line.
		let source = Source { name, ..Source::new(language, text::clean(raw)) };
		match language {
			Language::Python => Source { bytes: Some(raw.to_vec()), ..source },
			_ => source,
		}
	}

	/// Its name without the extension.
	pub fn stem(&self) -> &str {
		Language::of(&self.name).map_or(&self.name, |(stem, _)| stem)
	}

	pub fn new(language: Language, text: String) -> Source {
		Source { name: language.main_file(), language, bytes: Some(text.clone().into_bytes()), text }
	}
}
