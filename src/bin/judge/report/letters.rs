//! A letter for each pupil, about that pupil's work alone, in words that a child and a parent understand.

use super::document::{private, Block};
use super::gradebook::{Cell, Gradebook, PupilsRow};
use super::privacy::Names;
use super::{html, notes, plain, program, setting, wording, Audience, Edits};
use crate::base::{files, text};
use crate::intake::{Decision, HandIn, Pupil, Reason};
use crate::model::verdict::Verdict;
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

messages! {
	total_score(score, most) "Total: {score} of {most}" "总分：{score}（满分 {most}）"
	well_done() "What went well:" "做得好的地方："
	all_right(problem) "{problem}: your program is right on every test." "{problem}：你的程序通过了全部测试。"
	partly_right(problem, passed, cases) "{problem}: your program is right on {passed} of the {cases} tests." "{problem}：你的程序通过了 {cases} 次测试中的 {passed} 次。"
	earned(problem, score) "{problem}: your work earned {score} points." "{problem}：你的作业得了 {score} 分。"
	handed_in(problem) "{problem}: you handed in your work." "{problem}：你交了作业。"
	other_files() "Other files" "其他文件"

	accepted() "We ran your program on many inputs, and it gave the right answer each time." "我们用许多组输入运行了你的程序，每一次的答案都正确。"
	wrong_answer()
		"Your program runs, but for some inputs it prints something other than the right answer. Every letter and space counts."
		"程序能够运行，但对某些输入，它的输出和正确答案不一样。每个字母和空格都要一致。"
	time_limit()
		"For some inputs your program takes too long. It may be in a loop that never stops, or need a faster method."
		"对某些输入，程序用的时间太长。可能是循环停不下来，也可能需要更快的方法。"
	memory_limit()
		"Your program uses more of the computer's memory than is allowed. Look for a very large array, or a list that keeps growing."
		"程序占用的内存超过了规定。请看看有没有特别大的数组，或者不断变长的列表。"
	output_limit() "Your program prints far too much. Usually a loop that prints never stops." "程序输出的内容太多了，通常是因为带输出的循环停不下来。"
	runtime_error()
		"Your program stops with an error before it has finished. It may use a place outside an array, or divide by zero."
		"程序还没做完就出错停止了。可能是用到了数组以外的位置，或者除以了零。"
	compile_error()
		"The computer could not understand the program's text, so it could not run it. One small typing mistake is enough for that."
		"电脑没能读懂程序的写法，所以无法运行。一个很小的输入错误就会这样。"
	manual() "Your teacher read this work and gave the score." "这份作业由老师阅读后给分。"
	unmarked() "Your work arrived, but the computer could not mark it. Please ask your teacher about it." "作业已经收到，但电脑无法批改。请问一问老师。"
	missing() "We found no work for this problem. If you did hand it in, please tell your teacher." "没有找到这道题的作业。如果你已经交了，请告诉老师。"
}

pub struct Letter {
	pub markdown: String,
	pub html: String,
}

pub fn letter(row: &PupilsRow, book: &Gradebook) -> Letter {
	let (pupil, most) = (row.pupil, book.problems.iter().map(|problem| problem.settings.points).sum::<u32>());
	let praise = row
		.cells
		.iter()
		.zip(book.problems)
		.filter_map(|(cell, problem)| Some((cell.mark.score, praise(cell, problem)?)));
	let mut praise = Vec::from_iter(praise);
	praise.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
	let mut blocks = vec![Block::Heading(1, private(&pupil.name)), Block::Text(total_score(row.total(), most))];
	blocks.push(Block::List(well_done(), praise.into_iter().map(|(_, words)| words).collect()));
	let mut untold =
		Vec::from_iter((0..pupil.hand_ins.len()).filter(|&at| pupil.hand_ins[at].decision != Decision::Ignored));
	for ((cell, problem), entry) in row.cells.iter().zip(book.problems).zip(&pupil.entries) {
		let is_about_it =
			|hand_in: &HandIn| hand_in.decision.problem().map_or(false, |it| book.listings[it].name == problem.name);
		let files: Vec<usize>;
		(files, untold) =
			untold.into_iter().partition(|at| entry.files().contains(at) || is_about_it(&pupil.hand_ins[*at]));
		let is_told = |at: &usize| entry.files().contains(at) || !pupil.hand_ins[*at].file.content.is_quiet();
		let files = decisions(pupil, files.into_iter().filter(is_told), book);
		blocks.extend(result(cell, problem, files, book.edits));
	}
	let others = decisions(pupil, untold.into_iter().filter(|&at| !pupil.hand_ins[at].file.content.is_quiet()), book);
	if !others.is_empty() {
		blocks.extend([Block::Heading(2, other_files()), Block::Text(others)]);
	}
	Names::of(book.class.pupils.iter().filter(|other| other.name != pupil.name)).strike_out(&mut blocks, &pupil.name);
	Letter { markdown: plain::markdown(&blocks), html: html::page(&pupil.name, &blocks, None) }
}

/// The page of `judge check`.
pub fn for_one_program(file_name: &str, cell: &Cell, problem: &Problem, edits: Edits) -> String {
	let mut blocks = vec![
		Block::Heading(1, text::printable(file_name)),
		Block::List(well_done(), Vec::from_iter(praise(cell, problem))),
	];
	blocks.extend(result(cell, problem, String::new(), edits));
	html::page(file_name, &blocks, None)
}

fn praise(cell: &Cell, problem: &Problem) -> Option<String> {
	match (cell.mark.verdict, cell.mark.passed) {
		(Verdict::Missing, _) => None,
		(Verdict::Accepted, _) => Some(all_right(&problem.name)),
		(Verdict::Manual, _) if cell.mark.score > 0 => Some(earned(&problem.name, cell.mark.score)),
		(_, 0) => Some(handed_in(&problem.name)),
		(_, passed) => Some(partly_right(&problem.name, passed, problem.cases.len())),
	}
}

fn result(cell: &Cell, problem: &Problem, files: String, edits: Edits) -> Vec<Block> {
	let explanations = [
		accepted,
		wrong_answer,
		time_limit,
		memory_limit,
		output_limit,
		runtime_error,
		compile_error,
		manual,
		unmarked,
		missing,
	];
	let explanation = Block::Text(explanations[cell.mark.verdict as usize]());
	let mut blocks = vec![
		Block::Heading(2, problem.name.clone()),
		program::mark(cell.mark, problem),
		explanation,
		Block::Text(files),
	];
	if let Some(program) = &cell.program {
		blocks.extend(setting::basis(problem, Audience::Pupil).map(Block::Text).chain(program.details(problem, edits)));
	}
	blocks
}

fn decisions(pupil: &Pupil, files: impl Iterator<Item = usize>, book: &Gradebook) -> String {
	let told = files
		.map(|at| &pupil.hand_ins[at])
		.filter(|it| !matches!(it.decision, Decision::Marked(_, Reason::Name) | Decision::Overruled(_)));
	let line = |it| {
		wording::about(
			notes::path(it, Audience::Pupil),
			notes::decision(it, Some(pupil), book.listings, Audience::Pupil),
		)
	};
	Vec::from_iter(told.map(line)).join("\n")
}

/// One for each pupil, without the extension, and all different even where letter case is ignored.
pub fn file_names(pupils: &[Pupil]) -> Vec<String> {
	let mut taken = HashSet::new();
	let file_name = |pupil: &Pupil| {
		let has_namesake =
			!pupil.number.is_empty() && pupils.iter().filter(|other| other.name == pupil.name).count() > 1;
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
