//! Which problems there are: the built-in ones, and those in the teacher's folder. No pupil's file has a say here.

use super::builtin::{BuiltIn, BUILT_IN};
use super::checker;
use super::discovery::{self, Discovery};
use super::folder::{self, FolderFacts, Location};
use super::home::HomeData;
use super::problem_table::{ProblemRow, ProblemTable, Standing};
use super::remark::Remark;
use super::settings::Overrides;
use super::tools::{self, ContestTask};
use super::{errors, inputs, pairs, short_names};
use crate::base::ids::IdList;
use crate::base::{csv, text, words, Result};
use std::path::{Path, PathBuf};

id! {
	/// A problem's place in the catalogue.
	ProblemId
}

#[derive(Clone, Default)]
pub struct Request {
	pub cases: Option<PathBuf>,
	/// For one program, in place of `cases`. Its problem is the chosen one.
	pub home: Option<HomeData>,
	pub scope: Scope,
	/// As given with `--problem`.
	pub names: Vec<String>,
	/// What the options set.
	pub overrides: Overrides,
	pub purpose: Purpose,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
	#[default]
	Marks,
	/// It needs no cases. None are made, since the solution may be a brute force.
	Hunt,
}

/// What the teacher's data says of the assignment.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Scope {
	/// Any of its problems may have been set.
	#[default]
	Library,
	/// All were set, and perhaps some of the six too.
	Homework,
	/// All were set, and no other.
	Contest,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Edition {
	Lesson,
	/// That of the online judge whose number named the problem.
	OnlineJudge,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Choice {
	pub id: ProblemId,
	pub edition: Edition,
}

/// What a problem is called. Its cases are not read or made until it is opened.
#[derive(Clone, Default)]
pub struct Listing {
	pub name: String,
	/// What else pupils call it in a file's name. These include the `numbers`.
	pub aliases: Vec<String>,
	/// The aliases that mean an online judge's edition.
	pub numbers: Vec<String>,
	pub row: Option<ListedRow>,
	/// The title of a teacher's problem has one of its names in it, as `B3625 迷宫寻路` has.
	pub has_namesake: bool,
	pub(super) built_in: Option<&'static BuiltIn>,
	pub(super) location: Option<Location>,
	/// It is offered only to a program that names it.
	is_spare: bool,
	/// Its place among the problems of the data.
	rank: usize,
}

/// What the table of problems says of one.
#[derive(Clone)]
pub struct ListedRow {
	pub number: usize,
	pub edition: Edition,
	pub standing: Standing,
	pub overrides: Overrides,
}

#[derive(Clone)]
pub struct Catalogue {
	pub listings: IdList<ProblemId, Listing>,
	/// Those named with `--problem`, in that order.
	pub chosen: Vec<Choice>,
	pub request: Request,
	/// Pairs that lie in the teacher's folder itself, while nobody has said whose they are.
	pub unclaimed: Option<Unclaimed>,
	/// The table of problems already says what was set.
	pub(super) is_settled: bool,
	/// About the folder as a whole.
	pub(super) remarks: Vec<Remark>,
}

#[derive(Clone)]
pub struct Unclaimed {
	location: Location,
	/// The problem that is called as the folder is.
	pub namesake: ProblemId,
	/// The problems that the pairs belong to, if they are several problems'.
	pub parts: Vec<ProblemId>,
}

impl Listing {
	fn built_in(problem: &'static BuiltIn) -> Listing {
		let numbers: Vec<String> = problem.numbers().iter().map(|number| number.to_string()).collect();
		let aliases = problem.aliases.iter().map(|alias| alias.to_string()).chain(numbers.clone()).collect();
		Listing { aliases, numbers, built_in: Some(problem), ..Listing::called(problem.name) }
	}

	fn called(name: &str) -> Listing {
		Listing { name: text::printable(name), ..Listing::default() }
	}

	pub fn is_called(&self, name: &str) -> bool {
		is_among(name, self.aliases.iter().chain([&self.name]))
	}

	pub fn has_own_data(&self) -> bool {
		self.location.is_some() && !self.is_spare
	}

	pub fn has_editions(&self) -> bool {
		self.location.is_none() && !self.numbers.is_empty()
	}

	pub fn standing(&self) -> Option<Standing> {
		self.row.as_ref().map(|row| row.standing)
	}

	pub(super) fn typed(&self) -> Overrides {
		self.row.as_ref().map(|row| row.overrides.clone()).unwrap_or_default()
	}

	pub fn wants_exact_names(&self) -> bool {
		let listed = self.location.as_ref().and_then(|location| location.listed.as_deref()?.as_ref().ok());
		self.typed().position_given(&listed.map(|stated| stated.overrides.clone()).unwrap_or_default()).is_some()
	}
}

fn is_among<'a>(name: &str, known: impl IntoIterator<Item = &'a String>) -> bool {
	known.into_iter().any(|known| words::same_key(known, name))
}

impl Catalogue {
	pub fn read(request: &Request, table: Option<&ProblemTable>) -> Result<Catalogue> {
		let rows = table.map_or(Ok(Vec::new()), ProblemTable::rows)?;
		let mut catalogue = Catalogue {
			listings: BUILT_IN.iter().map(Listing::built_in).collect(),
			chosen: Vec::new(),
			request: request.clone(),
			unclaimed: None,
			is_settled: rows.iter().any(|row| row.is_sealed && row.standing == Standing::Set),
			remarks: Vec::new(),
		};
		if let Some(folder) = &request.cases {
			let in_table = rows
				.iter()
				.filter(|row| matches!(row.standing, Standing::Set | Standing::Unsettled))
				.map(|row| row.name.clone());
			let named: Vec<String> = request.names.iter().cloned().chain(in_table).collect();
			let discovery = Discovery { named: &named };
			catalogue.add_teachers(folder, &discovery)?;
			catalogue.add_short_names(&discovery);
		}
		if let Some(HomeData { name, location, .. }) = &request.home {
			let id = catalogue.add(name, location.clone(), &Discovery { named: &[] })?;
			catalogue.chosen.push(Choice { id, edition: Edition::Lesson });
		}
		for name in &request.names {
			let choice = catalogue.choose(name)?;
			if catalogue.chosen.iter().all(|chosen| chosen.id != choice.id) {
				catalogue.chosen.push(choice);
			}
		}
		if let Some(table) = table {
			rows.iter().try_for_each(|row| catalogue.add_row(row).map_err(|fault| table.about(row, fault)))?;
		}
		Ok(catalogue)
	}

	fn add_row(&mut self, row: &ProblemRow) -> Result<()> {
		let Choice { id, edition } = match self.choose(&row.name) {
			Err(_) if row.is_untouched => return Ok(()),
			choice => choice?,
		};
		let says_nothing = row.overrides == Overrides::default();
		match &self.listings[id].row {
			Some(earlier) if says_nothing || earlier.overrides == row.overrides => return Ok(()),
			Some(earlier) if earlier.overrides != Overrides::default() => {
				return Err(errors::repeated(text::shortened(&row.name), earlier.number))
			}
			_ => {}
		}
		let overrides = row.overrides.clone();
		self.listings[id].row = Some(ListedRow { number: row.number, edition, standing: row.standing, overrides });
		Ok(())
	}

	fn add_teachers(&mut self, top: &Path, discovery: &Discovery) -> Result<()> {
		let data = pairs::data_folder(top);
		let tasks = tools::read_contest(&data)?;
		if !tasks.is_empty() {
			return tasks.into_iter().try_for_each(|task| self.add_listed(task, &data, discovery));
		}
		let folders = discovery.problem_folders(top)?;
		let flat = Location { except: folders.clone(), ..Location::whole(top) };
		let replaces = |path: &PathBuf| BUILT_IN.iter().find(|problem| problem.name == text::file_name(path));
		let replaced: Vec<&BuiltIn> = folders.iter().filter_map(replaces).collect();
		let is_flat = pairs::has_own_inputs(top)
			|| super::has_format(top)
			|| inputs::can_hunt_in(top) && self.request.purpose == Purpose::Hunt;
		for path in &folders {
			if replaced.is_empty() || replaces(path).is_some() || discovery.is_named(&text::file_name(path)) {
				self.add(&text::file_name(path), Location::whole(path), discovery)?;
			} else {
				self.add_unless_spare(path, &replaced, discovery)?;
			}
		}
		if folders.len() == replaced.len() && (is_flat || folders.is_empty()) {
			return self.add_flat(flat, discovery);
		}
		self.remarks.extend(is_flat.then(|| Remark::stray_pairs(top)));
		self.remark_on_leftovers(&data, &folders)
	}

	/// `P1784 数独` is called `P1784` and `数独` too, unless another of the teacher's problems has that name.
	fn add_short_names(&mut self, discovery: &Discovery) {
		let own = self.with_own_data();
		for &id in &own {
			let name = self.listings[id].name.clone();
			// A bare number may as well be a pupil's.
			for short in short_names::of(&name).into_iter().filter(|short| short.contains(char::is_alphabetic)) {
				let has_it = |other: &Listing| short_names::of(&other.name).iter().any(|it| words::same_key(it, short));
				let is_shared = own.iter().any(|&other| other != id && has_it(&self.listings[other]));
				let is_taken = self.find(short).map_or(false, |other| {
					let rival = &self.listings[other];
					let is_set = discovery.named.iter().any(|named| rival.is_called(named));
					rival.has_own_data() || is_set && !discovery.is_named(&name)
				});
				if !is_shared && !is_taken {
					self.listings[id].aliases.push(short.to_string());
					self.note_namesakes(short);
				}
			}
		}
	}

	fn note_namesakes(&mut self, title: &str) {
		for id in self.listings.ids().collect::<Vec<_>>() {
			let listing = &mut self.listings[id];
			let is_in_title =
				|name: &String| name.contains(char::is_alphabetic) && text::folded(title).contains(&text::folded(name));
			let mut names = listing.aliases.iter().chain([&listing.name]);
			listing.has_namesake |= listing.location.is_none() && names.any(is_in_title);
		}
	}

	fn remark_on_leftovers(&mut self, top: &Path, used: &[PathBuf]) -> Result<()> {
		let checkers =
			pairs::files_in(top)?.into_iter().filter(|path| checker::is_called_a_checker(&text::file_name(path)));
		self.remarks.extend(checkers.map(|path| Remark::unused_checker(&path)));
		let spare =
			pairs::spare_folders_in(top)?.into_iter().filter(|path| !used.contains(path) && pairs::has_inputs(path));
		self.remarks.extend(spare.map(|path| Remark::spare_folder(&path)));
		Ok(())
	}

	fn add_listed(&mut self, task: ContestTask, data: &Path, discovery: &Discovery) -> Result<()> {
		let location = Location { listed: Some(Box::new(task.stated)), ..Location::whole(data) };
		let id = self.add(&task.name, location, discovery)?;
		if !text::folded(&task.title).is_empty() && self.find(&task.title).is_none() {
			self.listings[id].aliases.push(task.title);
		}
		Ok(())
	}

	/// Beside a built-in problem's own folder, another may be only notes or spare cases, and must do no harm.
	fn add_unless_spare(&mut self, path: &Path, replaced: &[&BuiltIn], discovery: &Discovery) -> Result<()> {
		let (name, location) = (text::file_name(path), Location::whole(path));
		if !pairs::has_inputs(path) && !super::has_format(path) && !super::can_hunt_in(path) {
			return Ok(());
		}
		match folder::read(&location, FolderFacts::default()) {
			Ok(found) if replaced.iter().any(|problem| problem.rules.agrees_with(&found.cases)) => {}
			_ if discovery::is_spare(path) && !discovery.is_problem(path) => {
				self.remarks.push(Remark::spare_folder(path))
			}
			Ok(_) => drop(self.add(&name, location, discovery)?),
			Err(reason) => {
				self.remarks.push(Remark::faulty_folder(&reason));
				self.listings.push(Listing { is_spare: true, location: Some(location), ..Listing::called(&name) });
			}
		}
		Ok(())
	}

	/// The pairs are for the problem that the teacher names. If none is named, that is settled later, by `claimed_by`.
	fn add_flat(&mut self, location: Location, discovery: &Discovery) -> Result<()> {
		let folder_name = text::file_name(&location.folder.canonicalize().unwrap_or_default());
		let mut prefixes = discovery::prefixes(&location, &folder_name)?;
		if prefixes.iter().filter_map(|prefix| self.find(prefix)).any(|id| self.agrees(id, &location))
			|| !prefixes.is_empty() && location.states_scoring()
		{
			prefixes.clear();
		}
		if prefixes.iter().any(|prefix| discovery.is_named(prefix)) {
			let part = |prefix: &String| Location { prefix: Some(prefix.clone()), ..location.clone() };
			return prefixes.iter().try_for_each(|prefix| self.add(prefix, part(prefix), discovery).map(drop));
		}
		let lacks_data = |name: &&String| self.find(name).map_or(true, |id| self.listings[id].location.is_none());
		// The order of the table's rows is the teacher's to change, so one of the six has the weaker claim.
		let is_another = |name: &&String| self.find(name).map_or(false, |id| !self.agrees(id, &location));
		let offered = if self.request.names.is_empty() { discovery.named } else { &self.request.names };
		let named = offered.iter().filter(lacks_data).min_by_key(is_another).cloned();
		if let Some(other) = self.request.names.iter().filter(lacks_data).nth(1) {
			return Err(errors::no_case_folder(text::path(location.folder.join(other))));
		}
		let is_settled = named.is_some() || self.find(&folder_name).is_some() && prefixes.is_empty();
		let namesake = self.find_or_add(&named.unwrap_or(folder_name))?;
		let parts = prefixes.iter().map(|prefix| self.find_or_add(prefix)).collect::<Result<_>>()?;
		self.unclaimed = Some(Unclaimed { location, namesake, parts });
		if is_settled {
			*self = self.claimed_by(namesake);
		}
		Ok(())
	}

	fn find_or_add(&mut self, name: &str) -> Result<ProblemId> {
		match self.find(name) {
			Some(id) => Ok(id),
			None => Ok(self.listings.push(Listing::called(usable(name)?))),
		}
	}

	/// With the unclaimed pairs given to this problem, or shared out if it is one of their parts.
	pub fn claimed_by(&self, id: ProblemId) -> Catalogue {
		let mut catalogue = self.clone();
		if let Some(Unclaimed { location, parts, .. }) = catalogue.unclaimed.take() {
			let prefixes: Vec<String> = parts.iter().map(|&part| self.listings[part].name.to_lowercase()).collect();
			if parts.contains(&id) {
				for (part, prefix) in parts.into_iter().zip(prefixes) {
					catalogue.listings[part].location = Some(Location { prefix: Some(prefix), ..location.clone() });
				}
			} else {
				catalogue
					.remarks
					.extend((!parts.is_empty()).then(|| Remark::perhaps_several(&location.folder, &prefixes)));
				catalogue.listings[id].location.get_or_insert(location);
			}
		}
		catalogue
	}

	/// Whether this is a built-in problem that gives all of those answers.
	pub(super) fn agrees(&self, id: ProblemId, location: &Location) -> bool {
		let facts = FolderFacts { is_one_of_the_six: true, checker: None };
		let gives =
			|problem: &BuiltIn| folder::read(location, facts).map_or(false, |it| problem.rules.agrees_with(&it.cases));
		self.listings[id].built_in.map_or(false, gives)
	}

	/// A folder with one of a built-in problem's names takes its place and its other names, whatever the answers are.
	/// So does one with its number, as `P1605 迷宫` has. If the teacher has set both, it takes only the one name.
	fn add(&mut self, name: &str, location: Location, discovery: &Discovery) -> Result<ProblemId> {
		let rank = self.listings.iter().filter(|listing| listing.location.is_some()).count();
		let own = Listing { location: Some(location.clone()), rank, ..Listing::called(usable(name)?) };
		let is_free = |id: &ProblemId| self.listings[*id].location.is_none() && location.listed.is_none();
		let by_number = || self.find(short_names::lettered_number(name)?).filter(is_free);
		let id = match self.find(name).or_else(by_number) {
			Some(id) => id,
			None => return Ok(self.listings.push(own)),
		};
		// A contest's own problem may share a name with one of the six, and be quite another.
		let has_its_name = is_among(name, [&self.listings[id].name]);
		let is_same = self.agrees(id, &location) || has_its_name && location.listed.is_none();
		let rival = &mut self.listings[id];
		let names_rival = |named: &String| rival.is_called(named) && !is_among(name, [named]);
		let are_both_set = discovery.is_named(name) && discovery.named.iter().any(names_rival);
		let has_number_and_title = short_names::of(&rival.name).len() > 1;
		match &rival.location {
			Some(other) if is_same && !has_number_and_title || has_its_name => {
				Err(errors::one_name(text::path(&other.folder), text::path(location.folder)))
			}
			None if is_same || has_its_name || !are_both_set => {
				let aliases = rival.aliases.iter().chain([&rival.name]).cloned().collect();
				*rival = Listing { aliases, built_in: rival.built_in.filter(|_| is_same), ..own };
				Ok(id)
			}
			_ => {
				rival.aliases.retain(|alias| !is_among(name, [alias]));
				Ok(self.listings.push(own))
			}
		}
	}

	/// A spreadsheet turns `01` into 1, and `3-1` into a date.
	fn find(&self, name: &str) -> Option<ProblemId> {
		let called = |name: &str| self.listings.find(|listing| listing.is_called(name));
		let exact = self.listings.find(|listing| listing.name == name);
		exact.or_else(|| called(name)).or_else(|| called(&csv::month_and_day(name)?))
	}

	/// The problem that is called just this.
	pub fn choose(&self, name: &str) -> Result<Choice> {
		let id = self.find(name).ok_or_else(|| text::unknown(errors::problem(), name, &self.names()))?;
		let is_number = is_among(name, &self.listings[id].numbers);
		Ok(Choice { id, edition: if is_number { Edition::OnlineJudge } else { Edition::Lesson } })
	}

	pub fn names(&self) -> Vec<&str> {
		self.listings.iter().map(|listing| listing.name.as_str()).collect()
	}

	/// In the data's order.
	pub fn with_own_data(&self) -> Vec<ProblemId> {
		let mut ids: Vec<ProblemId> = self.listings.ids().filter(|&id| self.listings[id].has_own_data()).collect();
		ids.sort_by_key(|&id| self.listings[id].rank);
		ids
	}

	/// False for a name that was kept ready for unclaimed pairs, and did not get them.
	pub fn can_open(&self, id: ProblemId) -> bool {
		self.listings[id].location.is_some() || self.listings[id].built_in.is_some()
	}

	/// A program that is right within either bounds is right within the smaller.
	pub fn within_smallest_bounds(&self, id: ProblemId) -> Choice {
		Choice { id, edition: if self.listings[id].has_editions() { Edition::OnlineJudge } else { Edition::Lesson } }
	}
}

/// It becomes part of files' names.
fn usable(name: &str) -> Result<&str> {
	let is_usable = !text::folded(name).is_empty() && !name.contains(['/', '\\']);
	is_usable.then_some(name).ok_or_else(|| errors::unusable_name(text::shortened(name)))
}
