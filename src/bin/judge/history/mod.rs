//! What outlasts one marking. Facts are stored, and all that follows from them is worked out again at each drop.
//!
//! ```text
//! facts, log              what each drop saw, and the file that keeps it
//! tracks, renamings       each file, followed through overwriting and renaming
//! typing, former_names    how long each typed choice stood, and the names that it may use
//! numbering               whom the roster's numbers meant when the week was first marked
//! past                    the pupil of each of those files, by today's tables and roster
//! first_marks             the class as it stood at each drop, marked on today's data
//! hand_scores             the scores by hand that stood then
//! record, record_table    first and latest marks, and the CSV that shows them
//! record_looks            what the teacher is asked about earlier versions
//! score_looks             the same about scores by hand and excuses
//! migration               first marks that only older results tell of
//! results, same_week      the files that a drop writes, and the week that they belong to
//! known_work, week_names  what shows that two folders are one week
//! week_change             the work and the problems in which they differ
//! basis                   whether the work, the typing or the data has changed since a week was marked
//! marks_table, week       one week's results, read for the term
//! weeks, dues, term      their order, who owes which, and all of them joined
//! ```

pub mod basis;
mod dues;
mod facts;
mod first_marks;
pub mod former_names;
mod hand_scores;
mod known_work;
mod log;
mod marks_table;
pub mod migration;
pub mod numbering;
mod past;
mod record;
mod record_looks;
mod record_table;
mod renamings;
pub mod results;
pub mod same_week;
mod score_looks;
mod stray_versions;
mod term;
mod tracks;
mod typing;
mod week;
mod week_change;
mod week_names;
mod weeks;

pub use first_marks::Today;
pub use former_names::FormerNames;
pub use log::History;
pub use past::{Past, TodaysTyping};
pub use record::Record;
pub use record_table::RecordTable;
pub use term::{Term, TermPupil};
pub use tracks::{Clues, Tracks};
pub use week::{Figure, WeekCell, WeekRow};
pub use weeks::Weeks;
