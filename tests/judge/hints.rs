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
		("cpp", "#include <cstdio>\nint main() { char s[9];\ngets(s); //\n}", "`gets` was removed"),
		("cpp", "int n;\nvoid main() {} //", "`void main`"),
		("c", "#include <iostream> //\nint main() {}", "Save it as `.cpp`"),
		("cpp", "int main() {\nint a = 1 //\n\nreturn a; }", "semicolon"),
		("cpp", "#include <cmath>\nint x1,\ny1; //\nint main() { return y1; }", "`y1` clashes"),
		("cpp", "#include <string>\nusing namespace std;\nint end; //\nint main() { return end; }", "`end` clashes"),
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
	for (program, name, edit, mended) in slips {
		let (folder, source) = (Folder::create(), edited(program, &[edit]));
		folder.write(name, &source);
		let expected = format!(
			"Hint: line {}: One small change here makes the program pass every case.",
			line_of(&source, edit[1])
		);
		let outcome = judge(&folder, &format!("check {name} --reveal"));
		assert_eq!(hints(&outcome.expect(1, &["With the change:", mended]).stdout), [&expected], "{}", outcome.stdout);
		if name == "frog.c" {
			assert!(!judge(&folder, &format!("check {name}")).expect(1, &[&expected]).stdout.contains(mended));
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
