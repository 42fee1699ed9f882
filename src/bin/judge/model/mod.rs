//! Plain data, which every layer above shares.

pub mod limits;
pub mod outline;
pub mod source;
pub mod tokens;
pub mod trial;
pub mod verdict;
