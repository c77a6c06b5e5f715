//! What a solution leaves to chance, and how a run can still find the right answer to a random question.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use fastrand::Rng;

use super::explore::Explorer;
use super::form::Form;
use super::walk::{Asking, Walk};
use crate::model::input::Input;
use crate::model::oracle::{Draw, Oracle, OracleStop, Query};

const GAMES: usize = 30;
const MOST_DRAWS: usize = 200;
/// A range that is narrower is tried whole where nothing is suggested.
const WIDEST_SEARCHED: i64 = 200;

pub struct Chance {
    /// Its numbers must vary. A draw from a list, or from a range that changes during a game, is rather a player's move.
    pub is_random: bool,
    /// For each question, the expression that gives its right answer.
    pub suggestions: BTreeMap<Asking, String>,
}

/// Plays the lines with random draws. Gives those draws and their options, if it then still waits.
fn play(oracle: &mut dyn Oracle, lines: &[Input], rng: &mut Rng, seen: &mut Vec<Draw>) -> Result<Option<Vec<usize>>> {
    let mut draws = Vec::new();
    while draws.len() < MOST_DRAWS {
        match oracle.ask(lines, &[Query { draws: &draws, next: None }], "")?.pop().map(|reply| reply.outcome) {
            Some(OracleStop::Draws(draw)) => {
                draws.push(rng.usize(..draw.options));
                seen.push(draw);
            }
            Some(OracleStop::Waits(_)) => return Ok(Some(draws)),
            Some(OracleStop::Crashes(why)) if why.contains("may draw only") => bail!(why),
            _ => break,
        }
    }
    Ok(None)
}

pub fn study(explorer: &mut Explorer<'_>, oracle: &mut dyn Oracle) -> Result<Chance> {
    let (mut rng, mut has_range, mut has_move) = (Rng::with_seed(0), false, false);
    for walk in explorer.walks.iter().rev().take(GAMES) {
        let mut draws = Vec::new();
        play(oracle, &walk.typed, &mut rng, &mut draws)?;
        draws.retain(|draw| draw.least.is_some());
        let shrinks = |draw: &Draw| draws.iter().any(|other| other.site == draw.site && other.options != draw.options);
        has_move |= draws.iter().any(|draw| draw.options == 1 || shrinks(draw));
        has_range |= !draws.is_empty();
    }
    let is_random = has_range && !has_move;

    let mut suggestions = BTreeMap::new();
    for asking in explorer.in_order().into_iter().filter(|_| is_random) {
        let operands = operands_at(&explorer.walks, &asking);
        let Some(question) = explorer.questions.get_mut(&asking) else { continue };
        let Some((expression, values)) = operands.into_iter().max_by_key(|(_, values)| values.len()) else { continue };
        let (low, high) = (values.iter().min().copied().unwrap_or(0), values.iter().max().copied().unwrap_or(0));
        if low == high {
            continue;
        }
        if std::mem::take(&mut question.answers.is_open) && high - low < WIDEST_SEARCHED {
            question.answers.taken = vec![Form::line(format!("{low}..{high}"))];
        }
        let Some(draws) = play(oracle, &question.before, &mut rng, &mut Vec::new())? else { continue };
        let reply = oracle.ask(&question.before, &[Query { draws: &draws, next: None }], &expression)?.pop();
        if reply.is_some_and(|reply| matches!(reply.outcome, OracleStop::Waits(values) if values.len() == 1)) {
            suggestions.insert(asking, format!("[{expression}, {expression} - 1, {expression} + 1]"));
        }
    }
    Ok(Chance { is_random, suggestions })
}

/// The values of each expression that answers to a question were compared with.
fn operands_at(walks: &[Walk], asking: &Asking) -> BTreeMap<String, std::collections::BTreeSet<i64>> {
    let mut operands = BTreeMap::<String, std::collections::BTreeSet<i64>>::new();
    for pair in walks.iter().flat_map(|walk| walk.turns.windows(2)).filter(|pair| pair[0].asks.as_ref() == Some(asking))
    {
        if let Some(operand) = pair[1].operands.first() {
            operands.entry(operand.expression.clone()).or_default().insert(operand.value);
        }
    }
    operands
}

/// The words that a question offers and takes, and that the source keeps in constants, as it would players' names.
pub fn names(explorer: &Explorer<'_>) -> Vec<String> {
    let Some(sketch) = explorer.walker.sketch else { return Vec::new() };
    let is_constant = |word: &str| {
        let names_it = |at: &usize| sketch.source_of(*at).contains(&format!("\"{word}\""));
        let is_in_capitals = |name: &String| !name.contains(char::is_lowercase);
        let mut sites = (0..sketch.sites.len()).filter(names_it).map(|at| &sketch.sites[at].changes);
        sites.all(|changed| !changed.is_empty() && changed.iter().all(is_in_capitals))
    };
    let mut names = Vec::new();
    for (asking, question) in &explorer.questions {
        let asked = explorer.walks.iter().flat_map(|walk| &walk.turns).find(|turn| turn.asks.as_ref() == Some(asking));
        let is_offered = |word: &str| asked.is_some_and(|turn| turn.output.contains(word));
        let is_name = |word: &&str| {
            let is_capitalised = word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase);
            word.len() > 2 && is_capitalised && is_offered(word) && is_constant(word)
        };
        let own = Vec::from_iter(question.answers.taken.iter().map(Form::spelling).filter(is_name));
        names.extend(own.iter().filter(|_| own.len() == 2).map(|name| (*name).to_owned()));
    }
    names
}
