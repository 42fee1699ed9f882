//! What `judge` and its supervisor say to each other.

use crate::model::limits::{Ending, Limits};

pub struct RunRequest {
	/// The command line.
	pub words: Vec<Vec<u8>>,
	pub limits: Limits,
}

pub enum Reply {
	Ready,
	Ended(Ending),
	/// The program left something in the sandbox that the next run could find.
	EndedUnclean(Ending),
	/// With the `errno`.
	NotStarted(i32),
}

stored! { struct RunRequest { words, limits } }
stored! { enum Reply { Ready, Ended(ending), EndedUnclean(ending), NotStarted(number) } }
