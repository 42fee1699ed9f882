//! The edits worth trying, the likeliest first.

use super::variables::{self, Variable};
use super::{loop_edits, statement_edits, token_edits};
use crate::model::cause::EditKind;
use crate::model::outline::Outline;
use crate::model::source::Language;
use crate::model::tokens::Token;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// How far-fetched an edit is. Of two that both work, the plainer is the better hint.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rarity {
	Usual,
	Occasional,
	Rare,
	Remote,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Change {
	/// In bytes.
	pub span: Range<usize>,
	pub text: String,
}

#[derive(Clone)]
pub struct Edit {
	pub changes: Vec<Change>,
	pub line: usize,
	pub kind: EditKind,
	pub rarity: Rarity,
}

impl Change {
	pub fn new(span: Range<usize>, text: impl Into<String>) -> Change {
		Change { span, text: text.into() }
	}

	pub fn before(token: &Token, text: impl Into<String>) -> Change {
		Change::new(token.start..token.start, text)
	}

	pub fn after(token: &Token, text: impl Into<String>) -> Change {
		Change::new(token.span().end..token.span().end, text)
	}
}

impl Edit {
	/// There are so many ways to change a calculation that one will often meet a handful of answers.
	pub fn could_fit_by_chance(&self) -> bool {
		match self.kind {
			EditKind::Operator | EditKind::Number | EditKind::Name => self.rarity > Rarity::Usual,
			EditKind::Removal => self.rarity > Rarity::Occasional,
			_ => false,
		}
	}

	/// Changes with nothing but spaces between them count as one.
	pub fn places(&self, source: &str) -> usize {
		let mut spans: Vec<&Range<usize>> = self.changes.iter().map(|change| &change.span).collect();
		spans.sort_by_key(|span| span.start);
		let are_apart =
			|pair: &&[&Range<usize>]| !source[pair[0].end..pair[1].start.max(pair[0].end)].trim().is_empty();
		1 + spans.windows(2).filter(are_apart).count()
	}

	/// The lines of what is replaced stay, so that every line keeps its number.
	pub fn applied_to(&self, source: &str) -> String {
		let mut changes: Vec<&Change> = self.changes.iter().collect();
		changes.sort_by_key(|change| (change.span.start, change.span.end));
		let (mut text, mut done) = (String::new(), 0);
		for Change { span, text: new } in changes {
			let lost_lines = source[span.clone()].matches('\n').count().saturating_sub(new.matches('\n').count());
			text.extend([&source[done..span.start.max(done)], new, &"\n".repeat(lost_lines)]);
			done = done.max(span.end);
		}
		text + &source[done..]
	}
}

/// Where the other methods point, and the kinds of change that they suggest. Such edits are tried first.
#[derive(Default)]
pub struct Leads {
	pub lines: Vec<usize>,
	pub kinds: Vec<EditKind>,
	/// Once a cause has been named, only edits that address it are tried.
	pub only: Option<&'static [EditKind]>,
}

impl Leads {
	pub fn point_to(&self, edit: &Edit) -> bool {
		edit.rarity <= Rarity::Occasional && (self.lines.contains(&edit.line) || self.kinds.contains(&edit.kind))
	}
}

pub fn all(outline: &Outline, leads: &Leads) -> Vec<Edit> {
	let mut edits = token_edits::all(outline);
	edits.extend(statement_edits::all(outline));
	edits.extend(loop_edits::all(outline));
	edits.extend(repeated_on_a_line(&outline.source.text, &edits));
	edits.sort_by_key(|edit| (!leads.point_to(edit), edit.rarity, edit.kind, edit.changes.len()));
	let (mut seen, variables) = (HashSet::new(), variables::declared(outline));
	let is_in_scope =
		|edit: &Edit| edit.changes.iter().all(|change| names_only_what_it_can_see(outline, &variables, change));
	edits.retain(|edit| seen.insert(edit.changes.clone()) && (edit.kind == EditKind::Declaration || is_in_scope(edit)));
	edits
}

/// One candidate that does not compile costs its whole batch a second compile.
fn names_only_what_it_can_see(outline: &Outline, variables: &[Variable], change: &Change) -> bool {
	let at = outline.tokens.partition_point(|token| token.span().end < change.span.start);
	let at = at + usize::from(outline.text(at) == "}" && outline.tokens[at].span().end == change.span.start);
	let is_seen = |word: &str| {
		let mut named = variables.iter().filter(|variable| variable.name == word).peekable();
		named.peek().is_none() || named.any(|variable| variable.scope.contains(&at))
	};
	let is_exempt = outline.source.language == Language::Python || change.text.contains('"');
	is_exempt || change.text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').all(is_seen)
}

/// A slip made for the row is often made for the column too: the same change at all its places on a line, or at two.
fn repeated_on_a_line(source: &str, edits: &[Edit]) -> Vec<Edit> {
	let mut groups = BTreeMap::<_, Vec<&Edit>>::new();
	for edit in edits.iter().filter(|edit| edit.changes.len() == 1) {
		let Change { span, text } = &edit.changes[0];
		groups.entry((edit.line, &source[span.clone()], text)).or_default().push(edit);
	}
	let joined = |group: &[&Edit]| Edit {
		changes: group.iter().map(|edit| edit.changes[0].clone()).collect(),
		..group[0].clone()
	};
	let mut repeated = Vec::new();
	for group in groups.values().filter(|group| group.len() > 1) {
		repeated.push(joined(group));
		let is_worth_pairing = group.len() <= 6 && group[0].rarity == Rarity::Usual;
		let pairs = (0..group.len()).flat_map(|one| (0..one).map(move |other| [group[other], group[one]]));
		repeated.extend(
			pairs.filter(|_| is_worth_pairing).map(|pair| Edit { rarity: Rarity::Occasional, ..joined(&pair) }),
		);
	}
	repeated
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::model::source::Source;

	#[track_caller]
	fn assert_offered(language: Language, wrong: &str, right: &str) {
		let source = Source::new(language, wrong.into());
		let variants: Vec<String> =
			all(&Outline::of(&source), &Leads::default()).iter().map(|edit| edit.applied_to(wrong)).collect();
		assert!(variants.iter().all(|variant| variant.lines().count() == wrong.lines().count()));
		let squeezed = |text: &str| text.replace(char::is_whitespace, "");
		assert!(variants.iter().any(|variant| squeezed(variant) == squeezed(right)), "{right}");
	}

	#[test]
	fn the_usual_slips_have_their_edit() {
		let slips = [
			["if (x > n || y > m) return;", "if (x >= n || y >= m) return;"],
			["for (int i = 1; i <= 4; i++) f(x, i);", "for (int i = 0; i < 4; i++) f(x, i);"],
			["if (y > n) return;", "if (y > m) return;"],
			["scanf(\"%d%d\", &m, &n);", "scanf(\"%d%d\", &n, &m);"],
			["a[x][y] = 1;\nf(x + 1,\ny);", "a[x][y] = 1; f(x + 1, y); a[x][y] = 0;"],
			["if (x) n++;\nif (y) m++;", "if (x) n++; else if (y) m++;"],
			["n = x; m = y; f(n, m);", "int n, m; n = x; m = y; f(n, m);"],
			["while (x--) { if (y) n++; }", "while (x--) { n = 0; if (y) n++; }"],
			["for (int j = x; j <= m; j++) n += j;", "for (int j = m; j >= x; j--) n += j;"],
			["for (int j = m; j > 0; --j) n += j;", "for (int j = 0 + 1; j <= m; j++) n += j;"],
			["f(x, y);", "f(x, y); f(y, x);"],
			["if (n) a[x][y] = 1;", "if (n) { a[x][y] = 1; a[y][x] = 1; }"],
			["int s; s += x;", "int s = 0; s += x;"],
			["if (x == n);\n{ m++; }", "if (x == n) { m++; }"],
			["if (x) m++; return;", "if (x) { m++; return; }"],
		];
		for pair in slips {
			let [wrong, right] = pair.map(|body| format!("int n, m, a[9][9];\nvoid f(int x, int y) {{\n{body}\n}}\n"));
			assert_offered(Language::C, &wrong, &right);
		}
		assert_offered(Language::Python, "a = [[0] * m] * (n + 1)", "a = [[0] * m for _ in range((n + 1))]");
		assert_offered(Language::Python, "for j in range(w, m): f(j)", "for j in reversed(range(w, m)): f(j)");
		assert_offered(Language::Python, "rows.append(path)", "rows.append(path[:])");
		assert_offered(Language::Python, "n = 0\ndef f():\n  n += 1\n", "n = 0\ndef f():\n  global n; n += 1\n");
	}

	#[test]
	fn any_text_gets_edits_without_a_panic() {
		let pieces = [
			"int ", "f", "(", ")", "{", "}", "[", "]", ";", "for", "if", "=", "1", "x ", ",", "\n", "def ", ":",
			"\"甲", "'", "else ", "<", "main", "-",
		];
		let mut random = crate::base::random::Random(12);
		let mut edits = 0;
		for language in [Language::Cpp, Language::Python].repeat(1500) {
			let text: String = (0..random.within(0..=40)).map(|_| pieces[random.below(pieces.len())]).collect();
			let source = Source::new(language, format!("{}{text}}}", ["", "int main() {"][random.below(2)]));
			edits += all(&Outline::of(&source), &Leads::default())
				.iter()
				.map(|edit| edit.applied_to(&source.text))
				.filter(|text| *text != source.text)
				.count();
		}
		assert!(edits > 1000);
	}
}
