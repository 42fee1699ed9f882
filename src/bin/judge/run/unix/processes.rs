//! The supervisor's descendants, as Linux's `/proc` shows them. On macOS it finds none.

use crate::model::limits::MOST_PROCESSES;
use crate::run::watch::Load;
use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

pub struct Process {
	pub id: u32,
	parent: u32,
	/// Its own, and that of the children that it has waited for.
	cpu: Duration,
}

/// Without `/proc`, Linux would run programs with no limit on memory or processes.
pub fn are_visible() -> bool {
	!cfg!(target_os = "linux") || process(std::process::id()).is_some()
}

/// Goes by each process's parent, since not every kernel lists a process's children.
pub fn descendants() -> Vec<Process> {
	let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
	let mut others: Vec<Process> =
		entries.filter_map(|entry| process(entry.file_name().to_str()?.parse().ok()?)).collect();
	let (mut found, mut parents) = (Vec::new(), vec![std::process::id()]);
	while !parents.is_empty() {
		let children: Vec<Process>;
		(children, others) = others.into_iter().partition(|process| parents.contains(&process.parent));
		parents = children.iter().map(|child| child.id).collect();
		found.extend(children);
	}
	found
}

fn process(id: u32) -> Option<Process> {
	let statistics = read(&format!("/proc/{id}/stat"));
	// After the name come the state and the parent, nine other fields, and four times in hundredths.
	let fields: Vec<&str> = statistics.rsplit_once(')')?.1.split_whitespace().take(15).collect();
	let hundredths: u64 = fields.get(11..)?.iter().filter_map(|time| time.parse::<u64>().ok()).sum();
	Some(Process { id, parent: fields[1].parse().ok()?, cpu: Duration::from_millis(10 * hundredths) })
}

pub fn load() -> Load {
	let all = descendants();
	let counted = || all.iter().take(MOST_PROCESSES);
	let deleted: BTreeMap<u64, u64> = counted().flat_map(deleted_files).collect();
	Load {
		processes: all.len(),
		cpu: counted().map(|process| process.cpu).sum(),
		bytes: counted().filter_map(resident_bytes).sum(),
		printed: 0,
		unlisted: deleted.values().sum(),
	}
}

fn resident_bytes(process: &Process) -> Option<u64> {
	let status = read(&format!("/proc/{}/status", process.id));
	let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
	Some(1024 * kibibytes.parse::<u64>().ok()?)
}

/// The number and the length of each file that fills the disk only because the process holds it open.
fn deleted_files(process: &Process) -> impl Iterator<Item = (u64, u64)> {
	let descriptors = fs::read_dir(format!("/proc/{}/fd", process.id)).into_iter().flatten().flatten();
	let files = descriptors.filter_map(|descriptor| fs::metadata(descriptor.path()).ok());
	files.filter(|file| file.is_file() && file.nlink() == 0).map(|file| (file.ino(), file.len()))
}

/// System V objects outlive their makers, and end only with the sandbox.
pub fn sandbox_holds_shared_memory() -> bool {
	let is_listed = |kind: &&str| read(&format!("/proc/sysvipc/{kind}")).lines().count() > 1;
	std::process::id() == 1 && ["shm", "msg", "sem"].iter().any(is_listed)
}

/// A process may have gone by now, or have given itself a name that is not UTF-8.
fn read(file: &str) -> String {
	String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned()
}
