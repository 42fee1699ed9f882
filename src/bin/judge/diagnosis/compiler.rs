//! Explains the first error of a source that does not compile.

use super::{variables, Cause, Hint, Slip};
use crate::base::text;
use crate::build::{Refusal, Remark};
use crate::model::outline::Outline;
use crate::model::source::{Language, Source};
use crate::model::tokens::Kind;

const WINDOWS_ONLY: [&str; 16] = [
	"windows.h",
	"conio.h",
	"stdafx.h",
	"pch.h",
	"tchar.h",
	"io.h",
	"direct.h",
	"process.h",
	"dos.h",
	"getch",
	"_getch",
	"getche",
	"sleep",
	"__int64",
	"_tmain",
	"itoa",
];
/// No statement goes on through one of these.
const STATEMENT_STARTS: [&str; 8] = ["}", "return", "if", "else", "for", "while", "break", "continue"];
const CHINESE_PUNCTUATION: &str = "“”‘’。、【】《》\u{3000}";
const INVISIBLE: [&str; 3] = ["\u{a0}", "\u{200b}", "\u{feff}"];

pub fn of_refusal(source: &Source, refusal: &Refusal) -> Vec<Hint> {
	let (outline, errors) = match refusal {
		Refusal::Errors(errors) if !errors.is_empty() => (Outline::of(source), errors),
		_ => return Vec::new(),
	};
	let (first, means) = (&errors[0], [stray_character, wrong_dialect, wrong_name, wrong_punctuation]);
	let found = means.iter().find_map(|explain| explain(&outline, first));
	Vec::from_iter(found.or_else(|| slip(first.line?, Slip::Other)))
}

fn slip(line: impl Into<Option<usize>>, slip: Slip) -> Option<Hint> {
	Some(Hint::at(line, Cause::Slip(slip)))
}

/// What a compiler's message has in its first quotes.
pub fn quoted(message: &str) -> &str {
	message.split(['\'', '`']).nth(1).unwrap_or_default()
}

fn line_of(outline: &Outline, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
	outline.tokens.iter().find(|token| is_wanted(token.text)).map(|token| token.line)
}

/// Outside comments and strings, such a character is always an error, whichever the compiler meets first.
fn stray_character(outline: &Outline, error: &Remark) -> Option<Hint> {
	if ["encoding declaration", "UnicodeDecodeError"].iter().any(|words| error.text.contains(words)) {
		return slip(None, Slip::NotUtf8);
	}
	let is_full_width = |letter: char| text::narrow(letter) != letter || CHINESE_PUNCTUATION.contains(letter);
	outline.tokens.iter().filter(|token| token.kind == Kind::Symbol).find_map(|token| match token.text {
		symbol if INVISIBLE.contains(&symbol) => slip(token.line, Slip::InvisibleSpace),
		symbol if symbol.starts_with(is_full_width) => slip(token.line, Slip::FullWidth(symbol.into())),
		_ => None,
	})
}

/// What another compiler, or the other language, would have taken.
fn wrong_dialect(outline: &Outline, error: &Remark) -> Option<Hint> {
	let (said, name) = (&error.text, quoted(&error.text));
	let header = said.strip_suffix(": No such file or directory").and_then(|said| said.rsplit(": ").next());
	let is_cpp = || line_of(outline, |text| matches!(text, "namespace" | "cout" | "cin" | "::")).is_some();
	let is_unknown =
		["not declared", "undefined reference", "undeclared", "name a type"].iter().any(|words| said.contains(words));
	let is_windows = |name: &str| {
		let is_checked_twin = name.strip_suffix("_s").map_or(false, |plain| {
			plain.ends_with("scanf")
				|| plain.ends_with("printf")
				|| plain.starts_with("str")
				|| ["gets", "fopen", "freopen"].contains(&plain)
		});
		is_checked_twin || (name != "sleep" && WINDOWS_ONLY.contains(&name.to_lowercase().as_str()))
	};
	let line = error.line.or_else(|| line_of(outline, |text| text == name));
	match header {
		Some(header) if is_windows(header) => slip(line, Slip::WindowsOnly(header.into())),
		_ if outline.source.language == Language::C && is_cpp() => slip(line, Slip::CppSavedAsC),
		Some(header) if outline.source.language == Language::C && !header.contains('.') => {
			slip(line, Slip::CppSavedAsC)
		}
		Some(header) => slip(line, Slip::UnknownHeader(header.into())),
		None if said.contains("main' must return") => slip(line, Slip::VoidMain),
		None if is_unknown && name == "gets" => slip(line, Slip::Gets),
		None if is_unknown && is_windows(name) => slip(line, Slip::WindowsOnly(name.into())),
		None => None,
	}
}

fn wrong_name(outline: &Outline, error: &Remark) -> Option<Hint> {
	let (said, name) = (&error.text, quoted(&error.text));
	if said.contains("undefined reference") && (name == "main" || name.starts_with("WinMain")) {
		let uncalled = outline.functions.iter().rfind(|function| variables::uses(outline, function.name).count() == 1);
		return slip(uncalled.map(|function| outline.tokens[function.at].line), Slip::NoMain);
	}
	if let Some(hint) = clash(outline, error) {
		return Some(hint);
	}
	let is_unknown =
		["was not declared", "undeclared", "not name a type", "not a member of 'std'", "unknown type name"];
	let is_missing = said.contains("undefined reference") && outline.source.language == Language::C;
	let line = error.line.or_else(|| line_of(outline, |text| text == name));
	let is_undeclared = is_missing || is_unknown.iter().any(|words| said.contains(words));
	let header = error.notes.iter().find_map(|note| note.text.split_once("header '")?.1.split('\'').next());
	match header.filter(|_| is_undeclared) {
		Some(header) => slip(line, Slip::NeedsHeader { name: name.into(), header: header.into() }),
		None if is_undeclared && unpaired_bracket(outline).is_none() => slip(line, Slip::Undeclared(name.into())),
		None => None,
	}
}

/// An error about one of the pupil's global names, with a note that points into the library.
fn clash(outline: &Outline, error: &Remark) -> Option<Hint> {
	let is_about_two =
		["ambiguous", "redeclared", "conflict", "redefinition"].iter().any(|words| error.text.contains(words));
	let is_library = |note: &Remark| note.line.is_none() && !error.text.contains("overload");
	error.notes.iter().find(|note| is_about_two && is_library(note))?;
	let is_named = |name: &str| {
		quoted(&error.text).split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == name)
	};
	let globals = variables::declared(outline).into_iter().filter(|variable| variable.function.is_none());
	let mut places = globals.map(|variable| variable.at).chain(outline.functions.iter().map(|function| function.at));
	let by_macro_or_type = || variables::uses(outline, quoted(&error.text)).next();
	let token = outline.tokens[places.find(|&at| is_named(outline.text(at))).or_else(by_macro_or_type)?];
	slip(token.line, Slip::Clash(token.text.into()))
}

fn wrong_punctuation(outline: &Outline, error: &Remark) -> Option<Hint> {
	let (said, line) = (&error.text, error.line?);
	if let Some(at) = unpaired_bracket(outline).filter(|_| outline.source.language.is_c_family()) {
		// Counting shows that one is missing, but only the compiler's first stumble shows where.
		let is_brace = matches!(outline.text(at), "{" | "}");
		return slip((!is_brace).then_some(line), Slip::UnpairedBracket(outline.text(at).into()));
	}
	let has_stream = |(stream, arrows): (&str, &str)| {
		let on_line = |word| outline.tokens.iter().any(|token| token.line == line && token.text == word);
		said.contains(&format!("no match for 'operator{arrows}'"))
			&& on_line(stream)
			&& said.contains(if stream == "cin" { "istream" } else { "ostream" })
	};
	if [("cout", ">>"), ("cin", "<<")].into_iter().any(has_stream) {
		return slip(line, Slip::WrongArrows);
	}
	slip(line_lacking_semicolon(outline, error)?, Slip::MissingSemicolon)
}

/// The compiler may stumble only on the next line, so the source must show a line that ends too soon.
fn line_lacking_semicolon(outline: &Outline, error: &Remark) -> Option<usize> {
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

/// A bracket of a kind that is opened and closed unequally often.
fn unpaired_bracket(outline: &Outline) -> Option<usize> {
	let all = |bracket: &'static str| (0..outline.tokens.len()).filter(move |&at| outline.text(at) == bracket);
	[["(", ")"], ["[", "]"], ["{", "}"]].into_iter().find_map(|[opening, closing]| {
		all(opening).nth(all(closing).count()).or_else(|| all(closing).nth(all(opening).count()))
	})
}
