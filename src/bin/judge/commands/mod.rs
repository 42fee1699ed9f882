//! The command line, and what each command does.

mod at_home;
mod check;
mod class;
mod class_marking;
mod class_tables;
mod data;
mod dropped;
mod export;
mod help;
mod hunt;
mod ledger;
mod one_program;
mod options;
mod outputs;
mod renaming;
#[cfg(test)]
mod sequences;
mod subject;
mod term;

use crate::base::{console, messages, system, Result};
use options::{Command, Options};
use std::ffi::OsString;
use std::process::ExitCode;

#[derive(Clone, Copy)]
pub enum Status {
	Passed = 0,
	Failed = 1,
	CouldNotJudge = 2,
}

pub fn main(arguments: Vec<OsString>) -> ExitCode {
	system::catch_interrupts();
	let status = options::parse(arguments).and_then(|options| run(&options));
	system::die_if_interrupted();
	let status = status.unwrap_or_else(|message| {
		console::aside(&messages::error(message));
		Status::CouldNotJudge
	});
	dropped::keep_window_open();
	ExitCode::from(status as u8)
}

fn run(options: &Options) -> Result<Status> {
	match options.command {
		Command::Check | Command::Hunt => one_program::run(options),
		Command::Class => class::run(options)?.status(),
		Command::Term => term::run(options).map(|_| Status::Passed),
		Command::Data => data::run(options),
		Command::Export => export::run(options),
		Command::Obvious => dropped::run(options),
		Command::Help => console::say(&help::text()).map(|()| Status::Passed),
		Command::Version => console::say(concat!("judge ", env!("CARGO_PKG_VERSION"))).map(|()| Status::Passed),
	}
}
