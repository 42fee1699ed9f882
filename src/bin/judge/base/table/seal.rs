//! A row's seal has a stamp for each cell that `judge` wrote, and so shows which of them a person has typed over.

use crate::base::{csv, fingerprint, text};

const STAMP_LENGTH: usize = 3;

pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> String {
	format!("s{}", cells.map(stamp).collect::<String>())
}

pub fn stamps(seal: &str) -> impl Iterator<Item = &str> {
	(1..).step_by(STAMP_LENGTH).map_while(move |at| seal.get(at..at + STAMP_LENGTH))
}

/// An emptied cell says nothing.
pub fn holds(stamp_in_seal: &str, cell: &str) -> bool {
	cell.is_empty() || is_intact(stamp_in_seal, cell)
}

/// Saving as GBK turns some characters into `?`, so such a cell proves nothing.
pub fn is_intact(stamp_in_seal: &str, cell: &str) -> bool {
	let is_same_number = super::whole_number(cell).map_or(false, |number| stamp(&number.to_string()) == stamp_in_seal);
	cell.contains('?') || stamp(cell) == stamp_in_seal || is_same_number
}

/// The same for a text and for whatever a spreadsheet turns it into.
fn stamp(cell: &str) -> String {
	let essence = match cell.parse::<u32>() {
		Ok(number) => number.to_string(),
		Err(_) if csv::may_be_reformatted(cell) => String::new(),
		Err(_) => text::folded(cell),
	};
	fingerprint::of(essence.as_bytes())[..STAMP_LENGTH].to_string()
}
