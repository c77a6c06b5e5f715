//! `nimgrade lab verify`

use anyhow::Result;

use crate::base::text;
use crate::cli::print;
use crate::lab::COPY_SEED;
use crate::lang::NoSanitizers;

/// Check a lab before handing it out
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 the lab is sound, 1 it has a problem, 2 its files cannot be read.")]
pub struct Args {
    /// The lab folder
    dir: String,
}

pub fn run(args: &Args) -> Result<u8> {
    let lab = super::open(&args.dir)?;
    let grader = super::grader(&lab)?;
    let mut sound = true;
    let mut report = |claim: &str, problems: Result<Vec<String>>| {
        crate::base::interrupt::check()?;
        let problems = problems.unwrap_or_else(|error| vec![format!("{error:#}")]);
        sound &= problems.is_empty();
        let details: String =
            problems.iter().map(|problem| format!("         {}\n", text::one_line(problem))).collect();
        print(&format!(
            "{:<8} {}\n{details}",
            if problems.is_empty() { "ok" } else { "PROBLEM" },
            text::one_line(claim)
        ))
    };
    report(
        &format!("the files are valid, with {}", text::count(lab.panel.scenarios().len(), "scenario")),
        Ok(Vec::new()),
    )?;
    for misfit in &lab.panel.terms.warnings {
        print(&format!(
            "{}\n",
            textwrap::fill(
                &format!("warning  {}", text::one_line(misfit)),
                textwrap::Options::new(crate::cli::width())
                    .subsequent_indent("         ")
                    .word_splitter(textwrap::WordSplitter::NoHyphenation)
            )
        ))?;
    }
    if lab.needed_languages().into_iter().any(|language| lab.lang.names_tools_of(language)) {
        report("this machine has the compilers and packages that the lab names", Ok(grader.verify_named_tools()))?;
    }
    report(&format!("the points add up, to {}", lab.max_score()), Ok(lab.panel.verify_points(&lab.rubric)))?;
    if lab.is_student_copy() {
        report("this is a student copy, with a transcript for each scenario", Ok(Vec::new()))?;
    } else {
        if lab.has_reference() {
            report("the reference earns every point that its runs can earn, twice over", grader.verify_reference())?;
        }
        match grader.verify_memory() {
            Some(Err(error)) if error.is::<NoSanitizers>() => {
                print(&format!("warning  {}\n", text::one_line(&error.to_string())))?;
            }
            Some(problems) => report("the reference uses its memory rightly", problems)?,
            None => {}
        }
        if lab.built_in_reference().is_none() {
            let problems = lab.panel.verify_scenarios(&grader.whole_plan(COPY_SEED), &lab.handout_fingerprint());
            let standard = if lab.has_reference() { "the reference" } else { "the expected output" };
            report(&format!("the scenarios, the marks and any frozen copy fit {standard}"), problems)?;
        }
    }
    let claim =
        if lab.starter_sources().is_empty() { "there is no starter" } else { "the starter compiles and scores 0" };
    report(claim, grader.verify_starter())?;
    Ok(u8::from(!sound))
}
