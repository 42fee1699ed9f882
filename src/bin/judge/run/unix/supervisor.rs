//! The second copy of `judge`, which starts and watches a program's runs. Its own folder and streams are theirs.

use super::processes;
use super::protocol::{Reply, RunRequest};
use crate::base::stored;
use crate::base::system::{self, Crash, Exit, Reaped, Resource, Usage};
use crate::model::limits::{Ending, Excess, Limits, MachineFault};
use crate::run::watch::{self, Load, Watched};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::io::{AsFd, RawFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

pub const FLAG: &str = "--supervise";
/// The descriptor after the socket's holds the rules of Landlock.
pub const FLAG_WITH_RULES: &str = "--supervise-with-rules";
/// SIGXFSZ.
const FILE_TOO_LARGE: Exit = Exit::Crash(Crash::Other(25));

/// Returns whether this process was started as a supervisor, and has now done its work.
pub fn serve_if_asked(arguments: &[OsString]) -> bool {
	let ruleset = match arguments {
		[flag, _, rules] if flag == FLAG_WITH_RULES => rules.to_str().and_then(|word| word.parse().ok()),
		_ => None,
	};
	let is_asked = ruleset.is_some() || arguments.first().map_or(false, |first| first == FLAG);
	// An error means that `judge` has closed the socket, which is how it dismisses us.
	is_asked && system::become_supervisor(&arguments[1..]).map(|socket| serve(socket, ruleset)).is_some()
}

fn serve(mut socket: UnixStream, ruleset: Option<RawFd>) -> io::Result<()> {
	let streams = [io::stdout().as_fd().try_clone_to_owned()?, io::stderr().as_fd().try_clone_to_owned()?];
	let streams = streams.map(File::from);
	if ruleset.is_some() {
		system::filter_own_calls()?;
	}
	socket.write_all(&stored::framed(&Reply::Ready))?;
	loop {
		let request = stored::read_framed(&mut socket)?;
		socket.set_nonblocking(true)?;
		let reply = match run(&request, ruleset, &socket, &streams) {
			Ok(ending) if processes::sandbox_holds_shared_memory() => Reply::EndedUnclean(ending),
			Ok(ending) => Reply::Ended(ending),
			Err(error) => Reply::NotStarted(error.raw_os_error().unwrap_or(0)),
		};
		socket.set_nonblocking(false)?;
		socket.write_all(&stored::framed(&reply))?;
	}
}

fn run(
	RunRequest { words, limits }: &RunRequest,
	ruleset: Option<RawFd>,
	socket: &UnixStream,
	streams: &[File; 2],
) -> io::Result<Ending> {
	let mut command = Command::new(OsStr::from_bytes(&words[0]));
	command.args(words[1..].iter().map(|word| OsStr::from_bytes(word)));
	system::confine(&mut command, ceilings(limits));
	ruleset.into_iter().for_each(|ruleset| system::restrict(&mut command, ruleset));
	let first = command.spawn()?.id();
	let mut program = Supervised { first, has_ended: false, orphans: Duration::ZERO, socket, streams };
	let ending = watch::watch(&mut program, *limits, Path::new("."));
	// The kernel refuses a write far past the end of a file, so the file's length does not show it.
	let is_refused = ending.exit == FILE_TOO_LARGE && !is_cramped(limits);
	let ending = Ending { excess: ending.excess.or(is_refused.then_some(Excess::Output)), ..ending };
	Ok(Ending {
		machine_fault: ending.machine_fault.or(is_cramped(limits).then_some(MachineFault::LowCeiling)),
		..ending
	})
}

/// Each is just past its limit, so that passing the limit shows.
fn ceilings(limits: &Limits) -> Vec<(Resource, u64)> {
	vec![
		(Resource::CpuSeconds, limits.cpu.as_secs() + 2),
		(Resource::FileBytes, limits.output + 1),
		(Resource::StackBytes, limits.stack),
		(Resource::AddressBytes, limits.address_space),
		(Resource::CoreBytes, 0),
		(Resource::QueueBytes, 0),
	]
}

/// macOS never grants a large stack, so there it would always be so.
fn is_cramped(limits: &Limits) -> bool {
	let needs = [
		(Resource::CpuSeconds, limits.cpu.as_secs()),
		(Resource::FileBytes, limits.output),
		(Resource::StackBytes, limits.stack),
		(Resource::AddressBytes, limits.memory),
	];
	cfg!(target_os = "linux") && needs.iter().any(|&(resource, needed)| system::ceiling(resource) < needed)
}

struct Supervised<'a> {
	first: u32,
	has_ended: bool,
	/// The time used by descendants that outlived their parents, and have ended.
	orphans: Duration,
	socket: &'a UnixStream,
	streams: &'a [File; 2],
}

impl Supervised<'_> {
	/// Each death hands us the victim's children, so this repeats until we have none.
	fn clear_away(&mut self) {
		system::kill_group(self.first);
		while !matches!(system::reap(), Reaped::NoChildren) {
			self.kill();
			if let Reaped::Child(_, usage) = system::wait() {
				self.orphans += usage.cpu;
			}
		}
		self.has_ended = true;
	}
}

impl Watched for Supervised<'_> {
	fn try_wait(&mut self) -> Option<Usage> {
		while let Reaped::Child(process, usage) = system::reap() {
			if process == self.first {
				self.clear_away();
				return Some(Usage { cpu: usage.cpu + self.orphans, ..usage });
			}
			self.orphans += usage.cpu;
		}
		None
	}

	fn load(&mut self) -> Load {
		let load = if self.has_ended { Load::default() } else { processes::load() };
		let printed = self.streams.iter().filter_map(|file| Some(file.metadata().ok()?.len())).max().unwrap_or(0);
		Load { cpu: load.cpu + self.orphans, printed, ..load }
	}

	fn kill(&mut self) {
		system::kill_rest_of_sandbox();
		system::kill_group(self.first);
		processes::descendants().iter().for_each(|process| system::kill_process(process.id));
	}

	/// Nothing is sent during a run, so anything but silence is the end of the socket.
	fn is_abandoned(&mut self) -> bool {
		!matches!(self.socket.read(&mut [0]), Err(error) if error.kind() == ErrorKind::WouldBlock)
	}
}
