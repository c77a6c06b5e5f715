//! `nimgrade grade`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};

use super::{TROUBLE, print, tell};
use crate::base::interrupt;
use crate::base::text::{count, defuse, one_line};
use crate::class::assignment::Assignment;
use crate::class::disputes::Dispute;
use crate::class::intake::due::Due;
use crate::class::intake::lms::Layout;
use crate::class::marking::{Grades, Marking};
use crate::class::moves::{Move, Scores};
use crate::class::run::ClassRun;
use crate::class::settle::Need;
use crate::class::store::{self, Store};
use crate::model::result::Status;
use crate::report::class::{FEEDBACK_ZIP, GRADES, INDEX, Reports, Written};
use crate::report::summary::Summary;
use crate::sandbox::guards::Mode;

/// Longer lists are cut short in the terminal; the report has them whole.
const MOST_LISTED: usize = 10;

/// Grade a whole class, from the LMS download to the gradebook upload
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimgrade grade submissions.zip --solution Atm.java
  nimgrade grade submissions.zip --lab stones
  nimgrade grade submissions.zip --lab stones --gradebook export.csv --column 'Lab 1'

The same command again grades only what has changed, applies adjustments.csv and the decisions
of `nimgrade review`, and lists whose score has moved.
Exit status: 0 everyone has a score or awaits review, 2 the grader could not do its job.")]
pub struct Args {
    /// An LMS download (zipped or not), a folder of folders, or a folder of source files
    submissions: PathBuf,
    /// A built-in lab (stones, matches) or a lab folder
    #[arg(long, required_unless_present = "solution")]
    lab: Option<String>,
    /// Your own solution, in place of --lab. A lab is drafted from it, and kept beside it for you to edit
    #[arg(long, value_name = "PATH", conflicts_with = "lab")]
    solution: Option<PathBuf>,
    /// The lines that one session types, or a file that the solution reads, where its input cannot be found
    #[arg(long, value_name = "FILE", requires = "solution", conflicts_with = "lab")]
    sample: Option<PathBuf>,
    /// The folder for results and reports
    #[arg(long, value_name = "DIR", default_value = "nimgrade-out")]
    out: PathBuf,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Decides the generated runs and the programs' own random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The deadline, such as '2026-02-03 23:59'. Without [late] in the lab, an attempt that was on time counts
    #[arg(long, value_name = "TIME")]
    due: Option<Due>,
    /// Your Canvas, Moodle, Blackboard or Brightspace export, from which the upload is made
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// This lab's column in the gradebook
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// For a Moodle worksheet graded on a scale: the lowest score for each of its words after the first
    #[arg(long, value_name = "SCORES", value_delimiter = ',', requires = "gradebook")]
    scale: Vec<f64>,
    /// How to contain the programs
    #[arg(long, value_enum, default_value_t = Mode::Require)]
    sandbox: Mode,
}

pub fn run(args: &Args) -> Result<u8> {
    let lab = match &args.solution {
        Some(solution) => {
            ensure!(args.submissions.exists(), "there is no {}", args.submissions.display());
            super::lab::drafting::kept_lab(solution, args.sample.as_deref())?
        }
        None => args.lab.clone().unwrap_or_default(),
    };
    let run = ClassRun {
        submissions: args.submissions.clone(),
        lab: lab.clone(),
        out: args.out.clone(),
        seed: args.seed,
        due: args.due.as_ref().map(Due::to_string),
        gradebook: args.gradebook.clone(),
        column: args.column.clone(),
        scale: args.scale.clone(),
        sandbox: args.sandbox.to_possible_value().map(|mode| mode.get_name().to_owned()).unwrap_or_default(),
    };
    let assignment = Arc::new(Assignment::open(run, super::open_lab(&lab)?)?);
    assignment.sandbox_notice.iter().for_each(|notice| tell("notice", notice));
    let store = assignment.store()?.turning_others_away();
    store.notices.iter().for_each(|notice| tell("notice", &one_line(notice)));
    assignment.run.save(assignment.lab.folder.path.as_deref(), &store)?;
    let scores = Scores::read(&args.out)?;

    let progress = progress_bar(assignment.class.students.len())?;
    let marking = Marking::open(assignment, &store, jobs(args.jobs), || progress.inc(1));
    progress.finish_and_clear();
    if interrupt::raised() {
        tell("interrupted", "the same command goes on from here");
    }
    let grades = marking?.grades;
    let moved = scores.moves(&grades, usize::MAX);
    let written = Reports { grades: &grades, store: &store }.write(&moved, interrupt::check)?;
    scores.save(&grades, &moved, &store)?;
    for warning in written.warnings.iter().filter(|warning| !warning.starts_with("Notice: ")).take(2 * MOST_LISTED) {
        tell("warning", &one_line(warning));
    }
    print(&defuse(&summary(&grades, &written, &moved, &store)))?;
    let failed = Summary::all(&grades).into_iter().find(|summary| summary.grade.status == Status::Error);
    failed.iter().for_each(|Summary { student, grade, .. }| {
        tell("error", &format!("{} was not graded: {}", one_line(&student.id), grade.reason.as_deref().unwrap_or("")));
    });
    Ok(if failed.is_some() { TROUBLE } else { 0 })
}

pub(super) fn jobs(asked: Option<NonZeroUsize>) -> usize {
    asked.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

pub(super) fn progress_bar(students: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("Grading {wide_bar} {pos}/{len}, {eta} left")?;
    let progress = ProgressBar::new(students as u64).with_style(style);
    progress.tick();
    Ok(progress)
}

fn summary(grades: &Grades, written: &Written, moved: &[Move], store: &Store) -> String {
    let (summaries, layout) = (Summary::all(grades), grades.assignment.class.layout);
    let reused = grades.outcomes.iter().filter(|outcome| outcome.reused).count();
    let with = |status: Status| summaries.iter().filter(move |summary| summary.grade.status == status);
    let source = if layout == Layout::Folders { String::new() } else { format!(" from {layout}") };
    let mut out = format!("{}{source}: {} graded", count(summaries.len(), "submission"), with(Status::Graded).count());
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
            .filter(|summary| summary.grade.needs != [Need::Dispute])
            .map(|summary| {
                format!(
                    "{}: {}",
                    summary.student.id,
                    summary.grade.reason.as_deref().unwrap_or("").lines().next().unwrap_or("")
                )
            })
            .collect()
    };
    for Dispute { example, sides: [agreeing, differing], .. } in grades.open_disputes() {
        let sides = vec![
            format!("the input:        {}", example.input()),
            format!("the reference:    {} ({})", example.reference, count(agreeing, "student")),
            format!("the other answer: {} ({})", example.program, count(differing, "student")),
        ];
        list("Many programs agree with each other against the reference; nimgrade review asks once for all", sides);
    }
    list("Scores that have moved", moved.iter().map(Move::describe).collect());
    list(
        &format!("To review; nimgrade review or a score in {} settles each", store.path(store::ADJUSTMENTS).display()),
        reasons(Status::Review),
    );
    list("Not graded, through no fault of theirs; the same command tries again", reasons(Status::Error));
    written
        .upload
        .iter()
        .flat_map(|upload| upload.lists())
        .for_each(|(heading, entries)| list(heading, entries.to_vec()));
    let pairs = grades.similarity.pairs.len();
    out.extend(
        (pairs > 0)
            .then(|| format!("\nThe report lists {} of similar programs, with no penalty.\n", count(pairs, "pair"))),
    );
    out.extend((!grades.gaps.is_empty()).then(|| {
        format!(
            "\nPrograms that pass the whole lab differ elsewhere. The report offers {}.\n",
            count(grades.gaps.len(), "new scenario")
        )
    }));
    out += &format!("\nReport:    {}\n", store.path(INDEX).display());
    out += &format!("Grades:    {}\n", store.path(GRADES).display());
    out += &format!("Feedback:  {}\n", store.path(FEEDBACK_ZIP).display());
    if let Some(upload) = &written.upload {
        out += &format!(
            "Upload:    {} ({} for {}'s \"{}\")\n",
            store.path(&upload.file).display(),
            count(upload.grades, "grade"),
            upload.lms,
            one_line(&upload.column)
        );
        out.extend(upload.advice().map(|advice| format!("           {advice}\n")));
    }
    out + &format!("Next:      nimgrade review {}\n", super::quote(&grades.assignment.run.out.display().to_string()))
}
