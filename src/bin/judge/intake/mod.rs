//! Who handed in what.
//!
//! ```text
//! walk, archive            the class folder into a list of files
//! words, titles, reading   one name into its problem, its filler and what is left
//! layout                   which name in a path is the pupil's
//! roster, register         that pupil on a roster,
//! signature, rows          or else among the other paths
//! hand_in, version         which problem a file is for, and what sets it apart
//! choosing                 which file is marked
//! likeness                 which programs are the same
//! ```

mod archive;
pub mod choosing;
mod hand_in;
mod layout;
pub mod likeness;
mod reading;
mod register;
pub mod roster;
mod rows;
mod signature;
mod titles;
mod trail;
mod version;
mod vocabulary;
mod walk;
mod words;

pub use archive::{stem as archive_stem, ArchiveFault};
pub use hand_in::{claim_of_one, HandIn};
pub use walk::{Content, Obstacle, Walk};

use crate::base::text;
use crate::problems::Listing;
use layout::Layout;
use reading::Reader;
use register::{Match, Register};
use roster::Member;
use titles::Titles;
use trail::Trail;
use walk::Found;

pub struct Pupil {
	pub name: String,
	/// From the roster, and empty otherwise.
	pub number: String,
	pub hand_ins: Vec<HandIn>,
}

pub struct Class {
	/// Those on the roster in its order, and then the others by name.
	pub pupils: Vec<Pupil>,
	/// Files that name nobody.
	pub strays: Vec<HandIn>,
	/// Folders that were taken to hold several pupils, though their names do not say so.
	pub shared_folders: Vec<String>,
	pub questions: Vec<Question>,
	pub has_roster: bool,
}

/// What only the teacher can settle. Pupils are known by their places in the class.
pub enum Question {
	Lookalikes(Vec<usize>),
	/// With the pupils of the roster, if any, whom the row's files fit equally well.
	NotOnRoster {
		row: usize,
		fits: Vec<usize>,
	},
}

impl Class {
	pub fn of(files: Vec<Found>, listings: &[Listing], roster: Option<&[Member]>) -> Class {
		let titles = Titles::of(listings);
		let reader = Reader::new(&titles);
		let trails: Vec<Trail> = files.iter().map(|file| Trail::new(&reader, &file.names, file.kind())).collect();
		let layout = layout::of(&trails);
		let members = roster.unwrap_or_default();
		let register = Register::new(members);
		let matches =
			Vec::from_iter(trails.iter().enumerate().map(|(at, trail)| register.find(trail, layout.depth(at))));
		let mut class = Class {
			pupils: members.iter().map(|member| Pupil::called(&member.name, &member.number)).collect(),
			strays: Vec::new(),
			shared_folders: layout.shared_folders.iter().map(|&(at, depth)| files[at].shown_to(depth + 1)).collect(),
			questions: Vec::new(),
			has_roster: roster.is_some(),
		};
		let owners = class.add_rows(&trails, &layout, &matches);
		for (at, file) in files.into_iter().enumerate() {
			let member = matches[at].pupil().map(|pupil| &members[pupil]);
			let mut hand_in = HandIn::new(file, &trails[at], layout.depth(at), member);
			hand_in.is_disputed = matches!(matches[at], Match::Disputed(_));
			owners[at].map_or(&mut class.strays, |row| &mut class.pupils[row].hand_ins).push(hand_in);
		}
		class
	}

	/// Makes rows for the trails that the roster does not account for, and returns every trail's row.
	fn add_rows(&mut self, trails: &[Trail], layout: &Layout, matches: &[Match]) -> Vec<Option<usize>> {
		let mut owners: Vec<Option<usize>> = matches.iter().map(Match::pupil).collect();
		let signatures = signature::all(trails, &layout.owners).into_iter().zip(&owners);
		let rows::Rows { rows, lookalikes } =
			rows::gather(&Vec::from_iter(signatures.map(|(signature, owner)| signature.filter(|_| owner.is_none()))));
		let mut order = Vec::from_iter(0..rows.len());
		order.sort_by_cached_key(|&row| text::natural_key(&rows[row].name));
		let mut places = vec![0; rows.len()];
		for row in order {
			places[row] = self.pupils.len();
			self.pupils.push(Pupil::called(&rows[row].name, ""));
			rows[row].trails.iter().for_each(|&trail| owners[trail] = Some(places[row]));
			if self.has_roster {
				let fits = rows[row].trails.iter().find_map(|&trail| matches[trail].several()).unwrap_or_default();
				self.questions.push(Question::NotOnRoster { row: places[row], fits });
			}
		}
		if !self.has_roster {
			let question = |set: &Vec<usize>| Question::Lookalikes(set.iter().map(|&row| places[row]).collect());
			self.questions.extend(lookalikes.iter().map(question));
		}
		owners
	}

	pub fn hand_ins(&self) -> impl Iterator<Item = &HandIn> {
		self.pupils.iter().flat_map(|pupil| &pupil.hand_ins)
	}
}

impl Pupil {
	fn called(name: &str, number: &str) -> Pupil {
		let name = if name.is_empty() { number } else { name };
		Pupil { name: text::printable(name), number: text::printable(number), hand_ins: Vec::new() }
	}
}
