//! Puts results into words, in English or Chinese.
//!
//! Results first become a `document` of plain data. The terminal and Markdown (`plain`) and `html` are all written from
//! that, so each sentence exists once, and only those two files need to know how to keep a pupil's text harmless.

mod board;
mod cases;
pub mod class;
mod document;
pub mod gradebook;
mod hints;
pub mod html;
pub mod letters;
pub mod notes;
pub mod plain;
mod privacy;
pub mod program;
mod reteach;
pub mod setting;
pub mod words;

pub use hints::{hints, Edits};

use crate::model::verdict::Verdict;

/// A pupil is told nothing of classmates, options, or the teacher's machine.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
	Teacher,
	Pupil,
}

fn meaning(verdict: Verdict) -> String {
	match verdict {
		Verdict::Accepted => words::accepted(),
		Verdict::WrongAnswer => words::wrong_answer(),
		Verdict::TimeLimit => words::time_limit(),
		Verdict::MemoryLimit => words::memory_limit(),
		Verdict::OutputLimit => words::output_limit(),
		Verdict::RuntimeError => words::runtime_error(),
		Verdict::CompileError => words::compile_error(),
		Verdict::Manual => words::manual(),
		Verdict::Unmarked => words::unmarked(),
		Verdict::Missing => words::missing(),
	}
}
