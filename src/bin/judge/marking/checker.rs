//! A teacher's checker, called as testlib's are. Its own failure is never a pupil's WA.

use crate::base::system::Exit;
use crate::base::{text, Result};
use crate::model::case::Case;
use crate::model::limits::Limits;
use crate::model::trial::Mismatch;
use crate::problems::TeachersProgram;
use crate::run::{Job, Runner};
use std::sync::Arc;
use std::time::Duration;

const LIMITS: Limits = Limits { cpu: Duration::from_secs(10), wall: Duration::from_secs(30), ..Limits::TOOL };

/// testlib's statuses for a wrong answer, a wrong format, output left over, some points, and output that ends too soon.
const REJECTING: [i32; 5] = [1, 2, 4, 7, 8];
const REJECTING_WORDS: [&str; 3] = ["wrong answer", "wrong output format", "unexpected eof"];

const NONSENSE: [&str; 2] = ["-987654321 ?\n", ""];

messages! {
	failed(path, case, how, said)
		"the checker {path} failed on case {case} ({how}), so the output cannot be marked. {said}"
		"特判程序 {path} 在测试点 {case} 上出错（{how}），无法评定这份输出。{said}"
	accepts_anything(path)
		"the checker {path} accepts any output; it must take INPUT OUTPUT ANSWER, and exit with 1 if OUTPUT is wrong"
		"特判程序 {path} 对任何输出都判为正确；它的参数应依次是输入、学生的输出和答案，输出有误时应以退出码 1 结束"
	exit_status(status) "exit status {status}" "退出码为 {status}"
	crashed() "it crashed" "异常终止"
	over_limit(seconds) "it passed a limit, such as {seconds} s" "超出了限制，例如 {seconds} 秒"
}

/// Other judges' checkers take their files in another order, or always exit with 0, and here would give everyone AC.
pub fn prove(runner: &mut Runner, checker: &TeachersProgram, cases: &[Arc<Case>]) -> Result<()> {
	if let Some(Mismatch::CheckerFailed(how)) = check(runner, checker, &cases[0], &cases[0].whole_answer()?)? {
		return Err(how);
	}
	for case in cases {
		for output in NONSENSE {
			if check(runner, checker, case, output.as_bytes())?.is_some() {
				return Ok(());
			}
		}
	}
	Err(accepts_anything(text::path(&checker.path)))
}

pub fn check(runner: &mut Runner, checker: &TeachersProgram, case: &Case, output: &[u8]) -> Result<Option<Mismatch>> {
	let (input, answer) = (case.whole_input()?, case.whole_answer()?);
	let files = [("input", input.as_bytes()), ("output", output), ("answer", &answer)];
	let job = files.into_iter().fold(Job::within(LIMITS), |job, (name, content)| job.with([name]).given(name, content));
	let finished = runner.run(&job)?;
	let said = finished.stderr.trim().lines().next().unwrap_or_default();
	let how = match finished.ending.exit {
		_ if finished.ending.excess.is_some() => over_limit(LIMITS.cpu.as_secs()),
		Exit::Status(status) => match accepts(status, said) {
			Some(is_accepted) => return Ok((!is_accepted).then(|| Mismatch::Rejected(text::shortened(said)))),
			None => exit_status(status),
		},
		Exit::Crash(_) => crashed(),
	};
	Ok(Some(Mismatch::CheckerFailed(failed(text::path(&checker.path), &case.name, how, text::shortened(said)))))
}

/// `None` if the checker itself failed. testlib's words outrank the status, since `_pc(0)` exits with 0.
/// A case is passed or not, so only the whole of its points counts.
fn accepts(status: i32, said: &str) -> Option<bool> {
	let number_after = |words: &str| {
		let rest = said.strip_prefix(words)?.trim_start_matches([' ', '(']);
		Some(rest.split([' ', ')']).next()?.parse::<f64>().ok())
	};
	match (number_after("partially correct"), number_after("points").flatten()) {
		_ if said.starts_with("FAIL") => None,
		(Some(percent), _) => Some(percent == Some(100.0)),
		(_, Some(points)) => Some(points == 1.0 || points == 100.0),
		_ if REJECTING.contains(&status) || REJECTING_WORDS.iter().any(|words| said.starts_with(words)) => Some(false),
		_ => (status == 0).then_some(true),
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn only_full_points_pass() {
		for (status, said) in [(0, ""), (0, "ok 3 numbers"), (7, "points 1.0 good"), (100, "partially correct (100)")] {
			assert_eq!(accepts(status, said), Some(true), "{said}");
		}
		let partial = [(0, "partially correct (0) no"), (50, "partially correct (50)"), (0, "points 0.5"), (7, "")];
		for (status, said) in partial.into_iter().chain([(1, ""), (0, "wrong answer 1st differs")]) {
			assert_eq!(accepts(status, said), Some(false), "{said}");
		}
		assert_eq!([accepts(3, ""), accepts(0, "FAIL no answer")], [None, None]);
	}
}
