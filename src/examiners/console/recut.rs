//! Cuts a student's reply into lines as the reference has it, since where a line breaks is never logic.

use super::case::Case;
use super::transcript::Transcript;
use crate::judge::text::messages::Messages;
use crate::judge::text::token::{self, Token};

/// One line of the reference's may be broken into so many.
const MOST_PIECES: usize = 3;
/// Only so many lines of a reply are looked at, so the work grows with the output.
const MOST_LINES: usize = 40;

/// Where the lab `is_exact`, only a free message may break its line elsewhere.
pub fn recut(case: &Case<'_>, messages: &Messages, is_exact: bool) -> Transcript {
    let mut transcript = case.played.transcript.clone();
    for (at, (output, reference)) in transcript.replies.iter_mut().zip(&case.reference.replies).enumerate() {
        if output == reference {
            continue;
        }
        if case.has_free_message(reference) {
            split_off_next_prompt(output, reference);
        }
        if is_exact {
            continue;
        }
        if at > 0 {
            split_off_numbered_prompts(output, reference);
        }
        join_broken_lines(output, reference);
        *output = messages.apart(output);
    }
    transcript
}

/// A message in the student's own words may share its line with the next prompt.
fn split_off_next_prompt(output: &mut String, reference: &str) {
    let prompt = reference.rsplit('\n').next().unwrap_or("");
    if let Some(before) = output.strip_suffix(prompt)
        && !prompt.is_empty()
        && !before.ends_with('\n')
    {
        output.insert(before.len(), '\n');
    }
}

fn numbers(text: &str) -> Vec<String> {
    let tokens = token::tokens(text).into_iter();
    tokens.filter_map(|token| if let Token::Number(number) = token { Some(number) } else { None }).collect()
}

/// Where several answers are typed on one line, the prompts for them stand before the first result, as in `Mark 1: Mark 2: 7`.
fn split_off_numbered_prompts(output: &mut String, reference: &str) {
    let first_line = output.lines().next().unwrap_or("");
    let (mut end, mut next) = (0, None);
    for prompt in first_line.split_inclusive(['?', ':', '>']).filter(|piece| piece.ends_with(['?', ':', '>'])) {
        let count = numbers(prompt).first().and_then(|number| number.parse::<usize>().ok());
        let counts_on = count.is_some_and(|count| next.map_or(count <= 2, |next| count == next));
        if !counts_on || token::words(prompt).next().is_none() {
            break;
        }
        (end, next) = (end + prompt.len(), count.map(|count| count + 1));
    }

    end += usize::from(end > 0 && first_line[end..].starts_with(' '));
    let rest = &first_line[end..];
    let wanted = reference.lines().find(|line| !line.trim().is_empty()).unwrap_or("");
    if end > 0 && !rest.trim().is_empty() && numbers(rest).len() == numbers(wanted).len() {
        output.insert(end, '\n');
    }
}

/// Without the punctuation that comes and goes with a line break.
fn content(line: &str) -> Vec<String> {
    let is_kept = |token: &Token| !matches!(token, Token::Sign(':' | '.' | ',' | '!'));
    token::tokens(line).into_iter().filter(is_kept).map(|token| token.plain()).collect()
}

fn join_broken_lines(output: &mut String, reference: &str) {
    let mut lines: Vec<String> = output.split_inclusive('\n').map(str::to_owned).collect();
    if lines.len() > MOST_LINES {
        return;
    }
    let own: Vec<Vec<String>> = reference.lines().take(MOST_LINES).map(content).collect();
    let worded = reference.lines().zip(&own).filter(|(line, _)| token::words(line).next().is_some());
    for (_, wanted) in worded {
        let mut stretches = (0..lines.len()).flat_map(|from| (from + 2..=from + MOST_PIECES).map(move |to| from..to));
        let broken = stretches.find(|stretch| {
            let Some(pieces) = lines.get(stretch.clone()) else { return false };
            let pieces: Vec<Vec<String>> = pieces.iter().map(|piece| content(piece)).collect();
            pieces.iter().all(|piece| !piece.is_empty() && !own.contains(piece)) && pieces.concat() == *wanted
        });
        if let Some(stretch) = broken {
            let ending = if lines[stretch.end - 1].ends_with('\n') { "\n" } else { "" };
            let joined =
                Vec::from_iter(lines[stretch.clone()].iter().map(|piece| piece.trim_end_matches('\n'))).join(" ");
            lines.splice(stretch, [joined + ending]);
        }
    }
    *output = lines.concat();
}
