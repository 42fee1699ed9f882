//! `judge export`.
