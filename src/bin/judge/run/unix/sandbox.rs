//! Builds the command that starts a supervisor, inside bubblewrap where that works.

use super::{processes, supervisor, Session};
use crate::base::{system, Result};
use crate::run::place::Place;
use crate::run::{on_path, Confinement, Launch};
use std::fs::File;
use std::io;
use std::os::unix::io::{AsRawFd, RawFd};
use std::path::{Path, PathBuf};
use std::process::Command;

/// All that a compiler or a program needs of the system.
const SYSTEM: [&str; 8] =
	["/usr", "/bin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache", "/nix/store"];

messages! {
	unconfined(cause)
		"programs run unconfined, with your own access to files and the network ({cause})"
		"程序将在无隔离的环境中运行，可以访问你的文件和网络（{cause}）"
	as_asked() "as asked" "按选项的要求"
	not_installed() "for a sandbox on Linux, install bubblewrap" "在 Linux 上安装 bubblewrap 即可使用沙箱"
	how_to_unblock()
		"bubblewrap needs user namespaces. On Ubuntu 24.04, give it an AppArmor profile with the rule \"userns,\", or run:\n  \
		sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\nA container must be started with leave to make them."
		"bubblewrap 需要用户命名空间。在 Ubuntu 24.04 上，请为它添加含“userns,”规则的 AppArmor 配置，或者运行：\n  \
		sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\n如果在容器里，启动容器时要允许创建命名空间。"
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
}

impl Sandbox {
	pub fn choose(confinement: Confinement, scratch: &Path) -> Result<(Sandbox, Option<String>)> {
		if !processes::are_visible() {
			return Err(no_proc());
		}
		let warning = match (confinement, on_path("bwrap"), File::open("/proc/self/exe")) {
			(Confinement::Needless, ..) => return Ok((Sandbox::None, None)),
			(Confinement::None, ..) => unconfined(as_asked()),
			(Confinement::Hiding(paths), Some(program), Ok(ourselves)) => {
				let sandbox = Sandbox::Bubblewrap { program, private: folders_of(paths, scratch), ourselves };
				// Being installed is not enough: many systems forbid the namespaces that it needs.
				let place = Place::inside(scratch)?;
				let open = || Session::open(&sandbox, &Launch::default(), &place).map(drop);
				match open().or_else(|_| open()) {
					Ok(()) => return Ok((sandbox, None)),
					Err(cause) => format!("{}\n{}", unconfined(cause), how_to_unblock()),
				}
			}
			_ => unconfined(not_installed()),
		};
		Ok((Sandbox::None, Some(warning)))
	}

	pub fn confines(&self) -> bool {
		!matches!(self, Sandbox::None)
	}

	pub(super) fn name(&self) -> &'static str {
		if self.confines() {
			"bubblewrap"
		} else {
			"judge"
		}
	}

	/// `folder` is where programs will run, and the only place where they can write.
	pub(super) fn supervisor(&self, needs: &[PathBuf], folder: &Path, socket: RawFd) -> io::Result<Command> {
		let mut kept = vec![socket];
		let mut command = match self {
			Sandbox::None => Command::new(std::env::current_exe()?),
			Sandbox::Bubblewrap { program, private, ourselves } => {
				let mut command = Command::new(program);
				command.args(["--unshare-all", "--die-with-parent", "--as-pid-1", "--cap-drop", "ALL"]);
				mount(&mut command, needs, private, folder);
				command.arg(format!("/proc/self/fd/{}", ourselves.as_raw_fd()));
				kept.push(ourselves.as_raw_fd());
				command
			}
		};
		command.arg(supervisor::FLAG).args(kept.iter().map(RawFd::to_string));
		system::detach(&mut command, kept);
		Ok(command)
	}
}

/// A single file may have its classmates beside it.
fn folders_of(paths: Vec<PathBuf>, scratch: &Path) -> Vec<PathBuf> {
	let home = std::env::var_os("HOME").map(PathBuf::from);
	let real = paths.into_iter().chain(home).chain([scratch.into()]).filter_map(|path| path.canonicalize().ok());
	let folders = real.map(|path| if path.is_dir() { path } else { path.with_file_name("") });
	folders.filter(|path| path.parent().is_some()).collect()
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
