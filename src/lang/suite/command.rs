//! Any other framework, through a command that writes JUnit XML.

use anyhow::{Context, Result};
use roxmltree::{Document, Node};
use walkdir::WalkDir;
use wildmatch::WildMatch;

use super::{TestEnd, TestJob, TestReport, driver};
use crate::base::{encoding, files, text};
use crate::lang::Settings;
use crate::lang::command::installed;
use crate::model::limits::Limits;
use crate::model::subject::Crash;
use crate::sandbox::child::{self, Launch};
use crate::sandbox::watchdog::{TOOL_LIMITS, Watchdog};
use crate::sandbox::{Scratch, Workspace};

const LARGEST_REPORT: usize = 16 << 20;
const LONGEST_QUOTE: usize = 600;

pub fn run(
    workspace: &Workspace,
    settings: &Settings,
    job: &TestJob<'_>,
    line: &str,
    report: &str,
) -> Result<Vec<TestReport>> {
    let (scratch, pattern) = (driver::lay_out(workspace, settings, job)?, WildMatch::new(report));
    // A report that was handed in proves nothing.
    scratch.take_away(&report_files(&scratch, &pattern));

    // It may have to build, and it runs all tests at once.
    let memory_mb = settings.limits.memory_mb.max(TOOL_LIMITS.memory_mb);
    let limits = Limits { memory_mb, ..TOOL_LIMITS };
    let output = match child::run_within(workspace, &shell(line)?.limited(&limits), &scratch, Watchdog::new(limits))? {
        Ok((_, output)) => output,
        Err(limit) => return Ok(vec![TestReport::new("", false, TestEnd::Over(limit))]),
    };

    let mut reports = Vec::new();
    for name in report_files(&scratch, &pattern) {
        let xml = encoding::decode(&scratch.read(&name, LARGEST_REPORT).unwrap_or_default());
        let Ok(document) = Document::parse(&xml) else { continue };
        reports.extend(document.descendants().filter(|node| node.has_tag_name("testcase")).map(of_case));
    }
    if reports.is_empty() {
        let said = text::shorten(output.trim(), LONGEST_QUOTE);
        let crash = Crash { message: format!("no test is reported in {report}\n{said}"), ..Crash::default() };
        reports.push(TestReport::new("", false, TestEnd::Failed(crash)));
    }
    reports.retain(|report| !job.skip.contains(&report.id));
    Ok(reports)
}

/// It may read the installation of each program that the line names.
fn shell(line: &str) -> Result<Launch> {
    let words = shlex::split(line).with_context(|| format!("`{line}` has an unclosed quote"))?;
    let mut shell = Launch::new(which::which("sh").context("a suite's `command` needs `sh`")?, Vec::new());
    for tool in words.iter().filter_map(|word| installed(which::which_global(word).ok()?).ok()) {
        shell.readable.extend(tool.readable);
        shell.path.extend(tool.path);
        shell.env.extend(tool.env);
    }
    shell.args(["-c", line]);
    Ok(shell)
}

fn report_files(scratch: &Scratch, pattern: &WildMatch) -> Vec<String> {
    let entries = WalkDir::new(scratch.path()).sort_by_file_name().into_iter().flatten();
    let names =
        entries.filter(|entry| entry.file_type().is_file()).map(|it| files::relative(it.path(), scratch.path()));
    names.filter(|name| pattern.matches(name)).collect()
}

fn of_case(case: Node<'_, '_>) -> TestReport {
    let parts = ["classname", "name"].into_iter().filter_map(|name| case.attribute(name)).filter(|it| !it.is_empty());
    let child = |name: &str| case.children().find(|node| node.has_tag_name(name));
    let end = match child("failure").or_else(|| child("error")) {
        Some(node) => {
            let message = node.attribute("message").or(node.text()).unwrap_or("").trim().to_owned();
            TestEnd::Failed(Crash { message, ..Crash::default() })
        }
        None if child("skipped").is_some() => TestEnd::Skipped,
        None => TestEnd::Passed,
    };
    TestReport::new(&Vec::from_iter(parts).join("."), true, end)
}
