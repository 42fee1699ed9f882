//! Verdicts and scores.

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Verdict {
	Accepted,
	WrongAnswer,
	TimeLimit,
	MemoryLimit,
	OutputLimit,
	RuntimeError,
	CompileError,
	/// Something was handed in, but it could not be marked.
	Unmarked,
	Missing,
}

const CODES: [(Verdict, &str); 9] = [
	(Verdict::Accepted, "AC"),
	(Verdict::WrongAnswer, "WA"),
	(Verdict::TimeLimit, "TLE"),
	(Verdict::MemoryLimit, "MLE"),
	(Verdict::OutputLimit, "OLE"),
	(Verdict::RuntimeError, "RE"),
	(Verdict::CompileError, "CE"),
	(Verdict::Unmarked, "UNMARKED"),
	(Verdict::Missing, "MISSING"),
];

impl Verdict {
	pub fn code(self) -> &'static str {
		CODES[self as usize].1
	}

	pub fn from_code(code: &str) -> Option<Verdict> {
		CODES.iter().find(|(_, known)| *known == code).map(|&(verdict, _)| verdict)
	}
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Mark {
	pub verdict: Verdict,
	pub passed: usize,
	pub score: usize,
}

impl Mark {
	pub const FULL_SCORE: usize = 100;

	/// The first failure decides. Cases that were skipped have no verdict, and so count as failed.
	pub fn of(verdicts: &[Verdict], cases: usize) -> Mark {
		let verdict = verdicts.iter().copied().find(|&verdict| verdict != Verdict::Accepted);
		let passed = verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count();
		Mark { verdict: verdict.unwrap_or(Verdict::Accepted), passed, score: Mark::FULL_SCORE * passed / cases }
	}

	pub fn nothing(verdict: Verdict) -> Mark {
		Mark { verdict, passed: 0, score: 0 }
	}

	pub fn is_accepted(self) -> bool {
		self.verdict == Verdict::Accepted
	}
}

#[cfg(test)]
mod tests {
	use super::Verdict::*;
	use super::*;

	#[test]
	fn the_first_failure_decides_and_skipped_cases_fail() {
		let mark = Mark::of(&[Accepted, WrongAnswer, TimeLimit, Accepted], 6);
		assert_eq!(mark, Mark { verdict: WrongAnswer, passed: 2, score: 33 });
		assert!(CODES.iter().all(|&(verdict, code)| verdict.code() == code));
	}
}
