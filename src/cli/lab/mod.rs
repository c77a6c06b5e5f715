//! `nimgrade lab`

pub mod drafting;
mod freeze;
mod import;
mod mutate;
mod new;
mod record;
mod verify;

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::Subcommand;

use super::{print, tell};
use crate::grade::{Grader, Options};
use crate::lab::{Lab, schema};
use crate::sandbox::guards::{Mode, Sandbox};

/// Make and check a lab of your own
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimgrade lab new lab1 --from stones     a Nim with rules or wording of your own
  nimgrade lab new lab2 --solution x.py   a finished lab, from your own solution
  nimgrade lab record lab2 first-try      play the reference, and keep what you typed
  nimgrade lab import lab2 tests          scenarios from .in and .out files
  nimgrade lab verify lab2
  nimgrade lab mutate lab2                the wrong programs that it would pass
  nimgrade lab freeze lab2 lab2-students  a copy with no reference and no hidden scenarios")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    New(new::Args),
    Record(record::Args),
    Import(import::Args),
    Verify(verify::Args),
    Mutate(mutate::Args),
    Freeze(freeze::Args),
    /// Print the JSON Schema of lab.toml or of a kind of scenario, for an editor
    Schema {
        /// `lab` for lab.toml, or a kind of lab for its scenarios
        #[arg(value_parser = schema::names(), default_value = "lab")]
        of: String,
    },
}

pub fn run(args: &Args) -> Result<u8> {
    match &args.command {
        Command::New(args) => new::run(args),
        Command::Record(args) => record::run(args),
        Command::Import(args) => import::run(args),
        Command::Mutate(args) => mutate::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Freeze(args) => freeze::run(args),
        Command::Schema { of } => print(&schema::json(of)).map(|()| 0),
    }
}

/// Here a name is a folder's first, and a built-in lab's only if there is no such folder.
fn open(dir: &str) -> Result<Lab> {
    Lab::open(&if crate::lab::folder::is_shadowed(dir) { format!("./{dir}") } else { dir.to_owned() })
}

fn ensure_vacant(dir: &Path) -> Result<()> {
    let vacant = fs::read_dir(dir).map_or(!dir.exists(), |mut entries| entries.next().is_none());
    ensure!(vacant, "{} exists and is not an empty folder. Delete it, or name another", dir.display());
    Ok(())
}

/// The reference runs in the same sandbox as submissions, so that it behaves here as it will then.
fn grader(lab: &Lab) -> Result<Grader<'_>> {
    let sandbox = Sandbox::new(Mode::Auto, &[])?;
    sandbox.notice.iter().for_each(|notice| tell("notice", notice));
    Grader::new(lab, Options { jobs: rayon::current_num_threads(), ..Options::default() }, sandbox)
}
