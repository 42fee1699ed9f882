//! Turns a source into a program that can be run, or into the reason why not.

mod errors;
mod headers;
mod recipe;
mod remarks;
mod toolchain;

pub use recipe::{Profile, Recipe};
pub use remarks::{Remark, Severity};

use crate::base::digest::Digest;
use crate::base::scratch::Scratch;
use crate::base::{files, locked, text, Result};
use crate::model::limits::{Channel, Excess, Limits};
use crate::model::source::{Language, Source};
use crate::run::{Company, Finished, Job, Launch, Workshop};
use headers::Headers;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use toolchain::Toolchain;

/// About what starting a sandbox takes.
const STARTING: Duration = Duration::from_millis(20);

pub struct Program {
	pub language: Language,
	pub launch: Launch,
	/// Its standard is the one under which it compiled.
	pub recipe: Recipe,
	pub warnings: Vec<Remark>,
	/// The compile's time on the clock over its time on the processor, which shows how busy the machine is.
	pub slowness: f64,
	_folder: Scratch,
}

pub enum Build {
	Ready(Box<Program>),
	Failed(Refusal),
}

#[derive(Clone)]
pub enum Refusal {
	SourceTooLong,
	CompilerStopped(Excess),
	Errors(Vec<Remark>),
}

pub struct Builder<'a> {
	workshop: &'a Workshop,
	toolchains: Mutex<BTreeMap<Language, Arc<Toolchain>>>,
	headers: Headers,
	programs: usize,
}

/// A compiler's run, and the folder that holds the program if there is one.
struct Compiled {
	finished: Finished,
	product: Option<Scratch>,
	slowness: f64,
}

impl<'a> Builder<'a> {
	/// `programs` is how many are to be built, which tells whether precompiled headers can pay.
	pub fn new(workshop: &'a Workshop, programs: usize) -> Builder<'a> {
		Builder { workshop, toolchains: Mutex::default(), headers: Headers::for_programs(programs), programs }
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
		let found =
			known.get(&language).cloned().map_or_else(|| toolchain::find(language, self.workshop).map(Arc::new), Ok)?;
		Ok(known.entry(language).or_insert(found).clone())
	}

	/// Tries each standard in turn. If all fail, the errors are those of the one that found the fewest.
	pub fn build(&self, source: &Source, recipe: &Recipe) -> Result<Build> {
		if source.bytes.is_none() {
			return Ok(Build::Failed(Refusal::SourceTooLong));
		}
		let mut objections: Vec<Vec<Remark>> = Vec::new();
		for recipe in recipe.under_each_standard(&*self.toolchain(source.language)?) {
			let Compiled { finished, product, slowness } = self.compile_soundly(source, &recipe)?;
			let remarks = remarks::read(&finished.stderr, source.language);
			let wrote_too_much = finished.stderr.contains(remarks::FILE_TOO_LARGE).then_some(Excess::Output);
			match (product, finished.ending.excess.or(wrote_too_much)) {
				(Some(folder), _) => {
					let (language, launch) = (source.language, self.launch(source.language, &recipe, &folder)?);
					return Ok(Build::Ready(Box::new(Program {
						language,
						launch,
						recipe,
						warnings: remarks,
						slowness,
						_folder: folder,
					})));
				}
				(None, Some(excess)) => return Ok(Build::Failed(Refusal::CompilerStopped(excess))),
				(None, None) => objections.push(remarks::errors(remarks, &finished.stderr)),
			}
		}
		// A standard that the compiler does not know gives one error, which is on no line.
		let has_line = |errors: &Vec<Remark>| errors.iter().any(|error| error.line.is_some());
		let newer = objections.split_off(1).into_iter().filter(has_line);
		let errors = objections.into_iter().chain(newer).min_by_key(Vec::len).unwrap_or_default();
		if recipe.profile == Profile::Marks {
			self.ensure_toolchain_works(source.language, recipe, &errors)?;
		}
		Ok(Build::Failed(Refusal::Errors(errors)))
	}

	fn compile_soundly(&self, source: &Source, recipe: &Recipe) -> Result<Compiled> {
		let mut compiled = self.compile(source, recipe, Company::Shared)?;
		if compiled.fault_of_the_machine().is_some() {
			compiled = self.compile(source, recipe, Company::Alone)?;
		}
		match compiled.fault_of_the_machine().filter(|_| recipe.profile == Profile::Marks) {
			Some(line) if line.contains(remarks::NO_SPACE) => Err(self.workshop.disk_full()),
			Some(line) => Err(errors::compiler_hindered(text::printable(&source.name), text::shortened(line))),
			None => Ok(compiled),
		}
	}

	fn compile(&self, source: &Source, recipe: &Recipe, company: Company) -> Result<Compiled> {
		let (language, toolchain) = (source.language, self.toolchain(source.language)?);
		let mut launch = toolchain.compiler.clone().with(recipe.options(language));
		if let Some(folder) = self.headers.precompiled(self.workshop, source, &launch)? {
			launch = launch.with(["-I".as_ref(), folder.as_path()]).reading(&folder);
		}
		let mut job = Job { company, ..Job::within(Limits::TOOL) }
			.with(recipe.files(&toolchain))
			.given(&language.main_file(), source.bytes.as_deref().unwrap_or_default());
		job.files.extend(recipe.headers.iter().map(|header| (header.name.clone(), header.text.as_bytes())));
		let mut runner = self.workshop.runner(launch)?;
		let started = Instant::now();
		let finished = runner.run(&job)?;
		let slowness = started.elapsed().as_secs_f64() / (finished.ending.cpu + STARTING).as_secs_f64();
		let name = recipe::product(language);
		let product = match runner.file(&name).filter(|_| finished.ending.succeeded()) {
			Some(made) => {
				let folder = self.workshop.folder()?;
				std::fs::rename(&made, folder.path().join(name)).map_err(|error| files::unwritable(made, &error))?;
				Some(folder)
			}
			None => None,
		};
		Ok(Compiled { finished, product, slowness })
	}

	fn launch(&self, language: Language, recipe: &Recipe, folder: &Scratch) -> Result<Launch> {
		let file = folder.path().join(recipe::product(language));
		let mut launch = self.toolchain(language)?.launch(&file).reading(folder.path());
		if recipe.channel == Channel::Standard {
			launch = launch.setting(recipe::ONLINE_JUDGE, "1");
		}
		if recipe.profile == Profile::Sanitized {
			launch = launch.setting("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:allocator_may_return_null=1");
		}
		Ok(launch)
	}

	/// A compiler that rejects even an empty program is the teacher's problem, not the pupil's.
	/// So is one that lacks a header which every judge has.
	fn ensure_toolchain_works(&self, language: Language, recipe: &Recipe, errors: &[Remark]) -> Result<()> {
		let is_missed =
			|header: &&str| language == Language::Cpp && errors.iter().any(|error| error.text.contains(header));
		let empty = match (language, headers::USUAL.into_iter().find(is_missed)) {
			(Language::Cpp | Language::C, header) => {
				format!("#include <{}>\nint main(void) {{ return 0; }}\n", header.unwrap_or("stdio.h"))
			}
			(Language::Python, _) => String::new(),
			(Language::Rust, _) => "fn main() {}\n".to_string(),
		};
		let recipe = &recipe.under_each_standard(&*self.toolchain(language)?)[0];
		match self.compile_soundly(&Source::new(language, empty), recipe)? {
			Compiled { product: Some(_), .. } => Ok(()),
			Compiled { finished, .. } => {
				Err(errors::broken_compiler(language.name(), text::excerpt(&finished.stderr, 5)))
			}
		}
	}
}

impl Compiled {
	fn fault_of_the_machine(&self) -> Option<&str> {
		let has_failed = self.product.is_none() && self.finished.ending.excess.is_none();
		remarks::fault_of_the_machine(&self.finished.stderr).filter(|_| has_failed)
	}
}
