//! Chinese in names, sources and folders, whether or not the code page has it.

use crate::host::{self, CODE_PAGE_1252, CODE_PAGE_936};
use crate::support::run;
use crate::{verdicts, with_echo, ECHO};
use std::process::Command;

pub fn gbk(text: &str) -> Vec<u8> {
	let mut child = crate::support::spawn_piped(Command::new("iconv").args(["-f", "UTF-8", "-t", "GBK"]));
	std::io::Write::write_all(&mut child.stdin.take().unwrap(), text.as_bytes()).unwrap();
	child.wait_with_output().unwrap().stdout
}

#[test]
#[ignore = "needs Wine"]
fn gbk_sources_and_a_chinese_temporary_folder_work_in_both_code_pages() {
	let comment = gbk(&ECHO.replace("int main", "// 運算功能誠\nint main"));
	assert!(comment.windows(2).any(|pair| pair == b"\\\n"));
	for locale in [CODE_PAGE_1252, CODE_PAGE_936] {
		let folder = with_echo();
		folder.write("class/学生甲/echo.cpp", &comment);
		folder.write("class/学生乙/echo.c", gbk(&ECHO.replace("scanf", "printf(\"请输入：\"); scanf")));
		folder.write("class/学生丙/echo.c", gbk(&ECHO.replace("int n;", "int n；")));
		folder.write("class/学生丁/echo.py", "print(input())  # 输出\n");
		let temporary = folder.path("临时 文件");
		let arguments = "class class --cases cases --csv marks.csv --feedback letters --fresh";
		host::judge_with_temporary_folder(&folder, &temporary, locale, arguments).expect(0, &["学生甲"]);
		let expected = [("学生甲", "AC"), ("学生乙", "WA"), ("学生丙", "CE"), ("学生丁", "AC")];
		assert_eq!(verdicts(&folder.read("marks.csv")), expected.into());
		assert!(folder.read("letters/学生乙.md").contains("请输入：7"));
		assert!(folder.read("letters/学生丙.md").contains("int n；"));
		assert_eq!(temporary.read_dir().unwrap().count(), 0);
	}
}

#[test]
#[ignore = "needs Wine"]
fn a_problem_with_a_chinese_name_has_files_and_a_checker() {
	let folder = with_echo();
	folder.write("题目/回声/1.in", "7\n");
	folder.write("题目/回声/1.out", "7\n");
	let checker = "#include <fstream>\nint main(int, char **files) { int n = 0; std::ifstream(files[2]) >> n; return n % 7 || !n; }";
	folder.write("题目/回声/checker.cpp", checker);
	let files = "#include <cstdio>\n#include <fstream>\nint main() { int n = 0; std::ifstream(\"回声.in\") >> n;\n\
		freopen(\"回声.out\", \"w\", stdout); printf(\"%d\", n * 2); }";
	folder.write("作业/学生甲/回声.cpp", gbk(files));
	folder.write("作业/学生乙/回声.c", ECHO);
	run(&mut host::judge_command(&folder, CODE_PAGE_1252, "class 作业 --cases 题目 --file-io --csv 成绩.csv"), "")
		.expect(0, &["回声"]);
	assert_eq!(verdicts(&folder.read("成绩.csv")), [("学生甲", "AC"), ("学生乙", "WA")].into());
}
