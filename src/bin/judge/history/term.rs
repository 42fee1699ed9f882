//! Joins the weeks of a term, pupil by pupil.

use super::former_names::are_spelt_alike;
use super::week::{Figure, WeekCell, WeekRow};
use super::weeks::Weeks;
use crate::base::ids::Id;
use crate::base::text;
use crate::base::words::{self, key};
use crate::intake::roster::Member;
use crate::intake::{Directory, Pupil, PupilId};
use crate::model::look::Look;
use crate::model::score::Score;
use std::collections::HashMap;

messages! {
	has_unmarked_work(week, pupils)
		"{week} has work that is UNMARKED, which is left out of the scores and of the full marks: {pupils}. Remove the cause or type a score, and drop that week again."
		"{week} 里有未能批改（UNMARKED）的作业，没有计入得分和满分：{pupils}。请排除原因或手工给分，再重新批改那一周。"
	has_number_of(name, weeks, pupil)
		"{name}, in {weeks}, is counted as {pupil}, who has that number now. If they are one pupil, put {name} beside {pupil} in a column of the roster called alias. If not, give the new pupil another number."
		"{weeks} 里的 {name} 已算作 {pupil}，因为现在是后者用这个学号。如果是同一名学生，请在名单里 {pupil} 那一行的“别名”一栏填 {name}；否则请给新同学另编一个学号。"
	namesakes(name, weeks)
		"{name}, in {weeks}, could be any of several pupils of that name, and has a separate row. Put the roster beside the weeks, type the number under pupil in that week's table of files, and drop that week again."
		"{weeks} 里的 {name} 有同名的学生，无法确定是哪一位，已单列一行。请把名单放在各周旁边，在那一周的文件表的 pupil 一栏填写学号，再重新批改那一周。"
	off_roster(name, weeks)
		"{name}, in {weeks}, is not on the roster, and has a separate row. Add the name to the roster, or put it beside its pupil in a column called alias. Or type the right pupil in that week's table of files, or - in each row of one who has left, and drop that week again."
		"{weeks} 里的 {name} 不在名单上，已单列一行。请把这个名字加入名单，或填在对应学生的“别名”一栏；或者在那一周的文件表里填写正确的学生（已转走的学生，可以在其每一行填 -），再重新批改那一周。"
	newcomer(name, weeks)
		"{name} is new in {weeks}. If that is right, list the class in a roster beside the weeks. If not, type the right pupil in that week's table of files, and drop that week again."
		"{name} 从 {weeks} 起才出现。如果确是新同学，请在各周旁边放一份名单；否则请在那一周的文件表里填写正确的学生，再重新批改那一周。"
}

pub struct Term {
	pub weeks: Vec<String>,
	pub pupils: Vec<TermPupil>,
	pub has_roster: bool,
	pub looks: Vec<Look>,
}

pub struct TermPupil {
	pub pupil: Pupil,
	/// One for each week. `None` if that week has no row for the pupil.
	pub weeks: Vec<Option<WeekRow>>,
	is_ambiguous: bool,
}

#[derive(Default)]
struct Joiner {
	pupils: Vec<TermPupil>,
	by_name: HashMap<String, Vec<usize>>,
	by_other_name: HashMap<String, Vec<usize>>,
	weeks: usize,
}

impl Term {
	pub fn join(Weeks { marked: mut weeks, mut faults }: Weeks, roster: Option<&[Member]>) -> Term {
		let names: Vec<String> = weeks.iter().map(|week| week.name.clone()).collect();
		let mut pupils = Joiner::join(weeks.iter_mut().map(|week| std::mem::take(&mut week.rows)).collect(), roster);
		faults.extend(pupils.iter().filter_map(|pupil| pupil.fault(&names, roster.is_some())));
		faults.extend(pupils.iter().filter_map(|pupil| pupil.fault_of_number(&names)));
		let mut directory = Directory::default();
		for (at, row) in pupils.iter().enumerate() {
			directory.add(PupilId::at(at), &row.pupil);
		}
		for (at, week) in weeks.into_iter().enumerate() {
			faults.extend(week.faults);
			faults.extend(week.dues.apply(at, &week.name, &mut pupils, &directory));
			faults.extend(unmarked_work(at, &week.name, &pupils));
		}
		Term {
			weeks: names,
			pupils,
			has_roster: roster.is_some(),
			looks: faults.into_iter().map(Look::saying).collect(),
		}
	}
}

fn unmarked_work(week: usize, name: &str, pupils: &[TermPupil]) -> Option<String> {
	let has_some =
		|row: &&TermPupil| row.weeks[week].iter().flat_map(|it| &it.cells).any(|cell| cell.latest == Figure::Unmarked);
	let labels: Vec<String> = pupils.iter().filter(has_some).map(|row| row.pupil.label()).collect();
	(!labels.is_empty()).then(|| has_unmarked_work(name, text::listed(&labels)))
}

impl Joiner {
	fn join(weeks: Vec<Vec<WeekRow>>, roster: Option<&[Member]>) -> Vec<TermPupil> {
		let mut joiner = Joiner { weeks: weeks.len(), ..Joiner::default() };
		for member in roster.unwrap_or_default() {
			joiner.add(Pupil::on_roster(member));
		}
		let mut rows: Vec<(usize, WeekRow)> =
			weeks.into_iter().enumerate().flat_map(|(at, rows)| rows.into_iter().map(move |row| (at, row))).collect();
		// A pupil who left may have had a classmate's present number. Numbers show who the namesakes are.
		rows.sort_by_cached_key(|(_, row)| (!joiner.by_name.contains_key(&key(&row.pupil)), row.number.is_empty()));
		for (week, row) in rows {
			let at = joiner.place_of(&row, week);
			joiner.pupils[at].weeks[week] = Some(row);
		}
		joiner.pupils.sort_by_cached_key(|it| (!it.pupil.is_on_roster).then(|| text::natural_key(&it.pupil.name)));
		joiner.pupils
	}

	fn add(&mut self, pupil: Pupil) -> usize {
		let at = self.pupils.len();
		self.by_name.entry(key(&pupil.name)).or_default().push(at);
		let others = [pupil.number.clone(), pupil.label(), format!("{}{}", pupil.number, pupil.name)];
		let mut keys: Vec<String> = pupil.other_names.iter().chain(&others).map(|name| key(name)).collect();
		keys.sort();
		keys.dedup();
		keys.into_iter().for_each(|key| self.by_other_name.entry(key).or_default().push(at));
		self.pupils.push(TermPupil { pupil, weeks: vec![None; self.weeks], is_ambiguous: false });
		at
	}

	/// A row is never added to another of the same week.
	fn place_of(&mut self, row: &WeekRow, week: usize) -> usize {
		let called = |name: &str, index: &HashMap<String, Vec<usize>>| {
			index.get(&key(name)).filter(|_| !key(name).is_empty()).cloned()
		};
		let by_number = called(&row.number, &self.by_other_name).unwrap_or_default();
		let has_number = |at: &usize| key(&self.pupils[*at].pupil.number) == key(&row.number);
		let by_name =
			called(&row.pupil, &self.by_name).or_else(|| called(&row.pupil, &self.by_other_name)).unwrap_or_default();
		// With quite another name, it is a newcomer who has the number of a pupil who left.
		let is_alike = |at: &usize| are_spelt_alike(&self.pupils[*at].pupil.name, &row.pupil);
		let numbered = by_number
			.into_iter()
			.filter(has_number)
			.find(|at| by_name.contains(at) || by_name.is_empty() && is_alike(at));
		let may_be_it = |at: &&usize| {
			row.number.is_empty() || self.pupils[**at].pupil.number.is_empty() || self.pupils[**at].pupil.is_on_roster
		};
		let (separate, fitting): (Vec<usize>, Vec<usize>) =
			by_name.iter().filter(may_be_it).partition(|&&at| self.pupils[at].is_ambiguous);
		let is_free = |at: &usize| self.pupils[*at].weeks[week].is_none();
		let only = numbered.or_else(|| fitting.first().copied().filter(|_| fitting.len() == 1));
		if let Some(at) = only.into_iter().chain(separate).find(is_free) {
			return at;
		}
		let at = self.add(Pupil::called(&row.pupil, &row.number));
		self.pupils[at].is_ambiguous = !fitting.is_empty();
		at
	}
}

impl TermPupil {
	pub fn total(&self) -> Score {
		self.weeks.iter().flatten().map(WeekRow::total).sum()
	}

	/// A week that has no cell left is blank.
	pub(super) fn leave_out(&mut self, week: usize, is_unwanted: impl Fn(&WeekCell) -> bool) {
		if let Some(row) = &mut self.weeks[week] {
			row.cells.retain(|cell| !is_unwanted(cell));
			if row.cells.is_empty() {
				self.weeks[week] = None;
			}
		}
	}

	/// A newcomer may have been given the number of a pupil who left.
	fn fault_of_number(&self, weeks: &[String]) -> Option<String> {
		let names = || [&self.pupil.name, &self.pupil.number].into_iter().chain(&self.pupil.other_names);
		let is_anothers =
			|row: &WeekRow| !row.number.is_empty() && !names().any(|name| words::same_key(name, &row.pupil));
		let rows: Vec<(&String, &WeekRow)> = weeks
			.iter()
			.zip(&self.weeks)
			.filter_map(|(week, row)| Some((week, row.as_ref()?)))
			.filter(|(_, row)| is_anothers(row))
			.collect();
		let own: Vec<String> = rows.iter().map(|(week, _)| week.to_string()).collect();
		Some(has_number_of(&rows.first()?.1.pupil, text::listed(&own), &self.pupil.name))
	}

	fn fault(&self, weeks: &[String], has_roster: bool) -> Option<String> {
		let own: Vec<String> =
			weeks.iter().zip(&self.weeks).filter(|(_, row)| row.is_some()).map(|(week, _)| week.clone()).collect();
		let name = self.pupil.label();
		if self.is_ambiguous {
			Some(namesakes(name, text::listed(&own)))
		} else if has_roster && !self.pupil.is_on_roster {
			Some(off_roster(name, text::listed(&own)))
		} else if !has_roster && self.weeks[0].is_none() {
			Some(newcomer(name, own.first()?))
		} else {
			None
		}
	}
}
