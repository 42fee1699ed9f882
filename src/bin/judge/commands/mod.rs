//! The command line, and what each command does.

pub mod assessment;
pub mod check;
pub mod class;
pub mod hunt;
pub mod options;
