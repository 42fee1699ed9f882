//! `run_samples.sh` on a tiny project of its own, under an awkward path.

#![cfg(unix)]

mod support;

use std::process::Command;
use support::{read, run, Folder, Outcome};

const ROOT: &str = "我的 project";

const ECHO: &str = r#"fn main() {
	let mut line = String::new();
	while std::io::stdin().read_line(&mut line).unwrap() > 0 {}
	print!("{}{}", std::env::args().skip(1).collect::<String>(), line);
	assert!(line != "crash\n");
}"#;

struct Project(Folder);

impl Project {
	fn create() -> Project {
		let project = Project(Folder::create());
		project.write("Cargo.toml", "[package]\nname = \"tiny\"\nversion = \"0.1.0\"\n[workspace]\n");
		project.write("run_samples.sh", &read("run_samples.sh"));
		project.write("src/bin/echo.rs", ECHO);
		project.write("samples/echo/01_first.in", "one\n");
		project.write("samples/echo/01_first.out", "one\n");
		project
	}

	fn write(&self, name: &str, content: &str) {
		self.0.write(format!("{ROOT}/{name}"), content);
	}

	fn remove(&self, name: &str) {
		std::fs::remove_file(self.0.path(format!("{ROOT}/{name}"))).unwrap();
	}

	fn check(&self, arguments: &[&str]) -> Outcome {
		let mut command = Command::new("sh");
		command.arg(format!("{ROOT}/run_samples.sh")).args(arguments);
		run(command.current_dir(&self.0 .0).env("CARGO_TARGET_DIR", "build here"), "")
	}
}

#[test]
fn new_pairs_extras_and_arguments_are_picked_up() {
	let project = Project::create();
	project.write("samples/echo/extra/02 新.in", "two\n");
	project.write("samples/echo/extra/02 新.args", "* b\r\n");
	project.write("samples/echo/extra/02 新.out", "*btwo\n");
	let outcome = project.check(&[]);
	assert!(!outcome.expect(0, &["02 新", "2 passed, 0 failed\n"]).stdout.contains('\x1b'));
	assert!(project.0.path("build here/release/echo").exists());
}

#[test]
fn one_byte_of_difference_fails_with_a_bounded_diff() {
	let project = Project::create();
	project.write("samples/echo/01_first.out", "one");
	project.check(&["echo"]).expect(1, &["+one", "0 passed, 1 failed"]);
	project.write("samples/echo/01_first.in", &"\x1b[2Jline\n".repeat(5000));
	let outcome = project.check(&[]);
	assert!(outcome.expect(1, &["@@"]).stdout.lines().count() < 30 && !outcome.stdout.contains('\x1b'));
}

#[test]
fn a_crash_fails_even_after_the_right_output() {
	let project = Project::create();
	project.write("samples/echo/02_crash.in", "crash\n");
	project.write("samples/echo/02_crash.out", "crash\n");
	project.check(&[]).expect(1, &["exit status 101", "1 passed, 1 failed"]);
}

#[test]
fn missing_pieces_fail() {
	let project = Project::create();
	project.check(&["ehco"]).expect(2, &["unknown problem 'ehco'", "echo"]);
	project.remove("samples/echo/01_first.out");
	project.check(&[]).expect(1, &["no .out file"]);
	project.remove("samples/echo/01_first.in");
	project.check(&[]).expect(1, &["no cases"]);
	project.write("src/bin/echo.rs", "fn main( {");
	project.check(&[]).expect(2, &["the build failed"]);
}
