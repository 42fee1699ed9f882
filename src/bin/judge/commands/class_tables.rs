//! The tables that a class's marking reads and then saves: of files, of problems, and the record of corrections.

use super::ledger;
use super::options::Options;
use crate::base::{console, text, Result};
use crate::history::basis::{Snapshot, TypedTables};
use crate::history::migration::OldResults;
use crate::history::results::TermFolder;
use crate::history::{History, Record, RecordTable};
use crate::intake::roster::Member;
use crate::intake::{Conflict, Corrected, EarlierTyping, FileTable, Found, TypedRow, Work};
use crate::model::look::{Look, RowKey};
use crate::problems::{Assignment, Catalogue, Choice, Problem, ProblemTable, RowToSave, Standing};
use crate::report::gradebook::Gradebook;
use crate::report::looks::{SavedTable, Tables};
use crate::report::{notes, setting};
use std::path::{Path, PathBuf};

messages! {
	lost_table(path, rows)
		"{path} had gone, so what you typed in it no longer counts. Put it back and drop again, or type what you still need. The rows had this file, pupil, problem and score: {rows}"
		"{path} 不见了，你在里面填写的内容不再生效。请把它放回来再拖一次，或者重新填写仍然需要的内容。原来各行的 file、pupil、problem 和 score 是：{rows}"
	lost_settings(path)
		"{path} had gone. If you had typed points or other settings in it, put it back or type them again, and drop again."
		"{path} 不见了。如果你在里面填写过满分或其他设置，请把它放回来或重新填写，再拖一次。"
	lost_history(path)
		"The history {path} had gone, or lacked some versions. First marks that only the older results show are kept, but a change of the data cannot revise them. If you have the newest copy of it, put that back and drop again."
		"历史文件 {path} 不见了，或者缺少一些版本。以前的批改结果里有的首次成绩已经保留，但以后修改数据时无法重算。如果有它最新的备份，请放回来再拖一次。"
}

pub struct ClassTables<'a> {
	options: &'a Options,
	pub files: Option<FileTable>,
	pub typed_rows: Vec<TypedRow>,
	pub problems: Option<ProblemTable>,
	record: Option<RecordTable>,
	/// The marks that an earlier drop wrote beside the record.
	marks: Option<PathBuf>,
	/// From the tables of the other weeks that share the roster.
	pub earlier: Vec<EarlierTyping>,
}

impl<'a> ClassTables<'a> {
	/// A table that cannot be read or written is refused before any marking.
	pub fn open(options: &'a Options) -> Result<ClassTables<'a>> {
		let files = options.files.as_deref().map(FileTable::open).transpose()?;
		let marks_beside = |record: &Path| TermFolder::beside(record).results.remove(&options.class_name())?.marks;
		let earlier = other_weeks(options).iter().map(|path| typings_in(path)).collect::<Result<Vec<_>>>()?;
		Ok(ClassTables {
			options,
			typed_rows: files.as_ref().map(FileTable::rows).unwrap_or_default(),
			files,
			problems: options.problem_table()?,
			record: options.record.as_deref().map(RecordTable::open).transpose()?,
			marks: options.record.as_deref().and_then(marks_beside),
			earlier: earlier.into_iter().flatten().collect(),
		})
	}

	pub fn old_results(&self) -> OldResults<'_> {
		OldResults {
			record: self.record.as_ref(),
			marks: self.marks.as_deref(),
			files: self.files.as_ref(),
			problems: self.options.settings.as_deref(),
		}
	}

	/// The history, once it has noted this drop. Without a record, it lasts for this run only.
	pub fn history_with(&self, files: &[Found], roster: Option<&[Member]>, looks: &mut Vec<Look>) -> Result<History> {
		let path = self.options.history();
		let mut history = path.as_deref().map(History::open).transpose()?.unwrap_or_default();
		let import = self.old_results().import(&history)?;
		let of_history = path.filter(|_| import.shows_a_loss).map(|path| lost_history(text::path(path)));
		for loss in of_history.into_iter().chain(self.lost_tables(&history)) {
			// It is said at once too, since a run that stops shows no items.
			console::warn(&loss);
			looks.push(Look::saying(loss));
		}
		let rows = self.files.as_ref().map(|_| self.typed_rows.as_slice());
		history.note_drop(files, roster.unwrap_or_default(), rows, import.facts)?;
		Ok(history)
	}

	fn lost_tables(&self, history: &History) -> Vec<String> {
		let gone = |table: &Option<PathBuf>| table.as_deref().filter(|path| !path.exists()).map(text::path);
		let typed = gone(&self.options.files).map(|path| (path, history.typed_rows()));
		let of_files = typed.filter(|(_, rows)| !rows.is_empty()).map(|(path, rows)| lost_table(path, rows.join("; ")));
		let of_problems = gone(&self.options.settings).filter(|_| self.marks.is_some() && !history.is_empty());
		of_files.into_iter().chain(of_problems.map(lost_settings)).collect()
	}

	/// For when the record has been written. `csv` is where the marks went, if they were written too.
	pub fn note_marking(&self, history: &mut History, seen: &Snapshot, csv: Option<&Path>) -> Result<()> {
		let rows = self.options.files.as_deref().map(FileTable::read_only).transpose()?.map(|table| table.rows());
		let week = self.options.class_name();
		let term = self.options.record.as_deref().map(TermFolder::beside);
		// Marks of an earlier run rest on nothing that is known, so the term asks for another drop.
		let are_marks_renewed = |term: &&TermFolder| {
			let in_term = term.results.get(&week).and_then(|results| results.marks.as_deref());
			in_term.and_then(real_path) == csv.and_then(real_path)
		};
		let basis =
			term.as_ref().filter(are_marks_renewed).map(|term| TypedTables::read(term).fingerprint(&week, &seen.data));
		history.note_marking(&week, seen, &basis.unwrap_or_default(), rows.as_deref())
	}

	/// It is read again, since the teacher may have added a note while the programs ran.
	pub fn save_record(&self, record: &Record) -> Result<()> {
		let path = match &self.options.record {
			Some(path) => path,
			None => return Ok(()),
		};
		let table = RecordTable::open(path)?;
		if table.is_typed_over() {
			ledger::keep_copy(path)?;
		}
		table.save(record)
	}

	pub fn check(&self, corrected: &Corrected, work: &Work, assignment: &Assignment) -> Result<()> {
		let row_of =
			|file| corrected.files.iter().filter(|(_, id)| **id == file).map(|(row, _)| *row).min().unwrap_or(0);
		match (&self.files, work.conflict(&corrected.class, assignment)) {
			(Some(table), Some(Conflict::InRow(row, what))) => Err(table.about(row, what)),
			(Some(table), Some(Conflict::AboutFile(file, what))) => Err(table.about(row_of(file), what)),
			_ => Ok(()),
		}
	}

	pub fn save(&self, book: &Gradebook, corrected: &Corrected, looks: &[Look]) -> Result<Tables> {
		let asked: Vec<&RowKey> = looks.iter().flat_map(|look| &look.typings).map(|typing| &typing.row).collect();
		let rows: Vec<RowToSave> =
			book.tasks().iter().map(|it| row_for(book.catalogue, it.choice, it.standing, &it.problem)).collect();
		let files = self.files.as_ref().map(|table| table.save(&notes::table_rows(book), &corrected.files, &asked));
		let files = files.transpose()?;
		let problems = self.problems.as_ref().map(|table| table.save(&rows)).transpose()?;
		if !book.tasks().is_empty() {
			self.save_record(book.record)?;
		}
		let named =
			|path: &Option<PathBuf>, rows| Some(SavedTable { name: text::file_name(path.as_deref()?), rows: rows? });
		Ok(Tables { files: named(&self.options.files, files), problems: named(&self.options.settings, problems) })
	}
}

/// A row's own name stays, unless it has yet to say which edition was proposed.
pub fn row_for(catalogue: &Catalogue, choice: Choice, standing: Standing, problem: &Problem) -> RowToSave {
	let row = catalogue.listings[choice.id].row.as_ref();
	let is_named_well = row.map_or(false, |row| row.edition == choice.edition || row.standing != Standing::Unsettled);
	RowToSave {
		name: problem.name.clone(),
		key: (!is_named_well).then(|| catalogue.key_for(choice)),
		standing,
		in_force: setting::in_force(problem),
		number: row.map(|row| row.number),
	}
}

/// The tables of files that lie beside the roster, but for this class's own.
fn other_weeks(options: &Options) -> Vec<PathBuf> {
	let folder = options.roster.as_ref().and_then(|roster| Some(roster.canonicalize().ok()?.parent()?.to_path_buf()));
	let own = options.files.as_deref().and_then(real_path);
	let mut weeks = folder.map(|folder| TermFolder::in_folder(&folder).results).unwrap_or_default();
	weeks.remove(&options.class_name());
	weeks.into_values().filter_map(|results| results.files).filter(|path| Some(path) != own.as_ref()).collect()
}

fn real_path(path: &Path) -> Option<PathBuf> {
	path.canonicalize().ok()
}

fn typings_in(path: &Path) -> Result<Vec<EarlierTyping>> {
	Ok(EarlierTyping::all_in(&FileTable::read_only(path)?, &text::shown_name(path)))
}
