//! Our end of the socket to a supervisor.

mod landlock;
mod processes;
mod protocol;
mod sandbox;
mod supervisor;

pub use sandbox::Sandbox;
pub use supervisor::serve_if_asked;

use super::place::{self, Place};
use super::runner::Breakdown;
use super::{errors, Launch};
use crate::base::{files, stored, system, text, Result};
use crate::model::limits::{Ending, Limits};
use protocol::{Reply, RunRequest};
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::io::AsRawFd;
use std::os::unix::net::UnixStream;
use std::process::Child;
use std::time::Duration;

/// Waiting is counted in slices, so that time for which we were stopped is not.
const SLICE: Duration = Duration::from_millis(50);
const TO_START: Duration = Duration::from_secs(60);
/// How long after a run must have ended we still wait to hear of it.
const GRACE: Duration = Duration::from_secs(5);

pub struct Session {
	supervisor: Child,
	socket: BufReader<UnixStream>,
	is_reusable: bool,
}

impl Session {
	/// The error is what bubblewrap or the system said.
	pub fn open(sandbox: &Sandbox, launch: &Launch, place: &Place) -> Result<Session> {
		place.reset(&[])?;
		let failed = |cause: String| errors::cannot_start(sandbox.name(), cause);
		let mut session = Session::start(sandbox, launch, place).map_err(|error| failed(files::cause(&error)))?;
		if let Err(error) = session.receive(TO_START) {
			let said = text::decode(&place::read_ends(&place.stderr, 400).unwrap_or_default());
			return Err(failed(said.lines().next().map_or_else(|| files::cause(&error), text::shortened)));
		}
		Ok(session)
	}

	fn start(sandbox: &Sandbox, launch: &Launch, place: &Place) -> io::Result<Session> {
		let (ours, theirs) = UnixStream::pair()?;
		ours.set_read_timeout(Some(SLICE))?;
		let supervisor = sandbox.start_supervisor(launch, place, theirs.as_raw_fd())?;
		Ok(Session { supervisor, socket: BufReader::new(ours), is_reusable: true })
	}

	pub fn run(&mut self, words: &[OsString], limits: Limits, _: &Place) -> std::result::Result<Ending, Breakdown> {
		let words = words.iter().map(|word| word.as_bytes().to_vec()).collect();
		let sent = self.socket.get_ref().write_all(&stored::framed(&RunRequest { words, limits }));
		let longest = limits.wall + limits.slowdown * limits.cpu;
		let reply = sent.and_then(|()| self.receive(2 * longest + GRACE)).map_err(|_| Breakdown::Lost)?;
		self.is_reusable = matches!(reply, Reply::Ended(_));
		match reply {
			Reply::Ended(ending) | Reply::EndedUnclean(ending) => Ok(ending),
			Reply::NotStarted(number) => Err(Breakdown::CannotStart(io::Error::from_raw_os_error(number))),
			Reply::Ready => Err(Breakdown::Lost),
		}
	}

	pub fn is_reusable(&self) -> bool {
		self.is_reusable
	}

	fn receive(&mut self, patience: Duration) -> io::Result<Reply> {
		for _ in (0..patience.as_millis() / SLICE.as_millis()).take_while(|_| !system::interrupted()) {
			if self.has_news() {
				return stored::read_framed(&mut self.socket);
			}
		}
		Err(ErrorKind::TimedOut.into())
	}

	/// Waits one slice for a message, or for the end of the socket.
	fn has_news(&mut self) -> bool {
		let is_silence = |error: io::Error| matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted);
		!self.socket.fill_buf().err().map_or(false, is_silence)
	}
}

impl Drop for Session {
	/// Closing the socket asks the supervisor to end its run, if any, and to leave.
	fn drop(&mut self) {
		let _ = self.socket.get_ref().shutdown(Shutdown::Write);
		let has_left = (0..GRACE.as_millis() / SLICE.as_millis()).any(|_| {
			self.socket.consume(usize::MAX / 2);
			self.has_news() && self.socket.buffer().is_empty()
		});
		if !has_left {
			let _ = self.supervisor.kill();
		}
		let _ = self.supervisor.wait();
	}
}
