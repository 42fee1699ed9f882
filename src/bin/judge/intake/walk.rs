//! Lists all that is in a class folder, looking into archives as if they were folders.

use super::archive::{self, ArchiveFault, Budget, Quota, Unpacker};
use super::found::{Content, Found, Obstacle};
use crate::base::{files, text, Result};
use crate::run::Workspace;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

const DEEPEST: usize = 16;
const MOST_NESTED_ARCHIVES: usize = 3;

/// Folders and files that tools make. Some hold sources of their own.
const GENERATED: &str =
	"__MACOSX/__pycache__/CMakeFiles/CMakeLists/Makefile/node_modules/site-packages/tempCodeRunnerFile/System Volume Information/lost+found";
const CENAS_RESULTS: &str = "result.xml";
const GENERATED_BEGINNINGS: [&str; 5] = [".", "~$", "cmake-build-", "$RECYCLE", "$Recycle"];
/// These may be a pupil's initials too, so Visual Studio's are told by the header beside them.
const PRECOMPILED: [&str; 3] = ["pch", "stdafx", "targetver"];

#[derive(Clone, Default)]
struct ClassPath {
	/// From the class folder down, as the teacher sees them.
	parts: Vec<String>,
	/// The same without extensions.
	names: Vec<String>,
	archives: usize,
}

/// What it unpacked can be read for as long as it lives.
pub struct Walk<'a> {
	unpacker: Unpacker<'a>,
	/// Tells what is not homework, such as the marks of an earlier run.
	is_ours: &'a dyn Fn(&Path) -> bool,
	/// That of the outermost archive that is being read.
	budget: Option<Budget>,
	found: Vec<Found>,
	is_packed: bool,
}

impl ClassPath {
	fn inner(&self, part: &str, name: &str) -> ClassPath {
		let with = |list: &[String], last: &str| [list, &[last.to_string()]].concat();
		ClassPath { parts: with(&self.parts, part), names: with(&self.names, name), archives: self.archives }
	}
}

impl<'a> Walk<'a> {
	pub fn new(workspace: &'a Workspace, is_ours: &'a dyn Fn(&Path) -> bool) -> Walk<'a> {
		Walk { unpacker: Unpacker::new(workspace), is_ours, budget: None, found: Vec::new(), is_packed: false }
	}

	/// The folder that holds the class. The inner error is the fault of a class that came as one archive.
	pub fn open(&mut self, root: &Path) -> Result<std::result::Result<PathBuf, ArchiveFault>> {
		self.is_packed = root.is_file();
		if !self.is_packed {
			return Ok(Ok(root.into()));
		}
		let unpacked = self.unpacker.unpack(root, &mut self.unpacker.budget(Quota::CLASS))?;
		unpacked.iter().for_each(|folder| text::show_as(folder, root));
		Ok(unpacked)
	}

	/// All but `data`.
	pub fn list(&mut self, top: &Path, data: Option<&Path>) -> Result<Vec<Found>> {
		let mut paths = files::list(top)?;
		paths.retain(|path| Some(path.as_path()) != data);
		self.entries(paths, &ClassPath { archives: usize::from(self.is_packed), ..ClassPath::default() })?;
		Ok(std::mem::take(&mut self.found))
	}

	fn folder(&mut self, path: &Path, place: ClassPath) -> Result<()> {
		let listed = fs::read_dir(path)
			.and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>());
		let content = match listed {
			_ if place.parts.len() > DEEPEST => Content::ClosedFolder(Obstacle::TooDeep(DEEPEST)),
			Err(error) => Content::ClosedFolder(Obstacle::Unreadable(files::cause(&error))),
			Ok(paths) if paths.is_empty() => Content::EmptyFolder,
			Ok(paths) => return self.entries(paths, &place),
		};
		self.add(path, place, content);
		Ok(())
	}

	fn entries(&mut self, mut paths: Vec<PathBuf>, place: &ClassPath) -> Result<()> {
		paths.retain(|path| !(self.is_ours)(path));
		paths.sort_by_cached_key(|path| text::natural_key(&text::file_name(path)));
		for path in paths {
			// Some archivers on Windows separate folders with backslashes, which `bsdtar` leaves in a GBK name.
			let whole = text::file_name(&path);
			let mut parts: Vec<&str> =
				whole.split(|letter| letter == '\\' && place.archives > 0 && !whole.contains("\\x")).collect();
			if let Some(name) = parts.pop().filter(|name| !name.is_empty()) {
				self.entry(&path, name, &parts.iter().fold(place.clone(), |place, part| place.inner(part, part)))?;
			}
		}
		Ok(())
	}

	fn entry(&mut self, path: &Path, name: &str, parent: &ClassPath) -> Result<()> {
		if is_generated(path, name) {
			self.add(path, parent.inner(name, ""), Content::Product);
			return Ok(());
		}
		// Only the teacher can have put a link at the top.
		let is_link = path.is_symlink() && (!parent.parts.is_empty() || parent.archives > 0);
		if path.is_dir() && !is_link {
			return self.folder(path, parent.inner(name, name));
		}
		let obstacle = if is_link { Some(Obstacle::Link) } else { why_unreadable(path) };
		match (archive::stem(name), obstacle, Content::by_name(name)) {
			(Some(stem), None, _) => self.archive(path, parent.inner(name, stem))?,
			(Some(stem), Some(obstacle), _) => {
				self.add(path, parent.inner(name, stem), Content::ClosedFolder(obstacle))
			}
			(None, Some(obstacle), (_, stem)) => {
				self.add(path, parent.inner(name, stem), Content::ClosedFile(obstacle))
			}
			// No tool calls an executable by a Chinese name, so it may be all that this pupil sent.
			(None, None, (_, stem)) if parent.parts.is_empty() && name.ends_with(".exe") && !name.is_ascii() => {
				self.add(path, parent.inner(name, stem), Content::Document)
			}
			(None, None, (content, stem)) => self.add(path, parent.inner(name, stem), content),
		}
		Ok(())
	}

	fn archive(&mut self, path: &Path, mut place: ClassPath) -> Result<()> {
		let is_outermost = self.budget.is_none();
		let budget = self.budget.get_or_insert_with(|| self.unpacker.budget(Quota::PUPIL));
		let unpacked = match place.archives {
			MOST_NESTED_ARCHIVES => Err(ArchiveFault::TooNested(MOST_NESTED_ARCHIVES)),
			_ => self.unpacker.unpack(path, budget)?,
		};
		place.archives += 1;
		match unpacked {
			Ok(folder) => self.folder(&folder, place)?,
			Err(fault) => self.add(path, place, Content::ClosedFolder(Obstacle::Archive(fault))),
		}
		if is_outermost {
			self.budget = None;
		}
		Ok(())
	}

	fn add(&mut self, path: &Path, place: ClassPath, content: Content) {
		let is_finished_with = matches!(content, Content::Product | Content::Document);
		self.found.push(Found::read(path, place.parts, place.names, content));
		// A class's executables can fill a temporary disk.
		if place.archives > 0 && is_finished_with {
			let _ = fs::remove_file(path);
		}
	}
}

pub(super) fn is_generated(path: &Path, name: &str) -> bool {
	let stem = name.split('.').next().unwrap_or(name);
	GENERATED_BEGINNINGS.iter().any(|start| name.starts_with(start))
		|| GENERATED.split('/').any(|known| known == stem)
		|| name.eq_ignore_ascii_case(CENAS_RESULTS)
		|| PRECOMPILED.contains(&stem) && path.is_file() && path.with_extension("h").is_file()
		|| path.join("pyvenv.cfg").is_file()
}

/// Opening a pipe would wait for ever.
fn why_unreadable(path: &Path) -> Option<Obstacle> {
	let opened = fs::metadata(path).and_then(|file| match file.is_file() {
		true => File::open(path),
		false => Err(std::io::ErrorKind::Unsupported.into()),
	});
	opened.err().map(|error| Obstacle::Unreadable(files::cause(&error)))
}
