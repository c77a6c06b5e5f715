//! The types that all other layers share. Nothing here knows a kind of lab or how a language is run.

pub mod account;
pub mod check;
pub mod code;
pub mod decided;
pub mod edit;
pub mod finding;
pub mod folder;
pub mod hidden;
pub mod input;
pub mod late;
pub mod library;
pub mod limits;
pub mod mended;
pub mod notation;
pub mod objects;
pub mod oracle;
pub mod outline;
pub mod points;
pub mod result;
pub mod rivals;
pub mod rubric;
pub mod source;
pub mod subject;
pub mod suspect;
pub mod verdict;
pub mod witness;
