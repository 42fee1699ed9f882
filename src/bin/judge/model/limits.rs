//! What a run may use, and how it ended.

use crate::base::system::{Crash, Exit};
use crate::base::MEBIBYTE;
use std::time::Duration;

pub const MOST_PROCESSES: usize = 64;

/// What a problem allows for one case. Python gets a multiple of the time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Allowance {
	pub time: Duration,
	pub memory: u64,
}

impl Allowance {
	pub const USUAL: Allowance = Allowance { time: Duration::from_secs(2), memory: 256 * MEBIBYTE };

	/// Just under the memory limit, so that endless recursion is a crash and not MLE.
	pub fn stack(self) -> u64 {
		self.memory / 8 * 7
	}
}

/// Which kind of judge is imitated. Programs tell the two apart by `ONLINE_JUDGE`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Venue {
	Online,
	/// As at NOIP, or in a school's contest.
	Offline,
}

#[derive(Clone, Copy)]
pub struct Limits {
	pub cpu: Duration,
	/// On the clock.
	pub wall: Duration,
	/// On a busy machine, each second of CPU that is used adds so many to `wall`.
	pub slowdown: u32,
	pub memory: u64,
	/// Windows takes it from the executable instead.
	#[cfg_attr(windows, allow(dead_code))]
	pub stack: u64,
	/// An array that is declared but never touched costs nothing, so memory is judged
	/// by what is resident, and this limit on address space is only a loose backstop.
	#[cfg_attr(windows, allow(dead_code))]
	pub address_space: u64,
	/// For stdout, for stderr, and for all other files together.
	pub output: u64,
}

impl Limits {
	/// For a compiler or another of the machine's own programs.
	pub const TOOL: Limits = Limits {
		cpu: Duration::from_secs(30),
		wall: Duration::from_secs(300),
		slowdown: 0,
		memory: 2048 * MEBIBYTE,
		stack: 64 * MEBIBYTE,
		address_space: 2048 * MEBIBYTE + Limits::SPARE_ADDRESS_SPACE,
		output: 512 * MEBIBYTE,
	};

	pub const SPARE_ADDRESS_SPACE: u64 = 16 << 30;
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Excess {
	Cpu,
	Wall,
	Memory,
	Output,
	Processes,
	/// It stopped or killed what was watching it.
	Interference,
}

/// Something that the machine did during a run, for which the program is not to blame.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum MachineFault {
	/// Everything stood still for a while, as when a laptop sleeps.
	Paused,
	DiskFull,
	/// `ulimit` allows less than the limits do.
	#[cfg_attr(not(unix), allow(dead_code))]
	LowCeiling,
	/// Other programs took much of the processor.
	Busy,
	/// The system would not start the program, and gave this error number.
	Refused(i32),
}

#[derive(Clone, Copy, Debug)]
pub struct Ending {
	pub exit: Exit,
	pub excess: Option<Excess>,
	pub machine_fault: Option<MachineFault>,
	pub cpu: Duration,
	pub peak_bytes: u64,
}

impl Ending {
	pub fn succeeded(&self) -> bool {
		self.exit == Exit::Status(0) && self.excess.is_none()
	}

	/// Of a run that could not be followed to its end.
	pub fn unseen(excess: Option<Excess>, machine_fault: Option<MachineFault>) -> Ending {
		Ending { exit: Exit::Crash(Crash::Killed), excess, machine_fault, cpu: Duration::ZERO, peak_bytes: 0 }
	}

	/// Whether the machine cannot have changed how it ended.
	pub fn is_certain(&self) -> bool {
		self.machine_fault.map_or(true, |machine_fault| machine_fault == MachineFault::LowCeiling && self.succeeded())
	}
}

stored! { struct Limits { cpu, wall, slowdown, memory, stack, address_space, output } }
stored! { struct Ending { exit, excess, machine_fault, cpu, peak_bytes } }
stored! { enum Exit { Status(status), Crash(crash) } }
stored! { enum Crash { BadAccess, StackOverflow, Aborted, Arithmetic, IllegalInstruction, Killed, Other(number) } }
stored! { enum Excess { Cpu, Wall, Memory, Output, Processes, Interference } }
stored! { enum MachineFault { Paused, DiskFull, LowCeiling, Busy, Refused(number) } }
