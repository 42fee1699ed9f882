//! The report on a class. The terminal ends with what the teacher must settle, and the page begins with it.

use super::document::{private, Block, Field};
use super::gradebook::{Gradebook, PupilsRow};
use super::privacy::Names;
use super::wording::{self, about};
use super::{html, notes, plain, program, reteach, setting, Audience};
use crate::base::{table, text};
use crate::intake::{Content, Decision, Doubt, HandIn, Pupil, Reason, RowNumbers};
use crate::model::cause::OPENS_FILES;
use crate::model::likeness;
use crate::model::verdict::Verdict;
use std::collections::BTreeSet;

const MOST_KINDS_SHOWN: usize = 8;

messages! {
	title() "Marks" "成绩报告"
	to_settle() "To settle" "需要老师处理"
	nothing_to_settle() "Nothing needs a look." "没有需要处理的事项。"
	the_class() "The class" "全班成绩"
	to_reteach() "What to reteach" "讲评重点"
	programs() "Each program" "每份程序"
	copies_and_settings() "Copies and settings" "雷同程序与评测设置"
	back() "Back to the class" "返回成绩表"
	files_heading() "Other files and choices:" "其他文件及处理情况："
	products(count, kinds)
		"Build products, editor files and data left aside: {count} ({kinds})" "已略过 {count} 个编译产物、编辑器文件或数据文件（{kinds}）"
	doubts_heading() "In doubt; if the guess is wrong, type the pupil or the problem:" "有疑问的文件；如果猜错了，请填写 pupil 或 problem："
	unmarked_heading() "Unmarked; type a score, or ask for the work again:" "无法批改的作业；请填写 score，或让学生重交："
	unmarked(pupil, problems, why) "{pupil} ({problems}): {why}" "{pupil}（{problems}）：{why}"
	nothing_heading() "Sent nothing:" "没有交作业的学生："
	add_a_row(table) "To give them a score by hand, add a row to {table}." "如需手工给分，请在 {table} 里添加一行。"
	with_row(what, row) "{what} [{row}]" "{what}【{row}】"
	unused_row() "this row's file is not in the class" "这一行的文件不在作业里"
	use_the_table() "To correct any of this, add --files FILE, edit that table, and run again." "如需更正，请加上 --files 文件，修改那张表后再运行一次。"
	settings_heading() "Check these settings:" "请核对这些设置："
	open_files(problem, count)
		"{problem} uses standard I/O, but {count} of its programs open files; if they should, type the name in the column 'file'"
		"{problem} 按标准输入输出评测，但有 {count} 份程序读写文件；如果题目要求如此，请在 file 一栏填写文件名"
	same_heading()
		"The same apart from names, comments and spacing (no mark was changed):" "除命名、注释和空白外完全相同的程序（不影响成绩）："
}

/// The tables in which the teacher can correct things, if there are any.
#[derive(Default)]
pub struct Tables {
	/// With its file's name.
	pub files: Option<(String, RowNumbers)>,
	/// With its file's name, and a row for each problem.
	pub problems: Option<(String, Vec<usize>)>,
}

pub(super) fn section_of(row: usize, column: usize) -> String {
	format!("p{row}-{column}")
}

pub fn terminal(book: &Gradebook, tables: &Tables) -> String {
	let mut blocks = vec![marks(book), settings(book), other_files(book), reteach::in_brief(book)];
	blocks.extend(unsettled(book, tables).into_iter().chain([same_programs(book)]));
	plain::terminal(&blocks)
}

pub fn page(book: &Gradebook, tables: &Tables, class_name: &str) -> String {
	let mut first = unsettled(book, tables);
	first.extend(plain::terminal(&first).is_empty().then(|| Block::Text(nothing_to_settle())));
	let cautions =
		Block::Text(book.problems.iter().flat_map(|problem| &problem.cautions).map(|it| format!("{it}\n")).collect());
	let parts = [
		("settle", to_settle(), first),
		("class", the_class(), vec![marks(book)]),
		("reteach", to_reteach(), reteach::in_full(book)),
		("programs", programs(), (0..book.rows.len()).flat_map(|row| details(book, row)).collect()),
		("settings", copies_and_settings(), vec![same_programs(book), settings(book), cautions, other_files(book)]),
	];
	let title = about(title(), text::printable(class_name));
	let links = parts.iter().map(|(name, heading, _)| Block::Link(name.to_string(), heading.clone()));
	let mut blocks = vec![Block::Heading(1, title.clone()), Block::Section("contents".into(), links.collect())];
	for (name, heading, content) in parts {
		blocks.push(Block::Section(name.into(), [Block::Heading(2, heading)].into_iter().chain(content).collect()));
	}
	html::page(&title, &blocks, Some(&Names::of(&book.class.pupils)))
}

fn marks(book: &Gradebook) -> Block {
	let has_numbers = book.rows.iter().any(|row| !row.pupil.number.is_empty());
	let line = |name: String, number: String, cells: Vec<Field>, total: String| {
		let head = [name].into_iter().chain(has_numbers.then_some(number)).map(Field::Text);
		Vec::from_iter(head.chain(cells).chain([Field::Text(total)]))
	};
	let problems = book.problems.iter().map(|problem| Field::Text(problem.name.clone())).collect();
	let mut lines = vec![line(wording::pupil(), wording::number(), problems, wording::total())];
	for (at, row) in book.rows.iter().enumerate() {
		let link = |column: usize| (row.cells[column].mark.verdict != Verdict::Missing).then(|| section_of(at, column));
		let cells = row.cells.iter().enumerate().map(|(column, cell)| Field::Mark(cell.mark, link(column))).collect();
		lines.push(line(private(&row.pupil.name), private(&row.pupil.number), cells, row.total().to_string()));
	}
	Block::Table(lines)
}

fn details(book: &Gradebook, row: usize) -> Vec<Block> {
	let PupilsRow { pupil, cells } = &book.rows[row];
	let detail = |column: usize| {
		let (cell, problem) = (&cells[column], &book.problems[column]);
		let about_file = |at: &usize| file_line(book, &pupil.hand_ins[*at], Some(pupil));
		let files =
			Vec::from_iter(pupil.entries[column].files().iter().map(about_file).chain(cell.obstacle().cloned()));
		let heading = Block::Heading(3, format!("{} · {}", private(&pupil.label()), problem.name));
		let mut blocks = vec![heading, program::mark(cell.mark, problem), Block::Text(files.join("\n"))];
		blocks.extend(cell.program.iter().flat_map(|program| program.details(problem, book.edits)));
		blocks.push(Block::Link("class".into(), back()));
		Block::Section(section_of(row, column), blocks)
	};
	(0..cells.len()).filter(|&column| cells[column].mark.verdict != Verdict::Missing).map(detail).collect()
}

fn file_line(book: &Gradebook, hand_in: &HandIn, pupil: Option<&Pupil>) -> String {
	about(notes::path(hand_in, Audience::Teacher), notes::explanation(hand_in, pupil, book.listings))
}

fn settings(book: &Gradebook) -> Block {
	let lines = book.problems.iter().flat_map(|problem| {
		let built_in = setting::built_in_instead(problem).filter(|_| book.has_teachers_cases);
		let basis = built_in.into_iter().chain(setting::basis(problem, Audience::Teacher));
		basis.chain([about(&problem.name, setting::in_force(problem))]).chain(setting::read_the_sources(problem))
	});
	Block::Text(Vec::from_iter(lines).join("\n"))
}

/// Those that are in no doubt, but were not simply marked by their names.
fn other_files(book: &Gradebook) -> Block {
	let is_listed = |it: &HandIn| {
		it.doubts.is_empty() && !it.is_typed() && !matches!(it.decision, Decision::Marked(_, Reason::Name))
	};
	let listed = notes::files(book.class).filter(|(hand_in, _)| is_listed(hand_in));
	let all = book.class.pupils.iter().flat_map(|pupil| &pupil.hand_ins).chain(&book.class.strays);
	let names = Vec::from_iter(all.filter(|it| it.file.content == Content::Product).map(|it| it.file.name()));
	let kinds = BTreeSet::from_iter(names.iter().filter_map(|name| Some(text::shortened(&name[name.rfind('.')?..]))));
	let left_aside = (!names.is_empty())
		.then(|| products(names.len(), Vec::from_iter(kinds.into_iter().take(MOST_KINDS_SHOWN)).join(" ")));
	Block::List(
		files_heading(),
		listed.map(|(hand_in, pupil)| file_line(book, hand_in, pupil)).chain(left_aside).collect(),
	)
}

fn unsettled(book: &Gradebook, tables: &Tables) -> Vec<Block> {
	let is_in_doubt = |it: &HandIn| !it.doubts.is_empty() && !it.doubts.contains(&Doubt::Unmarked);
	let doubtful = notes::files(book.class).filter(|(hand_in, _)| is_in_doubt(hand_in));
	let mut doubts = Vec::from_iter(doubtful.map(|(it, pupil)| tables.with_row_of(it, file_line(book, it, pupil))));
	for (name, numbers) in tables.files.iter() {
		doubts.extend(numbers.unused.iter().map(|row| with_row(unused_row(), table::row_in(name, row))));
	}
	let unmarked = Vec::from_iter(book.rows.iter().flat_map(|row| unmarked_work(book, row, tables)));
	let sent_nothing = |row: &&PupilsRow| {
		row.cells.iter().all(|cell| cell.mark.verdict == Verdict::Missing)
			&& row.pupil.files().all(|it| it.file.content.is_quiet())
	};
	let absent = Vec::from_iter(book.rows.iter().filter(sent_nothing).map(|row| row.pupil.label()));
	let advice = match &tables.files {
		Some((name, _)) => (!absent.is_empty()).then(|| add_a_row(name)),
		None => (doubts.len() + unmarked.len() > 0).then(use_the_table),
	};
	vec![
		Block::List(
			settings_heading(),
			(0..book.problems.len()).filter_map(|column| file_users(book, column, tables)).collect(),
		),
		Block::List(doubts_heading(), doubts),
		Block::List(unmarked_heading(), unmarked),
		Block::List(
			nothing_heading(),
			Vec::from_iter((!absent.is_empty()).then(|| private(&absent.join(&wording::comma())))),
		),
		Block::Text(advice.unwrap_or_default()),
	]
}

fn unmarked_work(book: &Gradebook, PupilsRow { pupil, cells }: &PupilsRow, tables: &Tables) -> Vec<String> {
	let line = |(at, hand_in): (usize, &HandIn)| {
		let is_left = |&column: &usize| {
			cells[column].mark.verdict == Verdict::Unmarked && pupil.entries[column].files().contains(&at)
		};
		let columns = Vec::from_iter((0..cells.len()).filter(is_left));
		let why = match cells[*columns.first()?].obstacle() {
			Some(obstacle) => about(notes::path(hand_in, Audience::Teacher), obstacle),
			None => file_line(book, hand_in, Some(pupil)),
		};
		let problems = Vec::from_iter(columns.iter().map(|&column| book.problems[column].name.as_str()));
		Some(tables.with_row_of(hand_in, unmarked(private(&pupil.label()), problems.join(&wording::comma()), why)))
	};
	pupil.hand_ins.iter().enumerate().filter_map(line).collect()
}

/// If programs fail because they open files, the setting may be wrong, and not they.
fn file_users(book: &Gradebook, column: usize, tables: &Tables) -> Option<String> {
	let hints = book.column(column).flat_map(|cell| &cell.program).flat_map(|program| &program.assessment.hints);
	let count = hints.filter(|hint| *hint.cause == OPENS_FILES).count();
	let what = (count > 0 && book.has_teachers_cases).then(|| open_files(&book.problems[column].name, count))?;
	Some(
		tables.problems.as_ref().map_or(what.clone(), |(name, rows)| with_row(what, table::row_in(name, rows[column]))),
	)
}

fn same_programs(book: &Gradebook) -> Block {
	let sets = |column: usize| {
		let sets = likeness::same_programs(book.column(column).map(|cell| Some(&cell.program.as_ref()?.source)));
		let names = |set: Vec<usize>| {
			Vec::from_iter(set.into_iter().map(|row| book.rows[row].pupil.label())).join(&wording::comma())
		};
		sets.into_iter().map(move |set| about(&book.problems[column].name, private(&names(set))))
	};
	Block::List(same_heading(), (0..book.problems.len()).flat_map(sets).collect())
}

impl Tables {
	fn with_row_of(&self, hand_in: &HandIn, what: String) -> String {
		let row = self
			.files
			.as_ref()
			.and_then(|(name, rows)| Some(table::row_in(name, rows.of_files.get(&hand_in.file.shown())?)));
		row.map_or(what.clone(), |row| with_row(what, row))
	}
}
