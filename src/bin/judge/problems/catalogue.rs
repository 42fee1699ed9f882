//! Which problems there are: the built-in ones, and those in the teacher's `--cases` folder.

use super::builtin::{BuiltIn, BUILT_IN};
use super::folder::{self, Folder};
use super::{errors, Origin, Problem};
use crate::base::digest::Digest;
use crate::base::{console, text, Result};
use crate::model::limits::{Allowance, Channel};
use crate::model::trial::Case;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a folder of spare cases is called. Pupils put these words in their files' names too.
const SPARE_NAMES: &str = "old new backup bak test tests temp tmp sample samples 旧 备份 测试 样例";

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
	/// Its folder cannot be used, which stops the run only if somebody hands it in.
	is_faulty: bool,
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
			is_faulty: false,
		}
	}

	fn own(name: &str, folder: &Path) -> Listing {
		let (aliases, numbers, built_in, is_faulty) = Default::default();
		Listing { name: text::printable(name), aliases, numbers, built_in, folder: Some(folder.into()), is_faulty }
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
		let mut folders = folder::inner_folders(top)?;
		for listing in &mut self.listings {
			listing.folder = folders.iter().find(|path| text::file_name(path) == listing.name).cloned();
		}
		let replaced: Vec<&BuiltIn> =
			self.listings.iter().filter_map(|listing| listing.folder.as_ref().and(listing.built_in)).collect();
		folders.retain(|path| self.listings.iter().all(|listing| listing.folder.as_ref() != Some(path)));
		let is_flat = folder::has_cases(top);
		if is_flat {
			folders.retain(|path| self.is_asked_for(path) && folder::has_cases(path));
		}
		if folders.is_empty() && (is_flat || replaced.is_empty()) {
			return self.add_flat(top);
		}
		for path in folder::checkers_in(top)? {
			console::warn(&errors::stray_checker(text::path(path), folder::CHECKER));
		}
		folders.iter().try_for_each(|path| match replaced.is_empty() || self.is_asked_for(path) {
			true => self.add(path, &folder::read(path)?),
			false => self.add_unless_spare(path, &replaced),
		})
	}

	fn is_asked_for(&self, folder: &Path) -> bool {
		is_among(&text::file_name(folder), &self.request.names)
	}

	/// Beside a built-in problem's own folder, another may be only notes or spare cases, and must do no harm.
	fn add_unless_spare(&mut self, path: &Path, replaced: &[&BuiltIn]) -> Result<()> {
		let name = text::file_name(path);
		if !folder::has_cases(path) || SPARE_NAMES.split(' ').any(|spare| spare == text::folded(&name)) {
			return Ok(());
		}
		match folder::read(path) {
			Ok(found) if replaced.iter().any(|problem| problem.rules.agrees_with(&found.cases)) => {}
			Ok(found) => self.add(path, &found)?,
			Err(reason) => {
				console::warn(&errors::left_out(reason));
				self.listings.push(Listing { is_faulty: true, ..Listing::own(&name, path) });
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

	/// A folder with one of a built-in problem's names takes its place and its other names, whatever the answers are.
	/// If the teacher has set both, it takes only the one name.
	fn add(&mut self, path: &Path, found: &Folder) -> Result<()> {
		let name = &text::file_name(path);
		let mut own = Listing::own(usable(name)?, path);
		if let Some(index) = self.index_of(name) {
			let rival = &mut self.listings[index];
			let agrees = rival.built_in.map_or(false, |problem| problem.rules.agrees_with(&found.cases));
			let is_same = agrees || is_among(name, [&rival.name]);
			let is_rivals = |asked: &String| rival.is_called(asked) && !is_among(name, [asked]);
			let are_both_set = is_among(name, &self.request.names) && self.request.names.iter().any(is_rivals);
			match &rival.folder {
				Some(other) if is_same => return Err(errors::one_name(text::path(other), text::path(path))),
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
				let is_set = |listing: &Listing| listing.folder.is_some() && !listing.is_faulty;
				all.filter(|index| named.contains(index) || is_set(&self.listings[*index])).collect()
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
		let Folder { mut cases, checker, doubts } = folder::read(path)?;
		self.heed(doubts, listing, path)?;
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

	/// A folder for one of the six has always opened in spite of a doubt, so there it is only a warning.
	fn heed(&self, mut doubts: Vec<String>, listing: &Listing, path: &Path) -> Result<()> {
		let deeper = folder::deeper_cases(path)?;
		let is_unnamed = self.chosen.is_empty() && self.flat.as_deref() == Some(path);
		match (listing.built_in, deeper.first()) {
			(None, _) if !doubts.is_empty() => return Err(doubts.remove(0)),
			(None, Some(inner)) if is_unnamed => {
				return Err(errors::pairs_and_folders(text::path(path), text::path(inner)))
			}
			_ => doubts.extend(deeper.iter().map(|inner| errors::deeper_cases(text::path(inner), &listing.name))),
		}
		doubts.iter().for_each(|doubt| console::warn(doubt));
		Ok(())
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
