//! Gathers paths into pupils where no roster says who they are. Paths share a row only if their names agree.

use super::found::Content;
use super::layout::Owner;
use super::parsed_path::ParsedPath;
use super::reading::{Piece, Reading, Role};
use super::Pupil;
use crate::base::words::Script;
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// The pupil's name in one path.
struct Signature {
	name: Reading,
	is_folder: bool,
	groups: Vec<String>,
	/// The names up to the problem, and those after it.
	head: Vec<Piece>,
	tail: Vec<Piece>,
}

/// The same for two paths only if they are one pupil's.
type Key = Vec<String>;

/// Each pupil, with the places of their paths. A path that names nobody is left out.
pub fn gather(paths: &[ParsedPath], owners: &[Owner], members: &[usize]) -> Vec<(Pupil, Vec<usize>)> {
	// `Knight/maze.c` is not about a knight.
	let contradicted = |&at: &usize| {
		let (path, depth) = (&paths[at], owners[at].depth);
		(path.names[depth].problem()? != path.problem_from(depth + 1)?).then_some(path.names[depth].text.as_str())
	};
	let surnames = BTreeSet::from_iter(members.iter().filter_map(contradicted));
	let sign = |&at: &usize| Some((at, Signature::of(&paths[at], &owners[at], &surnames)?));
	let mut signatures: Vec<_> = members.iter().filter_map(sign).collect();
	drop_upload_numbers(&mut signatures);
	// `X_perm_swap` and `X_maze_2` join `X_maze`. A long number may tell namesakes apart.
	let plain =
		HashSet::<Key>::from_iter(signatures.iter().filter(|(_, it)| it.tail.is_empty()).map(|(_, it)| it.key()));
	let mut rows = BTreeMap::<Key, Vec<(usize, Signature)>>::new();
	for (at, mut signature) in signatures {
		let is_remark = |piece: &Piece| piece.script == Script::Letters || piece.key.len() == 1;
		let tail = std::mem::take(&mut signature.tail);
		if !plain.contains(&signature.key()) || !tail.iter().all(is_remark) {
			signature.tail = tail;
		}
		rows.entry(signature.key()).or_default().push((at, signature));
	}
	labelled(rows.into_values().flat_map(separate_folders).collect())
}

/// Somebody made `a-b` and `A_B` two folders, so they are two pupils.
fn separate_folders(row: Vec<(usize, Signature)>) -> Vec<Vec<(usize, Signature)>> {
	let is_plain =
		|it: &Signature| it.is_folder && it.name.roles.iter().all(|role| matches!(role, Role::Name | Role::Group));
	let folder = |it: &Signature| is_plain(it).then(|| it.name.text.clone());
	let are_several = BTreeSet::from_iter(row.iter().filter_map(|(_, it)| folder(it))).len() > 1;
	let mut parts = BTreeMap::<_, Vec<_>>::new();
	row.into_iter().for_each(|member| parts.entry(folder(&member.1).filter(|_| are_several)).or_default().push(member));
	parts.into_values().collect()
}

/// Each row has its short label, unless another row has that too.
fn labelled(rows: Vec<Vec<(usize, Signature)>>) -> Vec<(Pupil, Vec<usize>)> {
	let labels = |row: &Vec<(usize, Signature)>| {
		let has_folder = row.iter().any(|(_, it)| it.is_folder);
		let spellings: Vec<_> = row.iter().map(|(_, it)| it).filter(|it| it.is_folder == has_folder).collect();
		let first = spellings.iter().min_by_key(|it| (it.name.text.len(), &it.name.text)).expect("a row has a path");
		let is_agreed = spellings.iter().all(|it| it.as_written() == first.as_written());
		first.labels(if is_agreed { first.as_written() } else { first.written(&first.head) })
	};
	let (labels, mut uses, mut taken) = (rows.iter().map(labels).collect::<Vec<_>>(), BTreeMap::new(), HashSet::new());
	labels.iter().for_each(|[short, _]| *uses.entry(short).or_insert(0) += 1);
	let pupil = |(row, [short, long]): (&Vec<(usize, Signature)>, &[String; 2])| {
		let label = if uses[short] == 1 { short } else { long };
		let mut names = [label.clone()].into_iter().chain((2..).map(|count| format!("{label} ({count})")));
		let name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
		(Pupil { wording: row[0].1.wording(), ..Pupil::called(&name, "") }, row.iter().map(|(at, _)| *at).collect())
	};
	rows.iter().zip(&labels).map(pupil).collect()
}

/// Canvas calls a file `name_[LATE_]user_upload_anything`. `cs_2024_2301_maze` looks the same, so each user must have one name.
fn drop_upload_numbers(signatures: &mut [(usize, Signature)]) {
	let user = |it: &Signature| {
		let fields: Vec<_> = it.name.text.split('_').filter(|field| *field != "LATE").collect();
		let is_number = |field: &str| field.parse::<u64>().is_ok();
		let fits = matches!(fields[..], [name, user, upload, _, ..] if !is_number(name) && is_number(user) && is_number(upload) && upload.len() > 2);
		(fits && !it.is_folder).then(|| [fields[0], fields[1]].map(String::from))
	};
	let users = BTreeSet::from_iter(signatures.iter().filter_map(|(_, it)| user(it)));
	let count = |part: usize| BTreeSet::from_iter(users.iter().map(|user| &user[part])).len();
	let is_late = signatures.iter().any(|(_, it)| it.name.text.contains("_LATE_"));
	for (_, signature) in signatures.iter_mut().filter(|_| (count(0) > 1 || is_late) && count(1) == users.len()) {
		if let Some([name, number]) = user(signature) {
			let words = &signature.name.words;
			let end = words.iter().take_while(|word| word.span.end <= name.len()).count().max(1);
			let at = (end..words.len()).find(|&at| words[at].folded == number).unwrap_or(end);
			signature.name.roles[end..].fill(Role::Problem);
			signature.head = vec![Piece { key: name, words: 0..end, script: Script::Letters, role: Role::Name }];
			signature.tail = vec![Piece { key: number, words: at..at + 1, script: Script::Digits, role: Role::Name }];
		}
	}
}

impl Signature {
	fn of(path: &ParsedPath, owner: &Owner, surnames: &BTreeSet<&str>) -> Option<Signature> {
		let (mut name, is_folder) = (path.names[owner.depth].clone(), !path.is_file_at(owner.depth));
		let is_bare_number = name.text.parse::<u64>().is_ok();
		if is_bare_number || is_folder && surnames.contains(name.text.as_str()) {
			name.take_as_name(Role::Problem);
		}
		if !name.has(Role::Name) && !is_folder && path.content.is_work() {
			name.take_as_name(Role::Generic);
		}
		let is_product = path.content == Content::Product && name.problem().is_none();
		if !is_folder && (!name.has(Role::Name) || is_product)
			|| path.content == Content::EmptyFolder && name.pieces().is_empty()
		{
			return None;
		}
		let mut head = name.pieces();
		let first = head.iter().find(|piece| piece.role == Role::Name).map_or(0, |piece| piece.words.start);
		let problem = (first..name.words.len()).find(|&at| name.roles[at] == Role::Problem && !is_folder);
		let tail = head.split_off(head.partition_point(|piece| piece.words.start < problem.unwrap_or(usize::MAX)));
		let groups = owner.groups.iter().map(|&depth| path.names[depth].text.clone()).collect();
		Some(Signature { name, is_folder, groups, head, tail })
	}

	/// A number may come before a name or after it, so numbers go last.
	fn key(&self) -> Key {
		let is_repeated = |piece: &&Piece| piece.role == Role::Group && !self.groups.is_empty();
		let mut pieces: Vec<_> = self.head.iter().chain(&self.tail).filter(|piece| !is_repeated(piece)).collect();
		pieces.sort_by_key(|piece| (piece.role != Role::Group, piece.script == Script::Digits));
		let whole = (!self.name.has(Role::Name)).then(|| format!("/{}", self.name.text));
		self.groups.iter().cloned().chain(pieces.iter().map(|piece| piece.key.clone())).chain(whole).collect()
	}

	/// What namesakes share. A code such as `s12` is no name, but `name (1)` is one.
	fn wording(&self) -> String {
		let names = || self.head.iter().chain(&self.tail).filter(|piece| piece.role == Role::Name);
		let is_code = self.head.iter().any(|it| it.script == Script::Digits && !self.name.is_bracketed(it.words.start));
		match names().rfind(|piece| piece.script == Script::Ideograph) {
			Some(piece) => piece.key.clone(),
			None => names()
				.filter(|piece| piece.script == Script::Letters && !is_code)
				.map(|piece| piece.key.as_str())
				.collect(),
		}
	}

	/// The short one leaves out groups, and a number after the problem.
	fn labels(&self, head: String) -> [String; 2] {
		let whole = if self.tail.is_empty() { head.clone() } else { format!("{head}_{}", self.written(&self.tail)) };
		let long = [&self.groups[..], std::slice::from_ref(&whole)].concat().join("_");
		[if self.tail.iter().all(|piece| piece.script == Script::Digits) { head } else { whole }, long]
	}

	/// A folder's whole name, or the `<pupil>` of `<pupil>_<problem>`.
	fn as_written(&self) -> String {
		let Reading { text, words, roles, ordinal, .. } = &self.name;
		let problem = roles.iter().position(|role| *role == Role::Problem).map(|at| words[at].span.start);
		let end = problem.map_or(text.len(), |start| text[..start].rfind('_').unwrap_or(start));
		let last = (0..words.len()).rfind(|&at| words[at].span.end <= end && roles[at] != Role::Filler);
		match last.filter(|&last| {
			problem.is_some() && ordinal.is_none() && self.head.iter().all(|piece| piece.words.end <= last + 1)
		}) {
			_ if self.is_folder => text.clone(),
			Some(last) => self.name.written(0..last + 1).to_string(),
			None => self.written(&self.head),
		}
	}

	fn written(&self, pieces: &[Piece]) -> String {
		let words = pieces.first().zip(pieces.last()).map(|(first, last)| first.words.start..last.words.end);
		words.map_or(self.name.text.as_str(), |words| self.name.written(words)).to_string()
	}
}
