//! The weeks in a term's folder: their order, and whether their marks can be relied on.

use super::basis::{self, TypedTables};
use super::dues::Dues;
use super::facts::Fact;
use super::known_work::KnownWork;
use super::log::History;
use super::record_table::RecordTable;
use super::results::{self, IsReport, TermFolder, WeekResults};
use super::week::Week;
use super::{marks_table, migration, week_names};
use crate::base::{date, files, text, words, Result};
use crate::intake::roster::Member;
use crate::intake::{FileTable, TypedRow};
use crate::model::look::Concern;
use crate::model::verdict::Verdict;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const FEWEST_IN_A_CLASS: usize = 4;

messages! {
	not_marked(week) "{week} is not marked yet, and is left out. Drop it, and then the term again." "{week} 还没有批改，没有计入。请先批改它，再重新汇总。"
	has_doubts(week, count)
		"{week}: its marks may be wrong, since files are still in doubt: {count}. Settle its items, drop it, and then the term again."
		"{week} 还有 {count} 个文件没有核对，成绩可能有误。请先处理那一周的事项并重新批改，再重新汇总。"
	has_newer_work(week)
		"{week} has work that is newer than its marks. Drop it, and then the term again."
		"{week} 里有批改之后才交来的作业。请先重新批改它，再重新汇总。"
	has_other_basis(week)
		"{week}: its tables, its data or its record, or a name that it takes from another week, have changed since its marks were written. Drop it, and then the term again."
		"{week} 的文件表、题目表、测试数据、订正记录，或者它沿用的其他周填写的学生，在生成成绩表之后有了改动。请先重新批改它，再重新汇总。"
	has_no_folder(week)
		"{week} has results, which are counted, but no folder. If you renamed it, drop it under its new name. Otherwise put it back; or move its results away, if the week counts under another name."
		"{week} 有批改结果，已经计入，但找不到它的文件夹。如果改过名，请把改名后的文件夹再拖一次；否则请把它放回来；如果这一周已经用别的名字计入，请把这些批改结果移走。"
	has_no_history(week)
		"{week}: its history has gone. Put back the file that ends in .history, or drop the week again to go on from its record."
		"{week} 的历史文件不见了。请把以 .history 结尾的那个文件放回来；或者重新批改那一周，从订正记录继续。"
	may_be_one(one, other, word)
		"{one} and {other} may be one week, and both are counted. If they are, copy the newer work into one, drop that, and move the other and its results away. If not, add \"{word}\" under checked, in any row of the table of files of {other}."
		"{one} 和 {other} 可能是同一周，目前都已计入。如果是同一周，请把较新的作业复制到其中一个里，重新批改它，再把另一个连同它的批改结果移走；否则请在 {other} 的文件表里任意一行的 checked 一栏加上“{word}”。"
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
	problems: BTreeSet<String>,
	/// The teacher has said that it is no earlier week.
	is_separate: bool,
}

struct WeekReader<'a> {
	term: &'a TermFolder,
	tables: &'a TypedTables<'a>,
	name: &'a str,
	marks: &'a Path,
	results: &'a WeekResults,
	history: History,
	record: Option<RecordTable>,
	is_report: IsReport,
}

impl Weeks {
	pub fn read(term: &TermFolder, is_report: IsReport) -> Result<Weeks> {
		let (mut unmarked, mut dated): (Vec<&String>, _) = (term.unmarked_weeks().collect(), Vec::new());
		let (tables, mut faults) = (&TypedTables::read(term), Vec::new());
		for (name, marks) in term.marked_weeks() {
			let results = &term.results[name];
			let history =
				results.history.as_deref().map_or(Ok(History::default()), History::read_only).unwrap_or_else(|fault| {
					faults.push(fault);
					History::default()
				});
			unmarked.retain(|week| !term.is_earlier_download(week, &history, is_report));
			let record = results
				.record
				.as_deref()
				.filter(|_| history.is_empty())
				.and_then(|path| RecordTable::read_only(path).ok());
			dated.push(WeekReader { term, tables, name, marks, results, history, record, is_report }.read()?);
		}
		dated.sort_by_cached_key(|it| (it.day.clone(), week_names::order(&it.week.name)));
		unmarked.sort_by_cached_key(|week| week_names::order(week));
		faults.extend(unmarked.iter().map(|week| not_marked(text::printable(week))));
		for (at, later) in dated.iter().enumerate() {
			let twin = dated[..at].iter().find(|earlier| earlier.may_be(later));
			faults.extend(twin.map(|twin| may_be_one(&twin.week.name, &later.week.name, Concern::Separate.word())));
		}
		Ok(Weeks { marked: dated.into_iter().map(|it| it.week).collect(), faults })
	}

	/// One pupil's folder may have been dropped by itself, and its inner folders then passed for pupils. A class has more
	/// pupils than that, or they are named in the roster or in another week too.
	pub fn has_a_class(term: &TermFolder, roster: &[Member], is_report: IsReport) -> bool {
		let groups: Vec<Vec<String>> = term.marked_weeks().map(|(_, marks)| largest_group(marks)).collect();
		if groups.iter().any(|group| group.len() >= FEWEST_IN_A_CLASS) {
			return true;
		}
		let sent = term
			.unmarked_weeks()
			.flat_map(|week| term.sent_files(week, is_report))
			.map(|path| words::key(&text::path(path)));
		let elsewhere: Vec<String> = sent.chain(roster.iter().map(|member| words::key(&member.name))).collect();
		let is_named_twice = |pupil: &&String| {
			groups.iter().filter(|group| group.contains(pupil)).count() > 1
				|| elsewhere.iter().any(|name| name.contains(*pupil))
		};
		groups.iter().any(|group| group.iter().filter(is_named_twice).count() > 1)
	}
}

/// The keys of the pupils who did the problem that most did.
fn largest_group(marks: &Path) -> Vec<String> {
	let mut by_problem = BTreeMap::<String, Vec<String>>::new();
	for row in marks_table::read(marks).unwrap_or_default().rows {
		for cell in row.cells.into_iter().filter(|cell| cell.verdict != Verdict::Missing) {
			by_problem.entry(cell.problem).or_default().push(words::key(&row.pupil));
		}
	}
	by_problem.into_values().max_by_key(Vec::len).unwrap_or_default()
}

impl Dated {
	fn may_be(&self, other: &Dated) -> bool {
		if other.is_separate || self.problems.is_disjoint(&other.problems) {
			return false;
		}
		let (one, another, overlap) = (&self.week.name, &other.week.name, self.work.overlap(&other.work.files));
		// Such as `week1订正`, which holds only the corrections.
		let is_alike =
			week_names::are_alike(one, another) && (overlap.shared > 0 || other.problems.is_subset(&self.problems));
		let has_same_work = overlap.has_one_in(2) && (overlap.is_copy || overlap.is_in_place) && !overlap.is_disowned;
		is_alike || has_same_work
	}
}

impl WeekReader<'_> {
	fn read(&self) -> Result<Dated> {
		let table = self.results.files.as_deref().map(FileTable::read_only).transpose()?;
		let rows = table.as_ref().map(FileTable::rows).unwrap_or_default();
		let faults = self.faults(&rows, table.as_ref());
		let is_separate = rows.iter().any(|row| row.checked.has(Concern::Separate));
		let mut week = Week::read(self.name, self.marks, self.results, &self.history, Dues::of(&self.history, rows))?;
		week.faults.extend(faults);
		let problems =
			week.rows.iter().flat_map(|row| &row.cells).map(|cell| cell.problem.as_str()).collect::<BTreeSet<_>>();
		let problems = problems.into_iter().map(words::key).collect();
		Ok(Dated { day: self.day(), work: KnownWork::of_history(&self.history), problems, is_separate, week })
	}

	fn faults(&self, rows: &[TypedRow], table: Option<&FileTable>) -> Vec<String> {
		let (name, mut faults) = (text::printable(self.name), Vec::new());
		let in_doubt = rows.iter().filter(|row| row.is_in_doubt).count();
		if in_doubt > 0 {
			faults.push(has_doubts(&name, in_doubt));
		}
		if self.results.history.is_none() && migration::shows_a_history(self.record.as_ref(), table) {
			faults.push(has_no_history(&name));
		}
		if !self.term.folders.contains_key(self.name) {
			faults.push(has_no_folder(&name));
		} else if let Some(path) = self.with_newer_work() {
			faults.push(has_newer_work(text::shown_name(path)));
		} else if self.history.last_marking().map_or(false, |(_, basis)| basis != self.basis()) {
			faults.push(has_other_basis(&name));
		}
		faults
	}

	fn basis(&self) -> String {
		self.tables.fingerprint(self.name, &basis::data_lines(self.term.paths(self.name)))
	}

	/// The folder or archive to drop. One must be as it was marked, and any other as it was when it was seen.
	fn with_newer_work(&self) -> Option<&PathBuf> {
		let paths = self.term.paths(self.name);
		if self.history.is_empty() {
			let sent = |path| results::sent_files(path, self.is_report);
			return paths.iter().find(|path| migration::has_work_after(self.marks, &sent(path)));
		}
		let listings: Vec<String> = paths.iter().map(|path| basis::listing(path, self.is_report)).collect();
		let unseen = listings.iter().position(|listing| !self.history.has_seen(listing));
		let is_marked = listings.iter().any(|listing| self.history.was_last_marked(listing));
		paths.get(unseen.or((!is_marked).then_some(0))?)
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
				let sent = self.term.sent_files(self.name, self.is_report);
				(sent.iter().filter_map(|path| files::modified(path)).collect(), files::modified(self.marks))
			}
		};
		times.into_iter().map(|time| date::of(marked.map_or(time, |marked| marked.min(time)))).collect()
	}
}
