//! Which problems there are: the built-in ones, and those in the teacher's `--cases` folder.

use super::builtin::{BuiltIn, BUILT_IN};
use super::folder::{self, Folder};
use super::{errors, Origin, Problem};
use crate::base::digest::Digest;
use crate::base::{console, files, text, Result};
use crate::model::limits::{Allowance, Channel};
use crate::model::trial::Case;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Folders that lie among problems without being one.
const NEVER_PROBLEMS: [&str; 2] = ["extra", "__MACOSX"];

#[derive(Clone)]
pub struct Request {
	pub cases: Option<PathBuf>,
	/// As given with `--problem`.
	pub names: Vec<String>,
	pub allowance: Allowance,
	pub channel: Channel,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Bounds {
	Statement,
	/// Those of the online judge whose number named the problem.
	OnlineJudge,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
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
	folder: Option<PathBuf>,
}

pub struct Catalogue {
	pub listings: Vec<Listing>,
	/// Those named with `--problem`, in that order.
	pub chosen: Vec<Choice>,
	request: Request,
	/// The teacher's folder, if it holds the pairs of one problem itself.
	flat: Option<PathBuf>,
}

impl Listing {
	fn built_in(problem: &'static BuiltIn) -> Listing {
		let numbers = problem.editions.iter().flat_map(|editions| editions.numbers).map(|number| number.to_string());
		let aliases = problem.aliases.iter().map(|alias| alias.to_string()).chain(numbers.clone()).collect();
		Listing {
			name: problem.name.into(),
			aliases,
			numbers: numbers.collect(),
			built_in: Some(problem),
			folder: None,
		}
	}

	fn own(name: &str, folder: &Path) -> Listing {
		let (aliases, numbers) = Default::default();
		Listing { name: text::printable(name), aliases, numbers, built_in: None, folder: Some(folder.into()) }
	}

	pub fn is_called(&self, name: &str) -> bool {
		is_among(name, self.aliases.iter().chain([&self.name]))
	}
}

fn is_among<'a>(name: &str, known: impl IntoIterator<Item = &'a String>) -> bool {
	known.into_iter().any(|known| text::folded(known) == text::folded(name))
}

impl Catalogue {
	pub fn read(request: &Request) -> Result<Catalogue> {
		let listings = BUILT_IN.iter().map(Listing::built_in).collect();
		let mut catalogue = Catalogue { listings, chosen: Vec::new(), request: request.clone(), flat: None };
		request.cases.iter().try_for_each(|folder| catalogue.add_teachers(folder))?;
		for name in &request.names {
			let choice = catalogue.choose(name)?;
			if catalogue.chosen.iter().all(|chosen| chosen.index != choice.index) {
				catalogue.chosen.push(choice);
			}
		}
		Ok(catalogue)
	}

	fn add_teachers(&mut self, top: &Path) -> Result<()> {
		let mut folders = files::list(top)?;
		let is_problem = |name: String| {
			!name.starts_with('.') && !NEVER_PROBLEMS.iter().any(|never| name.eq_ignore_ascii_case(never))
		};
		folders.retain(|path| path.is_dir() && is_problem(text::file_name(path)));
		folders.sort_by_cached_key(|path| text::natural_key(&text::file_name(path)));
		for listing in &mut self.listings {
			listing.folder = folders.iter().find(|path| text::file_name(path) == listing.name).cloned();
		}
		let replaced: Vec<&BuiltIn> =
			self.listings.iter().filter_map(|listing| listing.folder.as_ref().and(listing.built_in)).collect();
		folders.retain(|path| self.listings.iter().all(|listing| listing.folder.as_ref() != Some(path)));
		if folder::has_cases(top) || (folders.is_empty() && replaced.is_empty()) {
			return self.add_flat(top);
		}
		for path in folders {
			// Beside a bin's own folder, any other used to be ignored, and may be notes or spare cases.
			let is_spare = |found: &Folder| replaced.iter().any(|problem| problem.rules.agrees_with(&found.cases));
			match folder::read(&path) {
				Ok(found) if is_spare(&found) => {}
				Ok(found) => self.add(&text::file_name(&path), &path, &found)?,
				Err(reason) if replaced.is_empty() => return Err(reason),
				Err(_) if !folder::has_cases(&path) => {}
				Err(reason) if is_among(&text::file_name(&path), &self.request.names) => return Err(reason),
				Err(reason) => console::warn(&errors::left_out(reason)),
			}
		}
		Ok(())
	}

	/// It is for whichever problem is named, or else for a problem called as the folder is.
	fn add_flat(&mut self, top: &Path) -> Result<()> {
		self.flat = Some(top.into());
		let folder_name = || text::file_name(&top.canonicalize().unwrap_or_default());
		let name = self.request.names.first().cloned().unwrap_or_else(folder_name);
		if self.index_of(&name).is_none() {
			self.listings.push(Listing::own(usable(&name)?, top));
		}
		Ok(())
	}

	/// A folder that has one of a built-in problem's names takes that name from it. If
	/// the answers agree, it is that problem, and takes its other names and its place too.
	fn add(&mut self, name: &str, path: &Path, found: &Folder) -> Result<()> {
		let mut own = Listing::own(usable(name)?, path);
		if let Some(index) = self.index_of(name) {
			let rival = &mut self.listings[index];
			let is_same = rival.built_in.map_or(false, |problem| problem.rules.agrees_with(&found.cases));
			let has_main_name = is_among(name, [&rival.name]);
			match &rival.folder {
				Some(other) if is_same || has_main_name => {
					return Err(errors::one_name(text::path(other), text::path(path)))
				}
				_ if is_same || has_main_name => {
					own.aliases = rival.aliases.iter().chain([&rival.name]).cloned().collect();
					*rival = Listing { built_in: rival.built_in, ..own };
					return Ok(());
				}
				_ => rival.aliases.retain(|alias| !is_among(name, [alias])),
			}
		}
		self.listings.push(own);
		Ok(())
	}

	fn index_of(&self, name: &str) -> Option<usize> {
		self.listings.iter().position(|listing| listing.is_called(name))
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
			(Some(top), _) => Vec::from_iter(self.index_of(&text::file_name(&top.canonicalize().unwrap_or_default()))),
			(None, Some(_)) => {
				all.filter(|index| named.contains(index) || self.listings[*index].folder.is_some()).collect()
			}
			(None, None) => all.collect(),
		}
	}

	pub fn open(&self, choices: &[Choice]) -> Result<Vec<Problem>> {
		let flat_folder_for = |listing: &Listing| match &self.flat {
			Some(top) if choices.len() > 1 => Err(errors::no_case_folder(text::path(top.join(&listing.name)))),
			flat => Ok(flat.clone()),
		};
		let open = |choice: &Choice| {
			let listing = &self.listings[choice.index];
			let own = listing.folder.clone().filter(|folder| Some(folder) != self.flat.as_ref());
			match (own.map_or_else(|| flat_folder_for(listing), |own| Ok(Some(own)))?, listing.built_in) {
				(None, Some(problem)) => Ok(problem.open(choice.bounds, &self.request)),
				(folder, _) => self.open_folder(listing, &folder.unwrap_or_default()),
			}
		};
		choices.iter().map(open).collect()
	}

	fn open_folder(&self, listing: &Listing, path: &Path) -> Result<Problem> {
		let Folder { mut cases, checker, other_checker } = folder::read(path)?;
		// Each of the built-in problems has just one right answer.
		if let Some(other) = other_checker.filter(|_| listing.built_in.is_none()) {
			return Err(errors::other_checker(text::path(other), folder::CHECKER));
		}
		if listing.built_in.is_some() {
			if let Some(case) = cases.iter().find(|case| case.answer.trim().is_empty() && checker.is_none()) {
				return Err(errors::blank_answer(&case.name, text::path(path)));
			}
			cases = cases.iter().map(|case| without_trailing_spaces(case)).collect();
		}
		let rules = listing
			.built_in
			.map(|problem| problem.rules)
			.filter(|rules| checker.is_none() && rules.agrees_with(&cases));
		let (name, Request { allowance, channel, .. }) = (listing.name.clone(), self.request.clone());
		let sources = checker.iter().flat_map(|checker| checker.headers.iter().chain([&checker.source]));
		let sources: Vec<_> = sources.map(|source| (&source.name, &source.text)).collect();
		let digest = Digest::of((&name, &cases, allowance, channel, sources, rules.is_some()));
		Ok(Problem { name, origin: Origin::Folder(path.into()), cases, allowance, channel, checker, rules, digest })
	}
}

/// It becomes part of files' names.
fn usable(name: &str) -> Result<&str> {
	let is_usable = !text::folded(name).is_empty() && !name.contains(['/', '\\']);
	is_usable.then_some(name).ok_or_else(|| errors::unusable_name(text::shortened(name)))
}

/// The teacher cannot see them, and they fail a right program that reads character by character.
/// They mean nothing in a built-in problem. In any other they may, so there they stay.
fn without_trailing_spaces(case: &Case) -> Arc<Case> {
	let input = case.input.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
	Arc::new(Case { name: case.name.clone(), input, answer: case.answer.clone() })
}
