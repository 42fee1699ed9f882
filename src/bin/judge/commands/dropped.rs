//! `judge PATH`, which is what Windows runs when something is dropped on `judge.exe`.
//!
//! A source is checked. Anything else is marked as a class, and what no option names is kept beside it.

use super::options::Options;
use super::{check, class, Outcome};
use crate::base::{console, files, text, Result};
use crate::intake;
use crate::model::source::is_source;
use std::path::{Path, PathBuf};

const ROSTERS: [&str; 2] = ["名单", "roster"];

messages! {
	marks_name(class) "{class}-marks.csv" "{class}-成绩.csv"
	letters_name(class) "{class}-letters" "{class}-反馈"
	using_roster(path) "Roster: {path}" "名单：{path}"
	unused_workbook(path)
		"{path} is not used; to use it as the roster, save it as CSV under the same name"
		"没有使用 {path}；如果要用它作名单，请另存为同名的 CSV 文件"
	written(csv, letters) "Marks: {csv}\nLetters: {letters}" "成绩表：{csv}\n给学生的反馈：{letters}"
}

pub fn run(options: &Options) -> Result<Outcome> {
	let target = named(&options.target)?;
	if target.is_file() && is_source(&text::file_name(&target)) {
		return check::run(options);
	}
	// A folder's name may have a dot in it, as a date does.
	let name = text::file_name(&target);
	let name = intake::archive_stem(&name).filter(|_| !target.is_dir()).unwrap_or(&name);
	let mut options = options.clone();
	let csv = text::path(options.csv.get_or_insert_with(|| target.with_file_name(marks_name(name))));
	let letters = text::path(options.feedback.get_or_insert_with(|| target.with_file_name(letters_name(name))));
	options.roster = options.roster.take().or_else(|| roster_beside(&target));
	let outcome = class::run(&options)?;
	console::say(&format!("\n{}", written(csv, letters))).map(|()| outcome)
}

/// The same place, by a path that ends in its name, as `.` does not.
fn named(path: &Path) -> Result<PathBuf> {
	match path.file_name() {
		Some(_) if path.exists() => Ok(path.components().collect()),
		_ => path.canonicalize().map_err(|error| files::unreadable(path, &error)),
	}
}

fn roster_beside(target: &Path) -> Option<PathBuf> {
	let find = |extension| {
		ROSTERS.iter().map(|name| target.with_file_name(name).with_extension(extension)).find(|path| path.is_file())
	};
	let roster = find("csv");
	match (&roster, find("xlsx").or_else(|| find("xls"))) {
		(Some(path), _) => console::aside(&using_roster(text::path(path))),
		(None, Some(workbook)) => console::warn(&unused_workbook(text::path(workbook))),
		(None, None) => {}
	}
	roster
}

/// A window that was opened for us would vanish with all that we said.
#[cfg(windows)]
pub fn keep_window_open() {
	use crate::base::system;
	messages! {
		how_to_drop()
			"To mark homework, drop its folder, its archive or one program on judge.exe."
			"要批改作业，请把作业文件夹、压缩包或单个程序拖到 judge.exe 上。"
		press_a_key() "Press any key to close this window." "按任意键关闭窗口。"
	}
	if system::owns_window() {
		if std::env::args_os().len() == 1 {
			console::aside(&format!("\n{}", how_to_drop()));
		}
		system::wait_for_key(|| console::aside(&format!("\n{}", press_a_key())));
	}
}

#[cfg(not(windows))]
pub fn keep_window_open() {}
