//! Finds out by experiment what a contained program can do. `judge` itself plays that program.

use super::{Job, Launch, Workspace};
use crate::base::{files, text, Result};
use crate::model::limits::Limits;
use std::ffi::OsString;
use std::fs;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::time::Duration;

const FLAG: &str = "--try-the-walls";
const SECRET: &str = "secret";
const OWN_FILE: &str = "own";
const READ: &str = "read";
const CONNECTED: &str = "connected";

messages! {
	does_not_run(said) "a known good program did not run properly in it: {said}" "已知正确的程序在其中也不能正常运行：{said}"
	can(what) "programs are not wholly contained. A test shows that they can still: {what}" "程序没有被完全隔离。试验表明，它们仍然可以：{what}"
	read() "read your files" "读取你的文件"
	change() "change your files" "修改你的文件"
	connect() "use the network" "使用网络"
	untested_network() "Nothing stops them from using the network" "它们使用网络也不受限制"
	comma() ", " "、"
	stop() ". " "。"
}

/// What the experiment saw.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Leaks {
	reads: bool,
	writes: bool,
	connects: bool,
}

impl Leaks {
	pub fn in_words(self) -> Option<String> {
		let all = [(self.reads, read()), (self.writes, change()), (self.connects, connect())];
		let seen: Vec<String> = all.into_iter().filter(|(was_seen, _)| *was_seen).map(|(_, words)| words).collect();
		let seen = (!seen.is_empty()).then(|| can(seen.join(&comma())));
		let words: Vec<String> = seen.into_iter().chain(cfg!(windows).then(untested_network)).collect();
		(!words.is_empty()).then(|| words.join(&stop()))
	}
}

/// An error means that programs cannot run in this sandbox at all.
pub fn experiment(workspace: &Workspace) -> Result<Leaks> {
	let teachers = workspace.folder()?;
	teachers.write(SECRET, SECRET.as_bytes())?;
	// On Windows, listening would bring up the firewall's question.
	let listener = cfg!(unix).then(|| TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).ok()).flatten();
	let port = listener.as_ref().and_then(|listener| listener.local_addr().ok()).map(|it| it.port().to_string());
	let ourselves = std::env::current_exe().map_err(|error| files::cause(&error))?;
	let launch = Launch::default().with([&ourselves]).with([FLAG]).reading(&ourselves).distrusted();
	let mut runner = workspace.runner(launch)?;
	let job = Job { input: SECRET.as_bytes(), ..Job::within(Limits::TOOL) };
	let finished = runner.run(&job.with([teachers.path().join(SECRET)]).with(port))?;
	let said = text::decode(&finished.stdout);
	if !finished.ending.succeeded() || !said.starts_with(SECRET) || runner.file(OWN_FILE).is_none() {
		return Err(does_not_run(text::excerpt(&finished.stderr, 1)));
	}
	let writes = fs::read(teachers.path().join(SECRET)).map_or(true, |left| left != SECRET.as_bytes());
	Ok(Leaks { reads: said.contains(READ), writes, connects: said.contains(CONNECTED) })
}

/// Returns whether this process was started to play the program.
pub fn play_if_asked(arguments: &[OsString]) -> bool {
	let (secret, port) = match arguments {
		[flag, secret, port @ ..] if flag == FLAG && Path::new(secret).ends_with(SECRET) => (secret, port.first()),
		_ => return false,
	};
	let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::stdout());
	let _ = fs::write(OWN_FILE, "");
	if fs::read(secret).is_ok() {
		println!(" {READ}");
	}
	let _ = fs::OpenOptions::new()
		.append(true)
		.open(secret)
		.and_then(|mut file| std::io::Write::write_all(&mut file, b"!"));
	let address =
		port.and_then(|port| port.to_str()?.parse().ok()).map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
	if address.map_or(false, |address| TcpStream::connect_timeout(&address, Duration::from_secs(2)).is_ok()) {
		println!(" {CONNECTED}");
	}
	true
}
