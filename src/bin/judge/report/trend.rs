//! Draws a pupil's marks, week by week: a line through the latest, with a grey dot where the first was another.

use super::document::TrendPoint;
use crate::base::text;

const CHART_WIDTH: f64 = 360.0;
/// Of a week's name. A Chinese character takes two columns.
const UNITS_PER_COLUMN: f64 = 6.0;
const MOST_COLUMNS: usize = 16;
/// Slanted names that stand closer than this would overlap.
const LEAST_GAP: f64 = 14.0;

/// Where the marks are drawn.
struct Frame {
	left: f64,
	width: f64,
	top: f64,
	height: f64,
	dot_radius: f64,
}

/// Small enough for a table's cell.
pub fn in_brief(points: &[Option<TrendPoint>]) -> String {
	let frame = Frame { left: 2.0, width: 116.0, top: 4.0, height: 22.0, dot_radius: 1.3 };
	format!("<svg class=plot viewBox=\"0 0 120 30\" role=img>{}</svg>", frame.draw(points))
}

/// With a scale, and the names of the weeks.
pub fn chart(weeks: &[String], points: &[Option<TrendPoint>]) -> String {
	let frame = Frame { left: 44.0, width: CHART_WIDTH - 48.0, top: 8.0, height: 80.0, dot_radius: 3.0 };
	let scale = [0, 50, 100].map(|percent| {
		format!("<text class=end x={} y={}>{percent}%</text>", frame.left - 4.0, frame.y(f64::from(percent) / 100.0))
	});
	let (names, height) = frame.names(weeks);
	format!(
		"<svg class=chart viewBox=\"0 0 {CHART_WIDTH} {height:.0}\" role=img>{}{}{names}</svg>",
		frame.draw(points),
		scale.concat()
	)
}

impl Frame {
	fn x(&self, week: usize, weeks: usize) -> f64 {
		self.left + self.width * (week as f64 + 0.5) / weeks as f64
	}

	fn y(&self, share: f64) -> f64 {
		self.top + self.height * (1.0 - share)
	}

	fn draw(&self, points: &[Option<TrendPoint>]) -> String {
		let grid = [0.0, 0.5, 1.0].map(|share| format!("M{} {}h{}", self.left, self.y(share), self.width));
		let (mut line, mut dots) = (String::new(), String::new());
		for (week, point) in points.iter().enumerate().filter_map(|(week, point)| Some((week, (*point)?))) {
			let x = self.x(week, points.len());
			let dot = |class: &str, share| {
				format!("<circle{class} cx={x:.1} cy={:.1} r={} />", self.y(share), self.dot_radius)
			};
			line += &format!("{x:.1},{:.1} ", self.y(point.latest));
			if point.first != point.latest {
				dots += &dot(" class=first", point.first);
			}
			dots += &dot("", point.latest);
		}
		format!("<path class=grid d=\"{}\"/><polyline points=\"{line}\"/>{dots}", grid.concat())
	}

	/// They slant if they do not fit side by side. Gives the height of the whole chart too.
	fn names(&self, weeks: &[String]) -> (String, f64) {
		let names: Vec<String> = weeks.iter().map(|week| cut_short(week)).collect();
		let lengths = names.iter().map(|name| UNITS_PER_COLUMN * text::width(name) as f64);
		let (longest, gap) = (lengths.fold(0.0, f64::max), self.width / weeks.len() as f64);
		let (is_slanted, y) = (longest + UNITS_PER_COLUMN > gap, self.y(0.0) + 12.0);
		let label = |(week, name): (usize, &String)| {
			let x = self.x(week, weeks.len());
			let slant =
				if is_slanted { format!(" class=end transform=\"rotate(-60 {x:.1} {y})\"") } else { String::new() };
			format!("<text{slant} x={x:.1} y={y}>{}</text>", text::escaped_xml(name))
		};
		let labels = names.iter().enumerate().step_by((LEAST_GAP / gap).ceil() as usize).map(label);
		(labels.collect(), y + 8.0 + if is_slanted { 0.9 * longest } else { 0.0 })
	}
}

/// Names of weeks differ at their start or at their end, so the middle goes.
fn cut_short(name: &str) -> String {
	if text::width(name) <= MOST_COLUMNS {
		return name.into();
	}
	let mut letters: Vec<char> = name.chars().collect();
	while text::width(&String::from_iter(&letters)) > MOST_COLUMNS - 2 {
		letters.remove(letters.len() / 2);
	}
	letters.insert((letters.len() + 1) / 2, '…');
	String::from_iter(letters)
}
