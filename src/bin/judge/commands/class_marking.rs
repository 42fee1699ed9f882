//! From the files of a class to its marks and first marks. Nothing is written here but the history.

use super::class_tables::ClassTables;
use crate::base::Result;
use crate::history::{former_names, Clues, FormerNames, History, Past, Record, Today, TodaysTyping, Tracks};
use crate::intake::roster::Member;
use crate::intake::{Class, Corrected, Decisions, Found, HandIn, Homework, Work};
use crate::marking::{self, placing, Examiner, Marks};
use crate::problems::{Assignment, Catalogue, ProblemId, Task, Turnout};

/// What the class is marked with.
pub struct ClassMarker<'a> {
	pub examiner: &'a dyn Examiner,
	pub catalogue: &'a Catalogue,
	pub roster: Option<&'a [Member]>,
	pub tables: &'a ClassTables<'a>,
	pub jobs: usize,
}

/// What was set, and what counts for it.
pub struct Settled {
	pub catalogue: Catalogue,
	pub assignment: Assignment,
	pub turnout: Turnout,
	placed: Decisions,
	pub work: Work,
}

pub struct MarkedClass {
	pub corrected: Corrected,
	pub settled: Settled,
	pub marks: Marks,
	pub record: Record,
}

impl ClassMarker<'_> {
	/// The history has already noted these files. `before_marking` may still stop the run.
	pub fn mark(
		&self,
		files: Vec<Found>,
		history: &mut History,
		before_marking: impl FnOnce(&Class) -> Result<()>,
	) -> Result<MarkedClass> {
		let ClassMarker { examiner, tables, jobs, .. } = *self;
		let former_names = FormerNames::of(history);
		let leavers = former_names.leavers(self.roster.unwrap_or_default());
		let propose = &|files| self.propose(files, &former_names, &leavers);
		let solves = &|program: &HandIn, problem| self.solves(program, problem);
		let tracks = Tracks::follow(history, &Clues { propose, solves, rows: &tables.typed_rows });
		let proposed = tracks.with_lineages(propose(files));
		let mut corrected = proposed.corrected(tables.files.as_ref(), &tables.earlier, self.catalogue)?;
		let typing = TodaysTyping { rows: &tables.typed_rows, earlier: &tables.earlier, catalogue: self.catalogue };
		let past = Past::of(history, tracks, &mut corrected, &typing);

		let class = &corrected.class;
		let settled = self.settle(class)?;
		let Settled { catalogue, assignment, placed, work, .. } = &settled;
		tables.check(&corrected, work, assignment)?;
		before_marking(class)?;
		// Only a score by hand needs them.
		if !class.scores.is_empty() {
			history.note_points(assignment)?;
		}
		tables.old_results().import_marks(history, class, work, catalogue)?;

		let marks = marking::mark_class(examiner, catalogue, class, work, assignment, jobs)?;
		let today = Today { examiner, catalogue, class, assignment, placed, work, marks: &marks, jobs };
		let mut record = Record::of(history, &past, &today)?;
		record.looks.extend(former_names::looks(&past, class, &tables.typed_rows));
		Ok(MarkedClass { corrected, settled, marks, record })
	}

	/// A former name holds for what was typed. In a path it stays a guess, since a newcomer may have taken the number.
	fn propose(&self, files: Vec<Found>, former_names: &FormerNames, leavers: &[String]) -> Class {
		let files = placing::with_texts_that_compile(files, self.examiner);
		let mut class = Class::by_paths(files, self.catalogue, self.roster).with_likely_pupils(leavers);
		for id in class.pupils.ids() {
			class.pupils[id].former_names = former_names.for_pupil(&class.pupils[id]);
		}
		class
	}

	/// What cannot be run shows nothing. The marking tells of that.
	fn solves(&self, program: &HandIn, problem: ProblemId) -> bool {
		let fit =
			program.language().and_then(|_| self.examiner.best_fit(self.catalogue, &program.source(), &[problem]).ok());
		fit.flatten().map_or(false, |fit| fit.problem == problem && fit.is_convincing())
	}

	fn settle(&self, class: &Class) -> Result<Settled> {
		let catalogue = self.catalogue.with_pairs_claimed(&class.turnout_by_name());
		let homework = Homework::of(class, &catalogue);
		let evident =
			homework.by_evidence(&placing::trial_runs(self.examiner, &homework, class.files.ids(), self.jobs)?);
		let turnout = class.turnout_by(&evident);
		let task = |(choice, standing)| Ok(Task { choice, standing, problem: self.examiner.open(&catalogue, choice)? });
		let assignment = Assignment { tasks: catalogue.settle(&turnout).into_iter().map(task).collect::<Result<_>>()? };
		let placed = homework.with_guesses(evident, &assignment.surely_set());
		let work = Work::choose(class, &placed, &assignment);
		Ok(Settled { catalogue, assignment, turnout, placed, work })
	}
}
