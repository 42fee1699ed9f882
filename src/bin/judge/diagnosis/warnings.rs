//! Picks out the compiler's warnings that mean a bug. Right programs raise many others.

use super::compiler::quoted;
use super::variables::{self, Variable};
use super::{Cause, Hint, Warned};
use crate::build::{Remark, Severity};
use crate::model::outline::Outline;
use crate::model::source::Language;
use crate::model::tokens::Kind;
use crate::problems::Mend;

/// Words of GCC's warnings that need no second look.
const PLAIN: [(&str, Warned); 6] = [
	("comparisons like 'X<=Y<=Z'", Warned::ChainedComparison),
	("empty body in an 'if'", Warned::StraySemicolon),
	("statement has no effect", Warned::NoEffect),
	("statement with no effect", Warned::NoEffect),
	("value computed is not used", Warned::NoEffect),
	("expects a matching", Warned::Format),
];

pub struct Suspect {
	pub hint: Hint,
	/// If not, it is worth saying only when an edit on its line mends the program.
	pub is_sure: bool,
}

pub fn suspects(outline: &Outline, remarks: &[Remark]) -> Vec<Suspect> {
	let variables = variables::declared(outline);
	let windows_format = outline.tokens.iter().find(|token| token.kind == Kind::Quoted && token.text.contains("%I64"));
	// On Windows it works.
	let windows_format = windows_format.and_then(|token| suspect(token.line, Warned::WindowsFormat, !cfg!(windows)));
	let warnings = remarks.iter().filter(|remark| remark.severity == Severity::Warning);
	windows_format.into_iter().chain(warnings.filter_map(|warning| read(outline, &variables, warning))).collect()
}

fn suspect(line: usize, warned: Warned, is_sure: bool) -> Option<Suspect> {
	Some(Suspect { hint: Hint::at(line, Cause::Warned(warned)), is_sure })
}

fn read(outline: &Outline, variables: &[Variable], warning: &Remark) -> Option<Suspect> {
	let (said, line) = (warning.text.as_str(), warning.line?);
	let name = quoted(said).rsplit(' ').next().unwrap_or_default();
	let code: String = outline.tokens.iter().filter(|token| token.line == line).map(|token| token.text).collect();
	let in_loop_heading = code.contains("for(") || code.contains("while(");
	match PLAIN.iter().find(|(words, _)| said.contains(words)) {
		Some((_, warned)) => {
			suspect(line, warned.clone(), *warned != Warned::NoEffect || (code.contains("==") && !in_loop_heading))
		}
		None if said.contains("assignment used as truth value") => {
			suspect(line, Warned::AssignsInCondition, !in_loop_heading)
		}
		None if said.contains("clause does not guard")
			&& code.ends_with(");")
			&& in_loop_heading
			&& code.matches('(').count() == 1 =>
		{
			suspect(line, Warned::StraySemicolon, true)
		}
		None if said.contains("clause does not guard") => suspect(line, Warned::MisleadingIndent, false),
		None if said.contains("expects argument of type") => suspect(line, Warned::Format, is_harmful_format(said)),
		None if said.contains("no return statement") || said.contains("reaches end of non-void") => {
			no_return(outline, line)
		}
		None if said.contains("used uninitialized") => uninitialised(outline, variables, name, line),
		None if said.contains("shadows a global") || said.contains("shadows a previous local") => {
			suspect(line, Warned::Shadows(name.into()), starves_global(outline, variables, name))
		}
		None => None,
	}
}

/// Printing one kind of whole number as another mostly works, and so does reading into an array's address.
fn is_harmful_format(said: &str) -> bool {
	let types: Vec<&str> = said.split('\'').skip(3).step_by(2).collect();
	let (wanted, given) = (types.first().copied().unwrap_or_default(), types.last().copied().unwrap_or_default());
	let is_real = |kind: &str| kind.contains("float") || kind.contains("double");
	let reads_another_size = wanted.contains('*') && !given.contains("(*)") && !given.contains("unsigned");
	reads_another_size || is_real(wanted) != is_real(given) || wanted.contains('*') != given.contains('*')
}

/// C forgives it if the value is not used. C++ with `-O2` does not, unless the end is never reached.
fn no_return(outline: &Outline, line: usize) -> Option<Suspect> {
	let function = variables::function_on_line(outline, line).filter(|function| function.name != "main")?;
	let ends_in_return = function
		.body
		.clone()
		.rfind(|&at| outline.text(at) == "return")
		.map_or(false, |last| (last..function.body.end).filter(|&at| outline.text(at) == ";").count() == 1);
	let is_sure = outline.source.language == Language::Cpp && !ends_in_return;
	suspect(outline.tokens[function.at].line, Warned::NoReturn(function.name.into()), is_sure)
}

/// GCC also suspects a variable that is set only under a condition which always holds, so the source
/// must show that it is used before anything sets it.
fn uninitialised(outline: &Outline, variables: &[Variable], name: &str, line: usize) -> Option<Suspect> {
	let is_it = |variable: &&Variable| variable.name == name && outline.tokens[variable.at].line <= line;
	let variable = variables.iter().rfind(is_it)?;
	let first_use = variables::uses(outline, name).find(|&at| at > variable.at)?;
	let feeds_itself = (first_use + 1..)
		.take_while(|&at| !matches!(outline.text(at), ";" | "," | ""))
		.any(|at| outline.text(at) == name);
	// As in `if (i == 0 || x > best)`, which never reads `best` too early.
	let is_guarded = (0..first_use)
		.rev()
		.take_while(|&at| !matches!(outline.text(at), ";" | "{" | "}"))
		.any(|at| matches!(outline.text(at), "&&" | "||" | "?"));
	let is_sure = variable.dimensions == 0
		&& !is_guarded
		&& (!variables::is_set(outline, first_use) || (outline.text(first_use + 1) == "=" && feeds_itself));
	suspect(outline.tokens[variable.at].line, Warned::Uninitialised(name.into()), is_sure)
}

/// Whether the global is used but never given a value, since every function that would give one has its own.
fn starves_global(outline: &Outline, variables: &[Variable], name: &str) -> bool {
	let same: Vec<&Variable> = variables.iter().filter(|variable| variable.name == name).collect();
	let is_global = |&at: &usize| {
		same.iter().all(|own| own.function.is_none() || own.function != variables::function_at(outline, at))
	};
	let uses: Vec<usize> = variables::uses(outline, name).filter(is_global).collect();
	let is_scalar = same.iter().all(|variable| variable.dimensions == 0);
	is_scalar && uses.len() > 1 && !uses.iter().any(|&at| variables::is_changed(outline, at))
}

impl Suspect {
	/// Whether this kind of change is what would silence the warning.
	pub fn is_mended_by(&self, mend: Mend) -> bool {
		match &self.hint.cause {
			Cause::Warned(Warned::Uninitialised(_) | Warned::Shadows(_) | Warned::NoReturn(_)) => {
				mend == Mend::Declaration
			}
			Cause::Warned(Warned::MisleadingIndent | Warned::StraySemicolon) => {
				matches!(mend, Mend::Order | Mend::Removal)
			}
			Cause::Warned(Warned::Format | Warned::WindowsFormat) => matches!(mend, Mend::Text | Mend::Declaration),
			_ => mend == Mend::Operator,
		}
	}
}
