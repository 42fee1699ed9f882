//! Turns a problem into the files that a school's own judge imports.
//!
//! A format either carries all that decides a verdict, or refuses the problem. Whatever else it changes or leaves
//! behind becomes a warning.

mod builtin_files;
mod checker_source;
mod format_validator;
mod fps;
mod groups;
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
use crate::model::case::Case;
use crate::model::score::Score;
use crate::problems::compare::{Comparison, Spacing};
use crate::problems::settings::Settings;
use crate::problems::Problem;
use groups::PlainScoring;
use materials::Materials;
use std::sync::Arc;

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
		match self {
			Format::Kattis => "kattis",
			Format::Hydro => "hydro",
			Format::Fps => "fps",
			Format::Luogu => "luogu",
		}
	}

	/// What the teacher does with the files.
	pub fn next_step(self) -> String {
		match self {
			Format::Kattis => wording::kattis_step(),
			Format::Hydro => wording::hydro_step(),
			Format::Fps => wording::fps_step(),
			Format::Luogu => wording::luogu_step(),
		}
	}

	pub fn pack(self, problem: &Problem) -> Result<Package> {
		let package = self.packed(problem).map_err(|reason| wording::refused(&problem.name, self.name(), reason))?;
		let warnings = package.warnings.iter().map(|warning| wording::about(&problem.name, warning)).collect();
		Ok(Package { warnings, ..package })
	}

	fn packed(self, problem: &Problem) -> Result<Package> {
		let mut warnings = self.check(problem)?;
		let scoring = PlainScoring::of(problem)?;
		let carries_points = self == Format::Luogu || matches!(scoring, PlainScoring::Groups(_));
		warnings.extend(
			(problem.settings.points != Score::USUAL && !carries_points)
				.then(|| wording::no_points(problem.settings.points)),
		);
		let materials = Materials::gather(problem)?;
		let package = match self {
			Format::Kattis => kattis::pack(problem, &materials, scoring),
			Format::Hydro => hydro::pack(problem, &materials, scoring),
			Format::Fps => fps::pack(problem, &materials, scoring),
			Format::Luogu => luogu::pack(problem, &materials, scoring),
		}?;
		Ok(Package { files: package.files, warnings: [materials.warnings, package.warnings, warnings].concat() })
	}

	/// Refuses the settings that it cannot carry, and gives the warnings.
	fn check(self, problem: &Problem) -> Result<Vec<String>> {
		let Settings { streams, comparison, allowance, .. } = &problem.settings;
		let is_compared = problem.checker.is_none();
		let is_carried = self == Format::Kattis || self == Format::Hydro && hydro::checker_for(*comparison).is_some();
		let has_own_limits = |case: &Arc<Case>| problem.allowance_for(case) != *allowance;
		if !streams.are_standard() && self != Format::Hydro {
			Err(wording::no_file_io())
		} else if is_compared && comparison.tolerance.is_some() && !is_carried {
			Err(wording::no_tolerance())
		} else if is_compared && comparison.spacing == Spacing::AnyOrder && !(is_carried && self == Format::Hydro) {
			Err(wording::no_any_order())
		} else if matches!(self, Format::Kattis | Format::Fps) && problem.cases.iter().any(has_own_limits) {
			Err(wording::no_own_limits())
		} else {
			let is_changed = is_compared && *comparison != Comparison::USUAL && !is_carried;
			Ok(is_changed.then(wording::other_comparison).into_iter().collect())
		}
	}
}
