//! The runs of one program: their order, their budget, and their record.

pub mod oracle;
pub mod run;
pub mod scenario;
pub mod stops;
pub mod tally;
