//! Plain data.

pub mod language;
pub mod source;
