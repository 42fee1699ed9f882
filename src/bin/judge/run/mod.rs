//! Runs programs within limits, and leaves nothing of them behind.
//!
//! # Theory of operation
//!
//! A `Runner` is opened once for a program, and then runs it on one input after another. It owns a `Place`: a folder
//! that is emptied before each run, and three files that serve as the standard streams. Files, not pipes, since a
//! pipe fills up, and a grandchild can hold one open for ever.
//!
//! On Unix, opening a runner starts a second copy of `judge`, the supervisor, inside bubblewrap if that works:
//!
//! ```text
//! judge ==socket==> [ supervisor --fork--> program --> whatever that forks ]
//! ```
//!
//! The supervisor starts the program, `watch`es it, kills all that is left of it, and sends back its true exit. In
//! the sandbox it is process 1, which no signal from inside can reach, and its memory and descriptors are hidden. It
//! is outside the terminal's session, so Ctrl-Z does not touch a run, and it ends the run when the socket closes.
//! Without bubblewrap, the supervisor stays outside, and puts each program under Landlock and a seccomp filter.
//! On Windows a job object does that work, `judge` itself watches, and programs run at low integrity.
//! Whichever it is, it is used only after the `proof`.
//!
//! A run that the machine may have spoilt is repeated with no other beside it. If the machine is still at fault,
//! that is an error, and never a verdict.

mod errors;
mod place;
mod proof;
mod runner;
mod watch;
mod workspace;

#[cfg(unix)]
#[path = "unix/mod.rs"]
mod platform;
#[cfg(windows)]
#[path = "windows.rs"]
mod platform;

pub use runner::{Finished, Job, Runner, Scheduling};
pub use workspace::{Confinement, Workspace};

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The only variables of ours that a program or a compiler sees on Unix. The others may hold the teacher's secrets.
pub const PASSED_ON: [&str; 6] = ["PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "CPLUS_INCLUDE_PATH", "SDKROOT"];

/// A command line, the folders that it must be able to read, and what it needs in its environment.
#[derive(Clone, Default, Hash)]
pub struct Launch {
	pub words: Vec<OsString>,
	pub needs: Vec<PathBuf>,
	pub variables: Vec<(OsString, OsString)>,
	/// It is no tool of the system's. Only Windows, which cannot contain its tools, tells the two apart.
	pub is_distrusted: bool,
}

impl Launch {
	pub fn with<Word: Into<OsString>>(mut self, words: impl IntoIterator<Item = Word>) -> Launch {
		self.words.extend(words.into_iter().map(Into::into));
		self
	}

	pub fn reading(mut self, path: &Path) -> Launch {
		self.needs.push(path.to_path_buf());
		self
	}

	pub fn distrusted(self) -> Launch {
		Launch { is_distrusted: true, ..self }
	}

	pub fn setting(mut self, name: &str, value: impl Into<OsString>) -> Launch {
		self.variables.push((name.into(), value.into()));
		self
	}
}

/// Returns whether this process was started by another copy of `judge`, and has now done its work.
pub fn serve_if_asked(arguments: &[OsString]) -> bool {
	platform::serve_if_asked(arguments) || proof::play_if_asked(arguments)
}

/// The system's archiver, which Windows calls `tar`.
pub fn bsdtar() -> Option<PathBuf> {
	let windows_own = env::var_os("SystemRoot").map(|root| Path::new(&root).join("System32").join("tar.exe"));
	on_path("bsdtar").or(windows_own.filter(|path| path.is_file()))
}

/// Where the shell would find a program.
pub fn on_path(name: &str) -> Option<PathBuf> {
	let here = &env::current_dir().unwrap_or_default();
	let folders = match Path::new(name).components().count() {
		1 => env::split_paths(&env::var_os("PATH")?).collect(),
		_ => vec![PathBuf::new()],
	};
	let endings = ["", env::consts::EXE_SUFFIX];
	folders
		.iter()
		.flat_map(|folder| endings.map(|end| here.join(folder).join(format!("{name}{end}"))))
		.find(|path| path.is_file())
}
