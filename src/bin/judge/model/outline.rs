//! The shape of a source, as far as its brackets and its indentation show it.

use super::source::{Language, Source};
use super::tokens::{self, Kind, Token};
use std::ops::Range;

const NOT_FUNCTIONS: [&str; 5] = ["if", "for", "while", "switch", "catch"];

/// Places in the source are indices into `tokens`.
pub struct Outline<'a> {
	pub source: &'a Source,
	pub tokens: Vec<Token<'a>>,
	pub functions: Vec<Function<'a>>,
	partners: Vec<Option<usize>>,
	/// For each token, the nearest opening bracket that it lies inside.
	parents: Vec<Option<usize>>,
}

pub struct Function<'a> {
	pub name: &'a str,
	/// Where the name is. The parameters lie between it and the body.
	pub at: usize,
	/// Without its braces.
	pub body: Range<usize>,
}

impl<'a> Outline<'a> {
	pub fn of(source: &'a Source) -> Outline<'a> {
		let tokens = tokens::of(source);
		let (mut partners, mut open) = (vec![None; tokens.len()], Vec::new());
		let mut parents = Vec::new();
		for (at, token) in tokens.iter().enumerate() {
			parents.push(open.last().copied());
			if matches!(token.text, "(" | "[" | "{") {
				open.push(at);
			} else if let Some(opening) = matches!(token.text, ")" | "]" | "}").then(|| open.pop()).flatten() {
				(partners[opening], partners[at]) = (Some(at), Some(opening));
				parents[at] = parents[opening];
			}
		}
		let mut outline = Outline { source, tokens, functions: Vec::new(), partners, parents };
		outline.functions = (0..outline.tokens.len()).filter_map(|at| outline.function_named_at(at)).collect();
		outline
	}

	/// Empty beyond either end, so that a look at a token's neighbours needs no check.
	pub fn text(&self, at: usize) -> &'a str {
		self.tokens.get(at).map_or("", |token| token.text)
	}

	pub fn before(&self, at: usize) -> &'a str {
		self.text(at.wrapping_sub(1))
	}

	pub fn is(&self, at: usize, kind: Kind) -> bool {
		self.tokens.get(at).map_or(false, |token| token.kind == kind)
	}

	/// The bracket that matches this one.
	pub fn partner(&self, at: usize) -> Option<usize> {
		*self.partners.get(at)?
	}

	/// The opening brackets that this token lies inside, the nearest first.
	pub fn enclosing(&self, at: usize) -> impl Iterator<Item = usize> + '_ {
		let parent = |&at: &usize| *self.parents.get(at)?;
		std::iter::successors(parent(&at), parent).filter(|&opening| self.partner(opening).is_some())
	}

	/// The word that a block belongs to, such as `for` or a function's name.
	pub fn heading_of(&self, brace: usize) -> &'a str {
		self.partner(brace.wrapping_sub(1))
			.filter(|_| self.text(brace) == "{")
			.map_or("", |opening| self.before(opening))
	}

	pub fn is_in_loop(&self, at: usize) -> bool {
		self.enclosing(at).any(|brace| matches!(self.heading_of(brace), "for" | "while"))
	}

	/// The end of a name and all the subscripts that follow it.
	pub fn past_subscripts(&self, name: usize) -> usize {
		let mut end = name + 1;
		while let Some(closing) = self.partner(end).filter(|_| self.text(end) == "[") {
			end = closing + 1;
		}
		end
	}

	pub fn recursive_functions(&self) -> impl Iterator<Item = &Function<'a>> {
		let calls = |function: &Function, at| self.text(at) == function.name && self.text(at + 1) == "(";
		self.functions.iter().filter(move |function| function.body.clone().any(|at| calls(function, at)))
	}

	fn function_named_at(&self, at: usize) -> Option<Function<'a>> {
		let name = self.text(at);
		let is_name = self.is(at, Kind::Word) && self.text(at + 1) == "(" && !NOT_FUNCTIONS.contains(&name);
		let after = self.partner(at + 1).filter(|_| is_name)? + 1;
		let body = match self.source.language {
			Language::Python if self.before(at) == "def" => self.indented_under(at - 1),
			Language::Python => return None,
			_ => {
				let has_result = matches!(self.text(after), "->" | "const");
				let brace = (after..after + if has_result { 8 } else { 1 }).find(|&at| self.text(at) == "{")?;
				brace + 1..self.partner(brace)?
			}
		};
		Some(Function { name, at, body })
	}

	fn indented_under(&self, head: usize) -> Range<usize> {
		let mut later = head + 1..self.tokens.len();
		let start = later.find(|&at| self.starts_line(at)).unwrap_or(self.tokens.len());
		let ends_it = |&at: &usize| self.starts_line(at) && self.indent(at).len() <= self.indent(head).len();
		start..(start..self.tokens.len()).find(ends_it).unwrap_or(self.tokens.len())
	}

	pub fn starts_line(&self, at: usize) -> bool {
		at == 0 || self.tokens[at - 1].line < self.tokens[at].line
	}

	/// The spaces that this token's line begins with.
	pub fn indent(&self, at: usize) -> &'a str {
		let before = &self.source.text[..self.tokens[at].start];
		let line = &before[before.rfind('\n').map_or(0, |newline| newline + 1)..];
		&line[..line.len() - line.trim_start().len()]
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	fn recursive(language: Language, text: &str) -> Vec<String> {
		let source = Source::new(language, text.into());
		Outline::of(&source).recursive_functions().map(|function| function.name.to_string()).collect()
	}

	#[test]
	fn a_function_that_calls_itself_is_found() {
		assert_eq!(recursive(Language::C, "int f(int a) { if (a) { f(a - 1); } } int main() { f(2); }"), ["f"]);
		assert_eq!(recursive(Language::Python, "def f(a):\n  f(a)\ndef g():\n  pass\ng()\n"), ["f"]);
		assert_eq!(recursive(Language::Rust, "fn f(a: u8) -> u8 { f(a) } ) ]"), ["f"]);
	}
}
