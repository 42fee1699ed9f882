//! The table of files: reading what the teacher typed, and saving it beside the guesses.

use super::FileId;
use crate::base::table::{Column, Row, Table};
use crate::base::{text, words, Result};
use crate::model::look::{Checked, RowKey, CHECKED};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;

static COLUMNS: [Column; 12] = [
	Column::typed("file", "文件"),
	Column::typed("pupil", "学生 姓名"),
	Column::typed("problem", "题目"),
	Column::typed("score", "分数 得分 成绩"),
	Column::echoing("used_pupil", "pupil"),
	Column::echoing("used_problem", "problem"),
	Column::computed("is_marked"),
	Column::computed("in_doubt"),
	Column::computed("explanation"),
	Column::added(CHECKED, "已核对"),
	Column::computed("sender"),
	Column::computed("version"),
];

const EXCUSES: [&str; 7] = ["excused", "免", "免交", "免做", "请假", "病假", "事假"];

messages! {
	excused() "the pupil is excused" "这名学生免交"
	gone() "there is no such file in the class" "作业里没有这个文件"
	by_hand() "the score was given by hand" "手工给分"
	yes() "yes" "是"
	no() "no" "否"
}

pub struct FileTable(Table);

/// A row as it was read.
pub struct TypedRow {
	pub number: usize,
	pub file: String,
	pub pupil: String,
	pub problem: String,
	pub score: String,
	/// A word under `score` says that the pupil owes nothing. `score` is then empty.
	pub is_excuse: bool,
	pub checked: Checked,
	pub used_pupil: String,
	pub used_problem: String,
	pub sender: String,
	pub fingerprint: String,
	/// `judge` has written in it before.
	pub was_saved: bool,
	pub is_in_doubt: bool,
}

/// What `judge` writes in a file's row.
pub struct FileRow {
	pub id: FileId,
	pub file: String,
	pub pupil: String,
	pub problem: String,
	pub is_marked: bool,
	pub is_in_doubt: bool,
	pub explanation: String,
	pub sender: String,
	pub fingerprint: String,
}

/// One that is ready to be saved.
struct SavedRow {
	row: Row,
	keys: Vec<RowKey>,
	is_in_doubt: bool,
}

impl FileTable {
	pub fn open(path: &Path) -> Result<FileTable> {
		Table::open(path, &COLUMNS).map(FileTable)
	}

	/// For another week's table, which may be open in Excel.
	pub fn read_only(path: &Path) -> Result<FileTable> {
		Table::read_only(path, &COLUMNS).map(FileTable)
	}

	pub fn has_typing(&self) -> bool {
		self.0.rows.iter().any(|row| self.0.has_typing(row))
	}

	/// Whether a release that keeps a record has saved it.
	pub fn is_sealed(&self) -> bool {
		self.0.rows.iter().any(|row| self.0.is_sealed(row))
	}

	pub fn about(&self, row: usize, what: String) -> String {
		self.0.about(row, what)
	}

	pub fn rows(&self) -> Vec<TypedRow> {
		let read = |row: &Row| {
			let cell = |column| self.0.get(row, column).to_string();
			let is_excuse = is_excuse(self.0.get(row, "score"));
			TypedRow {
				number: row.number,
				file: cell("file"),
				pupil: cell("pupil"),
				problem: cell("problem"),
				score: if is_excuse { String::new() } else { cell("score") },
				is_excuse,
				checked: Checked(cell(CHECKED)),
				used_pupil: cell("used_pupil"),
				used_problem: cell("used_problem"),
				sender: cell("sender"),
				fingerprint: cell("version"),
				was_saved: !cell("explanation").is_empty(),
				is_in_doubt: matches!(self.0.get(row, "in_doubt"), "yes" | "是"),
			}
		};
		self.0.rows.iter().map(read).collect()
	}

	/// `files` says which file each old row, by its number, is about. The rows that are `asked` for come first.
	/// A row whose file has gone stays if anything was typed in it. Returns where each row now is.
	pub fn save(
		&self,
		wanted: &[FileRow],
		files: &HashMap<usize, FileId>,
		asked: &[&RowKey],
	) -> Result<HashMap<RowKey, usize>> {
		let asked = &asked.iter().copied().collect::<HashSet<&RowKey>>();
		let ids: HashSet<FileId> = wanted.iter().map(|row| row.id).collect();
		let is_wanted = |id: &&FileId| ids.contains(id);
		let mut typed = HashMap::<Option<FileId>, Vec<&Row>>::new();
		for row in self.0.rows.iter().filter(|row| self.0.has_typing(row)) {
			typed.entry(files.get(&row.number).filter(is_wanted).copied()).or_default().push(row);
		}
		let (blank, mut rows) = (Row::default(), Vec::new());
		for file in wanted {
			let own = typed.remove(&Some(file.id)).unwrap_or_else(|| vec![&blank]);
			rows.extend(own.into_iter().map(|row| self.filled(row, file, asked)));
		}
		rows.extend(typed.into_values().flatten().map(|row| self.without_file(row, asked)));
		rows.extend(self.lacking(asked, &rows));
		rows.sort_by_key(|row| !row.is_in_doubt);
		let numbered = rows.iter().zip(self.0.first_row()..self.0.first_row() + rows.len()).rev();
		let numbers =
			numbered.flat_map(|(row, number)| row.keys.iter().map(move |key| (key.clone(), number))).collect();
		self.0.save(rows.into_iter().map(|saved| saved.row).collect()).map(|()| numbers)
	}

	/// A file that has gone gets a row again if an item asks about it.
	fn lacking(&self, asked: &HashSet<&RowKey>, rows: &[SavedRow]) -> Vec<SavedRow> {
		let listed: HashSet<&RowKey> = rows.iter().flat_map(|row| &row.keys).collect();
		let path = |key: &&RowKey| match key {
			RowKey::File(path) => Some(path.clone()),
			_ => None,
		};
		let paths: BTreeSet<String> = asked.difference(&listed).filter_map(path).collect();
		paths.iter().map(|path| self.without_file(&self.with(&Row::default(), &[("file", path)]), asked)).collect()
	}

	fn filled(&self, old: &Row, file: &FileRow, asked: &HashSet<&RowKey>) -> SavedRow {
		let keys = vec![RowKey::File(file.file.clone()), RowKey::Typed(old.number)];
		let is_in_doubt = file.is_in_doubt || keys.iter().any(|key| asked.contains(key));
		let cells = [
			("file", &file.file),
			("used_pupil", &file.pupil),
			("used_problem", &file.problem),
			("is_marked", &word(file.is_marked)),
			("in_doubt", &word(is_in_doubt)),
			("explanation", &file.explanation),
			("sender", &file.sender),
			("version", &file.fingerprint),
		];
		SavedRow { row: self.with(old, &cells), keys, is_in_doubt }
	}

	fn without_file(&self, old: &Row, asked: &HashSet<&RowKey>) -> SavedRow {
		let keys = vec![RowKey::File(self.0.get(old, "file").into()), RowKey::Typed(old.number)];
		let is_in_doubt = keys.iter().any(|key| asked.contains(key));
		let score = self.0.get(old, "score");
		let is_scored = !score.is_empty() && !is_excuse(score);
		let explanation = match score {
			"" => gone(),
			_ if is_scored => by_hand(),
			_ => excused(),
		};
		let cells = [("is_marked", &word(is_scored)), ("in_doubt", &word(is_in_doubt)), ("explanation", &explanation)];
		SavedRow { row: self.with(old, &cells), keys, is_in_doubt }
	}

	fn with(&self, old: &Row, cells: &[(&str, &String)]) -> Row {
		let mut row = old.clone();
		for (column, cell) in cells {
			self.0.set(&mut row, column, cell);
		}
		row
	}
}

impl TypedRow {
	pub fn has_typing(&self) -> bool {
		self.is_excuse || [&self.pupil, &self.problem, &self.score].iter().any(|cell| !cell.is_empty())
	}

	/// The pupil whom it excuses, and the problem, which is empty for the whole week. In a file's row they are that file's.
	pub fn excuse(&self) -> Option<(&str, &str)> {
		let pupil = if self.pupil.is_empty() { &self.used_pupil } else { &self.pupil };
		let problem = if self.problem.is_empty() { &self.used_problem } else { &self.problem };
		self.is_excuse.then_some((pupil, problem))
	}

	pub fn is_ignored(&self) -> bool {
		is_dash(&self.problem) || is_dash(&self.pupil)
	}
}

pub fn is_dash(cell: &str) -> bool {
	!cell.is_empty() && text::narrowed(cell).chars().all(|letter| "-_/–—".contains(letter))
}

fn is_excuse(score: &str) -> bool {
	!score.is_empty() && EXCUSES.contains(&words::key(score).as_str())
}

fn word(is_so: bool) -> String {
	if is_so {
		yes()
	} else {
		no()
	}
}
