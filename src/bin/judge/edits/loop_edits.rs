//! A loop that runs the other way, as that of a 0/1 knapsack must.

use super::candidates::{Change, Edit, Rarity};
use crate::model::cause::EditKind;
use crate::model::outline::Outline;
use crate::model::source::Language;

pub fn all(outline: &Outline) -> Vec<Edit> {
	let reversed = |at: usize| {
		let changes = match outline.source.language {
			Language::Python => reversed_range(outline, at)?,
			_ => reversed_heading(outline, at)?,
		};
		Some(Edit { changes, line: outline.tokens[at].line, kind: EditKind::Order, rarity: Rarity::Usual })
	};
	(0..outline.tokens.len()).filter(|&at| outline.text(at) == "for").filter_map(reversed).collect()
}

fn reversed_range(outline: &Outline, heading: usize) -> Option<Vec<Change>> {
	let range = Some(heading + 3).filter(|&at| outline.text(at) == "range" && outline.text(at + 1) == "(")?;
	let closing = outline.tokens.get(outline.partner(range + 1)?)?;
	Some(vec![Change::before(&outline.tokens[range], "reversed("), Change::after(closing, ")")])
}

/// For `for (int i = FIRST; i <= BOUND; i++)` and its kin.
fn reversed_heading(outline: &Outline, heading: usize) -> Option<Vec<Change>> {
	let closing = outline.partner(heading + 1).filter(|&at| at < outline.tokens.len())?;
	let find = |from: usize, wanted: &str| (from..closing).find(|&at| outline.text(at) == wanted);
	let equals = find(heading, "=")?;
	let first_end = find(equals, ";")?;
	let bound_end = find(first_end + 1, ";")?;
	let counter = outline.before(equals);
	if outline.text(first_end + 1) != counter || closing != bound_end + 3 || first_end + 3 >= bound_end {
		return None;
	}
	let code = |from: usize, to: usize| (from..to).map(|at| outline.text(at)).collect::<Vec<_>>().join(" ");
	let (first, bound) = (code(equals + 1, first_end), code(first_end + 3, bound_end));
	let (nudge, relation, step) = match outline.text(first_end + 2) {
		"<=" => ("", ">=", "--"),
		"<" => (" - 1", ">=", "--"),
		">=" => ("", "<=", "++"),
		">" => (" + 1", "<=", "++"),
		_ => return None,
	};
	let span = outline.tokens[equals + 1].start..outline.tokens[closing].start;
	Some(vec![Change::new(span, format!("{bound}{nudge}; {counter} {relation} {first}; {counter}{step}"))])
}
