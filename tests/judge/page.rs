//! The class's page and the letters.

use crate::support::{is_at_hand, read, run, Folder};
use crate::{edited, judge, with_one_case};
use std::path::Path;
use std::process::Command;

const HOSTILE: &str = "</pre></title><script>window.ran=1</script>\"'\u{1b}[31m&lt;";
const NOTE_ERRORS: &str =
	"<script>errors = []; for (const kind of ['error', 'securitypolicyviolation']) addEventListener(kind, it => errors.push(kind), true)</script>";

/// A page in a frame of this many pixels, with a script that leaves what it saw in `seen`.
fn seen_in_browser(folder: &Folder, page: &str, width: usize, script: &str) -> String {
	let tell = "parent.postMessage(JSON.stringify(seen), '*')";
	let script =
		format!("<script>addEventListener('load', () => {{ const seen = {{}};\n{script}\n{tell}; }})</script>");
	folder.write("tried.html", page.replacen("<title>", &format!("{NOTE_ERRORS}<title>"), 1) + &script);
	let listen = "<script>addEventListener('message', it => document.title = it.data)</script>";
	let frame = format!("{listen}<iframe src=tried.html width={width} height=700 frameborder=0></iframe>");
	let dom = chromium(folder, &["--dump-dom", "--virtual-time-budget=5000"], &folder.write("frame.html", frame));
	dom.split("<title>").nth(1).unwrap_or(&dom).split("</title>").next().unwrap().to_string()
}

fn chromium(folder: &Folder, options: &[&str], page: &Path) -> String {
	let mut browser = Command::new("timeout");
	browser.args(["300", "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]);
	browser.args(["--hide-scrollbars", "--host-resolver-rules=MAP * ~NOTFOUND"]).args(options);
	browser.arg(format!("--user-data-dir={}", folder.path("profile").display()));
	run(browser.arg(page).current_dir(&folder.0).env("HOME", &folder.0), "").expect(0, &[]).stdout.clone()
}

pub fn has_chromium() -> bool {
	is_at_hand("chromium", Command::new("chromium").arg("--version").output().is_ok())
}

pub fn sheets_of_a4(folder: &Folder, name: &str) -> usize {
	chromium(folder, &["--print-to-pdf=printed.pdf"], &folder.path(name));
	let pdf = String::from_utf8_lossy(&std::fs::read(folder.path("printed.pdf")).unwrap()).into_owned();
	pdf.matches("/Type /Page\n").count()
}

/// Whether the page needs no scrolling sideways at this width.
pub fn fits(folder: &Folder, page: &str, width: usize) -> bool {
	let script = "seen.fits = document.documentElement.scrollWidth <= innerWidth;";
	seen_in_browser(folder, page, width, script) == r#"{"fits":true}"#
}

/// As it is laid out on paper. A4 is then 688 pixels wide, within the margins.
pub fn as_printed(page: &str) -> String {
	page.replace("@media screen", "@media speech").replace("@media print", "@media all")
}

#[test]
fn the_page_loads_sorts_links_and_hides_names_in_a_browser() {
	if !has_chromium() {
		return;
	}
	let folder = Folder::create();
	folder.write("roster.csv", "学号,姓名\n20240101,学生甲\n20240102,学生乙\n20240103,学生丙\n7,Bob\n");
	let naming = "char *author = \"学 生 甲, BOB\"; /* a nickname */";
	folder.write(
		"class/学生甲/frog.c",
		format!("// 学生甲 20240101 {HOSTILE}\n{naming}\n{}", edited("frog_maze.c", &[])),
	);
	folder.write("class/学生乙/frog.c", edited("frog_maze.c", &[["way < 4", "way < 3"]]));
	folder.write(
		"class/<img src=x onerror=window.ran=1>/frog.py",
		format!("import sys\nsys.exit({HOSTILE:?})").replace("\\u{1b}", "\\x1b"),
	);
	judge(&folder, "class class --roster roster.csv --files files.csv --html page.html --feedback letters")
		.expect(0, &[]);
	let page = folder.read("page.html");
	assert!(page.contains("files.csv, row 2") && !page.contains('\u{1b}'));
	let wrong = page.split("<td class=WA data-key=").nth(1).unwrap().split([' ', '>']).next().unwrap();
	let sorted = format!(r#""up":"0,0,0,{wrong},100","down":"100,{wrong},0,0,0""#);
	assert_eq!(
		seen_in_browser(&folder, &page, 1200, &read("tests/judge/page.js")),
		format!(r#"{{"requests":0,"errors":[],"ran":false,{sorted},"detail":[true,true,true],"names":[true,false]}}"#)
	);
	let reload = "if (!location.hash) { document.querySelector('label span').click(); location.hash = 'x'; return location.reload(); }
		seen.isHidden = document.getElementById('hide').checked;";
	assert_eq!(seen_in_browser(&folder, &page, 1200, reload), r#"{"isHidden":true}"#);
	assert!(fits(&folder, &page, 375) && fits(&folder, &folder.read("letters/学生乙.html"), 375));
}

#[test]
fn twenty_problems_print_whole_and_forty_pupils_fit_one_sheet() {
	if !has_chromium() {
		return;
	}
	let (folder, mut scores) = (Folder::create(), "file,pupil,problem,score\n".to_string());
	for problem in (1..=20).map(|number| format!("a_problem_{number}")) {
		["in", "out"].iter().for_each(|side| drop(folder.write(format!("contest/data/{problem}/1.{side}"), "1")));
		scores.extend((1..=40).map(|pupil| format!(",选手{pupil:02},{problem},100\n")));
	}
	folder.write("contest/source/选手01/a_problem_1.py", "print(1)");
	folder.write("contest-files.csv", scores);
	judge(&folder, "./contest").expect(0, &["2000"]);
	for name in ["contest-report.html", "contest-ranking.html"] {
		assert!(
			fits(&folder, &as_printed(&folder.read(name)), 688) && fits(&folder, &folder.read(name), 1024),
			"{name}"
		);
	}
	assert_eq!(sheets_of_a4(&folder, "contest-ranking.html"), 1);
}

#[test]
fn a_letter_has_no_classmate_path_or_option() {
	let folder = with_one_case();
	folder.write("class/学生甲/maze.py", "\nprint('<b>')\n10007 / 0");
	folder.write("class/学生甲/学生乙_maze.zip", "");
	folder.write("class/学生甲/学生乙_frog.py", "# 学生乙");
	folder.write("class/学生乙/frog.c", "?");
	folder.write("roster.csv", "学号,姓名\n1,学生甲\n10007,学生乙\n");
	judge(&folder, "class class --roster roster.csv --feedback letters").expect(0, &["--problem P1605"]);
	for extension in ["md", "html"] {
		let letter = folder.read(&format!("letters/学生甲.{extension}"));
		let letter = letter.split("</style>").last().unwrap();
		for absent in ["学生乙", "--problem", "--files", "judge-", "/tmp", "bsdtar", "\n<b>"] {
			assert!(!letter.contains(absent), "{absent} in {letter}");
		}
		assert!(letter.contains("10007"), "the pupil's own code was changed");
		assert!(letter.find("What went well").unwrap() < letter.find("stops with an error").unwrap());
	}
	judge(&folder, "check class/学生甲/maze.py --cases cases --html one.html").expect(1, &[]);
	assert!(
		folder.read("one.html").contains("<mark>10007 / 0</mark>")
			&& folder.read("one.html").contains("print('&lt;b&gt;')")
	);
}
