//! A CSV file that a person and `judge` both write in. What the person typed is obeyed, or else the run stops.

mod lookup;
mod seal;

pub use lookup::Lookup;

use super::output_file::OutputFile;
use super::{csv, files, text, words, Result};
use std::path::Path;

const SEAL: &str = "seal";

messages! {
	unusable(path, why) "cannot use the table {path}: {why}" "无法使用表格 {path}：{why}"
	not_text()
		"it is a workbook, or not text; in Excel or WPS, choose Save As, then CSV"
		"这是工作簿或其他非文本文件；请在 Excel 或 WPS 中“另存为”CSV"
	no_header(column) "no row has the heading '{column}'" "找不到表头“{column}”"
	repeated_column(column) "two columns are called '{column}'; rename one" "有两列都叫“{column}”，请给其中一列改名"
	renamed_column(column, other)
		"the column '{column}' has gone. If '{other}' is that column, call it '{column}' again; if not, add an empty column '{column}'"
		"找不到“{column}”这一列。如果“{other}”就是这一列，请把表头改回“{column}”；否则请添加一个空的“{column}”列"
	open_quote(line) "a quotation mark on line {line} is never closed; remove it" "第 {line} 行的引号没有配对，请删去"
	typed_over(column, columns)
		"'{column}' was changed, but judge writes that column. Empty that cell, and type only under: {columns}"
		"“{column}”一栏被改动了，但这一栏由程序填写。请清空这一格，只在这些栏里填写：{columns}"
	saved_meanwhile(path)
		"{path} was saved while judge was running. It is left as you saved it; run judge again to use it"
		"{path} 在批改过程中被保存过。已保留你保存的内容，请再运行一次，使它生效"
	row_in(path, row) "{path}, row {row}" "{path} 第 {row} 行"
	about(place, what) "{place}: {what}" "{place}：{what}"
}

/// The first column says what a row is about. It is the only one that a file must have.
pub struct Column {
	pub name: &'static str,
	/// What a person may change the heading to, with spaces between.
	pub other_names: &'static str,
	pub writer: Writer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writer {
	/// Every table that `judge` ever wrote has this column.
	Person,
	/// Tables that version 0.2 wrote lack this column.
	PersonSinceSeals,
	/// It is written anew on every run.
	Judge,
	/// As `Judge`, but what a person types over it is meant for this other column.
	JudgeEchoing(&'static str),
	/// As `Judge`, but what a person types over it stops nothing. `is_typed_over` tells of it.
	JudgeShowing,
}

impl Column {
	pub const fn typed(name: &'static str, other_names: &'static str) -> Column {
		Column { name, other_names, writer: Writer::Person }
	}

	pub const fn added(name: &'static str, other_names: &'static str) -> Column {
		Column { name, other_names, writer: Writer::PersonSinceSeals }
	}

	pub const fn computed(name: &'static str) -> Column {
		Column { name, other_names: "", writer: Writer::Judge }
	}

	pub const fn echoing(name: &'static str, typed: &'static str) -> Column {
		Column { name, other_names: "", writer: Writer::JudgeEchoing(typed) }
	}

	pub const fn shown(name: &'static str) -> Column {
		Column { name, other_names: "", writer: Writer::JudgeShowing }
	}

	fn is_computed(&self) -> bool {
		matches!(self.writer, Writer::Judge | Writer::JudgeEchoing(_) | Writer::JudgeShowing)
	}

	/// Its own name outranks the others, which a person may have given to a column of notes.
	fn places_in(&self, header: &[String]) -> Vec<usize> {
		let names = [self.name].into_iter().chain(self.other_names.split_whitespace());
		let mut places = names.map(|name| places_of(name, header));
		places.find(|places| !places.is_empty()).unwrap_or_default()
	}
}

fn places_of(name: &str, header: &[String]) -> Vec<usize> {
	(0..header.len()).filter(|&at| header[at].trim().eq_ignore_ascii_case(name)).collect()
}

pub struct Table {
	pub rows: Vec<Row>,
	file: OutputFile,
	/// `None` if there was no file.
	as_read: Option<Vec<u8>>,
	columns: &'static [Column],
	titles: Vec<Vec<String>>,
	header: Vec<String>,
	width_as_read: usize,
	/// For each of the columns, and last for the seal.
	places: Vec<usize>,
}

#[derive(Clone, Default)]
pub struct Row {
	/// As a spreadsheet counts it.
	pub number: usize,
	cells: Vec<String>,
}

impl Table {
	/// A file that does not exist is an empty table. One that could not be written again is refused now.
	pub fn open(path: &Path, columns: &'static [Column]) -> Result<Table> {
		Table::with_file(OutputFile::check(path)?, path, columns)
	}

	/// For a table that will not be saved.
	pub fn read_only(path: &Path, columns: &'static [Column]) -> Result<Table> {
		Table::with_file(OutputFile { path: path.into() }, path, columns)
	}

	fn with_file(file: OutputFile, path: &Path, columns: &'static [Column]) -> Result<Table> {
		let as_read = content_of(path)?;
		let records = records(as_read.as_deref().unwrap_or_default(), &columns[0]);
		let (rows, titles, header, places) = Default::default();
		let mut table = Table { rows, file, as_read, columns, titles, header, width_as_read: 0, places };
		records.and_then(|records| table.read(records)).map_err(|why| unusable(text::path(path), why))?;
		table.rows = table.rows.iter().map(|row| table.obeying_overtyping(row)).collect::<Result<_>>()?;
		Ok(table)
	}

	fn read(&mut self, records: Vec<Vec<String>>) -> Result<()> {
		let header = records.iter().position(|cells| is_header(cells, &self.columns[0]));
		self.header = header.map(|at| records[at].clone()).unwrap_or_default();
		let header_row = header.map_or(0, |at| at + 1);
		let rows: Vec<Row> = records.into_iter().zip(1..).map(|(cells, number)| Row { number, cells }).collect();
		self.check_headings(&rows[header_row..])?;
		self.place_columns(&rows)?;
		for row in rows {
			if row.number < header_row && self.is_title(&row) {
				self.titles.extend(Some(row.cells).filter(|cells| !cells[0].starts_with("sep=")));
			} else if row.number != header_row && row.cells.iter().any(|cell| !cell.trim().is_empty()) {
				self.rows.push(row);
			}
		}
		Ok(())
	}

	/// If a column that `judge` wrote has gone, an unknown one may be that column under a new heading.
	fn check_headings(&self, rows: &[Row]) -> Result<()> {
		let is_there = |column: &Column| !column.places_in(&self.header).is_empty();
		let has_seal = !places_of(SEAL, &self.header).is_empty();
		let was_written = |column: &&Column| match column.writer {
			Writer::Person => self.columns.iter().any(|column| column.is_computed() && is_there(column)),
			Writer::PersonSinceSeals => has_seal,
			Writer::Judge | Writer::JudgeEchoing(_) | Writer::JudgeShowing => false,
		};
		let gone = self.columns.iter().filter(was_written).find(|column| !is_there(column));
		let is_known = |at: usize| self.columns.iter().any(|column| column.places_in(&self.header).contains(&at));
		let is_filled = |at: usize| rows.iter().any(|row| !row.cell(at).is_empty());
		let unknown = (0..self.header.len()).find(|&at| !is_known(at) && self.header[at] != SEAL && is_filled(at));
		match (gone, unknown) {
			(Some(column), Some(at)) => Err(renamed_column(column.name, text::shortened(&self.header[at]))),
			_ => Ok(()),
		}
	}

	/// Adds the columns that the file lacks.
	fn place_columns(&mut self, rows: &[Row]) -> Result<()> {
		// Cells beyond the last heading must not fall under a new one.
		let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
		self.header.resize(width, String::new());
		self.width_as_read = width;
		let seal = self.computed().next().map(|_| Column::computed(SEAL));
		for column in self.columns.iter().chain(&seal) {
			match column.places_in(&self.header)[..] {
				[] => {
					self.places.push(self.header.len());
					self.header.push(column.name.to_string());
				}
				[place] => self.places.push(place),
				_ => return Err(repeated_column(column.name)),
			}
		}
		Ok(())
	}

	/// Sorting with the header puts ordinary rows above it.
	fn is_title(&self, row: &Row) -> bool {
		self.places.iter().filter(|&&place| !row.cell(place).is_empty()).count() < 2
	}

	fn computed(&self) -> impl Iterator<Item = &'static Column> {
		self.columns.iter().filter(|column| column.is_computed())
	}

	fn obeying_overtyping(&self, row: &Row) -> Result<Row> {
		let mut obeyed = row.clone();
		for (column, stamp) in self.computed().zip(seal::stamps(self.get(row, SEAL))) {
			let cell = self.get(row, column.name);
			match column.writer {
				Writer::JudgeShowing => {}
				_ if seal::holds(stamp, cell) => {}
				Writer::JudgeEchoing(typed) if self.get(row, typed).is_empty() => self.set(&mut obeyed, typed, cell),
				Writer::JudgeEchoing(typed) if words::same_key(self.get(row, typed), cell) => {}
				_ => {
					let typed = self.columns[1..].iter().filter(|column| !column.is_computed());
					let typed: Vec<&str> = typed.map(|column| column.name).collect();
					return Err(self.about(row.number, typed_over(column.name, typed.join(", "))));
				}
			}
		}
		Ok(obeyed)
	}

	/// Whether a person has changed or emptied this cell since `judge` wrote it.
	pub fn is_typed_over(&self, row: &Row, column: &str) -> bool {
		let mut stamps = self.computed().zip(seal::stamps(self.get(row, SEAL)));
		stamps.any(|(known, stamp)| known.name == column && !seal::is_intact(stamp, self.get(row, column)))
	}

	/// Whether the file had this column.
	pub fn has(&self, column: &str) -> bool {
		self.position(column) < self.width_as_read
	}

	pub fn path(&self) -> &Path {
		&self.file.path
	}

	fn position(&self, column: &str) -> usize {
		let at = self.columns.iter().position(|known| known.name == column).unwrap_or(self.columns.len());
		// A table in which `judge` computes nothing has no seal.
		self.places.get(at).copied().unwrap_or(usize::MAX)
	}

	/// Without the spaces around it.
	pub fn get<'a>(&self, row: &'a Row, column: &str) -> &'a str {
		row.cell(self.position(column))
	}

	pub fn set(&self, row: &mut Row, column: &str, value: &str) {
		row.cells.resize(self.header.len(), String::new());
		row.cells[self.position(column)] = csv::exact(value);
	}

	/// A spreadsheet is meant to take this one for a number.
	pub fn set_number(&self, row: &mut Row, column: &str, number: &str) {
		row.cells.resize(self.header.len(), String::new());
		row.cells[self.position(column)] = number.into();
	}

	/// Whether a version of `judge` that seals its rows has saved this one.
	pub fn is_sealed(&self, row: &Row) -> bool {
		!self.get(row, SEAL).is_empty()
	}

	/// Whether a person wrote in it, in one of their columns or in one that they added.
	pub fn has_typing(&self, row: &Row) -> bool {
		let ours = self.computed().map(|column| column.name).chain([self.columns[0].name, SEAL]);
		let ours: Vec<usize> = ours.map(|column| self.position(column)).collect();
		(0..row.cells.len()).any(|at| !ours.contains(&at) && !row.cell(at).is_empty())
	}

	/// A message that names the row.
	pub fn about(&self, row: usize, what: impl std::fmt::Display) -> String {
		about(row_in(text::path(self.path()), row), what)
	}

	/// The number that the first row has once the table is saved.
	pub fn first_row(&self) -> usize {
		self.titles.len() + 2
	}

	pub fn save(&self, rows: Vec<Row>) -> Result<()> {
		if content_of(self.path())? != self.as_read {
			return Err(saved_meanwhile(text::path(self.path())));
		}
		let head = self.titles.iter().chain([&self.header]).cloned();
		let lines = head.chain(rows.into_iter().map(|row| self.sealed(row).cells));
		let lines: Vec<Vec<String>> = lines.map(|cells| self.kept(cells)).collect();
		self.file.replace(csv::file(&lines).as_bytes())
	}

	fn sealed(&self, mut row: Row) -> Row {
		let seal = seal::of(self.computed().map(|column| self.get(&row, column.name)));
		if self.computed().next().is_some() {
			self.set(&mut row, SEAL, &seal);
		}
		row
	}

	fn kept(&self, mut cells: Vec<String>) -> Vec<String> {
		cells.resize(self.header.len(), String::new());
		cells.iter().map(|cell| csv::kept(cell)).collect()
	}
}

impl Row {
	fn cell(&self, at: usize) -> &str {
		self.cells.get(at).map_or("", |cell| csv::unguarded(cell.trim()).trim())
	}
}

fn content_of(path: &Path) -> Result<Option<Vec<u8>>> {
	path.is_file().then(|| files::read(path)).transpose()
}

fn is_header(cells: &[String], key: &Column) -> bool {
	!key.places_in(cells).is_empty()
}

/// The rows, split at the first separator that shows a header.
pub fn records(bytes: &[u8], key: &Column) -> Result<Vec<Vec<String>>> {
	let content = text::clean(bytes);
	if content.contains('\0') {
		return Err(not_text());
	} else if content.trim().is_empty() {
		return Ok(Vec::new());
	}
	let parsed = csv::SEPARATORS.map(|separator| csv::parse(&content, separator));
	let fault = parsed[0].as_ref().err().map_or_else(|| no_header(key.name), open_quote);
	let cells_of = |records: Vec<csv::CsvRow>| records.into_iter().map(|record| record.cells).collect::<Vec<_>>();
	let mut ways = parsed.into_iter().flatten().map(cells_of);
	ways.find(|rows| rows.iter().any(|cells| is_header(cells, key))).ok_or(fault)
}

/// A whole number, as it is typed or as a spreadsheet formats it.
pub fn whole_number(cell: &str) -> Option<u32> {
	let cell = text::narrowed(cell);
	let (whole, fraction) = cell.split_once('.').unwrap_or((&cell, ""));
	whole.parse().ok().filter(|_| fraction.chars().all(|digit| digit == '0'))
}

#[cfg(test)]
mod tests;
