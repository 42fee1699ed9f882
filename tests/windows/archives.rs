//! What leans on the system beyond marking: archives and packages.

use crate::host::{self, judge, CODE_PAGE_1252, CODE_PAGE_936};
use crate::support::{run, Folder};
use crate::{on_linux, verdicts, with_echo, ECHO};
use std::process::Command;

fn bsdtar(folder: &Folder, arguments: &str) -> String {
	let mut command = Command::new("bsdtar");
	command.args(arguments.split_whitespace()).current_dir(&folder.0).env("LC_ALL", "C.UTF-8");
	run(&mut command, "").expect(0, &[]).stdout.clone()
}

#[test]
#[ignore = "needs Wine"]
fn an_archive_of_archives_with_gbk_names_is_marked_in_both_code_pages() {
	let folder = with_echo();
	folder.write("源码/echo.c", ECHO);
	folder.write("作业/学生丙.zip", "cut short");
	bsdtar(&folder, "--options hdrcharset=CP936 -acf 作业/学生甲.zip 源码");
	bsdtar(&folder, "-acf 作业/学生乙.7z 源码");
	bsdtar(&folder, "--options hdrcharset=CP936 -acf 第三周.zip 作业");
	for (locale, csv) in [(CODE_PAGE_1252, "第三周-marks.csv"), (CODE_PAGE_936, "第三周-成绩.csv")] {
		run(&mut host::judge_command(&folder, locale, "第三周.zip --cases cases"), "").expect(0, &[]);
		assert_eq!(verdicts(&folder.read(csv)), [("学生甲", "AC"), ("学生乙", "AC"), ("学生丙", "UNMARKED")].into());
	}
}

#[test]
#[ignore = "needs Wine"]
fn a_package_holds_what_it_does_on_linux() {
	let folder = Folder::create();
	judge(&folder, "export frog_maze --format hydro --to 视窗").expect(0, &[]);
	on_linux(&folder, "export frog_maze --format hydro --to linux").expect(0, &[]);
	for (action, part) in [("-tf", "problem.yaml"), ("-xOf", "12\n")] {
		let [ours, theirs] = ["视窗", "linux"].map(|to| {
			let zip = folder.path(to).read_dir().unwrap().next().unwrap().unwrap().file_name();
			bsdtar(&folder, &format!("{action} {to}/{}", zip.to_string_lossy()))
		});
		assert!(ours.contains(part), "{ours}");
		assert_eq!(ours, theirs);
	}
}
