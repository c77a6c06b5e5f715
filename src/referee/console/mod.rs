//! Referees any console lab whose output follows from its input, against the reference's transcripts.

mod lexicon;
mod line;
mod reply;

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use self::lexicon::Lexicon;
use self::line::Expected;
use super::format::{self, Slips};
use super::session::Run;
use super::tally::{self, Entry, Tally};
use super::{Brief, Outcome, Selection, Verdict, stops};
use crate::code::Code;
use crate::finding::Finding;
use crate::lab::console::{ConsoleLab, Mark, Script, Transcript};
use crate::lab::{Scenario, check};
use crate::program::{Program, Stop};

const MOST_FINDINGS_OF_A_CODE: usize = 3;

/// Runs the reference on one scenario. A reference that fails is the lab's trouble, never a student's.
pub fn record(reference: &mut dyn Program, scenario: &Scenario<Script>, seed: u64) -> Result<Transcript> {
    let (name, input) = (&scenario.name, &scenario.script.input);
    let mut run = Run::new(seed);
    let mut reply = reference.start(seed)?;
    let mut replies = vec![run.record(None, &reply)];
    for line in input {
        if reply.stop != Stop::Waiting {
            break;
        }
        reply = reference.send(line)?;
        replies.push(run.record(Some(line), &reply));
    }
    match stops::explain(&reply.stop) {
        Some(_) if scenario.hidden => {
            bail!("the reference fails in the hidden scenario {name}; `nimgrade lab record` shows how")
        }
        Some(finding) => {
            bail!("the reference fails in scenario {name}. {} {}", finding.message, finding.details.join(" "))
        }
        None if replies.len() <= input.len() => {
            bail!("the reference ends after {} of the {} lines of scenario {name}", replies.len() - 1, input.len())
        }
        None => {
            Ok(Transcript { scenario: name.clone(), input: input.clone(), replies, ends: reply.stop == Stop::Exited })
        }
    }
}

fn marks<'a>(lab: &'a ConsoleLab, script: &'a Script) -> Vec<&'a Mark> {
    script.marks.iter().chain(&lab.settings.marks).collect()
}

/// The marks that fit no line of the reference's, which are probably misspelt.
pub fn unused_marks<'a>(lab: &'a ConsoleLab, transcripts: &[Transcript]) -> Vec<&'a str> {
    let all = lab.settings.marks.iter().chain(lab.scenarios.iter().flat_map(|scenario| &scenario.script.marks));
    all.filter(|mark| {
        transcripts.iter().flat_map(Transcript::lines).all(|line| Expected::new(line, &[mark]).mark.is_none())
    })
    .map(|mark| mark.line.as_str())
    .collect()
}

pub fn judge(
    lab: &ConsoleLab,
    transcripts: &[Transcript],
    brief: &Brief<'_>,
    program: &mut dyn Program,
) -> Result<Verdict> {
    let paired = || {
        lab.scenarios.iter().filter_map(|scenario| {
            Some((scenario, transcripts.iter().find(|transcript| transcript.scenario == scenario.name)?))
        })
    };
    let mut lexicon = Lexicon::of(paired().map(|(scenario, transcript)| (transcript, marks(lab, &scenario.script))));
    // The student's own messages are learnt first, so that one is known when it comes beside a result.
    let mut lessons = 0;
    for (scenario, transcript) in paired().filter(|(scenario, _)| !scenario.hidden) {
        let marks = marks(lab, &scenario.script);
        if transcript.lines().any(|line| Expected::new(line, &marks).is_free()) {
            let seed = brief.seed_for(&scenario.name);
            let Played { run, messages, .. } =
                play(program, transcript, transcript.input.len(), &marks, &lexicon, seed)?;
            lexicon.messages.extend(messages);
            lessons += 1;
            if run.overran {
                break;
            }
        }
    }
    // Each entry keeps its slips, and the shape of the line that its fault is about.
    let mut tally = Tally::<(Slips, String)>::new();
    let mut play = |scenario: &Scenario<Script>, transcript: &Transcript, lines: usize, seed: u64| {
        let Played { run, about, .. } =
            play(program, transcript, lines, &marks(lab, &scenario.script), &lexicon, seed)?;
        anyhow::Ok(Entry::new(Some(scenario), (Slips::of(&run), about), run))
    };
    if let Selection::Replay(replay) = brief.selection {
        // Trying hidden scenarios here would let their input be guessed.
        let Some((scenario, transcript)) =
            paired().find(|(scenario, transcript)| !scenario.hidden && transcript.input.starts_with(&replay.lines))
        else {
            bail!("no scenario of lab {} begins with those lines, so there is nothing to compare with", brief.lab.name);
        };
        tally.entries.push(play(scenario, transcript, replay.lines.len(), replay.seed)?);
    }
    let selected = || paired().filter(|(scenario, _)| brief.selects(&scenario.name));
    for (scenario, transcript) in selected() {
        if tally.may_run() {
            tally.entries.push(play(scenario, transcript, transcript.input.len(), brief.seed_for(&scenario.name))?);
        }
    }

    let mut verdict = Verdict { runs: lessons + tally.entries.len(), ..Verdict::default() };
    let mut faults: Vec<_> =
        tally.entries.iter().filter_map(|entry| Some((entry, entry.run.faults.first()?))).collect();
    faults.sort_by_key(|(entry, fault)| (entry.hidden, tally::length(&entry.run, fault)));
    let mut causes = BTreeSet::new();
    for (entry, fault) in faults {
        let code = fault.finding.code;
        let told =
            verdict.findings.iter().filter(|finding| finding.code == code && (!entry.hidden || finding.hidden)).count();
        if told < if entry.hidden { 1 } else { MOST_FINDINGS_OF_A_CODE }
            && causes.insert((code, fault.finding.line, &entry.script.1))
        {
            verdict.findings.push(Finding { hidden: entry.hidden, ..entry.run.present(fault) });
        }
    }
    verdict.scenarios =
        selected().map(|(scenario, _)| tally.scenario(&scenario.name, |entry| !entry.script.0.is_empty())).collect();
    let passed = |name: &str| {
        verdict.scenarios.iter().any(|result| {
            result.name == name
                && result.outcome != Outcome::NotReached
                && result.codes.iter().all(|code| *code == Code::Format)
        })
    };
    let share = |group: &str| {
        let weights = selected()
            .filter(|(scenario, _)| scenario.script.group == group)
            .map(|(scenario, _)| (scenario.script.points.unwrap_or(1.0), passed(&scenario.name)));
        let (earned, all) = weights.fold((0.0, 0.0), |(earned, all), (weight, passed)| {
            (earned + if passed { weight } else { 0.0 }, all + weight)
        });
        (all > 0.0).then(|| earned / all)
    };
    let shares: Vec<(&str, f64)> = lab.groups().into_iter().filter_map(|group| Some((group, share(group)?))).collect();
    shares.iter().for_each(|(group, share)| verdict.earn(group, *share));
    let (cost, findings) = format::judge(
        &tally.entries.iter().map(|entry| (&entry.run, &entry.script.0, entry.hidden)).collect::<Vec<_>>(),
    );
    // Format points are for right output in the right form, so some output must be right.
    if shares.iter().any(|(_, share)| *share > 0.0) {
        verdict.earn(check::FORMAT, (1.0 - cost / format::PARTS).max(0.0));
    }
    verdict.findings.extend(findings);
    Ok(verdict)
}

struct Played {
    run: Run,
    /// The shape of the line that the run's fault is about.
    about: String,
    /// The shapes of the student's lines for free ones.
    messages: Vec<String>,
}

/// Types up to `lines` lines, and stops at the first fault.
fn play(
    program: &mut dyn Program,
    transcript: &Transcript,
    lines: usize,
    marks: &[&Mark],
    lexicon: &Lexicon,
    seed: u64,
) -> Result<Played> {
    let (mut run, mut messages) = (Run::new(seed), Vec::new());
    let typed = [None].into_iter().chain(transcript.input.iter().take(lines).map(|line| Some(line.as_str())));
    for (index, (line, reference)) in typed.zip(&transcript.replies).enumerate() {
        let reply = match line {
            Some(line) => program.send(line)?,
            None => program.start(seed)?,
        };
        let output = run.record(line, &reply);
        let should_wait = index < transcript.input.len() || !transcript.ends;
        let comparison = reply::compare(reference, &output, should_wait, marks, lexicon);
        let (code, about) = match (stops::explain(&reply.stop), reply.stop == Stop::Waiting) {
            (Some(finding), _) => {
                run.fail("", finding);
                break;
            }
            (None, true) if !should_wait => (Some(Code::ReadsTooMuch), String::new()),
            (None, false) if should_wait => (Some(Code::ReadsTooLittle), String::new()),
            // It has printed nothing, and wants a line before it does.
            (None, true) if output.trim().is_empty() && comparison.fault.is_some() && index > 0 => {
                (Some(Code::ReadsTooMuch), String::new())
            }
            // It has printed its prompt and gone on to what follows the answer.
            (None, true)
                if comparison.fault.is_some() && skips_read(reference, &output, transcript.replies.get(index + 1)) =>
            {
                (Some(Code::ReadsTooLittle), String::new())
            }
            _ => comparison.fault.map(|(code, about)| (Some(code), about)).unwrap_or_default(),
        };
        run.expect(comparison.expected);
        messages.extend(comparison.messages);
        if let Some(code) = code {
            let message = match code {
                Code::ReadsTooMuch => "The program waits for input where the reference does not.",
                Code::ReadsTooLittle => "The program does not wait for input where the reference does.",
                Code::MissingLine => "The program leaves out a line that the reference prints.",
                Code::ExtraLine => {
                    "The program prints a line that the reference does not, and that says something else."
                }
                _ => "The program prints another value or other words than the reference.",
            };
            let mut finding = Finding::fault(code, message);
            finding.hint = (code == Code::ReadsTooLittle).then(|| code.advice().to_owned());
            run.fail("", finding);
            return Ok(Played { run, about, messages });
        }
    }
    Ok(Played { run, about: String::new(), messages })
}

fn skips_read(reference: &str, output: &str, next: Option<&String>) -> bool {
    let prompt = reference.rsplit('\n').next().unwrap_or("");
    next.is_some()
        && !prompt.trim().is_empty()
        && output.strip_prefix(reference).is_some_and(|rest| !rest.starts_with('\n') && !rest.trim().is_empty())
}
