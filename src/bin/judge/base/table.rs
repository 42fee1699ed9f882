//! A CSV file that a person and `judge` both write in. What the person typed is written back as it was.

use super::output_file::OutputFile;
use super::{csv, files, text, Result};
use std::path::Path;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

messages! {
	unusable(path, why) "cannot use the table {path}: {why}" "无法使用表格 {path}：{why}"
	not_text()
		"it is a workbook, or not text; in Excel or WPS, choose Save As, then CSV"
		"这是工作簿或其他非文本文件；请在 Excel 或 WPS 中“另存为”CSV"
	no_header(column) "no row has the heading '{column}'" "找不到表头“{column}”"
	repeated_column(column) "two columns are called '{column}'; rename one" "有两列都叫“{column}”，请给其中一列改名"
	open_quote(line) "a quotation mark on line {line} is never closed; remove it" "第 {line} 行的引号没有配对，请删去"
	row_in(path, row) "{path}, row {row}" "{path} 第 {row} 行"
	about(place, what) "{place}: {what}" "{place}：{what}"
}

pub struct Columns {
	/// Says what a row is about. It is the only column that a file must have.
	pub key: &'static str,
	/// `judge` never writes in these.
	pub typed: &'static [&'static str],
	/// `judge` writes these anew on every run.
	pub computed: &'static [&'static str],
}

pub struct Table {
	pub rows: Vec<Row>,
	file: OutputFile,
	columns: &'static Columns,
	/// Such as a title.
	above: Vec<Vec<String>>,
	header: Vec<String>,
}

#[derive(Default)]
pub struct Row {
	/// As a spreadsheet counts it.
	pub number: usize,
	cells: Vec<String>,
}

impl Table {
	/// A file that does not exist is an empty table. One that could not be written again is refused now.
	pub fn open(path: &Path, columns: &'static Columns) -> Result<Table> {
		let file = OutputFile::check(path)?;
		let content = if path.is_file() { text::clean(&files::read(path)?) } else { String::new() };
		let mut table = Table { rows: Vec::new(), file, columns, above: Vec::new(), header: Vec::new() };
		table.read(&content).map_err(|why| unusable(text::path(path), why))?;
		Ok(table)
	}

	fn read(&mut self, content: &str) -> Result<()> {
		let Columns { key, typed, computed } = self.columns;
		if !content.trim().is_empty() {
			let is_header = |cells: &Vec<String>| cells.iter().any(|cell| is_heading(cell, key));
			let mut rows = split(content, is_header)?.ok_or_else(|| no_header(key))?.into_iter();
			self.above = rows.clone().take_while(|cells| !is_header(cells)).collect();
			self.header = rows.nth(self.above.len()).unwrap_or_default();
			self.rows = rows.zip(self.above.len() + 2..).map(|(cells, number)| Row { number, cells }).collect();
			self.above.retain(|cells| !cells[0].starts_with("sep="));
		}
		self.rows.retain(|row| row.cells.iter().any(|cell| !cell.trim().is_empty()));
		// Cells beyond the last heading must not fall under a new one.
		let width = self.rows.iter().map(|row| row.cells.len()).fold(self.header.len(), usize::max);
		self.header.resize(width, String::new());
		for &column in [key].into_iter().chain(*typed).chain(*computed) {
			match self.header.iter().filter(|cell| is_heading(cell, column)).count() {
				0 => self.header.push(column.to_string()),
				1 => {}
				_ => return Err(repeated_column(column)),
			}
		}
		Ok(())
	}

	pub fn path(&self) -> &Path {
		&self.file.path
	}

	fn position(&self, column: &str) -> usize {
		self.header.iter().position(|cell| is_heading(cell, column)).expect("missing columns were added")
	}

	/// Without the spaces around it.
	pub fn get<'a>(&self, row: &'a Row, column: &str) -> &'a str {
		row.cells.get(self.position(column)).map_or("", |cell| csv::unguarded(cell.trim()).trim())
	}

	pub fn set(&self, row: &mut Row, column: &str, value: &str) {
		row.cells.resize(self.header.len(), String::new());
		row.cells[self.position(column)] = csv::exact(value);
	}

	/// Whether a person wrote in it, in one of their columns or in one that they added.
	pub fn has_typing(&self, row: &Row) -> bool {
		let mut cells = self.header.iter().zip(&row.cells).filter(|(_, cell)| !cell.trim().is_empty());
		let ours = || self.columns.computed.iter().chain([&self.columns.key]);
		cells.any(|(heading, _)| !ours().any(|column| is_heading(heading, column)))
	}

	/// A message that names the row.
	pub fn about(&self, row: &Row, what: impl std::fmt::Display) -> String {
		about(row_in(text::path(self.path()), row.number), what)
	}

	/// The number that the first row has once the table is saved.
	pub fn first_row(&self) -> usize {
		self.above.len() + 2
	}

	pub fn save(&self) -> Result<()> {
		let kept = |cells: &Vec<String>| {
			let cell = |at| cells.get(at).map_or_else(String::new, |cell: &String| csv::kept(cell));
			Vec::from_iter((0..cells.len().max(self.header.len())).map(cell))
		};
		let rows = self.above.iter().chain([&self.header]).chain(self.rows.iter().map(|row| &row.cells));
		self.file.replace(csv::file(&Vec::from_iter(rows.map(kept))).as_bytes())
	}
}

fn is_heading(cell: &str, column: &str) -> bool {
	cell.trim().eq_ignore_ascii_case(column)
}

/// The rows, split at the first separator that shows a header.
fn split(content: &str, is_header: impl Fn(&Vec<String>) -> bool) -> Result<Option<Vec<Vec<String>>>> {
	if content.contains(['\0', char::REPLACEMENT_CHARACTER]) {
		return Err(not_text());
	}
	let parsed = SEPARATORS.map(|separator| csv::parse(content, separator));
	let fault = parsed[0].as_ref().err().map(open_quote);
	let mut ways = parsed.into_iter().flatten().map(|records| Vec::from_iter(records.into_iter().map(|it| it.cells)));
	match (ways.find(|rows| rows.iter().any(&is_header)), fault) {
		(None, Some(fault)) => Err(fault),
		(rows, _) => Ok(rows),
	}
}

/// A whole number, as it is typed or as a spreadsheet formats it.
pub fn whole_number(cell: &str) -> Option<u32> {
	let cell: String = cell.chars().map(text::narrow).collect();
	let (whole, fraction) = cell.split_once('.').unwrap_or((&cell, ""));
	whole.parse().ok().filter(|_| fraction.chars().all(|digit| digit == '0'))
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::base::scratch::Scratch;

	static COLUMNS: Columns = Columns { key: "file", typed: &["score"], computed: &["why"] };

	fn saved_again(content: &[u8]) -> Result<String> {
		let folder = Scratch::root()?;
		folder.write("table.csv", content)?;
		let table = Table::open(&folder.path().join("table.csv"), &COLUMNS)?;
		table.save()?;
		Ok(text::clean(&files::read(table.path())?))
	}

	#[test]
	fn what_was_typed_is_kept_however_it_was_saved() {
		let saved = b"title\r\nNote;File\r\n\"=1;\n2\";\xbc\xd7.c;007\r\n;;\r\n";
		assert_eq!(saved_again(saved).unwrap(), "title,,,,\nNote,File,,score,why\n\"'=1;\n2\",甲.c,007,,\n");
		assert_eq!(saved_again(b"").unwrap(), "file,score,why\n");
	}

	#[test]
	fn a_file_that_is_not_the_table_is_refused() {
		let faults =
			[("PK\x03\x04\0", "Save As"), ("pupil,total\n", "heading 'file'"), ("file,score,Score\n", "two columns")];
		for (content, words) in faults.into_iter().chain([("file,score\n\"a,1\n", "line 2")]) {
			assert!(saved_again(content.as_bytes()).unwrap_err().contains(words), "{content}");
		}
	}
}
