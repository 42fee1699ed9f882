//! Makes a teacher's checker into one source file that another judge can call.

use super::wording;
use crate::base::Result;
use crate::model::source::{Language, Source};
use crate::problems::checker::{Checker, CheckerCode, CheckerKind};
use crate::problems::scoring::GroupRule;
use crate::problems::{Problem, TeachersProgram};

const ADAPTER: &str = include_str!("adapter.cpp");
const TESTLIB: &str = "testlib.h";

/// What a case earns when the checker gives it some of its points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Points {
	Whole,
	Partial,
}

impl Points {
	pub fn of(problem: &Problem) -> Points {
		let is_whole = problem.scoring.groups.iter().all(|group| group.rule == GroupRule::AllOrNothing);
		if problem.scoring.is_stated && !is_whole {
			Points::Partial
		} else {
			Points::Whole
		}
	}
}

pub fn of_kind(checker: &Checker, kind: CheckerKind) -> Result<&TeachersProgram> {
	match &checker.code {
		CheckerCode::Source(program) if checker.kind() == kind && program.source.language == Language::Cpp => {
			Ok(program)
		}
		_ => Err(wording::no_such_checker(checker.kind().name())),
	}
}

/// For a judge that calls it in its own way.
pub fn as_it_is(checker: &TeachersProgram) -> Result<String> {
	whole(&checker.source, &checker.headers, &mut Vec::new())
}

/// For Kattis and DOMjudge, which have their own way to call it, and no testlib.
pub fn for_kattis(checker: &TeachersProgram, points: Points) -> Result<String> {
	let source = as_it_is(checker)?;
	let may_give_some = ["points", "partially", "quitp", "_pc("].iter().any(|word| checker.source.text.contains(word));
	if includes_testlib(&source) {
		return Err(wording::needs_testlib());
	} else if points == Points::Partial && may_give_some {
		return Err(wording::no_partial_points());
	}
	Ok(format!("#define JUDGE_ADAPTER_KATTIS\n{ADAPTER}{source}"))
}

/// For Hydro and Luogu, which have testlib, and go by the words that it prints.
pub fn for_testlib_judge(checker: &TeachersProgram, points: Points) -> Result<String> {
	let headers: Vec<Source> = checker.headers.iter().filter(|header| header.name != TESTLIB).cloned().collect();
	let source = whole(&checker.source, &headers, &mut Vec::new())?;
	let partial = if points == Points::Partial { "#define JUDGE_ADAPTER_PARTIAL\n" } else { "" };
	Ok(format!("{partial}{ADAPTER}{source}"))
}

pub fn includes_testlib(source: &str) -> bool {
	source.lines().any(|line| included(line) == Some(TESTLIB))
}

fn included(line: &str) -> Option<&str> {
	let operand = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?;
	operand.split(['"', '<', '>']).nth(1)
}

/// Each header stands where it is first included. Of two with one name, the later is the nearer.
fn whole(source: &Source, headers: &[Source], written: &mut Vec<String>) -> Result<String> {
	source.bytes.as_ref().ok_or_else(|| wording::too_long(&source.name))?;
	let mut text = String::new();
	for line in source.text.lines() {
		match headers.iter().rfind(|header| included(line) == Some(&header.name)) {
			Some(header) if written.contains(&header.name) => {}
			Some(header) => {
				written.push(header.name.clone());
				text += &whole(header, headers, written)?;
			}
			None => text.extend([line, "\n"]),
		}
	}
	Ok(text)
}

#[cfg(test)]
mod tests {
	use super::*;

	fn checker(source: &str, headers: &[(&str, &str)]) -> TeachersProgram {
		let read =
			|&(name, text): &(&str, &str)| Source { name: name.into(), ..Source::new(Language::Cpp, text.into()) };
		TeachersProgram {
			path: Default::default(),
			source: read(&("", source)),
			headers: headers.iter().map(read).collect(),
		}
	}

	#[test]
	fn headers_are_written_out_once_and_testlib_only_where_it_is_lacking() {
		let headers = [("a.h", "far"), ("a.h", " # include \"a.h\"\n#include <testlib.h>\nnear"), (TESTLIB, "library")];
		let source = "#include \"a.h\"\n#include \"a.h\"\n#include <set>";
		let with_testlib = for_testlib_judge(&checker(source, &headers), Points::Whole).unwrap();
		assert!(with_testlib.ends_with("}\n\n#include <testlib.h>\nnear\n#include <set>\n"));
		let for_kattis = |checker| for_kattis(&checker, Points::Whole);
		assert!(for_kattis(checker(source, &headers)).unwrap().ends_with("}\n\nlibrary\nnear\n#include <set>\n"));
		assert!(for_kattis(checker(source, &headers[..2])).unwrap_err().contains(TESTLIB));
	}
}
