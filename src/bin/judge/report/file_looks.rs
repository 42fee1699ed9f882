//! Turns doubts about files into items. Files with one cause share one item.

use super::document::unmarked;
use super::gradebook::Gradebook;
use super::notes;
use crate::base::text;
use crate::intake::{Circle, Doubt, FileId, Orphan, PupilId};
use crate::model::look::{Concern, Look, RowKey, Typing, CHECKED};
use crate::problems::{self, ProblemId};
use std::collections::HashMap;

messages! {
	about(files, what) "{files}: {what}." "{files}：{what}。"
	nobodys() "the name does not tell whose it is, so it is not marked" "从文件名看不出是谁的，没有批改"
	if_no_homework() "If it is nobody's homework" "如果不是任何人的作业"
	type_the_owner() "Otherwise type its pupil under pupil." "否则请在 pupil 一栏填写学生。"
	type_the_pupil() "Otherwise type the right pupil there; that covers this sender's other files." "否则请在那里填写正确的学生，同一来源的其他文件会随之更正。"
	if_it_is(pupil) "If it is the work of {pupil}" "如果是 {pupil} 的作业"
	type_the_same() "If they are one pupil, type the same name in all of those rows." "如果是同一名学生，请在这几行填写同一个名字。"
	guessed(problem) "marked as {problem}, which is a guess" "已按 {problem} 批改，但题目是猜测的"
	type_the_problem() "Otherwise type the right problem there, or - to ignore the file." "否则请在那里填写正确的题目，或者填 - 忽略这个文件。"
	leave_it() "To leave it so" "如果保持现状"
	score_it()
		"Otherwise type its problem, and a score if it is no program; for a second problem in one file, copy its row. Or ask for the work again."
		"否则请填写 problem；如果它不是程序，再填写 score（一个文件里有两道题时，请复制这一行）。也可以让学生重交。"
	came_later() "it came, or changed, after a score was given by hand or after the work that has that score, and that score still counts" "这个文件比手工给的分数（或得到那个分数的作业）更新，目前仍按手工分数计"
	keep_the_score() "To keep the score" "如果保留这个分数"
	clear_the_score() "Otherwise change the score, or empty it." "否则请修改或清空 score。"
	changed() "it is ignored, but has changed since you typed that" "这个文件被忽略了，但它在那之后有了改动"
	clear_the_dash() "To mark it, remove the - or the word unmarked from its row." "如果要批改，请删去那一行里的 - 或“不批改”。"
	ask_for_both() "Otherwise give it the classmate's name, and put the earlier file back." "否则请把它改成那名同学的名字，再把原来的文件放回来。"
	gone() "this file is no longer in the class, so what was typed for it is not used" "这个文件已不在作业里，为它填写的内容没有生效"
	gone_with_score() "this file is no longer in the class, but its score by hand still counts" "这个文件已不在作业里，但手工给的分数仍然有效"
	delete_the_row() "Otherwise delete that row." "否则请删去那一行。"
}

/// What several files may have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
enum SharedCause {
	NoOwner,
	Sender(Circle),
	CountedAs(PupilId),
	AlikeRows(String),
	Guess(ProblemId),
	NotMarked(String),
	Score(usize),
	ChangedSinceIgnored,
	SignedByAnother(FileId),
	Alone(FileId),
}

struct Batch<'a> {
	cause: SharedCause,
	doubt: &'a Doubt,
	files: Vec<FileId>,
}

pub fn looks(book: &Gradebook, orphans: &[Orphan]) -> Vec<Look> {
	let (mut all, mut places) = (Vec::<Batch>::new(), HashMap::new());
	for (id, doubts) in book.doubts.entries() {
		for doubt in doubts.all() {
			let cause = cause_of(book, id, doubt);
			let at = *places.entry(cause.clone()).or_insert(all.len());
			if at == all.len() {
				all.push(Batch { cause, doubt, files: Vec::new() });
			}
			all[at].files.push(id);
		}
	}
	let gone = [false, true].into_iter().filter_map(|has_score| about_orphans(orphans, has_score));
	all.iter().map(|batch| look(book, batch)).chain(gone).collect()
}

fn cause_of(book: &Gradebook, id: FileId, doubt: &Doubt) -> SharedCause {
	let hand_in = &book.class.files[id];
	let alone = SharedCause::Alone(id);
	match doubt {
		Doubt::NoOwner => SharedCause::NoOwner,
		Doubt::MayBeTheSameAs(_) => {
			hand_in.pupil.map_or(alone, |it| SharedCause::AlikeRows(book.class.pupils[it].wording.clone()))
		}
		Doubt::MayBeAnothers => hand_in.pupil.map_or(alone, SharedCause::CountedAs),
		Doubt::NotOnRoster | Doubt::FitsSeveral(_) | Doubt::Suggested(_) => {
			book.class.circle_of(hand_in).map_or(alone, SharedCause::Sender)
		}
		Doubt::GuessedProblem => book.work.decisions[id].problem().map_or(alone, SharedCause::Guess),
		Doubt::MayBeNewer | Doubt::MayBeTheMissing | Doubt::Unmarked => {
			SharedCause::NotMarked(notes::why_not_marked(hand_in))
		}
		Doubt::ChangedSinceIgnored => SharedCause::ChangedSinceIgnored,
		Doubt::SignedByAnother => SharedCause::SignedByAnother(id),
		Doubt::CameAfterScore(row) => SharedCause::Score(*row),
	}
}

fn look(book: &Gradebook, Batch { cause, doubt, files }: &Batch) -> Look {
	let hand_in = |id: FileId| &book.class.files[id];
	let paths = text::listed(&files.iter().map(|&id| hand_in(id).file.shown()).collect::<Vec<_>>());
	let in_each = |column, value: &str| {
		files.iter().map(|&id| Typing { row: hand_in(id).row(), column, value: value.into() }).collect()
	};
	let as_seen = |&id: &FileId| hand_in(id).as_seen();
	let look = |what: String, aim, typings, otherwise| Look { what: about(&paths, what), aim, typings, otherwise };
	match cause {
		SharedCause::NoOwner => look(nobodys(), if_no_homework(), in_each("problem", "-"), type_the_owner()),
		SharedCause::Guess(problem) => {
			let name = book.name_of(*problem);
			Look::confirming(
				about(&paths, guessed(problems::title_of(name))),
				in_each("problem", name),
				type_the_problem(),
			)
		}
		SharedCause::NotMarked(why) => {
			look(why.clone(), leave_it(), in_each(CHECKED, &Concern::Unmarked.word().to_string()), score_it())
		}
		SharedCause::ChangedSinceIgnored => {
			look(changed(), leave_it(), files.iter().map(as_seen).collect(), clear_the_dash())
		}
		SharedCause::SignedByAnother(id) => {
			let what = unmarked(&notes::doubt(book, *id, doubt).unwrap_or_default());
			look(what, leave_it(), vec![as_seen(id)], ask_for_both())
		}
		SharedCause::Score(row) => {
			let value = files.iter().map(|&id| hand_in(id).file.short_fingerprint()).collect::<Vec<_>>().join(" ");
			look(
				came_later(),
				keep_the_score(),
				vec![Typing { row: RowKey::Typed(*row), column: CHECKED, value }],
				clear_the_score(),
			)
		}
		_ => {
			let what = unmarked(&notes::doubt(book, files[0], doubt).unwrap_or_default());
			if let Doubt::FitsSeveral(pupils) = doubt {
				return look(what, if_it_is(&pupils[0]), in_each("pupil", &pupils[0]), type_the_pupil());
			}
			let otherwise = if matches!(cause, SharedCause::AlikeRows(_)) { type_the_same() } else { type_the_pupil() };
			Look::confirming(about(&paths, what), confirming_pupils(book, files), otherwise)
		}
	}
}

/// One row speaks for each sender.
fn confirming_pupils(book: &Gradebook, files: &[FileId]) -> Vec<Typing> {
	let (mut spoken_for, mut typings) = (Vec::new(), Vec::new());
	for hand_in in files.iter().map(|&id| &book.class.files[id]) {
		let circle = book.class.circle_of(hand_in);
		if circle.is_none() || !spoken_for.contains(&circle) {
			let value = hand_in.pupil.map(|pupil| book.class.name_to_type(pupil)).unwrap_or_default();
			typings.push(Typing { row: hand_in.row(), column: "pupil", value });
			spoken_for.push(circle);
		}
	}
	typings
}

fn about_orphans(orphans: &[Orphan], has_score: bool) -> Option<Look> {
	let orphans: Vec<&Orphan> = orphans.iter().filter(|orphan| orphan.has_score == has_score).collect();
	let paths: Vec<String> = orphans.iter().map(|orphan| text::shortened(&orphan.file)).collect();
	let typings = orphans.iter().map(|orphan| Typing::checking(RowKey::Typed(orphan.row), Concern::Gone)).collect();
	let what = about(text::listed(&paths), if has_score { gone_with_score() } else { gone() });
	(!orphans.is_empty()).then(|| Look::confirming(what, typings, delete_the_row()))
}
