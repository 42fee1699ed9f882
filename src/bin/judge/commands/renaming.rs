//! Moves a week's results to the name that the week has now, so that it keeps its typing and its history.

use super::ledger::Ledger;
use crate::base::messages::Phrase;
use crate::base::output_file::OutputFile;
use crate::base::{console, files, text, Result};
use crate::history::results::{Shelf, FILES, HISTORY, LETTERS, MARKS, PAGE, PROBLEMS, RANKING, RECORD};
use crate::history::same_week;
use crate::intake::Found;
use std::path::{Path, PathBuf};

/// What shows which week they belong to goes last, so that the next drop finishes a move that was interrupted.
const ORDER: [Phrase; 8] = [LETTERS, PAGE, RANKING, MARKS, FILES, PROBLEMS, RECORD, HISTORY];

messages! {
	moved(week, earlier)
		"{week} holds the work of {earlier}, so they are one week. Its results, tables and history now have the new name."
		"{week} 里是 {earlier} 的作业，两者是同一周。那一周的批改结果、表格和历史文件已改用新的名字。"
}

/// `target` is what was dropped, and `week` its name.
pub fn take_over_results(target: &Path, week: &str, files: &[Found]) -> Result<()> {
	let shelf = Shelf::beside(target);
	if shelf.results.get(week).map_or(false, |own| own.history.is_some()) {
		return Ok(());
	}
	let earlier = match same_week::earlier_name(&shelf, week, files) {
		Some(earlier) => earlier,
		None => return Ok(()),
	};
	let path = |week: &str, ending: &str| target.with_file_name(format!("{week}-{ending}"));
	let endings = ORDER.into_iter().flat_map(|Phrase(english, chinese)| [english, chinese]);
	let mut moves: Vec<[PathBuf; 2]> = endings.map(|ending| [path(&earlier, ending), path(week, ending)]).collect();
	moves.retain(|[from, _]| from.exists());
	// Both have been marked, and the term asks about that.
	if moves.iter().any(|[from, to]| to.exists() && to.canonicalize().ok() != from.canonicalize().ok()) {
		return Ok(());
	}
	move_all(&moves)?;
	console::aside(&moved(text::printable(week), text::printable(&earlier)));
	Ok(())
}

fn move_all(moves: &[[PathBuf; 2]]) -> Result<()> {
	for [from, _] in moves {
		if from.is_dir() {
			let mut ledger = Ledger::open(from);
			moves.iter().for_each(|[from, to]| ledger.note_renaming(from, to));
			ledger.save()?;
		} else {
			OutputFile::check(from)?;
		}
	}
	moves.iter().try_for_each(|[from, to]| files::rename(from, to).map_err(|error| files::unwritable(to, &error)))
}
