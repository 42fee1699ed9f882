//! The day on which something happened, where the teacher is.

use super::system;
use std::time::{SystemTime, UNIX_EPOCH};

const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;

/// Such as `2026-03-01`.
pub fn of(time: SystemTime) -> String {
	let seconds = time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs() as i64);
	of_day((seconds + system::seconds_east(seconds)) / SECONDS_IN_A_DAY)
}

pub fn today() -> String {
	of(SystemTime::now())
}

/// The same form, from the `2026/3/1` or `3/1/2026` that a spreadsheet saves.
pub fn read(cell: &str) -> Option<String> {
	let parts = cell.split(|letter: char| !letter.is_ascii_digit()).filter(|part| !part.is_empty());
	let (year, month, day) = match parts.map(str::parse).collect::<Result<Vec<u32>, _>>().ok()?[..] {
		[year @ 1970..=9999, month @ 1..=12, day @ 1..=31] => (year, month, day),
		[month @ 1..=12, day @ 1..=31, year @ 1970..=9999] => (year, month, day),
		[day @ 13..=31, month @ 1..=12, year @ 1970..=9999] => (year, month, day),
		_ => return None,
	};
	Some(format!("{year}-{month:02}-{day:02}"))
}

/// Days count from the first of January 1970.
fn of_day(mut day: i64) -> String {
	let (mut year, mut month) = (1970, 1);
	while day >= days_in(year, month) && year < 9999 {
		day -= days_in(year, month);
		year += month / 12;
		month = month % 12 + 1;
	}
	format!("{year}-{month:02}-{:02}", day + 1)
}

fn days_in(year: i64, month: i64) -> i64 {
	match month {
		2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
		2 => 28,
		4 | 6 | 9 | 11 => 30,
		_ => 31,
	}
}

#[cfg(test)]
mod tests {
	#[test]
	fn a_date_is_read_as_a_spreadsheet_saves_it() {
		for cell in ["2026-09-18", "2026/9/18", "2026年9月18日", "9/18/2026", "18.09.2026"] {
			assert_eq!(super::read(cell).as_deref(), Some("2026-09-18"), "{cell}");
		}
		assert_eq!(["", "46283", "2026-13-01"].map(super::read), [None, None, None]);
	}

	/// The days are from Python's `datetime`.
	#[test]
	fn leap_years_are_counted() {
		assert_eq!(
			[0, 11016, 20818, 47541].map(super::of_day),
			["1970-01-01", "2000-02-29", "2026-12-31", "2100-03-01"]
		);
	}
}
