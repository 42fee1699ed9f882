//! A teacher's checker, called as testlib's are. Its own failure is an error, and never a pupil's WA.

use crate::base::system::Exit;
use crate::base::{text, Result};
use crate::build::{Build, Builder, Program, Recipe, Refusal};
use crate::model::limits::{Allowance, Channel, Limits};
use crate::model::trial::{Case, Objection};
use crate::problems::Checker;
use crate::run::{Job, Runner};
use std::sync::Arc;
use std::time::Duration;

const LIMITS: Limits = Limits { cpu: Duration::from_secs(10), wall: Duration::from_secs(30), ..Limits::TOOL };

/// testlib's statuses for a wrong answer, a wrong format, output left over, and output that ends too soon.
const REJECTING: [i32; 4] = [1, 2, 4, 8];
const POINTS: i32 = 7;

const NONSENSE: [&str; 2] = ["-987654321 ?\n", ""];

messages! {
	does_not_compile(path, errors) "the checker {path} does not compile:\n{errors}" "特判程序 {path} 无法编译：\n{errors}"
	failed(path, case, how, said)
		"the checker {path} failed on case {case} ({how}), so the output cannot be marked:\n{said}"
		"特判程序 {path} 在测试点 {case} 上出错（{how}），无法评定这份输出：\n{said}"
	accepts_anything(path)
		"the checker {path} accepts any output; it must take INPUT OUTPUT ANSWER, and exit with 1 if OUTPUT is wrong"
		"特判程序 {path} 对任何输出都判为正确；它的参数应依次是输入、学生的输出和答案，输出有误时应以退出码 1 结束"
	exit_status(status) "exit status {status}" "退出码为 {status}"
	crashed() "it crashed" "异常终止"
	over_limit(seconds) "it passed a limit, such as {seconds} s" "超出了限制，例如 {seconds} 秒"
}

pub fn build(builder: &Builder, checker: &Checker) -> Result<Box<Program>> {
	let recipe = Recipe { headers: checker.headers.clone(), ..Recipe::for_marks(Channel::Standard, Allowance::USUAL) };
	let errors = match builder.build(&checker.source, &recipe)? {
		Build::Ready(program) => return Ok(program),
		Build::Failed(Refusal::Errors(errors)) => errors,
		Build::Failed(_) => Vec::new(),
	};
	let located = errors.iter().map(|error| format!("{}: {}\n", error.line.unwrap_or(0), error.text));
	Err(does_not_compile(text::path(&checker.path), text::excerpt(&located.collect::<String>(), 5)))
}

/// Other judges' checkers take their files in another order, or always exit with 0, and here would give everyone AC.
pub fn prove(runner: &mut Runner, checker: &Checker, cases: &[Arc<Case>]) -> Result<()> {
	let mut accepts = |case: &Case, output: &&str| matches!(object(runner, checker, case, output.as_bytes()), Ok(None));
	match cases.iter().all(|case| NONSENSE.iter().all(|output| accepts(case, output))) {
		true => Err(accepts_anything(text::path(&checker.path))),
		false => Ok(()),
	}
}

pub fn object(runner: &mut Runner, checker: &Checker, case: &Case, output: &[u8]) -> Result<Option<Objection>> {
	let files = [("input", case.input.as_bytes()), ("output", output), ("answer", case.answer.as_bytes())];
	let job = files.into_iter().fold(Job::within(LIMITS), |job, (name, content)| job.with([name]).given(name, content));
	let finished = runner.run(&job)?;
	let said = finished.stderr.trim();
	let rejected = || Some(Objection::Rejected(text::shortened(said.lines().next().unwrap_or_default())));
	let how = match finished.ending.exit {
		_ if finished.ending.excess.is_some() => over_limit(LIMITS.cpu.as_secs()),
		Exit::Status(status) if said.starts_with("FAIL") => exit_status(status),
		Exit::Status(0) => return Ok(None),
		Exit::Status(status) if REJECTING.contains(&status) => return Ok(rejected()),
		// A case is passed or not, so only the whole of its points counts.
		Exit::Status(POINTS) => return Ok(rejected().filter(|_| !has_full_points(said))),
		Exit::Status(status) => exit_status(status),
		Exit::Crash(_) => crashed(),
	};
	Err(failed(text::path(&checker.path), &case.name, how, text::excerpt(said, 3)))
}

fn has_full_points(said: &str) -> bool {
	said.strip_prefix("points").and_then(|rest| rest.split_whitespace().next()?.parse().ok()) == Some(1.0)
}
