//! Puts results into words, in English or Chinese.
//!
//! Results first become a `document` of plain data. The terminal and Markdown (`plain`) and `html` are all written from
//! that, so each sentence exists once, and only those two files need to know how to keep a pupil's text harmless.

mod cases;
pub mod class_report;
mod code;
pub mod data_report;
mod document;
pub mod file_looks;
pub mod format_report;
pub mod gradebook;
mod hints;
pub mod html;
pub mod letters;
pub mod looks;
pub mod mark_looks;
pub mod notes;
pub mod plain;
mod privacy;
pub mod program;
pub mod ranking;
mod reteach;
pub mod setting;
mod svg;
pub mod term_report;
mod trend;
pub mod wording;

pub use document::Block;
pub use hints::{hints, Edits};

use crate::model::verdict::Verdict;

/// A pupil is told nothing of classmates, options, or the teacher's machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
	Teacher,
	Pupil,
	/// Whoever ran `judge` on one file of their own.
	Author,
}

fn meaning(verdict: Verdict) -> String {
	match verdict {
		Verdict::Accepted => wording::accepted(),
		Verdict::WrongAnswer => wording::wrong_answer(),
		Verdict::TimeLimit => wording::time_limit(),
		Verdict::MemoryLimit => wording::memory_limit(),
		Verdict::OutputLimit => wording::output_limit(),
		Verdict::RuntimeError => wording::runtime_error(),
		Verdict::CompileError => wording::compile_error(),
		Verdict::Manual => wording::manual(),
		Verdict::Unmarked => wording::unmarked(),
		Verdict::Misnamed => wording::misnamed(),
		Verdict::Missing => wording::missing(),
	}
}
