//! Nothing is marked twice, and nothing stale is believed.

use crate::support::{run, spawn_piped, Folder, Outcome};
use crate::{command, logging_compiler, program, signal, verdicts, with_one_case};
use std::path::PathBuf;
use std::process::Command;

struct Class {
	folder: Folder,
	compiler: PathBuf,
}

impl Class {
	fn create() -> Class {
		let folder = with_one_case();
		folder.write("class/pupil_a/maze.c", program(""));
		folder.write("class/pupil_b/maze.c", program("return 0;"));
		Class { compiler: logging_compiler(&folder, "gcc"), folder }
	}

	fn command(&self, options: &str) -> Command {
		let mut command =
			command(&self.folder, &format!("class class --cases cases --csv marks.csv --unconfined {options}"));
		command.env("CC", &self.compiler);
		command
	}

	/// Marks the class, and tells how many programs that took compiling.
	fn compiles(&self, options: &str) -> usize {
		self.folder.write("compiles", "");
		run(&mut self.command(options), "").expect(0, &[]);
		self.folder.read("compiles").lines().count()
	}

	fn verdicts(&self) -> Vec<String> {
		verdicts(&self.folder).into_values().collect()
	}
}

#[test]
fn only_what_has_changed_is_marked_again() {
	let class = Class::create();
	assert_eq!([class.compiles(""), class.compiles("")], [2, 0]);
	class.folder.write("class/pupil_c/maze.c", program("puts(\"late\");"));
	assert_eq!(class.compiles(""), 1);
	let remembered = class.folder.read("marks.csv");
	assert_eq!((class.compiles("--fresh"), class.folder.read("marks.csv")), (3, remembered));
	assert_eq!([class.compiles("--time-limit 1"), class.compiles("--memory-limit 99")], [3, 3]);

	class.folder.write("cases/1.out", "late\nok\n");
	assert_eq!((class.compiles(""), class.verdicts()), (3, vec!["WA".into(), "WA".into(), "AC".into()]));
	logging_compiler(&class.folder, "gcc -O1");
	assert_eq!(class.compiles(""), 3);
}

#[test]
fn the_folder_may_be_damaged_deleted_blocked_or_shared() {
	let class = Class::create();
	let children = [(); 2].map(|()| spawn_piped(&mut class.command("")));
	for child in children {
		Outcome::from(child.wait_with_output().unwrap()).expect(0, &[]);
	}
	assert_eq!(class.compiles(""), 0);
	for entry in class.folder.path(".cache/dfs-problems/results").read_dir().unwrap().flatten() {
		let mut bytes = std::fs::read(entry.path()).unwrap();
		let middle = bytes.len() / 2;
		bytes[middle] ^= 1;
		std::fs::write(entry.path(), bytes).unwrap();
	}
	assert_eq!((class.compiles(""), class.verdicts()), (2, vec!["AC".into(), "WA".into()]));
	std::fs::remove_dir_all(class.folder.path(".cache")).unwrap();
	class.folder.write(".cache", "not a folder");
	assert_eq!([class.compiles(""), class.compiles("")], [2, 2]);
}

#[test]
fn after_an_interrupt_the_same_command_carries_on() {
	let class = Class::create();
	let waits_once = format!("if (!mkdir({:?}, 0700)) sleep(600);", class.folder.path("waited"));
	class.folder.write("class/pupil_c/maze.c", program(&waits_once));
	let options = "--jobs 1 --time-limit 300";
	let mut child = spawn_piped(&mut class.command(options));
	while !class.folder.path("waited").exists() {
		assert!(child.try_wait().unwrap().is_none(), "judge ended before the program ran");
		std::thread::sleep(std::time::Duration::from_millis(10));
	}
	signal("-INT", &[child.id().to_string()]);
	assert!(!child.wait().unwrap().success());
	// The last pupil's program is built for its mark, and the wrong one again for its hints.
	assert_eq!((class.compiles(options), class.verdicts()), (2, vec!["AC".into(), "WA".into(), "AC".into()]));
}
