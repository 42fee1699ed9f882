//! Random trees are written by plain writers of this file's own, and must be read back the same.

use super::*;
use crate::base::random::Random;

type TreeReader = fn(&str) -> Result<Tree>;

const TEXTS: [&str; 9] = ["1", "a b", "dat#.in", "迷宫", "😀", "x: y", "<&'\">", "C:\\data", "[1, 2]"];

fn random_tree(random: &mut Random, depth: usize, has_lists: bool) -> Tree {
	if depth == 0 || random.below(4) == 0 {
		return Tree::leaf(TEXTS[random.below(TEXTS.len())]);
	}
	let is_list = has_lists && random.below(2) == 0;
	let keys = (0..random.within(1..=3)).map(|at| if is_list { String::new() } else { format!("key.{at}") });
	Tree::branch(keys.map(|key| random_tree(random, depth - 1, has_lists).called(key)).collect())
}

fn as_json(tree: &Tree) -> String {
	let escape = |unit: u16| format!("\\u{unit:04x}");
	let child = |child: &Tree| match child.key.as_str() {
		"" => as_json(child),
		key => format!("\"{key}\": {}", as_json(child)),
	};
	let inside = tree.children.iter().map(child).collect::<Vec<_>>().join(",\n ");
	match tree.children.first() {
		None => format!("\"{}\"", tree.text.encode_utf16().map(escape).collect::<String>()),
		Some(first) if first.key.is_empty() => format!("[{inside}]"),
		Some(_) => format!("{{ {inside} }}"),
	}
}

fn as_xml(tree: &Tree) -> String {
	let text: String = tree.text.chars().map(|letter| format!("&#x{:x};", u32::from(letter))).collect();
	let inside: String = tree.children.iter().map(as_xml).collect();
	format!("<{0}>{text}<!-- <a> -->{inside}</{0}>\n", tree.key)
}

fn as_yaml(tree: &Tree, indent: usize) -> String {
	let line = |child: &Tree| match child.key.as_str() {
		"" => format!("\n{:indent$}- {}", "", as_yaml(child, indent + 2).trim_start()),
		key => format!("\n{:indent$}{key}: {}", "", as_yaml(child, indent + 3)),
	};
	match tree.text.as_str() {
		"" => tree.children.iter().map(line).collect(),
		text if text.contains([':', '[']) => format!("'{}'", text.replace('\'', "''")),
		text => format!("{text} # a remark"),
	}
}

#[test]
fn random_trees_come_back_and_damage_never_panics() {
	let random = &mut Random(25);
	for _ in 0..200 {
		let tree = random_tree(random, 4, true);
		let element = random_tree(random, 4, false).called("top");
		let documents: [(TreeReader, String, &Tree); 4] = [
			(json::read, as_json(&tree), &tree),
			(yaml::read, as_json(&tree), &tree),
			(yaml::read, as_yaml(&tree, 0), &tree),
			(xml::read, as_xml(&element), &element),
		];
		for (read, text, expected) in documents {
			assert_eq!(read(&text).as_ref(), Ok(expected), "{text}");
			let mut letters: Vec<char> = text.chars().collect();
			let other = letters[random.below(letters.len())];
			letters.insert(random.below(letters.len()), other);
			letters.truncate(random.within(1..=letters.len()));
			let damaged: String = letters.into_iter().collect();
			assert!(read(&damaged).err().map_or(true, |fault| fault.starts_with("line ")), "{damaged}");
		}
	}
}

#[test]
fn yaml_as_editors_write_it() {
	let text =
		"---\nnote: |\n  a: b\n\n  c\nfile: null\nsubtasks:\n- if: [1, 3]\n  cases:\n  - {input: 1.in}\nrange: 0 50\n";
	let tree = yaml::read(text).unwrap();
	let subtask = &tree.at("subtasks").children[0];
	assert_eq!((tree.get("file"), tree.at("range").words()), (None, vec!["0", "50"]));
	assert_eq!(subtask.at("if").words(), ["1", "3"]);
	assert_eq!(subtask.at("cases").children[0].get("input"), Some("1.in"));
}

#[test]
fn attributes_are_children() {
	let tree = xml::read("<?xml version=\"1.0\"?><a b='1 &lt; 2 &c'><b c = \"\"/></a>").unwrap();
	assert_eq!((tree.get("b"), tree.all("b").count()), (Some("1 < 2 &c"), 2));
}

#[test]
fn a_refusal_names_its_line() {
	let faulty: [(TreeReader, String, &str); 8] = [
		(json::read, "{\n\"a\" 1}".into(), "line 2: expected :"),
		(json::read, "[\n".repeat(100_000), "line 66: it is nested"),
		(xml::read, "<a>\n</b>".into(), "line 2: expected </a"),
		(xml::read, "<a>".repeat(100_000), "line 1: it is nested"),
		(yaml::read, "a: 1\nb: &c 2".into(), "line 2: anchors"),
		(yaml::read, "a: 1\n  b: 2".into(), "line 2: expected"),
		(yaml::read, "- ".repeat(100_000), "line 1: it is nested"),
		(yaml::read, " ".repeat(MOST_BYTES + 1), "it is longer than 32 MiB"),
	];
	for (read, text, start) in faulty {
		let fault = read(&text).unwrap_err();
		assert!(fault.starts_with(start), "{fault}");
	}
}
