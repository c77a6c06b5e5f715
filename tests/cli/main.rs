mod adjustments;
mod ci;
mod class_runs;
mod corpus;
mod feedback;
mod gradebooks;
#[cfg(target_os = "linux")]
mod gradescope;
mod guides;
mod intake;
mod lab_files;
mod limits;
mod lms;
mod matches;
mod own_labs;
mod programs;
mod reference;
mod repeatable;
mod reports;
#[cfg(target_os = "linux")]
mod sandbox;
mod starter;
mod style;
mod submissions;
mod support;
mod watch;
