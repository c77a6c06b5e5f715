//! Names the statement that printed each slip in format.

use anyhow::Result;

use super::screen::{self, PrintedLine};
use super::{MOST_SUSPECTS, reason, suspect};
use crate::lang::probe::{Event, Probed, SiteKind, Sketch};
use crate::model::finding::{DiffLine, Finding, Side};
use crate::model::suspect::Suspect;

/// Fewer letters could stand anywhere.
const SHORTEST_WORDS: usize = 5;

/// Where the first difference is, or else the end.
fn column(line: &DiffLine, expected: &[DiffLine]) -> usize {
    let own = line.text();
    let shared = |other: &DiffLine| own.chars().zip(other.text().chars()).take_while(|(a, b)| a == b).count();
    expected.iter().filter(|other| other.side == Side::Expected).map(shared).max().unwrap_or(0)
}

pub fn suspects(sketch: &Sketch<'_>, finding: &Finding, traced: &mut Probed<'_>) -> Result<Vec<Suspect>> {
    let steps = finding.witness.as_deref().map(|witness| traced.repeat(witness, 0)).transpose()?.unwrap_or_default();
    let lines: Vec<PrintedLine> = steps.iter().flat_map(|step| screen::lines(sketch, step)).collect();
    let mut found = printers(sketch, &finding.diff, &lines);
    if finding.diff.is_empty() {
        // The slip is in the text that a call returned or threw.
        let last = steps.last().and_then(|step| step.events.iter().rfind(|event| matches!(event, Event::At(_))));
        if let Some(&Event::At(site)) = last.filter(|_| finding.input.is_none()) {
            let verb = if sketch.sites[site].role == SiteKind::Return { "returned" } else { "made" };
            found.push((site, format!("This line {verb} the text.")));
        }
    }
    let mut suspects = Vec::<Suspect>::new();
    for new in found.into_iter().filter_map(|(site, why)| suspect(sketch.program, reason::place(sketch, site), why)) {
        if suspects.len() < MOST_SUSPECTS && suspects.iter().all(|old| (&old.file, old.line) != (&new.file, new.line)) {
            suspects.push(new);
        }
    }
    Ok(suspects)
}

/// Where the words of a line stand, if its printer is only handed them, as a method that asks any question is.
fn holder(sketch: &Sketch<'_>, printed: &str, printer: usize) -> Option<usize> {
    let words = printed.split(|c: char| c.is_ascii_digit()).map(str::trim).max_by_key(|words| words.len())?;
    let holds = |site: &usize| sketch.source_of(*site).contains(words);
    (words.len() >= SHORTEST_WORDS && !holds(&printer)).then(|| (0..sketch.sites.len()).find(holds))?
}

/// A site and a reason for each line of the diff that differs.
pub(super) fn printers(sketch: &Sketch<'_>, diff: &[DiffLine], lines: &[PrintedLine]) -> Vec<(usize, String)> {
    let printed = |line: &DiffLine| lines.iter().position(|own| own.text.trim_end() == line.text().trim_end());
    let is_blank = |line: &DiffLine| line.text().trim().is_empty();
    let (mut found, mut from) = (Vec::new(), 0);
    for hunk in diff.chunk_by(|a, b| a.differs() && b.differs()) {
        // A blank line has no text to find it by, so the next line with text stands for it.
        let rest = diff[from..].iter().take_while(|line| line.side != Side::Gap);
        let next = rest.filter(|line| line.side != Side::Expected).find(|line| !is_blank(line)).and_then(printed);
        from += hunk.len();
        let own = || hunk.iter().filter(|line| line.side == Side::Actual);
        for line in own() {
            let printer = printed(line).and_then(|at| lines[at].printer(column(line, hunk)));
            let holder = printer.and_then(|printer| holder(sketch, &line.text(), printer));
            found.extend(
                holder.map(|site| (site, format!("This line has the words of {}.", reason::quoted(&line.text())))),
            );
            found.extend(if is_blank(line) {
                let blank =
                    next.and_then(|next| lines.get(next.checked_sub(1)?)).filter(|it| it.text.trim().is_empty());
                blank.and_then(|blank| Some((blank.printer(0)?, "This line printed the extra blank line.".to_owned())))
            } else {
                printer.map(|site| (site, format!("This line printed {}.", reason::quoted(&line.text()))))
            });
        }
        if hunk[0].side == Side::Expected && own().next().is_none() {
            let what = if hunk.iter().all(is_blank) { "A blank line" } else { "A line" };
            let site = next.and_then(|next| lines[next].printer(0));
            found.extend(site.map(|site| (site, format!("{what} is missing just before what this line prints."))));
        }
    }
    found
}
