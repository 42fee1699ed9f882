//! Small changes to a source. They may repair a pupil's program, or break the teacher's to test the data.

pub mod batch;
mod candidates;
mod loop_edits;
mod statement_edits;
mod statements;
mod token_edits;
pub mod variables;

pub use candidates::{all, Change, Edit, Leads, Rarity};
