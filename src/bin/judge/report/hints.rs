//! Words a finding: as a hint for the pupil, and as a habit for the teacher's list.

use super::document::Block;
use super::privacy::without_folders;
use crate::base::text;
use crate::diagnosis::{Hint, Strength};
use crate::model::cause::EXCEPTION;
use crate::model::source::Source;
use crate::problems::{Origin, Problem};

/// Whether a pupil is shown the change that fixes the program, or only its line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edits {
	Hidden,
	Revealed,
}

messages! {
	hint(text) "Hint: {text}" "提示：{text}"
	caution(text) "Caution: {text} That has cost no marks here, but only by luck." "注意：{text}这次没有因此失分，但只是侥幸。"
	observed(text) "Observed: {text}" "观察到：{text}"
	behaves_like(habit, advice) "It behaves like a program that {habit}. {advice}" "从结果看，程序像是{habit}。{advice}"
	probably(habit) "probably {habit}" "很可能{habit}"
	on_line(line, text) "line {line}: {text}" "第 {line} 行：{text}"
	changed() "With the change:" "修改后："
}

/// Each comes after the lines that it speaks of, unless those are among the `shown`, or an earlier hint's.
pub fn hints(source: &Source, problem: &Problem, hints: &[Hint], shown: &[usize], edits: Edits) -> Vec<Block> {
	let (mut blocks, mut shown) = (Vec::new(), shown.to_vec());
	for hint in hints {
		let mut lines = Vec::new();
		for line in hint.other_line.into_iter().chain(hint.line) {
			lines.extend(source.line(line).filter(|_| !shown.contains(&line)).map(|text| numbered(line, text)));
			shown.push(line);
		}
		blocks.extend((!lines.is_empty()).then(|| Block::Code(String::new(), lines)));
		blocks.push(Block::Hint(sentence(hint, problem)));
		let fixed =
			Vec::from_iter(hint.fix.iter().map(|line| numbered(line.number, &line.text.replace("__builtin_", ""))));
		blocks.extend((edits == Edits::Revealed && !fixed.is_empty()).then(|| Block::Code(changed(), fixed)));
	}
	blocks
}

pub fn numbered(number: usize, line: &str) -> String {
	text::shortened(&format!("{number:>4} | {}", line.trim_matches(&[' ', '\t'][..]).replace('\t', " ")))
}

pub fn habit(hint: &Hint) -> String {
	let habit = filled(&hint.cause.habit.to_string(), hint);
	if hint.strength == Strength::Imitated {
		probably(habit)
	} else {
		habit
	}
}

fn sentence(one: &Hint, problem: &Problem) -> String {
	let mut text = filled(&one.advice.map_or(one.cause.advice, |advice| advice.text).to_string(), one);
	text = one.line.map_or(text.clone(), |line| on_line(line, &text));
	if let Some(footnote) = one.footnote {
		let bounds = match &problem.origin {
			Origin::BuiltIn { narrower: Some(narrower), .. } => narrower.bounds.to_string(),
			_ => String::new(),
		};
		text += &footnote
			.text
			.to_string()
			.replace("{bounds}", &bounds)
			.replace("{cases}", &problem.cases.len().to_string());
	}
	match one.strength {
		Strength::Seen => hint(text),
		Strength::Imitated => hint(behaves_like(one.cause.habit, text)),
		Strength::Harmless => caution(text),
		Strength::Observed => observed(text),
	}
}

/// In one pass, since a pupil's words may hold braces too.
fn filled(wording: &str, hint: &Hint) -> String {
	let mut parts = wording.split('{');
	let fill = |part: &str| {
		let (place, rest) = part.split_once('}')?;
		let word = hint.words.get(place.parse::<usize>().ok()?)?;
		let word = if *hint.cause == EXCEPTION { without_folders(word) } else { word.clone() };
		Some(text::shortened(&word).replace('`', "'") + rest)
	};
	parts.next().map(String::from).into_iter().chain(parts.filter_map(fill)).collect()
}
