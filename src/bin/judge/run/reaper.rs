//! Keeps track of all that a program forks, through Linux's `/proc`. Elsewhere it finds nothing.

use crate::base::system;
use std::fs;
use std::io;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// Our rightful children. Any other is an orphan that some program left behind.
static CHILDREN: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// A look at a fork bomb must end, so counting stops here.
pub const MOST_PROCESSES: usize = 64;

#[derive(Default)]
pub struct Load {
	pub processes: usize,
	pub cpu: Duration,
	pub bytes: u64,
}

fn rightful() -> MutexGuard<'static, Vec<u32>> {
	CHILDREN.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

pub fn adopt_orphans() {
	// A shell can hand over children of its own, such as the `tee` in `judge > >(tee log)`.
	rightful().extend(children(std::process::id()));
	system::become_subreaper();
}

pub fn spawn(command: &mut Command) -> io::Result<Child> {
	let mut rightful = rightful();
	let child = command.spawn()?;
	rightful.push(child.id());
	Ok(child)
}

/// To be called once the child has been waited for.
pub fn forget(child: &Child) {
	rightful().retain(|&process| process != child.id());
	kill_orphans();
}

/// Each orphan's death hands us its own children, so this repeats until none is left.
pub fn kill_orphans() {
	let (rightful, us) = (rightful(), std::process::id());
	loop {
		// Orphans go to the main thread.
		let mut orphans = numbers(&format!("/proc/{us}/task/{us}/children"));
		orphans.retain(|process| !rightful.contains(process));
		if orphans.is_empty() {
			return;
		}
		orphans.iter().flat_map(|&orphan| family(orphan)).for_each(system::kill_process);
		for orphan in orphans {
			system::wait(orphan);
		}
	}
}

/// What a process and its descendants are using now.
pub fn load(root: u32) -> Load {
	let mut load = Load::default();
	for process in family(root) {
		let statistics = read(&format!("/proc/{process}/stat"));
		// After the name come 11 other fields, then its own and its dead children's times in hundredths.
		let times = statistics.rsplit(')').next().unwrap_or("").split_whitespace().skip(11).take(4);
		load.cpu += Duration::from_millis(10 * times.filter_map(|time| time.parse::<u64>().ok()).sum::<u64>());
		load.bytes += status_bytes(process, "VmRSS:");
		load.processes += 1;
	}
	load
}

pub fn own_peak_bytes() -> u64 {
	status_bytes(std::process::id(), "VmHWM:")
}

fn status_bytes(process: u32, field: &str) -> u64 {
	let status = read(&format!("/proc/{process}/status"));
	let kibibytes = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().next()?.parse().ok());
	1024 * kibibytes.unwrap_or(0)
}

fn family(root: u32) -> Vec<u32> {
	let (mut family, mut next) = (vec![root], 0);
	while next < family.len() && family.len() <= MOST_PROCESSES {
		family.extend(children(family[next]));
		next += 1;
	}
	family
}

fn children(process: u32) -> Vec<u32> {
	let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
	threads.flat_map(|thread| numbers(&format!("{}/children", thread.path().display()))).collect()
}

fn numbers(file: &str) -> Vec<u32> {
	read(file).split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

/// A process may have gone by now, or have given itself a name that is not UTF-8.
fn read(file: &str) -> String {
	String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned()
}
