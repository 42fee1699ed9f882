//! Obeys what the teacher typed in the table of files, in this week's and in others'.

use super::file_table::{is_dash, FileTable, TypedRow};
use super::hand_in::{Circle, Claim, Credit, HandIn};
use super::{suggestions, Class, FileId, HandScore, Pupil, PupilId};
use crate::base::{table, text, words, Result};
use crate::model::look::Concern;
use crate::model::score::Score;
use crate::problems::{Catalogue, Choice};
use std::collections::{BTreeSet, HashMap};

/// Stands under `version` for a file that the table did not have.
const NEW: &str = "new";

messages! {
	pupil() "pupil" "学生"
	namesakes(name, numbers) "several pupils are called {name}; type the number: {numbers}" "有几名学生都叫 {name}，请改填学号：{numbers}"
	bad_score(found) "the score must be a whole number, and not '{found}'" "score 应为非负整数，而不是“{found}”"
	incomplete() "a score needs a pupil and a problem; type both" "填了 score 的行还需要 pupil 和 problem，请都填上"
	contradicts(row) "this contradicts row {row}; clear one of them" "这一行与第 {row} 行矛盾，请清空其中一行"
}

pub struct Corrected {
	pub class: Class,
	/// For each row, by its number, the file that it is about.
	pub files: HashMap<usize, FileId>,
	/// Rows with typing whose files have gone.
	pub orphans: Vec<Orphan>,
}

pub struct Orphan {
	pub row: usize,
	pub file: String,
	pub has_score: bool,
}

/// A pupil that was typed for a sender, in another week's table.
pub struct EarlierTyping {
	sender: String,
	pupil: String,
	table: String,
}

impl EarlierTyping {
	/// One file that was moved out of a pupil's own folder says nothing of that folder, so all of a sender's rows must agree.
	pub fn all_in(table: &FileTable, name: &str) -> Vec<EarlierTyping> {
		let rows = table.rows();
		// Version 0.2 did not write the sender.
		let sender_of = |row: &TypedRow| match row.file.split_once('/') {
			Some((folder, _)) if row.sender.is_empty() => words::key(super::archive_stem(folder).unwrap_or(folder)),
			_ => words::key(&row.sender),
		};
		let typing = |row: &TypedRow| {
			let sender = Some(sender_of(row)).filter(|sender| !sender.is_empty())?;
			let mut others = rows.iter().filter(|other| sender_of(other) == sender && !other.is_ignored());
			let agrees = |other: &TypedRow| match other.pupil.is_empty() {
				true => other.used_pupil == row.used_pupil,
				false => other.pupil == row.pupil,
			};
			others.all(agrees).then(|| EarlierTyping { sender, pupil: row.pupil.clone(), table: name.into() })
		};
		rows.iter().filter(|row| !row.pupil.is_empty() && !row.is_ignored()).filter_map(typing).collect()
	}
}

struct Corrector<'a> {
	proposed: &'a Class,
	catalogue: &'a Catalogue,
	class: Class,
	/// Rows that are no pupil, since the teacher typed `-` for them.
	dismissed: BTreeSet<PupilId>,
}

impl Class {
	/// Obeys every row, or names the first that cannot be obeyed.
	pub fn corrected(
		&self,
		table: Option<&FileTable>,
		earlier: &[EarlierTyping],
		catalogue: &Catalogue,
	) -> Result<Corrected> {
		let rows = table.map(FileTable::rows).unwrap_or_default();
		let files = self.files_of_rows(&rows);
		let class = Class { pupils: self.pupils.clone(), files: self.files.clone(), scores: Vec::new(), ..*self };
		let mut corrector = Corrector { proposed: self, catalogue, class, dismissed: BTreeSet::new() };
		corrector.note_changes(&rows, &files);
		let mut said = HashMap::<FileId, &TypedRow>::new();
		for row in rows.iter().filter(|row| row.has_typing()) {
			let file = files.get(&row.number).copied();
			let obeyed = match file.and_then(|file| said.insert(file, row)) {
				Some(other) if contradict(other, row) => Err(contradicts(other.number)),
				_ => corrector.obey(row, file),
			};
			obeyed.map_err(|fault| table.map_or(String::new(), |table| table.about(row.number, fault)))?;
		}
		corrector.spread_within_senders();
		corrector.recall(earlier);
		let orphans = rows.iter().filter(|row| !files.contains_key(&row.number)).filter_map(orphan).collect();
		Ok(Corrected { class: corrector.finished(), files, orphans })
	}

	fn files_of_rows(&self, rows: &[TypedRow]) -> HashMap<usize, FileId> {
		let places: HashMap<String, FileId> =
			self.files.entries().map(|(id, it)| (it.file.shown().trim().into(), id)).collect();
		let mut files: HashMap<usize, FileId> =
			rows.iter().filter_map(|row| Some((row.number, find_file(&row.file, &places)?))).collect();
		let listed: BTreeSet<FileId> = files.values().copied().collect();
		for row in rows.iter().filter(|row| row.has_typing() && !row.fingerprint.is_empty()) {
			let is_it = |id: &FileId| !listed.contains(id) && self.may_be_renamed(&self.files[*id], row);
			if let [renamed] = self.files.ids().filter(is_it).collect::<Vec<_>>()[..] {
				files.entry(row.number).or_insert(renamed);
			}
		}
		files
	}

	/// A classmate's copy has the same content too.
	fn may_be_renamed(&self, hand_in: &HandIn, row: &TypedRow) -> bool {
		let has_same_pupil = hand_in.pupil.map_or(true, |pupil| self.name_to_type(pupil) == row.used_pupil);
		hand_in.file.fingerprint == row.fingerprint && (has_same_pupil || hand_in.sender.as_ref() == Some(&row.sender))
	}
}

/// One document may be given a score for each of several problems.
fn contradict(one: &TypedRow, other: &TypedRow) -> bool {
	let are_scores = !one.score.is_empty() && !other.score.is_empty();
	!are_scores && [&one.pupil, &one.problem, &one.score] != [&other.pupil, &other.problem, &other.score]
}

/// A score for work that never had a file is none.
fn orphan(row: &TypedRow) -> Option<Orphan> {
	let has_score = !row.score.is_empty();
	let is_orphan = row.has_typing() && !row.is_ignored() && (!has_score || row.file.contains('.'));
	(is_orphan && !row.checked.has(Concern::Gone)).then(|| Orphan {
		row: row.number,
		file: row.file.clone(),
		has_score,
	})
}

impl Corrector<'_> {
	fn note_changes(&mut self, rows: &[TypedRow], files: &HashMap<usize, FileId>) {
		if rows.iter().any(|row| row.was_saved) {
			self.class.files.ids().for_each(|id| self.class.files[id].listed_as = Some(NEW.into()));
		}
		for (row, &id) in rows.iter().filter_map(|row| Some((row, files.get(&row.number)?))) {
			let hand_in = &mut self.class.files[id];
			hand_in.checked.0 += &row.checked.0;
			let has_changed = !row.fingerprint.is_empty() && row.fingerprint != hand_in.file.fingerprint;
			if row.was_saved || hand_in.listed_as.as_deref() == Some(NEW) {
				hand_in.listed_as = has_changed.then(|| row.fingerprint.clone());
			}
		}
	}

	fn obey(&mut self, row: &TypedRow, file: Option<FileId>) -> Result<()> {
		// If its file has gone, a score stays where it was last used.
		let keeps_score = file.is_none() && !row.score.is_empty();
		let cell = |typed: &String, used: &String| {
			let cell = if typed.is_empty() && keeps_score { used } else { typed };
			Some(cell.clone()).filter(|cell| !cell.is_empty() && !is_dash(cell))
		};
		let choice = cell(&row.problem, &row.used_problem).map(|name| self.catalogue.choose(&name)).transpose()?;
		let typed_pupil = cell(&row.pupil, &row.used_pupil).filter(|_| file.is_some() || keeps_score);
		let mut pupil = typed_pupil.map(|name| self.find_or_add(&name)).transpose()?;
		if let Some(id) = file {
			self.correct(id, row, pupil, choice);
			pupil = self.class.files[id].pupil;
		}
		if !row.score.is_empty() {
			let points = table::whole_number(&row.score).ok_or_else(|| bad_score(text::shortened(&row.score)))?;
			let is_complete = !row.is_ignored() && (choice.is_some() || file.is_some());
			self.class.scores.push(HandScore {
				pupil: pupil.filter(|_| is_complete).ok_or_else(incomplete)?,
				problem: choice.map(|choice| choice.id),
				points: Score::whole(points),
				file,
				row: row.number,
				checked: row.checked.clone(),
			});
		}
		Ok(())
	}

	fn correct(&mut self, id: FileId, row: &TypedRow, pupil: Option<PupilId>, choice: Option<Choice>) {
		let hand_in = &mut self.class.files[id];
		hand_in.is_ignored = row.is_ignored();
		self.dismissed.extend(hand_in.pupil.filter(|_| is_dash(&row.pupil)));
		if pupil.is_some() {
			hand_in.pupil = pupil;
			hand_in.credit = Credit::Typed;
		}
		if choice.is_some() && hand_in.file.misnamed_source().is_some() {
			hand_in.file = hand_in.file.clone().taken_as_program();
		}
		// A document that has a score for one problem may hold the work for another too.
		if let Some(Choice { id, edition }) = choice.filter(|_| row.score.is_empty() || hand_in.language().is_some()) {
			hand_in.claim = Some(Claim { problem: id, edition, is_sure: true, is_typed: true, is_shared: false });
		}
	}

	/// Without a roster, a name that nobody has is a new pupil's.
	fn find_or_add(&mut self, name: &str) -> Result<PupilId> {
		let pupils = &self.class.pupils;
		match self.called(name)[..] {
			[only] => Ok(only),
			[] if self.class.has_roster => {
				let known = pupils.iter().filter(|pupil| pupil.is_on_roster).map(|pupil| pupil.name.as_str());
				Err(text::unknown(pupil(), name, &known.collect::<Vec<_>>()))
			}
			[] => Ok(self.class.pupils.push(Pupil::called(name, ""))),
			ref several => {
				let labels: Vec<String> = several.iter().map(|&id| pupils[id].label()).collect();
				Err(namesakes(text::shortened(name), labels.join(", ")))
			}
		}
	}

	/// Those that fit the name best.
	fn called(&self, name: &str) -> Vec<PupilId> {
		let is_like =
			|known: &String| !words::key(name).is_empty() && !known.is_empty() && words::same_key(known, name);
		let tests: [&dyn Fn(&Pupil) -> bool; 4] = [
			&|pupil| pupil.is_on_roster && [&pupil.name, &pupil.number, &pupil.label()].into_iter().any(is_like),
			&|pupil| pupil.name.trim() == name,
			&|pupil| is_like(&pupil.name),
			&|pupil| pupil.other_names.iter().any(is_like),
		];
		let fitting = |test: &&dyn Fn(&Pupil) -> bool| {
			self.class.pupils.ids().filter(|&id| test(&self.class.pupils[id])).collect()
		};
		tests.iter().map(fitting).find(|found: &Vec<PupilId>| !found.is_empty()).unwrap_or_default()
	}

	/// A file that surely names a pupil of the roster speaks for itself.
	fn is_open(&self, id: FileId) -> bool {
		let hand_in = &self.class.files[id];
		let is_on_roster = hand_in.pupil.map_or(false, |pupil| self.class.pupils[pupil].is_on_roster);
		!(hand_in.credit.is_settled() || is_on_roster && hand_in.credit == Credit::Path)
	}

	/// Without a roster, one file that is given to another row was only in the wrong place, unless the rows are alike.
	fn speaks_for_sender(&self, id: FileId) -> bool {
		match (self.proposed.files[id].pupil, self.class.files[id].pupil) {
			(Some(guessed), Some(typed))
				if !self.class.has_roster && self.proposed.pupils.ids().any(|it| it == typed) =>
			{
				let [guessed, typed] = [guessed, typed].map(|id| &self.class.pupils[id]);
				guessed.name == typed.name || !guessed.wording.is_empty() && guessed.wording == typed.wording
			}
			_ => true,
		}
	}

	fn spread_within_senders(&mut self) {
		let circle = |id: FileId| self.proposed.circle_of(&self.proposed.files[id]);
		let mut typed = HashMap::<Circle, BTreeSet<PupilId>>::new();
		for (id, hand_in) in self.class.files.entries().filter(|(_, hand_in)| hand_in.credit == Credit::Typed) {
			if let Some(circle) = circle(id).filter(|_| self.speaks_for_sender(id)) {
				typed.entry(circle).or_default().extend(hand_in.pupil);
			}
		}
		for id in self.class.files.ids() {
			let pupils = circle(id).and_then(|circle| typed.get(&circle)).filter(|pupils| pupils.len() == 1);
			if let Some(&pupil) = pupils.and_then(|pupils| pupils.iter().next()).filter(|_| self.is_open(id)) {
				self.pass_on(id, pupil, Credit::SameSender);
			}
		}
	}

	/// A file that is signed by a classmate says otherwise.
	fn pass_on(&mut self, id: FileId, pupil: PupilId, credit: Credit) {
		if !suggestions::is_signed_by_another(&self.class, &self.class.files[id], pupil) {
			self.class.files[id].pupil = Some(pupil);
			self.class.files[id].credit = credit;
		}
	}

	/// Then a sender that was theirs in another week may be a folder that many use.
	fn has_work_in_own_name(&self, pupil: PupilId) -> bool {
		let is_own = |it: &HandIn| it.pupil == Some(pupil) && it.credit == Credit::Path && it.language().is_some();
		self.class.pupils[pupil].is_on_roster && self.class.files.iter().any(is_own)
	}

	/// Weeks that disagree on a sender settle nothing, and nor does a week for a path that names a classmate.
	fn recall(&mut self, earlier: &[EarlierTyping]) {
		for id in self.class.files.ids() {
			let hand_in = &self.class.files[id];
			let sender = hand_in.sender.as_deref().map(words::key);
			let is_exact = earlier.iter().any(|it| Some(&it.sender) == sender.as_ref());
			// A file's left-over words may hold an unknown name for the problem, after the sender's own.
			let first_word = hand_in.sender.as_deref().and_then(|it| it.split(' ').next()).map(words::key);
			let wanted = if is_exact { sender } else { first_word };
			let typings: Vec<&EarlierTyping> =
				earlier.iter().filter(|it| Some(&it.sender) == wanted.as_ref()).collect();
			let pupils: BTreeSet<Vec<PupilId>> = typings.iter().map(|typing| self.called(&typing.pupil)).collect();
			let is_about_it = hand_in.credit != Credit::Disputed || hand_in.version.remark.is_empty();
			if let (1, Some(&[pupil])) = (pupils.len(), pupils.iter().next().map(Vec::as_slice)) {
				if self.is_open(id) && is_about_it {
					let is_sure = is_exact && !self.has_work_in_own_name(pupil);
					self.pass_on(
						id,
						pupil,
						if is_sure { Credit::OtherWeek(typings[0].table.clone()) } else { Credit::Disputed },
					);
				}
			}
		}
	}

	/// A guessed row goes once the teacher has moved all its work. Its other files follow the work.
	fn finished(mut self) -> Class {
		let mut gone = BTreeSet::new();
		for (row, pupil) in self.proposed.pupils.entries().filter(|(_, pupil)| !pupil.is_on_roster) {
			let heirs: BTreeSet<Option<PupilId>> = pupil.files.iter().filter_map(|&id| self.heir(id)).collect();
			let is_given_work = |it: &HandIn| it.pupil == Some(row) && it.credit.is_settled() && !it.is_ignored;
			let is_kept = heirs.is_empty() || heirs.contains(&Some(row)) || self.class.files.iter().any(is_given_work);
			if !is_kept && self.class.scores_of(row).next().is_none() {
				let heir = heirs.iter().flatten().next().copied().filter(|_| heirs.iter().flatten().count() == 1);
				for &id in &pupil.files {
					let hand_in = &mut self.class.files[id];
					hand_in.pupil = if hand_in.pupil == Some(row) { heir } else { hand_in.pupil };
				}
				gone.insert(row);
			}
		}
		self.class.in_order(|row| !gone.contains(&row))
	}

	/// Whom a piece of work went to, or `None` if it is no work. A pupil keeps their row though a file is ignored.
	fn heir(&self, id: FileId) -> Option<Option<PupilId>> {
		let hand_in = &self.class.files[id];
		let is_nobodys = self.class.has_roster || hand_in.pupil.map_or(true, |pupil| self.dismissed.contains(&pupil));
		let is_work = hand_in.is_ignored || hand_in.credit.is_settled() || hand_in.file.content.is_work();
		let has_moved_work = |pupil: PupilId| {
			self.proposed.pupils[pupil].files.iter().any(|&it| self.class.files[it].pupil != Some(pupil))
		};
		let is_lost = hand_in.is_ignored && (is_nobodys || self.proposed.files[id].pupil.map_or(false, has_moved_work));
		is_work.then_some(hand_in.pupil.filter(|_| !is_lost))
	}
}

/// Saving as GBK turns each character that it lacks into one `?` or two.
fn find_file(cell: &str, places: &HashMap<String, FileId>) -> Option<FileId> {
	let fits = |file: &str| {
		let mut letters = cell.chars().peekable();
		let is_same = |letter: char| match letters.next() {
			Some('?') if letter.len_utf16() == 2 => {
				letters.next_if_eq(&'?');
				true
			}
			found => found == Some(letter) || found == Some('?') && !letter.is_ascii(),
		};
		file.chars().all(is_same) && letters.next().is_none()
	};
	let lossy = || {
		let mut fitting = places.iter().filter(|(file, _)| cell.contains('?') && fits(file));
		fitting.next().filter(|_| fitting.next().is_none()).map(|(_, id)| id)
	};
	places.get(cell).or_else(|| places.get(&cell.replace('\\', "/"))).or_else(lossy).copied()
}
