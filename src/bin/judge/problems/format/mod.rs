//! `format.txt`.

use crate::base::text;
use std::path::PathBuf;

pub fn file_among(files: &[PathBuf]) -> Option<&PathBuf> {
	files.iter().find(|path| {
		["formattxt", "输入格式txt", "formattxttxt", "输入格式txttxt"]
			.contains(&text::folded(&text::file_name(path)).as_str())
	})
}
