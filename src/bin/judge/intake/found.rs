//! One thing that was found in a class: where it lies, what kind it is, and what it holds.

use super::archive::{self, ArchiveFault};
use crate::base::{files, fingerprint, text};
use crate::model::source::{Language, Source, LONGEST_SOURCE};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

const FOREIGN: &str = "java pas pp js ts go cs kt rb php swift vb bas lua ipynb sb3";
const PRODUCTS: &str =
	"exe o obj out a so dll lib pdb ilk idb gch pch d class pyc dev layout win cbp depend sln vcxproj \
	filters user tlog recipe lastbuildstate iml cmake lock toml bak tmp swp log db ini lnk in ans csv tsv xls xlsx et history";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
	Program(Language),
	/// A source in a language that is not marked.
	Foreign,
	Document,
	/// What a compiler, an editor or a spreadsheet made.
	Product,
	EmptyFolder,
	ClosedFile(Obstacle),
	ClosedFolder(Obstacle),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
	/// It could lead to anyone's work.
	Link,
	/// With the cause.
	Unreadable(String),
	TooDeep(usize),
	Archive(ArchiveFault),
}

#[derive(Clone)]
pub struct Found {
	pub content: Content,
	pub body: FileBody,
	/// The folder that it came from, if a contest's other folder of sources has another file of this name.
	pub twin_folder: Option<String>,
	/// From the class folder down, as the teacher sees them.
	pub parts: Vec<String>,
	/// The same without extensions.
	pub(super) names: Vec<String>,
}

/// What a file holds, whatever it is called. It is empty for what is nobody's work.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct FileBody {
	pub fingerprint: String,
	pub length: u64,
	pub modified: Option<SystemTime>,
	/// Only of a source that is not too long. It is read once, so that what is marked is what the history keeps.
	pub bytes: Option<Arc<[u8]>>,
}

impl Content {
	pub fn is_closed(&self) -> bool {
		matches!(self, Content::ClosedFile(_) | Content::ClosedFolder(_))
	}

	/// A source, or what may hold one.
	pub fn is_work(&self) -> bool {
		matches!(self, Content::Program(_) | Content::Foreign) || self.is_closed()
	}

	/// Nobody's work, and not worth a line of its own.
	pub fn is_quiet(&self) -> bool {
		matches!(self, Content::Product | Content::EmptyFolder)
	}

	pub(super) fn is_folder(&self) -> bool {
		matches!(self, Content::ClosedFolder(_) | Content::EmptyFolder)
	}

	/// With the name's stem.
	pub(super) fn by_name(name: &str) -> (Content, &str) {
		if let Some((stem, language)) = Language::of(name) {
			return (Content::Program(language), stem);
		}
		let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
		let is_among = |list: &str| list.split_whitespace().any(|known| known.eq_ignore_ascii_case(extension));
		match extension {
			_ if is_among(FOREIGN) => (Content::Foreign, stem),
			_ if is_among(PRODUCTS) || extension.is_empty() || extension.ends_with('~') => (Content::Product, stem),
			_ => (Content::Document, stem),
		}
	}
}

impl Found {
	pub(super) fn read(path: &Path, parts: Vec<String>, names: Vec<String>, content: Content) -> Found {
		let mut found = Found { content, body: FileBody::default(), twin_folder: None, parts, names };
		let is_plain_file = || path.symlink_metadata().map_or(false, |it| it.is_file());
		let is_wanted = match found.content {
			Content::Program(_) | Content::Foreign | Content::Document => true,
			Content::Product => found.has_name_of_text() && is_plain_file(),
			_ => false,
		};
		match is_wanted.then(|| FileBody::read(path)) {
			Some(Ok(body)) => found.body = body,
			None if found.content.is_closed() => found.body.length = fs::metadata(path).map_or(0, |it| it.len()),
			Some(Err(error)) if found.content != Content::Product => {
				found.content = Content::ClosedFile(Obstacle::Unreadable(files::cause(&error)))
			}
			_ => {}
		}
		if !found.content.is_work() && found.misnamed_source().is_none() {
			found.body.bytes = None;
		}
		if found.content.is_quiet() && found.body.bytes.is_none() {
			found.body = FileBody::default();
		}
		found
	}

	/// For a file that is known only by its path and its body. The path has `/` between its parts.
	pub fn at(path: &str, twin_folder: Option<String>, body: FileBody) -> Found {
		let parts: Vec<String> = path.split('/').map(String::from).collect();
		let (content, stem) = Content::by_name(&parts[parts.len() - 1]);
		let folders = parts[..parts.len() - 1].iter().map(|part| archive::stem(part).unwrap_or(part));
		let names = folders.chain([stem]).map(String::from).collect();
		Found { content, body, twin_folder, parts, names }
	}

	pub fn shown(&self) -> String {
		let twin = self.twin_folder.as_ref().map(|folder| format!(" ({folder})")).unwrap_or_default();
		text::printable(&(self.parts.join("/") + &twin))
	}

	pub fn name(&self) -> &str {
		self.parts.last().map_or("", String::as_str)
	}

	pub fn folder(&self) -> &[String] {
		self.parts.split_last().map_or(&[], |(_, folder)| folder)
	}

	pub fn is_empty(&self) -> bool {
		self.body.length == 0
	}

	/// As the tables show it.
	pub fn short_fingerprint(&self) -> String {
		fingerprint::short(&self.body.fingerprint)
	}

	pub fn source(&self, language: Language) -> Source {
		Source::of_file(self.name().to_string(), language, self.body.bytes.as_deref())
	}

	/// Notepad saves C++ as `sum.txt`. Such a file may as well be a note.
	pub fn misnamed_source(&self) -> Option<Source> {
		if !self.has_name_of_text() || !matches!(self.content, Content::Document | Content::Product) {
			return None;
		}
		let source = self.source(Language::Cpp);
		let has_include = source.text.lines().any(|line| line.trim_start().starts_with("#include"));
		has_include.then_some(source)
	}

	pub fn taken_as_program(self) -> Found {
		Found { content: Content::Program(Language::Cpp), ..self }
	}

	fn has_name_of_text(&self) -> bool {
		Path::new(self.name()).extension().map_or(true, |it| it.eq_ignore_ascii_case("txt"))
	}
}

impl FileBody {
	pub fn read(path: &Path) -> io::Result<FileBody> {
		let (metadata, mut start) = (fs::metadata(path)?, Vec::new());
		File::open(path)?.take(LONGEST_SOURCE).read_to_end(&mut start)?;
		let length = if metadata.len() > LONGEST_SOURCE { metadata.len() } else { start.len() as u64 };
		Ok(FileBody::of(&start, length, metadata.modified().ok().filter(|&time| time >= UNIX_EPOCH)))
	}

	/// The length and the start are enough to tell two versions apart.
	pub fn of(start: &[u8], length: u64, modified: Option<SystemTime>) -> FileBody {
		FileBody {
			fingerprint: fingerprint::of(&[&length.to_le_bytes(), start].concat()),
			length,
			modified,
			bytes: (length <= LONGEST_SOURCE).then(|| start.into()),
		}
	}
}
