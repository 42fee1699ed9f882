//! `judge export`. Packages are opened with bsdtar and with Python's XML parser; `.ci/kattis` runs problemtools.

use crate::support::{read, run, Folder, PROBLEMS};
use crate::{command, judge};
use std::collections::BTreeMap;
use std::process::Command;

/// Accepts any two numbers whose sum is the input, and answers only by its exit status.
const CHECKER: &str = r#"#include <cstdio>
#include "statuses.h"
int main(int, char **paths) {
	int sum, one, other, answer;
	if (fscanf(fopen(paths[1], "r"), "%d", &sum) != 1 || fscanf(fopen(paths[3], "r"), "%d", &answer) != 1) return BROKEN;
	if (fscanf(fopen(paths[2], "r"), "%d %d", &one, &other) != 2) return 2;
	if (one == 99 || answer != 1) return BROKEN;
	if (one == 98) return fputs("points 1", stderr), 7;
	if (one + other != sum) return fputs("bad sum", stderr), 1;
}
"#;

fn teachers(name: &str) -> Folder {
	let folder = Folder::create();
	for (file, content) in [("a.in", "3\r\n"), ("a.ans", "1 2"), ("b.in", "4\n"), ("b.out", "1 3\n")] {
		folder.write(format!("data/{name}/{file}"), content);
	}
	folder
}

fn with_checker() -> Folder {
	let folder = teachers("sum");
	folder.write("data/sum/checker.cpp", CHECKER);
	folder.write("data/statuses.h", "const int BROKEN = 3;\n");
	folder
}

fn unzipped(folder: &Folder, zip: &str) -> BTreeMap<String, String> {
	let (unpacked, zip) = (Folder::create(), folder.path(zip));
	assert!(std::fs::read(&zip).unwrap().starts_with(b"PK\x03\x04"));
	run(Command::new("bsdtar").arg("-xf").arg(&zip).current_dir(&unpacked.0), "").expect(0, &[]);
	let names = run(Command::new("bsdtar").arg("-tf").arg(&zip), "").stdout;
	names.lines().map(|name| (name.to_string(), unpacked.read(name))).collect()
}

/// The tag and text of each element of the item.
fn elements(folder: &Folder, file: &str) -> Vec<(String, String)> {
	let script = "import sys, xml.etree.ElementTree as tree\n\
		for one in tree.parse(sys.argv[1]).getroot()[0]: print(one.tag, one.text, sep='\\1', end='\\0')";
	let outcome = run(Command::new("python3").args(["-X", "utf8", "-c", script]).arg(folder.path(file)), "");
	let pairs = outcome.expect(0, &[]).stdout.split('\0').filter_map(|element| element.split_once('\x01'));
	pairs.map(|(tag, text)| (tag.into(), text.into())).collect()
}

fn texts<'a>(elements: &'a [(String, String)], wanted: &str) -> Vec<&'a str> {
	elements.iter().filter(|(tag, _)| tag == wanted).map(|(_, text)| text.as_str()).collect()
}

fn export_the_six(format: &str, language: &str) -> Folder {
	let folder = Folder::create();
	judge(&folder, &format!("export {} --format {format} --to out --lang {language}", PROBLEMS.join(" ")))
		.expect(0, &[]);
	folder
}

#[test]
fn hydro_gets_both_statements_and_stays_within_its_caps() {
	let folder = export_the_six("hydro", "en");
	for problem in PROBLEMS {
		let (files, top) = (unzipped(&folder, &format!("out/{problem}.zip")), problem.replace('_', ""));
		let file = |name: &str| &files[&format!("{top}/{name}")];
		for language in ["en", "zh"] {
			let body = file(&format!("problem_{language}.md"));
			assert!(
				body.contains("```") && read(&format!("samples/{problem}/statement.{language}.md")).ends_with(body)
			);
		}
		let time =
			file("testdata/config.yaml").lines().find_map(|line| line.strip_prefix("time: ")?.strip_suffix("ms"));
		let (time, cases) =
			(time.unwrap().parse::<usize>().unwrap(), files.keys().filter(|name| name.ends_with(".in")).count());
		assert!(
			time * cases <= 60_000 && files.len() <= 100 && (time == 2000 || (time + 1) * cases > 60_000),
			"{problem}"
		);
		assert!(file("problem.yaml").contains(&format!("pid: \"{top}\"")));
	}
	judge(&folder, "export maze --format hydro --to again").expect(0, &["maze: the time limit is lowered to 1."]);
	judge(&folder, "export maze --format hydro --to x --time-limit 3").expect(2, &["60 s", "--time-limit 1."]);
	judge(&folder, "export maze --format hydro --to x --memory-limit 1G").expect(2, &["512 MiB"]);
}

#[test]
fn luogu_gets_a_flat_zip_with_every_case_and_limit() {
	let folder = Folder::create();
	judge(&folder, "export 全排列 --format luogu --to out --time-limit 1.5 --memory-limit 125 --lang zh")
		.expect(0, &["洛谷"]);
	let mut files = unzipped(&folder, "out/permutations.zip");
	let configuration = files.remove("config.yml").unwrap();
	let mut sizes = Vec::new();
	for (name, input) in files.iter().filter(|(name, _)| !name.ends_with(".out")) {
		let (number, size) = (name.strip_suffix(".in").unwrap(), input.trim().parse::<usize>().unwrap());
		assert!(number.bytes().all(|byte| byte.is_ascii_digit()));
		assert_eq!(files[&format!("{number}.out")].len(), (1..=size).product::<usize>() * (size + 1));
		assert!(configuration.contains(&format!("{name}:\n  timeLimit: 1500\n  memoryLimit: 128000\n  score: ")));
		sizes.push(size);
	}
	assert!(sizes.contains(&9) && files.len() == 2 * sizes.len());
	let scores = configuration.lines().filter_map(|line| line.strip_prefix("  score: ")?.parse::<usize>().ok());
	assert_eq!(scores.sum::<usize>(), 100);
	assert_eq!(folder.read("out/permutations.md"), read("samples/permutations/statement.zh.md"));
}

#[test]
fn each_statement_shows_the_documents_sample_and_fills_the_fields_of_fps() {
	for (language, bounds) in [("en", "<h2>Bounds</h2>"), ("zh", "<h2>数据范围</h2>")] {
		let folder = export_the_six("fps", language);
		for problem in PROBLEMS {
			let elements = elements(&folder, &format!("out/{problem}.xml"));
			for (side, extension) in [("input", "in"), ("output", "out")] {
				let sample = read(&format!("samples/{problem}/01_document.{extension}"));
				assert_eq!(
					texts(&elements, &format!("sample_{side}")),
					[if sample.is_empty() { "\n" } else { &sample }]
				);
				assert!(texts(&elements, side)[0].starts_with('<'), "{problem} has no {side} section");
			}
			let hint = texts(&elements, "hint")[0];
			assert!(hint.starts_with(bounds) && !hint.contains("<pre>"));
			let tests = Vec::from_iter(elements.iter().map(|(tag, _)| tag).filter(|tag| tag.starts_with("test_")));
			assert!(!tests.is_empty() && tests.chunks(2).all(|pair| pair == ["test_input", "test_output"]));
		}
	}
}

#[test]
fn a_statement_says_when_the_cases_keep_to_smaller_bounds() {
	let folder = Folder::create();
	judge(&folder, "export P1605 --format luogu --to out").expect(0, &[]);
	assert!(folder.read("out/maze.md").contains("The test data keep to the bounds of Luogu P1605 (N, M <= 5"));
}

#[test]
fn a_teachers_text_stays_text() {
	let (folder, awkward) = (teachers("八皇后"), " ]]> <b>&amp; \"题\"\t\n");
	folder.write("data/八皇后/c.in", awkward);
	folder.write("data/八皇后/c.out", awkward);
	folder.write("data/八皇后/Statement.MD.txt", "\u{feff}# 皇后: \"<&>\"\r\n\r\na<b <script>\r\n100% \\x\r\n");
	for format in ["fps", "kattis", "hydro"] {
		let outcome = judge(&folder, &format!("export 八皇后 --cases data --format {format} --to {format}"));
		assert!(!outcome.expect(0, &[]).stderr.contains("statement"));
	}
	let elements = elements(&folder, "fps/八皇后.xml");
	assert_eq!(texts(&elements, "title"), ["皇后: \"<&>\""]);
	assert_eq!(texts(&elements, "description"), ["<p>a&lt;b &lt;script&gt;<br>\n100% \\x</p>\n"]);
	assert_eq!(texts(&elements, "test_input"), ["3\n", "4\n", awkward]);
	assert_eq!(texts(&elements, "test_output")[2], awkward);
	assert!(texts(&elements, "sample_input").is_empty(), "a secret case was made public");
	let hydro = unzipped(&folder, "hydro/八皇后.zip");
	assert!(hydro.keys().all(|name| name.is_ascii()));
	assert!(hydro.values().any(|content| content.starts_with("title: \"皇后: \\\"<&>\\\"\"\n")));
	folder.write("data/八皇后/c.out", "\x1b[0m\n");
	judge(&folder, "export 八皇后 --cases data --format fps --to x").expect(2, &["case c", "U+001B"]);
}

#[test]
fn kattis_gets_a_zip_and_the_same_files_in_a_folder() {
	let folder = teachers("Two_Sum");
	folder.write("data/Two_Sum/statement.md", "Add.\n\n## In\n```\n4\n```\n## Out\n```\n1 3\n```\n![](a.png)\n");
	folder.write("data/Two_Sum/std.py", "print(1, int(input()) - 1)\n");
	judge(&folder, "export Two_Sum --cases data --format kattis --to out --time-limit 500ms").expect(0, &["pictures"]);
	let files = unzipped(&folder, "out/twosum.zip");
	files.iter().for_each(|(name, content)| assert_eq!(&folder.read(&format!("out/twosum/{name}")), content));
	let data = files.iter().filter_map(|(name, content)| Some([name.strip_prefix("data/")?, content]));
	let pairs =
		[["sample/00.ans", "1 3\n"], ["sample/00.in", "4\n"], ["secret/01.ans", "1 2\n"], ["secret/01.in", "3\n"]];
	assert_eq!(Vec::from_iter(data), pairs);
	assert_eq!(files["domjudge-problem.ini"], "timelimit = 0.5\n");
	assert!(files["problem.yaml"].contains("validator_flags: case_sensitive\nlimits:\n  memory: 256\n"));
	assert!(files["problem.html"].contains("<p>Add.</p>") && files.contains_key("submissions/accepted/solution.py"));
}

#[test]
fn another_problem_with_a_built_in_name_gets_nothing_of_ours() {
	let folder = teachers("maze");
	let outcome = judge(&folder, "export maze --cases data --format kattis --to out");
	outcome.expect(0, &["no statement.md", "no solution.cpp"]);
	let files = unzipped(&folder, "out/maze.zip");
	assert!(files.values().all(|content| !content.contains("obstacle")));
}

/// Compiles an exported checker alone, and gives it each output in turn.
fn decisions(folder: &Folder, source: &str, arguments: [&str; 3]) -> Vec<(Option<i32>, String)> {
	folder.write("alone/checker.cpp", source);
	let compile = ["-std=c++14", "-static", "alone/checker.cpp", "-o", "checker"];
	run(Command::new("g++").args(compile).current_dir(&folder.0), "").expect(0, &[]);
	let decide = |output: &str| {
		folder.write("output", output);
		let outcome = run(Command::new(folder.path("checker")).args(arguments).current_dir(&folder.0), output);
		(outcome.status, outcome.stderr)
	};
	["2 2", "98 0", "", "99 0", "2 3"].map(decide).into()
}

#[test]
fn a_checker_is_called_in_each_judges_way() {
	let (folder, [input, answer]) = (with_checker(), ["data/sum/b.in", "data/sum/b.out"]);
	judge(&folder, "export sum --cases data --format kattis --to kattis").expect(0, &[]);
	assert!(folder.read("kattis/sum/problem.yaml").contains("validation: custom\n"));
	let source = folder.read("kattis/sum/output_validators/checker/checker.cpp");
	let statuses = decisions(&folder, &source, [input, answer, "alone"]).into_iter().map(|(status, _)| status);
	assert_eq!(Vec::from_iter(statuses.flatten()), [42, 42, 43, 3, 43]);
	assert_eq!(folder.read("alone/judgemessage.txt"), "bad sum");

	judge(&folder, "export sum --cases data --format hydro --to hydro").expect(0, &[]);
	judge(&folder, "export sum --cases data --format luogu --to luogu").expect(0, &["Special Judge", "testlib"]);
	let hydro = unzipped(&folder, "hydro/sum.zip");
	assert!(hydro["sum/testdata/config.yaml"].contains("checker_type: testlib\nchecker: checker.cpp\n"));
	assert_eq!(hydro["sum/testdata/checker.cpp"], unzipped(&folder, "luogu/sum.zip")["checker.cpp"]);
	let expected = [(0, "ok \n"), (0, "ok points 1\n"), (1, "wrong answer \n"), (3, ""), (1, "wrong answer bad sum\n")];
	let found = decisions(&folder, &hydro["sum/testdata/checker.cpp"], [input, "output", answer]);
	assert_eq!(found, expected.map(|(status, said)| (Some(status), said.to_string())));
}

/// Kattis knows no partial points, so there only a whole share is accepted.
#[test]
fn an_exported_checker_agrees_with_the_table_that_judge_is_held_to() {
	let folder = teachers("sum");
	let checker = "#include <stdio.h>\n#include <string.h>\nint main(int, char **files) {
		char said[99] = \"\", right[99] = \"\"; int status;
		fgets(said, 99, fopen(files[2], \"r\")); fgets(right, 99, fopen(files[3], \"r\"));
		if (sscanf(said, \"#%d\", &status) != 1) return strcmp(said, right) != 0;
		fputs(strchr(said, ' ') + 1, stderr); return status; }";
	folder.write("data/sum/checker.cpp", checker);
	judge(&folder, "export sum --cases data --format kattis --to kattis").expect(0, &[]);
	let compile = ["kattis/sum/output_validators/checker/checker.cpp", "-o", "checker"];
	run(Command::new("g++").args(compile).current_dir(&folder.0), "").expect(0, &[]);
	for row in crate::support::read("tests/data/checker_outcomes.tsv").lines().skip(1) {
		let fields: Vec<&str> = row.split('\t').collect();
		let mut validator = Command::new(folder.path("checker"));
		validator.args(["data/sum/b.in", "data/sum/b.out", "kattis"]).current_dir(&folder.0);
		let status = run(&mut validator, format!("#{} {}", fields[0], fields[1])).status;
		match fields[2] {
			"-" => assert!(!matches!(status, Some(42 | 43)), "{row}"),
			share => assert_eq!(status, Some(if share == "1" { 42 } else { 43 }), "{row}"),
		}
	}
}

#[test]
fn what_a_format_cannot_carry_is_refused_before_anything_is_written() {
	let folder = with_checker();
	judge(&folder, "export frog_maze sum --cases data --format fps --to out").expect(2, &["sum as fps", "checker.cpp"]);
	for format in ["kattis", "fps", "luogu"] {
		judge(&folder, &format!("export frog_maze --file-io --format {format} --to out")).expect(2, &["file I/O"]);
	}
	assert!(!folder.path("out").exists());
	judge(&folder, "export frog_maze --file-io --format hydro --to out").expect(0, &[]);
	assert!(
		unzipped(&folder, "out/frog_maze.zip")["frogmaze/testdata/config.yaml"].contains("filename: \"frog_maze\"\n")
	);
}

#[test]
fn nothing_is_overwritten() {
	let folder = Folder::create();
	for (format, taken) in
		[("fps", "grid_tours.xml"), ("luogu", "grid_tours.md"), ("hydro", "grid_tours.zip"), ("kattis", "gridtours/x")]
	{
		folder.write(format!("{format}/{taken}"), "mine");
		judge(&folder, &format!("export frog_maze grid_tours --format {format} --to {format}"))
			.expect(2, &["already exists"]);
		assert_eq!(std::fs::read_dir(folder.path(format)).unwrap().count(), 1);
		assert_eq!(folder.read(&format!("{format}/{taken}")), "mine");
	}
}

#[test]
fn an_incomplete_command_says_what_it_lacks() {
	let folder = Folder::create();
	judge(&folder, "export frog_maze --to out").expect(2, &["--format", "kattis, hydro, fps, luogu"]);
	judge(&folder, "export frog_maze --format hydra --to out").expect(2, &["Did you mean hydro?"]);
	judge(&folder, "export frog_maze --format fps").expect(2, &["--to"]);
	judge(&folder, "export --format fps --to out").expect(2, &["frog_maze, maze"]);
	run(command(&folder, "export frog_maze --format hydro --to out").env("PATH", "/nowhere"), "")
		.expect(2, &["bsdtar"]);
	assert!(!folder.path("out").exists());
}
