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
	/// The teacher gave the score.
	Manual,
	/// Something was handed in, but it could not be marked.
	Unmarked,
	Missing,
}

stored! {
	enum Verdict {
		Accepted, WrongAnswer, TimeLimit, MemoryLimit, OutputLimit, RuntimeError, CompileError, Manual, Unmarked, Missing
	}
}

impl Verdict {
	pub fn code(self) -> &'static str {
		["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "MANUAL", "UNMARKED", "MISSING"][self as usize]
	}

	/// Whether a program was marked, and is wrong.
	pub fn is_failure(self) -> bool {
		!matches!(self, Verdict::Accepted | Verdict::Manual | Verdict::Unmarked | Verdict::Missing)
	}
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Mark {
	pub verdict: Verdict,
	pub passed: usize,
	pub score: u32,
}

impl Mark {
	pub const USUAL_POINTS: u32 = 100;

	/// The first failure decides. Cases that were skipped have no verdict, and so count as failed.
	pub fn of(verdicts: &[Verdict], cases: usize, points: u32) -> Mark {
		let verdict = verdicts.iter().copied().find(|&verdict| verdict != Verdict::Accepted);
		let passed = verdicts.iter().filter(|&&verdict| verdict == Verdict::Accepted).count();
		let score = u64::from(points) * passed as u64 / cases as u64;
		Mark { verdict: verdict.unwrap_or(Verdict::Accepted), passed, score: score as u32 }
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
		let verdicts = [Accepted, WrongAnswer, TimeLimit, Accepted];
		assert_eq!(Mark::of(&verdicts, 6, 100), Mark { verdict: WrongAnswer, passed: 2, score: 33 });
		assert_eq!(Mark::of(&verdicts, 6, 300).score, 100);
	}
}
