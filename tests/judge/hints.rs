//! The hints that name a line, each on a program whose faulty line is known.

use crate::support::{read, repository, run, Folder};
use crate::{command, edited, judge, with_one_case};

/// The lines that `check` begins with `Hint:`.
fn hints(said: &str) -> Vec<&str> {
	said.lines().filter(|line| line.starts_with("Hint:")).collect()
}

fn line_of(source: &str, text: &str) -> usize {
	source.lines().position(|line| line.contains(text)).unwrap() + 1
}

/// The faulty line has a comment.
#[test]
fn compile_errors_warnings_and_endings_are_told_at_their_line() {
	let table = [
		("cpp", "#include <conio.h> //\nint main() {}", "`conio.h` exists only on Windows"),
		("c", "#include <stdio.h>\nint main(void) { int n;\nscanf_s(\"%d\", &n); //\n}", "`scanf_s` exists only"),
		("cpp", "#include <cstdio>\nint main() { char s[9]; auto n = nullptr;\ngets(s); //\n}", "`gets` was removed"),
		("cpp", "int n;\nvoid main() {} //", "`void main`"),
		("c", "#include <iostream> //\nint main() {}", "Save it as `.cpp`"),
		("cpp", "int main() {\nint a = 1 //\n\nreturn a; }", "semicolon"),
		("cpp", "#include <cmath>\nint x1,\ny1; //\nint main() { return y1; }", "`y1` clashes"),
		("cpp", "#include <string>\nusing namespace std;\nint end; //\nint main() { auto none = nullptr; return end; }", "`end` clashes"),
		("cpp", "int n;\nint mian() { return 0; } //", "no function called `main`"),
		("py", "x = 1\nif x #\n  pass", "first error is here"),
		("c", "int n;\nint main(void) {\nif (n = 1) //\n__builtin_puts(\"no\"); }", "`=` assigns"),
		("c", "int n;\nint main(void) {\nif (n); //\n__builtin_puts(\"no\"); }", "stray `;`"),
		("c", "int main(void) {\nint sum; //\nsum += 2;\n__builtin_printf(\"%d\", sum); }", "`sum` is uninitialised"),
		("c", "int n;\nint get(void) { return n; }\nint main(void) {\nint n = 1; //\n__builtin_puts(get() == n ? \"ok\" : \"no\"); }", "shadows"),
		("c", "#include <stdio.h>\nint main(void) {\nprintf(\"%d\", 1.5); //\n}", "format does not match"),
		("cpp", "#include <cstdio>\nint n;\nint f() { //\nn++;\n}\nint main() { f(); puts(\"ok\"); }", "`f` can reach its end"),
		("c", "int main(void) {\n__builtin_puts(\"ok\");\nreturn 4; //\n}", "exit status is 4"),
		("py", "input()\nprint('ok')\ninput() #", "`input()` finds nothing"),
		("py", "def f():\n  return [][1] #\nf()", "IndexError"),
		("c", "#include <stdio.h>\nint main(void) { int n; scanf(\"%d/n\", &n);\nprintf(\"ok/n\"); //\n}", "extra output"),
		("py", "x = 1\nprint('debug') #\nprint('ok')", "extra output"),
		("cpp", "#include <fstream>\nint main() {\nstd::ofstream(\"a.out\") << \"ok\"; //\n}", "opens a file"),
		("c", "#include <stdio.h>\nchar s[2];\nint main(void) {\nscanf(\"%s\", s); //\n}", "line 2 declares as `s[2]`"),
		("cpp", "#include <vector>\nint main() { std::vector<int> v;\nreturn v[3]; //\n}", "outside an array, a vector"),
	];
	let folder = with_one_case();
	for (extension, source, words) in table {
		let name = format!("作业.{extension}");
		folder.write(&name, source);
		let line = line_of(source, if extension == "py" { " #" } else { " //" });
		let outcome = judge(&folder, &format!("check {name} --cases cases --problem own"));
		let first = hints(&outcome.expect(1, &[&format!("{line:>4} | ")]).stdout).first().copied().unwrap_or_default();
		assert!(first.starts_with(&format!("Hint: line {line}: ")) && first.contains(words), "{}", outcome.stdout);
		assert!(
			!outcome.stdout.contains("main.c") && (!outcome.stdout.contains("CE (") || outcome.stdout.contains(&name))
		);
	}
}

#[test]
fn too_small_an_array_is_shown_with_its_declaration_and_luogus_bounds() {
	let (folder, source) =
		(Folder::create(), edited("maze.c", &[["wall[22][22], used[22][22]", "wall[22][22], used[6][6]"]]));
	folder.write("maze.c", &source);
	let declared =
		format!("but `used` has 6 places there, 0 to 5 (declared on line {})", line_of(&source, "used[6][6]"));
	judge(&folder, "check maze.c").expect(1, &["   2 | int rows", &declared, "right within the bounds of Luogu P1605"]);
	judge(&folder, "check maze.c --lang zh").expect(1, &["提示：第 ", "只有 6 个位置", "洛谷 P1605"]);
}

#[test]
fn an_accepted_program_keeps_its_mark_and_gets_a_caution_even_without_the_libraries() {
	let folder = with_one_case();
	folder.write(
		"maze.c",
		"int a[3][3];\nint main(void) { volatile int at = 3;\na[0][at] = 1;\n__builtin_puts(\"ok\"); }",
	);
	let outcome = judge(&folder, "check maze.c --cases cases");
	assert!(hints(&outcome.expect(0, &["score 100", "Caution: line 3: This uses index 3"]).stdout).is_empty());
	folder
		.write("bare", "case \"$*\" in *address*) echo 'ld: cannot find -lasan' >&2; exit 1 ;; esac; exec gcc \"$@\"");
	let mut command = command(&folder, "check maze.c --cases cases --unconfined");
	run(command.env("CC", format!("sh {}", folder.path("bare").display())), "")
		.expect(0, &["Caution: A checking build"]);
}

#[test]
fn a_variable_that_a_condition_keeps_from_being_read_early_is_not_called_uninitialised() {
	let folder = with_one_case();
	for (condition, is_blamed) in [("seen++ == 0 || x > best", false), ("x > best || seen++ == 0", true)] {
		let source = format!(
			"#include <stdio.h>\nint main(void) {{ int x, best, seen = 0;\n\
			while (scanf(\"%d\", &x) == 1) if ({condition}) best = x;\nprintf(\"%d %d\", best, seen); }}"
		);
		folder.write("own.c", source);
		let said = judge(&folder, "check own.c --cases cases --problem own").expect(1, &[]).stdout.clone();
		assert_eq!(said.contains("`best` is uninitialised"), is_blamed, "{said}");
	}
}

#[test]
fn bytes_that_are_no_text_are_not_called_punctuation() {
	let folder = with_one_case();
	for (stray, is_punctuation) in [("'!'", true), ("EOF", false), ("0", false)] {
		folder.write("own.c", format!("#include <stdio.h>\nint main(void) {{ printf(\"ok%c\", {stray}); }}"));
		let said = judge(&folder, "check own.c --cases cases --problem own").expect(1, &[]).stdout.clone();
		assert_eq!(said.contains("punctuation"), is_punctuation, "{said}");
	}
}

#[test]
fn one_edit_gives_the_line_and_only_reveal_the_change() {
	let slips = [
		("knight_paths.c", "knight.cpp", ["x < 0", "x <= 0"], "x < 0"),
		("frog_maze.c", "frog.c", ["paths++", "paths = 1"], "paths += 1"),
		("knight_paths.py", "knight.py", ["0 <= ", "0 < "], "0 <= "),
	];
	for (program, name, edit, fixed) in slips {
		let (folder, source) = (Folder::create(), edited(program, &[edit]));
		folder.write(name, &source);
		let expected = format!(
			"Hint: line {}: One small change here makes the program pass every case.",
			line_of(&source, edit[1])
		);
		let outcome = judge(&folder, &format!("check {name} --reveal"));
		assert_eq!(hints(&outcome.expect(1, &["With the change:", fixed]).stdout), [&expected], "{}", outcome.stdout);
		if name == "frog.c" {
			assert!(!judge(&folder, &format!("check {name}")).expect(1, &[&expected]).stdout.contains(fixed));
		}
	}
}

#[test]
fn right_programs_get_neither_hint_nor_caution() {
	let folder = Folder::create();
	for program in ["frog_maze.c", "maze.c", "knight_paths.c", "tempter_of_the_bone.c", "maze.py"] {
		folder.write(program, edited(program, &[]));
		let outcome = judge(&folder, &format!("check {program}"));
		assert!(outcome.expect(0, &[]).stdout.trim_end().ends_with("score 100"), "{}", outcome.stdout);
	}
}

#[test]
fn letters_and_reteaching_in_both_languages() {
	let folder = Folder::create();
	for pupil in ["pupil_a", "pupil_b"] {
		folder.write(format!("class/{pupil}/maze.c"), edited("maze.c", &[["used[start_row][start_column] = 1;", ""]]));
	}
	let arguments = "class class --feedback letters --jobs 1";
	judge(&folder, arguments).expect(0, &["2 pupils probably did not mark the start (maze)"]);
	let letter = folder.read("letters/pupil_a.md");
	assert!(letter.contains("As a board") && hints(&letter).len() == 2 && !letter.contains("_b"), "{letter}");
	run(command(&folder, arguments).env("LC_ALL", "zh_CN.UTF-8"), "")
		.expect(0, &["2 名学生很可能没有标记起点", "总分"]);
	assert!(folder.read("letters/pupil_b.md").contains("提示：从结果看，程序像是没有标记起点"));
}

#[test]
fn the_readme_shows_the_example_class_as_it_is_marked() {
	let folder = Folder::create();
	let mut marking = command(&folder, "class docs/example_class --roster docs/example_class/名单.csv");
	let outcome = run(marking.current_dir(repository("")), "");
	let readme = read("README.md");
	let shown = readme.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
	outcome.expect(0, &Vec::from_iter(shown.split("\n\n")));
	assert!(shown.contains("reteach"));
}

/// The hints and observations for one program on a problem of the teacher's. Each case is an input and its answer.
fn said_about(name: &str, source: &str, cases: &[(String, String)], options: &str) -> String {
	let folder = Folder::create();
	for ((input, answer), number) in cases.iter().zip(1..) {
		folder.write(format!("cases/{number}.in"), input);
		folder.write(format!("cases/{number}.out"), answer);
	}
	folder.write(name, source);
	let outcome = judge(&folder, &format!("check {name} --cases cases --problem sum {options}"));
	let is_said = |line: &&str| line.starts_with("Hint:") || line.starts_with("Observed:");
	Vec::from_iter(outcome.expect(1, &[]).stdout.lines().filter(is_said)).join("\n")
}

/// The sum of the numbers up to each of these.
fn sums(inputs: impl IntoIterator<Item = u64>) -> Vec<(String, String)> {
	inputs.into_iter().map(|last| (last.to_string(), (1..=last).sum::<u64>().to_string())).collect()
}

fn summing(body: &str) -> String {
	format!("#include <stdio.h>\nint n, sum;\nint main(void) {{ scanf(\"%d\", &n);\n{body}\nprintf(\"%d\", sum); }}")
}

#[test]
fn mistakes_are_found_one_after_another() {
	let said =
		said_about("a.c", &summing("printf(\"Sum: \");\nfor (int i = 1; i < n; i++) sum += i;"), &sums(1..12), "");
	assert!(said.contains("line 4: This prints `Sum:`") && said.contains("line 5: The values are wrong too"), "{said}");

	let folder = Folder::create();
	folder.write(
		"perm.py",
		"import itertools\nn = int(input('请输入n:'))\nfor p in itertools.permutations(range(1, n + 1)):\n  print(*p)",
	);
	judge(&folder, "check perm.py").expect(1, &["line 2: This prints `请输入n:`", "The spacing differs"]);
	folder.write(
		"class/a/maze.c",
		edited("maze.c", &[["used[start_row][start_column] = 1;", ""], ["across > columns", "across > rows"]]),
	);
	judge(&folder, "class class").expect(0, &["probably did not mark the start", "probably bounded the columns by N"]);
}

#[test]
fn an_edit_that_fixes_some_cases_leads_to_a_second() {
	let body = "for (int i = 1; i <= n; i++) sum += i;\nif (n > 3); sum += 7;\nif (n < 2) sum = 0;";
	let cases =
		Vec::from_iter((0..12).map(|n: u64| (n.to_string(), (n * (n + 1) / 2 + 7 * u64::from(n > 3)).to_string())));
	let said = said_about("a.c", &summing(body), &cases, "");
	assert!(
		said.contains("stray `;`") && said.contains("line 6: Two small changes, one here and one on line 5"),
		"{said}"
	);
}

#[test]
fn no_false_cause_is_given() {
	// Making `b` longer passes only because `scanf` then fills half of it.
	let overlap = "#include <stdio.h>\nint a;\nint b;\nint main(void) { scanf(\"%d %d\", &a, &b); puts(a < b ? \"YES\" : \"NO\"); }";
	let pairs = [(1, 2, "YES"), (3, 2, "NO"), (3, -2, "YES"), (5, -9, "YES"), (7, 1, "NO"), (9, 8, "NO")];
	assert!(!said_about("a.c", overlap, &pairs.map(|(a, b, it)| (format!("{a} {b}"), it.into())), "")
		.contains("small change"));
	let endless =
		said_about("a.c", &summing("for (int i = 1; n; ) sum += 99999 * i;"), &sums(1..3), "--time-limit 0.1");
	assert!(endless.contains("line 4: The program does not stop"), "{endless}");
}

#[test]
fn with_no_cause_a_pattern_is_observed() {
	for (body, words) in [
		("print(n * (n + 1) // 2 + len('a'))", "too large by 1."),
		("print(len('a'))", "the same whatever the input."),
		("print(sum(range(min(n + 1, 1 << 3))))", "only the largest inputs."),
	] {
		let said =
			said_about("a.py", &format!("n = int(input())\nexec({body:?})"), &sums([1, 2, 3, 4, 40, 50, 60, 500]), "");
		assert!(said.starts_with("Observed: ") && said.ends_with(words), "{said}");
	}
}

#[test]
fn a_fault_in_opening_a_file_is_told_at_its_line() {
	let [input, output] = ["freopen(\"sum.in\", \"r\", stdin);", "freopen(\"sum.out\", \"w\", stdout);"];
	let c = |first: &str, second: &str| {
		("a.c", format!("#include <stdio.h>\nint main(void) {{ int n = 0;\n{first}\n{second}\nscanf(\"%d\", &n); printf(\"%d\", n); }}"))
	};
	for ((name, source), words) in [
		(c(input, &output.replace("sum.", "D:/work/sum.")), "line 4: This opens `D:/work/sum.out`, but the file must be called `sum.out`"),
		(c(&input.replace(".in", ".in.txt"), output), "line 3: This opens `sum.in.txt`, but the file must be called `sum.in`"),
		(c(input, &format!("// {output}")), "line 4: This line is in a comment, so the program never opens `sum.out`"),
		(c("", output), "The program never opens the file `sum.in`"),
		(c(input, &output.replace("\"w", "\"r")), "line 4: This opens `sum.out` in the wrong mode"),
		(("a.cpp", "#include <fstream>\nstd::ifstream in(\"sum.in\");\nstd::ofstream out;\nint main() { out.open(\"sum.txt\"); }".into()), "line 4: This opens `sum.txt`"),
		(("a.py", "n = open('sum.in').read()\nopen('sum.out').write(n)".into()), "line 2: This opens `sum.out` in the wrong mode"),
	] {
		let said = said_about(name, &source, &sums(1..3), "--file-io");
		assert!(said.starts_with(&format!("Hint: {words}")) && said.lines().count() == 1, "{said}");
	}
}
