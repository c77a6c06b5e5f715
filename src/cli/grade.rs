//! `nimgrade grade`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::{TROUBLE, print, tell};
use crate::grade::adjustments::{self, Adjustments};
use crate::grade::result::Status;
use crate::grade::{Grader, Options};
use crate::gradebook::Gradebook;
use crate::intake::class::Class;
use crate::intake::due::Due;
use crate::intake::lms::Layout;
use crate::interrupt;
use crate::lab::Lab;
use crate::report::class::{FEEDBACK_ZIP, INDEX, Reports, Written};
use crate::runner::sandbox::{Mode, Sandbox};
use crate::store::Store;
use crate::text::{count, defuse, one_line};

/// Longer lists are cut short in the terminal; the report has them whole.
const MOST_LISTED: usize = 10;

/// Grade a whole class, from the LMS download to the gradebook upload
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimgrade grade submissions.zip --lab stones
  nimgrade grade submissions.zip --lab stones --gradebook export.csv --column 'Lab 1'

The same command again grades only what has changed, and applies adjustments.csv in the output folder.
Exit status: 0 everyone has a score or awaits review, 2 the grader could not do its job.")]
pub struct Args {
    /// An LMS download (zipped or not), a folder of folders, or a folder of source files
    submissions: PathBuf,
    /// A built-in lab (stones, matches) or a lab folder
    #[arg(long)]
    lab: String,
    /// The folder for results and reports
    #[arg(long, value_name = "DIR", default_value = "nimgrade-out")]
    out: PathBuf,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Decides the generated runs and the programs' own random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Prefer the latest attempt up to this time, such as '2026-02-03 23:59'; later ones show as late
    #[arg(long, value_name = "TIME")]
    due: Option<Due>,
    /// Your Canvas, Moodle, Blackboard or Brightspace export, from which the upload is made
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// This lab's column in the gradebook
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// How to contain the programs
    #[arg(long, value_enum, default_value_t = Mode::Require)]
    sandbox: Mode,
}

pub fn run(args: &Args) -> Result<u8> {
    // Everything that can be refused is read before the long part begins.
    let lab = Lab::open(&args.lab)?;
    let class = Class::open(&args.submissions, &args.out)?;
    let gradebook = args
        .gradebook
        .as_deref()
        .map(|path| Gradebook::open(path, args.column.as_deref(), &[&lab.name, &lab.java.class]))
        .transpose()?;
    if let Some((path, gradebook)) = args.gradebook.as_ref().zip(gradebook.as_ref()) {
        let overwritten = [&gradebook.upload_name(), "grades.csv"]
            .iter()
            .any(|name| args.out.join(name).canonicalize().ok() == path.canonicalize().ok());
        ensure!(!overwritten, "{} would be overwritten by this run. Move or rename it first", path.display());
    }
    let private: Vec<&Path> =
        [Some(&args.submissions), Some(&args.out), args.gradebook.as_ref(), lab.folder.path.as_ref()]
            .into_iter()
            .flatten()
            .map(PathBuf::as_path)
            .collect();
    let sandbox = Sandbox::new(args.sandbox, &private)?;
    let mut warnings: Vec<String> = sandbox.notice.iter().map(|notice| format!("Notice: {notice}.")).collect();
    sandbox.notice.iter().for_each(|notice| tell("notice", notice));
    warnings.extend(lab.misfits.iter().cloned());
    if lab.student_copy().is_some() {
        warnings.push(format!(
            "{} is a student copy, so hidden scenarios were not run and earn nothing. Grade with your own lab folder.",
            args.lab
        ));
    }
    if args.due.is_some() && !class.has_times() {
        warnings.push("--due has no effect: this download does not say when its files were handed in.".to_owned());
    }
    let store = Store::open(&args.out)?;
    let adjustments = Adjustments::read(&store, &class.students)?;

    let jobs = args.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let grader = Grader::new(&lab, Options { seed: args.seed, jobs, ..Options::default() }, sandbox)?;
    let style = ProgressStyle::with_template("Grading {wide_bar} {pos}/{len}, {eta} left")?;
    let progress = ProgressBar::new(class.students.len() as u64).with_style(style);
    progress.tick();
    let outcomes = grader.grade_class(&class, args.due.as_ref(), &store, || progress.inc(1));
    progress.finish_and_clear();
    if interrupt::raised() {
        tell("interrupted", "the same command goes on from here");
    }
    let outcomes = outcomes?;

    let reports =
        Reports { lab: &lab, class: &class, store: &store, gradebook: gradebook.as_ref(), adjustments, warnings };
    let written = reports.write(&outcomes)?;
    for warning in written.warnings.iter().filter(|warning| !warning.starts_with("Notice: ")).take(2 * MOST_LISTED) {
        tell("warning", &one_line(warning));
    }
    let reused = outcomes.iter().filter(|outcome| outcome.reused).count();
    print(&defuse(&summary(&written, class.layout, reused, &store)))?;
    let failed = written.summaries.iter().find(|summary| summary.status == Status::Error);
    failed.iter().for_each(|summary| {
        tell("error", &format!("{} was not graded: {}", one_line(&summary.id), summary.reason.as_deref().unwrap_or("")))
    });
    Ok(if failed.is_some() { TROUBLE } else { 0 })
}

fn summary(written: &Written, layout: Layout, reused: usize, store: &Store) -> String {
    let with = |status: Status| written.summaries.iter().filter(move |summary| summary.status == status);
    let source = if layout == Layout::Folders { String::new() } else { format!(" from {layout}") };
    let mut out =
        format!("{}{source}: {} graded", count(written.summaries.len(), "submission"), with(Status::Graded).count());
    for (status, what) in [(Status::Review, "to review"), (Status::Error, "not graded")] {
        out.extend(with(status).next().map(|_| format!(", {} {what}", with(status).count())));
    }
    out += &if reused > 0 { format!(" ({reused} unchanged since the last run).\n") } else { ".\n".to_owned() };
    let mut list = |heading: &str, entries: Vec<String>| {
        if !entries.is_empty() {
            out += &format!("\n{heading}:\n");
            out.extend(entries.iter().take(MOST_LISTED).map(|entry| format!("  {}\n", one_line(entry))));
            out.extend(
                (entries.len() > MOST_LISTED)
                    .then(|| format!("  and {} more, in the report\n", entries.len() - MOST_LISTED)),
            );
        }
    };
    let reasons = |status: Status| {
        with(status)
            .map(|summary| {
                format!("{}: {}", summary.id, summary.reason.as_deref().unwrap_or("").lines().next().unwrap_or(""))
            })
            .collect()
    };
    list(
        &format!("To review; a score in {} settles each", store.path(adjustments::FILE).display()),
        reasons(Status::Review),
    );
    list("Not graded, through no fault of theirs; the same command tries again", reasons(Status::Error));
    written
        .upload
        .iter()
        .flat_map(|upload| upload.lists())
        .for_each(|(heading, entries)| list(heading, entries.to_vec()));
    out += &format!("\nReport:    {}\n", store.path(INDEX).display());
    out += &format!("Grades:    {}\n", store.path("grades.csv").display());
    out += &format!("Feedback:  {}\n", store.path(FEEDBACK_ZIP).display());
    if let Some(upload) = &written.upload {
        out += &format!(
            "Upload:    {} ({} for {}'s \"{}\")\n",
            store.path(&upload.file).display(),
            count(upload.grades, "grade"),
            upload.lms,
            one_line(&upload.column)
        );
    }
    out
}
