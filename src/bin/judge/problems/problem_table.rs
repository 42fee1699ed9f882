//! The table of problems. Its rows say which problems are set, in which order, and with which settings.

use super::checker::CheckerChoice;
use super::settings::{self, bad_value, Overrides};
use crate::base::table::{Column, Row, Table};
use crate::base::{text, Result};
use crate::model::look::{Checked, RowKey, CHECKED};
use std::collections::HashMap;
use std::path::Path;

/// `judge` writes this under `use` for a problem that it is not sure was set.
const QUESTION: &str = "?";

static COLUMNS: [Column; 13] = [
	Column::typed("problem", "题目 题名"),
	Column::typed("points", "满分 分值 分数"),
	Column::typed("seconds", "时限 时间 时间限制 秒"),
	Column::typed("mib", "内存 内存限制"),
	Column::typed("file", "文件 文件名"),
	Column::typed("tolerance", "误差"),
	Column::computed("in_force"),
	Column::added("use", "使用 是否使用"),
	Column::added("subtasks", "子任务"),
	Column::added("rules", "规则"),
	Column::added("checker", "特判"),
	Column::added("made", "生成 生成数量"),
	Column::added(CHECKED, "已核对"),
];

messages! {
	no_problem() "the column 'problem' is empty" "problem 一栏是空的"
	yes_or_no() "yes or no" "“是”或“否”"
}

pub struct ProblemTable(Table);

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Standing {
	/// An older `judge` wrote the row, when rows did not yet say what was set.
	Unsettled,
	Set,
	/// Few handed it in, and the teacher has not yet said whether it was set.
	Question,
	Off,
}

pub struct ProblemRow {
	pub name: String,
	pub standing: Standing,
	pub overrides: Overrides,
	/// It holds only what `judge` wrote.
	pub is_untouched: bool,
	/// A `judge` that settles the assignment has saved it.
	pub is_sealed: bool,
	pub number: usize,
}

/// What `judge` has to say in a problem's row.
pub struct RowToSave {
	pub name: String,
	/// The name that says which edition is meant, if the row's own does not.
	pub key: Option<String>,
	pub standing: Standing,
	pub in_force: String,
	/// As the table was read.
	pub number: Option<usize>,
}

impl ProblemTable {
	pub fn open(path: &Path) -> Result<ProblemTable> {
		Table::open(path, &COLUMNS).map(ProblemTable)
	}

	/// For a table that may be open in Excel.
	pub fn read_only(path: &Path) -> Result<ProblemTable> {
		Table::read_only(path, &COLUMNS).map(ProblemTable)
	}

	/// For each row, the cells that a teacher types in.
	pub fn typed_lines(&self) -> Vec<String> {
		let columns = || COLUMNS.iter().map(|column| column.name).filter(|name| *name != "in_force");
		self.0
			.rows
			.iter()
			.map(|row| columns().map(|name| self.0.get(row, name)).collect::<Vec<_>>().join(","))
			.collect()
	}

	pub fn has_typing(&self) -> bool {
		self.rows().map_or(true, |rows| rows.iter().any(|row| !row.is_untouched))
	}

	pub fn about(&self, row: &ProblemRow, what: String) -> String {
		self.0.about(row.number, what)
	}

	/// A row with only a note in it is left out.
	pub fn rows(&self) -> Result<Vec<ProblemRow>> {
		let mut rows = Vec::new();
		for row in &self.0.rows {
			let read = self.read(row).map_err(|fault| self.0.about(row.number, fault))?;
			if !read.name.is_empty() {
				rows.push(read);
			} else if read.overrides != Overrides::default() {
				return Err(self.about(&read, no_problem()));
			}
		}
		Ok(rows)
	}

	fn read(&self, row: &Row) -> Result<ProblemRow> {
		let was_saved = !self.0.get(row, "in_force").is_empty();
		let unstated = if was_saved && !self.0.is_sealed(row) { Standing::Unsettled } else { Standing::Set };
		let standing = self.cell(row, "use", standing)?.unwrap_or(unstated);
		let overrides = self.overrides(row)?;
		let is_only_question = standing == Standing::Question && overrides == Overrides::default();
		Ok(ProblemRow {
			name: self.0.get(row, "problem").to_string(),
			standing,
			overrides,
			is_untouched: was_saved && (!self.0.has_typing(row) || is_only_question),
			is_sealed: self.0.is_sealed(row),
			number: row.number,
		})
	}

	fn overrides(&self, row: &Row) -> Result<Overrides> {
		let checker = self.cell(row, "checker", CheckerChoice::read)?;
		Ok(Overrides {
			points: self.cell(row, "points", settings::points)?,
			time: self.cell(row, "seconds", settings::time)?,
			memory: self.cell(row, "mib", settings::memory)?,
			file: self.cell(row, "file", settings::file)?,
			comparison: checker.and_then(CheckerChoice::comparison),
			position: None,
			tolerance: self.cell(row, "tolerance", settings::tolerance)?,
			subtasks: self.cell(row, "subtasks", settings::subtasks)?,
			rule_set: self.cell(row, "rules", settings::rule_set)?,
			checker,
			made_cases: self.cell(row, "made", settings::made_cases)?,
			checked: Checked(self.0.get(row, CHECKED).to_string()),
		})
	}

	fn cell<T>(&self, row: &Row, column: &str, read: fn(&str) -> Result<T>) -> Result<Option<T>> {
		match self.0.get(row, column) {
			"" => Ok(None),
			cell => read(cell).map(Some).map_err(|expected| bad_value(column, expected, text::shortened(cell))),
		}
	}

	/// Gives each problem a row, and keeps all others. Returns the numbers that the problems' rows now have.
	pub fn save(&self, problems: &[RowToSave]) -> Result<HashMap<RowKey, usize>> {
		let mut rows = self.0.rows.clone();
		let mut numbers = HashMap::new();
		for problem in problems {
			let known = rows.iter().position(|row| Some(row.number) == problem.number);
			let at = known.unwrap_or_else(|| {
				rows.push(Row::default());
				rows.len() - 1
			});
			self.fill(&mut rows[at], problem);
			numbers.insert(RowKey::Problem(problem.name.clone()), self.0.first_row() + at);
		}
		self.0.save(rows).map(|()| numbers)
	}

	fn fill(&self, row: &mut Row, problem: &RowToSave) {
		if let Some(key) = &problem.key {
			self.0.set(row, "problem", key);
		}
		if problem.standing == Standing::Question {
			self.0.set(row, "use", QUESTION);
		}
		self.0.set(row, "in_force", &problem.in_force);
	}
}

fn standing(word: &str) -> Result<Standing> {
	match text::narrowed(word).to_lowercase().as_str() {
		"yes" | "y" | "是" | "用" | "1" | "true" => Ok(Standing::Set),
		"no" | "n" | "否" | "不用" | "0" | "false" | "-" => Ok(Standing::Off),
		QUESTION => Ok(Standing::Question),
		_ => Err(yes_or_no()),
	}
}
