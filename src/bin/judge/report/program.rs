//! What is said about one program: its mark, and the compiler's errors or one failing input.

use super::document::{first_lines, literal, Block, Download};
use super::privacy::without_folders;
use super::{cases, code, hints, meaning, setting, wording, Audience, Edits};
use crate::base::system::{Crash, Exit};
use crate::base::{text, MEBIBYTE};
use crate::build::{BuildError, Diagnostic};
use crate::diagnosis::{Diagnosis, Hint};
use crate::intake::Slip;
use crate::marking::{Cell, Marked, WouldHave};
use crate::model::case::Case;
use crate::model::limits::{Ending, Excess, Limits, MOST_PROCESSES};
use crate::model::score::Score;
use crate::model::source::{Source, LONGEST_SOURCE};
use crate::model::trial::{Difference, Mismatch, Trial};
use crate::model::verdict::{Mark, Verdict};
use crate::problems::settings::Position;
use crate::problems::{Drawing, Problem};

const INPUT_LINES: usize = 24;
const OUTPUT_LINES: usize = 8;
/// Up to this, a difference is seen at a glance.
const SHORT_LINE: usize = 32;
const ERROR_LINES: usize = 3;
const SHOWN_ERRORS: usize = 3;
const LARGEST_DOWNLOAD: u64 = MEBIBYTE;

messages! {
	would_have(score, slips) "The program itself would have scored {score}. What cost the marks: {slips}." "程序本身可以得 {score} 分。失分的原因：{slips}。"
	wrong_name(path) "its name. It must be saved as `{path}`, right inside your own folder" "文件名不对，应在自己的文件夹里直接保存为 `{path}`"
	wrong_folder(path) "its folder. It must be saved as `{path}`, right inside your own folder" "存放位置不对，应在自己的文件夹里直接保存为 `{path}`"
	no_freopen(files) "a missing or wrong `freopen`. It must use `{files}`" "没有正确使用 `freopen`，应读写 `{files}`"
	needless_freopen() "a `freopen`. It must use standard input and output" "多写了 `freopen`，应使用标准输入输出"
	and() "; and " "；另外，"
	compiler_said() "What the compiler said" "编译器的原始信息"
	save_input() "Save the whole input" "保存完整的输入"
	actual_so_far() "It had printed:" "出错前的输出："
	may_still_be_wrong() "These are only a few tests, so the program may still be wrong on others." "测试点很少，程序遇到别的输入仍然可能出错。"
	may_be_another(problem)
		"Your program may be for another problem with the same name, since it does not give the answers of our {problem}. This is the sample in our statement:"
		"你的程序做的可能是另一道同名的题，因为它给出的不是我们这道“{problem}”的答案。我们这道题的样例是："
	if_it_is_another(extension, problem)
		"If your problem is another one, this result means nothing. Rename your program `mine{extension}`. Save your problem's sample beside it, the input as `mine.in` and the output as `mine.out`, and try again.\nIf it is this problem, first make the program read and print as the sample does. `--problem {problem}` gives more hints."
		"如果你做的是另一道题，这个结果不算数。请把程序改名为 `mine{extension}`，再把那道题的样例输入存为 `mine.in`、样例输出存为 `mine.out`，和程序放在一起，然后再试一次。\n如果就是这道题，请先对照样例检查读入和输出。加上 `--problem {problem}` 可以得到更多提示。"
}

pub struct ProgramReport<'a> {
	pub program: &'a Marked,
	pub diagnosis: &'a Diagnosis,
	pub problem: &'a Problem,
	pub edits: Edits,
	pub audience: Audience,
}

pub fn mark(mark: Mark, problem: &Problem) -> Block {
	let (code, meaning) = (mark.verdict.code(), meaning(mark.verdict));
	let words = match mark.verdict {
		Verdict::Missing | Verdict::Unmarked => wording::result(code, meaning),
		Verdict::Manual | Verdict::Misnamed => wording::manual_mark(code, meaning, mark.score),
		_ if problem.cases.len() == 1 => wording::mark_of_one(code, meaning, mark.passed, mark.score),
		_ => wording::mark(code, meaning, mark.passed, problem.cases.len(), mark.score),
	};
	Block::Verdict(mark.verdict, words)
}

/// The mark, and all that qualifies it. `first` is the score before a correction.
pub fn result(cell: &Cell, problem: &Problem, first: Option<Score>) -> Vec<Block> {
	let mut blocks = vec![mark(cell.mark, problem)];
	blocks.extend(first.map(|first| Block::Text(wording::sentence(wording::first_and_latest(first, cell.mark.score)))));
	blocks.extend(cell.would_have.as_ref().map(|would_have| Block::Hint(lost_marks(would_have, cell, problem))));
	let counted = cell.program.as_ref().filter(|_| cell.mark.verdict != Verdict::Misnamed);
	blocks.extend(counted.map(|program| cases::subtasks(problem, &program.outcome)));
	blocks
}

fn lost_marks(WouldHave { score, slips }: &WouldHave, cell: &Cell, problem: &Problem) -> String {
	let (settings, name) = (&problem.settings, &problem.name);
	let own_extension =
		cell.program.as_ref().filter(|_| !settings.is_strict()).map(|it| it.source.language.extension());
	let folder = if settings.position == Some(Position::InOwnFolder) { format!("{name}/") } else { String::new() };
	let path = format!("{folder}{name}{}", own_extension.unwrap_or(".cpp"));
	let slip = |slip: &Slip| match slip {
		Slip::Name => wrong_name(&path),
		Slip::Folder => wrong_folder(&path),
		Slip::Streams if settings.streams.are_standard() => needless_freopen(),
		Slip::Streams => no_freopen(setting::streams(&settings.streams)),
	};
	would_have(score, slips.iter().map(slip).collect::<Vec<_>>().join(&and()))
}

impl ProgramReport<'_> {
	/// All that `judge check` prints. The `doubts` qualify the mark.
	pub fn summary(&self, doubts: &[Block]) -> Vec<Block> {
		let (outcome, problem) = (&self.program.outcome, self.problem);
		let reminder =
			setting::read_the_sources(&problem.name, problem).filter(|_| outcome.mark(problem).is_accepted());
		let mut blocks: Vec<Block> = cases::in_brief(problem, &outcome.runs).into_iter().collect();
		blocks.extend([cases::subtasks(problem, outcome), mark(outcome.mark(problem), problem)]);
		blocks.extend(reminder.map(Block::Text));
		blocks.extend_from_slice(doubts);
		blocks.extend(self.details());
		blocks
	}

	pub fn details(&self) -> Vec<Block> {
		let Marked { source, outcome } = self.program;
		let Diagnosis { failure: smallest, hints: found } = self.diagnosis;
		let mut blocks = Vec::new();
		match &outcome.build_error {
			_ if outcome.obstacle.is_some() => {}
			Some(why) => blocks.extend(build_error(source, &self.file_name(), self.problem, why, found)),
			None => {
				if let Some(trial) = smallest {
					let introduction = if trial.failed() && outcome.mark(self.problem).is_accepted() {
						wording::unmarked_failure()
					} else {
						wording::smallest_failure()
					};
					blocks.extend(failure(introduction, &self.file_name(), self.problem, trial));
					blocks.extend(self.whole_input(&trial.case));
				}
				blocks.extend(hints::hints(source, self.problem, found, self.edits));
			}
		}
		blocks.push(Block::OnPage(self.source_and_cases()));
		blocks
	}

	/// A pupil's own name for it may hold anybody's.
	fn file_name(&self) -> String {
		match self.audience {
			Audience::Author => text::printable(&self.program.source.name),
			_ => format!("{}{}", self.problem.title(), self.program.source.language.extension()),
		}
	}

	fn whole_input(&self, shown: &Case) -> Option<Block> {
		let is_it = |case: &&std::sync::Arc<Case>| !shown.name.is_empty() && case.name == shown.name;
		let case = self.problem.cases.iter().chain(&self.problem.extra_cases).find(is_it).map_or(shown, |case| case);
		let is_cut = first_lines(&case.input, INPUT_LINES) != case.input.trim_end().lines().collect::<Vec<_>>();
		let is_wanted =
			is_cut && self.audience != Audience::Teacher && (1..=LARGEST_DOWNLOAD).contains(&case.lengths()[0]);
		let content = is_wanted.then(|| case.whole_input().ok()).flatten()?.into_owned();
		let file_name = self.problem.files_or_usual().input.unwrap_or_default();
		Some(Block::OnPage(vec![Block::Download(Download { words: save_input(), file_name, content })]))
	}

	fn source_and_cases(&self) -> Vec<Block> {
		let Marked { source, outcome } = self.program;
		let source = listing(source, &self.diagnosis.hints);
		let cases = (!outcome.runs.is_empty()).then(|| cases::in_full(self.problem, &outcome.runs));
		if outcome.mark(self.problem).is_accepted() && self.diagnosis.hints.is_empty() {
			return vec![Block::Folded(wording::source_and_cases(), [source].into_iter().chain(cases).collect())];
		}
		[source].into_iter().chain(cases.map(|cases| Block::Folded(wording::each_case(), vec![cases]))).collect()
	}
}

pub fn few_cases() -> Block {
	Block::Text(may_still_be_wrong())
}

/// `sample` is the run on the statement's own sample.
pub fn other_problem(source: &Source, problem: &Problem, sample: &Trial) -> Vec<Block> {
	let mut shown = vec![
		Block::Data(wording::input(), first_lines(&sample.case.input, INPUT_LINES)),
		Block::Data(wording::expected_output(), first_lines(&sample.case.answer, OUTPUT_LINES)),
	];
	let mut ending = Vec::new();
	if sample.failed() {
		shown.push(Block::Output(wording::actual_output(), first_lines(&sample.output, OUTPUT_LINES)));
		ending = how_it_ended(sample, &text::printable(&source.name));
	}
	let doubt = Block::Text(may_be_another(literal(&problem.title())));
	let advice = Block::Text(if_it_is_another(source.language.extension(), &problem.name));
	[vec![doubt, Block::SideBySide(shown)], ending, vec![advice]].concat()
}

/// The whole source, with the lines that the hints speak of marked.
pub fn listing(source: &Source, hints: &[Hint]) -> Block {
	Block::Source(code::lines(source), hints.iter().filter_map(|hint| hint.line).collect())
}

/// A hint comes before the compiler's English, which is then folded away.
pub fn build_error(
	source: &Source,
	name: &str,
	problem: &Problem,
	build_error: &BuildError,
	found: &[Hint],
) -> Vec<Block> {
	let reason = match build_error {
		BuildError::SourceTooLong => wording::source_too_long(LONGEST_SOURCE / MEBIBYTE),
		BuildError::CompilerStopped(Excess::Memory) => wording::compiler_out_of_memory(Limits::TOOL.memory / MEBIBYTE),
		BuildError::CompilerStopped(Excess::Output) => wording::compiler_wrote_too_much(Limits::TOOL.output / MEBIBYTE),
		BuildError::CompilerStopped(_) => wording::compiler_overran(Limits::TOOL.cpu.as_secs()),
		BuildError::Errors(_) | BuildError::ProgramRemoved => String::new(),
	};
	let said = match build_error {
		BuildError::Errors(errors) => located(source, name, errors, found),
		_ => vec![Block::Data(String::new(), first_lines(&reason, 1))],
	};
	let mut blocks = vec![Block::Text(wording::does_not_compile())];
	blocks.extend(hints::hints(source, problem, found, Edits::Hidden));
	blocks.extend(if found.is_empty() { said } else { vec![Block::Folded(compiler_said(), said)] });
	blocks
}

fn located(source: &Source, name: &str, errors: &[Diagnostic], found: &[Hint]) -> Vec<Block> {
	let mut errors: Vec<&Diagnostic> = errors.iter().collect();
	// One slip often makes several errors on a line.
	errors.dedup_by_key(|error| error.line);
	let mut blocks = Vec::new();
	for Diagnostic { line, text, .. } in errors.into_iter().take(SHOWN_ERRORS) {
		let place = line.map_or_else(|| name.to_string(), |line| format!("{name}:{line}"));
		blocks.push(Block::Output(String::new(), first_lines(&format!("{place}: {}", without_folders(text)), 1)));
		let unquoted = line.filter(|_| found.iter().all(|hint| hint.line != *line));
		blocks.extend(unquoted.map(|line| Block::Quote(String::new(), code::quoted(source, &[line]))));
	}
	blocks
}

pub fn failure(introduction: String, file_name: &str, problem: &Problem, trial: &Trial) -> Vec<Block> {
	let mut input = vec![Block::Data(wording::input(), first_lines(&trial.case.input, INPUT_LINES))];
	if let Some(Drawing { board, legend, paths }) = problem.draw(&trial.case.input) {
		input.push(Block::Boards(wording::drawn(legend), vec![board]));
		input.extend((!paths.is_empty()).then(|| Block::Paths(wording::right_paths(paths.len()), paths)));
	}
	let mut blocks =
		vec![Block::Text(introduction), Block::SideBySide(input), Block::SideBySide(outputs(problem, trial))];
	blocks.extend(how_it_ended(trial, file_name));
	blocks
}

fn outputs(problem: &Problem, trial: &Trial) -> Vec<Block> {
	let caption = if problem.checker.is_some() { wording::one_right_output() } else { wording::expected_output() };
	let expected = Block::Data(caption, first_lines(&trial.case.answer, OUTPUT_LINES));
	let actual = |caption| Block::Output(caption, first_lines(&trial.output, OUTPUT_LINES));
	let is_short =
		|text: &str| text.lines().count() <= OUTPUT_LINES && text.lines().all(|line| line.len() <= SHORT_LINE);
	let look_alike = first_lines(&trial.case.answer, OUTPUT_LINES).iter().map(|it| it.trim_end()).eq(trial
		.output
		.trim_end()
		.lines()
		.map(str::trim_end));
	match &trial.mismatch {
		_ if trial.verdict == Verdict::RuntimeError => vec![expected, actual(actual_so_far())],
		_ if trial.verdict != Verdict::WrongAnswer => vec![expected],
		Some(Mismatch::NoOutputFile) => {
			let name = problem.settings.streams.output.as_deref().unwrap_or_default();
			vec![expected, Block::Text(wording::no_output_file(literal(name)))]
		}
		Some(Mismatch::Rejected(said)) => {
			let said = Block::Output(wording::checker_said(), first_lines(&without_folders(said), 1));
			vec![expected, actual(wording::actual_output()), said]
		}
		Some(Mismatch::Differs(difference))
			if look_alike || !is_short(&trial.case.answer) || !is_short(&trial.output) =>
		{
			vec![where_they_differ(difference)]
		}
		_ => vec![expected, actual(wording::actual_output())],
	}
}

fn where_they_differ(Difference { line, expected, actual }: &Difference) -> Block {
	let show = |line: &Option<String>| line.as_ref().map_or_else(wording::end_of_output, |line| format!("\"{line}\""));
	Block::Output(
		wording::line_differs(line),
		vec![wording::expected_line(show(expected)), wording::actual_line(show(actual))],
	)
}

fn how_it_ended(trial: &Trial, file_name: &str) -> Vec<Block> {
	if trial.verdict == Verdict::WrongAnswer {
		return Vec::new();
	}
	let reason = crash(trial.verdict, trial.ending).unwrap_or_else(|| meaning(trial.verdict));
	let mut blocks = vec![Block::Text(wording::result(trial.verdict.code(), reason))];
	let said: Vec<&str> = trial.stderr.lines().filter(|line| !line.trim().is_empty()).collect();
	if trial.verdict == Verdict::RuntimeError && !said.is_empty() {
		let last = without_folders(&said[said.len().saturating_sub(ERROR_LINES)..].join("\n"));
		let built_as = format!("main.{}", file_name.rsplit('.').next().unwrap_or_default());
		blocks.push(Block::Traceback(
			wording::error_output(),
			first_lines(&last.replace(&built_as, file_name), ERROR_LINES),
		));
	}
	blocks
}

pub fn crash(verdict: Verdict, ending: Ending) -> Option<String> {
	(verdict == Verdict::RuntimeError).then(|| match (ending.excess, ending.exit) {
		(Some(Excess::Processes), _) => wording::too_many_processes(MOST_PROCESSES),
		(Some(Excess::Interference), _) => wording::interfered(),
		(_, Exit::Status(status)) => wording::exit_status(status),
		(_, Exit::Crash(Crash::BadAccess)) => wording::bad_access(),
		(_, Exit::Crash(Crash::StackOverflow)) => wording::stack_overflow(),
		(_, Exit::Crash(Crash::Aborted)) => wording::aborted(),
		(_, Exit::Crash(Crash::Arithmetic)) => wording::arithmetic_fault(),
		(_, Exit::Crash(Crash::IllegalInstruction)) => wording::illegal_instruction(),
		(_, Exit::Crash(Crash::Killed)) => wording::killed(),
		(_, Exit::Crash(Crash::Other(number @ 0..=255))) => wording::other_signal(number),
		(_, Exit::Crash(Crash::Other(code))) => wording::other_exception(format!("{code:#010X}")),
	})
}
