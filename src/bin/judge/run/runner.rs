//! Runs one program on one input after another, and keeps the machine's faults out of the results.

use super::place::{self, Place};
use super::platform::Session;
use super::{errors, watch, Launch, Workspace};
use crate::base::system::{self, Crash, Exit};
use crate::base::{files, scratch, text, Result, MEBIBYTE};
use crate::model::limits::{Ending, Excess, Limits, MachineFault};
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

const KEPT_ERRORS: u64 = MEBIBYTE;
/// Time for an antivirus to finish with a new program.
const SCAN: Duration = Duration::from_secs(1);

/// Whether other programs may run at the same time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scheduling {
	Shared,
	Alone,
}

#[derive(Clone)]
pub struct Job<'a> {
	/// These follow the runner's own words.
	pub arguments: Vec<OsString>,
	pub input: &'a [u8],
	/// The names and contents of the files that the folder holds at the start.
	pub files: Vec<(String, &'a [u8])>,
	pub limits: Limits,
	pub scheduling: Scheduling,
}

impl<'a> Job<'a> {
	pub fn within(limits: Limits) -> Job<'a> {
		Job { arguments: Vec::new(), input: &[], files: Vec::new(), limits, scheduling: Scheduling::Shared }
	}

	pub fn with<Word: Into<OsString>>(mut self, words: impl IntoIterator<Item = Word>) -> Job<'a> {
		self.arguments.extend(words.into_iter().map(Into::into));
		self
	}

	pub fn given(mut self, name: &str, content: &'a [u8]) -> Job<'a> {
		self.files.push((name.to_string(), content));
		self
	}
}

pub struct Finished {
	pub ending: Ending,
	pub stdout: Vec<u8>,
	/// The beginning and the end, if there was much.
	pub stderr: String,
}

/// Why a session has no ending to report.
pub enum Breakdown {
	CannotStart(io::Error),
	/// The supervisor died, or stopped answering.
	#[cfg_attr(not(unix), allow(dead_code))]
	Lost,
}

pub struct Runner<'a> {
	workspace: &'a Workspace,
	launch: Launch,
	/// Opened when first needed, and again after anything has gone wrong with it.
	session: Option<Session>,
	place: Place,
}

impl<'a> Runner<'a> {
	pub(super) fn open(workspace: &'a Workspace, launch: Launch, scratch: &Path) -> Result<Runner<'a>> {
		Ok(Runner { workspace, launch, session: None, place: Place::inside(scratch)? })
	}

	/// What the last run left stays here until the next.
	pub fn folder(&self) -> &Path {
		self.place.folder.path()
	}

	/// A plain file that the last run left. A link is none: it could lead out of the sandbox.
	pub fn file(&self, name: &str) -> Option<PathBuf> {
		Some(self.folder().join(name)).filter(|path| path.symlink_metadata().map_or(false, |file| file.is_file()))
	}

	pub fn run(&mut self, job: &Job) -> Result<Finished> {
		match self.attempt(job, job.scheduling) {
			Ok(finished) if !is_doubtful(&finished.ending) => return Ok(finished),
			Ok(Finished { ending: Ending { machine_fault: Some(MachineFault::Refused(_)), .. }, .. }) => {
				std::thread::sleep(SCAN)
			}
			_ => {}
		}
		self.session = None;
		let finished = self.attempt(job, Scheduling::Alone)?;
		match finished.ending.machine_fault.filter(|_| is_doubtful(&finished.ending)) {
			Some(MachineFault::DiskFull) => Err(self.workspace.disk_full()),
			Some(MachineFault::LowCeiling) => Err(errors::low_ceiling()),
			_ => Ok(finished),
		}
	}

	fn attempt(&mut self, job: &Job, scheduling: Scheduling) -> Result<Finished> {
		let Workspace { turn, full_disks, .. } = self.workspace;
		let _shared = (scheduling == Scheduling::Shared).then(|| turn.read());
		let _alone = (scheduling == Scheduling::Alone).then(|| turn.write());
		let full_disks_before = full_disks.load(Ordering::SeqCst);
		let mut ending = self.execute(job)?;
		// Another program may have filled the disk, and been cleared away, between two of our own looks.
		if ending.machine_fault == Some(MachineFault::DiskFull) || watch::is_disk_full(self.folder()) {
			full_disks.fetch_add(1, Ordering::SeqCst);
		}
		if full_disks.load(Ordering::SeqCst) != full_disks_before {
			ending.machine_fault = Some(MachineFault::DiskFull);
		}
		let read = |file, most| place::read_ends(file, most).map_err(|error| files::unreadable(self.folder(), &error));
		let (stdout, stderr) = (read(&self.place.stdout, job.limits.output)?, read(&self.place.stderr, KEPT_ERRORS)?);
		if ending.excess == Some(Excess::Output) || ending.machine_fault == Some(MachineFault::DiskFull) {
			self.place.reset(&[])?;
		}
		Ok(Finished { ending, stdout, stderr: text::decode(&stderr) })
	}

	fn execute(&mut self, job: &Job) -> Result<Ending> {
		stop_if_interrupted()?;
		let mut session = match self.session.take() {
			Some(session) => session,
			None => Session::open(&self.workspace.sandbox, &self.launch, &self.place)?,
		};
		self.place.reset(job.input)?;
		job.files.iter().try_for_each(|(name, content)| self.place.folder.write(name, content))?;
		// The limit is on what the program adds.
		let given = watch::bytes_in(self.folder(), u64::MAX);
		let limits = Limits { output: job.limits.output + given, ..job.limits };
		let outcome = session.run(&[&self.launch.words[..], &job.arguments].concat(), limits, &self.place);
		stop_if_interrupted()?;
		self.session = Some(session).filter(|session| outcome.is_ok() && session.is_reusable());
		match outcome {
			Ok(ending) => Ok(ending),
			Err(Breakdown::CannotStart(error)) => self.not_started(&error),
			// A fresh supervisor has shown that it works, so if this happens twice, the program did it.
			Err(Breakdown::Lost) => Ok(Ending::unseen(Some(Excess::Interference), None)),
		}
	}

	/// An antivirus may refuse or remove one pupil's program and let the others run, so that does not stop the class.
	fn not_started(&self, error: &io::Error) -> Result<Ending> {
		let program = Path::new(&self.launch.words[0]);
		let is_ours = self.folder().parent().map_or(false, |scratch| program.starts_with(scratch));
		match error.raw_os_error().filter(|_| is_ours) {
			Some(_) if cfg!(unix) && error.kind() == ErrorKind::PermissionDenied => {
				Err(scratch::with_remedy(errors::not_executable(text::path(system::temporary_folder()))))
			}
			Some(number) => Ok(Ending::unseen(None, Some(MachineFault::Refused(number)))),
			None => Err(errors::cannot_start(text::path(program), files::cause(error))),
		}
	}
}

fn stop_if_interrupted() -> Result<()> {
	// Never shown: the error only unwinds, cleaning up on the way, to where the signal is raised again.
	(!system::interrupted()).then_some(()).ok_or_else(String::new)
}

fn is_doubtful(ending: &Ending) -> bool {
	match (ending.machine_fault, ending.excess) {
		(_, Some(Excess::Interference)) | (Some(MachineFault::Refused(_)), _) => true,
		// Output that a full disk has cut short looks like a wrong answer.
		(Some(MachineFault::DiskFull), excess) => excess != Some(Excess::Output),
		(Some(MachineFault::Paused), _) => !ending.succeeded(),
		(Some(MachineFault::LowCeiling), None) => !ending.succeeded(),
		// A system that is short of memory kills whom it likes.
		(_, excess) => excess.is_none() && ending.exit == Exit::Crash(Crash::Killed),
	}
}
