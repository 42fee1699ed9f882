//! Finds, in each path, the one name that is the pupil's.
//!
//! That is the topmost name, except that a folder is looked through in four cases:
//!
//! 1. Its name is only a problem or an occasion (`迷宫`, `补交`), and what it holds has names.
//! 2. It is called a class or a group (`初一3班`).
//! 3. It is the only folder, and holds several names.
//! 4. It and every folder beside it hold only named work, with more than two names for each folder.

use super::parsed_path::{InnerName, ParsedPath};
use super::reading::{Reading, Role};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Default)]
pub struct Owner {
	/// Of the name that is the pupil's.
	pub depth: usize,
	/// The depths of the folders above it that set some pupils apart from others.
	pub groups: Vec<usize>,
}

struct Folder<'a> {
	name: &'a Reading,
	depth: usize,
	members: Vec<usize>,
	/// For each piece of work inside, its first name besides the folder's.
	work: Vec<Option<InnerName>>,
}

/// One for each path.
pub fn owners(paths: &[ParsedPath]) -> Vec<Owner> {
	let mut owners = vec![Owner::default(); paths.len()];
	read_level(paths, (0..paths.len()).collect(), &Owner::default(), &mut owners);
	owners
}

fn read_level(paths: &[ParsedPath], members: Vec<usize>, level: &Owner, owners: &mut [Owner]) {
	let folders = folders(paths, members.clone(), level, owners);
	let is_loose_work = |&at: &usize| {
		let (path, depth) = (&paths[at], owners[at].depth);
		path.is_work() && path.is_file_at(depth) && path.names[depth].has(Role::Name)
	};
	let with_work: Vec<_> = folders.iter().filter(|folder| !folder.work.is_empty()).collect();
	let is_alone = with_work.len() == 1 && !members.iter().any(is_loose_work);
	let is_pupils = |name: &InnerName| name.leads && !name.is_slight;
	let names = BTreeSet::from_iter(with_work.iter().flat_map(|folder| folder.names(is_pupils)));
	let are_groups =
		names.len() > 2 * with_work.len() && with_work.iter().all(|folder| folder.own_work(is_pupils) == 0);
	for folder in folders.iter().filter(|folder| !folder.members.is_empty()) {
		let has_work = !folder.work.is_empty();
		if folder.is_called_a_group() || has_work && (are_groups || is_alone && folder.wraps_a_class(paths)) {
			let groups = level.groups.iter().copied().chain((!is_alone).then_some(folder.depth)).collect();
			read_level(paths, folder.members.clone(), &Owner { depth: folder.depth + 1, groups }, owners);
		}
	}
}

/// Gives each path its name at this level, looking through the folders that name nobody. Returns the other folders.
fn folders<'a>(paths: &'a [ParsedPath], members: Vec<usize>, level: &Owner, owners: &mut [Owner]) -> Vec<Folder<'a>> {
	let (mut by_name, depth) = (BTreeMap::<&str, Vec<usize>>::new(), level.depth);
	for at in members.into_iter().filter(|&at| depth < paths[at].names.len()) {
		owners[at] = level.clone();
		if !paths[at].is_file_at(depth) {
			by_name.entry(&paths[at].names[depth].text).or_default().push(at);
		}
	}
	let all: Vec<_> = by_name.into_values().map(|members| Folder::new(paths, members, depth)).collect();
	// Beside `1011/`, the folder `1010/` is a pupil and no problem.
	let is_number = |folder: &Folder| folder.name.text.parse::<u64>().is_ok();
	let are_numbered = all.iter().any(|folder| is_number(folder) && folder.name.has(Role::Name));
	let look = |folder: Folder<'a>| match folder.names_nobody() && !(are_numbered && is_number(&folder)) {
		true => folders(paths, folder.members, &Owner { depth: depth + 1, ..level.clone() }, owners),
		false => vec![folder],
	};
	all.into_iter().flat_map(look).collect()
}

impl<'a> Folder<'a> {
	fn new(paths: &'a [ParsedPath], members: Vec<usize>, depth: usize) -> Folder<'a> {
		let work = members.iter().map(|&at| &paths[at]).filter(|path| path.is_work());
		let work = work.map(|path| path.inner_names(depth).next()).collect();
		Folder { name: &paths[members[0]].names[depth], depth, members, work }
	}

	fn names(&self, counts: impl Fn(&InnerName) -> bool) -> BTreeSet<&str> {
		self.work.iter().flatten().filter(|name| counts(name)).map(|name| name.key.as_str()).collect()
	}

	/// The work that has no such name.
	fn own_work(&self, counts: impl Fn(&InnerName) -> bool) -> usize {
		self.work.iter().filter(|name| !name.as_ref().map_or(false, &counts)).count()
	}

	/// A word such as `test` or `knight` may be a pupil's login, so there the named work must be the greater part.
	fn names_nobody(&self) -> bool {
		let is_for_a_problem = self.name.problem().is_some() || self.name.ordinal.is_some();
		let counts = |name: &InnerName| is_for_a_problem || !name.is_slight || name.is_folder || name.leads;
		let own_work = if self.name.text.is_ascii() { self.own_work(counts) } else { 0 };
		let holds_names = self.work.is_empty() || self.names(counts).len() > own_work;
		!self.name.words.is_empty() && self.name.pieces().is_empty() && holds_names
	}

	fn is_called_a_group(&self) -> bool {
		let last = self.name.words.len().saturating_sub(1);
		let ends_so = self.name.is_among(last, "班组") && self.name.roles[last] == Role::Name;
		(ends_so || self.name.has(Role::Group) && !self.name.has(Role::Name)) && !self.names(|_| true).is_empty()
	}

	/// What all paths share is not a pupil, unless the class is one pupil.
	fn wraps_a_class(&self, paths: &[ParsedPath]) -> bool {
		let work: Vec<_> = self.members.iter().copied().filter(|&at| paths[at].is_work()).collect();
		let next = |at: usize| paths[at].names.get(self.depth + 1).filter(|_| !paths[at].is_file_at(self.depth + 1));
		let is_same =
			|&at: &usize| matches!((next(at), next(work[0])), (Some(one), Some(other)) if one.text == other.text);
		if work.iter().all(is_same) {
			return Folder::new(paths, work, self.depth + 1).wraps_a_class(paths);
		}
		let is_sure =
			|name: &InnerName| name.is_folder && (name.leads || !name.is_slight) || name.leads && !name.is_slight;
		let is_chinese = |name: &InnerName| !name.key.is_ascii();
		let has_only_chinese_names = self.own_work(is_chinese) == 0 && self.names(is_chinese).len() > 1;
		has_only_chinese_names || self.names(is_sure).len() > self.own_work(is_sure).max(1)
	}
}
