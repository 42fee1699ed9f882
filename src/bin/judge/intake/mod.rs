//! Who handed in what.

pub mod folder;
pub mod names;
