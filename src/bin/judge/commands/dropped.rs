//! `judge PATH`, which is what Windows runs when something is dropped on `judge.exe`.
//!
//! A source is checked. Anything else is marked as a class, and what no option names is kept beside it.

use super::options::Options;
use super::{check, class, Status};
use crate::base::messages::Phrase;
use crate::base::{console, files, system, text, Result};
use crate::intake;
use crate::model::source::is_source;
use std::path::{Path, PathBuf};

const MARKS: Phrase = Phrase("marks.csv", "成绩.csv");
const LETTERS: Phrase = Phrase("letters", "反馈");
const PAGE: Phrase = Phrase("report.html", "报告.html");
const FILES: Phrase = Phrase("files.csv", "文件.csv");
const PROBLEMS: Phrase = Phrase("problems.csv", "题目.csv");
const ROSTERS: [&str; 2] = ["名单", "roster"];

messages! {
	using_roster(path) "Roster: {path}" "名单：{path}"
	unused_workbook(path)
		"{path} is not used; to use it as the roster, save it as CSV under the same name"
		"没有使用 {path}；如果要用它作名单，请另存为同名的 CSV 文件"
	written(page, csv, letters, files, problems)
		"Page: {page}\nMarks: {csv}\nLetters: {letters}\nTable of files: {files}\nTable of problems: {problems}"
		"报告：{page}\n成绩表：{csv}\n给学生的反馈：{letters}\n文件表：{files}\n题目表：{problems}"
	need_a_look(count, table)
		"Rows that need a look: {count}. They come first in {table}. Correct any that are wrong, save, and drop the class again."
		"需要核对的行：{count} 行，排在 {table} 的最前面。请改正有误的行，保存后再拖一次。"
	none_needs_a_look() "Rows that need a look: 0." "需要核对的行：0 行。"
}

pub fn run(options: &Options) -> Result<Status> {
	let target = named(&options.target)?;
	if target.is_file() && is_source(&text::file_name(&target)) {
		return check::run(options);
	}
	// A folder's name may have a dot in it, as a date does.
	let name = text::file_name(&target);
	let name = intake::archive_stem(&name).filter(|_| !target.is_dir()).unwrap_or(&name);
	let beside = |ending: &str| target.with_file_name(format!("{name}-{ending}"));
	let output = |ending: Phrase| beside(&ending.to_string());
	// Corrections that were typed in one language still hold in the other.
	let table =
		|ending: Phrase| [output(ending), beside(ending.0), beside(ending.1)].into_iter().find(|path| path.is_file());
	let mut options = options.clone();
	let page = options.html.get_or_insert_with(|| output(PAGE)).clone();
	let csv = text::path(options.csv.get_or_insert_with(|| output(MARKS)));
	let letters = text::path(options.feedback.get_or_insert_with(|| output(LETTERS)));
	let files = text::path(options.files.get_or_insert_with(|| table(FILES).unwrap_or_else(|| output(FILES))));
	let problems =
		text::path(options.settings.get_or_insert_with(|| table(PROBLEMS).unwrap_or_else(|| output(PROBLEMS))));
	options.roster = options.roster.take().or_else(|| roster_beside(&target));
	let summary = class::run(&options)?;
	let ending =
		if summary.doubtful_rows == 0 { none_needs_a_look() } else { need_a_look(summary.doubtful_rows, &files) };
	console::say(&format!("\n{}\n\n{ending}", written(text::path(&page), csv, letters, files, problems)))?;
	system::show_if_dropped(&page);
	summary.status()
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
