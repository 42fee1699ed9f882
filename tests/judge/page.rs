//! The class's page and the letters.

use crate::support::{is_at_hand, read, run, Folder};
use crate::{edited, judge, with_one_case};
use std::process::Command;

const HOSTILE: &str = "</pre></title><script>window.ran=1</script>\"'\u{1b}[31m&lt;";
const NOTE_ERRORS: &str =
	"<script>errors = []; for (const kind of ['error', 'securitypolicyviolation']) addEventListener(kind, it => errors.push(kind), true)</script>";

#[test]
fn the_page_loads_sorts_links_and_hides_names_in_a_browser() {
	if !is_at_hand("chromium", Command::new("chromium").arg("--version").output().is_ok()) {
		return;
	}
	let folder = Folder::create();
	folder.write("roster.csv", "学号,姓名\n20240101,学生甲\n20240102,学生乙\n20240103,学生丙\n");
	folder.write("class/学生甲/frog.c", format!("// 学生甲 20240101 {HOSTILE}\n{}", edited("frog_maze.c", &[])));
	folder.write("class/学生乙/frog.c", edited("frog_maze.c", &[["way < 4", "way < 3"]]));
	folder.write(
		"class/<img src=x onerror=window.ran=1>/frog.py",
		format!("import sys\nsys.exit({HOSTILE:?})").replace("\\u{1b}", "\\x1b"),
	);
	judge(&folder, "class class --roster roster.csv --files files.csv --html page.html").expect(0, &[]);
	let page = folder.read("page.html");
	assert!(page.contains("files.csv, row 2") && !page.contains('\u{1b}'));
	let tried = page.replacen("<title>", &format!("{NOTE_ERRORS}<title>"), 1)
		+ &format!("<script>{}</script>", read("tests/judge/page.js"));
	let mut browser = Command::new("timeout");
	browser.args([
		"120",
		"chromium",
		"--headless",
		"--no-sandbox",
		"--disable-gpu",
		"--disable-background-networking",
		"--dump-dom",
	]);
	browser
		.arg("--host-resolver-rules=MAP * ~NOTFOUND")
		.arg(format!("--user-data-dir={}", folder.path("profile").display()));
	let dom = run(browser.arg(folder.write("tried.html", tried)).env("HOME", &folder.0), "");
	let seen = dom.expect(0, &[]).stdout.split("<title>").nth(1).unwrap().split("</title>").next().unwrap();
	let wrong =
		folder.read("page.html").split("<td class=WA data-key=").nth(1).unwrap().split('>').next().unwrap().to_string();
	let sorted = format!(r#""up":"0,0,{wrong},100","down":"100,{wrong},0,0""#);
	assert_eq!(
		seen,
		format!(r#"{{"requests":0,"errors":[],"ran":false,{sorted},"detail":[true,true,true],"names":[true,false]}}"#)
	);
}

#[test]
fn a_letter_has_no_classmate_path_or_option() {
	let folder = with_one_case();
	folder.write("class/学生甲/maze.py", "# 抄自学生乙\nprint('<b>')\n1 / 0");
	folder.write("class/学生甲/学生乙_maze.zip", "");
	folder.write("class/学生乙/frog.c", "?");
	judge(&folder, "class class --feedback letters").expect(0, &["--problem P1605"]);
	for extension in ["md", "html"] {
		let letter = folder.read(&format!("letters/学生甲.{extension}"));
		let letter = letter.split("</style>").last().unwrap();
		for absent in ["学生乙", "--problem", "--files", "judge-", "/tmp", "bsdtar", "\n<b>"] {
			assert!(!letter.contains(absent), "{absent} in {letter}");
		}
		assert!(letter.find("What went well").unwrap() < letter.find("stops with an error").unwrap());
	}
	judge(&folder, "check class/学生甲/maze.py --cases cases --html one.html").expect(1, &[]);
	assert!(
		folder.read("one.html").contains("<mark>1 / 0</mark>")
			&& folder.read("one.html").contains("print('&lt;b&gt;')")
	);
}
