//! Plays seeded sequences of what pupils and teachers do, and compares the record with a simple model after each drop.
//!
//! `JUDGE_SEQUENCES` sets how many are played.

mod classroom;
mod model;

use crate::base::parallel;
use crate::base::random::Random;
use crate::base::table::Lookup;
use crate::intake::roster::Member;
use crate::intake::{FileBody, Found};
use crate::model::look::{Look, RowKey, Typing};
use classroom::{Classroom, Extent, TableOfScores, FILES, HISTORY, RECORD};
use model::{ClassModel, SentFile, SentProgram, TypedCells, TypedProblem, PROBLEMS, SKILLS};
use std::collections::{HashMap, HashSet};
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::time::{Duration, UNIX_EPOCH};

const USUAL_SEQUENCES: u64 = 300;
const ACTIONS: usize = 24;
/// Each pupil's two names. GBK lacks the last character of the first.
const NAMES: [[&str; 2]; 3] = [["学生䶮", "同学丁"], ["学生乙", "同学戊"], ["pupil_c", "another"]];
const NUMBERS: [&str; 3] = ["007", "1-12", "11-2"];

struct Player<'a> {
	random: Random,
	room: &'a Classroom,
	model: ClassModel,
	data: TableOfScores,
	has_roster: bool,
	names: [&'static str; 3],
	serial: usize,
	/// Each file as its row in the table has it, since the last whole drop that saw it.
	rows: HashMap<usize, Found>,
	/// Files that were changed since the last drop. Nothing shows that one was both renamed and overwritten.
	changed: HashSet<usize>,
	/// Since the last drop. A file with a new time in another pupil's folder is that pupil's own copy.
	was_copied: bool,
	/// The folders that a file was moved out of. If new work came there too, the teacher would be asked.
	left_folders: HashSet<usize>,
	undone: Vec<(usize, TypedCells)>,
	log: Vec<String>,
	corrections: usize,
}

#[test]
fn first_and_latest_marks_agree_with_the_model() {
	let count = std::env::var("JUDGE_SEQUENCES").map_or(USUAL_SEQUENCES, |count| count.parse().unwrap());
	let seeds: Vec<u64> = (0..count).collect();
	let play = |seeds: &&[u64]| {
		let room = Classroom::new();
		let play = |seed: u64| catch_unwind(AssertUnwindSafe(|| Player::new(seed, &room).play())).map_err(|_| seed);
		Ok(seeds.iter().copied().map(play).collect::<Vec<_>>())
	};
	let results = parallel::map(&Vec::from_iter(seeds.chunks(50)), 2, play).unwrap().concat();
	assert_eq!(Vec::from_iter(results.iter().filter_map(|result| result.err())), [], "these seeds fail");
	let corrections: usize = results.into_iter().flatten().sum();
	assert!(corrections as u64 > count, "only {corrections} first marks were of another version");
}

/// Each pupil with each problem.
fn cells() -> impl Iterator<Item = (usize, usize)> {
	(0..NAMES.len()).flat_map(|pupil| (0..PROBLEMS.len()).map(move |problem| (pupil, problem)))
}

fn found(path: &str, text: String, time: u64) -> Found {
	Found::at(
		path,
		None,
		FileBody::of(text.as_bytes(), text.len() as u64, Some(UNIX_EPOCH + Duration::from_secs(time))),
	)
}

impl<'a> Player<'a> {
	fn new(seed: u64, room: &'a Classroom) -> Player<'a> {
		room.start_again();
		Player {
			random: Random(seed),
			room,
			model: ClassModel::default(),
			data: TableOfScores { percents: [[10, 40, 70, 100], [0, 25, 50, 95]], points: [100; 2] },
			has_roster: seed % 2 == 0,
			names: NAMES.map(|names| names[0]),
			serial: 0,
			rows: HashMap::new(),
			changed: HashSet::new(),
			was_copied: false,
			left_folders: HashSet::new(),
			undone: Vec::new(),
			log: vec![format!("seed {seed}")],
			corrections: 0,
		}
	}

	/// Gives the number of corrections that were checked.
	fn play(mut self) -> usize {
		for _ in 0..3 {
			self.send();
		}
		for _ in 0..ACTIONS {
			let file = self.random.below(self.model.files.len());
			match self.random.below(21) {
				0 => self.send(),
				1 | 2 => self.send_another(file),
				3..=5 => self.overwrite(file),
				6 => self.delete(file),
				7 | 8 => self.rename(file),
				17 => self.pass_names_round(file),
				9 => self.copy_with_new_times(),
				10..=12 => self.type_something(file),
				13 => self.undo(),
				14 => self.change_data(),
				15 => self.save_as_a_spreadsheet(),
				16 => self.interrupt(),
				_ => self.drop_and_check(),
			}
		}
		self.drop_and_check();
		self.check_second_drop();
		self.corrections
	}

	fn program(&mut self, problem: usize) -> SentProgram {
		self.serial += 1;
		SentProgram { serial: self.serial, problem, skill: self.random.below(SKILLS), seen: None }
	}

	/// Pupils' clocks are not to be trusted. No two times are the same.
	fn time(&mut self) -> u64 {
		self.serial += 1;
		(1_000_000 * self.random.within(1..=1000) + self.serial) as u64
	}

	/// Two copy numbers, which never spell a pupil's number.
	fn suffix(&mut self) -> String {
		self.serial += 1;
		format!(" ({}) ({})", 20 + self.serial / 90, 1 + self.serial % 90)
	}

	fn has_new_file(&self, folder: usize) -> bool {
		self.model.files.iter().any(|file| file.folder == folder && file.first_drop.is_none())
	}

	fn add(&mut self, folder: usize, problem: usize) {
		if self.left_folders.contains(&folder) {
			return;
		}
		let file = SentFile {
			folder,
			named: (self.random.below(5) > 0).then_some(problem),
			suffix: self.suffix(),
			time: self.time(),
			program: Some(self.program(problem)),
			first_drop: None,
			typed: TypedCells::default(),
			typed_since: [None; 2],
			former_pupils: Vec::new(),
		};
		self.log.push(format!("send {}: {:?}", self.path(&file), file.program));
		self.model.files.push(file);
	}

	fn send(&mut self) {
		let (folder, problem) = (self.random.below(NAMES.len()), self.random.below(PROBLEMS.len()));
		self.add(folder, problem);
	}

	fn send_another(&mut self, file: usize) {
		if let SentFile { folder, program: Some(program), .. } = self.model.files[file] {
			self.add(folder, program.problem);
		}
	}

	fn may_change(&mut self, file: usize) -> bool {
		self.model.files[file].program.is_some() && self.changed.insert(file)
	}

	fn overwrite(&mut self, file: usize) {
		if self.may_change(file) {
			let (program, time) = (self.program(self.model.files[file].program.unwrap().problem), self.time());
			self.log.push(format!("overwrite {}: {program:?}", self.path(&self.model.files[file])));
			self.model.files[file].program = Some(program);
			self.model.files[file].time = time;
		}
	}

	/// Mostly the pupil sends another in its place.
	fn delete(&mut self, file: usize) {
		if self.may_change(file) {
			if self.random.below(3) > 0 {
				self.send_another(file);
			}
			self.log.push(format!("delete {}", self.path(&self.model.files[file])));
			self.model.files[file].program = None;
		}
	}

	/// Gives the file another name, another problem's name or another pupil, or else renames its pupil.
	fn rename(&mut self, file: usize) {
		let (kind, before) = (self.random.below(4), self.path(&self.model.files[file]));
		let is_typed =
			self.model.files[file].typed != TypedCells::default() || self.undone.iter().any(|(it, _)| *it == file);
		if kind == 0 {
			self.rename_pupil(self.model.files[file].folder);
		} else if self.may_change(file) {
			self.model.files[file].suffix = self.suffix();
			if kind == 1 {
				self.model.files[file].named = Some(self.random.below(PROBLEMS.len()));
			} else if kind == 2 && !is_typed && self.is_plain_move(file) {
				self.left_folders.insert(self.model.files[file].folder);
				self.model.files[file].folder = self.random.below(NAMES.len());
				self.rows.remove(&file);
			}
		}
		self.log.push(format!("rename {before} to {}", self.path(&self.model.files[file])));
	}

	/// The teacher would be asked about another.
	fn is_plain_move(&self, file: usize) -> bool {
		!self.was_copied && !self.has_new_file(self.model.files[file].folder) && !self.model.was_overwritten(file)
	}

	/// Up to three files of one folder each take the next one's name.
	fn pass_names_round(&mut self, file: usize) {
		let folder = self.model.files[file].folder;
		let is_free = |it: &usize| {
			!self.changed.contains(it) && self.model.files[*it].program.map_or(false, |it| it.seen.is_some())
		};
		let own = (0..self.model.files.len()).filter(|&it| self.model.files[it].folder == folder);
		let ring: Vec<usize> = own.filter(is_free).take(3).collect();
		self.log
			.push(format!("pass round {:?}", Vec::from_iter(ring.iter().map(|&it| self.path(&self.model.files[it])))));
		let mut names: Vec<_> =
			ring.iter().map(|&it| &self.model.files[it]).map(|it| (it.named, it.suffix.clone())).collect();
		names.rotate_left(usize::from(!ring.is_empty()));
		for (file, (named, suffix)) in ring.into_iter().zip(names) {
			self.model.files[file].named = named;
			self.model.files[file].suffix = suffix;
			self.changed.insert(file);
		}
	}

	fn rename_pupil(&mut self, pupil: usize) {
		let own: Vec<usize> =
			(0..self.model.files.len()).filter(|&file| self.model.files[file].folder == pupil).collect();
		if !self.left_folders.is_empty() || own.iter().any(|file| self.changed.contains(file)) {
			return;
		}
		self.changed.extend(own);
		self.names[pupil] = NAMES[pupil][1];
		for file in 0..self.model.files.len() {
			if self.model.files[file].typed.pupil == Some(pupil) {
				self.set_cells(file, self.model.files[file].typed);
			}
		}
	}

	fn copy_with_new_times(&mut self) {
		if self.left_folders.is_empty() {
			self.log.push("copy".into());
			self.was_copied = true;
			for file in 0..self.model.files.len() {
				self.model.files[file].time = self.time();
			}
		}
	}

	fn type_something(&mut self, file: usize) {
		let before = self.model.files[file].typed;
		let typed = match self.random.below(5) {
			0 => TypedCells { pupil: Some(self.random.below(NAMES.len())), ..before },
			1 => TypedCells { problem: TypedProblem::Dash, ..before },
			2 => TypedCells::default(),
			_ => TypedCells { problem: TypedProblem::Problem(self.random.below(PROBLEMS.len())), ..before },
		};
		if self.set_cells(file, typed) {
			self.undone.push((file, before));
		}
	}

	fn undo(&mut self) {
		if let Some((file, before)) = self.undone.pop() {
			self.set_cells(file, before);
		}
	}

	/// False if the file has no row, or if two files would be typed for one problem.
	fn set_cells(&mut self, file: usize, typed: TypedCells) -> bool {
		let is_rival = |(other, it): (usize, &SentFile)| other != file && it.typed.problem == typed.problem;
		let is_taken =
			matches!(typed.problem, TypedProblem::Problem(_)) && self.model.files.iter().enumerate().any(is_rival);
		let (path, version) = match self.rows.get(&file) {
			Some(listed) if !is_taken => (Lookup::from_iter([(listed.shown(), ())]), listed.short_fingerprint()),
			_ => return false,
		};
		let mut table = self.room.table(FILES);
		// The row of a file that has gone may have a path that another file has taken.
		let rows = table.iter_mut().filter(|row| path.find(&row[0]).is_some());
		let row = rows.min_by_key(|row| !row.contains(&version)).unwrap();
		row[1] = typed.pupil.map_or("", |pupil| self.names[pupil]).into();
		row[2] = match typed.problem {
			TypedProblem::Nothing => "".into(),
			TypedProblem::Dash => "-".into(),
			TypedProblem::Problem(problem) => PROBLEMS[problem].into(),
		};
		self.log.push(format!("type {:?}", &row[..3]));
		self.room.save_table(FILES, &table);
		self.model.files[file].typed = typed;
		true
	}

	fn change_data(&mut self) {
		let problem = self.random.below(PROBLEMS.len());
		self.random.shuffle(&mut self.data.percents[problem]);
		self.data.points[problem] = 10 * self.random.within(1..=20) as u32;
	}

	/// In GBK, sorted, without leading zeros, and with dates where it saw any.
	fn save_as_a_spreadsheet(&mut self) {
		self.log.push("save".into());
		for name in [FILES, RECORD].into_iter().filter(|_| !self.rows.is_empty()) {
			let mut table = self.room.table(name);
			self.random.shuffle(&mut table[1..]);
			for cell in table.iter_mut().flatten() {
				*cell = match cell.as_str() {
					"007" => "7".into(),
					"1-12" => "1月12日".into(),
					text => text.replace('䶮', "?"),
				};
			}
			self.room.save_table(name, &table);
		}
	}

	/// After the history is written, or half way through that.
	fn interrupt(&mut self) {
		let before = self.room.read(HISTORY).len();
		self.drop_class(Extent::ToTheHistory);
		let history = self.room.read(HISTORY);
		if history.len() > before && self.random.below(2) == 0 {
			self.log.push("torn write".into());
			self.room.write(HISTORY, &history[..self.random.within(before..=history.len() - 2)]);
		} else {
			self.log.push("interrupted drop".into());
			self.note_seen();
		}
	}

	fn note_seen(&mut self) {
		self.model.see();
		self.changed.clear();
		self.was_copied = false;
		self.left_folders.clear();
	}

	fn path(&self, file: &SentFile) -> String {
		format!(
			"{}/{}{}.c",
			self.names[file.folder],
			file.named.map_or("未命名", |problem| PROBLEMS[problem]),
			file.suffix
		)
	}

	fn sent(&self, file: &SentFile) -> Option<Found> {
		let SentProgram { serial, problem, skill, .. } = file.program?;
		Some(found(&self.path(file), format!("{problem}{skill} {serial}"), file.time))
	}

	fn drop_class(&self, extent: Extent) -> Vec<Look> {
		// Each pupil keeps a row of marks by this file, which never changes.
		let third = |(pupil, name)| found(&format!("{name}/frog_maze.c"), format!("20 {pupil}"), 1);
		let files = self
			.model
			.files
			.iter()
			.filter_map(|file| self.sent(file))
			.chain(self.names.into_iter().enumerate().map(third));
		let member = |(name, number): (&str, &str)| Member {
			name: name.into(),
			number: number.into(),
			other_names: Vec::new(),
			line: 0,
		};
		let roster: Vec<Member> = self.names.into_iter().zip(NUMBERS).map(member).collect();
		let dropped = self.room.drop_class(files.collect(), self.has_roster.then_some(&roster), &self.data, extent);
		dropped.unwrap_or_else(|fault| panic!("{fault}: {:#?}", self.log))
	}

	fn check_second_drop(&self) {
		let results = || [FILES, RECORD, HISTORY].map(|name| self.room.read(name));
		let before = results();
		self.drop_class(Extent::ToTheEnd);
		assert!(before == results(), "a second drop changed something: {:#?}", self.log);
	}

	/// Only deleting better work, and typing the wrong problem or pupil, should raise any. A file is known by the end of its name.
	fn check_items(&self, looks: &[Look]) {
		let mut expected = Vec::new();
		for (pupil, problem) in cells() {
			let score = |program: SentProgram| self.data.score(problem, program.skill);
			let latest = self.model.latest(pupil, problem).map(score).unwrap_or_default();
			let withdrawn =
				self.model.withdrawn(pupil, problem).into_iter().find(|(_, program)| score(*program) > latest);
			let files = withdrawn.map(|(file, _)| file).into_iter().chain(self.model.mistyped(pupil, problem));
			expected.extend(files.map(|file| format!("{}.c", file.suffix)));
		}
		let typings = looks.iter().flat_map(|look| &look.typings).filter(|typing| !self.asks_for_former_pupil(typing));
		let rows: Vec<&RowKey> = typings.map(|typing| &typing.row).collect();
		let is_asked = |end: &String| rows.iter().any(|row| matches!(row, RowKey::File(path) if path.ends_with(end)));
		let are_all_expected = rows.len() == expected.len() && looks.iter().all(|look| !look.typings.is_empty());
		assert!(are_all_expected && expected.iter().all(is_asked), "{expected:?} {looks:#?} {:#?}", self.log);
	}

	/// It is allowed and not required, since that pupil may have been renamed.
	fn asks_for_former_pupil(&self, typing: &Typing) -> bool {
		let is_about = |file: &&SentFile| matches!(&typing.row, RowKey::File(path) if path.ends_with(&format!("{}.c", file.suffix)));
		let names_a_pupil = self.names.iter().any(|name| typing.value.contains(name));
		names_a_pupil && self.model.files.iter().filter(is_about).any(SentFile::may_have_had_other_pupil)
	}

	fn drop_and_check(&mut self) {
		self.log.push("drop".into());
		let looks = self.drop_class(Extent::ToTheEnd);
		if self.random.below(4) == 0 {
			self.check_second_drop();
		}
		self.note_seen();
		for (at, file) in self.model.files.iter().enumerate() {
			if let Some(listed) = self.sent(file) {
				self.rows.insert(at, listed);
			} else if file.typed == TypedCells::default() {
				self.rows.remove(&at);
			}
		}
		self.check_items(&looks);
		let record = self.room.table(RECORD);
		for (pupil, problem) in cells() {
			let row = record.iter().find(|row| row[0] == self.names[pupil] && row[2] == PROBLEMS[problem]);
			let [first, latest] = [self.model.first(pupil, problem), self.model.latest(pupil, problem)];
			let score = |program: Option<SentProgram>| {
				program.map(|it| self.data.score(problem, it.skill).to_string()).unwrap_or_default()
			};
			let found = row.map(|row| [row[4].clone(), row[6].clone()]);
			assert_eq!(found, Some([first, latest].map(score)), "{row:?} {first:?} {latest:?} {:#?}", self.log);
			self.corrections += usize::from(first != latest);
		}
	}
}
