//! The files that a command writes. Each is tried before the work starts, and none replaces what a teacher typed.

use super::options::{Command, Options};
use crate::base::digest::Digest;
use crate::base::output_file::{self, OutputFile};
use crate::base::{console, files, text, Result};
use crate::intake::Class;
use crate::model::source::is_source;
use crate::problems::settings::SettingsTable;
use crate::problems::{Catalogue, Problem};
use crate::report::class_report::{self, Tables};
use crate::report::gradebook::{Cell, Gradebook};
use crate::report::{letters, setting};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// In the folder of letters. Each line has the digest and the name of a file that a drop wrote.
const LEDGER: &str = ".written-by-judge";

messages! {
	is_a_source(path) "{path} is a source file, and will not be overwritten" "{path} 是源文件，不能覆盖"
	edited() "edited " "修改稿"
	kept(path, copy) "{path} was changed after it was written, so it is kept as {copy}" "{path} 在生成之后被修改过，已另存为 {copy}"
}

pub fn checked(path: &Path) -> Result<OutputFile> {
	if is_source(&text::file_name(path)) && path.exists() {
		return Err(is_a_source(text::path(path)));
	}
	OutputFile::check(path)
}

/// Warns of what the data asks for in vain, and gives each problem a row in the table. Returns those rows.
pub fn state_settings(
	table: Option<&mut SettingsTable>,
	catalogue: &Catalogue,
	problems: &[Arc<Problem>],
) -> Result<Vec<usize>> {
	problems.iter().flat_map(|problem| &problem.cautions).for_each(|caution| console::warn(caution));
	let worded = Vec::from_iter(problems.iter().map(|problem| (&**problem, setting::in_force(problem))));
	let is_called = |problem: &Problem, name: &str| {
		catalogue.choose(name).map_or(false, |it| catalogue.listings[it.index].name == problem.name)
	};
	table.map_or(Ok(Vec::new()), |table| table.save(&worded, is_called))
}

/// Where a class's results go.
pub struct Destinations {
	csv: Option<OutputFile>,
	page: Option<OutputFile>,
	/// For each pupil, the Markdown and the page.
	letters: Vec<[PathBuf; 2]>,
}

impl Destinations {
	pub fn check(options: &Options) -> Result<Destinations> {
		let [csv, page] = [&options.csv, &options.html].map(|path| path.as_deref().map(checked).transpose());
		Ok(Destinations { csv: csv?, page: page?, letters: Vec::new() })
	}

	/// A folder that takes no letter at all is refused before any marking.
	pub fn check_letters(&mut self, options: &Options, class: &Class) -> Result<()> {
		if let Some(folder) = options.feedback.as_ref().filter(|_| !class.pupils.is_empty()) {
			fs::create_dir_all(folder).map_err(|error| files::unwritable(folder, &error))?;
			OutputFile::check(&folder.join("letter"))?;
			let paths = |name: String| ["md", "html"].map(|extension| folder.join(format!("{name}.{extension}")));
			self.letters = letters::file_names(&class.pupils).into_iter().map(paths).collect();
		}
		Ok(())
	}

	/// Each output is tried, whatever became of the others. Returns the faults.
	pub fn publish(self, book: &Gradebook, tables: &Tables, options: &Options) -> Vec<String> {
		let mut ledger = options.feedback.as_deref().filter(|_| options.command == Command::Obvious).map(Ledger::open);
		let mut write = |file: &OutputFile, content: String| match &mut ledger {
			Some(ledger) => ledger.write(file, content.as_bytes()),
			None => file.replace(content.as_bytes()),
		};
		let mut written = vec![console::say(&class_report::terminal(book, tables))];
		written.extend(self.csv.map(|file| write(&file, book.csv())));
		let name = text::file_name(&options.target.canonicalize().unwrap_or_default());
		written.extend(self.page.map(|file| write(&file, class_report::page(book, tables, &name))));
		for (paths, row) in self.letters.iter().zip(&book.rows) {
			let letter = letters::letter(row, book);
			written.extend(
				paths.iter().zip([letter.markdown, letter.html]).map(|(path, content)| write(&checked(path)?, content)),
			);
		}
		written.extend(ledger.map(|ledger| ledger.close(&self.letters.concat())));
		let mut obstacles =
			Vec::from_iter(book.rows.iter().flat_map(|row| &row.cells).filter_map(Cell::obstacle).cloned());
		obstacles.dedup();
		obstacles.into_iter().chain(written.into_iter().filter_map(Result::err)).collect()
	}
}

/// Knows what the last drop wrote, and so what the teacher has changed since.
struct Ledger {
	folder: PathBuf,
	old: BTreeMap<String, String>,
	new: BTreeMap<String, String>,
}

impl Ledger {
	fn open(folder: &Path) -> Ledger {
		let lines = fs::read_to_string(folder.join(LEDGER)).unwrap_or_default();
		let entries =
			lines.lines().filter_map(|line| line.split_once(' ')).map(|(digest, name)| (name.into(), digest.into()));
		Ledger { folder: folder.into(), old: entries.collect(), new: BTreeMap::new() }
	}

	fn write(&mut self, file: &OutputFile, content: &[u8]) -> Result<()> {
		let found = file.path.is_file().then(|| files::read(&file.path)).transpose()?;
		// Most letters are the same after a correction, and each write waits for the disk.
		if found.as_deref() != Some(content) {
			if found.map_or(false, |found| !self.is_as_written(&file.path, &found)) {
				keep_copy(&file.path)?;
			}
			file.replace(content)?;
		}
		self.new.insert(text::file_name(&file.path), Digest::of(content).hexadecimal());
		Ok(())
	}

	fn is_as_written(&self, path: &Path, content: &[u8]) -> bool {
		self.old.get(&text::file_name(path)) == Some(&Digest::of(content).hexadecimal())
	}

	/// Also removes the letters of rows that have gone, unless they were changed.
	fn close(mut self, letters: &[PathBuf]) -> Result<()> {
		let has_gone = |path: &&PathBuf| !letters.contains(path) && !self.new.contains_key(&text::file_name(path));
		for path in files::list(&self.folder)?.iter().filter(has_gone) {
			if fs::read(path).map_or(false, |content| self.is_as_written(path, &content)) {
				let _ = fs::remove_file(path);
			}
		}
		self.old.append(&mut self.new);
		let lines = String::from_iter(self.old.iter().map(|(name, digest)| format!("{digest} {name}\n")));
		OutputFile::check(&self.folder.join(LEDGER))?.replace(lines.as_bytes())
	}
}

fn keep_copy(path: &Path) -> Result<()> {
	let copy = output_file::free_name(path, &edited());
	fs::copy(path, &copy).map_err(|error| files::unwritable(&copy, &error))?;
	console::warn(&kept(text::path(path), text::path(copy)));
	Ok(())
}
