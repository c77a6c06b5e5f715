//! nimgrade plays a student's console program, follows it in a referee, and diffs its transcript
//! against a reference that replays the student's own choices.
//!
//! The product is the two commands, `nimgrade` and `nim-reference`. This library holds only
//! their entry points; docs/architecture.md describes the rest.

mod cli;
mod code;
mod finding;
#[cfg(test)]
mod generated;
mod grade;
mod gradebook;
mod intake;
mod interrupt;
mod lab;
mod outline;
mod points;
mod program;
mod referee;
#[path = "../reference/mod.rs"]
mod reference;
mod report;
mod runner;
mod store;
mod style;
mod syntax;
mod table;
mod text;

pub use cli::run_cli;
pub use reference::Reference;
