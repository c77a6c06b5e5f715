//! A whole class: from the download, through the output folder and the graders' decisions, to the gradebook.

pub mod adjustments;
pub mod assignment;
pub mod autograder;
pub mod basis;
pub mod batch;
mod borrowing;
pub mod decisions;
pub mod digest;
pub mod disputes;
pub mod gaps;
pub mod gradebook;
pub mod intake;
pub mod marking;
pub mod moves;
pub mod run;
pub mod settle;
pub mod similarity;
pub mod store;
pub mod table;
pub mod warnings;
