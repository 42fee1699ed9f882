//! One file of a pupil's, with what its path and the teacher say of it.

use super::found::{Content, Found};
use super::parsed_path::ParsedPath;
use super::reading::{NameKind, Reader, Reading, Role};
use super::roster::RosterIndex;
use super::titles::{Mention, Titles};
use super::PupilId;
use crate::base::text;
use crate::model::look::{Checked, RowKey, Typing, CHECKED};
use crate::model::source::{Language, Source};
use crate::problems::{Catalogue, Choice, Edition, ProblemId};
use std::collections::BTreeSet;
use std::path::Path;
use std::time::SystemTime;

/// Where tools put sources of their own.
const BUILD_FOLDERS: [&str; 5] = ["build", "debug", "release", "target", "tests"];

#[derive(Clone)]
pub struct HandIn {
	pub file: Found,
	pub pupil: Option<PupilId>,
	pub credit: Credit,
	/// Of the pupil's name in the path.
	pub depth: usize,
	/// The same for files that came from one person, in any week.
	pub sender: Option<String>,
	pub claim: Option<Claim>,
	/// The problem that its path surely names, whatever was typed.
	pub named_problem: Option<ProblemId>,
	pub arrival: Arrival,
	/// If its problem is typed, that chose it among the versions which had come by this drop.
	pub chosen_by_drop: usize,
	pub lineage: Lineage,
	pub is_ignored: bool,
	/// Its path surely names another pupil of the roster than the one who was typed.
	pub is_misfiled: bool,
	pub checked: Checked,
	/// Its fingerprint in the table of files, if that is not the one that it has now.
	pub listed_as: Option<String>,
	pub version: Version,
}

/// All that the history knows a file by, through overwriting and renaming.
#[derive(Clone, Default)]
pub struct Lineage {
	pub paths: BTreeSet<String>,
	/// Their short fingerprints.
	pub versions: BTreeSet<String>,
}

/// When a version came. The drop that first saw it outranks the time that the file had then.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub struct Arrival {
	pub drop: usize,
	pub modified: Option<SystemTime>,
}

/// Why a file is taken to be its pupil's.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Credit {
	Path,
	/// The path suggests somebody else too.
	Disputed,
	/// It fits these pupils of the roster equally, and has a separate row.
	Ambiguous(Vec<String>),
	Suggested(Resemblance),
	Typed,
	/// The teacher typed the pupil for another file of the same sender.
	SameSender,
	/// The teacher did so in this other table.
	OtherWeek(String),
}

/// What makes a pupil who seemed to send nothing the likely one.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Resemblance {
	Comment,
	OneCharacterOff,
	GivenName,
}

/// The problem that a path names, or that the teacher typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
	pub problem: ProblemId,
	pub edition: Edition,
	/// False if the word may be the pupil's own name or number, or the title of the whole lesson.
	pub is_sure: bool,
	pub is_typed: bool,
	/// Another problem is called so too.
	pub is_shared: bool,
}

/// The problem that a single program's path names.
#[derive(Clone, Copy)]
pub struct NamedProblem {
	pub choice: Choice,
	/// The path says only `迷宫` or the like, as it would for another book's problem.
	pub is_common_name: bool,
	/// False if only a word in a folder's name says so, as in `第40课迷宫`.
	pub is_sure: bool,
}

/// Files that share this are settled by one typed pupil.
#[derive(PartialEq, Eq, Hash, Clone)]
pub struct Circle {
	pupil: Option<PupilId>,
	sender: String,
	remark: String,
}

/// What sets one file apart from the pupil's others.
#[derive(Clone)]
pub struct Version {
	/// The number in its name, which may count the problems from 1.
	pub place: Option<usize>,
	/// As `T2` and `第二题` are, and `IMG_2` is not.
	pub is_numbered_as_a_problem: bool,
	pub revision: i32,
	/// A word such as `订正` says that it replaces something.
	pub is_correction: bool,
	/// The file is called by the problem's name and no other word, or is a later version of such a file.
	pub is_exact: bool,
	pub is_in_build_folder: bool,
	/// What `T1`, `T1 (2)` and `订正T1` have in common.
	pub first_word: String,
	/// What the path says besides the pupil and the problem: a remark, or perhaps another pupil.
	pub remark: String,
	/// The remark stands where a pupil's name would.
	pub is_remark_leading: bool,
}

impl Arrival {
	/// The numbers below this are for versions that are older than the history.
	pub const FIRST_DROP: usize = 3;
}

impl Credit {
	/// Whether it is the teacher's word, and no guess.
	pub fn is_settled(&self) -> bool {
		matches!(self, Credit::Typed | Credit::SameSender | Credit::OtherWeek(_))
	}

	/// Whether the file may well be another pupil's.
	pub fn is_in_doubt(&self) -> bool {
		matches!(self, Credit::Disputed | Credit::Suggested(_))
	}
}

impl NamedProblem {
	/// By an option.
	pub fn given(choice: Choice) -> NamedProblem {
		NamedProblem { choice, is_common_name: false, is_sure: true }
	}
}

impl Claim {
	pub fn choice(self) -> Choice {
		Choice { id: self.problem, edition: self.edition }
	}
}

impl HandIn {
	pub(super) fn new(file: Found, path: &ParsedPath, depth: usize) -> HandIn {
		let claim = claim(path, depth);
		HandIn {
			arrival: Arrival { drop: 0, modified: file.body.modified },
			file,
			pupil: None,
			credit: Credit::Path,
			depth,
			sender: path.sender(depth),
			claim,
			named_problem: claim.filter(|claim| claim.is_sure).map(|claim| claim.problem),
			chosen_by_drop: 0,
			lineage: Lineage::default(),
			is_ignored: false,
			is_misfiled: false,
			checked: Checked::default(),
			listed_as: None,
			version: Version::of(path, depth),
		}
	}

	pub fn row(&self) -> RowKey {
		RowKey::File(self.file.shown())
	}

	/// It is not what the table listed, and the teacher has not checked it.
	pub(super) fn is_unseen(&self) -> bool {
		self.listed_as.is_some() && !self.is_checked()
	}

	/// The same, and the table did list another version.
	pub(super) fn has_changed_unseen(&self) -> bool {
		self.is_unseen() && self.listed_as.as_deref() != Some(super::corrections::NEW)
	}

	/// What the teacher types to say that this very version is right as it is.
	pub fn as_seen(&self) -> Typing {
		Typing { row: self.row(), column: CHECKED, value: self.file.short_fingerprint() }
	}

	pub fn is_checked(&self) -> bool {
		self.checked.has_word(&self.file.short_fingerprint())
	}

	/// Their names do not give two different problems.
	pub fn may_replace(&self, other: &HandIn) -> bool {
		self.named_problem.zip(other.named_problem).map_or(true, |(own, others)| own == others)
	}

	pub fn is_problem_typed(&self) -> bool {
		self.claim.map_or(false, |claim| claim.is_typed)
	}

	/// A remark may be another pupil's name, unless a roster shows that the path names nobody.
	pub(super) fn circle(&self, names_nobody: bool) -> Option<Circle> {
		let remark = if names_nobody { String::new() } else { self.version.remark.clone() };
		Some(Circle { pupil: self.pupil, sender: self.sender.clone()?, remark })
	}

	pub fn language(&self) -> Option<Language> {
		match self.file.content {
			Content::Program(language) => Some(language),
			_ => None,
		}
	}

	/// Only for a program.
	pub fn source(&self) -> Source {
		self.file.source(self.language().expect("only a program is read"))
	}

	/// Whether it came after the other, and after the teacher chose the other.
	pub fn is_later_than(&self, other: &HandIn) -> bool {
		match other.is_problem_typed() {
			true => self.arrival.drop > other.chosen_by_drop && self.arrival.drop >= other.arrival.drop,
			false => self.arrival.drop > other.arrival.drop,
		}
	}

	pub fn sure_problem(&self) -> Option<ProblemId> {
		self.claim.filter(|claim| claim.is_sure).map(|claim| claim.problem)
	}
}

impl Version {
	fn of(path: &ParsedPath, owner: usize) -> Version {
		let (file, (above, below)) = (&path.names[path.names.len() - 1], path.names.split_at(owner + 1));
		let inner: Vec<_> = path.inner_names(owner).filter(|name| !name.is_slight || name.is_folder).collect();
		// A roster gathers `1班/X` and `2班/X` on one row, so the class counts too.
		let groups = String::from_iter(
			above.iter().flat_map(Reading::pieces).filter(|it| it.role == Role::Group).map(|it| it.key),
		);
		let revision = path.names.iter().map(|name| name.revision).sum();
		let has_remark = path.inner_names(owner).any(|name| !name.is_folder);
		let is_plain =
			file.problem().is_some() && file.roles.iter().all(|role| !matches!(role, Role::Filler | Role::Generic));
		let is_build_folder = |name: &Reading| BUILD_FOLDERS.contains(&name.text.to_lowercase().as_str());
		let first_word = file.words.iter().zip(&file.roles).find(|(_, role)| **role != Role::Filler);
		let own_place = above[owner].place().filter(|_| below.is_empty() && file.pieces().len() != 1);
		Version {
			place: below
				.iter()
				.rev()
				.find_map(Reading::place)
				.or(above.iter().rev().find_map(|name| name.ordinal))
				.or(own_place),
			is_numbered_as_a_problem: file.ordinal.is_some(),
			revision,
			is_correction: path.names.iter().any(|name| name.is_correction),
			is_exact: !has_remark && (is_plain || revision > 0),
			is_in_build_folder: below.iter().rev().skip(1).any(is_build_folder),
			first_word: first_word.map_or_else(String::new, |(word, _)| word.folded.clone()),
			is_remark_leading: inner.first().map_or(!groups.is_empty(), |name| {
				name.leads && !name.is_slight || !name.key.is_ascii() && path.problem_from(0).is_none()
			}),
			remark: inner.into_iter().map(|name| name.key).chain([groups]).collect(),
		}
	}
}

/// The deepest name decides, unless it is vague and a folder other than the pupil's is not.
fn claim(path: &ParsedPath, owner: usize) -> Option<Claim> {
	let mut named =
		path.names.iter().enumerate().rev().filter_map(|(depth, name)| Some((depth, name.mentions.first()?)));
	let (depth, mut mention) = named.next()?;
	// Above the pupil, a folder with more than a problem in its name is the lesson's.
	let is_about_it = |folder: usize| folder > owner || folder < owner && path.names[folder].pieces().is_empty();
	if mention.is_vague() {
		mention = named
			.find(|(folder, other)| is_about_it(*folder) && !other.is_bare_number())
			.map_or(mention, |(_, other)| other);
	}
	let problem = mention.title.problem;
	let mut mentions = path.names.iter().flat_map(|name| &name.mentions);
	let has_number = mentions.any(|other| other.title.problem == problem && other.title.is_judges_number);
	let is_sure = match depth == owner {
		true => path.is_file_at(depth) && !mention.is_bare_number(),
		false => depth > owner || is_about_it(depth) && path.is_file_at(owner),
	};
	Some(Claim {
		problem,
		edition: if has_number { Edition::OnlineJudge } else { Edition::Lesson },
		is_typed: false,
		is_shared: mention.title.is_shared,
		is_sure: is_sure && !mention.title.is_shared,
	})
}

/// For a file on its own. Nobody chose its folder for us, so only a problem's exact name outranks the file's.
pub fn claim_of_one(Catalogue { listings, .. }: &Catalogue, file: &Path) -> Option<NamedProblem> {
	let real = file.canonicalize().unwrap_or_default();
	let (folder, name) = (&real.parent().map(text::file_name).unwrap_or_default(), text::file_name(file));
	let (stem, _) = Language::of(&name)?;
	let titles = Titles::of(listings);
	let roster = RosterIndex::default();
	let reader = Reader::new(&titles, &roster);
	let names =
		[reader.read("", NameKind::Folder), reader.read(folder, NameKind::Folder), reader.read(stem, NameKind::File)];
	let is_exact = listings.iter().any(|listing| listing.is_called(folder));
	let path = ParsedPath { content: Content::Document, names: names.into() };
	let claim = claim(&path, usize::from(!is_exact))?;
	let mut mentions = path.names.iter().flat_map(|name| &name.mentions).filter(|it| it.title.problem == claim.problem);
	Some(NamedProblem {
		choice: claim.choice(),
		is_sure: claim.is_sure || claim.edition == Edition::OnlineJudge,
		is_common_name: mentions.all(Mention::is_common),
	})
}
