//! Turns a source into a program that can be run, or into the reason why not.

use crate::base::scratch::Scratch;
use crate::base::{messages, text};
use crate::model::language::{Language, Source};
use crate::model::source;
use crate::run::process::{Excess, Finished};
use crate::run::sandbox::Launch;
use crate::run::workshop::{Company, Workshop, TOOL_LIMITS};
use crate::Result;
use std::path::Path;

const EXECUTABLE: &str = if cfg!(windows) { "main.exe" } else { "main" };
const C_OPTIONS: [&str; 4] = ["-O2", "-DONLINE_JUDGE", "-w", "-pipe"];
const SHOWN_ERRORS: usize = 5;

/// Reading one of these is most of the time that a pupil's program takes to compile.
const SLOW_HEADERS: [&str; 2] = ["bits/stdc++.h", "iostream"];
/// Precompiling a header costs about as much as reading it this many times.
const WORTH_PRECOMPILING: usize = 4;

/// `compile` alone would let through a GBK comment, which `python3 main.py` refuses.
const PYTHON_CHECK: &str = "
import sys, tokenize
try:
    tokenize.open('main.py').read()
    compile(open('main.py', 'rb').read(), 'main.py', 'exec')
except Exception as error:
    sys.exit('main.py: error: %s: %s' % (type(error).__name__, error))
";

pub struct Program {
	pub language: Language,
	pub launch: Launch,
	folder: Scratch,
}

pub enum Build {
	Ready(Program),
	/// With the first few errors.
	Failed(String),
}

impl Program {
	/// Asks the executable, which unlike the source knows about `#ifndef ONLINE_JUDGE`.
	pub fn calls(&self, function: &str) -> bool {
		let executable = std::fs::read(self.folder.path().join(EXECUTABLE)).unwrap_or_default();
		executable.windows(function.len()).any(|bytes| bytes == function.as_bytes())
	}
}

pub fn build(workshop: &Workshop, source: &Source) -> Result<Build> {
	let (language, folder) = (source.language, workshop.folder()?);
	match &source.bytes {
		Some(bytes) => folder.write(language.main_file(), bytes)?,
		None => return Ok(Build::Failed(messages::source_too_long())),
	}
	let headers = slow_header(source).and_then(|header| workshop.headers.get(header)).map(Scratch::path);
	let finished = compile(workshop, language, folder.path(), headers)?;
	if !finished.succeeded() {
		ensure_toolchain_works(workshop, language)?;
		return Ok(Build::Failed(first_errors(&finished)));
	}
	let tool = workshop.toolchains[&language].clone().reading(folder.path());
	let launch = match language {
		Language::Python => tool.with([folder.path().join(language.main_file())]),
		_ => Launch { words: vec![folder.path().join(EXECUTABLE).into()], ..tool },
	};
	Ok(Build::Ready(Program { language, launch, folder }))
}

fn compile(workshop: &Workshop, language: Language, folder: &Path, headers: Option<&Path>) -> Result<Finished> {
	let mut tool = workshop.toolchains[&language].clone();
	if let Some(headers) = headers {
		tool = tool.with([Path::new("-I"), headers]).reading(headers);
	}
	let files = [language.main_file(), "-o", EXECUTABLE];
	let launch = match language {
		Language::Cpp | Language::C => tool.with(C_OPTIONS).with(files).with(["-lm"]),
		Language::Rust => {
			tool.with(["-O", "--edition=2021", "--cfg=ONLINE_JUDGE", "-Awarnings", "--error-format=short"]).with(files)
		}
		Language::Python => tool.with(["-I", "-c", PYTHON_CHECK]),
	};
	workshop.run_in(folder, &launch, "", TOOL_LIMITS, Company::Shared)
}

/// A compiler that rejects even an empty program is the teacher's problem, not the pupil's.
fn ensure_toolchain_works(workshop: &Workshop, language: Language) -> Result<()> {
	let empty = match language {
		Language::Cpp | Language::C => "#include <stdio.h>\nint main(void) { return 0; }\n",
		Language::Python => "",
		Language::Rust => "fn main() {}\n",
	};
	let folder = workshop.folder()?;
	folder.write(language.main_file(), empty.as_bytes())?;
	let finished = compile(workshop, language, folder.path(), None)?;
	if finished.succeeded() {
		return Ok(());
	}
	Err(messages::broken_compiler(language.name(), text::excerpt(&finished.stderr, SHOWN_ERRORS)))
}

fn first_errors(finished: &Finished) -> String {
	if let Some(excess) = finished.ending.excess {
		return if excess == Excess::Memory {
			messages::compiler_out_of_memory()
		} else {
			messages::compiler_overran()
		};
	}
	let is_error = |line: &&str| ["error:", "error[", "undefined reference"].iter().any(|mark| line.contains(mark));
	let errors: Vec<&str> = finished.stderr.lines().filter(is_error).take(SHOWN_ERRORS).collect();
	if errors.is_empty() { finished.stderr.lines().take(SHOWN_ERRORS).collect() } else { errors }.join("\n")
}

/// Only a header that comes before all other code is sure to mean the same when precompiled.
pub fn slow_header(source: &Source) -> Option<&'static str> {
	let code = source::code(source);
	let first_line = code.trim_start().lines().next()?.replace([' ', '\t'], "");
	SLOW_HEADERS
		.into_iter()
		.find(|header| source.language == Language::Cpp && first_line == format!("#include<{header}>"))
}

/// `wanted` has an entry for each source that starts with a slow header.
pub fn precompile_headers(workshop: &mut Workshop, wanted: &[&'static str]) -> Result<()> {
	let is_common = |header: &&str| wanted.iter().filter(|other| *other == header).count() >= WORTH_PRECOMPILING;
	let shared = &*workshop;
	let built: Vec<_> = std::thread::scope(|scope| {
		let start = |header| scope.spawn(move || precompile(shared, header).map(|folder| (header, folder)));
		let threads: Vec<_> = SLOW_HEADERS.into_iter().filter(is_common).map(start).collect();
		threads.into_iter().flat_map(|thread| thread.join()).collect::<Result<_>>()
	})?;
	workshop.headers.extend(built.into_iter().filter_map(|(header, folder)| Some((header, folder?))));
	Ok(())
}

/// GCC uses `name.gch` in place of `name` when it can, and else falls back on the real header.
fn precompile(workshop: &Workshop, header: &str) -> Result<Option<Scratch>> {
	let folder = workshop.folder()?;
	folder.write(header, format!("#include_next <{header}>\n").as_bytes())?;
	let files = ["-x", "c++-header", header, "-o", &format!("{header}.gch")];
	let launch = workshop.toolchains[&Language::Cpp].clone().with(C_OPTIONS).with(files);
	Ok(workshop.run_in(folder.path(), &launch, "", TOOL_LIMITS, Company::Shared)?.succeeded().then_some(folder))
}
