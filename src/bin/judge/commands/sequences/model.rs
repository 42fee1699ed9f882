//! A class as a person would keep track of it. It knows which file is which, and uses no code of the history's.

pub const PROBLEMS: [&str; 2] = ["maze", "permutations"];
pub const SKILLS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct SentProgram {
	/// No two have the same.
	pub serial: usize,
	pub problem: usize,
	/// What the data scores it by.
	pub skill: usize,
	/// The drop that first saw it, and its time then.
	pub seen: Option<(usize, u64)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum TypedProblem {
	#[default]
	Nothing,
	Dash,
	Problem(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct TypedCells {
	pub pupil: Option<usize>,
	pub problem: TypedProblem,
}

#[derive(Clone, Debug)]
pub struct SentFile {
	pub folder: usize,
	/// The problem in its name, if it has one.
	pub named: Option<usize>,
	/// The rest of its name.
	pub suffix: String,
	pub time: u64,
	/// `None` once it is deleted.
	pub program: Option<SentProgram>,
	pub first_drop: Option<usize>,
	pub typed: TypedCells,
	/// For each problem, the drop that first saw it typed since the cell was last seen empty.
	pub typed_since: [Option<usize>; 2],
	/// The pupils that were typed for it when a drop saw it overwritten.
	pub former_pupils: Vec<usize>,
}

#[derive(Default)]
pub struct ClassModel {
	pub files: Vec<SentFile>,
	/// For each drop, what each file held.
	drops: Vec<Vec<Option<SentProgram>>>,
}

/// A file, with what it held at some drop.
type Held<'a> = (&'a SentFile, SentProgram);

impl SentFile {
	/// An earlier version may be the work of a pupil whose name has been taken back.
	pub fn may_have_had_other_pupil(&self) -> bool {
		self.typed.pupil.is_none() && self.former_pupils.iter().any(|&pupil| pupil != self.folder)
	}
}

impl ClassModel {
	pub fn see(&mut self) {
		let drop = self.drops.len() + 1;
		for file in &mut self.files {
			if let Some(program) = &mut file.program {
				file.former_pupils
					.extend(file.typed.pupil.filter(|_| program.seen.is_none() && file.first_drop.is_some()));
				program.seen.get_or_insert((drop, file.time));
				file.first_drop.get_or_insert(drop);
			}
			match file.typed.problem {
				TypedProblem::Nothing => file.typed_since = [None; 2],
				TypedProblem::Dash => {}
				TypedProblem::Problem(problem) => file.typed_since[problem] = file.typed_since[problem].or(Some(drop)),
			}
		}
		self.drops.push(self.files.iter().map(|file| file.program).collect());
	}

	/// Whether a drop has seen it hold another program than it does now.
	pub fn was_overwritten(&self, file: usize) -> bool {
		self.drops.iter().filter_map(|drop| *drop.get(file)?).any(|held| Some(held) != self.files[file].program)
	}

	pub fn latest(&self, pupil: usize, problem: usize) -> Option<SentProgram> {
		that_counts(&self.versions(self.drops.last()?, pupil, problem)).map(|(_, program)| program)
	}

	/// What counted just before the first new version came.
	pub fn first(&self, pupil: usize, problem: usize) -> Option<SentProgram> {
		let (mut first, mut known) = (None, Vec::new());
		for drop in &self.drops {
			let versions = self.versions(drop, pupil, problem);
			if first.is_some() && versions.iter().any(|(_, program)| !known.contains(&program.serial)) {
				break;
			}
			known.extend(versions.iter().map(|(_, program)| program.serial));
			first = that_counts(&versions).map(|(_, program)| program).or(first);
		}
		first
	}

	/// Of all that ever counted, that which came last, and then the first if nothing counts now. Only those that have gone.
	pub fn withdrawn(&self, pupil: usize, problem: usize) -> Vec<Held<'_>> {
		let counted = || self.drops.iter().filter_map(|drop| that_counts(&self.versions(drop, pupil, problem)));
		let newest = counted().max_by_key(|(_, program)| drop_of(program));
		let first = self.first(pupil, problem).filter(|_| self.latest(pupil, problem).is_none());
		let held = newest.into_iter().chain(counted().find(|(_, program)| Some(*program) == first));
		held.filter(|(file, program)| file.program != Some(*program)).collect()
	}

	/// The file that counts, if it was overwritten with another problem's program after its problem was typed.
	pub fn mistyped(&self, pupil: usize, problem: usize) -> Option<&SentFile> {
		let (file, program) = that_counts(&self.versions(self.drops.last()?, pupil, problem))?;
		let is_typed = file.typed.problem == TypedProblem::Problem(problem);
		(is_typed && program.problem != problem && !was_there(file, problem, &program)).then_some(file)
	}

	fn versions(&self, drop: &[Option<SentProgram>], pupil: usize, problem: usize) -> Vec<Held<'_>> {
		let is_for_it = |(file, program): &Held| {
			let own_problem = match file.typed.problem {
				TypedProblem::Nothing => Some(file.named.unwrap_or(program.problem)),
				TypedProblem::Dash => None,
				TypedProblem::Problem(typed) => Some(typed),
			};
			file.typed.pupil.unwrap_or(file.folder) == pupil && own_problem == Some(problem)
		};
		self.files.iter().zip(drop).filter_map(|(file, program)| Some((file, (*program)?))).filter(is_for_it).collect()
	}
}

fn drop_of(program: &SentProgram) -> usize {
	program.seen.unwrap().0
}

/// Whether the teacher could have seen it, when they typed that problem for this file.
fn was_there(typed: &SentFile, problem: usize, program: &SentProgram) -> bool {
	drop_of(program) < typed.typed_since[problem].unwrap() || Some(drop_of(program)) <= typed.first_drop
}

/// As the manual says: a typed file beats what was there to choose from; then a name wins, and then the newest.
fn that_counts<'a>(versions: &[Held<'a>]) -> Option<Held<'a>> {
	let typed = versions.iter().find_map(|&(file, program)| match file.typed.problem {
		TypedProblem::Problem(problem) => Some((file, program, problem)),
		_ => None,
	});
	let is_open = |(_, other): &&Held| match typed {
		Some((file, program, problem)) if program != *other => {
			!was_there(file, problem, other) && drop_of(other) >= drop_of(&program)
		}
		_ => true,
	};
	let merit = |(file, program): &&Held| match file.typed.problem {
		TypedProblem::Problem(problem) if file.named != Some(problem) => (0, program.seen),
		_ => (1 + usize::from(file.named.is_some()), program.seen),
	};
	versions.iter().filter(is_open).max_by_key(merit).copied()
}
