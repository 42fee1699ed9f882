//! The checks of the source that the table in `compiler` makes for errors.

use super::compiler::{as_said, found, Match, Message};
use crate::base::text;
use crate::build::Diagnostic;
use crate::edits::variables;
use crate::model::outline::Outline;
use crate::model::source::Language;
use crate::model::tokens::Kind;

const WINDOWS_ONLY: &str =
	"windows.h conio.h stdafx.h pch.h tchar.h io.h direct.h process.h dos.h getch _getch getche Sleep __int64 _tmain itoa";
/// No statement goes on through one of these.
const STATEMENT_STARTS: [&str; 8] = ["}", "return", "if", "else", "for", "while", "break", "continue"];
const CHINESE_PUNCTUATION: &str = "“”‘’。、【】《》\u{3000}";
const INVISIBLE: [&str; 3] = ["\u{a0}", "\u{200b}", "\u{feff}"];

/// Outside comments and strings, such a character is always an error, whichever the compiler meets first.
fn stray_symbol(outline: &Outline, is_stray: impl Fn(&str) -> bool) -> Option<Match> {
	let token = outline.tokens.iter().find(|token| token.kind == Kind::Symbol && is_stray(token.text))?;
	Some(found(token.line, token.text))
}

pub fn invisible_space(message: &Message) -> Option<Match> {
	stray_symbol(message.outline, |symbol| INVISIBLE.contains(&symbol))
}

pub fn full_width(message: &Message) -> Option<Match> {
	let is_full_width = |letter: char| text::narrow(letter) != letter || CHINESE_PUNCTUATION.contains(letter);
	stray_symbol(message.outline, |symbol| symbol.starts_with(is_full_width))
}

pub fn windows_only(message: &Message) -> Option<Match> {
	let name = message.name;
	let is_checked_twin = name.strip_suffix("_s").map_or(false, |plain| {
		["scanf", "printf", "gets", "open"].iter().any(|end| plain.ends_with(end)) || plain.starts_with("str")
	});
	let is_listed = WINDOWS_ONLY.split(' ').any(|known| known == name || known == name.to_lowercase());
	as_said(message).filter(|_| is_checked_twin || is_listed)
}

pub fn cpp_saved_as_c(message: &Message) -> Option<Match> {
	let has_cpp_word =
		message.outline.tokens.iter().any(|token| matches!(token.text, "namespace" | "cout" | "cin" | "::"));
	let has_cpp_header = message.diagnostic.text.contains("No such file") && !message.name.contains('.');
	as_said(message).filter(|_| message.outline.source.language == Language::C && (has_cpp_word || has_cpp_header))
}

pub fn uncalled_function(Message { outline, .. }: &Message) -> Option<Match> {
	let uncalled = outline.functions.iter().rfind(|function| variables::uses(outline, function.name).nth(1).is_none());
	Some(found(uncalled.map(|function| outline.tokens[function.at].line), ""))
}

/// An error about one of the pupil's global names, with a note that points into the library.
pub fn clash(Message { outline, variables, diagnostic, name }: &Message) -> Option<Match> {
	diagnostic.notes.iter().find(|note| note.line.is_none() && !diagnostic.text.contains("overload"))?;
	let is_named =
		|own: &str| name.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == own);
	let globals = variables.iter().filter(|variable| variable.function.is_none());
	let mut places = globals.map(|variable| variable.at).chain(outline.functions.iter().map(|function| function.at));
	let by_macro_or_type = || variables::uses(outline, name).next();
	let token = outline.tokens[places.find(|&at| is_named(outline.text(at))).or_else(by_macro_or_type)?];
	Some(found(token.line, token.text))
}

pub fn needs_header(message: &Message) -> Option<Match> {
	let header =
		message.diagnostic.notes.iter().find_map(|note| note.text.split_once("header '")?.1.split('\'').next())?;
	Some(Match { words: vec![message.name.into(), header.into()], ..as_said(message)? })
}

/// In C++, a name that the linker misses was declared, and only not defined.
pub fn undeclared(message: &Message) -> Option<Match> {
	let is_from_linker = message.diagnostic.text.contains("undefined reference");
	as_said(message).filter(|_| !is_from_linker || message.outline.source.language == Language::C)
}

/// Counting shows that one is missing, but only the compiler's first error shows where, and not even that for a brace.
pub fn unpaired_bracket(Message { outline, diagnostic, .. }: &Message) -> Option<Match> {
	let count = |bracket: &str| outline.tokens.iter().filter(|token| token.text == bracket).count();
	let [opening, closing] =
		[["(", ")"], ["[", "]"], ["{", "}"]].into_iter().find(|pair| count(pair[0]) != count(pair[1]))?;
	let line = diagnostic.line.filter(|_| outline.source.language.is_c_family())?;
	Some(found((opening != "{").then_some(line), if count(opening) > count(closing) { opening } else { closing }))
}

pub fn wrong_arrows(message: &Message) -> Option<Match> {
	let Diagnostic { line, text, .. } = message.diagnostic;
	let (stream, class) = if message.name == "operator>>" { ("cout", "ostream") } else { ("cin", "istream") };
	let is_on_line = message.outline.tokens.iter().any(|token| Some(token.line) == *line && token.text == stream);
	as_said(message).filter(|_| is_on_line && text.contains(class))
}

pub fn missing_semicolon(message: &Message) -> Option<Match> {
	Some(found(line_lacking_semicolon(message.outline, message.diagnostic)?, ""))
}

/// The compiler may notice only on the next line, so the source must show a line that ends too soon.
fn line_lacking_semicolon(outline: &Outline, error: &Diagnostic) -> Option<usize> {
	let expected = error.text.split_once("expected ")?.1;
	let expected = expected.split(" before ").next()?;
	if expected.starts_with("';' after") {
		return error.line;
	}
	let can_end = |at: usize| !outline.is(at, Kind::Include) && !matches!(outline.text(at), ";" | "{" | "," | "else");
	let is_bare = |at: usize| {
		can_end(at) && (!outline.is(at, Kind::Symbol) || matches!(outline.text(at), ")" | "]" | "++" | "--"))
	};
	let ends_line = |&at: &usize| {
		at + 1 == outline.tokens.len()
			|| outline.starts_line(at + 1)
			|| STATEMENT_STARTS.contains(&outline.text(at + 1))
	};
	let is_near = |&at: &usize| {
		outline.tokens[at].line == error.line.unwrap_or(0)
			|| outline.tokens.get(at + 1).map(|next| next.line) == error.line
	};
	let is_heading = |at: usize| {
		let opening = outline.partner(at).filter(|_| outline.text(at) == ")");
		outline.text(at + 1) == "{"
			|| opening.map_or(false, |opening| matches!(outline.before(opening), "if" | "for" | "while"))
	};
	let is_initialiser = |at: usize| {
		outline.text(at) == "}" && outline.partner(at).map_or(false, |opening| outline.before(opening) == "=")
	};
	let mut ends = (0..outline.tokens.len()).filter(ends_line).filter(is_near);
	let at = ends.find(|&at| (is_bare(at) && !is_heading(at)) || is_initialiser(at))?;
	(expected.contains("';'") || expected == "initializer").then(|| outline.tokens[at].line)
}
