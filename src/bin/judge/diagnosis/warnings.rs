//! The checks of the source that the table in `compiler` makes for warnings. Right programs raise many warnings too.

use super::compiler::{found, Match, Message};
use crate::edits::variables::{self, Variable};
use crate::model::source::Language;

impl Message<'_> {
	/// Its line, without spaces or comments.
	fn code(&self) -> String {
		let on_line = self.outline.tokens.iter().filter(|token| Some(token.line) == self.diagnostic.line);
		on_line.map(|token| token.text).collect()
	}

	fn is_in_loop_heading(&self) -> bool {
		["for(", "while("].iter().any(|heading| self.code().contains(heading))
	}

	/// GCC may quote a variable together with its type.
	fn variable(&self) -> &str {
		self.name.rsplit(' ').next().unwrap_or_default()
	}

	fn sure_if(&self, is_sure: bool) -> Option<Match> {
		Some(Match { is_sure, ..found(self.diagnostic.line, self.variable()) })
	}
}

pub fn only_if_an_edit_agrees(message: &Message) -> Option<Match> {
	message.sure_if(false)
}

pub fn outside_loop_heading(message: &Message) -> Option<Match> {
	message.sure_if(!message.is_in_loop_heading())
}

pub fn stray_semicolon(message: &Message) -> Option<Match> {
	let code = message.code();
	let is_empty_loop = code.ends_with(");") && message.is_in_loop_heading() && code.matches('(').count() == 1;
	message.sure_if(true).filter(|_| is_empty_loop || message.diagnostic.text.contains("empty body"))
}

/// `for (i; i < n; i++)` does no harm, and nor does a lone name or string.
pub fn no_effect(message: &Message) -> Option<Match> {
	let code = message.code();
	let is_lone_name = code.chars().all(|letter| letter.is_alphanumeric() || "_;".contains(letter));
	let is_idle = is_lone_name || code.starts_with("(\"") || code.contains("(\"") && !code.contains("==");
	let is_in_stream = message.diagnostic.text.contains("comma") && (code.contains("cin>>") || code.contains("cout<<"));
	message.sure_if(is_in_stream || !(is_idle || message.is_in_loop_heading()))
}

pub fn windows_format(message: &Message) -> Option<Match> {
	message.sure_if(!cfg!(windows)).filter(|_| message.code().contains("%I64"))
}

/// Printing one kind of whole number as another mostly works, and so does reading into an array's address.
pub fn harmful_format(message: &Message) -> Option<Match> {
	let said = &message.diagnostic.text;
	let types: Vec<&str> = said.split('\'').skip(3).step_by(2).collect();
	let (wanted, given) = (types.first().copied().unwrap_or_default(), types.last().copied().unwrap_or_default());
	let is_real = |kind: &str| kind.contains("float") || kind.contains("double");
	let reads_another_size = wanted.contains('*') && !given.contains("(*)") && !given.contains("unsigned");
	let differ = is_real(wanted) != is_real(given) || wanted.contains('*') != given.contains('*');
	let leaves_unread = said.contains("too many") && message.code().contains("scanf");
	message.sure_if(said.contains("a matching") || reads_another_size || differ || leaves_unread)
}

/// C forgives it if the value is not used. C++ with `-O2` does not, unless the end is never reached.
pub fn no_return(Message { outline, diagnostic, .. }: &Message) -> Option<Match> {
	let function = variables::function_on_line(outline, diagnostic.line?).filter(|function| function.name != "main")?;
	let last_return = function.body.clone().rfind(|&at| outline.text(at) == "return");
	let statements_from = |at: usize| (at..function.body.end).filter(|&at| outline.text(at) == ";").count();
	let is_sure = outline.source.language == Language::Cpp && last_return.map(statements_from) != Some(1);
	Some(Match { is_sure, ..found(outline.tokens[function.at].line, function.name) })
}

/// GCC also suspects a variable that is set only under a condition which always holds, so the source
/// must show that it is used before anything sets it.
pub fn uninitialised(message: &Message) -> Option<Match> {
	let (outline, name, line) = (message.outline, message.variable(), message.diagnostic.line?);
	let is_it = |variable: &&Variable| variable.name == name && outline.tokens[variable.at].line <= line;
	let variable = message.variables.iter().rfind(is_it)?;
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
	Some(Match { is_sure, ..found(outline.tokens[variable.at].line, name) })
}

/// Sure if the global is used but never given a value, since every function that would give one has its own.
pub fn starves_global(message: &Message) -> Option<Match> {
	let (outline, name) = (message.outline, message.variable());
	let same: Vec<&Variable> = message.variables.iter().filter(|variable| variable.name == name).collect();
	let is_global = |&at: &usize| {
		same.iter().all(|own| own.function.is_none() || own.function != variables::function_at(outline, at))
	};
	let uses: Vec<usize> = variables::uses(outline, name).filter(is_global).collect();
	let is_scalar = same.iter().all(|variable| variable.dimensions == 0);
	message.sure_if(is_scalar && uses.len() > 1 && !uses.iter().any(|&at| variables::is_changed(outline, at)))
}
