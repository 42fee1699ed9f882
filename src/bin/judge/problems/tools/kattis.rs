//! The Kattis problem format, in both versions, and the time limit that DOMjudge keeps beside it.

use super::*;
use crate::base::tree::yaml;
use crate::problems::checker::CheckerKind;
use crate::problems::compare::{Comparison, Spacing, Tolerance};
use crate::problems::scoring::{Group, GroupRule, Rounding};

const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];
const FLAG_KEYS: [&str; 2] = ["output_validator_args", "output_validator_flags"];

messages! {
	different_flags() "another comparison for some of the cases" "因测试点而异的比较方式"
}

/// A folder under `data`. In the legacy version it inherits each key from above.
struct TestGroup {
	/// Such as `secret/group1`.
	path: String,
	own: Tree,
	inherited: Tree,
	cases: Vec<usize>,
	/// For each of its cases, the flags of the comparison.
	flags: Vec<Vec<String>>,
	inner: Vec<TestGroup>,
}

/// What a legacy group adds to the score.
#[derive(Default)]
struct Graded {
	groups: Vec<Group>,
	/// The cases that must pass for it to be accepted.
	decisive: Vec<usize>,
}

pub(super) fn read(folder: &ProblemFolder) -> Result<Option<Stated>> {
	let path = folder.file("problem.yaml");
	let config = path.map(|path| tree_of(path, yaml::read)).transpose()?.unwrap_or_default();
	let mut stated = Stated { cases: folder.pairs.iter().map(StatedCase::of).collect(), ..Stated::default() };
	read_limits(folder, &config, &mut stated)?;
	let data = resolve(folder.top, "data");
	match path.filter(|_| data.is_dir()) {
		Some(path) => {
			let top = TestGroup::read(&data, String::new(), &Tree::default(), folder.pairs)?;
			within(path, || read_package(&config, &top, folder.top, &mut stated))?;
		}
		None if stated.overrides == Overrides::default() && stated.doubts.is_empty() => return Ok(None),
		None => {}
	}
	Ok(Some(stated))
}

fn read_limits(folder: &ProblemFolder, config: &Tree, stated: &mut Stated) -> Result<()> {
	let mut seconds = None;
	for path in [".timelimit", "domjudge-problem.ini"].into_iter().filter_map(|name| folder.file(name)) {
		let content = text_of(path)?;
		let in_line = content.lines().find_map(|line| line.trim().strip_prefix("timelimit"));
		let value = in_line.or(Some(content.as_str()).filter(|_| path.extension().is_none()));
		let value =
			value.map(|value| value.trim_matches(|letter: char| "='\"".contains(letter) || letter.is_whitespace()));
		seconds = seconds.or(stated.limit(path, "timelimit", value, settings::seconds_in));
	}
	let (limits, path) = (config.at("limits"), &folder.top.join("problem.yaml"));
	seconds = seconds.or(stated.limit(path, "time_limit", limits.get("time_limit"), settings::seconds_in));
	stated.overrides.time = seconds.map(time_of);
	stated.overrides.memory = stated.limit(path, "memory", limits.get("memory"), settings::mebibytes_in).map(memory_of);
	Ok(())
}

fn read_package(config: &Tree, top: &TestGroup, folder: &Path, stated: &mut Stated) -> Result<()> {
	let kinds = [config.at("type").words(), config.at("validation").words()].concat();
	if kinds.contains(&"interactive") || kinds.contains(&"multi-pass") {
		return Err(not_applied(an_interactor()));
	} else if kinds.contains(&"submit-answer") {
		return Err(not_applied(answers_only()));
	} else if resolve(folder, "include").is_dir() {
		return Err(not_applied(a_grader()));
	}
	let flags = [config.at("validator_flags").words(), top.flags()?].concat();
	stated.overrides.comparison = Some(comparison(&flags));
	stated.checker_flags = flags.iter().map(|flag| flag.to_string()).collect();
	let is_legacy = config.get("problem_format_version").map_or(true, |version| version.starts_with("legacy"));
	stated.checker = validator(folder, kinds.contains(&"custom") || !is_legacy, kinds.contains(&"custom"));
	if !kinds.contains(&"scoring") {
		stated.scoring = Some(Scoring::pass_or_fail(stated.cases.len()));
		return Ok(());
	}
	let has_graders = top.everything().iter().any(|group| group.own.get("grader_flags").is_some());
	let groups = if is_legacy || has_graders { top.graded()?.groups } else { top.scored()? };
	for stake in groups.iter().flat_map(|group| &group.stakes) {
		stated.cases[stake.case].terms.points = Some(stake.points);
	}
	stated.scoring = Some(Scoring::stated(groups, Rounding::Exact));
	Ok(())
}

fn validator(top: &Path, may_have_one: bool, must_have_one: bool) -> Wanted {
	let folders = ["output_validator", "output_validators"].map(|name| resolve(top, name));
	let inner = folders.iter().flat_map(|folder| pairs::folders_in(folder).unwrap_or_default());
	let all: Vec<PathBuf> = folders.iter().cloned().chain(inner).collect();
	let mut paths = all.iter().flat_map(|folder| pairs::files_in(folder).unwrap_or_default());
	match paths.find(|path| crate::model::source::is_source(&text::file_name(path))) {
		Some(path) if may_have_one => Wanted::Named(path, CheckerKind::Kattis),
		None if must_have_one || folders[0].is_dir() => Wanted::Named(folders[0].clone(), CheckerKind::Kattis),
		_ => Wanted::Unstated,
	}
}

fn comparison(flags: &[&str]) -> Comparison {
	let after = |flag: &str| flags.iter().skip_while(|word| **word != flag).nth(1)?.parse::<f64>().ok();
	let absolute = after("float_absolute_tolerance").or(after("float_tolerance"));
	let relative = after("float_relative_tolerance").or(after("float_tolerance"));
	let tolerance = absolute.or(relative).map(|_| Tolerance {
		absolute: absolute.unwrap_or(0.0),
		relative: relative.unwrap_or(0.0),
		covers_whole_numbers: true,
	});
	let spacing = match (flags.contains(&"space_change_sensitive"), tolerance) {
		(false, _) => Spacing::Words,
		(true, Some(_)) => Spacing::WordsInLines,
		(true, None) => Spacing::Exact,
	};
	Comparison { spacing, ignores_case: !flags.contains(&"case_sensitive"), tolerance }
}

impl TestGroup {
	fn read(folder: &Path, path: String, above: &Tree, pairs: &[Pair]) -> Result<TestGroup> {
		let file = GROUP_FILES.iter().map(|name| folder.join(name)).find(|file| file.is_file());
		let own = file.map(|file| tree_of(&file, yaml::read)).transpose()?.unwrap_or_default();
		let inherited = Tree::branch([&own.children[..], &above.children].concat());
		let mut inner = Vec::new();
		for below in pairs::folders_in(folder)? {
			if pairs.iter().any(|pair| pair.input.starts_with(&below)) {
				let name = format!("{path}/{}", text::file_name(&below));
				inner.push(TestGroup::read(&below, name.trim_start_matches('/').into(), &inherited, pairs)?);
			}
		}
		let cases: Vec<usize> = (0..pairs.len()).filter(|&case| pairs[case].input.parent() == Some(folder)).collect();
		let flags_of = |&case: &usize| {
			let file = Some(pairs[case].input.with_extension("yaml")).filter(|file| file.is_file());
			let own = file.map(|file| tree_of(&file, yaml::read)).transpose()?.unwrap_or_default();
			let all = Tree::branch([own.children, inherited.children.clone()].concat());
			Ok(FLAG_KEYS.iter().flat_map(|key| all.at(key).words()).map(String::from).collect())
		};
		let flags = cases.iter().map(flags_of).collect::<Result<_>>()?;
		Ok(TestGroup { path, own, inherited, cases, flags, inner })
	}

	fn everything(&self) -> Vec<&TestGroup> {
		[self].into_iter().chain(self.inner.iter().flat_map(TestGroup::everything)).collect()
	}

	fn all_cases(&self) -> Vec<usize> {
		self.everything().iter().flat_map(|group| group.cases.clone()).collect()
	}

	fn name(&self) -> String {
		text::printable(self.path.trim_start_matches("secret/"))
	}

	/// Those of the secret cases, if all of them have the same.
	fn flags(&self) -> Result<Vec<&str>> {
		let has_secret = self.everything().iter().any(|group| !group.cases.is_empty() && group.path != "sample");
		let groups = self.everything().into_iter().filter(|group| group.path != "sample" || !has_secret);
		let of_cases = groups.flat_map(|group| &group.flags);
		let mut all: Vec<Vec<&str>> = of_cases.map(|flags| flags.iter().map(String::as_str).collect()).collect();
		all.dedup();
		match all.len() {
			0 | 1 => Ok(all.concat()),
			_ => Err(not_applied(different_flags())),
		}
	}

	/// By the legacy rules. A group that is not accepted has its score ignored.
	fn graded(&self) -> Result<Graded> {
		if self.inherited.get("grading") == Some("custom") {
			return Err(not_applied(a_grader()));
		}
		let flags = self.inherited.at("grader_flags").words();
		let is_lenient = flags.contains(&"always_accept") || flags.contains(&"accept_if_any_accepted");
		let stops = self.inherited.get("on_reject") != Some("continue");
		let mode = flags.iter().copied().rfind(|flag| ["sum", "avg", "min", "max"].contains(flag)).unwrap_or("sum");
		let is_counted = |inner: &&TestGroup| inner.path != "sample" || !flags.contains(&"ignore_sample");
		let mut parts = self.inner.iter().filter(is_counted).map(TestGroup::graded).collect::<Result<Vec<_>>>()?;
		if !self.cases.is_empty() {
			parts.insert(0, self.own_cases(mode, is_lenient, stops)?);
		}
		if parts.len() > 1 && mode != "sum" {
			return Err(not_applied(the_setting("grader_flags", mode)));
		}
		let mut whole = Graded::default();
		let decisive: Vec<usize> = parts.iter().flat_map(|part| part.decisive.clone()).collect();
		for part in parts {
			for mut group in part.groups {
				if !is_lenient {
					group.needs.extend(&decisive);
				} else if stops {
					group.needs.extend(&whole.decisive);
				}
				let own: Vec<usize> = group.cases().filter(|_| group.rule == GroupRule::AllOrNothing).collect();
				group.needs.retain(|case| !own.contains(case));
				whole.groups.push(group);
			}
			whole.decisive.extend(part.decisive);
		}
		Ok(Graded { decisive: if is_lenient { Vec::new() } else { decisive }, ..whole })
	}

	fn own_cases(&self, mode: &str, is_lenient: bool, stops: bool) -> Result<Graded> {
		let each = number(&self.inherited, "accept_score")?.unwrap_or(1.0);
		let count = self.cases.len() as f64;
		let group = |points, rule| Group::of(self.name(), self.cases.clone(), points, rule);
		let up_to = |last: usize| Group::of("", self.cases[..=last].to_vec(), each, GroupRule::AllOrNothing);
		let groups = match mode {
			"min" => vec![group(each, GroupRule::Minimum)],
			"sum" if !is_lenient => vec![group(each * count, GroupRule::AllOrNothing)],
			_ if !is_lenient => vec![group(each, GroupRule::AllOrNothing)],
			"sum" if stops => (0..self.cases.len()).map(up_to).collect(),
			_ if stops => return Err(not_applied(the_setting("grader_flags", mode))),
			"sum" => vec![group(each, GroupRule::Sum)],
			"avg" => vec![group(each / count, GroupRule::Sum)],
			_ => vec![group(each, GroupRule::Maximum)],
		};
		Ok(Graded { groups, decisive: self.cases.clone() })
	}

	/// By the rules of 2025, in which samples earn nothing.
	fn scored(&self) -> Result<Vec<Group>> {
		let secret = match self.inner.iter().find(|group| group.path == "secret") {
			Some(secret) => secret,
			None => return Ok(Vec::new()),
		};
		let stated: Vec<&TestGroup> = secret.inner.iter().filter(|group| !group.own.is_empty()).collect();
		if stated.is_empty() {
			return Ok(vec![secret.as_group(self, "sum")?]);
		} else if secret.aggregation().map_or(false, |rule| rule != "sum") {
			return Err(not_applied(the_setting("score_aggregation", secret.aggregation().unwrap_or_default())));
		}
		stated.iter().map(|group| group.as_group(self, "pass-fail")).collect()
	}

	/// Drafts of that version kept these keys under `scoring`.
	fn aggregation(&self) -> Option<&str> {
		self.own.get("score_aggregation").or_else(|| self.own.at("scoring").get("aggregation"))
	}

	fn as_group(&self, top: &TestGroup, usual_rule: &str) -> Result<Group> {
		let stated = number(&self.own, "max_score")?.or(number(self.own.at("scoring"), "score")?);
		let points = stated.unwrap_or(if self.path == "secret" { 100.0 } else { 0.0 });
		let cases = self.all_cases();
		let (rule, points) = match self.aggregation().unwrap_or(usual_rule) {
			"sum" => (GroupRule::Sum, points / cases.len() as f64),
			"min" => (GroupRule::Minimum, points),
			_ => (GroupRule::AllOrNothing, points),
		};
		let required =
			[self.own.at("require_pass").words(), self.own.at("scoring").at("require_pass").words()].concat();
		let needed = top.everything().into_iter().filter(|other| required.contains(&other.path.as_str()));
		Ok(Group {
			needs: needed.flat_map(TestGroup::all_cases).collect(),
			..Group::of(self.name(), cases, points, rule)
		})
	}
}
