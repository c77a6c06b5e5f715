//! Where `check` puts its result, and in which formats.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::{print, tell};
use crate::base::files;
use crate::class::autograder::LateTerms;
use crate::lab::Lab;
use crate::model::result::{Graded, Status};
use crate::report::human::TextOptions;
use crate::report::{github, gradescope, junit};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Human,
    Json,
    Junit,
    Github,
    Gradescope,
}

/// `FORMAT=FILE`
#[derive(Clone)]
pub struct ReportFile(Format, PathBuf);

impl FromStr for ReportFile {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parsed = text
            .split_once('=')
            .filter(|(_, file)| !file.is_empty())
            .and_then(|(format, file)| Some(Self(Format::from_str(format, true).ok()?, file.into())));
        parsed.ok_or_else(|| "expected a format and a file, as in junit=report.xml".to_owned())
    }
}

pub struct Output<'a> {
    pub format: Format,
    pub files: &'a [ReportFile],
    pub layout: TextOptions,
    /// The submission's folder.
    pub folder: &'a Path,
    /// One line for each result.
    pub streaming: bool,
}

impl Output<'_> {
    pub fn has(&self, format: Format) -> bool {
        self.format == format || self.files.iter().any(|ReportFile(own, _)| *own == format)
    }

    /// Only Gradescope's results heed `late`.
    pub fn show(&self, lab: &Lab, result: &Graded, main_file: Option<&str>, late: Option<&LateTerms>) -> Result<()> {
        if let (Status::Error, Some(reason)) = (result.status, &result.reason) {
            tell("error", reason);
        }
        let render = |format: Format, to_file: bool| {
            anyhow::Ok(match format {
                Format::Human if to_file => {
                    TextOptions { colour: false, width: 100, ..self.layout.clone() }.report(result)
                }
                Format::Human if result.status == Status::Error => String::new(),
                Format::Human => self.layout.report(result),
                // `##[` would be a command in a CI log, even inside a JSON string.
                Format::Json if self.streaming => serde_json::to_string(result)?.replace("##[", "##\\u005b") + "\n",
                Format::Json => serde_json::to_string_pretty(result)?.replace("##[", "##\\u005b") + "\n",
                Format::Junit => junit::report(lab, result, self.layout.partial)?,
                Format::Github => github::annotations(result, &in_repository(self.folder), main_file),
                Format::Gradescope => {
                    gradescope::results(lab, result, late.map(|terms| terms.apply(lab, result)).as_ref())
                }
            })
        };
        print(&render(self.format, false)?)?;
        for ReportFile(format, path) in self.files {
            files::write(path, render(*format, true)?.as_bytes())?;
        }
        if let Some(path) =
            std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| self.format == Format::Github && !path.is_empty())
        {
            let append = OpenOptions::new()
                .append(true)
                .create(true)
                .open(&path)
                .and_then(|mut file| file.write_all(github::summary(result).as_bytes()));
            append.with_context(|| format!("cannot write the step summary to {}", path.display()))?;
        }
        Ok(())
    }

    /// A service shows only its file, so that must tell of a lab that cannot be read.
    pub fn show_trouble(&self, error: &anyhow::Error) -> Result<()> {
        let reason = &error.to_string();
        let render = |format: Format| match format {
            Format::Gradescope => Some(Ok(gradescope::trouble(reason))),
            Format::Junit => Some(junit::trouble("nimgrade", reason)),
            Format::Human | Format::Json | Format::Github => None,
        };
        render(self.format).into_iter().try_for_each(|text| print(&text?))?;
        for (text, path) in self.files.iter().filter_map(|ReportFile(format, path)| Some((render(*format)?, path))) {
            files::write(path, text?.as_bytes())?;
        }
        Ok(())
    }
}

/// Annotations name files from the repository's root.
fn in_repository(folder: &Path) -> PathBuf {
    let root = std::env::var_os("GITHUB_WORKSPACE").map_or_else(|| PathBuf::from("."), PathBuf::from);
    let inside =
        || Some(dunce::canonicalize(folder).ok()?.strip_prefix(dunce::canonicalize(&root).ok()?).ok()?.to_owned());
    inside().unwrap_or_else(|| folder.to_owned())
}
