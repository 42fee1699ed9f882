//! `judge`'s folders are layers, and each imports only from those below it.

mod support;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use support::{read, repository};

/// The top one first, as the table in `main.rs` lists them.
fn layers() -> Vec<String> {
	let main = read("src/bin/judge/main.rs");
	let table = main.split("```").nth(1).unwrap().lines().skip(1);
	table.filter_map(|line| Some(line.split_whitespace().nth(1)?.to_string())).collect()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
	let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
	paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// The layers that a file names, by way of `crate::` or of enough `super::` to leave its own.
fn imports(file: &Path, depth: usize) -> Vec<String> {
	let text = std::fs::read_to_string(file).unwrap().replace(&"super::".repeat(depth), "crate::");
	// A module of tests comes last, and names its own file by `super`.
	let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
	code.split("crate::").skip(1).map(|rest| rest.chars().take_while(char::is_ascii_lowercase).collect()).collect()
}

#[test]
fn imports_point_only_downward() {
	let (layers, top) = (layers(), repository("src/bin/judge"));
	let mut crossings = 0;
	for file in sources(&top).iter().filter(|file| !file.ends_with("main.rs")) {
		let path = file.strip_prefix(&top).unwrap();
		let own = layers
			.iter()
			.position(|layer| path.starts_with(layer))
			.unwrap_or_else(|| panic!("{path:?} is in no layer"));
		for import in imports(file, path.iter().count() - usize::from(path.ends_with("mod.rs"))) {
			assert!(layers[own..].contains(&import), "{path:?} imports from {import:?}");
			crossings += usize::from(import != layers[own]);
		}
	}
	assert!(crossings > layers.len());
}

/// A type that each system defines in its own way counts as one.
#[test]
fn no_two_types_share_a_name() {
	let mut homes = BTreeMap::<String, Vec<PathBuf>>::new();
	for file in sources(&repository("src/bin/judge")).iter().filter(|file| !file.to_string_lossy().contains("windows"))
	{
		let text = std::fs::read_to_string(file).unwrap();
		let names = text.lines().filter_map(type_defined_by).collect::<BTreeSet<_>>();
		names.into_iter().for_each(|name| homes.entry(name.into()).or_default().push(file.clone()));
	}
	assert!(homes.contains_key("Verdict"));
	homes.retain(|_, files| files.len() > 1);
	assert!(homes.is_empty(), "{homes:#?}");
}

fn type_defined_by(line: &str) -> Option<&str> {
	let mut words =
		line.split([' ', '<', '(', ':', ';']).skip_while(|word| word.starts_with("pub") || word.ends_with(')'));
	["struct", "enum", "trait", "type"].contains(&words.next()?).then(|| words.next())?
}
