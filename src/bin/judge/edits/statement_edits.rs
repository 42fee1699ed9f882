//! Edits to whole statements: one removed, moved or added, or a declaration changed.

use super::candidates::Rarity::{self, *};
use super::candidates::{Change, Edit};
use super::statements::{self, Statement};
use super::variables::{self, Variable};
use crate::model::cause::EditKind;
use crate::model::outline::Outline;
use crate::model::source::Language;
use crate::model::tokens::Kind;
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
enum Spot {
	Before,
	After,
}

struct StatementEditor<'a> {
	outline: &'a Outline<'a>,
	variables: Vec<Variable<'a>>,
	statements: Vec<Statement>,
	is_python: bool,
	edits: Vec<Edit>,
}

pub fn all(outline: &Outline) -> Vec<Edit> {
	let (variables, statements) = (variables::declared(outline), statements::all(outline));
	let is_python = outline.source.language == Language::Python;
	let mut editor =
		StatementEditor { outline, variables, statements: statements.clone(), is_python, edits: Vec::new() };
	for (at, &statement) in statements.iter().enumerate() {
		editor.remove(statement);
		editor.mark_around_call(statement);
		editor.reset_before_call(statement);
		editor.change_scope(statement);
		editor.repeat_swapped(statement);
		if !is_python {
			editor.leave_after(statement);
			editor.reorder(statement, statements.get(at + 1).copied());
		}
	}
	if !is_python {
		editor.initialise();
		editor.reset_in_loops();
		editor.return_at_the_end();
	}
	editor.edits
}

impl<'a> StatementEditor<'a> {
	fn offer(&mut self, kind: EditKind, rarity: Rarity, at: usize, changes: Vec<Change>) {
		self.edits.push(Edit { changes, line: self.outline.tokens[at].line, kind, rarity });
	}

	/// On one line, and without comments.
	fn code(&self, first: usize, end: usize) -> String {
		let is_spaced =
			|at: usize| at > first && self.outline.tokens[at - 1].span().end < self.outline.tokens[at].start;
		(first..end)
			.flat_map(|at| [if is_spaced(at) { " " } else { "" }, self.outline.text(at)])
			.collect::<String>()
			.replace('\n', " ")
	}

	fn replaced(&self, Statement { first, last, .. }: Statement, text: &str) -> Change {
		Change::new(self.outline.tokens[first].start..self.outline.tokens[last].span().end, text)
	}

	fn declares(&self, statement: Statement) -> bool {
		!self.is_python
			&& self.variables.iter().any(|variable| (statement.first..statement.last).contains(&variable.at))
	}

	/// `new` has no semicolon.
	fn insert(&mut self, kind: EditKind, rarity: Rarity, side: Spot, statement: Statement, new: &str) {
		let (first, last) = (&self.outline.tokens[statement.first], &self.outline.tokens[statement.last]);
		let [open, close] = if statement.is_bare_body { ["{ ", " }"] } else { ["", ""] };
		let [before, after] = match side {
			Spot::Before => [format!("{open}{new}; "), close.into()],
			Spot::After if self.is_python => [String::new(), format!("; {new}")],
			Spot::After => [open.into(), format!(" {new};{close}")],
		};
		let changes = vec![Change::before(first, before), Change::after(last, after)];
		self.offer(kind, rarity, statement.first, changes);
	}

	fn remove(&mut self, statement: Statement) {
		let calculates = (statement.first..statement.last).any(|at| self.outline.text(at) == "=");
		let (rarity, rest) = match statement {
			_ if self.is_python => (Occasional, "pass"),
			Statement { first, last, is_bare_body: true } if first == last => (Usual, ""),
			_ if self.declares(statement) || statement.first == statement.last => return,
			_ => (if calculates { Rare } else { Occasional }, ";"),
		};
		self.offer(EditKind::Removal, rarity, statement.first, vec![self.replaced(statement, rest)]);
	}

	/// As when an edge must be added in both directions.
	fn repeat_swapped(&mut self, statement: Statement) {
		let outline = self.outline;
		let tokens = statement.first..statement.last + usize::from(self.is_python);
		let is_argument = |&at: &usize| {
			let is_inside = outline.enclosing(at).next().map_or(false, |opening| opening > statement.first);
			is_inside && self.variables.iter().any(|it| it.name == outline.text(at) && it.dimensions == 0)
		};
		let mut names: Vec<&str> = tokens.clone().filter(is_argument).map(|at| outline.text(at)).collect();
		names.dedup();
		let is_plain = !self.declares(statement)
			&& !matches!(outline.text(statement.first), "return" | "scanf" | "printf" | "cout" | "print");
		if let Some(&[one, other]) = names.get(..2).filter(|_| is_plain) {
			let swapped = |at: usize| match outline.text(at) {
				text if text == one => other,
				text if text == other => one,
				text => text,
			};
			let code: Vec<&str> = tokens.map(swapped).collect();
			self.insert(EditKind::Insertion, Occasional, Spot::After, statement, &code.join(" ").replace('\n', " "));
		}
	}

	/// A local that hides another variable, or a global that each call needs its own copy of.
	fn change_scope(&mut self, statement: Statement) {
		let (outline, first) = (self.outline, statement.first);
		let function = variables::function_at(outline, first);
		let outer = |name: &str| {
			self.variables.iter().any(|other| {
				other.name == name && (other.at < first || self.is_python) && [None, function].contains(&other.function)
			})
		};
		let is_global = |name: &str| self.variables.iter().any(|other| other.name == name && other.function.is_none());
		if self.is_python {
			if function.is_some() && is_global(outline.text(first)) && variables::is_changed(outline, first) {
				let body = function.map_or(first, |function| outline.functions[function].body.start);
				let declaration = format!("global {}", outline.text(first));
				let place =
					self.statements.iter().copied().find(|statement| statement.first >= body).unwrap_or(statement);
				self.insert(EditKind::Declaration, Usual, Spot::Before, place, &declaration);
			}
		} else if self.declares(statement) && outer(outline.text(first + 1)) {
			let change = if outline.text(first + 2) == "[" {
				self.replaced(statement, ";")
			} else {
				Change::new(outline.tokens[first].span(), "")
			};
			self.offer(EditKind::Declaration, Usual, first, vec![change]);
		}
	}

	fn initialise(&mut self) {
		let outline = self.outline;
		let in_body = |variable: &Variable| {
			variable.function.map_or(false, |function| outline.functions[function].body.contains(&variable.at))
		};
		let ends = self
			.variables
			.iter()
			.filter(|variable| in_body(variable))
			.map(|variable| (variable.dimensions, outline.past_subscripts(variable.at)));
		for (dimensions, end) in ends.filter(|&(_, end)| matches!(outline.text(end), "," | ";")).collect::<Vec<_>>() {
			let values: &[(&str, Rarity)] =
				if dimensions > 0 { &[(" = {0}", Usual)] } else { &[(" = 0", Usual), (" = 1", Occasional)] };
			values.iter().for_each(|&(value, rarity)| {
				self.offer(EditKind::Declaration, rarity, end, vec![Change::before(&outline.tokens[end], value)])
			});
		}
		// Recursion overwrites a global that serves as a loop's counter or a temporary.
		for function in outline.recursive_functions() {
			let is_set_here = |variable: &&Variable| {
				variables::uses(outline, variable.name)
					.any(|at| function.body.contains(&at) && outline.text(at + 1) == "=")
			};
			let is_scalar_global = |variable: &&Variable| variable.function.is_none() && variable.dimensions == 0;
			let names: Vec<&str> = self
				.variables
				.iter()
				.filter(is_scalar_global)
				.filter(is_set_here)
				.map(|variable| variable.name)
				.collect();
			for group in (1..=names.len().min(4)).flat_map(|count| names.windows(count)) {
				let first_use =
					function.body.clone().find(|&at| group.contains(&outline.text(at))).unwrap_or(function.at);
				let declaration =
					Change::after(&outline.tokens[function.body.start - 1], format!(" int {};", group.join(", ")));
				self.offer(EditKind::Declaration, Usual, first_use, vec![declaration]);
			}
		}
	}

	fn return_at_the_end(&mut self) {
		let outline = self.outline;
		for function in outline
			.functions
			.iter()
			.filter(|function| matches!(outline.before(function.at), "int" | "bool") && function.name != "main")
		{
			for value in ["0", "1"] {
				self.offer(
					EditKind::Declaration,
					Usual,
					function.at,
					vec![Change::before(&outline.tokens[function.body.end], format!("return {value}; "))],
				);
			}
		}
	}

	/// A missing `return`, `break` or `continue`, at the end of a block or before the next `case`.
	fn leave_after(&mut self, statement: Statement) {
		let (outline, next) = (self.outline, self.outline.text(statement.last + 1));
		let is_void = variables::function_at(outline, statement.first)
			.map_or(false, |function| outline.before(outline.functions[function].at) == "void");
		let in_loop = outline.is_in_loop(statement.first);
		if matches!(next, "case" | "default") {
			self.insert(EditKind::Insertion, Usual, Spot::After, statement, "break");
		} else if (next == "}" || statement.is_bare_body)
			&& !matches!(outline.text(statement.first), "return" | "break" | "continue")
		{
			for (word, is_allowed) in [("return", is_void), ("continue", in_loop), ("break", in_loop)] {
				if is_allowed {
					self.insert(EditKind::Insertion, Occasional, Spot::After, statement, word);
				}
			}
		}
	}

	/// Two neighbours change places, or a statement crosses the end of a block.
	fn reorder(&mut self, statement: Statement, next: Option<Statement>) {
		let (tokens, code) = (&self.outline.tokens, self.code(statement.first, statement.last + 1));
		if self.declares(statement) {
			return;
		}
		if self.outline.text(statement.last + 1) == "}"
			&& !statement.is_bare_body
			&& variables::function_at(self.outline, statement.last + 1).is_some()
			&& !matches!(self.outline.text(statement.last + 2), "else" | "while")
		{
			let moved_out =
				vec![self.replaced(statement, ""), Change::after(&tokens[statement.last + 1], format!(" {code}"))];
			self.offer(EditKind::Order, Occasional, statement.first, moved_out);
		}
		let next = match next.filter(|&next| !self.declares(next)) {
			Some(next) => next,
			None => return,
		};
		let next_code = self.code(next.first, next.last + 1);
		let changes = match next.first.checked_sub(statement.last) {
			Some(1) if statement.is_bare_body => {
				vec![Change::before(&tokens[statement.first], "{ "), Change::after(&tokens[next.last], " }")]
			}
			Some(1) => vec![self.replaced(statement, &next_code), self.replaced(next, &code)],
			Some(2) if self.outline.before(next.first) == "}" => {
				vec![Change::after(&tokens[statement.last], format!(" {next_code}")), self.replaced(next, "")]
			}
			_ => return,
		};
		self.offer(
			EditKind::Order,
			Occasional,
			if statement.is_bare_body { statement.first - 1 } else { next.first },
			changes,
		);
	}

	fn is_outermost(&self, at: usize) -> bool {
		let function = variables::function_at(self.outline, at);
		function.map_or(self.is_python, |function| self.outline.functions[function].name == "main")
	}

	fn reset_before_call(&mut self, statement: Statement) {
		if self.called(statement).is_some() && self.is_outermost(statement.first) {
			for reset in self.resets(statement.first) {
				self.insert(EditKind::Insertion, Occasional, Spot::Before, statement, &reset);
			}
		}
	}

	/// What a loop over several cases, or an outer loop, should start afresh.
	fn reset_in_loops(&mut self) {
		let outline = self.outline;
		for first in (1..outline.tokens.len()).filter(|&at| matches!(outline.heading_of(at - 1), "while" | "for")) {
			let rarity = match outline.enclosing(first).count() {
				_ if !self.is_outermost(first) => Rare,
				0..=2 => Usual,
				_ => Occasional,
			};
			for reset in self.resets(first) {
				self.offer(
					EditKind::Insertion,
					rarity,
					first,
					vec![Change::before(&outline.tokens[first], reset + "; ")],
				);
			}
		}
	}

	/// A statement to clear each variable in sight that the program changes.
	fn resets(&self, place: usize) -> BTreeSet<String> {
		let outline = self.outline;
		let is_in_sight = |variable: &&Variable| variable.scope.contains(&place);
		let accumulates = |variable: &&Variable| {
			variables::uses(outline, variable.name).any(|at| {
				at != variable.at && variables::is_changed(outline, at) && !matches!(outline.before(at), ">>" | "&")
			})
		};
		let reset = |variable: &Variable| match variable.dimensions {
			0 => format!("{} = 0", variable.name),
			_ => format!("__builtin_memset({0}, 0, sizeof {0})", variable.name),
		};
		self.variables.iter().filter(is_in_sight).filter(accumulates).map(reset).collect()
	}

	/// Where the name is, in the statement's first call of one of the source's own functions.
	fn called(&self, statement: Statement) -> Option<usize> {
		let is_own = |name: &str| self.outline.functions.iter().any(|function| function.name == name);
		(statement.first..statement.last).find(|&at| is_own(self.outline.text(at)) && self.outline.text(at + 1) == "(")
	}

	/// A mark or an unmark, shaped like an assignment that is already there, around a call or at a function's end.
	/// An assignment itself may have been meant for the element of another.
	fn mark_around_call(&mut self, statement: Statement) {
		let outline = self.outline;
		let function = variables::function_at(outline, statement.first);
		let call = self.called(statement);
		let marks_here = self.statements.iter().filter(|other| {
			variables::function_at(outline, other.first) == function && self.assignment(**other).is_some()
		});
		let own: Vec<String> =
			marks_here.filter_map(|&other| Some(self.code(other.first, self.assignment(other)?))).collect();
		if let Some(equals) = self.assignment(statement) {
			let target = self.replaced(Statement { last: equals - 1, ..statement }, "");
			for text in
				own.iter().filter(|text| **text != self.code(statement.first, equals)).cloned().collect::<Vec<_>>()
			{
				self.offer(EditKind::Name, Usual, statement.first, vec![Change { text, ..target.clone() }]);
			}
		}
		if call.is_none() {
			return;
		}
		let arguments = call.map(|call| self.arguments(call)).unwrap_or_default();
		let mut marks = BTreeSet::new();
		for (&other, equals) in self.statements.iter().filter_map(|other| Some((other, self.assignment(*other)?))) {
			let (array, depth) = (outline.text(other.first), variables::subscripts(outline, other.first));
			let by_arguments = arguments.get(..depth).map(|arguments| format!("{array}[{}]", arguments.join("][")));
			let is_same_array = |target: &&String| target.starts_with(&format!("{array}["));
			let by_counter = (depth == 1)
				.then(|| self.counter_before(statement).map(|counter| format!("{array}[{counter}]")))
				.flatten();
			for target in own.iter().filter(is_same_array).cloned().chain(by_arguments).chain(by_counter) {
				marks.extend(
					self.values_for(array, equals, statement).into_iter().map(|value| format!("{target} = {value}")),
				);
			}
		}
		let ends_function = function.map(|function| outline.functions[function].body.end).filter(|_| !self.is_python);
		for mark in &marks {
			self.insert(EditKind::Insertion, Usual, Spot::Before, statement, mark);
			self.insert(EditKind::Insertion, Usual, Spot::After, statement, mark);
			let is_own = own.iter().any(|target| mark.starts_with(target));
			let last = ends_function.and_then(|end| {
				self.statements.iter().rfind(|last| last.last + 1 == end && outline.text(last.first) == "return")
			});
			if let Some(place) = last.map(|last| last.first).or(ends_function).filter(|_| is_own) {
				self.offer(
					EditKind::Insertion,
					Occasional,
					place,
					vec![Change::before(&outline.tokens[place], format!("{mark}; "))],
				);
			}
		}
	}

	/// Where the `=` is, if the statement assigns to an element.
	fn assignment(&self, statement: Statement) -> Option<usize> {
		let end = self.outline.past_subscripts(statement.first);
		(self.outline.is(statement.first, Kind::Word) && end > statement.first + 1 && self.outline.text(end) == "=")
			.then_some(end)
	}

	fn arguments(&self, call: usize) -> Vec<String> {
		let list = self.code(call + 2, self.outline.partner(call + 1).unwrap_or(call));
		list.split(',')
			.map(|argument| argument.trim().to_string())
			.take_while(|argument| !argument.is_empty() && !argument.contains(['(', ')']))
			.collect()
	}

	/// That of the last `for` in this function before the statement.
	fn counter_before(&self, statement: Statement) -> Option<&'a str> {
		let (outline, function) = (self.outline, variables::function_at(self.outline, statement.first));
		let heading = (0..statement.first)
			.rfind(|&at| outline.text(at) == "for" && variables::function_at(outline, at) == function)?;
		(heading..statement.first).find(|&at| matches!(outline.text(at + 1), "=" | "in")).map(|at| outline.text(at))
	}

	/// The constant of the assignment at `equals`, its opposite, the floor of a map, and any variable that saved an element.
	fn values_for(&self, array: &str, equals: usize, place: Statement) -> Vec<&'a str> {
		let (outline, value) = (self.outline, self.outline.text(equals + 1));
		let mut values = match value {
			"true" | "false" => vec!["true", "false"],
			"True" | "False" => vec!["True", "False"],
			_ if outline.is(equals + 1, Kind::Quoted) => vec![value, "'.'"],
			_ if outline.is(equals + 1, Kind::Number) => vec![value, "0", "1"],
			_ => Vec::new(),
		};
		let has_saved = |variable: &&Variable| {
			variable.at < place.first
				&& variable.function == variables::function_at(outline, place.first)
				&& [1, 2].map(|step| outline.text(variable.at + step)) == ["=", array]
		};
		values.extend(self.variables.iter().filter(has_saved).map(|variable| variable.name));
		values
	}
}
