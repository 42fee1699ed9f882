//! Turns a source into a program that can be run, or into the reason why not.
//!
//! What a compiler says does not show whose fault a failure is, so experiments decide. A failure is the source's only
//! if it repeats without a precompiled header, while a known good program compiles.

mod diagnostics;
mod errors;
mod headers;
mod recipe;
mod toolchain;

pub use diagnostics::{Diagnostic, Severity};
pub use errors::program_removed;
pub use recipe::{Profile, Recipe, CONTEST_STANDARD};

use crate::base::digest::Digest;
use crate::base::scratch::Scratch;
use crate::base::{files, locked, text, Result, MEBIBYTE};
use crate::model::limits::{Allowance, Excess, Limits, Venue};
use crate::model::source::{Language, Source};
use crate::run::{Job, Launch, Scheduling, Workspace};
use headers::Headers;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use toolchain::Toolchain;

/// About what starting a sandbox takes.
const STARTING: Duration = Duration::from_millis(20);
/// Time for an antivirus to let go of a new file.
const SCAN: Duration = Duration::from_millis(300);
/// With less free than this, a compile that blames no line may have filled the disk.
const ROOM_TO_COMPILE: u64 = 32 * MEBIBYTE;

pub struct Program {
	pub language: Language,
	pub launch: Launch,
	/// Its standard is the one under which it compiled.
	pub recipe: Recipe,
	pub warnings: Vec<Diagnostic>,
	/// If only C++98 compiles it, what a newer standard says.
	pub refusal: Option<Diagnostic>,
	/// The compile's time on the clock over its time on the processor, which shows how busy the machine is.
	pub slowness: f64,
	_folder: Scratch,
}

pub enum Build {
	Ready(Box<Program>),
	Failed(BuildError),
}

#[derive(Clone)]
pub enum BuildError {
	SourceTooLong,
	CompilerStopped(Excess),
	Errors(Vec<Diagnostic>),
	/// The compiler succeeded each time, but its product was gone. An antivirus does that.
	ProgramRemoved,
}

stored! { enum BuildError { SourceTooLong, CompilerStopped(excess), Errors(errors), ProgramRemoved } }

impl BuildError {
	/// An error that blames neither a line nor a missing definition may yet be the machine's.
	pub fn is_certain(&self) -> bool {
		match self {
			BuildError::SourceTooLong => true,
			BuildError::CompilerStopped(excess) => matches!(excess, Excess::Cpu | Excess::Memory | Excess::Output),
			BuildError::Errors(errors) => {
				errors.iter().any(|error| error.line.is_some() || error.text.starts_with("undef"))
			}
			BuildError::ProgramRemoved => false,
		}
	}

	/// What two compiles have in common if they failed alike.
	fn first_error(&self) -> Option<(Option<usize>, &str)> {
		match self {
			BuildError::Errors(errors) if self.is_certain() => Some((errors[0].line, &errors[0].text)),
			_ => None,
		}
	}
}

pub struct Builder<'a> {
	workspace: &'a Workspace,
	toolchains: Mutex<BTreeMap<Language, Arc<Toolchain>>>,
	headers: Headers,
	programs: usize,
}

/// The conditions of one compile.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Conditions {
	/// With a precompiled header, if there is one.
	Fast,
	Plain,
	/// Plain, and with nothing else running.
	Alone,
}

impl<'a> Builder<'a> {
	/// `programs` is how many are to be built, which tells whether precompiled headers can pay.
	pub fn new(workspace: &'a Workspace, programs: usize) -> Builder<'a> {
		Builder { workspace, toolchains: Mutex::default(), headers: Headers::for_programs(programs), programs }
	}

	/// How many compilers one program may keep busy: those cores that other programs do not need.
	pub fn threads_for_each(&self) -> usize {
		(std::thread::available_parallelism().map_or(1, usize::from) / self.programs.max(1)).max(1)
	}

	/// Changes whenever the language's compiler does. Is an error if there is none.
	pub fn identity(&self, language: Language) -> Result<Digest> {
		Ok(self.toolchain(language)?.identity)
	}

	fn toolchain(&self, language: Language) -> Result<Arc<Toolchain>> {
		let mut known = locked(&self.toolchains);
		let found = known
			.get(&language)
			.cloned()
			.map_or_else(|| toolchain::find(language, self.workspace).map(Arc::new), Ok)?;
		Ok(known.entry(language).or_insert(found).clone())
	}

	/// Tries each standard in turn. If all fail, the errors are those of the one that found the fewest.
	pub fn build(&self, source: &Source, recipe: &Recipe) -> Result<Build> {
		if source.bytes.is_none() {
			return Ok(Build::Failed(BuildError::SourceTooLong));
		}
		let mut failures = Vec::new();
		let recipes = recipe.under_each_standard(&*self.toolchain(source.language)?);
		for recipe in &recipes {
			match self.compile(source, recipe, Conditions::Fast)? {
				Build::Failed(build_error) => failures.push(build_error),
				Build::Ready(mut program) => {
					program.refusal = recipe.is_oldest().then(|| first_error_among(failures)).flatten();
					return Ok(Build::Ready(program));
				}
			}
			if let Some(BuildError::CompilerStopped(_)) = failures.last() {
				break;
			}
		}
		if recipe.profile == Profile::Marks {
			if let Some(program) = self.try_again(source, &recipes, &mut failures)? {
				return Ok(Build::Ready(program));
			}
		}
		// The oldest standard's errors would only mislead.
		if recipes.len() > 1 && recipes[failures.len() - 1].is_oldest() {
			failures.pop();
		}
		let build_error = most_telling(failures);
		if recipe.profile == Profile::Marks && !matches!(build_error, BuildError::CompilerStopped(_)) {
			self.ensure_toolchain_works(source.language, &recipes[0], &build_error)?;
		}
		Ok(Build::Failed(build_error))
	}

	/// For a teacher's executable, which must lie where the sandbox shows it.
	pub fn ready_made(&self, content: &[u8]) -> Result<Program> {
		let (language, folder) = (Language::Cpp, self.workspace.folder()?);
		let file = folder.write_executable(&recipe::product(language), content)?;
		let launch = Launch::default().with([file]).reading(folder.path()).distrusted();
		let recipe = Recipe::for_marks(Venue::Offline, Allowance::USUAL);
		Ok(Program { language, launch, recipe, warnings: Vec::new(), refusal: None, slowness: 1.0, _folder: folder })
	}

	/// Repeats each failed compile in plainer conditions, until two compiles agree on an error in the source.
	fn try_again(
		&self,
		source: &Source,
		recipes: &[Recipe],
		failures: &mut [BuildError],
	) -> Result<Option<Box<Program>>> {
		for at in 0..failures.len() {
			let is_repeated = |failures: &[BuildError], other: &BuildError| {
				other.first_error().is_some() && other.first_error() == failures[at].first_error()
			};
			let had_header = self.headers.may_serve(source);
			let mut witnesses = (0..failures.len()).filter(|&other| other < at || (other > at && !had_header));
			let is_stopped = matches!(failures[at], BuildError::CompilerStopped(_)) && failures[at].is_certain();
			if (is_stopped && !had_header) || witnesses.any(|other| is_repeated(failures, &failures[other])) {
				continue;
			}
			for conditions in [Conditions::Plain, Conditions::Alone] {
				let again = match self.compile(source, &recipes[at], conditions)? {
					Build::Ready(program) => return Ok(Some(program)),
					Build::Failed(again) => again,
				};
				let is_settled = is_repeated(failures, &again) || (is_stopped && again.is_certain());
				failures[at] = again;
				if is_settled {
					break;
				}
			}
		}
		Ok(None)
	}

	fn compile(&self, source: &Source, recipe: &Recipe, conditions: Conditions) -> Result<Build> {
		let (language, toolchain) = (source.language, self.toolchain(source.language)?);
		let mut launch = toolchain.compiler.clone().with(recipe.options(language));
		let mut job = Job::within(Limits::TOOL)
			.with(recipe.files(&toolchain))
			.given(&language.main_file(), source.bytes.as_deref().unwrap_or_default());
		job.files.extend(recipe.headers.iter().map(|header| (header.name.clone(), header.text.as_bytes())));
		if conditions == Conditions::Alone {
			std::thread::sleep(SCAN);
			job.scheduling = Scheduling::Alone;
		} else if conditions == Conditions::Fast {
			if let Some(folder) = self.headers.precompiled(self.workspace, source, &launch)? {
				launch = launch.with(["-I".as_ref(), folder.as_path()]).reading(&folder);
			}
		}
		let mut runner = self.workspace.runner(launch)?;
		let started = Instant::now();
		let finished = runner.run(&job)?;
		let slowness = started.elapsed().as_secs_f64() / (finished.ending.cpu + STARTING).as_secs_f64();
		let diagnostics = diagnostics::read(&finished.stderr, language);
		if !finished.ending.succeeded() {
			let wrote_too_much = finished.stderr.contains(diagnostics::FILE_TOO_LARGE).then_some(Excess::Output);
			let errors = || BuildError::Errors(diagnostics::errors(diagnostics, &finished.stderr));
			return Ok(Build::Failed(
				finished.ending.excess.or(wrote_too_much).map_or_else(errors, BuildError::CompilerStopped),
			));
		}
		let (name, folder) = (recipe::product(language), self.workspace.folder()?);
		if runner.file(&name).map_or(true, |made| files::rename(&made, &folder.path().join(name)).is_err()) {
			return Ok(Build::Failed(BuildError::ProgramRemoved));
		}
		let launch = self.launch(language, recipe, &folder)?;
		let program = Program {
			language,
			launch,
			recipe: recipe.clone(),
			warnings: diagnostics,
			refusal: None,
			slowness,
			_folder: folder,
		};
		Ok(Build::Ready(Box::new(program)))
	}

	fn launch(&self, language: Language, recipe: &Recipe, folder: &Scratch) -> Result<Launch> {
		// Under Landlock the linker may not change a file's mode.
		let file = folder.made_executable(&recipe::product(language));
		let mut launch = self.toolchain(language)?.launch(&file).reading(folder.path()).distrusted();
		if recipe.venue == Venue::Online {
			launch = launch.setting(recipe::ONLINE_JUDGE, "1");
		}
		if recipe.profile == Profile::Sanitized {
			launch = launch.setting("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:allocator_may_return_null=1");
		}
		Ok(launch)
	}

	/// If even an empty program crashes, as it may in a sandbox that its language cannot bear, no pupil is to blame.
	pub fn ensure_programs_run(&self, like: &Program) -> Result<()> {
		let empty = empty_program(like.language, "stdio.h");
		if let Build::Ready(program) = self.compile(&empty, &like.recipe, Conditions::Plain)? {
			let finished = self.workspace.runner(program.launch.clone())?.run(&Job::within(Limits::TOOL))?;
			if !finished.ending.succeeded() {
				return Err(errors::cannot_run(like.language.name(), text::excerpt(&finished.stderr, 2)));
			}
		}
		Ok(())
	}

	/// A compiler that rejects even an empty program is the teacher's problem, not the pupil's.
	/// So is one that lacks a header which every judge has.
	fn ensure_toolchain_works(&self, language: Language, recipe: &Recipe, build_error: &BuildError) -> Result<()> {
		if !build_error.is_certain() && !self.workspace.has_room_for(ROOM_TO_COMPILE) {
			return Err(self.workspace.disk_full());
		}
		let said = build_error.first_error().map_or("", |(_, text)| text);
		let header = headers::USUAL.into_iter().find(|header| language == Language::Cpp && said.contains(header));
		let empty = empty_program(language, header.unwrap_or("stdio.h"));
		if let Build::Ready(_) = self.compile(&empty, recipe, Conditions::Plain)? {
			return Ok(());
		}
		match self.compile(&empty, recipe, Conditions::Alone)? {
			Build::Ready(_) => Ok(()),
			Build::Failed(BuildError::Errors(said)) => {
				Err(errors::broken_compiler(language.name(), text::excerpt(&said[0].text, 1)))
			}
			Build::Failed(_) => Err(errors::broken_compiler(language.name(), errors::program_removed())),
		}
	}
}

fn empty_program(language: Language, header: &str) -> Source {
	let text = match language {
		Language::Python => String::new(),
		Language::Rust => "fn main() {}\n".to_string(),
		_ => format!("#include <{header}>\nint main(void) {{ return 0; }}\n"),
	};
	Source::new(language, text)
}

/// Of one refusal for each standard, that with the fewest errors. A standard that the compiler does not know gives
/// one error, which is on no line.
fn most_telling(mut failures: Vec<BuildError>) -> BuildError {
	let count = |build_error: &BuildError| match build_error {
		BuildError::Errors(errors) if build_error.is_certain() => errors.len(),
		BuildError::Errors(_) => usize::MAX,
		_ => 0,
	};
	failures.sort_by_key(count);
	failures.remove(0)
}

fn first_error_among(failures: Vec<BuildError>) -> Option<Diagnostic> {
	match failures.into_iter().next()? {
		BuildError::Errors(errors) => errors.into_iter().next(),
		_ => None,
	}
}

/// The errors that the machine's usual compiler gives, or else its warnings.
#[cfg(all(test, target_os = "linux"))]
pub fn diagnostics_of(source: &Source) -> Vec<Diagnostic> {
	let (language, folder) = (source.language, Scratch::root().unwrap());
	folder.write(&language.main_file(), source.text.as_bytes()).unwrap();
	let mut command = std::process::Command::new(match language {
		Language::Cpp => "g++",
		Language::C => "gcc",
		Language::Python => "python3",
		Language::Rust => "rustc",
	});
	let options = Recipe::for_marks(Venue::Online, Allowance::USUAL).options(language);
	match language {
		Language::Python => command.args(["-c", recipe::PYTHON_CHECK]),
		_ => command.args(options).arg(language.main_file()),
	};
	let output = command.current_dir(folder.path()).env("LC_ALL", "C").output().unwrap();
	let said = text::decode(&output.stderr);
	let diagnostics = diagnostics::read(&said, language);
	if output.status.success() {
		return diagnostics;
	}
	diagnostics::errors(diagnostics, &said)
}
