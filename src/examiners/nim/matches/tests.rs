//! The Procedure's referee against simulated programs, with no JVM.

use super::{check, code};
use crate::examiners::tests::{Console, Simulated, assert_codes, verdict};
use crate::lab::Lab;
use crate::model::value::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    NamesTheLoser,
    KeepsTheTurn,
    LosesTheTurn,
    AsksOnlyTheCount,
    Overdraws,
    EndsWithOnePile,
}

#[derive(Clone, Copy, Debug)]
struct Style {
    /// The runner reports its fields. Otherwise only its screen can be read.
    is_watched: bool,
    names: [&'static str; 2],
    /// `W` is the winner and `L` the loser.
    closing: &'static str,
    refuses_pile_at_once: bool,
    setup: Option<&'static str>,
    bug: Option<Bug>,
}

fn styles() -> impl Iterator<Item = Style> {
    let voices = [
        (["0", "1"], "Player W wins!", None),
        (["1", "2"], "Sorry player L, you lose. Player W, you win in 1 go!", Some("¿Nivel? ")),
        (["Red", "Blue"], "W has won, and L has lost.", Some("How many piles? ")),
    ];
    let ways = [(true, true), (true, false), (false, true), (false, false)];
    voices.into_iter().flat_map(move |(names, closing, setup)| {
        ways.map(|(is_watched, refuses_pile_at_once)| Style {
            is_watched,
            names,
            closing,
            refuses_pile_at_once,
            setup,
            bug: None,
        })
    })
}

fn main(style: Style, console: &mut Console) -> Option<()> {
    let has = |bug: Bug| style.bug == Some(bug);
    style.setup.map_or(Some(0), |question| console.number(question))?;
    let mut piles: Vec<i64> = (0..3).map(|_| console.rng.i64(1..=5)).collect();
    let (mut player, mut kept) = (console.rng.usize(..2), None);
    let report = |console: &mut Console, piles: &[i64], player: usize| {
        let fields =
            [("piles".to_owned(), Value::integers(piles)), ("player".to_owned(), Value::Integer(player as i64))];
        console.fields = fields.into_iter().filter(|_| style.is_watched).collect();
    };
    while !piles.iter().take(if has(Bug::EndsWithOnePile) { 2 } else { 3 }).all(|size| *size <= 0) {
        report(console, &piles, player);
        console.say(format!("Player {} to move", style.names[player]));
        (0..3).try_for_each(|pile| console.say(format!("{pile}: {}", "|".repeat(piles[pile].max(0) as usize))));
        let pile = kept.take().or_else(|| console.number("Pile? "))?;
        let size = piles.get(pile as usize).copied();
        let take = if size.is_none() && style.refuses_pile_at_once && !has(Bug::AsksOnlyTheCount) {
            0
        } else {
            console.number("Matches? ")?
        };
        let is_valid = take > 0 && size.is_some_and(|size| take <= size || (has(Bug::Overdraws) && size > 0));
        if is_valid {
            piles[pile as usize] -= take;
        } else {
            console.say("That will not do.");
            kept = Some(pile).filter(|_| has(Bug::AsksOnlyTheCount));
        }
        if (is_valid && !has(Bug::KeepsTheTurn)) || (!is_valid && has(Bug::LosesTheTurn)) {
            player = 1 - player;
        }
    }
    report(console, &piles, player);
    let winner = if has(Bug::NamesTheLoser) || has(Bug::KeepsTheTurn) { player } else { 1 - player };
    console.say(style.closing.replace('L', style.names[1 - winner]).replace('W', style.names[winner]))
}

fn judged(style: Style) -> crate::model::verdict::Verdict {
    let mut lab = Lab::open("matches").unwrap();
    lab.explore.runs = 30;
    verdict(&lab, &mut Simulated::new(move |console| main(style, console)), 0)
}

#[test]
fn a_correct_procedure_passes_every_check_in_any_style() {
    for style in styles() {
        let verdict = judged(style);
        assert_codes(&verdict, &[], &style);
        assert!(check::PROCEDURE.iter().all(|check| verdict.share(*check) == Some(1.0)), "{style:?}");
    }
}

#[test]
fn each_bug_gets_its_own_code_and_no_other() {
    for (bug, code) in [
        (Bug::NamesTheLoser, code::WRONG_WINNER),
        (Bug::KeepsTheTurn, code::TURN_ORDER),
        (Bug::LosesTheTurn, code::BAD_RETRY),
        (Bug::AsksOnlyTheCount, code::BAD_RETRY),
        (Bug::Overdraws, code::ACCEPTS_ILLEGAL_MOVE),
        (Bug::EndsWithOnePile, code::GAME_END),
    ] {
        for style in styles()
            .map(|style| Style { bug: Some(bug), ..style })
            .filter(|style| style.is_watched || bug != Bug::KeepsTheTurn)
        {
            assert_codes(&judged(style), &[code], &style);
        }
    }
}

#[test]
fn a_closing_line_that_names_both_players_in_unknown_words_is_a_question() {
    for style in styles().map(|style| Style { closing: "W schlägt L", ..style }) {
        assert_codes(&judged(style), &[code::UNREADABLE], &style);
    }
}
