//! Runs a program in a job object.
//!
//! The job's own limits lie a little past ours, as a backstop. Verdicts come from watching, as on Unix.

use super::place::Place;
use super::runner::Breakdown;
use super::watch::{self, Load, Watched};
use super::{Launch, PASSED_ON};
use crate::base::system::{self, Ceilings, Crash, Exit, Integrity, JobObject, Usage};
use crate::base::Result;
use crate::model::limits::{Ending, Excess, Limits, MOST_PROCESSES};
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

/// Windows itself needs these, and rustc finds Microsoft's linker by them.
const ALSO_PASSED_ON: [&str; 6] =
	["SystemRoot", "SystemDrive", "ProgramData", "ProgramFiles", "ProgramFiles(x86)", "LIB"];
/// Windows sets memory aside even for an array that is never touched, so it can spare less than Linux.
const SPARE_MEMORY: u64 = 2 << 30;
/// Why a program with vast arrays does not start: not enough memory, a bad executable, too small a paging file.
const TOO_LARGE_TO_START: [i32; 3] = [8, 193, 1455];
const VAST_IMAGE: u32 = 1 << 30;
/// A DLL is missing, or failed to start. No program that we build brings one, so it is the machine's fault.
const LOADER_FAILURES: [u32; 2] = [0xc000_0135, 0xc000_0142];

messages! {
	no_low_integrity() "low integrity does not work here" "低完整性级别在这里不可用"
	loader_failed(code) "a DLL that it needs is missing or broken ({code})" "它需要的 DLL 缺失或已损坏（{code}）"
}

/// Windows needs no supervisor.
pub fn serve_if_asked(_: &[OsString]) -> bool {
	false
}

#[derive(Clone, Copy)]
pub enum Sandbox {
	None,
	/// Programs can change nothing but their own folder. They can still read, and use the network.
	LowIntegrity,
}

impl Sandbox {
	pub fn require_support() -> Result<()> {
		Ok(())
	}

	pub fn candidates(_hidden: Vec<PathBuf>, _scratch: &Path) -> Vec<Sandbox> {
		vec![Sandbox::LowIntegrity]
	}

	pub fn remedy() -> String {
		no_low_integrity()
	}
}

pub struct Session {
	launch: Launch,
	integrity: Integrity,
}

impl Session {
	pub fn open(sandbox: &Sandbox, launch: &Launch, _: &Place) -> Result<Session> {
		let is_lowered = matches!(sandbox, Sandbox::LowIntegrity) && launch.is_distrusted;
		Ok(Session { launch: launch.clone(), integrity: if is_lowered { Integrity::Low } else { Integrity::Ours } })
	}

	pub fn run(&mut self, words: &[OsString], limits: Limits, place: &Place) -> std::result::Result<Ending, Breakdown> {
		let ending = match self.start(words, limits, place) {
			Ok(mut program) => watch::watch(&mut program, limits, place.folder.path()),
			Err(error) if is_too_large(&error, words[0].as_ref()) => Ending::unseen(Some(Excess::Memory), None),
			Err(error) => return Err(Breakdown::CannotStart(error)),
		};
		match ending.exit {
			Exit::Crash(Crash::Other(code)) if LOADER_FAILURES.contains(&(code as u32)) => {
				let cause = loader_failed(format!("{code:#X}"));
				Err(Breakdown::CannotStart(io::Error::new(io::ErrorKind::Other, cause)))
			}
			_ => Ok(ending),
		}
	}

	fn start<'a>(&self, words: &[OsString], limits: Limits, place: &'a Place) -> io::Result<JobProcess<'a>> {
		let job = JobObject::create(&Ceilings {
			cpu: limits.cpu + Duration::from_secs(2),
			committed_bytes: limits.memory + SPARE_MEMORY,
			processes: MOST_PROCESSES + 1,
		})?;
		let inherited =
			PASSED_ON.iter().chain(&ALSO_PASSED_ON).filter_map(|name| Some((name, std::env::var_os(name)?)));
		let mut command = Command::new(&words[0]);
		place.connect(command.args(&words[1..]).env_clear().envs(inherited))?;
		let first = job.spawn(command.envs(self.launch.variables.iter().cloned()), self.integrity)?;
		Ok(JobProcess { job, first, place })
	}

	pub fn is_reusable(&self) -> bool {
		true
	}
}

/// The same errors come when the whole machine is short of memory, so the executable must show that it asks for too much.
fn is_too_large(error: &io::Error, program: &Path) -> bool {
	const HEADER_POINTER: usize = 0x3c;
	const IMAGE_SIZE_IN_HEADER: usize = 80;
	let image_size = || {
		let bytes = std::fs::read(program).ok()?;
		let number = |at: usize| Some(u32::from_le_bytes(bytes.get(at..at + 4)?.try_into().ok()?));
		number(number(HEADER_POINTER)? as usize + IMAGE_SIZE_IN_HEADER)
	};
	TOO_LARGE_TO_START.contains(&error.raw_os_error().unwrap_or(0)) && image_size() > Some(VAST_IMAGE)
}

struct JobProcess<'a> {
	job: JobObject,
	first: Child,
	place: &'a Place,
}

impl Watched for JobProcess<'_> {
	fn try_wait(&mut self) -> Option<Usage> {
		let exit = system::exit(self.first.try_wait().ok()??.code()?);
		self.job.kill();
		Some(Usage { exit, cpu: self.job.cpu(), peak_bytes: system::peak_bytes(&self.first) })
	}

	fn load(&mut self) -> Load {
		let processes = self.job.processes();
		let lengths = [&self.place.stdout, &self.place.stderr].map(|file| file.metadata().map_or(0, |file| file.len()));
		Load {
			processes: processes.len(),
			cpu: self.job.cpu().max(processes.iter().map(system::thread_time).sum()),
			bytes: processes.iter().map(system::peak_bytes).sum(),
			printed: lengths[0].max(lengths[1]),
			unlisted: 0,
		}
	}

	fn kill(&mut self) {
		self.job.kill();
	}

	fn is_abandoned(&mut self) -> bool {
		system::interrupted()
	}
}
