//! What a problem's own files state. Single lines are read; no format is parsed.

use super::errors;
use super::settings::{self, Overrides};
use crate::base::{files, text, Result};
use std::path::PathBuf;

const CONFIGURATIONS: &str =
	"config.yaml config.yml problem.yaml testdata.yaml domjudge-problem.ini .timelimit problem.xml input.name";

#[derive(Default)]
pub struct Stated {
	pub overrides: Overrides,
	/// What is stated and not applied.
	pub cautions: Vec<String>,
	/// A file that asks for a checker, and the kind that it asks for.
	pub checker: Option<(PathBuf, String)>,
}

/// Where two files state the same thing, the earlier one wins.
pub fn read(paths: &[PathBuf]) -> Result<Stated> {
	let mut stated = Stated::default();
	for path in paths {
		let file = text::file_name(path).to_lowercase();
		if !CONFIGURATIONS.split(' ').any(|known| known == file) {
			continue;
		}
		let mut unapplied = Vec::new();
		for line in text::clean(&files::read(path)?).lines() {
			let (key, value) = key_and_value(&file, line);
			let is_top = !line.starts_with([' ', '\t', '-']);
			if let Err(expected) = stated.take(&file, &key, value, is_top) {
				let fault = settings::bad_value(&key, expected, text::shortened(value));
				stated.cautions.push(errors::not_read(text::path(path), fault));
			}
			let checker = kind_of_checker(&key, value).filter(|_| is_top).map(|kind| (path.clone(), kind));
			stated.checker = stated.checker.or(checker);
			unapplied.extend(not_applied(&file, &key, value, is_top).filter(|what| !unapplied.contains(what)));
		}
		stated.cautions.extend(unapplied.iter().map(|what| errors::not_applied(text::path(path), what)));
	}
	Ok(stated)
}

/// Of `key: value`, `key = value` or `<key>value</key>`. A file of one value has its own name for a key.
fn key_and_value<'a>(file: &str, line: &'a str) -> (String, &'a str) {
	let line = line.split('#').next().unwrap_or(line).trim().trim_start_matches(['-', '<', ' ']);
	let (key, value) = match file {
		".timelimit" | "input.name" if !line.is_empty() => (file, line),
		"problem.xml" => line.split_once(['>', ' ']).unwrap_or((line, "")),
		_ => line.split_once([':', '=']).unwrap_or((line, "")),
	};
	(text::folded(key), value.split('<').next().unwrap_or(value).trim().trim_matches(&['"', '\''][..]))
}

impl Stated {
	fn take(&mut self, file: &str, key: &str, value: &str, is_top: bool) -> Result<()> {
		let Overrides { time, memory, file: file_io, .. } = &mut self.overrides;
		let is_hydro = file.starts_with("config.") && is_top;
		match (file, key) {
			_ if value.is_empty() || value == "null" => {}
			("problem.xml", "timelimit") => drop(time.get_or_insert(settings::time(&format!("{value}ms"))?)),
			("problem.xml", "memorylimit") => {
				let kibibytes = value.parse::<u64>().unwrap_or(0) / 1024;
				memory.get_or_insert(settings::memory(&format!("{kibibytes}k"))?);
			}
			("problem.xml", "judging") => {
				let name = value.split("input-file=\"").nth(1).and_then(|rest| rest.split_once(".in\""));
				if let Some((name, _)) = name.filter(|(name, _)| value.contains(&format!("output-file=\"{name}.out"))) {
					file_io.get_or_insert(settings::file(name)?);
				}
			}
			// Hydro takes a bare number as milliseconds.
			(_, "time") if is_hydro => {
				let is_milliseconds = value.parse::<u32>().map_or(false, |number| number >= 10);
				time.get_or_insert(settings::time(&format!("{value}{}", if is_milliseconds { "ms" } else { "" }))?);
			}
			(_, "timelimit") if !file.starts_with("config.") => drop(time.get_or_insert(settings::time(value)?)),
			(_, "memory") if is_hydro || file == "problem.yaml" => drop(memory.get_or_insert(settings::memory(value)?)),
			(_, "filename" | "inputname") if is_top => drop(file_io.get_or_insert(settings::file(value)?)),
			_ => {}
		}
		Ok(())
	}
}

fn kind_of_checker(key: &str, value: &str) -> Option<String> {
	match key {
		"checkertype" if !matches!(value, "default" | "strict" | "") => Some(text::folded(value)),
		"validation" if value.starts_with("custom") && !value.contains("interactive") => Some("kattis".into()),
		_ => None,
	}
}

fn not_applied(file: &str, key: &str, value: &str, is_top: bool) -> Option<String> {
	match key {
		"subtasks" | "subtaskid" | "groups" | "graderflags" => Some(errors::subtasks()),
		"score" | "acceptscore" => Some(errors::weights()),
		"type" if value.contains("scoring") => Some(errors::weights()),
		"time" | "memory" | "timelimit" | "memorylimit" if file.starts_with("config.") && !is_top => {
			Some(errors::limits_of_cases())
		}
		"interactor" | "specialrun" => Some(errors::interactor()),
		"type" | "validation" if value.contains("interactive") => Some(errors::interactor()),
		"validatorflags" | "outputvalidatorflags" if value.contains("float") => Some(errors::tolerance()),
		_ => None,
	}
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::base::scratch::Scratch;
	use crate::base::MEBIBYTE;

	fn stated(file: &str, content: &str) -> (Option<u128>, Option<u64>, usize) {
		let folder = Scratch::root().unwrap();
		folder.write(file, content.as_bytes()).unwrap();
		let Stated { overrides, cautions, .. } = read(&[folder.path().join(file)]).unwrap();
		(overrides.time.map(|time| time.as_millis()), overrides.memory.map(|bytes| bytes / MEBIBYTE), cautions.len())
	}

	#[test]
	fn limits_are_read_and_the_rest_is_pointed_out() {
		assert_eq!(stated("config.yaml", "\u{feff}time: '1500ms' # x\r\nmemory: 64MB\r\n"), (Some(1500), Some(64), 0));
		assert_eq!(stated("config.yaml", "subtasks:\n- time: 9s\n  score: 5\ntime: 1000\n"), (Some(1000), None, 3));
		assert_eq!(stated("config.yaml", "time: soon\ntype: interactive\ninteractor: a.cc"), (None, None, 2));
		assert_eq!(stated("domjudge-problem.ini", "timelimit='2.5'\n"), (Some(2500), None, 0));
		assert_eq!(stated("problem.yaml", "limits:\n  time_limit: 3\n  memory: 512\n"), (Some(3000), Some(512), 0));
		let polygon = "  <time-limit>1000</time-limit>\n  <memory-limit>268435456</memory-limit>";
		assert_eq!(stated("problem.xml", polygon), (Some(1000), Some(256), 0));
	}

	#[test]
	fn polygons_file_names_are_read() {
		let mut stated = Stated::default();
		for line in [r#"<judging input-file="" output-file="">"#, r#"<judging input-file="A.in" output-file="A.out">"#]
		{
			let (key, value) = key_and_value("problem.xml", line);
			stated.take("problem.xml", &key, value, false).unwrap();
		}
		assert_eq!(stated.overrides.file, settings::file("A").ok());
	}
}
