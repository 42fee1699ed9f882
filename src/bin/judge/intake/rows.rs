//! Gathers paths into pupils where no roster says who they are.
//!
//! Two paths share a row only if their signatures agree. Rows that are merely alike stay apart, and are pointed out.

use super::signature::Signature;
use super::words::Script;
use std::collections::{BTreeMap, BTreeSet};

pub struct Row {
	pub name: String,
	pub trails: Vec<usize>,
}

#[derive(Default)]
pub struct Rows {
	pub rows: Vec<Row>,
	/// Sets of rows that may be one pupil.
	pub lookalikes: Vec<Vec<usize>>,
}

type Key = Vec<String>;
type Signed<'a> = (usize, &'a Signature);

pub fn gather(signatures: &[Option<Signature>]) -> Rows {
	let mut by_key = BTreeMap::<Key, Vec<Signed>>::new();
	for (trail, signature) in signatures.iter().enumerate() {
		signature.iter().for_each(|signature| by_key.entry(signature.key()).or_default().push((trail, signature)));
	}
	join_remarks(&mut by_key);
	let (keys, members): (Vec<Key>, Vec<Vec<Signed>>) = by_key
		.into_iter()
		.flat_map(|(key, members)| part_folders(members).into_iter().map(move |part| (key.clone(), part)))
		.unzip();
	let row = |(name, members): (String, &Vec<Signed>)| Row {
		name,
		trails: members.iter().map(|(trail, _)| *trail).collect(),
	};
	Rows {
		rows: labels(&members).into_iter().zip(&members).map(row).collect(),
		lookalikes: lookalikes(&keys, &members),
	}
}

/// `X_perm_swap` joins `X_maze`, and `X_maze_2` does; but not if another file has a different ending for `X`.
fn join_remarks(by_key: &mut BTreeMap<Key, Vec<Signed>>) {
	let mut endings = BTreeMap::<Key, Vec<Key>>::new();
	for (key, members) in by_key.iter().filter(|(_, members)| members.iter().all(|(_, file)| !file.tail.is_empty())) {
		endings.entry(members[0].1.head_key()).or_default().push(key.clone());
	}
	for (head, keys) in endings {
		let problems = |key: &Key| by_key[key].iter().map(|(_, file)| file.problem).collect::<BTreeSet<_>>();
		let is_version = |key: &Key| matches!(&by_key[key][0].1.tail[..], [piece] if piece.script == Script::Digits && piece.key.len() == 1);
		let is_remark = |key: &Key| {
			by_key[key][0].1.tail.iter().all(|piece| piece.script != Script::Digits)
				&& problems(key).is_disjoint(&problems(&head))
		};
		if by_key.contains_key(&head) && (keys.iter().all(is_version) || keys.len() == 1 && is_remark(&keys[0])) {
			let joining: Vec<Signed> = keys.iter().filter_map(|key| by_key.remove(key)).flatten().collect();
			by_key.entry(head).or_default().extend(joining);
		}
	}
}

/// Somebody made `a-b` and `A_B` two folders, so they are two pupils.
fn part_folders(members: Vec<Signed>) -> Vec<Vec<Signed>> {
	let is_plain_folder = |signature: &Signature| signature.is_folder && signature.is_plain();
	let folders: BTreeSet<&str> =
		members.iter().filter(|(_, signature)| is_plain_folder(signature)).map(|(_, folder)| folder.text()).collect();
	let mut parts = BTreeMap::<Option<&str>, Vec<Signed>>::new();
	for member in members {
		parts
			.entry((folders.len() > 1 && is_plain_folder(member.1)).then(|| member.1.text()))
			.or_default()
			.push(member);
	}
	parts.into_values().collect()
}

/// For each row, its briefest label that all of its paths agree on, and that could not as well mean another row.
fn labels(rows: &[Vec<Signed>]) -> Vec<String> {
	let choices: Vec<Vec<String>> = rows.iter().map(|members| choices(members)).collect();
	let mut claims = BTreeMap::<&str, BTreeSet<usize>>::new();
	for (row, labels) in choices.iter().enumerate() {
		for label in labels {
			let beginnings = label.match_indices('_').map(|(at, _)| &label[..at]);
			beginnings.chain([label.as_str()]).for_each(|claimed| claims.entry(claimed).or_default().extend([row]));
		}
	}
	let mut taken = BTreeSet::new();
	let choose = |labels: &Vec<String>| {
		let label = labels.iter().find(|label| claims[label.as_str()].len() == 1).unwrap_or(&labels[labels.len() - 1]);
		let numbered = (2..).map(|count| format!("{label} ({count})"));
		[label.clone()].into_iter().chain(numbered).find(|label| taken.insert(label.clone())).unwrap_or_default()
	};
	choices.iter().map(choose).collect()
}

/// A folder's spelling outranks a file's, and otherwise the order of the scan plays no part.
fn choices(members: &[Signed]) -> Vec<String> {
	let has_folder = members.iter().any(|(_, signature)| signature.is_folder);
	let spellings: BTreeSet<[String; 4]> = members
		.iter()
		.filter(|(_, signature)| signature.is_folder == has_folder)
		.map(|(_, signature)| signature.labels())
		.collect();
	let briefest = spellings.iter().min_by_key(|labels| labels[3].len()).expect("a row has a path");
	let is_agreed = spellings.iter().all(|labels| labels[0].to_lowercase() == briefest[0].to_lowercase());
	briefest[usize::from(!is_agreed)..].to_vec()
}

/// Rows with the same words, unless the whole class has them (`pupil1`, `pupil2`); and rows of which one says
/// all that the other does.
fn lookalikes(keys: &[Key], rows: &[Vec<Signed>]) -> Vec<Vec<usize>> {
	let mut by_wording = BTreeMap::<Vec<&str>, Vec<usize>>::new();
	rows.iter().enumerate().for_each(|(row, members)| by_wording.entry(members[0].1.wording()).or_default().push(row));
	let is_code = |&row: &usize| {
		rows[row][0].1.text().is_ascii() && rows[row][0].1.tail.is_empty() && rows[row][0].1.has_number()
	};
	let is_pattern = |set: &Vec<usize>| 2 * set.len() >= rows.len() && (set.len() > 3 || set.iter().all(is_code));
	let mut sets: Vec<Vec<usize>> = by_wording
		.into_iter()
		.filter(|(words, set)| !words.is_empty() && set.len() > 1 && !is_pattern(set))
		.map(|(_, set)| set)
		.collect();
	let mut by_piece = BTreeMap::<&str, Vec<usize>>::new();
	keys.iter()
		.enumerate()
		.for_each(|(row, key)| key.iter().for_each(|piece| by_piece.entry(piece).or_default().push(row)));
	for (row, key) in keys.iter().enumerate() {
		let others =
			key.iter().map(|piece| &by_piece[piece.as_str()]).min_by_key(|others| others.len()).into_iter().flatten();
		let set: BTreeSet<usize> = others
			.copied()
			.filter(|&other| {
				other == row || keys[other].len() > key.len() && key.iter().all(|piece| keys[other].contains(piece))
			})
			.collect();
		if set.len() > 1
			&& !sets.iter().any(|known| known.contains(&row) && set.iter().all(|other| known.contains(other)))
		{
			sets.push(set.into_iter().collect());
		}
	}
	sets
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::intake::trail::tests::trails;
	use crate::intake::{layout, signature};

	/// Each path's row, `-` for none, and a `?` on those that are pointed out as alike.
	fn rows_of(paths: &str) -> Vec<String> {
		let trails = trails(paths);
		let Rows { rows, lookalikes } = gather(&signature::all(&trails, &layout::of(&trails).owners));
		let label = |trail: usize| match rows.iter().position(|row| row.trails.contains(&trail)) {
			Some(row) => rows[row].name.clone() + if lookalikes.concat().contains(&row) { "?" } else { "" },
			None => "-".to_string(),
		};
		(0..trails.len()).map(label).collect()
	}

	/// Each line is some paths, then `=>`, then their rows. The paths are tried in both orders.
	fn check(table: &str) {
		let mut wrong = Vec::new();
		for (paths, expected) in table.trim().lines().map(|line| line.trim().split_once(" => ").unwrap()) {
			let mut backwards = rows_of(&paths.rsplit(", ").collect::<Vec<_>>().join(", "));
			backwards.reverse();
			let found = [rows_of(paths).join(", "), backwards.join(", ")];
			wrong.extend(found.iter().find(|found| *found != expected).map(|found| format!("{paths} => {found}")));
		}
		assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
	}

	#[test]
	fn a_folder_for_each_pupil() {
		check(
			"
			甲/迷宫.cpp, 甲/订正/迷宫.cpp => 甲, 甲
			甲/T1.cpp, 甲/2.cpp, 甲/例1.cpp, 甲/a.cpp, 甲/未命名1.cpp, 甲/qpl.cpp, 甲/mg.cpp => 甲, 甲, 甲, 甲, 甲, 甲, 甲
			甲/1/main.cpp, 甲/2/main.cpp, 甲/Project1/main.cpp => 甲, 甲, 甲
			甲/1_迷宫.cpp, 甲/2_全排列.cpp, 甲/maze_1.c, 甲/maze_2.c => 甲, 甲, 甲, 甲
			甲/老鼠迷宫.c, 甲/数字全排列.c, 乙/迷宫.c => 甲, 甲, 乙
			甲/maze_easy.c, 甲/maze_hard.c, 乙/maze.c => 甲, 甲, 乙
			甲/mg/main.c, 甲/qpl/main.c, 乙/migo/main.c, 乙/pl/main.c => 甲, 甲, 乙, 乙
			甲/P1605_9001.c, 甲/P1605_9002.c, 乙/P1605_9003.c, 乙/P1605_9004.c => 甲, 甲, 乙, 乙
			甲/1/maze.c, 甲/2/maze.c, 乙/1/maze.c, 乙/2/maze.c => 甲, 甲, 乙, 乙
			甲/甲_迷宫.cpp, 甲/迷宫.cpp, 乙 作业/迷宫.cpp, 丙/ => 甲, 甲, 乙 作业, 丙
			maze/全排列.c, knight/main.c, test/maze.c, 1010/qpl.c, 1011/maze.c => maze, knight, test, 1010, 1011
			a Knight/maze.c, a Bone/maze.c => a Knight, a Bone
			甲_迷宫/main.c, 甲_全排列/main.c, 乙_迷宫/main.c => 甲, 甲, 乙_迷宫
			Pupil/maze.c, pupil/maze.c, 甲/maze.c, 甲 (1)/maze.c => Pupil?, pupil?, 甲?, 甲 (1)?
			🐱/maze.c, 🐶/maze.c, --/maze.c, ++/maze.c => 🐱, 🐶, --, ++
		",
		);
	}

	#[test]
	fn folders_that_are_not_pupils() {
		check(
			"
			初一3班/甲/迷宫.cpp, 初一3班/乙/迷宫.cpp, 名单.txt => 甲, 乙, -
			迷宫/甲.cpp, 迷宫/乙.cpp, 全排列/甲.cpp, 迷宫/说明.txt => 甲, 乙, 甲, -
			迷宫/1.cpp, 迷宫/2.cpp, 全排列/1/main.c => 1, 2, 1
			T1/甲.cpp, T2/甲.cpp, T2/乙.cpp => 甲, 甲, 乙
			export/x/甲/a.cpp, export/x/乙/a.cpp => 甲, 乙
			export/a/maze.c, export/b/maze.c => a, b
			export/甲.cpp, export/乙.cpp => 甲, 乙
			export/甲/maze.c, export/乙/maze.docx, export/丙.zip, export/std.c => 甲, 乙, 丙, std
			1班/甲/迷宫.c, 1班/乙/迷宫.c, 2班/甲/迷宫.c => 1班_甲?, 乙, 2班_甲?
			提高班/甲.c, 提高班/乙.c, 入门班/丙.c => 甲, 乙, 丙
			周六/甲/迷宫.c, 周六/乙/迷宫.c, 周日/丙/迷宫.c => 甲, 乙, 丙
			2024-01-06/甲/迷宫.c, 2024-01-13/甲/迷宫.c, 2024-01-13/乙/迷宫.c => 甲, 甲, 乙
			甲/迷宫.c, 乙/迷宫.c, 邮箱/丙_迷宫.c, 邮箱/丁_迷宫.c, 补交/甲/迷宫.c => 甲, 乙, 丙, 丁, 甲
			上午/学甲.c, 上午/学乙.c, 下午/学丙.c, 下午/学丁.c => 学甲, 学乙, 学丙, 学丁
			上午/学甲/迷宫.c, 上午/学乙/全排列.c, 下午/学丙/迷宫.c => 学甲, 学乙, 学丙
			甲/迷宫.c, 乙/迷宫.c, 邮箱/学丙_迷宫.c, 邮箱/学丁_全排列.c => 甲, 乙, 学丙, 学丁
			第40课/迷宫/01.c, 第40课/迷宫/02.c => 01, 02
			上午/2301_迷宫.c, 上午/2302_迷宫.c, 上午/2303_迷宫.c, 上午/2304_迷宫.c, 甲/迷宫.c => 2301, 2302, 2303, 2304, 甲
			作业/01/a.c, 作业/02/a.c => 01, 02
		",
		);
	}

	#[test]
	fn loose_files() {
		check(
			"
			第40课-迷宫-甲.cpp, 第40课-迷宫-乙.cpp, 第40课-全排列-甲.cpp => 甲, 乙, 甲
			1班_甲迷宫.c, 1班_乙迷宫.c, 1班_甲全排列.c => 1班_甲, 1班_乙, 1班_甲
			1班_迷宫_甲.c, 2班_迷宫_乙.c => 1班_迷宫_甲, 2班_迷宫_乙
			走迷宫-甲.cpp, 走迷宫-乙.cpp, 甲走迷宫.c => 甲, 乙, 甲
			小老鼠迷宫-甲.c, 小老鼠迷宫-乙.c, 全排列-甲.c => 甲, 乙, 甲
			1_迷宫_甲.c, 1_迷宫_乙.c, 2_全排列_甲.c, 2_全排列_乙.c => 甲, 乙, 甲, 乙
			pupil_a maze.c, pupil_b maze.c, pupil_a_perm.c => pupil_a, pupil_b, pupil_a
			pupil_a maze.c, pupil_b perm.c => pupil_a, pupil_b
			甲_maze_2301.c, 甲_maze_2302.c, 甲_perm_2301.c => 甲_2301?, 甲_2302?, 甲_2301?
			甲_maze_2301.c, 甲_perm_2302.c => 甲_2301?, 甲_2302?
			maze_Pupil.c, pupil/perm.c => pupil, pupil
			甲_maze.c, 甲_maze_2.c, 甲_maze3.c, 甲_perm_v2.c, 乙_maze.c, 乙_perm_swap.c => 甲, 甲, 甲, 甲, 乙, 乙
			甲-迷宫.c, 甲-补交-迷宫.c, 迷宫-甲-订正.c, 补交/甲_迷宫.c, 甲的迷宫(1).c => 甲, 甲, 甲, 甲, 甲
			甲第一题.c, 甲第二题.c, T1_乙.c => 甲, 甲, 乙
			12号甲+迷宫.c, 甲+全排列.c => 12号甲?, 甲?
			2301_甲_maze.c, 甲2301_perm.c, 学生甲_maze.c, 学生甲乙_maze.c => 甲2301, 甲2301, 学生甲, 学生甲乙
			s1_maze.c, t1_maze.c, t2_maze.c, 1_maze.c, 12_maze.c => s1?, t1?, t2?, 1?, 12
			knight_maze.c, 1644_perm.c, 1010_bone.c, P1605_迷宫_16 (2).c, 15（迷宫）.c => knight, 1644, 1010, 16, 15
			13_hdu1010_骨头的诱惑.c, 学生甲_作业 全排列.c, pupil_my maze.c, 第40课_乙_迷宫.c => 13, 学生甲, pupil, 第40课_乙
			frog_maze.c, 迷宫 作业 (1).c, notes.txt, a.exe, 甲.docx, 乙_迷宫.exe => -, -, -, -, 甲, 乙
		",
		);
	}

	#[test]
	fn downloads_from_school_platforms() {
		check("
			apupil_11_901_maze.c, apupil_LATE_11_907_my perm-1.c, bpupil_12_902_qpl.c => apupil, apupil, bpupil
			apupil_11_901_maze.c, apupil_12_902_maze.c, b_13_903_maze.c, b_13_904_a.c => apupil_11?, apupil_12?, b, b
			cs_2024_2301_maze.c, cs_2024_2302_maze.c => cs_2024_2301, cs_2024_2302
			Pupil A_71_assignsubmission_file/maze.c, Pupil A_71_assignsubmission_onlinetext/onlinetext.html => Pupil A_71, Pupil A_71
			A_71_assignsubmission_file_qpl.c, A_71_assignsubmission_file_maze.c => A_71, A_71
			甲_迷宫_20240106153000.c, 甲_全排列_20240106153200.c => 甲, 甲
			A_71_assignsubmission_file_maze.c, b_test_maze.c => A_71_assignsubmission_file, b_test
			maze-login1/main.py, maze-other/main.py => maze-login1, maze-other
			20240106_甲/迷宫.cpp, 20240107_乙.zip => 20240106_甲, 20240107_乙
		");
	}
}
