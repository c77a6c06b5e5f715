//! `nimgrade lab mutate`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::base::{files, interrupt, text};
use crate::cli::print;
use crate::grade::strength::{self, Fate, Variant};
use crate::lang;
use crate::model::source::Submission;

/// Try wrong programs on a lab, and list those that would lose no logic points
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 all are caught, 1 some are not, 2 the lab cannot be tried.")]
pub struct Args {
    /// The lab folder
    dir: String,
    /// The right program to change [default: the lab's reference]
    #[arg(long, value_name = "PATH")]
    solution: Option<PathBuf>,
    /// The most mutants to try, spread over the source
    #[arg(long, value_name = "N", default_value_t = 100)]
    most: usize,
    /// Write the mutants into this folder as a class to grade, and try none
    #[arg(long, value_name = "FOLDER")]
    write: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<u8> {
    let mut lab = super::open(&args.dir)?;
    let mut solution = match &args.solution {
        Some(path) => Submission::open(path)?,
        None => {
            Submission { files: lab.folder.reference(), data: lab.folder.reference_data(), ..Submission::default() }
        }
    };
    solution.files.retain(|file| lang::of_file(&file.path).is_some() && !lab.lang.provides(file));
    solution.data.retain(|file| lang::of_file(&file.path).is_none());
    ensure!(!solution.files.is_empty(), "there is no source to change. Name a right program with --solution");

    let mutants = strength::mutants(&solution.files, &solution.data);
    let (all, mutants) = (mutants.len(), strength::spread(mutants, args.most));
    if let Some(folder) = &args.write {
        return write(&mutants, folder);
    }

    let usual = std::mem::replace(&mut lab.lang.limits.cpu_seconds, strength::CPU_SECONDS);
    if super::grader(&lab)?.fate(&solution)?.0 != Fate::Missed {
        lab.lang.limits.cpu_seconds = usual;
        if let (_, Some(fault)) = super::grader(&lab)?.fate(&solution)? {
            bail!("the solution itself does not pass: {}", fault.message);
        }
    }
    let grader = super::grader(&lab)?;
    let impostors = grader.impostors()?;

    let progress = ProgressBar::new((impostors.len() + mutants.len()) as u64);
    let judge = |variant: &Variant| {
        let fate = grader.fate(&variant.submission);
        progress.inc(1);
        interrupt::check().and(fate).map(|(fate, _)| fate)
    };
    let fates: Vec<Fate> = impostors.par_iter().chain(&mutants).map(judge).collect::<Result<_>>()?;
    progress.finish_and_clear();
    let (lazy, changed) = fates.split_at(impostors.len());
    print(&(describe_impostors(&impostors, lazy) + &describe_mutants(&mutants, changed, all)))?;
    Ok(u8::from(fates.contains(&Fate::Missed)))
}

fn write(mutants: &[Variant], folder: &Path) -> Result<u8> {
    super::ensure_vacant(folder)?;
    for (number, Variant { submission, .. }) in (1..).zip(mutants) {
        let own = folder.join(format!("mutant-{number:04}"));
        for file in &submission.files {
            files::write(&own.join(&file.path), file.text.as_bytes())?;
        }
        for file in &submission.data {
            files::write(&own.join(&file.path), &file.bytes)?;
        }
    }
    print(&format!("Wrote {} into {}.\n", text::count(mutants.len(), "mutant"), folder.display()))?;
    Ok(0)
}

fn describe_impostors(impostors: &[Variant], fates: &[Fate]) -> String {
    let line = |(impostor, fate): (&Variant, &Fate)| {
        let (verdict, earns) = match fate {
            Fate::Missed => ("MISSED", "loses no logic points".to_owned()),
            Fate::Caught(share) => ("caught", format!("earns {:.0}% of the logic points", 100.0 * share)),
            Fate::Review => ("review", "goes to a person".to_owned()),
            Fate::DoesNotCompile => ("caught", "does not compile".to_owned()),
        };
        format!("{verdict}  a program that {} {earns}\n", text::one_line(&impostor.about[0]))
    };
    impostors.iter().zip(fates).map(line).collect()
}

fn describe_mutants(mutants: &[Variant], fates: &[Fate], all: usize) -> String {
    let mut out = String::new();
    for (mutant, fate) in mutants.iter().zip(fates).filter(|(_, fate)| matches!(fate, Fate::Missed | Fate::Review)) {
        let lines: Vec<String> = mutant.about.iter().map(|line| text::one_line(line)).collect();
        out +=
            &format!("{}  {}\n", if *fate == Fate::Missed { "MISSED" } else { "review" }, lines.join("\n          "));
    }
    let count = |wanted: Fate| fates.iter().filter(|fate| **fate == wanted).count();
    let (compiled, missed) = (fates.len() - count(Fate::DoesNotCompile), count(Fate::Missed));
    let caught = compiled - missed - count(Fate::Review);
    out += &format!("\nThe lab catches {caught} of {} that compile.\n", text::count(compiled, "mutant"));
    if fates.len() < all {
        out += &format!("{} of {all} were tried; --most sets how many.\n", fates.len());
    }
    if missed > 0 {
        out += "A missed mutant may still be right, or change only wording. For each other one, add a scenario or a value.\n";
    }
    out
}
