//! `nimgrade check`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::output::{Format, Output, ReportFile};
use super::watch::{self, Saves};
use super::{TROUBLE, print, quote, tell};
use crate::base::{files, interrupt, text};
use crate::class::autograder::{LateTerms, METADATA_FILE};
use crate::class::intake::KnownLab;
use crate::grade::{Grader, Options};
use crate::judge::{Replay, Selection};
use crate::lab::{Lab, marker};
use crate::model::hidden;
use crate::model::result::{Graded, Status};
use crate::model::source::Submission;
use crate::report::human::TextOptions;
use crate::sandbox::guards::{Mode, Sandbox};

const FAULT: u8 = 1;
const REVIEW: u8 = 3;

/// Check one submission, and show what is wrong and on which input
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nimgrade check                          the program in this folder
  nimgrade check --watch                  and again at each save
  nimgrade check --min-score 80 --report junit=report.xml
  nimgrade check Nim.java --scenario figure-1-1
  nimgrade check --run 'python3 nim.py'   a program in any language

Exit status: 0 no fault, 1 a fault, 2 the grader could not do its job, 3 needs review.")]
pub struct Args {
    /// A folder, a source file or an archive
    #[arg(default_value = ".")]
    path: PathBuf,
    /// A built-in lab (stones, matches) or a lab folder [default: the starter folder's, else stones]
    #[arg(long)]
    lab: Option<String>,
    /// Run only this scenario
    #[arg(long, value_name = "NAME")]
    scenario: Option<String>,
    /// Repeat the one run that a finding names
    #[arg(long, value_name = "SEED:LINES", conflicts_with = "scenario")]
    replay: Option<Replay>,
    /// Play this command, in a copy of PATH, instead of compiling the sources
    #[arg(long, value_name = "CMD")]
    run: Option<String>,
    /// Decides the generated runs and the program's own random numbers
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Human)]
    format: Format,
    /// Also write the result to a file, such as junit=report.xml
    #[arg(long, value_name = "FORMAT=FILE")]
    report: Vec<ReportFile>,
    /// Exit with 0 if the score is at least this, whatever the faults
    #[arg(long, value_name = "POINTS", value_parser = points, conflicts_with_all = ["scenario", "replay"])]
    min_score: Option<f64>,
    /// Check again at each save
    #[arg(long)]
    watch: bool,
    /// For instructors: show the input and output of hidden scenarios too
    #[arg(long)]
    pub(super) show_hidden: bool,
    /// Show every finding and the whole of each diff
    #[arg(long)]
    full: bool,
    /// How to contain the program
    #[arg(long, value_enum, default_value_t = Mode::Auto)]
    sandbox: Mode,
}

pub fn run(args: &Args) -> Result<u8> {
    let partial = args.scenario.is_some() || args.replay.is_some();
    let layout = TextOptions {
        colour: super::colour(),
        width: super::width(),
        full: args.full,
        partial,
        command: Some(args.command()),
    };
    let output =
        Output { format: args.format, files: &args.report, layout, folder: args.folder(), streaming: args.watch };
    let open = || {
        let named = if args.lab.is_some() { args.lab.clone() } else { marker::read(args.folder())? };
        super::open_lab(named.as_deref().unwrap_or("stones"))
    };
    let public = |error| if args.show_hidden { error } else { anyhow!(hidden::public(&format!("{error:#}"))) };
    let lab = open().map_err(public).inspect_err(|error| _ = output.show_trouble(error))?;
    let selection = args.selection(&lab)?;
    let id = args.path.file_name().unwrap_or(args.path.as_os_str()).to_string_lossy();
    let late = if output.has(Format::Gradescope) { args.late_terms(&lab) } else { Ok(None) };
    let (late, grader) = match late.and_then(|late| Ok((late, args.grader(&lab, selection)?))) {
        Ok(ready) => ready,
        Err(error) => {
            return output.show(&lab, &lab.error_result(&id, args.seed, &error), None, None).map(|()| TROUBLE);
        }
    };
    let check = |submission: &Result<Submission>| {
        let result = submission
            .as_ref()
            .map_or_else(|error| lab.error_result(&id, args.seed, error), |submission| grader.grade(submission));
        interrupt::check()?;
        let mut result = if args.show_hidden { result } else { lab.for_student(result) };
        result.notices.extend(lab.notice_of_items_by_hand());
        if args.watch && args.format == Format::Human && output.layout.colour {
            print("\x1b[2J\x1b[H")?;
        }
        let main_file = submission
            .iter()
            .flat_map(|submission| &submission.files)
            .max_by_key(|file| file.declares(&lab.lang.java.class));
        output.show(&lab, &result, main_file.map(|file| file.path.as_str()), late.as_ref()).map(|()| result)
    };
    let saves = args.watch.then(|| Saves::of(args.folder()));
    let known = KnownLab::of(&lab, args.folder());
    let mut submission = args.submission(&lab, &known);
    let mut result = check(&submission)?;
    if let Some(least) = args.min_score.filter(|_| args.status(&result) == FAULT) {
        tell("failed", &format!("the score is below the minimum of {least}"));
    }
    let Some(saves) = saves.filter(|_| submission.is_ok()) else { return Ok(args.status(&result)) };
    let mut news = String::new();
    loop {
        if args.format == Format::Human {
            print(&format!("\n{news}Watching for saves. Ctrl-C stops.\n"))?;
        }
        grader.get_ready();
        let files = submission?.files;
        submission = loop {
            if !saves.wait() {
                return Ok(args.status(&result));
            }
            // In the middle of a save by renaming, the file is gone for a moment.
            match args.submission(&lab, &known) {
                Ok(saved) if saved.files != files && !saved.files.is_empty() => break Ok(saved),
                _ => {}
            }
        };
        let before = std::mem::replace(&mut result, check(&submission)?);
        news = watch::changes(&before, &result) + "\n";
    }
}

impl Args {
    fn selection(&self, lab: &Lab) -> Result<Selection> {
        let Some(name) = &self.scenario else {
            return Ok(self.replay.clone().map_or(Selection::All, Selection::Replay));
        };
        let (name, mut scenarios) = (name.trim_end_matches(".toml"), lab.panel.scenarios());
        if !scenarios.iter().any(|known| known.name == name) {
            scenarios.retain(|known| self.show_hidden || !known.hidden);
            let hint = text::suggestion(name, scenarios.iter().map(|known| known.name));
            let list: String = scenarios
                .iter()
                .map(|known| format!("\n  {:<28} {}", known.name, if known.hidden { "(hidden)" } else { known.about }))
                .collect();
            bail!("lab {} has no scenario `{name}`.{hint} Its scenarios are:{list}", lab.name);
        }
        Ok(Selection::Scenario(name.to_owned()))
    }

    fn folder(&self) -> &Path {
        if self.path.is_file() {
            self.path.parent().filter(|parent| parent.is_dir()).unwrap_or(Path::new("."))
        } else {
            &self.path
        }
    }

    /// Gradescope puts its metadata beside the submission's folder, where a student cannot.
    fn late_terms(&self, lab: &Lab) -> Result<Option<LateTerms>> {
        let folder = dunce::canonicalize(self.folder()).unwrap_or_else(|_| self.folder().to_owned());
        let zone = std::env::var("TZ").ok().filter(|zone| !zone.is_empty());
        LateTerms::read(lab, &folder.with_file_name(METADATA_FILE), zone.as_deref())
    }

    fn grader<'a>(&self, lab: &'a Lab, selection: Selection) -> Result<Grader<'a>> {
        let sandbox = Sandbox::new(self.sandbox, lab.folder.path.as_deref().as_slice())?;
        if let Some(notice) = &sandbox.notice {
            tell("notice", notice);
        }
        let command = self.run.clone().map(|command| (command, self.folder().to_owned()));
        Grader::new(lab, Options { seed: self.seed, selection, command, jobs: 1 }, sandbox)
    }

    fn submission(&self, lab: &Lab, known: &KnownLab) -> Result<Submission> {
        let opened = Submission::open_for(known, &self.path);
        if self.run.is_none() || !self.path.exists() {
            return opened;
        }

        // A command needs no sources, which serve only to quote its lines.
        let mut submission =
            opened.unwrap_or_else(|_| Submission { id: self.path.display().to_string(), ..Submission::default() });
        // It runs in a copy of the whole folder, which may hold more than intake reads.
        if self.path.is_file() {
            submission.lab_files = Submission::open_for(known, self.folder()).unwrap_or_default().lab_files;
        }
        submission.lab_files.extend(self.inside(lab));
        Ok(submission)
    }

    /// The path of the lab's folder, if it lies below the submission's.
    fn inside(&self, lab: &Lab) -> Option<String> {
        let lab = dunce::canonicalize(lab.folder.path.as_ref()?).ok()?;
        let work = dunce::canonicalize(self.folder()).ok()?;
        (lab != work && lab.starts_with(&work)).then(|| files::relative(&lab, &work))
    }

    /// This command again, without what a replay replaces.
    fn command(&self) -> String {
        let mut words = vec!["nimgrade".to_owned(), "check".to_owned()];
        words.extend((self.path != Path::new(".")).then(|| quote(&self.path.to_string_lossy())));
        for (flag, value) in [("--lab", &self.lab), ("--run", &self.run)] {
            words.extend(value.iter().map(|value| format!("{flag} {}", quote(value))));
        }
        words.join(" ")
    }

    fn status(&self, result: &Graded) -> u8 {
        let passed =
            self.min_score.map_or(result.faults().next().is_none(), |least| result.score >= Some(least.into()));
        match result.status {
            Status::Error => TROUBLE,
            Status::Review => REVIEW,
            Status::Graded if passed => 0,
            Status::Graded => FAULT,
        }
    }
}

fn points(text: &str) -> Result<f64, String> {
    crate::class::table::number(text)
}
