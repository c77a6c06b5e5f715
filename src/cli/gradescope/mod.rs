//! `nimgrade gradescope`

use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{print, tell};
use crate::lab::settings::Language;
use crate::lab::{Kind, Lab};
use crate::store;

/// The JDKs that distributions package.
const LONG_TERM: [u32; 4] = [11, 17, 21, 25];

/// Build the autograder zip for a Gradescope assignment
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  nimgrade gradescope --lab stones\n  nimgrade gradescope --lab ./lab1 --binary nimgrade-linux-x86_64/nimgrade"
)]
pub struct Args {
    /// A built-in lab (stones, matches) or a lab folder
    #[arg(long)]
    lab: String,
    /// The zip to write
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
    /// A static Linux build of nimgrade [default: this program]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Accept a binary that needs the C library of the machine that built it
    #[arg(long)]
    allow_dynamic: bool,
}

pub fn run(args: &Args) -> Result<u8> {
    const HOW: &str = "Pass --binary with the Linux download, or build one as docs/ci.md shows";
    let lab = Lab::open(&args.lab)?;
    let path = args.binary.clone().map_or_else(env::current_exe, Ok)?;
    let binary = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let dynamic =
        needs_loader(&binary).with_context(|| format!("{} is not a 64-bit Linux program. {HOW}", path.display()))?;
    ensure!(
        !dynamic || args.allow_dynamic,
        "{} is not a static build, so it may not start in Gradescope's image. {HOW}",
        path.display()
    );

    let console = if let Kind::Console(console) = &lab.kind { Some(console) } else { None };
    ensure!(
        lab.student_copy().is_none(),
        "{} is a student copy, which lacks the hidden scenarios. Pass your own lab folder",
        args.lab
    );
    if let Some(command) = console.and_then(|console| console.settings.command.as_ref()) {
        tell("warning", &format!("add to the zip's setup.sh whatever `{command}` needs"));
    }
    let in_reference = |language: &Language| {
        console.is_some_and(|console| console.reference.iter().any(|file| file.has_extension(language.extension())))
    };
    let needed =
        Language::ALL.into_iter().filter(|language| lab.languages.contains(language) || in_reference(language));
    let languages: Vec<String> = needed.map(|language| language.to_string().to_lowercase()).collect();
    let jdk = LONG_TERM.into_iter().find(|jdk| *jdk >= lab.java.release).unwrap_or(lab.java.release);
    let setup =
        include_str!("setup.sh").replace("@LANGUAGES@", &languages.join(" ")).replace("@JDK@", &jdk.to_string());
    // A checkout on Windows may have given the scripts line ends that bash cannot read.
    let scripts = [("setup.sh", setup), ("run_autograder", include_str!("run_autograder").to_owned())]
        .map(|(name, text)| (name, text.replace('\r', "")));
    let programs = scripts.iter().map(|(name, text)| (*name, text.as_bytes())).chain([("nimgrade", binary.as_slice())]);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let lab_files = lab.folder.files.iter().map(|(name, bytes)| (format!("lab/{name}"), bytes.as_slice(), 0o600));
    for (name, bytes, mode) in programs.map(|(name, bytes)| (name.to_owned(), bytes, 0o755)).chain(lab_files) {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode).compression_level(Some(3)))?;
        zip.write_all(bytes)?;
    }
    store::write_file(&args.out, &zip.finish()?.into_inner())?;
    print(&format!(
        "Wrote {}. Upload it under Configure Autograder, and give the autograder {} points.\n",
        args.out.display(),
        lab.max_score()
    ))?;
    Ok(0)
}

/// Whether a little-endian ELF64 file names a dynamic loader. `None` for any other file.
fn needs_loader(file: &[u8]) -> Option<bool> {
    const PT_INTERP: usize = 3;
    let number = |at: usize, width: usize| {
        Some(
            file.get(at..at.checked_add(width)?)?.iter().rfold(0usize, |number, byte| number << 8 | usize::from(*byte)),
        )
    };
    file.starts_with(b"\x7fELF\x02\x01").then_some(())?;
    let (table, size, count) = (number(0x20, 8)?, number(0x36, 2)?, number(0x38, 2)?);
    Some((0..count).any(|index| number(table.saturating_add(index * size), 4) == Some(PT_INTERP)))
}
