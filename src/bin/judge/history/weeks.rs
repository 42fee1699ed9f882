//! The weeks in a term's folder: their order, and whether their marks can be relied on.

use super::dues::Dues;
use super::facts::Fact;
use super::log::History;
use super::record_table::RecordTable;
use super::results::{IsReport, Shelf, WeekResults};
use super::same_week::{self, KnownWork};
use super::week::Week;
use super::{marks_table, migration};
use crate::base::{date, files, text, words, Result};
use crate::intake::{FileTable, Found, TypedRow};
use crate::model::verdict::Verdict;
use std::collections::{BTreeSet, HashSet};
use std::path::Path;

messages! {
	not_marked(week) "{week} is not marked yet, and is left out. Drop it, and then the term again." "{week} 还没有批改，没有计入。请先批改它，再重新汇总。"
	has_doubts(week, count)
		"{week}: its marks may be wrong, since files are still in doubt: {count}. Settle its items, drop it, and then the term again."
		"{week} 还有 {count} 个文件没有核对，成绩可能有误。请先处理那一周的事项并重新批改，再重新汇总。"
	has_newer_work(week)
		"{week} has work that is newer than its marks. Drop it, and then the term again."
		"{week} 里有批改之后才交来的作业。请先重新批改它，再重新汇总。"
	has_no_folder(week)
		"{week} has results, which are counted, but no folder. If you renamed it, drop it under its new name. Otherwise put it back, or move its results away."
		"{week} 有批改结果，已经计入，但找不到它的文件夹。如果改过名，请把改名后的文件夹再拖一次；否则请把它放回来，或者把它的批改结果移走。"
	has_no_history(week)
		"{week}: its history has gone. Put back the file that ends in .history, or drop the week again to go on from its record."
		"{week} 的历史文件不见了。请把以 .history 结尾的那个文件放回来；或者重新批改那一周，从订正记录继续。"
	may_be_one(one, other)
		"{one} and {other} may be one week, and both are counted. If they are, copy the newer work into one, drop that, and move the other and its results away."
		"{one} 和 {other} 可能是同一周，目前都已计入。如果是同一周，请把较新的作业复制到其中一个里，重新批改它，再把另一个连同它的批改结果移走。"
}

pub struct Weeks {
	/// In the order of the days when they were first handed in, and then of their names.
	pub marked: Vec<Week>,
	/// What the teacher should look at, besides each week's own faults.
	pub faults: Vec<String>,
}

/// A week, with what is needed to put it among the others.
struct Dated {
	week: Week,
	day: String,
	work: KnownWork,
	files: Vec<Found>,
	problems: BTreeSet<String>,
}

struct WeekReader<'a> {
	shelf: &'a Shelf,
	name: &'a str,
	marks: &'a Path,
	results: &'a WeekResults,
	history: History,
	record: Option<RecordTable>,
	is_report: IsReport,
}

impl Weeks {
	pub fn read(shelf: &Shelf, is_report: IsReport) -> Result<Weeks> {
		let (mut unmarked, mut dated): (Vec<&String>, _) = (shelf.unmarked_weeks().collect(), Vec::new());
		for (name, marks) in shelf.marked_weeks() {
			let results = &shelf.results[name];
			let history = results.history.as_deref().map(History::read_only).transpose()?.unwrap_or_default();
			unmarked.retain(|week| !shelf.is_earlier_download(week, &history, is_report));
			let record = results
				.record
				.as_deref()
				.filter(|_| history.is_empty())
				.and_then(|path| RecordTable::read_only(path).ok());
			dated.push(WeekReader { shelf, name, marks, results, history, record, is_report }.read()?);
		}
		dated.sort_by_cached_key(|it| (it.day.clone(), Week::order_of(&it.week.name)));
		unmarked.sort_by_cached_key(|week| Week::order_of(week));
		let mut faults: Vec<String> = unmarked.iter().map(|week| not_marked(text::printable(week))).collect();
		for (at, later) in dated.iter().enumerate() {
			let twin = dated[..at].iter().find(|earlier| earlier.may_be(later));
			faults.extend(twin.map(|twin| may_be_one(&twin.week.name, &later.week.name)));
		}
		Ok(Weeks { marked: dated.into_iter().map(|it| it.week).collect(), faults })
	}

	/// One pupil's folder may have been dropped by itself, and has marks too. But there no two pupils do one problem.
	pub fn has_a_class(shelf: &Shelf) -> bool {
		let is_a_class = |marks: marks_table::MarksTable| {
			let mut done = HashSet::new();
			let cells = marks.rows.into_iter().flat_map(|row| row.cells);
			cells.filter(|cell| cell.verdict != Verdict::Missing).any(|cell| !done.insert(cell.problem))
		};
		shelf.marked_weeks().any(|(_, path)| marks_table::read(path).map_or(false, is_a_class))
	}
}

impl Dated {
	fn may_be(&self, other: &Dated) -> bool {
		self.problems == other.problems
			&& (same_week::are_named_as_copies(&self.week.name, &other.week.name)
				|| self.work.is_copied_in(&other.files))
	}
}

impl WeekReader<'_> {
	fn read(&self) -> Result<Dated> {
		let table = self.results.files.as_deref().map(FileTable::read_only).transpose()?;
		let rows = table.as_ref().map(FileTable::rows).unwrap_or_default();
		let faults = self.faults(&rows);
		let mut week = Week::read(self.name, self.marks, self.results, &self.history, Dues::of(&self.history, rows))?;
		week.faults.extend(faults);
		let problems =
			week.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.problem.as_str()).collect::<BTreeSet<_>>();
		let problems = problems.into_iter().map(words::key).collect();
		let (work, files) = (KnownWork::of_history(&self.history), self.history.present_files().cloned().collect());
		Ok(Dated { day: self.day(), work, files, problems, week })
	}

	fn faults(&self, rows: &[TypedRow]) -> Vec<String> {
		let (name, mut faults) = (text::printable(self.name), Vec::new());
		let in_doubt = rows.iter().filter(|row| row.is_in_doubt).count();
		if in_doubt > 0 {
			faults.push(has_doubts(&name, in_doubt));
		}
		if self.record.as_ref().map_or(false, RecordTable::shows_a_history) {
			faults.push(has_no_history(&name));
		}
		if !self.shelf.folders.contains_key(self.name) {
			faults.push(has_no_folder(&name));
		} else if self.has_newer_work() {
			faults.push(has_newer_work(&name));
		}
		faults
	}

	fn has_newer_work(&self) -> bool {
		match self.history.is_empty() {
			true => migration::has_work_after(self.marks, &self.shelf.sent_files(self.name, self.is_report)),
			false => {
				let listing = self.shelf.listing(self.name, self.is_report);
				self.history.markings().last().map_or(true, |marking| marking.listing != listing)
			}
		}
	}

	/// The middle one of the days of the first files, since one pupil's clock may be wrong.
	fn day(&self) -> String {
		let mut days = self.days_in_old_record();
		if days.is_empty() {
			days = self.days_of_first_files();
		}
		days.sort();
		let middle = days.get(days.len().saturating_sub(1) / 2).cloned();
		middle.or_else(|| files::modified(self.marks).map(date::of)).unwrap_or_default()
	}

	fn days_in_old_record(&self) -> Vec<String> {
		let unread = self.record.iter().flat_map(RecordTable::rows).flatten().filter_map(|row| row.first);
		let taken_in = migration::old_rows(&self.history).filter_map(|(_, row)| row.first.clone());
		unread
			.chain(taken_in)
			.filter(|first| !first.file.is_empty())
			.filter_map(|first| date::read(&first.date))
			.collect()
	}

	/// No file was handed in after it was marked, whatever its time says.
	fn days_of_first_files(&self) -> Vec<String> {
		let (times, marked): (Vec<_>, _) = match self.history.entries().first() {
			Some(entry) => {
				let time = |fact: &Fact| match fact {
					Fact::File(file) => file.body.modified,
					_ => None,
				};
				let before = migration::marked_before(&self.history).map(|(_, time)| time);
				(entry.facts.iter().filter_map(time).collect(), before.or(Some(entry.time)))
			}
			None => {
				let sent = self.shelf.sent_files(self.name, self.is_report);
				(sent.iter().filter_map(|path| files::modified(path)).collect(), files::modified(self.marks))
			}
		};
		times.into_iter().map(|time| date::of(marked.map_or(time, |marked| marked.min(time)))).collect()
	}
}
