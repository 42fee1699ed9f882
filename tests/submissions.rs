//! Each submission must stand alone on a judge. `JUDGE_RUSTC` names another compiler to try.

mod support;

use std::process::Command;
use support::{read, run, Folder, PROBLEMS};

fn source(problem: &str) -> String {
	read(&format!("src/bin/{problem}.rs"))
}

#[test]
fn each_compiles_alone_in_every_edition_without_a_warning() {
	let compiler = std::env::var("JUDGE_RUSTC").unwrap_or_else(|_| "rustc".to_string());
	let version = run(Command::new(&compiler).arg("--version"), "").stdout;
	let minor: u32 = version.split('.').nth(1).unwrap().parse().unwrap();
	// Edition 2024 came with Rust 1.85.
	let editions = &["2018", "2021", "2024"][..if minor < 85 { 2 } else { 3 }];
	for problem in PROBLEMS {
		let folder = Folder::create();
		folder.write("main.rs", source(problem));
		let compile = |options: &[&str]| {
			let outcome = run(Command::new(&compiler).args(["-O", "main.rs"]).args(options).current_dir(&folder.0), "");
			assert_eq!(outcome.expect(0, &[]).stderr, "", "{problem} {options:?}");
		};
		editions.iter().for_each(|edition| compile(&["--edition", edition, "--emit=metadata"]));
		// With no option the edition is 2015, which differs most, so that build is also run.
		compile(&[]);
		let [input, output] = ["in", "out"].map(|side| read(&format!("samples/{problem}/01_document.{side}")));
		assert_eq!(run(&mut Command::new(folder.path("main")), input).stdout, output);
	}
}

#[test]
fn each_is_small_ascii_and_safe_with_the_common_header() {
	for problem in PROBLEMS {
		let text = source(problem);
		// A browser sends each line break as two bytes.
		let bytes = text.len() + text.lines().count();
		assert!(bytes <= if problem == "maze" { 50_000 } else { 16_000 }, "{problem}: {bytes}");
		assert!(text.is_ascii() && text.contains("#![forbid(unsafe_code)]"), "{problem}");
		let labels =
			text.lines().skip(1).filter_map(|line| line.strip_prefix("//! ")?.get(..9)?.trim_end().strip_suffix(':'));
		assert_eq!(labels.collect::<Vec<_>>(), ["Source", "Input", "Output", "Idea", "Cost", "Checked"], "{problem}");
	}
}

#[test]
fn the_copies_of_the_input_module_are_short_and_identical() {
	let module = |problem: &str| source(problem).split_once("pub mod input {").unwrap().1.to_string();
	assert!(module("frog_maze").lines().count() <= 100);
	for problem in PROBLEMS.into_iter().filter(|&problem| problem != "grid_tours") {
		assert!(module(problem) == module("frog_maze"), "{problem}");
	}
}
