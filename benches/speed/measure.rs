//! Builds programs as a judge would, and measures their runs.

use crate::support::{repository, run, Folder};
use crate::system::{self, Exit, Reaped};
use std::fs::File;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

/// A child's peak memory starts at its parent's, so each run has a fresh, small copy of this program as parent.
pub const HELPER: &str = "--measure-one-run";

#[derive(Clone)]
pub struct Contender {
	pub label: String,
	pub words: Vec<String>,
}

impl Contender {
	/// Splits at spaces outside quotes. A shell would add its own start-up to the peer's time.
	pub fn from_command(command: &str) -> Option<Contender> {
		let mut quoted = false;
		let words = command.split(|letter| {
			quoted ^= letter == '"' || letter == '\'';
			letter == ' ' && !quoted
		});
		let words: Vec<String> =
			words.filter(|word| !word.is_empty()).map(|word| word.replace(['"', '\''], "")).collect();
		Some(Contender { label: format!("peer {}", words.first()?.rsplit('/').next()?), words })
	}

	pub fn new(label: &str, program: PathBuf, arguments: &str) -> Contender {
		let words = [program.display().to_string()].into_iter().chain(arguments.split_whitespace().map(String::from));
		Contender { label: label.to_string(), words: words.collect() }
	}
}

pub struct Run {
	pub seconds: f64,
	pub cpu_seconds: f64,
	pub mebibytes: f64,
	pub output: String,
}

pub struct Workbench(pub Folder);

impl Workbench {
	pub fn create() -> Workbench {
		Workbench(Folder::create())
	}

	/// With bare `rustc -O`, once for each source.
	pub fn build(&self, source: &str) -> PathBuf {
		let program = self.0.path(source.replace(['/', '.'], "_"));
		if !program.exists() {
			run(Command::new("rustc").args(["-O", "-o"]).arg(&program).arg(repository(source)), "").expect(0, &[]);
		}
		program
	}

	pub fn measure(&self, contender: &Contender, input: &str) -> Run {
		let files = [self.0.write("input", input), self.0.path("output")];
		let mut helper = Command::new(std::env::current_exe().unwrap());
		let outcome =
			run(helper.arg(HELPER).args(files).args(&contender.words).env("XDG_CACHE_HOME", self.0.path("cache")), "");
		let figures: Vec<f64> =
			outcome.expect(0, &[]).stdout.split_whitespace().map(|word| word.parse().unwrap()).collect();
		Run {
			seconds: figures[0],
			cpu_seconds: figures[2],
			mebibytes: figures[1] / f64::from(1 << 20),
			output: self.0.read("output"),
		}
	}
}

/// The arguments are the input file, the output file and the command.
#[allow(clippy::zombie_processes)] // `system::wait` reaps it.
pub fn helper(arguments: &[String]) {
	let mut command = Command::new(&arguments[2]);
	command
		.args(&arguments[3..])
		.stdin(File::open(&arguments[0]).unwrap())
		.stdout(File::create(&arguments[1]).unwrap());
	let started = Instant::now();
	command.spawn().unwrap_or_else(|error| crate::fail(&format!("cannot start {}: {error}", arguments[2])));
	let usage = match system::wait() {
		Reaped::Child(_, usage) => usage,
		_ => crate::fail("lost the child"),
	};
	let seconds = started.elapsed().as_secs_f64();
	assert!(usage.exit == Exit::Status(0), "{} failed", arguments[2]);
	println!("{seconds} {} {}", usage.peak_bytes, usage.cpu.as_secs_f64());
}
