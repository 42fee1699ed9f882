//! The command line.

use super::help;
use crate::base::{console, messages, output_file, system, text, Result};
use crate::history::History;
use crate::intake;
use crate::marking::{self, CacheMode};
use crate::problems::settings::{self, a_count, bad_value, FileIo};
use crate::problems::{ProblemTable, Request};
use crate::report::Edits;
use crate::run::Confinement;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

const JOBS: RangeInclusive<usize> = 1..=256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
	Check,
	Class,
	Hunt,
	Data,
	Export,
	Term,
	/// Only a path was given.
	Obvious,
	Help,
	Version,
}

use Command::{Check, Class, Data, Export, Help, Hunt, Obvious, Term};

#[derive(Clone)]
pub struct Options {
	pub command: Command,
	/// The program, or the class's folder or archive.
	pub target: PathBuf,
	pub problems: Request,
	pub roster: Option<PathBuf>,
	pub csv: Option<PathBuf>,
	pub files: Option<PathBuf>,
	pub settings: Option<PathBuf>,
	pub html: Option<PathBuf>,
	pub feedback: Option<PathBuf>,
	pub ranking: Option<PathBuf>,
	pub is_ranking_asked_for: bool,
	pub record: Option<PathBuf>,
	pub save: Option<PathBuf>,
	pub format: Option<String>,
	pub to: Option<PathBuf>,
	pub jobs: usize,
	pub seed: u64,
	pub cache_mode: CacheMode,
	pub edits: Edits,
	unconfined: bool,
	/// The names of those that were given.
	flags: Vec<String>,
}

const COMMANDS: [(&str, Command); 7] = [
	("check", Check),
	("class", Class),
	("hunt", Hunt),
	("data", Data),
	("export", Export),
	("term", Term),
	("help", Help),
];

/// Each option, and the commands that take it.
const VALUED: [(&str, &[Command]); 18] = [
	("--problem", &[Check, Class, Hunt, Data, Export]),
	("--cases", &[Check, Class, Hunt, Export]),
	("--time-limit", &[Check, Class, Hunt, Data, Export]),
	("--memory-limit", &[Check, Class, Hunt, Data, Export]),
	("--lang", &[Check, Class, Hunt, Data, Export, Term, Help]),
	("--settings", &[Check, Class, Hunt, Data, Export]),
	("--html", &[Check, Class, Hunt, Term]),
	("--files", &[Class]),
	("--roster", &[Class, Term]),
	("--csv", &[Class, Term]),
	("--feedback", &[Class, Term]),
	("--ranking", &[Class]),
	("--record", &[Class]),
	("--jobs", &[Class, Data]),
	("--seed", &[Hunt]),
	("--save", &[Hunt]),
	("--format", &[Export]),
	("--to", &[Export]),
];
const SWITCHES: [(&str, &[Command]); 4] = [
	("--file-io", &[Check, Class, Hunt, Data, Export]),
	("--unconfined", &[Check, Class, Hunt, Data, Export]),
	("--reveal", &[Check, Class, Hunt]),
	("--fresh", &[Check, Class, Hunt, Data]),
];

messages! {
	command() "command" "命令"
	option() "option" "选项"
	no_command() "no command given" "没有指定命令"
	no_target(command) "judge {command} needs a path; see judge --help" "judge {command} 后面需要一个路径，请参看 judge --help"
	surplus_argument(word)
		"unexpected argument '{word}'; a name with spaces needs quotes, and each problem its own --problem"
		"多余的参数“{word}”；名字里有空格时请加引号，每道题前面都要写 --problem"
	wrong_command(flag, commands) "{flag} goes only with: {commands}" "{flag} 只能用于：{commands}"
	not_used(reason) "{reason}; it is not used here" "{reason}；这次没有使用它"
	no_value(flag) "{flag} needs a value" "{flag} 后面需要一个值"
	a_whole_number() "a whole number" "非负整数"
	a_language() "en or zh" " en 或 zh"
}

struct Flag {
	name: String,
	value: Option<OsString>,
}

/// The words of a command line, sorted but not yet understood.
#[derive(Default)]
struct Words {
	plain: Vec<OsString>,
	flags: Vec<Flag>,
}

pub fn parse(arguments: Vec<OsString>) -> Result<Options> {
	let Words { plain, flags } = sort(arguments);
	// The language comes first, so that even a complaint about another option is in it.
	messages::speak_chinese(locale_is_chinese());
	let mut options = Options::default();
	flags.iter().filter(|flag| flag.name == "--lang").try_for_each(|flag| options.set(flag))?;
	let has = |wanted: [&str; 2]| flags.iter().any(|flag| wanted.contains(&flag.name.as_str()));
	if has(["--help", "-h"]) {
		return Ok(Options { command: Help, ..options });
	}
	if has(["--version", "-V"]) {
		return Ok(Options { command: Command::Version, ..options });
	}
	let first = plain.first().ok_or_else(|| format!("{}\n\n{}", no_command(), help::text()))?;
	options.command = command_called(first)?;
	for flag in &flags {
		check_flag(&flag.name, options.command)?;
		options.set(flag)?;
		options.flags.push(flag.name.clone());
	}
	let operands = &plain[usize::from(options.command != Obvious)..];
	match (options.command, operands) {
		(Help, _) => {}
		(Export, names) => options.problems.names.extend(names.iter().map(|name| text::name(name))),
		(_, [target]) => options.target = target.into(),
		(_, []) => return Err(no_target(text::name(first))),
		(_, [_, surplus, ..]) => return Err(surplus_argument(text::path(surplus))),
	}
	Ok(options)
}

fn sort(arguments: Vec<OsString>) -> Words {
	let (mut words, mut rest) = (Words::default(), arguments.into_iter().peekable());
	while let Some(argument) = rest.next() {
		let name = text::name(&argument);
		match name.split_once('=') {
			_ if name == "--" => words.plain.extend(rest.by_ref()),
			_ if !name.starts_with('-') => words.plain.push(argument),
			Some((name, value)) => words.flags.push(Flag { name: name.into(), value: Some(value.into()) }),
			None => {
				let takes_value = VALUED.iter().any(|(flag, _)| *flag == name);
				let value = rest.next_if(|next| takes_value && !text::name(next).starts_with("--"));
				words.flags.push(Flag { name, value });
			}
		}
	}
	words
}

/// A word that is no command is a path, unless it could only be a slip for one.
fn command_called(word: &OsString) -> Result<Command> {
	let name = text::name(word);
	match COMMANDS.iter().find(|(known, _)| *known == name) {
		Some(&(_, command)) => Ok(command),
		None if Path::new(word).exists() || !name.bytes().all(|byte| byte.is_ascii_alphabetic()) => Ok(Obvious),
		None => Err(text::unknown(command(), &name, &COMMANDS.map(|(name, _)| name))),
	}
}

fn check_flag(flag: &str, command: Command) -> Result<()> {
	let command = if command == Obvious { Class } else { command };
	let all = || VALUED.iter().chain(&SWITCHES);
	match all().find(|(known, _)| *known == flag) {
		Some((_, commands)) if commands.contains(&command) => Ok(()),
		Some((_, commands)) => {
			let takers = COMMANDS.iter().filter(|(_, command)| commands.contains(command)).map(|(name, _)| *name);
			Err(wrong_command(flag, takers.collect::<Vec<_>>().join(", ")))
		}
		None => {
			let taken = all().filter(|(_, commands)| commands.contains(&command)).map(|(flag, _)| *flag);
			Err(text::unknown(option(), flag, &taken.collect::<Vec<_>>()))
		}
	}
}

impl Default for Options {
	fn default() -> Options {
		Options {
			command: Help,
			target: PathBuf::new(),
			problems: Request::default(),
			files: None,
			settings: None,
			html: None,
			roster: None,
			csv: None,
			feedback: None,
			ranking: None,
			is_ranking_asked_for: false,
			record: None,
			save: None,
			format: None,
			to: None,
			jobs: std::thread::available_parallelism().map_or(1, usize::from),
			seed: 1,
			cache_mode: CacheMode::Reuse,
			edits: Edits::Hidden,
			unconfined: false,
			flags: Vec::new(),
		}
	}
}

impl Options {
	/// Hides from programs all that the command line names, and what is remembered.
	pub fn confinement(&self) -> Confinement {
		let hidden = self
			.named_paths()
			.cloned()
			.chain(marking::cache_folder())
			.chain(self.history())
			.chain([self.target.clone()]);
		if self.unconfined {
			Confinement::None
		} else {
			Confinement::Hiding(hidden.collect())
		}
	}

	/// A bare path takes the options of `class`, and may then turn out to need another command.
	pub fn warn_of_flags_not_for(&self, command: Command) {
		for fault in self.flags.iter().filter_map(|flag| check_flag(flag, command).err()) {
			console::warn(&not_used(fault));
		}
	}

	pub fn named_paths(&self) -> impl Iterator<Item = &PathBuf> {
		let read = [&self.problems.cases, &self.roster, &self.files, &self.settings, &self.record];
		read.into_iter().chain([&self.csv, &self.feedback, &self.html, &self.ranking]).flatten()
	}

	pub fn problem_table(&self) -> Result<Option<ProblemTable>> {
		self.settings.as_deref().map(ProblemTable::open).transpose()
	}

	pub fn class_name(&self) -> String {
		name_of(&self.named_target())
	}

	/// The same place, by a path that ends in its name, as `.` does not.
	pub fn named_target(&self) -> PathBuf {
		match self.target.file_name() {
			Some(_) => self.target.components().collect(),
			None => self.target.canonicalize().unwrap_or_default(),
		}
	}

	/// A record that goes to a stream has none.
	pub fn history(&self) -> Option<PathBuf> {
		self.record.as_deref().filter(|record| !output_file::is_stream(record)).map(History::path_beside)
	}

	fn set(&mut self, Flag { name, value }: &Flag) -> Result<()> {
		match name.as_str() {
			"--unconfined" => self.unconfined = true,
			"--file-io" => self.problems.overrides.file = Some(FileIo::AfterProblem),
			"--fresh" => self.cache_mode = CacheMode::Fresh,
			"--reveal" => self.edits = Edits::Revealed,
			_ => {
				return self
					.assign(name, value.as_ref().filter(|value| !value.is_empty()).ok_or_else(|| no_value(name))?)
			}
		}
		value.as_ref().map_or(Ok(()), |value| Err(surplus_argument(text::path(value))))
	}

	fn assign(&mut self, flag: &str, value: &OsString) -> Result<()> {
		let (word, overrides) = (text::printable(&text::name(value)), &mut self.problems.overrides);
		let bad = |expected: String| bad_value(flag, expected, &word);
		match flag {
			"--problem" => self.problems.names.push(word),
			"--time-limit" => overrides.time = Some(settings::time(&word).map_err(bad)?),
			"--memory-limit" => overrides.memory = Some(settings::memory(&word).map_err(bad)?),
			"--jobs" => {
				let jobs = word.parse().ok().filter(|jobs| JOBS.contains(jobs));
				self.jobs = jobs.ok_or_else(|| bad(a_count(JOBS.start(), JOBS.end())))?
			}
			"--seed" => self.seed = word.parse().map_err(|_| bad(a_whole_number()))?,
			"--lang" if word == "en" || word == "zh" => messages::speak_chinese(word == "zh"),
			"--lang" => return Err(bad(a_language())),
			"--format" => self.format = Some(word),
			"--cases" => self.problems.cases = Some(value.into()),
			"--roster" => self.roster = Some(value.into()),
			"--files" => self.files = Some(value.into()),
			"--settings" => self.settings = Some(value.into()),
			"--html" => self.html = Some(value.into()),
			"--csv" => self.csv = Some(value.into()),
			"--feedback" => self.feedback = Some(value.into()),
			"--record" => self.record = Some(value.into()),
			"--ranking" => {
				self.ranking = Some(value.into());
				self.is_ranking_asked_for = true;
			}
			"--to" => self.to = Some(value.into()),
			_ => self.save = Some(value.into()),
		}
		Ok(())
	}
}

/// A folder's name may have a dot in it, as a date does. An archive's loses its extension.
fn name_of(target: &Path) -> String {
	let name = text::file_name(target);
	intake::archive_stem(&name).filter(|_| !target.is_dir()).unwrap_or(&name).to_string()
}

fn locale_is_chinese() -> bool {
	let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
		.into_iter()
		.find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
	set.map_or_else(system::speaks_chinese, |locale| locale.starts_with("zh"))
}
