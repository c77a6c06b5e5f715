//! What the reference does in each scenario.

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::effects::Effects;
use super::settings::Script;
use super::setup::Setup;
use super::template::Filled;
use super::{ConsoleLab, generate};
use crate::judge::Plan;
use crate::judge::text::literals::Literals;
use crate::judge::text::mark::{self, Mark};
use crate::judge::text::printout::Printout;
use crate::judge::trials::run::Run;
use crate::judge::trials::scenario::Scenario;
use crate::judge::trials::stops;
use crate::model::hidden;
use crate::model::input::Input;
use crate::model::subject::{Stop, Subject};

/// Words of a source that may draw on chance or the clock, beside any with `rand` in it.
const CHANCE: [&str; 9] =
    ["shuffle", "secrets", "uuid", "time", "clock", "now", "today", "nanotime", "currenttimemillis"];
/// A reference that tosses one coin in every run gets past so many repeats once in a million times.
const REPEATS: usize = 20;

/// What a program did in one scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Transcript {
    pub scenario: String,
    pub input: Vec<Input>,
    /// What it printed at the start, and after each line.
    pub replies: Vec<String>,
    /// False if it was still waiting after the last line.
    pub ends: bool,
    #[serde(default, skip_serializing_if = "Effects::is_empty")]
    pub effects: Effects,
    /// The arguments and files of a generated run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub filled: Option<Filled>,
}

impl Transcript {
    /// `None` if it does not begin with these lines.
    pub fn as_far_as(&self, lines: &[Input]) -> Option<Self> {
        let mut start = self.input.starts_with(lines).then(|| self.clone())?;
        if lines.len() < self.input.len() {
            (start.ends, start.effects) = (false, Effects::default());
        }
        start.input.truncate(lines.len());
        start.replies.truncate(lines.len() + 1);
        Some(start)
    }

    /// With the setup as if it were typed first, and each of the `compared` files as a last reply, so that they are
    /// read as input and output are.
    pub fn printout(&self, setup: &Setup, compared: &Effects) -> Printout {
        let mut whole = Printout { input: self.input.clone(), replies: self.replies.clone(), ends: self.ends };
        if !setup.is_empty() {
            whole.input.insert(0, Input::Line(setup.text()));
            whole.replies.insert(0, String::new());
        }
        if !self.ends {
            return whole;
        }

        for name in compared.files.keys() {
            // Or its last line would be taken for a prompt.
            if let Some(reply) = whole.replies.last_mut() {
                reply.push('\n');
            }
            whole.input.push(Input::Line(String::new()));
            whole.replies.push(self.effects.files.get(name).cloned().flatten().unwrap_or_default());
        }
        whole
    }

    /// Of its output, and of the files that it wrote.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.replies.iter().chain(self.effects.files.values().flatten()).flat_map(|reply| reply.lines())
    }
}

/// All that is known of the reference.
#[derive(Default)]
pub struct Recorded {
    pub transcripts: Vec<Transcript>,
    pub generated: Vec<Transcript>,
    /// Only for a student copy, which has no source to find them in.
    pub literals: Option<Literals>,
}

impl Recorded {
    /// The start of a scenario's transcript, or of a generated one, as far as these lines go.
    pub fn beginning_with(&self, scenario: Option<&str>, lines: &[Input]) -> Option<Transcript> {
        let named = self.transcripts.iter().filter(|transcript| Some(transcript.scenario.as_str()) == scenario);
        let typed_only = self.generated.iter().filter(|transcript| transcript.filled.is_none());
        named.chain(typed_only).find_map(|transcript| transcript.as_far_as(lines))
    }
}

/// Runs the reference on every scenario, and again with other seeds if its source may use chance or the clock.
pub fn record_all(lab: &ConsoleLab, plan: &Plan<'_>) -> Result<Recorded> {
    if !lab.needs_reference() {
        return Ok(Recorded { transcripts: lab.scenarios.iter().filter_map(given).collect(), ..Recorded::default() });
    }
    let reference = &mut *plan.reference.open()?;
    let record_first =
        |scenario: &Scenario<Script>| hidden::guard(scenario.hidden, || record(lab, reference, scenario, 0));
    let transcripts: Vec<Transcript> = lab.scenarios.iter().map(record_first).collect::<Result<_>>()?;
    let words = lab.sources.iter().flat_map(|file| file.words()).map(str::to_lowercase);
    let may_vary = words.into_iter().any(|word| word.contains("rand") || CHANCE.contains(&word.as_str()));
    let repeats = if may_vary { REPEATS.max(lab.scenarios.len()) } else { 0 };
    for (seed, (scenario, first)) in (1..).zip(lab.scenarios.iter().zip(&transcripts).cycle().take(repeats)) {
        let marks: Vec<&Mark> = scenario.script.marks.iter().chain(&lab.settings.marks).collect();
        let required = |line: &str| match mark::find(line, &marks) {
            Some(mark) if mark.free || mark.optional || mark.tolerance > 0.0 => None,
            mark => Some(mark.map_or_else(|| line.to_owned(), |mark| mark.required(line))),
        };
        hidden::guard(scenario.hidden, || {
            let again = record(lab, reference, scenario, seed).ok();
            ensure!(
                again.is_some_and(|again| again.lines().filter_map(required).eq(first.lines().filter_map(required))),
                "the reference prints different things for the same input in scenario {}, so no program could match it. If students may choose there, say so with `choices` under [console]",
                scenario.name
            );
            Ok(())
        })?;
    }
    let count = plan.explore.runs.max(plan.explore.process_runs);
    let generated = if lab.settings.generates() && lab.needs_whole_runs() {
        generate::with_setups(lab, reference, count, plan)?
    } else if lab.settings.generates() {
        generate::transcripts(lab, &mut *plan.reference.oracle()?, count, plan.seed)?
    } else {
        Vec::new()
    };
    Ok(Recorded { literals: None, transcripts, generated })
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
    let (name, input) = (&scenario.name, &scenario.script.input);
    let mut run = Run::new(seed);
    let mut reply = reference.start(&scenario.script.setup.invocation(seed))?;
    let mut replies = vec![run.record(None, &reply)];
    for line in input {
        if reply.stop != Stop::Waiting {
            break;
        }
        reply = reference.send(line)?;
        replies.push(run.record(Some(line), &reply));
    }
    match stops::explain(&reply.stop) {
        Some(finding) => {
            bail!("the reference fails in scenario {name}. {} {}", finding.message, finding.details.join(" "))
        }
        None if replies.len() <= input.len() => {
            bail!("the reference ends after {} of the {} lines of scenario {name}", replies.len() - 1, input.len())
        }
        None => {
            let ends = reply.stop == Stop::Exited;
            let effects = if ends {
                Effects::of(reference, &scenario.script.setup, lab.settings.status)
            } else {
                Effects::default()
            };
            Ok(Transcript { scenario: name.clone(), input: input.clone(), replies, ends, effects, filled: None })
        }
    }
}
