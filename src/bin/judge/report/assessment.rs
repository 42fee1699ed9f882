//! All that is said about one program. It is plain text, so that it can be remembered.

use super::{cases, failure, hints, paragraphs, words, Edits};
use crate::build::Build;
use crate::diagnosis::Diagnosis;
use crate::marking::Marked;
use crate::model::source::Source;
use crate::model::verdict::{Mark, Verdict};
use crate::problems::Problem;

pub struct Assessment {
	pub mark: Mark,
	/// How each case went, in brief.
	pub cases: String,
	/// The compiler's errors or a failing input, and then any hints.
	pub details: String,
	/// What the pupil did, to group with others who did the same. It is empty if unknown.
	pub cause: String,
}

impl Assessment {
	pub fn nothing(verdict: Verdict) -> Assessment {
		Assessment { mark: Mark::nothing(verdict), cases: String::new(), details: String::new(), cause: String::new() }
	}

	pub fn of(source: &Source, problem: &Problem, marked: &Marked, diagnosis: &Diagnosis, edits: Edits) -> Assessment {
		let hints = || hints::hints(source, &diagnosis.hints, &[], edits);
		let details = match (&marked.build, &diagnosis.failure) {
			(Build::Failed(refusal), _) => failure::refusal(source, refusal, &diagnosis.hints),
			(_, Some(trial)) => paragraphs([words::smallest_failure(), failure::failure(problem, trial), hints()]),
			(_, None) => hints(),
		};
		Assessment {
			mark: marked.mark,
			cases: cases::in_brief(problem, &marked.trials),
			details,
			cause: diagnosis.hints.iter().find_map(hints::habit).unwrap_or_default(),
		}
	}

	pub fn into_fields(self) -> Vec<String> {
		let Assessment { mark: Mark { verdict, passed, score }, cases, details, cause } = self;
		vec![verdict.code().into(), passed.to_string(), score.to_string(), cases, details, cause]
	}

	pub fn from_fields(fields: Vec<String>) -> Option<Assessment> {
		let [verdict, passed, score, cases, details, cause]: [String; 6] = fields.try_into().ok()?;
		let mark =
			Mark { verdict: Verdict::from_code(&verdict)?, passed: passed.parse().ok()?, score: score.parse().ok()? };
		Some(Assessment { mark, cases, details, cause })
	}
}
