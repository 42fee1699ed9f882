//! Whose bounds and whose cases a program is held to.

use crate::support::{repository, Folder, PROBLEMS};
use crate::{edited, judge, verdicts};

/// Right for Luogu's 5x5 with one to ten obstacles, and for nothing else.
fn for_luogu() -> String {
	edited(
		"maze.c",
		&[[
			"    search(start",
			"    if (rows > 5 || columns > 5 || obstacles < 1 || obstacles > 10) return 1;\n    search(start",
		]],
	)
}

#[test]
fn a_judges_number_means_that_judges_bounds() {
	let folder = Folder::create();
	["P1605.c", "maze.c", "class/a/P1605.c", "class/b/p1605 迷宫.c"]
		.iter()
		.for_each(|name| drop(folder.write(name, for_luogu())));
	folder.write(
		"P1644.c",
		edited("knight_paths.c", &[["search(0, 0)", "if (goal_x <= 18 && goal_y <= 18) search(0, 0)"]]),
	);
	judge(&folder, "check P1605.c").expect(0, &["Luogu P1605"]);
	judge(&folder, "check maze.c --problem P1605").expect(0, &["Luogu P1605"]);
	judge(&folder, "hunt P1644.c").expect(0, &["Luogu P1644", "No failing input"]);

	judge(&folder, "class class --csv marks.csv").expect(0, &["Luogu P1605"]);
	assert!(folder.read("marks.csv").contains("pupil,maze,maze_score,total\r\na,AC,100,100\r\nb,AC"));
	folder.write("class/c/maze.c", for_luogu());
	judge(&folder, "class class --csv marks.csv").expect(0, &["Luogu P1605"]);
	assert_eq!(
		Vec::from_iter(verdicts(&folder).into_values()),
		["AC"; 3],
		"one pupil's name changed the others' marks"
	);
	judge(&folder, "class class --problem maze --csv marks.csv").expect(0, &["the lesson's bounds"]);
	assert_eq!(Vec::from_iter(verdicts(&folder).into_values()), ["RE"; 3]);
}

#[test]
fn a_teachers_cases_are_the_truth() {
	let folder = Folder::create();
	for (length, answer) in [(1, "    1\n"), (2, "    1    2\n    2    1\n")] {
		folder.write(format!("cases/{length}.in"), length.to_string());
		folder.write(format!("cases/{length}.out"), answer);
	}
	let five_wide = ["putchar('0' + digits[index])", "printf(\"%5d\", digits[index])"];
	folder.write("class/a/perm.c", edited("permutations.c", &[five_wide, ["used[digit] = 0;", ""]]));
	judge(&folder, "class class --cases cases --feedback letters").expect(0, &["WA   50"]);
	let letter = folder.read("letters/a.md");
	assert!(
		letter.contains("Input:\n\n    2\n") && letter.contains("        2    1") && !letter.contains("spacing"),
		"{letter}"
	);
}

#[test]
fn built_in_knowledge_serves_a_teachers_cases_only_where_it_agrees() {
	let folder = Folder::create();
	folder.write("cases/1.in", "2 2 1\n1 1 1 2\n2 2\n");
	folder.write("cases/1.out", "1\n");
	folder.write("maze.c", edited("maze.c", &[["used[start_row][start_column] = 1;", ""]]));
	judge(&folder, "check maze.c --cases cases").expect(1, &["0 of 1", "As a board", "did not mark the start"]);
	folder.write("maze.c", edited("maze.c", &[["\", paths)", "\", paths + 1)"]]));
	assert!(!judge(&folder, "check maze.c --cases cases").expect(1, &["Actual:\n\n    2"]).stdout.contains("Hint"));
	folder.write("cases/1.out", "5\n");
	assert!(!judge(&folder, "check maze.c --cases cases").expect(1, &["0 of 1"]).stdout.contains("As a board"));
}

#[test]
fn every_sample_outside_extra_is_built_in() {
	let folder = Folder::create();
	judge(&folder, &format!("export {} --format kattis --to out", PROBLEMS.join(" "))).expect(0, &[]);
	let inputs = |folder: std::path::PathBuf| -> Vec<String> {
		let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
		let paths = paths.filter(|path| path.extension().map_or(false, |extension| extension == "in"));
		paths.map(|path| std::fs::read_to_string(path).unwrap()).collect()
	};
	for problem in PROBLEMS {
		let data = folder.path(format!("out/{}/data", problem.replace('_', "")));
		let marked = ["sample", "secret"].map(|part| inputs(data.join(part))).concat();
		let samples = inputs(repository(&format!("samples/{problem}")));
		assert!(!samples.is_empty() && samples.iter().all(|sample| marked.contains(sample)), "{problem}");
	}
}
