//! The rules together, on imagined classes. The tables are in `tests/data`.

use super::*;
use crate::problems::{Assignment, Catalogue, Request, Task};
use std::sync::Arc;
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
		body: FileBody::of(b"", 1, Some(UNIX_EPOCH + Duration::from_secs(age))),
		twin_folder: None,
		parts,
		names,
	}
}

struct Imagined {
	class: Class,
	work: Work,
	doubts: IdList<FileId, Doubts>,
}

/// `name=0` gives the answers of the first problem.
fn settled(paths: &[String], problems: &[&str], roster: Option<&[roster::Member]>) -> Imagined {
	let request = Request { names: problems.iter().map(|name| name.to_string()).collect(), ..Request::default() };
	let catalogue = Catalogue::read(&request, None).unwrap();
	let files = paths.iter().map(|path| path.split('=').next().unwrap()).zip(0..).map(imagined).collect();
	let class = Class::by_paths(files, &catalogue, roster).with_likely_pupils(&[]);
	let solves = |it: &HandIn| (0..problems.len()).find(|at| paths.contains(&format!("{}={at}", it.file.shown())));
	let fit = |(id, it)| Some((id, Fit { problem: catalogue.chosen[solves(it)?].id, percent: 100 }));
	let homework = Homework::of(&class, &catalogue);
	let placed = homework.by_evidence(&class.files.entries().filter_map(fit).collect());
	// Making a problem's cases takes time, and only its settings matter here.
	let task =
		|(choice, standing)| Task { choice, standing, problem: Arc::new(crate::problems::Problem::without_cases()) };
	let assignment = Assignment { tasks: catalogue.settle(&class.turnout_by(&placed)).into_iter().map(task).collect() };
	let set: Vec<ProblemId> = assignment.tasks.iter().map(Task::id).collect();
	let work = Work::choose(&class, &homework.with_guesses(placed, &set), &assignment);
	Imagined { doubts: work.doubts(&class, &assignment), class, work }
}

fn owner(Imagined { class, doubts, .. }: &Imagined, path: &str, label: fn(&Pupil) -> &str) -> String {
	let id = class.files.find(|it| it.file.shown() == path);
	let pupil = id.and_then(|id| class.files[id].pupil).map(|pupil| label(&class.pupils[pupil]));
	match id.zip(pupil.filter(|label| !label.is_empty())) {
		Some((id, label)) => format!("{label}{}", if doubts[id].of_pupil.is_some() { "?" } else { "" }),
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
	assert_eq!(class.class.files.iter().next().unwrap().claim, None);
}

#[test]
fn one_file_counts_for_each_problem() {
	check(include_str!("../../../../tests/data/choices.txt"), |files| {
		let paths: Vec<_> = files.iter().map(|file| format!("甲/{file}")).chain(["甲甲/迷宫.c".into()]).collect();
		let Imagined { class, work, doubts } = settled(&paths, &["maze", "perm"], None);
		let cell = |(_, entry): (&Seat, &Entry)| match entry {
			Entry::Program(id, _) => {
				class.files[*id].file.parts[1..].join("/") + if doubts[*id].is_empty() { "" } else { "?" }
			}
			Entry::Unmarked(_) => "UNMARKED".into(),
			_ => "MISSING".into(),
		};
		work.entries.iter().take(2).map(cell).collect()
	});
}
