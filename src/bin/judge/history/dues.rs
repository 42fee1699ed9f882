//! One week against today's roster. Those who joined it later owe nothing, and nor do those whom the teacher has excused.

use super::facts::{Fact, RosterName};
use super::former_names::{are_spelt_alike, FormerNames};
use super::log::History;
use super::numbering::first_roster;
use super::term::TermPupil;
use crate::base::ids::Id;
use crate::base::{text, words};
use crate::intake::{Directory, TypedRow};
use crate::model::look::Concern;
use crate::model::verdict::Verdict;
use crate::problems;
use std::collections::{BTreeMap, HashSet};

messages! {
	renamed_or_new(week, pupil, former, taken)
		"{week}: {pupil} handed in nothing, and came on the roster when {former} left it. {taken} If they are one pupil, put {former} beside {pupil} in a column of the roster called alias. If not, type {pupil} under pupil and excused under score, in a new row of that week's table of files."
		"{week}：{pupil} 没有交作业，而名单上有了 {pupil} 时正好少了 {former}。{taken}如果是同一名学生，请在名单里 {pupil} 那一行的“别名”一栏填 {former}；否则请在那一周的文件表里添加一行，pupil 填 {pupil}，score 填“免交”。"
	is_owed() "The week counts as 0." "这一周目前按 0 分计。"
	is_not_owed() "The week is left out." "这一周目前没有计入。"
	other_numbers(week)
		"{week} names pupils by number, and the roster's numbers have changed since it was marked. Drop it, and then the term again."
		"{week} 是按学号确定学生的，而名单上的学号在批改之后有了变化。请先重新批改它，再重新汇总。"
	was_left_off(week, pupil)
		"{week}: {pupil} was not on the roster when it was first marked, but had already handed in some of its work. The problems that are missing are left out. For each, add a row to that week's table of files: with 0 under score if it was owed, or else with excused. Then drop that week again."
		"{week} 第一次批改时，{pupil} 还不在名单上，但已经交了一部分作业。没有交的题目前没有计入。请在那一周的文件表里为每道没交的题添加一行：应该交的，score 填 0；否则填“免交”。然后重新批改那一周。"
	had_no_roster(week, pupils)
		"{week} was marked without the roster, so it is blank for those who handed in nothing: {pupils}. Drop it again, with the roster beside it."
		"{week} 批改时还没有名单，所以没交作业的学生在那一周是空白：{pupils}。请把名单放在它旁边，重新批改那一周。"
	unknown_excuse(week, row)
		"{week}: row {row} of its table of files excuses a pupil, but it is not sure which pupil or problem. Type their names as the marks show them."
		"{week}：文件表第 {row} 行填了免交，但无法确定是哪名学生或哪道题。请按成绩表里的写法填写姓名和题目。"
}

pub struct Dues {
	/// The roster when the week was first marked. It is empty if that is not known.
	first_roster: Vec<RosterName>,
	former_names: FormerNames,
	excuses: Vec<TypedRow>,
	/// The keys of what may be numbers that stand for pupils.
	numbers: HashSet<String>,
	/// The keys of the pupils who had work at the first drop.
	early_pupils: HashSet<String>,
	has_history: bool,
}

impl Dues {
	pub fn of(history: &History, mut rows: Vec<TypedRow>) -> Dues {
		let numbers = numbers_in_use(&rows);
		let early_pupils = early_pupils(history, &rows);
		rows.retain(|row| row.is_excuse && !row.is_ignored());
		Dues {
			first_roster: first_roster(history),
			former_names: FormerNames::of(history),
			excuses: rows,
			numbers,
			early_pupils,
			has_history: !history.is_empty(),
		}
	}

	/// Takes out of the term what is not owed. Gives what could not be obeyed.
	pub fn apply(&self, week: usize, name: &str, pupils: &mut [TermPupil], directory: &Directory) -> Vec<String> {
		let mut faults = Vec::from_iter(self.without_roster(week, name, pupils));
		for excuse in &self.excuses {
			if self.obey(excuse, week, pupils, directory).is_none() {
				faults.push(unknown_excuse(name, excuse.number));
			}
		}
		faults.extend(self.has_other_numbers(week, pupils).then(|| other_numbers(name)));
		let (joined, left) = self.changes(pupils);
		for at in joined {
			faults.extend(self.settle_newcomer(&mut pupils[at], &left, week, name));
		}
		faults
	}

	fn without_roster(&self, week: usize, name: &str, pupils: &[TermPupil]) -> Option<String> {
		let lacking = pupils.iter().filter(|row| row.pupil.is_on_roster && row.weeks[week].is_none());
		let labels: Vec<String> = lacking.map(|row| row.pupil.label()).collect();
		let is_due = self.has_history && self.first_roster.is_empty() && !labels.is_empty();
		is_due.then(|| had_no_roster(name, text::listed(&labels)))
	}

	fn has_other_numbers(&self, week: usize, pupils: &[TermPupil]) -> bool {
		pupils.iter().any(|TermPupil { pupil, weeks, .. }| {
			let number = weeks[week].as_ref().map(|row| words::key(&row.number)).filter(|number| !number.is_empty());
			number.map_or(false, |number| self.numbers.contains(&number) && number != words::key(&pupil.number))
		})
	}

	fn obey(&self, excuse: &TypedRow, week: usize, pupils: &mut [TermPupil], directory: &Directory) -> Option<()> {
		let (name, meant) = excuse.excuse()?;
		let was_called =
			|row: &TermPupil| self.former_names.for_pupil(&row.pupil).iter().any(|it| words::same_key(it, name));
		let at = directory.only_one_called(name).map(Id::place).or_else(|| pupils.iter().position(was_called))?;
		let row = &mut pupils[at];
		let had_number = self.first_roster.iter().find(|member| words::same_key(&member.number, name));
		if had_number.map_or(false, |member| !words::same_key(&member.name, &row.pupil.name)) {
			return None;
		}
		let is_meant = |problem: &str| meant.is_empty() || problems::is_name_for(meant, problem);
		let is_known =
			row.weeks[week].as_ref().map_or(true, |marks| marks.cells.iter().any(|cell| is_meant(&cell.problem)));
		row.leave_out(week, |cell| is_meant(&cell.problem));
		is_known.then_some(())
	}

	/// The pupils whose names were not on the first roster, and the names that have left it. Numbers may have changed.
	fn changes(&self, pupils: &[TermPupil]) -> (Vec<usize>, Vec<&RosterName>) {
		let has_roster = pupils.iter().any(|row| row.pupil.is_on_roster);
		let is_listed = |&at: &usize| !self.first_roster.is_empty() && (pupils[at].pupil.is_on_roster || !has_roster);
		let mut joined: Vec<usize> = (0..pupils.len()).filter(is_listed).collect();
		let mut left: Vec<&RosterName> = self.first_roster.iter().collect();
		let keys: [fn(&str, &str) -> String; 2] =
			[|name, number| words::key(name) + " " + &words::key(number), |name, _| words::key(name)];
		for key in keys {
			let mut unmatched = BTreeMap::<String, Vec<&RosterName>>::new();
			for member in left {
				unmatched.entry(key(&member.name, &member.number)).or_default().push(member);
			}
			joined.retain(|&at| {
				let pupil = &pupils[at].pupil;
				let mut names = [&pupil.name].into_iter().chain(&pupil.other_names);
				!names.any(|name| unmatched.get_mut(&key(name, &pupil.number)).and_then(Vec::pop).is_some())
			});
			left = unmatched.into_values().flatten().collect();
		}
		(joined, left)
	}

	/// A name that came when another left may be that name, corrected. Gives an item if that is not sure, and decides a mark.
	fn settle_newcomer(
		&self,
		row: &mut TermPupil,
		left: &[&RosterName],
		week: usize,
		week_name: &str,
	) -> Option<String> {
		let pupil = &row.pupil;
		let has_number =
			|member: &RosterName| !member.number.is_empty() && words::same_key(&member.number, &pupil.number);
		let may_be_it =
			|member: &&&RosterName| has_number(member) || member.number.is_empty() || pupil.number.is_empty();
		let former = left
			.iter()
			.filter(may_be_it)
			.max_by_key(|member| (has_number(member), are_spelt_alike(&member.name, &pupil.name)));
		let has_work = row.weeks[week].as_ref()?.cells.iter().any(|cell| cell.verdict != Verdict::Missing);
		let signs = former.map(|former| [has_number(former), are_spelt_alike(&former.name, &pupil.name)]);
		let owes = signs.map_or(false, |signs| has_work || signs.contains(&true));
		let fault = former.filter(|_| !has_work).map(|former| {
			renamed_or_new(
				week_name,
				&pupil.name,
				text::printable(&former.name),
				if owes { is_owed() } else { is_not_owed() },
			)
		});
		let has_gaps = row.weeks[week].iter().flat_map(|it| &it.cells).any(|cell| cell.verdict == Verdict::Missing);
		let was_there = [&pupil.name, &pupil.label()].iter().any(|name| self.early_pupils.contains(&words::key(name)));
		let fault = fault
			.or_else(|| (!owes && has_work && has_gaps && was_there).then(|| was_left_off(week_name, &pupil.name)));
		if !owes {
			row.leave_out(week, |cell| cell.verdict == Verdict::Missing);
		}
		fault
	}
}

/// A file that was overwritten since still has its path. One that has left its path is known by its content.
fn early_pupils(history: &History, rows: &[TypedRow]) -> HashSet<String> {
	let first_drop = history.facts().take_while(|(_, fact)| !matches!(fact, Fact::Marked(..)));
	let paths: HashSet<&String> = rows.iter().map(|row| &row.file).collect();
	let early = first_drop.filter_map(|(_, fact)| match fact {
		Fact::File(file) if paths.contains(&file.shown()) => Some(file.shown()),
		Fact::File(file) => Some(file.short_fingerprint()),
		_ => None,
	});
	let early: HashSet<String> = early.collect();
	let is_early = |row: &&TypedRow| early.contains(&row.file) || early.contains(&row.fingerprint);
	rows.iter().filter(is_early).map(|row| words::key(&row.used_pupil)).collect()
}

/// What was typed, or else the sender. There are none once the teacher has said that the week keeps its numbers.
fn numbers_in_use(rows: &[TypedRow]) -> HashSet<String> {
	let is_settled = rows.iter().any(|row| row.checked.has(Concern::OldNumbers));
	let name = |row: &TypedRow| words::key(if row.pupil.is_empty() { &row.sender } else { &row.pupil });
	rows.iter().filter(|_| !is_settled).map(name).collect()
}
