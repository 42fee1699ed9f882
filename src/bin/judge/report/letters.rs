//! A letter for each pupil, in words that a child and a parent understand.
//!
//! It is made only of that pupil's own settled work and of the teacher's cases, and it names no file. So it can hold
//! nothing of a classmate's, and needs no filter.

use super::document::{literal, Block};
use super::gradebook::{Feedback, Gradebook};
use super::program::ProgramReport;
use super::{html, notes, plain, program, setting, Audience};
use crate::base::{date, files, text};
use crate::intake::{Decision, FileId, Pupil, PupilId, Seat};
use crate::marking::{Cell, Marked};
use crate::model::score::Score;
use crate::model::source::Source;
use crate::model::verdict::{Mark, Verdict};
use crate::problems::{Problem, Task};
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::path::Path;

/// In bytes. Most systems allow 255 in all.
const LONGEST_NAME: usize = 240;
const FORBIDDEN_IN_NAMES: &str = if cfg!(windows) { "<>:\"/\\|?*" } else { "/" };
/// How the line under a letter's heading begins, in each language.
const OPENINGS: [&str; 2] = ["Total: ", "总分："];
const OPENING_BYTES: u64 = 2048;

messages! {
	total_score(score, most) "Total: {score} of {most}" "总分：{score}（满分 {most}）"
	occasion(lesson, date) "{lesson}, marked on {date}" "{lesson}，批改于 {date}"
	well_done() "What went well:" "做得好的地方："
	all_right(problem) "{problem}: your program is right on every test." "{problem}：你的程序通过了全部测试。"
	partly_right(problem, passed, cases) "{problem}: your program is right on {passed} of the {cases} tests." "{problem}：你的程序通过了 {cases} 次测试中的 {passed} 次。"
	earned(problem, score) "{problem}: your work earned a score of {score}." "{problem}：你的作业得了 {score} 分。"
	handed_in(problem) "{problem}: you handed in your work." "{problem}：你交了作业。"
	other_files() "Other files" "其他文件"
	a_file(kind, what) "A file ({kind}): {what}" "一个文件（{kind}）：{what}"
	other_version(score) "You sent another version too. It does not count, and would score {score}." "你还交了另一个版本，它不计分；如果计分是 {score} 分。"
	unsettled() "Some work may be yours, but we are not sure. It is left out until your teacher has looked." "有一份作业可能是你的，但还不能确定。等老师核对后再计入。"

	one_test() "1 test" "1 次测试"
	tests(count) "{count} tests" "{count} 次测试"
	accepted(tests) "We ran your program on {tests}, and its answer was always right." "我们对你的程序做了 {tests}，答案全部正确。"
	wrong_answer(tests)
		"On {tests}, your program prints something other than the right answer. Every letter counts."
		"在 {tests}中，程序的输出和正确答案不一样。每个字母都要一致。"
	time_limit(tests)
		"On {tests}, your program takes too long. It may be in a loop that never stops, or need a faster method."
		"在 {tests}中，程序用的时间太长。可能是循环停不下来，也可能需要更快的方法。"
	memory_limit(tests)
		"On {tests}, your program uses more of the computer's memory than is allowed. Look for a very large array, or a list that keeps growing."
		"在 {tests}中，程序占用的内存超过了规定。请看看有没有特别大的数组，或者不断变长的列表。"
	output_limit(tests) "On {tests}, your program prints far too much. Usually a loop that prints never stops." "在 {tests}中，程序输出的内容太多了，通常是因为带输出的循环停不下来。"
	runtime_error(tests)
		"On {tests}, your program stops with an error before it has finished. The example below shows how."
		"在 {tests}中，程序还没做完就出错停止了。请看下面的例子。"
	skipped(tests) "We did not run {tests}, where it would be too slow as well. That counts as failing." "另有 {tests}肯定也会超时，所以没有运行，按未通过计。"
	compile_error()
		"The computer could not understand the program's text, so it could not run it. One small typing mistake is enough for that."
		"电脑没能读懂程序的写法，所以无法运行。一处很小的笔误就会这样。"
	manual() "Your teacher gave this score." "这个分数由老师给出。"
	unmarked() "Your work arrived, but the computer could not mark it. Please ask your teacher about it." "作业已经收到，但电脑无法批改。请问一问老师。"
	misnamed() "In a contest, a program is found only under its exact name and in its exact place." "比赛时，只有文件名和存放位置完全正确的程序才会被评测。"
	excused() "Your teacher has excused you from this problem." "老师已同意你免交这道题。"
	missing() "We found no work for this problem. If you did hand it in, please tell your teacher." "没有找到这道题的作业。如果你已经交了，请告诉老师。"
}

pub struct Letter {
	pub markdown: String,
	pub html: String,
}

pub fn letter(feedback: &Feedback, pupil: PupilId) -> Letter {
	let book = &feedback.book;
	let seat = |task: &Task| Seat { pupil, problem: task.id() };
	// A problem that may not have been set is only for those who did it.
	let has_done =
		|task: &Task| book.class.files_of(pupil).any(|(id, _)| book.work.decisions[id].problem() == Some(task.id()));
	let is_theirs =
		|task: &&Task| !task.is_question() || has_done(task) || book.cell(pupil, task).mark.verdict == Verdict::Manual;
	let tasks: Vec<&Task> = book.tasks().iter().filter(is_theirs).collect();
	let is_owed = |task: &&&Task| !is_excused(book, seat(task));
	let most: Score = tasks.iter().filter(is_owed).map(|task| task.problem.settings.points).sum();
	let mut settled: Vec<&Task> = tasks.iter().copied().filter(|task| is_settled(book, seat(task))).collect();
	settled.sort_by_key(|task| Reverse(book.cell(pupil, task).mark.score));
	let total: Score = settled.iter().map(|task| book.cell(pupil, task).mark.score).sum();
	let praise = settled.iter().filter_map(|task| {
		praise(book.cell(pupil, task).mark, &task.problem).or_else(|| thanks(book, seat(task), &task.problem))
	});
	let name = book.class.name_to_type(pupil);
	let mut blocks = vec![
		Block::Heading(1, literal(&name)),
		Block::Text(total_score(total, most)),
		Block::Text(occasion(literal(&text::printable(book.name)), date::today())),
		Block::List(well_done(), praise.collect()),
	];
	for task in &tasks {
		blocks.push(Block::Heading(2, literal(&task.problem.title())));
		match is_settled(book, seat(task)) {
			true if is_excused(book, seat(task)) => blocks.push(Block::Text(excused())),
			true => blocks.extend(about_work(feedback, seat(task), &task.problem)),
			false => blocks.push(Block::Text(unsettled())),
		}
	}
	let others = unused_files(book, pupil);
	if !others.is_empty() {
		blocks.extend([Block::Heading(2, other_files()), Block::Text(others.join("\n"))]);
	}
	Letter { markdown: plain::markdown(&blocks), html: html::page(&name, &blocks, None) }
}

/// The page of `judge check` or `judge hunt`. The `notes` say what it was checked with.
pub fn for_one_program(source: &Source, title: Option<String>, notes: &[String], findings: Vec<Block>) -> String {
	let name = text::printable(&source.name);
	let mut blocks = vec![Block::Heading(1, literal(&name))];
	blocks.extend(title.map(|title| Block::Heading(2, literal(&title))));
	blocks.extend(notes.iter().map(|note| Block::Text(literal(note))));
	blocks.extend(findings);
	html::page(&name, &blocks, None)
}

/// The `doubts` qualify the mark.
pub fn about_one_program(cell: &Cell, report: &ProgramReport, doubts: &[Block]) -> Vec<Block> {
	let mut blocks = program::result(cell, report.problem, None);
	if doubts.is_empty() {
		blocks.push(Block::List(well_done(), praise(cell.mark, report.problem).into_iter().collect()));
		blocks.extend(about_program(cell, report));
	} else {
		blocks.extend_from_slice(doubts);
		blocks.extend(report.details());
	}
	blocks
}

fn is_settled(book: &Gradebook, seat: Seat) -> bool {
	book.work.entries[&seat].files().iter().all(|&file| !book.doubts[file].may_be_anothers())
}

/// Work that was handed in all the same still gets its comments.
fn is_excused(book: &Gradebook, seat: Seat) -> bool {
	book.marks[&seat].mark.verdict == Verdict::Missing && book.record.is_excused(seat)
}

fn praise(mark: Mark, problem: &Problem) -> Option<String> {
	let title = literal(&problem.title());
	match mark.verdict {
		Verdict::Accepted => Some(all_right(title)),
		_ if mark.passed > 0 => Some(partly_right(title, mark.passed, problem.cases.len())),
		_ => (mark.score > Score::ZERO).then(|| earned(title, mark.score)),
	}
}

/// Only for work that surely came for this problem.
fn thanks(book: &Gradebook, seat: Seat, problem: &Problem) -> Option<String> {
	let is_for_it =
		|id: FileId| book.work.decisions[id].problem() == Some(seat.problem) && !book.doubts[id].may_be_anothers();
	let mut files = book.class.files_of(seat.pupil).filter(|(id, _)| is_for_it(*id));
	files
		.any(|(_, it)| !it.file.is_empty() && !it.file.content.is_quiet())
		.then(|| handed_in(literal(&problem.title())))
}

fn about_work(feedback: &Feedback, seat: Seat, problem: &Problem) -> Vec<Block> {
	let book = &feedback.book;
	let cell = &book.marks[&seat];
	let first = book.first_score(seat);
	let mut blocks = program::result(cell, problem, first);
	let files = book.work.entries[&seat].files();
	match &cell.program {
		Some(program) => {
			let own = cell.rivals.iter().filter(|rival| !book.doubts[rival.file].may_be_anothers() && first.is_none());
			blocks.extend(own.map(|rival| rival.mark.score).max().map(|score| Block::Text(other_version(score))));
			let diagnosis = feedback.diagnosis(seat);
			blocks.extend(about_program(
				cell,
				&ProgramReport { program, diagnosis, problem, edits: feedback.edits, audience: Audience::Pupil },
			));
		}
		None => {
			blocks.push(Block::Text(explanation(cell.mark.verdict, 0)));
			blocks.extend(
				files.iter().filter(|_| problem.obstacle.is_none()).map(|&id| Block::Text(file_line(book, id))),
			);
		}
	}
	blocks
}

fn about_program(cell: &Cell, report: &ProgramReport) -> Vec<Block> {
	let mut sentences = match cell.mark.verdict {
		Verdict::CompileError if report.program.source.text.trim().is_empty() => Vec::new(),
		Verdict::CompileError | Verdict::Unmarked => vec![explanation(cell.mark.verdict, 0)],
		Verdict::Misnamed => vec![misnamed()],
		_ => what_happened(report.program, report.problem),
	};
	sentences.extend(setting::basis(&literal(&report.problem.title()), report.problem, Audience::Pupil));
	sentences.into_iter().map(Block::Text).chain(report.details()).collect()
}

/// A sentence for each way in which it failed, the commonest first.
fn what_happened(Marked { outcome, .. }: &Marked, problem: &Problem) -> Vec<String> {
	let count = |verdict: Verdict| outcome.runs.iter().filter(|run| run.verdict == verdict).count();
	let mut verdicts: Vec<Verdict> = Verdict::ALL.into_iter().filter(|&it| it.is_failure() && count(it) > 0).collect();
	verdicts.sort_by_key(|&verdict| Reverse(count(verdict)));
	if verdicts.is_empty() {
		verdicts.push(Verdict::Accepted);
	}
	let not_run = problem.cases.len() - outcome.runs.len();
	let sentences = verdicts.into_iter().map(|verdict| explanation(verdict, count(verdict)));
	sentences.chain((not_run > 0).then(|| skipped(counted(not_run)))).collect()
}

fn counted(count: usize) -> String {
	if count == 1 {
		one_test()
	} else {
		tests(count)
	}
}

fn explanation(verdict: Verdict, count: usize) -> String {
	match verdict {
		Verdict::Accepted => accepted(counted(count)),
		Verdict::WrongAnswer => wrong_answer(counted(count)),
		Verdict::TimeLimit => time_limit(counted(count)),
		Verdict::MemoryLimit => memory_limit(counted(count)),
		Verdict::OutputLimit => output_limit(counted(count)),
		Verdict::RuntimeError => runtime_error(counted(count)),
		Verdict::CompileError => compile_error(),
		Verdict::Manual => manual(),
		Verdict::Unmarked => unmarked(),
		Verdict::Misnamed => misnamed(),
		Verdict::Missing => missing(),
	}
}

/// Those that the parts on the problems have not spoken of.
fn unused_files(book: &Gradebook, pupil: PupilId) -> Vec<String> {
	let is_told = |id: &FileId| {
		book.tasks().iter().any(|task| book.work.entries[&Seat { pupil, problem: task.id() }].files().contains(id))
	};
	let is_unused = |&id: &FileId| {
		matches!(book.work.decisions[id], Decision::NotSet(_) | Decision::NotAProgram(_) | Decision::Unplaced)
	};
	let files = book
		.class
		.files_of(pupil)
		.filter(|(id, it)| !it.file.content.is_quiet() && !book.doubts[*id].may_be_anothers());
	let mut lines: Vec<String> =
		files.map(|(id, _)| id).filter(|id| is_unused(id) && !is_told(id)).map(|id| file_line(book, id)).collect();
	lines.dedup();
	lines
}

/// Only a short extension is shown, since the rest of a name may be anybody's.
fn file_line(book: &Gradebook, id: FileId) -> String {
	let extension = book.class.files[id].file.name().rsplit_once('.').map(|(_, extension)| extension);
	let is_plain =
		|extension: &&str| extension.len() <= 5 && extension.chars().all(|letter| letter.is_ascii_alphanumeric());
	a_file(
		extension.filter(is_plain).map_or_else(|| "?".into(), |it| format!(".{it}")),
		notes::decision(book, id, Audience::Pupil),
	)
}

/// One for each pupil, without the extension, and all different even where letter case is ignored.
pub fn file_names(pupils: &[&Pupil]) -> Vec<String> {
	let (mut taken, mut uses) = (HashSet::new(), HashMap::<&str, usize>::new());
	for pupil in pupils {
		*uses.entry(&pupil.name).or_default() += 1;
	}
	let file_name = |pupil: &&Pupil| {
		let has_namesake = !pupil.number.is_empty() && uses[pupil.name.as_str()] > 1;
		let whole = if has_namesake { format!("{}_{}", pupil.name, pupil.number) } else { pupil.name.clone() };
		let letters = whole.char_indices().take_while(|(at, _)| *at < LONGEST_NAME);
		let stem: String =
			letters.map(|(_, letter)| if FORBIDDEN_IN_NAMES.contains(letter) { '_' } else { letter }).collect();
		let stem = if files::is_reserved_on_windows(&stem) { format!("_{stem}") } else { stem };
		let mut names = [stem.clone()].into_iter().chain((2..).map(|count| format!("{stem} ({count})")));
		names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
	};
	pupils.iter().map(file_name).collect()
}

/// Whether an earlier run wrote this file.
pub fn is_letter(path: &Path) -> bool {
	let mut start = Vec::new();
	if path.extension().map_or(false, |it| it == "md" || it == "html") && path.is_file() {
		let _ = std::fs::File::open(path).and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut start));
	}
	let start = String::from_utf8_lossy(&start);
	let has_total = start.lines().nth(2).map_or(false, |line| OPENINGS.iter().any(|opening| line.starts_with(opening)));
	start.starts_with("# ") && has_total || start.contains(html::GENERATOR)
}
