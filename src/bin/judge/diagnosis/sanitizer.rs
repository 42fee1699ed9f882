//! Runs a C or C++ program under the sanitizers, and reads their first report.

use super::hint::Array;
use super::{variables, Undefined};
use crate::base::system::{Crash, Exit};
use crate::base::Result;
use crate::build::{Build, Profile, Program, Recipe};
use crate::marking::{Examiner, Marker};
use crate::model::outline::Outline;
use crate::model::source::Source;
use crate::model::tokens::Kind;
use crate::model::trial::{Case, Trial};
use std::sync::Arc;
use std::time::Duration;

/// Enough to fill the stack. A run that takes longer has shown nothing.
const TIME: Duration = Duration::from_millis(800);

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Finding {
	pub line: Option<usize>,
	pub what: Undefined,
}

/// `None` for another language, or a compiler with no sanitizers at all.
pub fn build(marker: &Marker, source: &Source, recipe: &Recipe) -> Result<Option<Box<Program>>> {
	for profile in [Profile::Sanitized, Profile::Trapping].into_iter().filter(|_| source.language.is_c_family()) {
		if let Build::Ready(program) = marker.builder.build(source, &recipe.with_profile(profile))? {
			return Ok(Some(program));
		}
	}
	Ok(None)
}

pub fn first_finding<'a>(
	examiner: &mut Examiner,
	outline: &Outline,
	cases: impl IntoIterator<Item = &'a Arc<Case>>,
) -> Result<Option<Finding>> {
	for case in cases {
		let trial = examiner.glance_for(case, TIME)?;
		if let Some(finding) = of_trial(examiner.program.recipe.profile, outline, &trial) {
			return Ok(Some(finding));
		}
	}
	Ok(None)
}

pub fn of_trial(profile: Profile, outline: &Outline, trial: &Trial) -> Option<Finding> {
	match trial.ending.exit {
		Exit::Status(0) => None,
		Exit::Crash(Crash::IllegalInstruction) if profile == Profile::Trapping => {
			Some(Finding { line: None, what: Undefined::Trapped })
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
fn of_undefined_behaviour(outline: &Outline, stderr: &str) -> Option<Finding> {
	let (location, said) = stderr.lines().find_map(|line| line.split_once(": runtime error: "))?;
	let place = place(outline, location);
	let index = || {
		let index = said.strip_prefix("index ")?.split(' ').next()?.parse().ok()?;
		let length = said.split(['[', ']']).nth(1)?.parse().ok();
		let array = place.and_then(|(line, column)| array_at(outline, line, column));
		Some(length.map_or(Undefined::OutsideArray(array.clone()), |length| Undefined::Index { index, length, array }))
	};
	let what = index().unwrap_or_else(|| match said {
		_ if said.contains("reached the end of a value-returning") => Undefined::NoReturn,
		_ if said.contains("integer overflow") => Undefined::Overflow,
		_ if said.contains("division by zero") => Undefined::DivisionByZero,
		_ if said.contains("null pointer") || said.contains("misaligned") => Undefined::BadPointer,
		_ if said.contains("insufficient space") => Undefined::OutsideArray(None),
		_ => Undefined::Other(said.into()),
	});
	Some(Finding { line: place.map(|(line, _)| line), what })
}

/// A report of a sanitizer that could not even start has no frame in the source, and so is no finding.
fn of_bad_address(outline: &Outline, stderr: &str) -> Option<Finding> {
	let report = stderr.split_once("ERROR: AddressSanitizer: ")?.1;
	let mut lines =
		report.lines().filter(|line| line.trim_start().starts_with('#')).filter_map(|frame| place(outline, frame));
	let kind = report.split(' ').next()?;
	// Where the stack happened to run out says nothing, but the call above it recurs.
	let (line, _) = lines.nth(usize::from(kind == "stack-overflow"))?;
	let what = match kind {
		"stack-overflow" => outline.recursive_functions().next().map(|_| Undefined::TooDeep)?,
		"FPE" => Undefined::DivisionByZero,
		"ABRT" if stderr.contains("this->size()") || stderr.contains("__pos <") || stderr.contains("out_of_range") => {
			Undefined::OutsideArray(None)
		}
		"SEGV" => Undefined::BadPointer,
		_ if kind.ends_with("-buffer-overflow") || kind.ends_with("-buffer-underflow") => Undefined::OutsideArray(None),
		_ => return None,
	};
	Some(Finding { line: Some(line), what })
}

/// The array whose subscripts lie most closely round this column.
fn array_at(outline: &Outline, line: usize, column: usize) -> Option<Array> {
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
	Some(Array { name: name.into(), declared_on: outline.tokens[declaration.at].line })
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
		let what = Undefined::Index { index: 7, length: 6, array: Some(Array { name: "b".into(), declared_on: 2 }) };
		assert_eq!(of_undefined_behaviour(&Outline::of(&source), said), Some(Finding { line: Some(3), what }));
		assert_eq!(of_bad_address(&Outline::of(&source), "ERROR: AddressSanitizer: failed to allocate"), None);
	}
}
