//! Runs commands within limits.

pub mod process;
pub mod reaper;
pub mod sandbox;
pub mod workshop;
