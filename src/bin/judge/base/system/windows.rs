//! Windows: the console, disks, code pages, integrity and job objects.

use super::{Crash, Exit};
use std::ffi::{c_void, OsString};
use std::io;
use std::mem::size_of;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, iter};

pub const TEMPORARY_FOLDER_VARIABLE: &str = "TMP";

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[link(name = "kernel32")]
extern "system" {
	fn SetConsoleCtrlHandler(handler: extern "system" fn(u32) -> i32, add: i32) -> i32;
	fn GetConsoleMode(console: RawHandle, mode: *mut u32) -> i32;
	fn GetConsoleProcessList(processes: *mut u32, room: u32) -> u32;
	fn FlushConsoleInputBuffer(console: RawHandle) -> i32;
	fn GetUserDefaultUILanguage() -> u16;
	fn MultiByteToWideChar(page: u32, flags: u32, from: *const u8, length: i32, to: *mut u16, room: i32) -> i32;
	fn GetDiskFreeSpaceExW(folder: *const u16, ours: *mut u64, total: *mut u64, free: *mut u64) -> i32;
	fn GetDriveTypeW(root: *const u16) -> u32;
	fn GetShortPathNameW(long: *const u16, short: *mut u16, room: u32) -> u32;
	fn FileTimeToLocalFileTime(utc: *const i64, local: *mut i64) -> i32;
	fn CreateDirectoryW(path: *const u16, security: *const SecurityAttributes) -> i32;
	fn LocalFree(memory: *mut c_void) -> *mut c_void;
	fn SetErrorMode(mode: u32) -> u32;
	fn CreateJobObjectW(security: *const c_void, name: *const u16) -> RawHandle;
	fn SetInformationJobObject(job: RawHandle, class: i32, from: *const c_void, length: u32) -> i32;
	fn QueryInformationJobObject(job: RawHandle, class: i32, to: *mut c_void, room: u32, length: *mut u32) -> i32;
	fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
	fn TerminateJobObject(job: RawHandle, status: u32) -> i32;
	fn OpenProcess(access: u32, inherit: i32, process: u32) -> RawHandle;
	fn WaitForSingleObject(object: RawHandle, milliseconds: u32) -> u32;
	fn ResumeThread(thread: RawHandle) -> u32;
	fn GetThreadTimes(thread: RawHandle, start: *mut u64, end: *mut u64, kernel: *mut u64, user: *mut u64) -> i32;
	fn K32GetProcessMemoryInfo(process: RawHandle, counters: *mut MemoryCounters, room: u32) -> i32;
}

#[link(name = "advapi32")]
extern "system" {
	fn ConvertStringSecurityDescriptorToSecurityDescriptorW(
		text: *const u16,
		revision: u32,
		to: *mut *mut c_void,
		length: *mut u32,
	) -> i32;
	fn SetFileSecurityW(path: *const u16, parts: u32, descriptor: *const c_void) -> i32;
	fn OpenProcessToken(process: RawHandle, access: u32, token: *mut RawHandle) -> i32;
	fn SetTokenInformation(token: RawHandle, class: i32, from: *const c_void, length: u32) -> i32;
}

#[link(name = "shell32")]
extern "system" {
	fn ShellExecuteW(owner: usize, verb: usize, file: *const u16, words: usize, folder: usize, show: i32) -> isize;
}

#[link(name = "ntdll")]
extern "system" {
	// The documented way to find a process's threads lists all of the system's, which is too slow to do for each case.
	fn NtGetNextThread(process: RawHandle, last: RawHandle, access: u32, _: u32, _: u32, next: *mut RawHandle) -> i32;
}

extern "C" {
	fn _getch() -> i32;
}

/// Turns Ctrl-C, and the closing of the window, into a flag, so that there is time to clean up.
pub fn catch_interrupts() {
	extern "system" fn note(_: u32) -> i32 {
		INTERRUPTED.store(true, Ordering::Relaxed);
		// This is a thread of its own. If the window is closing, the process ends as soon as it returns.
		std::thread::sleep(Duration::from_secs(5));
		1
	}
	// SAFETY: the handler is a function, and so lives for ever.
	unsafe { SetConsoleCtrlHandler(note, 1) };
}

pub fn interrupted() -> bool {
	INTERRUPTED.load(Ordering::Relaxed)
}

/// Only this status makes a batch file stop too.
pub fn die_if_interrupted() {
	const CONTROL_C_EXIT: u32 = 0xc000_013a;
	if interrupted() {
		std::process::exit(CONTROL_C_EXIT as i32);
	}
}

fn is_console(stream: impl AsRawHandle) -> bool {
	// SAFETY: any handle may be asked about.
	unsafe { GetConsoleMode(stream.as_raw_handle(), &mut 0) != 0 }
}

pub fn stderr_is_terminal() -> bool {
	is_console(io::stderr())
}

/// Whether the window was opened for this process alone, as by a drop or a double click, and so closes with it.
pub fn owns_window() -> bool {
	// SAFETY: there is room for one id, and the count is returned even if there are more.
	is_console(io::stdin()) && is_console(io::stdout()) && unsafe { GetConsoleProcessList(&mut 0, 1) } == 1
}

/// Keys that were pressed before the prompt do not count.
pub fn wait_for_key(prompt: impl FnOnce()) {
	// SAFETY: any handle may be given.
	unsafe { FlushConsoleInputBuffer(io::stdin().as_raw_handle()) };
	prompt();
	// SAFETY: the call takes no arguments.
	unsafe { _getch() };
}

pub fn speaks_chinese() -> bool {
	// SAFETY: the call takes no arguments. The low ten bits are the language, and 4 is Chinese.
	unsafe { GetUserDefaultUILanguage() & 0x3ff == 4 }
}

pub fn decode_gbk(bytes: &[u8]) -> Option<String> {
	const GBK: u32 = 936;
	const REFUSE_INVALID: u32 = 8;
	let (length, mut units) = (i32::try_from(bytes.len()).ok()?, vec![0; bytes.len()]);
	// SAFETY: each pointer comes with its buffer's length.
	let count = unsafe { MultiByteToWideChar(GBK, REFUSE_INVALID, bytes.as_ptr(), length, units.as_mut_ptr(), length) };
	String::from_utf16(&units[..count as usize]).ok().filter(|_| count > 0 || length == 0)
}

/// Opens it as a double click would, if we were started by a drop.
pub fn show_if_dropped(page: &Path) {
	const NORMAL_WINDOW: i32 = 1;
	if owns_window() {
		// SAFETY: the name ends in a NUL, and the other pointers may be null.
		unsafe { ShellExecuteW(0, 0, wide(page).as_ptr(), 0, 0, NORMAL_WINDOW) };
	}
}

/// How far ahead of UTC the local time is.
pub fn seconds_east(_unix_time: i64) -> i64 {
	const TICKS_IN_A_SECOND: i64 = 10_000_000;
	let utc = 1 << 56;
	let mut local = utc;
	// SAFETY: both pointers are to live values of eight bytes.
	unsafe { FileTimeToLocalFileTime(&utc, &mut local) };
	(local - utc) / TICKS_IN_A_SECOND
}

fn wide(path: &Path) -> Vec<u16> {
	path.as_os_str().encode_wide().chain([0]).collect()
}

pub fn cache_folder() -> Option<PathBuf> {
	env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// Compilers lose whatever the code page lacks from a path, so a Chinese one gives way to the folder that all share.
pub fn temporary_folder() -> PathBuf {
	let own = short_path(&env::temp_dir());
	let is_unfit = own.is_dir() && !own.to_string_lossy().is_ascii();
	env::var_os("ProgramData").filter(|_| is_unfit).map_or(own, PathBuf::from)
}

/// The 8.3 form, which has no spaces and as a rule no Chinese. Not every disk keeps one.
pub fn short_path(path: &Path) -> PathBuf {
	let mut short = [0; 1024];
	// SAFETY: the path ends in NUL, and the buffer comes with its length.
	let length = unsafe { GetShortPathNameW(wide(path).as_ptr(), short.as_mut_ptr(), short.len() as u32) };
	short.get(..length as usize).filter(|_| length > 0).map_or(path.into(), |short| OsString::from_wide(short).into())
}

pub fn free_bytes(folder: &Path) -> Option<u64> {
	let mut bytes = 0;
	// SAFETY: the path ends in NUL, and the two other counts may be left out.
	(unsafe { GetDiskFreeSpaceExW(wide(folder).as_ptr(), &mut bytes, null_mut(), null_mut()) } != 0).then_some(bytes)
}

/// The roots of the computer's own disks. One on the network can take minutes to answer.
pub fn fixed_drives() -> Vec<PathBuf> {
	const FIXED: u32 = 3;
	let roots = ('C'..='Z').map(|letter| PathBuf::from(format!("{letter}:\\")));
	// SAFETY: the path ends in NUL.
	roots.filter(|root| unsafe { GetDriveTypeW(wide(root).as_ptr()) } == FIXED).collect()
}

#[repr(C)]
struct SecurityAttributes {
	length: u32,
	descriptor: *mut c_void,
	is_inherited: i32,
}

/// `text` is in Windows' own language for security descriptors.
fn with_descriptor(text: &str, apply: impl FnOnce(*mut c_void) -> i32) -> io::Result<()> {
	let mut descriptor = null_mut();
	// SAFETY: the text ends in NUL, and the descriptor is freed only after its use.
	unsafe {
		checked(
			ConvertStringSecurityDescriptorToSecurityDescriptorW(
				wide(text.as_ref()).as_ptr(),
				1,
				&mut descriptor,
				null_mut(),
			) != 0,
		)?;
		let applied = checked(apply(descriptor) != 0);
		LocalFree(descriptor);
		applied
	}
}

/// Only its owner, the system and administrators may enter it, whatever its parent allows.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
	with_descriptor("D:P(A;OICI;FA;;;OW)(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)", |descriptor| {
		let security =
			SecurityAttributes { length: size_of::<SecurityAttributes>() as u32, descriptor, is_inherited: 0 };
		// SAFETY: the path ends in NUL, and the attributes come with their size.
		unsafe { CreateDirectoryW(wide(path).as_ptr(), &security) }
	})
}

/// Labels an empty folder, so that a program of low integrity can write in it.
pub fn open_to_programs(folder: &Path) -> io::Result<()> {
	const LABEL: u32 = 0x10;
	// SAFETY: the path ends in NUL, and the descriptor is a live one.
	let label = |descriptor| unsafe { SetFileSecurityW(wide(folder).as_ptr(), LABEL, descriptor as *const c_void) };
	// A disk with no labels, such as FAT, refuses. The experiment at the start then shows what holds.
	with_descriptor("S:(ML;OICI;NW;;;LW)", label).or(Ok(()))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Integrity {
	Ours,
	Low,
}

/// TOKEN_MANDATORY_LABEL
#[repr(C)]
struct IntegrityLabel {
	level: *const [u32; 3],
	attributes: u32,
}

/// For a process that has not yet run. It cannot raise its level again.
fn lower_integrity(child: &Child) -> io::Result<()> {
	/// S-1-16-4096, as it lies in memory.
	const LOW: [u32; 3] = [0x0101, 0x1000_0000, 0x1000];
	const IS_INTEGRITY: u32 = 0x20;
	const INTEGRITY_LEVEL: i32 = 25;
	let [query, adjust_default] = [0x8, 0x80];
	let label: *const _ = &IntegrityLabel { level: &LOW, attributes: IS_INTEGRITY };
	let length = (size_of::<IntegrityLabel>() + size_of::<[u32; 3]>()) as u32;
	let mut token = null_mut();
	// SAFETY: the new handle is ours alone, and the label is the structure that goes with its class.
	unsafe {
		checked(OpenProcessToken(child.as_raw_handle(), query | adjust_default, &mut token) != 0)?;
		let token = OwnedHandle::from_raw_handle(token);
		checked(SetTokenInformation(token.as_raw_handle(), INTEGRITY_LEVEL, label.cast(), length) != 0)
	}
}

pub fn is_running(process: u32) -> bool {
	const WAIT: u32 = 0x10_0000;
	// SAFETY: the new handle is ours alone. Waiting for no time gives 0 if the process has ended.
	unsafe {
		let handle = OpenProcess(WAIT, 0, process);
		!handle.is_null() && WaitForSingleObject(OwnedHandle::from_raw_handle(handle).as_raw_handle(), 0) != 0
	}
}

/// What Windows itself holds a job to.
pub struct Ceilings {
	pub cpu: Duration,
	pub committed_bytes: u64,
	pub processes: usize,
}

/// JOBOBJECT_BASIC_LIMIT_INFORMATION
#[repr(C)]
#[derive(Default)]
struct BasicLimits {
	process_ticks: u64,
	job_ticks: u64,
	flags: u32,
	working_set: [usize; 2],
	processes: u32,
	affinity: usize,
	classes: [u32; 2],
}

/// JOBOBJECT_EXTENDED_LIMIT_INFORMATION
#[repr(C)]
#[derive(Default)]
struct ExtendedLimits {
	basic: BasicLimits,
	transfers: [u64; 6],
	process_bytes: usize,
	job_bytes: usize,
	peaks: [usize; 2],
}

/// JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
#[repr(C)]
#[derive(Default)]
struct Account {
	user_ticks: u64,
	kernel_ticks: u64,
	rest: [u64; 4],
}

/// JOBOBJECT_BASIC_PROCESS_ID_LIST
#[repr(C)]
struct Members {
	assigned: u32,
	listed: u32,
	ids: [usize; 512],
}

/// PROCESS_MEMORY_COUNTERS
#[repr(C)]
#[derive(Default)]
struct MemoryCounters {
	header: [u32; 2],
	peak_resident: usize,
	rest: [usize; 7],
}

/// Windows counts time in ticks of this many nanoseconds.
const TICK: u64 = 100;

fn checked(succeeded: bool) -> io::Result<()> {
	succeeded.then_some(()).ok_or_else(io::Error::last_os_error)
}

/// A process and all its descendants. They end when this is dropped, or when `judge` dies.
pub struct JobObject(OwnedHandle);

impl JobObject {
	pub fn create(ceilings: &Ceilings) -> io::Result<JobObject> {
		const EXTENDED_LIMITS: i32 = 9;
		let [time, processes, memory, die_on_exception, kill_on_close] = [0x4, 0x8, 0x200, 0x400, 0x2000];
		let basic = BasicLimits {
			flags: time | processes | memory | die_on_exception | kill_on_close,
			job_ticks: ceilings.cpu.as_nanos() as u64 / TICK,
			processes: ceilings.processes as u32,
			..Default::default()
		};
		let job_bytes = usize::try_from(ceilings.committed_bytes).unwrap_or(usize::MAX);
		let limits: *const _ = &ExtendedLimits { basic, job_bytes, ..Default::default() };
		// SAFETY: the new handle is ours alone, and the limits come with their size.
		unsafe {
			let handle = CreateJobObjectW(null(), null());
			checked(!handle.is_null())?;
			let job = JobObject(OwnedHandle::from_raw_handle(handle));
			checked(
				SetInformationJobObject(handle, EXTENDED_LIMITS, limits.cast(), size_of::<ExtendedLimits>() as u32)
					!= 0,
			)?;
			Ok(job)
		}
	}

	/// The child runs no instruction until it is inside. It has no console, so it neither hears Ctrl-C nor waits in
	/// `getch()`, and it inherits a mode in which a crash or a missing DLL opens no dialog.
	pub fn spawn(&self, command: &mut Command, integrity: Integrity) -> io::Result<Child> {
		let [suspended, detached] = [0x4, 0x8];
		let [no_error_dialog, no_crash_dialog] = [0x1, 0x2];
		// SAFETY: the call takes no pointer.
		unsafe { SetErrorMode(no_error_dialog | no_crash_dialog) };
		let mut child = command.creation_flags(suspended | detached).spawn()?;
		if let Err(error) = self.adopt(&child, integrity) {
			let _ = child.kill().and_then(|()| child.wait());
			return Err(error);
		}
		Ok(child)
	}

	fn adopt(&self, child: &Child, integrity: Integrity) -> io::Result<()> {
		if integrity == Integrity::Low {
			lower_integrity(child)?;
		}
		// SAFETY: both handles are open.
		checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), child.as_raw_handle()) } != 0)?;
		let first = threads(child).into_iter().next().ok_or(io::ErrorKind::PermissionDenied)?;
		// SAFETY: the handle is open.
		checked(unsafe { ResumeThread(first.as_raw_handle()) } != u32::MAX)
	}

	/// # Safety
	/// `answer` must be the structure that goes with `class`.
	unsafe fn ask<Answer>(&self, class: i32, mut answer: Answer) -> Answer {
		let pointer: *mut Answer = &mut answer;
		QueryInformationJobObject(
			self.0.as_raw_handle(),
			class,
			pointer.cast(),
			size_of::<Answer>() as u32,
			null_mut(),
		);
		answer
	}

	/// Of all the processes that the job has ever held. Wine always answers 0.
	pub fn cpu(&self) -> Duration {
		// SAFETY: class 1 is the basic account.
		let account = unsafe { self.ask(1, Account::default()) };
		Duration::from_nanos((account.user_ticks + account.kernel_ticks) * TICK)
	}

	pub fn processes(&self) -> Vec<OwnedHandle> {
		let [query, read_memory, wait] = [0x400, 0x10, 0x10_0000];
		// SAFETY: class 3 is the list of ids, and each new handle is ours alone.
		unsafe {
			let members = self.ask(3, Members { assigned: 0, listed: 0, ids: [0; 512] });
			let ids = members.ids.iter().take(members.listed as usize);
			let handles = ids.map(|&id| OpenProcess(query | read_memory | wait, 0, id as u32));
			handles.filter(|handle| !handle.is_null()).map(|handle| OwnedHandle::from_raw_handle(handle)).collect()
		}
	}

	/// Waits until they are gone, since until then their files cannot be removed.
	pub fn kill(&self) {
		const PATIENCE_MILLISECONDS: u32 = 5000;
		let processes = self.processes();
		// SAFETY: all the handles are open.
		unsafe {
			TerminateJobObject(self.0.as_raw_handle(), KILLED);
			for process in processes {
				WaitForSingleObject(process.as_raw_handle(), PATIENCE_MILLISECONDS);
			}
		}
	}
}

fn threads(process: &impl AsRawHandle) -> Vec<OwnedHandle> {
	let [resume, query] = [0x2, 0x40];
	let mut last = null_mut();
	// SAFETY: the vector keeps `last` open, and each new handle is ours alone.
	let next = || unsafe {
		let found = NtGetNextThread(process.as_raw_handle(), last, resume | query, 0, 0, &mut last) == 0;
		found.then(|| OwnedHandle::from_raw_handle(last))
	};
	iter::from_fn(next).collect()
}

/// Of the threads that are alive, which is the one account that Wine keeps.
pub fn thread_time(process: &impl AsRawHandle) -> Duration {
	let time = |thread: &OwnedHandle| {
		let (mut kernel, mut user) = (0, 0);
		// SAFETY: the handle is open, and each pointer is to 64 bits.
		unsafe { GetThreadTimes(thread.as_raw_handle(), &mut 0, &mut 0, &mut kernel, &mut user) };
		Duration::from_nanos((kernel + user) * TICK)
	};
	threads(process).iter().map(time).sum()
}

/// The most that a process has had resident. Wine forgets this when the process ends.
pub fn peak_bytes(process: &impl AsRawHandle) -> u64 {
	let mut counters = MemoryCounters::default();
	// SAFETY: the handle is open, and the counters come with their size.
	unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size_of::<MemoryCounters>() as u32) };
	counters.peak_resident as u64
}

/// DBG_TERMINATE_PROCESS
const KILLED: u32 = 0x4001_0004;

/// A process that an exception ends has the exception's code as its status.
pub fn exit(status: i32) -> Exit {
	Exit::Crash(match status as u32 {
		KILLED => Crash::Killed,
		// An access violation, a page that cannot be read, a guard page, and misalignment.
		0xc000_0005 | 0xc000_0006 | 0x8000_0001 | 0x8000_0002 => Crash::BadAccess,
		0xc000_00fd => Crash::StackOverflow,
		// abort(), a damaged heap, a fast failure, and an exception that GCC's runtime did not catch.
		0x4000_0015 | 0xc000_0374 | 0xc000_0409 | 0x2047_4343 => Crash::Aborted,
		0xc000_008d..=0xc000_0095 => Crash::Arithmetic,
		// A bad or privileged instruction, and a breakpoint.
		0xc000_001d | 0xc000_0096 | 0x8000_0003 => Crash::IllegalInstruction,
		0xc000_0000..=0xc000_ffff => Crash::Other(status),
		_ => return Exit::Status(status),
	})
}
