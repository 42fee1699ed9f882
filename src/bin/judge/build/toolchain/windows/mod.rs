//! On Windows the tools are seldom on the path, and programs need help to behave as they would on a judge.

mod search;

pub use search::usual_compiler;

use super::{ask, errors};
use crate::base::scratch::Scratch;
use crate::base::{files, system, text, Result};
use crate::model::limits::{Allowance, Limits};
use crate::model::source::Language;
use crate::run::{Job, Launch, Workspace};
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

pub const BEFORE_SCRIPT: [&str; 2] = ["-c", include_str!("runtime.py")];
const OBJECT: &str = "runtime.o";
/// An old linker reads the size as 32 bits.
const LARGEST_STACK: u64 = 1 << 30;

/// What is linked into a program. The size of its stack is part of that, since it is fixed in the executable.
pub enum Runtime {
	/// The folder holds the object made of `runtime.c`.
	C(Scratch),
	Rust {
		stack_option: &'static str,
	},
	Python,
}

impl Runtime {
	pub fn prepare(language: Language, compiler: &Launch, workspace: &Workspace) -> Result<Runtime> {
		Ok(match language {
			Language::Cpp | Language::C => Runtime::C(compile_runtime(language, compiler, workspace)?),
			Language::Python => Runtime::Python,
			Language::Rust => {
				let settings = ask(&compiler.words[0], &["--print", "cfg"], language)?;
				let is_microsofts = settings.contains(&r#"target_env="msvc""#.into());
				Runtime::Rust { stack_option: if is_microsofts { "/STACK:" } else { "-Wl,--stack," } }
			}
		})
	}

	pub fn link_words(&self, allowance: Allowance) -> Vec<OsString> {
		let stack = allowance.stack().min(LARGEST_STACK);
		match self {
			Runtime::C(folder) => {
				let options = format!("-Wl,--stack,{stack},--wrap=system,--wrap=fopen,--wrap=freopen");
				vec![folder.path().join(OBJECT).into(), "-static".into(), options.into()]
			}
			Runtime::Rust { stack_option } => vec![format!("-Clink-arg={stack_option}{stack}").into()],
			Runtime::Python => Vec::new(),
		}
	}
}

fn compile_runtime(language: Language, compiler: &Launch, workspace: &Workspace) -> Result<Scratch> {
	let job = Job::within(Limits::TOOL).with(["-w", "-c", "-x", "c", "runtime.c", "-o", OBJECT]);
	let (mut runner, folder) = (workspace.runner(compiler.clone())?, workspace.folder()?);
	let finished = runner.run(&job.given("runtime.c", include_bytes!("runtime.c")))?;
	let made = runner.file(OBJECT).filter(|_| finished.ending.succeeded());
	let made = made.ok_or_else(|| errors::broken_compiler(language.name(), text::excerpt(&finished.stderr, 5)))?;
	folder.write(OBJECT, &files::read(&made)?)?;
	Ok(folder)
}

/// GCC loses its way in a path with spaces or Chinese, and its inner programs need the DLLs that are beside it.
/// Without the definition, C gets Microsoft's `printf`, which rounds differently and knows no `long double`.
pub fn c_compiler(program: PathBuf) -> Launch {
	let folder = system::short_path(program.parent().unwrap_or(&program));
	// The name stays long: it is how some compilers tell C from C++.
	let program = folder.join(program.file_name().unwrap_or_default());
	let mut path = folder.into_os_string();
	path.extend([";".into(), env::var_os("PATH").unwrap_or_default()]);
	Launch::default().with([program]).with(["-D__USE_MINGW_ANSI_STDIO=1"]).setting("PATH", path)
}

pub fn python() -> Result<Launch> {
	Ok(Launch::default().with([search::python()?]).with(["-X", "utf8"]))
}
