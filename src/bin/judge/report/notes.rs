//! What became of each file, and why it may need a look.

use super::document::{private, PRIVATE};
use super::{wording, Audience};
use crate::base::{text, MEBIBYTE};
use crate::intake::{ArchiveFault, Class, Content, Decision, Doubt, FileRow, HandIn, Obstacle, Pupil, Reason};
use crate::model::source::Language;
use crate::problems::Listing;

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

/// As the teacher sees it, or from the pupil's own name down.
pub fn path(hand_in: &HandIn, audience: Audience) -> String {
	let first = if audience == Audience::Teacher { 0 } else { hand_in.owner };
	private(&text::printable(&hand_in.file.parts[first..].join("/")))
}

pub fn decision(hand_in: &HandIn, pupil: Option<&Pupil>, listings: &[Listing], audience: Audience) -> String {
	let name = |problem: usize| &listings[problem].name;
	match (hand_in.decision, pupil) {
		(Decision::Ignored, _) => ignored(),
		(Decision::Marked(problem, reason), _) => match reason {
			Reason::Typed => as_typed(name(problem)),
			Reason::Name => by_name(name(problem)),
			Reason::Answers | Reason::SomeAnswers => by_answers(name(problem)),
			Reason::Version => by_version(name(problem)),
			Reason::Folder => by_folder(name(problem)),
			Reason::ClassmatesNumber => by_classmates(name(problem)),
			Reason::Number => by_number(name(problem)),
			Reason::OnlyLacking => as_only_lacking(name(problem)),
		},
		(Decision::PassedOver(problem, winner), Some(pupil)) => {
			passed_over(name(problem), path(&pupil.hand_ins[winner], audience))
		}
		(Decision::Overruled(problem), _) => overruled(name(problem)),
		(Decision::NotSet(problem), _) => not_set(name(problem)),
		(Decision::Unplaced, Some(_)) => unplaced(),
		_ => unusable(&hand_in.file.content, audience),
	}
}

fn unusable(content: &Content, audience: Audience) -> String {
	match content {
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
			Obstacle::Archive(fault) => not_marked(archive_fault(fault)),
		},
	}
}

/// For the teacher: its fate, and then what is in doubt.
pub fn explanation(hand_in: &HandIn, pupil: Option<&Pupil>, listings: &[Listing]) -> String {
	let label = private(&pupil.map(Pupil::label).unwrap_or_default());
	let doubt = |doubt: &Doubt| match doubt {
		Doubt::NoOwner | Doubt::Unmarked => None,
		Doubt::NotOnRoster => Some(not_on_roster()),
		Doubt::FitsSeveral(pupils) => Some(fits_several(private(&pupils.join(&wording::comma())))),
		Doubt::MayBeTheSameAs(others) => Some(may_be_the_same(&label, private(&others.join(&wording::comma())))),
		Doubt::MayBeAnothers => Some(may_be_anothers(&label)),
		Doubt::GuessedProblem => Some(guessed()),
		Doubt::MayBeTheMissing => Some(may_be_the_missing()),
		Doubt::MayBeNewer => Some(may_be_newer()),
	};
	let decision = decision(hand_in, pupil, listings, Audience::Teacher);
	Vec::from_iter([decision].into_iter().chain(hand_in.doubts.iter().filter_map(doubt))).join(&separator())
}

/// Each file that could be somebody's work, with its pupil.
pub fn files(class: &Class) -> impl Iterator<Item = (&HandIn, Option<&Pupil>)> {
	let owned = class.pupils.iter().flat_map(|pupil| pupil.hand_ins.iter().map(move |hand_in| (hand_in, Some(pupil))));
	let is_listed = |it: &HandIn| !it.file.content.is_quiet() || !it.doubts.is_empty() || it.is_typed();
	owned.chain(class.strays.iter().map(|hand_in| (hand_in, None))).filter(move |(hand_in, _)| is_listed(hand_in))
}

pub fn table_rows(class: &Class, listings: &[Listing]) -> Vec<FileRow> {
	let has_namesake = |pupil: &Pupil| class.pupils.iter().filter(|other| other.name == pupil.name).count() > 1;
	let row = |(hand_in, pupil): (&HandIn, Option<&Pupil>)| FileRow {
		file: hand_in.file.shown(),
		pupil: pupil.map(|it| if has_namesake(it) { it.label() } else { it.name.clone() }).unwrap_or_default(),
		problem: hand_in.decision.problem().map(|problem| listings[problem].name.clone()).unwrap_or_default(),
		is_marked: matches!(hand_in.decision, Decision::Marked(..))
			|| pupil.map_or(false, |pupil| pupil.has_score_for(hand_in)),
		is_in_doubt: !hand_in.doubts.is_empty(),
		explanation: explanation(hand_in, pupil, listings).replace(PRIVATE, ""),
	};
	files(class).map(row).collect()
}
