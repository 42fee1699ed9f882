//! The six problems: their names, cases and usual mistakes. Their statements are in `samples`.

mod board;
mod frog;
mod knight;
mod maze;
mod mistakes;
mod permutations;
mod submissions;
mod tempter;
mod tours;

pub use mistakes::CAUSES as MISTAKES;

use super::rules::{Drawing, Evidence, Generated, Rules, Size, FAIR};
use super::settings::Settings;
use super::{BuiltInEdition, Edition, InputSources, Narrower, Origin, Problem};
use crate::base::messages::Phrase;
use crate::base::words;
use crate::model::case::Case;
use crate::model::cause::Cause;
use std::sync::Arc;

/// In calls of a plain search: what any language does at once.
const CHEAP: u64 = 20_000;
/// More paths than this are not drawn.
const FEW_PATHS: usize = 12;

pub struct BuiltIn {
	pub name: &'static str,
	/// In Chinese.
	title: &'static str,
	pub aliases: &'static [&'static str],
	pub rules: &'static dyn Rules,
	pub editions: Option<Editions>,
	samples: &'static [Sample],
}

/// For a problem that an online judge sets with smaller bounds than the lesson's, or with another format.
pub struct Editions {
	/// What that judge's version is called, the usual way first.
	pub numbers: &'static [&'static str],
	rules: &'static dyn Rules,
	judges_bounds: Phrase,
	/// `None` if only the format differs.
	lessons_bounds: Option<Phrase>,
}

struct Sample {
	name: &'static str,
	input: &'static str,
	answer: &'static str,
}

impl BuiltIn {
	pub fn numbers(&self) -> &'static [&'static str] {
		self.editions.as_ref().map_or(&[], |editions| editions.numbers)
	}

	pub fn is_called(&self, name: &str) -> bool {
		let mut names = self.aliases.iter().chain(self.numbers()).chain([&self.name]);
		names.any(|known| words::same_key(known, name))
	}

	pub fn open(&self, edition: Edition, settings: Settings) -> Problem {
		let title = Phrase(self.name, self.title);
		let mut origin = BuiltInEdition { title, bounds: None, narrower: None, has_other_format: false };
		let mut rules = self.rules;
		match (&self.editions, edition) {
			(Some(editions), Edition::OnlineJudge) => {
				rules = editions.rules;
				origin.bounds = Some(editions.judges_bounds);
				origin.has_other_format = editions.lessons_bounds.is_none();
			}
			(Some(Editions { numbers, rules, judges_bounds, lessons_bounds: Some(bounds) }), Edition::Lesson) => {
				origin.bounds = Some(*bounds);
				origin.narrower =
					Some(Narrower { number: numbers[0], bounds: *judges_bounds, cases: self.cases(*rules) });
			}
			_ => {}
		}
		let plain = Problem::new(self.name, Origin::BuiltIn(origin), self.cases(rules), settings);
		Problem { rules: Some(rules), inputs: InputSources::of_format(rules.space()), ..plain }
	}

	/// The cheap ones come first, so that a slow program still passes those before it is stopped.
	fn cases(&self, rules: &dyn Rules) -> Vec<Arc<Case>> {
		let format = rules.space().format;
		let samples = self.samples.iter().filter(|sample| format.check(sample.input).is_ok());
		let samples = samples.map(|it| Arc::new(Case::new(it.name, it.input.into(), rules.formatted(it.answer))));
		let generated = rules.generate().into_iter().filter(|(_, input)| format.check(input).is_ok());
		let generated = generated.zip(self.samples.len() + 1..);
		let generated = generated.map(|((name, input), number)| rules.case(&format!("{number:02}_{name}"), input));
		let mut cases: Vec<Arc<Case>> = samples.chain(generated).collect();
		cases.sort_by_cached_key(|case| rules.effort(&case.input).max(CHEAP));
		cases
	}
}

/// The samples are compiled in, so that an installed `judge` needs no checkout.
macro_rules! samples {
	($problem:literal, [$($name:literal),* $(,)?]) => {
		&[$(Sample {
			name: $name,
			input: include_str!(concat!("../../../../../samples/", $problem, "/", $name, ".in")),
			answer: include_str!(concat!("../../../../../samples/", $problem, "/", $name, ".out")),
		}),*]
	};
}

pub static BUILT_IN: [BuiltIn; 6] = [
	BuiltIn {
		name: "frog_maze",
		title: "蛙蛙迷宫",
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
		editions: None,
	},
	BuiltIn {
		name: "maze",
		title: "迷宫",
		aliases: &["迷宫", "migong"],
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
		rules: &maze::LESSON,
		editions: Some(Editions {
			numbers: &["P1605", "luogu1605", "1605"],
			rules: &maze::LUOGU,
			judges_bounds: Phrase(
				"the bounds of Luogu P1605 (N, M <= 5 and 1 <= T <= 10)",
				"洛谷 P1605 的数据范围（N, M ≤ 5，1 ≤ T ≤ 10）",
			),
			lessons_bounds: Some(Phrase("the lesson's bounds (N, M <= 20)", "本课的数据范围（N, M ≤ 20）")),
		}),
	},
	BuiltIn {
		name: "permutations",
		title: "全排列",
		aliases: &["permutation", "perm", "perms", "全排列", "排列", "quanpailie"],
		samples: samples!(
			"permutations",
			["01_document", "02_single_digit", "03_no_spaces", "04_dictionary_order", "05_longer_lines"]
		),
		rules: &permutations::LESSON,
		editions: Some(Editions {
			numbers: &["P1706", "luogu1706", "1706"],
			rules: &permutations::LUOGU,
			judges_bounds: Phrase(
				"the format of Luogu P1706 (each number five wide)",
				"洛谷 P1706 的输出格式（每个数占 5 列）",
			),
			lessons_bounds: None,
		}),
	},
	BuiltIn {
		name: "knight_paths",
		title: "棋盘上的马",
		aliases: &["knight", "knights", "棋盘的马", "棋盘上的马", "跳马"],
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
		rules: &knight::LESSON,
		editions: Some(Editions {
			numbers: &["P1644", "luogu1644", "1644"],
			rules: &knight::LUOGU,
			judges_bounds: Phrase("the bounds of Luogu P1644 (m, n <= 18)", "洛谷 P1644 的数据范围（m, n ≤ 18）"),
			lessons_bounds: Some(Phrase("the lesson's bounds (m, n <= 20)", "本课的数据范围（m, n ≤ 20）")),
		}),
	},
	BuiltIn {
		name: "tempter_of_the_bone",
		title: "骨头的诱惑",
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
		editions: None,
	},
	BuiltIn {
		name: "grid_tours",
		title: "网格遍历",
		aliases: &["tours", "tour", "grid", "网格遍历", "遍历网格", "网格", "遍历路径"],
		samples: samples!("grid_tours", ["01_document"]),
		rules: &tours::Tours,
		editions: None,
	},
];

/// Whether one of the six is called just this.
pub fn is_a_name(name: &str) -> bool {
	BUILT_IN.iter().any(|problem| problem.is_called(name))
}

/// In the reader's language, if it is one of the six.
pub fn title_of(name: &str) -> String {
	let known = BUILT_IN.iter().find(|problem| problem.name == name);
	known.map_or_else(|| name.to_string(), |problem| Phrase(problem.name, problem.title).to_string())
}

/// Whether a teacher who types this means the problem that the marks call `name`.
pub fn is_name_for(typed: &str, name: &str) -> bool {
	words::same_key(typed, name) || BUILT_IN.iter().any(|problem| problem.name == name && problem.is_called(typed))
}

fn numbers(input: &str) -> Vec<usize> {
	input.split_whitespace().map_while(|word| word.parse().ok()).collect()
}

fn those_that_fit<const COUNT: usize>(candidates: [(&'static Cause, bool); COUNT]) -> Vec<&'static Cause> {
	candidates.into_iter().filter_map(|(mistake, fits)| fits.then_some(mistake)).collect()
}
