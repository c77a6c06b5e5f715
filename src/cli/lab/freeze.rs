//! `nimgrade lab freeze`

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::print;
use crate::lab::Kind;
use crate::lab::console::{FROZEN_FILE, Frozen};
use crate::lab::toml_file::VERSION;
use crate::{store, text};

/// Make a copy for students, with no reference and no hidden scenarios
#[derive(clap::Args)]
pub struct Args {
    /// The lab folder
    dir: String,
    /// The folder to make
    copy: PathBuf,
}

pub fn run(args: &Args) -> Result<u8> {
    let (lab, copy) = (super::open(&args.dir)?, &args.copy);
    super::ensure_vacant(copy)?;
    let shown = lab.shown_scenarios();
    if let Kind::Console(console) = &lab.kind {
        let transcripts = super::grader(&lab)?
            .transcripts(console)?
            .iter()
            .filter(|transcript| shown.contains(&transcript.scenario.as_str()))
            .cloned()
            .collect();
        let all_hidden =
            |group: &&str| console.scenarios.iter().all(|scenario| scenario.hidden || scenario.script.group != *group);
        let hidden_groups =
            console.groups().into_iter().filter(all_hidden).chain(lab.hidden_groups()).map(str::to_owned).collect();
        let mut frozen = Frozen {
            version: VERSION,
            student_copy: true,
            hidden_groups,
            fingerprint: Some(lab.handout_fingerprint()),
            transcripts,
        };
        store::write_file(&copy.join(FROZEN_FILE), &serde_json::to_vec_pretty(&frozen)?)?;
        frozen.student_copy = false;
        if let Some(folder) = lab.folder.path.as_ref().filter(|_| console.student_copy().is_none()) {
            store::write_file(&folder.join(FROZEN_FILE), &serde_json::to_vec_pretty(&frozen)?)?;
        }
    }
    for (path, bytes) in lab.handout() {
        store::write_file(&copy.join(path), bytes)?;
    }
    let hidden = lab.scenarios().len() - shown.len();
    print(&format!(
        "Wrote {}, with {} and without {hidden} hidden.\n",
        copy.display(),
        text::count(shown.len(), "scenario")
    ))?;
    Ok(0)
}
