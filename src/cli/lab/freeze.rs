//! `nimgrade lab freeze`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::base::{files, text};
use crate::cli::print;
use crate::lab::COPY_SEED;
use crate::model::folder::FROZEN_FILE;

/// Make a copy for students, with no reference and no hidden scenarios
#[derive(clap::Args)]
pub struct Args {
    /// The lab folder
    dir: String,
    /// The folder to make
    copy: PathBuf,
    /// Put the reference in the copy, which a lab with free choices needs
    #[arg(long)]
    with_reference: bool,
}

pub fn run(args: &Args) -> Result<u8> {
    let (lab, copy) = (super::open(&args.dir)?, &args.copy);
    super::ensure_vacant(copy)?;
    ensure!(
        args.with_reference || !lab.panel.terms.copy_needs_reference,
        "programs make choices or draw numbers in this lab, so their copy needs the reference, which is a whole solution. To hand that out, add --with-reference. To keep it, let them check through Gradescope or CI"
    );
    let shown = lab.shown_scenarios();
    if let Some(frozen) = lab.panel.freeze(&super::grader(&lab)?.whole_plan(COPY_SEED), &lab.handout_fingerprint())? {
        files::write(&copy.join(FROZEN_FILE), &serde_json::to_vec(&frozen)?)?;
        if let Some(folder) = &lab.folder.path
            && !lab.is_student_copy()
        {
            files::write(&folder.join(FROZEN_FILE), &serde_json::to_vec_pretty(&frozen.for_instructor())?)?;
        }
    }
    for (path, bytes) in lab.handout() {
        files::write(&copy.join(path), bytes)?;
    }
    let hidden = lab.panel.scenarios().len() - shown.len();
    let without = if hidden > 0 { format!(" and without {hidden} hidden") } else { String::new() };
    print(&format!("Wrote {}, with {}{without}.\n", copy.display(), text::count(shown.len(), "scenario")))?;
    Ok(0)
}
