//! `judge hunt`.

use crate::support::{feed, Folder, Outcome};
use crate::{edited, judge};

struct Hunt {
	outcome: Outcome,
	saved: String,
}

/// Also checks that what is saved is an input that the submission accepts.
fn hunt(program: &str, edit: [&str; 2]) -> Hunt {
	let folder = Folder::create();
	// A source so long is spared the search for one edit, which is slow and has its own tests.
	folder.write(program, format!("{}char padding[] = {{{}}};", edited(program, &[edit]), "0,".repeat(2000)));
	let outcome = judge(&folder, &format!("hunt {program} --save found.in --seed 7 --unconfined --time-limit 0.3"));
	outcome.expect(1, &["smallest failing input"]);
	let saved = folder.read("found.in");
	assert_eq!(feed(program.split('.').next().unwrap(), &saved).expect(0, &[]).stderr, "");
	Hunt { outcome, saved }
}

#[test]
fn a_one_edit_mistake_gives_a_board_of_a_few_cells() {
	let Hunt { outcome, saved } = hunt("maze.c", ["used[start_row][start_column] = 1;", ""]);
	outcome.expect(1, &["Expected:\n\n    1", "Actual:\n\n    2", "like a program that did not mark the start"]);
	let board = outcome.stdout.split("blocked):").nth(1).unwrap().split("The right paths (1)").next().unwrap();
	assert_eq!(["S", "F", "."].map(|cell| board.matches(cell).count()), [1; 3], "{board}");
	assert!(saved.starts_with("1 3 0") || saved.starts_with("3 1 0"), "{saved}");
	assert!(hunt("maze.c", ["across > columns", "across > rows"]).saved.starts_with("1 2 0"));
	assert_eq!(hunt("permutations.c", ["search(1)", "search(1 + (length > 4))"]).saved, "5\n");
}

#[test]
fn tempter_gives_one_case_or_the_two_that_a_leak_takes() {
	assert_eq!(hunt("tempter_of_the_bone.c", ["steps == seconds", "steps <= seconds"]).saved.lines().count(), 4);
	let Hunt { outcome, saved } = hunt("tempter_of_the_bone.c", ["escaped = 0;", ""]);
	assert_eq!([saved.matches('S').count(), saved.lines().count()], [2, 7], "{saved}");
	outcome.expect(1, &["kept the escaped flag"]);
}

#[test]
fn a_bug_that_no_marking_case_shows_is_found() {
	let Hunt { outcome, saved } =
		hunt("maze.c", ["paths);", "paths + (rows == 3 && columns == 1 && start_row == 2 && finish_row == 3));"]);
	// It is among the first inputs that are tried, so even a slow machine gets there.
	assert!(saved.starts_with("3 1 0\n2 1 3 1"), "{}", outcome.stdout);
}

#[test]
fn an_endless_loop_is_found() {
	let Hunt { outcome, saved } = hunt("knight_paths.c", ["search(0, 0);", "if (goal_x == 1) for (;;); search(0, 0);"]);
	assert_eq!(saved, "1 0\n");
	outcome.expect(1, &["TLE"]);
}

#[test]
fn a_right_program_passes_and_a_broken_one_is_an_error() {
	let folder = Folder::create();
	folder.write("frog.c", edited("frog_maze.c", &[]));
	judge(&folder, "hunt frog.c --save found.in --unconfined").expect(0, &["No failing input", "tried"]);
	assert!(!folder.path("found.in").exists());
	folder.write("frog.c", edited("frog_maze.c", &[["paths++;", "paths++；"]]));
	judge(&folder, "hunt frog.c").expect(2, &["CE", "full-width"]);
}
