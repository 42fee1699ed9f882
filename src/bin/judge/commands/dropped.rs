//! `judge PATH`, with no command: a source is checked, and anything else is marked as a class.

use super::options::Options;
use super::{check, class, Outcome};
use crate::base::{text, Result};
use crate::model::source::is_source;

pub fn run(options: &Options) -> Result<Outcome> {
	if options.target.is_file() && is_source(&text::file_name(&options.target)) {
		return check::run(options);
	}
	class::run(options)
}

pub fn keep_window_open() {}
