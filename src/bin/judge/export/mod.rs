//! Packages for other judges.
