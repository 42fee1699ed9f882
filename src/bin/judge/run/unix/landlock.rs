//! What a program may reach under Landlock, whose rules can only allow.

use crate::base::files;
use crate::base::system::{Access, Ruleset};
use crate::run::place::Place;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

/// The sanitizers read `/proc`. Landlock itself keeps other processes' memory and files closed there.
const ALSO_READ: [&str; 3] = ["/proc", "/dev/random", "/dev/urandom"];
const DEVICES: [&str; 3] = ["/dev/null", "/dev/zero", "/dev/full"];

/// `shown` may be read, but for what is `private` inside it.
pub fn ruleset(shown: &[&Path], private: &[PathBuf], place: &Place) -> io::Result<Ruleset> {
	let ruleset = Ruleset::create()?;
	let readable = shown.iter().copied().chain(ALSO_READ.map(Path::new)).flat_map(|path| around(path, private));
	let paths = readable.map(|path| (path, Access::Read)).chain(DEVICES.map(|path| (path.into(), Access::Write)));
	for (path, access) in paths.filter(|(path, _)| path.is_dir() || path.is_file() || path.starts_with("/dev")) {
		if let Ok(file) = File::open(path) {
			ruleset.allow(&file, access)?;
		}
	}
	ruleset.allow(&File::open(place.folder.path())?, Access::Write)?;
	// A program may open its streams again, as `/dev/stdin`.
	for (stream, access) in
		[(&place.stdin, Access::Read), (&place.stdout, Access::Write), (&place.stderr, Access::Write)]
	{
		ruleset.allow(stream, access)?;
	}
	Ok(ruleset)
}

/// The path itself, or else all the parts of it that hold nothing private.
fn around(path: &Path, private: &[PathBuf]) -> Vec<PathBuf> {
	let real = path.canonicalize().unwrap_or_default();
	let holds_private = private.iter().any(|hidden| hidden.starts_with(&real) && (*hidden != real || real.is_dir()));
	if !holds_private || private.contains(&real) {
		return if holds_private { Vec::new() } else { vec![real] };
	}
	// What a link leads to has a rule of its own, or must have none.
	let parts =
		files::list(&real).unwrap_or_default().into_iter().filter(|it| !it.is_symlink() && !private.contains(it));
	parts.flat_map(|part| around(&part, private)).collect()
}
