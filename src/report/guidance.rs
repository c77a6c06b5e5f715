//! What to fix first and how, in words that the terminal and the pages share.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::place;
use crate::base::text;
use crate::model::code;
use crate::model::finding::Finding;
use crate::model::mended::Mended;
use crate::model::points::Points;
use crate::model::result::Graded;
use crate::model::suspect::{Fix, Lender, Suspect};

/// Whether two faults are put right together.
fn go_together(a: &Finding, b: &Finding) -> bool {
    let is_habit = a.code == b.code && (a.is_style() || a.code == code::FORMAT);
    std::ptr::eq(a, b) || is_habit || a.story.is_some() && a.story == b.story
}

/// A fault that a run shows has a card and a cost of its own. Habits and notes of one kind are told together.
pub fn share_a_card(a: &Finding, b: &Finding) -> bool {
    let has_own_run = b.is_fault() && b.code != code::FORMAT && (b.input.is_some() || b.member.is_some());
    (a.code, a.severity, &a.rule) == (b.code, b.severity, &b.rule) && b.diff.is_empty() && !has_own_run
}

fn worth(findings: &[Finding], fault: &Finding) -> Points {
    findings.iter().filter(|other| go_together(fault, other)).filter_map(|other| other.cost).sum()
}

/// Whether faults of this kind have kept a check from being tried.
fn has_blocked(result: &Graded, fault: &Finding) -> bool {
    result.categories.iter().flat_map(|it| &it.not_reached).any(|it| it.because == fault.code)
}

/// The fault that keeps the program from running, or one in its frame that keeps a check from being tried.
/// Else it is the dearest that can be seen: logic, then format, then style.
pub fn first<'a>(findings: &'a [Finding], result: &Graded) -> Option<&'a Finding> {
    let faults = findings.iter().filter(|finding| finding.is_certain_fault());
    faults.min_by_key(|fault| {
        let lets_it_run = ![code::NO_SUBMISSION, code::COMPILE_ERROR].contains(&fault.code);
        let is_of_the_frame = fault.code == code::STRUCTURE && fault.input.is_none() && fault.member.is_none();
        let is_in_the_way = is_of_the_frame && has_blocked(result, fault);
        let sort = (fault.is_style(), fault.hidden, fault.code == code::FORMAT);
        (lets_it_run, !is_in_the_way, sort, Reverse(worth(findings, fault)))
    })
}

/// The findings at what they cost after every decision, without the faults that are waived.
fn as_charged(result: &Graded) -> Cow<'_, [Finding]> {
    let Some(decided) = result.decided.as_ref().filter(|decided| !decided.charged.is_empty()) else {
        return Cow::Borrowed(&result.findings);
    };

    let mut findings = result.findings.clone();
    for (code, charged) in &decided.charged {
        let is_charged = |finding: &Finding| finding.is_fault() && finding.code == *code;
        if *charged == Points::default() {
            findings.retain(|finding| !is_charged(finding));
            continue;
        }

        let faults: Vec<&mut Finding> = findings.iter_mut().filter(|finding| is_charged(finding)).collect();
        // A fault that cost nothing before still takes its part of a new cost.
        let weight = |fault: &&mut Finding| fault.cost.unwrap_or_default().hundredths().max(1) as f64;
        let shares = charged.split(&faults.iter().map(weight).collect::<Vec<_>>());
        faults.into_iter().zip(shares).for_each(|(fault, share)| fault.cost = Some(share));
    }
    Cow::Owned(findings)
}

/// The result's own finding that the report opens with.
pub fn first_as_charged(result: &Graded) -> Option<&Finding> {
    let charged = as_charged(result);
    let first = first(&charged, result)?;
    result.findings.iter().find(|own| Finding { cost: first.cost, ..(*own).clone() } == *first)
}

/// A person's score has taken the place of the grader's, so no fault is worth any points.
fn is_score_set(result: &Graded) -> bool {
    result.decided.as_ref().is_some_and(|decided| decided.score_is_set)
        || result.adjustment.as_ref().is_some_and(|adjusted| adjusted.score.is_some())
}

/// What the program alone earns, before items that are graded by hand, decisions and lateness.
fn program_score(result: &Graded) -> Option<Points> {
    match (&result.decided, &result.adjustment) {
        (Some(decided), _) => decided.original_score,
        (None, Some(adjusted)) => adjusted.original_score,
        (None, None) => result.score,
    }
}

/// `at Nim.java:12`, with `perhaps` for a guess.
pub fn whereabouts(fault: &Finding) -> Option<String> {
    match fault.suspects.first() {
        Some(first) if first.certain || fault.code == code::FORMAT || fault.line == Some(first.line) => {
            Some(format!("at {}:{}", first.file, first.line))
        }
        Some(first) => Some(format!("perhaps at {}:{}", first.file, first.line)),
        None => place(fault).map(|place| format!("at {place}")),
    }
}

/// The sentence that a report opens with, after "Fix first".
pub fn opening(result: &Graded) -> Option<String> {
    let findings = as_charged(result);
    let fault = first(&findings, result).filter(|fault| fault.cost.is_some() && fault.code != code::NO_SUBMISSION)?;
    let (task, gain) = match result.compiling_copy() {
        Some(mended) => {
            let edits = if mended.edits.len() == 1 { "the edit" } else { "the edits" };
            (format!("make it compile, with {edits} below."), gain_by_mending(result, mended))
        }
        None => {
            let joined = findings.iter().filter(|other| other.is_fault() && go_together(fault, other));
            let mut codes: Vec<&str> = joined.map(|other| other.code.name()).collect();
            codes.dedup();
            let at = whereabouts(fault).map(|at| format!(", {at}")).unwrap_or_default();
            (format!("{}{at}.", text::list(codes)), Some(worth(&findings, fault)))
        }
    };
    let (Some(gain), false) = (gain, is_score_set(result)) else { return Some(task) };

    // What a fault has kept from being tried may have faults of its own.
    let bound = if has_blocked(result, fault) && result.compiling_copy().is_none() { "up to " } else { "" };
    Some(format!("{task} That is worth {bound}{}.", text::count(gain, "point")))
}

/// `None` if there is none, or if a person has put another cost on not compiling.
fn gain_by_mending(result: &Graded, mended: &Mended) -> Option<Points> {
    if result.decided.as_ref().is_some_and(|decided| decided.charged.contains_key(&code::COMPILE_ERROR)) {
        return None;
    }
    mended.price.or_else(|| Some(mended.score? - program_score(result)?)).filter(|gain| *gain > Points::default())
}

/// The fault's own hint, or else what `explain` says of its code.
pub fn advice(finding: &Finding) -> Option<&str> {
    // These say in their message what to do, or have nothing to go with the general advice.
    let speaks_for_itself = finding.is_style() || finding.code == code::NO_SUBMISSION || !finding.is_fault();
    let has_place = finding.line.is_some() || !finding.suspects.is_empty();
    let has_evidence = finding.input.is_some() || finding.replay.is_some() || has_place;
    finding.hint.as_deref().or((has_evidence && !speaks_for_itself).then(|| finding.code.advice()))
}

/// What stands below the last line that a program printed before it died.
pub fn last_words(finding: &Finding) -> Option<&'static str> {
    let crashed = (finding.code == code::CRASH).then_some("Here the program crashed.");
    crashed.or(finding.is_overrun().then_some("Here the program was stopped."))
}

/// What stands above a fault's suspects.
pub fn suspects_heading(finding: &Finding) -> &'static str {
    match &finding.suspects[..] {
        [_, second, ..] if second.certain => {
            "Where it is: changes to these lines were tried, and together they remove the fault."
        }
        [first, ..] if first.certain => "Where it is: a small change to this line was tried, and it removes the fault.",
        _ if finding.code == code::FORMAT => "Where it is printed:",
        [only] if finding.line == Some(only.line) => "Where it happened:",
        [first, ..]
            if [code::CRASH, code::MEMORY_ERROR].contains(&finding.code) && finding.line == Some(first.line) =>
        {
            "Where it happened, and then guesses at its cause:"
        }
        [_] => "Where to look (a guess):",
        _ => "Where to look (guesses, the likeliest first):",
    }
}

pub fn suspect_place(suspect: &Suspect) -> String {
    format!("{}:{}", suspect.file, suspect.line)
}

/// For a fault that one edit removes together with an earlier one.
pub fn same_cause(findings: &[Finding], fault: &Finding) -> Option<String> {
    let told = findings.iter().find(|other| fault.story.is_some() && other.story == fault.story)?;
    (!std::ptr::eq(told, fault))
        .then(|| format!("It has the same cause as {} above: one change removes both.", told.code))
}

/// What the mended copy earns, and whether that counts.
pub fn mended_outcome(result: &Graded, mended: &Mended) -> String {
    let edits = if mended.edits.len() == 1 { "this edit" } else { "these edits" };
    let by_hand: Points = result.decided.iter().flat_map(|decided| &decided.by_hand).map(|item| item.max_score).sum();
    let earned = match mended.score {
        Some(score) => format!("scores {score} / {}", result.max_score - by_hand),
        None => "goes to a person for review".to_owned(),
    };
    let counts = match mended.price {
        _ if is_score_set(result) => "Your instructor has set your score.".to_owned(),
        Some(price) => format!("That copy is what was graded, less {} for not compiling.", text::count(price, "point")),
        None => "Your score is for the program as it is.".to_owned(),
    };
    format!("With {edits} the program compiles and {earned}. {counts}")
}

/// What a few small changes would make of a program that compiles, and whether that counts.
pub fn repaired_outcome(result: &Graded) -> Option<String> {
    let mended = result.mended.as_ref().filter(|mended| mended.is_repair && !is_score_set(result))?;
    let changes = text::count(mended.edits.len(), "small change");
    Some(match mended.price {
        Some(price) => format!(
            "This is a near miss: its results are {changes} from right, which costs only {}.",
            text::count(price, "point")
        ),
        None => format!(
            "This is a near miss: its results are {changes} from right. Your score is for the program as it is."
        ),
    })
}

/// Who may see a fix, unless everyone may.
pub fn fix_note(fix: &Fix) -> Option<&'static str> {
    match fix.borrowed_from {
        Some(Lender::Reference) => Some("It is taken from the reference, so the student sees only its lines."),
        Some(Lender::Classmate) => Some("It is taken from a classmate's program, so the student sees only its lines."),
        None => (!fix.for_student).then_some("The student sees only its line."),
    }
}

/// The faults that lie behind a compile error, unless they are the result's own. Style is judged in any case.
pub fn faults_ahead(mended: &Mended) -> Vec<&Finding> {
    mended
        .findings
        .iter()
        .filter(|finding| finding.is_fault() && !finding.is_style() && mended.price.is_none())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::result::{CategoryScore, NotReached};

    fn fault(code: code::Code, cost: f64, story: Option<usize>) -> Finding {
        Finding { cost: Some(cost.into()), story, ..Finding::fault(code, "") }
    }

    fn opening_of(findings: Vec<Finding>) -> Option<String> {
        opening(&Graded { findings, ..Graded::blank("a", "lab", 100.0.into(), 0) })
    }

    #[test]
    fn faults_with_one_cause_are_weighed_together() {
        let findings = vec![
            fault(code::CRASH, 10.0, None),
            fault(code::TIMEOUT, 6.0, Some(1)),
            fault(code::OUTPUT_LIMIT, 5.0, Some(1)),
        ];
        assert!(same_cause(&findings, &findings[1]).is_none() && same_cause(&findings, &findings[2]).is_some());
        assert_eq!(opening_of(findings).unwrap(), "timeout and output-limit. That is worth 11 points.");
    }

    #[test]
    fn a_method_that_is_never_called_comes_before_what_follows_from_that() {
        let findings = vec![fault(code::CRASH, 8.0, None), fault(code::STRUCTURE, 5.0, None)];
        assert_eq!(opening_of(findings.clone()).unwrap(), "crash. That is worth 8 points.");

        let not_reached = vec![NotReached { check: "return-value".into(), because: code::STRUCTURE }];
        let (score, max_score) = (Points::default(), 5.0.into());
        let category = CategoryScore { name: "frame".into(), score, max_score, checked: true, checks: 2, not_reached };
        let result = Graded { findings, categories: vec![category], ..Graded::blank("a", "lab", 100.0.into(), 0) };
        assert_eq!(opening(&result).unwrap(), "structure. That is worth up to 5 points.");
    }

    #[test]
    fn a_fault_that_can_be_seen_comes_before_a_hidden_one_and_a_question_is_none() {
        let hidden = Finding { hidden: true, ..fault(code::CRASH, 30.0, None) };
        assert_eq!(advice(&hidden), None);
        assert_eq!(opening_of(vec![hidden, fault(code::FORMAT, 1.0, None)]).unwrap(), "format. That is worth 1 point.");
        assert_eq!(opening_of(vec![fault(code::UNREADABLE, 0.0, None)]), None);
    }
}
