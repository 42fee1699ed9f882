//! Where a program runs: its folder, and the files that are its standard streams.

use crate::base::scratch::{self, Scratch};
use crate::base::{files, system, Result};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::Command;

pub struct Place {
	pub stdin: File,
	pub stdout: File,
	pub stderr: File,
	/// Our own way into `stdin`, which the program may only read.
	feed: File,
	pub folder: Scratch,
	/// Holds the streams, out of the program's sight. It is last, since fields drop in order.
	streams: Scratch,
}

impl Place {
	pub fn inside(parent: &Path) -> Result<Place> {
		let (folder, streams) = (Scratch::inside(parent)?, Scratch::inside(parent)?);
		let fault = |error| scratch::with_remedy(files::unwritable(parent, &error));
		system::open_to_programs(folder.path()).map_err(fault)?;
		let path = |name| streams.path().join(name);
		let create = |name| File::options().read(true).write(true).create_new(true).open(path(name)).map_err(fault);
		let (feed, stdout, stderr) = (create("stdin")?, create("stdout")?, create("stderr")?);
		Ok(Place { stdin: File::open(path("stdin")).map_err(fault)?, stdout, stderr, feed, folder, streams })
	}

	/// Gives a command the folder, the streams, and the variables that every run has.
	pub fn connect(&self, command: &mut Command) -> io::Result<()> {
		command.stdin(self.stdin.try_clone()?).stdout(self.stdout.try_clone()?).stderr(self.stderr.try_clone()?);
		command.envs(["HOME", "TMPDIR", "TMP", "TEMP"].map(|name| (name, self.folder.path())));
		command.envs([("LC_ALL", "C"), ("PYTHONUTF8", "1")]).current_dir(self.folder.path());
		Ok(())
	}

	/// Leaves no trace of the last run.
	pub fn reset(&self, input: &[u8]) -> Result<()> {
		self.folder.empty()?;
		let reset = || {
			for mut file in [&self.feed, &self.stdout, &self.stderr] {
				file.set_len(0)?;
				file.rewind()?;
			}
			(&self.feed).write_all(input)?;
			(&self.stdin).rewind()
		};
		reset().map_err(|error| scratch::with_remedy(files::unwritable(self.streams.path(), &error)))
	}
}

/// All of a short file, and the two ends of a long one: a compiler's first errors matter, and an interpreter's last.
pub fn read_ends(mut file: &File, each: u64) -> io::Result<Vec<u8>> {
	let (length, mut bytes) = (file.metadata()?.len(), Vec::new());
	for from in [0, length.saturating_sub(each).max(each)].into_iter().filter(|&from| from < length) {
		file.seek(SeekFrom::Start(from))?;
		file.take(each).read_to_end(&mut bytes)?;
	}
	Ok(bytes)
}
