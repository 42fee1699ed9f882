//! A path in the class folder, with each of its names read.

use super::found::{Content, Found};
use super::reading::{NameKind, Piece, Reader, Reading, Role};
use crate::base::text;
use crate::base::words::Script;
use crate::problems::ProblemId;

pub struct ParsedPath {
	/// From the top down. An archive is a folder, and no name keeps its extension.
	pub names: Vec<Reading>,
	pub content: Content,
}

/// What a path says below some folder, besides problems and words that name nobody.
pub struct InnerName {
	pub key: String,
	pub is_slight: bool,
	pub is_folder: bool,
	/// It stands where a pupil's name would, as in `X/maze.c`, `X_maze.c` and `maze/12.c`. What follows a problem is often a remark.
	pub leads: bool,
}

impl ParsedPath {
	pub fn new(reader: &Reader, file: &Found) -> ParsedPath {
		let mut path = ParsedPath { names: Vec::new(), content: file.content.clone() };
		for (depth, name) in file.names.iter().enumerate() {
			let is_file = depth + 1 == file.names.len() && !path.content.is_folder();
			path.names.push(reader.read(name, if is_file { NameKind::File } else { NameKind::Folder }));
		}
		path
	}

	/// Only its first name.
	pub fn top(&self) -> ParsedPath {
		let content = if self.is_file_at(0) { self.content.clone() } else { Content::EmptyFolder };
		ParsedPath { names: self.names[..1].to_vec(), content }
	}

	pub fn is_file_at(&self, depth: usize) -> bool {
		depth + 1 == self.names.len() && !self.content.is_folder()
	}

	/// Who sent it. A folder may be an inbox, so a name inside it makes another sender.
	pub fn sender(&self, depth: usize) -> Option<String> {
		let inner = self.inner_names(depth).filter(|name| !name.is_slight && (name.is_folder || name.leads));
		Some([self.sender_at(depth)?].into_iter().chain(inner.map(|name| name.key)).collect::<Vec<_>>().join("/"))
	}

	/// The left-over words of one name, or else a folder's whole name.
	fn sender_at(&self, depth: usize) -> Option<String> {
		let name = &self.names[depth];
		let mut pieces = name.pieces();
		if self.is_file_at(depth) && pieces.iter().any(|piece| !piece.is_slight()) {
			// The `a` and `b` of one sender's two files.
			pieces.retain(|piece| !piece.is_slight() || piece.script == Script::Digits);
		}
		let words: Vec<String> = pieces.into_iter().map(|piece| piece.key).collect();
		match self.is_file_at(depth) {
			_ if name.has(Role::Name) => Some(words.join(" ")),
			true => None,
			false => Some(text::folded(&name.text)).filter(|name| !name.is_empty()),
		}
	}

	/// Whether it is surely homework, and so shows how the class is laid out.
	pub fn is_work(&self) -> bool {
		self.content.is_work() || self.content == Content::Document && self.problem_from(self.names.len() - 1).is_some()
	}

	/// The problem that is mentioned deepest, from this depth down.
	pub fn problem_from(&self, depth: usize) -> Option<ProblemId> {
		self.names[depth..].iter().rev().find_map(Reading::problem)
	}

	pub fn inner_names(&self, folder: usize) -> impl Iterator<Item = InnerName> + '_ {
		let known: Vec<_> = self.names[folder].pieces().into_iter().map(|piece| piece.key).collect();
		self.names.iter().enumerate().skip(folder + 1).filter_map(move |(depth, name)| {
			let is_new = |piece: &Piece| piece.role == Role::Name && !known.contains(&piece.key);
			let pieces: Vec<_> = name.pieces().into_iter().filter(is_new).collect();
			let (start, is_folder) = (pieces.first()?.words.start, !self.is_file_at(depth));
			let is_before_problem = name.mentions.first().map_or(false, |mention| start < mention.words.start);
			let is_slight = pieces.iter().all(Piece::is_slight);
			let is_seat = is_slight && self.names[folder + 1..depth].iter().any(|name| name.problem().is_some());
			Some(InnerName {
				key: pieces.iter().map(|piece| piece.key.as_str()).collect(),
				is_slight,
				is_folder,
				leads: is_before_problem || is_seat || self.problem_from(depth + 1).is_some(),
			})
		})
	}
}
