//! Seeded random numbers (SplitMix64), the same on every system.

use std::ops::RangeInclusive;

pub struct Random(pub u64);

impl Random {
	fn next(&mut self) -> u64 {
		self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
		let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
		let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
		mixed ^ mixed >> 31
	}

	pub fn below(&mut self, bound: usize) -> usize {
		(self.next() % bound as u64) as usize
	}

	/// Both ends are possible.
	pub fn between(&mut self, least: i128, most: i128) -> i128 {
		let span = most.abs_diff(least).saturating_add(1);
		let offset = match u32::try_from(span) {
			Ok(span) => u128::from(self.next() % u64::from(span)),
			Err(_) => (u128::from(self.next()) << 64 | u128::from(self.next())) % span,
		};
		least + offset as i128
	}

	pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
		range.start() + self.below(range.end() - range.start() + 1)
	}

	pub fn shuffle<T>(&mut self, items: &mut [T]) {
		for last in (1..items.len()).rev() {
			items.swap(last, self.below(last + 1));
		}
	}
}
