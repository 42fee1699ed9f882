//! Finds the machine's compiler or interpreter for a language.

#[cfg(unix)]
#[path = "unix.rs"]
mod platform;
#[cfg(windows)]
#[path = "windows/mod.rs"]
mod platform;

use super::errors;
use crate::base::digest::Digest;
use crate::base::{text, Result};
use crate::model::limits::Allowance;
use crate::model::source::Language;
use crate::run::{on_path, Launch, Workspace, PASSED_ON};
use platform::Runtime;
use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Toolchain {
	pub language: Language,
	/// With the words that every compile needs.
	pub compiler: Launch,
	/// Changes when the compiler, or what it finds in the environment, does.
	pub identity: Digest,
	runtime: Runtime,
}

impl Toolchain {
	/// What follows the source on the compiler's command line.
	pub fn link_words(&self, allowance: Allowance) -> Vec<OsString> {
		let mathematics = self.language.is_c_family().then(|| "-lm".into());
		self.runtime.link_words(allowance).into_iter().chain(mathematics).collect()
	}

	/// How to run what the compiler made.
	pub fn launch(&self, product: &Path) -> Launch {
		match self.language {
			Language::Python => self.compiler.clone().with(platform::BEFORE_SCRIPT).with([product]),
			_ => Launch { words: vec![product.into()], ..self.compiler.clone() },
		}
	}
}

pub fn find(language: Language, workspace: &Workspace) -> Result<Toolchain> {
	let compiler = match language {
		Language::Cpp => c_compiler("CXX", "g++", language)?,
		Language::C => c_compiler("CC", "gcc", language)?,
		Language::Python => platform::python()?,
		Language::Rust => {
			let roots = ask("rustc", &["--print", "sysroot"], language)?;
			Launch { words: vec![roots[0].join("bin").join("rustc").into()], needs: roots, ..Launch::default() }
		}
	};
	let runtime = Runtime::prepare(language, &compiler, workspace)?;
	Ok(Toolchain { language, identity: identity(&compiler), compiler, runtime })
}

/// A wrapper stays the same when the compiler behind it changes, so the version is asked for too.
fn identity(compiler: &Launch) -> Digest {
	let (program, options) = (&compiler.words[0], &compiler.words[1..]);
	let version = Command::new(program).args(options).arg("--version").env("LC_ALL", "C").output();
	let variables = PASSED_ON.map(env::var_os);
	Digest::of((compiler, Digest::of_file(program.as_ref()), version.ok().map(|said| said.stdout), variables))
}

/// As with `make`, the variable may hold options after the program.
fn c_compiler(variable: &str, usual: &str, language: Language) -> Result<Launch> {
	let chosen = env::var(variable).unwrap_or_default();
	// Windows copies a path with quotes around it, and `set` keeps them.
	let chosen = chosen.trim().trim_matches('"');
	if chosen.is_empty() {
		return platform::usual_compiler(variable, usual, language).map(platform::c_compiler);
	}
	let words: Vec<&str> = if on_path(chosen).is_some() { vec![chosen] } else { chosen.split_whitespace().collect() };
	let program = on_path(words[0]).ok_or_else(|| errors::no_compiler(text::printable(words[0]), language.name()))?;
	Ok(platform::c_compiler(program).with(&words[1..]))
}

/// The lines that a tool prints, of which there is at least one.
fn ask(tool: impl AsRef<OsStr>, arguments: &[&str], language: Language) -> Result<Vec<PathBuf>> {
	let output = Command::new(&tool).args(arguments).output();
	let output = output.map_err(|_| errors::no_compiler(text::path(tool.as_ref()), language.name()))?;
	let paths: Vec<PathBuf> = text::decode(&output.stdout).lines().map(PathBuf::from).collect();
	if !output.status.success() || paths.is_empty() {
		return Err(errors::broken_compiler(language.name(), text::excerpt(&text::decode(&output.stderr), 5)));
	}
	Ok(paths)
}
