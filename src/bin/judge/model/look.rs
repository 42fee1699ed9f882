//! What the teacher should look at. Every layer adds to one list of these.

use super::score::Score;
use crate::base::messages::{self, Phrase};
use crate::base::text;

/// The column of both tables in which the teacher says that something is right as it is.
pub const CHECKED: &str = "checked";

messages! {
	if_it_is_not_right(otherwise) "That may be right. {otherwise}" "如果没有问题，可以不管。{otherwise}"
	if_that_is_right() "If that is right" "如果没有问题"
}

#[derive(Clone, Debug)]
pub struct Look {
	/// A whole sentence.
	pub what: String,
	/// Leads up to the typing, as "If that is right" does.
	pub aim: String,
	/// Together they clear the item. There are none if the remedy lies outside the tables.
	pub typings: Vec<Typing>,
	/// A sentence on what else can be done, or nothing.
	pub otherwise: String,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Typing {
	pub row: RowKey,
	pub column: &'static str,
	pub value: String,
}

#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub enum RowKey {
	File(String),
	/// One of the table of files, by the number that it had when the table was read.
	Typed(usize),
	Problem(String),
}

/// What a doubt is about. Its word under `checked` settles that doubt, and no other.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Concern {
	FewCases,
	EmptyAnswer,
	UnusedData,
	InnerPairs,
	Division,
	StatedSetting,
	Solution,
	Speed,
	Sanitizer,
	Majority,
	Checker,
	Edition,
	Unmarked,
	Gone,
	Moved,
	Copied,
	First,
	Slip,
	OutOf,
	Excused,
	Separate,
	OldNumbers,
	NewNumbers,
	Bounds,
	LineBreaks,
	SmallCases,
	SameAnswers,
	LeftOut,
	Shares,
	NoRest,
	Stale,
}

impl Concern {
	pub fn word(self) -> Phrase {
		match self {
			Concern::FewCases => Phrase("few", "数量"),
			Concern::EmptyAnswer => Phrase("empty", "空答案"),
			Concern::UnusedData => Phrase("unused", "未用"),
			Concern::InnerPairs => Phrase("inner", "内层"),
			Concern::Division => Phrase("one", "同一题"),
			Concern::StatedSetting => Phrase("settings", "设置"),
			Concern::Solution => Phrase("std", "标程"),
			Concern::Speed => Phrase("slow", "超时"),
			Concern::Sanitizer => Phrase("undefined", "未定义"),
			Concern::Majority => Phrase("majority", "多数"),
			Concern::Checker => Phrase("checker", "特判"),
			Concern::Edition => Phrase("edition", "版本"),
			Concern::Unmarked => Phrase("unmarked", "不批改"),
			Concern::Gone => Phrase("gone", "已删"),
			Concern::Moved => Phrase("moved", "移来"),
			Concern::Copied => Phrase("copied", "复制"),
			Concern::First => Phrase("first", "首次"),
			Concern::Slip => Phrase("slip", "填错"),
			Concern::OutOf => Phrase("of", "满分"),
			Concern::Excused => Phrase("excused", "免交"),
			Concern::Separate => Phrase("separate", "另一周"),
			Concern::OldNumbers => Phrase("old numbers", "原学号"),
			Concern::NewNumbers => Phrase("new numbers", "新学号"),
			Concern::Bounds => Phrase("bounds", "范围"),
			Concern::LineBreaks => Phrase("lines", "换行"),
			Concern::SmallCases => Phrase("small", "规模"),
			Concern::SameAnswers => Phrase("alike", "雷同"),
			Concern::LeftOut => Phrase("left", "排除"),
			Concern::Shares => Phrase("shares", "比例"),
			Concern::NoRest => Phrase("rest", "其余"),
			Concern::Stale => Phrase("stale", "过期"),
		}
	}

	/// For an answer that holds only for this number of points.
	pub fn with_points(self, points: Score) -> String {
		let [english, chinese] = self.wordings(points);
		messages::chosen(english, chinese)
	}

	/// For an answer that holds only for the drop with this number.
	pub fn with_number(self, number: usize) -> String {
		format!("{} #{number}", self.word())
	}

	fn wordings(self, points: Score) -> [String; 2] {
		let Phrase(english, chinese) = self.word();
		[format!("{english} {points} points"), format!("{chinese}{points}分")]
	}
}

/// What a row has under `checked`.
#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Checked(pub String);

impl Checked {
	pub fn has(&self, concern: Concern) -> bool {
		let Phrase(english, chinese) = concern.word();
		self.has_word(english) || self.has_word(chinese)
	}

	pub fn has_with_number(&self, concern: Concern, number: usize) -> bool {
		let Phrase(english, chinese) = concern.word();
		[english, chinese].iter().any(|word| self.has_word(&format!("{word} {number}")))
	}

	pub fn has_with_points(&self, concern: Concern, points: Score) -> bool {
		concern.wordings(points).iter().any(|words| self.has_word(words))
	}

	pub fn has_word(&self, word: &str) -> bool {
		text::folded(&self.0).contains(&text::folded(word))
	}
}

impl Look {
	/// One that is cleared by confirming a guess.
	pub fn confirming(what: String, typings: Vec<Typing>, otherwise: String) -> Look {
		Look { what, aim: if_that_is_right(), typings, otherwise }
	}

	/// Where there is no list, and no table to type in.
	pub fn as_warning(&self) -> String {
		format!(
			"{} {}",
			self.what,
			if self.otherwise.is_empty() { String::new() } else { if_it_is_not_right(&self.otherwise) }
		)
		.trim_end()
		.to_string()
	}

	/// One whose sentence has its remedy in it.
	pub fn saying(what: String) -> Look {
		Look { what, aim: String::new(), typings: Vec::new(), otherwise: String::new() }
	}
}

impl Typing {
	pub fn checking(row: RowKey, concern: Concern) -> Typing {
		Typing { row, column: CHECKED, value: concern.word().to_string() }
	}

	pub fn checking_with_points(row: RowKey, concern: Concern, points: Score) -> Typing {
		Typing { row, column: CHECKED, value: concern.with_points(points) }
	}
}
