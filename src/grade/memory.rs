//! Checks a C or C++ program's memory. The plain build decides what its results are worth, and the same examiners then
//! run a sanitised build, of which only the sanitizers' reports count.

use anyhow::{Context, Result, ensure};

use super::confirm::Brief;
use super::{Grader, recorder};
use crate::examiners::{Builds, HandIn};
use crate::lang::{self, Filler, Language, NoSanitizers, Program, Wanted};
use crate::model::check::{self, Observes};
use crate::model::code;
use crate::model::finding::Finding;
use crate::model::folder::REFERENCE;
use crate::model::source::{Place, SourceFile};
use crate::model::subject::{Invocation, NeedsProcess, Subject};
use crate::model::verdict::{Credit, Loss, Verdict};
use crate::model::witness::Witness;

/// Of each code. Later ones mostly follow from the first.
const MOST_FAULTS: usize = 3;
/// So many wrong results are tried for memory that was never set.
const MOST_TRIED: usize = 4;

fn is_wrong_result(finding: &&Finding) -> bool {
    finding.is_fault() && finding.witness.is_some() && !finding.is_overrun() && !finding.is_of_memory()
}

/// With the short input or the calls that the examiner has found for it.
fn shown_by(fault: Finding, example: &Finding) -> Finding {
    let Finding { input, replay, witness, hidden, details, .. } = example.clone();
    let details = if is_of_calls(example) { details } else { Vec::new() };
    let mut shown = Finding { input, replay, witness, hidden, details, ..fault.clone() };
    fault.details.iter().for_each(|detail| remark(&mut shown, detail));
    shown
}

fn is_of_calls(finding: &Finding) -> bool {
    matches!(finding.witness.as_deref(), Some(Witness::Calls { .. }))
}

/// After lines of code it is a comment, so that they can still be pasted.
fn remark(finding: &mut Finding, text: &str) {
    finding.details.push(if is_of_calls(finding) { format!("// {text}") } else { text.to_owned() });
}

fn with_input(fault: Finding) -> Finding {
    match fault.witness.as_deref() {
        Some(Witness::Run { typed, .. }) if !typed.is_empty() => Finding { input: Some(typed.clone()), ..fault },
        _ => fault,
    }
}

/// Whether the same run or calls go another way with other rubbish in memory, and otherwise always the same way.
fn depends_on_filler(witness: &Witness, patterned: &mut dyn Subject, zeroed: &mut dyn Subject) -> Result<bool> {
    let first = [recorder::sights(witness, patterned)?, recorder::sights(witness, zeroed)?];
    Ok(first[0] != first[1] && first == [recorder::sights(witness, patterned)?, recorder::sights(witness, zeroed)?])
}

impl Grader<'_> {
    /// Adds to the verdict of the plain build. `warnings` are the compiler's.
    pub(super) fn check_memory(
        &self,
        verdict: &mut Verdict,
        program: &Program,
        warnings: &[Finding],
        brief: Brief<'_>,
    ) -> Result<()> {
        let faults = match self.memory_faults(verdict, program, warnings, brief) {
            Ok(faults) => faults,
            Err(error) => {
                let why = error.downcast::<NoSanitizers>()?;
                verdict
                    .findings
                    .push(Finding::note(code::MEMORY_UNCHECKED, format!("Memory was not checked, since {why}")));
                return Ok(());
            }
        };

        // A program that does nothing misuses no memory.
        let earns = |(check, credit): (&check::Check, &Credit)| {
            check.observes == Observes::Runs && *check != check::FORMAT && credit.share() > 0.0
        };
        let obstacle = verdict.findings.iter().filter(|it| it.is_fault()).min_by_key(|it| it.code).map(Finding::cause);
        let obstacle = obstacle.filter(|_| !verdict.credits.iter().any(earns));
        for (check, code) in [(check::MEMORY_ERROR, code::MEMORY_ERROR), (check::MEMORY_LEAK, code::MEMORY_LEAK)] {
            let own: Vec<&Finding> = faults.iter().filter(|fault| fault.code == code).collect();
            let mut losses = Vec::from_iter(own.iter().map(|it| Loss::failed(it.cause(), 1.0 / own.len() as f64, 1.0)));
            losses.extend(obstacle.clone().filter(|_| own.is_empty()).map(|cause| Loss::blocked(cause, 1.0)));
            verdict.credits.insert(check, Credit { losses });
        }
        verdict.findings.extend(faults);
        Ok(())
    }

    /// Also tells each wrong result in `plain` of the error that its run has.
    fn memory_faults(
        &self,
        plain: &mut Verdict,
        program: &Program,
        warnings: &[Finding],
        brief: Brief<'_>,
    ) -> Result<Vec<Finding>> {
        // A sanitised build is given more room, which such a program would fill again in every run.
        if plain.findings.iter().any(|finding| finding.code == code::MEMORY_LIMIT) {
            return Ok(Vec::new());
        }
        let mut subject = self.toolchains.sanitised(&self.lab.lang, program, Filler::Pattern)?;
        let sanitised = loop {
            let plan = self.plan_for(brief, subject.runner());
            match self.lab.panel.examine(&mut brief.builds(subject.as_mut()), &plan) {
                Err(error) if error.is::<NeedsProcess>() && subject.switch_to_processes()? => {}
                verdict => break verdict?,
            }
        };
        let mut faults = Vec::new();
        for fault in subject.take_memory_faults() {
            let shows_it = |it: &&Finding| {
                fault.code == code::MEMORY_ERROR && it.crash.as_ref().is_some_and(|crash| crash.message == fault.site)
            };
            faults.push(match sanitised.findings.iter().find(shows_it) {
                Some(example) => shown_by(fault, example),
                None => with_input(fault),
            });
        }
        self.drop_those_of_the_reference(&mut faults)?;
        faults.sort_by_key(|fault| (fault.code, fault.hidden, fault.replay.is_none()));
        let mut faults: Vec<Finding> =
            faults.chunk_by(|a, b| a.code == b.code).flat_map(|own| own.iter().take(MOST_FAULTS)).cloned().collect();

        // Addresses must differ from run to run, as they do from build to build.
        subject.switch_to_processes()?;
        if faults.iter().any(|fault| fault.code == code::MEMORY_ERROR) {
            for finding in plain.findings.iter_mut().filter(|it| is_wrong_result(&&**it)) {
                finding.witness.as_deref().map(|witness| recorder::sights(witness, subject.as_mut())).transpose()?;
                let met = subject.take_memory_faults();
                if let Some(error) = faults
                    .iter()
                    .find(|it| it.code == code::MEMORY_ERROR && met.iter().any(|met| met.cause() == it.cause()))
                {
                    connect(finding, error);
                }
            }
        } else {
            faults.extend(self.unset_memory(plain, &sanitised, program, warnings, subject.as_mut())?);
        }
        Ok(faults)
    }

    fn unset_memory(
        &self,
        plain: &mut Verdict,
        sanitised: &Verdict,
        program: &Program,
        warnings: &[Finding],
        patterned: &mut dyn Subject,
    ) -> Result<Option<Finding>> {
        let wrong: Vec<Finding> =
            sanitised.findings.iter().chain(&plain.findings).filter(is_wrong_result).cloned().collect();
        if wrong.is_empty() {
            return Ok(None);
        }
        let mut zeroed = self.toolchains.sanitised(&self.lab.lang, program, Filler::Zeros)?;
        zeroed.switch_to_processes()?;
        let mut depends = |finding: &Finding| {
            finding
                .witness
                .as_deref()
                .map_or(Ok(false), |witness| depends_on_filler(witness, patterned, zeroed.as_mut()))
        };
        for example in wrong.iter().take(2 * MOST_TRIED) {
            if !depends(example)? {
                continue;
            }
            let mut fault = shown_by(lang::unset_memory(), example);
            if let Some(warning) = warnings.iter().find(|warning| warning.message.contains("uninitiali")) {
                remark(&mut fault, &warning.message);
                fault = fault.at(warning.place());
            }
            for finding in plain.findings.iter_mut().filter(|it| is_wrong_result(&&**it)).take(MOST_TRIED) {
                if depends(finding)? {
                    remark(finding, "This comes from memory that was never set.");
                }
            }
            return Ok(Some(fault));
        }
        Ok(None)
    }

    /// An input on which the reference misuses memory too, as by an overflow, is the lab's fault.
    fn drop_those_of_the_reference(&self, faults: &mut Vec<Finding>) -> Result<()> {
        let reference = self.reference_program().ok().filter(|it| !faults.is_empty() && it.language.is_native());
        let Some(Ok(mut subject)) = reference.map(|it| self.toolchains.sanitised(&self.lab.lang, &it, Filler::Pattern))
        else {
            return Ok(());
        };
        subject.switch_to_processes()?;
        for fault in std::mem::take(faults) {
            fault.witness.as_deref().map(|witness| recorder::sights(witness, subject.as_mut())).transpose()?;
            let is_shared = subject.take_memory_faults().iter().any(|own| own.code == fault.code);
            faults.extend((!is_shared).then_some(fault));
        }
        Ok(())
    }

    /// What `lab verify` holds against the reference's memory. `None` if it has none to check.
    pub fn verify_memory(&self) -> Option<Result<Vec<String>>> {
        let program =
            self.reference_program().ok().filter(|it| it.language.is_native() && self.lab.panel.terms.checks_memory)?;
        let is_asked_for =
            |fault: &Finding| fault.code == code::MEMORY_ERROR || self.lab.rubric.grades(check::MEMORY_LEAK);
        let tell = |fault: Finding| {
            let place =
                fault.place().map(|Place { file, line }| format!("{REFERENCE}{file}:{line}: ")).unwrap_or_default();
            format!("{place}{}", fault.message)
        };
        let problems = || {
            let mut subject = self.toolchains.sanitised(&self.lab.lang, &program, Filler::Pattern)?;
            let plan = self.whole_plan(self.lab.seed_of_runs(self.options.seed));
            let hand_in = HandIn { is_reference: true, ..HandIn::default() };
            let verdict = self.lab.panel.examine(&mut Builds { hand_in, ..Builds::of(subject.as_mut()) }, &plan)?;
            let mut faults: Vec<Finding> = subject.take_memory_faults().into_iter().filter(is_asked_for).collect();
            if faults.is_empty() {
                subject.switch_to_processes()?;
                faults.extend(self.unset_memory(&mut Verdict::default(), &verdict, &program, &[], subject.as_mut())?);
            }
            Ok(faults.into_iter().map(tell).collect())
        };
        Some(problems())
    }

    /// Whether a program that writes past its block is caught.
    pub fn verify_sanitizers(&self, language: &'static dyn Language) -> Result<()> {
        const FAULTY: &str =
            "#include <stdlib.h>\nint main(void) {\n    ((char *)malloc(1))[1] = 0;\n    return 0;\n}\n";
        let mut settings = self.lab.lang.clone();
        (settings.provided, settings.wanted) = (Vec::new(), Wanted { main: true, ..Wanted::default() });
        let files = [SourceFile { text: FAULTY.to_owned(), ..language.starter("") }];
        let program =
            self.toolchains.programs(&[language], &settings, &files, &[])?.pop().context("there is no program")?;
        let mut subject = self.toolchains.sanitised(&settings, &program, Filler::Pattern)?;
        let reply = subject.start(&Invocation::default())?;
        ensure!(
            !subject.take_memory_faults().is_empty(),
            NoSanitizers(format!("a fault went unseen. {}", reply.output.trim()))
        );
        Ok(())
    }
}

fn connect(finding: &mut Finding, error: &Finding) {
    let at = error.place().map(|Place { file, line }| format!(" at {file}:{line}")).unwrap_or_default();
    remark(
        finding,
        &format!("This run has the memory error{at}, after which anything can happen. That may be the cause."),
    );
    if finding.code == code::CRASH && finding.line.is_none() {
        (finding.file, finding.line) = (error.file.clone(), error.line);
    }
}
