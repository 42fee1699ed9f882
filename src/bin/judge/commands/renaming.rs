//! Moves a week's results to the name that the week has now, so that it keeps its typing and its history.

use super::class::{self, OpenClass};
use super::ledger::Ledger;
use super::options::Options;
use crate::base::messages::Phrase;
use crate::base::output_file::OutputFile;
use crate::base::{console, files, text, Result};
use crate::history::results::{TermFolder, FILES, HISTORY, LETTERS, MARKS, PAGE, PROBLEMS, RANKING, RECORD};
use crate::history::same_week::{self, DroppedWeek, WeekRelation};
use crate::history::{basis, History};
use crate::intake::{self, Collection};
use crate::model::look::Look;
use crate::problems::Catalogue;
use crate::report::letters::is_letter;
use std::path::{Path, PathBuf};

/// What shows which week they belong to goes last, so that the next drop finishes a move that was interrupted.
const ORDER: [Phrase; 8] = [LETTERS, PAGE, RANKING, MARKS, FILES, PROBLEMS, RECORD, HISTORY];
/// Statements and pictures, and what Windows leaves beside them.
const NEVER_DATA: [&str; 9] = ["pdf", "doc", "docx", "ppt", "pptx", "png", "jpg", "db", "lnk"];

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
		"{dropped} seems to be {week}, but is only a backup, lacks some of its work, or has older versions. Copy what is new into {week}, and drop that: {files}. To use {dropped} as it is, move {week} away first"
		"{dropped} 看来就是 {week}，但只是一份备份，或者缺少其中一些作业，或者含有较旧的版本。请把新的文件复制到 {week} 里，再批改 {week}：{files}。如果就要用 {dropped}，请先把 {week} 移走"
	has_other_data(dropped, folder, files)
		"{dropped} seems to be the week in the folder {folder}, but these files of that folder's data are missing or differ: {files}. Put the newest work and the right data into one of the two, move the other away, and drop again"
		"{dropped} 看来就是文件夹 {folder} 里的那一周，但缺少后者的这些数据文件，或者内容不同：{files}。请把最新的作业和正确的数据放到其中一个里，移走另一个，再重新批改"
	was_moved(week, folder)
		"{week} was marked in {folder}, and its tables and history are still there. Move it back, or bring with it all whose names begin with \"{week}-\" and a copy of any roster"
		"{week} 以前是在 {folder} 里批改的，它的表格和历史文件还在那里。请把它移回去；或者把名字以“{week}-”开头的文件和文件夹都移到它旁边，如果有名单，也复制一份过来"
	moved(week, earlier)
		"{week} holds the work of {earlier}, so they are one week. Its results, tables and history now have that name."
		"{week} 里是 {earlier} 的作业，两者是同一周。那一周的批改结果、表格和历史文件已改用新的名字。"
}

/// Gives what should be marked in place of what was dropped, if that is an older copy.
pub fn follow_week(open: &OpenClass, options: &Options, looks: &mut Vec<Look>) -> Result<Option<PathBuf>> {
	let (target, week) = (&options.named_target(), &options.class_name());
	let Collection { data, scope, .. } = &open.collection;
	let catalogue = &|| Catalogue::read(&class::request(options, data.clone(), *scope), None).ok();
	let (term, files, shown) = (&TermFolder::beside(target), &open.collection.files, text::printable(week));
	let other_data = &|folder: &Path| other_data(open, options, folder);
	match (DroppedWeek { term, path: target, name: week, files, catalogue, other_data, is_report: is_letter })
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
		// The teacher needs every one of them.
		WeekRelation::PartOf(other, new) => {
			return Err(is_a_part(text::path(target), text::shown_name(&other), new.join(", ")))
		}
		WeekRelation::MovedFrom(folder) => return Err(was_moved(shown, text::path(&folder))),
		WeekRelation::HasOtherData(other, files) => {
			return Err(has_other_data(text::path(target), text::shown_name(&other), text::listed(&files)))
		}
	}
	Ok(None)
}

fn other_data(open: &OpenClass, options: &Options, folder: &Path) -> Vec<String> {
	let theirs = match intake::data_in(folder).filter(|_| options.problems.cases.is_none()) {
		Some(data) => basis::files_of_data(&data),
		None => return Vec::new(),
	};
	let own = open.collection.data.as_deref().map(basis::files_of_data).unwrap_or_default();
	theirs.difference(&own).filter(|(path, _)| may_be_data(path)).map(|(path, _)| text::printable(path)).collect()
}

fn may_be_data(path: &str) -> bool {
	let extension = Path::new(path).extension().unwrap_or_default();
	!NEVER_DATA.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// So that the term does not ask for the archive that a week was unpacked from, unless it holds more.
pub fn note_namesakes(marked: &Options) -> Result<()> {
	let (term, week) = (TermFolder::beside(&marked.named_target()), marked.class_name());
	let mut history = match marked.history().filter(|_| term.paths(&week).len() > 1) {
		Some(path) => History::open(&path)?,
		None => return Ok(()),
	};
	for path in term.paths(&week) {
		let (listing, mut copy) = (basis::listing(path, is_letter), marked.clone());
		copy.target = path.clone();
		// It is only listed, so it needs no snapshot.
		copy.record = None;
		let is_copy = |open: OpenClass| Ok(same_week::has_had(&history, &open.collection.files));
		if !history.has_seen(&listing) && class::with_open_class(&copy, is_copy) == Ok(true) {
			history.note_copy(&week, &listing)?;
		}
	}
	Ok(())
}

/// So that the term does not ask for the older copy to be marked.
pub fn note_older_copy(copy: &Options, marked: &Options) -> Result<()> {
	let (term, week) = (TermFolder::beside(&copy.named_target()), copy.class_name());
	match term.results.get(&marked.class_name()).and_then(|results| results.history.as_deref()) {
		Some(path) => History::open(path)?.note_copy(&week, &basis::listing(&copy.named_target(), is_letter)),
		None => Ok(()),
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
