//! Where programs are built and run: the sandbox, the toolchains and the temporary files.

use crate::base::scratch::Scratch;
use crate::base::{messages, system};
use crate::build::toolchain;
use crate::commands::options::Options;
use crate::model::language::Language;
use crate::run::process::{self, Finished, Limits, MEBIBYTE};
use crate::run::sandbox::{Launch, Sandbox};
use crate::{warn, Result};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::time::Duration;

pub const TOOL_LIMITS: Limits = Limits {
	cpu: Duration::from_secs(30),
	wall: Duration::from_secs(300),
	memory: 2048 * MEBIBYTE,
	stack: 64 * MEBIBYTE,
	output: 512 * MEBIBYTE,
};

/// Whether other programs may run at the same time.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
	Shared,
	Alone,
}

pub struct Workshop {
	pub toolchains: BTreeMap<Language, Launch>,
	/// For each precompiled header, the folder that holds it.
	pub headers: BTreeMap<&'static str, Scratch>,
	sandbox: Sandbox,
	turn: RwLock<()>,
	/// Last, since fields drop in order and this holds the others' folders.
	scratch: Scratch,
}

impl Workshop {
	pub fn open(options: &Options, languages: impl IntoIterator<Item = Language>) -> Result<Workshop> {
		let mut toolchains = BTreeMap::new();
		for language in languages {
			if let std::collections::btree_map::Entry::Vacant(entry) = toolchains.entry(language) {
				entry.insert(toolchain::find(language)?);
			}
		}
		let (headers, turn) = Default::default();
		let mut workshop = Workshop { toolchains, headers, sandbox: Sandbox::None, turn, scratch: Scratch::root()? };
		if !options.unconfined {
			workshop.try_bubblewrap(options);
		}
		if matches!(workshop.sandbox, Sandbox::None) && !system::interrupted() {
			warn(&messages::unconfined());
		}
		Ok(workshop)
	}

	/// Being installed is not enough: many containers forbid the namespaces that it needs.
	fn try_bubblewrap(&mut self, options: &Options) {
		let home = std::env::var_os("HOME").map(PathBuf::from);
		let private = [Some(&options.target), options.cases.as_ref(), options.feedback.as_ref(), home.as_ref()];
		let private = private.into_iter().flatten().filter_map(|path| path.canonicalize().ok());
		// A single file may have its classmates beside it.
		let private = private.map(|path| if path.is_dir() { path } else { path.with_file_name("") });
		let private = private.filter(|path| path.parent().is_some()).collect();
		if let Some(program) = toolchain::on_path("bwrap") {
			self.sandbox = Sandbox::Bubblewrap { program, private };
			let trial = self.run(&Launch::default().with(["true"]), "", TOOL_LIMITS, Company::Shared);
			if !trial.map_or(false, |finished| finished.succeeded()) {
				self.sandbox = Sandbox::None;
			}
		}
	}

	pub fn folder(&self) -> Result<Scratch> {
		Scratch::inside(self.scratch.path())
	}

	/// Runs a command in a fresh, empty folder.
	pub fn run(&self, launch: &Launch, input: &str, limits: Limits, company: Company) -> Result<Finished> {
		self.run_in(self.folder()?.path(), launch, input, limits, company)
	}

	pub fn run_in(
		&self,
		folder: &Path,
		launch: &Launch,
		input: &str,
		limits: Limits,
		company: Company,
	) -> Result<Finished> {
		let _shared = (company == Company::Shared).then(|| self.turn.read());
		let _alone = (company == Company::Alone).then(|| self.turn.write());
		let mut finished = process::run(self.sandbox.command(launch, folder), input, limits, self.folder()?.path())?;
		finished.ending.exit = self.sandbox.real_exit(finished.ending.exit);
		Ok(finished)
	}
}
