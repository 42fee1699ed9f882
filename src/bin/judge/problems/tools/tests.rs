//! Each expected score is worked out by hand from its tool's manual or source.

use super::*;
use crate::base::scratch::Scratch;
use crate::model::score::Score;
use crate::problems::compare::{Comparison, Spacing};

fn folder_with(cases: &str, extensions: [&str; 2], others: &[(&str, &str)]) -> Scratch {
	let folder = Scratch::root().unwrap();
	for case in cases.split_whitespace() {
		extensions.iter().for_each(|extension| folder.write(&format!("{case}{extension}"), b"1").unwrap());
	}
	others.iter().for_each(|(name, content)| folder.write(name, content.as_bytes()).unwrap());
	folder
}

fn problem(cases: &str, others: &[(&str, &str)]) -> Result<Stated> {
	let folder = folder_with(cases, [".in", ".ans"], others);
	let stated = read_problem(folder.path(), &pairs::files_in(folder.path())?, &pairs::find(folder.path())?.pairs)?;
	Ok(stated.expect("a tool's folder"))
}

/// `shares` names the cases that do not earn everything.
fn score(stated: &Stated, shares: &[(&str, f64)]) -> String {
	assert!(shares.iter().all(|(name, _)| stated.cases.iter().any(|case| case.name == *name)));
	let share = |case: &StatedCase| shares.iter().find(|(name, _)| *name == case.name).map_or(1.0, |(_, share)| *share);
	let scoring = stated.scoring.as_ref().unwrap();
	scoring.score(&stated.cases.iter().map(share).collect::<Vec<_>>(), Score::nearest(scoring.full)).to_string()
}

#[test]
fn lemon_in_json() {
	let group = |points, inputs: &str, answers: &str| {
		format!(
			r#"{{"fullScore":{points},"timeLimit":1500,"memoryLimit":64,"inputFiles":[{inputs}],"outputFiles":[{answers}]}}"#
		)
	};
	let groups = [
		group(30, r#""T1\\A.in","T1/b.in""#, r#""T1/a.ans","T1/b.ans""#),
		group(30, r#""T1/c.in""#, r#""T1/c.ans""#),
		group(40, r#""T1/d.in","1_lemon_SUbtaskDEPENDENCE_fLAg""#, r#""T1/d.ans""#),
	];
	let contest = format!(
		r#"{{"tasks":[{{"problemTitle":"树","sourceFileName":"tree","inputFileName":"tree.in","outputFileName":"tree.out",
		"standardOutputCheck":true,"taskType":0,"comparisonMode":1,"testCases":[{}]}},{{"sourceFileName":"ask","taskType":2}}]}}"#,
		groups.join(",")
	);
	let folder = folder_with("data/T1/a data/T1/b data/T1/c data/T1/d", [".in", ".ans"], &[("day.cdf", &contest)]);
	let tasks = read_contest(&folder.path().join("data")).unwrap();
	let tree = tasks[0].stated.as_ref().unwrap();
	assert_eq!([score(tree, &[("b", 0.0)]), score(tree, &[("b", 0.5)])], ["30", "85"]);
	assert!(tree.cases.iter().all(|case| case.input.is_file() && case.terms.time == Some(time_of(1.5))));
	assert_eq!(tree.overrides.file, settings::file("tree.in -").ok());
	assert!(tasks[1].stated.as_ref().err().unwrap().contains("a grader"));
}

#[test]
fn lemon_in_binary() {
	let int = |number: i32| number.to_be_bytes().to_vec();
	let string = |text: &str| {
		let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
		[int(bytes.len() as i32), bytes].concat()
	};
	let names = ["题", "sum", "sum.in", "sum.out"].map(string).concat();
	let comparison = [int(3), int(-1), int(2), string("")].concat();
	let group = [int(25), int(1000), int(128), int(1), string("a.in"), int(1), string("a.ans")].concat();
	let task = [names, vec![0, 0], int(0x100), comparison, int(0), string("out"), int(1), group].concat();
	let content = [string("day"), int(1), task].concat();
	// One stored block, and then the Adler-32 of its content.
	let length = content.len() as u16;
	let low = content.iter().map(|&byte| u32::from(byte)).sum::<u32>() + 1;
	let high = (0..content.len()).map(|at| u32::from(content[at]) * (content.len() - at) as u32 + 1).sum::<u32>();
	let stream = [&[0x78, 1, 1][..], &length.to_le_bytes(), &(!length).to_le_bytes(), &content].concat();
	let check = ((high % 65521) << 16 | low).to_be_bytes();
	let folder = folder_with("data/a", [".in", ".ans"], &[]);
	folder.write("day.cdf", &[&[0x20, 0x11, 0x11, 0x27][..], &[0; 10], &stream, &check].concat()).unwrap();
	let task = read_contest(&folder.path().join("data")).unwrap().remove(0);
	let stated = task.stated.unwrap();
	assert_eq!([task.name, task.title, score(&stated, &[])], ["sum", "题", "25"]);
	assert_eq!(stated.overrides.position, Some(settings::Position::InOwnFolder));
	assert_eq!(stated.overrides.comparison.unwrap().tolerance.unwrap().absolute, 0.01);
}

#[test]
fn cena() {
	let case = |name, points| {
		format!(
			r#"<testcase timelimit="0.5" memorylimit="65536" score="{points}"><input filename="x\{name}.in"/><output filename="x\{name}.out"/></testcase>"#
		)
	};
	let config = format!(
		r#"<cena><contest><problem title="&#x5728;" filename="x" comparetype="1"><input filename="x.in"/><output filename="x.out"/>{}</problem></contest></cena>"#,
		[case("a", 10), case("b", 10), case("c", 30)].concat()
	);
	let folder = folder_with("X/a X/b X/c", [".in", ".out"], &[("dataconf.xml", &config)]);
	let stated = read_contest(folder.path()).unwrap().remove(0).stated.unwrap();
	assert_eq!(score(&stated, &[("b", 0.0), ("c", 0.25)]), "17.5");
	assert_eq!((stated.cases[0].terms.memory, stated.cases[0].answer.is_some()), (Some(64 * MEBIBYTE), true));
}

#[test]
fn hydro() {
	let plain = problem("a1 a2 a3", &[("config.yaml", "\u{feff}time: '1500ms' # x\r\nmemory: 64MB\r\n")]).unwrap();
	assert_eq!(score(&plain, &[("a1", 0.0), ("a2", 0.0)]), "34");
	assert_eq!((plain.overrides.time, plain.overrides.memory), (Some(time_of(1.5)), Some(64 * MEBIBYTE)));
	assert_eq!(score(&problem("1-1 1-2 2-1", &[("config.yaml", "")]).unwrap(), &[("1-2", 0.0)]), "50");
	let config =
		"checker_type: testlib\nchecker: ncmp\nsubtasks:\n- score: 20\n  cases: [{input: a.in, output: a.ans}]\n\
		- if: [1]\n  time: 3s\n  cases:\n  - input: b.in\n- if: [2]\n  cases:\n  - input: c.in\n";
	let listed = problem("a b c", &[("config.yaml", config)]).unwrap();
	assert_eq!([score(&listed, &[("a", 0.5)]), score(&listed, &[("c", 0.0)])], ["10", "60"]);
	assert_eq!(listed.overrides.comparison, Some(Comparison::of(Spacing::Words)));
	assert_eq!(problem("1", &[("config.yaml", "time: soon")]).unwrap().doubts.len(), 1);
	assert!(problem("1", &[("config.yaml", "type: interactive")]).err().unwrap().contains("an interactor"));
}

#[test]
fn luogu() {
	let config =
		"1.in:\n  score: 40\n  subtaskId: 1\n2.ans:\n  score: 40\n  subtaskId: 1\n3.in:\n  score: 60\n  subtaskId: 2\n";
	let stated = problem("1 2 3", &[("config.yml", config)]).unwrap();
	assert_eq!((score(&stated, &[("2", 0.0)]).as_str(), stated.doubts.len()), ("60", 1));
}

#[test]
fn uoj() {
	let start = "use_builtin_checker ncmp\ninput_pre a\ninput_suf in\noutput_pre a\noutput_suf ans\nn_tests 3\n";
	let stated = problem("a1 a2 a3 ex_a1", &[("problem.conf", &format!("{start}n_ex_tests 1"))]).unwrap();
	assert_eq!([&[("a1", 0.0)][..], &[], &[("ex_a1", 0.0)]].map(|shares| score(&stated, shares)), ["66", "100", "97"]);
	let subtasks = "n_subtasks 3\nsubtask_end_1 1\nsubtask_end_2 2\nsubtask_end_3 3\nsubtask_dependence_3 1";
	let stated = problem("a1 a2 a3", &[("problem.conf", &format!("{start}{subtasks}"))]).unwrap();
	assert_eq!(score(&stated, &[("a1", 0.0)]), "33");
}

#[test]
fn syzoj() {
	let config = "subtasks:\n  - score: 40\n    type: sum\n    cases: [1, 2, 3]\n  - score: 60\n    type: min\n    cases: [3, 4]\n\
		inputFile: 'd#.in'\noutputFile: d#.ans\n";
	let stated = problem("d1 d2 d3 d4", &[("data.yml", config)]).unwrap();
	assert_eq!((score(&stated, &[("d1", 0.0)]).as_str(), stated.cases.len()), ("86.67", 4));
}

#[test]
fn hustoj() {
	assert_eq!(score(&problem("a[20] b[30] c[150]", &[]).unwrap(), &[("c[150]", 0.0)]), "25");
	assert_eq!(score(&problem("s1.a[10] s1.b[10] s2[80]", &[]).unwrap(), &[("s1.a[10]", 0.0)]), "80");
	let named = problem("1", &[("input.name", "input.txt\n"), ("output.name", "output.txt")]).unwrap();
	assert_eq!(named.overrides.file, settings::file("input.txt output.txt").ok());
}

#[test]
fn kattis() {
	let cases = "data/sample/1 data/secret/g1/1 data/secret/g2/1 data/secret/g2/2 data/secret/g2/3 data/secret/g2/4";
	let others = [("problem.yaml", "limits:\n  memory: 512\n"), ("domjudge-problem.ini", "timelimit='2.5'\n")];
	let plain = problem(cases, &others).unwrap();
	assert_eq!([score(&plain, &[]), score(&plain, &[("sample/1", 0.0)])], ["100", "0"]);
	assert_eq!((plain.overrides.time, plain.overrides.memory), (Some(time_of(2.5)), Some(512 * MEBIBYTE)));
	assert!(plain.overrides.comparison.unwrap().ignores_case);

	let legacy = [
		("problem.yaml", "type: scoring"),
		("data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample"),
		("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted"),
		("data/secret/g1/testdata.yaml", "accept_score: 30\ngrader_flags: min"),
		("data/secret/g2/testdata.yaml", "accept_score: 70\ngrader_flags: min"),
	];
	assert_eq!(score(&problem(cases, &legacy).unwrap(), &[("secret/g2/2", 0.0), ("sample/1", 0.0)]), "30");

	let newer = [
		("problem.yaml", "problem_format_version: 2025-09\ntype: scoring"),
		("data/secret/g1/test_group.yaml", "max_score: 30"),
		("data/secret/g2/test_group.yaml", "max_score: 70\nscore_aggregation: sum\nrequire_pass: secret/g1"),
	];
	let stated = problem(cases, &newer).unwrap();
	assert_eq!([score(&stated, &[("secret/g2/2", 0.0)]), score(&stated, &[("secret/g1/1", 0.0)])], ["82.5", "0"]);
}

#[test]
fn polygon() {
	let config = r#"<problem><judging input-file="A.in" output-file=""><testset name="tests"><time-limit>1000</time-limit>
		<input-path-pattern>tests/%02d.in</input-path-pattern><answer-path-pattern>tests/%02d.ans</answer-path-pattern>
		<tests><test group="A" points="10"/><test group="A" points="10"/><test group="B" points="0"/></tests>
		<groups><group name="A" points-policy="each-test"/><group name="B" points="80" points-policy="complete-group">
		<dependencies><dependency group="A"/></dependencies></group></groups></testset></judging></problem>"#;
	let stated = problem("tests/01 tests/02 tests/03", &[("problem.xml", config)]).unwrap();
	assert_eq!([score(&stated, &[("01", 0.0)]), score(&stated, &[])], ["10", "100"]);
	assert_eq!((stated.overrides.time, stated.overrides.file), (Some(time_of(1.0)), settings::file("A.in -").ok()));
}
