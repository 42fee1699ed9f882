//! Homework in archives.
