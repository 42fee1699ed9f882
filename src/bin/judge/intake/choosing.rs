//! Decides which of a pupil's files is marked for each problem, and what became of the others.

use super::hand_in::HandIn;
use super::walk::Content;
use super::Class;
use crate::base::Result;
use crate::problems::Catalogue;
use std::cmp::Reverse;

/// A program that gives this share of a problem's answers is surely meant for it.
const CONVINCING: usize = 50;
const ALL_ANSWERS: usize = 100;

/// Why a program is taken to be for a problem, the weakest reason first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
	OnlyProblem,
	Number,
	/// The name of a folder, where what the program does settled nothing.
	Folder,
	SomeAnswers,
	/// It is another version of a program that gives the answers.
	Version,
	Answers,
	Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
	Marked {
		problem: usize,
		ground: Ground,
	},
	/// `winner` is the file that was marked instead.
	PassedOver {
		problem: usize,
		winner: usize,
	},
	NotSet {
		problem: usize,
	},
	/// A program whose problem could not be told.
	Unplaced,
	NotAProgram,
}

/// What was set, as places in the catalogue.
pub struct Homework {
	/// The problems that a program may be for.
	pub candidates: Vec<usize>,
	/// Those of `--problem`, in its order.
	pub chosen: Vec<usize>,
	/// Those that somebody's file names.
	pub named: Vec<usize>,
}

/// One pupil's files, each with its fate.
pub struct Sheet<'a> {
	pub hand_ins: &'a [HandIn],
	pub fates: Vec<Fate>,
}

/// Tries a program on a problem, and gives the percentage of the answers that it gets.
pub type Trier<'a> = dyn FnMut(&HandIn, usize) -> Result<usize> + 'a;

impl Homework {
	pub fn of(class: &Class, catalogue: &Catalogue) -> Homework {
		let work =
			class.hand_ins().filter(|hand_in| !matches!(hand_in.file.content, Content::Product | Content::EmptyFolder));
		let mut named: Vec<usize> = work.filter_map(HandIn::sure_problem).collect();
		named.sort_unstable();
		named.dedup();
		let chosen = catalogue.chosen.iter().map(|choice| choice.index).collect();
		Homework { candidates: catalogue.candidates(&named), chosen, named }
	}

	pub fn choose<'a>(&self, hand_ins: &'a [HandIn], trier: &mut Trier) -> Result<Sheet<'a>> {
		let programs = Vec::from_iter(hand_ins.iter().filter(|hand_in| hand_in.language().is_some()));
		let held: Vec<usize> = programs
			.iter()
			.copied()
			.filter(|program| !program.file.is_empty && !program.is_disputed)
			.filter_map(HandIn::sure_problem)
			.collect();
		let mut fates = Vec::new();
		for hand_in in hand_ins {
			fates.push(match hand_in.sure_problem() {
				_ if hand_in.language().is_none() => Fate::NotAProgram,
				Some(problem) => self.fate(problem, Ground::Name),
				None => self.place(hand_in, &programs, &held, trier)?,
			});
		}
		let contenders = with_versions_together(hand_ins, &fates);
		fates = contenders.clone();
		for (at, fate) in fates.iter_mut().enumerate() {
			if let Fate::Marked { problem, .. } = *fate {
				let winner = winner(hand_ins, &contenders, problem);
				*fate = if winner == at { *fate } else { Fate::PassedOver { problem, winner } };
			}
		}
		Ok(Sheet { hand_ins, fates })
	}

	fn fate(&self, problem: usize, ground: Ground) -> Fate {
		match self.candidates.contains(&problem) {
			true => Fate::Marked { problem, ground },
			false => Fate::NotSet { problem },
		}
	}

	fn place(&self, program: &HandIn, programs: &[&HandIn], held: &[usize], trier: &mut Trier) -> Result<Fate> {
		let guess = self.guess(program, programs, held);
		let lacks_none = self.candidates.iter().all(|problem| held.contains(problem));
		let has_no_choice =
			self.candidates.len() == 1 && programs.len() == 1 && guess.map(|guess| guess.0) == Some(self.candidates[0]);
		let is_futile = program.file.is_empty || lacks_none && !program.version.is_correction || has_no_choice;
		let mut order = if is_futile { Vec::new() } else { self.candidates.clone() };
		// The likeliest come first, since a full set of answers ends the search.
		order.sort_by_key(|problem| {
			(guess.map(|guess| guess.0) != Some(*problem), held.contains(problem), !self.named.contains(problem))
		});
		let is_expected =
			|problem: usize| !self.chosen.is_empty() || self.named.is_empty() || self.named.contains(&problem);
		Ok(match (best_fit(&order, |problem| trier(program, problem))?, guess) {
			(Some((problem, share)), _) if share >= CONVINCING => self.fate(problem, Ground::Answers),
			(Some((problem, _)), _) if is_expected(problem) => self.fate(problem, Ground::SomeAnswers),
			(_, Some((problem, ground))) => self.fate(problem, ground),
			_ => Fate::Unplaced,
		})
	}

	/// What a program is taken for if what it does settles nothing.
	fn guess(&self, program: &HandIn, programs: &[&HandIn], held: &[usize]) -> Option<(usize, Ground)> {
		let is_lacking = |problem: &usize| !held.contains(problem);
		let numbered = self.numbered(program).filter(is_lacking).map(|problem| (problem, Ground::Number));
		let only = self.candidates.first().copied().filter(|problem| self.candidates.len() == 1 && is_lacking(problem));
		// A folder that holds both `T1` and `T2` is named for the lesson, and not for one problem.
		let is_series = programs
			.iter()
			.any(|other| other.claim == program.claim && other.place.is_some() && other.place != program.place);
		let by_folder =
			program.claim.filter(|_| !is_series || numbered.is_none()).map(|claim| (claim.problem, Ground::Folder));
		by_folder.or(numbered).or(only.map(|problem| (problem, Ground::OnlyProblem)))
	}

	fn numbered(&self, hand_in: &HandIn) -> Option<usize> {
		self.chosen.get(hand_in.place?.checked_sub(1)?).copied()
	}

	/// The problem that a file which is no program is about.
	fn subject(&self, hand_in: &HandIn, is_instead_of_a_program: bool) -> Option<usize> {
		hand_in.claim.map(|claim| claim.problem).or(self.numbered(hand_in).filter(|_| is_instead_of_a_program))
	}
}

/// A version that gives few answers or none is for the same problem as one that gives them.
fn with_versions_together(hand_ins: &[HandIn], fates: &[Fate]) -> Vec<Fate> {
	let ground = |fate: &Fate| match fate {
		Fate::Marked { ground, .. } => Some(*ground),
		_ => None,
	};
	let shared = |(program, own): (&HandIn, &Fate)| {
		let is_open = *own == Fate::Unplaced || ground(own).map_or(false, |ground| ground < Ground::Answers);
		let versions = hand_ins.iter().zip(fates).filter(|(other, _)| is_open && program.is_version_of(other));
		match versions.map(|(_, fate)| *fate).max_by_key(ground) {
			Some(Fate::Marked { problem, ground: Ground::Answers }) => {
				Fate::Marked { problem, ground: Ground::Version }
			}
			_ => *own,
		}
	};
	hand_ins.iter().zip(fates).map(shared).collect()
}

/// The one problem on which a program does best, with its share of the answers.
pub fn best_fit(
	problems: &[usize],
	mut share_of: impl FnMut(usize) -> Result<usize>,
) -> Result<Option<(usize, usize)>> {
	let (mut best, mut most) = (None, 0);
	for &problem in problems {
		match share_of(problem)? {
			ALL_ANSWERS => return Ok(Some((problem, ALL_ANSWERS))),
			share if share > most => (best, most) = (Some((problem, share)), share),
			share if share == most => best = None,
			_ => {}
		}
	}
	Ok(best)
}

/// The newest, of those with the best claim. Copying and unpacking can make times equal, and then the names decide.
fn winner(hand_ins: &[HandIn], fates: &[Fate], wanted: usize) -> usize {
	let merit = |(at, (program, fate)): (usize, (&HandIn, &Fate))| match *fate {
		Fate::Marked { problem, ground } if problem == wanted => {
			let standing = (
				!program.file.is_empty,
				!program.is_disputed,
				strength(program, problem, ground),
				!program.version.is_in_build_folder && !is_scratch(program, hand_ins),
			);
			Some((standing, program.file.modified, program.version.revision, Reverse(at)))
		}
		_ => None,
	};
	hand_ins.iter().zip(fates).enumerate().filter_map(merit).max().map_or(0, |(.., Reverse(at))| at)
}

/// Such as `迷宫/test.c`, beside `迷宫/迷宫.c`.
fn is_scratch(program: &HandIn, hand_ins: &[HandIn]) -> bool {
	let is_the_real_one = |other: &HandIn| {
		other.version.is_titled
			&& other.language().is_some()
			&& other.sure_problem() == program.sure_problem()
			&& other.file.path.parent() == program.file.path.parent()
	};
	!program.version.is_titled && !program.version.is_correction && hand_ins.iter().any(is_the_real_one)
}

/// A correction is as good as a name. So is a folder's, if the answers bear it out or the file's own says nothing.
fn strength(program: &HandIn, problem: usize, ground: Ground) -> Ground {
	let is_claimed = program.claim.map(|claim| claim.problem) == Some(problem);
	match ground {
		Ground::Answers | Ground::SomeAnswers if is_claimed || program.version.is_correction => Ground::Name,
		Ground::Version if is_claimed => Ground::Name,
		Ground::Version => Ground::Answers,
		Ground::Folder if program.place.is_none() && program.version.remark.is_empty() => Ground::Name,
		ground => ground,
	}
}

impl<'a> Sheet<'a> {
	pub fn files(&self) -> impl Iterator<Item = (&'a HandIn, Fate)> + '_ {
		self.hand_ins.iter().zip(self.fates.iter().copied())
	}

	pub fn marked(&self, wanted: usize) -> Option<&'a HandIn> {
		self.files()
			.find(|(_, fate)| matches!(fate, Fate::Marked { problem, .. } if *problem == wanted))
			.map(|(hand_in, _)| hand_in)
	}

	/// The files that make a problem UNMARKED and not MISSING: those about it, or else those that may be.
	pub fn unmarked(&self, problem: usize, homework: &Homework) -> Vec<usize> {
		let programs = || self.hand_ins.iter().filter(|hand_in| hand_in.language().is_some());
		let weight = |(hand_in, fate): (&HandIn, Fate)| {
			let is_instead = hand_in.file.content == Content::Foreign
				|| hand_in.is_numbered_as_a_problem && programs().all(|program| program.place != hand_in.place);
			let is_about_it = homework.subject(hand_in, is_instead).map(|subject| subject == problem);
			let may_be_work = is_instead || programs().next().is_none();
			let is_hidden = hand_in.file.names.last().map_or(true, String::is_empty);
			match (&hand_in.file.content, is_about_it) {
				(Content::Program(_), _) => (fate == Fate::Unplaced).then_some(3),
				(Content::EmptyFolder, _) | (_, Some(false)) => None,
				(Content::Product, _) if is_hidden => None,
				(Content::Product, Some(true)) => Some(2),
				(_, Some(true)) => Some(4),
				(Content::Product, None) => may_be_work.then_some(0),
				(Content::Document, None) => may_be_work.then_some(1),
				(_, None) => Some(3),
			}
		};
		let weights: Vec<Option<u8>> = self.files().map(weight).collect();
		let most = weights.iter().copied().max().flatten().filter(|_| self.marked(problem).is_none());
		(0..weights.len()).filter(|&at| most.is_some() && weights[at] == most).collect()
	}

	/// Pairs of programs that bear different names, and so may be two pupils'.
	pub fn rivals(&self) -> impl Iterator<Item = (&'a HandIn, &'a HandIn)> + '_ {
		let differ = |one: &str, other: &str| !one.is_empty() && !other.is_empty() && one != other;
		let programs = || self.files().filter(|(hand_in, _)| hand_in.language().is_some());
		let first = programs().map(|(program, _)| program).find(|program| !program.version.bearer.is_empty());
		programs().filter_map(move |(program, fate)| match fate {
			Fate::PassedOver { winner, .. }
				if differ(&self.hand_ins[winner].version.remark, &program.version.remark) =>
			{
				Some((&self.hand_ins[winner], program))
			}
			_ => first.filter(|first| differ(&first.version.bearer, &program.version.bearer)).zip(Some(program)),
		})
	}
}

#[cfg(test)]
mod tests {
	use super::*;
	use crate::intake::reading::Reader;
	use crate::intake::titles::tests::titles;
	use crate::intake::trail::Trail;
	use crate::intake::walk::Found;
	use std::time::{Duration, UNIX_EPOCH};

	/// Files run from the oldest to the newest, and `name=1` solves problem 1. Gives what each problem gets.
	fn chosen(problems: &[usize], files: &str) -> String {
		let titles = titles();
		let reader = Reader::new(&titles);
		let files: Vec<(&str, &str)> =
			files.split(' ').map(|file| file.split_once('=').unwrap_or((file, ""))).collect();
		let hand_in = |((name, _), age): (&(&str, &str), u64)| {
			let file = Found::imagined(&format!("甲/{name}"), UNIX_EPOCH + Duration::from_secs(age));
			let trail = Trail::new(&reader, &file.names, file.kind());
			HandIn::new(file, &trail, 0, None)
		};
		let hand_ins: Vec<HandIn> = files.iter().zip(0..).map(hand_in).collect();
		let name = |hand_in: &HandIn| hand_in.file.shown().replace("甲/", "");
		let mut trier = |program: &HandIn, problem: usize| {
			Ok(100 * usize::from(files.contains(&(&name(program), &problem.to_string()))))
		};
		let homework = Homework { candidates: problems.to_vec(), chosen: problems.to_vec(), named: Vec::new() };
		let sheet = homework.choose(&hand_ins, &mut trier).unwrap();
		let cell = |&problem: &usize| match sheet.marked(problem) {
			Some(program) => name(program),
			None => if sheet.unmarked(problem, &homework).is_empty() { "MISSING" } else { "UNMARKED" }.to_string(),
		};
		problems.iter().map(cell).collect::<Vec<_>>().join(" ")
	}

	#[test]
	fn a_name_outranks_answers_and_answers_a_number() {
		for (files, expected) in [
			("迷宫.cpp 订正/迷宫.cpp", "订正/迷宫.cpp MISSING"),
			("迷宫.cpp 迷宫/main.cpp 迷宫/build/probe.c", "迷宫/main.cpp MISSING"),
			("T1.cpp=1 T2.cpp=0", "T2.cpp T1.cpp"),
			("T1.cpp 2/main.cpp", "T1.cpp 2/main.cpp"),
			("a.cpp=0 b.cpp=0 T1.cpp", "b.cpp MISSING"),
			("迷宫.cpp 未命名2.cpp=0", "迷宫.cpp MISSING"),
			("迷宫.cpp a.cpp", "迷宫.cpp UNMARKED"),
			("迷宫.cpp notes.txt 迷宫.exe", "迷宫.cpp MISSING"),
			("迷宫.docx", "UNMARKED MISSING"),
			("迷宫/迷宫.c 迷宫/test.c", "迷宫/迷宫.c MISSING"),
			("迷宫/迷宫.c 迷宫/订正.c", "迷宫/订正.c MISSING"),
			("迷宫.c 全排列.c 订正/main.c=0", "订正/main.c 全排列.c"),
			("T1.c=1 订正/T1.c", "MISSING 订正/T1.c"),
			("a.c=0 a(1).c b.c", "a(1).c UNMARKED"),
			("迷宫和全排列/a.c=1 迷宫和全排列/b.c=0", "迷宫和全排列/b.c 迷宫和全排列/a.c"),
			("迷宫和全排列.docx", "UNMARKED UNMARKED"),
			("T1.c=0 第二题.docx", "T1.c UNMARKED"),
			("T2.c=0 T2.exe IMG_2.jpg", "T2.c MISSING"),
			("T2.java", "MISSING UNMARKED"),
			("作业.docx", "UNMARKED UNMARKED"),
			("全排列.exe frog/maze.c", "MISSING UNMARKED"),
		] {
			assert_eq!(chosen(&[0, 1], files), expected, "{files}");
		}
	}

	#[test]
	fn with_one_problem_set_the_file_that_solves_it_is_marked() {
		assert_eq!(chosen(&[0], "T2.cpp=0 T1.cpp"), "T2.cpp");
		assert_eq!(chosen(&[0], "T1.cpp T2.cpp"), "T1.cpp");
		assert_eq!(chosen(&[0], "a.cpp"), "a.cpp");
	}

	#[test]
	fn a_tie_settles_nothing() {
		assert_eq!(best_fit(&[0, 1, 2], |problem| Ok([50, 50, 20][problem])), Ok(None));
		assert_eq!(best_fit(&[0, 1, 2], |problem| Ok([20, 20, 50][problem])), Ok(Some((2, 50))));
	}
}
