//! What is made is checked here by plain code of the tests' own, as well as by the format.

use super::*;
use std::collections::BTreeSet;

const SCALES: [Scale; 7] =
	[Scale::Least, Scale::Tiny, Scale::Small, Scale::Medium, Scale::Tall, Scale::Wide, Scale::Largest];

/// A `;` stands for a line end.
fn format(text: &str) -> InputFormat {
	InputFormat::parse(&text.replace("; ", "\n")).unwrap_or_else(|fault| panic!("{fault}\n{text}")).unwrap()
}

fn made(format: &InputFormat) -> Vec<String> {
	let plans = SCALES.into_iter().flat_map(|scale| Style::ALL.map(|style| (scale, style)));
	plans.zip(0..).map(|((scale, style), seed)| format.make(Plan { scale, style, seed }).unwrap()).collect()
}

fn numbers(input: &str) -> Vec<i128> {
	input.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn shrunk(format: &InputFormat, mut input: String, fails: impl Fn(&str) -> bool) -> String {
	while let Some(smaller) = format.reductions(&input).find(|it| weight(it) < weight(&input) && fails(it)) {
		assert_eq!(format.check(&smaller), Ok(()));
		input = smaller;
	}
	input
}

#[test]
fn whatever_is_made_or_cut_is_legal() {
	for text in [
		"n m; repeat n;     w v; 1 <= n <= 100; 1 <= m, w <= 10^4; 1 <= v <= 10^9; 30%: n <= 10",
		"n m; repeat n;     row; 1 <= n, m <= 30; n * m >= 2; row: length m of .#; row: one S, one T",
		"n; repeat n-1;     u v w; 1 <= n <= 200; u v: tree on n; |w| <= 9",
		"n m; repeat m;     u v; 2 <= n <= 40; 0 <= m <= 500; u v: graph on n, simple, connected, acyclic",
		"n q; a[n]; repeat q;     \"Q\" l r;     or \"C\" x k; 1 <= l <= r <= n <= 90; q <= 50; 1 <= x <= n; |a|, |k| <= 1e9",
		"t; repeat t;     n;     a[n]; 1 <= t <= 100; 1 <= n <= 999; sum(n) <= 2000; a: permutation",
		"repeat 1..20;     n m; \"0 0\"; 0 <= n, m < 3",
		"n b; repeat n;     h; 1 <= n <= 50; 1 <= h <= 100; 1 <= b <= sum(h) < 2,000,000,007",
		"n; repeat n;     x y; 1 <= n <= 20; 0 <= x, y <= 7; x y: distinct",
		"n; a[n]; b[n]; c[n+1]; 1 <= n <= 50; 0 <= a < b <= 2^64; c: increasing; 1 <= c <= 60",
		"x w; s; x: 2 decimals; -1 < x < 1; w: YES or NO; s: length 1..20 of a-z and spaces",
	] {
		let format = format(text);
		for input in made(&format) {
			assert_eq!(format.check(&input), Ok(()), "{text}\n{input}");
			for smaller in format.reductions(&input).take(4) {
				assert_eq!(format.check(&smaller), Ok(()), "{text}\n{smaller}");
			}
		}
	}
}

#[test]
fn every_bound_is_reached_and_none_is_passed() {
	let inputs = made(&format("n m; a[n][m]; 1 <= n, m <= 50; n * m <= 600; -7 <= a < 2^63"));
	let all: Vec<Vec<i128>> = inputs.iter().map(|input| numbers(input)).collect();
	assert!(all.iter().all(|it| it.len() as i128 == 2 + it[0] * it[1]));
	let ends = |values: Vec<i128>| [values.iter().min(), values.iter().max()].map(|end| *end.unwrap());
	assert_eq!([0, 1].map(|at| ends(all.iter().map(|it| it[at]).collect())), [[1, 50]; 2]);
	assert_eq!(ends(all.iter().map(|it| it[0] * it[1]).collect()), [1, 600]);
	assert_eq!(ends(all.iter().flat_map(|it| it[2..].to_vec()).collect()), [-7, i64::MAX.into()]);
}

#[test]
fn trees_are_trees_and_include_a_chain_and_a_star() {
	let mut degrees = BTreeSet::new();
	for input in made(&format("n; repeat n-1;     u v; 30 <= n <= 30; u v: tree on n")) {
		let ends = &numbers(&input)[1..];
		let mut reached = BTreeSet::from([1]);
		for edge in (0..30).flat_map(|_| ends.chunks(2)) {
			reached.extend(edge.iter().filter(|_| edge.iter().any(|end| reached.contains(end))).collect::<Vec<_>>());
		}
		assert_eq!((ends.len(), reached), (58, (1..=30).collect()));
		degrees.insert((1..=30).map(|vertex| ends.iter().filter(|&&end| end == vertex).count()).max());
	}
	assert!(degrees.contains(&Some(2)) && degrees.contains(&Some(29)));
}

#[test]
fn the_same_seed_gives_the_same_input_on_every_system() {
	let plan = Plan { scale: Scale::Tiny, style: Style::Uniform, seed: 7 };
	// SplitMix64 from seed 7, worked out with Python's integers.
	assert_eq!(format("a b; 0 <= a, b <= 999").make(plan).unwrap(), "487 804\n");
}

#[test]
fn bounds_may_be_pasted_from_a_statement() {
	let plain = "1 <= n <= 200000; -10000 <= a <= 10000";
	let ranges = |rules: &str| {
		format(&format!("n; a[n]; {rules}")).names.iter().map(|it| [it.least, it.most]).collect::<Vec<_>>()
	};
	for pasted in [
		"$1 \\le n \\le 2 \\times 10^5$，$-10^{4} \\leq a_i \\leq 10^{4}$。",
		"1≤n≤2×10^5,−10⁴≤a[i]≤1e4",
		"（１＜＝ｎ＜＝２００,０００；|a_{i}| ≤ {10}^4）",
		"对于 $100\\%$ 的数据，保证 $0 < n \\leqslant 2 \\cdot 10 ^ 5$，$10001 > a _ i > -10001$",
	] {
		assert_eq!(ranges(pasted), ranges(plain), "{pasted}");
	}
	assert_eq!(ranges("1<=n<=10,100<=a<=200"), [[1, 10], [100, 200]]);
	assert_eq!(ranges("2 <= n, a <= 9"), [[2, 9]; 2]);
}

#[test]
fn an_input_that_does_not_fit_is_told_its_line_and_rule() {
	let format = format("n; a[n]; repeat n-1;     u v; 1 <= n <= 3; 0 <= a <= 9; a: sorted; u v: tree on n");
	assert_eq!(format.check("  2 5\r\n\n5\t2 1"), Ok(()));
	for (input, words) in [
		("4", "line 1: n is '4', which breaks line 5 of the format (1 <= n <= 3)"),
		("2\n5 4", "line 2: a is '4', which breaks line 7"),
		("2\n5 x", "line 2: a should be a whole number"),
		("3\n1 1 1\n1 2\n2 1", "line 4: the values up to here break line 8"),
		("2\n1 1\n1", "the input ends where v should be"),
		("1\n1\n1", "line 3: the format has ended"),
	] {
		assert!(format.check(input).unwrap_err().contains(words), "{:?}", format.check(input));
	}
}

#[test]
fn a_faulty_format_is_told_its_line_and_an_example() {
	for (text, words) in [
		("n; a[n]; 1 <= n <= 9", "line 2: a needs a least and a greatest value. Add a line such as: 1 <= a"),
		("n; 1 <= m <= 9", "line 2: 'm' is not in the layout"),
		("n; 9 <= n <= 1", "line 2: no value of n"),
		("n; a[n]; a: sortd", "line 3: 'sortd' is not understood"),
		("n; repeat n; a", "line 2: nothing is indented"),
		("n; a[n]; 5 <= n <= 9; 1 <= a <= 3; a: distinct", "no value of n"),
		("a_1 ... a_n", "line 1: '...' is not understood"),
	] {
		let fault = InputFormat::parse(&text.replace("; ", "\n")).err().unwrap();
		assert!(fault.contains(words), "{fault}");
	}
	let largest = Plan { scale: Scale::Largest, style: Style::Uniform, seed: 1 };
	assert!(format("n; a[n]; 1 <= n, a <= 10^9").make(largest).unwrap_err().contains("64 MiB"));
	assert!(format("a b; 1 <= a, b <= 1; a != b").make(largest).unwrap_err().contains("line 3 of the format"));
}

#[test]
fn failures_shrink_to_the_least_that_shows_them() {
	let large =
		|format: &InputFormat| format.make(Plan { scale: Scale::Largest, style: Style::Uniform, seed: 1 }).unwrap();
	let list = format("n; a[n]; 1 <= n <= 3000; 1 <= a <= 10^9");
	let has_descent = |input: &str| numbers(input)[1..].windows(2).any(|pair| pair[0] > pair[1]);
	assert_eq!(shrunk(&list, large(&list), has_descent), "2\n2 1\n");

	let grid = format("n m; repeat n;     row; 1 <= n, m <= 40; row: length m of .#; row: one S");
	// If the two lie corner to corner, no row or column can go.
	assert!(shrunk(&grid, large(&grid), |input| input.contains('#')).matches(['S', '#', '.']).count() <= 4);

	let tree = format("n; repeat n-1;     u v; 1 <= n <= 300; u v: tree on n");
	let has_fork = |input: &str| {
		let ends = &numbers(input)[1..];
		ends.iter().any(|end| ends.iter().filter(|other| *other == end).count() > 2)
	};
	assert_eq!(numbers(&shrunk(&tree, large(&tree), has_fork))[0], 4);
}

#[test]
fn each_format_in_the_chinese_guide_makes_inputs_that_it_accepts() {
	let guide = include_str!("../../../../../docs/formats.zh.md");
	let texts: Vec<&str> = guide.split("```format").skip(1).filter_map(|rest| rest.split("```").next()).collect();
	assert!(texts.len() >= 7);
	for text in texts {
		let format = InputFormat::parse(text).unwrap().unwrap();
		for scale in [Scale::Least, Scale::Small, Scale::Largest] {
			let input = format.make(Plan { scale, style: Style::Uniform, seed: 1 }).unwrap();
			assert_eq!(format.check(&input), Ok(()), "{text}");
		}
	}
}
