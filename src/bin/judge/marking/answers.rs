//! Runs the teacher's own program for the answers that the cases lack, and compares it with those that they have.

use super::Marker;
use crate::base::digest::Digest;
use crate::base::system::Exit;
use crate::base::{files, locked, text, Result};
use crate::build::Program;
use crate::model::case::{Case, CaseFiles};
use crate::model::limits::Limits;
use crate::problems::{Problem, TeachersProgram};
use crate::run::Job;
use std::sync::Arc;

messages! {
	failed(path, case, how)
		"{path} fails on case {case} ({how}), so that case has no answer; fix the program, or add the answer"
		"标程 {path} 在测试点 {case} 上出错（{how}），无法生成答案；请修改标程，或补上答案文件"
	exit_status(status) "exit status {status}" "退出码为 {status}"
	crashed() "it crashed" "异常终止"
	over_limit() "it passed the limit on time, memory or output" "超出了时间、内存或输出限制"
	prints_nothing(path)
		"{path} prints nothing on any case; if it uses files, set their name in the column 'file' of the table of problems"
		"标程 {path} 在所有测试点上都没有输出；如果它读写文件，请在题目表的 file 一栏填写文件名"
	disagrees(path, cases)
		"{path} does not give the answer of these cases: {cases}. The answer files are used" "标程 {path} 在这些测试点上与答案文件不一致：{cases}。评测以答案文件为准"
}

/// The same cases, all with answers.
pub fn generate(marker: &Marker, problem: &Problem, solution: &TeachersProgram) -> Result<Vec<Arc<Case>>> {
	let folder = marker.workspace.folder()?;
	let mut cases = problem.cases.clone();
	let circumstances =
		(solution.digest(), marker.builder.identity(solution.source.language)?, problem.settings.allowance);
	for (at, case) in cases.iter_mut().enumerate().filter(|(_, case)| case.lacks_answer()) {
		let key = Digest::of(("answer", circumstances, problem.files_or_usual(), case.digest));
		let answer: Vec<u8> = match marker.cache.get(key) {
			Some(answer) => answer,
			None => {
				let program = &marker.build_teachers(solution, problem)?;
				let answer = run(marker, problem, program, case)?;
				let answer = answer.map_err(|how| failed(text::path(&solution.path), &case.name, how))?;
				marker.cache.put(key, &answer);
				answer
			}
		};
		folder.write(&at.to_string(), &answer)?;
		let files = case.files.clone().expect("only a case with files lacks its answer");
		*case = Arc::new(Case::read(
			&case.name,
			CaseFiles { answer: Some(folder.path().join(at.to_string())), ..files },
			case.terms,
		)?);
	}
	if problem.checker.is_none() && cases.iter().all(|case| case.answer.is_empty()) {
		return Err(prints_nothing(text::path(&solution.path)));
	}
	locked(&marker.folders).push(folder);
	Ok(cases)
}

/// The program may use the standard streams or the problem's files, whichever the pupils must use.
/// The inner error says how it failed.
fn run(marker: &Marker, problem: &Problem, program: &Program, case: &Case) -> Result<Result<Vec<u8>>> {
	let (input, allowance) = (case.whole_input()?, problem.settings.allowance);
	let limits = Limits { cpu: Limits::TOOL.cpu.max(allowance.time), stack: allowance.stack(), ..Limits::TOOL };
	let limits = Limits { wall: 2 * limits.cpu, memory: limits.memory.max(allowance.memory), ..limits };
	let mut runner = marker.workspace.runner(program.launch.clone())?;
	let files = problem.files_or_usual();
	let job = Job { input: &input, ..Job::within(limits) };
	let finished = runner.run(&job.given(&files.input.unwrap_or_default(), &input))?;
	Ok(match finished.ending.exit {
		_ if finished.ending.excess.is_some() => Err(over_limit()),
		Exit::Status(0) => {
			runner.file(&files.output.unwrap_or_default()).map_or(Ok(finished.stdout), |path| files::read(&path))
		}
		Exit::Status(status) => Err(exit_status(status)),
		Exit::Crash(_) => Err(crashed()),
	})
}

/// A warning, if the program fails any of these cases, whose answers were given.
pub fn compare(
	marker: &Marker,
	problem: &Problem,
	solution: &TeachersProgram,
	given: &[Arc<Case>],
) -> Result<Option<String>> {
	let key = marker.key(&solution.source, problem, ("comparison", solution.digest()))?;
	let known: Option<Vec<String>> = marker.cache.get(key);
	let mut failed = known.clone().unwrap_or_default();
	if known.is_none() {
		let program = match marker.build_teachers(solution, problem) {
			Ok(program) => program,
			Err(fault) => return Ok(Some(fault)),
		};
		let (mut tester, mut is_certain) = (marker.tester(&program, problem)?, true);
		for case in given {
			let output = run(marker, problem, &program, case)?;
			is_certain &= output != Err(over_limit());
			if output.map_or(Ok(true), |output| tester.check(case, &output, None).map(|it| it.mismatch.is_some()))? {
				failed.push(case.name.clone());
			}
			if !is_certain {
				break;
			}
		}
		if is_certain {
			marker.cache.put(key, &failed);
		}
	}
	Ok((!failed.is_empty()).then(|| disagrees(text::path(&solution.path), text::shortened(&failed.join(", ")))))
}
