//! What a drop can note in the history, and the line that stands for each. `docs/history.md` describes the format.

use super::record::RecordRow;
use crate::intake::{FileBody, Found, TypedRow};
use crate::model::score::Score;
use std::fmt::Write;
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

pub enum Fact {
	/// The bytes of the sources that have this fingerprint.
	Source(String, Arc<[u8]>),
	/// It is new at its path, or its content or its time has changed.
	File(Found),
	/// With the path as it is shown.
	Gone(String),
	Member(RosterName),
	Typed(TypedChoice),
	Cleared(TypedChoice),
	/// A drop that got as far as the marks, with a fingerprint of the typing and the data.
	Marked(WeekListing, String),
	/// What a problem is worth, for the scores that are typed.
	Points(String, Score),
	/// An older copy of the week, which is passed over.
	Copy(WeekListing),
	/// A row of a record that is older than the history.
	Old(Box<RecordRow>),
	/// Marks that are older than any record were written at this time.
	MarkedBefore(SystemTime),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct RosterName {
	pub name: String,
	pub number: String,
}

/// The teacher's cells in one row of the table of files.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct TypedChoice {
	pub file: String,
	pub pupil: String,
	pub problem: String,
	pub score: String,
	/// Only beside a score, for which it may say the full marks.
	pub checked: String,
}

#[derive(Clone, PartialEq, Eq)]
pub struct WeekListing {
	pub week: String,
	/// A fingerprint of the files that lay under that name.
	pub listing: String,
}

impl Fact {
	pub fn line(&self) -> String {
		match self {
			Fact::Source(fingerprint, bytes) => format!("source\t{fingerprint}\t{}", escaped(bytes)),
			Fact::File(file) => line("file", &file_fields(file)),
			Fact::Gone(path) => line("gone", &[path]),
			Fact::Member(RosterName { name, number }) => line("member", &[name, number]),
			Fact::Typed(choice) => line("typed", &choice.fields()),
			Fact::Cleared(choice) => line("cleared", &choice.fields()),
			Fact::Marked(WeekListing { week, listing }, basis) => line("marked", &[week, listing, basis]),
			Fact::Copy(WeekListing { week, listing }) => line("copy", &[week, listing]),
			Fact::Points(problem, points) => line("points", &[problem, &points.to_string()]),
			Fact::Old(row) => line("old", &row.cells()),
			Fact::MarkedBefore(time) => line("before", &[written_time(*time)]),
		}
	}

	pub fn read(line: &str) -> Option<Fact> {
		let (kind, rest) = line.split_once('\t')?;
		if kind == "source" {
			let (fingerprint, bytes) = rest.split_once('\t')?;
			return Some(Fact::Source(fingerprint.into(), unescaped(bytes)?.into()));
		}
		let field = |field: &str| String::from_utf8(unescaped(field)?).ok();
		let fields: Vec<String> = rest.split('\t').map(field).collect::<Option<_>>()?;
		Some(match (kind, &fields[..]) {
			("file", _) => Fact::File(read_file(&fields)?),
			("gone", [path]) => Fact::Gone(path.clone()),
			("member", [name, number]) => Fact::Member(RosterName { name: name.clone(), number: number.clone() }),
			("typed", _) => Fact::Typed(TypedChoice::read(fields)?),
			("cleared", _) => Fact::Cleared(TypedChoice::read(fields)?),
			("marked", [week, listing, basis]) => Fact::Marked(WeekListing::of(week, listing), basis.clone()),
			("copy", [week, listing]) => Fact::Copy(WeekListing::of(week, listing)),
			("points", [problem, points]) => Fact::Points(problem.clone(), Score::read(points)?),
			("old", _) => Fact::Old(Box::new(RecordRow::read(&fields.try_into().ok()?).ok()?)),
			("before", [time]) => Fact::MarkedBefore(read_time(time)?),
			_ => return None,
		})
	}
}

impl WeekListing {
	pub fn of(week: &str, listing: &str) -> WeekListing {
		WeekListing { week: week.into(), listing: listing.into() }
	}
}

impl TypedChoice {
	pub fn of(row: &TypedRow) -> TypedChoice {
		TypedChoice {
			file: row.file.clone(),
			pupil: row.pupil.clone(),
			problem: row.problem.clone(),
			score: row.score.clone(),
			checked: if row.score.is_empty() { String::new() } else { row.checked.0.clone() },
		}
	}

	fn fields(&self) -> Vec<&String> {
		let checked = Some(&self.checked).filter(|checked| !checked.is_empty());
		[&self.file, &self.pupil, &self.problem, &self.score].into_iter().chain(checked).collect()
	}

	fn read(mut fields: Vec<String>) -> Option<TypedChoice> {
		let checked = if fields.len() == 5 { fields.pop()? } else { String::new() };
		let [file, pupil, problem, score]: [String; 4] = fields.try_into().ok()?;
		Some(TypedChoice { file, pupil, problem, score, checked })
	}
}

fn file_fields(file: &Found) -> [String; 5] {
	[
		file.parts.join("/"),
		file.twin_folder.clone().unwrap_or_default(),
		file.body.fingerprint.clone(),
		file.body.length.to_string(),
		file.body.modified.map(written_time).unwrap_or_default(),
	]
}

fn read_file(fields: &[String]) -> Option<Found> {
	let [path, twin_folder, fingerprint, length, modified]: &[String; 5] = fields.try_into().ok()?;
	let body = FileBody {
		fingerprint: fingerprint.clone(),
		length: length.parse().ok()?,
		modified: read_time(modified),
		bytes: None,
	};
	Some(Found::at(path, Some(twin_folder.clone()).filter(|folder| !folder.is_empty()), body))
}

pub fn written_time(time: SystemTime) -> String {
	let since = time.duration_since(UNIX_EPOCH).unwrap_or_default();
	format!("{}.{:09}", since.as_secs(), since.subsec_nanos())
}

pub fn read_time(field: &str) -> Option<SystemTime> {
	let (seconds, nanoseconds) = field.split_once('.')?;
	let whole = UNIX_EPOCH.checked_add(Duration::from_secs(seconds.parse().ok()?))?;
	whole.checked_add(Duration::from_nanos(nanoseconds.parse().ok()?))
}

fn line(kind: &str, fields: &[impl AsRef<str>]) -> String {
	let fields: Vec<String> = fields.iter().map(|field| escaped(field.as_ref().as_bytes())).collect();
	format!("{kind}\t{}", fields.join("\t"))
}

/// What is left is printable ASCII, which no change of encoding or of line ends can harm.
fn escaped(bytes: &[u8]) -> String {
	let mut field = String::with_capacity(bytes.len());
	for &byte in bytes {
		if byte != b'%' && (b' '..=b'~').contains(&byte) {
			field.push(char::from(byte));
		} else {
			let _ = write!(field, "%{byte:02X}");
		}
	}
	field
}

fn unescaped(field: &str) -> Option<Vec<u8>> {
	let mut stretches = field.split('%');
	let mut bytes = stretches.next()?.as_bytes().to_vec();
	for stretch in stretches {
		bytes.push(u8::from_str_radix(stretch.get(..2)?, 16).ok()?);
		bytes.extend(&stretch.as_bytes()[2..]);
	}
	Some(bytes)
}
