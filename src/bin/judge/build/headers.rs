//! Precompiles the headers that a class keeps asking for, since reading them is most of a pupil's compile time.

use crate::base::digest::Digest;
use crate::base::scratch::Scratch;
use crate::base::{files, locked, Result};
use crate::model::limits::Limits;
use crate::model::source::{Language, Source};
use crate::model::tokens;
use crate::run::{Job, Launch, Workspace};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Mutex;

pub const USUAL: [&str; 2] = ["bits/stdc++.h", "iostream"];

/// Precompiling costs about as much as reading a header four times. It waits for a few requests, so that
/// a class whose results are nearly all remembered does not pay for it.
const LEAST_PROGRAMS: usize = 8;
const REQUESTS_BEFORE: usize = 4;
/// One takes about 100 MiB.
const ROOM: u64 = 1 << 30;

#[derive(Default)]
struct Demand {
	requests: usize,
	built: Option<Scratch>,
}

pub struct Headers {
	is_worthwhile: bool,
	/// By header and command line.
	demands: Mutex<HashMap<Digest, Demand>>,
}

impl Headers {
	pub fn for_programs(programs: usize) -> Headers {
		Headers { is_worthwhile: programs >= LEAST_PROGRAMS, demands: Mutex::default() }
	}

	pub fn may_serve(&self, source: &Source) -> bool {
		self.is_worthwhile && leading_header(source).is_some()
	}

	/// A folder to search first. While one thread builds it, the others do without.
	pub fn precompiled(&self, workspace: &Workspace, source: &Source, compiler: &Launch) -> Result<Option<PathBuf>> {
		let header = match leading_header(source).filter(|_| self.is_worthwhile) {
			Some(header) => header,
			None => return Ok(None),
		};
		let key = Digest::of((header, compiler));
		let requests = {
			let mut demands = locked(&self.demands);
			let demand = demands.entry(key).or_default();
			demand.requests += 1;
			demand.requests
		};
		if requests == REQUESTS_BEFORE && workspace.has_room_for(ROOM) {
			let built = precompile(workspace, header, compiler)?;
			locked(&self.demands).entry(key).or_default().built = built;
		}
		Ok(locked(&self.demands)[&key].built.as_ref().map(|folder| folder.path().into()))
	}
}

/// Only a header that comes before all other code is sure to mean the same when precompiled.
fn leading_header(source: &Source) -> Option<&'static str> {
	let first = tokens::of(source).first()?.text.replace([' ', '\t'], "");
	USUAL.into_iter().find(|header| source.language == Language::Cpp && first == format!("#include<{header}>"))
}

/// GCC uses `name.gch` in place of `name` when it can, and else falls back on the real header.
fn precompile(workspace: &Workspace, header: &str, compiler: &Launch) -> Result<Option<Scratch>> {
	const PRODUCT: &str = "header.gch";
	let (forwarder, folder) = (format!("#include_next <{header}>\n"), workspace.folder()?);
	folder.write(header, forwarder.as_bytes())?;
	let mut runner = workspace.runner(compiler.clone())?;
	let job = Job::within(Limits::TOOL).with(["-x", "c++-header", header, "-o", PRODUCT]);
	let succeeded = runner.run(&job.given(header, forwarder.as_bytes()))?.ending.succeeded();
	let moved = |made: PathBuf| files::rename(&made, &folder.path().join(format!("{header}.gch"))).is_ok();
	Ok(runner.file(PRODUCT).filter(|_| succeeded).map_or(false, moved).then_some(folder))
}
