//! UOJ's `problem.conf`, which has a key and a value on each line.

use super::*;
use crate::problems::checker::CheckerKind;
use crate::problems::compare::Comparison;
use crate::problems::scoring::{Group, GroupRule, Rounding, Stake};

/// What it costs to pass every main case and fail an extra one.
const PENALTY: f64 = 3.0;

pub(super) fn read(folder: &ProblemFolder) -> Result<Option<Stated>> {
	let path = match folder.file("problem.conf") {
		Some(path) => path,
		None => return Ok(None),
	};
	let entry = |line: &str| {
		line.trim().split_once(char::is_whitespace).map(|(key, value)| Tree::leaf(value.trim()).called(key))
	};
	let config = Tree::branch(text_of(path)?.lines().filter_map(entry).collect());
	let mut reader = UojReader { config, data: &path.with_file_name(""), stated: Stated::default() };
	within(path, || reader.read())?;
	Ok(Some(reader.stated))
}

struct UojReader<'a> {
	config: Tree,
	data: &'a Path,
	stated: Stated,
}

impl UojReader<'_> {
	fn read(&mut self) -> Result<()> {
		self.refuse_other_types()?;
		self.read_checker()?;
		let count = checked_count(number(&self.config, "n_tests")?.unwrap_or(10.0))?;
		let mut groups = match number(&self.config, "n_subtasks")? {
			Some(subtasks) => self.subtasks(checked_count(subtasks)?, count)?,
			None => vec![self.plain_cases(count)?],
		};
		let main = self.stated.cases.len();
		for extra in 1..=checked_count(number(&self.config, "n_ex_tests")?.unwrap_or(0.0))? {
			self.add_case("ex_", extra, None)?;
		}
		// Passing every main case makes the total 100, whatever the parts add up to.
		let missing = 100.0 - groups.iter().map(Group::full).sum::<f64>();
		let penalty = if main < self.stated.cases.len() { PENALTY } else { 0.0 };
		for (cases, points) in [(main, missing - penalty), (self.stated.cases.len(), penalty)] {
			groups.extend((points != 0.0).then(|| Group::of("", 0..cases, points, GroupRule::AllOrNothing)));
		}
		let is_real = self.config.get("score_type").map_or(false, |kind| kind.starts_with("real"));
		self.stated.scoring = Some(Scoring::stated(groups, if is_real { Rounding::Exact } else { Rounding::Down }));
		Ok(())
	}

	fn refuse_other_types(&self) -> Result<()> {
		let is = |key, value| self.config.get(key) == Some(value);
		if is("interaction_mode", "on") {
			Err(not_applied(an_interactor()))
		} else if is("submit_answer", "on") {
			Err(not_applied(answers_only()))
		} else if is("with_implementer", "on") || is("use_builtin_judger", "off") {
			Err(not_applied(a_grader()))
		} else {
			Ok(())
		}
	}

	fn read_checker(&mut self) -> Result<()> {
		self.stated.checker = match self.config.get("use_builtin_checker") {
			Some(name) => {
				let unknown = || not_applied(the_setting("use_builtin_checker", text::shortened(name)));
				self.stated.overrides.comparison = Some(Comparison::standard(name).ok_or_else(unknown)?);
				Wanted::None
			}
			None => Wanted::Named(resolve(self.data, "chk.cpp"), CheckerKind::Testlib),
		};
		Ok(())
	}

	/// A key with a number after it outranks the plain key.
	fn numbered(&self, key: &str, place: usize) -> Result<Option<f64>> {
		Ok(number(&self.config, &format!("{key}_{place}"))?.or(number(&self.config, key)?))
	}

	fn limit(&self, key: &str, case: usize, subtask: Option<usize>) -> Result<Option<f64>> {
		let of_case = number(&self.config, &format!("test_{key}_{case}"))?;
		let of_subtask = subtask.map(|subtask| self.numbered(&format!("subtask_{key}"), subtask)).transpose()?;
		Ok(of_case.or(of_subtask.flatten()).or(self.numbered(key, case)?))
	}

	fn add_case(&mut self, prefix: &str, case: usize, subtask: Option<usize>) -> Result<usize> {
		let [input, answer] = ["input", "output"].map(|side| {
			let part = |key: &str, usual| self.config.get(&format!("{side}_{key}")).unwrap_or(usual);
			format!("{prefix}{}{case}.{}", part("pre", side), part("suf", "txt"))
		});
		let terms = Terms {
			time: Some(time_of(self.limit("time_limit", case, subtask)?.unwrap_or(1.0))),
			memory: Some(memory_of(self.limit("memory_limit", case, subtask)?.unwrap_or(256.0))),
			points: None,
		};
		Ok(self.stated.add(self.data, &input, Some(&answer), terms))
	}

	fn plain_cases(&mut self, count: usize) -> Result<Group> {
		let mut stakes = Vec::new();
		for case in 1..=count {
			let points = self.numbered("point_score", case)?.unwrap_or((100 / count) as f64);
			stakes.push(Stake { case: self.add_case("", case, None)?, points });
		}
		Ok(Group::sum("", stakes))
	}

	fn subtasks(&mut self, count: usize, cases: usize) -> Result<Vec<Group>> {
		let mut groups: Vec<Group> = Vec::new();
		for subtask in 1..=count {
			let last = self.numbered("subtask_end", subtask)?.map_or(cases, |last| cases.min(last as usize));
			let own = (self.stated.cases.len() + 1..=last).map(|case| self.add_case("", case, Some(subtask)));
			let mut members = own.collect::<Result<Vec<_>>>()?;
			let points = self.numbered("subtask_score", subtask)?.unwrap_or((100 / count) as f64);
			let kind = self.config.get(&format!("subtask_type_{subtask}")).or_else(|| self.config.get("subtask_type"));
			let rule = if kind == Some("min") { GroupRule::Minimum } else { GroupRule::AllOrNothing };
			// Under either rule, the cases of a dependency count as the subtask's own.
			members.extend(self.dependencies(subtask).iter().filter_map(|&at| groups.get(at)).flat_map(Group::cases));
			members.sort_unstable();
			members.dedup();
			groups.push(Group::of(subtask, members, points, rule));
		}
		Ok(groups)
	}

	fn dependencies(&self, subtask: usize) -> Vec<usize> {
		let key = format!("subtask_dependence_{subtask}");
		let many = (1..).map_while(|place| self.config.get(&format!("{key}_{place}")));
		let all = self.config.get(&key).into_iter().chain(many);
		all.filter_map(|number| number.parse::<usize>().ok()?.checked_sub(1)).collect()
	}
}
