//! The items that the marks themselves raise.

use super::gradebook::Gradebook;
use crate::base::text;
use crate::diagnosis::Hint;
use crate::intake::{Entry, FileId, Seat};
use crate::marking::{Cell, Rival};
use crate::model::look::{Concern, Look, Typing, CHECKED};
use crate::model::outline::Outline;
use crate::model::streams::Streams;
use crate::model::trial::Trial;
use crate::problems::settings::Layer;
use crate::problems::{correct_solution, Choice, Edition, Problem, Remark, Task};
use std::collections::BTreeMap;

messages! {
	better_version(counted, score, other, others_score)
		"{counted} counts, and scores {score}, but another version, {other}, scores {others_score}."
		"计分的是 {counted}（{score} 分），但另一个版本 {other} 得 {others_score} 分。"
	type_in_other(problem) "To count the other, type {problem} under problem in its row instead." "如果要改用另一个版本，请改在它那一行的 problem 里填 {problem}。"
	ignore_the_later() "It came after you chose the other. To count the other again, type - there instead." "它是在你选定另一个版本之后交来的。如果仍要用另一个版本，请改在那里填 -。"
	other_edition(files, set, other)
		"it is marked as {set}, but these are named for {other}, and score more as that: {files}"
		"这道题按 {set} 评测，但这些程序是按 {other} 命名的，按那个版本得分更高：{files}"
	change_edition(other) "To mark everyone so, type {other} under problem in that row. For one pupil, type a score by hand." "如果全班都要改按那个版本评测，请把那一行的 problem 改为 {other}；只改个别学生，请手工给分。"
	wrong_streams(problem, count, all, files)
		"{problem}: programs that fail since they use other input and output than is set: {count} of {all}. Most of those use {files}."
		"{problem}：{all} 份程序中有 {count} 份因为输入输出方式与设置不同而出错，其中多数使用{files}。"
	standard_streams() "standard I/O" "标准输入输出"
	files(names) "the files {names}" "文件 {names}"
	if_they_should() "If they should" "如果题目要求如此"
	keep_streams(value) "If they are wrong, type {value} there." "如果是学生写错了，请在那里填 {value}。"
	outvoted(count, all, case, input, theirs, answer)
		"of the {all} programs that fail no saved case, {count} agree with each other against the solution on {case}. For the input {input} they print {theirs}, and it prints {answer}"
		"在已有测试点上没有出错的 {all} 份程序中，有 {count} 份在 {case} 上输出相同，却与标程不同。输入是 {input}，它们输出 {theirs}，标程输出 {answer}"
	undefined(path, what) "the sanitizers find a fault in {path}, whose answers are used: {what}" "答案来自标程 {path}，但检查发现它有问题：{what}"
	obstacle(files, why) "{files}: {why}" "{files}：{why}"
	leave_unmarked() "To leave it unmarked" "如果保持未批改"
	score_by_hand() "Otherwise remove the cause and run again, or type a score." "否则请排除原因后再运行一次，或手工给分。"
}

pub fn looks(book: &Gradebook) -> Vec<Look> {
	let of_problems = book
		.tasks()
		.iter()
		.flat_map(|task| streams(book, task).into_iter().chain(edition(book, task)).chain(majority(book, task)));
	let of_cells = book.marks.iter().filter_map(|(seat, cell)| better_rival(book, *seat, cell));
	of_problems.chain(of_cells).chain(obstacles(book)).collect()
}

fn counted(book: &Gradebook, seat: Seat) -> Option<FileId> {
	match book.work.entries[&seat] {
		Entry::Program(file, _) | Entry::Misnamed(file, _) => Some(file),
		_ => None,
	}
}

fn better_rival(book: &Gradebook, seat: Seat, cell: &Cell) -> Option<Look> {
	let counted = &book.class.files[counted(book, seat)?];
	// What the teacher has chosen between is settled, and whose a file is has its own item.
	let is_open = |rival: &&Rival| {
		let other = &book.class.files[rival.file];
		let is_new = other.is_later_than(counted) && !counted.checked.has_word(&other.file.short_fingerprint());
		(is_new || !counted.is_problem_typed()) && !book.doubts[rival.file].may_be_anothers()
	};
	let better: Vec<&Rival> =
		cell.rivals.iter().filter(|rival| rival.mark.score > cell.mark.score).filter(is_open).collect();
	let best = better.iter().max_by_key(|rival| rival.mark.score)?;
	let other = &book.class.files[best.file];
	let what = better_version(counted.file.shown(), cell.mark.score, other.file.shown(), best.mark.score);
	let problem = book.name_of(seat.problem);
	let typing = if counted.is_problem_typed() {
		let versions: Vec<String> =
			better.iter().map(|rival| book.class.files[rival.file].file.short_fingerprint()).collect();
		Typing { row: counted.row(), column: CHECKED, value: versions.join(" ") }
	} else {
		Typing { row: counted.row(), column: "problem", value: problem.into() }
	};
	let otherwise = if other.is_problem_typed() { ignore_the_later() } else { type_in_other(problem) };
	Some(Look::confirming(what, vec![typing], otherwise))
}

fn edition(book: &Gradebook, task: &Task) -> Option<Look> {
	let scores_more = |cell: &Cell| cell.in_own_edition.map_or(false, |mark| mark.score > cell.mark.score);
	let pupils = book.column(task).filter(|(_, cell)| scores_more(cell)).map(|(pupil, _)| pupil);
	let files = pupils.filter_map(|pupil| counted(book, Seat { pupil, problem: task.id() }));
	let files: Vec<String> = files.map(|file| book.class.files[file].file.shown()).collect();
	let edition = if task.choice.edition == Edition::Lesson { Edition::OnlineJudge } else { Edition::Lesson };
	let [set, other] = [task.choice, Choice { edition, ..task.choice }].map(|choice| book.catalogue.key_for(choice));
	let what = other_edition(text::listed(&files), set, &other);
	task.problem.look_at(Remark::new(Concern::Edition, what, change_edition(other))).filter(|_| !files.is_empty())
}

/// The smallest made case on which most of the good programs give one and the same other answer.
fn majority(book: &Gradebook, task: &Task) -> Option<Look> {
	let problem = &task.problem;
	let saved = problem.cases.len() - if problem.scoring.is_stated { 0 } else { problem.made };
	let all = book.column(task).filter_map(|(_, cell)| Some(cell.program.as_ref()?.outcome.trials(problem)));
	let is_good =
		|trials: &Vec<Trial>| trials.len() == problem.cases.len() && !trials[..saved].iter().any(Trial::failed);
	let good: Vec<Vec<Trial>> = all.take_while(|_| saved < problem.cases.len()).filter(is_good).collect();
	let dissent = |at: usize| {
		let mut outputs = BTreeMap::<&str, usize>::new();
		let wrong = good.iter().filter(|trials| trials[at].failed()).filter_map(|trials| trials[at].answer());
		wrong.for_each(|output| *outputs.entry(output.trim()).or_default() += 1);
		let (output, count) = outputs.into_iter().find(|(_, count)| *count > 1 && 2 * count > good.len())?;
		let quoted = |text: &str| format!("\"{}\"", text::shortened(&text.trim().replace('\n', " / ")));
		let case = &problem.cases[at];
		Some(outvoted(count, good.len(), &case.name, quoted(&case.input), quoted(output), quoted(&case.answer)))
	};
	problem.look_at(Remark::new(Concern::Majority, (saved..problem.cases.len()).find_map(dissent)?, correct_solution()))
}

/// For what the sanitizers found in the solution.
pub fn faulty_solution(problem: &Problem, finding: &Hint) -> Option<Look> {
	let path = text::path(&problem.solution.as_ref()?.path);
	let what = undefined(path, super::hints::statement(finding).trim_end_matches(['.', '。']));
	problem.look_at(Remark::new(Concern::Sanitizer, what, correct_solution()))
}

/// One such program casts doubt on a default for the teacher's own data. Anything else takes most of the class.
fn streams(book: &Gradebook, task: &Task) -> Option<Look> {
	let (problem, settings) = (&task.problem, &task.problem.settings);
	let programs: Vec<_> =
		book.column(task).filter_map(|(_, cell)| Some((cell.mark, cell.program.as_ref()?))).collect();
	let mut uses = BTreeMap::<Streams, usize>::new();
	for (mark, program) in programs.iter().filter(|(_, program)| !program.outcome.runs.is_empty()) {
		let outline = Outline::of(&program.source);
		let used = Streams::used_by(&outline);
		let is_astray = settings.streams.are_missed_by(&outline) || used != settings.streams && !used.are_standard();
		if is_astray && 2 * mark.passed < problem.cases.len() {
			*uses.entry(used).or_default() += 1;
		}
	}
	let count: usize = uses.values().sum();
	let is_suspect = match settings.origins.file {
		Layer::Table => false,
		Layer::Default if !problem.is_built_in() => count > 0,
		_ => 2 * count > programs.len() && count > 1,
	};
	let (commonest, _) = uses.into_iter().max_by_key(|(_, count)| *count).filter(|_| is_suspect)?;
	let used = if commonest.are_standard() { standard_streams() } else { files(typed(&commonest)) };
	Some(Look {
		what: wrong_streams(&problem.name, count, programs.len(), used),
		aim: if_they_should(),
		typings: vec![Typing { row: problem.row(), column: "file", value: typed(&commonest) }],
		otherwise: keep_streams(typed(&settings.streams)),
	})
}

/// As the column `file` takes it.
fn typed(streams: &Streams) -> String {
	match streams.are_standard() {
		true => "-".into(),
		false => {
			[&streams.input, &streams.output].map(|side| text::printable(side.as_deref().unwrap_or("-"))).join(" ")
		}
	}
}

/// A checker's failure names its case, so these are gathered by problem.
fn obstacles(book: &Gradebook) -> Vec<Look> {
	let look = |task: &Task| {
		let stopped = book
			.column(task)
			.filter_map(|(pupil, cell)| Some((counted(book, Seat { pupil, problem: task.id() })?, cell.obstacle()?)));
		let stopped: Vec<_> = stopped
			.map(|(id, why)| (&book.class.files[id], why))
			.filter(|(it, _)| !it.checked.has(Concern::Unmarked))
			.collect();
		let paths: Vec<String> = stopped.iter().map(|(hand_in, _)| hand_in.file.shown()).collect();
		Some(Look {
			what: obstacle(text::listed(&paths), stopped.first()?.1.trim_end()),
			aim: leave_unmarked(),
			typings: stopped.iter().map(|(hand_in, _)| Typing::checking(hand_in.row(), Concern::Unmarked)).collect(),
			otherwise: score_by_hand(),
		})
	};
	book.tasks().iter().filter_map(look).collect()
}
