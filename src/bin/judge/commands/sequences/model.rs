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
}

#[derive(Default)]
pub struct ClassModel {
	pub files: Vec<SentFile>,
	/// For each drop, what each file held.
	drops: Vec<Vec<Option<SentProgram>>>,
}

/// A file, with what it held at some drop.
type Held<'a> = (&'a SentFile, SentProgram);

impl ClassModel {
	pub fn see(&mut self) {
		let drop = self.drops.len() + 1;
		for file in &mut self.files {
			if let Some(program) = &mut file.program {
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

	pub fn latest(&self, pupil: usize, problem: usize) -> Option<SentProgram> {
		that_counts(&self.versions(self.drops.last()?, pupil, problem))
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
			first = that_counts(&versions).or(first);
		}
		first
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

/// As the manual says: a typed file beats what was there to choose from; then a name wins, and then the newest.
fn that_counts(versions: &[Held]) -> Option<SentProgram> {
	let drop_of = |program: &SentProgram| program.seen.unwrap().0;
	let typed = versions.iter().find_map(|&(file, program)| match file.typed.problem {
		TypedProblem::Problem(problem) => Some((file, program, problem)),
		_ => None,
	});
	let is_open = |(_, other): &&Held| match typed {
		Some((file, program, problem)) if program != *other => {
			let was_there =
				drop_of(other) < file.typed_since[problem].unwrap() || Some(drop_of(other)) <= file.first_drop;
			!was_there && drop_of(other) >= drop_of(&program)
		}
		_ => true,
	};
	let merit = |(file, program): &&Held| match file.typed.problem {
		TypedProblem::Problem(problem) if file.named != Some(problem) => (0, program.seen),
		_ => (1 + usize::from(file.named.is_some()), program.seen),
	};
	versions.iter().filter(is_open).max_by_key(merit).map(|&(_, program)| program)
}
