//! Runs a C or C++ program under the sanitizers, and reads their first report.

use super::Hint;
use crate::base::system::{Crash, Exit};
use crate::base::Result;
use crate::build::{Build, Profile, Program, Recipe};
use crate::edits::variables;
use crate::marking::{Marker, Tester};
use crate::model::case::Case;
use crate::model::cause::*;
use crate::model::outline::Outline;
use crate::model::source::Source;
use crate::model::tokens::{Kind, Token};
use crate::model::trial::Trial;
use std::sync::Arc;
use std::time::Duration;

/// Enough to fill the stack. A run that takes longer has shown nothing.
const TIME: Duration = Duration::from_millis(800);
const AT_EACH_END: usize = 4;
const BETWEEN_THE_ENDS: usize = 8;

/// `None` for another language, or a compiler with no sanitizers at all.
pub fn build(marker: &Marker, source: &Source, recipe: &Recipe) -> Result<Option<Box<Program>>> {
	for profile in [Profile::Sanitized, Profile::Trapping].into_iter().filter(|_| source.language.is_c_family()) {
		if let Build::Ready(program) = marker.builder.build(source, &recipe.with_profile(profile))? {
			return Ok(Some(program));
		}
	}
	Ok(None)
}

/// A sanitized run takes ten times as long to start. Of cases in order of size, the two ends show most.
pub fn spread(cases: Vec<Arc<Case>>) -> Vec<Arc<Case>> {
	let (count, step) = (cases.len(), cases.len() / BETWEEN_THE_ENDS + 1);
	let is_wanted = |at: usize| at < AT_EACH_END || count - at <= AT_EACH_END || at % step == 0;
	cases.into_iter().enumerate().filter(|(at, _)| is_wanted(*at)).map(|(_, case)| case).collect()
}

pub fn first_finding<'a>(
	tester: &mut Tester,
	outline: &Outline,
	cases: impl IntoIterator<Item = &'a Arc<Case>>,
) -> Result<Option<Hint>> {
	first_finding_within(TIME, tester, outline, cases)
}

pub fn first_finding_within<'a>(
	time: Duration,
	tester: &mut Tester,
	outline: &Outline,
	cases: impl IntoIterator<Item = &'a Arc<Case>>,
) -> Result<Option<Hint>> {
	for case in cases {
		let trial = tester.run_within(case, time)?;
		if let Some(finding) = of_trial(tester.program.recipe.profile, outline, &trial) {
			return Ok(Some(finding));
		}
	}
	Ok(None)
}

fn of_trial(profile: Profile, outline: &Outline, trial: &Trial) -> Option<Hint> {
	match trial.ending.exit {
		Exit::Status(0) => None,
		Exit::Crash(Crash::IllegalInstruction) if profile == Profile::Trapping => {
			Some(Hint::at(None, &UNDEFINED).saying(&TRAPPED))
		}
		_ => of_undefined_behaviour(outline, &trial.stderr).or_else(|| of_bad_address(outline, &trial.stderr)),
	}
}

/// The line and the column that follow the first mention of the source.
fn place(outline: &Outline, text: &str) -> Option<(usize, usize)> {
	let rest = text.split_once(&(outline.source.language.main_file() + ":"))?.1;
	let mut numbers = rest.split(|letter: char| !letter.is_ascii_digit()).map(str::parse);
	Some((numbers.next()?.ok()?, numbers.next().and_then(|column| column.ok()).unwrap_or(0)))
}

/// `main.cpp:9:14: runtime error: index 7 out of bounds for type 'int [6][6]'`
fn of_undefined_behaviour(outline: &Outline, stderr: &str) -> Option<Hint> {
	let (location, said) = stderr.lines().find_map(|line| line.split_once(": runtime error: "))?;
	let place = place(outline, location);
	let line = place.map(|(line, _)| line);
	let index = || {
		let index = said.strip_prefix("index ")?.split(' ').next()?;
		let length: u64 = said.split(['[', ']']).nth(1)?.parse().ok()?;
		let hint = Hint::at(line, &OUTSIDE_ARRAY).with([index]).with([length, length.saturating_sub(1)]);
		Some(match place.and_then(|(line, column)| array_at(outline, line, column)) {
			Some(array) => Hint {
				other_line: Some(array.line),
				..hint.with([array.text]).with([array.line]).saying(&INDEX_OF_NAMED)
			},
			None => hint.saying(&INDEX),
		})
	};
	let cause = match said {
		_ if said.contains("reached the end of a value-returning") => &NO_RETURN,
		_ if said.contains("integer overflow") => &OVERFLOW,
		_ if said.contains("division by zero") => &DIVISION_BY_ZERO,
		_ if said.contains("null pointer") || said.contains("misaligned") => &BAD_POINTER,
		_ if said.contains("insufficient space") || said.starts_with("index ") => &OUTSIDE_ARRAY,
		_ => &UNDEFINED,
	};
	index().or_else(|| Some(Hint::at(line, cause).with([said])))
}

/// A report of a sanitizer that could not even start has no frame in the source, and so is no finding.
fn of_bad_address(outline: &Outline, stderr: &str) -> Option<Hint> {
	let report = stderr.split_once("ERROR: AddressSanitizer: ")?.1;
	let mut lines =
		report.lines().filter(|line| line.trim_start().starts_with('#')).filter_map(|frame| place(outline, frame));
	let kind = report.split(' ').next()?;
	// Where the stack happened to run out says nothing, but the call above it recurs.
	let (line, _) = lines.nth(usize::from(kind == "stack-overflow"))?;
	let cause = match kind {
		"stack-overflow" => outline.recursive_functions().next().map(|_| &TOO_DEEP)?,
		"FPE" => &DIVISION_BY_ZERO,
		"ABRT" if stderr.contains("this->size()") || stderr.contains("__pos <") || stderr.contains("out_of_range") => {
			&OUTSIDE_ARRAY
		}
		"SEGV" => &BAD_POINTER,
		_ if kind.ends_with("-buffer-overflow") || kind.ends_with("-buffer-underflow") => &OUTSIDE_ARRAY,
		_ => return None,
	};
	let overflowed = overflowed_array(outline, report).filter(|_| *cause == OUTSIDE_ARRAY);
	Some(match overflowed {
		Some(at) => {
			let declared: String = (at..outline.past_subscripts(at)).map(|at| outline.text(at)).collect();
			let hint = Hint::at(line, cause).with([outline.text(at), &declared]).with([outline.tokens[at].line]);
			Hint { other_line: Some(outline.tokens[at].line), ..hint.saying(&PAST_THE_END) }
		}
		None => Hint::at(line, cause),
	})
}

/// Where the array is declared whose end the report says was passed, as by `scanf("%s")`.
fn overflowed_array(outline: &Outline, report: &str) -> Option<usize> {
	let phrases = ["overflows this variable", "to the right of global variable", "after global variable"];
	let said = report.lines().find(|line| phrases.iter().any(|phrase| line.contains(phrase)))?;
	let name = said.split('\'').nth(1)?;
	let arrays = variables::declared(outline).into_iter().filter(|it| it.name == name && it.dimensions > 0);
	match arrays.collect::<Vec<_>>()[..] {
		[ref only] => Some(only.at),
		_ => None,
	}
}

/// The declaration of the array whose subscripts lie most closely round this column.
fn array_at<'a>(outline: &Outline<'a>, line: usize, column: usize) -> Option<Token<'a>> {
	let line_start: usize = outline.source.text.split_inclusive('\n').take(line - 1).map(str::len).sum();
	let offset = line_start + column.checked_sub(1)?;
	let covers = |&at: &usize| {
		let last = outline.past_subscripts(at) - 1;
		outline.is(at, Kind::Word)
			&& last > at
			&& (outline.tokens[at].start..=outline.tokens[last].start).contains(&offset)
	};
	let at = (0..outline.tokens.len()).rfind(covers)?;
	let name = outline.text(at);
	let is_it = |variable: &variables::Variable| variable.name == name && variable.scope.contains(&at);
	let declaration = variables::declared(outline).into_iter().rfind(is_it)?;
	Some(outline.tokens[declaration.at])
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::model::source::Language;

	#[test]
	fn a_report_is_tied_to_its_array() {
		let source =
			Source::new(Language::Cpp, "int a[9];\nint b[6][6];\nint f() { return a[1] + b[a[0]][7]; }".into());
		let said = "main.cpp:3:34: runtime error: index 7 out of bounds for type 'int [6]'";
		let hint = of_undefined_behaviour(&Outline::of(&source), said).unwrap();
		assert_eq!((hint.line, hint.other_line, hint.words.join(" ")), (Some(3), Some(2), "7 6 5 b 2".into()));
		assert_eq!(of_bad_address(&Outline::of(&source), "ERROR: AddressSanitizer: failed to allocate"), None);
	}
}
