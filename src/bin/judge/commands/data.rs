//! `judge data`: saves the made cases as ordinary pairs, and says how good the data is.

use super::options::Options;
use super::{subject, Status};
use crate::base::messages::{self, Phrase};
use crate::base::{console, files, text, Result};
use crate::diagnosis::data_proof::{self, DataProof};
use crate::intake;
use crate::marking::Marker;
use crate::model::case::Case;
use crate::model::source::is_source;
use crate::problems::{self, Catalogue, Choice, Edition, Origin, Problem, Request};
use crate::report::{data_report, plain};
use crate::run::Workspace;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

const STARTER: Phrase = Phrase(include_str!("starter.en.txt"), include_str!("starter.zh.txt"));

messages! {
	not_a_folder(path) "{path} is not a folder; judge data takes a problem's folder" "{path} 不是文件夹；judge data 后面应是一道题的文件夹"
	no_problem(path) "found no problem in {path}. Put std.cpp and format.txt there, or .in and .out pairs" "{path} 里没有题目。请放入 std.cpp 和 format.txt，或者成对的 .in 和 .out 文件"
	wrote_pairs(count, path) "Pairs written to {path}: {count}." "已在 {path} 写入 {count} 组测试点。"
	wrote_starter(path) "Wrote {path}. Describe the input there, and run this again." "已生成 {path}。请在里面写明输入格式，再运行一次。"
}

pub fn run(options: &Options) -> Result<Status> {
	let folder = &options.target;
	if !folder.is_dir() {
		return Err(not_a_folder(text::path(folder)));
	}
	if is_problem_folder(folder) && !problems::has_inputs(folder) && !problems::has_format(folder) {
		return write_starter(folder).map(|()| Status::CouldNotJudge);
	}
	let request = Request { cases: Some(folder.clone()), ..options.problems.clone() };
	let table = options.problem_table()?;
	let catalogue = Catalogue::read(&request, table.as_ref())?.with_pairs_claimed(&Default::default());
	let all = || catalogue.with_own_data().into_iter().map(|id| Choice { id, edition: Edition::Lesson }).collect();
	let choices: Vec<Choice> = if catalogue.chosen.is_empty() { all() } else { catalogue.chosen.clone() };
	if choices.is_empty() {
		return Err(no_problem(text::path(folder)));
	}
	let workspace = Workspace::open(options.confinement())?;
	let marker = Marker::new(&workspace, 1, options.cache_mode);
	for problem in subject::prepare(&marker, &catalogue, &choices, table.as_ref())? {
		let proof =
			problem.solution.as_ref().map(|it| data_proof::prove(&marker, &problem, it, options.jobs)).transpose()?;
		console::say(&plain::terminal(&data_report::blocks(&problem, proof.as_ref())))?;
		if let Origin::Folder(folder) = &problem.origin {
			write_pairs(&problem, &proof.unwrap_or_default(), folder)?;
			if problem.inputs.format_path.is_none() && problem.solution.is_some() {
				write_starter(folder)?;
			}
		}
	}
	Ok(Status::Passed)
}

/// A class may have the teacher's solution beside the pupils' folders or archives.
pub fn is_problem_folder(folder: &Path) -> bool {
	let may_be_a_pupils = |path: &PathBuf| !is_source(&text::file_name(path)) && intake::holds_source(path);
	problems::has_only_teachers_programs(folder) && !files::list(folder).unwrap_or_default().iter().any(may_be_a_pupils)
}

/// Where the data states its own scoring, they go to `extra`, which is never marked on.
fn write_pairs(problem: &Problem, proof: &DataProof, folder: &Path) -> Result<()> {
	let folder: PathBuf = if problem.scoring.is_stated { folder.join("extra") } else { problems::data_folder(folder) };
	let made = problem.made_cases().iter().chain(&proof.added);
	let saved = files::list(&folder).unwrap_or_default();
	let is_saved = |case: &&Arc<Case>| {
		let same_length =
			saved.iter().filter(|path| path.metadata().map_or(false, |file| file.len() == case.lengths()[0]));
		same_length.map(|path| fs::read(path).ok()).any(|bytes| bytes.as_deref() == case.whole_input().ok().as_deref())
	};
	let new: Vec<&Arc<Case>> = made.filter(|case| !is_saved(case)).collect();
	let is_free = |name: &String| saved.iter().all(|path| path.file_stem().map(text::name).as_ref() != Some(name));
	for (case, name) in new.iter().zip(problems::made_names().filter(is_free)) {
		write_new(&folder.join(format!("{name}.out")), &case.whole_answer()?)?;
		write_new(&folder.join(format!("{name}.in")), &case.whole_input()?)?;
	}
	if new.is_empty() {
		return Ok(());
	}
	console::say(&wrote_pairs(new.len(), text::path(folder)))
}

fn write_starter(folder: &Path) -> Result<()> {
	let path = folder.join(messages::chosen("format.txt", "输入格式.txt"));
	write_new(&path, format!("\u{feff}{STARTER}").replace('\n', "\r\n").as_bytes())?;
	console::say(&wrote_starter(text::path(path)))
}

fn write_new(path: &Path, content: &[u8]) -> Result<()> {
	let create = || {
		fs::create_dir_all(path.parent().ok_or(ErrorKind::NotFound)?)?;
		fs::OpenOptions::new().write(true).create_new(true).open(path)?.write_all(content)
	};
	create().map_err(|error| files::unwritable(path, &error))
}
