//! A file that another program holds open.

use crate::host::{self, judge, wait_until, CODE_PAGE_1252};
use crate::support::{spawn_piped, Folder};
use crate::{has_started, held_back, verdicts, with_echo};
use std::io::{BufRead, BufReader};
use std::process::Child;

/// Holds `marks.csv` as Excel does, letting others only read it, until its input ends.
fn open_in_excel(folder: &Folder) -> Child {
	let hold = "import _winapi, sys\n_winapi.CreateFile('marks.csv', 0xC0000000, 1, 0, 3, 0, 0)\nprint(flush=True)\nsys.stdin.read()";
	let mut excel = spawn_piped(host::command("python", CODE_PAGE_1252).args(["-c", hold]).current_dir(&folder.0));
	assert_ne!(BufReader::new(excel.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap(), 0);
	excel
}

#[test]
#[ignore = "needs Windows or Wine"]
fn a_csv_that_excel_holds_is_reported_and_nothing_is_lost() {
	let (folder, arguments) = (with_echo(), "class class --cases cases --csv marks.csv --time-limit 100");
	folder.write("class/pupil_a/echo.c", held_back(&folder));
	folder.write("marks.csv", "old");
	let excel = open_in_excel(&folder);
	judge(&folder, arguments).expect(2, &["marks.csv is open in another program"]);
	assert!(!has_started(&folder));
	excel.wait_with_output().unwrap();

	let mut marking = spawn_piped(&mut host::judge_command(&folder, CODE_PAGE_1252, arguments));
	wait_until(|| has_started(&folder) || marking.try_wait().unwrap().is_some());
	let excel = open_in_excel(&folder);
	folder.write("go", "");
	let outcome = crate::support::Outcome::from(marking.wait_with_output().unwrap());
	excel.wait_with_output().unwrap();
	outcome.expect(2, &["marks.csv is open in another program", "saved as marks (2).csv"]);
	assert_eq!(folder.read("marks.csv"), "old");
	assert_eq!(verdicts(&folder.read("marks (2).csv")), [("pupil_a", "AC")].into());

	std::fs::remove_file(folder.path("started")).unwrap();
	judge(&folder, arguments).expect(0, &[]);
	assert!(!has_started(&folder), "the result was not remembered");
	assert_eq!(folder.read("marks.csv"), folder.read("marks (2).csv"));
}
