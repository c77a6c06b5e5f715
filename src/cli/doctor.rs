//! `nimgrade doctor`

use anyhow::{Result, ensure};

use super::{TROUBLE, print};
use crate::grade::result::Status;
use crate::grade::{Grader, Options};
use crate::intake::{SourceFile, Submission};
use crate::lab::Lab;
use crate::referee::{Replay, Selection};
use crate::runner::java::jdk::Jdk;
use crate::runner::java::support;
use crate::runner::process::c;
use crate::runner::process::python::Python;
use crate::runner::sandbox::{Mode, Sandbox};

/// Check that this computer can grade, and say what to install if not
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 Java programs can be graded, 2 they cannot.")]
pub struct Args {}

pub fn run(_: &Args) -> Result<u8> {
    let line = |state: &str, name: &str, text: &str| {
        print(&format!("{state:<8} {name:<18} {}\n", text.replace('\n', &format!("\n{:28}", ""))))
    };
    line("", "nimgrade", env!("CARGO_PKG_VERSION"))?;
    let java = Jdk::find().and_then(|jdk| {
        line("ok", "JDK", &format!("{} in {} (from {})", jdk.version, jdk.home.display(), jdk.source))?;
        try_java()
    });
    match &java {
        Ok(()) => line("ok", "Java programs", "a test program compiled and ran")?,
        Err(error) => line("PROBLEM", "Java programs", &format!("{error:#}"))?,
    }
    for (name, found) in
        [("Python", Python::find().map(|python| python.path().to_owned())), ("C compiler", c::find_compiler())]
    {
        match found {
            Ok(path) => line("ok", name, &path.display().to_string())?,
            Err(_) => line("absent", name, "needed only for a lab in that language")?,
        }
    }
    for guard in Sandbox::report() {
        let (state, text) = guard.state.map_or_else(|why| ("off", why), |how| ("ok", how));
        line(state, &format!("sandbox: {}", guard.name), &text)?;
    }
    match support::cache_folder().filter(|folder| folder.is_dir()) {
        Some(folder) => line("ok", "cache", &folder.display().to_string())?,
        None => line("absent", "cache", "each run starts slower; NIMGRADE_CACHE can name a folder for it")?,
    }
    Ok(if java.is_ok() { 0 } else { TROUBLE })
}

fn try_java() -> Result<()> {
    let text = "class Nim { public static void main(String[] args) { } }".to_owned();
    let submission =
        Submission { files: vec![SourceFile { path: "Nim.java".to_owned(), text }], ..Submission::default() };
    let options = Options { selection: Selection::Replay(Replay { seed: 0, lines: Vec::new() }), ..Options::default() };
    let result = Grader::new(&Lab::open("stones")?, options, Sandbox::new(Mode::Auto, &[])?)?.grade(&submission);
    ensure!(result.status == Status::Graded && result.runs > 0, "{}", result.reason.unwrap_or_default());
    Ok(())
}
