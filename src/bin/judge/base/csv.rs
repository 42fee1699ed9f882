//! Reads and writes CSV, so that a spreadsheet shows each cell as the text that it is.

/// A spreadsheet shows a longer number as 1.23457E+11, and saves it so.
const LONGEST_PLAIN_NUMBER: usize = 11;
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const FORMULA_STARTS: &str = "=+-@＝＋－＠";

pub struct CsvRow {
	/// The line on which it starts.
	pub line: usize,
	pub cells: Vec<String>,
}

/// Takes text whose lines end in LF. The error is the line of a quotation mark that is never closed.
pub fn parse(text: &str, separator: char) -> Result<Vec<CsvRow>, usize> {
	let mut records = Vec::new();
	let mut record = CsvRow { line: 1, cells: Vec::new() };
	let (mut cell, mut line, mut is_quoted) = (String::new(), 1, false);
	let mut letters = text.chars().chain(['\n']).peekable();
	while let Some(letter) = letters.next() {
		line += usize::from(letter == '\n');
		match letter {
			'"' if is_quoted && letters.next_if_eq(&'"').is_some() => cell.push('"'),
			'"' if is_quoted || cell.trim().is_empty() => is_quoted = !is_quoted,
			_ if is_quoted || (letter != separator && letter != '\n') => cell.push(letter),
			_ => record.cells.push(std::mem::take(&mut cell)),
		}
		if letter == '\n' && !is_quoted {
			records.push(std::mem::replace(&mut record, CsvRow { line, cells: Vec::new() }));
		}
	}
	if is_quoted {
		return Err(record.line);
	}
	Ok(records)
}

/// Excel reads UTF-8 only after a byte-order mark.
pub fn file<'a>(rows: impl IntoIterator<Item = &'a Vec<String>>) -> String {
	let line = |cells: &Vec<String>| cells.iter().map(|cell| quoted(cell)).collect::<Vec<_>>().join(",") + "\r\n";
	format!("\u{feff}{}", rows.into_iter().map(line).collect::<String>())
}

fn quoted(cell: &str) -> String {
	if cell.contains([',', ';', '"', '\n', '\t']) {
		return format!("\"{}\"", cell.replace('"', "\"\""));
	}
	cell.to_string()
}

/// A spreadsheet reads `007` as 7 and `3-1` as a date, quoted or not. Only a formula, `="007"`, shows them as they are.
pub fn exact(text: &str) -> String {
	let survives = text.len() <= LONGEST_PLAIN_NUMBER && text.parse().map_or(false, |it: u64| it.to_string() == text);
	if looks_like_a_value(text) && !survives {
		return format!("=\"{text}\"");
	}
	guarded(text)
}

fn looks_like_a_value(text: &str) -> bool {
	let is_figure = |letter: char| letter.is_ascii_digit() || "-./:Ee ".contains(letter);
	text.starts_with(|first: char| first.is_ascii_digit()) && text.chars().all(is_figure)
}

/// A leading apostrophe stops a spreadsheet from running the cell as a formula.
pub fn guarded(text: &str) -> String {
	let guard = if starts_like_a_formula(text) { "'" } else { "" };
	format!("{guard}{text}")
}

fn starts_like_a_formula(text: &str) -> bool {
	text.trim_start().starts_with(|first| FORMULA_STARTS.contains(first))
}

/// Whether a spreadsheet may have made this cell of a long number or of a name such as `3-1`, or may do so next.
pub fn may_be_reformatted(cell: &str) -> bool {
	looks_like_a_value(&cell.replace('+', "")) || month_and_day(cell).is_some()
}

/// The `3-1` that a spreadsheet took for a date, and saved as `3月1日`, `1-Mar` or `2026/3/1`.
pub fn month_and_day(cell: &str) -> Option<String> {
	let lower = cell.to_lowercase();
	let parts: Vec<&str> = lower.split(['-', '/', '年', '月', '日']).filter(|part| !part.is_empty()).collect();
	let number = |part: &str| part.parse::<usize>().ok();
	let month = |part: &str| MONTHS.iter().position(|month| *month == part).map(|at| at + 1);
	let (month, day) = match parts[..] {
		[year, month, day] if year.len() == 4 && number(year).is_some() => (number(month)?, day),
		[month, day, year] if number(year).is_some() => (number(month)?, day),
		[day, name] if month(name).is_some() => (month(name)?, day),
		[name, day] => (month(name).or(number(name))?, day),
		_ => return None,
	};
	Some(format!("{month}-{}", number(day)?))
}

/// For a cell that was read from a file: it stays as it is, unless a spreadsheet would run it or take it for a date.
pub fn kept(cell: &str) -> String {
	let is_harmless = cell.trim() == "-" || cell.trim().parse::<f64>().is_ok() || unguarded(cell) != cell;
	if is_harmless {
		return cell.to_string();
	}
	exact(cell)
}

/// Undoes `exact`.
pub fn unguarded(cell: &str) -> &str {
	let in_formula = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
	let after_guard = cell.strip_prefix('\'').filter(|rest| starts_like_a_formula(rest) || looks_like_a_value(rest));
	in_formula.filter(|text| !text.contains('"')).or(after_guard).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::base::text;

	#[test]
	fn only_what_a_spreadsheet_would_change_becomes_a_formula() {
		for number in ["007", "3-1", "1e5", "2.10", "330102201001011234"] {
			assert_eq!(exact(number), format!("=\"{number}\""));
		}
		for text in ["12", "20240106", "S007", "33010220100101123X", "学生甲", "", "0\"&A1&\""] {
			assert_eq!(exact(text), text);
		}
	}

	#[test]
	fn a_date_gives_back_what_was_typed() {
		for saved in ["3月1日", "1-Mar", "Mar-01", "2026/3/1", "2026-03-01", "03/01/26"] {
			assert_eq!(month_and_day(saved).as_deref(), Some("3-1"), "{saved}");
		}
		assert_eq!(month_and_day("lab-1"), None);
	}

	#[test]
	fn any_text_survives_being_written_and_read_twice() {
		for text in ["=1+1", "-", " @a", "007", "a,\"b\"\n;c", "'tis", "=\"a\"&A1&\"b\""] {
			let read = |cell: String| {
				parse(&text::clean(file([&vec![cell]]).as_bytes()), ',').unwrap().remove(0).cells.remove(0)
			};
			assert_eq!(unguarded(&read(kept(&read(exact(text))))), text);
		}
		assert_eq!(["=A1", "-", "-5", "=\"a\"&A1&\"b\""].map(kept), ["'=A1", "-", "-5", "'=\"a\"&A1&\"b\""]);
	}
}
