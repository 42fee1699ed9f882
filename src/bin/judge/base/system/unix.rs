//! Linux and macOS.

use super::{seccomp, Crash, Exit, Usage};
use std::ffi::{CString, OsString};
use std::fs::File;
use std::io;
use std::os::raw::{c_char, c_int, c_long, c_ulong, c_void};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::io::{AsRawFd, FromRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::Duration;

pub const TEMPORARY_FOLDER_VARIABLE: &str = "TMPDIR";

const LINUX: bool = cfg!(target_os = "linux");
const SIGHUP: c_int = 1;
const SIGKILL: c_int = 9;

/// The signal that has been caught, or 0.
static CAUGHT: AtomicI32 = AtomicI32::new(0);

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

#[cfg(target_os = "macos")]
type DiskCount = u32;
#[cfg(not(target_os = "macos"))]
type DiskCount = u64;

#[repr(C)]
#[derive(Default)]
struct Disk {
	preferred_block: c_ulong,
	block: c_ulong,
	/// All, free, and free to us.
	blocks: [DiskCount; 3],
	files: [DiskCount; 3],
	rest: [u64; 16],
}

#[repr(C)]
#[derive(Default)]
struct LocalTime {
	parts: [c_int; 9],
	seconds_east: c_long,
	zone: usize,
}

// Limits and disk counts have 64 bits everywhere but in 32-bit glibc, whose `64` names have them too.
#[cfg_attr(target_os = "macos", link(name = "iconv"))]
extern "C" {
	#[cfg_attr(target_env = "gnu", link_name = "getrlimit64")]
	fn getrlimit(resource: c_int, limits: *mut [u64; 2]) -> c_int;
	#[cfg_attr(target_env = "gnu", link_name = "setrlimit64")]
	fn setrlimit(resource: c_int, limits: *const [u64; 2]) -> c_int;
	#[cfg_attr(target_env = "gnu", link_name = "statvfs64")]
	fn statvfs(path: *const c_char, disk: *mut Disk) -> c_int;
	fn signal(number: c_int, handler: usize) -> usize;
	fn raise(number: c_int) -> c_int;
	fn isatty(descriptor: c_int) -> c_int;
	fn fcntl(descriptor: c_int, command: c_int, ...) -> c_int;
	fn wait4(process: c_int, status: *mut c_int, options: c_int, usage: *mut ResourceUsage) -> c_int;
	fn kill(process: c_int, signal: c_int) -> c_int;
	fn setsid() -> c_int;
	fn syscall(number: c_long, ...) -> c_long;
	fn localtime_r(time: *const c_long, local: *mut LocalTime) -> *mut LocalTime;
	#[cfg(target_os = "linux")]
	fn prctl(option: c_int, ...) -> c_int;
	#[cfg(target_os = "linux")]
	fn personality(flags: c_ulong) -> c_int;
	fn iconv_open(to: *const c_char, from: *const c_char) -> *mut c_void;
	fn iconv(state: *mut c_void, from: *mut *const u8, left: *mut usize, to: *mut *mut u8, room: *mut usize) -> isize;
	fn iconv_close(state: *mut c_void) -> c_int;
}

/// Turns Ctrl-C and its kin into a flag, so that there is time to clean up.
pub fn catch_interrupts() {
	const IGNORE: usize = 1;
	extern "C" fn note(number: c_int) {
		CAUGHT.store(number, Ordering::Relaxed);
	}
	let [interrupt, quit, terminate] = [2, 3, 15];
	for number in [SIGHUP, interrupt, quit, terminate] {
		// SAFETY: the handler only stores to an atomic.
		unsafe {
			// A signal that `nohup` set to be ignored stays ignored.
			if signal(number, note as extern "C" fn(c_int) as usize) == IGNORE && number == SIGHUP {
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

/// How far ahead of UTC the local time was at that moment.
pub fn seconds_east(unix_time: i64) -> i64 {
	let mut local = LocalTime::default();
	// SAFETY: both pointers are to live values of the right layout.
	unsafe { localtime_r(&(unix_time as c_long), &mut local) };
	i64::from(local.seconds_east as i32)
}

/// On Unix the language is in the environment instead.
pub fn speaks_chinese() -> bool {
	false
}

/// The sandbox needs its real path.
pub fn temporary_folder() -> PathBuf {
	let folder = std::env::temp_dir();
	folder.canonicalize().unwrap_or(folder)
}

pub fn cache_folder() -> Option<PathBuf> {
	let absolute = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
	absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")))
}

/// A disk that can take no more files has no room either.
#[allow(clippy::useless_conversion)] // The widths differ between systems.
pub fn free_bytes(folder: &Path) -> Option<u64> {
	let (path, mut disk) = (CString::new(folder.as_os_str().as_bytes()).ok()?, Disk::default());
	// SAFETY: the path ends in NUL, and `disk` is large enough.
	let known = unsafe { statvfs(path.as_ptr(), &mut disk) } == 0 && disk.blocks[0] > 0;
	let has_room_for_files = disk.files[0] == 0 || disk.files[2] > 32;
	known.then(|| u64::from(disk.blocks[2]) * u64::from(disk.block) * u64::from(has_room_for_files))
}

/// The table is far too large to carry, and the C library has it.
pub fn decode_gbk(bytes: &[u8]) -> Option<String> {
	let mut decoded = vec![0; 2 * bytes.len()];
	let (mut from, mut left, mut to, mut room) = (bytes.as_ptr(), bytes.len(), decoded.as_mut_ptr(), decoded.len());
	let [target, source] = ["UTF-8", "GB18030"].map(|name| CString::new(name).unwrap_or_default());
	// SAFETY: the names end in NUL, and each pointer comes with its buffer's length.
	let status = unsafe {
		let state = iconv_open(target.as_ptr(), source.as_ptr());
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

/// What the kernel itself can hold a child to, by its number.
#[derive(Clone, Copy)]
pub enum Resource {
	CpuSeconds = 0,
	FileBytes = 1,
	StackBytes = 3,
	CoreBytes = 4,
	/// These two have other numbers outside Linux.
	AddressBytes = 9,
	QueueBytes = 12,
}

/// The most of this that a child can be granted.
pub fn ceiling(resource: Resource) -> u64 {
	let mut limits = [u64::MAX; 2];
	// SAFETY: the call gets a valid pair of soft and hard limit.
	unsafe { getrlimit(resource as c_int, &mut limits) };
	limits[1]
}

/// Gives the child its ceilings, and a session of its own. It dies with its parent.
pub fn confine(command: &mut Command, ceilings: Vec<(Resource, u64)>) {
	let prepare = move || {
		for &(resource, wanted) in ceilings.iter().filter(|&&(resource, _)| LINUX || (resource as c_int) < 5) {
			// SAFETY: the call gets a valid pair of soft and hard limit.
			unsafe { setrlimit(resource as c_int, &[ceiling(resource).min(wanted); 2]) };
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

#[derive(Clone, Copy)]
pub enum Access {
	/// And execute.
	Read,
	/// And all else.
	Write,
}

/// Rules of Landlock, for all the rights that this kernel knows.
pub struct Ruleset {
	file: File,
	rights: u64,
}

#[repr(C, packed)]
struct PathBeneath {
	rights: u64,
	descriptor: c_int,
}

#[repr(C)]
struct FilterProgram {
	length: u16,
	instructions: *const seccomp::Instruction,
}

fn checked(result: c_long) -> io::Result<c_long> {
	(result >= 0).then_some(result).ok_or_else(io::Error::last_os_error)
}

const CREATE_RULESET: c_long = 444;
/// The version of Landlock that first does.
const KEEPS_SIGNALS_INSIDE: c_long = 6;

fn landlock_version() -> io::Result<c_long> {
	if !LINUX || !seccomp::IS_KNOWN_PROCESSOR {
		return Err(io::ErrorKind::Unsupported.into());
	}
	// SAFETY: with flag 1 the call takes no pointer.
	checked(unsafe { syscall(CREATE_RULESET, 0_usize, 0_usize, 1_usize) })
}

impl Ruleset {
	pub fn create() -> io::Result<Ruleset> {
		let version = landlock_version()?;
		// Version 2 adds moving, and 3 truncating.
		let rights = (1 << (12 + version.min(3))) - 1;
		let handled: [u64; 3] = [rights, 0, if version >= KEEPS_SIGNALS_INSIDE { 0b11 } else { 0 }];
		// SAFETY: the structure comes with its size, and the new descriptor is ours alone.
		unsafe {
			let descriptor = checked(syscall(CREATE_RULESET, &handled, std::mem::size_of_val(&handled), 0_usize))?;
			Ok(Ruleset { file: File::from_raw_fd(descriptor as RawFd), rights })
		}
	}

	/// For a folder, the rule holds for all that is inside.
	pub fn allow(&self, file: &File, access: Access) -> io::Result<()> {
		const ADD_RULE: c_long = 445;
		let [execute, write, read, list, devices, truncate] = [1, 1 << 1, 1 << 2, 1 << 3, 1 << 6 | 1 << 11, 1 << 14];
		let wanted = match access {
			Access::Read => execute | read | list,
			Access::Write => !devices,
		};
		let possible = if file.metadata()?.is_dir() { u64::MAX } else { execute | write | read | truncate };
		let rule = PathBeneath { rights: wanted & possible & self.rights, descriptor: file.as_raw_fd() };
		// SAFETY: rule type 1 takes this structure.
		checked(unsafe { syscall(ADD_RULE, self.descriptor() as usize, 1_usize, &rule, 0_usize) }).map(drop)
	}

	pub fn descriptor(&self) -> RawFd {
		self.file.as_raw_fd()
	}
}

/// Puts this process, and all that it starts, under the general filter.
pub fn filter_own_calls() -> io::Result<()> {
	apply_filter(&seccomp::general_filter())
}

fn apply_filter(filter: &[seccomp::Instruction]) -> io::Result<()> {
	const PRCTL: c_long = if cfg!(target_arch = "aarch64") { 167 } else { 157 };
	let [set_seccomp, set_no_new_privileges, by_filter]: [usize; 3] = [22, 38, 2];
	let program = FilterProgram { length: filter.len() as u16, instructions: filter.as_ptr() };
	// SAFETY: the one pointer is to a program that comes with its length.
	unsafe {
		checked(syscall(PRCTL, set_no_new_privileges, 1_usize, 0_usize, 0_usize, 0_usize))?;
		checked(syscall(PRCTL, set_seccomp, by_filter, &program)).map(drop)
	}
}

/// Puts the child of a filtered process under these rules of Landlock. If that fails, it does not start.
pub fn restrict(command: &mut Command, ruleset: RawFd) {
	const RESTRICT_SELF: c_long = 446;
	let mut filter = (landlock_version().unwrap_or(0) < KEEPS_SIGNALS_INSIDE).then(seccomp::signal_filter);
	let prepare = move || {
		if let Some(filter) = &mut filter {
			seccomp::fill_in_own_id(filter);
			apply_filter(filter)?;
		}
		// SAFETY: the call takes no pointer.
		checked(unsafe { syscall(RESTRICT_SELF, ruleset as usize, 0_usize) }).map(drop)
	};
	// SAFETY: between fork and exec, the closure makes only system calls.
	unsafe { command.pre_exec(prepare) };
}

/// Lets the child inherit these descriptors, and moves it out of the terminal's reach.
pub fn detach(command: &mut Command, kept: Vec<RawFd>) {
	let prepare = move || {
		kept.iter().for_each(|&descriptor| set_close_on_exec(descriptor, false));
		// SAFETY: the call takes no arguments.
		unsafe { setsid() };
		Ok(())
	};
	// SAFETY: between fork and exec, the closure makes only system calls.
	unsafe { command.pre_exec(prepare) };
}

fn set_close_on_exec(descriptor: RawFd, close: bool) {
	const SET_FLAGS: c_int = 2;
	// SAFETY: the call takes no pointer.
	unsafe { fcntl(descriptor, SET_FLAGS, c_int::from(close)) };
}

/// Makes this process the parent of its orphaned descendants, and hides its memory and its
/// descriptors from them. The first of those that it inherited is the socket that it returns.
pub fn become_supervisor(inherited: &[OsString]) -> Option<UnixStream> {
	let descriptors: Vec<RawFd> = inherited.iter().filter_map(|word| word.to_str()?.parse().ok()).collect();
	descriptors.iter().for_each(|&descriptor| set_close_on_exec(descriptor, true));
	#[cfg(target_os = "linux")]
	{
		let [set_dumpable, set_subreaper] = [4, 36];
		// With fixed addresses, a program that reads stray memory does the same every time.
		const FIXED_ADDRESSES: c_ulong = 0x4_0000;
		// SAFETY: these calls take only numbers.
		unsafe {
			prctl(set_dumpable, 0 as c_ulong);
			prctl(set_subreaper, 1 as c_ulong);
			personality(FIXED_ADDRESSES);
		}
	}
	// SAFETY: nothing else in this process knows of the descriptor.
	descriptors.first().map(|&socket| unsafe { UnixStream::from_raw_fd(socket) })
}

pub enum Reaped {
	Child(u32, Usage),
	NoneYet,
	NoChildren,
}

/// Collects any one child that has ended.
pub fn reap() -> Reaped {
	const NO_HANG: c_int = 1;
	wait_with(NO_HANG)
}

/// Waits for any one child to end.
pub fn wait() -> Reaped {
	wait_with(0)
}

fn wait_with(options: c_int) -> Reaped {
	let (mut status, mut usage) = (0, ResourceUsage::default());
	// SAFETY: both pointers are valid, and `usage` is large enough.
	let process = unsafe { wait4(-1, &mut status, options, &mut usage) };
	let time = |value: &TimeValue| Duration::new(value.seconds as u64, value.microseconds as u32 * 1000);
	let usage = Usage {
		exit: exit_of(ExitStatus::from_raw(status)),
		cpu: usage.times.iter().map(time).sum(),
		peak_bytes: usage.peak as u64 * if LINUX { 1024 } else { 1 },
	};
	match process {
		0 => Reaped::NoneYet,
		1.. => Reaped::Child(process as u32, usage),
		_ if std::io::Error::last_os_error().kind() == std::io::ErrorKind::Interrupted => Reaped::NoneYet,
		_ => Reaped::NoChildren,
	}
}

fn exit_of(status: ExitStatus) -> Exit {
	let bus_error = if LINUX { 7 } else { 10 };
	Exit::Crash(match status.signal() {
		None => return Exit::Status(status.code().unwrap_or(1)),
		Some(4 | 5) => Crash::IllegalInstruction,
		Some(6) => Crash::Aborted,
		Some(8) => Crash::Arithmetic,
		Some(SIGKILL) => Crash::Killed,
		Some(number) if number == 11 || number == bus_error => Crash::BadAccess,
		Some(number) => Crash::Other(number),
	})
}

pub fn is_running(process: u32) -> bool {
	// SAFETY: `kill` takes no pointer, and signal 0 only asks.
	unsafe { kill(process as c_int, 0) == 0 || io::Error::last_os_error().kind() == io::ErrorKind::PermissionDenied }
}

/// Only we may enter it.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
	std::os::unix::fs::DirBuilderExt::mode(&mut std::fs::DirBuilder::new(), 0o700).create(path)
}

/// The sandbox gives programs their right to it.
pub fn open_to_programs(_folder: &Path) -> io::Result<()> {
	Ok(())
}

pub fn kill_process(process: u32) {
	// SAFETY: `kill` takes no pointer.
	unsafe { kill(process as c_int, SIGKILL) };
}

pub fn kill_group(leader: u32) {
	// SAFETY: `kill` takes no pointer.
	unsafe { kill(-(leader as c_int), SIGKILL) };
}

/// For the first process of a sandbox: kills all the others in it at one stroke. Does nothing for any other.
pub fn kill_rest_of_sandbox() {
	if std::process::id() == 1 {
		// SAFETY: `kill` takes no pointer.
		unsafe { kill(-1, SIGKILL) };
	}
}

/// Nothing is dropped on a program here.
pub fn show_if_dropped(_page: &Path) {}
