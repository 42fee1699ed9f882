//! Lemon's and LemonLime's `.cdf`, which lies beside `data`. The binary form is read into the tree of the JSON one.

use super::*;
use crate::base::inflate;
use crate::base::tree::json;
use crate::problems::checker::CheckerKind;
use crate::problems::compare::{Comparison, Spacing, Tolerance};
use crate::problems::scoring::{Gate, Group, GroupRule, Rounding};
use crate::problems::settings::Position;

const MAGIC: [u8; 4] = [0x20, 0x11, 0x11, 0x27];
const HEADER_BYTES: usize = 14;
/// An input whose name ends so is no file. It names the group that this one depends on.
const DEPENDENCY: &str = "_lemon_SUbtaskDEPENDENCE_fLAg";

messages! {
	cut_short() "it ends too soon" "文件不完整"
	several(used, other)
		"the contest is read from {used}, which is the newest, and not from {other}" "比赛设置取自最新的 {used}，没有使用 {other}"
}

pub fn read(data: &Path) -> Result<Vec<ContestTask>> {
	let mut contests = Vec::new();
	for path in files_beside(data) {
		let bytes = files::read(&path)?;
		let tasks = within(&path, || tasks_in(&bytes))?;
		contests.extend((!tasks.children.is_empty()).then_some((path, tasks)));
	}
	let (path, tasks) = match contests.pop() {
		Some(newest) => newest,
		None => return Ok(Vec::new()),
	};
	let rival = contests.iter().find(|(_, other)| *other != tasks);
	let mut doubt = rival.map(|(other, _)| several(text::path(&path), text::path(other)));
	let task = |task: &Tree| ContestTask {
		name: task.get("sourceFileName").or_else(|| task.get("problemTitle")).unwrap_or_default().to_string(),
		title: task.at("problemTitle").text.clone(),
		stated: within(&path, || Ok(Stated { doubts: doubt.take().into_iter().collect(), ..stated(task, data)? })),
	};
	Ok(tasks.children.iter().map(task).collect())
}

/// The newest comes last.
fn files_beside(data: &Path) -> Vec<PathBuf> {
	let parent = if data.file_name().is_some() { data.with_file_name(".") } else { data.join("..") };
	let mut paths = pairs::files_in(&parent).unwrap_or_default();
	paths.retain(|path| path.extension().map_or(false, |extension| extension.eq_ignore_ascii_case("cdf")));
	paths.sort_by_key(|path| files::modified(path));
	paths
}

/// Other programs use the extension too, and their files have no tasks.
fn tasks_in(bytes: &[u8]) -> Result<Tree> {
	if bytes.starts_with(&MAGIC) {
		let unpacked = inflate::zlib(bytes.get(HEADER_BYTES..).unwrap_or_default())?;
		return QtStream(&unpacked).tasks().ok_or_else(cut_short);
	}
	let content = text::clean(bytes);
	if content.trim_start().starts_with('{') {
		return Ok(json::read(&content)?.at("tasks").clone());
	}
	Ok(Tree::default())
}

fn stated(task: &Tree, data: &Path) -> Result<Stated> {
	match task.get("taskType").unwrap_or("0") {
		"0" => {}
		"1" => return Err(not_applied(answers_only())),
		_ => return Err(not_applied(a_grader())),
	}
	let is_on = |key| task.get(key) == Some("true");
	let mut stated = Stated { checker: Wanted::None, ..Stated::default() };
	let input = task.get("inputFileName").filter(|_| !is_on("standardInputCheck"));
	stated.set_streams(input, task.get("outputFileName").filter(|_| !is_on("standardOutputCheck")))?;
	stated.overrides.position = Some(if is_on("subFolderCheck") { Position::InOwnFolder } else { Position::Loose });
	let checker = |kind| Wanted::Named(resolve(data, &task.at("specialJudge").text), kind);
	match task.get("comparisonMode").unwrap_or("1") {
		"4" => stated.checker = checker(CheckerKind::Lemon),
		"5" => stated.checker = checker(CheckerKind::Testlib),
		mode => stated.overrides.comparison = Some(comparison(task, mode)?),
	}
	let mut groups = Vec::new();
	for entry in &task.at("testCases").children {
		groups.push(group(entry, &groups, data, &mut stated)?);
	}
	stated.scoring = Some(Scoring { gate: Gate::Something, ..Scoring::stated(groups, Rounding::Down) });
	Ok(stated)
}

fn comparison(task: &Tree, mode: &str) -> Result<Comparison> {
	match mode {
		"0" => Ok(Comparison::of(Spacing::Exact)),
		"1" => Ok(Comparison::of(Spacing::WordsInLines)),
		"2" => task.at("diffArguments").words().into_iter().try_fold(Comparison::of(Spacing::Exact), with_diff_option),
		"3" => {
			let digits = number(task, "realPrecision")?.unwrap_or(3.0);
			Ok(Comparison::of_numbers(Tolerance::either(10_f64.powf(-digits))))
		}
		_ => Err(not_applied(the_setting("comparisonMode", text::shortened(mode)))),
	}
}

fn with_diff_option(comparison: Comparison, option: &str) -> Result<Comparison> {
	let at_least = |spacing| Comparison { spacing: comparison.spacing.max(spacing), ..comparison };
	match option {
		"--text" | "-a" | "--brief" | "-q" | "--strip-trailing-cr" => Ok(comparison),
		"--ignore-trailing-space" | "-Z" => Ok(at_least(Spacing::Lines)),
		"--ignore-space-change" | "-b" | "--ignore-all-space" | "-w" => Ok(at_least(Spacing::WordsInLines)),
		"--ignore-blank-lines" | "-B" => Ok(at_least(Spacing::WordsInFilledLines)),
		"--ignore-case" | "-i" => Ok(Comparison { ignores_case: true, ..comparison }),
		_ => Err(not_applied(the_setting("diff", text::shortened(option)))),
	}
}

fn group(entry: &Tree, earlier: &[Group], data: &Path, stated: &mut Stated) -> Result<Group> {
	let points = number(entry, "fullScore")?.unwrap_or(0.0);
	let terms = Terms {
		time: number(entry, "timeLimit")?.map(|milliseconds| time_of(milliseconds / 1000.0)),
		// Lemon writes -1 for no limit.
		memory: number(entry, "memoryLimit")?.map(|size| memory_of(if size < 0.0 { f64::MAX } else { size })),
		points: Some(points),
	};
	let names = |key| entry.at(key).children.iter().map(|name| name.text.as_str());
	let inputs = names("inputFiles").filter(|name| !name.ends_with(DEPENDENCY));
	let cases = inputs.zip(names("outputFiles")).map(|(input, answer)| stated.add(data, input, Some(answer), terms));
	let mut group = Group::of(earlier.len() + 1, cases, points, GroupRule::Minimum);
	let needed = |name: &str| earlier.get(name.strip_suffix(DEPENDENCY)?.parse::<usize>().ok()?.checked_sub(1)?);
	names("inputFiles").filter_map(needed).for_each(|other| group.depend_on(other));
	Ok(group)
}

/// As Qt's `QDataStream` writes it. Each step gives `None` if the bytes run out.
struct QtStream<'a>(&'a [u8]);

impl QtStream<'_> {
	fn bytes(&mut self, count: usize) -> Option<&[u8]> {
		let taken = self.0.get(..count)?;
		self.0 = &self.0[count..];
		Some(taken)
	}

	fn int(&mut self) -> Option<i32> {
		Some(i32::from_be_bytes(self.bytes(4)?.try_into().ok()?))
	}

	fn number(&mut self) -> Option<Tree> {
		Some(Tree::leaf(self.int()?.to_string()))
	}

	fn flag(&mut self) -> Option<Tree> {
		Some(Tree::leaf((self.bytes(1)? != [0]).to_string()))
	}

	/// A null string has the length -1.
	fn string(&mut self) -> Option<Tree> {
		let length = self.int()?.max(0) as usize;
		let units = self.bytes(length)?.chunks_exact(2).map(|pair| u16::from_be_bytes([pair[0], pair[1]]));
		Some(Tree::leaf(String::from_utf16_lossy(&units.collect::<Vec<_>>())))
	}

	fn list(&mut self, item: fn(&mut Self) -> Option<Tree>) -> Option<Tree> {
		(0..self.int()?).map(|_| item(self)).collect::<Option<_>>().map(Tree::branch)
	}

	fn string_pairs(&mut self) -> Option<Tree> {
		self.list(|stream| stream.string().and(stream.string()))
	}

	fn tasks(&mut self) -> Option<Tree> {
		let _title = self.string()?;
		self.list(QtStream::task)
	}

	fn task(&mut self) -> Option<Tree> {
		let mut fields = Vec::new();
		for key in ["problemTitle", "sourceFileName", "inputFileName", "outputFileName"] {
			fields.push(self.string()?.called(key));
		}
		for key in ["standardInputCheck", "standardOutputCheck"] {
			fields.push(self.flag()?.called(key));
		}
		let kind_and_folder = self.int()?;
		let kind = kind_and_folder & 0xff;
		fields.extend([
			Tree::leaf(kind.to_string()).called("taskType"),
			Tree::leaf((kind_and_folder != kind).to_string()).called("subFolderCheck"),
			self.number()?.called("comparisonMode"),
			self.string()?.called("diffArguments"),
			self.number()?.called("realPrecision"),
			self.string()?.called("specialJudge"),
		]);
		self.skip_graders(kind)?;
		let _compilers = self.string_pairs()?;
		let _answer_extension = self.string()?;
		fields.push(self.list(QtStream::group)?.called("testCases"));
		Some(Tree::branch(fields))
	}

	fn skip_graders(&mut self, kind: i32) -> Option<()> {
		match kind {
			2 => (0..3).try_for_each(|_| self.string().map(drop)),
			3 | 4 => (0..2).try_for_each(|_| self.string_pairs().map(drop)),
			_ => Some(()),
		}
	}

	fn group(&mut self) -> Option<Tree> {
		Some(Tree::branch(vec![
			self.number()?.called("fullScore"),
			self.number()?.called("timeLimit"),
			self.number()?.called("memoryLimit"),
			self.list(QtStream::string)?.called("inputFiles"),
			self.list(QtStream::string)?.called("outputFiles"),
		]))
	}
}
