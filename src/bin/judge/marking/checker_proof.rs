//! Finds a checker's kind, and proves that it works, by trying it on the teacher's own answers and on nonsense.

use super::checker::CheckerRun;
use crate::base::{text, Result};
use crate::model::case::Case;
use crate::model::trial::Mismatch;
use crate::problems::checker::{Certainty, Checker, CheckerKind};
use std::sync::Arc;

const NONSENSE: [&str; 2] = ["-987654321 ?\n", ""];

messages! {
	accepts_anything(path)
		"the checker {path} accepts any output; it must take INPUT OUTPUT ANSWER, and exit with 1 if OUTPUT is wrong"
		"特判程序 {path} 对任何输出都判为正确；它的参数应依次是输入、学生的输出和答案，输出有误时应以退出码 1 结束"
	rejects_answer(path, case, said, kind)
		"the checker {path} rejects your own answer to case {case} ('{said}'). Correct it; or, if the answer files are not meant to pass, type its kind under checker in the table of problems, such as {kind}"
		"特判程序 {path} 认为测试点 {case} 的标准答案有误（“{said}”）。请修改它；如果答案文件本来就不是完整的输出，请在题目表的 checker 一栏填写它的类型，例如 {kind}"
}

/// What nonsense did, the least telling first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Resistance {
	None,
	/// The checker only broke down.
	Failure,
	Rejection,
}

/// The kinds as which it works, the likeliest first. The inner error says why it does not work as the likeliest.
pub fn fitting_kinds(run: &mut CheckerRun, checker: &Checker, cases: &[Arc<Case>]) -> Result<Result<Vec<CheckerKind>>> {
	let (mut fitting, mut first) = (Vec::new(), None);
	// With no answer to try it on, any kind that rejects nonsense would seem to fit.
	let has_answers = cases.iter().any(|case| !case.answer.is_empty());
	for &kind in if has_answers { &checker.kinds[..] } else { &checker.kinds[..1] } {
		run.kind = kind;
		let result = match own_answers_fault(run, checker, cases)? {
			Some(fault) => Err(fault),
			None => Ok(resistance(run, cases)?),
		};
		fitting.extend((result == Ok(Resistance::Rejection)).then_some(kind));
		first.get_or_insert(result);
		if !fitting.is_empty() && checker.certainty != Certainty::Unknown {
			break;
		}
	}
	Ok(match first {
		_ if !fitting.is_empty() => Ok(fitting),
		Some(Ok(Resistance::Failure)) => Ok(vec![checker.kind()]),
		Some(Err(fault)) => Err(fault),
		_ => Err(accepts_anything(text::path(&checker.path))),
	})
}

fn own_answers_fault(run: &mut CheckerRun, checker: &Checker, cases: &[Arc<Case>]) -> Result<Option<String>> {
	for case in cases.iter().filter(|case| !case.answer.is_empty() && checker.certainty != Certainty::Typed) {
		match run.check(case, &case.whole_answer()?)?.mismatch {
			None => {}
			Some(Mismatch::Rejected(said)) => {
				return Ok(Some(rejects_answer(text::path(&checker.path), &case.name, said, run.kind.name())))
			}
			Some(Mismatch::CheckerFailed(how)) => return Ok(Some(how)),
			Some(_) => unreachable!("a checker compares nothing"),
		}
	}
	Ok(None)
}

fn resistance(run: &mut CheckerRun, cases: &[Arc<Case>]) -> Result<Resistance> {
	let mut most = Resistance::None;
	for case in cases {
		for output in NONSENSE {
			match run.check(case, output.as_bytes())?.mismatch {
				Some(Mismatch::CheckerFailed(_)) => most = Resistance::Failure,
				Some(_) => return Ok(Resistance::Rejection),
				None => {}
			}
		}
	}
	Ok(most)
}
