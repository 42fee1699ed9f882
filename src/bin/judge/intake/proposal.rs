//! Proposes a pupil for each file, from its path and the roster.

use super::found::{Content, Found};
use super::hand_in::{Credit, HandIn};
use super::layout::{self, Owner};
use super::parsed_path::ParsedPath;
use super::reading::Reader;
use super::roster::{Member, RosterIndex, RosterMatch};
use super::titles::Titles;
use super::{rows, Class, Pupil, PupilId};
use crate::base::ids::{Id, IdList};
use crate::problems::{Catalogue, Scope};
use std::collections::BTreeMap;

/// Each pupil who is on no roster, with the places of their paths.
type Gathered = Vec<(Pupil, Vec<usize>)>;

impl Class {
	pub fn by_paths(files: Vec<Found>, catalogue: &Catalogue, roster: Option<&[Member]>) -> Class {
		let members = roster.unwrap_or_default();
		let titles = Titles::of(&catalogue.listings);
		let index = RosterIndex::new(members);
		let reader = Reader::new(&titles, &index);
		let paths: Vec<ParsedPath> = files.iter().map(|file| ParsedPath::new(&reader, file)).collect();
		let is_contest = catalogue.request.scope == Scope::Contest;
		let is_exact = is_contest && catalogue.listings.iter().any(|listing| listing.wants_exact_names());
		let owners = if is_exact { vec![Owner::default(); paths.len()] } else { layout::owners(&paths) };
		let find = |(path, owner): (&ParsedPath, &Owner)| match is_exact {
			true => index.find(&path.top(), 0),
			false => index.find(path, owner.depth),
		};
		let matches: Vec<Option<RosterMatch>> = paths.iter().zip(&owners).map(find).collect();

		let mut pupils: IdList<PupilId, Pupil> = members.iter().map(Pupil::on_roster).collect();
		let hand_in =
			|(at, file): (usize, Found)| matched(file, &paths[at], &owners[at], matches[at].as_ref(), &pupils);
		let mut hand_ins: Vec<HandIn> = files.into_iter().enumerate().map(hand_in).collect();
		let unmatched: Vec<usize> = (0..paths.len()).filter(|&at| hand_ins[at].pupil.is_none()).collect();
		let gathered = if is_exact { by_folder(&paths, &unmatched) } else { rows::gather(&paths, &owners, &unmatched) };
		for (pupil, members) in gathered {
			let is_loose_paper = |&at: &usize| paths[at].is_file_at(owners[at].depth) && !paths[at].is_work();
			if !is_contest || !members.iter().all(is_loose_paper) {
				let id = pupils.push(pupil);
				members.into_iter().for_each(|at| hand_ins[at].pupil = Some(id));
			}
		}
		let files = hand_ins.into_iter().collect();
		Class::of(pupils, files, Vec::new(), roster.is_some()).in_order(|_| true)
	}
}

fn matched(
	file: Found,
	path: &ParsedPath,
	owner: &Owner,
	found: Option<&RosterMatch>,
	roster: &IdList<PupilId, Pupil>,
) -> HandIn {
	let hand_in = HandIn::new(file, path, found.map_or(owner.depth, |found| found.depth));
	let label = |&at: &usize| roster[PupilId::at(at)].label();
	match found.map(|found| (&found.pupils[..], found.is_disputed)) {
		None => hand_in,
		Some((&[only], false)) => HandIn { pupil: Some(PupilId::at(only)), ..hand_in },
		Some((&[only], true)) => HandIn { pupil: Some(PupilId::at(only)), credit: Credit::Disputed, ..hand_in },
		Some((several, _)) => HandIn { credit: Credit::Ambiguous(several.iter().map(label).collect()), ..hand_in },
	}
}

/// Under exact names each folder is a pupil, but for an empty one that is called as an exercise is.
fn by_folder(paths: &[ParsedPath], members: &[usize]) -> Gathered {
	let is_exercise = |path: &ParsedPath| {
		path.content == Content::EmptyFolder && path.names.len() == 1 && path.names[0].pieces().is_empty()
	};
	let mut folders = BTreeMap::<&str, Vec<usize>>::new();
	for &at in members.iter().filter(|&&at| !paths[at].is_file_at(0) && !is_exercise(&paths[at])) {
		folders.entry(&paths[at].names[0].text).or_default().push(at);
	}
	folders.into_iter().map(|(name, members)| (Pupil::called(name, ""), members)).collect()
}
