//! The tables that a class's marking reads and then saves: of files, of problems, and the record of corrections.

use super::options::Options;
use crate::base::{text, Result};
use crate::history::{self, Record, RecordRow, RecordTable, FILES, MARKS};
use crate::intake::{Class, Conflict, Corrected, EarlierTyping, FileTable, Work};
use crate::model::look::{Look, RowKey};
use crate::problems::{Assignment, Catalogue, Choice, Problem, ProblemTable, RowToSave, Standing};
use crate::report::gradebook::Gradebook;
use crate::report::looks::{SavedTable, Tables};
use crate::report::{notes, setting};
use std::path::{Path, PathBuf};

pub struct ClassTables<'a> {
	options: &'a Options,
	pub files: Option<FileTable>,
	pub problems: Option<ProblemTable>,
	/// From the tables of the other weeks that share the roster.
	pub earlier: Vec<EarlierTyping>,
}

impl<'a> ClassTables<'a> {
	pub fn open(options: &'a Options) -> Result<ClassTables<'a>> {
		let tables = ClassTables {
			options,
			files: options.files.as_deref().map(FileTable::open).transpose()?,
			problems: options.problem_table()?,
			earlier: other_weeks(options)
				.iter()
				.map(|path| typings_in(path))
				.collect::<Result<Vec<_>>>()?
				.into_iter()
				.flatten()
				.collect(),
		};
		// A record that cannot be read or written is refused before any marking.
		tables.record_rows().map(|_| tables)
	}

	fn record_rows(&self) -> Result<Vec<RecordRow>> {
		self.options.record.as_deref().map_or(Ok(Vec::new()), |path| RecordTable::open(path)?.rows())
	}

	/// A week that was marked before there was a record has its first marks in the marks CSV.
	pub fn first_marks(&self, class: &Class, work: &Work, assignment: &Assignment) -> Result<Vec<RecordRow>> {
		let rows = self.record_rows()?;
		let record = self.options.record.as_ref().filter(|_| rows.is_empty());
		let marks = record
			.and_then(|path| history::results_in(&path.with_file_name("."), MARKS).remove(&self.options.class_name()));
		Ok(marks.map_or(rows, |path| RecordRow::replaced_since(&path, class, work, assignment)))
	}

	pub fn save_record(&self, record: &Record) -> Result<()> {
		self.options.record.as_deref().map_or(Ok(()), |path| RecordTable::open(path)?.save(record))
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
	let own = options.files.as_ref().and_then(|path| path.canonicalize().ok());
	let tables = folder.iter().flat_map(|folder| history::results_in(folder, FILES));
	tables
		.filter(|(week, path)| *week != options.class_name() && Some(path) != own.as_ref())
		.map(|(_, path)| path)
		.collect()
}

fn typings_in(path: &Path) -> Result<Vec<EarlierTyping>> {
	Ok(EarlierTyping::all_in(&FileTable::read_only(path)?, &text::printable(&text::file_name(path))))
}
