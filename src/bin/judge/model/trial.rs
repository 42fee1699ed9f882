//! A case, and what a program did on it.

use super::limits::Ending;
use super::verdict::Verdict;
use std::sync::Arc;

/// More than this is compared, but not kept.
pub const KEPT_OUTPUT: usize = 64 << 10;

#[derive(Hash)]
pub struct Case {
	pub name: String,
	pub input: String,
	pub answer: String,
}

/// Why an output is not right.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Objection {
	/// The texts are ready to print, and `None` where the output has already ended.
	Differs {
		line: usize,
		expected: Option<String>,
		actual: Option<String>,
	},
	/// What a checker said.
	Rejected(String),
	NoOutputFile(String),
}

#[derive(Clone)]
pub struct Trial {
	pub case: Arc<Case>,
	pub verdict: Verdict,
	pub ending: Ending,
	/// No more than the first `KEPT_OUTPUT` bytes.
	pub output: String,
	pub stderr: String,
	/// `None` if the output is right, even if the program then crashed.
	pub objection: Option<Objection>,
}

impl Trial {
	pub fn failed(&self) -> bool {
		self.verdict != Verdict::Accepted
	}

	/// The output, if the program ended properly and all of it was kept.
	pub fn answer(&self) -> Option<&str> {
		let ended = matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer);
		(ended && self.output.len() < KEPT_OUTPUT).then_some(&self.output)
	}
}
