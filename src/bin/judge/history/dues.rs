//! Who owes nothing for a week: those who joined the roster later, and those whom the teacher has excused.

use super::facts::{Fact, RosterName};
use super::log::History;
use super::term::TermPupil;
use crate::base::ids::Id;
use crate::base::{text, words};
use crate::intake::{Directory, Pupil, TypedRow};
use crate::model::verdict::Verdict;
use std::collections::{HashMap, HashSet};

messages! {
	unknown_excuse(week, row)
		"{week}: row {row} of its table of files excuses a pupil, but it is not sure which pupil or problem. Type them as the marks show them."
		"{week}：文件表第 {row} 行填了免交，但无法确定是哪名学生或哪道题。请按成绩表里的写法填写。"
}

pub struct Dues {
	/// The roster when the week was first marked. It is empty if that is not known.
	founders: Vec<RosterName>,
	excuses: Vec<TypedRow>,
}

impl Dues {
	pub fn of(history: &History, mut rows: Vec<TypedRow>) -> Dues {
		rows.retain(|row| row.is_excuse);
		Dues { founders: founders(history), excuses: rows }
	}

	/// Takes out of the term what is not owed. Gives what could not be obeyed.
	pub fn apply(&self, week: usize, name: &str, pupils: &mut [TermPupil], directory: &Directory) -> Vec<String> {
		for at in self.newcomers(pupils) {
			pupils[at].leave_out(week, |cell| cell.verdict == Verdict::Missing);
		}
		let mut faults = Vec::new();
		for excuse in &self.excuses {
			if obey(excuse, week, pupils, directory).is_none() {
				faults.push(unknown_excuse(name, excuse.number));
			}
		}
		faults
	}

	/// A founder may have been renamed, or given another number.
	fn newcomers(&self, pupils: &[TermPupil]) -> Vec<usize> {
		if self.founders.is_empty() {
			return Vec::new();
		}
		let has_roster = pupils.iter().any(|row| row.pupil.is_on_roster);
		let mut new: Vec<usize> =
			(0..pupils.len()).filter(|&at| pupils[at].pupil.is_on_roster || !has_roster).collect();
		let mut founders: Vec<&RosterName> = self.founders.iter().collect();
		let keys: [fn(&str, &str) -> String; 3] = [
			|name, number| words::key(name) + " " + &words::key(number),
			|name, _| words::key(name),
			|_, number| words::key(number),
		];
		for key in keys {
			let mut unmatched = HashMap::<String, Vec<&RosterName>>::new();
			for founder in founders {
				unmatched.entry(key(&founder.name, &founder.number)).or_default().push(founder);
			}
			new.retain(|&at| {
				let key = key(&pupils[at].pupil.name, &pupils[at].pupil.number);
				key.is_empty() || unmatched.get_mut(&key).and_then(Vec::pop).is_none()
			});
			founders = unmatched.into_values().flatten().collect();
		}
		new.retain(|&at| !founders.iter().any(|founder| is_respelt(founder, &pupils[at].pupil)));
		new
	}
}

fn obey(excuse: &TypedRow, week: usize, pupils: &mut [TermPupil], directory: &Directory) -> Option<()> {
	let name = if excuse.pupil.is_empty() { &excuse.used_pupil } else { &excuse.pupil };
	let row = &mut pupils[directory.only_one_called(name)?.place()];
	let is_meant = |problem: &str| excuse.problem.is_empty() || crate::problems::is_name_for(&excuse.problem, problem);
	let is_known =
		row.weeks[week].as_ref().map_or(true, |marks| marks.cells.iter().any(|cell| is_meant(&cell.problem)));
	row.leave_out(week, |cell| is_meant(&cell.problem));
	is_known.then_some(())
}

/// Without numbers, only this tells a corrected name from a new pupil.
fn is_respelt(founder: &RosterName, pupil: &Pupil) -> bool {
	let has_numbers = !founder.number.is_empty() && !pupil.number.is_empty();
	!has_numbers && text::edits(&words::key(&founder.name), &words::key(&pupil.name)) <= 1
}

/// An older record's pupils, or else the first roster that was seen up to the first marking, or after it.
fn founders(history: &History) -> Vec<RosterName> {
	let (mut old, mut members, mut is_marked) = (HashSet::new(), Vec::new(), false);
	for entry in history.entries() {
		for fact in &entry.facts {
			match fact {
				Fact::Old(row) => drop(old.insert(RosterName { name: row.pupil.clone(), number: row.number.clone() })),
				Fact::Member(member) => members.push(member.clone()),
				Fact::Marked(_) => is_marked = true,
				_ => {}
			}
		}
		if is_marked && !(old.is_empty() && members.is_empty()) {
			break;
		}
	}
	match old.is_empty() {
		true => members,
		false => old.into_iter().collect(),
	}
}
