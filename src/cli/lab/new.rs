//! `nimgrade lab new`

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::cli::{print, quote};
use crate::lab::Lab;
use crate::lab::console::FROZEN_FILE;
use crate::lab::folder::SETTINGS_FILE;
use crate::{store, text};

/// Copy a lab into a new folder
#[derive(clap::Args)]
pub struct Args {
    /// The folder to make; the lab takes its name
    dir: PathBuf,
    /// stones, matches, console (any other program), or a lab folder
    #[arg(long, value_name = "LAB", default_value = "stones")]
    from: String,
}

pub fn run(args: &Args) -> Result<u8> {
    let (mut files, dir) = (Lab::open(&args.from)?.folder.files, &args.dir);
    super::ensure_vacant(dir)?;
    let name = std::path::absolute(dir)?.file_name().context("the folder needs a name")?.to_string_lossy().into_owned();
    files.remove(FROZEN_FILE);
    files.entry(SETTINGS_FILE.to_owned()).and_modify(|bytes| {
        let text = text::decode(bytes);
        let old =
            text.lines().find(|line| line.split('=').next().is_some_and(|key| key.trim().eq_ignore_ascii_case("name")));
        *bytes = old
            .map_or(text.clone(), |old| text.replacen(old, &format!("name = {}", toml::Value::from(name.as_str())), 1))
            .into_bytes();
    });
    for (path, bytes) in &files {
        store::write_file(&dir.join(path), bytes)?;
    }
    let dir = quote(&dir.to_string_lossy());
    print(&format!(
        "Made lab {name} from {}. Edit {dir}/{SETTINGS_FILE}, then run:\n  nimgrade lab verify {dir}\n",
        args.from
    ))?;
    Ok(0)
}
