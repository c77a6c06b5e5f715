//! Generated runs of a lab without free choices, which are the same for every student.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};

use super::effects::Effects;
use super::lab::ConsoleLab;
use super::play::Player;
use super::setup::Setup;
use super::template::Filled;
use super::transcript::Transcript;
use super::typist::Typist;
use crate::judge::Plan;
use crate::judge::values::constants;
use crate::model::input::Input;
use crate::model::oracle::{Oracle, OracleStop, Query};
use crate::model::subject::{Stop, Subject};

/// A generated run that has not ended by then is left waiting.
pub const MOST_LINES: usize = 40;
/// So many runs are made for each that is kept, where they are quick.
const POOL: usize = 3;

/// Those that try a threshold, and then those that go different ways through the reference come first.
pub fn transcripts(lab: &ConsoleLab, oracle: &mut dyn Oracle, count: usize, seed: u64) -> Result<Vec<Transcript>> {
    let (mut typist, mut pool, mut repeats) =
        (Typist::new(&lab.settings, &lab.sources, seed), Vec::new(), HashMap::new());
    for _ in 0..count * if oracle.is_quick() { POOL } else { 1 } {
        let transcript =
            walk(
                oracle,
                |oracle, typed, reply| {
                    if typed.len() < MOST_LINES { typist.next(oracle, typed, &[], reply) } else { Ok(None) }
                },
            )?;
        let (mut trail, broke_ground) = (std::mem::take(&mut typist.trail), std::mem::take(&mut typist.broke_ground));
        // Where a run ends up says most about it, so one with the same last step is half a repeat.
        let mut seen = |key: String| *repeats.entry(key).and_modify(|count| *count += 1).or_insert(0usize);
        let last = seen(trail.pop().unwrap_or_default());
        trail.sort();
        trail.dedup();
        pool.extend(transcript.map(|transcript| ((!broke_ground, last, seen(trail.concat())), transcript)));
    }
    pool.sort_by_key(|(repeats, _)| *repeats);
    Ok(pool.into_iter().map(|(_, transcript)| transcript).take(count).collect())
}

pub fn filled(lab: &ConsoleLab, seed: u64) -> Option<Filled> {
    Some(lab.settings.generate.as_ref()?.fill(&constants::of_text(&lab.sources), seed))
}

/// Runs with generated arguments and files, or with files to compare. Any that the reference cannot take is left out.
pub fn with_setups(
    lab: &ConsoleLab,
    reference: &mut dyn Subject,
    count: usize,
    plan: &Plan<'_>,
) -> Result<Vec<Transcript>> {
    let mut transcripts = Vec::new();
    for seed in (0..count * POOL).map(|index| plan.seed_for(&format!("generated {index}"))) {
        let filled = filled(lab, seed);
        let setup = filled.as_ref().map(Filled::whole).unwrap_or_default();
        let mut typist = Typist::new(&lab.settings, &lab.sources, seed);
        let run = run(lab, reference, &lab.completed(setup), |typed, reply| {
            if typed.len() < MOST_LINES { typist.any(typed, reply) } else { Ok(None) }
        })?;
        transcripts.extend(run.map(|transcript| Transcript { filled, ..transcript }));
        if transcripts.len() == count {
            break;
        }
    }
    ensure!(count == 0 || !transcripts.is_empty(), "the reference crashes on every generated input");
    Ok(transcripts)
}

/// What the reference does with a setup and the lines that `next` gives. `None` if it crashes.
pub fn run(
    lab: &ConsoleLab,
    reference: &mut dyn Subject,
    setup: &Setup,
    mut next: impl FnMut(&[Input], &str) -> Result<Option<Input>>,
) -> Result<Option<Transcript>> {
    let (mut player, mut input) = (Player::start(reference, &setup.invocation(0))?, Vec::new());
    while player.stop == Stop::Waiting
        && let Some(line) = next(&input, player.replies.last().map_or("", String::as_str))?
    {
        player.send(&line)?;
        input.push(line);
    }
    let Player { replies, stop, .. } = player;
    let ends = stop == Stop::Exited;
    let effects = if ends { Effects::of(reference, setup, lab.settings.status) } else { Effects::default() };
    Ok((ends || stop == Stop::Waiting).then(|| Transcript { input, replies, ends, effects, ..Transcript::default() }))
}

/// What the reference does with these lines, as far as it reads them. `None` if it crashes.
pub fn typing(oracle: &mut dyn Oracle, lines: &[Input]) -> Result<Option<Transcript>> {
    walk(oracle, |_, typed, _| Ok(lines.get(typed.len()).cloned()))
}

fn walk(
    oracle: &mut dyn Oracle,
    mut next: impl FnMut(&mut dyn Oracle, &[Input], &str) -> Result<Option<Input>>,
) -> Result<Option<Transcript>> {
    let mut transcript = Transcript::default();
    while let Some(answer) = oracle.ask(&transcript.input, &[Query { draws: &[], next: None }], "")?.pop() {
        let line = match answer.outcome {
            OracleStop::Waits(_) => next(oracle, &transcript.input, &answer.output)?,
            OracleStop::Ends => None,
            OracleStop::Draws(_) => bail!(
                "the reference draws at random. If students may choose there, say so with `choices` under [console]"
            ),
            OracleStop::Crashes(_) => return Ok(None),
        };
        transcript.replies.push(answer.output);
        transcript.ends = answer.outcome == OracleStop::Ends;
        let Some(line) = line else { break };
        transcript.input.push(line);
    }
    Ok(Some(transcript))
}
