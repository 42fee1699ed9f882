//! Tells whether a week's marks can be relied on.

use super::week::{results_in, FILES, MARKS};
use crate::base::table::{Column, Table};
use crate::base::{files, text, Result};
use crate::intake;
use crate::model::look::Look;
use std::path::Path;
use std::time::SystemTime;

const DEEPEST: usize = 6;
static DOUBTS: [Column; 2] = [Column::typed("file", "文件"), Column::typed("in_doubt", "")];

messages! {
	has_doubts(week, count)
		"{week}: its marks may be wrong, since files are still in doubt: {count}. Settle its items, drop it, and then the term again."
		"{week} 还有 {count} 个文件没有核对，成绩可能有误。请先处理那一周的事项并重新批改，再重新汇总。"
	has_newer_work(week)
		"{week} has work that is newer than its marks. Drop it, and then the term again."
		"{week} 里有批改之后才交来的作业。请先重新批改它，再重新汇总。"
}

pub fn looks_at_weeks(folder: &Path) -> Result<Vec<Look>> {
	let (tables, entries) = (results_in(folder, FILES), files::list(folder)?);
	let mut looks = Vec::new();
	for (week, marks) in results_in(folder, MARKS) {
		let count = tables.get(&week).map_or(Ok(0), |path| rows_in_doubt(path))?;
		looks.extend((count > 0).then(|| has_doubts(text::printable(&week), count)));
		let is_its = |name: String| name == week || intake::archive_stem(&name) == Some(&week);
		let mut own = entries.iter().filter(|path| is_its(text::file_name(path)));
		let is_stale =
			files::modified(&marks).map_or(false, |marked| own.any(|path| has_work_after(path, marked, DEEPEST)));
		looks.extend(is_stale.then(|| has_newer_work(text::printable(&week))));
	}
	Ok(looks.into_iter().map(Look::saying).collect())
}

fn rows_in_doubt(path: &Path) -> Result<usize> {
	let table = Table::read_only(path, &DOUBTS)?;
	Ok(table.rows.iter().filter(|row| matches!(table.get(row, "in_doubt"), "yes" | "是")).count())
}

/// A date in the future is some computer's wrong clock.
fn has_work_after(path: &Path, marked: SystemTime, depth: usize) -> bool {
	if !path.is_dir() {
		return intake::holds_source(path)
			&& files::modified(path).map_or(false, |time| marked < time && time <= SystemTime::now());
	}
	depth > 0 && files::list(path).unwrap_or_default().iter().any(|inner| has_work_after(inner, marked, depth - 1))
}
