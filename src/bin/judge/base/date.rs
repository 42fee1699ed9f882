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
	/// The days are from Python's `datetime`.
	#[test]
	fn leap_years_are_counted() {
		assert_eq!(
			[0, 11016, 20818, 47541].map(super::of_day),
			["1970-01-01", "2000-02-29", "2026-12-31", "2100-03-01"]
		);
	}
}
