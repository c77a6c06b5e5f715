//! `nimgrade review`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::{grade, print, tell};
use crate::base::text::one_line;
use crate::review::{App, AppOptions, Server};

/// Finish the grading in your browser: reviews, items graded by hand, late work and similar programs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimgrade review
  nimgrade review week-3 --port 8400 --no-open --as ta-2

It opens the class that `nimgrade grade` last wrote to the folder, and serves it to this machine alone.
The first line of standard output is the address. Each decision is saved at once, and Ctrl-C ends it.")]
pub struct Args {
    /// The output folder of `nimgrade grade`
    #[arg(default_value = "nimgrade-out")]
    out: PathBuf,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// The name that your decisions carry [default: your user name]
    #[arg(long = "as", value_name = "NAME")]
    grader: Option<String>,
    /// How many submissions to grade at once, if any have changed [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub fn run(args: &Args) -> Result<u8> {
    let grader = args.grader.clone().or_else(|| whoami::username().ok()).unwrap_or_else(|| "instructor".to_owned());
    ensure!(!grader.trim().is_empty(), "--as needs a name");
    let server = Server::bind(args.port.unwrap_or(0))?;
    let settings = AppOptions { out: args.out.clone(), grader: one_line(grader.trim()), jobs: grade::jobs(args.jobs) };
    let progress = grade::progress_bar(0)?;
    let app = App::open(settings, |students| {
        progress.set_length(students as u64);
        progress.inc(1);
    });
    progress.finish_and_clear();
    let (app, address) = (app?, server.address());
    print(&format!("{address}\n"))?;
    app.sandbox_notice().iter().for_each(|notice| tell("notice", notice));
    if !args.no_open && server.open_browser(&args.out).is_err() {
        tell("notice", "no browser could be opened. Open the address above yourself");
    }
    tell(
        "ready",
        "open the address above if no page has come up. Each decision is saved at once. Press Ctrl-C when you are done",
    );
    server.serve(app).inspect_err(|error| {
        // After Ctrl-C an error is otherwise taken for the interruption itself.
        if crate::base::interrupt::raised() {
            tell("error", &format!("{error:#}"));
        }
    })?;
    Ok(0)
}
