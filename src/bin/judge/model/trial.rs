//! What a program did on one case.

use super::case::{Case, KEPT_BYTES};
use super::limits::Ending;
use super::verdict::Verdict;
use crate::base::stored::Stored;
use std::sync::Arc;

/// Why an output is not accepted.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Mismatch {
	Differs(Difference),
	/// What a checker said.
	Rejected(String),
	NoOutputFile,
	/// A message for the teacher. The output may be right.
	CheckerFailed(String),
}

/// The first line that is wrong. The texts are ready to print, and `None` where one side has already ended.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Difference {
	pub line: usize,
	pub expected: Option<String>,
	pub actual: Option<String>,
}

#[derive(Clone)]
pub struct Trial {
	pub case: Arc<Case>,
	pub verdict: Verdict,
	/// Of the case's points, from 0 to 1.
	pub share: f64,
	pub ending: Ending,
	/// No more than the first `KEPT_BYTES`.
	pub output: String,
	pub stderr: String,
	/// `None` if the output is right, even if the program then crashed.
	pub mismatch: Option<Mismatch>,
}

impl Trial {
	pub fn failed(&self) -> bool {
		self.verdict != Verdict::Accepted
	}

	/// The output, if the program ended properly and all of it was kept.
	pub fn answer(&self) -> Option<&str> {
		let ended = matches!(self.verdict, Verdict::Accepted | Verdict::WrongAnswer);
		(ended && !is_cut(&self.output)).then_some(&self.output)
	}
}

/// Whether this may be only the beginning of a text. A cut falls between two characters.
pub fn is_cut(text: &str) -> bool {
	text.len() + char::MAX.len_utf8() > KEPT_BYTES
}

stored! { enum Mismatch { Differs(difference), Rejected(said), NoOutputFile, CheckerFailed(message) } }
stored! { struct Difference { line, expected, actual } }
stored! { struct Trial { case, verdict, share, ending, output, stderr, mismatch } }

/// What is stored is only for showing.
impl Stored for Arc<Case> {
	fn write(&self, bytes: &mut Vec<u8>) {
		[&self.name, &self.input, &self.answer].into_iter().for_each(|text| text.write(bytes));
	}

	fn read(bytes: &mut &[u8]) -> Option<Arc<Case>> {
		Some(Arc::new(Case::new(&String::read(bytes)?, String::read(bytes)?, String::read(bytes)?)))
	}
}
