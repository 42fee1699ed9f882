//! Where a source declares its variables, and where it changes them.

use crate::model::outline::{Function, Outline};
use crate::model::source::Language;
use crate::model::tokens::Kind;
use std::ops::Range;

const TYPES: [&str; 12] =
	["int", "long", "short", "char", "bool", "float", "double", "unsigned", "signed", "void", "auto", "const"];
/// Words after which a name is being used, and not declared.
const NOT_TYPES: &str = "return else case goto namespace do define delete new and or not using endif";
/// In tokens: of a template's arguments, or of names that are assigned together.
const LONGEST_LIST: usize = 40;
const MOST_NESTED_FUNCTIONS: usize = 20;

pub struct Variable<'a> {
	pub name: &'a str,
	/// Where the name is.
	pub at: usize,
	pub dimensions: usize,
	/// The index of the function that it belongs to, or `None` for a global.
	pub function: Option<usize>,
	/// The tokens that can see it.
	pub scope: Range<usize>,
}

pub fn is_type(word: &str) -> bool {
	TYPES.contains(&word)
}

/// The innermost function whose parameters or body hold this token.
pub fn function_at(outline: &Outline, at: usize) -> Option<usize> {
	let earlier = &outline.functions[..outline.functions.partition_point(|function| function.at < at)];
	// Functions seldom nest, and never deeply.
	(0..earlier.len()).rev().take(MOST_NESTED_FUNCTIONS).find(|&function| at < earlier[function].body.end)
}

fn names_function(outline: &Outline, at: usize) -> bool {
	outline.functions.binary_search_by_key(&at, |function| function.at).is_ok()
}

/// In Python, a variable is declared wherever it is given a value.
pub fn declared<'a>(outline: &Outline<'a>) -> Vec<Variable<'a>> {
	let all = 0..outline.tokens.len();
	let places: Vec<usize> = match outline.source.language {
		Language::Python => all.filter(|&at| is_bound_in_python(outline, at)).collect(),
		_ => all.filter(|&at| follows_type(outline, at)).flat_map(|first| declarators(outline, first)).collect(),
	};
	let variable = |at| Variable {
		name: outline.text(at),
		at,
		dimensions: subscripts(outline, at),
		function: function_at(outline, at),
		scope: at..end_of_scope(outline, at),
	};
	places.into_iter().filter(|&at| !names_function(outline, at)).map(variable).collect()
}

fn end_of_scope(outline: &Outline, name: usize) -> usize {
	let whole =
		function_at(outline, name).map_or(outline.tokens.len(), |function| outline.functions[function].body.end + 1);
	match outline.enclosing(name).next().and_then(|opening| outline.partner(opening)) {
		_ if outline.source.language == Language::Python => whole,
		None => whole,
		Some(closing) if outline.text(closing) == "}" => closing + 1,
		// A parameter or a loop's counter lasts through the block or the statement that follows.
		Some(closing) => {
			let end = (closing + 1..whole).find(|&at| {
				matches!(outline.text(at), "{" | ";") && outline.enclosing(at).all(|opening| opening < name)
			});
			end.map_or(whole, |end| outline.partner(end).unwrap_or(end) + 1)
		}
	}
}

pub fn subscripts(outline: &Outline, name: usize) -> usize {
	let next = |&at: &usize| outline.partner(at).map(|closing| closing + 1);
	std::iter::successors(Some(name + 1), next).take_while(|&at| outline.text(at) == "[").count()
}

fn is_name(outline: &Outline, at: usize) -> bool {
	outline.is(at, Kind::Word) && !is_type(outline.text(at))
}

fn follows_type(outline: &Outline, at: usize) -> bool {
	if !is_name(outline, at) {
		return false;
	}
	let last = (0..at).rfind(|&before| !matches!(outline.text(before), "*" | "&")).unwrap_or(usize::MAX);
	let is_template = || {
		let mut earlier = (0..last).rev().take(LONGEST_LIST).map(|at| outline.text(at));
		let argument = |text: &&str| text.starts_with(char::is_alphanumeric) || matches!(*text, "," | ">" | "::");
		outline.before(last).starts_with(char::is_alphabetic) && earlier.find(|text| !argument(text)) == Some("<")
	};
	let has_type = match outline.text(last) {
		word if is_type(word) => true,
		_ if last.wrapping_add(1) != at => false,
		">" | ">>" => is_template() && is_type(outline.before(last)),
		word => outline.is(last, Kind::Word) && NOT_TYPES.split(' ').all(|other| other != word),
	};
	has_type && matches!(outline.text(at + 1), "=" | "," | ";" | "[" | "(" | ")" | "{" | ":")
}

/// The first name of a declaration, and those that follow its commas.
fn declarators(outline: &Outline, first: usize) -> Vec<usize> {
	let (mut names, mut at) = (vec![first], first + 1);
	if names_function(outline, first) {
		return names;
	}
	while !matches!(outline.text(at), ";" | ")" | "}" | "") {
		let name = (at + 1..).find(|&at| !matches!(outline.text(at), "*" | "&")).unwrap_or(at);
		if outline.text(at) == "," && is_name(outline, name) && !outline.is(name + 1, Kind::Word) {
			names.push(name);
		}
		at = outline.partner(at).unwrap_or(at).max(at) + 1;
	}
	names
}

fn is_bound_in_python(outline: &Outline, at: usize) -> bool {
	let in_list = |&at: &usize| is_name(outline, at) && outline.text(at) != "in" || outline.text(at) == ",";
	if !is_name(outline, at) {
		return false;
	}
	let end = (at..at + LONGEST_LIST).find(|at| !in_list(at)).unwrap_or(at);
	let start = (0..at)
		.rev()
		.take(LONGEST_LIST)
		.take_while(|at| in_list(at) && !outline.starts_line(at + 1))
		.last()
		.unwrap_or(at);
	let is_parameter = function_at(outline, at).map_or(false, |function| at < outline.functions[function].body.start);
	let is_target = matches!((outline.text(start), outline.text(end)), ("for", "in")) || outline.text(end) == "=";
	let stands_alone = matches!(outline.text(at + 1), "," | "=" | "in" | ")" | ":") && outline.before(at) != ".";
	stands_alone && (is_parameter || is_target)
}

/// Whether the name here is given a value that does not depend on its old one.
pub fn is_set(outline: &Outline, at: usize) -> bool {
	outline.text(outline.past_subscripts(at)) == "=" || matches!(outline.before(at), ">>" | "&")
}

/// Whether it is given any new value.
pub fn is_changed(outline: &Outline, at: usize) -> bool {
	let changes = |operator: &str| matches!(operator, "++" | "--" | "+=" | "-=" | "*=" | "/=" | "%=" | "|=");
	is_set(outline, at)
		|| changes(outline.text(outline.past_subscripts(at)))
		|| matches!(outline.before(at), "++" | "--")
}

pub fn uses<'a>(outline: &'a Outline, name: &'a str) -> impl Iterator<Item = usize> + 'a {
	(0..outline.tokens.len()).filter(move |&at| outline.text(at) == name && !matches!(outline.before(at), "." | "->"))
}

pub fn function_on_line<'a>(outline: &'a Outline, line: usize) -> Option<&'a Function<'a>> {
	let last_line = |function: &Function| outline.tokens.get(function.body.end).map_or(0, |brace| brace.line);
	outline.functions.iter().rfind(|function| (outline.tokens[function.at].line..=last_line(function)).contains(&line))
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::model::source::Source;

	fn names(language: Language, text: &str) -> String {
		let source = Source::new(language, text.into());
		let describe = |found: &Variable| {
			format!("{}{}{} ", found.name, "[]".repeat(found.dimensions), found.function.map_or("", |_| "'"))
		};
		declared(&Outline::of(&source)).iter().map(describe).collect::<String>().trim_end().to_string()
	}

	#[test]
	fn declarations_are_told_from_uses() {
		let text = "using namespace std; int a[2][3] = {1, b}, *c; vector<int> d;
			void f(int e, node g) { ll h = e * c, i; if (e < h && i > c) return e; }";
		assert_eq!(names(Language::Cpp, text), "a[][] c d e' g' h' i'");
		assert_eq!(names(Language::Python, "a, b = c\ndef f(d):\n  for e, g in a:\n    a[e] = g\n"), "a b d' e' g'");
	}
}
