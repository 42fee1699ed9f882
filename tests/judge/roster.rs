//! `judge class --roster`.
