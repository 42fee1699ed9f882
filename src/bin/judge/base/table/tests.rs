//! Tables, as people and spreadsheets save them.

use super::*;
use crate::base::scratch::Scratch;

static COLUMNS: [Column; 4] = [
	Column::typed("file", "文件"),
	Column::typed("score", "分数"),
	Column::echoing("used", "score"),
	Column::computed("why"),
];

fn opened(folder: &Scratch, content: &[u8]) -> Result<Table> {
	folder.write("table.csv", content)?;
	Table::open(&folder.path().join("table.csv"), &COLUMNS)
}

fn saved_again(content: &[u8]) -> Result<String> {
	let folder = Scratch::root()?;
	let table = opened(&folder, content)?;
	table.save(table.rows.clone())?;
	Ok(text::clean(&files::read(table.path())?))
}

fn scores(content: &str) -> Result<String> {
	let table = opened(&Scratch::root()?, content.as_bytes())?;
	Ok(table.rows.iter().map(|row| table.get(row, "score")).collect())
}

#[test]
fn what_was_typed_is_kept_however_it_was_saved() {
	let saved = saved_again(b"title\r\nNote;File\r\n\"=1;\n2\";\xbc\xd7.c;007\r\n;;\r\n").unwrap();
	assert!(saved.starts_with("title,,,,,,\nNote,File,,score,used,why,seal\n\"'=1;\n2\",甲.c,007,,,,s"), "{saved}");
	assert_eq!(saved_again(b"").unwrap(), "file,score,used,why,seal\n");
	assert!(saved_again("file\na\u{fffd}.c\n3-1".as_bytes()).unwrap().contains("\n\"=\"\"3-1\"\"\","));
}

#[test]
fn rows_above_the_header_and_other_headings_are_obeyed() {
	assert_eq!(scores("title\na.c,1\nfile,score\nz.c,2\n"), Ok("12".into()));
	assert_eq!(scores("文件,分数,why\na.c,1,\n"), Ok("1".into()));
	assert_eq!(scores("file,score,分数\na.c,1,2\n"), Ok("1".into()));
}

#[test]
fn typing_over_a_cell_of_ours_is_obeyed_or_refused() {
	let saved = saved_again("file,score,used,why\na.c,,007,a guess\nb.c,,3-1,한\n".as_bytes()).unwrap();
	assert_eq!(
		scores(&saved.replace("007", "7").replace("\"=\"\"3-1\"\"\"", "3月1日").replace('한', "?")),
		Ok("".into())
	);
	assert_eq!(scores(&saved.replace("007", "nine")), Ok("nine".into()));
	assert!(scores(&saved.replace("a guess", "right")).unwrap_err().contains("row 2: 'why' was changed"));
}

#[test]
fn a_table_that_was_saved_meanwhile_is_left_alone() {
	let folder = Scratch::root().unwrap();
	let table = opened(&folder, b"file\n").unwrap();
	folder.write("table.csv", b"file,score\na.c,5\n").unwrap();
	assert!(table.save(Vec::new()).unwrap_err().contains("saved while judge was running"));
	assert_eq!(files::read(table.path()).unwrap(), b"file,score\na.c,5\n");
}

#[test]
fn a_file_that_is_not_the_table_is_refused() {
	for (content, words) in [
		("PK\x03\x04\0", "Save As"),
		("pupil,total\n", "heading 'file'"),
		("file,score,Score\n", "two columns"),
		("file,score\n\"a,1\n", "line 2"),
		("file,mark,why\na.c,5,\n", "'score' has gone. If 'mark'"),
	] {
		assert!(saved_again(content.as_bytes()).unwrap_err().contains(words), "{content}");
	}
}
