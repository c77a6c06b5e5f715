//! The command line: one file for each command, and no grading logic.

mod check;
mod doctor;
mod explain;
#[cfg(test)]
mod generated;
mod grade;
mod gradescope;
mod init;
mod lab;
mod output;
mod review;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use tracing::Level;
use tracing_subscriber::filter::dynamic_filter_fn;
use tracing_subscriber::prelude::*;
use tracing_subscriber::registry::{Registry, SpanRef};

use crate::base::{interrupt, text};
use crate::model::hidden;

/// The grader could not do its job.
const TROUBLE: u8 = 2;

/// Grades first-year labs in Java, Python, C and C++ from the instructor's own solution, and explains every lost point.
#[derive(Parser)]
#[command(name = "nimgrade", version)]
#[command(after_help = "\
Examples:
  nimgrade init                                 a starter folder for a student
  nimgrade check                                the program in this folder
  nimgrade grade submissions.zip --lab stones   a whole class
  nimgrade grade class.zip --solution Atm.java  the same, from your solution alone
  nimgrade review                               what is left for a person, in the browser
  nimgrade lab new lab1 --from stones           a lab of your own")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Say on standard error why the referee decides as it does; twice, also all that is typed and printed
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    Grade(grade::Args),
    Review(review::Args),
    Init(init::Args),
    Lab(lab::Args),
    Gradescope(gradescope::Args),
    Explain(explain::Args),
    Doctor(doctor::Args),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  nimgrade completions bash > ~/.local/share/bash-completion/completions/nimgrade"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the `nimgrade` command with this process's arguments.
pub fn run_cli() -> ExitCode {
    let Cli { command, verbose } = Cli::parse();
    if verbose > 0 {
        let level = if verbose == 1 { Level::DEBUG } else { Level::TRACE };
        trace(level, matches!(&command, Command::Check(args) if !args.show_hidden));
    }
    let outcome = interrupt::watch().and_then(|()| match command {
        Command::Check(args) => check::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Init(args) => init::run(&args),
        Command::Lab(args) => lab::run(&args),
        Command::Gradescope(args) => gradescope::run(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "nimgrade", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| 0)
        }
        Command::Explain(args) => explain::run(&args),
        Command::Doctor(args) => doctor::run(&args),
    });
    ExitCode::from(match outcome {
        _ if interrupt::raised() => interrupt::EXIT_STATUS,
        Ok(status) => status,
        Err(error) => {
            tell("error", &format!("{error:#}"));
            TROUBLE
        }
    })
}

fn trace(level: Level, is_for_student: bool) {
    let filter = dynamic_filter_fn(move |event, context| {
        let mut spans = context.lookup_current().into_iter().flat_map(|span: SpanRef<'_, Registry>| span.scope());
        *event.level() <= level && !(is_for_student && spans.any(|span| span.name() == hidden::SPAN))
    });
    let lines = tracing_subscriber::fmt::layer().without_time().with_target(false).with_level(false);
    tracing_subscriber::registry().with(lines.with_writer(|| Trace).with_filter(filter)).init();
}

/// Writes to standard output. A reader that has left, such as `head`, is no error.
fn print(text: &str) -> Result<()> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(anyhow::Error::new(error).context("cannot write the result"))
        }
        _ => Ok(()),
    }
}

/// Writes a message to standard error.
fn tell(label: &str, message: &str) {
    let _ = writeln!(io::stderr(), "{label}: {}", text::defuse(&text::printable(message)));
}

/// Takes one event at each write. Events quote programs, so they are made safe like any other message.
struct Trace;

impl Write for Trace {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        tell("trace", String::from_utf8_lossy(event).trim());
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Whether standard output takes colour, by the terminal, NO_COLOR and CLICOLOR_FORCE.
fn colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

fn width() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(100, |(width, _)| usize::from(width.0).clamp(40, 110))
}

/// A word that the user's shell passes on unchanged.
fn quote(word: &str) -> String {
    if cfg!(windows) {
        return if word.contains([' ', '&', '(', '\'']) { format!("\"{word}\"") } else { word.to_owned() };
    }
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), Into::into)
}

/// The lab that `--lab` names.
fn open_lab(name: &str) -> anyhow::Result<crate::lab::Lab> {
    if crate::lab::folder::is_shadowed(name) {
        tell("notice", &format!("this is the built-in lab `{name}`. For the folder of that name, pass --lab ./{name}"));
    }
    crate::lab::Lab::open(name)
}
