//! Makes one program of many variants. Its first argument chooses which one runs.

use super::candidates::{Change, Edit};
use super::variables;
use crate::base::Result;
use crate::build::{Build, BuildError, Builder, Profile, Program, Recipe};
use crate::model::outline::Outline;
use crate::model::source::{Language, Source, LONGEST_SOURCE};
use crate::model::tokens::Kind;
use std::collections::BTreeSet;

/// About a second and a half of compiling.
const TOKENS: usize = 100_000;
/// Python reads them all for every run.
const PYTHON_VARIANTS: usize = 60;

type Numbered<'a> = (usize, &'a Edit);

pub fn size(outline: &Outline) -> usize {
	match outline.source.language {
		Language::Python => PYTHON_VARIANTS.min(LONGEST_SOURCE as usize / outline.source.text.len().max(1)).max(1),
		_ => TOKENS / outline.tokens.len().max(100),
	}
}

/// Drops the variants that the errors lie in, until the rest compile. Gives the edits that are left.
pub fn build<'a>(
	builder: &Builder,
	outline: &Outline,
	recipe: &Recipe,
	edits: &[Numbered<'a>],
	is_wanted: &dyn Fn() -> bool,
) -> Result<Option<(Box<Program>, Vec<Numbered<'a>>)>> {
	let (mut kept, wrapper) = (edits.to_vec(), Wrapper::of(outline));
	while !kept.is_empty() && is_wanted() {
		let source = Source::new(outline.source.language, wrapper.join(&kept));
		let blamed: BTreeSet<usize> = match builder.build(&source, &recipe.with_profile(Profile::Draft))? {
			Build::Ready(program) => return Ok(Some((program, kept))),
			Build::Failed(BuildError::Errors(errors)) => {
				errors.iter().filter_map(|error| wrapper.variant_on(error.line?)).collect()
			}
			Build::Failed(_) => BTreeSet::new(),
		};
		let (count, mut variants) = (kept.len(), 0..);
		kept.retain(|_| variants.next().map_or(false, |variant| !blamed.contains(&variant)));
		// With none to blame, so many copies of its arrays are too large together.
		if kept.len() == count {
			kept.truncate(count / 4);
		}
	}
	Ok(None)
}

/// What makes a source one of many in a file. No change adds or removes a line, so a line tells its variant.
struct Wrapper<'a> {
	source: &'a Source,
	includes: String,
	changes: Vec<Change>,
	macros: Vec<&'a str>,
	/// C has no namespaces, so there these are renamed.
	globals: BTreeSet<&'a str>,
}

impl<'a> Wrapper<'a> {
	fn of(outline: &Outline<'a>) -> Wrapper<'a> {
		let includes = || outline.tokens.iter().filter(|token| token.kind == Kind::Include);
		let mut changes: Vec<Change> = includes().map(|token| Change::new(token.span(), "")).collect();
		// Only the real `main` may leave out its type, or its `return 0`.
		for main in
			outline.functions.iter().filter(|function| function.name == "main" && outline.source.language.is_c_family())
		{
			changes.push(Change::before(&outline.tokens[main.body.end], ";return 0;"));
			changes.extend(
				(!variables::is_type(outline.before(main.at)) && !outline.before(main.at).ends_with("_t"))
					.then(|| Change::before(&outline.tokens[main.at], "int ")),
			);
		}
		let defined = (0..outline.tokens.len()).filter(|&at| (outline.before(at), outline.text(at)) == ("#", "define"));
		let macros = defined.map(|at| outline.text(at + 1)).collect();
		let globals = if outline.source.language == Language::C { global_names(outline) } else { BTreeSet::new() };
		Wrapper {
			source: outline.source,
			includes: includes().flat_map(|token| [token.text, "\n"]).collect(),
			changes,
			macros,
			globals,
		}
	}

	fn join(&self, edits: &[Numbered]) -> String {
		if self.source.language == Language::Python {
			let hexadecimal =
				|text: String| text.bytes().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().concat();
			let texts: Vec<String> =
				edits.iter().map(|(_, edit)| hexadecimal(edit.applied_to(&self.source.text))).collect();
			return format!("exec(bytes.fromhex({texts:?}[int(__import__('sys').argv[1])]).decode())\n");
		}
		let variants: String =
			edits.iter().enumerate().map(|(variant, (_, edit))| self.wrapped(variant, edit)).collect();
		let name = |variant| {
			if self.source.language == Language::C {
				format!("main_v{variant}")
			} else {
				format!("v{variant}::main")
			}
		};
		let table: String = (0..edits.len()).map(|variant| format!("(Entry){},", name(variant))).collect();
		format!(
			"{}{variants}typedef int (*Entry)(int, char **);\nstatic Entry entries_[] = {{{table}}};\n\
			int main(int count, char **words) {{\nint at = 0;\nfor (char *digit = words[1]; *digit; digit++) at = 10 * at + *digit - '0';\n\
			return entries_[at](1, words);\n}}\n",
			self.includes
		)
	}

	fn wrapped(&self, variant: usize, edit: &Edit) -> String {
		let changes = [&edit.changes[..], &self.changes].concat();
		let body = Edit { changes, ..edit.clone() }.applied_to(&self.source.text);
		let renamed: String = self.globals.iter().map(|name| format!("#define {name} {name}_v{variant}\n")).collect();
		let forgotten: String =
			self.macros.iter().chain(&self.globals).map(|name| format!("#undef {name}\n")).collect();
		match self.source.language {
			Language::C => format!("{renamed}\n{body}\n{forgotten}\n"),
			_ => format!("namespace v{variant} {{\n{body}\n{forgotten}}}\n"),
		}
	}

	fn variant_on(&self, line: usize) -> Option<usize> {
		let lines_each = self.source.text.matches('\n').count() + self.macros.len() + 2 * self.globals.len() + 3;
		Some(line.checked_sub(self.includes.lines().count() + 1)? / lines_each)
	}
}

/// Functions, variables, the names of types and the constants of enumerations.
fn global_names<'a>(outline: &Outline<'a>) -> BTreeSet<&'a str> {
	let mut names: BTreeSet<&str> = outline.functions.iter().map(|function| function.name).collect();
	let is_prototype = |at: usize| outline.text(at + 1) == "(";
	let in_brackets = |at: usize| outline.enclosing(at).next().is_some();
	let globals =
		variables::declared(outline).into_iter().filter(|found| !is_prototype(found.at) && !in_brackets(found.at));
	names.extend(globals.map(|variable| variable.name));
	for at in (0..outline.tokens.len()).filter(|&at| matches!(outline.text(at), "struct" | "enum" | "union")) {
		let brace = (at + 1..at + 3).find(|&brace| outline.text(brace) == "{");
		if let Some((brace, closing)) = brace.and_then(|brace| Some((brace, outline.partner(brace)?))) {
			let members = (brace..closing)
				.filter(|&member| outline.text(at) == "enum" && matches!(outline.before(member), "{" | ","));
			let places = members.chain([at + 1, closing + 1]).filter(|&name| outline.is(name, Kind::Word));
			names.extend(places.map(|name| outline.text(name)));
		}
	}
	names
}
