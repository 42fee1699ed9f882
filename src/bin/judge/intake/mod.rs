//! Who handed in what. A few rules propose, the teacher corrects, and the corrections win.
//!
//! ```text
//! walk, archive            the class folder into a list of files
//! words, titles, reading   one name into its problem, its filler and what is left
//! layout                   which name in a path is the pupil's
//! roster, rows             that pupil on a roster, or else among the other paths
//! corrections              what the teacher typed
//! choosing                 which problem a file is for, and which file is marked
//! doubts                   what the teacher should look at
//! ```

mod archive;
mod choosing;
mod corrections;
mod doubts;
mod hand_in;
mod layout;
mod parsed_path;
mod reading;
pub mod roster;
mod rows;
#[cfg(test)]
mod tests;
mod titles;
mod vocabulary;
mod walk;
mod words;

pub use archive::{stem as archive_stem, ArchiveFault};
pub use choosing::{Decision, Fit, Homework, Reason};
pub use corrections::{FileRow, FileTable, RowNumbers};
pub use hand_in::{claim_of_one, Doubt, HandIn};
pub use walk::{Content, Found, Obstacle, Walk};

use crate::base::text;
use crate::problems::Listing;
use parsed_path::ParsedPath;
use reading::Reader;
use roster::{Member, RosterIndex};
use titles::Titles;

pub struct Class {
	/// Those on the roster in its order, and then the others by name.
	pub pupils: Vec<Pupil>,
	/// Files that name nobody.
	pub strays: Vec<HandIn>,
	pub has_roster: bool,
}

#[derive(Default)]
pub struct Pupil {
	pub name: String,
	/// From the roster, and empty otherwise.
	pub number: String,
	pub hand_ins: Vec<HandIn>,
	/// One for each problem that is marked.
	pub entries: Vec<Entry>,
	scores: Vec<Score>,
	is_on_roster: bool,
	/// Rows that share this may be one pupil.
	wording: String,
}

/// What counts for one pupil on one problem. Files are known by their places among the pupil's.
pub enum Entry {
	Program(usize),
	Manual(u32),
	Unmarked(Vec<usize>),
	Missing,
}

/// One that the teacher gave by hand.
struct Score {
	/// `None` leaves it to the file.
	problem: Option<usize>,
	points: u32,
	file: String,
	row: usize,
}

impl Class {
	pub fn propose(files: Vec<Found>, listings: &[Listing], roster: Option<&[Member]>) -> Class {
		let members = roster.unwrap_or_default();
		let (titles, index) = (Titles::of(listings), RosterIndex::new(members));
		let reader = Reader::new(&titles, &index);
		let paths = Vec::from_iter(files.iter().map(|file| ParsedPath::new(&reader, file)));
		let owners = layout::owners(&paths);
		let matches = Vec::from_iter(paths.iter().zip(&owners).map(|(path, owner)| index.find(path, owner.depth)));
		let listed = |member: &Member| Pupil { is_on_roster: true, ..Pupil::called(&member.name, &member.number) };
		let mut class =
			Class { pupils: members.iter().map(listed).collect(), strays: Vec::new(), has_roster: roster.is_some() };
		let mut rows = Vec::from_iter(
			matches.iter().map(|it| it.as_ref().filter(|it| it.pupils.len() == 1).map(|it| it.pupils[0])),
		);
		for (pupil, members) in
			rows::gather(&paths, &owners, &Vec::from_iter((0..rows.len()).filter(|&at| rows[at].is_none())))
		{
			members.into_iter().for_each(|at| rows[at] = Some(class.pupils.len()));
			class.pupils.push(pupil);
		}
		for (at, file) in files.into_iter().enumerate() {
			let mut hand_in =
				HandIn::new(file, &paths[at], matches[at].as_ref().map_or(owners[at].depth, |it| it.depth));
			hand_in.doubts.extend(matches[at].as_ref().and_then(|found| match &found.pupils[..] {
				[_] => found.is_disputed.then_some(Doubt::MayBeAnothers),
				several => Some(Doubt::FitsSeveral(several.iter().map(|&at| class.pupils[at].label()).collect())),
			}));
			rows[at].map_or(&mut class.strays, |row| &mut class.pupils[row].hand_ins).push(hand_in);
		}
		class
	}

	/// Once the teacher's corrections are in.
	pub fn fix_rows(&mut self) {
		self.pupils.sort_by_cached_key(|pupil| (!pupil.is_on_roster).then(|| text::natural_key(&pupil.name)));
		self.doubt_pupils();
	}

	pub fn programs(&self) -> usize {
		self.pupils.iter().flat_map(Pupil::programs).count()
	}
}

impl Entry {
	pub fn files(&self) -> &[usize] {
		match self {
			Entry::Program(at) => std::slice::from_ref(at),
			Entry::Unmarked(files) => files,
			Entry::Manual(_) | Entry::Missing => &[],
		}
	}
}

impl Pupil {
	fn called(name: &str, number: &str) -> Pupil {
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

	/// Those that the teacher has not said to ignore.
	pub fn files(&self) -> impl Iterator<Item = &HandIn> {
		self.hand_ins.iter().filter(|hand_in| hand_in.decision != Decision::Ignored)
	}

	pub fn programs(&self) -> impl Iterator<Item = &HandIn> {
		self.files().filter(|hand_in| hand_in.language().is_some())
	}

	pub fn marked(&self, entry: &Entry) -> Option<&HandIn> {
		match entry {
			Entry::Program(at) => Some(&self.hand_ins[*at]),
			_ => None,
		}
	}

	pub fn has_scores(&self) -> bool {
		!self.scores.is_empty()
	}

	pub fn has_score_for(&self, hand_in: &HandIn) -> bool {
		self.scores.iter().any(|score| score.file == hand_in.file.shown())
	}

	fn problem_of(&self, score: &Score) -> Option<usize> {
		score.problem.or_else(|| self.hand_ins.iter().find(|it| it.file.shown() == score.file)?.decision.problem())
	}
}
