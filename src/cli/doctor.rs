//! `nimgrade doctor`

use anyhow::{Result, ensure};

use super::{TROUBLE, print};
use crate::grade::{Grader, Options};
use crate::judge::{Replay, Selection};
use crate::lab::Lab;
use crate::lang::java::{self, Java};
use crate::lang::{self, Language, Tooling};
use crate::model::result::Status;
use crate::model::source::{SourceFile, Submission};
use crate::sandbox::guards::{FULL_SANDBOX, Mode, Sandbox};
use crate::sandbox::platform;

const UNSEEN_READS: &str = if cfg!(target_os = "linux") {
    "this system has no /proc/PID/syscall, as under gVisor, so each prompt of a Python or C program\n\
     takes 2 s. Java programs are rarely affected"
} else {
    "a Python or C program is taken to wait for input once it has been quiet for a moment.\n\
     Java programs are rarely affected"
};

/// Check that this computer can grade, and say what to install if not
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 Java programs can be graded, 2 they cannot.")]
pub struct Args {}

pub fn run(_: &Args) -> Result<u8> {
    let line = |state: &str, name: &str, text: &str| {
        print(&format!("{state:<8} {name:<18} {}\n", text.replace('\n', &format!("\n{:28}", ""))))
    };
    line("", "nimgrade", env!("CARGO_PKG_VERSION"))?;
    let java = Java.find_tool().and_then(|jdk| {
        line("ok", "JDK", &jdk.description)?;
        try_java()
    });
    match &java {
        Ok(()) => line("ok", "Java programs", "a test program compiled and ran")?,
        Err(error) => line("PROBLEM", "Java programs", &format!("{error:#}"))?,
    }
    for language in lang::ALL.iter().filter(|language| language.name() != Java.name()) {
        let name = language.name();
        match language.find_tool() {
            Ok(tool) => line("ok", name, &tool.description)?,
            Err(_) => line("absent", name, "needed only for a lab in that language")?,
        }
    }
    let guards = Sandbox::report();
    let has_gaps = guards.iter().any(|guard| guard.state.is_err() && guard.name != "user");
    for guard in guards {
        let (state, text) = guard.state.map_or_else(|why| ("off", why), |how| ("ok", how));
        line(state, &format!("sandbox: {}", guard.name), &text)?;
    }
    if has_gaps {
        line("", "", &format!("for the full sandbox, {FULL_SANDBOX}"))?;
    }
    if platform::shows_reads() {
        line("ok", "prompts", "the system shows when a program waits for input")?;
    } else {
        line("slow", "prompts", UNSEEN_READS)?;
    }
    match java::cache_folder().filter(|folder| folder.is_dir()) {
        Some(folder) if java::cache_is_ready() => line("ok", "cache", &folder.display().to_string())?,
        Some(folder) => {
            let trouble = "holds no sound copy of the Java host, and none could be put there. Each run starts slower";
            line("slow", "cache", &format!("{} {trouble}", folder.display()))?;
        }
        None => line("absent", "cache", "each run starts slower; NIMGRADE_CACHE can name a folder for it")?,
    }
    Ok(if java.is_ok() { 0 } else { TROUBLE })
}

fn try_java() -> Result<()> {
    let text = "class Nim { public static void main(String[] args) { } }".to_owned();
    let submission =
        Submission { files: vec![SourceFile { path: "Nim.java".to_owned(), text }], ..Submission::default() };
    let options = Options { selection: Selection::Replay(Replay::default()), ..Options::default() };
    let result = Grader::new(&Lab::open("stones")?, options, Sandbox::new(Mode::Auto, &[])?)?.grade(&submission);
    ensure!(result.status == Status::Graded && result.runs > 0, "{}", result.reason.unwrap_or_default());
    Ok(())
}
