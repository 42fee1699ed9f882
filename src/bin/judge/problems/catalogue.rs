//! Which problems there are: the built-in ones, and those in the teacher's `--cases` folder.

use super::builtin::{BuiltIn, BUILT_IN};
use super::folder::{self, Location, ProblemData};
use super::settings::{Overrides, Settings, SettingsTable};
use super::{errors, pairs, Origin, Problem};
use crate::base::{console, text, Result};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What a folder of spare cases is called. Pupils put these words in their files' names too.
const SPARE_NAMES: &str = "old new backup bak test tests temp tmp sample samples 旧 备份 测试 样例";
/// What a part of one problem's data is called, whether it is a folder or the beginning of some names.
const PART_NAMES: &str = "sample samples secret subtask sub group test tests testdata data case cases example examples \
	in input inputs out output outputs small medium large big easy hard random rand edge corner hack ex 样例 测试 数据 子任务";

#[derive(Clone, Default)]
pub struct Request {
	pub cases: Option<PathBuf>,
	/// As given with `--problem`.
	pub names: Vec<String>,
	/// What the options set.
	pub overrides: Overrides,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Bounds {
	Statement,
	/// Those of the online judge whose number named the problem.
	OnlineJudge,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Choice {
	/// Into the catalogue's listings.
	pub index: usize,
	pub bounds: Bounds,
}

/// What a problem is called. Its cases are not made until it is opened.
pub struct Listing {
	pub name: String,
	/// What else pupils call it in a file's name. These include the `numbers`.
	pub aliases: Vec<String>,
	/// The aliases that mean an online judge's bounds.
	pub numbers: Vec<String>,
	built_in: Option<&'static BuiltIn>,
	location: Option<Location>,
	/// What the table of problems sets.
	overrides: Overrides,
	/// Its folder cannot be used, which stops the run only if somebody hands it in.
	is_faulty: bool,
}

pub struct Catalogue {
	pub listings: Vec<Listing>,
	/// Those named with `--problem`, in that order.
	pub chosen: Vec<Choice>,
	request: Request,
	/// The teacher's folder, if it holds the pairs of one problem itself.
	flat: Option<Location>,
	/// The names of the programs and their folders, and those that the teacher gave.
	mentions: Vec<String>,
}

impl Listing {
	fn built_in(problem: &'static BuiltIn) -> Listing {
		let numbers = problem.editions.iter().flat_map(|editions| editions.numbers).map(|number| number.to_string());
		let aliases = problem.aliases.iter().map(|alias| alias.to_string()).chain(numbers.clone()).collect();
		Listing { aliases, numbers: numbers.collect(), built_in: Some(problem), ..Listing::called(problem.name) }
	}

	pub fn called(name: &str) -> Listing {
		let (aliases, numbers, built_in, location, overrides, is_faulty) = Default::default();
		Listing { name: text::printable(name), aliases, numbers, built_in, location, overrides, is_faulty }
	}

	pub fn is_called(&self, name: &str) -> bool {
		is_among(name, self.aliases.iter().chain([&self.name]))
	}
}

fn is_among<'a>(name: &str, known: impl IntoIterator<Item = &'a String>) -> bool {
	known.into_iter().any(|known| text::folded(known) == text::folded(name))
}

fn is_listed(name: &str, list: &str) -> bool {
	let name = text::folded(name);
	list.split_whitespace().any(|known| known == name.trim_end_matches(|letter: char| letter.is_ascii_digit()))
}

impl Catalogue {
	/// `programs` are the names in the paths of the programs. They tell whether a folder is one problem or several.
	pub fn read(request: &Request, table: Option<&SettingsTable>, programs: Vec<String>) -> Result<Catalogue> {
		let typed = request.names.iter().cloned().chain(table.into_iter().flat_map(SettingsTable::names));
		let mut catalogue = Catalogue {
			listings: BUILT_IN.iter().map(Listing::built_in).collect(),
			chosen: Vec::new(),
			request: request.clone(),
			flat: None,
			mentions: typed.chain(programs).map(|name| name.to_lowercase()).collect(),
		};
		request.cases.iter().try_for_each(|folder| catalogue.add_teachers(folder))?;
		for name in &request.names {
			let choice = catalogue.choose(name)?;
			if catalogue.chosen.iter().all(|chosen| chosen.index != choice.index) {
				catalogue.chosen.push(choice);
			}
		}
		let rows = table.map(|table| table.read(|name| Ok(catalogue.choose(name)?.index))).transpose()?;
		for (index, overrides) in rows.unwrap_or_default() {
			catalogue.listings[index].overrides = overrides;
		}
		Ok(catalogue)
	}

	/// As a whole word, since `summary` does not mention `sum`.
	fn is_mentioned(&self, name: &str) -> bool {
		let (name, is_letter) = (name.to_lowercase(), |letter: char| letter.is_ascii_alphabetic());
		let has_it = |mention: &String| {
			let mut places = mention.match_indices(&name);
			places.any(|(at, _)| {
				!mention[..at].ends_with(is_letter) && !mention[at + name.len()..].starts_with(is_letter)
			})
		};
		self.mentions.iter().any(has_it)
	}

	fn is_asked_for(&self, folder: &Path) -> bool {
		is_among(&text::file_name(folder), &self.request.names)
	}

	/// Whether a folder is named as a problem is, and not as a part of one.
	fn is_named_problem(&self, folder: &Path) -> bool {
		let name = text::file_name(folder);
		let is_telling =
			name.contains(char::is_alphabetic) && !is_listed(&name, PART_NAMES) && !is_listed(&name, SPARE_NAMES);
		(self.is_asked_for(folder) || (is_telling && self.is_mentioned(&name))) && pairs::has_inputs(folder)
	}

	/// The folders that may be problems. One such as `day1/`, whose own folders the programs name, is looked through.
	fn problem_folders(&self, top: &Path) -> Result<Vec<PathBuf>> {
		let (mut folders, is_flat) = (Vec::new(), pairs::has_own_inputs(top));
		let data = pairs::data_folder(top);
		let has_only_data = || {
			let others = pairs::folders_in(top).unwrap_or_default().into_iter().filter(|other| *other != data);
			!text::file_name(&data).eq_ignore_ascii_case("tests")
				|| others.filter(|other| self.is_named_problem(other)).count() == 0
		};
		for folder in pairs::folders_in(if has_only_data() { &data } else { top })? {
			let inner = pairs::folders_in(&folder)?;
			let is_day = !pairs::has_own_inputs(&folder) && inner.iter().any(|inner| self.is_named_problem(inner));
			let is_built_in = self.listings.iter().any(|listing| listing.name == text::file_name(&folder));
			match is_day && !self.is_named_problem(&folder) {
				true => folders.extend(inner),
				false if !is_flat || is_built_in || self.is_named_problem(&folder) => folders.push(folder),
				false => {}
			}
		}
		let is_part = |folder: &PathBuf| is_listed(&text::file_name(folder), PART_NAMES) && !self.is_asked_for(folder);
		let is_package = data != top && !text::file_name(&data).eq_ignore_ascii_case("data") && has_only_data();
		let are_parts =
			folders.iter().any(is_part) && folders.iter().all(|folder| is_part(folder) || !pairs::has_inputs(folder));
		Ok(if is_package || are_parts { Vec::new() } else { folders })
	}

	fn add_teachers(&mut self, top: &Path) -> Result<()> {
		let (mut folders, mut replaced) = (self.problem_folders(top)?, Vec::new());
		let flat = Location { except: folders.clone(), ..Location::whole(top) };
		for listing in &mut self.listings {
			if let Some(at) = folders.iter().position(|path| text::file_name(path) == listing.name) {
				listing.location = Some(Location::whole(&folders.remove(at)));
				replaced.extend(listing.built_in);
			}
		}
		let is_flat = pairs::has_own_inputs(top);
		if folders.is_empty() && (is_flat || replaced.is_empty()) {
			return self.add_flat(flat);
		}
		if is_flat {
			console::warn(&errors::stray_pairs(text::path(top)));
		}
		for path in pairs::files_in(top)?.iter().filter(|path| folder::is_called_a_checker(&text::file_name(path))) {
			console::warn(&errors::stray_checker(text::path(path), folder::CHECKER));
		}
		folders.iter().try_for_each(|path| match replaced.is_empty() || self.is_asked_for(path) {
			true => self.add(&text::file_name(path), Location::whole(path)),
			false => self.add_unless_spare(path, &replaced),
		})
	}

	/// Beside a built-in problem's own folder, another may be only notes or spare cases, and must do no harm.
	fn add_unless_spare(&mut self, path: &Path, replaced: &[&BuiltIn]) -> Result<()> {
		let (name, location) = (text::file_name(path), Location::whole(path));
		if !pairs::has_inputs(path) || is_listed(&name, SPARE_NAMES) {
			return Ok(());
		}
		match folder::read(&location, false) {
			Ok(found) if replaced.iter().any(|problem| problem.rules.agrees_with(&found.cases)) => {}
			Ok(_) => self.add(&name, location)?,
			Err(reason) => {
				console::warn(&errors::left_out(reason));
				self.listings.push(Listing { is_faulty: true, location: Some(location), ..Listing::called(&name) });
			}
		}
		Ok(())
	}

	/// Pairs such as `sum1` and `max1` are two problems' if a program or the teacher names one of those. Otherwise they
	/// are all for whichever problem is named, or else for a problem called as the folder is.
	fn add_flat(&mut self, flat: Location) -> Result<()> {
		let folder_name = text::file_name(&flat.folder.canonicalize().unwrap_or_default());
		let prefixes = self.prefixes(&flat, &folder_name)?;
		if prefixes.iter().any(|prefix| self.is_mentioned(prefix)) {
			return prefixes
				.iter()
				.try_for_each(|name| self.add(name, Location { prefix: Some(name.clone()), ..flat.clone() }));
		}
		if !prefixes.is_empty() {
			console::warn(&errors::perhaps_several(text::path(&flat.folder), text::shortened(&prefixes.join(", "))));
		}
		self.flat = Some(flat);
		let name = self.request.names.first().cloned().unwrap_or(folder_name);
		if self.index_of(&name).is_none() {
			self.listings.push(Listing::called(usable(&name)?));
		}
		Ok(())
	}

	/// Empty unless the names could be those of several problems.
	fn prefixes(&self, flat: &Location, folder_name: &str) -> Result<Vec<String>> {
		let prefixes: BTreeSet<String> = pairs::find(&flat.folder)?.pairs.iter().map(folder::prefix_of).collect();
		let is_problem = |prefix: &String| {
			let extends = |other: &String| prefix.strip_prefix(other).map_or(false, |rest| is_listed(rest, PART_NAMES));
			let is_name =
				prefix.starts_with(char::is_alphabetic) && !prefix.contains('/') && !is_listed(prefix, PART_NAMES);
			is_name && !text::same_name(prefix, folder_name) && !prefixes.iter().any(extends)
		};
		let are_one_built_in =
			|| prefixes.iter().filter_map(|prefix| self.index_of(prefix)).any(|index| self.agrees(index, flat));
		let are_several = prefixes.len() > 1 && prefixes.iter().all(is_problem) && !are_one_built_in();
		Ok(if are_several { Vec::from_iter(prefixes) } else { Vec::new() })
	}

	/// Whether this is a built-in problem that gives all of those answers.
	fn agrees(&self, index: usize, location: &Location) -> bool {
		let gives = |problem: &BuiltIn| {
			folder::read(location, true).map_or(false, |found| problem.rules.agrees_with(&found.cases))
		};
		self.listings[index].built_in.map_or(false, gives)
	}

	/// A folder with one of a built-in problem's names takes its place and its other names, whatever the answers are.
	/// If the teacher has set both, it takes only the one name.
	fn add(&mut self, name: &str, location: Location) -> Result<()> {
		let mut own = Listing { location: Some(location.clone()), ..Listing::called(usable(name)?) };
		if let Some(index) = self.index_of(name) {
			let is_same = self.agrees(index, &location) || is_among(name, [&self.listings[index].name]);
			let rival = &mut self.listings[index];
			let is_rivals = |asked: &String| rival.is_called(asked) && !is_among(name, [asked]);
			let are_both_set = is_among(name, &self.request.names) && self.request.names.iter().any(is_rivals);
			match &rival.location {
				Some(other) if is_same => {
					return Err(errors::one_name(text::path(&other.folder), text::path(location.folder)))
				}
				None if is_same || !are_both_set => {
					own.aliases = rival.aliases.iter().chain([&rival.name]).cloned().collect();
					*rival = Listing { built_in: rival.built_in.filter(|_| is_same), ..own };
					return Ok(());
				}
				_ => rival.aliases.retain(|alias| !is_among(name, [alias])),
			}
		}
		self.listings.push(own);
		Ok(())
	}

	fn index_of(&self, name: &str) -> Option<usize> {
		let exact = self.listings.iter().position(|listing| listing.is_called(name));
		// A spreadsheet turns `01` into 1.
		exact.or_else(|| self.listings.iter().position(|listing| text::same_name(&listing.name, name)))
	}

	/// The problem that is called just this.
	pub fn choose(&self, name: &str) -> Result<Choice> {
		let index = self.index_of(name).ok_or_else(|| text::unknown(errors::problem(), name, &self.names()))?;
		let is_number = is_among(name, &self.listings[index].numbers);
		Ok(Choice { index, bounds: if is_number { Bounds::OnlineJudge } else { Bounds::Statement } })
	}

	pub fn names(&self) -> Vec<&str> {
		self.listings.iter().map(|listing| listing.name.as_str()).collect()
	}

	/// The problems that a program with no telling name could be for, given those that others are `named` for.
	pub fn candidates(&self, named: &[usize]) -> Vec<usize> {
		let all = 0..self.listings.len();
		match (&self.flat, &self.request.cases) {
			_ if !self.chosen.is_empty() => self.chosen.iter().map(|choice| choice.index).collect(),
			(Some(_), _) if !named.is_empty() => all.filter(|index| named.contains(index)).collect(),
			(Some(top), _) => {
				Vec::from_iter(self.index_of(&text::file_name(&top.folder.canonicalize().unwrap_or_default())))
			}
			(None, Some(_)) => all.filter(|index| named.contains(index) || self.has_own_data(*index)).collect(),
			(None, None) => all.collect(),
		}
	}

	pub fn within_smallest_bounds(&self, index: usize) -> Choice {
		let has_two =
			self.flat.is_none() && self.listings[index].location.is_none() && !self.listings[index].numbers.is_empty();
		Choice { index, bounds: if has_two { Bounds::OnlineJudge } else { Bounds::Statement } }
	}

	pub fn has_own_data(&self, index: usize) -> bool {
		self.listings[index].location.is_some() && !self.listings[index].is_faulty
	}

	/// One flat set of pairs cannot serve several problems.
	pub fn check_together(&self, choices: &[Choice]) -> Result<()> {
		let lacking =
			choices.iter().map(|choice| &self.listings[choice.index]).find(|listing| listing.location.is_none());
		match (&self.flat, lacking) {
			(Some(top), Some(listing)) if choices.len() > 1 => {
				Err(errors::no_case_folder(text::path(top.folder.join(&listing.name))))
			}
			_ => Ok(()),
		}
	}

	pub fn open(&self, choice: Choice) -> Result<Problem> {
		let listing = &self.listings[choice.index];
		match (listing.location.as_ref().or(self.flat.as_ref()), listing.built_in) {
			(Some(location), _) => self.open_folder(listing, location),
			(None, problem) => {
				let problem = problem.expect("a problem that is not built in has a folder");
				Ok(problem.open(choice.bounds, self.settings(listing, &Overrides::default())))
			}
		}
	}

	fn settings(&self, listing: &Listing, stated: &Overrides) -> Settings {
		Settings::of(&listing.name, [&listing.overrides, &self.request.overrides, stated])
	}

	fn open_folder(&self, listing: &Listing, location: &Location) -> Result<Problem> {
		let is_built_in = listing.built_in.is_some();
		let ProblemData { cases, checker, solution, stated, mut cautions, checker_fault } =
			folder::read(location, is_built_in)?;
		// A folder for one of the six has always opened without its checker, so there it is only a warning.
		match checker_fault {
			Some(fault) if !is_built_in => return Err(fault),
			fault => cautions.extend(fault),
		}
		let blank = cases.iter().find(|case| case.answer.trim().is_empty() && !case.lacks_answer());
		let agrees = |rules: &&dyn super::Rules| checker.is_none() && rules.agrees_with(&cases);
		let rules = listing.built_in.map(|problem| problem.rules).filter(agrees);
		// None of the six has an empty answer, so this one was lost.
		if let (Some(case), Some(problem), None) = (blank, listing.built_in, &checker) {
			if problem.rules.solve(&case.input).is_some() {
				return Err(errors::blank_answer(&case.name, text::path(&location.folder)));
			}
		}
		let (origin, settings) = (Origin::Folder(location.folder.clone()), self.settings(listing, &stated));
		Ok(Problem { name: listing.name.clone(), origin, cases, settings, checker, solution, rules, cautions })
	}
}

/// It becomes part of files' names.
fn usable(name: &str) -> Result<&str> {
	let is_usable = !text::folded(name).is_empty() && !name.contains(['/', '\\']);
	is_usable.then_some(name).ok_or_else(|| errors::unusable_name(text::shortened(name)))
}
