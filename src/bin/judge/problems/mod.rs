//! The one table of what `judge` knows about each problem.

pub mod cases;
pub mod compare;

mod board;
mod frog;
mod knight;
mod maze;
mod permutations;
mod submissions;
mod tempter;
mod tours;

use crate::base::messages::Hint;
use crate::base::random::Random;
use crate::marking::{Trial, Verdict};
use crate::model::language::Source;
use std::ops::Range;

/// In calls of a plain search: what any language does at once, and what Python does in about a second.
pub const CHEAP: u64 = 20_000;
pub const FAIR: u64 = 700_000;

pub struct Problem {
	pub name: &'static str,
	/// What else pupils call it in a file's name.
	pub aliases: &'static [&'static str],
	pub samples: &'static [Sample],
	pub rules: &'static dyn Rules,
}

pub struct Sample {
	pub name: &'static str,
	pub input: &'static str,
	pub answer: &'static str,
}

/// Compared part by part, the first part first.
pub type Size = [usize; 3];

/// A word or two on what the case is for, and its input.
pub type Generated = (&'static str, String);

/// Only `draw` is ever given an input that `judge` did not make itself.
pub trait Rules: Sync {
	fn solve(&self, input: &str) -> String;

	/// Seeded cases to add to the samples.
	fn generate(&self) -> Vec<Generated>;

	/// Roughly the calls that a plain search makes. Counting may stop anywhere above `FAIR`.
	fn effort(&self, input: &str) -> u64;

	fn size(&self, input: &str) -> Size;

	/// Every small legal input, the smallest first.
	fn ascending(&self) -> Vec<String>;

	/// `None` if `ascending` already covers all that is worth trying.
	fn random(&self, _: &mut Random) -> Option<String> {
		None
	}

	/// Legal inputs with something taken away, the boldest cuts first.
	fn reductions(&self, _input: &str) -> Vec<String> {
		Vec::new()
	}

	fn draw(&self, _input: &str) -> Option<String> {
		None
	}

	/// The mistakes particular to this problem that fit what a program did.
	fn mistakes(&self, evidence: &Evidence) -> Vec<Hint>;
}

/// What is known of a program that has failed.
pub struct Evidence<'a> {
	pub source: &'a Source,
	pub verdict: Verdict,
	pub trials: &'a [Trial],
}

impl Evidence<'_> {
	/// Whether the program printed just what `model` does, wherever both of them got to an answer.
	fn imitates(&self, model: impl Fn(&str) -> Option<String>) -> bool {
		let (mut agreed, mut explained) = (0, 0);
		for trial in self.trials {
			match trial.answer().and_then(|output| Some(compare::same(&model(&trial.case.input)?, output))) {
				Some(false) => return false,
				Some(true) => (agreed, explained) = (agreed + 1, explained + usize::from(trial.failed())),
				None => {}
			}
		}
		explained > 0 && 2 * agreed >= self.trials.len()
	}

	fn failures(&self) -> impl Iterator<Item = &Trial> {
		self.trials.iter().filter(|trial| trial.failed())
	}
}

/// The samples are compiled in, so that an installed `judge` needs no checkout.
macro_rules! samples {
	($problem:literal, [$($name:literal),* $(,)?]) => {
		&[$(Sample {
			name: $name,
			input: include_str!(concat!("../../../../samples/", $problem, "/", $name, ".in")),
			answer: include_str!(concat!("../../../../samples/", $problem, "/", $name, ".out")),
		}),*]
	};
}

pub static PROBLEMS: [Problem; 6] = [
	Problem {
		name: "frog_maze",
		aliases: &["frog", "蛙蛙", "青蛙", "蛙蛙迷宫", "青蛙迷宫", "蛙蛙走迷宫", "青蛙走迷宫", "蛙蛙的迷宫"],
		samples: samples!(
			"frog_maze",
			[
				"01_document",
				"02_needs_up_and_left",
				"03_blocked_exit",
				"04_blocked_centre",
				"05_walled_in",
				"06_single_path"
			]
		),
		rules: &frog::Frog,
	},
	Problem {
		name: "maze",
		aliases: &["迷宫", "migong", "P1605", "luogu1605", "1605"],
		samples: samples!(
			"maze",
			[
				"01_document",
				"02_start_not_marked",
				"03_start_not_top_left",
				"04_obstacle_on_finish",
				"05_more_columns_than_rows",
				"06_mark_never_undone",
				"07_start_is_finish",
				"08_obstacle_listed_twice",
				"09_more_rows_than_columns",
				"10_finish_sealed_off",
				"11_no_obstacles",
				"12_longest_row",
				"13_longest_column"
			]
		),
		rules: &maze::Maze,
	},
	Problem {
		name: "permutations",
		aliases: &["permutation", "perm", "perms", "全排列", "排列", "quanpailie"],
		samples: samples!(
			"permutations",
			["01_document", "02_single_digit", "03_no_spaces", "04_dictionary_order", "05_longer_lines"]
		),
		rules: &permutations::Permutations,
	},
	Problem {
		name: "knight_paths",
		aliases: &["knight", "knights", "棋盘的马", "棋盘上的马", "跳马", "P1644", "luogu1644", "1644"],
		samples: samples!(
			"knight_paths",
			[
				"01_document",
				"02_already_there",
				"03_axes_swapped",
				"04_axes_swapped_back",
				"05_no_room_to_move",
				"06_single_jump",
				"07_never_forward",
				"08_longest_side"
			]
		),
		rules: &knight::Knight,
	},
	Problem {
		name: "tempter_of_the_bone",
		aliases: &["tempter", "bone", "骨头的诱惑", "骨头", "hdu1010", "hdoj1010", "zoj2110", "1010", "2110"],
		samples: samples!(
			"tempter_of_the_bone",
			[
				"01_document",
				"02_arrival_too_early",
				"03_shortest_path_only",
				"04_start_not_marked",
				"05_flag_kept_between_cases",
				"06_rows_left_from_last_case",
				"07_capital_letters",
				"08_latest_time",
				"09_parity_prune",
				"10_stop_after_success",
				"11_longest_escapes"
			]
		),
		rules: &tempter::Tempter,
	},
	Problem {
		name: "grid_tours",
		aliases: &["tours", "tour", "grid", "网格遍历", "遍历网格", "网格", "遍历路径"],
		samples: samples!("grid_tours", ["01_document"]),
		rules: &tours::Tours,
	},
];

fn numbers(input: &str) -> Vec<usize> {
	input.split_whitespace().map_while(|word| word.parse().ok()).collect()
}

fn those_that_fit<const COUNT: usize>(candidates: [(Hint, bool); COUNT]) -> Vec<Hint> {
	candidates.into_iter().filter_map(|(hint, fits)| fits.then_some(hint)).collect()
}

/// Stretches to cut from a list: each half, then each quarter, and so on down to single items.
fn gaps(items: usize) -> impl Iterator<Item = Range<usize>> {
	let lengths = std::iter::successors(Some((items / 2).max(1)), |&length| (length > 1).then_some(length / 2));
	lengths.flat_map(move |length| (0..items).step_by(length).rev().map(move |at| at..items.min(at + length)))
}

fn with_gaps<T: Clone>(items: &[T]) -> Vec<Vec<T>> {
	gaps(items.len()).map(|gap| [&items[..gap.start], &items[gap.end..]].concat()).collect()
}
