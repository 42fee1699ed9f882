//! Moves a week's results to the name that the week has now, so that it keeps its typing and its history.

use super::class::{self, OpenClass};
use super::ledger::Ledger;
use super::options::Options;
use crate::base::messages::Phrase;
use crate::base::output_file::OutputFile;
use crate::base::{console, files, text, Result};
use crate::history::results::{TermFolder, FILES, HISTORY, LETTERS, MARKS, PAGE, PROBLEMS, RANKING, RECORD};
use crate::history::same_week::{DroppedWeek, ProblemChange, WeekRelation};
use crate::history::{basis, History};
use crate::intake::{self, Class, Collection};
use crate::model::look::Look;
use crate::problems::{Catalogue, ProblemId};
use crate::report::letters::is_letter;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What shows which week they belong to goes last, so that the next drop finishes a move that was interrupted.
const ORDER: [Phrase; 8] = [LETTERS, PAGE, RANKING, MARKS, FILES, PROBLEMS, RECORD, HISTORY];

messages! {
	replaced(dropped, later)
		"{dropped} is a backup or an earlier download of {later}, which is marked instead. To go back to it, move {later} away first."
		"{dropped} 是 {later} 的备份或较早下载的一份，所以改为批改 {later}。如果要用较早的那份，请先把 {later} 移走。"
	corrected_or_new(week, other)
		"{week} has few of its earlier programs, which lie in {other} now. The new ones are taken as corrections. If {week} is a new week, move it away, drop {other}, and then bring it back."
		"{week} 里原来的程序大多不在了，它们现在在 {other} 里。新的程序已按订正处理。如果 {week} 其实是新的一周，请先把它移走，批改 {other}，再把它移回来。"
	is_in_the_way(from, to)
		"{from} belongs to an earlier week, and cannot be renamed, since {to} exists. Move that away"
		"{from} 属于以前的一周，但因为已有 {to}，无法给它改名。请先把后者移走"
	set_aside(week, name)
		"{week} holds another week's work now. The earlier results, tables and history are kept under the name {name}."
		"{week} 里现在是另一周的作业。以前的批改结果、表格和历史文件已改名为 {name}，全部保留。"
	is_a_part(dropped, week, files)
		"{dropped} seems to be {week}, but lacks some of its work or data, or has other versions of them. Copy what is new into {week}, and drop that: {files}. To use {dropped} as it is, move {week} away first"
		"{dropped} 看来就是 {week}，但缺少其中一些作业或测试数据，或者版本不同。请把新的文件复制到 {week} 里，再批改 {week}：{files}。如果就要用 {dropped}，请先把 {week} 移走"
	moved(week, earlier)
		"{week} holds the work of {earlier}, so they are one week. Its results, tables and history now have that name."
		"{week} 里是 {earlier} 的作业，两者是同一周。那一周的批改结果、表格和历史文件已改用新的名字。"
}

/// Gives what should be marked in place of what was dropped, if that is an older copy.
pub fn follow_week(open: &OpenClass, options: &Options, looks: &mut Vec<Look>) -> Result<Option<PathBuf>> {
	let (target, week) = (&options.named_target(), &options.class_name());
	let compare_problems = &|problems: &BTreeSet<String>| compare_problems(open, options, problems);
	let (term, files, shown) = (&TermFolder::beside(target), &open.collection.files, text::printable(week));
	let lacks_data = &|folder: &Path| options.problems.cases.is_none() && lacks_data_of(folder, &open.collection);
	match (DroppedWeek { term, path: target, name: week, files, compare_problems, lacks_data, is_report: is_letter })
		.relation()
	{
		WeekRelation::None => {}
		WeekRelation::Continues(earlier) => match moves(target, &earlier, week) {
			Ok(moves) => {
				move_all(&moves)?;
				console::aside(&moved(shown, text::printable(&earlier)));
			}
			// If both have been marked, the term asks about that.
			Err(_) if term.marked_weeks().any(|(marked, _)| marked == week) => {}
			Err(fault) => return Err(fault),
		},
		WeekRelation::Displaces(name) => {
			move_all(&moves(target, week, &name)?)?;
			console::aside(&set_aside(shown, text::printable(&name)));
			// It may itself have been marked under another name.
			return follow_week(open, options, looks);
		}
		WeekRelation::MayDisplace(other) => looks.push(Look::saying(corrected_or_new(shown, text::printable(&other)))),
		WeekRelation::OlderThan(later) => {
			let later = target.with_file_name(later.file_name().unwrap_or_default());
			console::aside(&replaced(text::path(target), text::path(&later)));
			return Ok(Some(later));
		}
		WeekRelation::PartOf(other, new) => return Err(is_a_part(shown, text::printable(&other), text::listed(&new))),
	}
	Ok(None)
}

/// The teacher may have added or corrected the data there, and a second download knows nothing of that.
fn lacks_data_of(folder: &Path, dropped: &Collection) -> bool {
	let own = || dropped.data.as_deref().map(basis::lines_of_data).unwrap_or_default();
	intake::data_in(folder).map_or(false, |data| !own().is_superset(&basis::lines_of_data(&data)))
}

/// So that the term does not ask for the older copy to be marked.
pub fn note_older_copy(copy: &Options, marked: &Options) -> Result<()> {
	let (term, week) = (TermFolder::beside(&copy.named_target()), copy.class_name());
	match term.results.get(&marked.class_name()).and_then(|results| results.history.as_deref()) {
		Some(path) => History::open(path)?.note_copy(&week, &basis::listing(&copy.named_target(), is_letter)),
		None => Ok(()),
	}
}

/// Faulty data is told of later.
fn compare_problems(open: &OpenClass, options: &Options, problems: &BTreeSet<String>) -> ProblemChange {
	let Collection { files, data, scope } = &open.collection;
	let catalogue = match Catalogue::read(&class::request(options, data.clone(), *scope), None) {
		Ok(catalogue) => catalogue,
		Err(_) => return ProblemChange::default(),
	};
	let known: Vec<ProblemId> = problems.iter().filter_map(|name| Some(catalogue.choose(name).ok()?.id)).collect();
	let turnout = Class::by_paths(files.clone(), &catalogue, None).turnout_by_name();
	let named: Vec<ProblemId> = catalogue.listings.ids().filter(|&id| turnout.is_common(id)).collect();
	let own = [catalogue.set(), named.clone()].concat();
	ProblemChange {
		has_new: named.iter().any(|id| !known.contains(id)),
		are_all_new: !own.is_empty() && own.iter().all(|id| !known.contains(id)),
	}
}

/// Nothing is ever written over.
fn moves(target: &Path, earlier: &str, week: &str) -> Result<Vec<[PathBuf; 2]>> {
	let path = |week: &str, ending: &str| target.with_file_name(format!("{week}-{ending}"));
	let endings = ORDER.into_iter().flat_map(|Phrase(english, chinese)| [english, chinese]);
	let mut moves: Vec<[PathBuf; 2]> = endings.map(|ending| [path(earlier, ending), path(week, ending)]).collect();
	moves.retain(|[from, _]| from.exists());
	match moves.iter().find(|[from, to]| to.exists() && to.canonicalize().ok() != from.canonicalize().ok()) {
		Some([from, to]) => Err(is_in_the_way(text::path(from), text::path(to))),
		None => Ok(moves),
	}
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
