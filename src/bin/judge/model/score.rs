//! A number of points. It is whole, unless the data's own rules give a fraction.

use std::fmt;

/// In hundredths.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Score(u64);

impl Score {
	pub const ZERO: Score = Score(0);
	pub const USUAL: Score = Score::whole(100);

	pub const fn whole(points: u32) -> Score {
		Score(100 * points as u64)
	}

	pub fn nearest(points: f64) -> Score {
		Score((100.0 * points).round() as u64)
	}

	pub fn read(text: &str) -> Option<Score> {
		text.trim().parse().ok().filter(|points: &f64| (0.0..1e9).contains(points)).map(Score::nearest)
	}

	/// The same share of other full marks. It stays as it is if the earlier ones are not known, which is 0.
	pub fn scaled(self, earlier: Score, points: Score) -> Score {
		match earlier {
			Score::ZERO => self,
			_ => Score::nearest(self.points() * points.points() / earlier.points()),
		}
	}

	pub fn points(self) -> f64 {
		self.0 as f64 / 100.0
	}
}

impl fmt::Display for Score {
	fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
		self.points().fmt(formatter)
	}
}

impl std::iter::Sum for Score {
	fn sum<Scores: Iterator<Item = Score>>(scores: Scores) -> Score {
		Score(scores.map(|score| score.0).sum())
	}
}
