//! `judge export`: packages for a school's own judge.

use super::options::Options;
use super::Outcome;
use crate::base::Result;

pub fn run(options: &Options) -> Result<Outcome> {
	Err(format!("cannot export yet: {:?} {:?}", options.format, options.to))
}
