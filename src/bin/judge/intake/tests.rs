//! The rules together, on imagined classes. The tables are in `tests/data`.

use super::*;
use crate::problems::{Catalogue, Request};
use std::time::{Duration, UNIX_EPOCH};

const ROSTER: &str = "学号,姓名\n1,学生甲\n12,学生甲乙\n007,学生丙\n3-1,学生丁\n2301,学生戊\n2302,学生戊\n1010,Pupil Knight\n31,pupil_a\n20240101,学己（组长）\n";

fn imagined((path, age): (&str, u64)) -> Found {
	let (content, stem) = match (path.strip_suffix('/'), path.strip_suffix(".zip")) {
		(Some(folder), _) => (Content::EmptyFolder, folder),
		(_, Some(archive)) => (Content::ClosedFolder(Obstacle::Link), archive),
		_ => Content::by_name(path),
	};
	let [parts, names] = [path, stem].map(|path| path.split('/').map(String::from).collect());
	Found {
		content,
		path: path.into(),
		modified: Some(UNIX_EPOCH + Duration::from_secs(age)),
		is_empty: false,
		parts,
		names,
	}
}

/// `name=0` gives the answers of the first problem.
fn settled(paths: &[String], problems: &[&str], roster: Option<&[Member]>) -> Class {
	let request = Request { names: problems.iter().map(|name| name.to_string()).collect(), ..Request::default() };
	let catalogue = Catalogue::read(&request, None, Vec::new()).unwrap();
	let files = paths.iter().map(|path| path.split('=').next().unwrap()).zip(0..).map(imagined).collect();
	let mut class = Class::propose(files, &catalogue.listings, roster);
	class.fix_rows();
	let solves = |it: &HandIn| (0..problems.len()).find(|at| paths.contains(&format!("{}={at}", it.file.shown())));
	Homework::of(&class, &catalogue)
		.settle(&mut class, |it| Some(Fit { problem: catalogue.chosen[solves(it)?].index, percent: 100 }));
	class
}

fn owner(class: &Class, path: &str, label: fn(&Pupil) -> &str) -> String {
	let is_about_pupil = |doubt: &Doubt| {
		!matches!(doubt, Doubt::GuessedProblem | Doubt::MayBeNewer | Doubt::MayBeTheMissing | Doubt::Unmarked)
	};
	let mut all = class.pupils.iter().flat_map(|pupil| pupil.files().map(move |it| (label(pupil), it)));
	match all.find(|(label, it)| it.file.shown() == path && !label.is_empty()) {
		Some((label, it)) => format!("{label}{}", if it.doubts.iter().any(is_about_pupil) { "?" } else { "" }),
		None => "-".into(),
	}
}

fn check(table: &str, result: impl Fn(Vec<String>) -> Vec<String>) {
	let wrong = |(paths, expected): (&str, &str)| {
		let found = result(paths.split(", ").map(String::from).collect()).join(", ");
		(found != expected).then(|| format!("{paths} => {expected}  BUT {found}\n"))
	};
	let wrong = String::from_iter(table.lines().filter_map(|line| line.split_once(" => ")).filter_map(wrong));
	assert!(wrong.is_empty() && table.contains(" => "), "\n{wrong}");
}

#[test]
fn each_layout_gives_its_rows_in_either_order() {
	for step in [1, -1] {
		check(include_str!("../../../../tests/data/layouts.txt"), |paths| {
			let class =
				settled(&if step > 0 { paths.clone() } else { paths.iter().rev().cloned().collect() }, &[], None);
			paths.iter().map(|path| owner(&class, path, |pupil| &pupil.name)).collect()
		});
	}
}

#[test]
fn a_path_goes_to_the_pupil_that_it_names_or_to_nobody() {
	let roster = roster::parse(ROSTER).unwrap();
	check(include_str!("../../../../tests/data/roster_matches.txt"), |paths| {
		vec![owner(&settled(&paths, &[], Some(&roster)), &paths[0], |pupil| &pupil.number)]
	});
	let class = settled(&["Pupil Knight_作业.c".into()], &[], Some(&roster));
	assert_eq!(class.pupils[6].hand_ins[0].claim, None);
}

#[test]
fn one_file_counts_for_each_problem() {
	check(include_str!("../../../../tests/data/choices.txt"), |files| {
		let paths = Vec::from_iter(files.iter().map(|file| format!("甲/{file}")).chain(["甲甲/迷宫.c".into()]));
		let pupil = settled(&paths, &["maze", "perm"], None).pupils.remove(0);
		let cell = |entry: &Entry| match entry {
			Entry::Program(at) => {
				pupil.hand_ins[*at].file.parts[1..].join("/")
					+ ["?", ""][usize::from(pupil.hand_ins[*at].doubts.is_empty())]
			}
			Entry::Unmarked(_) => "UNMARKED".into(),
			_ => "MISSING".into(),
		};
		pupil.entries.iter().map(cell).collect()
	});
}
