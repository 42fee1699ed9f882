//! The rules for reading input and writing output, through the real binaries.

mod support;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command};
use std::sync::mpsc;
use std::time::Duration;
use support::{binary, feed, read, run, spawn_piped, Outcome, PROBLEMS};

const TEMPTER: &str = "tempter_of_the_bone";

/// Only a guard against hanging: nothing here is a test of speed.
const PATIENCE: Duration = Duration::from_secs(60);

struct Sample {
	problem: &'static str,
	input: String,
	output: String,
}

fn samples() -> impl Iterator<Item = Sample> {
	PROBLEMS.into_iter().filter(|&problem| problem != "grid_tours").map(|problem| {
		let [input, output] = ["in", "out"].map(|side| read(&format!("samples/{problem}/01_document.{side}")));
		Sample { problem, input, output }
	})
}

fn start(problem: &str) -> Child {
	spawn_piped(&mut Command::new(binary(problem)))
}

#[track_caller]
fn assert_answer(problem: &str, input: impl AsRef<[u8]>, expected: &str) {
	let (shown, outcome) = (input.as_ref().escape_ascii().to_string(), feed(problem, input));
	assert_eq!((outcome.status, &*outcome.stdout, &*outcome.stderr), (Some(0), expected, ""), "{problem}: {shown}");
}

#[track_caller]
fn assert_refused(problem: &str, input: impl AsRef<[u8]>, phrases: &[&str]) {
	let outcome = feed(problem, input);
	outcome.expect(2, phrases).expect(2, &["line ", "expected", "found"]);
	assert_eq!((&*outcome.stdout, outcome.stderr.lines().count()), ("", 1), "{outcome:?}");
	assert!(!outcome.stderr.trim_end().contains(char::is_control), "{outcome:?}");
}

#[test]
fn any_layout_gives_the_same_answer() {
	for Sample { problem, input, output } in samples() {
		let full_width = |letter: char| letter.to_digit(10).and_then(|digit| char::from_u32(0xff10 + digit));
		let mut layouts = vec![
			input.replacen('\n', "\r\n", 1),
			input.trim_end().to_string(),
			format!("\u{feff}{input}"),
			format!("\n\n  {input}"),
			format!("{input}\u{1a}"),
			format!("{}\u{1a}", input.trim_end()),
			input.chars().map(|letter| full_width(letter).unwrap_or(letter)).collect(),
		];
		layouts.extend(["\r\n", "\r", "\n\n", " ", " \t\n  ", "\u{a0}\n\u{3000}"].map(|end| input.replace('\n', end)));
		layouts.extend(["\t", "   ", "\u{a0}", "\u{202f}", "\u{3000}"].map(|space| input.replace(' ', space)));
		layouts.iter().for_each(|layout| assert_answer(problem, layout, &output));
	}
}

#[test]
fn tempter_boards_as_people_type_them() {
	let Sample { input, output, .. } = samples().find(|sample| sample.problem == TEMPTER).unwrap();
	let spaced: String = input.chars().flat_map(|letter| [letter, ' ']).collect();
	for layout in [input.to_lowercase(), input.replace("0 0 0\n", ""), spaced.replace('\n', " "), spaced] {
		assert_answer(TEMPTER, layout, &output);
	}
}

#[test]
fn a_long_line_needs_no_ascii_space() {
	let case = "2 2 1 SD .. ".replace(' ', "\u{3000}");
	assert_answer(TEMPTER, case.repeat(3000), &"YES\n".repeat(3000));
}

#[test]
fn slightly_off_spec_data_is_answered() {
	assert_answer(
		TEMPTER,
		"1 7 6\nS.....D\n2 1 0\nS\nD\n1 2 257\nSD\n1 2 99999999999999999999999\nSD\n",
		"YES\nNO\nNO\nNO\n",
	);
	assert_answer(TEMPTER, "0 0 0\n", "");
	assert_answer("maze", "1 1 0\n1 1 1 1\n", "1\n");
	assert_answer("maze", "1 2 2\n1 1 1 2\n1 1\n1 2\n", "0\n");
}

#[test]
fn surplus_values_get_one_warning() {
	for Sample { problem, input, output } in samples() {
		let outcome = feed(problem, format!("{input}7 8\n9\n"));
		outcome.expect(0, &["warning"]);
		assert_eq!((outcome.stdout, outcome.stderr.lines().count()), (output, 1));
	}
}

#[test]
fn other_encodings_and_commas_are_named() {
	for Sample { problem, input, .. } in samples() {
		for text in [format!("\u{feff}{input}"), input.clone()] {
			assert_refused(problem, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), &["UTF-16"]);
			assert_refused(problem, text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), &["UTF-16"]);
		}
		assert_refused(problem, input.replace([' ', '\n'], ","), &["commas"]);
		assert_refused(problem, input.replace([' ', '\n'], "\u{ff0c}"), &["commas"]);
		// The no-break space of Latin-1, and the full-width space and digit 3 of GBK.
		for bytes in [&b"\xa0"[..], b"\xa1\xa1", b"\xa3\xb3"] {
			assert_refused(problem, [bytes, input.as_bytes()].concat(), &["line 1", "save as UTF-8"]);
		}
	}
}

#[test]
fn bad_input_is_refused_by_line_and_field() {
	for Sample { problem, .. } in samples() {
		assert_refused(problem, "", &["line 1", "end of the input"]);
		assert_refused(problem, "\r\n\r\r\nthree", &["line 4", "\"three\""]);
		assert_refused(problem, "-1", &["\"-1\""]);
		assert_refused(problem, "\x1b[2J", &["[2J"]);
		assert_refused(problem, "0".repeat(1 << 20), &["too long"]);
	}
	assert_refused("frog_maze", "1 1 1\n1 2 1\n1 1 1\n", &["line 2", "cell (2, 2)", "0 to 1", "\"2\""]);
	assert_refused("frog_maze", "1 1 1\n1 1 1\n1 1\n", &["line 3", "cell (3, 3)", "end of the input"]);
	assert_refused("permutations", "10", &["n:", "1 to 9"]);
	assert_refused("permutations", "0", &["1 to 9"]);
	assert_refused("knight_paths", "3 21", &["n:", "0 to 20"]);
	assert_refused("maze", "21 2 0\n1 1 2 2\n", &["N:", "1 to 20"]);
	assert_refused("maze", "2 2 5\n1 1 2 2\n", &["T:", "0 to 4"]);
	assert_refused("maze", "2 3 0\n1 1 3 2\n", &["line 2", "row of the finish", "1 to 2"]);
	assert_refused("maze", "3 2 1\n1 1 2 2\n1 3\n", &["line 3", "column of obstacle 1", "1 to 2"]);
	assert_refused("maze", "3 3 2\n1 1 2 2\n1 3\n", &["obstacle 2 of 2", "end of the input"]);
}

#[test]
fn bad_tempter_boards_are_refused() {
	assert_refused(TEMPTER, "8 2 1\n", &["N:", "7"]);
	assert_refused(TEMPTER, "2 2 -1\nSD\n..\n", &["T:"]);
	assert_refused(TEMPTER, "0 0 5\n", &["0 0 0"]);
	assert_refused(TEMPTER, "2 3 1\nSD\n....\n", &["line 2", "row 1", "3 cells", "\"SD\""]);
	assert_refused(TEMPTER, "2 3 1\nSD..\n..\n", &["line 2", "row 1", "\"SD..\""]);
	assert_refused(TEMPTER, "2 3 1\nS D\n. . . .\n", &["line 2", "row 1"]);
	assert_refused(TEMPTER, "2 2 1\nS D\n. . .\n0 0 0\n", &["line 3", "no more cells"]);
	assert_refused(TEMPTER, "2 2 1\nSD\n", &["row 2", "end of the input"]);
	assert_refused(TEMPTER, "2 2 1\nSD\n.#\n", &["line 3", "\".#\""]);
	assert_refused(TEMPTER, "2 2 1\nSD\n.S\n", &["line 3", "second S"]);
	assert_refused(TEMPTER, "2 2 1\nSD\nD.\n", &["second D"]);
	assert_refused(TEMPTER, "2 2 1\n.D\n..\n", &["one S"]);
	assert_refused(TEMPTER, "2 2 1\nS.\n..\n", &["one D"]);
	assert_eq!(feed(TEMPTER, "2 2 1\nSD\n..\n2 2\n").expect(2, &["T:"]).stdout, "YES\n");
}

#[test]
fn answers_come_while_the_input_is_still_open() {
	let half_way = Sample { problem: TEMPTER, input: "2 2 1\nSD\n..\n2 2".into(), output: "YES\n".into() };
	let no_input = Sample { problem: "grid_tours", input: String::new(), output: "result:111712\n".into() };
	for Sample { problem, input, output } in samples().chain([half_way, no_input]) {
		let mut child = start(problem);
		child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
		let (stdout, (sender, receiver)) = (child.stdout.take().unwrap(), mpsc::channel());
		std::thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap())));
		let heard: Vec<String> = output.lines().map_while(|_| receiver.recv_timeout(PATIENCE).ok()).collect();
		let _ = child.kill();
		child.wait().unwrap();
		assert_eq!(heard, output.lines().collect::<Vec<_>>(), "{problem}");
	}
}

#[test]
fn a_closed_pipe_ends_quietly() {
	for (problem, input) in [("permutations", "9\n"), (TEMPTER, "2 2 1\nSD\n..\n"), ("maze", "1 2 0 1 1 1 2\n")] {
		let mut child = start(problem);
		drop(child.stdout.take());
		child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
		assert_eq!(Outcome::from(child.wait_with_output().unwrap()).expect(0, &[]).stderr, "");
	}
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported_and_endless_zeros_are_refused() {
	let redirected = |problem: &str, redirection: &str, input: &str| {
		let script = format!("ulimit -t 20 && ulimit -v 500000 && exec \"$0\" {redirection}");
		run(Command::new("sh").args(["-c", &script]).arg(binary(problem)), input)
	};
	for Sample { problem, input, .. } in samples() {
		redirected(problem, "> /dev/full", &input).expect(1, &["cannot write"]);
		redirected(problem, "< /dev/zero", "").expect(2, &["NUL"]);
		redirected(problem, "< /", "").expect(2, &["cannot read"]);
	}
	redirected("grid_tours", "> /dev/full", "").expect(1, &["cannot write"]);
}

#[cfg(target_os = "linux")]
#[test]
fn tempter_reads_more_than_would_fit_in_its_memory() {
	let case = format!("2 2 1\nSD\n..{}\n", " ".repeat(100));
	let mut command = Command::new("sh");
	command.args(["-c", "ulimit -v 12000 && exec \"$0\""]).arg(binary(TEMPTER));
	assert!(run(&mut command, case.repeat(200_000)).expect(0, &[]).stdout == "YES\n".repeat(200_000));
}

#[test]
fn help_gives_the_input_format() {
	for problem in PROBLEMS {
		run(Command::new(binary(problem)).arg("--help"), "").expect(0, &["Input:", "Output:"]);
		run(Command::new(binary(problem)).arg("--nonsense"), "").expect(2, &["--nonsense", "--help"]);
	}
}
