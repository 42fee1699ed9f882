//! Words the hints.

use super::paragraphs;
use crate::diagnosis::Hint;
use crate::model::source::Source;

/// Whether a pupil is shown the change that mends the program, or only its line.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edits {
	Hidden,
	Revealed,
}

messages! {
	behaves_like(habit, advice) "Hint: It behaves like a program that {habit}. {advice}" "提示：程序的表现像是{habit}。{advice}"
}

pub fn hints(_: &Source, hints: &[Hint], _: Edits) -> String {
	paragraphs(hints.iter().map(|hint| behaves_like(hint.mistake.habit, hint.mistake.advice)))
}

pub fn habit(hint: &Hint) -> String {
	hint.mistake.habit.to_string()
}
