//! What the pupil's name in one path comes to: the pieces that identify the pupil, and how to label the row.

use super::layout::Owner;
use super::reading::{Piece, Reading, Role};
use super::trail::{Kind, Trail};
use super::words::Script;
use std::collections::{BTreeMap, BTreeSet};

pub struct Signature {
	name: Reading,
	pub is_folder: bool,
	pub problem: Option<usize>,
	/// The groups that the pupil is in, as their folders are written.
	groups: Vec<String>,
	group_keys: Vec<String>,
	/// The first stretch of names.
	head: Vec<Piece>,
	/// What follows: more of the name, or only a remark.
	pub tail: Vec<Piece>,
}

/// One for each trail, and `None` where the path names nobody.
pub fn all(trails: &[Trail], owners: &[Option<Owner>]) -> Vec<Option<Signature>> {
	let surnames = folders_not_named_for_a_problem(trails, owners);
	let signature = |(trail, owner): (&Trail, &Option<Owner>)| Signature::of(trail, owner.as_ref()?, &surnames);
	let mut signatures: Vec<_> = trails.iter().zip(owners).map(signature).collect();
	drop_platform_numbers(&mut signatures);
	drop_titles(&mut signatures);
	signatures
}

/// `Knight/maze.c` is not about a knight.
fn folders_not_named_for_a_problem<'a>(trails: &'a [Trail], owners: &[Option<Owner>]) -> BTreeSet<&'a str> {
	let contradicted = |(trail, owner): (&'a Trail, &Option<Owner>)| {
		let depth = owner.as_ref()?.depth;
		(trail.names[depth].problem()? != trail.problem_from(depth + 1)?).then_some(trail.names[depth].text.as_str())
	};
	trails.iter().zip(owners).filter_map(contradicted).collect()
}

impl Signature {
	fn of(trail: &Trail, owner: &Owner, surnames: &BTreeSet<&str>) -> Option<Signature> {
		let (mut name, is_folder) = (trail.names[owner.depth].clone(), !trail.is_file_at(owner.depth));
		let is_bare = name.mentions.first().map_or(false, |mention| mention.is_bare_number());
		if is_folder && surnames.contains(name.text.as_str()) || is_bare && !name.has(Role::Name) {
			name = name.taking_as_name(Role::Problem);
		}
		if !name.has(Role::Name) && !is_folder && trail.kind == Kind::Program {
			name = name.taking_as_name(if name.has(Role::Generic) { Role::Generic } else { Role::Group });
		}
		if !is_folder && (!name.has(Role::Name) || trail.kind == Kind::Product && name.problem().is_none()) {
			return None;
		}
		let mut head = name.pieces();
		let tail = head.split_off(if is_folder { head.len() } else { end_of_head(&name, &head) });
		let groups = || owner.groups.iter().map(|&depth| &trail.names[depth]);
		Some(Signature {
			problem: trail.problem_from(0),
			groups: groups().map(|group| group.text.clone()).collect(),
			group_keys: groups().flat_map(Reading::pieces).map(|piece| piece.key).collect(),
			name,
			is_folder,
			head,
			tail,
		})
	}

	pub fn text(&self) -> &str {
		&self.name.text
	}

	/// Whether every word of it is somebody's name.
	pub fn is_plain(&self) -> bool {
		self.name.roles.iter().all(|role| matches!(role, Role::Name | Role::Group))
	}

	/// The same for two paths only if they are one pupil's.
	pub fn key(&self) -> Vec<String> {
		self.key_of(self.head.iter().chain(&self.tail))
	}

	pub fn head_key(&self) -> Vec<String> {
		self.key_of(self.head.iter())
	}

	pub fn has_number(&self) -> bool {
		self.head.iter().any(|piece| piece.script == Script::Digits)
	}

	/// The words alone, which namesakes share.
	pub fn wording(&self) -> Vec<&str> {
		let is_word = |piece: &&Piece| piece.role == Role::Name && piece.script != Script::Digits;
		self.head.iter().filter(is_word).map(|piece| piece.key.as_str()).collect()
	}

	/// A number may come before a name or after it, so numbers go last.
	fn key_of<'a>(&self, pieces: impl Iterator<Item = &'a Piece>) -> Vec<String> {
		let mut pieces: Vec<&Piece> =
			pieces.filter(|piece| piece.role != Role::Group || !self.group_keys.contains(&piece.key)).collect();
		pieces.sort_by_key(|piece| (piece.role != Role::Group, piece.script == Script::Digits));
		let whole = (!self.name.has(Role::Name)).then(|| format!("/{}", self.name.text));
		self.group_keys.iter().cloned().chain(pieces.iter().map(|piece| piece.key.clone())).chain(whole).collect()
	}

	/// What the row could be called, from the briefest to the most exact.
	pub fn labels(&self) -> [String; 4] {
		let head = self.written(&self.head);
		let whole = if self.tail.is_empty() { head.clone() } else { format!("{head}_{}", self.written(&self.tail)) };
		let place = |name: &str| self.groups.iter().map(String::as_str).chain([name]).collect::<Vec<_>>().join("_");
		let exact = place(if self.is_folder { self.text() } else { &whole });
		[self.as_written().unwrap_or_else(|| head.clone()), head, whole, exact]
	}

	/// A folder's whole name, or the `<pupil>` of `<pupil>_<problem>`.
	fn as_written(&self) -> Option<String> {
		if self.is_folder {
			return Some(self.text().to_string());
		}
		let problem = self.name.roles.iter().position(|role| *role == Role::Problem);
		let before = problem.map_or(self.text(), |at| &self.text()[..self.name.words[at].span.start]);
		let end = problem.and(before.rfind('_')).unwrap_or(before.len());
		let last = self
			.head
			.iter()
			.rev()
			.find(|piece| piece.role == Role::Name && self.name.words[piece.words.start].span.start < end)?;
		// Before a problem, a word such as `test` may well be the end of a login.
		let is_kept = |&at: &usize| {
			problem.is_some() && self.name.roles[at] == Role::Generic && self.name.words[at].span.end <= end
		};
		let length = (last.words.end..self.name.words.len()).rfind(is_kept).map_or(last.words.end, |at| at + 1);
		self.name.ordinal.is_none().then(|| self.name.written(0..length).to_string())
	}

	fn written(&self, pieces: &[Piece]) -> String {
		match (pieces.first(), pieces.last()) {
			(Some(first), Some(last)) => self.name.written(first.words.start..last.words.end).to_string(),
			_ => self.text().to_string(),
		}
	}

	fn pieces(&self) -> impl Iterator<Item = &Piece> {
		self.head.iter().chain(&self.tail)
	}

	/// The name and the user's number in Canvas's `name_[LATE_]user_attachment_anything`.
	fn platform_user(&self) -> Option<(&str, &str)> {
		let mut fields = self.text().split('_').filter(|field| *field != "LATE");
		let (name, user, attachment) = (fields.next()?, fields.next()?, fields.next()?);
		let is_number = |field: &str| !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit());
		let fits =
			!self.is_folder && !is_number(name) && is_number(user) && is_number(attachment) && fields.next().is_some();
		(fits && attachment.len() > 2 && !name.contains(char::is_uppercase)).then_some((name, user))
	}
}

/// The head ends where the problem begins, once there has been a name.
fn end_of_head(name: &Reading, pieces: &[Piece]) -> usize {
	let first = pieces.iter().find(|piece| piece.role == Role::Name).map_or(0, |piece| piece.words.start);
	let problem = (first..name.words.len()).find(|&at| name.roles[at] == Role::Problem).unwrap_or(usize::MAX);
	pieces.iter().take_while(|piece| piece.words.start < problem).count()
}

/// Canvas numbers every upload. `cs_2024_2301_maze` looks the same, so it takes several users, each with one name.
fn drop_platform_numbers(signatures: &mut [Option<Signature>]) {
	let users: BTreeSet<(&str, &str)> = signatures.iter().flatten().filter_map(Signature::platform_user).collect();
	let numbers: BTreeSet<&str> = users.iter().map(|(_, number)| *number).collect();
	let names: BTreeSet<&str> = users.iter().map(|(name, _)| *name).collect();
	let uploads = signatures.iter().flatten().filter_map(Signature::platform_user).count();
	let is_late = signatures.iter().flatten().any(|signature| signature.text().contains("_LATE_"));
	if names.len() < 2 && !is_late || numbers.len() < users.len() || uploads == users.len() {
		return;
	}
	for signature in signatures.iter_mut().flatten() {
		if let Some((name, user)) = signature.platform_user().map(|(name, user)| (name.to_string(), user.to_string())) {
			let piece = |key: String, words, script| Piece { key, words, script, role: Role::Name };
			let words = &signature.name.words;
			let end = words.iter().take_while(|word| word.span.end <= name.len()).count().max(1);
			let at = (end..words.len()).find(|&at| words[at].folded == user).unwrap_or(end);
			signature.name.roles[end..].fill(Role::Problem);
			signature.head = vec![piece(name, 0..end, Script::Letters)];
			signature.tail = vec![piece(user, at..at + 1, Script::Digits)];
		}
	}
}

/// A word that every file for one problem has, and nothing else has, is part of that problem's title.
fn drop_titles(signatures: &mut [Option<Signature>]) {
	let mut files = BTreeMap::<usize, Vec<usize>>::new();
	let mut uses = BTreeMap::<String, usize>::new();
	for (at, signature) in signatures.iter().enumerate().filter_map(|(at, signature)| Some((at, signature.as_ref()?))) {
		let keys: BTreeSet<&String> = signature.pieces().map(|piece| &piece.key).collect();
		keys.into_iter().for_each(|key| *uses.entry(key.clone()).or_default() += 1);
		if let Some(problem) = signature.problem.filter(|_| !signature.is_folder) {
			files.entry(problem).or_default().push(at);
		}
	}
	let has_several_problems = files.len() > 1;
	for members in files.values() {
		let all = || members.iter().filter_map(|&at| signatures[at].as_ref());
		let is_title =
			|key: &String| uses[key] == members.len() && all().all(|file| file.pieces().any(|piece| piece.key == *key));
		let titles: Vec<String> =
			all().take(1).flat_map(Signature::pieces).map(|piece| piece.key.clone()).filter(is_title).collect();
		let is_name = |piece: &Piece| piece.role == Role::Name && !piece.is_slight() && piece.script != Script::Digits;
		let leaves_names = all().all(|file| file.pieces().any(|piece| is_name(piece) && !titles.contains(&piece.key)));
		// With one problem, a shared beginning does no harm, and stays in the rows' names.
		let is_in_the_way = has_several_problems || all().any(|file| !file.tail.is_empty());
		let has_several_pupils = all().any(|file| all().take(1).any(|first| first.key() != file.key()));
		if leaves_names && is_in_the_way && has_several_pupils {
			for &at in members {
				signatures[at].iter_mut().for_each(|file| file.drop_pieces(&titles));
			}
		}
	}
}

impl Signature {
	fn drop_pieces(&mut self, keys: &[String]) {
		let mut pieces = [std::mem::take(&mut self.head), std::mem::take(&mut self.tail)].concat();
		pieces.retain(|piece| !keys.contains(&piece.key));
		self.tail = pieces.split_off(end_of_head(&self.name, &pieces));
		self.head = pieces;
	}
}
