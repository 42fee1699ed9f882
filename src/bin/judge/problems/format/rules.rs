//! Reads the lines that say which values are legal.

use super::expression::{Expression, Inequality, Operator, Relation};
use super::graph::Graph;
use super::lexer::{self, Parser, Sign};
use super::{on_line, CaseShare, DistinctSet, InputFormat, Letters, NameId, Order, ValueKind};
use crate::base::Result;

const RELATIONS: [&str; 7] = ["<=", ">=", "!=", "==", "<", ">", "="];
const MOST_DECIMALS: u32 = 12;
/// What a statement puts around its bounds.
const PROSE: [&str; 8] = ["对于", "的测试数据", "的测试点", "的数据", "全部数据", "所有数据", "保证", "满足"];

messages! {
	unknown_word(word)
		"'{word}' is not understood. After a colon write one of: sorted; increasing; distinct; permutation; 2 decimals; length 1..100 of a-z; one S; YES or NO; tree on n; graph on n, simple"
		"“{word}”无法理解。冒号后面可以写：sorted；increasing；distinct；permutation；2 decimals；length 1..100 of a-z；one S；YES or NO；tree on n；graph on n, simple"
	not_repeated(name) "{name} has only one value, so that rule cannot hold for it. Write a list, as in: {name}[n]" "{name} 只有一个值，不能使用这条规则。请写成一行多个数，例如：{name}[n]"
	needs_pair() "a graph needs two names that stand in a repeat, as in: u v: tree on n" "图需要 repeat 里的两个名字，例如：u v: tree on n"
	no_alphabet(name) "{name} needs its letters, as in: {name}: length 1..100 of a-z" "{name} 还需要指明字符的范围，例如：{name}: length 1..100 of a-z"
}

/// Such as `1 <= n, m <= 100`. Each step has one expression or several.
struct Chain {
	steps: Vec<Vec<Expression>>,
	relations: Vec<&'static str>,
}

impl InputFormat {
	/// A permutation's bounds depend on what other bounds are stated, so those are read first.
	pub(super) fn read_rules(&mut self, lines: &[(String, usize)]) -> Result<()> {
		let mut properties = Vec::new();
		for (text, line) in lines {
			let plain = PROSE.iter().fold(text.replace("\\%", "%"), |text, words| text.replace(words, " "));
			let read = match (share_in(&plain), text.split_once(':')) {
				(Some((percent, bounds)), _) => self.read_share(percent, bounds, *line),
				(None, Some((names, property))) if names.contains(char::is_alphabetic) && plain.starts_with(names) => {
					properties.push((names, property.trim(), *line));
					Ok(())
				}
				_ => self.read_share(100, &plain, *line),
			};
			read.map_err(|fault| on_line(line, fault))?;
		}
		for (names, property, line) in properties {
			self.read_property(names, property, line).map_err(|fault| on_line(line, fault))?;
		}
		self.shares.sort_by_key(|share| share.percent);
		let lacks_letters =
			|name: &&super::Name| matches!(&name.kind, ValueKind::Letters(letters) if letters.alphabet.is_empty());
		self.names.iter().find(lacks_letters).map_or(Ok(()), |name| Err(on_line(name.line, no_alphabet(&name.text))))
	}

	fn read_share(&mut self, percent: usize, text: &str, line: usize) -> Result<()> {
		let bounds = self.inequalities(text.trim_start_matches([':', ',', ' ', '$']), line)?;
		match percent {
			100.. => self.bounds.extend(bounds),
			_ => self.shares.push(CaseShare { percent, bounds }),
		}
		Ok(())
	}

	fn inequalities(&self, text: &str, line: usize) -> Result<Vec<Inequality>> {
		let signs = without_outer_brackets(lexer::signs(text, self)?);
		let mut parser = Parser::new(&signs, self);
		let mut chains: Vec<Chain> = Vec::new();
		loop {
			let chain = Chain::read(&mut parser)?;
			match chains.last_mut() {
				Some(last) if last.goes_on_in(&chain) => last.join(chain),
				_ => chains.push(chain),
			}
			while parser.take(&[","]).is_some() {}
			if parser.signs.is_empty() {
				break;
			}
		}
		if chains.iter().any(|chain| chain.relations.is_empty()) {
			return Err(lexer::ends_early());
		}
		Ok(chains.iter().flat_map(|chain| chain.inequalities(line)).collect())
	}

	fn read_property(&mut self, names: &str, property: &str, line: usize) -> Result<()> {
		let name_in = |sign| match sign {
			Sign::Name(name) => Some(Ok(name)),
			Sign::Mark(",") => None,
			_ => Some(Err(lexer::unexpected(lexer::start_of(names)))),
		};
		let names = lexer::signs(names, self)?.into_iter().filter_map(name_in).collect::<Result<Vec<_>>>()?;
		let words: Vec<&str> = property.split_whitespace().collect();
		if words.len() > 2 && words.iter().skip(1).step_by(2).all(|word| ["or", "或"].contains(word)) {
			let choices = words.iter().step_by(2).map(|word| word.trim_matches('"').to_string());
			names.iter().for_each(|&name| self.set_choices(name, choices.clone().collect(), line));
			return Ok(());
		}
		// A comma may be one of a string's letters, so only one before a space parts two clauses.
		let is_string = property.contains("of ") || property.starts_with("one");
		let property = if is_string {
			property.to_string()
		} else {
			property.trim_end_matches(['.', '。', ';']).replace(',', ", ")
		};
		let property = if is_string { property.replace(",one ", ", one ") } else { property };
		property.split(", ").try_for_each(|clause| self.read_clause(&names, clause.trim(), line))
	}

	fn set_choices(&mut self, name: NameId, words: Vec<String>, line: usize) {
		let is_plain = |word: &String| word.parse::<i128>().ok().filter(|number| number.to_string() == *word);
		match words.iter().map(is_plain).collect::<Option<Vec<i128>>>() {
			Some(mut numbers) => {
				numbers.sort_unstable();
				self.bound(name, Expression::whole(numbers[0]), Expression::whole(numbers[numbers.len() - 1]), line);
				self.names[name].kind = ValueKind::Numbers(numbers);
			}
			None => {
				self.bound(name, Expression::whole(0), Expression::whole(words.len() as i128 - 1), line);
				self.names[name].kind = ValueKind::Words(words);
			}
		}
	}

	fn bound(&mut self, name: NameId, least: Expression, most: Expression, line: usize) {
		self.bounds.push(Inequality::at_most(least, Expression::Name(name), line));
		self.bounds.push(Inequality::at_most(Expression::Name(name), most, line));
	}

	fn read_clause(&mut self, names: &[NameId], clause: &str, line: usize) -> Result<()> {
		let (first, rest) = clause.split_once(' ').map_or((clause, ""), |(first, rest)| (first, rest.trim()));
		let decimals = first.parse().ok().filter(|&count| count <= MOST_DECIMALS && rest.starts_with("decimal"));
		match (first.to_lowercase().as_str(), decimals) {
			(_, Some(decimals)) => {
				names.iter().for_each(|&name| self.names[name].kind = ValueKind::Number { decimals })
			}
			("distinct", _) if names.len() > 1 && names.iter().all(|&name| self.repeat_of(name).is_some()) => {
				self.distinct_sets.push(DistinctSet { names: names.to_vec(), line })
			}
			(word @ ("sorted" | "increasing" | "distinct" | "permutation"), _) if rest.is_empty() => {
				names.iter().try_for_each(|&name| self.read_set_rule(name, word, line))?
			}
			("length" | "of" | "one", _) => names.iter().try_for_each(|&name| self.read_letters(name, clause, line))?,
			(word @ ("tree" | "graph" | "forest"), _) if rest.starts_with("on ") => {
				self.read_graph(names, word, &rest[3..], line)?
			}
			(word, _) => {
				let graph = self.graphs.last_mut().filter(|graph| graph.line == line);
				return graph
					.and_then(|graph| graph.set(word))
					.filter(|_| rest.is_empty())
					.ok_or_else(|| unknown_word(lexer::start_of(clause)));
			}
		}
		Ok(())
	}

	fn read_set_rule(&mut self, id: NameId, word: &str, line: usize) -> Result<()> {
		if self.names[id].set_size.is_none() && self.repeat_of(id).is_none() {
			return Err(not_repeated(&self.names[id].text));
		}
		let name = &mut self.names[id];
		name.set_rule = line;
		match word {
			"sorted" => name.order = Some(Order::Sorted),
			"increasing" => name.order = Some(Order::Increasing),
			_ => name.is_distinct = true,
		}
		let starts_at_zero = |bound: &Inequality| {
			bound.left == Expression::whole(0)
				&& bound.relation == Relation::AtMost
				&& bound.right == Expression::Name(id)
		};
		let least = Expression::whole(if self.bounds.iter().any(starts_at_zero) { 0 } else { 1 });
		if let Some(size) = self.names[id].set_size.clone().filter(|_| word == "permutation") {
			let most = size.with(Operator::Add, least.clone()).with(Operator::Subtract, Expression::whole(1));
			self.bound(id, least, most, line);
		}
		Ok(())
	}

	fn read_letters(&mut self, name: NameId, clause: &str, line: usize) -> Result<()> {
		let mut letters = match &self.names[name].kind {
			ValueKind::Letters(letters) => letters.clone(),
			_ => Letters::default(),
		};
		let spaced = format!(" {clause}");
		let (before, alphabet) = spaced.split_once(" of ").unwrap_or((&spaced, ""));
		letters.alphabet.extend(alphabet_of(alphabet.trim()));
		match before.trim().split_once(' ') {
			None if before.trim().is_empty() => {}
			Some(("length", length)) => {
				let (least, most) = length.split_once("..").unwrap_or((length, length));
				let [least, most] = [Parser::whole(least, self)?, Parser::whole(most, self)?];
				most.names().into_iter().for_each(|size| self.names[size].is_size = true);
				self.bound(name, least, most, line);
			}
			Some(("one", letter)) if letter.trim().trim_matches('"').chars().count() == 1 => {
				letters.once.extend(letter.trim().trim_matches('"').chars());
				self.names[name].set_rule = line;
			}
			_ => return Err(unknown_word(lexer::start_of(clause))),
		}
		self.names[name].kind = ValueKind::Letters(letters);
		Ok(())
	}

	fn read_graph(&mut self, names: &[NameId], word: &str, vertices: &str, line: usize) -> Result<()> {
		let ends =
			<[NameId; 2]>::try_from(names).ok().filter(|ends| ends.iter().all(|&end| self.repeat_of(end).is_some()));
		let ends = ends.ok_or_else(needs_pair)?;
		let vertices = Parser::whole(vertices, self)?;
		vertices.names().into_iter().for_each(|size| self.names[size].is_size = true);
		ends.into_iter().for_each(|end| self.bound(end, Expression::whole(1), vertices.clone(), line));
		self.graphs.push(Graph::new(ends, vertices, word, &self.bounds, line));
		Ok(())
	}
}

/// The 30 of `30%: n <= 10`, and the bounds.
fn share_in(line: &str) -> Option<(usize, &str)> {
	let (percent, bounds) = line.split_once('%')?;
	Some((percent.trim_matches([' ', '$'].as_slice()).parse().ok()?, bounds))
}

/// `a-z0-9`, and perhaps `and spaces` after it.
fn alphabet_of(text: &str) -> Vec<char> {
	let (text, space) = text.strip_suffix("and spaces").map_or((text, None), |text| (text, Some(' ')));
	let letters: Vec<char> = text.chars().filter(|letter| !letter.is_whitespace()).collect();
	let (mut alphabet, mut rest) = (Vec::new(), &letters[..]);
	// In `+-*/`, the dash is one of the letters.
	let is_range = |first: char, last: char| {
		first < last && (first.is_alphanumeric() == last.is_alphanumeric()) && (first.is_alphanumeric() || last == '~')
	};
	while let Some(&first) = rest.first() {
		let last = match rest {
			[_, '-', last, ..] if is_range(first, *last) => Some(*last),
			_ => None,
		};
		alphabet
			.extend((first..=last.unwrap_or(first)).filter(|letter| !alphabet.contains(letter)).collect::<Vec<_>>());
		rest = &rest[if last.is_some() { 3 } else { 1 }..];
	}
	alphabet.into_iter().chain(space).collect()
}

/// Statements put brackets round whole rules. Those are the ones with a relation inside.
fn without_outer_brackets(signs: Vec<Sign>) -> Vec<Sign> {
	let (mut open, mut outer) = (Vec::new(), Vec::new());
	for (at, sign) in signs.iter().enumerate() {
		let is_relation = |sign: &Sign| matches!(sign, Sign::Mark(mark) if RELATIONS.contains(mark));
		match sign {
			Sign::Mark("(") => open.push(at),
			Sign::Mark(")") => outer
				.extend(open.pop().filter(|&start| signs[start..at].iter().any(is_relation)).map(|start| [start, at])),
			_ => {}
		}
	}
	let as_comma = |(at, sign): (usize, Sign)| if outer.concat().contains(&at) { Sign::Mark(",") } else { sign };
	signs.into_iter().enumerate().map(as_comma).skip_while(|sign| *sign == Sign::Mark(",")).collect()
}

impl Chain {
	fn read(parser: &mut Parser) -> Result<Chain> {
		let mut chain = Chain { steps: vec![vec![parser.expression()?]], relations: Vec::new() };
		while let Some(relation) = parser.take(&RELATIONS) {
			chain.relations.push(relation);
			chain.steps.push(vec![parser.expression()?]);
		}
		match parser.signs.first() {
			None | Some(Sign::Mark(",")) => Ok(chain),
			_ => Err(parser.fault()),
		}
	}

	/// Whether the comma after it parts two names, as in `1 <= n, m <= 9`, and not two rules, as in `k <= n, m <= 9`.
	fn goes_on_in(&self, next: &Chain) -> bool {
		let is_constant = |step: &Vec<Expression>| step[0].leaves().is_empty();
		let is_negated = matches!(&self.steps[0][0], Expression::Binary(Operator::Subtract, zero, _) if **zero == Expression::whole(0));
		let lacks_its_other_end = match (&self.relations[..], next.relations.first()) {
			([], _) | (_, None) => true,
			([own], Some(other)) => {
				(is_constant(&self.steps[0]) || is_negated) && own[..1] == other[..1] && !own.starts_with(['=', '!'])
			}
			_ => false,
		};
		lacks_its_other_end && !is_constant(&self.steps[self.steps.len() - 1]) && !is_constant(&next.steps[0])
	}

	fn join(&mut self, mut next: Chain) {
		let last = self.steps.len() - 1;
		self.steps[last].extend(next.steps.remove(0));
		self.steps.extend(next.steps);
		self.relations.extend(next.relations);
	}

	fn inequalities(&self, line: usize) -> Vec<Inequality> {
		let mut all = Vec::new();
		for (pair, mark) in self.steps.windows(2).zip(&self.relations) {
			for (left, right) in pair[0].iter().flat_map(|left| pair[1].iter().map(move |right| (left, right))) {
				let sides = match *mark {
					"<" => vec![(left, Relation::Less, right)],
					">" => vec![(right, Relation::Less, left)],
					"<=" => vec![(left, Relation::AtMost, right)],
					">=" => vec![(right, Relation::AtMost, left)],
					"!=" => vec![(left, Relation::Differs, right)],
					_ => vec![(left, Relation::AtMost, right), (right, Relation::AtMost, left)],
				};
				all.extend(
					sides.into_iter().flat_map(|(left, relation, right)| without_absolute(left, relation, right, line)),
				);
			}
		}
		all
	}
}

/// `|x| <= 9` is `-9 <= x <= 9`, which is quicker to keep to.
fn without_absolute(left: &Expression, relation: Relation, right: &Expression, line: usize) -> Vec<Inequality> {
	let inequality =
		|left: &Expression, right: &Expression| Inequality { left: left.clone(), relation, right: right.clone(), line };
	match left {
		Expression::Absolute(inner) if relation != Relation::Differs => {
			let negated = Expression::whole(0).with(Operator::Subtract, right.clone());
			vec![inequality(inner, right), inequality(&negated, inner)]
		}
		_ => vec![inequality(left, right)],
	}
}
