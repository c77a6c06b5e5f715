//! The runs of one program: their order, their budget, and their record.

pub mod budget;
pub mod oracle;
pub mod order;
pub mod run;
pub mod scenario;
pub mod shrink;
pub mod stops;
pub mod tally;
