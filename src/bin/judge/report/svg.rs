//! Turns a picture made of letters into SVG.
//!
//! A picture has a word for each square: `S` or `K` for the start, `F` or `D` for the finish, `#` or `X` for a wall, and a
//! number for a step of a path. A line with `=` is a caption, and an empty line starts another board.

use crate::base::text;

const PIXELS_PER_SQUARE: usize = 28;
const MOST_PIXELS: usize = 340;

pub fn boards(picture: &str) -> String {
	picture.split("\n\n").map(|picture| board(picture, Joining::Apart)).collect()
}

pub fn path(picture: &str) -> String {
	board(picture, Joining::Joined)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Joining {
	Apart,
	Joined,
}

/// A square is ten units wide.
fn board(picture: &str, joining: Joining) -> String {
	let (captions, rows): (Vec<&str>, Vec<&str>) = picture.lines().partition(|line| line.contains('='));
	let (width, height) = (rows.first().map_or(0, |row| row.split_whitespace().count()), rows.len());
	let (mut walls, mut labels, mut steps) = (String::new(), String::new(), Vec::new());
	for (row, y) in rows.iter().zip((0..).step_by(10)) {
		for (word, x) in row.split_whitespace().zip((0..).step_by(10)).filter(|(word, _)| *word != ".") {
			if word.ends_with(['#', 'X']) {
				walls += &format!("M{x} {y}h10v10h-10z");
			}
			let label = text::escaped_xml(word.trim_end_matches(['#', 'X']));
			if !label.is_empty() {
				let step = label.parse().unwrap_or(if label.starts_with(['S', 'K']) { 0 } else { usize::MAX });
				steps.push((step, format!("{},{}", x + 5, y + 5)));
				labels += &format!("<circle cx={} cy={} r=3.6 /><text x={0} y={1}>{label}</text>", x + 5, y + 5);
			}
		}
	}
	steps.sort();
	let path = steps
		.iter()
		.filter(|_| joining == Joining::Joined)
		.map(|(_, point)| point.as_str())
		.collect::<Vec<_>>()
		.join(" ");
	let [right, bottom] = [10 * width, 10 * height];
	let lines = (0..=height)
		.map(|y| format!("M0 {}H{right}", 10 * y))
		.chain((0..=width).map(|x| format!("M{} 0V{bottom}", 10 * x)));
	format!(
		"<span class=board>{}<svg viewBox=\"-1 -1 {} {}\" width={} role=img><path class=grid d=\"{}\"/><path d=\"{walls}\"/>\
		<polyline points=\"{path}\"/>{labels}</svg></span>",
		text::escaped_xml(&captions.concat()),
		right + 2,
		bottom + 2,
		(width * PIXELS_PER_SQUARE).min(MOST_PIXELS * width / width.max(height).max(1)),
		String::from_iter(lines)
	)
}

#[cfg(test)]
mod tests {
	use super::*;

	#[test]
	fn a_path_joins_its_steps_in_order() {
		let drawn = path("S  #\n1  F\n");
		assert!(drawn.contains("points=\"5,5 5,15 15,15\"") && drawn.contains("d=\"M10 0h10v10h-10z\""), "{drawn}");
	}
}
