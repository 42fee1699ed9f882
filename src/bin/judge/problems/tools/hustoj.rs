//! HUSTOJ's weights, as in `big[30].in`, and its `input.name` and `output.name`.

use super::*;
use crate::problems::scoring::{Group, GroupRule, Rounding};

const USUAL_WEIGHT: f64 = 10.0;

pub(super) fn read(folder: &ProblemFolder) -> Result<Option<Stated>> {
	let content = |name| folder.file(name).map(|path| text_of(path).map(|text| text.trim().to_string())).transpose();
	let (input, output) = (content("input.name")?, content("output.name")?);
	let has_weights = folder.pairs.iter().any(|pair| weight(&pair.name).is_some());
	if !has_weights && input.is_none() && output.is_none() {
		return Ok(None);
	}
	let mut stated = Stated { cases: folder.pairs.iter().map(StatedCase::of).collect(), ..Stated::default() };
	match (input.as_deref(), output.as_deref()) {
		(None, None) => {}
		(Some(input), None) => stated.overrides.file = settings::file(input).ok(),
		(input, output) => stated.set_streams(input, output)?,
	}
	stated.scoring = has_weights.then(|| weighted(folder.pairs));
	Ok(Some(stated))
}

fn weight(name: &str) -> Option<f64> {
	name.split_once('[')?.1.split_once(']')?.0.parse::<u32>().ok().map(f64::from)
}

/// Cases whose names agree up to the first dot are all or nothing. Weights above 100 in all are scaled down.
fn weighted(pairs: &[Pair]) -> Scoring {
	let weight_of = |&case: &usize| weight(&pairs[case].name).unwrap_or(USUAL_WEIGHT);
	let mut sets: Vec<(&str, Vec<usize>)> = Vec::new();
	for (case, pair) in pairs.iter().enumerate() {
		let start = pair.name.split('.').next().unwrap_or_default();
		match sets.last_mut() {
			Some((last, cases)) if *last == start => cases.push(case),
			_ => sets.push((start, vec![case])),
		}
	}
	let scale = 100.0 / (0..pairs.len()).map(|case| weight_of(&case)).sum::<f64>().max(100.0);
	let group = |(name, cases): (&str, Vec<usize>)| {
		let points = scale * cases.iter().map(weight_of).sum::<f64>();
		Group::of(text::printable(name), cases, points, GroupRule::AllOrNothing)
	};
	Scoring::stated(sets.into_iter().map(group).collect(), Rounding::Exact)
}
