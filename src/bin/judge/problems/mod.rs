//! What programs are marked on. A problem is a value, whether it is one of the six or a teacher's folder.
//!
//! ```text
//! discovery, catalogue      which problems there are
//! home, short_names         the data beside one program, and the names that lead to it
//! pairs, tools, folder      one problem's data, and what its own tool states
//! inputs, made              what makes more cases, and what those are worth
//! saved, written_pairs      which saved pairs are marked on
//! settings, problem_table   what the teacher sets
//! opening                   all that into a problem
//! assignment                which problems were set
//! ```

mod assignment;
mod builtin;
mod catalogue;
pub mod checker;
pub mod compare;
mod discovery;
mod errors;
mod folder;
pub mod home;
mod inputs;
mod made;
mod opening;
mod pairs;
mod problem_table;
mod remark;
mod rules;
mod saved;
pub mod scoring;
pub mod settings;
pub mod short_names;
mod tools;
mod written_pairs;

pub use assignment::{Assignment, Task, Turnout};
pub use builtin::{is_name_for, title_of, MISTAKES};
pub use catalogue::{Catalogue, Choice, Edition, Listing, ProblemId, Purpose, Request, Scope};
pub use inputs::{can_hunt_in, has_format, has_only_teachers_programs, InputSources};
pub use made::{correct_solution, kind_of_answer, MadeCase, MakingTally};
pub use pairs::{data_folder, has_inputs, is_in_a_pair};
pub use problem_table::{ProblemTable, RowToSave, Standing};
pub use remark::Remark;
pub use rules::{Drawing, Evidence, Rules, Size, FAIR};
pub use written_pairs::WrittenPairs;

use crate::base::digest::Digest;
use crate::base::messages::Phrase;
use crate::base::{text, Result, MEBIBYTE};
use crate::model::case::Case;
use crate::model::limits::Allowance;
use crate::model::source::{Language, Source};
use crate::model::streams::Streams;
use crate::model::trial::Trial;
use checker::{Checker, CheckerCode};
use made::{is_made_name, made_names};
use scoring::Scoring;
use settings::Settings;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub const LEAST_OUTPUT_LIMIT: u64 = 8 * MEBIBYTE;

#[derive(Clone)]
pub struct Problem {
	pub name: String,
	pub origin: Origin,
	/// In the order in which they are run.
	pub cases: Vec<Arc<Case>>,
	/// These change no mark. A program that fails one gets a caution.
	pub extra_cases: Vec<Arc<Case>>,
	pub scoring: Scoring,
	pub settings: Settings,
	/// Decides in place of the comparison.
	pub checker: Option<Checker>,
	/// Gives the answers that the cases lack.
	pub solution: Option<TeachersProgram>,
	/// Some answers are the solution's.
	pub relies_on_solution: bool,
	pub inputs: InputSources,
	/// So many at the end of the cases, or else of the extra cases, were made.
	pub made: usize,
	pub tally: MakingTally,
	/// A teacher's cases have those of a built-in problem only if they agree with every answer.
	pub rules: Option<&'static dyn Rules>,
	pub remarks: Vec<Remark>,
	/// Why nothing can be marked on it.
	pub obstacle: Option<String>,
	/// The doubt behind the obstacle, if the teacher's word can remove it.
	pub question: Option<Remark>,
}

#[derive(Clone)]
pub enum Origin {
	BuiltIn(BuiltInEdition),
	Folder(PathBuf),
}

#[derive(Clone)]
pub struct BuiltInEdition {
	/// What pupils know it as.
	pub title: Phrase,
	/// Whose bounds or format the cases keep to, if there was a choice.
	pub bounds: Option<Phrase>,
	/// An online judge's smaller version of the problem.
	pub narrower: Option<Narrower>,
	/// The lesson's statement and solution do not fit it.
	pub has_other_format: bool,
}

#[derive(Clone)]
pub struct Narrower {
	/// As `--problem` takes it.
	pub number: &'static str,
	pub bounds: Phrase,
	pub cases: Vec<Arc<Case>>,
}

#[derive(Clone)]
pub struct TeachersProgram {
	pub path: PathBuf,
	pub source: Source,
	/// The `.h` files near it, such as `testlib.h`.
	pub headers: Vec<Source>,
}

impl TeachersProgram {
	/// One `testlib.h` above all the problems' folders serves them all. A nearer one replaces it.
	fn read(path: &Path, language: Language, folder: &Path) -> Result<TeachersProgram> {
		let mut near = vec![folder.join(".."), folder.join("files"), folder.to_path_buf()];
		near.extend(path.parent().filter(|parent| !near.iter().any(|other| other == parent)).map(Path::to_path_buf));
		let files = near.iter().flat_map(|folder| pairs::files_in(folder).unwrap_or_default());
		let headers = files.filter(|path| path.extension().map_or(false, |it| it == "h" || it == "hpp"));
		let headers = headers.map(|path| Source::read(&path, Language::Cpp)).collect::<Result<_>>()?;
		Ok(TeachersProgram { source: Source::read(path, language)?, path: path.into(), headers })
	}

	pub fn digest(&self) -> Digest {
		let files = self.headers.iter().chain([&self.source]);
		Digest::of(files.map(|file| (&file.name, &file.text)).collect::<Vec<_>>())
	}
}

impl Checker {
	pub fn digest(&self) -> Digest {
		let code = match &self.code {
			CheckerCode::Source(program) => program.digest(),
			CheckerCode::Executable(bytes) => Digest::of(bytes),
		};
		Digest::of((code, &self.kinds, &self.flags, self.certainty))
	}
}

impl Problem {
	fn new(name: &str, origin: Origin, cases: Vec<Arc<Case>>, settings: Settings) -> Problem {
		Problem {
			name: name.to_string(),
			origin,
			scoring: Scoring::even(cases.len()),
			cases,
			extra_cases: Vec::new(),
			settings,
			checker: None,
			solution: None,
			relies_on_solution: false,
			inputs: InputSources::default(),
			made: 0,
			tally: MakingTally::default(),
			rules: None,
			remarks: Vec::new(),
			obstacle: None,
			question: None,
		}
	}

	#[cfg(test)]
	pub fn without_cases() -> Problem {
		let none = settings::Overrides::default();
		Problem::new("", Origin::Folder(PathBuf::new()), Vec::new(), Settings::of("", &none, &none, &none))
	}

	/// Changes with anything that could change what a case earns. Points and groups cannot.
	pub fn digest(&self) -> Digest {
		let case = |case: &Arc<Case>| (case.name.clone(), case.digest, format!("{:?}", case.terms));
		let cases: Vec<_> = self.cases.iter().chain(&self.extra_cases).map(case).collect();
		let Settings { allowance, streams, comparison, rule_set, .. } = &self.settings;
		let settings = (allowance, streams, self.settings.venue(), format!("{comparison:?} {rule_set:?}"));
		let kind = (
			self.rules.is_some(),
			self.is_built_in(),
			self.inputs.digest(),
			self.solution.as_ref().map(TeachersProgram::digest),
		);
		Digest::of((&self.name, (cases, self.cases.len()), settings, self.checker.as_ref().map(Checker::digest), kind))
	}

	/// In the reader's language, for one of the six.
	pub fn title(&self) -> String {
		match &self.origin {
			Origin::BuiltIn(edition) => edition.title.to_string(),
			Origin::Folder(_) => self.name.clone(),
		}
	}

	pub fn draw(&self, input: &str) -> Option<Drawing> {
		let by_format = || inputs::drawing(self.inputs.space.as_ref()?, input);
		self.rules.and_then(|rules| rules.draw(input)).or_else(by_format)
	}

	/// For hints, which gain from more cases. It is not for marks.
	pub fn with_cases_of(&self, trials: &[Trial]) -> Problem {
		let cases = self.cases.iter().chain(trials.iter().map(|trial| &trial.case)).cloned().collect();
		Problem { cases, ..self.clone() }
	}

	/// Whether a program of the teacher's must run before the problem can be used.
	pub fn needs_preparing(&self) -> bool {
		self.solution.is_some() || self.checker.is_some()
	}

	pub fn is_built_in(&self) -> bool {
		matches!(self.origin, Origin::BuiltIn(_))
	}

	pub fn narrower(&self) -> Option<&Narrower> {
		match &self.origin {
			Origin::BuiltIn(edition) => edition.narrower.as_ref(),
			Origin::Folder(_) => None,
		}
	}

	/// The files that a teacher's own program may use, even where pupils use the standard streams.
	pub fn files_or_usual(&self) -> Streams {
		self.settings.streams.clone().or(Streams::named_after(&self.name))
	}

	pub fn allowance_for(&self, case: &Case) -> Allowance {
		let Allowance { time, memory } = self.settings.allowance;
		Allowance { time: case.terms.time.unwrap_or(time), memory: case.terms.memory.unwrap_or(memory) }
	}

	/// The places of the cases, in the order of their names.
	pub fn natural_order(&self) -> Vec<usize> {
		let mut order: Vec<usize> = (0..self.cases.len()).collect();
		order.sort_by_cached_key(|&at| text::natural_key(&self.cases[at].name));
		order
	}

	/// Room for the longest answer twice over, which covers CRLF and trailing spaces, and never less than the least.
	pub fn output_limit(&self) -> u64 {
		let longest = self.cases.iter().map(|case| case.lengths()[1]).max().unwrap_or(0);
		LEAST_OUTPUT_LIMIT.max(2 * longest + MEBIBYTE)
	}

	/// A problem with no input cannot tell a search from a printed constant.
	pub fn has_input(&self) -> bool {
		self.cases.iter().any(|case| !case.input.trim().is_empty())
	}

	/// Only a built-in problem may be given inputs by these rules: a teacher's bounds may be other ones.
	pub fn built_in_rules(&self) -> Option<&'static dyn Rules> {
		self.rules.filter(|_| self.is_built_in())
	}
}
