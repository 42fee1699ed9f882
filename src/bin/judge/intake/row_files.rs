//! Finds the file that each row of the table of files is about. It may have been renamed since the row was saved.

use super::{Class, FileId, HandIn, TypedRow};
use crate::base::table::Lookup;
use std::collections::{HashMap, HashSet};

struct RowMatcher<'a> {
	class: &'a Class,
	by_path: Lookup<FileId>,
	/// Every file that has ever had the path.
	by_other_path: Lookup<Vec<FileId>>,
	by_version: HashMap<String, Vec<FileId>>,
	senders: HashSet<&'a str>,
}

/// By the rows' numbers.
pub(super) fn of(class: &Class, rows: &[TypedRow]) -> HashMap<usize, FileId> {
	let matcher = RowMatcher::new(class);
	let mut files: HashMap<usize, FileId> =
		rows.iter().filter_map(|row| Some((row.number, matcher.with_path_in_use(row)?))).collect();
	let listed: HashSet<FileId> = files.values().copied().collect();
	for row in rows.iter().filter(|row| row.has_typing() || !row.checked.0.is_empty()) {
		if !files.contains_key(&row.number) {
			files.extend(matcher.renamed(row, &listed).map(|id| (row.number, id)));
		}
	}
	files
}

impl<'a> RowMatcher<'a> {
	fn new(class: &'a Class) -> RowMatcher<'a> {
		let (mut by_other_path, mut by_version) = (Lookup::<Vec<_>>::default(), HashMap::<_, Vec<_>>::new());
		for (id, hand_in) in class.files.entries() {
			for path in &hand_in.lineage.paths {
				by_other_path.or_default(path).push(id);
			}
			by_version.entry(hand_in.file.short_fingerprint()).or_default().push(id);
		}
		by_version.remove("");
		let by_path = class.files.entries().map(|(id, it)| (it.file.shown().trim().to_string(), id)).collect();
		let senders = class.files.iter().filter_map(|hand_in| hand_in.sender.as_deref()).collect();
		RowMatcher { class, by_path, by_other_path, by_version, senders }
	}

	/// The files that have had the row's path and its version. A row that the teacher added has no version.
	fn earlier_holders<'b>(&'b self, row: &'b TypedRow) -> impl Iterator<Item = FileId> + 'b {
		let holders = self.by_other_path.find(&row.file).into_iter().flatten();
		holders.copied().filter(|&id| row.fingerprint.is_empty() || self.has_had_version(id, row))
	}

	fn has_had_version(&self, id: FileId, row: &TypedRow) -> bool {
		self.class.files[id].lineage.versions.contains(&row.fingerprint)
	}

	/// The file at its path, unless that was renamed to take the place of the row's own.
	fn with_path_in_use(&self, row: &TypedRow) -> Option<FileId> {
		let holder = *self.by_path.find(&row.file)?;
		let was_renamed = self.class.files[holder].lineage.paths.len() > 1;
		self.earlier_holders(row).max_by_key(|&id| id == holder).or((!was_renamed).then_some(holder))
	}

	/// For a row whose file has left its path. The `listed` files have rows of their own.
	fn renamed(&self, row: &TypedRow, listed: &HashSet<FileId>) -> Option<FileId> {
		let followed = self.earlier_holders(row).filter(|id| !listed.contains(id)).last();
		// Its whole folder was renamed.
		if followed.is_some() && !self.senders.contains(row.sender.as_str()) {
			return followed;
		}
		let alike = followed
			.as_ref()
			.map(std::slice::from_ref)
			.or_else(|| self.by_version.get(&row.fingerprint).map(Vec::as_slice))?;
		let is_it = |id: &&FileId| !listed.contains(id) && self.may_be_renamed(&self.class.files[**id], row);
		match alike.iter().filter(is_it).collect::<Vec<_>>()[..] {
			[&only] => Some(only),
			_ => None,
		}
	}

	/// A classmate's copy has the same content too.
	fn may_be_renamed(&self, hand_in: &HandIn, row: &TypedRow) -> bool {
		let has_same_pupil = hand_in.pupil.map_or(true, |pupil| self.class.name_to_type(pupil) == row.used_pupil);
		has_same_pupil || hand_in.sender.as_ref() == Some(&row.sender)
	}
}
