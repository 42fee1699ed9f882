//! Sources into programs.

pub mod compiler;
pub mod toolchain;
