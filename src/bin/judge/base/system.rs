//! The calls to the operating system that std does not offer. All `unsafe` is here.

use std::os::raw::c_int;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

pub use platform::*;

/// The signal that has been caught, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);

#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
	Status(i32),
	#[cfg_attr(not(unix), allow(dead_code))]
	Signal(i32),
}

pub struct Usage {
	pub exit: Exit,
	/// `None` where the system does not tell.
	pub cpu: Option<Duration>,
	pub peak_bytes: Option<u64>,
}

/// What the kernel itself holds a child to.
#[cfg_attr(not(unix), allow(dead_code))]
#[derive(Clone, Copy)]
pub struct Ceilings {
	pub cpu_seconds: u64,
	pub file_bytes: u64,
	pub stack_bytes: u64,
	pub address_bytes: u64,
}

extern "C" {
	fn signal(number: c_int, handler: usize) -> usize;
	fn raise(number: c_int) -> c_int;
	#[cfg_attr(windows, link_name = "_isatty")]
	fn isatty(descriptor: c_int) -> c_int;
}

/// Turns Ctrl-C and its kin into a flag, so that there is time to clean up.
pub fn catch_interrupts() {
	const IGNORE: usize = 1;
	extern "C" fn note(number: c_int) {
		CAUGHT.store(number, Ordering::Relaxed);
	}
	for &number in INTERRUPTS {
		// SAFETY: the handler only stores to an atomic.
		unsafe {
			// A signal that `nohup` set to be ignored stays ignored.
			if signal(number, note as extern "C" fn(c_int) as usize) == IGNORE && number == 1 {
				signal(number, IGNORE);
			}
		}
	}
}

pub fn interrupted() -> bool {
	CAUGHT.load(Ordering::Relaxed) != 0
}

/// Only a command that dies of its signal stops the shell loop that runs it.
pub fn die_if_interrupted() {
	const DEFAULT: usize = 0;
	let number = CAUGHT.load(Ordering::Relaxed);
	if number != 0 {
		// SAFETY: neither call takes a pointer.
		unsafe {
			signal(number, DEFAULT);
			raise(number);
		}
	}
}

pub fn stderr_is_terminal() -> bool {
	// SAFETY: any descriptor may be asked about.
	unsafe { isatty(2) != 0 }
}

#[cfg(unix)]
mod platform {
	use super::{c_int, Ceilings, Duration, Exit, Usage};
	use std::os::raw::{c_char, c_long, c_ulong, c_void};
	use std::os::unix::process::{CommandExt, ExitStatusExt};
	use std::process::{Child, Command, ExitStatus};

	/// SIGHUP, SIGINT, SIGQUIT and SIGTERM.
	pub(super) const INTERRUPTS: &[c_int] = &[1, 2, 3, 15];
	const SIGKILL: c_int = 9;
	const LINUX: bool = cfg!(target_os = "linux");

	#[repr(C)]
	#[derive(Default)]
	struct TimeValue {
		seconds: c_long,
		#[cfg(target_os = "macos")]
		microseconds: c_int,
		#[cfg(not(target_os = "macos"))]
		microseconds: c_long,
	}

	#[repr(C)]
	#[derive(Default)]
	struct ResourceUsage {
		times: [TimeValue; 2],
		peak: c_long,
		/// Longer than any system needs.
		rest: [c_long; 32],
	}

	#[cfg_attr(target_os = "macos", link(name = "iconv"))]
	extern "C" {
		fn wait4(process: c_int, status: *mut c_int, options: c_int, usage: *mut ResourceUsage) -> c_int;
		fn kill(process: c_int, signal: c_int) -> c_int;
		fn setsid() -> c_int;
		fn getrlimit(resource: c_int, limits: *mut [c_ulong; 2]) -> c_int;
		fn setrlimit(resource: c_int, limits: *const [c_ulong; 2]) -> c_int;
		#[cfg(target_os = "linux")]
		fn prctl(option: c_int, ...) -> c_int;
		fn iconv_open(to: *const c_char, from: *const c_char) -> *mut c_void;
		fn iconv(
			state: *mut c_void,
			from: *mut *const u8,
			left: *mut usize,
			to: *mut *mut u8,
			room: *mut usize,
		) -> isize;
		fn iconv_close(state: *mut c_void) -> c_int;
	}

	/// Gives the child its ceilings, and a session of its own, away from the terminal.
	pub fn confine(command: &mut Command, ceilings: Ceilings) {
		let [cpu, file, stack, core, address] = [0, 1, 3, 4, 9];
		let prepare = move || {
			lower(cpu, ceilings.cpu_seconds);
			lower(file, ceilings.file_bytes);
			lower(stack, ceilings.stack_bytes);
			lower(core, 0);
			if LINUX {
				lower(address, ceilings.address_bytes);
			}
			// SAFETY: neither call takes a pointer. Option 1 is PR_SET_PDEATHSIG.
			unsafe {
				setsid();
				#[cfg(target_os = "linux")]
				prctl(1, SIGKILL as c_ulong);
			}
			Ok(())
		};
		// SAFETY: between fork and exec, the closure makes only system calls.
		unsafe { command.pre_exec(prepare) };
	}

	fn lower(resource: c_int, wanted: u64) {
		let mut limits = [0; 2];
		// SAFETY: both calls get a valid pair of soft and hard limit.
		unsafe {
			getrlimit(resource, &mut limits);
			setrlimit(resource, &[limits[1].min(wanted as c_ulong); 2]);
		}
	}

	/// Makes this process the parent of any descendant whose own parent dies.
	pub fn become_subreaper() {
		// SAFETY: option 36, PR_SET_CHILD_SUBREAPER, takes a number.
		#[cfg(target_os = "linux")]
		unsafe {
			prctl(36, 1 as c_ulong)
		};
	}

	pub fn try_wait(child: &mut Child) -> Option<Usage> {
		const NO_HANG: c_int = 1;
		wait_with(child.id(), NO_HANG)
	}

	/// Waits for a child of this process to end.
	pub fn wait(process: u32) -> Option<Usage> {
		wait_with(process, 0)
	}

	fn wait_with(process: u32, options: c_int) -> Option<Usage> {
		let (mut status, mut usage) = (0, ResourceUsage::default());
		// SAFETY: both pointers are valid, and `usage` is large enough.
		if unsafe { wait4(process as c_int, &mut status, options, &mut usage) } <= 0 {
			return None;
		}
		let status = ExitStatus::from_raw(status);
		let time = |value: &TimeValue| Duration::new(value.seconds as u64, value.microseconds as u32 * 1000);
		Some(Usage {
			exit: status.signal().map_or(Exit::Status(status.code().unwrap_or(1)), Exit::Signal),
			cpu: Some(usage.times.iter().map(time).sum()),
			peak_bytes: Some(usage.peak as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 }),
		})
	}

	/// Kills whatever is left in the child's process group.
	pub fn kill_group(child: &mut Child) {
		// SAFETY: `kill` takes no pointer.
		unsafe { kill(-(child.id() as c_int), SIGKILL) };
	}

	pub fn kill_process(process: u32) {
		// SAFETY: `kill` takes no pointer.
		unsafe { kill(process as c_int, SIGKILL) };
	}

	/// The table is far too large to carry, and the C library has it.
	pub fn decode_gbk(bytes: &[u8]) -> Option<String> {
		let mut decoded = vec![0; 2 * bytes.len()];
		let (mut from, mut left, mut to, mut room) = (bytes.as_ptr(), bytes.len(), decoded.as_mut_ptr(), decoded.len());
		// SAFETY: the names end in NUL, and each pointer comes with its buffer's length.
		let status = unsafe {
			let state = iconv_open("UTF-8\0".as_ptr().cast(), "GB18030\0".as_ptr().cast());
			if state as isize == -1 {
				return None;
			}
			let status = iconv(state, &mut from, &mut left, &mut to, &mut room);
			iconv_close(state);
			status
		};
		decoded.truncate(decoded.len() - room);
		String::from_utf8(decoded).ok().filter(|_| status >= 0)
	}

	/// On Unix the language is in the environment instead.
	pub fn speaks_chinese() -> bool {
		false
	}
}

/// Windows gets the wall-clock and output limits, which need no help from the system.
#[cfg(windows)]
mod platform {
	use super::{c_int, Ceilings, Exit, Usage};
	use std::process::{Child, Command};

	/// SIGINT, SIGTERM and SIGBREAK.
	pub(super) const INTERRUPTS: &[c_int] = &[2, 15, 21];

	extern "system" {
		fn GetUserDefaultUILanguage() -> u16;
	}

	pub fn confine(_: &mut Command, _: Ceilings) {}

	pub fn become_subreaper() {}

	pub fn try_wait(child: &mut Child) -> Option<Usage> {
		let status = child.try_wait().ok()??;
		Some(Usage { exit: Exit::Status(status.code().unwrap_or(1)), cpu: None, peak_bytes: None })
	}

	pub fn wait(_: u32) -> Option<Usage> {
		None
	}

	pub fn kill_group(child: &mut Child) {
		let _ = child.kill();
	}

	pub fn kill_process(_: u32) {}

	pub fn decode_gbk(_: &[u8]) -> Option<String> {
		None
	}

	pub fn speaks_chinese() -> bool {
		// SAFETY: the call takes no arguments. The low ten bits are the language, and 4 is Chinese.
		unsafe { GetUserDefaultUILanguage() & 0x3ff == 4 }
	}
}
