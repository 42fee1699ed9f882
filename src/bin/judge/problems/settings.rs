//! A problem's points, limits, file names and tolerance, and the table in which a teacher sets them.

use super::Problem;
use crate::base::table::{self, Columns, Row, Table};
use crate::base::{files, text, Result, MEBIBYTE};
use crate::model::limits::{Allowance, Channel};
use crate::model::verdict::Mark;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

const SECONDS: RangeInclusive<f64> = 0.01..=600.0;
const MEBIBYTES: RangeInclusive<f64> = 16.0..=65536.0;
const POINTS: RangeInclusive<u32> = 0..=100_000;

static COLUMNS: Columns =
	Columns { key: "problem", typed: &["points", "seconds", "mib", "file", "tolerance"], computed: &["in_force"] };

messages! {
	bad_value(setting, expected, found)
		"{setting}: expected {expected}, found '{found}'" "{setting} 应为{expected}，而不是“{found}”"
	a_time(least, most) "seconds from {least} to {most}, such as 2 or 500ms" " {least} 到 {most} 的秒数（如 2 或 500ms）"
	a_size(least, most) "MiB from {least} to {most}, such as 256 or 1G" " {least} 到 {most} 的 MiB 数（如 256 或 1G）"
	a_count(least, most) "a number from {least} to {most}" " {least} 到 {most} 的整数"
	a_file()
		"a plain name, such as apple for apple.in and apple.out, or - for standard I/O"
		"简单的文件名（如 apple 表示 apple.in 和 apple.out），或用 - 表示标准输入输出"
	a_tolerance() "a number from 0 to 1, such as 0.001 or 1e-6" " 0 到 1 之间的数（如 0.001 或 1e-6）"
	no_problem() "the column 'problem' is empty" "problem 一栏是空的"
	repeated(problem, row) "{problem} is set in row {row} too; keep one of them" "第 {row} 行也设置了 {problem}，请只保留一行"
}

/// Where a setting came from. An earlier layer outranks a later one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Layer {
	Table,
	Options,
	Data,
	Default,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub enum FileIo {
	None,
	AfterProblem,
	Named(String),
}

/// What one layer says.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Overrides {
	pub points: Option<u32>,
	pub time: Option<Duration>,
	pub memory: Option<u64>,
	pub file: Option<FileIo>,
	pub tolerance: Option<f64>,
}

#[derive(Clone)]
pub struct Settings {
	pub points: u32,
	pub allowance: Allowance,
	/// The name of the input and output files, without `.in` or `.out`.
	pub file: Option<String>,
	pub tolerance: Option<f64>,
	pub origins: Origins,
}

#[derive(Clone, Copy)]
pub struct Origins {
	pub points: Layer,
	pub time: Layer,
	pub memory: Layer,
	pub file: Layer,
	pub tolerance: Layer,
}

impl Settings {
	pub fn of(problem: &str, layers: [&Overrides; 3]) -> Settings {
		fn first<T>(values: [Option<T>; 3]) -> (Option<T>, Layer) {
			let mut layers = values.into_iter().zip([Layer::Table, Layer::Options, Layer::Data]);
			layers.find(|(value, _)| value.is_some()).unwrap_or((None, Layer::Default))
		}
		let (points, points_from) = first(layers.map(|layer| layer.points));
		let (time, time_from) = first(layers.map(|layer| layer.time));
		let (memory, memory_from) = first(layers.map(|layer| layer.memory));
		let (file, file_from) = first(layers.map(|layer| layer.file.clone()));
		let (tolerance, tolerance_from) = first(layers.map(|layer| layer.tolerance));
		Settings {
			points: points.unwrap_or(Mark::USUAL_POINTS),
			allowance: Allowance {
				time: time.unwrap_or(Allowance::USUAL.time),
				memory: memory.unwrap_or(Allowance::USUAL.memory),
			},
			file: match file {
				Some(FileIo::Named(name)) => Some(name),
				Some(FileIo::AfterProblem) => Some(problem.to_string()),
				Some(FileIo::None) | None => None,
			},
			tolerance,
			origins: Origins {
				points: points_from,
				time: time_from,
				memory: memory_from,
				file: file_from,
				tolerance: tolerance_from,
			},
		}
	}

	pub fn channel(&self) -> Channel {
		self.file.as_ref().map_or(Channel::Standard, |_| Channel::Files)
	}
}

// The error of each reader below says what was expected.

pub fn time(word: &str) -> Result<Duration> {
	let seconds = quantity(word, &[("", 1.0), ("s", 1.0), ("秒", 1.0), ("ms", 0.001), ("毫秒", 0.001)]);
	let seconds = seconds.filter(|seconds| SECONDS.contains(seconds));
	seconds.map(Duration::from_secs_f64).ok_or_else(|| a_time(SECONDS.start(), SECONDS.end()))
}

pub fn memory(word: &str) -> Result<u64> {
	let lower = word.to_lowercase();
	let units = [("", 1.0), ("k", 1.0 / 1024.0), ("m", 1.0), ("g", 1024.0)];
	let number = lower.strip_suffix("ib").or_else(|| lower.strip_suffix('b')).unwrap_or(&lower);
	let mebibytes = quantity(number, &units).filter(|mebibytes| MEBIBYTES.contains(mebibytes));
	mebibytes.map(|size| (size * MEBIBYTE as f64) as u64).ok_or_else(|| a_size(MEBIBYTES.start(), MEBIBYTES.end()))
}

fn quantity(word: &str, units: &[(&str, f64)]) -> Option<f64> {
	let word: String = word.chars().map(text::narrow).collect();
	let (number, unit) = word.split_at(word.find(char::is_alphabetic).unwrap_or(word.len()));
	let (_, factor) = units.iter().find(|(name, _)| unit.eq_ignore_ascii_case(name))?;
	Some(number.trim().parse::<f64>().ok()? * factor)
}

pub fn file(word: &str) -> Result<FileIo> {
	let name = word.strip_suffix(".in").or_else(|| word.strip_suffix(".out")).unwrap_or(word);
	let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "_-+. ".contains(letter));
	match name {
		"-" => Ok(FileIo::None),
		_ if is_plain && !text::folded(name).is_empty() && name.len() < 200 && !files::is_reserved_on_windows(name) => {
			Ok(FileIo::Named(name.to_string()))
		}
		_ => Err(a_file()),
	}
}

fn points(word: &str) -> Result<u32> {
	let points = table::whole_number(word).filter(|points| POINTS.contains(points));
	points.ok_or_else(|| a_count(POINTS.start(), POINTS.end()))
}

fn tolerance(word: &str) -> Result<f64> {
	let number = word.chars().map(text::narrow).collect::<String>().parse().ok();
	number.filter(|number| (0.0..=1.0).contains(number)).ok_or_else(a_tolerance)
}

/// The table of problems.
pub struct SettingsTable(Table);

impl SettingsTable {
	pub fn open(path: &Path) -> Result<SettingsTable> {
		Table::open(path, &COLUMNS).map(SettingsTable)
	}

	/// The problems that the teacher has written something about.
	pub fn names(&self) -> impl Iterator<Item = String> + '_ {
		self.0.rows.iter().filter(|row| !self.is_untouched(row)).map(|row| self.0.get(row, "problem").to_string())
	}

	fn is_untouched(&self, row: &Row) -> bool {
		!self.0.has_typing(row) && !self.0.get(row, "in_force").is_empty()
	}

	/// What each row sets, for the problem that `find` takes its name to mean.
	pub fn read(&self, find: impl Fn(&str) -> Result<usize>) -> Result<Vec<(usize, Overrides)>> {
		let mut found: Vec<(usize, Overrides, &Row)> = Vec::new();
		for row in self.0.rows.iter().filter(|row| !self.is_untouched(row)) {
			let fault = |what: String| self.0.about(row, what);
			let (name, overrides) = (self.0.get(row, "problem"), self.overrides(row).map_err(fault)?);
			let says_nothing = overrides == Overrides::default();
			let problem = match name {
				"" if says_nothing => continue,
				"" => Err(no_problem()),
				name => find(name),
			};
			let problem = problem.map_err(fault)?;
			match found.iter().find(|(other, earlier, _)| *other == problem && *earlier != overrides) {
				_ if says_nothing => {}
				Some((.., earlier)) => return Err(fault(repeated(text::shortened(name), earlier.number))),
				None => found.push((problem, overrides, row)),
			}
		}
		Ok(found.into_iter().map(|(problem, overrides, _)| (problem, overrides)).collect())
	}

	fn overrides(&self, row: &Row) -> Result<Overrides> {
		Ok(Overrides {
			points: self.cell(row, "points", points)?,
			time: self.cell(row, "seconds", time)?,
			memory: self.cell(row, "mib", memory)?,
			file: self.cell(row, "file", file)?,
			tolerance: self.cell(row, "tolerance", tolerance)?,
		})
	}

	fn cell<T>(&self, row: &Row, column: &str, read: fn(&str) -> Result<T>) -> Result<Option<T>> {
		let cell = Some(self.0.get(row, column)).filter(|cell| !cell.is_empty());
		cell.map(|cell| read(cell).map_err(|expected| bad_value(column, expected, text::shortened(cell)))).transpose()
	}

	/// Gives each problem a row, with its settings in words. Returns the numbers of those rows.
	pub fn save(
		&mut self,
		problems: &[(&Problem, String)],
		is_called: impl Fn(&Problem, &str) -> bool,
	) -> Result<Vec<usize>> {
		let (mut rows, mut numbers) = (std::mem::take(&mut self.0.rows), Vec::new());
		for (problem, in_force) in problems {
			let at = rows.iter().position(|row| is_called(problem, self.0.get(row, "problem"))).unwrap_or(rows.len());
			if at == rows.len() {
				rows.push(Row::default());
				self.0.set(&mut rows[at], "problem", &problem.name);
			}
			self.0.set(&mut rows[at], "in_force", in_force);
			numbers.push(self.0.first_row() + at);
		}
		self.0.rows = rows;
		self.0.save().map(|()| numbers)
	}
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn each_setting_comes_from_the_first_layer_that_gives_it() {
		let table = Overrides { time: time("500ms").ok(), ..Overrides::default() };
		let options = Overrides { time: time("3").ok(), file: Some(FileIo::AfterProblem), ..Overrides::default() };
		let data = Overrides { memory: memory("131072kb").ok(), file: file("apple").ok(), ..Overrides::default() };
		let Settings { points, allowance, file, origins, .. } = Settings::of("sum", [&table, &options, &data]);
		assert_eq!((points, allowance.time.as_millis(), allowance.memory), (100, 500, 128 * MEBIBYTE));
		assert_eq!(file.as_deref(), Some("sum"));
		let expected = [Layer::Default, Layer::Table, Layer::Data, Layer::Options];
		assert_eq!([origins.points, origins.time, origins.memory, origins.file], expected);
	}

	#[test]
	fn bad_values_are_refused() {
		assert!(["0", "nan", "-1", "1h", "601"].into_iter().all(|word| time(word).is_err()));
		assert!(["../a", "a\\b", "..", "con", "a:b"].into_iter().all(|word| file(word).is_err()));
		assert!(["-1", "2.5", "many"].into_iter().all(|word| points(word).is_err()));
		assert!(["-1e-6", "inf", "nan", "2"].into_iter().all(|word| tolerance(word).is_err()));
		assert_eq!((tolerance("1.00E-06"), points("５0.0")), (Ok(1e-6), Ok(50)));
	}
}
