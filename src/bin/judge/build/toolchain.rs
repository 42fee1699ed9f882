//! Finds the machine's compiler or interpreter for a language.

use crate::base::{messages, text};
use crate::model::language::Language;
use crate::run::sandbox::Launch;
use crate::Result;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const PYTHON_HOME: &str = "import os, sys; print(os.path.realpath(sys.executable)); print(sys.base_prefix)";

pub fn find(language: Language) -> Result<Launch> {
	match language {
		Language::Cpp => c_compiler("CXX", "g++", language),
		Language::C => c_compiler("CC", "gcc", language),
		// What is on the path is often a shim that looks into the teacher's home. Ask it for the real thing.
		Language::Python => {
			let name = if cfg!(windows) && on_path("python3").is_none() { "python" } else { "python3" };
			let lines = ask(name, &["-I", "-c", PYTHON_HOME], language)?;
			Ok(Launch { words: vec![lines[0].clone().into()], needs: lines })
		}
		Language::Rust => {
			let roots = ask("rustc", &["--print", "sysroot"], language)?;
			Ok(Launch { words: vec![roots[0].join("bin").join("rustc").into()], needs: roots })
		}
	}
}

pub fn on_path(name: &str) -> Option<PathBuf> {
	let here = env::current_dir().unwrap_or_default();
	let folders = match Path::new(name).components().count() {
		1 => env::split_paths(&env::var_os("PATH")?).collect(),
		_ => vec![PathBuf::new()],
	};
	let endings = ["", env::consts::EXE_SUFFIX];
	let here = &here;
	folders
		.iter()
		.flat_map(|folder| endings.map(|end| here.join(folder).join(format!("{name}{end}"))))
		.find(|path| path.is_file())
}

/// As with `make`, the variable may hold options after the program.
fn c_compiler(variable: &str, usual: &str, language: Language) -> Result<Launch> {
	let chosen = env::var(variable).ok().filter(|value| !value.trim().is_empty()).unwrap_or_else(|| usual.to_string());
	let words: Vec<&str> = if on_path(&chosen).is_some() { vec![&chosen] } else { chosen.split_whitespace().collect() };
	let program = on_path(words[0]).ok_or_else(|| messages::no_compiler(text::printable(words[0]), language.name()))?;
	let real = program.canonicalize().unwrap_or_else(|_| program.clone());
	// A compiler outside /usr needs its whole installation; a wrapper script needs only itself.
	let installation =
		real.ancestors().nth(2).filter(|root| ["lib/gcc", "lib/clang"].iter().any(|part| root.join(part).is_dir()));
	let mut needs: Vec<PathBuf> =
		installation.filter(|root| root.parent().is_some()).map(PathBuf::from).into_iter().collect();
	if !needs.iter().any(|root| program.starts_with(root)) {
		needs.push(program.clone());
	}
	Ok(Launch { words: vec![program.into()], needs }.with(&words[1..]))
}

fn ask(name: &str, arguments: &[&str], language: Language) -> Result<Vec<PathBuf>> {
	let output =
		Command::new(name).args(arguments).output().map_err(|_| messages::no_compiler(name, language.name()))?;
	let paths: Vec<PathBuf> = text::decode(&output.stdout).lines().map(PathBuf::from).collect();
	if !output.status.success() || paths.is_empty() {
		return Err(messages::broken_compiler(language.name(), text::excerpt(&text::decode(&output.stderr), 5)));
	}
	Ok(paths)
}
