//! The files that `.ci/release` builds, used as a teacher would use them.

use crate::desktop::Window;
use crate::host::{self, CODE_PAGE_936};
use crate::support::{repository, run, Folder};
use std::path::{Path, PathBuf};
use std::process::Command;

const NAME: &str = concat!("judge-", env!("CARGO_PKG_VERSION"));

/// Each example, the marks that it must get, and words of its page.
const EXAMPLES: [(&str, &[&str], &str); 2] = [
	("示例作业/第40课", &["AC,100,AC,100,200", "WA,0,50", "CE,0,MISSING,0,0", "MISSING,0,MISSING,0,0"], "全角标点"),
	("示例比赛/校赛", &[",25", ",80", "AC,100,AC,100,200"], "apple.in"),
];

fn download(ending: &str) -> PathBuf {
	repository(&format!("target/dist/{NAME}-{ending}"))
}

fn assert_marked(folder: &Folder, example: &str, rows: &[&str], words: &str) {
	let csv = folder.read(&format!("{example}-成绩.csv"));
	assert_eq!(csv.lines().count(), rows.len() + 1, "{csv}");
	assert!(csv.lines().skip(1).zip(rows).all(|(line, end)| line.ends_with(end)), "{csv}");
	let page = folder.read(&format!("{example}-报告.html"));
	assert!(page.contains("学生甲") && page.contains(words), "{example}");
}

#[test]
#[ignore = "needs Wine"]
fn the_zip_marks_its_examples_from_a_path_with_chinese_and_spaces() {
	let (folder, top) = (Folder::create(), format!("我的 下载/{NAME}"));
	folder.write("我的 下载/judge.zip", std::fs::read(download("windows.zip")).unwrap());
	let mut unzip = host::command("bsdtar", CODE_PAGE_936);
	run(unzip.args(["-xf", "judge.zip"]).current_dir(folder.path("我的 下载")), "").expect(0, &[]);
	let guide = folder.read(&format!("{top}/使用说明.html"));
	assert!(guide.contains("<table>") && guide.contains("judge.exe"));

	// Wine's C library makes a system call for each line that is printed.
	folder.write(format!("{top}/示例作业/第40课-题目.csv"), "problem,seconds\nmaze,\npermutations,10\n");
	for (example, rows, words) in EXAMPLES {
		let example = format!("{top}/{example}");
		let dropped = format!("'{}'", host::windows_path(&folder.path(&example)));
		let window = Window::of(&folder.path(format!("{top}/judge.exe")), &folder, CODE_PAGE_936, &dropped);
		assert_eq!(window.close_after("按任意键"), Some(0));
		assert_marked(&folder, &example, rows, words);
	}
}

/// Fails at a link that leads to no page, or to no heading in it.
fn pages_reached_from(first: &Path) -> Vec<PathBuf> {
	let (mut pages, mut done) = (vec![first.to_path_buf()], 0);
	while let Some(page) = pages.get(done).cloned() {
		let text = std::fs::read_to_string(&page).unwrap();
		let links = text.split("<a href=\"").skip(1).filter_map(|rest| rest.split('"').next());
		for link in links.filter(|link| !link.contains(':')) {
			let (path, heading) = link.split_once('#').unwrap_or((link, ""));
			let path = path.replace("%E6%89%8B%E5%86%8C", "手册");
			let target = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
			let target = target.canonicalize().unwrap_or_else(|_| panic!("{link} in {page:?}"));
			let has_heading = std::fs::read_to_string(&target).unwrap().contains(&format!("id=\"{heading}\""));
			assert!(heading.is_empty() || has_heading, "{link} in {page:?}");
			if !pages.contains(&target) {
				pages.push(target);
			}
		}
		done += 1;
	}
	pages
}

#[test]
#[ignore = "needs .ci/release"]
fn the_linux_archive_marks_its_examples_and_the_checksums_hold() {
	let mut check = Command::new("sha256sum");
	run(check.args(["-c", "SHA256SUMS"]).current_dir(repository("target/dist")), "").expect(0, &["zip: OK", "gz: OK"]);
	let folder = Folder::create();
	run(Command::new("tar").arg("-xf").arg(download("linux.tar.gz")).current_dir(&folder.0), "").expect(0, &[]);
	let pages = pages_reached_from(&folder.path(NAME).join("使用说明.html"));
	for ending in ["statement.zh.md.html", "lesson.cpp.html"] {
		assert_eq!(pages.iter().filter(|page| page.ends_with(ending)).count(), 6, "{ending}");
	}
	for (example, rows, words) in EXAMPLES {
		let (example, mut judge) = (format!("{NAME}/{example}"), Command::new(folder.path(NAME).join("judge")));
		judge.args([&example, "--lang", "zh"]).current_dir(&folder.0).env("XDG_CACHE_HOME", folder.path(".cache"));
		run(&mut judge, "").expect(0, &[]);
		assert_marked(&folder, &example, rows, words);
	}
}
