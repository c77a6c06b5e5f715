//! The local web app in which a person finishes the grading.

mod app;
mod caution;
mod decide;
mod form;
mod limits;
mod opener;
mod play;
mod publish;
mod queue;
mod routes;
mod runner;
mod said;
mod server;
mod views;

pub use self::app::{App, AppOptions};
pub use self::server::Server;
