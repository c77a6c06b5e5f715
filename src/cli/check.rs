//! `nimgrade check`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::ValueEnum;

use super::{TROUBLE, print, quote, tell};
use crate::grade::result::{Graded, Status};
use crate::grade::{Grader, Options};
use crate::intake::Submission;
use crate::lab::{Lab, marker};
use crate::referee::{Replay, Selection};
use crate::report::human::Layout;
use crate::runner::sandbox::{Mode, Sandbox};
use crate::{interrupt, text};

const FAULT: u8 = 1;
const REVIEW: u8 = 3;

/// Check one submission, and show what is wrong and on which input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimgrade check                          the program in this folder
  nimgrade check Nim.java --scenario figure-1-1
  nimgrade check --run 'python3 nim.py'   a program in any language

Exit status: 0 no fault, 1 a fault, 2 the grader could not do its job, 3 needs review.")]
pub struct Args {
    /// A folder, a source file or a zip
    #[arg(default_value = ".")]
    path: PathBuf,
    /// A built-in lab (stones, matches) or a lab folder [default: the starter folder's, else stones]
    #[arg(long)]
    lab: Option<String>,
    /// Run only this scenario
    #[arg(long, value_name = "NAME")]
    scenario: Option<String>,
    /// Repeat the one run that a finding names
    #[arg(long, value_name = "SEED:LINES", conflicts_with = "scenario")]
    replay: Option<Replay>,
    /// Play this command, in a copy of PATH, instead of compiling the sources
    #[arg(long, value_name = "CMD")]
    run: Option<String>,
    /// Decides the generated runs and the program's own random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Show every finding and the whole of each diff
    #[arg(long)]
    full: bool,
    /// How to contain the program
    #[arg(long, value_enum, default_value_t = Mode::Auto)]
    sandbox: Mode,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Human,
    Json,
}

pub fn run(args: &Args) -> Result<u8> {
    let named = if args.lab.is_some() { args.lab.clone() } else { marker::read(args.folder())? };
    let lab = Lab::open(named.as_deref().unwrap_or("stones"))?;
    let selection = args.selection(&lab)?;
    let id = args.path.file_name().unwrap_or(args.path.as_os_str()).to_string_lossy();
    let blank = Graded::blank(&id, &lab, args.seed);
    let result = args.grader(lab, selection).and_then(|grader| Ok(grader.grade(&args.submission()?)));
    interrupt::check()?;
    let result = result.unwrap_or_else(|error| Graded { reason: Some(format!("{error:#}")), ..blank });
    args.show(&result)?;
    Ok(match result.status {
        Status::Error => TROUBLE,
        Status::Review => REVIEW,
        Status::Graded if result.faults().next().is_some() => FAULT,
        Status::Graded => 0,
    })
}

impl Args {
    fn selection(&self, lab: &Lab) -> Result<Selection> {
        let Some(name) = &self.scenario else {
            return Ok(self.replay.clone().map_or(Selection::All, Selection::Replay));
        };
        let (name, scenarios) = (name.trim_end_matches(".toml"), lab.scenarios());
        if !scenarios.iter().any(|(known, _)| *known == name) {
            let hint = text::suggestion(name, scenarios.iter().map(|(known, _)| *known));
            let list: String = scenarios.iter().map(|(name, about)| format!("\n  {name:<28} {about}")).collect();
            bail!("lab {} has no scenario `{name}`.{hint} Its scenarios are:{list}", lab.name);
        }
        Ok(Selection::Scenario(name.to_owned()))
    }

    fn folder(&self) -> &Path {
        if self.path.is_file() {
            self.path.parent().filter(|parent| parent.is_dir()).unwrap_or(Path::new("."))
        } else {
            &self.path
        }
    }

    fn grader(&self, lab: Lab, selection: Selection) -> Result<Grader> {
        let sandbox = Sandbox::new(self.sandbox, lab.folder.path.as_deref().as_slice())?;
        if let Some(notice) = &sandbox.notice {
            tell("notice", notice);
        }
        let command = self.run.clone().map(|command| (command, self.folder().to_owned()));
        Grader::new(lab, Options { seed: self.seed, selection, command, jobs: 1 }, sandbox)
    }

    fn submission(&self) -> Result<Submission> {
        match Submission::open(&self.path) {
            // A command needs no sources, which serve only to quote its lines.
            Err(_) if self.run.is_some() && self.path.exists() => {
                Ok(Submission { id: self.path.display().to_string(), ..Submission::default() })
            }
            opened => opened,
        }
    }

    /// This command again, without what a replay replaces.
    fn command(&self) -> String {
        let mut words = vec!["nimgrade".to_owned(), "check".to_owned()];
        words.extend((self.path != Path::new(".")).then(|| quote(&self.path.to_string_lossy())));
        for (flag, value) in [("--lab", &self.lab), ("--run", &self.run)] {
            words.extend(value.iter().map(|value| format!("{flag} {}", quote(value))));
        }
        words.join(" ")
    }

    fn show(&self, result: &Graded) -> Result<()> {
        if let (Status::Error, Some(reason)) = (result.status, &result.reason) {
            tell("error", reason);
        }
        match self.format {
            Format::Json => print(&(serde_json::to_string_pretty(result)? + "\n")),
            Format::Human if result.status == Status::Error => Ok(()),
            Format::Human => {
                let partial = self.scenario.is_some() || self.replay.is_some();
                let layout = Layout {
                    colour: super::colour(),
                    width: super::width(),
                    full: self.full,
                    partial,
                    command: Some(self.command()),
                };
                print(&layout.report(result))
            }
        }
    }
}
