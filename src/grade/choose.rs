//! Chooses which of a submission's programs to grade, by how each one does in the lab.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use anyhow::Result;

use super::Grader;
use super::evidence::Pass;
use super::examine::Examination;
use crate::base::text;
use crate::judge::Selection;
use crate::lang::Program;
use crate::lang::suite::Framework;
use crate::model::check::{self, Observes};
use crate::model::code;
use crate::model::finding::Finding;
use crate::model::folder::{FROZEN_FILE, REFERENCE, SETTINGS_FILE};
use crate::model::rivals::Rivals;
use crate::model::source::{SourceFile, Submission};
use crate::sandbox::TooSlow;

const MOST_TRIED: usize = 8;
const MOST_LISTED: usize = 6;
/// A program that earns less of the checks than this may be one for another lab.
pub const LEAST_SHARE_OF_AN_ATTEMPT: f64 = 0.25;
/// A shorter piece of a string could be in any program.
const SHORTEST_PHRASE: usize = 5;

pub struct Candidate {
    pub program: Program,
    /// How many of its phrases are the lab's own.
    pub echoes: usize,
    /// It lies in an archive, beside files that do not.
    is_packed: bool,
}

pub struct Tryout<'a> {
    pub candidate: &'a Candidate,
    pub examination: Examination,
    /// Of each check in the rubric, apart from style.
    shares: Vec<f64>,
    /// The mean of those, without format.
    pub share: f64,
}

impl Tryout<'_> {
    pub fn is_faultless(&self) -> bool {
        self.examination.verdict.as_ref().is_ok_and(|verdict| !verdict.findings.iter().any(Finding::is_fault))
    }

    fn is_attempt(&self) -> bool {
        self.share >= LEAST_SHARE_OF_AN_ATTEMPT
    }

    /// Whether it is another version of the program in `best`, and not a test of it or work for another lab.
    fn rivals(&self, best: &Self) -> bool {
        let (ours, theirs) = (&self.candidate.program, &best.candidate.program);
        let wanted = phrases(theirs, |file| !ours.has(&file.path));
        let shared = phrases(ours, |file| !theirs.has(&file.path)).intersection(&wanted).count();
        let is_apart = !ours.sources.iter().any(|file| theirs.has(&file.path));
        let is_same_file = ours.entry.rsplit('/').next() == theirs.entry.rsplit('/').next();
        (shared > 0 && 2 * shared >= wanted.len()) || (self.is_attempt() && (is_apart || is_same_file))
    }
}

impl Grader<'_> {
    /// The likeliest first.
    pub(super) fn candidates(&self, submission: &Submission) -> Result<Vec<Candidate>> {
        let (settings, starter) = (&self.lab.lang, self.lab.starter_sources());
        let is_wording = |path: &str| [SETTINGS_FILE, FROZEN_FILE].contains(&path) || path.starts_with(REFERENCE);
        let wording = self.lab.folder.files.iter().filter(|(path, _)| is_wording(path));
        let wording: String = wording.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
        let is_packed = |path: &str| submission.archives.iter().any(|archive| path.starts_with(archive));
        let has_loose_files = submission.files.iter().any(|file| !is_packed(&file.path));
        let candidate = |program: Program| Candidate {
            echoes: phrases(&program, |_| true).into_iter().filter(|phrase| wording.contains(phrase)).count(),
            is_packed: has_loose_files && is_packed(&program.entry),
            program,
        };
        let programs = self.toolchains.programs(&self.lab.languages, settings, &submission.files, &starter)?;
        let mut candidates: Vec<Candidate> = programs.into_iter().map(candidate).collect();
        let is_asked_for =
            |candidate: &Candidate| submission.named_file.as_ref().is_some_and(|named| candidate.program.has(named));
        if candidates.iter().any(is_asked_for) {
            candidates.retain(is_asked_for);
        }
        candidates.sort_by_cached_key(|Candidate { program, echoes, is_packed }| {
            (
                *echoes == 0,
                *is_packed,
                Reverse(*echoes),
                !program.reads,
                !program.starts,
                !settings.names(&program.entry),
            )
        });
        Ok(candidates)
    }

    /// The trial to grade, with a note on the choice, or with a question where the choice decides the grade.
    pub(super) fn choose<'a>(
        &self,
        submission: &Submission,
        candidates: &'a [Candidate],
        pass: Pass<'_>,
    ) -> Option<Tryout<'a>> {
        let is_whole = self.options.selection == Selection::All;
        // A single scenario must be run on the same program as the whole lab.
        let selection = if candidates.len() > 1 { &Selection::All } else { &self.options.selection };
        let mut trials: Vec<Tryout<'a>> = candidates
            .iter()
            .take(MOST_TRIED)
            .map(|candidate| self.trial(submission, candidate, selection, pass))
            .collect();
        let merit = |trial: &Tryout<'_>| if trial.is_attempt() { trial.shares.iter().sum() } else { 0.0 };
        let best = (0..trials.len()).rev().max_by(|a, b| merit(&trials[*a]).total_cmp(&merit(&trials[*b])))?;
        let mut best = trials.remove(best);
        let is_in_trouble =
            |trial: &Tryout<'_>| trial.examination.verdict.as_ref().is_err_and(|error| !error.is::<TooSlow>());
        if let Some(troubled) = trials.iter().position(is_in_trouble).filter(|_| !best.is_faultless()) {
            return Some(trials.remove(troubled));
        }
        let note = self.note_on_choice(submission, &best, &trials);
        let question = question_on_choice(&best, &trials, candidates.len());
        if selection != &self.options.selection {
            best = self.trial(submission, best.candidate, &self.options.selection, pass);
        }
        let Examination { verdict, facts } = &mut best.examination;
        verdict.iter_mut().for_each(|verdict| verdict.findings.extend(note.clone()));
        trials.iter().for_each(|trial| trial.examination.testify(&mut facts.evidence));
        facts.question = facts.question.take().or(question.filter(|_| is_whole));
        Some(best)
    }

    fn trial<'a>(
        &self,
        submission: &Submission,
        candidate: &'a Candidate,
        selection: &Selection,
        pass: Pass<'_>,
    ) -> Tryout<'a> {
        let examination = self.examine_program(submission, &candidate.program, selection, pass);
        let verdict = examination.verdict.as_ref().ok();
        let checks = || self.lab.rubric.checks().filter(|check| check.observes != Observes::Source);
        let share_of = |check| verdict.and_then(|verdict| verdict.share(check)).unwrap_or(0.0);
        let results: Vec<f64> = checks().filter(|check| *check != check::FORMAT).map(share_of).collect();
        let share = results.iter().sum::<f64>() / results.len().max(1) as f64;
        Tryout { candidate, shares: checks().map(share_of).collect(), share, examination }
    }

    fn note_on_choice(&self, submission: &Submission, best: &Tryout<'_>, others: &[Tryout<'_>]) -> Option<Finding> {
        let (program, starter) = (&best.candidate.program, self.lab.starter_sources());
        let is_test = |file: &SourceFile| self.lab.lang.wanted.is_tested && Framework::of_file(file).is_some();
        let is_accepted = |file: &&SourceFile| self.lab.accepts(&file.path) && !is_test(file);
        let is_left_out = |file: &&SourceFile| !program.has(&file.path) && !self.lab.lang.provides(file);
        let reason = |file: &SourceFile| {
            let other = others.iter().find(|other| other.candidate.program.entry == file.path);
            let why = match other {
                _ if starter.iter().any(|given| given.is_copy_of(file)) => "is the untouched starter",
                _ if program.sources.iter().any(|used| used.is_copy_of(file)) => "is a copy",
                Some(other) if other.shares == best.shares => "does no better in this lab",
                Some(other) if other.is_attempt() => "passes less of this lab",
                Some(_) => "passes next to nothing of this lab",
                None => "is not used by it",
            };
            format!("{} {why}", file.path)
        };
        let left_out: Vec<&SourceFile> = submission.files.iter().filter(is_accepted).filter(is_left_out).collect();
        let more = left_out.len().checked_sub(MOST_LISTED).filter(|more| *more > 0);
        let reasons = left_out.iter().take(MOST_LISTED).map(|file| reason(file));
        let reasons = reasons.chain(more.map(|more| format!("{more} more are left out too")));
        let message = format!("The program in {} is graded: {}.", program.entry, text::list(reasons));
        (!left_out.is_empty()).then(|| Finding::note(code::IGNORED_FILE, message))
    }
}

fn question_on_choice(best: &Tryout<'_>, others: &[Tryout<'_>], programs: usize) -> Option<String> {
    let graded = &best.candidate.program.entry;
    // A student who checks their work often has an older archive of it in the same folder.
    let is_outdated = |other: &Tryout<'_>| other.candidate.is_packed && !best.candidate.is_packed;
    let rival = others.iter().find(|other| other.shares != best.shares && !is_outdated(other) && other.rivals(best));
    if let Some(rival) = rival {
        return Some(Rivals { graded, other: &rival.candidate.program.entry }.question());
    }
    (programs > MOST_TRIED && !best.is_faultless() && !best.is_attempt())
        .then(|| format!("Of {programs} programs, only {MOST_TRIED} were tried. Is {graded} the one that was meant?"))
}

/// The fixed parts of a program's strings, which stay the same from one version of it to the next.
fn phrases(program: &Program, which: impl Fn(&SourceFile) -> bool) -> BTreeSet<&str> {
    let pieces =
        program.strings(which).into_iter().flat_map(|string| string.split(['{', '}', '%', '\\'])).map(str::trim);
    let is_code = |piece: &str| piece.starts_with("__") || piece.ends_with(".h");
    pieces.filter(|piece| piece.len() >= SHORTEST_PHRASE && !is_code(piece)).collect()
}
