//! `nimgrade doctor`

use anyhow::Result;

use super::{TROUBLE, print};
use crate::base::text;
use crate::grade::{Grader, Options};
use crate::lang::java::{self, Java};
use crate::lang::{self, Language};
use crate::sandbox::guards::{FULL_SANDBOX, Mode, Sandbox};
use crate::sandbox::platform;

const UNSEEN_READS: &str = if cfg!(target_os = "linux") {
    "this system has no /proc/PID/syscall, as under gVisor, so each prompt of a Python or C program\n\
     takes 2 s. Java programs are rarely affected"
} else {
    "a Python or C program is taken to wait for input once it has been quiet for a moment.\n\
     Java programs are rarely affected"
};

const SANITIZERS: &str =
    "Memory goes unchecked. On Linux, install binutils, and libasan and libubsan for gcc or compiler-rt for clang";

/// Check that this computer can grade, and say what to install if not
#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 Java programs can be graded, or with --lab all that the lab needs; 2 otherwise."
)]
pub struct Args {
    /// Check for this lab: its languages, and the compilers and packages that it names
    #[arg(long)]
    lab: Option<String>,
}

pub fn run(args: &Args) -> Result<u8> {
    let line = |state: &str, name: &str, text: &str| {
        print(&format!("{state:<8} {name:<18} {}\n", text.replace('\n', &format!("\n{:28}", ""))))
    };
    line("", "nimgrade", env!("CARGO_PKG_VERSION"))?;
    let lab = super::open_lab(args.lab.as_deref().unwrap_or("stones"))?;
    let grader = Grader::new(&lab, Options::default(), Sandbox::new(Mode::Auto, &[])?)?;
    let mut is_ready = true;
    for language in lang::ALL.iter().copied() {
        let (name, is_needed) = (language.name(), lab.needed_languages().contains(&language));
        if args.lab.is_some() && !is_needed {
            continue;
        }
        let tool = language.find_tool();
        if let Ok(tool) = &tool {
            line("ok", if name == Java.name() { "JDK" } else { name }, &tool.description)?;
        } else if let Err(error) = &tool
            && !is_needed
        {
            line("absent", name, &format!("{error}. It is needed only for a lab in that language"))?;
            continue;
        }
        match tool.and_then(|_| grader.verify_tool(language)) {
            Ok(()) => line("ok", &format!("{name} programs"), "a test program compiled and ran")?,
            Err(error) => {
                is_ready &= !is_needed;
                line("PROBLEM", &format!("{name} programs"), &text::printable(&format!("{error:#}")))?;
            }
        }
        match language.is_native().then(|| grader.verify_sanitizers(language)) {
            Some(Ok(())) => line("ok", &format!("{name} memory"), "the sanitizers catch a faulty test program")?,
            Some(Err(error)) => {
                line("absent", &format!("{name} memory"), &text::printable(&format!("{error:#}\n{SANITIZERS}")))?;
            }
            None => {}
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
    Ok(if is_ready { 0 } else { TROUBLE })
}
