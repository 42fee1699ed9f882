//! Runs a program on Windows.

use super::place::Place;
use super::runner::Breakdown;
use super::watch::{self, Load, Watched};
use super::{Confinement, Launch};
use crate::base::system::{self, Exit, Usage};
use crate::base::{console, Result};
use crate::model::limits::{Ending, Limits};
use std::ffi::OsString;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Instant;

messages! {
	unconfined()
		"programs run unconfined, with your own access to files and the network"
		"程序将在无隔离的环境中运行，可以访问你的文件和网络"
}

/// Windows needs no supervisor.
pub fn serve_if_asked(_: &[OsString]) -> bool {
	false
}

/// Nor has it a sandbox.
pub struct Sandbox;

impl Sandbox {
	pub fn choose(_: Confinement, _: &Path) -> Result<Sandbox> {
		console::warn(&unconfined());
		Ok(Sandbox)
	}

	pub fn confines(&self) -> bool {
		false
	}
}

pub struct Session(Launch);

impl Session {
	pub fn open(_: &Sandbox, launch: &Launch, _: &Place) -> Result<Session> {
		Ok(Session(launch.clone()))
	}

	pub fn run(&mut self, words: &[OsString], limits: Limits, place: &Place) -> std::result::Result<Ending, Breakdown> {
		let mut command = Command::new(&words[0]);
		place.connect(&mut command).map_err(Breakdown::CannotStart)?;
		command.args(&words[1..]).envs(self.0.variables.iter().cloned());
		let child = command.spawn().map_err(Breakdown::CannotStart)?;
		Ok(watch::watch(&mut Program { child, place, started: Instant::now() }, limits, place.folder.path()))
	}

	pub fn is_reusable(&self) -> bool {
		true
	}
}

struct Program<'a> {
	child: Child,
	place: &'a Place,
	started: Instant,
}

impl Watched for Program<'_> {
	fn try_wait(&mut self) -> Option<Usage> {
		let status = self.child.try_wait().ok()??;
		Some(Usage { exit: Exit::Status(status.code().unwrap_or(1)), cpu: self.started.elapsed(), peak_bytes: 0 })
	}

	fn load(&mut self) -> Load {
		let lengths = [&self.place.stdout, &self.place.stderr].map(|file| file.metadata().map_or(0, |file| file.len()));
		Load { printed: lengths[0].max(lengths[1]), ..Load::default() }
	}

	fn kill(&mut self) {
		let _ = self.child.kill();
	}

	fn is_abandoned(&mut self) -> bool {
		system::interrupted()
	}
}
