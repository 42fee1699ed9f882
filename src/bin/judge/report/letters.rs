//! One Markdown file for each pupil, about that pupil's work alone.

use super::gradebook::{Gradebook, Row};
use super::{basis, mark, notes, paragraphs, words};
use crate::base::text;
use crate::intake::choosing::Fate;
use crate::intake::Pupil;
use crate::model::verdict::{Mark, Verdict};
use crate::problems::Problem;
use std::collections::HashSet;
use std::io::Read;
use std::path::Path;

/// In bytes. Most systems allow 255 in all.
const LONGEST_NAME: usize = 240;
const FORBIDDEN_IN_NAMES: &str = if cfg!(windows) { "<>:\"/\\|?*" } else { "/" };
/// How the line under a letter's heading begins, in each language.
const OPENINGS: [&str; 2] = ["Total: ", "总分："];
const OPENING_BYTES: u64 = 2048;

pub fn letter(row: &Row, gradebook: &Gradebook) -> String {
	let total = words::total_score(row.total(), Mark::FULL_SCORE * gradebook.problems.len());
	let mut parts = vec![format!("# {}", escaped(&row.pupil.name)), total];
	let mut told = HashSet::new();
	for ((result, problem), unmarked) in row.results.iter().zip(gradebook.problems).zip(&row.unmarked) {
		let is_for_it = |at: &usize| match row.sheet.fates[*at] {
			Fate::Marked { problem: index, .. } | Fate::PassedOver { problem: index, .. } => {
				gradebook.listings[index].name == problem.name
			}
			_ => unmarked.contains(at),
		};
		let files: Vec<usize> = (0..row.sheet.fates.len()).filter(is_for_it).collect();
		parts.extend([format!("## {}", problem.name.replace('<', "&lt;")), mark(result.mark, problem)]);
		parts.extend([fates(row, &files, gradebook), bounds(problem, result.mark), result.details.clone()]);
		told.extend(files);
	}
	let is_other = |at: &usize| !told.contains(at) && !notes::is_quiet(&row.sheet.hand_ins[*at]);
	let others = fates(row, &Vec::from_iter((0..row.sheet.fates.len()).filter(is_other)), gradebook);
	parts.extend((!others.is_empty()).then(|| format!("## {}\n\n{others}", words::other_files())));
	paragraphs(parts) + "\n"
}

/// The path of a teacher's cases is not for pupils.
fn bounds(problem: &Problem, mark: Mark) -> String {
	let is_shown = problem.generator().is_some() && !matches!(mark.verdict, Verdict::Missing | Verdict::Unmarked);
	paragraphs(basis(problem).filter(|_| is_shown))
}

/// Indented, so that Markdown leaves the names as they are.
fn fates(row: &Row, files: &[usize], gradebook: &Gradebook) -> String {
	let lines = files.iter().filter_map(|&at| notes::fate(row, at, gradebook.listings));
	lines.map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

/// One for each pupil, and all different even where letter case is ignored.
pub fn file_names(pupils: &[Pupil]) -> Vec<String> {
	let mut taken = HashSet::new();
	let file_name = |pupil: &Pupil| {
		let has_namesake =
			!pupil.number.is_empty() && pupils.iter().filter(|other| other.name == pupil.name).count() > 1;
		let whole = if has_namesake { format!("{}_{}", pupil.name, pupil.number) } else { pupil.name.clone() };
		let letters = whole.char_indices().take_while(|(at, _)| *at < LONGEST_NAME);
		let stem: String =
			letters.map(|(_, letter)| if FORBIDDEN_IN_NAMES.contains(letter) { '_' } else { letter }).collect();
		let mut names = [format!("{stem}.md")].into_iter().chain((2..).map(|count| format!("{stem} ({count}).md")));
		names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
	};
	pupils.iter().map(file_name).collect()
}

/// Whether an earlier run wrote this file.
pub fn is_letter(path: &Path) -> bool {
	let mut start = Vec::new();
	if path.extension() == Some("md".as_ref()) && path.is_file() {
		let _ = std::fs::File::open(path).and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut start));
	}
	let start = text::clean(&start);
	start.starts_with("# ")
		&& start.lines().nth(2).map_or(false, |line| OPENINGS.iter().any(|opening| line.starts_with(opening)))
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
