//! The command line.

use crate::base::{messages, system, text};
use crate::intake::names;
use crate::marking::Allowance;
use crate::problems::{Problem, PROBLEMS};
use crate::run::process::MEBIBYTE;
use crate::Result;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
	Check,
	Class,
	Hunt,
	Help,
	Version,
}

pub struct Options {
	pub command: Command,
	/// The program, or the class's folder.
	pub target: PathBuf,
	pub problems: Vec<&'static Problem>,
	pub allowance: Allowance,
	pub cases: Option<PathBuf>,
	pub csv: Option<PathBuf>,
	pub feedback: Option<PathBuf>,
	pub save: Option<PathBuf>,
	pub jobs: usize,
	pub seed: u64,
	pub unconfined: bool,
}

const COMMANDS: [(&str, Command); 4] =
	[("check", Command::Check), ("class", Command::Class), ("hunt", Command::Hunt), ("help", Command::Help)];

/// Each option, and the commands that take it.
const FLAGS: [(&str, &str); 11] = [
	("--problem", "check class hunt"),
	("--time-limit", "check class hunt"),
	("--memory-limit", "check class hunt"),
	("--lang", "check class hunt help"),
	("--unconfined", "check class hunt"),
	("--cases", "check class"),
	("--csv", "class"),
	("--feedback", "class"),
	("--jobs", "class"),
	("--seed", "hunt"),
	("--save", "hunt"),
];

/// The words of a command line, sorted but not yet understood.
#[derive(Default)]
struct Words {
	plain: Vec<OsString>,
	flags: Vec<(String, Option<OsString>)>,
}

pub fn parse(arguments: Vec<OsString>) -> Result<Options> {
	let Words { plain, flags } = sort(arguments);
	// The language comes first, so that even a complaint about another option is in it.
	messages::speak_chinese(locale_is_chinese());
	let mut options = Options::default();
	flags.iter().filter(|(flag, _)| flag == "--lang").try_for_each(|(flag, value)| options.set(flag, value))?;
	let has = |wanted: [&str; 2]| flags.iter().any(|(flag, _)| wanted.contains(&flag.as_str()));
	if has(["--help", "-h"]) {
		return Ok(Options { command: Command::Help, ..options });
	}
	if has(["--version", "-V"]) {
		return Ok(Options { command: Command::Version, ..options });
	}
	let name = text::name(plain.first().ok_or_else(|| format!("{}\n\n{}", messages::no_command(), messages::help()))?);
	let known = COMMANDS.iter().find(|(known, _)| *known == name);
	options.command =
		known.ok_or_else(|| unknown(messages::command(), &name, COMMANDS.map(|(name, _)| name).to_vec()))?.1;
	for (flag, value) in &flags {
		check_flag(flag, &name)?;
		options.set(flag, value)?;
	}
	options.target = match &plain[1..] {
		_ if options.command == Command::Help => PathBuf::new(),
		[target] => target.into(),
		[] => return Err(messages::no_target(name)),
		[_, surplus, ..] => return Err(messages::surplus_argument(text::path(surplus))),
	};
	if options.command != Command::Class && options.problems.len() > 1 {
		return Err(messages::one_problem_only(name));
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
			Some((flag, value)) => words.flags.push((flag.to_string(), Some(value.into()))),
			None => {
				let takes_value = name != "--unconfined" && FLAGS.iter().any(|(flag, _)| *flag == name);
				words.flags.push((name, rest.next_if(|next| takes_value && !text::name(next).starts_with("--"))));
			}
		}
	}
	words
}

fn check_flag(flag: &str, command: &str) -> Result<()> {
	match FLAGS.iter().find(|(known, _)| *known == flag) {
		Some((_, commands)) if commands.contains(command) => Ok(()),
		Some((_, commands)) => Err(messages::wrong_command(flag, commands.replace(' ', ", "))),
		None => {
			let taken = FLAGS.iter().filter(|(_, commands)| commands.contains(command));
			Err(unknown(messages::option(), flag, taken.map(|(flag, _)| *flag).collect()))
		}
	}
}

impl Default for Options {
	fn default() -> Options {
		Options {
			command: Command::Help,
			target: PathBuf::new(),
			problems: Vec::new(),
			allowance: Allowance { time: Duration::from_secs(2), memory: 256 * MEBIBYTE },
			cases: None,
			csv: None,
			feedback: None,
			save: None,
			jobs: std::thread::available_parallelism().map_or(1, usize::from),
			seed: 1,
			unconfined: false,
		}
	}
}

impl Options {
	fn set(&mut self, flag: &str, value: &Option<OsString>) -> Result<()> {
		if flag == "--unconfined" {
			self.unconfined = true;
			return value.as_ref().map_or(Ok(()), |value| Err(messages::surplus_argument(text::path(value))));
		}
		let value = value.as_ref().filter(|value| !value.is_empty()).ok_or_else(|| messages::no_value(flag))?;
		let word = text::printable(&text::name(value));
		let bad = |expected: String| messages::bad_value(flag, expected, &word);
		match flag {
			"--problem" => self.add_problem(&word)?,
			"--time-limit" => self.allowance.time = time(&word).ok_or_else(|| bad(messages::a_time()))?,
			"--memory-limit" => self.allowance.memory = memory(&word).ok_or_else(|| bad(messages::a_size()))?,
			"--jobs" => {
				self.jobs = word
					.parse()
					.ok()
					.filter(|jobs| (1..=256).contains(jobs))
					.ok_or_else(|| bad(messages::a_job_count()))?
			}
			"--seed" => self.seed = word.parse().map_err(|_| bad(messages::a_whole_number()))?,
			"--lang" if word == "en" || word == "zh" => messages::speak_chinese(word == "zh"),
			"--lang" => return Err(bad(messages::a_language())),
			"--cases" => self.cases = Some(value.into()),
			"--csv" => self.csv = Some(value.into()),
			"--feedback" => self.feedback = Some(value.into()),
			_ => self.save = Some(value.into()),
		}
		Ok(())
	}

	fn add_problem(&mut self, name: &str) -> Result<()> {
		let known = || PROBLEMS.iter().map(|problem| problem.name).collect();
		let problem = names::exactly(name).ok_or_else(|| unknown(messages::problem(), name, known()))?;
		if self.problems.iter().all(|chosen| chosen.name != problem.name) {
			self.problems.push(problem);
		}
		Ok(())
	}
}

fn time(word: &str) -> Option<Duration> {
	let seconds = quantity(word, &[("", 1.0), ("s", 1.0), ("ms", 0.001)])?;
	(0.01..=600.0).contains(&seconds).then(|| Duration::from_secs_f64(seconds))
}

fn memory(word: &str) -> Option<u64> {
	let units = [("", 1.0), ("m", 1.0), ("mb", 1.0), ("mib", 1.0), ("g", 1024.0), ("gb", 1024.0), ("gib", 1024.0)];
	let mebibytes = quantity(word, &units)?;
	(16.0..=65536.0).contains(&mebibytes).then_some((mebibytes * MEBIBYTE as f64) as u64)
}

fn quantity(word: &str, units: &[(&str, f64)]) -> Option<f64> {
	let (number, unit) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
	Some(number.trim().parse::<f64>().ok()? * units.iter().find(|(name, _)| unit.eq_ignore_ascii_case(name))?.1)
}

fn locale_is_chinese() -> bool {
	let set = ["LC_ALL", "LC_MESSAGES", "LANG"]
		.into_iter()
		.find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
	set.map_or_else(system::speaks_chinese, |locale| locale.starts_with("zh"))
}

fn unknown(kind: String, word: &str, known: Vec<&str>) -> String {
	let nearest = known
		.iter()
		.min_by_key(|name| edits(word, name))
		.filter(|name| edits(word, name) <= 2 || name.starts_with(word));
	let suggestion = nearest.map(messages::did_you_mean).unwrap_or_default();
	messages::unknown(kind, text::shortened(word), suggestion, known.join(", "))
}

/// Levenshtein's distance.
fn edits(from: &str, to: &str) -> usize {
	let mut row: Vec<usize> = (0..=to.chars().count()).collect();
	for letter in from.chars() {
		let mut diagonal = row[0];
		row[0] += 1;
		for (at, other) in to.chars().enumerate() {
			let best = (diagonal + usize::from(letter != other)).min(row[at] + 1).min(row[at + 1] + 1);
			diagonal = std::mem::replace(&mut row[at + 1], best);
		}
	}
	row[row.len() - 1]
}
