//! One Markdown file for each pupil, about that pupil's work alone.

use crate::base::output_file::OutputFile;
use crate::base::{files, messages};
use crate::intake::folder::Pupil;
use crate::marking::Verdict;
use crate::problems::cases::Suite;
use crate::report::gradebook::Row;
use crate::{report, Result};
use std::path::Path;

/// Makes sure, before any marking, that every file can be written.
pub fn prepare(folder: &Path, pupils: &[Pupil]) -> Result<Vec<OutputFile>> {
	std::fs::create_dir_all(folder).map_err(|error| files::unwritable(folder, &error))?;
	pupils.iter().map(|pupil| OutputFile::check(&folder.join(format!("{}.md", pupil.name)))).collect()
}

pub fn letter(row: &Row, suites: &[Suite]) -> String {
	let mut paragraphs =
		vec![format!("# {}", escaped(row.pupil)), messages::total_score(row.total(), 100 * suites.len())];
	for (result, suite) in row.results.iter().zip(suites) {
		paragraphs.push(format!("## {}", suite.problem.name));
		paragraphs.push(match result.mark.verdict {
			Verdict::Missing => messages::actual_verdict(Verdict::Missing.code(), report::meaning(Verdict::Missing)),
			_ => report::mark(result.mark, suite.marked().len()),
		});
		paragraphs.extend(result.hint.map(report::hint));
		paragraphs.extend(Some(result.explanation.clone()).filter(|text| !text.is_empty()));
	}
	paragraphs.join("\n\n") + "\n"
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
