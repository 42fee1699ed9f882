//! The table of files, in which the teacher corrects the guesses.

use super::choosing::Decision;
use super::hand_in::{Claim, HandIn};
use super::{Class, Pupil, Score};
use crate::base::table::{self, Columns, Row, Table};
use crate::base::{text, Result};
use crate::problems::{Bounds, Catalogue, Choice, Problem};
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

static COLUMNS: Columns = Columns {
	key: "file",
	typed: &["pupil", "problem", "score"],
	computed: &["used_pupil", "used_problem", "is_marked", "in_doubt", "explanation"],
};

messages! {
	pupil() "pupil" "学生"
	namesakes(name, numbers) "several pupils are called {name}; type the number: {numbers}" "有几名学生都叫 {name}，请改填学号：{numbers}"
	bad_score(found) "the score must be a whole number, and not '{found}'" "score 应为非负整数，而不是“{found}”"
	above_points(score, points) "the score {score} is above the problem's {points} points" "分数 {score} 超过了这道题的满分 {points}"
	incomplete() "a score needs a pupil and a problem; type both" "填了 score 的行还需要 pupil 和 problem，请都填上"
	contradicts(row) "this contradicts row {row}; clear one of them" "这一行与第 {row} 行矛盾，请清空其中一行"
	two_programs(row)
		"row {row} gives this pupil another program for this problem; type - as the problem of one of them"
		"第 {row} 行已经给这名学生的这道题指定了另一个程序；请在其中一行的 problem 里填 -"
	gone() "there is no such file in the class" "作业里没有这个文件"
	by_hand() "the score was given by hand" "手工给分"
	yes() "yes" "是"
	no() "no" "否"
}

pub struct FileTable {
	table: Table,
	/// For each row, the file in the class that it is about.
	files: Vec<Option<String>>,
}

/// What `judge` writes in a file's row.
pub struct FileRow {
	pub file: String,
	pub pupil: String,
	pub problem: String,
	pub is_marked: bool,
	pub is_in_doubt: bool,
	pub explanation: String,
}

/// Where things are in the table as it was saved.
#[derive(Default)]
pub struct RowNumbers {
	pub of_files: HashMap<String, usize>,
	/// Rows with typing whose files have gone.
	pub unused: Vec<usize>,
}

impl FileTable {
	pub fn open(path: &Path) -> Result<FileTable> {
		Ok(FileTable { table: Table::open(path, &COLUMNS)?, files: Vec::new() })
	}

	/// Obeys every row, or names the first that cannot be obeyed.
	pub fn apply(&mut self, class: &mut Class, catalogue: &Catalogue) -> Result<()> {
		let owners = class.pupils.iter_mut().enumerate().map(|(at, pupil)| (Some(at), &mut pupil.hand_ins));
		let taken =
			owners.chain([(None, &mut class.strays)]).flat_map(|(owner, all)| all.drain(..).map(move |it| (owner, it)));
		let mut files: Vec<(Option<usize>, HandIn)> = taken.collect();
		let guessed = Vec::from_iter(files.iter().map(|(owner, _)| *owner));
		let shown = Vec::from_iter(files.iter().map(|(_, hand_in)| hand_in.file.shown()));
		let places = HashMap::from_iter(shown.iter().enumerate().map(|(at, file)| (file.trim(), at)));
		let mut said = HashMap::new();
		for row in &self.table.rows {
			let at = find_file(self.table.get(row, "file"), &places);
			self.files.push(at.map(|at| shown[at].clone()));
			let typed = COLUMNS.typed.iter().map(|column| self.table.get(row, column)).collect::<Vec<_>>();
			if typed.iter().all(|cell| cell.is_empty()) {
				continue;
			}
			// One document may be given a score for each of several problems.
			let are_scores = |earlier: &[&str]| !earlier[2].is_empty() && !typed[2].is_empty();
			match at.and_then(|at| said.insert(at, (row.number, typed.clone()))) {
				Some((other, earlier)) if earlier != typed && !are_scores(&earlier) => Err(contradicts(other)),
				_ => self.obey(row, at.map(|at| &mut files[at]), class, catalogue),
			}
			.map_err(|fault| self.table.about(row, fault))?;
		}
		regroup(class, files, &guessed);
		Ok(())
	}

	fn obey(
		&self,
		row: &Row,
		file: Option<&mut (Option<usize>, HandIn)>,
		class: &mut Class,
		catalogue: &Catalogue,
	) -> Result<()> {
		// If its file has gone, a score stays where it was last used.
		let is_orphan = file.is_none() && !self.table.get(row, "score").is_empty();
		let cell = |column: &str| match self.table.get(row, column) {
			"" if is_orphan => Some(self.table.get(row, &format!("used_{column}"))).filter(|cell| !cell.is_empty()),
			cell => Some(cell).filter(|cell| !cell.is_empty()),
		};
		let is_ignored = cell("problem").map_or(false, |cell| text::folded(cell).is_empty());
		let choice = cell("problem").filter(|_| !is_ignored).map(|name| catalogue.choose(name)).transpose()?;
		let typed_pupil = cell("pupil").filter(|_| file.is_some() || is_orphan || class.has_roster);
		let mut pupil = typed_pupil.map(|name| find_pupil(class, name)).transpose()?;
		let mut name = String::new();
		if let Some((owner, hand_in)) = file {
			if pupil.is_some() {
				(*owner, hand_in.is_pupil_typed, hand_in.doubts) = (pupil, true, Vec::new());
			}
			let claim = |it: Choice| Claim {
				problem: it.index,
				by_judges_number: it.bounds == Bounds::OnlineJudge,
				is_sure: true,
				is_typed: true,
			};
			if let Some(choice) = choice {
				hand_in.claim = Some(claim(choice));
				hand_in.file.accept_as_program();
			}
			hand_in.decision = if is_ignored { Decision::Ignored } else { hand_in.decision };
			(pupil, name) = (*owner, hand_in.file.shown());
		}
		if let Some(score) = cell("score") {
			let points = table::whole_number(score).ok_or_else(|| bad_score(text::shortened(score)))?;
			let pupil =
				pupil.filter(|_| !is_ignored && (choice.is_some() || !name.is_empty())).ok_or_else(incomplete)?;
			class.pupils[pupil].scores.push(Score {
				problem: choice.map(|it| it.index),
				points,
				file: name,
				row: row.number,
			});
		}
		Ok(())
	}

	/// What can be checked only once each file has its problem. `columns` are the problems' places in the catalogue.
	pub fn check(&self, class: &Class, columns: &[usize], problems: &[Arc<Problem>]) -> Result<()> {
		let fault =
			|row: usize, what: String| Err(table::about(table::row_in(text::path(self.table.path()), row), what));
		let row_of = |it: &HandIn| {
			self.table
				.rows
				.iter()
				.zip(&self.files)
				.find(|(_, file)| **file == Some(it.file.shown()))
				.map_or(0, |(row, _)| row.number)
		};
		for pupil in &class.pupils {
			for score in &pupil.scores {
				let problem = pupil.problem_of(score);
				let other = pupil
					.scores
					.iter()
					.find(|other| pupil.problem_of(other) == problem && other.points != score.points);
				let points =
					columns.iter().position(|&column| Some(column) == problem).map(|at| problems[at].settings.points);
				match (problem, other, points) {
					(None, ..) => return fault(score.row, incomplete()),
					(_, Some(other), _) => return fault(other.row, contradicts(score.row)),
					(.., Some(points)) if score.points > points => {
						return fault(score.row, above_points(score.points, points))
					}
					_ => {}
				}
			}
			for hand_in in pupil.programs().filter(|it| it.is_problem_typed()) {
				if let Decision::PassedOver(_, winner) = hand_in.decision {
					return fault(row_of(hand_in), two_programs(row_of(&pupil.hand_ins[winner])));
				}
			}
		}
		Ok(())
	}

	/// Doubtful rows come first. A row whose file has gone stays if anything was typed in it.
	pub fn save(&mut self, wanted: &[FileRow]) -> Result<RowNumbers> {
		let (old, table) = (std::mem::take(&mut self.table.rows), &self.table);
		let mut typed = HashMap::<Option<String>, Vec<Row>>::new();
		let listed = BTreeSet::from_iter(wanted.iter().map(|row| &row.file));
		for (row, file) in old.into_iter().zip(self.files.drain(..)).filter(|(row, _)| table.has_typing(row)) {
			typed.entry(file.filter(|file| listed.contains(file))).or_default().push(row);
		}
		let (mut rows, word) = (Vec::new(), |is_so: bool| if is_so { yes() } else { no() });
		for FileRow { file, pupil, problem, is_marked, is_in_doubt, explanation } in wanted {
			for mut row in typed.remove(&Some(file.clone())).unwrap_or_else(|| vec![Row::default()]) {
				let cells = [file, pupil, problem, &word(*is_marked), &word(*is_in_doubt), explanation];
				[COLUMNS.key]
					.iter()
					.chain(COLUMNS.computed)
					.zip(cells)
					.for_each(|(column, cell)| table.set(&mut row, column, cell));
				rows.push((*is_in_doubt, Some(file), row));
			}
		}
		for mut row in typed.into_values().flatten() {
			let is_scored = !table.get(&row, "score").is_empty();
			let is_in_doubt = !is_scored
				&& !text::folded(&[table.get(&row, "pupil"), table.get(&row, "problem")].concat()).is_empty();
			let cells = [
				("is_marked", word(is_scored)),
				("in_doubt", word(is_in_doubt)),
				("explanation", if is_scored { by_hand() } else { gone() }),
			];
			cells.iter().for_each(|(column, cell)| table.set(&mut row, column, cell));
			rows.push((is_in_doubt, None, row));
		}
		rows.sort_by_key(|(is_in_doubt, ..)| !is_in_doubt);
		let mut numbers = RowNumbers::default();
		for ((is_in_doubt, file, _), number) in rows.iter().zip(table.first_row()..) {
			numbers.of_files.extend(file.map(|file| (file.clone(), number)));
			numbers.unused.extend((*is_in_doubt && file.is_none()).then_some(number));
		}
		self.table.rows = rows.into_iter().map(|(.., row)| row).collect();
		self.table.save().map(|()| numbers)
	}
}

/// Saving as GBK turns each character that it lacks into one `?` or two.
fn find_file(cell: &str, places: &HashMap<&str, usize>) -> Option<usize> {
	let fits = |file: &str| {
		let mut letters = cell.chars().peekable();
		let is_same = |letter: char| match letters.next() {
			Some('?') if letter.len_utf16() == 2 => {
				letters.next_if_eq(&'?');
				true
			}
			found => found == Some(letter) || found == Some('?') && !letter.is_ascii(),
		};
		file.chars().all(is_same) && letters.next().is_none()
	};
	let lossy = || {
		Some(Vec::from_iter(places.iter().filter(|(file, _)| fits(file))))
			.filter(|all| all.len() == 1)
			.map(|all| all[0].1)
	};
	places
		.get(cell)
		.or_else(|| places.get(cell.replace('\\', "/").as_str()))
		.or_else(|| cell.contains('?').then(lossy)?)
		.copied()
}

/// Without a roster, a name that nobody has is a new pupil's.
fn find_pupil(class: &mut Class, name: &str) -> Result<usize> {
	let tests: [&dyn Fn(&Pupil) -> bool; 3] = [
		&|pupil| {
			pupil.is_on_roster
				&& [&pupil.name, &pupil.number, &pupil.label()]
					.iter()
					.any(|it| !it.is_empty() && text::same_name(it, name))
		},
		&|pupil| pupil.name.trim() == name,
		&|pupil| !text::folded(name).is_empty() && text::same_name(&pupil.name, name),
	];
	let fitting =
		|test: &&dyn Fn(&Pupil) -> bool| Vec::from_iter((0..class.pupils.len()).filter(|&at| test(&class.pupils[at])));
	let known =
		|| Vec::from_iter(class.pupils.iter().filter(|pupil| pupil.is_on_roster).map(|pupil| pupil.name.as_str()));
	match tests.iter().map(fitting).find(|found| !found.is_empty()).as_deref() {
		Some(&[only]) => Ok(only),
		Some(several) => Err(namesakes(
			text::shortened(name),
			Vec::from_iter(several.iter().map(|&at| class.pupils[at].label())).join(", "),
		)),
		None if class.has_roster => Err(text::unknown(pupil(), name, &known())),
		None => {
			class.pupils.push(Pupil::called(name, ""));
			Ok(class.pupils.len() - 1)
		}
	}
}

/// A guessed row goes once the teacher has moved or ignored all its work. Its other files follow the work.
fn regroup(class: &mut Class, files: Vec<(Option<usize>, HandIn)>, guessed: &[Option<usize>]) {
	let mut heirs = HashMap::<usize, BTreeSet<Option<usize>>>::new();
	for ((owner, hand_in), guess) in files.iter().zip(guessed) {
		let is_ignored = hand_in.decision == Decision::Ignored;
		if let Some(guess) = guess.filter(|&at| {
			!class.pupils[at].is_on_roster && (is_ignored || hand_in.is_pupil_typed || hand_in.file.content.is_work())
		}) {
			heirs.entry(guess).or_default().insert(owner.filter(|_| !is_ignored));
		}
	}
	let is_kept = |at: usize| {
		files.iter().any(|(owner, it)| *owner == Some(at) && it.is_pupil_typed && it.decision != Decision::Ignored)
	};
	heirs.retain(|&at, heirs| !heirs.contains(&Some(at)) && class.pupils[at].scores.is_empty() && !is_kept(at));
	for (owner, hand_in) in files {
		let heir = |heirs: &BTreeSet<Option<usize>>| {
			heirs.iter().flatten().next().copied().filter(|_| heirs.iter().flatten().count() == 1)
		};
		let owner = owner.and_then(|at| heirs.get(&at).map_or(Some(at), heir));
		owner.map_or(&mut class.strays, |at| &mut class.pupils[at].hand_ins).push(hand_in);
	}
	class.pupils.retain(|pupil| pupil.is_on_roster || !pupil.scores.is_empty() || pupil.files().next().is_some());
}
