//! Takes one program through marking, diagnosis and wording, unless the result is remembered.

use crate::base::{messages, Result};
use crate::diagnosis::{self, Depth};
use crate::marking::Marker;
use crate::model::source::Source;
use crate::problems::Problem;
use crate::report::{Assessment, Edits};

pub struct Assessor<'a> {
	pub marker: &'a Marker<'a>,
	pub depth: Depth,
	pub edits: Edits,
}

impl Assessor<'_> {
	pub fn assess(&self, source: &Source, problem: &Problem) -> Result<Assessment> {
		// Only the details speak of the file by its name, and only a thorough diagnosis is shown in detail.
		let name = Some(&source.name).filter(|_| self.depth == Depth::Thorough);
		let purpose = ("assessment", self.depth, self.edits, messages::is_chinese(), name);
		let fields = self.marker.remembered(source, &[problem], purpose, || {
			let marked = self.marker.mark(source, problem)?;
			let diagnosis = diagnosis::of_marked(self.marker, source, problem, &marked, self.depth)?;
			Ok(Assessment::of(source, problem, &marked, &diagnosis, self.edits).into_fields())
		})?;
		Ok(Assessment::from_fields(fields).expect("a remembered result is sealed"))
	}
}
