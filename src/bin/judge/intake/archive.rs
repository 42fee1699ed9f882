//! Has the system's `bsdtar` unpack an archive into a temporary folder, within limits.

use crate::base::scratch::{self, Scratch};
use crate::base::system::{Crash, Exit};
use crate::base::{files, text, Result, MEBIBYTE};
use crate::model::limits::{Excess, Limits};
use crate::run::{self, Job, Launch, Runner, Workspace};
use std::fs;
use std::path::{Path, PathBuf};

/// The longer come first.
const EXTENSIONS: [&str; 8] = [".tar.gz", ".tar.bz2", ".tar.xz", ".tgz", ".tar", ".zip", ".rar", ".7z"];
const PACKED: &str = "packed";
const UNPACKED: &str = "unpacked";
/// A job's folder has only the folders that its files are in.
const PLACEHOLDER: &str = "unpacked/.judge";

/// SIGXFSZ. A sparse file can bring it on before anything has been written.
const FILE_TOO_LARGE: Exit = Exit::Crash(Crash::Other(25));

/// Without a passphrase `bsdtar` would ask for one, for ever.
const OPTIONS: [&str; 9] =
	["-x", "-f", PACKED, "-C", UNPACKED, "--no-same-owner", "--no-same-permissions", "--passphrase", "none"];

/// What one archive may unpack to, together with the archives inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
	pub bytes: u64,
	pub files: u64,
}

impl Quota {
	pub const PUPIL: Quota = Quota { bytes: 256 * MEBIBYTE, files: 5_000 };
	pub const CLASS: Quota = Quota { bytes: 1024 * MEBIBYTE, files: 50_000 };
}

pub struct Budget {
	quota: Quota,
	left: Quota,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ArchiveFault {
	NoArchiver,
	Empty,
	Locked,
	/// With what `bsdtar` said.
	Broken(String),
	TooLarge(Quota),
	TooNested(usize),
}

pub struct Unpacker<'a> {
	workspace: &'a Workspace,
	runner: Option<Runner<'a>>,
	/// What was unpacked lasts as long as these do.
	folders: Vec<Scratch>,
}

/// `None` unless the name is an archive's.
pub fn stem(name: &str) -> Option<&str> {
	let lower = name.to_ascii_lowercase();
	EXTENSIONS.iter().find_map(|extension| lower.strip_suffix(extension)).map(|stem| &name[..stem.len()])
}

impl<'a> Unpacker<'a> {
	pub fn new(workspace: &'a Workspace) -> Unpacker<'a> {
		Unpacker { workspace, runner: None, folders: Vec::new() }
	}

	/// Smaller on a small disk, so that one pupil's archive cannot fill it.
	pub fn budget(&self, mut quota: Quota) -> Budget {
		while quota.bytes > MEBIBYTE && !self.workspace.has_room_for(4 * quota.bytes) {
			quota.bytes /= 2;
		}
		Budget { quota, left: quota }
	}

	/// The outer error is the machine's, and the inner one the archive's. Nothing of a faulty archive is
	/// used, since a file that was cut short would be marked as its author's mistake.
	pub fn unpack(&mut self, path: &Path, budget: &mut Budget) -> Result<std::result::Result<PathBuf, ArchiveFault>> {
		let too_large = Ok(Err(ArchiveFault::TooLarge(budget.quota)));
		if fs::metadata(path).map_or(0, |file| file.len()) > budget.left.bytes || budget.left.files == 0 {
			return too_large;
		}
		let runner = match (&mut self.runner, run::bsdtar()) {
			(Some(runner), _) => runner,
			(empty, Some(bsdtar)) => empty.insert(self.workspace.runner(launch(&bsdtar))?),
			(_, None) => return Ok(Err(ArchiveFault::NoArchiver)),
		};
		let (packed, limits) = (files::read(path)?, Limits { output: budget.left.bytes, ..Limits::TOOL });
		let finished = runner.run(&Job::within(limits).given(PACKED, &packed).given(PLACEHOLDER, &[]))?;
		let _ = fs::remove_file(runner.folder().join(PLACEHOLDER));
		let unpacked = runner.folder().join(UNPACKED);
		let is_over = matches!(finished.ending.excess, Some(Excess::Output | Excess::Memory | Excess::Cpu));
		if is_over || finished.ending.exit == FILE_TOO_LARGE || !budget.spend(&unpacked) {
			budget.left.files = 0;
			return too_large;
		}
		if !finished.ending.succeeded() {
			return Ok(Err(fault_in(&finished.stderr)));
		}
		if files::list(&unpacked)?.is_empty() {
			return Ok(Err(ArchiveFault::Empty));
		}
		let folder = self.workspace.folder()?;
		let kept = folder.path().join(UNPACKED);
		files::rename(&unpacked, &kept).map_err(|error| scratch::with_remedy(files::unwritable(&kept, &error)))?;
		self.folders.push(folder);
		Ok(Ok(kept))
	}
}

/// Linux takes any bytes for a name, and they are decoded like any other name's. Elsewhere `bsdtar` must convert them.
fn launch(bsdtar: &Path) -> Launch {
	let launch = Launch::default()
		.with([bsdtar])
		.with(OPTIONS)
		.reading(bsdtar.parent().and_then(Path::parent).filter(|prefix| prefix.parent().is_some()).unwrap_or(bsdtar));
	if cfg!(target_os = "linux") {
		launch.setting("LC_ALL", "C.UTF-8")
	} else {
		launch.with(["--options", "zip:hdrcharset=CP936"]).setting("LC_ALL", "en_US.UTF-8")
	}
}

fn fault_in(stderr: &str) -> ArchiveFault {
	let lower = stderr.to_lowercase();
	if lower.contains("passphrase") || lower.contains("encrypt") {
		return ArchiveFault::Locked;
	}
	let line = stderr.lines().next().unwrap_or("bsdtar");
	ArchiveFault::Broken(text::shortened(line.trim_start_matches("bsdtar: ").trim_end_matches(": Unknown error -1")))
}

impl Budget {
	/// False if the folder holds more than is left.
	fn spend(&mut self, folder: &Path) -> bool {
		let mut pending = vec![folder.to_path_buf()];
		while let Some(folder) = pending.pop() {
			for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
				let metadata = entry.metadata().ok();
				let bytes = metadata.as_ref().map_or(0, fs::Metadata::len);
				self.left = match (self.left.bytes.checked_sub(bytes), self.left.files.checked_sub(1)) {
					(Some(bytes), Some(files)) => Quota { bytes, files },
					_ => return false,
				};
				pending.extend(metadata.filter(fs::Metadata::is_dir).map(|_| entry.path()));
			}
		}
		true
	}
}
