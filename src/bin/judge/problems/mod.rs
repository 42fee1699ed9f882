//! What programs are marked on. A problem is a value, whether it is one of the six or a teacher's folder.

mod builtin;
mod catalogue;
pub mod compare;
mod errors;
mod folder;
mod rules;

pub use catalogue::{Bounds, Catalogue, Choice, Listing, Request};
pub use rules::{Drawing, Evidence, Mend, Mistake, Rules, Size, FAIR};

use crate::base::digest::Digest;
use crate::base::messages::Phrase;
use crate::base::MEBIBYTE;
use crate::model::limits::{Allowance, Channel};
use crate::model::source::Source;
use crate::model::trial::Case;
use std::path::PathBuf;
use std::sync::Arc;

pub const LEAST_OUTPUT_LIMIT: u64 = 8 * MEBIBYTE;

#[derive(Clone)]
pub struct Problem {
	pub name: String,
	pub origin: Origin,
	/// In the order in which they are run.
	pub cases: Vec<Arc<Case>>,
	pub allowance: Allowance,
	pub channel: Channel,
	/// Decides in place of `compare`.
	pub checker: Option<Checker>,
	/// A teacher's cases have those of a built-in problem only if they agree with every answer.
	pub rules: Option<&'static dyn Rules>,
	/// Changes whenever any of the above does.
	pub digest: Digest,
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
pub struct Checker {
	pub path: PathBuf,
	pub source: Source,
	/// The `.h` files near it, such as `testlib.h`.
	pub headers: Vec<Source>,
}

impl Problem {
	/// Room for the longest answer twice over, which covers CRLF and trailing spaces, and never less than the least.
	pub fn output_limit(&self) -> u64 {
		let longest = self.cases.iter().map(|case| case.answer.len() as u64).max().unwrap_or(0);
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
		format!("{}.in", self.name)
	}

	pub fn output_file(&self) -> String {
		format!("{}.out", self.name)
	}
}
