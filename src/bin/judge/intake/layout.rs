//! Finds, in each path, the one name that is the pupil's.
//!
//! That is the topmost name, except that a folder is looked through if it is named only for a problem or an occasion
//! (`迷宫`, `补交`), or if it holds several pupils (`初一3班`).

use super::reading::{Piece, Reading, Role};
use super::trail::{Kind, Trail};
use super::words::Script;
use std::collections::{BTreeMap, BTreeSet};

/// More files of unknown purpose than this are not one pupil's homework.
const MOST_PROGRAMS: usize = 6;

#[derive(Clone, Debug)]
pub struct Owner {
	/// Of the name that is the pupil's.
	pub depth: usize,
	/// The depths of the folders above it that set some pupils apart from others.
	pub groups: Vec<usize>,
}

pub struct Layout {
	/// One for each trail.
	pub owners: Vec<Option<Owner>>,
	/// Folders that only their content shows to hold several pupils: a trail, and a depth in it.
	pub shared_folders: Vec<(usize, usize)>,
}

struct Folder<'a> {
	name: &'a Reading,
	depth: usize,
	trails: Vec<usize>,
	/// For each piece of work inside, the name that it bears besides the folder's.
	inner: Vec<Option<InnerName>>,
}

struct InnerName {
	key: String,
	task: Task,
	is_slight: bool,
	is_numeric: bool,
	is_folder: bool,
	/// As in `X_maze` and `X/maze`. What follows a problem is as often a remark as a name.
	leads: bool,
	/// As in `X_maze` and `X/maze`, but not in `小老鼠迷宫`, which may all be the title.
	leads_apart: bool,
	/// As in `迷宫/X`.
	is_under_a_problem: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
	Problem(usize),
	Ordinal(usize),
	Unknown,
}

pub fn of(trails: &[Trail]) -> Layout {
	let mut layout = Layout { owners: vec![None; trails.len()], shared_folders: Vec::new() };
	layout.read_level(trails, (0..trails.len()).collect(), 0, &[]);
	layout
}

impl Layout {
	pub fn depth(&self, trail: usize) -> usize {
		self.owners[trail].as_ref().map_or(0, |owner| owner.depth)
	}

	fn read_level(&mut self, trails: &[Trail], members: Vec<usize>, depth: usize, groups: &[usize]) {
		let (mut folders, mut files) = (Vec::new(), Vec::new());
		gather(trails, members, depth, &mut folders, &mut files);
		for &(trail, depth) in &files {
			self.owners[trail] = Some(Owner { depth, groups: groups.to_vec() });
		}
		let is_named_work =
			|&(trail, depth): &(usize, usize)| trails[trail].is_work() && trails[trail].names[depth].has(Role::Name);
		let has_work = |folder: &&Folder| folder.trails.iter().any(|&trail| trails[trail].is_work());
		let is_alone = folders.iter().filter(has_work).count() == 1 && !files.iter().any(is_named_work);
		let level = Level::of(&folders);
		for folder in &folders {
			let is_wrapper = is_alone && has_work(&folder) && folder.wraps_a_class(trails);
			if is_wrapper || folder.is_called_a_group() || level.shows_a_group(folder) {
				if !folder.is_called_a_group() {
					self.shared_folders.push((folder.trails[0], folder.depth));
				}
				let groups = if is_alone { groups.to_vec() } else { [groups, &[folder.depth]].concat() };
				self.read_level(trails, folder.trails.clone(), folder.depth + 1, &groups);
			} else {
				for &trail in &folder.trails {
					self.owners[trail] = Some(Owner { depth: folder.depth, groups: groups.to_vec() });
				}
			}
		}
	}
}

/// The folders and loose files of one level, looking through folders that name nobody.
fn gather<'a>(
	trails: &'a [Trail],
	members: Vec<usize>,
	depth: usize,
	folders: &mut Vec<Folder<'a>>,
	files: &mut Vec<(usize, usize)>,
) {
	let mut by_name = BTreeMap::<&str, Vec<usize>>::new();
	for trail in members.into_iter().filter(|&trail| depth < trails[trail].names.len()) {
		if trails[trail].is_file_at(depth) {
			files.push((trail, depth));
		} else {
			by_name.entry(&trails[trail].names[depth].text).or_default().push(trail);
		}
	}
	let is_number = |name: &Reading| matches!(&name.words[..], [word] if word.script == Script::Digits);
	let names = by_name.values().map(|members| &trails[members[0]].names[depth]);
	let is_numbered = names.filter(|name| name.has(Role::Name)).any(is_number);
	for members in by_name.into_values() {
		let folder = Folder::new(trails, members, depth);
		let names_nobody = !folder.name.words.is_empty()
			&& folder.name.pieces().is_empty()
			&& !(is_numbered && is_number(folder.name));
		if names_nobody && folder.holds_names() {
			gather(trails, folder.trails, depth + 1, folders, files);
		} else if !names_nobody || folder.trails.iter().any(|&trail| trails[trail].is_work()) {
			folders.push(folder);
		}
	}
}

impl<'a> Folder<'a> {
	fn new(trails: &'a [Trail], members: Vec<usize>, depth: usize) -> Folder<'a> {
		let inside = || members.iter().map(|&trail| &trails[trail]).filter(|trail| trail.names.len() > depth + 1);
		let has_work = inside().any(Trail::is_work);
		let counts = |trail: &&Trail| if has_work { trail.is_work() } else { trail.kind != Kind::Product };
		let inner = inside().filter(counts).map(|trail| InnerName::of(trail, depth)).collect();
		Folder { name: &trails[members[0]].names[depth], depth, trails: members, inner }
	}

	fn names(&self, counts: impl Fn(&InnerName) -> bool) -> BTreeSet<&str> {
		self.inner.iter().flatten().filter(|name| counts(name)).map(|name| name.key.as_str()).collect()
	}

	/// Work that bears no name is the folder's own, which suggests that the folder is a pupil.
	fn has_own_work(&self) -> bool {
		self.inner.iter().any(|name| name.as_ref().map_or(true, |name| name.is_slight && !name.leads))
	}

	fn holds_names(&self) -> bool {
		let is_for_a_problem = self.name.problem().is_some() || self.name.ordinal.is_some();
		let slight = self.names(|name| name.is_slight).len();
		let all_count = is_for_a_problem || slight > MOST_PROGRAMS;
		match self
			.names(|name| all_count || !name.is_slight || name.leads || name.is_folder || name.is_under_a_problem)
			.len()
		{
			0 => false,
			1 => self.inner.iter().all(Option::is_some),
			_ => true,
		}
	}

	fn is_called_a_group(&self) -> bool {
		let last = self.name.words.len().saturating_sub(1);
		let ends_so = self.name.is_among(last, "班组") && self.name.roles[last] == Role::Name;
		(ends_so || self.name.has(Role::Group) && !self.name.has(Role::Name)) && !self.names(|_| true).is_empty()
	}

	/// The most names that lay claim to one problem.
	fn rivals(&self, counts: impl Fn(&InnerName) -> bool) -> BTreeSet<&str> {
		let mut by_task = BTreeMap::<Task, BTreeSet<&str>>::new();
		for name in self.inner.iter().flatten().filter(|name| counts(name)) {
			if !name.is_slight || name.leads || name.task == Task::Unknown {
				by_task.entry(name.task).or_default().insert(&name.key);
			}
		}
		let fewest =
			|task: Task| if task == Task::Unknown { MOST_PROGRAMS + 1 } else { 2 + usize::from(self.has_own_work()) };
		by_task
			.into_iter()
			.filter(|(task, names)| names.len() >= fewest(*task))
			.map(|(_, names)| names)
			.max_by_key(BTreeSet::len)
			.unwrap_or_default()
	}

	/// Two or more Chinese names of folders, or of files that tell no problem, whatever work they are on.
	fn chinese_names(&self) -> BTreeSet<&str> {
		let names = self.names(|name| name.is_chinese() && (name.is_folder || name.task == Task::Unknown));
		Some(names).filter(|names| names.len() > 1 && !self.has_own_work()).unwrap_or_default()
	}

	/// For the only folder there is: what all paths share is not a pupil, unless the class is one pupil.
	fn wraps_a_class(&self, trails: &[Trail]) -> bool {
		let work: Vec<usize> = self.trails.iter().copied().filter(|&trail| trails[trail].is_work()).collect();
		let next = |trail: usize| {
			trails[trail]
				.names
				.get(self.depth + 1)
				.filter(|_| !trails[trail].is_file_at(self.depth + 1))
				.map(|name| &name.text)
		};
		if work.iter().all(|&trail| next(trail).is_some() && next(trail) == next(work[0]))
			&& Folder::new(trails, work, self.depth + 1).wraps_a_class(trails)
		{
			return true;
		}
		// Beneath a Chinese name, `qpl.cpp` is a problem in pinyin.
		let is_pinyin = |name: &InnerName| {
			!self.name.text.is_ascii() && !name.is_folder && name.key.bytes().all(|byte| byte.is_ascii_lowercase())
		};
		let names =
			self.names(|name| !name.is_slight && (name.leads || name.task == Task::Unknown && !is_pinyin(name)));
		names.len() >= 2 + usize::from(self.has_own_work()) || !self.rivals(|_| true).is_empty()
	}
}

/// What the folders that stand side by side show of each other.
struct Level<'a> {
	are_groups: bool,
	/// In how many folders each inner name is seen. What recurs is a habit of the class, and not a pupil.
	recurrences: BTreeMap<&'a str, usize>,
}

impl<'a> Level<'a> {
	fn of(folders: &'a [Folder]) -> Level<'a> {
		let mut recurrences = BTreeMap::new();
		folders
			.iter()
			.flat_map(|folder| folder.names(|_| true))
			.for_each(|name| *recurrences.entry(name).or_default() += 1);
		// Pupils outnumber their groups, while versions do not outnumber their pupils.
		let against: usize = folders.iter().map(|folder| 1 + usize::from(folder.has_own_work())).sum();
		let rivals = |counts: fn(&InnerName) -> bool| {
			folders.iter().flat_map(|folder| folder.rivals(counts)).collect::<BTreeSet<_>>().len()
		};
		let chinese: BTreeSet<&str> = folders.iter().flat_map(Folder::chinese_names).collect();
		let are_groups = chinese.len() >= against
			|| rivals(InnerName::is_wordy) >= against
			|| rivals(InnerName::could_be_a_pupil) > against;
		Level { are_groups, recurrences }
	}

	fn shows_a_group(&self, folder: &Folder) -> bool {
		if self.are_groups {
			let has_only_names =
				!folder.has_own_work() && !folder.names(|name| name.leads || !name.key.is_ascii()).is_empty();
			return has_only_names || !folder.rivals(InnerName::could_be_a_pupil).is_empty();
		}
		let is_new = |name: &InnerName| name.leads && !name.is_slight && self.recurrences[name.key.as_str()] == 1;
		let rivals = folder.rivals(|name| is_new(name) && name.is_wordy());
		let chinese = folder.names(|name| is_new(name) && name.leads_apart && name.is_chinese());
		rivals.len() > 2
			|| rivals.iter().any(|name| !name.is_ascii())
			|| folder.rivals(is_new).len() > 3
			|| chinese.len() > 1 && !folder.has_own_work()
	}
}

impl InnerName {
	fn of(trail: &Trail, folder: usize) -> Option<InnerName> {
		let (depth, pieces) = names_below(trail, folder).next()?;
		let name = &trail.names[depth];
		let ordinal = trail.names[folder + 1..].iter().rev().find_map(|name| name.ordinal);
		let task =
			trail.problem_from(folder + 1).map(Task::Problem).or(ordinal.map(Task::Ordinal)).unwrap_or(Task::Unknown);
		let is_slight = matches!(&pieces[..], [piece] if piece.is_slight());
		let precedes =
			name.mentions.first().map_or(name.ordinal.is_some(), |mention| pieces[0].words.start < mention.words.start);
		let below = &trail.names[depth + 1..];
		let leads = precedes || below.iter().any(|name| name.problem().is_some() || name.ordinal.is_some());
		let runs_on = name.words.get(pieces[0].words.end).map_or(false, |next| next.is_glued);
		Some(InnerName {
			key: pieces.iter().map(|piece| piece.key.as_str()).collect::<Vec<_>>().join(" "),
			task,
			is_slight,
			is_numeric: pieces.iter().all(|piece| piece.script == Script::Digits),
			is_folder: !trail.is_file_at(depth),
			leads,
			leads_apart: leads && !runs_on,
			is_under_a_problem: trail.names[folder + 1..depth].iter().any(|name| name.problem().is_some()),
		})
	}

	fn is_chinese(&self) -> bool {
		(2..=3).contains(&self.key.chars().filter(|letter| letter.len_utf8() == 3).count())
	}

	fn is_wordy(&self) -> bool {
		!self.is_slight && !self.is_numeric
	}

	/// A number in a file's name is more often a date, or a judge's count of submissions.
	fn could_be_a_pupil(&self) -> bool {
		self.is_wordy() || self.is_folder
	}
}

/// What stands before the problem beneath a folder, if that could be a pupil's name.
pub fn leading_name(trail: &Trail, folder: usize) -> Option<String> {
	InnerName::of(trail, folder).filter(|name| name.leads_apart && name.is_wordy()).map(|name| name.key)
}

/// The names beneath a folder that say more than the folder does, each with its depth.
pub fn names_below(trail: &Trail, folder: usize) -> impl Iterator<Item = (usize, Vec<Piece>)> + '_ {
	let known: Vec<String> = trail.names[folder].pieces().into_iter().map(|piece| piece.key).collect();
	trail.names.iter().enumerate().skip(folder + 1).filter_map(move |(depth, name)| {
		let mut pieces = name.pieces();
		pieces.retain(|piece| piece.role == Role::Name && !known.contains(&piece.key));
		(!pieces.is_empty()).then_some((depth, pieces))
	})
}
