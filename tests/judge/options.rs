//! The command line.

use crate::judge;
use crate::support::Folder;

#[test]
fn help_has_examples_in_both_languages() {
	let folder = Folder::create();
	judge(&folder, "--help").expect(0, &["Examples:", "judge class"]);
	judge(&folder, "class --help --lang zh").expect(0, &["示例", "--feedback"]);
}

#[test]
fn slips_get_a_useful_message() {
	let folder = Folder::create();
	folder.write("main.c", "");
	for (arguments, words) in [
		("", "Usage:"),
		("chek main.c", "Did you mean check?"),
		("check main.c --timelimit 2", "Did you mean --time-limit?"),
		("check main.c --problem mase", "Did you mean maze?"),
		("check main.c --problem mase --lang=zh", "是不是想输入 maze"),
		("check main.c --csv marks.csv", "only with: class"),
		("check main.c --time-limit", "needs a value"),
		("check main.c --time-limit 2000", "seconds from"),
		("check main.c --time-limit nan", "seconds from"),
		("check main.c --memory-limit 0", "MiB from"),
		("class . --jobs 0", "1 to 256"),
		("check main.c --lang fr", "en or zh"),
		("check main.c other.c", "other.c"),
		("check main.c --problem maze --problem bone", "only one"),
		("check", "needs a path"),
		("check maze.c", "no such file"),
		("check maze.java", "not a .cpp"),
		("check .", "judge class"),
		("class nowhere", "cannot read nowhere"),
	] {
		assert_eq!(judge(&folder, arguments).expect(2, &[words]).stdout, "", "{arguments}");
	}
}
