//! Makes a problem ready to mark on: with all its answers, and with a checker that works.

use super::{answers, checker_proof, Marker};
use crate::base::digest::Digest;
use crate::base::{locked, text, Result};
use crate::model::look::Concern;
use crate::problems::checker::{Certainty, Checker, CheckerKind, OWN_NAME};
use crate::problems::{Catalogue, Choice, Problem, Remark};
use std::sync::Arc;

messages! {
	two_kinds(path)
		"the checker {path} is called as testlib's are, with the pupil's output before the answer, but it also works as HUSTOJ's, with the two swapped"
		"特判程序 {path} 按 testlib 的方式调用（先学生的输出，后答案），但按 HUSTOJ 的方式（先答案，后输出）也能运行"
	type_hustoj() "If it is HUSTOJ's, type hustoj under checker." "如果它是 HUSTOJ 的，请在 checker 一栏填 hustoj。"
	correct_one() "Otherwise correct the program or the answers." "否则请修改标程或答案。"
}

impl Marker<'_> {
	/// Each is prepared once.
	pub fn problem(&self, catalogue: &Catalogue, choice: Choice) -> Result<Arc<Problem>> {
		let mut opened = locked(&self.problems);
		if let Some(problem) = opened.get(&choice) {
			return Ok(problem.clone());
		}
		let problem = Arc::new(self.prepared(catalogue.open(choice)?)?);
		opened.insert(choice, problem.clone());
		Ok(problem)
	}

	fn prepared(&self, mut problem: Problem) -> Result<Problem> {
		let given: Vec<_> = problem.cases.iter().filter(|case| !case.lacks_answer()).cloned().collect();
		if let Some(solution) = problem.solution.as_ref().filter(|_| given.len() < problem.cases.len()) {
			problem.cases = answers::generate(self, &problem, solution)?;
		}
		if let Some(checker) = problem.checker.clone() {
			problem = self.with_proved(checker, problem)?;
		}
		if let Some(solution) = problem.solution.as_ref().filter(|_| !given.is_empty() && problem.obstacle.is_none()) {
			let disagreement = answers::compare(self, &problem, solution, &given).unwrap_or_else(Some);
			problem.remarks.extend(disagreement.map(|what| Remark::new(Concern::Solution, what, correct_one())));
		}
		Ok(problem)
	}

	/// A checker that was written for `judge` stops the run if it misjudges. Any other only leaves its problem unmarked.
	fn with_proved(&self, checker: Checker, mut problem: Problem) -> Result<Problem> {
		let key = Digest::of(("kinds", problem.digest(), self.checker_tools(&problem).ok()));
		let known: Option<Vec<String>> = self.cache.get(key);
		let mut kinds: Vec<CheckerKind> = known.iter().flatten().filter_map(|name| CheckerKind::called(name)).collect();
		if kinds.is_empty() {
			let proved = match self.checker(&checker, &problem) {
				Ok(mut run) => {
					checker_proof::fitting_kinds(&mut run, &checker, &problem.cases)?.map_err(|fault| (fault, true))
				}
				Err(fault) => Err((fault, false)),
			};
			let is_ours =
				checker.certainty != Certainty::Stated && text::file_name(&checker.path).eq_ignore_ascii_case(OWN_NAME);
			kinds = match proved {
				Ok(kinds) => kinds,
				Err((fault, was_run)) if was_run && is_ours => return Err(fault),
				Err((fault, _)) => return Ok(Problem { obstacle: Some(fault), ..problem }),
			};
			self.cache.put(key, &kinds.iter().map(|kind| kind.name().to_string()).collect::<Vec<_>>());
		}
		if kinds.starts_with(&[CheckerKind::Testlib, CheckerKind::Hustoj]) {
			problem.remarks.push(Remark::new(Concern::Checker, two_kinds(text::path(&checker.path)), type_hustoj()));
		}
		Ok(Problem { checker: Some(Checker { kinds: vec![kinds[0]], ..checker }), ..problem })
	}
}
