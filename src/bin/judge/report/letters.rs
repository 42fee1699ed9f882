//! One Markdown file for each pupil, about that pupil's work alone.

use super::gradebook::Row;
use super::{mark, paragraphs, words};
use crate::model::verdict::Mark;
use crate::problems::Problem;

pub fn letter(row: &Row, problems: &[Problem]) -> String {
	let opening =
		[format!("# {}", escaped(row.pupil)), words::total_score(row.total(), Mark::FULL_SCORE * problems.len())];
	let sections = row.results.iter().zip(problems).flat_map(|(result, problem)| {
		[format!("## {}", problem.name.replace('<', "&lt;")), mark(result.mark, problem), result.details.clone()]
	});
	paragraphs(opening.into_iter().chain(sections)) + "\n"
}

fn escaped(name: &str) -> String {
	let escape = |letter: char| match letter {
		'<' => "&lt;".to_string(),
		'>' => "&gt;".to_string(),
		_ if letter.is_ascii_punctuation() => format!("\\{letter}"),
		_ => letter.to_string(),
	};
	name.chars().map(escape).collect()
}
