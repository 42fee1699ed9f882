//! What a path says that sets one file apart from the others on its row.

use super::layout;
use super::reading::{Reading, Role};
use super::roster::Member;
use super::trail::Trail;
use super::words::{self, Script};

/// Where tools put sources of their own.
const BUILD_FOLDERS: [&str; 5] = ["build", "debug", "release", "target", "tests"];

pub struct Version {
	pub revision: i32,
	/// A word such as `订正` says that it replaces something.
	pub is_correction: bool,
	pub is_in_build_folder: bool,
	/// The file's own name tells a problem, and not only its folder's.
	pub is_titled: bool,
	/// What `T1`, `T1 (2)` and `订正T1` have in common.
	pub first_word: String,
	/// What the path says besides the pupil and the problem: a remark, or perhaps another pupil.
	pub remark: String,
	/// The part of the path that should be the same in all of one pupil's work: a class, or a name before the problem.
	pub bearer: String,
}

impl Version {
	/// `owner` is the depth of the pupil's name in the trail.
	pub fn of(trail: &Trail, owner: usize, member: Option<&Member>) -> Version {
		let file = &trail.names[trail.names.len() - 1];
		let is_build_folder = |name: &Reading| BUILD_FOLDERS.contains(&name.text.to_lowercase().as_str());
		let first_word = file.words.iter().zip(&file.roles).find(|(_, role)| **role != Role::Filler);
		Version {
			revision: trail.names.iter().map(|name| name.revision).sum(),
			is_correction: trail.names.iter().any(|name| name.is_correction),
			is_in_build_folder: trail.names[owner + 1..].iter().rev().skip(1).any(is_build_folder),
			is_titled: file.problem().is_some(),
			first_word: first_word.map_or_else(String::new, |(word, _)| word.folded.clone()),
			remark: remark(trail, owner, member),
			bearer: match member {
				Some(_) => groups(trail),
				None => layout::leading_name(trail, owner).unwrap_or_default(),
			},
		}
	}
}

/// A roster gathers `01_X` and `02_X` on one row, so there the number counts too.
fn remark(trail: &Trail, owner: usize, member: Option<&Member>) -> String {
	let own_name = member.map(|member| words::key(&member.name));
	let seat = trail.names[owner].pieces().into_iter().take(1).filter(|piece| piece.script == Script::Digits);
	let below = layout::names_below(trail, owner).flat_map(|(depth, pieces)| {
		pieces.into_iter().filter(move |piece| !piece.is_slight() || !trail.is_file_at(depth))
	});
	let keys = seat.filter(|_| member.is_some()).chain(below).map(|piece| piece.key);
	keys.filter(|key| Some(key) != own_name.as_ref()).map(|key| key.trim_start_matches('0').to_string()).collect()
}

fn groups(trail: &Trail) -> String {
	let mut pieces = trail.names.iter().flat_map(Reading::pieces);
	pieces.find(|piece| piece.role == Role::Group).map_or_else(String::new, |piece| piece.key)
}
