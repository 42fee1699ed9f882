//! Calls a teacher's checker as its own tool would. Its failure is never a pupil's WA.

use crate::base::system::Exit;
use crate::base::{files, text, Result};
use crate::build::Program;
use crate::model::case::Case;
use crate::model::limits::Limits;
use crate::model::score::Score;
use crate::model::streams::Streams;
use crate::model::trial::Mismatch;
use crate::problems::checker::{Checker, CheckerKind};
use crate::problems::Problem;
use crate::run::{Finished, Job, Runner, Workspace};
use std::sync::Arc;
use std::time::Duration;

const LIMITS: Limits = Limits { cpu: Duration::from_secs(10), wall: Duration::from_secs(30), ..Limits::TOOL };

/// testlib's statuses for a wrong answer, a wrong format, output left over, some points, and output that ends too soon.
const REJECTING: [i32; 5] = [1, 2, 4, 7, 8];
const REJECTING_WORDS: [&str; 3] = ["wrong answer", "wrong output format", "unexpected eof"];

/// Among the arguments, this stands for the case's full score.
const FULL: &str = "FULL";

messages! {
	failed(path, case, how, said)
		"the checker {path} failed on case {case} ({how}), so the output cannot be marked. {said}"
		"特判程序 {path} 在测试点 {case} 上出错（{how}），无法评定这份输出。{said}"
	exit_status(status) "exit status {status}" "退出码为 {status}"
	crashed() "it crashed" "异常终止"
	over_limit(seconds) "it passed a limit, such as {seconds} s" "超出了限制，例如 {seconds} 秒"
}

pub struct Judgement {
	pub share: f64,
	/// `None` if the output is right.
	pub mismatch: Option<Mismatch>,
}

/// How one kind of checker is called, and where it answers.
struct Protocol {
	arguments: &'static [&'static str],
	/// The file in which it writes a number.
	score: Option<&'static str>,
	/// The file in which it explains itself, in place of stderr.
	message: Option<&'static str>,
	/// The share of the case that was earned. `None` if the checker itself failed.
	share: fn(&CheckerReply) -> Option<f64>,
}

#[derive(Default)]
struct CheckerReply {
	status: i32,
	/// The first line of its message.
	said: String,
	/// From its file, or else from stdout.
	number: Option<f64>,
	full: f64,
}

pub struct CheckerRun<'a> {
	pub kind: CheckerKind,
	checker: &'a Checker,
	problem: &'a Problem,
	runner: Runner<'a>,
	/// Kept for as long as its runner.
	_program: Arc<Program>,
}

fn protocol(kind: CheckerKind) -> Protocol {
	let plain = |arguments, share| Protocol { arguments, score: None, message: None, share };
	let by_status: fn(&CheckerReply) -> _ = |reply| Some(if reply.status == 0 { 1.0 } else { 0.0 });
	let in_points: fn(&CheckerReply) -> _ = |reply| Some(reply.number.filter(|_| reply.status == 0)? / reply.full);
	match kind {
		CheckerKind::Testlib => plain(&["input", "output", "answer"], |reply| by_testlibs_words(reply, None)),
		CheckerKind::Polygon => {
			plain(&["input", "output", "answer"], |reply| by_testlibs_words(reply, Some(reply.full)))
		}
		CheckerKind::Hustoj => plain(&["input", "answer", "output"], by_status),
		CheckerKind::Upj => plain(&["input", "answer", "output"], |reply| Some(f64::from(reply.status) / 100.0)),
		CheckerKind::Qduoj => plain(&["input", "output"], by_status),
		CheckerKind::Syzoj => plain(&[], |reply| Some(reply.number.filter(|_| reply.status == 0)? / 100.0)),
		CheckerKind::Lemon => Protocol {
			arguments: &["input", "output", "answer", FULL, "score", "message"],
			score: Some("score"),
			message: Some("message"),
			share: in_points,
		},
		CheckerKind::Cena => Protocol {
			arguments: &[FULL, "answer"],
			score: Some("score.log"),
			message: Some("report.log"),
			share: in_points,
		},
		CheckerKind::Kattis => Protocol {
			arguments: &["input", "answer", "feedback/"],
			score: Some("feedback/score.txt"),
			message: Some("feedback/judgemessage.txt"),
			share: |reply| match reply.status {
				42 => Some(reply.number.map_or(1.0, |points| points / reply.full)),
				43 => Some(0.0),
				_ => None,
			},
		},
	}
}

/// testlib's words outrank the status, since `_pc(0)` exits with 0. `points` are out of `full`, or else are a share
/// or a percentage.
fn by_testlibs_words(CheckerReply { status, said, .. }: &CheckerReply, full: Option<f64>) -> Option<f64> {
	let number_after = |words: &str| {
		let rest = said.strip_prefix(words)?.trim_start_matches([' ', '(']);
		Some(rest.split([' ', ')']).next()?.parse::<f64>().ok())
	};
	match (number_after("partially correct"), number_after("points").flatten()) {
		_ if said.starts_with("FAIL") => None,
		(Some(percent), _) => Some(percent.unwrap_or(0.0) / 100.0),
		(_, Some(points)) => Some(points / full.unwrap_or(if points > 1.0 { 100.0 } else { 1.0 })),
		_ if REJECTING.contains(status) || REJECTING_WORDS.iter().any(|words| said.starts_with(words)) => Some(0.0),
		_ => (*status == 0).then_some(1.0),
	}
}

impl Judgement {
	pub fn of(mismatch: Option<Mismatch>) -> Judgement {
		Judgement { share: if mismatch.is_none() { 1.0 } else { 0.0 }, mismatch }
	}
}

impl<'a> CheckerRun<'a> {
	pub fn open(
		workspace: &'a Workspace,
		problem: &'a Problem,
		checker: &'a Checker,
		program: Arc<Program>,
	) -> Result<Self> {
		let runner = workspace.runner(program.launch.clone())?;
		Ok(CheckerRun { kind: checker.kind(), checker, problem, runner, _program: program })
	}

	pub fn check(&mut self, case: &Case, output: &[u8]) -> Result<Judgement> {
		let protocol = protocol(self.kind);
		let full = case.terms.points.filter(|&points| points > 0.0).unwrap_or(Score::USUAL.points());
		let finished = self.run(&protocol, case, output, full)?;
		let mut reply = CheckerReply { full, ..self.reply(&protocol, &finished) };
		let how = match finished.ending.exit {
			_ if finished.ending.excess.is_some() => over_limit(LIMITS.cpu.as_secs()),
			Exit::Crash(_) => crashed(),
			Exit::Status(status) => {
				reply.status = status;
				match (protocol.share)(&reply).filter(|share| *share >= 0.0) {
					Some(share) if share >= 1.0 => return Ok(Judgement::of(None)),
					Some(share) => return Ok(Judgement { share, mismatch: Some(Mismatch::Rejected(reply.said)) }),
					None => exit_status(status),
				}
			}
		};
		let fault = failed(text::path(&self.checker.path), &case.name, how, reply.said);
		Ok(Judgement::of(Some(Mismatch::CheckerFailed(fault))))
	}

	fn run(&mut self, protocol: &Protocol, case: &Case, output: &[u8], full: f64) -> Result<Finished> {
		let (input, answer) = (case.whole_input()?, case.whole_answer()?);
		let argument = |word: &&str| if *word == FULL { full.to_string() } else { word.to_string() };
		let job = Job::within(LIMITS).with(protocol.arguments.iter().map(argument)).given("answer", &answer);
		let job = match self.kind {
			CheckerKind::Syzoj => job.given("input", &input).given("user_out", output).given("code", &[]),
			CheckerKind::Kattis => Job { input: output, ..job }
				.with(&self.checker.flags)
				.given("input", &input)
				.given("feedback/.empty", &[]),
			CheckerKind::Cena => {
				let Streams { input: own_input, output: own_output } = self.problem.files_or_usual();
				job.given(&own_input.unwrap_or_default(), &input).given(&own_output.unwrap_or_default(), output)
			}
			_ => job.given("input", &input).given("output", output),
		};
		self.runner.run(&job)
	}

	fn reply(&self, protocol: &Protocol, finished: &Finished) -> CheckerReply {
		let content = |name: &str| Some(text::clean(&files::read(&self.runner.file(name)?).ok()?));
		let message = protocol.message.and_then(content).unwrap_or_else(|| finished.stderr.clone());
		let score = protocol.score.map_or_else(|| Some(text::clean(&finished.stdout)), content);
		CheckerReply {
			said: text::shortened(message.trim().lines().next().unwrap_or_default()),
			number: score.and_then(|score| score.split_whitespace().next()?.parse().ok()),
			..CheckerReply::default()
		}
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn testlibs_outcomes_are_as_the_table_says() {
		let rows =
			include_str!("../../../../tests/data/checker_outcomes.tsv").lines().filter(|row| !row.starts_with('#'));
		let mut count = 0;
		for row in rows {
			let cells: Vec<&str> = row.split('\t').collect();
			let reply =
				CheckerReply { status: cells[0].parse().unwrap(), said: cells[1].into(), ..CheckerReply::default() };
			assert_eq!(by_testlibs_words(&reply, None), cells[2].parse().ok(), "{row}");
			count += 1;
		}
		assert!(count > 10);
	}
}
