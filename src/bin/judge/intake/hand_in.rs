//! One file of a pupil's, with what its path says of it.

use super::reading::{Reader, Reading, Shape};
use super::roster::Member;
use super::titles::Titles;
use super::trail::{Kind, Trail};
use super::version::Version;
use super::walk::{Content, Found};
use crate::base::Result;
use crate::model::source::{Language, Source};
use crate::problems::Listing;

pub struct HandIn {
	pub file: Found,
	pub claim: Option<Claim>,
	/// The number in its name, which may count the problems from 1.
	pub place: Option<usize>,
	/// As `T2` and `第二题` are, and `IMG_2` is not.
	pub(super) is_numbered_as_a_problem: bool,
	/// Its path suggests somebody else too.
	pub is_disputed: bool,
	pub(super) version: Version,
}

/// The problem that a path names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
	pub problem: usize,
	pub by_judges_number: bool,
	/// False if the word may be the pupil's own name or number, or the title of the whole lesson.
	pub is_sure: bool,
}

impl HandIn {
	/// `owner` is the depth of the pupil's name in the trail.
	pub(super) fn new(file: Found, trail: &Trail, owner: usize, member: Option<&Member>) -> HandIn {
		let (above, below) = trail.names.split_at(owner + 1);
		let is_own_number = |number: &usize| member.map_or(true, |member| member.number.parse() == Ok(*number));
		let place =
			below.iter().rev().find_map(Reading::place).or_else(|| above.iter().rev().find_map(|name| name.ordinal));
		HandIn {
			claim: claim(trail, owner),
			place: place.or_else(|| above[owner].place().filter(|number| below.is_empty() && !is_own_number(number))),
			is_numbered_as_a_problem: trail.names.last().map_or(false, |name| name.ordinal.is_some()),
			is_disputed: false,
			version: Version::of(trail, owner, member),
			file,
		}
	}

	/// Whether the names alone show two files to be one program, as `T1` and `订正/T1 (2)` do.
	pub(super) fn is_version_of(&self, other: &HandIn) -> bool {
		let (mine, theirs) = (&self.version, &other.version);
		(self.place, self.claim, &mine.first_word, &mine.remark)
			== (other.place, other.claim, &theirs.first_word, &theirs.remark)
			&& (self.place.is_some() || mine.revision != theirs.revision)
	}

	/// It may well replace what was marked, yet cannot be marked itself.
	pub fn may_hide_work(&self) -> bool {
		match self.file.content {
			Content::ClosedFile(_) | Content::ClosedFolder(_) => true,
			Content::Program(_) | Content::Foreign | Content::Document => self.version.is_correction,
			Content::Product | Content::EmptyFolder => false,
		}
	}

	pub fn language(&self) -> Option<Language> {
		match self.file.content {
			Content::Program(language) => Some(language),
			_ => None,
		}
	}

	/// Only for a program.
	pub fn source(&self) -> Result<Source> {
		let source = Source::read(&self.file.path, self.language().expect("only a program is read"))?;
		Ok(Source { name: self.file.name().to_string(), ..source })
	}

	pub fn sure_problem(&self) -> Option<usize> {
		self.claim.filter(|claim| claim.is_sure).map(|claim| claim.problem)
	}
}

/// The deepest name decides, unless it is vague and a folder other than the pupil's is not.
fn claim(trail: &Trail, owner: usize) -> Option<Claim> {
	let mut named =
		trail.names.iter().enumerate().rev().filter_map(|(depth, name)| Some((depth, name.mentions.first()?)));
	let (depth, mut mention) = named.next()?;
	// Above the pupil, a folder with more than a problem in its name is the lesson's.
	let is_about_it = |folder: usize| folder > owner || folder < owner && trail.names[folder].pieces().is_empty();
	if mention.is_vague() {
		mention = named
			.find(|(folder, other)| is_about_it(*folder) && !other.is_bare_number())
			.map_or(mention, |(_, other)| other);
	}
	let problem = mention.title.problem;
	let mut mentions = trail.names.iter().flat_map(|name| &name.mentions);
	Some(Claim {
		problem,
		by_judges_number: mentions.any(|other| other.title.problem == problem && other.title.is_judges_number),
		is_sure: match depth == owner {
			true => trail.is_file_at(depth) && !mention.is_bare_number(),
			false => depth > owner || is_about_it(depth) && trail.is_file_at(owner),
		},
	})
}

/// For a file on its own. Nobody chose its folder for us, so only a problem's exact name outranks the file's.
pub fn claim_of_one(listings: &[Listing], folder: &str, stem: &str) -> Option<Claim> {
	let titles = Titles::of(listings);
	let reader = Reader::new(&titles);
	let names = [reader.read("", Shape::Folder), reader.read(folder, Shape::Folder), reader.read(stem, Shape::File)];
	let is_exact = listings.iter().any(|listing| listing.is_called(folder));
	claim(&Trail { kind: Kind::Program, names: names.into() }, usize::from(!is_exact))
}
