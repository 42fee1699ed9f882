//! Follows one run to its end, and stops it when it passes a limit.

use crate::base::system::{self, Usage};
use crate::base::MEBIBYTE;
use crate::model::limits::{Ending, Excess, Limits, MachineFault, MOST_PROCESSES};
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

const LONGEST_NAP: Duration = Duration::from_millis(4);
/// A nap that takes this long means that the machine stood still, and the rest of it is not counted.
const PAUSE: Duration = Duration::from_millis(500);
/// With less than this free, a write may have failed.
const FULL_DISK: u64 = 2 * MEBIBYTE;
/// What even an empty file or folder counts as, so that their number is limited too.
const SMALLEST_FILE: u64 = 4096;

/// What a program and its descendants are using.
#[derive(Clone, Copy, Default)]
pub struct Load {
	pub processes: usize,
	pub cpu: Duration,
	pub bytes: u64,
	/// The length of stdout or of stderr, whichever is greater.
	pub printed: u64,
	/// In files that no look at the folder would find.
	pub unlisted: u64,
}

/// A running program, as each system sees it.
pub trait Watched {
	/// Once the first process has ended, this also ends all the others.
	fn try_wait(&mut self) -> Option<Usage>;
	/// Is also called once after the end.
	fn load(&mut self) -> Load;
	fn kill(&mut self);
	/// Whether nobody wants the result any more.
	fn is_abandoned(&mut self) -> bool;
}

struct Watcher<'a> {
	limits: Limits,
	folder: &'a Path,
	/// The time for which the machine has been awake.
	wall: Duration,
	most: Load,
	excess: Option<Excess>,
	machine_fault: Option<MachineFault>,
}

pub fn watch(program: &mut impl Watched, limits: Limits, folder: &Path) -> Ending {
	let mut watcher =
		Watcher { limits, folder, wall: Duration::ZERO, most: Load::default(), excess: None, machine_fault: None };
	let (mut last_tick, mut next_look) = (Instant::now(), LONGEST_NAP);
	let usage = loop {
		if let Some(usage) = program.try_wait() {
			break usage;
		}
		// Short naps at first, since most cases are over in a millisecond.
		std::thread::sleep((watcher.wall / 8).min(LONGEST_NAP));
		watcher.tick(std::mem::replace(&mut last_tick, Instant::now()).elapsed());
		if watcher.wall >= next_look {
			watcher.look(program.load());
			if watcher.excess.is_some() || program.is_abandoned() {
				program.kill();
			}
			// Looking must take only a small share of the processor.
			next_look = watcher.wall + (10 * last_tick.elapsed()).min(10 * LONGEST_NAP);
		}
	};
	// The system's account misses processes that were killed along with their parent.
	let (cpu, peak_bytes) = (usage.cpu.max(watcher.most.cpu), usage.peak_bytes.max(watcher.most.bytes));
	watcher.wall = Duration::ZERO;
	watcher.look(Load { cpu, bytes: peak_bytes, ..program.load() });
	Ending { exit: usage.exit, excess: watcher.excess, machine_fault: watcher.machine_fault, cpu, peak_bytes }
}

impl Watcher<'_> {
	fn tick(&mut self, passed: Duration) {
		if passed > PAUSE {
			self.machine_fault.get_or_insert(MachineFault::Paused);
		} else {
			self.wall += passed;
		}
	}

	fn look(&mut self, load: Load) {
		let limits = self.limits;
		let written = || load.unlisted + bytes_in(self.folder, limits.output);
		let checks = [
			(Excess::Output, load.printed > limits.output || written() > limits.output),
			(Excess::Processes, load.processes > MOST_PROCESSES),
			(Excess::Memory, load.bytes > limits.memory),
			(Excess::Cpu, load.cpu > limits.cpu),
			(Excess::Wall, self.wall > limits.wall + limits.slowdown * load.cpu),
		];
		self.excess = self.excess.or(checks.into_iter().find_map(|(excess, found)| found.then_some(excess)));
		self.most = Load { cpu: load.cpu.max(self.most.cpu), bytes: load.bytes.max(self.most.bytes), ..load };
		if is_disk_full(self.folder) {
			self.machine_fault = Some(MachineFault::DiskFull);
		}
	}
}

/// The share of a processor that a busy program gets just now. It is found by being one: when two looks at the clock
/// are far apart, something else ran between them.
pub fn processor_share() -> f64 {
	const SAMPLE: Duration = Duration::from_millis(200);
	const INTERRUPTION: Duration = Duration::from_micros(300);
	let started = Instant::now();
	let (mut last, mut running) = (started, Duration::ZERO);
	while last - started < SAMPLE {
		let now = Instant::now();
		if now - last < INTERRUPTION {
			running += now - last;
		}
		last = now;
	}
	running.as_secs_f64() / (last - started).as_secs_f64()
}

pub fn is_disk_full(folder: &Path) -> bool {
	system::free_bytes(folder).map_or(false, |free| free < FULL_DISK)
}

/// Counting stops once past `enough`.
pub fn bytes_in(folder: &Path, enough: u64) -> u64 {
	let (mut total, mut pending) = (0, vec![folder.to_path_buf()]);
	while let Some(folder) = pending.pop() {
		for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
			// On Windows the entry's own account of a file lags behind the writing.
			let file = fs::symlink_metadata(entry.path()).ok();
			total += file.as_ref().map_or(0, fs::Metadata::len).max(SMALLEST_FILE);
			if total > enough {
				return total;
			}
			pending.extend(file.filter(fs::Metadata::is_dir).map(|_| entry.path()));
		}
	}
	total
}
