//! Why a program failed.

pub mod counterexample;
pub mod hints;
