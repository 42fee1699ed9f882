//! Turns a problem into the files that a school's own judge imports.
//!
//! A format either carries all that decides a verdict, or refuses the problem. Whatever else it changes or leaves
//! behind becomes a warning.

mod builtin_files;
mod checker_source;
mod fps;
mod hydro;
mod kattis;
mod luogu;
mod markup;
mod materials;
mod package;
mod statement;
mod wording;

pub use package::{write_new, File};

use crate::base::Result;
use crate::model::verdict::Mark;
use crate::problems::Problem;
use materials::Materials;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Format {
	Kattis,
	Hydro,
	Fps,
	Luogu,
}

pub struct Package {
	/// The one to upload comes first.
	pub files: Vec<File>,
	pub warnings: Vec<String>,
}

impl Format {
	pub const ALL: [Format; 4] = [Format::Kattis, Format::Hydro, Format::Fps, Format::Luogu];

	pub fn name(self) -> &'static str {
		["kattis", "hydro", "fps", "luogu"][self as usize]
	}

	/// What the teacher does with the files.
	pub fn next_step(self) -> String {
		[wording::kattis_step, wording::hydro_step, wording::fps_step, wording::luogu_step][self as usize]()
	}

	pub fn pack(self, problem: &Problem) -> Result<Package> {
		let named = |reason| wording::refused(&problem.name, self.name(), reason);
		if problem.settings.file.is_some() && self != Format::Hydro {
			return Err(named(wording::no_file_io()));
		}
		if problem.settings.tolerance.is_some() && problem.checker.is_none() && self != Format::Kattis {
			return Err(named(wording::no_tolerance()));
		}
		let loses_points = problem.settings.points != Mark::USUAL_POINTS && self != Format::Luogu;
		let materials = Materials::gather(problem).map_err(named)?;
		let pack = [kattis::pack, hydro::pack, fps::pack, luogu::pack][self as usize];
		let Package { files, mut warnings } = pack(problem, &materials).map_err(named)?;
		warnings.extend(loses_points.then(|| wording::no_points(problem.settings.points)));
		let warnings = materials.warnings.iter().chain(&warnings).map(|warning| wording::about(&problem.name, warning));
		Ok(Package { files, warnings: warnings.collect() })
	}
}
