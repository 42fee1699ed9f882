//! What outlasts one marking: each pupil's first mark and latest, and the weeks of a term.

mod freshness;
mod record;
mod term;
mod week;

pub use freshness::looks_at_weeks;
pub use record::{Record, RecordRow, RecordTable};
pub use term::{Term, TermPupil};
pub use week::{results_in, Week, WeekCell, WeekRow, FILES, MARKS, PROBLEMS, RECORD};
