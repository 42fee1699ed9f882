//! Obeys what the teacher typed in the table of files, in this week's and in others'.

use super::file_table::{is_dash, FileTable, TypedRow};
use super::hand_in::{Circle, Claim, Credit, HandIn};
use super::{row_files, suggestions, Class, Directory, FileId, HandScore, Pupil, PupilId};
use crate::base::ids::Id;
use crate::base::{table, text, words, Result};
use crate::model::look::Concern;
use crate::model::score::Score;
use crate::problems::{Catalogue, Choice};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Stands under `version` for a file that the table did not have.
pub(super) const NEW: &str = "new";

messages! {
	pupil() "pupil" "学生"
	namesakes(name, numbers) "several pupils are called {name}; type the number: {numbers}" "有几名学生都叫 {name}，请改填学号：{numbers}"
	bad_score(found) "the score must be a whole number, and not '{found}'" "score 应为非负整数，而不是“{found}”"
	incomplete() "a score needs a pupil and a problem; type both" "填了 score 的行还需要 pupil 和 problem，请都填上"
	excuses_nobody() "to excuse a pupil, type their name under pupil too" "要让学生免交，还请在 pupil 一栏填写这名学生"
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
	pub sender: String,
	pub pupil: String,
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
		let mut senders = BTreeMap::<String, Vec<&TypedRow>>::new();
		for row in rows.iter().filter(|row| !row.is_ignored()) {
			senders.entry(sender_of(row)).or_default().push(row);
		}
		senders.remove("");
		let typing = |(sender, rows): (String, Vec<&TypedRow>)| {
			let typed = rows.iter().find(|row| !row.pupil.is_empty())?;
			let agrees = |other: &&TypedRow| match other.pupil.is_empty() {
				true => other.used_pupil == typed.used_pupil,
				false => other.pupil == typed.pupil,
			};
			rows.iter().all(agrees).then(|| EarlierTyping { sender, pupil: typed.pupil.clone(), table: name.into() })
		};
		senders.into_iter().filter_map(typing).collect()
	}
}

struct Corrector<'a> {
	proposed: &'a Class,
	catalogue: &'a Catalogue,
	class: Class,
	directory: Directory,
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
		let files = row_files::of(self, &rows);
		let mut corrector = Corrector::new(self, catalogue);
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
		let orphans = rows.iter().filter(|row| !files.contains_key(&row.number)).filter_map(orphan).collect();
		Ok(Corrected { class: corrector.finished(earlier), files, orphans })
	}

	/// For the files of an earlier drop. A row that cannot be obeyed is left out of `files`, and stops nothing.
	pub fn corrected_as_before(
		&self,
		rows: &[TypedRow],
		earlier: &[EarlierTyping],
		catalogue: &Catalogue,
	) -> Corrected {
		let mut files = row_files::of(self, rows);
		let mut corrector = Corrector::new(self, catalogue);
		corrector.note_changes(rows, &files);
		for row in rows.iter().filter(|row| row.has_typing()) {
			if files.get(&row.number).map_or(false, |&file| corrector.obey(row, Some(file)).is_err()) {
				files.remove(&row.number);
			}
		}
		Corrected { class: corrector.finished(earlier), files, orphans: Vec::new() }
	}
}

/// One document may be given a score for each of several problems.
fn contradict(one: &TypedRow, other: &TypedRow) -> bool {
	let are_scores = !one.score.is_empty() && !other.score.is_empty();
	!are_scores && [&one.pupil, &one.problem, &one.score] != [&other.pupil, &other.problem, &other.score]
}

/// A score that was typed in a row of its own never had a file to lose.
fn orphan(row: &TypedRow) -> Option<Orphan> {
	let has_score = !row.score.is_empty();
	let is_orphan = row.has_typing()
		&& !row.is_ignored()
		&& !row.is_excuse
		&& !row.file.is_empty()
		&& (!has_score || row.file.contains('.'));
	(is_orphan && !row.checked.has(Concern::Gone)).then(|| Orphan {
		row: row.number,
		file: row.file.clone(),
		has_score,
	})
}

impl<'a> Corrector<'a> {
	fn new(proposed: &'a Class, catalogue: &'a Catalogue) -> Corrector<'a> {
		let directory = Directory::of(proposed);
		Corrector { proposed, catalogue, class: proposed.clone(), directory, dismissed: BTreeSet::new() }
	}

	fn note_changes(&mut self, rows: &[TypedRow], files: &HashMap<usize, FileId>) {
		if rows.iter().any(|row| row.was_saved) {
			self.class.files.ids().for_each(|id| self.class.files[id].listed_as = Some(NEW.into()));
		}
		for (row, &id) in rows.iter().filter_map(|row| Some((row, files.get(&row.number)?))) {
			let hand_in = &mut self.class.files[id];
			hand_in.checked.0 += &row.checked.0;
			let has_changed = !row.fingerprint.is_empty() && row.fingerprint != hand_in.file.short_fingerprint();
			if row.was_saved || hand_in.listed_as.as_deref() == Some(NEW) {
				hand_in.listed_as = has_changed.then(|| row.fingerprint.clone());
			}
		}
	}

	fn obey(&mut self, row: &TypedRow, file: Option<FileId>) -> Result<()> {
		if file.is_none() && row.is_ignored() {
			return Ok(());
		}
		// If its file has gone, a score stays where it was last used.
		let keeps_score = file.is_none() && !row.score.is_empty();
		let cell = |typed: &String, used: &String| {
			let cell = if typed.is_empty() && keeps_score { used } else { typed };
			Some(cell.clone()).filter(|cell| !cell.is_empty() && !is_dash(cell))
		};
		let choice = cell(&row.problem, &row.used_problem).map(|name| self.catalogue.choose(&name)).transpose()?;
		let typed_pupil = cell(&row.pupil, &row.used_pupil).filter(|_| file.is_some() || keeps_score);
		let mut pupil = typed_pupil.map(|name| self.find_or_add(&name, file)).transpose()?;
		if row.is_excuse {
			self.check_excuse(row, file)?;
		}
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
				typed_at_drop: 0,
				replaces_another: false,
				checked: row.checked.clone(),
			});
		}
		Ok(())
	}

	/// Only the term uses it. Without a roster, the pupil may have no row this week.
	fn check_excuse(&mut self, row: &TypedRow, file: Option<FileId>) -> Result<()> {
		match row.pupil.as_str() {
			"" if file.is_none() && row.used_pupil.is_empty() => Err(excuses_nobody()),
			name if !name.is_empty() && self.class.has_roster => self.find_or_add(name, file).map(drop),
			_ => Ok(()),
		}
	}

	fn correct(&mut self, id: FileId, row: &TypedRow, pupil: Option<PupilId>, choice: Option<Choice>) {
		let hand_in = &mut self.class.files[id];
		hand_in.is_ignored = row.is_ignored();
		self.dismissed.extend(hand_in.pupil.filter(|_| is_dash(&row.pupil)));
		if pupil.is_some() {
			let proposed = &self.proposed.files[id];
			let is_classmate = |named: PupilId| Some(named) != pupil && self.proposed.pupils[named].is_on_roster;
			hand_in.is_misfiled = proposed.credit == Credit::Path && proposed.pupil.map_or(false, is_classmate);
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

	/// A name that nobody has is a new pupil's. With a roster, only if the file came under it, or it has left the roster.
	fn find_or_add(&mut self, name: &str, file: Option<FileId>) -> Result<PupilId> {
		let sender = file.and_then(|id| self.proposed.files[id].sender.as_ref());
		let is_sender = sender.map_or(false, |sender| words::same_key(sender, name));
		let pupils = &self.class.pupils;
		match self.directory.called(name)[..] {
			[only] => Ok(only),
			[] if self.class.has_roster && !is_sender && !self.proposed.leavers.contains(&words::key(name)) => {
				let known = pupils.iter().filter(|pupil| pupil.is_on_roster).map(|pupil| pupil.name.as_str());
				Err(text::unknown(pupil(), name, &known.collect::<Vec<_>>()))
			}
			[] => {
				let id = self.class.pupils.push(Pupil::called(name, ""));
				self.directory.add(id, &self.class.pupils[id]);
				Ok(id)
			}
			ref several => {
				let labels: Vec<String> = several.iter().map(|&id| pupils[id].label()).collect();
				Err(namesakes(text::shortened(name), labels.join(", ")))
			}
		}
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
			(Some(guessed), Some(typed)) if !self.class.has_roster && typed.place() < self.proposed.pupils.len() => {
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
		self.class.pupils[pupil].is_on_roster && self.class.files_of(pupil).any(|(_, hand_in)| is_own(hand_in))
	}

	/// Weeks that disagree on a sender settle nothing, and nor does a week for a path that names a classmate.
	fn recall(&mut self, earlier: &[EarlierTyping]) {
		let mut by_sender = HashMap::<&str, Vec<&EarlierTyping>>::new();
		for typing in earlier {
			by_sender.entry(&typing.sender).or_default().push(typing);
		}
		let typed_for = |sender: &str| by_sender.get(words::key(sender).as_str());
		for id in self.class.files.ids() {
			let hand_in = &self.class.files[id];
			let sender = hand_in.sender.as_deref().unwrap_or_default();
			let is_exact = typed_for(sender).is_some();
			// A file's left-over words may hold an unknown name for the problem, after the sender's own.
			let typings =
				typed_for(sender).or_else(|| typed_for(sender.split(' ').next()?)).cloned().unwrap_or_default();
			let pupils: BTreeSet<Vec<PupilId>> = typings.iter().map(|it| self.directory.called(&it.pupil)).collect();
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

	fn finished(mut self, earlier: &[EarlierTyping]) -> Class {
		self.spread_within_senders();
		self.recall(earlier);
		let gone = self.empty_guessed_rows();
		self.class.in_order(|row| !gone.contains(&row))
	}

	/// A guessed row goes once the teacher has moved all its work. Its other files follow the work.
	fn empty_guessed_rows(&mut self) -> BTreeSet<PupilId> {
		let given = self.class.files.iter().filter(|it| it.credit.is_settled() && !it.is_ignored);
		let scored = self.class.scores.iter().map(|score| score.pupil);
		let given_work: BTreeSet<PupilId> = given.filter_map(|it| it.pupil).chain(scored).collect();
		let mut gone = BTreeSet::new();
		for (row, pupil) in self.proposed.pupils.entries().filter(|(_, pupil)| !pupil.is_on_roster) {
			let heirs: BTreeSet<Option<PupilId>> = pupil.files.iter().filter_map(|&id| self.heir(id)).collect();
			if !heirs.is_empty() && !heirs.contains(&Some(row)) && !given_work.contains(&row) {
				let heir = heirs.iter().flatten().next().copied().filter(|_| heirs.iter().flatten().count() == 1);
				for &id in &pupil.files {
					let hand_in = &mut self.class.files[id];
					hand_in.pupil = if hand_in.pupil == Some(row) { heir } else { hand_in.pupil };
				}
				gone.insert(row);
			}
		}
		gone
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
