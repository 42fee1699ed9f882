//! Finding compilers and Python where teachers have them.

use crate::host::{self, CODE_PAGE_1252};
use crate::support::run;
use crate::{with_echo, ECHO};
use std::fs;
use std::path::Path;
use std::process::Command;

/// Makes real folders that hold links, which is quicker than copying.
fn install(from: &str, to: &Path) {
	fs::create_dir_all(to.parent().unwrap()).unwrap();
	let from = host::setting("WINDOWS_PROGRAMS").join(from);
	run(Command::new("cp").arg("-rs").arg(from).arg(to), "").expect(0, &[]);
}

/// One test, since all of it changes drive C.
#[test]
#[ignore = "needs Wine"]
fn tools_that_are_not_on_the_path_are_found() {
	let (folder, drive) = (with_echo(), host::setting("WINEPREFIX").join("drive_c"));
	folder.write("echo.cpp", ECHO);
	folder.write("echo.py", "print(input())\n");
	// These start, and are not what their names say, like the Store's stub and Free Pascal's gcc.
	for name in ["python.exe", "python3.exe", "g++.exe"] {
		folder.write(format!("stubs/{name}"), fs::read(host::executable("frog_maze")).unwrap());
	}
	let check = |source: &str, compiler: &str| {
		let mut command = host::judge_command(&folder, CODE_PAGE_1252, &format!("{source} --cases cases --fresh"));
		run(command.env("WINEPATH", host::windows_path(&folder.path("stubs"))).env("CXX", compiler), "")
	};
	check("echo.cpp", "").expect(2, &["cannot find g++", "Dev-C++", "C:\\", "CXX"]);
	check("echo.py", "").expect(2, &["cannot find Python 3", "C:\\", "python.org"]);

	let mut home = drive.join("编译 器/gcc");
	install("Library/mingw-w64", &home);
	check("echo.cpp", "\"C:\\编译 器\\gcc\\bin\\g++.exe\"").expect(0, &["AC"]);
	for usual in [
		"Program Files (x86)/Dev-Cpp/MinGW64",
		"软件/小熊猫 C++/mingw64",
		"Program Files/Embarcadero/Dev-Cpp/TDM-GCC-64",
	] {
		let moved = drive.join(usual);
		fs::create_dir_all(moved.parent().unwrap()).unwrap();
		fs::rename(std::mem::replace(&mut home, moved.clone()), moved).unwrap();
		check("echo.cpp", "").expect(0, &["AC"]);
	}

	install("", &drive.join("程序/Python311"));
	check("echo.py", "").expect(0, &["AC"]);
}
