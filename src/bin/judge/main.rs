//! Marks pupils' programs for the six problems, and says what went wrong.

#![deny(unsafe_code)]

mod base;
mod build;
mod commands;
mod diagnosis;
mod intake;
mod marking;
mod model;
mod problems;
mod report;
mod run;

use base::{files, messages, system};
use commands::options::{self, Command, Options};
use commands::{check, class, hunt};
use run::reaper;
use std::io::Write;
use std::process::ExitCode;

/// An error is a finished sentence for the teacher. What a pupil's program does is never one.
type Result<T> = std::result::Result<T, String>;

pub enum Outcome {
	Passed = 0,
	Failed = 1,
}

const COULD_NOT_JUDGE: u8 = 2;

fn main() -> ExitCode {
	system::catch_interrupts();
	reaper::adopt_orphans();
	let outcome = options::parse(std::env::args_os().skip(1).collect()).and_then(run);
	system::die_if_interrupted();
	match outcome {
		Ok(outcome) => ExitCode::from(outcome as u8),
		Err(message) => {
			warn(&messages::error(message));
			ExitCode::from(COULD_NOT_JUDGE)
		}
	}
}

fn run(options: Options) -> Result<Outcome> {
	match options.command {
		Command::Check => check::run(&options),
		Command::Class => class::run(&options),
		Command::Hunt => hunt::run(&options),
		Command::Help => say(&messages::help()).map(|()| Outcome::Passed),
		Command::Version => say(concat!("judge ", env!("CARGO_PKG_VERSION"))).map(|()| Outcome::Passed),
	}
}

/// Prints a line. A reader that has gone, such as `head`, must not stop the marking.
fn say(line: &str) -> Result<()> {
	match writeln!(std::io::stdout(), "{line}") {
		Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(files::unwritable("stdout", &error)),
		_ => Ok(()),
	}
}

fn warn(line: &str) {
	let _ = writeln!(std::io::stderr(), "{line}");
}
