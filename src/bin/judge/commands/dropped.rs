//! `judge PATH`, which is what Windows runs when something is dropped on `judge.exe`.
//!
//! A source is checked, or hunted if a solution and a way to make inputs lie beside it. A problem's folder gets its
//! data, a folder of marked weeks is joined into a term, and anything else is marked as a class. What no option names
//! is kept beside it.

use super::class::Summary;
use super::options::{Command, Options};
use super::{class, data, one_program, outputs, renaming, term, Status};
use crate::base::messages::Phrase;
use crate::base::{console, files, system, text, Result};
use crate::history::results::{FILES, LETTERS, MARKS, PAGE, PROBLEMS, RANKING, RECORD};
use crate::history::History;
use crate::intake::{roster, FileTable};
use crate::model::look::Look;
use crate::model::source::is_source;
use crate::problems::ProblemTable;
use std::path::{Path, PathBuf};

const TERM_PAGE: Phrase = Phrase("term.html", "学期报告.html");
const TERM_MARKS: Phrase = Phrase("term.csv", "学期汇总.csv");
const SHEETS: Phrase = Phrase("parents", "家长会");
const WORKBOOKS: [&str; 4] = ["xlsx", "xls", "et", "ods"];

messages! {
	using_roster(path) "Roster: {path}" "名单：{path}"
	unused_roster(path)
		"{path} is not used. To use it as the roster, save it as CSV under the same name; otherwise rename it."
		"没有使用 {path}。如果要用它作名单，请另存为同名的 CSV 文件；否则请给它改名。"
	is_a_workbook(workbook, table)
		"{workbook} is a workbook, which judge cannot read. Save it as CSV, under the name {table}, and then remove or rename the workbook"
		"{workbook} 是工作簿，本程序无法读取。请把它另存为 CSV 文件 {table}，再删去这个工作簿或给它改名"
	two_tables(one, other)
		"{one} and {other} are the same table in two languages, and both hold something. Keep what you need in one, and remove the other"
		"{one} 和 {other} 是同一张表的两种语言版本，而且都有内容。请把需要的内容合到一张表里，再删去另一张"
	page() "Page" "报告"
	marks() "Marks" "成绩表"
	ranking() "Ranking" "排名"
	letters() "Letters" "给学生的反馈"
	sheets() "Sheets for parents" "给家长的成绩单"
	table_of_files() "Table of files" "文件表"
	table_of_problems() "Table of problems" "题目表"
	written(what, path) "{what}: {path}" "{what}：{path}"
	what_next() "Type what the items above ask for, save the table, and drop the class again." "请按上面各项的提示填写表格，保存后再拖一次。"
	need_a_look(count) "Items that need a look: {count}." "需要核对的事项：{count}。"
}

/// Names the files that lie beside what was dropped.
struct Beside {
	target: PathBuf,
	name: String,
}

pub fn run(options: &Options) -> Result<Status> {
	options.target.metadata().map_err(|error| files::unreadable(&options.target, &error))?;
	let beside = Beside::of(options);
	if beside.target.is_file() && is_source(&text::file_name(&beside.target)) {
		options.warn_of_flags_not_for(Command::Check);
		check_program(options.clone(), &beside)
	} else if data::is_problem_folder(&beside.target) {
		options.warn_of_flags_not_for(Command::Data);
		data::run(options)
	} else if term::holds_weeks(&beside.target) {
		options.warn_of_flags_not_for(Command::Term);
		join_term(options.clone(), &beside)
	} else {
		mark_class(options.clone(), &beside)
	}
}

fn check_program(mut options: Options, beside: &Beside) -> Result<Status> {
	if options.html.is_none() {
		// A program in a folder that takes no page can still be checked.
		let page = beside.path(&PAGE.to_string());
		match outputs::checked(&page) {
			Ok(_) => options.html = Some(page),
			Err(fault) => console::warn(&fault),
		}
	}
	let status = one_program::run(&options)?;
	say_where(&[(page(), &options.html)])?;
	Ok(status)
}

/// What came of opening a class.
enum ClassOutcome {
	Marked(Box<Options>, Summary),
	/// Marking it would bring back versions that have been corrected in this other folder or archive.
	OlderThan(PathBuf),
}

fn mark_class(mut given: Options, beside: &Beside) -> Result<Status> {
	let mut looks = beside.fill_roster(&mut given.roster);
	let checked = beside.with_results(&given)?;
	let outcome = class::with_open_class(&checked, |open| {
		if given.record.is_none() {
			if let Some(later) = renaming::follow_week(&open, &checked, &mut looks)? {
				return Ok(ClassOutcome::OlderThan(later));
			}
		}
		// The tables that were taken over may be in the other language.
		let options = beside.with_results(&given)?;
		class::mark(&options, open, looks.clone()).map(|summary| ClassOutcome::Marked(Box::new(options), summary))
	})?;
	match outcome {
		ClassOutcome::Marked(options, summary) => finish_class(&options, summary),
		ClassOutcome::OlderThan(later) => {
			given.target = later;
			let options = Beside::of(&given).with_results(&given)?;
			let summary = class::with_open_class(&options, |open| class::mark(&options, open, looks))?;
			renaming::note_older_copy(&checked, &options)?;
			finish_class(&options, summary)
		}
	}
}

fn finish_class(options: &Options, summary: Summary) -> Result<Status> {
	renaming::note_namesakes(options)?;
	let ranked = options.ranking.clone().filter(|_| summary.has_ranking);
	say_where(&[
		(page(), &options.html),
		(marks(), &options.csv),
		(ranking(), &ranked),
		(letters(), &options.feedback),
		(table_of_files(), &options.files),
		(table_of_problems(), &options.settings),
	])?;
	if summary.looks > 0 {
		console::say(&what_next())?;
	}
	finish(options, summary.looks)?;
	summary.status()
}

fn join_term(mut options: Options, beside: &Beside) -> Result<Status> {
	beside.fill(&mut options.html, TERM_PAGE);
	beside.fill(&mut options.csv, TERM_MARKS);
	beside.fill(&mut options.feedback, SHEETS);
	let looks = term::run(&options)?;
	say_where(&[(page(), &options.html), (marks(), &options.csv), (sheets(), &options.feedback)])?;
	finish(&options, looks).map(|()| Status::Passed)
}

fn say_where(outputs: &[(String, &Option<PathBuf>)]) -> Result<()> {
	let lines = outputs.iter().filter_map(|(what, path)| Some(written(what, text::path(path.as_ref()?)) + "\n"));
	console::say(&format!("\n{}", lines.collect::<String>()))
}

fn finish(options: &Options, looks: usize) -> Result<()> {
	console::say(&need_a_look(looks))?;
	options.html.iter().for_each(|page| system::show_if_dropped(page));
	Ok(())
}

impl Beside {
	fn of(options: &Options) -> Beside {
		Beside { target: options.named_target(), name: options.class_name() }
	}

	fn with_results(&self, given: &Options) -> Result<Options> {
		let mut options = given.clone();
		self.fill(&mut options.html, PAGE);
		self.fill(&mut options.csv, MARKS);
		self.fill(&mut options.feedback, LETTERS);
		self.fill(&mut options.ranking, RANKING);
		self.fill_table(&mut options.files, FILES, |path| Ok(FileTable::open(path)?.has_typing()))?;
		self.fill_table(&mut options.settings, PROBLEMS, |path| Ok(ProblemTable::open(path)?.has_typing()))?;
		// The record is only a view, and may have been deleted.
		let records = [RECORD.0, RECORD.1].map(|ending| self.path(ending));
		let with_history: Vec<&PathBuf> =
			records.iter().filter(|record| History::path_beside(record).is_file()).collect();
		if let ([record], false) = (&with_history[..], records.iter().any(|record| record.is_file())) {
			options.record.get_or_insert(record.to_path_buf());
		}
		self.fill_table(&mut options.record, RECORD, |_| Ok(true))?;
		Ok(options)
	}

	fn path(&self, ending: &str) -> PathBuf {
		self.target.with_file_name(format!("{}-{ending}", self.name))
	}

	fn fill(&self, option: &mut Option<PathBuf>, ending: Phrase) {
		option.get_or_insert_with(|| self.path(&ending.to_string()));
	}

	/// What was typed in one language still holds in the other. Nothing that was typed is passed over.
	fn fill_table(
		&self,
		option: &mut Option<PathBuf>,
		ending: Phrase,
		has_typing: fn(&Path) -> Result<bool>,
	) -> Result<()> {
		if option.is_some() {
			return Ok(());
		}
		let own = self.path(&ending.to_string());
		let mut both = [ending.0, ending.1].map(|ending| self.path(ending));
		both.sort_by_key(|path| *path != own);
		let mut workbooks =
			both.iter().flat_map(|path| WORKBOOKS.map(|extension| (path.with_extension(extension), path)));
		if let Some((workbook, table)) = workbooks.find(|(workbook, _)| workbook.is_file()) {
			return Err(is_a_workbook(text::path(workbook), text::path(table)));
		}
		let [own, other] = both.clone();
		let is_other_wanted = other.is_file() && (!own.is_file() || has_typing(&other)?);
		if is_other_wanted && own.is_file() && has_typing(&own)? {
			return Err(two_tables(text::path(own), text::path(other)));
		}
		*option = Some(if is_other_wanted { other } else { own });
		Ok(())
	}

	/// Gives an item if the only roster is a workbook.
	fn fill_roster(&self, option: &mut Option<PathBuf>) -> Vec<Look> {
		let folder = self.target.with_file_name("");
		if option.is_none() {
			*option = roster::file_in(&folder, "csv");
			option.iter().for_each(|path| console::aside(&using_roster(text::path(path))));
		}
		let workbook =
			WORKBOOKS.iter().find_map(|extension| roster::file_in(&folder, extension)).filter(|_| option.is_none());
		workbook.map(|path| Look::saying(unused_roster(text::path(path)))).into_iter().collect()
	}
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
