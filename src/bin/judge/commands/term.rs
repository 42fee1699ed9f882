//! `judge term`: joins the weeks that have been marked.

use super::options::Options;
use super::outputs::Outputs;
use crate::base::{console, files, text, Result};
use crate::history::results::TermFolder;
use crate::history::{Term, Weeks};
use crate::intake::roster;
use crate::model::source::is_source;
use crate::report::{letters, term_report};
use std::path::Path;

messages! {
	no_weeks(path)
		"no week in {path} has been marked; put a folder for each week there, and drop each of them first"
		"{path} 里还没有批改过的作业；请把每周的作业文件夹放在那里，并先逐个批改"
}

/// Gives the number of items that need a look.
pub fn run(options: &Options) -> Result<usize> {
	let folder = &options.target;
	files::list(folder)?;
	let roster = options.roster.clone().or_else(|| roster::file_in(folder, "csv"));
	let roster = roster.as_deref().map(roster::read).transpose()?;
	let mut outputs = Outputs::check(options)?;
	let weeks = Weeks::read(&TermFolder::in_folder(folder), letters::is_letter)?;
	if weeks.marked.is_empty() {
		return Err(no_weeks(text::path(folder)));
	}
	let term = Term::join(weeks, roster.as_deref());
	let name = options.class_name();
	outputs.check_letters(term.pupils.len())?;
	outputs.note(console::say(&term_report::terminal(&term)));
	outputs.write(options.csv.as_ref(), || term_report::csv(&term));
	outputs.write(options.html.as_ref(), || term_report::page(&term, &name));
	let pupils: Vec<_> = term.pupils.iter().map(|row| &row.pupil).collect();
	for (row, file_name) in term.pupils.iter().zip(outputs.letter_names(&pupils)) {
		outputs.write_letter(format!("{file_name}.html"), term_report::sheet(&term, row, &name));
	}
	let faults = outputs.close();
	faults.is_empty().then_some(term.looks.len()).ok_or_else(|| faults.join("\n"))
}

/// In a class's folder, one pupil's work may have been dropped by itself. So a marked week must be a class, or else half
/// of what is there must be marked.
pub fn holds_weeks(folder: &Path) -> bool {
	let term = TermFolder::in_folder(folder);
	let (marked, unmarked, loose) = (term.marked_weeks().count(), term.unmarked_weeks().count(), loose_sources(folder));
	let has_a_class = || {
		let roster = roster::file_in(folder, "csv").and_then(|path| roster::read(&path).ok()).unwrap_or_default();
		Weeks::has_a_class(&term, &roster, letters::is_letter)
	};
	marked > 0 && (marked >= unmarked + loose || marked + unmarked > loose && has_a_class())
}

fn loose_sources(folder: &Path) -> usize {
	files::list(folder).unwrap_or_default().iter().filter(|path| is_source(&text::file_name(path))).count()
}
