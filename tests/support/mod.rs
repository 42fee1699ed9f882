//! What the test programs share: running commands, and folders to work in.

#![allow(dead_code)] // Each test program uses its own part.

pub mod mazes;
#[path = "../../src/bin/judge/base/random.rs"]
pub mod random;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

pub const PROBLEMS: [&str; 6] =
	["frog_maze", "maze", "permutations", "knight_paths", "tempter_of_the_bone", "grid_tours"];

pub fn repository(path: &str) -> PathBuf {
	Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn read(path: &str) -> String {
	fs::read_to_string(repository(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

pub fn binary(name: &str) -> PathBuf {
	Path::new(env!("CARGO_BIN_EXE_maze")).with_file_name(format!("{name}{}", std::env::consts::EXE_SUFFIX))
}

#[derive(Debug)]
pub struct Outcome {
	pub status: Option<i32>,
	pub stdout: String,
	pub stderr: String,
}

impl From<Output> for Outcome {
	fn from(output: Output) -> Outcome {
		let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
		Outcome { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
	}
}

impl Outcome {
	#[track_caller]
	pub fn expect(&self, status: i32, phrases: &[&str]) -> &Outcome {
		let said = format!("{}{}", self.stdout, self.stderr);
		assert_eq!(self.status, Some(status), "{said}");
		for phrase in phrases {
			assert!(said.contains(phrase), "no {phrase:?} in:\n{said}");
		}
		self
	}
}

pub fn spawn_piped(command: &mut Command) -> Child {
	command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Runs a submission with no arguments.
pub fn feed(problem: &str, input: impl AsRef<[u8]>) -> Outcome {
	run(&mut Command::new(binary(problem)), input)
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Outcome {
	let mut child = spawn_piped(command);
	let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
	std::thread::scope(|scope| {
		// A program that refuses its input need not read all of it.
		scope.spawn(move || stdin.write_all(input).ok());
		child.wait_with_output().unwrap().into()
	})
}

/// For a test that is skipped without `what`: says so where the test runner cannot hide it, and fails in CI.
pub fn is_at_hand(what: &str, is_there: bool) -> bool {
	if !is_there {
		assert!(std::env::var_os("CI").is_none(), "this test needs {what}, and may not be skipped in CI");
		let test = std::thread::current().name().unwrap_or("a test").to_string();
		std::io::stderr().write_all(format!("SKIPPED: {test} needs {what}\n").as_bytes()).unwrap();
	}
	is_there
}

pub fn has_bubblewrap() -> bool {
	let trial = Command::new("bwrap").args(["--unshare-all", "--ro-bind", "/", "/", "true"]).output();
	is_at_hand("a bubblewrap that works", trial.map_or(false, |output| output.status.success()))
}

/// A folder that is removed when the test ends.
pub struct Folder(pub PathBuf);

impl Folder {
	pub fn create() -> Folder {
		static CREATED: AtomicUsize = AtomicUsize::new(0);
		let name = format!("{}-{}", std::process::id(), CREATED.fetch_add(1, Ordering::Relaxed));
		let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
		fs::create_dir_all(&path).unwrap();
		Folder(path)
	}

	pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
		self.0.join(name)
	}

	pub fn read(&self, name: &str) -> String {
		fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
	}

	pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
		let path = self.path(name);
		fs::create_dir_all(path.parent().unwrap()).unwrap();
		fs::write(&path, content).unwrap();
		path
	}
}

impl Drop for Folder {
	fn drop(&mut self) {
		let _ = fs::remove_dir_all(&self.0);
	}
}

/// A row of `tests/data/published.tsv`.
pub struct Published {
	pub rows: usize,
	pub columns: usize,
	pub count: String,
}

pub fn published(kind: &str) -> Vec<Published> {
	let entry = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
		[found, rows, columns, count, _] if found == kind => {
			Some(Published { rows: rows.parse().ok()?, columns: columns.parse().ok()?, count: count.to_string() })
		}
		_ => None,
	};
	let entries: Vec<Published> = read("tests/data/published.tsv").lines().filter_map(entry).collect();
	assert!(!entries.is_empty(), "no published {kind}");
	entries
}
