//! `nimgrade gradescope`

use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use elf::ElfBytes;
use elf::abi::{EM_X86_64, PT_INTERP};
use elf::endian::LittleEndian;
use elf::file::Class;
use jiff::tz::TimeZone;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{print, tell};
use crate::base::files;

/// The JDKs that distributions package.
const LONG_TERM: [u32; 4] = [11, 17, 21, 25];

/// For the container to start and for the grader to stop, within Gradescope's timeout.
const SPARE_SECONDS: u32 = 45;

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
    /// The assignment's Autograder Timeout. A submission that takes nearly as long is left for a person
    #[arg(long, value_name = "MINUTES", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=40))]
    timeout: u32,
    /// The course's time zone, such as Europe/Paris, whose clock the days of [late] follow [default: this machine's]
    #[arg(long, value_name = "ZONE")]
    time_zone: Option<String>,
}

pub fn run(args: &Args) -> Result<u8> {
    const HOW: &str = "Pass --binary with the Linux download, or build one as docs/ci.md shows";
    let lab = super::open_lab(&args.lab)?;
    let path = args.binary.clone().map_or_else(env::current_exe, Ok)?;
    let binary = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
    let elf = ElfBytes::<LittleEndian>::minimal_parse(&binary).ok().filter(|elf| elf.ehdr.class == Class::ELF64);
    let elf = elf.with_context(|| format!("{} is not a 64-bit Linux program. {HOW}", path.display()))?;
    if elf.ehdr.e_machine != EM_X86_64 {
        tell(
            "warning",
            &format!("{} is not built for x86-64, so it may not start at Gradescope. {HOW}", path.display()),
        );
    }
    let dynamic = elf.segments().is_some_and(|segments| segments.iter().any(|segment| segment.p_type == PT_INTERP));
    ensure!(
        !dynamic || args.allow_dynamic,
        "{} is not a static build, so it may not start in Gradescope's image. {HOW}",
        path.display()
    );

    ensure!(
        !lab.is_student_copy(),
        "{} is a student copy, which lacks the hidden scenarios. Pass your own lab folder",
        args.lab
    );
    if let Some(command) = lab.reference_command() {
        tell("warning", &format!("add to the zip's setup.sh whatever `{command}` needs"));
    }
    let languages: Vec<String> = lab.needed_languages().iter().map(|language| language.key()).collect();
    // lab.toml allows only plain names here, so they need no quotes.
    let compilers = Vec::from_iter([&lab.lang.c, &lab.lang.cpp].iter().filter_map(|table| table.compiler.clone()));
    let jdk = LONG_TERM.into_iter().find(|jdk| *jdk >= lab.lang.java.release).unwrap_or(lab.lang.java.release);
    let zone = args.zone()?.filter(|_| lab.late.is_some());
    let setup =
        include_str!("setup.sh").replace("@LANGUAGES@", &languages.join(" ")).replace("@JDK@", &jdk.to_string());
    let setup =
        setup.replace("@COMPILERS@", &compilers.join(" ")).replace("@PACKAGES@", &lab.lang.python.packages.join(" "));
    let junit = Vec::from_iter(lab.lang.wanted.junit.iter().map(|version| format!("junit{version}")));
    let setup = setup.replace("@JUNIT@", &junit.join(" "));
    let run = include_str!("run_autograder").replace("@SECONDS@", &(60 * args.timeout - SPARE_SECONDS).to_string());
    // A checkout on Windows may have given the scripts line ends that bash cannot read.
    let quoted_zone = shlex::try_quote(zone.as_deref().unwrap_or(""))?;
    let scripts = [("setup.sh", setup), ("run_autograder", run)]
        .map(|(name, text)| (name, text.replace('\r', "").replace("@ZONE@", &quoted_zone)));
    let programs = scripts.iter().map(|(name, text)| (*name, text.as_bytes())).chain([("nimgrade", binary.as_slice())]);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let lab_files = lab.folder.files.iter().map(|(name, bytes)| (format!("lab/{name}"), bytes.as_slice(), 0o600));
    for (name, bytes, mode) in programs.map(|(name, bytes)| (name.to_owned(), bytes, 0o755)).chain(lab_files) {
        zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode).compression_level(Some(3)))?;
        zip.write_all(bytes)?;
    }
    files::write(&args.out, &zip.finish()?.into_inner())?;
    print(&format!(
        "Wrote {}. Upload it under Configure Autograder, and give the autograder {} points.\n",
        args.out.display(),
        lab.max_score()
    ))?;
    if let Some(policy) = lab.late {
        let clock = zone.unwrap_or_else(|| "Gradescope's metadata".to_owned());
        print(&format!("Late work costs {policy}, by the clock of {clock}. For another clock, pass --time-zone.\n"))?;
    }
    Ok(0)
}

impl Args {
    /// `None` on a machine that keeps UTC, as servers do wherever the course is.
    fn zone(&self) -> Result<Option<String>> {
        let Some(name) = &self.time_zone else {
            let own = TimeZone::system();
            return Ok(own.iana_name().filter(|name| !name.ends_with("UTC")).map(str::to_owned));
        };
        let zone = TimeZone::get(name).ok();
        let zone = zone.with_context(|| format!("there is no time zone `{name}`. Write one as in Europe/Paris"))?;
        Ok(zone.iana_name().map(str::to_owned))
    }
}
