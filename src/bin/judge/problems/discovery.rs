//! Finds the problems in a teacher's folder. Only the data and the names that the teacher gave decide.

use super::builtin::{self, BUILT_IN};
use super::folder::{self, Location};
use super::pairs;
use crate::base::words::{self, Script};
use crate::base::{text, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What a folder of spare cases is called.
const SPARE_NAMES: &str = "old new backup bak test tests temp tmp sample samples 旧 备份 测试 样例";
/// What a part of one problem's data is called, whether it is a folder or the beginning of some names.
const PART_NAMES: &str = "sample samples secret subtask sub group test tests testdata data case cases example examples \
	in input inputs out output outputs small medium large big easy hard random rand edge corner hack ex 样例 测试 数据 子任务";
/// What a folder of several problems is called, apart from its number.
const OCCASIONS: &str =
	"day d round r week lesson contest am pm 第天 第一天 第二天 第三天 第场 第周 第课 上午 下午 一试 二试";

pub struct Discovery<'a> {
	/// From the options and the table.
	pub named: &'a [String],
}

fn is_listed(name: &str, list: &str) -> bool {
	let name: String = text::folded(name).chars().filter(|letter| !letter.is_ascii_digit()).collect();
	list.split_whitespace().any(|known| known == name)
}

/// Whether it only tells cases apart, as `2`, `sample_big1` and `测试数据` do. An empty name does.
pub fn is_part_name(name: &str) -> bool {
	fn is_made_of_parts(letters: &str) -> bool {
		let mut parts = PART_NAMES.split_whitespace().chain(["made", "copy", "副本"]);
		letters.is_empty() || parts.any(|part| letters.strip_prefix(part).map_or(false, is_made_of_parts))
	}
	let (numbers, rest): (Vec<_>, Vec<_>) = words::split(name).into_iter().partition(|it| it.script == Script::Digits);
	numbers.iter().all(|number| number.is_number(3)) && is_made_of_parts(&words::joined(&rest))
}

pub fn is_spare(folder: &Path) -> bool {
	is_listed(&text::file_name(folder), SPARE_NAMES)
}

/// Such as `apple/apple1.in`.
fn has_pairs_of_its_name(folder: &Path) -> bool {
	let pairs = pairs::find(folder).unwrap_or_default().pairs;
	!pairs.is_empty() && pairs.iter().all(|pair| words::same_key(&folder::prefix_of(pair), &text::file_name(folder)))
}

impl Discovery<'_> {
	pub fn is_named(&self, name: &str) -> bool {
		self.named.iter().any(|named| words::same_key(named, name))
	}

	/// Whether a folder is surely a problem, and not a part of one.
	pub fn is_problem(&self, folder: &Path) -> bool {
		let name = text::file_name(folder);
		let is_telling = name.contains(char::is_alphabetic) && !is_listed(&name, PART_NAMES);
		(self.is_named(&name) || builtin::is_a_name(&name)) && pairs::has_inputs(folder)
			|| is_telling && has_pairs_of_its_name(folder)
	}

	/// The folders that may be problems. There are none if `top` is one problem itself.
	pub fn problem_folders(&self, top: &Path) -> Result<Vec<PathBuf>> {
		let data = pairs::data_folder(top);
		let is_called = |name: &str| text::file_name(&data).eq_ignore_ascii_case(name);
		let has_others = pairs::folders_in(top)?.iter().any(|other| *other != data && self.is_problem(other));
		let parent = if is_called("tests") && has_others { top } else { &data };
		if parent != top && !is_called("data") {
			return Ok(Vec::new());
		}
		let is_flat = pairs::has_own_inputs(top) || super::has_format(top);
		let mut folders = Vec::new();
		for folder in pairs::folders_in(parent)? {
			let has_exact_name = BUILT_IN.iter().any(|problem| problem.name == text::file_name(&folder));
			if self.is_occasion(&folder)? {
				folders.extend(pairs::folders_in(&folder)?);
			} else if !is_flat || has_exact_name || self.is_problem(&folder) {
				folders.push(folder);
			}
		}
		folders
			.extend(pairs::spare_folders_in(parent)?.into_iter().filter(|folder| self.is_problem(folder) && !is_flat));
		let is_part = |folder: &PathBuf| is_listed(&text::file_name(folder), PART_NAMES) && !self.is_problem(folder);
		let are_parts = folders.iter().any(is_part) && folders.iter().all(|it| is_part(it) || !pairs::has_inputs(it));
		// A problem that makes its own cases may have no pairs, and any name.
		let makes_cases = folders.iter().any(|folder| super::can_hunt_in(folder));
		Ok(if are_parts && !makes_cases { Vec::new() } else { folders })
	}

	/// Such as `day1/`, which holds problems.
	fn is_occasion(&self, folder: &Path) -> Result<bool> {
		if pairs::has_own_inputs(folder) || self.is_problem(folder) || pairs::data_folder(folder) != folder {
			return Ok(false);
		}
		let inner = pairs::folders_in(folder)?;
		let is_called_so = is_listed(&text::file_name(folder), OCCASIONS);
		let is_no_part = |inner: &PathBuf| !is_listed(&text::file_name(inner), PART_NAMES);
		Ok(inner.iter().any(|inner| self.is_problem(inner) || is_called_so && is_no_part(inner)))
	}
}

/// The `sum` and `max` of `sum1` and `max1`. Empty unless the names could be those of several problems.
pub fn prefixes(flat: &Location, folder_name: &str) -> Result<Vec<String>> {
	let prefixes: BTreeSet<String> = pairs::find(&flat.folder)?.pairs.iter().map(folder::prefix_of).collect();
	let is_problem = |prefix: &String| {
		let extends = |other: &String| prefix.strip_prefix(other).map_or(false, |rest| is_listed(rest, PART_NAMES));
		let is_name =
			prefix.starts_with(char::is_alphabetic) && !prefix.contains('/') && !is_listed(prefix, PART_NAMES);
		is_name && !words::same_key(prefix, folder_name) && !prefixes.iter().any(extends)
	};
	let are_several = prefixes.len() > 1 && prefixes.iter().all(is_problem);
	Ok(if are_several { prefixes.into_iter().collect() } else { Vec::new() })
}
