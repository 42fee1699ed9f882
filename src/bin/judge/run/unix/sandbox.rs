//! Builds the command that starts a supervisor, with the sandbox that its programs will run in.

use super::{landlock, processes, supervisor};
use crate::base::system::{self, Ruleset};
use crate::base::Result;
use crate::run::place::Place;
use crate::run::{on_path, Launch, PASSED_ON};
use std::fs::File;
use std::io;
use std::os::unix::io::{AsRawFd, RawFd};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

/// All that a compiler or a program needs of the system.
const SYSTEM: [&str; 8] =
	["/usr", "/bin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/nix/store"];

messages! {
	how_to_get_one()
		"a sandbox needs Linux 5.13 with Landlock, or bubblewrap with user namespaces"
		"沙箱需要启用了 Landlock 的 Linux 5.13 或更新的版本，或者可以使用用户命名空间的 bubblewrap"
	no_proc() "/proc is not mounted, so programs cannot be held to their limits" "没有挂载 /proc，无法限制程序使用的资源"
}

pub enum Sandbox {
	None,
	Bubblewrap {
		program: PathBuf,
		/// Folders to cover up even if they lie inside one that is shown.
		private: Vec<PathBuf>,
		/// Our own executable holds the answers, so it is started through a descriptor, and has no name inside.
		ourselves: File,
	},
	/// With the files and folders to leave out of those that are shown.
	Landlock(Vec<PathBuf>),
}

impl Sandbox {
	pub fn require_support() -> Result<()> {
		processes::are_visible().then_some(()).ok_or_else(no_proc)
	}

	/// The strongest first.
	pub fn candidates(hidden: Vec<PathBuf>, scratch: &Path) -> Vec<Sandbox> {
		let private = folders_of(hidden, scratch);
		let found = on_path("bwrap").zip(File::open("/proc/self/exe").ok());
		let bubblewrap =
			found.map(|(program, ourselves)| Sandbox::Bubblewrap { program, private: private.clone(), ourselves });
		let with_ourselves = private.into_iter().chain(std::env::current_exe()).collect();
		bubblewrap.into_iter().chain(Ruleset::create().is_ok().then_some(Sandbox::Landlock(with_ourselves))).collect()
	}

	pub fn remedy() -> String {
		how_to_get_one()
	}

	pub(super) fn name(&self) -> &'static str {
		match self {
			Sandbox::None => "judge",
			Sandbox::Bubblewrap { .. } => "bubblewrap",
			Sandbox::Landlock(_) => "Landlock",
		}
	}

	/// The place's folder is where programs will run, and the only one in which they can write.
	pub(super) fn start_supervisor(&self, launch: &Launch, place: &Place, socket: RawFd) -> io::Result<Child> {
		let ruleset = match self {
			Sandbox::Landlock(private) => Some(landlock::ruleset(&shown(&launch.needs, private), private, place)?),
			_ => None,
		};
		let mut kept: Vec<RawFd> = [socket].into_iter().chain(ruleset.as_ref().map(Ruleset::descriptor)).collect();
		let mut command = match self {
			Sandbox::Bubblewrap { program, private, ourselves } => {
				let mut command = Command::new(program);
				command.args(["--unshare-all", "--die-with-parent", "--as-pid-1", "--cap-drop", "ALL"]);
				mount(&mut command, &launch.needs, private, place.folder.path());
				command.arg(format!("/proc/self/fd/{}", ourselves.as_raw_fd()));
				kept.push(ourselves.as_raw_fd());
				command
			}
			_ => Command::new(std::env::current_exe()?),
		};
		command.arg(if ruleset.is_some() { supervisor::FLAG_WITH_RULES } else { supervisor::FLAG });
		command.args(kept.iter().map(RawFd::to_string));
		command.env_clear().envs(PASSED_ON.iter().filter_map(|name| Some((name, std::env::var_os(name)?))));
		place.connect(&mut command)?;
		system::detach(&mut command, kept);
		command.envs(launch.variables.iter().cloned()).spawn()
	}
}

/// A single file may have its classmates beside it.
fn folders_of(paths: Vec<PathBuf>, scratch: &Path) -> Vec<PathBuf> {
	let home = std::env::var_os("HOME").map(PathBuf::from);
	let real = paths.into_iter().chain(home).chain([scratch.into()]).filter_map(|path| path.canonicalize().ok());
	let folders = real.map(|path| if path.is_dir() { path } else { path.with_file_name("") });
	folders.filter(|path| path.parent().is_some()).collect()
}

fn shown<'a>(needs: &'a [PathBuf], private: &[PathBuf]) -> Vec<&'a Path> {
	let system = SYSTEM.map(Path::new);
	let needs = needs.iter().map(PathBuf::as_path).filter(|need| {
		!system.iter().any(|shown| need.starts_with(shown)) || private.iter().any(|hidden| need.starts_with(hidden))
	});
	system.into_iter().chain(needs).collect()
}

fn mount(command: &mut Command, needs: &[PathBuf], private: &[PathBuf], folder: &Path) {
	let shown = shown(needs, private);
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
