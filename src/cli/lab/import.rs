//! `nimgrade lab import`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::base::{files, text};
use crate::cli::print;
use crate::examiners::NewScenario;
use crate::judge::{Flavour, ReferenceSource};
use crate::lab::draft::ScenarioDraft;
use crate::lab::import::{self, Test};
use crate::model::subject::Subject;

/// Make a scenario of each pair of .in and .out files
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 all were imported, 1 the reference disagrees with some, 2 none could be.")]
pub struct Args {
    /// The lab folder
    dir: String,
    /// The folder that holds the pairs
    tests: PathBuf,
    /// The rubric's check that they count for
    #[arg(long, value_name = "NAME")]
    group: Option<String>,
    /// Keep them from students
    #[arg(long)]
    hidden: bool,
}

pub fn run(args: &Args) -> Result<u8> {
    let (lab, tests) = (super::open(&args.dir)?, import::read(&args.tests)?);
    let folder =
        lab.folder.path.as_ref().context("a built-in lab cannot be changed: copy it with `nimgrade lab new`")?;
    lab.panel.may_record(&NewScenario { group: args.group.as_deref(), points: None, ends_input: true })?;
    let grader = super::grader(&lab)?;
    let mut reference = lab.has_reference().then(|| grader.open(Flavour::Program)).transpose()?;
    let draft = ScenarioDraft { group: args.group.as_deref(), hidden: args.hidden, ..ScenarioDraft::default() };
    write(folder, &tests, &draft, reference.as_deref_mut())
}

/// Without a reference, each scenario keeps its output.
pub fn write(
    folder: &Path,
    tests: &[Test],
    draft: &ScenarioDraft<'_>,
    mut reference: Option<&mut (dyn Subject + '_)>,
) -> Result<u8> {
    let path = |test: &Test| folder.join(format!("{}.toml", test.name));
    for path in tests.iter().map(path) {
        ensure!(!path.exists(), "{} exists, so nothing was imported. Delete it, or rename the test", path.display());
    }
    let mut imported = 0;
    for test in tests {
        let output = reference.is_none().then_some(test.output.as_str());
        let fit = reference.as_mut().map(|reference| test.fit(&mut **reference)).transpose()?;
        match fit.unwrap_or_else(|| Ok(test.input.clone())) {
            Ok(input) => {
                files::write(&path(test), ScenarioDraft { input: &input, output, ..*draft }.text().as_bytes())?;
                imported += 1;
            }
            Err(why) => print(&format!("{}\n", text::one_line(&format!("Left out {}: {why}", test.name))))?,
        }
    }
    print(&format!("Imported {imported} of {}.\n", text::count(tests.len(), "test")))?;
    Ok(u8::from(imported < tests.len()))
}
