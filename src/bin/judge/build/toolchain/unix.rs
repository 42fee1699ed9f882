//! On Unix the tools are on the path, and the sandbox must be told what they read.

use super::{ask, errors};
use crate::base::Result;
use crate::model::limits::Allowance;
use crate::model::source::Language;
use crate::run::{on_path, Launch, Workspace};
use std::ffi::OsString;
use std::path::PathBuf;

pub const BEFORE_SCRIPT: [&str; 0] = [];
const PYTHON_HOME: &str = "import os, sys; print(os.path.realpath(sys.executable)); print(sys.base_prefix)";

/// Programs need nothing added, since their limits are set when they start.
pub struct Runtime;

impl Runtime {
	pub fn prepare(_: Language, _: &Launch, _: &Workspace) -> Result<Runtime> {
		Ok(Runtime)
	}

	pub fn link_words(&self, _: Allowance) -> Vec<OsString> {
		Vec::new()
	}
}

pub fn usual_compiler(_variable: &str, name: &str, language: Language) -> Result<PathBuf> {
	on_path(name).ok_or_else(|| errors::no_compiler(name, language.name()))
}

/// A compiler outside /usr needs its whole installation; a wrapper script needs only itself.
pub fn c_compiler(program: PathBuf) -> Launch {
	let real = program.canonicalize().unwrap_or_else(|_| program.clone());
	let installation =
		real.ancestors().nth(2).filter(|root| ["lib/gcc", "lib/clang"].iter().any(|part| root.join(part).is_dir()));
	let mut needs: Vec<PathBuf> =
		installation.filter(|root| root.parent().is_some()).map(PathBuf::from).into_iter().collect();
	if !needs.iter().any(|root| program.starts_with(root)) {
		needs.push(program.clone());
	}
	Launch { words: vec![program.into()], needs, ..Launch::default() }
}

/// What is on the path is often a shim that looks into the teacher's home, so this asks it for the real thing.
pub fn python() -> Result<Launch> {
	let lines = ask("python3", &["-I", "-c", PYTHON_HOME], Language::Python)?;
	Ok(Launch { words: vec![lines[0].clone().into()], needs: lines, ..Launch::default() })
}
