//! Verdicts and marks.

use super::score::Score;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Verdict {
	Accepted,
	WrongAnswer,
	TimeLimit,
	MemoryLimit,
	OutputLimit,
	RuntimeError,
	CompileError,
	/// The teacher gave the score.
	Manual,
	/// Something was handed in, but it could not be marked.
	Unmarked,
	/// A contest wants exact names, and the program has another.
	Misnamed,
	Missing,
}

stored! {
	enum Verdict {
		Accepted, WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError, CompileError,
		Manual, Unmarked, Misnamed, Missing
	}
}

impl Verdict {
	pub const ALL: [Verdict; 11] = [
		Verdict::Accepted,
		Verdict::WrongAnswer,
		Verdict::TimeLimit,
		Verdict::MemoryLimit,
		Verdict::OutputLimit,
		Verdict::RuntimeError,
		Verdict::CompileError,
		Verdict::Manual,
		Verdict::Unmarked,
		Verdict::Misnamed,
		Verdict::Missing,
	];

	pub fn code(self) -> &'static str {
		match self {
			Verdict::Accepted => "AC",
			Verdict::WrongAnswer => "WA",
			Verdict::TimeLimit => "TLE",
			Verdict::MemoryLimit => "MLE",
			Verdict::OutputLimit => "OLE",
			Verdict::RuntimeError => "RE",
			Verdict::CompileError => "CE",
			Verdict::Manual => "MANUAL",
			Verdict::Unmarked => "UNMARKED",
			Verdict::Misnamed => "MISNAMED",
			Verdict::Missing => "MISSING",
		}
	}

	pub fn with_code(code: &str) -> Option<Verdict> {
		Verdict::ALL.into_iter().find(|verdict| verdict.code().eq_ignore_ascii_case(code))
	}

	/// Whether a program was marked, and is wrong.
	pub fn is_failure(self) -> bool {
		self.has_score() && !matches!(self, Verdict::Accepted | Verdict::Manual)
	}

	pub fn has_score(self) -> bool {
		!matches!(self, Verdict::Unmarked | Verdict::Missing)
	}
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Mark {
	pub verdict: Verdict,
	pub passed: usize,
	pub score: Score,
}

impl Mark {
	pub fn nothing(verdict: Verdict) -> Mark {
		Mark { verdict, passed: 0, score: Score::ZERO }
	}

	pub fn is_accepted(self) -> bool {
		self.verdict == Verdict::Accepted
	}
}
