//! Builds the command that runs a program, inside bubblewrap where that works.

use crate::base::system::Exit;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// All that a compiler or a program needs of the system.
const SYSTEM: [&str; 8] =
	["/usr", "/bin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/nix/store"];

/// The only variables passed on. The others may hold the teacher's secrets.
const PASSED_ON: [&str; 6] = ["PATH", "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "CPLUS_INCLUDE_PATH", "SDKROOT"];

/// bubblewrap passes on CPU and memory use only if the command is process 1. But
/// process 1 is deaf to most signals, even `abort`'s, so a shell takes that place.
const FIRST_PROCESS: [&str; 4] = ["/bin/sh", "-c", "\"$@\"; exit $?", "sh"];

pub enum Sandbox {
	None,
	Bubblewrap {
		program: PathBuf,
		/// Folders to cover up even if they lie inside one that is shown.
		private: Vec<PathBuf>,
	},
}

/// A command line, and the folders that it must be able to read.
#[derive(Clone, Default)]
pub struct Launch {
	pub words: Vec<OsString>,
	pub needs: Vec<PathBuf>,
}

impl Launch {
	pub fn with<Word: Into<OsString>>(mut self, words: impl IntoIterator<Item = Word>) -> Launch {
		self.words.extend(words.into_iter().map(Into::into));
		self
	}

	pub fn reading(mut self, folder: &Path) -> Launch {
		self.needs.push(folder.to_path_buf());
		self
	}
}

impl Sandbox {
	/// `folder` is where the command runs, and the only place where it can write.
	pub fn command(&self, launch: &Launch, folder: &Path) -> Command {
		let mut command = match self {
			Sandbox::None => Command::new(&launch.words[0]),
			Sandbox::Bubblewrap { program, private } => {
				let mut command = Command::new(program);
				command.args(["--unshare-all", "--die-with-parent", "--as-pid-1", "--cap-drop", "ALL"]);
				mount(&mut command, &launch.needs, private, folder);
				command.args(FIRST_PROCESS).arg(&launch.words[0]);
				command
			}
		};
		command.args(&launch.words[1..]).current_dir(folder);
		if cfg!(unix) {
			command.env_clear().envs(PASSED_ON.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
		}
		command.envs(["HOME", "TMPDIR", "TMP", "TEMP"].map(|name| (name, folder)));
		command.envs([("ONLINE_JUDGE", "1"), ("LC_ALL", "C"), ("PYTHONUTF8", "1")]);
		command
	}

	/// The shell reports death by a signal as a status of 128 plus its number.
	pub fn real_exit(&self, exit: Exit) -> Exit {
		match (self, exit) {
			(Sandbox::Bubblewrap { .. }, Exit::Status(status @ 129..=159)) => Exit::Signal(status - 128),
			_ => exit,
		}
	}
}

fn mount(command: &mut Command, needs: &[PathBuf], private: &[PathBuf], folder: &Path) {
	let system = SYSTEM.map(Path::new);
	let needs = needs.iter().map(PathBuf::as_path).filter(|need| {
		!system.iter().any(|shown| need.starts_with(shown)) || private.iter().any(|hidden| need.starts_with(hidden))
	});
	let shown: Vec<&Path> = system.into_iter().chain(needs).collect();
	let covered: Vec<&Path> =
		private.iter().map(PathBuf::as_path).filter(|path| shown.iter().any(|shown| path.starts_with(shown))).collect();
	// Parents go first, so that a compiler inside the teacher's home still shows.
	let mut paths = [&shown[..], &covered].concat();
	paths.sort();
	paths.dedup();
	for path in paths {
		if covered.contains(&path) {
			command.arg("--tmpfs").arg(path);
		} else {
			command.arg("--ro-bind-try").args([path, path]);
		}
	}
	command.args(["--dev", "/dev", "--proc", "/proc", "--bind"]).args([folder, folder]).arg("--chdir").arg(folder);
	// These live in memory, where no limit would count what is written to them.
	for path in covered.into_iter().chain(["/dev", "/"].map(Path::new)) {
		command.arg("--remount-ro").arg(path);
	}
}
