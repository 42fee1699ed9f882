//! Reads a class list, as a spreadsheet saves it or a teacher types it.

mod index;
mod records;

pub use index::{RosterIndex, RosterMatch};

use super::vocabulary::NUMERALS;
use crate::base::csv::CsvRow;
use crate::base::words;
use crate::base::{files, text, Result};
use records::tidy;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

messages! {
	about(path, fault) "cannot use the roster {path}: {fault}" "无法使用名单 {path}：{fault}"
	not_text()
		"it is a workbook or a document; in Excel or WPS, choose Save As, then CSV, and give that file"
		"这是工作簿或文档；请在 Excel 或 WPS 中“另存为”CSV，再使用那个文件"
	no_names()
		"it has no names; write one name a line, or head a column 姓名 or name"
		"里面没有姓名；请每行写一个姓名，或给姓名那一列加上表头“姓名”"
	no_header(line)
		"line {line} has several cells that could be the name; write one pupil a line, and head the column 姓名 or name"
		"第 {line} 行有几格都像姓名；请每行写一名学生，并给姓名那一列加上表头“姓名”"
	repeated_number(number, first, second)
		"the number {number} is on lines {first} and {second}; give each pupil a different number"
		"第 {first} 行和第 {second} 行的学号都是 {number}；请给每名学生不同的学号"
	repeated_name(name, first, second)
		"{name} is on lines {first} and {second}; remove one, or add a column 学号 or number to tell them apart"
		"第 {first} 行和第 {second} 行都是 {name}；请删去一行，或加一列“学号”来区分"
	rounded_number(number, line)
		"the spreadsheet has rounded the number on line {line} to {number}; format that column as text, enter the numbers again, and save"
		"第 {line} 行的学号被表格软件改成了 {number}；请把这一列设为文本格式，重新填入学号后再保存"
}

pub const USUAL_NAMES: [&str; 2] = ["名单", "roster"];
/// The likeliest first. A header may also end in one of these, as `学生姓名` and `Student ID` do.
const NAME_HEADERS: &str = "姓名 fullname name 名字 学生 student pupil";
const NUMBER_HEADERS: &str =
	"学号 學號 idnumber number id 学籍号 学籍号码 学生证号 考号 准考证号 考生号 座号 座位号 编号 no";
const FAMILY_HEADERS: &str = "lastname surname familyname 姓";
const GIVEN_HEADERS: &str = "firstname givenname 名";
const OWNERS: [&str; 5] = ["", "学生", "学员", "student", "pupil"];
const SEAT_HEADERS: &str = "座号 座位号 座位 seat 序号";
/// A header need only hold one of these.
const NICKNAME_HEADERS: &str = "昵称 别名 网名 小名 英文名 qq 微信 拼音 nickname alias wechat pinyin";
const SERIAL_HEADER: &str = "序号";
/// What a line above or below the list begins with, or a title ends with.
const CAPTIONS: &str =
	"名单 名册 成绩表 登记表 roster classlist 合计 总计 total average 平均 最高分 最低分 班主任 任课教师 任课老师 制表 备注";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
	pub name: String,
	/// Empty if the roster gives none.
	pub number: String,
	/// Nicknames, a seat number and the like.
	pub other_names: Vec<String>,
	pub line: usize,
}

/// Where one pupil stands in a record. A printed list may have two of these side by side.
struct PupilColumns {
	name: Vec<usize>,
	number: Option<usize>,
	other_names: Vec<usize>,
}

/// The roster that lies in a folder under one of the usual names.
pub fn file_in(folder: &Path, extension: &str) -> Option<PathBuf> {
	USUAL_NAMES.iter().map(|name| folder.join(name).with_extension(extension)).find(|path| path.is_file())
}

pub fn read(path: &Path) -> Result<Vec<Member>> {
	let content = text::clean(&files::read(path)?);
	let members = if content.contains('\0') { Err(not_text()) } else { parse(&content) };
	members.map_err(|fault| about(text::path(path), fault))
}

pub(super) fn parse(text: &str) -> Result<Vec<Member>> {
	let records = records::of(text)?;
	let header = records.iter().enumerate().find(|(_, record)| !columns(&record.cells).is_empty());
	let members = match header {
		Some((at, header)) => below_header(&records[at + 1..], &columns(&header.cells)),
		None => without_header(&records)?,
	};
	check(&members)?;
	Ok(members)
}

/// `007`, `3-1` or `S2301`, but not `3班` or `pupil12`.
fn is_number(cell: &str) -> bool {
	let count = |is: fn(&char) -> bool| cell.chars().filter(is).count();
	let digits = count(|letter| letter.is_ascii_digit() || ('０'..='９').contains(letter));
	digits > count(|letter| letter.is_alphabetic()) && count(|letter| !letter.is_ascii() && letter.is_alphabetic()) == 0
}

/// Empty unless the cells are a header.
fn columns(cells: &[String]) -> Vec<PupilColumns> {
	let keys: Vec<String> =
		cells.iter().map(|cell| words::key(cell.split(['(', '（', '/']).next().unwrap_or(cell))).collect();
	let find = |headers: &str| {
		let places = |header: &str| {
			let is_it = |at: &usize| keys[*at].strip_suffix(header).map_or(false, |owner| OWNERS.contains(&owner));
			(0..keys.len()).filter(is_it).collect::<Vec<_>>()
		};
		headers.split(' ').map(places).find(|places| !places.is_empty()).unwrap_or_default()
	};
	let numbers = Some(find(NUMBER_HEADERS)).filter(|found| !found.is_empty()).unwrap_or_else(|| find(SERIAL_HEADER));
	let mut names: Vec<Vec<usize>> = find(NAME_HEADERS).into_iter().map(|at| vec![at]).collect();
	if names.is_empty() {
		let parts = find(GIVEN_HEADERS).into_iter().zip(find(FAMILY_HEADERS));
		names.extend(parts.map(|(given, family)| vec![given.min(family), given.max(family)]));
	}
	let is_nickname = |&at: &usize| NICKNAME_HEADERS.split(' ').any(|header| keys[at].contains(header));
	let (nicknames, seats): (Vec<usize>, _) = ((0..keys.len()).filter(is_nickname).collect(), find(SEAT_HEADERS));
	let blocks = names.len();
	let block = |(at, name): (usize, Vec<usize>)| {
		let own_nicknames = nicknames.chunks((nicknames.len() / blocks).max(1)).nth(at).unwrap_or_default();
		let other_names = own_nicknames.iter().chain(seats.get(at)).copied().collect();
		PupilColumns { name, number: numbers.get(at).copied(), other_names }
	};
	names.into_iter().enumerate().map(block).collect()
}

fn below_header(records: &[CsvRow], blocks: &[PupilColumns]) -> Vec<Member> {
	let member = |block: &PupilColumns, record: &CsvRow| {
		let cell = |at: &usize| record.cells.get(*at).map_or("", String::as_str);
		let name = tidy(&block.name.iter().map(cell).collect::<Vec<_>>().join(" "));
		let number = block.number.as_ref().map_or("", cell).to_string();
		let mut up_to_name = record.cells.iter().take(block.name[0] + 1);
		let is_pupil =
			is_number(&number) || !name.is_empty() && !is_title(record) && !up_to_name.any(|cell| is_caption(cell));
		let other_names = block.other_names.iter().map(cell).flat_map(names_in_cell).collect();
		(is_pupil && columns(&record.cells).is_empty()).then_some(Member {
			name,
			number,
			other_names,
			line: record.line,
		})
	};
	let mut members: Vec<Member> =
		blocks.iter().flat_map(|block| records.iter().filter_map(move |record| member(block, record))).collect();
	// A printed form numbers its spare lines too.
	members.retain(|member| !member.name.is_empty() || member.number.len() > 3);
	members
}

/// A space may part two names, or the halves of one, as in `xue jia`.
fn names_in_cell(cell: &str) -> Vec<String> {
	let parts = cell.split(['、', '，', ',', ';', '；', '/', '|']);
	let names = parts.flat_map(|part| [part].into_iter().chain(part.split(' ').filter(|_| !part.is_ascii())));
	let is_telling = |name: &&str| words::key(name).chars().count() > 1 || is_number(name);
	names.filter(is_telling).map(|name| name.trim().to_string()).collect()
}

pub fn is_caption(cell: &str) -> bool {
	let key = words::key(cell);
	CAPTIONS.split(' ').any(|caption| key.ends_with(caption) || !caption.is_ascii() && key.starts_with(caption))
}

/// A caption, or a line of nothing but `初一3班` or `第一组`.
fn is_title(record: &CsvRow) -> bool {
	let is_counted = |rest: &str| rest.ends_with(|last: char| last.is_ascii_digit() || NUMERALS.contains(last));
	let is_group = words::key(&record.cells[0]).strip_suffix(['班', '组']).map_or(false, is_counted);
	is_caption(&record.cells[0]) || is_group && record.cells[1..].iter().all(String::is_empty)
}

/// The names are the one column of words that mostly differ, and the numbers the column of the longest figures.
fn without_header(records: &[CsvRow]) -> Result<Vec<Member>> {
	let is_header = |record: &CsvRow| {
		record
			.cells
			.iter()
			.any(|cell| cell == SERIAL_HEADER || NUMBER_HEADERS.split(' ').any(|header| header == words::key(cell)))
	};
	let records: Vec<&CsvRow> = records.iter().filter(|record| !is_title(record) && !is_header(record)).collect();
	if let [only] = records[..] {
		if only.cells.len() > 2 && !only.cells.iter().any(|cell| is_number(cell)) {
			return Err(no_header(only.line));
		}
	}
	let mut members = Vec::new();
	let repeats =
		|at: usize, cell: &String| records.iter().filter(|other| other.cells.get(at) == Some(cell)).count() > 1;
	let width = records.iter().map(|record| record.cells.len()).max().unwrap_or(0);
	let variety = |at: usize| {
		let cells = records.iter().filter_map(|record| record.cells.get(at));
		cells.filter(|cell| words::key(cell).chars().count() > 1 && !is_number(cell) && !repeats(at, cell)).count()
	};
	let varieties: Vec<usize> = (0..width).map(variety).collect();
	for record in &records {
		let (numbers, mut names): (Vec<_>, Vec<_>) =
			record.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).partition(|(_, cell)| is_number(cell));
		let most = names.iter().map(|(at, _)| varieties[*at]).max();
		names.retain(|(at, _)| Some(varieties[*at]) == most);
		let number = numbers.iter().rev().max_by_key(|(_, cell)| cell.len()).map_or("", |(_, cell)| cell.as_str());
		let name = match names[..] {
			[] => "",
			[(_, name)] => name,
			_ => return Err(no_header(record.line)),
		};
		members.push(Member {
			name: tidy(name),
			number: number.to_string(),
			other_names: Vec::new(),
			line: record.line,
		});
	}
	Ok(members)
}

fn check(members: &[Member]) -> Result<()> {
	if members.iter().all(|member| member.name.is_empty()) {
		return Err(no_names());
	}
	let (mut numbers, mut names) = (HashMap::new(), HashMap::new());
	for member in members {
		if member.number.to_ascii_uppercase().contains("E+") {
			return Err(rounded_number(text::shortened(&member.number), member.line));
		}
		// A roster may have both `07` and `7`.
		let number = words::joined(&words::split(&member.number));
		if let Some(first) = numbers.insert(number, member).filter(|_| !member.number.is_empty()) {
			return Err(repeated_number(text::shortened(&first.number), first.line, member.line));
		}
		match names.insert(words::key(&member.name), member) {
			Some(first) if first.number.is_empty() || member.number.is_empty() => {
				return Err(repeated_name(text::shortened(&first.name), first.line, member.line))
			}
			_ => {}
		}
	}
	Ok(())
}

#[cfg(test)]
mod tests {
	use super::*;

	fn listed(text: &str) -> String {
		let members = parse(text).unwrap_or_else(|fault| panic!("{fault:?}\n{text}"));
		members.iter().map(|member| format!("{}={}", member.number, member.name)).collect::<Vec<_>>().join(" ")
	}

	#[test]
	fn every_way_of_saving_a_list_gives_the_same_class() {
		for text in [
			"学号,姓名\n007,学甲\n3-1,学生乙\n",
			"初一3班名单,,,\n,,,\n序号,姓 名,学号,备注\n1,学　甲,007,\"a,\n\"\"b\"\"\"\n\n2,学生乙,3-1,\n3,,,\n合计,2人,,\n",
			"sep=;\nStudent ID;Name;Mark\n'007;学 甲;1,5\n\"=\"\"3-1\"\"\";学生乙;2,5",
			"家长姓名\t学生姓名\t学号\n家长甲\t学甲\t007\n家长乙\t学生乙\t3-1\n",
			"学号,姓名,学号,姓名\n007,学甲,3-1,学生乙\n",
			"学号,姓名\n007,学甲\n学号,姓名\n3-1,学生乙\n",
			"学号,姓,名\n007,学,甲\n3-1,学,生乙\n",
			"1,007,学甲,男,3班\n2,3-1,学生乙,女,3班\n",
			"学号,考生\n007,学甲\n3-1,学生乙\n",
			"007，学甲\n3-1，学生乙\n",
			"学号 姓名\n007 学 甲\n3-1 学生乙\n",
			"初一3班\n学号 姓名 性别\n007 学 甲 男\n3-1  学生乙 女\n任课教师：某某\n",
			"第一组\n(007)学甲\n3-1 学生乙 女\n平均分\n",
			"准考证号,姓名\n007,学甲\n3-1,学生乙\n",
			"初一3班名单\n007、学甲\n学生乙 3-1\n",
		] {
			assert_eq!(listed(text), "007=学甲 3-1=学生乙", "{text}");
		}
	}

	#[test]
	fn names_alone_are_enough() {
		assert_eq!(listed("Pupil A\n\n pupil12 \n学 甲\n"), "=Pupil A =pupil12 =学甲");
		for text in [
			"学甲、学乙\n学丙",
			"学甲 学乙　学 丙",
			"学甲 男\n学乙 女\n学丙 男",
			"姓名,备注\n学甲,备注：转入\n学乙,补录名单\n学丙",
		] {
			assert_eq!(listed(text), "=学甲 =学乙 =学丙", "{text}");
		}
		assert_eq!(listed("name\n\"A, Pupil\"\n"), "=A, Pupil");
	}

	#[test]
	fn a_list_that_cannot_be_trusted_is_refused() {
		for (text, words) in [
			("", "no names"),
			("学号,姓名\n", "no names"),
			("1\n2\n", "no names"),
			("学号\n1\n", "no names"),
			("1,学甲\n1,学乙\n", "number 1 is on lines 1 and 2"),
			("学甲\n学 甲\n", "学甲 is on lines"),
			("id,name\n3.30102E+17,学甲\n", "has rounded"),
			("学甲,家长甲\n学乙,家长乙\n", "line 1 has several"),
			("name\n\"学甲\n学乙\n", "line 2 is never closed"),
		] {
			assert!(parse(text).unwrap_err().contains(words), "{text}");
		}
	}
}
