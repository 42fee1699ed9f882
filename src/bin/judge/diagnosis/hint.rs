//! One finding about a program. It is data, and is worded only when it is shown.

use super::compiler;
use crate::base::stored::Stored;
use crate::model::cause::{self, Cause, Sentence};
use crate::problems;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Strength {
	/// It was seen to happen where the program fails.
	Seen,
	/// The program behaves like one with this mistake, which is all that an imitation proves.
	Imitated,
	/// It was seen to happen, but has cost no marks.
	Harmless,
	/// It is true of the cases, and names no cause.
	Observed,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Hint {
	pub cause: &'static Cause,
	pub strength: Strength,
	pub line: Option<usize>,
	/// Another line to quote, such as an array's declaration.
	pub other_line: Option<usize>,
	/// In place of the cause's own.
	pub advice: Option<&'static Sentence>,
	pub footnote: Option<&'static Sentence>,
	/// For the `{0}`, `{1}` and so on of the wording.
	pub words: Vec<String>,
	/// The lines that an edit changed, as they were afterwards.
	pub fix: Vec<FixedLine>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct FixedLine {
	pub number: usize,
	pub text: String,
}

impl Hint {
	pub fn at(line: impl Into<Option<usize>>, cause: &'static Cause) -> Hint {
		let (other_line, advice, footnote, words, fix) = Default::default();
		Hint { cause, strength: Strength::Seen, line: line.into(), other_line, advice, footnote, words, fix }
	}

	pub fn with(mut self, words: impl IntoIterator<Item = impl ToString>) -> Hint {
		self.words.extend(words.into_iter().map(|word| word.to_string()));
		self
	}

	pub fn saying(self, advice: &'static Sentence) -> Hint {
		Hint { advice: Some(advice), ..self }
	}

	pub fn only(self, strength: Strength) -> Hint {
		Hint { strength, ..self }
	}
}

stored! { enum Strength { Seen, Imitated, Harmless, Observed } }
stored! { struct FixedLine { number, text } }
stored! { struct Hint { cause, strength, line, other_line, advice, footnote, words, fix } }

macro_rules! stored_by_name {
	($row:ty, $table:expr) => {
		impl Stored for &'static $row {
			fn write(&self, bytes: &mut Vec<u8>) {
				self.name.to_string().write(bytes);
			}

			fn read(bytes: &mut &[u8]) -> Option<Self> {
				let name = String::read(bytes)?;
				$table.iter().copied().find(|row| row.name == name)
			}
		}
	};
}

stored_by_name!(Cause, [cause::CAUSES, compiler::CAUSES, problems::MISTAKES].concat());
stored_by_name!(Sentence, cause::SENTENCES);

/// The record of corrections keeps causes by these names.
pub fn cause_called(name: &str) -> Option<&'static Cause> {
	[cause::CAUSES, compiler::CAUSES, problems::MISTAKES].concat().into_iter().find(|cause| cause.name == name)
}
