//! What `judge` and its supervisor say to each other.

use crate::base::record;
use crate::base::system::{Crash, Exit};
use crate::model::limits::{Ending, Excess, Limits, Trouble};
use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::time::Duration;

const CRASHES: [Crash; 5] =
	[Crash::BadAccess, Crash::Aborted, Crash::Arithmetic, Crash::IllegalInstruction, Crash::Killed];
const EXCESSES: [Excess; 5] = [Excess::Cpu, Excess::Wall, Excess::Memory, Excess::Output, Excess::Processes];
const TROUBLES: [Trouble; 3] = [Trouble::Paused, Trouble::DiskFull, Trouble::LowCeiling];

/// The kinds of outcome. The field that follows is the status, the place in `CRASHES`, the signal or the `errno`.
const EXITED: u64 = 0;
const CRASHED: u64 = 1;
const SIGNALLED: u64 = 2;
const NOT_STARTED: u64 = 3;

pub struct Request {
	pub words: Vec<OsString>,
	pub limits: Limits,
}

pub struct Reply {
	/// The error is the `errno` of a program that could not be started.
	pub outcome: Result<Ending, i32>,
	/// Whether the sandbox holds nothing that the next run could find.
	pub is_clean: bool,
}

impl Request {
	pub fn pack(&self) -> Vec<u8> {
		let Limits { cpu, wall, memory, stack, address_space, output } = self.limits;
		let limits = pack_numbers(&[microseconds(cpu), microseconds(wall), memory, stack, address_space, output]);
		let words = self.words.iter().map(|word| word.as_bytes());
		record::pack(&[&limits[..]].into_iter().chain(words).collect::<Vec<_>>())
	}

	pub fn unpack(fields: &[Vec<u8>]) -> Option<Request> {
		let [cpu, wall, memory, stack, address_space, output] = unpack_numbers(fields.first()?)?;
		let [cpu, wall] = [cpu, wall].map(Duration::from_micros);
		let words = fields[1..].iter().cloned().map(OsString::from_vec).collect();
		Some(Request { words, limits: Limits { cpu, wall, memory, stack, address_space, output } })
	}
}

impl Reply {
	pub fn pack(&self) -> Vec<u8> {
		let [kind, detail] = match self.outcome.map(|ending| ending.exit) {
			Ok(Exit::Status(status)) => [EXITED, status as u64],
			Ok(Exit::Crash(Crash::Other(signal))) => [SIGNALLED, signal as u64],
			Ok(Exit::Crash(crash)) => [CRASHED, place_in(&CRASHES, Some(crash))],
			Err(number) => [NOT_STARTED, number as u64],
		};
		let rest = self.outcome.map_or([0; 4], |Ending { excess, trouble, cpu, peak_bytes, .. }| {
			[place_in(&EXCESSES, excess), place_in(&TROUBLES, trouble), microseconds(cpu), peak_bytes]
		});
		record::pack(&[pack_numbers(&[&[self.is_clean.into(), kind, detail], &rest[..]].concat())])
	}

	pub fn unpack(fields: &[Vec<u8>]) -> Option<Reply> {
		let [is_clean, kind, detail, excess, trouble, cpu, peak_bytes] = unpack_numbers(fields.first()?)?;
		let exit = match kind {
			EXITED => Ok(Exit::Status(detail as i32)),
			CRASHED => Ok(Exit::Crash(*CRASHES.get(detail as usize)?)),
			SIGNALLED => Ok(Exit::Crash(Crash::Other(detail as i32))),
			_ => Err(detail as i32),
		};
		let (excess, trouble) = (EXCESSES.get(excess as usize).copied(), TROUBLES.get(trouble as usize).copied());
		let outcome = exit.map(|exit| Ending { exit, excess, trouble, cpu: Duration::from_micros(cpu), peak_bytes });
		Some(Reply { outcome, is_clean: is_clean != 0 })
	}
}

/// `None` is one past the end.
fn place_in<T: PartialEq + Copy>(table: &[T], value: Option<T>) -> u64 {
	table.iter().position(|&known| Some(known) == value).unwrap_or(table.len()) as u64
}

fn microseconds(time: Duration) -> u64 {
	time.as_micros() as u64
}

fn pack_numbers(numbers: &[u64]) -> Vec<u8> {
	numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn unpack_numbers<const COUNT: usize>(bytes: &[u8]) -> Option<[u64; COUNT]> {
	let numbers = bytes.chunks(8).map(|chunk| chunk.try_into().ok().map(u64::from_le_bytes));
	numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
