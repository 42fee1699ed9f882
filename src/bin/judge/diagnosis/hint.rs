//! All that a diagnosis can find.

use crate::base::messages::Phrase;
use crate::problems::{Mend, Mistake};

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Hint {
	pub line: Option<usize>,
	pub cause: Cause,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Cause {
	Slip(Slip),
	Warned(Warned),
	Ended(Ended),
	Form(Form),
	/// The program behaves like one with this mistake, which is all that an imitation proves.
	Imitates(&'static Mistake),
	/// On a case that it fails. `right_within` gives smaller bounds within which it passes every case.
	Undefined {
		what: Undefined,
		right_within: Option<Phrase>,
	},
	/// Undefined behaviour that has cost no marks.
	Lucky(Undefined),
	/// With this change the program passes every case. `mended` has the changed lines, by number.
	Edit {
		mend: Mend,
		mended: Vec<(usize, String)>,
		/// Their number, if it is too small to show that the program is then right.
		few_cases: Option<usize>,
	},
}

/// Why a source does not compile.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Slip {
	NotUtf8,
	FullWidth(String),
	InvisibleSpace,
	WindowsOnly(String),
	UnknownHeader(String),
	Gets,
	VoidMain,
	NoMain,
	CppSavedAsC,
	MissingSemicolon,
	UnpairedBracket(String),
	Clash(String),
	Undeclared(String),
	NeedsHeader {
		name: String,
		header: String,
	},
	WrongArrows,
	/// None of the above: only the line of the first error is known.
	Other,
}

/// A warning of the compiler's that means a bug.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Warned {
	NoReturn(String),
	AssignsInCondition,
	NoEffect,
	ChainedComparison,
	StraySemicolon,
	MisleadingIndent,
	Uninitialised(String),
	Shadows(String),
	Format,
	WindowsFormat,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Ended {
	OpensFiles,
	IgnoresFiles {
		input: String,
		output: String,
	},
	Exception(String),
	TooDeep,
	/// These three come after the right output.
	WithStatus(i32),
	WaitingForInput,
	Never,
	/// Before it has printed the right output.
	EarlyWithStatus(i32),
	Silently,
	TooSlowly,
}

/// How an output differs that has the right answer in it.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Form {
	LetterCase,
	Spacing,
	Punctuation,
	NumberFormat,
	TextBefore,
	TextAfter,
	TextAround,
	Wording,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Undefined {
	Index {
		index: i64,
		length: u64,
		array: Option<Array>,
	},
	OutsideArray(Option<Array>),
	BadPointer,
	NoReturn,
	Uninitialised(String),
	Overflow,
	DivisionByZero,
	TooDeep,
	/// In the sanitizer's own words.
	Other(String),
	/// A compiler without the sanitizers' libraries tells no more.
	Trapped,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Array {
	pub name: String,
	pub declared_on: usize,
}

impl Hint {
	pub fn at(line: impl Into<Option<usize>>, cause: Cause) -> Hint {
		Hint { line: line.into(), cause }
	}
}
