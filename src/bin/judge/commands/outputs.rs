//! The files that a command writes. Each is tried before the work starts, and none replaces what a teacher typed.

use super::ledger::Ledger;
use super::options::{Command, Options};
use crate::base::output_file::OutputFile;
use crate::base::{console, files, table, text, Result};
use crate::intake::{roster, Class, Pupil};
use crate::model::look::Look;
use crate::model::source::is_source;
use crate::problems::{self, Scope};
use crate::report::gradebook::{Feedback, Gradebook};
use crate::report::looks::Tables;
use crate::report::{class_report, letters, ranking};
use std::fs;
use std::path::{Path, PathBuf};

messages! {
	is_a_source(path) "{path} is a source file, and will not be overwritten" "{path} 是源文件，不能覆盖"
	is_a_case(path) "{path} belongs to a test case, and will not be overwritten; choose another name" "{path} 是测试点的文件，不能覆盖；请换一个文件名"
	is_typed(path) "{path} is a roster or a table that you type in, and will not be overwritten; choose another name" "{path} 是名单或由你填写的表格，不能覆盖；请换一个文件名"
	is_a_history(path) "{path} is named as a history is; choose another name" "{path} 是历史文件的名字，请换一个文件名"
	named_twice(path) "{path} is given for two purposes; choose another name for one" "{path} 同时被用于两种用途，请给其中一个换名字"
}

pub fn checked(path: &Path) -> Result<OutputFile> {
	ensure_replaceable(path).and_then(|()| OutputFile::check(path))
}

fn ensure_replaceable(path: &Path) -> Result<()> {
	if is_source(&text::file_name(path)) && path.exists() {
		return Err(is_a_source(text::path(path)));
	} else if problems::is_in_a_pair(path) {
		return Err(is_a_case(text::path(path)));
	} else if path.extension().map_or(false, |extension| extension == "history") {
		return Err(is_a_history(text::path(path)));
	} else if holds_typing(path) {
		return Err(is_typed(text::path(path)));
	}
	Ok(())
}

/// A table of files or of problems, a record, or a roster that is called as one is.
fn holds_typing(path: &Path) -> bool {
	let is_csv = path.is_file() && path.extension().map_or(false, |extension| extension.eq_ignore_ascii_case("csv"));
	let has_heading = |name| {
		fs::read(path).map_or(false, |bytes| {
			table::records(&bytes, &table::Column::typed(name, "")).map_or(false, |rows| !rows.is_empty())
		})
	};
	let is_roster = path.file_stem().map_or(false, |stem| roster::USUAL_NAMES.contains(&text::name(stem).as_str()));
	is_csv && (is_roster || ["used_pupil", "in_force", "first_version"].into_iter().any(has_heading))
}

/// Two paths lead to one file if these are the same, whether or not it exists yet.
fn identity(path: &Path) -> PathBuf {
	let in_real_folder = || Some(path.with_file_name(".").canonicalize().ok()?.join(path.file_name()?));
	path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.into())
}

/// Where results go. Each is tried, whatever became of the others.
pub struct Outputs<'a> {
	options: &'a Options,
	ledger: Option<Ledger>,
	written: Vec<PathBuf>,
	faults: Vec<String>,
}

impl<'a> Outputs<'a> {
	pub fn check(options: &'a Options) -> Result<Outputs<'a>> {
		let paths: Vec<&PathBuf> = options.named_paths().filter(|path| !path.exists() || path.is_file()).collect();
		for (at, path) in paths.iter().enumerate() {
			if paths[..at].iter().any(|other| identity(other) == identity(path)) {
				return Err(named_twice(text::path(path)));
			}
		}
		for path in [&options.csv, &options.html, &options.ranking].into_iter().flatten() {
			checked(path)?;
		}
		let ledger = options.feedback.as_deref().filter(|_| options.command == Command::Obvious).map(Ledger::open);
		Ok(Outputs { options, ledger, written: Vec::new(), faults: Vec::new() })
	}

	/// A folder that takes no letter at all is refused before any marking.
	pub fn check_letters(&self, pupils: usize) -> Result<()> {
		if let Some(folder) = self.options.feedback.as_ref().filter(|_| pupils > 0) {
			fs::create_dir_all(folder).map_err(|error| files::unwritable(folder, &error))?;
			OutputFile::check(&folder.join("letter"))?;
		}
		Ok(())
	}

	pub fn note(&mut self, result: Result<()>) {
		self.faults.extend(result.err());
	}

	pub fn write(&mut self, path: Option<&PathBuf>, content: impl FnOnce() -> String) {
		if let Some(path) = path {
			let written =
				ensure_replaceable(path).map(|()| OutputFile::at(path)).and_then(|file| match &mut self.ledger {
					Some(ledger) => ledger.write(&file, content().as_bytes()),
					None => file.replace(content().as_bytes()),
				});
			self.note(written);
			self.written.push(path.clone());
		}
	}

	/// For each pupil, where their letter goes, but for the extension.
	pub fn letter_names(&self, pupils: &[&Pupil]) -> Vec<String> {
		self.options.feedback.as_ref().map(|_| letters::file_names(pupils)).unwrap_or_default()
	}

	pub fn write_letter(&mut self, file_name: String, content: String) {
		self.write(self.options.feedback.as_ref().map(|folder| folder.join(file_name)).as_ref(), || content);
	}

	/// A drop writes one only for a contest.
	pub fn wants_ranking(&self, book: &Gradebook) -> bool {
		let has_exact_names = book.tasks().iter().any(|task| task.problem.settings.position.is_some());
		let is_contest = book.catalogue.request.scope == Scope::Contest || has_exact_names;
		is_contest || self.options.is_ranking_asked_for
	}

	/// The ledger is saved at once, since the search for hints may be interrupted. Gives the CSV, if it was written.
	pub fn publish_marks(&mut self, book: &Gradebook) -> Option<&'a Path> {
		self.note(console::say(&class_report::marks_in_terminal(book)));
		let faults = self.faults.len();
		self.write(self.options.csv.as_ref(), || book.csv());
		let is_written = self.faults.len() == faults;
		self.write(self.options.ranking.as_ref().filter(|_| self.wants_ranking(book)), || ranking::page(book));
		self.note(self.ledger.as_ref().map_or(Ok(()), Ledger::save));
		self.options.csv.as_deref().filter(|_| is_written)
	}

	pub fn publish_feedback(&mut self, feedback: &Feedback, looks: &[Look], tables: &Tables, exposure: Option<&str>) {
		self.write(self.options.html.as_ref(), || class_report::page(feedback, looks, tables, exposure));
		let Class { pupils, .. } = feedback.book.class;
		for (pupil, name) in pupils.ids().zip(self.letter_names(&pupils.iter().collect::<Vec<_>>())) {
			let letter = letters::letter(feedback, pupil);
			self.write_letter(format!("{name}.md"), letter.markdown);
			self.write_letter(format!("{name}.html"), letter.html);
		}
	}

	/// Gives the faults.
	pub fn close(mut self) -> Vec<String> {
		if let Some(ledger) = self.ledger.take() {
			self.note(ledger.remove_all_but(&self.written).and_then(|()| ledger.save()));
		}
		self.faults
	}
}
