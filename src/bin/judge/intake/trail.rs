//! A path in the class folder, with each of its names read.

use super::reading::{Reader, Reading, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
	Program,
	/// A source in a language that is not marked.
	Foreign,
	/// Anything else that a person made, such as a report or a photograph.
	Document,
	/// Made by a compiler, an editor or a spreadsheet.
	Product,
	/// A folder or an archive that could not be looked into.
	Closed,
	EmptyFolder,
}

pub struct Trail {
	pub kind: Kind,
	/// From the top down. An archive is a folder, and no name keeps its extension.
	pub names: Vec<Reading>,
}

impl Trail {
	pub fn new(reader: &Reader, names: &[String], kind: Kind) -> Trail {
		let is_file = |depth: usize| depth + 1 == names.len() && !matches!(kind, Kind::Closed | Kind::EmptyFolder);
		let read = |(depth, name): (usize, &String)| {
			reader.read(name, if is_file(depth) { Shape::File } else { Shape::Folder })
		};
		Trail { kind, names: names.iter().enumerate().map(read).collect() }
	}

	pub fn is_file_at(&self, depth: usize) -> bool {
		depth + 1 == self.names.len() && !matches!(self.kind, Kind::Closed | Kind::EmptyFolder)
	}

	/// Whether it is surely homework, and so shows how the class is laid out.
	pub fn is_work(&self) -> bool {
		match self.kind {
			Kind::Program | Kind::Foreign | Kind::Closed => true,
			Kind::Document => self.names.last().and_then(Reading::problem).is_some(),
			Kind::Product | Kind::EmptyFolder => false,
		}
	}

	/// The problem that is mentioned deepest, from this depth down.
	pub fn problem_from(&self, depth: usize) -> Option<usize> {
		self.names[depth..].iter().rev().find_map(Reading::problem)
	}
}

#[cfg(test)]
pub mod tests {
	use super::*;
	use crate::intake::titles::tests::titles;

	/// Paths are parted by commas. One that ends in `.zip` is broken, and one that ends in `/` is empty.
	pub fn trails(paths: &str) -> Vec<Trail> {
		let titles = titles();
		let reader = Reader::new(&titles);
		let trail = |path: &str| {
			let (path, extension) = path.rsplit_once('.').unwrap_or((path.trim_end_matches('/'), ""));
			let kind = match extension {
				"c" | "cpp" | "py" => Kind::Program,
				"exe" => Kind::Product,
				"zip" => Kind::Closed,
				"" => Kind::EmptyFolder,
				_ => Kind::Document,
			};
			Trail::new(&reader, &path.split('/').map(String::from).collect::<Vec<_>>(), kind)
		};
		paths.split(", ").map(trail).collect()
	}
}
