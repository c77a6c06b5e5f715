//! nimgrade grades first-year labs in Java, Python, C and C++. It runs a student's program or calls its
//! functions beside the instructor's own solution, and explains each difference.
//!
//! The product is the two commands, `nimgrade` and `nim-reference`. This library holds only
//! their entry points; docs/architecture.md describes the rest.

// The layers, lowest first. Each imports only from those above it here, as tests/cli/layers.rs checks.
mod base;

mod model;

mod sandbox;

mod lang;

mod judge;

#[path = "../reference/mod.rs"]
mod reference;

mod examiners;

mod lab;

mod grade;

mod draft;

mod class;

mod report;

mod review;

mod cli;

pub use cli::run_cli;
pub use lab::ReferenceGame as Reference;

#[cfg(fuzzing)]
pub mod fuzz {
    pub use crate::class::intake::lms::fuzz as lms_names;
    pub use crate::lang::java::fuzz::{class_file, wire};
}
