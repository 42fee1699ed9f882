//! Reads the arithmetic in a line, as people type it or paste it from a statement.

use super::expression::{Expression, Fraction, Operator};
use super::{InputFormat, NameId};
use crate::base::Result;

const MOST_SIGNS: usize = 400;
const DEEPEST: usize = 32;
/// Longer spellings come before those that they begin with.
const SPELLINGS: &str =
	"\\leqslant=<= \\geqslant=>= \\left= \\right= \\leq=<= \\geq=>= \\neq=!= \\le=<= \\ge=>= \\ne=!= \\lt=< \\gt=> \
	≤=<= ⩽=<= ≦=<= ≥=>= ⩾=>= ≧=>= ≠=!= \\times=* \\cdot=* ×=* ·=* ⋅=* −=- –=- —=- ÷=/ \\lvert=| \\rvert=| \\vert=| ∣=| \
	\\sum=∑ Σ=∑ \\min=min \\max=max \\%=% \\,= \\;= {,}=";

messages! {
	unknown_name(word)
		"'{word}' is not in the layout. Add it to the line of the input that has it, as in: n {word}"
		"输入的布局里没有“{word}”。请把它写进输入中相应的那一行，例如：n {word}"
	unexpected(word) "'{word}' is not understood here. Write a bound such as: 1 <= n <= 2 * 10^5" "这里的“{word}”无法理解。数据范围请这样写：1 <= n <= 2 * 10^5"
	ends_early() "it ends too soon. Write a bound such as: 1 <= n <= 2 * 10^5" "这一行没有写完。数据范围请这样写：1 <= n <= 2 * 10^5"
	too_intricate() "it is too long, or has too many brackets; split it into several rules" "这一行太长或括号太多，请拆成几条规则"
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sign {
	Number(Fraction),
	Name(NameId),
	/// An operator, a bracket, a comma or a function.
	Mark(&'static str),
}

const MARKS: [&str; 19] =
	["<=", ">=", "!=", "==", "<", ">", "=", "+", "-", "**", "*", "/", "^", "(", ")", "|", ",", "∑", ".."];
const FUNCTIONS: [&str; 4] = ["sum", "min", "max", "abs"];

/// Full-width signs become plain ones. A full-width comma never parts thousands, so it gets a space.
pub fn with_plain_signs(line: &str) -> String {
	let plain = |letter: char| match letter {
		'“' | '”' => "\"".into(),
		'，' | '、' => ", ".into(),
		'\u{3000}' | '\u{a0}' => " ".into(),
		'\u{ff01}'..='\u{ff5e}' => char::from((u32::from(letter) - 0xfee0) as u8).to_string(),
		_ => letter.to_string(),
	};
	line.trim_end().chars().map(plain).collect()
}

pub fn is_rule(line: &str) -> bool {
	line.split('"').step_by(2).any(|outside| as_arithmetic(outside).contains([':', '<', '>', '=']))
}

fn as_arithmetic(text: &str) -> String {
	let spellings = SPELLINGS.split_whitespace().filter_map(|pair| pair.split_once('='));
	let text = spellings
		.fold(text.replace("$ $", ",").replace('$', " "), |text, (from, to)| text.replace(from, &format!(" {to} ")));
	let mut plain = String::new();
	let mut is_raised = false;
	for letter in text.replace(['。', ';', '且'], ", ").replace(" and ", ", ").chars() {
		let digit = "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|raised| raised == letter);
		plain.extend((digit.is_some() && !is_raised).then_some('^'));
		plain.push(digit.map_or(letter, |digit| char::from(b'0' + digit as u8)));
		is_raised = digit.is_some();
	}
	plain
}

pub fn is_name_letter(letter: char) -> bool {
	letter.is_alphanumeric()
}

/// The name that a text begins with, and the rest. `a_i`, `a_{i,j}` and `a` are one name; `x_1` is `x1`.
pub fn split_name(text: &str) -> (String, &str) {
	let (stem, rest) = text.split_at(text.find(|letter| !is_name_letter(letter)).unwrap_or(text.len()));
	let subscript = match rest.trim_start().strip_prefix('_') {
		Some(subscript) => subscript.trim_start(),
		None => return (stem.into(), rest),
	};
	let (subscript, rest) = match subscript.strip_prefix('{').and_then(|inner| inner.split_once('}')) {
		Some(parts) => parts,
		None => subscript.split_at(subscript.find(|letter| !is_name_letter(letter)).unwrap_or(subscript.len())),
	};
	let is_index = subscript.chars().all(|letter| {
		"ijk,+- ".contains(letter) || letter == '1' && subscript.len() > 1 && subscript.contains(['i', 'j'])
	});
	(if is_index { stem.into() } else { format!("{stem}{subscript}") }, rest)
}

pub fn signs(text: &str, format: &InputFormat) -> Result<Vec<Sign>> {
	let text = as_arithmetic(text);
	let (mut signs, mut rest) = (Vec::new(), text.trim().trim_end_matches(['.', ',', ' ']));
	while let Some(first) = rest.chars().next() {
		let mark = MARKS.into_iter().find(|mark| rest.starts_with(mark));
		let (sign, tail) = match (first, mark) {
			('{' | '[', _) => (Sign::Mark("("), &rest[1..]),
			('}' | ']', _) => (Sign::Mark(")"), &rest[1..]),
			(_, Some(mark)) => (Sign::Mark(mark), &rest[mark.len()..]),
			('0'..='9', _) => number(rest, &signs),
			_ if is_name_letter(first) => word(rest, format)?,
			_ => return Err(unexpected(start_of(rest))),
		};
		signs.push(sign);
		rest = tail.trim_start();
		if signs.len() > MOST_SIGNS {
			return Err(too_intricate());
		}
	}
	Ok(signs)
}

/// Enough of a word for a message.
pub fn start_of(text: &str) -> String {
	text.split_whitespace()
		.next()
		.unwrap_or_default()
		.chars()
		.take(30)
		.flat_map(char::escape_debug)
		.collect::<String>()
		.replace("\\\\", "\\")
}

fn word<'a>(text: &'a str, format: &InputFormat) -> Result<(Sign, &'a str)> {
	let (word, mut rest) = split_name(text);
	let function = FUNCTIONS.into_iter().find(|name| *name == word && rest.trim_start().starts_with(['(', '{']));
	if let Some(function) = function {
		return Ok((Sign::Mark(function), rest));
	}
	// `a[i]` is `a`, and so is `a_n`.
	while let Some((_, after)) = rest.strip_prefix('[').and_then(|inner| inner.split_once(']')) {
		rest = after;
	}
	let stem = || format.called(text.split('_').next()?.trim());
	let name = format.called(&word).or_else(stem).ok_or_else(|| unknown_name(start_of(&word)))?;
	Ok((Sign::Name(name), rest))
}

fn digits(text: &str) -> (&str, &str) {
	text.split_at(text.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(text.len()))
}

fn number<'a>(text: &'a str, before: &[Sign]) -> (Sign, &'a str) {
	let (whole, mut rest) = digits(text);
	let mut all = whole.to_string();
	let is_upper_bound = matches!(before.last(), Some(Sign::Mark(mark)) if *mark != "," && *mark != "(");
	while let Some((group, after)) = rest.strip_prefix(',').map(digits).filter(|(group, _)| group.len() == 3) {
		// In `n<=10,100<=m`, the comma parts two rules.
		if is_upper_bound && !group.starts_with('0') && after.trim_start().starts_with(['<', '>']) {
			break;
		}
		all += group;
		rest = after;
	}
	let mut exponent = 0;
	if let Some((decimals, after)) = rest.strip_prefix('.').map(digits).filter(|(decimals, _)| !decimals.is_empty()) {
		all += decimals;
		exponent -= decimals.len() as i128;
		rest = after;
	}
	if let Some(power) = rest.strip_prefix(['e', 'E']) {
		let (figures, after) = digits(power.trim_start_matches(['-', '+']));
		if let Ok(figures) = figures.parse::<u8>() {
			exponent += if power.starts_with('-') { -i128::from(figures) } else { figures.into() };
			rest = after;
		}
	}
	let scale = Expression::whole(10).with(Operator::Power, Expression::whole(exponent));
	match Expression::Constant(Fraction::new(all.parse().unwrap_or(i128::MAX), 1)).with(Operator::Multiply, scale) {
		Expression::Constant(number) => (Sign::Number(number), rest),
		_ => unreachable!("constants are worked out at once"),
	}
}

pub struct Parser<'a> {
	pub signs: &'a [Sign],
	pub format: &'a InputFormat,
	depth: usize,
}

impl<'a> Parser<'a> {
	pub fn new(signs: &'a [Sign], format: &'a InputFormat) -> Parser<'a> {
		Parser { signs, format, depth: 0 }
	}

	/// All of a text.
	pub fn whole(text: &str, format: &InputFormat) -> Result<Expression> {
		let signs = signs(text, format)?;
		let mut parser = Parser::new(&signs, format);
		let expression = parser.expression()?;
		parser.signs.is_empty().then_some(expression).ok_or_else(|| parser.fault())
	}

	/// Passes the next sign if it is one of these marks.
	pub fn take(&mut self, marks: &[&str]) -> Option<&'static str> {
		match self.signs.split_first()? {
			(Sign::Mark(mark), rest) if marks.contains(mark) => {
				self.signs = rest;
				Some(mark)
			}
			_ => None,
		}
	}

	pub fn fault(&self) -> String {
		match self.signs.first() {
			Some(Sign::Mark(mark)) => unexpected(mark),
			Some(Sign::Name(name)) => unexpected(&self.format.names[*name].text),
			Some(Sign::Number(number)) => unexpected(number.floor(1)),
			None => ends_early(),
		}
	}

	fn require(&mut self, mark: &str) -> Result<()> {
		self.take(&[mark]).map(drop).ok_or_else(|| self.fault())
	}

	pub fn expression(&mut self) -> Result<Expression> {
		let mut sum = self.product()?;
		while let Some(mark) = self.take(&["+", "-"]) {
			sum = sum.with(if mark == "+" { Operator::Add } else { Operator::Subtract }, self.product()?);
		}
		Ok(sum)
	}

	fn product(&mut self) -> Result<Expression> {
		let mut product = self.power()?;
		loop {
			// As in `2n` and `n(n-1)`.
			let is_implied = matches!(self.signs.first(), Some(Sign::Name(_) | Sign::Mark("(")));
			product = match self.take(&["*", "/"]) {
				Some("/") => product.with(Operator::Divide, self.power()?),
				None if !is_implied => return Ok(product),
				_ => product.with(Operator::Multiply, self.power()?),
			};
		}
	}

	fn power(&mut self) -> Result<Expression> {
		self.depth += 1;
		if self.depth > DEEPEST {
			return Err(too_intricate());
		}
		let mut power = match self.take(&["-"]) {
			Some(_) => Expression::whole(0).with(Operator::Subtract, self.power()?),
			None => self.atom()?,
		};
		if self.take(&["^", "**"]).is_some() {
			power = power.with(Operator::Power, self.power()?);
		}
		self.depth -= 1;
		Ok(power)
	}

	fn atom(&mut self) -> Result<Expression> {
		match self.take(&["(", "|", "abs", "sum", "∑", "min", "max"]) {
			Some("(") => self.closed_by(")"),
			Some("|") => Ok(Expression::Absolute(Box::new(self.closed_by("|")?))),
			Some("abs") => Ok(Expression::Absolute(Box::new(self.power()?))),
			Some("min") => self.extreme(Operator::Minimum),
			Some("max") => self.extreme(Operator::Maximum),
			Some(_) => match self.power()?.names()[..] {
				[name] => Ok(Expression::Sum(name)),
				_ => Err(unexpected("sum")),
			},
			None => {
				let atom = match self.signs.first() {
					Some(Sign::Number(number)) => Expression::Constant(*number),
					Some(Sign::Name(name)) => Expression::Name(*name),
					_ => return Err(self.fault()),
				};
				self.signs = &self.signs[1..];
				Ok(atom)
			}
		}
	}

	fn closed_by(&mut self, mark: &str) -> Result<Expression> {
		let inner = self.expression()?;
		self.require(mark).map(|()| inner)
	}

	fn extreme(&mut self, operator: Operator) -> Result<Expression> {
		self.require("(")?;
		let mut extreme = self.expression()?;
		while self.take(&[","]).is_some() {
			extreme = extreme.with(operator, self.expression()?);
		}
		self.require(")").map(|()| extreme)
	}
}
