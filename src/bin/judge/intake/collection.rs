//! Tells a class folder's pupils from the data that may lie among them.

use super::found::{Content, Found};
use super::walk::{self, Walk};
use crate::base::{files, text, Result};
use crate::model::source::is_source;
use crate::problems::{self, Scope};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// How deep to look for a folder that only wraps the real one.
const MOST_WRAPPERS: usize = 3;
const DEEPEST_SOURCE: usize = 5;

pub struct Collection {
	pub files: Vec<Found>,
	pub data: Option<PathBuf>,
	pub scope: Scope,
}

/// A folder that holds `data`.
struct DataAndSources {
	top: PathBuf,
	data: PathBuf,
	/// A contest's `source` and `src`. That of the tool whose settings are used comes first.
	sources: Vec<PathBuf>,
}

impl Collection {
	pub fn gather(walk: &mut Walk, top: &Path) -> Result<Collection> {
		let DataAndSources { top, data, sources } = match find(top, MOST_WRAPPERS) {
			Some(found) => found,
			None => return Ok(Collection { files: walk.list(top, None)?, data: None, scope: Scope::Library }),
		};
		if sources.is_empty() {
			return Ok(Collection { files: walk.list(&top, Some(&data))?, data: Some(data), scope: Scope::Homework });
		}
		let mut files = Vec::new();
		for folder in &sources {
			let known = files.iter().map(|file: &Found| (file.parts.as_slice(), file)).collect();
			let more = walk.list(folder, None)?.into_iter().filter_map(|file| beside(file, &known, folder));
			files.extend(more.collect::<Vec<_>>());
		}
		Ok(Collection { files, data: Some(data), scope: Scope::Contest })
	}
}

/// `None` if it is only a copy of one of the `known`.
fn beside(file: Found, known: &HashMap<&[String], &Found>, folder: &Path) -> Option<Found> {
	match known.get(file.parts.as_slice()) {
		Some(twin) if twin.body.fingerprint == file.body.fingerprint => None,
		Some(_) => Some(Found { twin_folder: Some(text::file_name(folder)), ..file }),
		None => Some(file),
	}
}

fn find(top: &Path, wrappers: usize) -> Option<DataAndSources> {
	let mut entries = files::list(top).ok()?;
	entries.retain(|path| !path.is_symlink() && !walk::is_generated(path, &text::file_name(path)));
	let called = |name: &str| entries.iter().find(|it| it.is_dir() && text::file_name(it).eq_ignore_ascii_case(name));
	if let Some(data) = called("data") {
		let is_cenas =
			files::list(data).ok()?.iter().any(|it| text::file_name(it).eq_ignore_ascii_case("dataconf.xml"));
		let names = if is_cenas { ["src", "source"] } else { ["source", "src"] };
		let sources: Vec<PathBuf> = names.into_iter().filter_map(called).cloned().collect();
		let has_problems = || {
			problems::has_inputs(data)
				|| files::list(data)
					.unwrap_or_default()
					.iter()
					.any(|it| problems::has_format(it) || problems::can_hunt_in(it))
		};
		return (!sources.is_empty() || has_problems()).then(|| DataAndSources {
			top: top.into(),
			data: data.clone(),
			sources,
		});
	}
	// Beside classmates, such a folder is one pupil's.
	let with_sources: Vec<&PathBuf> = entries.iter().filter(|path| holds_source(path)).collect();

	let mut inner =
		entries.iter().filter(|path| path.is_dir() && wrappers > 0).filter_map(|path| find(path, wrappers - 1));
	let found = inner.next().filter(|_| inner.next().is_none())?;
	let others = with_sources.iter().filter(|path| !found.top.starts_with(path)).count();
	let holds_a_class = |folder: &PathBuf| files::list(folder).unwrap_or_default().iter().any(|path| path.is_dir());
	(others == 0 || others == 1 && found.sources.iter().any(holds_a_class)).then_some(found)
}

/// Whether it is a source or an archive, or a folder with one.
pub fn holds_source(path: &Path) -> bool {
	holds_source_within(path, DEEPEST_SOURCE)
}

fn holds_source_within(path: &Path, depth: usize) -> bool {
	let name = text::file_name(path);
	match path.is_dir() {
		true => {
			depth > 0 && files::list(path).unwrap_or_default().iter().any(|inner| holds_source_within(inner, depth - 1))
		}
		false => is_source(&name) || super::archive_stem(&name).is_some(),
	}
}

/// The folder of data that a class's folder has.
pub fn data_in(top: &Path) -> Option<PathBuf> {
	find(top, MOST_WRAPPERS).map(|found| found.data)
}

/// The sources, documents and archives at this path or below it.
pub fn sent_files(path: &Path) -> Vec<PathBuf> {
	let mut sent = files_at(path);
	sent.retain(|path| !Content::by_name(&text::file_name(path)).0.is_quiet());
	sent
}

/// All but what tools make. No archive is opened, and no link is followed.
pub fn files_at(path: &Path) -> Vec<PathBuf> {
	let (mut pending, mut found) = (vec![path.to_path_buf()], Vec::new());
	while let Some(path) = pending.pop() {
		if path.is_dir() {
			let is_wanted =
				|inner: &PathBuf| !inner.is_symlink() && !walk::is_generated(inner, &text::file_name(inner));
			pending.extend(files::list(&path).unwrap_or_default().into_iter().filter(is_wanted));
		} else if path.is_file() {
			found.push(path);
		}
	}
	found
}
