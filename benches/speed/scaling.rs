//! Whether the cost of `judge` follows the work that is new.

use crate::judging::{as_cpp, judge};
use crate::measure::Workbench;
use crate::support::read;

const ECHO: &str = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n); }\n";

/// Results and hints are stored as data, so another language only words them again.
pub fn other_language(bench: &Workbench) {
	let (class, letters) = (bench.0.path("language"), bench.0.path("language_letters"));
	for pupil in 0..10 {
		let bound = if pupil % 2 == 0 { "down > rows" } else { "down >= rows" };
		let program = read("tests/programs/maze.c").replace("down > rows", bound);
		bench.0.write(class.join(format!("{pupil}/maze.cpp")), as_cpp(pupil, "iostream", &program));
	}
	let first = judge(bench, "class --fresh --feedback", &[&letters, &class]);
	let second = judge(bench, "class --lang zh --feedback", &[&letters, &class]);
	assert!(first.output.contains("5 pupils") && second.output.contains("5 名学生"));
	println!("judge/language: 10 pupils, of whom 5 fail, with letters");
	let ratio = second.seconds / first.seconds;
	println!("  in English {:.2} s, then in Chinese {:.2} s; ratio {ratio:.3}", first.seconds, second.seconds);
}

/// No pass over a source's tokens may be quadratic.
pub fn long_source(bench: &Workbench) {
	let [short, long] = [25_000, 250_000].map(|numbers| {
		let table = format!("int table[] = {{{}}};\nint main", "12,".repeat(numbers));
		let program = read("tests/programs/maze.c").replace("int main", &table).replace("way < 4", "way < 3");
		let source = bench.0.write(format!("long_{numbers}/pupil/maze.c"), program);
		let class = source.ancestors().nth(2).unwrap();
		let run = judge(bench, "class --fresh --feedback", &[&bench.0.path("long_letters"), class]);
		assert!(run.output.contains("WA"));
		run.seconds
	});
	println!("judge/long_source: a failing C program with an array initialiser, with a letter");
	println!("  25,000 numbers {short:.2} s, 250,000 numbers {long:.2} s; ratio {:.1}", long / short);
}

/// Only one case at a time is in memory.
pub fn large_cases(bench: &Workbench) {
	let source = bench.0.write("large/echo.c", ECHO);
	let [one, twenty] = [1, 20].map(|cases| {
		for case in 0..cases {
			bench.0.write(format!("large/{cases}/echo/{case}.in"), format!("{case:<9}\n").repeat(1_000_000));
			bench.0.write(format!("large/{cases}/echo/{case}.out"), format!("{case}\n"));
		}
		judge(bench, "check --fresh --cases", &[&bench.0.path(format!("large/{cases}")), &source]).mebibytes
	});
	println!("judge/large_cases: one program, on cases of 10 MB");
	println!("  1 case {one:.1} MiB, 20 cases {twenty:.1} MiB; ratio {:.2}", twenty / one);
}

/// Every program is the same, and is marked once beforehand, so this times all but the marking.
pub fn many_files(bench: &Workbench) {
	const PUPILS: usize = 500;
	const VERSIONS: usize = 10;
	let mut roster = String::from("number,name\n");
	for pupil in 0..PUPILS {
		let name = String::from_iter([pupil / 25, pupil % 25].map(|at| char::from(b'a' + at as u8)));
		roster += &format!("{},pupil {name}\n", 20_000 + pupil);
		for version in 0..VERSIONS {
			bench.0.write(format!("many/class/class {}/pupil {name}/echo ({version}).c", pupil % 9), ECHO);
		}
	}
	bench.0.write("many/roster.csv", roster);
	bench.0.write("many/cases/echo/1.in", "7\n");
	bench.0.write("many/cases/echo/1.out", "7\n");
	let paths = ["many/cases", "many/class"].map(|path| bench.0.path(path));
	let [_, again] = [(); 2].map(|()| judge(bench, "--cases", &[&paths[0], &paths[1]]));
	assert_eq!(again.output.matches("AC  100").count(), PUPILS);
	println!("judge/many_files: a second drop of {} files, with a roster of {PUPILS}", PUPILS * VERSIONS);
	println!("  {:.2} s, with the tables, the page and the letters", again.seconds);
}
