mod adjustments;
mod class_runs;
mod feedback;
mod gradebooks;
mod intake;
mod lab_files;
mod limits;
mod lms;
mod programs;
mod reference;
mod reports;
#[cfg(target_os = "linux")]
mod sandbox;
mod submissions;
mod support;
