//! `nimgrade lab`

mod freeze;
mod new;
mod record;
mod verify;

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use clap::Subcommand;

use super::{print, tell};
use crate::grade::{Grader, Options};
use crate::lab::Lab;
use crate::lab::schema::Schema;
use crate::runner::sandbox::{Mode, Sandbox};

/// Make and check a lab of your own
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimgrade lab new lab1 --from stones     a Nim with rules or wording of your own
  nimgrade lab new lab2 --from console    any other console program
  nimgrade lab record lab2 first-try      play the reference, and keep what you typed
  nimgrade lab verify lab2
  nimgrade lab freeze lab2 lab2-students  a copy with no reference and no hidden scenarios")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    New(new::Args),
    Record(record::Args),
    Verify(verify::Args),
    Freeze(freeze::Args),
    /// Print the JSON Schema of lab.toml or of a kind of scenario, for an editor
    Schema {
        #[arg(value_enum, default_value = "lab")]
        of: Schema,
    },
}

pub fn run(args: &Args) -> Result<u8> {
    match &args.command {
        Command::New(args) => new::run(args),
        Command::Record(args) => record::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Freeze(args) => freeze::run(args),
        Command::Schema { of } => print(&of.json()).map(|()| 0),
    }
}

/// Here a name is a folder's first, and a built-in lab's only if there is no such folder.
fn open(dir: &str) -> Result<Lab> {
    let shadows = crate::lab::folder::built_in_names().contains(&dir)
        && Path::new(dir).join(crate::lab::folder::SETTINGS_FILE).is_file();
    Lab::open(&if shadows { format!("./{dir}") } else { dir.to_owned() })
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
    Grader::new(lab, Options::default(), sandbox)
}
