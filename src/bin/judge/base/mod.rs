//! What any program needs, and std lacks.

pub mod files;
pub mod messages;
pub mod output_file;
pub mod random;
pub mod scratch;
#[allow(unsafe_code)]
pub mod system;
pub mod text;
