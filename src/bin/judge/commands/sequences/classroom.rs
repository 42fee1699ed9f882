//! Drops a class on the real tables and history, with an examiner that needs no compiler.

use super::model::{PROBLEMS, SKILLS};
use crate::base::scratch::Scratch;
use crate::base::{csv, text, Result};
use crate::commands::class_marking::{ClassMarker, MarkedClass};
use crate::commands::class_tables::ClassTables;
use crate::commands::options::{self, Options};
use crate::history::basis::Snapshot;
use crate::intake::roster::Member;
use crate::intake::{Fit, Found};
use crate::marking::{Cell, Examiner};
use crate::model::look::Look;
use crate::model::score::Score;
use crate::model::source::{Language, Source};
use crate::model::verdict::{Mark, Verdict};
use crate::problems::{Catalogue, Choice, Problem, ProblemId};
use crate::report::gradebook::Gradebook;
use std::ffi::OsString;
use std::sync::Arc;

pub const FILES: &str = "files.csv";
pub const RECORD: &str = "record.csv";
pub const HISTORY: &str = "record.history";

/// A source is the number of its problem, that of its skill, and anything.
pub struct TableOfScores {
	pub percents: [[u32; SKILLS]; 2],
	pub points: [u32; 2],
}

pub struct Classroom {
	folder: Scratch,
	options: Options,
	catalogue: Catalogue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
	ToTheEnd,
	/// It is stopped before any marking.
	ToTheHistory,
}

fn digit(source: &Source, at: usize) -> usize {
	usize::from(source.text.as_bytes()[at] - b'0')
}

fn number_of(problem: &str) -> usize {
	PROBLEMS.iter().position(|name| *name == problem).unwrap_or(0)
}

impl TableOfScores {
	pub fn score(&self, problem: usize, skill: usize) -> Score {
		Score::nearest(f64::from(self.percents[problem][skill] * self.points[problem]) / 100.0)
	}
}

impl Examiner for TableOfScores {
	fn require(&self, _: Language) -> Result<()> {
		Ok(())
	}

	fn is_program(&self, _: &Source) -> bool {
		false
	}

	fn open(&self, catalogue: &Catalogue, choice: Choice) -> Result<Arc<Problem>> {
		let mut problem = Problem::without_cases();
		problem.name = catalogue.listings[choice.id].name.clone();
		problem.settings.points = Score::whole(self.points[number_of(&problem.name)]);
		Ok(Arc::new(problem))
	}

	fn best_fit(&self, catalogue: &Catalogue, source: &Source, _: &[ProblemId]) -> Result<Option<Fit>> {
		Ok(Some(Fit { problem: catalogue.chosen[digit(source, 0)].id, percent: 100 }))
	}

	fn mark_one(&self, source: Source, problem: &Problem) -> Result<Cell> {
		let score = self.score(number_of(&problem.name), digit(&source, 1));
		Ok(Cell::of(Mark { score, ..Mark::nothing(Verdict::WrongAnswer) }))
	}
}

impl Classroom {
	pub fn new() -> Classroom {
		let folder = Scratch::root().unwrap();
		let words = [
			"class",
			"class",
			"--lang",
			"en",
			"--problem",
			PROBLEMS[0],
			"--problem",
			PROBLEMS[1],
			"--problem",
			"frog_maze",
		];
		let mut arguments: Vec<OsString> = words.map(OsString::from).into();
		arguments.extend([
			"--files".into(),
			folder.path().join(FILES).into(),
			"--record".into(),
			folder.path().join(RECORD).into(),
		]);
		let options = options::parse(arguments).unwrap();
		Classroom { folder, catalogue: Catalogue::read(&options.problems, None).unwrap(), options }
	}

	pub fn start_again(&self) {
		self.folder.empty().unwrap();
	}

	/// The same steps as in `class::mark`, up to the saving of the tables. Gives the items about versions.
	pub fn drop_class(
		&self,
		files: Vec<Found>,
		roster: Option<&[Member]>,
		examiner: &TableOfScores,
		extent: Extent,
	) -> Result<Vec<Look>> {
		let (tables, mut looks) = (&ClassTables::open(&self.options)?, Vec::new());
		let mut history = tables.history_with(&files, roster, &mut looks)?;
		if extent == Extent::ToTheHistory {
			return Ok(looks);
		}
		let class_marker = ClassMarker { examiner, catalogue: &self.catalogue, roster, tables, jobs: 1 };
		let MarkedClass { corrected, settled, marks, record } = &class_marker.mark(files, &mut history, |_| Ok(()))?;
		let (class, catalogue, assignment, work) =
			(&corrected.class, &settled.catalogue, &settled.assignment, &settled.work);
		let doubts = &work.doubts(class, assignment);
		tables.save(
			&Gradebook { name: "class", class, catalogue, assignment, work, doubts, marks, record },
			corrected,
			&[],
		)?;
		tables.note_marking(&mut history, &Snapshot::default(), None)?;
		Ok([looks, record.looks.clone()].concat())
	}

	pub fn read(&self, name: &str) -> Vec<u8> {
		std::fs::read(self.folder.path().join(name)).unwrap_or_default()
	}

	pub fn write(&self, name: &str, content: &[u8]) {
		self.folder.write(name, content).unwrap();
	}

	/// With the header first, and each cell as a spreadsheet shows it.
	pub fn table(&self, name: &str) -> Vec<Vec<String>> {
		let rows = csv::parse(text::clean(&self.read(name)).trim_end(), ',').unwrap();
		rows.into_iter().map(|row| row.cells.iter().map(|cell| csv::unguarded(cell).to_string()).collect()).collect()
	}

	pub fn save_table(&self, name: &str, rows: &[Vec<String>]) {
		self.write(name, csv::file(rows).as_bytes());
	}
}
