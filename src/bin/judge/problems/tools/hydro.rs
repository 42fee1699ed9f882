//! Hydro's `config.yaml`, or the older `config.ini`. A package with neither has Hydro's defaults.

use super::*;
use crate::base::tree::yaml;
use crate::problems::checker::CheckerKind;
use crate::problems::compare::{Comparison, Spacing};
use crate::problems::scoring::{shared_out, Group, GroupRule, Rounding, Stake};
use std::collections::BTreeMap;

pub(super) fn read(folder: &ProblemFolder) -> Result<Option<Stated>> {
	let data = resolve(folder.top, "testdata");
	let is_package = folder.file("problem.yaml").is_some() && data.is_dir();
	let (path, config) =
		match (folder.file("config.yaml").or_else(|| folder.file("config.yml")), folder.file("config.ini")) {
			(Some(path), _) => (path.to_path_buf(), tree_of(path, yaml::read)?),
			(None, Some(path)) if text_of(path)?.contains('|') => (path.to_path_buf(), of_ini(&text_of(path)?)),
			_ if is_package => (data.join("config.yaml"), Tree::default()),
			_ => return Ok(None),
		};
	let path = &path;
	let mut reader = HydroReader { path, data: &path.with_file_name(""), stated: Stated::default() };
	within(path, || {
		reader.read_settings(&config)?;
		reader.read_subtasks(&config, folder.pairs)
	})?;
	Ok(Some(reader.stated))
}

/// After a count, each line has `input|output|seconds|score|KiB`.
fn of_ini(text: &str) -> Tree {
	let keys = [("input", ""), ("output", ""), ("time", "s"), ("score", ""), ("memory", "k")];
	let case = |line: &str| {
		let fields = line.split('|').zip(keys).filter(|(value, _)| !value.trim().is_empty());
		Tree::branch(
			fields.map(|(value, (key, unit))| Tree::leaf(format!("{}{unit}", value.trim())).called(key)).collect(),
		)
	};
	Tree::branch(vec![Tree::branch(text.lines().filter(|line| line.contains('|')).map(case).collect()).called("cases")])
}

struct HydroReader<'a> {
	path: &'a Path,
	data: &'a Path,
	stated: Stated,
}

impl HydroReader<'_> {
	fn read_settings(&mut self, config: &Tree) -> Result<()> {
		match config.get("type").unwrap_or("default") {
			"default" if config.at("user_extra_files").is_empty() => {}
			"interactive" => return Err(not_applied(an_interactor())),
			"submit_answer" | "objective" => return Err(not_applied(answers_only())),
			_ => return Err(not_applied(a_grader())),
		}
		let usual = Terms { time: Some(time_of(1.0)), memory: Some(memory_of(256.0)), points: None };
		let Terms { time, memory, .. } = self.terms(config, usual);
		self.stated.overrides = Overrides { time, memory, ..Overrides::default() };
		if let Some(name) = config.get("filename") {
			self.stated.set_streams(Some(&format!("{name}.in")), Some(&format!("{name}.out")))?;
		}
		self.read_checker(config)
	}

	fn read_checker(&mut self, config: &Tree) -> Result<()> {
		let file = config.get("checker").or_else(|| config.at("checker").get("file")).unwrap_or("checker.cpp");
		self.stated.checker = Wanted::None;
		match (config.get("checker_type"), Comparison::standard(file).filter(|_| !file.contains('.'))) {
			(None, _) => self.stated.checker = Wanted::Unstated,
			(Some("default"), _) => {}
			(Some("strict"), _) => self.stated.overrides.comparison = Some(Comparison::of(Spacing::Exact)),
			(_, Some(standard)) => self.stated.overrides.comparison = Some(standard),
			(Some(kind), None) => {
				let unknown = || not_applied(the_setting("checker_type", text::shortened(kind)));
				self.stated.checker =
					Wanted::Named(resolve(self.data, file), CheckerKind::called(kind).ok_or_else(unknown)?);
			}
		}
		Ok(())
	}

	fn terms(&mut self, tree: &Tree, outer: Terms) -> Terms {
		let time = self.stated.limit(self.path, "time", tree.get("time"), seconds);
		let memory = self.stated.limit(self.path, "memory", tree.get("memory"), settings::mebibytes_in);
		Terms { time: time.map(time_of).or(outer.time), memory: memory.map(memory_of).or(outer.memory), points: None }
	}

	fn read_subtasks(&mut self, config: &Tree, pairs: &[Pair]) -> Result<()> {
		let listed = &config.at("subtasks").children;
		let subtasks = if !config.at("cases").is_empty() {
			vec![Tree::branch(vec![Tree::leaf("sum").called("type"), config.at("cases").clone()])]
		} else if listed.iter().any(|subtask| !subtask.at("cases").is_empty()) {
			listed.clone()
		} else {
			self.by_names(pairs, listed)
		};
		let mut groups = Vec::new();
		for (subtask, points) in subtasks.iter().zip(scores(&subtasks, 100.0)?) {
			let name = subtask.get("id").map_or_else(|| (groups.len() + 1).to_string(), text::shortened);
			groups.push(self.group(name, subtask, points)?);
		}
		// A subtask may depend on a later one, so each round follows every chain one step further.
		for _ in 0..groups.len() {
			let before = groups.clone();
			for (group, subtask) in groups.iter_mut().zip(&subtasks) {
				let needed = subtask.at("if").words();
				before.iter().filter(|it| needed.contains(&it.name.as_str())).for_each(|it| group.depend_on(it));
			}
		}
		self.stated.scoring = Some(Scoring::stated(groups, Rounding::Down));
		Ok(())
	}

	/// `a2-3.in` is in subtask 2, where the worst case counts. Other names form subtask 1, which adds up.
	fn by_names(&self, pairs: &[Pair], listed: &[Tree]) -> Vec<Tree> {
		let relative = |path: &Path| Tree::leaf(text::path(path.strip_prefix(self.data).unwrap_or(path)));
		let mut cases = BTreeMap::<Option<u64>, Vec<Tree>>::new();
		for pair in pairs {
			let answer = pair.answer.as_deref().map(|answer| relative(answer).called("output"));
			let sides = [relative(&pair.input).called("input")].into_iter().chain(answer);
			cases.entry(subtask_in(&pair.name)).or_default().push(Tree::branch(sides.collect()));
		}
		let subtask = |(id, cases): (Option<u64>, Vec<Tree>)| {
			let name = id.unwrap_or(1).to_string();
			let stated = listed.iter().find(|subtask| subtask.get("id") == Some(&name)).cloned().unwrap_or_default();
			let rule = Tree::leaf(if id.is_some() { "min" } else { "sum" }).called("type");
			let cases = Tree::branch(cases).called("cases");
			Tree::branch([vec![cases], stated.children, vec![rule, Tree::leaf(name).called("id")]].concat())
		};
		cases.into_iter().map(subtask).collect()
	}

	fn group(&mut self, name: String, subtask: &Tree, points: f64) -> Result<Group> {
		let cases = &subtask.at("cases").children;
		checked_count(cases.len() as f64)?;
		let rule = match subtask.get("type").unwrap_or("min") {
			"sum" => GroupRule::Sum,
			"max" => GroupRule::Maximum,
			_ => GroupRule::Minimum,
		};
		let own_or_whole = |case| Ok(score(case)?.unwrap_or(points));
		let worth = match rule {
			GroupRule::Sum => scores(cases, points)?,
			_ => cases.iter().map(own_or_whole).collect::<Result<_>>()?,
		};
		let outer = self.terms(subtask, Terms::default());
		let mut stakes = Vec::new();
		for (case, points) in cases.iter().zip(worth) {
			let terms = Terms { points: Some(points), ..self.terms(case, outer) };
			let case = self.stated.add(self.data, &case.at("input").text, case.get("output"), terms);
			stakes.push(Stake { case, points });
		}
		Ok(Group { rule, ..Group::sum(name, stakes) })
	}
}

/// A bare number is milliseconds, unless it is too small for that.
fn seconds(word: &str) -> Option<f64> {
	match word.parse::<u32>() {
		Ok(milliseconds @ 10..) => Some(f64::from(milliseconds) / 1000.0),
		_ => settings::seconds_in(word),
	}
}

fn score(tree: &Tree) -> Result<Option<f64>> {
	Ok(number(tree, "score")?.filter(|&score| score > 0.0))
}

/// Those with no score share what is left of the total.
fn scores(items: &[Tree], total: f64) -> Result<Vec<f64>> {
	let stated = items.iter().map(score).collect::<Result<Vec<_>>>()?;
	let left = total - stated.iter().flatten().sum::<f64>();
	let mut shares = shared_out(left, stated.iter().filter(|score| score.is_none()).count());
	Ok(stated.iter().filter_map(|score| score.or_else(|| shares.next())).collect())
}

fn subtask_in(name: &str) -> Option<u64> {
	let is_digit = |letter: char| letter.is_ascii_digit();
	let (front, case) = name.rsplit_once(['-', '_'])?;
	let subtask = &front[front.trim_end_matches(is_digit).len()..];
	subtask.parse().ok().filter(|_| case.chars().all(is_digit))
}
