//! What was set: which problems, in which order and in which edition.
//!
//! The options, the data and the table of problems decide. Only what they leave open is proposed from the class. The
//! proposal is written into the table, and so the class is asked only once.

use super::catalogue::{Catalogue, Choice, Edition, ProblemId, Scope};
use super::problem_table::Standing;
use super::Problem;
use crate::model::look::{Look, Typing};
use std::collections::BTreeMap;
use std::sync::Arc;

messages! {
	was_it_set(problem, count, pupils)
		"{problem}: it was handed in by {count} of {pupils} pupils, and may not have been set. It is marked, but the others' letters leave it out."
		"{problem}：{pupils} 名学生中有 {count} 名交了这道题，不能确定是否布置过。它已经批改，但不会出现在其他学生的反馈里。"
	if_it_was_set() "If it was set" "如果布置过"
	yes() "yes" "是"
	if_not() "If not, type no there." "如果没有布置，请在那里填“否”。"
}

/// What a class handed in, counted in pupils.
#[derive(Default)]
pub struct Turnout {
	/// Those who handed in anything.
	pub pupils: usize,
	pub problems: BTreeMap<ProblemId, Support>,
}

#[derive(Clone, Copy, Default)]
pub struct Support {
	pub pupils: usize,
	/// Those who called it by an online judge's number.
	pub by_number: usize,
	/// Those who called it by another of its names.
	pub by_name: usize,
}

pub struct Assignment {
	/// In the order of the columns.
	pub tasks: Vec<Task>,
}

pub struct Task {
	pub choice: Choice,
	pub standing: Standing,
	pub problem: Arc<Problem>,
}

impl Turnout {
	/// For one program, which may name a problem.
	pub fn of_one(named: Option<ProblemId>) -> Turnout {
		let support = Support { pupils: 1, ..Support::default() };
		Turnout { pupils: 1, problems: named.into_iter().map(|id| (id, support)).collect() }
	}

	fn of(&self, id: ProblemId) -> Support {
		self.problems.get(&id).copied().unwrap_or_default()
	}

	pub fn is_common(&self, id: ProblemId) -> bool {
		self.of(id).pupils > 0 && 4 * self.of(id).pupils >= self.pupils
	}
}

impl Catalogue {
	/// Those that the options or a contest fix, in order. No other problem is marked then.
	fn fixed(&self) -> Vec<ProblemId> {
		let mut ids = match &self.chosen[..] {
			[] if self.request.scope == Scope::Contest => self.in_table_order(self.with_own_data()),
			chosen => chosen.iter().map(|choice| choice.id).collect(),
		};
		ids.retain(|&id| self.listings[id].standing() != Some(Standing::Off));
		ids
	}

	/// The order by which `T1` and `T2` may count, if the teacher gave one.
	pub fn numbered(&self) -> Vec<ProblemId> {
		if self.is_fixed() {
			self.fixed()
		} else {
			Vec::new()
		}
	}

	fn is_fixed(&self) -> bool {
		!self.chosen.is_empty() || self.request.scope == Scope::Contest
	}

	/// Those that are known to be set, in order.
	pub fn set(&self) -> Vec<ProblemId> {
		if self.is_fixed() {
			return self.fixed();
		}
		let is_set = |&id: &ProblemId| match self.listings[id].standing() {
			Some(Standing::Set) => self.can_open(id),
			Some(Standing::Off) => false,
			_ => self.request.scope == Scope::Homework && self.listings[id].has_own_data(),
		};
		self.in_table_order(self.listings.ids().filter(is_set).collect())
	}

	/// Whether a program that names this problem is marked.
	pub fn admits(&self, id: ProblemId) -> bool {
		match self.is_fixed() {
			true => self.fixed().contains(&id),
			false => self.can_open(id) && self.listings[id].standing() != Some(Standing::Off),
		}
	}

	/// The problems that a program with no telling name could be for.
	pub fn candidates(&self, named: &Turnout) -> Vec<ProblemId> {
		let set = self.set();
		let is_likely = |id: ProblemId| {
			self.listings[id].has_own_data()
				|| set.contains(&id)
				|| named.is_common(id)
				|| self.listings[id].has_namesake
		};
		let is_candidate = |&id: &ProblemId| self.admits(id) && (self.request.cases.is_none() || is_likely(id));
		self.listings.ids().filter(is_candidate).collect()
	}

	/// Unclaimed pairs go to the problem that most pupils name, unless few do.
	pub fn with_pairs_claimed(&self, named: &Turnout) -> Catalogue {
		let owner = self.unclaimed.as_ref().map(|unclaimed| {
			let common = self.listings.ids().filter(|&id| named.is_common(id) && !self.listings[id].has_own_data());
			let most_named = common.max_by_key(|&id| (unclaimed.parts.contains(&id), named.of(id).pupils));
			most_named.unwrap_or(unclaimed.namesake)
		});
		owner.map_or_else(|| self.clone(), |id| self.claimed_by(id))
	}

	fn in_table_order(&self, mut ids: Vec<ProblemId>) -> Vec<ProblemId> {
		ids.sort_by_key(|&id| self.listings[id].row.as_ref().map_or(usize::MAX, |row| row.number));
		ids
	}

	/// Each problem that gets a column, in order.
	pub fn settle(&self, turnout: &Turnout) -> Vec<(Choice, Standing)> {
		let set = self.set();
		let only_one = Some(self.candidates(turnout)).filter(|candidates| candidates.len() == 1).unwrap_or_default();
		let is_wanted = |id: ProblemId| turnout.of(id).pupils > 0 || only_one.contains(&id) && turnout.pupils > 0;
		let is_column = |&id: &ProblemId| set.contains(&id) || self.admits(id) && is_wanted(id);
		let ids = match self.is_fixed() {
			true => set.clone(),
			false => self.in_table_order(self.listings.ids().filter(is_column).collect()),
		};
		let standing = |id: ProblemId| {
			let is_new = self.listings[id].standing() != Some(Standing::Question) && !self.is_settled;
			let is_proposed = is_new && (turnout.is_common(id) || only_one.contains(&id));
			if set.contains(&id) || is_proposed {
				Standing::Set
			} else {
				Standing::Question
			}
		};
		ids.into_iter().map(|id| (Choice { id, edition: self.edition(id, turnout.of(id)) }, standing(id))).collect()
	}

	/// One program's name decides the edition, unless an option or the table has.
	pub fn as_set(&self, named: Choice) -> Choice {
		let by_number = usize::from(named.edition == Edition::OnlineJudge);
		Choice { edition: self.edition(named.id, Support { by_number, ..Support::default() }), ..named }
	}

	fn edition(&self, id: ProblemId, support: Support) -> Edition {
		let row = self.listings[id].row.as_ref().filter(|row| row.standing != Standing::Unsettled);
		match self.chosen.iter().find(|choice| choice.id == id) {
			_ if !self.listings[id].has_editions() => Edition::Lesson,
			Some(choice) => choice.edition,
			None if support.by_number > support.by_name => row.map_or(Edition::OnlineJudge, |row| row.edition),
			None => row.map_or(Edition::Lesson, |row| row.edition),
		}
	}

	/// The name by which the table of problems means this edition.
	pub fn key_for(&self, choice: Choice) -> String {
		let listing = &self.listings[choice.id];
		listing.numbers.first().filter(|_| choice.edition == Edition::OnlineJudge).unwrap_or(&listing.name).clone()
	}
}

impl Assignment {
	pub fn task(&self, id: ProblemId) -> Option<&Task> {
		self.tasks.iter().find(|task| task.id() == id)
	}

	/// Those of which it is no question whether they were set.
	pub fn surely_set(&self) -> Vec<ProblemId> {
		self.tasks.iter().filter(|task| !task.is_question()).map(Task::id).collect()
	}

	/// Each begins with its problem's name. Problems of which the same is said share one.
	pub fn looks(&self, turnout: &Turnout) -> Vec<Look> {
		let about = |task: &Task| {
			let question = task.is_question().then(|| task.question(turnout));
			question.into_iter().chain(task.problem.looks()).chain(task.problem.look_at_few_cases())
		};
		let mut shared: Vec<(Vec<&str>, Look)> = Vec::new();
		for (name, look) in self.tasks.iter().flat_map(|task| about(task).map(move |look| (&*task.problem.name, look)))
		{
			let what = look.what.strip_prefix(name).unwrap_or(&look.what).to_string();
			match shared.iter_mut().find(|(_, other)| other.what == what) {
				Some((names, other)) => {
					names.push(name);
					other.typings.extend(look.typings);
				}
				None => shared.push((vec![name], Look { what, ..look })),
			}
		}
		shared.into_iter().map(|(names, look)| Look { what: names.join(", ") + &look.what, ..look }).collect()
	}
}

impl Task {
	pub fn id(&self) -> ProblemId {
		self.choice.id
	}

	pub fn is_question(&self) -> bool {
		self.standing == Standing::Question
	}

	fn question(&self, turnout: &Turnout) -> Look {
		Look {
			what: was_it_set(&self.problem.name, turnout.of(self.id()).pupils, turnout.pupils),
			aim: if_it_was_set(),
			typings: vec![Typing { row: self.problem.row(), column: "use", value: yes() }],
			otherwise: if_not(),
		}
	}
}
