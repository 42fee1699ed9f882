//! What became of each file, and why it may need a look.

use super::document::{private, unmarked};
use super::gradebook::Gradebook;
use super::{wording, Audience};
use crate::base::MEBIBYTE;
use crate::intake::{
	ArchiveFault, Content, Credit, Decision, Doubt, FileId, FileRow, HandIn, Obstacle, Reason, Resemblance,
};
use crate::model::source::Language;
use crate::problems::{self, ProblemId};

messages! {
	by_name(problem) "marked as {problem}, by its name" "根据文件名，已按 {problem} 批改"
	as_typed(problem) "marked as {problem}, as the teacher chose" "按老师的指定，已按 {problem} 批改"
	by_answers(problem) "marked as {problem}, since it gives that problem's answers" "它能给出 {problem} 的答案，已按这道题批改"
	by_number(problem) "marked as {problem}, by the number in its name" "根据文件名中的序号，已按 {problem} 批改"
	by_version(problem)
		"marked as {problem}, since another version of it gives that problem's answers" "它的另一个版本能给出 {problem} 的答案，已按这道题批改"
	by_folder(problem) "marked as {problem}, which its path mentions" "路径中提到了 {problem}，已按这道题批改"
	by_classmates(problem) "marked as {problem}, for which classmates use the same number" "其他同学用同一序号表示 {problem}，已按这道题批改"
	as_only_lacking(problem) "marked as {problem}, the only problem that had no program" "只有 {problem} 还缺程序，已按这道题批改"
	overruled(problem) "the teacher gave {problem} a score by hand" "{problem} 已由老师手工给分"
	ignored() "ignored, as the teacher chose" "按老师的指定，已忽略"
	passed_over(problem, winner)
		"not marked: another version of {problem}; marked {winner} instead" "未批改：{problem} 有多个版本，批改的是 {winner}"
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
	broken(said)
		"the archive is broken, or this computer's tar cannot read its format or its names; try unpacking it with another program ({said})"
		"压缩包已损坏，或本机的 tar 不支持它的格式或其中的文件名；可以试着用别的软件先解压（{said}）"
	not_opened() "it could not be opened" "文件打不开"
	too_large(mebibytes, files)
		"the archive is too large: the limit is {mebibytes} MiB and {files} files"
		"压缩包太大：解压后最多 {mebibytes} MiB、{files} 个文件"
	too_nested(most) "archives are nested more than {most} deep" "压缩包嵌套超过 {most} 层"

	not_on_roster() "matches nobody on the roster, and has a separate row" "名单上找不到，已单列一行"
	fits_several(pupils) "could be any of {pupils}, and has a separate row" "可能是 {pupils} 中的任何一位，已单列一行"
	may_be_the_same(own, others)
		"{own} and {others} are kept as separate rows, but may be one pupil" "{own} 和 {others} 已分行列出，但可能是同一名学生"
	may_be_anothers(pupil) "counted as {pupil}'s, but its path may mean somebody else" "已算作 {pupil} 的作业，但从路径看也可能是别人的"
	signed_by_another(pupil)
		"counted as {pupil}'s, as you typed, but it has changed since, and its path or its comments name a classmate"
		"按你填写的算作 {pupil} 的作业，但它后来被改动过，路径或注释里是另一名学生的名字"
	suggested(pupil, why) "counted as {pupil}'s, who sent nothing else and {why}" "已算作 {pupil} 的作业：这名学生没有交别的作业，而且{why}"
	in_comment() "is named in a comment" "名字出现在注释里"
	one_off() "has a name that is one character off" "名字只差一个字"
	given_name() "has this given name" "名字（不含姓）出现在路径里"
	same_sender() "the pupil was typed for another file of this sender" "同一来源的另一个文件已填写了学生"
	other_week(table) "the pupil was typed for this sender in {table}" "这个来源的学生已在 {table} 里填写过"
	came_later() "it came or changed after that score was given" "它在给分之后才出现或有了改动"
	guessed() "the problem is a guess" "题目是猜测的"
	may_be_newer() "perhaps a newer version" "可能是更新的版本"
	may_be_the_missing() "perhaps the work for a problem that is missing" "可能是未提交的那道题的作业"
	separator() "; " "；"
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

pub fn path(book: &Gradebook, id: FileId) -> String {
	private(&book.class.files[id].file.shown())
}

pub fn decision(book: &Gradebook, id: FileId, audience: Audience) -> String {
	let name = |problem: ProblemId| problems::title_of(book.name_of(problem));
	match book.work.decisions[id] {
		Decision::Ignored => ignored(),
		Decision::Marked(problem, reason) => match reason {
			Reason::Typed => as_typed(name(problem)),
			Reason::Name => by_name(name(problem)),
			Reason::Answers | Reason::SomeAnswers => by_answers(name(problem)),
			Reason::Version => by_version(name(problem)),
			Reason::Folder => by_folder(name(problem)),
			Reason::ClassmatesNumber => by_classmates(name(problem)),
			Reason::Number => by_number(name(problem)),
			Reason::OnlyLacking => as_only_lacking(name(problem)),
		},
		Decision::PassedOver(problem, winner) => passed_over(name(problem), path(book, winner)),
		Decision::Overruled(problem) => overruled(name(problem)),
		Decision::NotSet(problem) => not_set(name(problem)),
		Decision::Unplaced | Decision::NotAProgram(_) => unusable(&book.class.files[id], audience),
	}
}

pub fn why_not_marked(hand_in: &HandIn) -> String {
	unusable(hand_in, Audience::Teacher)
}

fn unusable(hand_in: &HandIn, audience: Audience) -> String {
	match &hand_in.file.content {
		Content::Program(_) if hand_in.pupil.is_some() => unplaced(),
		Content::Program(_) => nobodys(),
		Content::Foreign | Content::Document | Content::Product => not_a_source(Language::extensions()),
		Content::EmptyFolder => empty_folder(),
		Content::ClosedFile(obstacle) | Content::ClosedFolder(obstacle) => match obstacle {
			Obstacle::Archive(ArchiveFault::NoArchiver | ArchiveFault::Broken(_)) if audience == Audience::Pupil => {
				not_marked(not_opened())
			}
			Obstacle::Link => link(),
			Obstacle::Unreadable(cause) => unreadable(cause),
			Obstacle::TooDeep(most) => too_deep(most),
			Obstacle::Archive(fault) => not_marked(private(&archive_fault(fault))),
		},
	}
}

/// `None` if the file's fate already says it.
pub fn doubt(book: &Gradebook, id: FileId, doubt: &Doubt) -> Option<String> {
	let label = private(&book.class.files[id].pupil.map(|pupil| book.class.pupils[pupil].label()).unwrap_or_default());
	Some(match doubt {
		Doubt::NoOwner | Doubt::Unmarked | Doubt::ChangedSinceIgnored => return None,
		Doubt::NotOnRoster => not_on_roster(),
		Doubt::FitsSeveral(pupils) => fits_several(private(&pupils.join(&wording::comma()))),
		Doubt::MayBeTheSameAs(others) => may_be_the_same(label, private(&others.join(&wording::comma()))),
		Doubt::SignedByAnother => signed_by_another(label),
		Doubt::MayBeAnothers => may_be_anothers(label),
		Doubt::Suggested(Resemblance::Comment) => suggested(label, in_comment()),
		Doubt::Suggested(Resemblance::OneCharacterOff) => suggested(label, one_off()),
		Doubt::Suggested(Resemblance::GivenName) => suggested(label, given_name()),
		Doubt::GuessedProblem => guessed(),
		Doubt::MayBeTheMissing => may_be_the_missing(),
		Doubt::MayBeNewer => may_be_newer(),
		Doubt::CameAfterScore(_) => came_later(),
	})
}

/// For the teacher: its fate, why it is that pupil's, and what is in doubt.
pub fn explanation(book: &Gradebook, id: FileId) -> String {
	let credit = match &book.class.files[id].credit {
		Credit::SameSender => Some(same_sender()),
		Credit::OtherWeek(table) => Some(other_week(private(table))),
		_ => None,
	};
	let doubts = book.doubts[id].all().filter_map(|one| doubt(book, id, one));
	[decision(book, id, Audience::Teacher)]
		.into_iter()
		.chain(credit)
		.chain(doubts)
		.collect::<Vec<_>>()
		.join(&separator())
}

pub fn is_typed(book: &Gradebook, id: FileId) -> bool {
	let hand_in = &book.class.files[id];
	hand_in.credit == Credit::Typed || hand_in.is_problem_typed() || hand_in.is_ignored || book.class.has_score_for(id)
}

/// Each file that could be somebody's work, pupil by pupil.
pub fn files(book: &Gradebook) -> impl Iterator<Item = FileId> {
	let is_listed = |&id: &FileId| {
		let hand_in = &book.class.files[id];
		!hand_in.file.content.is_quiet()
			|| !book.doubts[id].is_empty()
			|| is_typed(book, id)
			|| !hand_in.checked.0.is_empty()
	};
	let mut files: Vec<FileId> = book.class.files.ids().filter(is_listed).collect();
	files.sort_by_key(|&id| (book.class.files[id].pupil.is_none(), book.class.files[id].pupil));
	files.into_iter()
}

pub fn table_rows(book: &Gradebook) -> Vec<FileRow> {
	let row = |id: FileId| {
		let (hand_in, decision) = (&book.class.files[id], book.work.decisions[id]);
		// The table keeps the version that the score was given for, until the teacher has looked.
		let is_unseen = book.doubts[id]
			.all()
			.any(|it| matches!(it, Doubt::CameAfterScore(_) | Doubt::ChangedSinceIgnored | Doubt::SignedByAnother));
		FileRow {
			id,
			file: hand_in.file.shown(),
			pupil: hand_in.pupil.map(|pupil| book.class.name_to_type(pupil)).unwrap_or_default(),
			problem: decision.problem().map(|problem| book.name_of(problem).to_string()).unwrap_or_default(),
			is_marked: matches!(decision, Decision::Marked(..)) || book.class.has_score_for(id),
			is_in_doubt: !book.doubts[id].is_empty(),
			explanation: unmarked(&explanation(book, id)),
			sender: hand_in.sender.clone().unwrap_or_default(),
			fingerprint: hand_in
				.listed_as
				.clone()
				.filter(|_| is_unseen)
				.unwrap_or_else(|| hand_in.file.short_fingerprint()),
		}
	};
	files(book).map(row).collect()
}
