//! How a problem was marked: on which cases, and with which settings.

use super::{wording, Audience};
use crate::base::{text, MEBIBYTE};
use crate::model::source::Language;
use crate::problems::settings::{Layer, Settings};
use crate::problems::{Origin, Problem};
use std::path::Path;

messages! {
	within(problem, bounds) "{problem} is marked within {bounds}." "{problem} 按{bounds}评测。"
	within_not(problem, bounds, number)
		"{problem} is marked within {bounds}; for smaller ones, use --problem {number}."
		"{problem} 按{bounds}评测；要用较小的范围，请加上 --problem {number}。"
	on_cases(problem, path) "{problem} is marked on the cases in {path}." "{problem} 用 {path} 中的测试点评测。"
	on_built_in_cases(problem)
		"{problem} is marked on the built-in cases, since --cases has none for it." "--cases 中没有 {problem} 的测试点，这道题用内置测试点评测。"
	through_files(problem, input, output) "{problem} reads {input} and writes {output}." "{problem} 从 {input} 读入，向 {output} 输出。"
	on_checker(problem, path)
		"{problem} is marked on the cases in {path}, by its checker." "{problem} 用 {path} 中的测试点和特判程序评测。"
	has_no_input(problem)
		"{problem} has no input, so printing the constant passes: read those sources yourself."
		"{problem} 没有输入，直接输出答案也能通过，请老师亲自阅读这道题的源代码。"

	points(points) "{points} points" "{points} 分"
	seconds(seconds) "{seconds} s" "{seconds} 秒"
	standard_streams() "standard I/O" "标准输入输出"
	exact() "exact output" "输出须完全一致"
	within_tolerance(tolerance) "tolerance {tolerance}" "允许误差 {tolerance}"
	by_checker() "judged by its checker" "由特判程序判定"
	from(value, origin) "{value} ({origin})" "{value}（{origin}）"
	table() "table" "题目表"
	options() "option" "命令行选项"
	data() "data" "测试数据"
	default() "default" "默认"
}

pub fn heading(problem: &Problem, path: &Path, language: Language) -> String {
	let first_line = format!("{}: {} ({})", problem.name, text::path(path), language.name());
	[first_line]
		.into_iter()
		.chain(basis(problem, Audience::Teacher))
		.chain([in_force(problem)])
		.map(|line| line + "\n")
		.collect()
}

/// Each setting, and where it came from.
pub fn in_force(problem: &Problem) -> String {
	let Settings { points: most, allowance, file, tolerance, origins } = &problem.settings;
	let files = file.as_ref().map(|_| format!("{} / {}", problem.input_file(), problem.output_file()));
	let comparison = match problem.checker {
		Some(_) => (by_checker(), Layer::Data),
		None => (tolerance.map_or_else(exact, within_tolerance), origins.tolerance),
	};
	let values = [
		(points(most), origins.points),
		(seconds(allowance.time.as_secs_f64()), origins.time),
		(format!("{} MiB", allowance.memory / MEBIBYTE), origins.memory),
		(files.unwrap_or_else(standard_streams), origins.file),
		comparison,
	];
	values.map(|(value, layer)| from(value, [table, options, data, default][layer as usize]())).join(&wording::comma())
}

pub fn basis(problem: &Problem, audience: Audience) -> impl Iterator<Item = String> {
	let name = &problem.name;
	let origin = match &problem.origin {
		Origin::BuiltIn { bounds, narrower: Some(narrower) } if audience == Audience::Teacher => {
			bounds.map(|bounds| within_not(name, bounds, narrower.number))
		}
		Origin::BuiltIn { bounds, .. } => bounds.map(|bounds| within(name, bounds)),
		Origin::Folder(_) if audience == Audience::Pupil => None,
		Origin::Folder(path) if problem.checker.is_some() => Some(on_checker(name, text::path(path))),
		Origin::Folder(path) => Some(on_cases(name, text::path(path))),
	};
	let files =
		problem.settings.file.as_ref().map(|_| through_files(name, problem.input_file(), problem.output_file()));
	origin.into_iter().chain(files)
}

/// For a teacher who gave cases, and may think that every problem is marked on them.
pub fn built_in_instead(problem: &Problem) -> Option<String> {
	matches!(problem.origin, Origin::BuiltIn { .. }).then(|| on_built_in_cases(&problem.name))
}

pub fn read_the_sources(problem: &Problem) -> Option<String> {
	(!problem.has_input()).then(|| has_no_input(&problem.name))
}
