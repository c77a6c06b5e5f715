//! The values that programs are given and give back: their domains, and how they are drawn, compared and made simpler.

pub mod compare;
pub mod constants;
pub mod domain;
pub mod draw;
pub mod line;
pub mod literal;
mod pattern;
pub mod range;
pub mod simpler;
