//! Edits to one token or two: an operator, a number, a name, a string.

use super::candidates::Rarity::{self, *};
use super::candidates::{Change, Edit};
use super::variables::{self, Variable};
use crate::model::cause::EditKind;
use crate::model::outline::Outline;
use crate::model::source::Language;
use crate::model::tokens::Kind;
use std::collections::BTreeSet;

/// Each token, what it is most often a slip for, and what it sometimes is.
const NEIGHBOURS: [(&str, &str, &str); 26] = [
	("<", "<=", "> =="),
	("<=", "<", ">= =="),
	(">", ">=", "< =="),
	(">=", ">", "<= =="),
	("==", "!=", ">= <= >"),
	("!=", "==", "< >"),
	("&&", "||", ""),
	("||", "&&", ""),
	("and", "or", ""),
	("or", "and", ""),
	// A changed sign can pass by switching off a prune, so it comes after the edits that fix the prune's data.
	("+", "", "- *"),
	("-", "", "+"),
	("*", "", "+ /"),
	("/", "%", "* *1.0/"),
	("%", "/", ""),
	("//", "", "% /"),
	("++", "", "--"),
	("--", "", "++"),
	("+=", "", "= -= *="),
	("-=", "", "+="),
	("break", "continue", ""),
	("continue", "", "break"),
	("true", "false", ""),
	("false", "true", ""),
	("True", "False", ""),
	("False", "True", ""),
];

/// What a string or a format may have been meant to say.
const RESPELLINGS: [[&str; 2]; 16] = [
	["/n", "\\n"],
	[" ", ""],
	["\\n", ""],
	["\\n", " "],
	[" ", "\\n"],
	["%c", " %c"],
	["%s", " %[^\\n]"],
	["%I64", "%ll"],
	["%d", "%lld"],
	["%d", "%02d"],
	["%d", "%f"],
	["%d", "%d "],
	["%f", "%.2f"],
	["%f", "%lf"],
	["%lf", "%f"],
	[",", " "],
];

struct TokenEditor<'a> {
	outline: &'a Outline<'a>,
	variables: Vec<Variable<'a>>,
	edits: Vec<Edit>,
}

pub fn all(outline: &Outline) -> Vec<Edit> {
	let mut editor = TokenEditor { outline, variables: variables::declared(outline), edits: Vec::new() };
	for (at, token) in outline.tokens.iter().enumerate() {
		match token.kind {
			Kind::Number => editor.number(at),
			Kind::Quoted => editor.string(at),
			Kind::Word if editor.is_variable_in_use(at) => editor.name(at),
			Kind::Word | Kind::Symbol => editor.operator(at),
			Kind::Include => {}
		}
	}
	editor.edits
}

impl<'a> TokenEditor<'a> {
	/// Replaces each of these tokens.
	fn offer(&mut self, kind: EditKind, rarity: Rarity, replacements: &[(usize, &str)]) {
		let tokens = &self.outline.tokens;
		let changed = replacements.iter().filter(|&&(at, text)| tokens[at].text != text);
		let changes: Vec<Change> = changed.map(|&(at, text)| Change::new(tokens[at].span(), text)).collect();
		if !changes.is_empty() {
			self.edits.push(Edit { changes, line: tokens[replacements[0].0].line, kind, rarity });
		}
	}

	fn is_declared_at(&self, at: usize) -> bool {
		self.variables.iter().any(|variable| variable.at == at)
	}

	fn is_variable_in_use(&self, at: usize) -> bool {
		let is_variable = self.variables.iter().any(|variable| variable.name == self.outline.text(at));
		let is_python = self.outline.source.language == Language::Python;
		is_variable && (is_python || !self.is_declared_at(at)) && self.outline.text(at + 1) != "("
	}

	fn operator(&mut self, at: usize) {
		let (outline, text) = (self.outline, self.outline.text(at));
		// In `vector<int>` and `int *p` these are no operators.
		let in_type =
			variables::is_type(outline.before(at)) || (text == "<" && variables::is_type(outline.text(at + 1)));
		let is_unary = outline.is(at.wrapping_sub(1), Kind::Symbol) && !matches!(outline.before(at), ")" | "]");
		for (_, usual, rarer) in NEIGHBOURS.iter().filter(|(known, ..)| *known == text && !in_type) {
			let others = usual
				.split_whitespace()
				.map(|other| (other, Usual))
				.chain(rarer.split_whitespace().map(|other| (other, Occasional)));
			others
				.filter(|_| !is_unary || !matches!(text, "-" | "+" | "*"))
				.for_each(|(other, rarity)| self.offer(EditKind::Operator, rarity, &[(at, other)]));
		}
		let bracket = outline.enclosing(at).next().filter(|&opening| outline.text(opening) == "(");
		let is_in_for = bracket.map_or(false, |opening| outline.before(opening) == "for");
		let is_initialiser = (0..at)
			.rfind(|&name| outline.past_subscripts(name) == at && outline.is(name, Kind::Word))
			.map_or(false, |name| self.is_declared_at(name));
		match text {
			"=" if bracket.is_some() && !is_in_for => self.offer(EditKind::Operator, Usual, &[(at, "==")]),
			"=" if bracket.is_none() && (!is_initialiser || outline.source.language == Language::Python) => {
				self.offer(EditKind::Operator, Occasional, &[(at, "+=")])
			}
			"==" if bracket.is_none() => self.offer(EditKind::Operator, Usual, &[(at, "=")]),
			"!" | "not" => self.offer(EditKind::Operator, Usual, &[(at, "")]),
			"-" if is_unary => self.offer(EditKind::Number, Usual, &[(at, "")]),
			"+" | "-" if outline.text(at + 1) == "1" => self.offer(EditKind::Number, Usual, &[(at, ""), (at + 1, "")]),
			"++" if bracket.is_some() && !is_in_for => {
				self.offer(EditKind::Operator, Usual, &[(at, if is_unary { "1+" } else { "+1" })])
			}
			"if" if outline.source.language.is_c_family() && matches!(outline.before(at), ";" | "}") => {
				self.offer(EditKind::Operator, Rare, &[(at, "else if")])
			}
			"else" if outline.text(at + 1) == "if" => self.offer(EditKind::Operator, Occasional, &[(at, "")]),
			"int" if self.is_declared_at(at + 1) && bracket.is_none() && outline.before(at) != "long" => {
				self.offer(EditKind::Declaration, Rare, &[(at, "long long")])
			}
			"for" => self.shift_loop(at),
			"append" if outline.source.language == Language::Python && outline.text(at + 3) == ")" => {
				self.offer(EditKind::Declaration, Usual, &[(at + 3, "[:])")])
			}
			"*" if outline.source.language == Language::Python => self.separate_rows(at),
			_ => {}
		}
	}

	/// From `[[0] * m] * n`, whose rows are all one list, to `[[0] * m for _ in range(n)]`.
	fn separate_rows(&mut self, times: usize) {
		let outline = self.outline;
		let is_nested = outline.before(times) == "]"
			&& outline.partner(times - 1).map_or(false, |opening| outline.text(opening + 1) == "[");
		let last = outline.partner(times + 1).unwrap_or(times + 1);
		if is_nested && (times + 1..outline.tokens.len()).contains(&last) {
			let closed = format!("{})]", outline.text(last));
			self.offer(EditKind::Declaration, Usual, &[(times - 1, ""), (times, " for _ in range("), (last, &closed)]);
		}
	}

	/// From `i = 1; i <= n` to `i = 0; i < n`, or back.
	fn shift_loop(&mut self, at: usize) {
		let outline = self.outline;
		let semicolon = (at..outline.partner(at + 1).unwrap_or(at)).find(|&at| outline.text(at) == ";");
		match semicolon.map(|at| (at, outline.before(at), outline.text(at + 2))) {
			Some((at, "1", "<=")) => self.offer(EditKind::Number, Usual, &[(at - 1, "0"), (at + 2, "<")]),
			Some((at, "0", "<")) => self.offer(EditKind::Number, Usual, &[(at - 1, "1"), (at + 2, "<=")]),
			_ => {}
		}
	}

	fn number(&mut self, at: usize) {
		let outline = self.outline;
		let value: i64 = match outline.text(at).parse::<i32>() {
			Ok(value) => value.into(),
			Err(_) => return,
		};
		let bracket = outline.enclosing(at).next();
		let is_size = outline.source.language.is_c_family()
			&& self.variables.iter().any(|variable| (variable.at..outline.past_subscripts(variable.at)).contains(&at));
		let is_constant = outline.text(at.wrapping_sub(2)) == "define" || outline.text(at.wrapping_sub(4)) == "const";
		if is_size || (is_constant && value > 4) {
			self.offer(EditKind::Declaration, Occasional, &[(at, &(4 * value + 5).to_string())]);
		}
		if is_size {
			return;
		}
		// A space keeps `x-0` from becoming `x--1`.
		let spelt = |value: i64| if value < 0 { format!(" {value}") } else { value.to_string() };
		let (nearer, further) = if value == 1 { (0, 2) } else { (value + 1, value - 1) };
		// A large number that is out by one is seldom a slip, but one that is short of a zero can be.
		let rarity = if value < 10 { Usual } else { Occasional };
		if value < 10 || !matches!(outline.before(at), "*" | "/" | "%") {
			self.offer(EditKind::Number, rarity, &[(at, &spelt(nearer))]);
			self.offer(EditKind::Number, if value > 1 { rarity } else { Occasional }, &[(at, &spelt(further))]);
		}
		// A loop that was written for the sample has the sample's size in it.
		if value > 2 && bracket.map_or(false, |opening| outline.before(opening) == "for") {
			let is_read =
				|name: &&str| variables::uses(outline, name).any(|at| matches!(outline.before(at), "&" | ">>"));
			let sizes: Vec<_> =
				self.variables.iter().filter(|it| it.dimensions == 0).map(|it| it.name).filter(is_read).collect();
			sizes.into_iter().for_each(|name| self.offer(EditKind::Number, Usual, &[(at, name)]));
		}
		if value >= 10 && value % 10 == 0 {
			self.offer(EditKind::Number, Usual, &[(at, &spelt(10 * value))]);
		}
		if value != 0 && bracket.is_some() && matches!(outline.before(at), "{" | "," | "(" | "[") {
			self.offer(EditKind::Number, Occasional, &[(at, &spelt(-value))]);
		}
	}

	fn string(&mut self, at: usize) {
		let text = self.outline.text(at);
		let (quote, inside) = match text.get(1..text.len().max(2) - 1) {
			Some(inside) if text.ends_with(&text[..1]) && !text.contains('\n') => (&text[..1], inside),
			_ => return,
		};
		let mut spellings = vec![inside.to_uppercase(), inside.to_lowercase()];
		if quote == "\"" || self.outline.source.language == Language::Python {
			spellings.retain(|_| !inside.contains(['%', '\\']));
			spellings.extend(RESPELLINGS.iter().map(|[old, new]| inside.replace(old, new)));
			spellings.extend([format!("{inside}\\n"), format!("{inside} "), String::new()]);
		} else {
			spellings.retain(|_| inside.len() == 1);
		}
		for spelling in spellings {
			self.offer(EditKind::Text, Occasional, &[(at, &format!("{quote}{spelling}{quote}"))]);
		}
	}

	fn name(&mut self, at: usize) {
		let (outline, name) = (self.outline, self.outline.text(at));
		let (line, subscripts) = (outline.tokens[at].line, variables::subscripts(outline, at));
		for other in self.rivals(at) {
			let is_near = variables::uses(outline, other).any(|place| outline.tokens[place].line.abs_diff(line) <= 1);
			let rarity = if self.are_a_pair(name, other) {
				Occasional
			} else if is_near || subscripts > 0 {
				Rare
			} else {
				Remote
			};
			self.offer(EditKind::Name, rarity, &[(at, other)]);
		}
		let later = (at + 1..outline.tokens.len())
			.take_while(|&later| outline.tokens[later].line == line && outline.text(later) != ";");
		let is_partner =
			|&later: &usize| self.is_variable_in_use(later) && variables::subscripts(outline, later) == subscripts;
		for (later, rarity) in later.filter(is_partner).zip([Occasional, Rare]).collect::<Vec<_>>() {
			self.offer(EditKind::Name, rarity, &[(at, outline.text(later)), (later, name)]);
		}
		let is_read = outline.before(at) == ","
			&& outline.enclosing(at).next().map_or(false, |opening| outline.before(opening) == "scanf");
		if is_read {
			self.offer(EditKind::Text, Usual, &[(at, &format!("&{name}"))]);
		} else if subscripts == 0
			&& !variables::is_changed(outline, at)
			&& matches!(outline.text(at + 1), ")" | "]" | ";" | "," | ":" | "&&" | "||" | "<<")
		{
			for step in ["+1", "-1"] {
				let is_in_range =
					outline.enclosing(at).next().map_or(false, |opening| outline.before(opening) == "range");
				self.offer(EditKind::Number, if is_in_range { Usual } else { Rare }, &[(at, &format!("{name}{step}"))]);
			}
		}
	}

	/// The variables in sight that are used with as many subscripts as this one is here.
	fn rivals(&self, at: usize) -> BTreeSet<&'a str> {
		let outline = self.outline;
		let is_in_sight = |variable: &&Variable| variable.scope.contains(&at) && outline.text(variable.at + 1) != "(";
		let depth =
			|name: &str| variables::uses(outline, name).map(|place| variables::subscripts(outline, place)).max();
		let own = depth(outline.text(at));
		let is_member = matches!(outline.before(at), "." | "->") || matches!(outline.text(at + 1), "." | "->");
		self.variables
			.iter()
			.filter(is_in_sight)
			.map(|variable| variable.name)
			.filter(|name| !is_member && depth(name) == own)
			.collect()
	}

	/// Such as `n` and `m`, `dx` and `dy`, or `x` and `xx`: declared side by side, or spelt nearly alike.
	fn are_a_pair(&self, one: &str, other: &str) -> bool {
		let side_by_side =
			self.variables.windows(2).any(|pair| [[one, other], [other, one]].contains(&[pair[0].name, pair[1].name]));
		let differences = one.chars().zip(other.chars()).filter(|(one, other)| one != other).count();
		let is_alike = one.len() == other.len() && one.len() > 1 && differences == 1;
		side_by_side
			|| is_alike
			|| one.ends_with(other)
			|| other.ends_with(one)
			|| matches!([one, other], ["i", "j"] | ["j", "i"])
	}
}
