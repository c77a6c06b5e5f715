//! Runs the reference of a lab without free choices, once for a whole class.

use anyhow::{Result, anyhow, bail, ensure};

use super::effects::Effects;
use super::generate;
use super::lab::ConsoleLab;
use super::play::Player;
use super::remembering::{Remembered, Remembering};
use super::script::Script;
use super::transcript::{Recorded, Transcript};
use crate::judge::text::mark::{self, Mark};
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::stops;
use crate::judge::{Flavour, Plan};
use crate::model::hidden;
use crate::model::oracle::Oracle;
use crate::model::subject::{Invocation, Stop, Subject};

/// Words of a source that may draw on chance or the clock, beside any with `rand` in it.
const CHANCE: [&str; 9] =
    ["shuffle", "secrets", "uuid", "time", "clock", "now", "today", "nanotime", "currenttimemillis"];
const ASKS_FOR_DATE: [&str; 8] = ["today", "now", "utcnow", "localtime", "gmtime", "strftime", "Calendar", "Date"];
/// A reference that tosses one coin in every run gets past so many repeats once in a million times.
const REPEATS: usize = 20;

pub fn recorded<'a>(lab: &'a ConsoleLab, plan: &Plan<'_>) -> Result<&'a Recorded> {
    let recorded =
        lab.recorded.get_or_init(|| record_all(lab, plan).map_err(|error| format!("lab {}: {error:#}", plan.lab)));
    recorded.as_ref().map_err(|error| anyhow!("{error}"))
}

/// As every program has it, which is in UTC.
fn today() -> String {
    jiff::Timestamp::now().strftime("%F").to_string()
}

/// The question on a program that differs from answers which may have changed since.
pub fn doubt_on_date(lab: &ConsoleLab) -> Option<String> {
    let day = lab.recorded.get()?.as_ref().ok()?.day.as_ref().filter(|day| **day != today())?;
    Some(format!("The reference asks for the date, and its answers are those of {day}. Is the program right today?"))
}

fn record_all(lab: &ConsoleLab, plan: &Plan<'_>) -> Result<Recorded> {
    if !lab.needs_reference() {
        return Ok(Recorded { transcripts: lab.scenarios.iter().filter_map(given).collect(), ..Recorded::default() });
    }
    let mut words = lab.sources.iter().flat_map(|file| file.words());
    let day = words.any(|word| ASKS_FOR_DATE.contains(&word)).then(today);
    let reference = &mut *plan.reference.open(Flavour::Program)?;
    let mut transcripts = Vec::new();
    for scenario in &lab.scenarios {
        transcripts.push(hidden::guard(scenario.hidden, || record(lab, reference, scenario, 0))?);
    }
    ensure_repeatable(lab, reference, &transcripts)?;

    let count = plan.explore.runs.max(plan.explore.process_runs);
    let generated = if !lab.settings.generates() {
        Vec::new()
    } else if lab.needs_whole_runs() {
        generate::with_setups(lab, reference, count, plan)?
    } else {
        // Most runs begin alike, and a prompt of few values makes them alike throughout.
        let oracle = &mut Remembering { oracle: plan.reference.oracle()?, answers: &Remembered::default() };
        if can_follow(oracle, lab)? {
            generate::transcripts(lab, oracle, count, plan.seed)?
        } else {
            generate::with_setups(lab, reference, count, plan)?
        }
    };
    tracing::debug!(scenarios = transcripts.len(), generated = generated.len(), "recorded the reference");
    Ok(Recorded { literals: None, transcripts, generated, day })
}

/// False for a reference that reads in a way which the oracle's keyboard lacks, and so fails there in a plain scenario.
fn can_follow(oracle: &mut dyn Oracle, lab: &ConsoleLab) -> Result<bool> {
    let is_plain =
        |scenario: &&Scenario<Script>| !scenario.hidden && scenario.script.setup.invocation(0) == Invocation::default();
    let Some(scenario) = lab.scenarios.iter().find(is_plain) else { return Ok(true) };
    Ok(generate::typing(oracle, &scenario.script.input)?.is_some())
}

/// Runs the scenarios again with other seeds, if the reference's source may use chance or the clock.
fn ensure_repeatable(lab: &ConsoleLab, reference: &mut dyn Subject, transcripts: &[Transcript]) -> Result<()> {
    let mut words = lab.sources.iter().flat_map(|file| file.words()).map(str::to_lowercase);
    if !words.any(|word| word.contains("rand") || CHANCE.contains(&word.as_str())) {
        return Ok(());
    }

    let repeats = lab.scenarios.iter().zip(transcripts).cycle().take(REPEATS.max(lab.scenarios.len()));
    for (seed, (scenario, first)) in (1..).zip(repeats) {
        let marks = lab.marks(Some(scenario));
        hidden::guard(scenario.hidden, || {
            let again = record(lab, reference, scenario, seed);
            ensure!(
                again.is_ok_and(|again| required(&again, &marks) == required(first, &marks)),
                "the reference prints different things for the same input in scenario {}, so no program could match it. If students may choose there, say so with `choices` under [console]",
                scenario.name
            );
            Ok(())
        })?;
    }
    Ok(())
}

/// The lines that a program must print as they are.
fn required(transcript: &Transcript, marks: &[&Mark]) -> Vec<String> {
    let lines = transcript.lines().filter_map(|line| match mark::find(line, marks) {
        Some(mark) if mark.free || mark.optional || mark.tolerance > 0.0 => None,
        Some(mark) => Some(mark.required(line)),
        None => Some(line.to_owned()),
    });
    lines.collect()
}

/// The transcript of a scenario that has its `output`, which comes once all is typed.
fn given(Scenario { name, script, .. }: &Scenario<Script>) -> Option<Transcript> {
    let replies = [vec![String::new(); script.input.len()], vec![script.output.clone()?]].concat();
    Some(Transcript {
        scenario: name.clone(),
        input: script.input.clone(),
        replies,
        ends: true,
        ..Transcript::default()
    })
}

/// Runs the reference on one scenario. A reference that fails is the lab's trouble, never a student's.
fn record(lab: &ConsoleLab, reference: &mut dyn Subject, scenario: &Scenario<Script>, seed: u64) -> Result<Transcript> {
    if let Some(given) = given(scenario) {
        return Ok(given);
    }
    let Scenario { name, script: Script { input, setup, .. }, .. } = scenario;
    let Player { replies, stop, .. } = Player::start(reference, &setup.invocation(seed))?.typing(input)?;
    if let Some(finding) = stops::explain(&stop) {
        bail!("the reference fails in scenario {name}. {} {}", finding.message, finding.details.join(" "));
    }
    let read = replies.len() - 1;
    ensure!(read == input.len(), "the reference ends after {read} of the {} lines of scenario {name}", input.len());

    let ends = stop == Stop::Exited;
    let effects = if ends { Effects::of(reference, setup, lab.settings.status) } else { Effects::default() };
    Ok(Transcript { scenario: name.clone(), input: input.clone(), replies, ends, effects, filled: None })
}
