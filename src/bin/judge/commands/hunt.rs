//! `judge hunt`: the smallest input that one program gets wrong.

use super::options::Options;
use super::subject::{self, Subject};
use super::{outputs, Status};
use crate::base::{console, text, Result};
use crate::build::{Build, Program};
use crate::diagnosis::{self, Depth, Diagnosis, Hunter};
use crate::marking::{Marker, Outcome, Supply};
use crate::model::trial::Trial;
use crate::problems::{Problem, Purpose, Request};
use crate::report::{self, plain, program, wording};

messages! {
	cannot_hunt(count)
		"the program passes the saved cases ({count}), but there is nothing to hunt with. The problem's folder needs both a right program, std.cpp, and format.txt or gen.cpp"
		"程序通过了现有的测试点（{count} 个），但无法继续对拍。题目文件夹里既要有正确的程序 std.cpp，也要有 format.txt 或 gen.cpp"
	no_answers()
		"the solution gave no answer to any input that was made: it failed, or was too slow"
		"标程对生成的输入都没有给出答案：它运行出错，或者太慢"
}

struct Hunt {
	found: Option<Quarry>,
	tried: usize,
}

struct Quarry {
	smallest: Trial,
	/// On the problem's cases.
	surveyed: Vec<Trial>,
	witnesses: Vec<Trial>,
}

pub fn run(options: &Options) -> Result<Status> {
	let mut options = options.clone();
	options.problems = Request { purpose: Purpose::Hunt, ..options.problems };
	let options = &options;
	let save = options.save.as_deref().map(outputs::checked).transpose()?;
	subject::with(options, |Subject { source, problem, marker }| {
		let name = text::printable(&source.name);
		let build = marker.build(source, problem)?;
		let program = match &*build {
			Build::Ready(program) => program,
			Build::Failed(build_error) => {
				let errors = program::build_error(
					source,
					&name,
					problem,
					build_error,
					&diagnosis::of_build_error(source, build_error),
				);
				return Err(Outcome::refused(build_error.clone()).obstacle.unwrap_or_else(|| plain::terminal(&errors)));
			}
		};
		let (found, tried) = match hunt(marker, problem, program, options.seed)? {
			Hunt { found: Some(found), tried } => (found, tried),
			Hunt { tried, .. } => return console::say(&wording::nothing_found(tried)).map(|()| Status::Passed),
		};
		let widened = &problem.with_cases_of(&found.witnesses);
		let trials = [found.surveyed, found.witnesses].concat();
		let Diagnosis { failure, hints } = diagnosis::explained(
			marker,
			source,
			widened,
			program,
			trials,
			Some(found.smallest.clone()),
			Depth::Thorough,
		)?;
		let failure = failure.unwrap_or(found.smallest);
		console::say(&plain::terminal(&program::failure(wording::smallest_found(tried), &name, problem, &failure)))?;
		if let Some(save) = save {
			save.replace(&failure.case.whole_input()?)?;
			console::say(&format!("\n{}", wording::saved(text::path(&save.path))))?;
		}
		if !hints.is_empty() {
			console::say(&format!("\n{}", plain::terminal(&report::hints(source, widened, &hints, options.edits))))?;
		}
		Ok(Status::Failed)
	})
}

fn hunt(marker: &Marker, problem: &Problem, program: &Program, seed: u64) -> Result<Hunt> {
	let mut tester = marker.tester(program, problem)?;
	let surveyed = diagnosis::survey(&mut tester)?;
	Outcome::of(&surveyed).obstacle.map_or(Ok(()), Err)?;
	let (first, tried) = (diagnosis::smallest_failure(problem, &surveyed).cloned(), surveyed.len());
	let mut hunter = match Supply::open_for_hunt(marker, problem)? {
		Some(supply) => Hunter::new(tester, supply, seed),
		None => {
			let smallest = first.ok_or_else(|| cannot_hunt(tried))?;
			return Ok(Hunt { found: Some(Quarry { smallest, surveyed, witnesses: Vec::new() }), tried });
		}
	};
	let mut found = None;
	if let Some(first) = first.map_or_else(|| hunter.search(), |first| Ok(Some(first)))? {
		let smallest = hunter.minimised(&first)?;
		let witnesses = if problem.is_built_in() { Vec::new() } else { hunter.witnesses()? };
		found = Some(Quarry { smallest, surveyed, witnesses });
	}
	match hunter.supply.repetition() {
		Some(repetition) if found.is_none() => Err(repetition),
		None if found.is_none() && hunter.tried == 0 => Err(no_answers()),
		repetition => {
			repetition.iter().for_each(|repetition| console::warn(repetition));
			Ok(Hunt { found, tried: tried + hunter.tried })
		}
	}
}
