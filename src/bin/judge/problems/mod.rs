//! What programs are marked on. A problem is a value, whether it is one of the six or a teacher's folder.

mod builtin;
mod catalogue;
pub mod compare;
mod errors;
mod folder;
mod pairs;
mod rules;
pub mod settings;
mod stated;

pub use builtin::MISTAKES;
pub use catalogue::{Bounds, Catalogue, Choice, Listing, Request};
pub use rules::{Drawing, Evidence, Rules, Size, FAIR};

use crate::base::digest::Digest;
use crate::base::messages::Phrase;
use crate::base::{Result, MEBIBYTE};
use crate::model::case::Case;
use crate::model::source::Source;
use settings::Settings;
use std::path::PathBuf;
use std::sync::Arc;

pub const LEAST_OUTPUT_LIMIT: u64 = 8 * MEBIBYTE;

#[derive(Clone)]
pub struct Problem {
	pub name: String,
	pub origin: Origin,
	/// In the order in which they are run.
	pub cases: Vec<Arc<Case>>,
	pub settings: Settings,
	/// Decides in place of `compare`.
	pub checker: Option<TeachersProgram>,
	/// Gives the answers that the cases lack.
	pub solution: Option<TeachersProgram>,
	/// A teacher's cases have those of a built-in problem only if they agree with every answer.
	pub rules: Option<&'static dyn Rules>,
	/// For the teacher: what the data holds or asks for that is not used.
	pub cautions: Vec<String>,
}

#[derive(Clone)]
pub enum Origin {
	BuiltIn {
		/// Whose bounds the cases keep to, if there was a choice.
		bounds: Option<Phrase>,
		/// An online judge's smaller version of the problem.
		narrower: Option<Narrower>,
	},
	Folder(PathBuf),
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
	pub fn digest(&self) -> Digest {
		Digest::of(Vec::from_iter(self.headers.iter().chain([&self.source]).map(|file| (&file.name, &file.text))))
	}
}

impl Problem {
	/// Changes with anything that could change a verdict. Points cannot.
	pub fn digest(&self) -> Digest {
		let cases = Vec::from_iter(self.cases.iter().map(|case| (&case.name, case.digest)));
		let Settings { allowance, file, tolerance, .. } = &self.settings;
		let checker = self.checker.as_ref().map(TeachersProgram::digest);
		let kind = (self.rules.is_some(), self.generator().is_some());
		Digest::of((&self.name, cases, allowance, file, tolerance.map(f64::to_bits), checker, kind))
	}

	/// With all of its cases' text in memory.
	pub fn whole(&self) -> Result<Problem> {
		let cases = self.cases.iter().map(|case| case.whole().map(Arc::new)).collect::<Result<_>>()?;
		Ok(Problem { cases, ..self.clone() })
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

	/// Only a built-in problem may be given inputs beyond its cases: a teacher's bounds are unknown.
	pub fn generator(&self) -> Option<&'static dyn Rules> {
		self.rules.filter(|_| matches!(self.origin, Origin::BuiltIn { .. }))
	}

	pub fn input_file(&self) -> String {
		format!("{}.in", self.settings.file.as_ref().unwrap_or(&self.name))
	}

	pub fn output_file(&self) -> String {
		format!("{}.out", self.settings.file.as_ref().unwrap_or(&self.name))
	}
}
