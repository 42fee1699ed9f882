//! What became of a class's files, and what is left for the teacher to do.

use super::gradebook::{Gradebook, Row};
use super::{list, paragraphs};
use crate::base::{text, MEBIBYTE};
use crate::intake::choosing::{Fate, Ground};
use crate::intake::{ArchiveFault, Content, HandIn, Obstacle, Question};
use crate::model::source::Language;
use crate::model::verdict::Verdict;
use crate::problems::Listing;
use std::collections::BTreeSet;

const MOST_KINDS_SHOWN: usize = 8;

messages! {
	files_heading() "Files to look at:" "需要留意的文件："
	about(file, what) "{file}: {what}" "{file}：{what}"
	by_answers(problem) "marked as {problem}, since it gives that problem's answers" "它能给出 {problem} 的答案，已按这道题批改"
	by_number(problem) "marked as {problem}, by the number in its name" "根据文件名中的序号，已按 {problem} 批改"
	by_version(problem)
		"marked as {problem}, since another version of it gives that problem's answers" "它的另一个版本能给出 {problem} 的答案，已按这道题批改"
	by_folder(problem)  "marked as {problem}, which its path mentions" "路径中提到了 {problem}，已按这道题批改"
	as_only_problem(problem) "marked as {problem}, the only problem set" "只布置了 {problem}，已按这道题批改"
	passed_over(problem, winner)
		"not marked: another version of {problem}; marked {winner} instead" "未批改：{problem} 有多个版本，批改的是 {winner}"
	passed_over_in_a_tie(problem, winner)
		"not marked: another version of {problem}, saved at the same time; marked {winner} instead"
		"未批改：{problem} 有多个版本，保存时间相同，批改的是 {winner}"
	not_set(problem) "not marked: it is for {problem}, which was not asked for" "未批改：属于未选定的题目 {problem}"
	unplaced()
		"not marked: neither its name nor what it does shows it to be for a problem that is still to be marked"
		"未批改：从文件名和运行结果都看不出它是哪道还没批改的题"
	nobodys() "not marked: its name does not tell whose it is" "未批改：从文件名看不出是哪位学生的"
	not_a_source(extensions) "not marked: only sources ({extensions}) can be" "未批改：只能批改源文件（{extensions}）"
	empty_folder() "it is empty" "里面没有文件"
	link() "not marked: a link, which could lead to anyone's work" "未批改：这是链接，可能指向别人的文件"
	unreadable(cause) "not marked: it cannot be read ({cause})" "未批改：无法读取（{cause}）"
	too_deep(most) "not marked: more than {most} folders deep" "未批改：文件夹超过 {most} 层"
	not_marked(why) "not marked: {why}" "未批改：{why}"
	no_archiver()
		"opening an archive takes bsdtar (on Debian, the package libarchive-tools); install it, or unpack the archive"
		"打开压缩包需要 bsdtar（Debian 上的软件包是 libarchive-tools），请安装它，或先手动解压"
	empty_archive() "the archive is empty" "压缩包是空的"
	locked() "the archive is locked with a password" "压缩包设有密码"
	broken(said) "the archive is broken, or of a kind that bsdtar cannot open ({said})" "压缩包已损坏，或 bsdtar 不支持这种格式（{said}）"
	too_large(mebibytes, files)
		"the archive is too large: the limit is {mebibytes} MiB and {files} files"
		"压缩包太大：解压后最多 {mebibytes} MiB、{files} 个文件"
	too_nested(most) "archives are nested more than {most} deep" "压缩包嵌套超过 {most} 层"
	shared_folder() "taken to hold several pupils' work" "已当作多名学生共用的文件夹"
	products(count, kinds)
		"Build products, editor files and data left aside: {count} ({kinds})" "已略过 {count} 个编译产物、编辑器文件或数据文件（{kinds}）"

	whose_heading() "Check whose work this is:" "请核对这些作业是谁的："
	lookalikes(rows)
		"{rows}: kept as separate rows, but may be one pupil; --roster would settle it"
		"{rows}：已分行列出，但可能是同一名学生；用 --roster 提供名单即可确定"
	not_on_roster(row, file) "{row} ({file}): matches nobody on the roster, and has a separate row" "{row}（{file}）：名单上找不到，已单列一行"
	fits_several(row, file, pupils)
		"{row} ({file}): could be any of {pupils}, and has a separate row; rename it with one pupil's number"
		"{row}（{file}）：可能是 {pupils} 中的任何一位，已单列一行；请在文件名中写明一位学生的学号"
	disputed(file, pupil)
		"{file}: counted as {pupil}'s, but its name may mean somebody else" "{file}：已算作 {pupil} 的作业，但从文件名看也可能是别人的"
	rivals(one, other, pupil)
		"{one} and {other}: both counted as {pupil}'s; if they are two pupils', put both on a roster (--roster)"
		"{one} 和 {other}：都已算作 {pupil} 的作业；如果是两名学生的，请把两人都写进名单（--roster）"
	nothing_heading() "Sent nothing:" "没有交作业的学生："
	unmarked_heading() "Unmarked; mark these by hand, or ask for them again:" "无法批改的作业，请手工批改或让学生重交："
	unmarked(pupil, problems, why) "{pupil} ({problems}): {why}" "{pupil}（{problems}）：{why}"
	perhaps_newer() "perhaps a newer version" "可能是更新的版本"
	same_heading()
		"The same apart from names, comments and spacing (no mark was changed):" "除命名、注释和空白外完全相同的程序（不影响成绩）："
	comma() ", " "、"
}

pub fn archive_fault(fault: &ArchiveFault) -> String {
	match fault {
		ArchiveFault::NoArchiver => no_archiver(),
		ArchiveFault::Empty => empty_archive(),
		ArchiveFault::Locked => locked(),
		ArchiveFault::Broken(said) => broken(said),
		ArchiveFault::TooLarge(quota) => too_large(quota.bytes / MEBIBYTE, quota.files),
		ArchiveFault::TooNested(most) => too_nested(most),
	}
}

pub fn placed_by_answers(file: String, problem: &str) -> String {
	about(file, by_answers(problem))
}

/// Why a file is not marked, if it is no program or nobody's.
pub fn unusable(hand_in: &HandIn) -> String {
	let why = match &hand_in.file.content {
		Content::Program(_) => nobodys(),
		Content::Foreign | Content::Document | Content::Product => not_a_source(Language::extensions()),
		Content::EmptyFolder => empty_folder(),
		Content::ClosedFile(obstacle) | Content::ClosedFolder(obstacle) => match obstacle {
			Obstacle::Link => link(),
			Obstacle::Unreadable(cause) => unreadable(cause),
			Obstacle::TooDeep(most) => too_deep(most),
			Obstacle::Archive(fault) => not_marked(archive_fault(fault)),
		},
	};
	about(hand_in.file.shown(), why)
}

/// `None` for a file that was simply marked.
pub fn fate(row: &Row, at: usize, listings: &[Listing]) -> Option<String> {
	let (hand_in, name) = (&row.sheet.hand_ins[at], |problem: usize| &listings[problem].name);
	let is_claimed = |problem: usize| hand_in.claim.map(|claim| claim.problem) == Some(problem);
	let what = match row.sheet.fates[at] {
		Fate::Marked { problem, ground } => match ground {
			Ground::Name => return None,
			Ground::Answers | Ground::SomeAnswers if is_claimed(problem) => return None,
			Ground::Answers | Ground::SomeAnswers => by_answers(name(problem)),
			Ground::Version => by_version(name(problem)),
			Ground::Folder => by_folder(name(problem)),
			Ground::Number => by_number(name(problem)),
			Ground::OnlyProblem => as_only_problem(name(problem)),
		},
		Fate::PassedOver { problem, winner } => match &row.sheet.hand_ins[winner].file {
			winner if winner.modified == hand_in.file.modified => passed_over_in_a_tie(name(problem), winner.shown()),
			winner => passed_over(name(problem), winner.shown()),
		},
		Fate::NotSet { problem } => not_set(name(problem)),
		Fate::Unplaced => unplaced(),
		Fate::NotAProgram => return Some(unusable(hand_in)),
	};
	Some(about(hand_in.file.shown(), what))
}

pub fn is_quiet(hand_in: &HandIn) -> bool {
	matches!(hand_in.file.content, Content::Product | Content::EmptyFolder)
}

fn is_left_to_teacher(row: &Row, at: usize) -> bool {
	let is_unread = matches!(row.sheet.fates[at], Fate::Unplaced | Fate::NotAProgram);
	is_unread && row.sheet.hand_ins[at].may_hide_work() || row.unmarked.iter().any(|files| files.contains(&at))
}

impl Gradebook<'_> {
	/// Each file is listed once: those that are left for the teacher come in the ending.
	pub(super) fn files(&self) -> String {
		let mut notes: Vec<String> =
			self.class.shared_folders.iter().map(|folder| about(folder, shared_folder())).collect();
		for row in &self.rows {
			let is_listed = |at: &usize| !is_quiet(&row.sheet.hand_ins[*at]) && !is_left_to_teacher(row, *at);
			notes.extend((0..row.sheet.fates.len()).filter(is_listed).filter_map(|at| fate(row, at, self.listings)));
		}
		notes.extend(self.class.strays.iter().filter(|stray| stray.file.content == Content::Document).map(unusable));
		notes.extend(self.products());
		list(files_heading(), &notes)
	}

	fn products(&self) -> Option<String> {
		let all = self.class.hand_ins().chain(&self.class.strays);
		let names: Vec<&str> =
			all.filter(|hand_in| hand_in.file.content == Content::Product).map(|hand_in| hand_in.file.name()).collect();
		let kinds: BTreeSet<&str> = names.iter().map(|name| &name[name.rfind('.').unwrap_or(0)..]).collect();
		let mut shown: Vec<String> = kinds.iter().take(MOST_KINDS_SHOWN).map(|kind| text::shortened(kind)).collect();
		shown.extend((kinds.len() > MOST_KINDS_SHOWN).then(|| "...".to_string()));
		(!names.is_empty()).then(|| products(names.len(), shown.join(" ")))
	}

	/// What the teacher must do.
	pub(super) fn ending(&self) -> String {
		let sent_nothing = |row: &&Row| {
			row.results.iter().all(|result| result.mark.verdict == Verdict::Missing)
				&& row.sheet.hand_ins.iter().all(is_quiet)
		};
		let absent: Vec<String> = self.rows.iter().filter(sent_nothing).map(Row::label).collect();
		let same =
			self.same_programs.iter().map(|(column, rows)| about(&self.problems[*column].name, self.labels(rows)));
		paragraphs([
			list(whose_heading(), &self.questions()),
			list(nothing_heading(), &Vec::from_iter((!absent.is_empty()).then(|| absent.join(&comma())))),
			list(unmarked_heading(), &self.rows.iter().flat_map(|row| self.unmarked(row)).collect::<Vec<_>>()),
			list(same_heading(), &same.collect::<Vec<_>>()),
		])
	}

	fn labels(&self, rows: &[usize]) -> String {
		rows.iter().map(|&row| self.rows[row].label()).collect::<Vec<_>>().join(&comma())
	}

	fn questions(&self) -> Vec<String> {
		let first_file = |row: usize| self.rows[row].sheet.hand_ins[0].file.shown();
		let mut lines = Vec::from_iter(self.class.questions.iter().map(|question| match question {
			Question::Lookalikes(rows) => lookalikes(self.labels(rows)),
			Question::NotOnRoster { row, fits } if fits.is_empty() => {
				not_on_roster(self.rows[*row].label(), first_file(*row))
			}
			Question::NotOnRoster { row, fits } => {
				fits_several(self.rows[*row].label(), first_file(*row), self.labels(fits))
			}
		}));
		for row in &self.rows {
			let files = row.sheet.hand_ins.iter().filter(|hand_in| hand_in.is_disputed && !is_quiet(hand_in));
			lines.extend(files.map(|hand_in| disputed(hand_in.file.shown(), row.label())));
			lines.extend(
				row.sheet.rivals().map(|(one, other)| rivals(one.file.shown(), other.file.shown(), row.label())),
			);
		}
		let is_work = |stray: &&HandIn| !is_quiet(stray) && stray.file.content != Content::Document;
		lines.extend(self.class.strays.iter().filter(is_work).map(unusable));
		lines
	}

	fn unmarked(&self, row: &Row) -> Vec<String> {
		let line = |at: usize| {
			let problems = self.problems.iter().zip(&row.unmarked).filter(|(_, files)| files.contains(&at));
			let problems: Vec<&str> = problems.map(|(problem, _)| problem.name.as_str()).collect();
			let problems = if problems.is_empty() { perhaps_newer() } else { problems.join(&comma()) };
			Some(unmarked(row.label(), problems, fate(row, at, self.listings)?))
		};
		(0..row.sheet.fates.len()).filter(|&at| is_left_to_teacher(row, at)).filter_map(line).collect()
	}
}
