//! Finds the machine's compiler or interpreter for a language.

use super::errors;
use crate::base::digest::Digest;
use crate::base::{text, Result};
use crate::model::limits::Allowance;
use crate::model::source::Language;
use crate::run::{on_path, Launch, Workshop, PASSED_ON};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const PYTHON_HOME: &str = "import os, sys; print(os.path.realpath(sys.executable)); print(sys.base_prefix)";

pub struct Toolchain {
	pub language: Language,
	/// With the words that every compile needs.
	pub compiler: Launch,
	/// Changes when the compiler, or what it finds in the environment, does.
	pub identity: Digest,
}

impl Toolchain {
	/// What follows the source on the compiler's command line.
	pub fn link_words(&self, _: Allowance) -> Vec<OsString> {
		self.language.is_c_family().then(|| "-lm".into()).into_iter().collect()
	}

	/// How to run what the compiler made.
	pub fn launch(&self, product: &Path) -> Launch {
		match self.language {
			Language::Python => self.compiler.clone().with([product]),
			_ => Launch { words: vec![product.into()], ..self.compiler.clone() },
		}
	}
}

pub fn find(language: Language, _: &Workshop) -> Result<Toolchain> {
	let compiler = match language {
		Language::Cpp => c_compiler("CXX", "g++", language)?,
		Language::C => c_compiler("CC", "gcc", language)?,
		// What is on the path is often a shim that looks into the teacher's home. Ask it for the real thing.
		Language::Python => {
			let lines = ask("python3", &["-I", "-c", PYTHON_HOME], language)?;
			Launch { words: vec![lines[0].clone().into()], needs: lines, ..Launch::default() }
		}
		Language::Rust => {
			let roots = ask("rustc", &["--print", "sysroot"], language)?;
			Launch { words: vec![roots[0].join("bin").join("rustc").into()], needs: roots, ..Launch::default() }
		}
	};
	Ok(Toolchain { language, identity: identity(&compiler), compiler })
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
	let chosen = env::var(variable).ok().filter(|value| !value.trim().is_empty()).unwrap_or_else(|| usual.to_string());
	let words: Vec<&str> = if on_path(&chosen).is_some() { vec![&chosen] } else { chosen.split_whitespace().collect() };
	let program = on_path(words[0]).ok_or_else(|| errors::no_compiler(text::printable(words[0]), language.name()))?;
	let real = program.canonicalize().unwrap_or_else(|_| program.clone());
	// A compiler outside /usr needs its whole installation; a wrapper script needs only itself.
	let installation =
		real.ancestors().nth(2).filter(|root| ["lib/gcc", "lib/clang"].iter().any(|part| root.join(part).is_dir()));
	let mut needs: Vec<PathBuf> =
		installation.filter(|root| root.parent().is_some()).map(PathBuf::from).into_iter().collect();
	if !needs.iter().any(|root| program.starts_with(root)) {
		needs.push(program.clone());
	}
	Ok(Launch { words: vec![program.into()], needs, ..Launch::default() }.with(&words[1..]))
}

fn ask(name: &str, arguments: &[&str], language: Language) -> Result<Vec<PathBuf>> {
	let output = Command::new(name).args(arguments).output().map_err(|_| errors::no_compiler(name, language.name()))?;
	let paths: Vec<PathBuf> = text::decode(&output.stdout).lines().map(PathBuf::from).collect();
	if !output.status.success() || paths.is_empty() {
		return Err(errors::broken_compiler(language.name(), text::excerpt(&text::decode(&output.stderr), 5)));
	}
	Ok(paths)
}
