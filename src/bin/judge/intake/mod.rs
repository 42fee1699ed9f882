//! Who handed in what. A few rules propose, the teacher corrects, and the corrections win.
//!
//! ```text
//! collection, walk, archive   the class folder into a list of files
//! found                       one of those, and what it holds
//! titles, reading             one name into its problem, its filler and what is left
//! layout                      which name in a path is the pupil's
//! roster, rows, suggestions   that pupil on a roster, or else among the other paths
//! file_table, corrections     what the teacher typed
//! row_files                   the file that each of those rows is about
//! directory                   the pupil whom a typed name means
//! placing                     which problem each file is for
//! choosing                    which file counts, for each pupil and problem
//! doubts                      what the teacher should look at
//! ```

mod archive;
mod choosing;
mod collection;
mod corrections;
mod directory;
mod doubts;
mod file_table;
mod found;
mod hand_in;
mod layout;
mod parsed_path;
mod placing;
mod proposal;
mod reading;
pub mod roster;
mod row_files;
mod rows;
mod suggestions;
#[cfg(test)]
mod tests;
mod titles;
mod vocabulary;
mod walk;

pub use archive::{stem as archive_stem, ArchiveFault};
pub use choosing::{Conflict, Entry, Seat, Slip, Work};
pub use collection::{data_in, files_at, holds_source, sent_files, Collection};
pub use corrections::{Corrected, EarlierTyping, Orphan};
pub use directory::Directory;
pub use doubts::{Doubt, Doubts};
pub use file_table::{is_dash, FileRow, FileTable, TypedRow};
pub use found::{Content, FileBody, Found, Obstacle};
pub use hand_in::{claim_of_one, Arrival, Circle, Claim, Credit, HandIn, Lineage, NamedProblem, Resemblance};
pub use placing::{Decision, Decisions, Fit, Homework, Reason};
pub use walk::Walk;

use crate::base::ids::IdList;
use crate::base::text;
use crate::model::look::Checked;
use crate::model::score::Score;
use crate::problems::ProblemId;
use std::collections::HashMap;

id! { PupilId }
id! { FileId }

#[derive(Clone)]
pub struct Class {
	/// Those on the roster in its order, and then the others by name.
	pub pupils: IdList<PupilId, Pupil>,
	pub files: IdList<FileId, HandIn>,
	pub scores: Vec<HandScore>,
	pub has_roster: bool,
	/// The keys of names that have left the roster. Only a class that is still to be corrected has them.
	leavers: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Pupil {
	pub name: String,
	/// From the roster, and empty otherwise.
	pub number: String,
	/// What else the roster calls them.
	pub other_names: Vec<String>,
	/// Earlier names on the roster that seem to have been theirs.
	pub former_names: Vec<String>,
	pub is_on_roster: bool,
	/// Those that the teacher has not said to ignore.
	pub files: Vec<FileId>,
	/// Rows that share this may be one pupil.
	pub wording: String,
	has_namesake: bool,
	/// Places in the class's scores.
	scores: Vec<usize>,
}

#[derive(Clone)]
pub struct HandScore {
	pub pupil: PupilId,
	/// `None` leaves it to the file.
	pub problem: Option<ProblemId>,
	pub points: Score,
	pub file: Option<FileId>,
	/// In the table of files, as it was read.
	pub row: usize,
	/// The drop that first saw it.
	pub typed_at_drop: usize,
	/// Its file had another score just before.
	pub replaces_another: bool,
	pub checked: Checked,
}

impl Class {
	/// Keeps these pupils, and puts them in order.
	fn in_order(self, is_kept: impl Fn(PupilId) -> bool) -> Class {
		let mut order: Vec<PupilId> = self.pupils.ids().filter(|&id| is_kept(id)).collect();
		order.sort_by_cached_key(|&id| {
			(!self.pupils[id].is_on_roster).then(|| text::natural_key(&self.pupils[id].name))
		});
		let mut uses = HashMap::<&str, usize>::new();
		for &id in &order {
			*uses.entry(&self.pupils[id].name).or_default() += 1;
		}
		let mut pupils = IdList::default();
		let mut new_ids: IdList<PupilId, Option<PupilId>> = self.pupils.ids().map(|_| None).collect();
		for id in order {
			let pupil = &self.pupils[id];
			new_ids[id] = Some(pupils.push(Pupil { has_namesake: uses[pupil.name.as_str()] > 1, ..pupil.clone() }));
		}
		let moved = |hand_in: HandIn| HandIn { pupil: hand_in.pupil.and_then(|id| new_ids[id]), ..hand_in };
		let scores =
			self.scores.into_iter().filter_map(|score| Some(HandScore { pupil: new_ids[score.pupil]?, ..score }));
		Class::of(pupils, self.files.into_iter().map(moved).collect(), scores.collect(), self.has_roster)
	}

	/// The same pupils, with other work.
	pub fn with_work(&self, files: IdList<FileId, HandIn>, scores: Vec<HandScore>) -> Class {
		Class::of(self.pupils.clone(), files, scores, self.has_roster)
	}

	/// Gives each pupil their files and scores.
	fn of(
		pupils: IdList<PupilId, Pupil>,
		files: IdList<FileId, HandIn>,
		scores: Vec<HandScore>,
		has_roster: bool,
	) -> Class {
		let without_work = |pupil: Pupil| Pupil { files: Vec::new(), scores: Vec::new(), ..pupil };
		let mut pupils: IdList<PupilId, Pupil> = pupils.into_iter().map(without_work).collect();
		for (id, hand_in) in files.entries().filter(|(_, hand_in)| !hand_in.is_ignored) {
			if let Some(pupil) = hand_in.pupil {
				pupils[pupil].files.push(id);
			}
		}
		for (at, score) in scores.iter().enumerate() {
			pupils[score.pupil].scores.push(at);
		}
		Class { pupils, files, scores, has_roster, leavers: Vec::new() }
	}

	pub fn files_of(&self, pupil: PupilId) -> impl Iterator<Item = (FileId, &HandIn)> {
		self.pupils[pupil].files.iter().map(move |&id| (id, &self.files[id]))
	}

	pub fn programs_of(&self, pupil: PupilId) -> impl Iterator<Item = (FileId, &HandIn)> {
		self.files_of(pupil).filter(|(_, hand_in)| hand_in.language().is_some())
	}

	pub fn scores_of(&self, pupil: PupilId) -> impl Iterator<Item = &HandScore> {
		self.pupils[pupil].scores.iter().map(move |&at| &self.scores[at])
	}

	pub fn has_score_for(&self, file: FileId) -> bool {
		self.files[file].pupil.map_or(false, |pupil| self.scores_of(pupil).any(|score| score.file == Some(file)))
	}

	/// What to type under `pupil` to mean this one.
	pub fn name_to_type(&self, pupil: PupilId) -> String {
		match self.pupils[pupil].has_namesake {
			true => self.pupils[pupil].label(),
			false => self.pupils[pupil].name.clone(),
		}
	}

	pub fn circle_of(&self, hand_in: &HandIn) -> Option<Circle> {
		let is_off_roster = hand_in.pupil.map_or(true, |pupil| !self.pupils[pupil].is_on_roster);
		hand_in.circle(self.has_roster && (is_off_roster || matches!(hand_in.credit, Credit::Suggested(_))))
	}
}

impl Pupil {
	pub fn on_roster(member: &roster::Member) -> Pupil {
		Pupil {
			is_on_roster: true,
			other_names: member.other_names.clone(),
			..Pupil::called(&member.name, &member.number)
		}
	}

	pub fn called(name: &str, number: &str) -> Pupil {
		let name = if name.is_empty() { number } else { name };
		Pupil { name: text::printable(name), number: text::printable(number), ..Pupil::default() }
	}

	/// With the number, which tells namesakes apart.
	pub fn label(&self) -> String {
		match self.number.is_empty() || self.number == self.name {
			true => self.name.clone(),
			false => format!("{} {}", self.name, self.number),
		}
	}
}
