//! The Windows build, under Wine. `.ci/windows` sets that up and runs these tests; they are ignored otherwise.

#![cfg(target_os = "linux")]

mod submissions;
#[path = "../support/mod.rs"]
mod support;
mod wine;
