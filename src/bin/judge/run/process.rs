//! Runs one command within limits, and leaves nothing of it running.

use crate::base::system::{self, Ceilings, Exit};
use crate::base::{files, messages, text};
use crate::run::reaper;
use crate::Result;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

pub const MEBIBYTE: u64 = 1 << 20;

/// An array that is declared but never touched costs nothing, so memory is judged
/// by what is resident, and the limit on address space is only a loose backstop.
const SPARE_ADDRESS_SPACE: u64 = 16 << 30;
const LONGEST_NAP: Duration = Duration::from_millis(4);
const KEPT_ERROR_BYTES: u64 = 16 << 10;

#[derive(Clone, Copy)]
pub struct Limits {
	pub cpu: Duration,
	pub wall: Duration,
	pub memory: u64,
	pub stack: u64,
	/// For stdout, and for any other one file.
	pub output: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Excess {
	Cpu,
	Wall,
	Memory,
	Output,
	Processes,
}

#[derive(Clone, Copy)]
pub struct Ending {
	pub exit: Exit,
	pub excess: Option<Excess>,
	pub cpu: Duration,
	pub peak_bytes: Option<u64>,
}

pub struct Finished {
	pub ending: Ending,
	pub stdout: File,
	/// The beginning and the end, if there was much.
	pub stderr: String,
}

impl Finished {
	pub fn succeeded(&self) -> bool {
		self.ending.exit == Exit::Status(0) && self.ending.excess.is_none()
	}
}

/// Files, not pipes: a pipe fills up, and a grandchild can hold one open for ever.
struct Streams {
	stdout: File,
	stderr: File,
}

/// `folder` holds the standard streams, and should be out of the program's sight.
pub fn run(mut command: Command, input: &str, limits: Limits, folder: &Path) -> Result<Finished> {
	let unwritable = |error| files::unwritable(folder, &error);
	let streams = connect(&mut command, input, folder).map_err(unwritable)?;
	let ceilings = Ceilings {
		cpu_seconds: limits.cpu.as_secs() + 1,
		file_bytes: limits.output + 1,
		stack_bytes: limits.stack,
		address_bytes: limits.memory + SPARE_ADDRESS_SPACE,
	};
	system::confine(&mut command, ceilings);
	let spawned = reaper::spawn(&mut command);
	let mut child =
		spawned.map_err(|error| messages::cannot_start(text::path(command.get_program()), files::cause(&error)))?;
	let ending = watch(&mut child, limits, &streams);
	system::kill_group(&mut child);
	reaper::forget(&child);
	if system::interrupted() {
		// Never shown: this only unwinds, cleaning up on the way, to where the signal is raised again.
		return Err(String::new());
	}
	let Streams { stdout, stderr } = streams;
	Ok(Finished { ending, stdout, stderr: read_ends(&stderr).map_err(unwritable)? })
}

fn connect(command: &mut Command, input: &str, folder: &Path) -> io::Result<Streams> {
	let create = |name: &str| File::options().read(true).write(true).create_new(true).open(folder.join(name));
	create("stdin")?.write_all(input.as_bytes())?;
	let streams = Streams { stdout: create("stdout")?, stderr: create("stderr")? };
	command.stdin(File::open(folder.join("stdin"))?);
	command.stdout(streams.stdout.try_clone()?).stderr(streams.stderr.try_clone()?);
	Ok(streams)
}

fn watch(child: &mut Child, limits: Limits, streams: &Streams) -> Ending {
	let started = Instant::now();
	let (mut excess, mut seen) = (None, reaper::Load::default());
	let usage = loop {
		if let Some(usage) = system::try_wait(child) {
			break usage;
		}
		// Short naps at first, since most cases are over in a millisecond.
		std::thread::sleep((started.elapsed() / 8).min(LONGEST_NAP));
		if started.elapsed() > LONGEST_NAP && excess.is_none() {
			reaper::kill_orphans();
			let load = reaper::load(child.id());
			excess = exceeded(&load, started.elapsed(), limits, streams);
			seen = reaper::Load { cpu: load.cpu.max(seen.cpu), bytes: load.bytes.max(seen.bytes), ..load };
		}
		if excess.is_some() || system::interrupted() {
			system::kill_group(child);
		}
	};
	// The kernel's account misses processes that were killed along with their parent.
	let cpu = usage.cpu.unwrap_or_else(|| started.elapsed()).max(seen.cpu);
	// A child's peak starts at its parent's size, so one no higher than ours says nothing against it.
	let is_ours = |peak: u64| peak > limits.memory && peak <= reaper::own_peak_bytes();
	let peak_bytes = usage.peak_bytes.map(|peak| match excess {
		_ if is_ours(peak) => seen.bytes,
		Some(_) => peak.max(seen.bytes),
		None => peak,
	});
	let last = reaper::Load { processes: 1, cpu, bytes: peak_bytes.unwrap_or(0) };
	Ending {
		exit: usage.exit,
		excess: excess.or_else(|| exceeded(&last, Duration::ZERO, limits, streams)),
		cpu,
		peak_bytes,
	}
}

fn exceeded(load: &reaper::Load, wall: Duration, limits: Limits, streams: &Streams) -> Option<Excess> {
	let checks = [
		(Excess::Output, length(&streams.stdout).max(length(&streams.stderr)) > limits.output),
		(Excess::Processes, load.processes > reaper::MOST_PROCESSES),
		(Excess::Memory, load.bytes > limits.memory),
		(Excess::Cpu, load.cpu > limits.cpu),
		(Excess::Wall, wall > limits.wall),
	];
	checks.into_iter().find_map(|(excess, found)| found.then_some(excess))
}

fn length(file: &File) -> u64 {
	file.metadata().map_or(0, |metadata| metadata.len())
}

pub fn read(mut file: &File, from: u64, most: u64) -> io::Result<Vec<u8>> {
	let mut bytes = Vec::with_capacity(length(file).min(most) as usize);
	file.seek(SeekFrom::Start(from))?;
	file.take(most).read_to_end(&mut bytes)?;
	Ok(bytes)
}

/// A compiler's first errors matter, and an interpreter's last line.
fn read_ends(file: &File) -> io::Result<String> {
	let tail = length(file).saturating_sub(KEPT_ERROR_BYTES).max(KEPT_ERROR_BYTES);
	Ok(text::decode(&[read(file, 0, KEPT_ERROR_BYTES)?, read(file, tail, KEPT_ERROR_BYTES)?].concat()))
}
