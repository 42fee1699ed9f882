//! What all runs share: the sandbox, the temporary files, and the turns on the processor.

use super::platform::Sandbox;
use super::{errors, watch, Launch, Runner};
use crate::base::scratch::{self, Scratch};
use crate::base::{console, system, text, Result, MEBIBYTE};
use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::RwLock;

/// Less than this is refused before anything is run.
const LEAST_FREE_DISK: u64 = 8 * MEBIBYTE;

pub enum Confinement {
	None,
	/// No program will be run.
	Needless,
	/// A sandbox if the system has one, with these files or folders hidden even if they lie among the system's own.
	#[cfg_attr(windows, allow(dead_code))]
	Hiding(Vec<PathBuf>),
}

pub struct Workspace {
	pub(super) sandbox: Sandbox,
	/// Held for reading by runs that may have company, and for writing by one that may not.
	pub(super) turn: RwLock<()>,
	/// How many runs have found the disk full.
	pub(super) full_disks: AtomicUsize,
	scratch: Scratch,
	exposure: Option<String>,
}

impl Workspace {
	/// Warns if programs will not be confined, and says why.
	pub fn open(confinement: Confinement) -> Result<Workspace> {
		let scratch = Scratch::root()?;
		if system::free_bytes(scratch.path()).map_or(false, |free| free < LEAST_FREE_DISK) {
			return Err(disk_nearly_full());
		}
		let (sandbox, exposure) = Sandbox::choose(confinement, scratch.path())?;
		exposure.iter().filter(|_| !system::interrupted()).for_each(|exposure| console::warn(exposure));
		Ok(Workspace { sandbox, turn: RwLock::default(), full_disks: AtomicUsize::default(), scratch, exposure })
	}

	pub fn runner(&self, launch: Launch) -> Result<Runner<'_>> {
		Runner::open(self, launch, self.scratch.path())
	}

	pub fn folder(&self) -> Result<Scratch> {
		Scratch::inside(self.scratch.path()).map_err(scratch::with_remedy)
	}

	/// What other programs leave of a processor, measured while none of ours runs.
	pub fn processor_share(&self) -> f64 {
		let _alone = self.turn.write();
		watch::processor_share()
	}

	/// What programs can reach, if they are not wholly contained.
	pub fn exposure(&self) -> Option<&str> {
		self.exposure.as_deref()
	}

	pub fn is_confined(&self) -> bool {
		self.sandbox.confines()
	}

	pub fn has_room_for(&self, bytes: u64) -> bool {
		system::free_bytes(self.scratch.path()).map_or(true, |free| free >= bytes)
	}

	/// For a tool that says that the disk was full, and has already removed what filled it.
	pub fn disk_full(&self) -> String {
		disk_nearly_full()
	}
}

fn disk_nearly_full() -> String {
	scratch::with_remedy(errors::disk_nearly_full(text::path(system::temporary_folder())))
}
