//! A term: its CSV, the teacher's page, and a sheet for each pupil's parents.

use super::document::{literal, private, Block, Field, TrendPoint};
use super::looks::Tables;
use super::privacy::Names;
use super::{html, plain, wording};
use crate::base::{csv, date, text};
use crate::diagnosis;
use crate::history::{Figure, Term, TermPupil, WeekCell, WeekRow};
use crate::model::score::Score;
use crate::model::verdict::Verdict;
use crate::problems;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

const MOST_MISTAKES: usize = 3;
const MOST_CLASS_MISTAKES: usize = 10;

messages! {
	title() "Term" "学期汇总"
	nothing_to_settle() "Nothing needs a look." "没有需要处理的事项。"
	the_class() "The class" "全班成绩"
	legend() "A score that is struck out is the first mark, before a correction." "划去的分数是订正前的首次成绩。"
	plot_legend() "The line is each week's share of the full marks. A grey dot is the first mark, before a correction." "折线是每周的得分率，灰点是订正前的首次成绩。"
	trend() "trend" "走势"
	each_pupil() "Each pupil" "每名学生"
	class_mistakes() "Mistakes that keep coming back:" "反复出现的错误："
	class_mistake(who, habit, weeks) "{who} {habit} (in {weeks} weeks)" "{who}{habit}（出现在 {weeks} 周里）"
	own_mistake(habit, weeks) "In {weeks} weeks: {habit}" "有 {weeks} 周：{habit}"
	missing(work) "Not handed in: {work}" "未提交：{work}"
	uncorrected(work) "Not yet corrected: {work}" "还没有订正：{work}"
	unmarked(work) "Handed in, but not marked yet, so it has no score so far: {work}" "已提交，老师还没有批改，暂未计分：{work}"
	more_problems(count) "... ({count} more problems)" "……（还有 {count} 道题）"
	not_marked() "not marked" "未批改"
	unknown(work) "The mark could not be read: {work}" "成绩无法读取：{work}"
	to_do() "Still to do:" "还需完成："
	all_done() "All the work is handed in, and none is waiting for a correction." "作业全部提交，没有需要订正的题目。"
	week() "week" "周次"
	first_mark() "first mark" "首次成绩"
	latest_mark() "latest mark" "最新成绩"
	full_marks() "full marks" "满分"
	total_score(score, most) "Total: {score} of {most}" "总分：{score}（满分 {most}）"
	occasion(term, date) "{term}, as of {date}" "{term}，截至 {date}"
}

pub fn csv(term: &Term) -> String {
	let line = |name: String, number: String, cells: Vec<String>, total: String| {
		[name].into_iter().chain(term.has_roster.then_some(number)).chain(cells).chain([total]).collect()
	};
	let columns = term.weeks.iter().flat_map(|week| [csv::guarded(&format!("{week}_first")), csv::exact(week)]);
	let mut lines: Vec<Vec<String>> = vec![line("pupil".into(), "number".into(), columns.collect(), "total".into())];
	for row @ TermPupil { pupil, weeks, .. } in &term.pupils {
		let cell = |figure: Figure| written(figure, Verdict::Unmarked.code().into());
		let scores =
			|week: &Option<WeekRow>| week.as_ref().map(|it| [it.first(), it.latest()].map(cell)).unwrap_or_default();
		let cells = weeks.iter().flat_map(scores).collect();
		lines.push(line(csv::exact(&pupil.name), csv::exact(&pupil.number), cells, row.total().to_string()));
	}
	csv::file(&lines)
}

fn written(figure: Figure, if_unmarked: String) -> String {
	match figure {
		Figure::Known(score) => score.to_string(),
		Figure::Unmarked => if_unmarked,
		Figure::Unreadable => "?".into(),
	}
}

pub fn terminal(term: &Term) -> String {
	plain::terminal(&[table(term), recurring(term), Tables::default().list(&term.looks)])
}

pub fn page(term: &Term, name: &str) -> String {
	let title = wording::about(title(), literal(&text::printable(name)));
	let looks =
		if term.looks.is_empty() { Block::Text(nothing_to_settle()) } else { Tables::default().list(&term.looks) };
	let mut blocks =
		vec![Block::Heading(1, title.clone()), Block::Text(date::today()), looks, Block::Heading(2, the_class())];
	blocks.extend([table(term), Block::Text(legend()), recurring(term), Block::Heading(2, each_pupil())]);
	let section = |(row, at): (&TermPupil, usize)| {
		let blocks = [Block::Heading(3, private(&row.pupil.label()))].into_iter().chain(remarks(term, row));
		Block::Section(format!("pupil-{at}"), blocks.collect())
	};
	blocks.push(Block::SideBySide(term.pupils.iter().zip(1..).map(section).collect()));
	html::page(&title, &blocks, Some(&Names::of(term.pupils.iter().map(|row| &row.pupil))))
}

/// It is made of this pupil's row alone.
pub fn sheet(term: &Term, row: &TermPupil, name: &str) -> String {
	let most: Score = row.weeks.iter().flatten().map(WeekRow::points).sum();
	// The last column is the bold one.
	let mut rows = vec![[week(), full_marks(), first_mark(), latest_mark()].map(Field::Text).into()];
	for (week, marks) in term.weeks.iter().zip(&row.weeks) {
		let scores = match marks {
			Some(marks) => {
				let full = if marks.points() == Score::ZERO { "–".into() } else { marks.points().to_string() };
				[full, written(marks.first(), not_marked()), written(marks.latest(), not_marked())]
			}
			None => ["–"; 3].map(String::from),
		};
		rows.push([literal(week)].into_iter().chain(scores).map(Field::Text).collect());
	}
	let mut blocks = vec![
		Block::Heading(1, literal(&row.pupil.label())),
		Block::Text(total_score(row.total(), most)),
		Block::Text(occasion(literal(&text::printable(name)), date::today())),
		Block::Trend(term.weeks.clone(), points(row)),
		Block::Text(plot_legend()),
		Block::Table(rows),
	];
	blocks.extend(remarks(term, row));
	html::page(&row.pupil.label(), &[Block::Section("sheet".into(), blocks)], None)
}

fn table(term: &Term) -> Block {
	let weeks = term.weeks.iter().enumerate().map(|(at, week)| Field::Problem(week.clone(), usual_points(term, at)));
	let header = [Field::Text(wording::pupil())]
		.into_iter()
		.chain(weeks)
		.chain([Field::Plot(trend()), Field::Text(wording::total())]);
	let mut rows = vec![header.collect()];
	for row in &term.pupils {
		let ends = [Field::Trend(points(row)), Field::Text(row.total().to_string())];
		rows.push(
			[Field::Text(private(&row.pupil.label()))]
				.into_iter()
				.chain(row.weeks.iter().map(week_field))
				.chain(ends)
				.collect(),
		);
	}
	Block::Table(rows)
}

/// The full marks that most pupils have in that week.
fn usual_points(term: &Term, week: usize) -> Score {
	let mut pupils = BTreeMap::<Score, usize>::new();
	for marks in term.pupils.iter().filter_map(|row| row.weeks[week].as_ref()) {
		*pupils.entry(marks.points()).or_default() += 1;
	}
	pupils.into_iter().max_by_key(|&(_, count)| count).map(|(points, _)| points).unwrap_or_default()
}

fn week_field(week: &Option<WeekRow>) -> Field {
	match week.as_ref().map(|week| (week.first().score(), week.latest())) {
		Some((first, Figure::Known(latest))) => Field::Score(latest, first.filter(|&first| first != latest)),
		Some((_, latest)) => Field::Text(written(latest, not_marked())),
		None => Field::Text("–".into()),
	}
}

fn points(row: &TermPupil) -> Vec<Option<TrendPoint>> {
	let point = |week: &WeekRow| {
		let share = |score: Score| (score.points() / week.points().points().max(0.01)).min(1.0);
		let latest = week.latest().score()?;
		Some(TrendPoint { first: share(week.first().score().unwrap_or(latest)), latest: share(latest) })
	};
	row.weeks.iter().map(|week| point(week.as_ref()?)).collect()
}

fn needs_correcting(cell: &WeekCell) -> bool {
	let has_lost_points = cell.latest.score().map_or(false, |score| score < cell.points);
	has_lost_points && cell.verdict.has_score()
}

fn remarks(term: &Term, row: &TermPupil) -> [Block; 2] {
	let work = |is_wanted: fn(&WeekCell) -> bool| {
		let weeks = term.weeks.iter().zip(&row.weeks).filter_map(|(name, week)| Some((name, week.as_ref()?)));
		let cells = weeks.flat_map(|(name, week)| {
			week.cells.iter().filter(move |cell| is_wanted(cell)).map(move |cell| (name, cell))
		});
		let names: Vec<String> =
			cells.map(|(week, cell)| format!("{week} {}", problems::title_of(&cell.problem))).collect();
		(!names.is_empty()).then(|| literal(&text::listed_with(&names, more_problems)))
	};
	let lines = [
		work(|cell| cell.verdict == Verdict::Missing).map(missing),
		work(needs_correcting).map(uncorrected),
		work(|cell| cell.latest == Figure::Unmarked).map(unmarked),
		work(|cell| cell.latest == Figure::Unreadable).map(unknown),
	];
	let lines: Vec<String> = lines.into_iter().flatten().collect();
	let mistakes =
		recurring_among([row]).into_iter().take(MOST_MISTAKES).map(|it| own_mistake(it.habit, it.weeks.len()));
	[
		if lines.is_empty() { Block::Text(all_done()) } else { Block::List(to_do(), lines) },
		Block::List(class_mistakes(), mistakes.collect()),
	]
}

fn recurring(term: &Term) -> Block {
	let mistakes = recurring_among(&term.pupils).into_iter().take(MOST_CLASS_MISTAKES);
	Block::List(
		class_mistakes(),
		mistakes.map(|it| class_mistake(wording::pupils(it.pupils.len()), it.habit, it.weeks.len())).collect(),
	)
}

#[derive(Default)]
struct Recurrence {
	habit: String,
	pupils: BTreeSet<usize>,
	weeks: BTreeSet<usize>,
}

/// Those that were made in more than one week, the commonest first.
fn recurring_among<'a>(pupils: impl IntoIterator<Item = &'a TermPupil>) -> Vec<Recurrence> {
	let mut all = BTreeMap::<&str, Recurrence>::new();
	for (pupil, row) in pupils.into_iter().enumerate() {
		for (week, marks) in row.weeks.iter().enumerate() {
			for name in marks.iter().flat_map(|marks| &marks.cells).flat_map(|cell| &cell.mistakes) {
				let recurrence = all.entry(name).or_default();
				recurrence.pupils.insert(pupil);
				recurrence.weeks.insert(week);
			}
		}
	}
	let worded = |(name, recurrence): (&str, Recurrence)| {
		let habit = diagnosis::cause_called(name)?.habit.to_string().replace("{1}", &wording::an_exception());
		Some(Recurrence { habit, ..recurrence })
	};
	let mut recurring: Vec<Recurrence> =
		all.into_iter().filter(|(_, it)| it.weeks.len() > 1).filter_map(worded).collect();
	recurring.sort_by_key(|it| Reverse((it.pupils.len(), it.weeks.len())));
	recurring
}
