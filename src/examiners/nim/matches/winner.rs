//! Learns how a program names the winner, from one game won by each player.

use std::collections::{BTreeMap, BTreeSet};

use super::conventions::{Conventions, Mention, ReadReply, mentions};
use super::settings::ReadingWords;
use crate::judge::text::words::{self, Words};

#[derive(Debug, Default)]
pub struct Closings {
    /// The winner that each of these mentions proclaims.
    proclaims: BTreeMap<Claim, i64>,
    /// The closing words differ with the winner, in a way that could not be read.
    is_unclear: bool,
    /// They speak of winning but name nobody, and so are meant for the player on the screen.
    addresses: bool,
    /// For how many of the players a win was seen.
    winners_seen: usize,
    reading: ReadingWords,
}

/// What the clause around a mention speaks of. The plainest comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum ClauseTopic {
    Winning,
    Losing,
    Other,
}

type Claim = (ClauseTopic, Mention);

pub enum Named {
    Player(i64),
    Nobody,
    Unclear,
}

/// What the two players may be called: as on the screen, or else by number or label.
fn namings(reading: &ReadingWords, conventions: &Conventions, players: [i64; 2]) -> Vec<[String; 2]> {
    let of = |player: i64| conventions.turns.iter().filter(move |(_, own)| **own == player).map(|(mention, _)| mention);
    let pairs = of(players[0]).flat_map(|a| {
        of(players[1]).filter(|b| a.is_in_place_of(b) && a.name != b.name).map(|b| [a.name.clone(), b.name.clone()])
    });
    let mut shown: Vec<[String; 2]> = pairs.collect();
    // A line about the move just made names the players the other way round, and comes before the question.
    let numbers_rise =
        |[a, b]: &[String; 2]| a.parse::<i64>().ok().zip(b.parse::<i64>().ok()).is_none_or(|(a, b)| a < b);
    shown.retain(|pair| !conventions.trusts_field || numbers_rise(pair));
    let numbers = [0, 1].map(|offset| players.map(|player| (player + offset).to_string()));
    let labels = reading.labels.windows(2).map(|pair| [pair[0].clone(), pair[1].clone()]);
    if shown.is_empty() { numbers.into_iter().chain(labels).collect() } else { shown }
}

impl Closings {
    /// Each ending comes with the player who took the last match.
    pub fn learn(reading: &ReadingWords, conventions: &Conventions, endings: &[(i64, ReadReply)]) -> Self {
        let blank = Self {
            winners_seen: endings.iter().map(|(mover, _)| mover).collect::<BTreeSet<_>>().len(),
            reading: reading.clone(),
            ..Self::default()
        };
        let movers = || endings.iter().map(|(mover, _)| *mover);
        let mut players: BTreeSet<i64> = conventions.turns.values().copied().chain(movers()).collect();
        players.extend(players.first().filter(|_| players.len() == 1).map(|only| 1 - only));
        let Ok(players) = <[i64; 2]>::try_from(Vec::from_iter(players)) else {
            return Self { is_unclear: true, ..blank };
        };
        let sides: Vec<Vec<Claim>> = endings.iter().map(|(_, seen)| blank.claims(&conventions.novel(seen))).collect();
        let is_shared = |claim: &Claim| sides.len() > 1 && sides.iter().all(|side| side.contains(claim));
        let speaks_of_winning = sides.iter().flatten().any(|(topic, _)| *topic == ClauseTopic::Winning);

        let proclaim = |names: &[String; 2], mover: i64, side: &[Claim]| {
            let seat = |(_, mention): &Claim| names.iter().position(|name| *name == mention.name);
            let mut naming: Vec<&Claim> = side.iter().filter(|claim| seat(claim).is_some()).collect();
            // A number that is the same after both games names a player only if the words around it say so.
            let varies = !naming.iter().all(|claim| is_shared(claim));
            naming.retain(|claim| {
                if varies {
                    !is_shared(claim)
                } else {
                    claim.0 == ClauseTopic::Winning || claim.1.follows(&reading.player)
                }
            });
            let plainest = *naming.iter().min_by_key(|(topic, mention)| (*topic, !mention.follows(&reading.player)))?;
            let (named, is_alone) = (seat(plainest)?, naming.iter().all(|claim| seat(claim) == seat(plainest)));
            let winner = match plainest.0 {
                ClauseTopic::Winning => named,
                ClauseTopic::Losing => 1 - named,
                ClauseTopic::Other => {
                    Some(named).filter(|_| is_alone && (speaks_of_winning || players[named] == mover))?
                }
            };
            Some((plainest.clone(), players[winner]))
        };
        let read_by = |names: [String; 2]| {
            movers().zip(&sides).filter_map(|(mover, side)| proclaim(&names, mover, side)).collect::<Vec<_>>()
        };
        let readings = namings(reading, conventions, players).into_iter().rev().map(read_by);
        let best = readings
            .max_by_key(|found| (found.len(), found.iter().map(|found| found.1).eq(movers())))
            .unwrap_or_default();
        let differ = sides.windows(2).any(|pair| pair[0] != pair[1]);
        Self {
            is_unclear: differ && best.len() < sides.len() && (best.is_empty() || !speaks_of_winning),
            addresses: best.is_empty() && speaks_of_winning,
            proclaims: best.into_iter().collect(),
            ..blank
        }
    }

    fn claims(&self, lines: &[&str]) -> Vec<Claim> {
        let topic = |text: &str| match [&self.reading.win, &self.reading.lose]
            .map(|verbs| Words::of(text).find(verbs).is_some())
        {
            [true, _] => ClauseTopic::Winning,
            [_, true] => ClauseTopic::Losing,
            _ => ClauseTopic::Other,
        };
        let mut claims = Vec::new();
        for sentence in lines.iter().flat_map(|line| words::sentences(line, &[])) {
            // A sentence is cut at its commas only if it says more than one thing about winning or losing.
            let clauses = words::sentences(sentence, &[',', ';']);
            let says_more = clauses.iter().filter(|clause| topic(clause) != ClauseTopic::Other).count() > 1;
            // Or if one clause says by itself which player it is about.
            let names_player = |clause: &&str| mentions(clause).iter().any(|it| it.follows(&self.reading.player));
            let is_complete = clauses.iter().filter(|clause| topic(clause) != ClauseTopic::Other).any(names_player);
            for clause in if says_more || is_complete { clauses } else { vec![sentence] } {
                claims.extend(std::iter::repeat(topic(clause)).zip(mentions(clause)));
            }
        }
        claims
    }

    /// Whom a reply names as the winner. Without a game won by each player to go by, it has to speak for itself.
    pub fn named(&self, conventions: &Conventions, mover: i64, seen: &ReadReply) -> Named {
        match self.winners_seen {
            2 => self.recognise(conventions, seen),
            _ => Self::learn(&self.reading, conventions, &[(mover, seen.clone())]).recognise(conventions, seen),
        }
    }

    pub fn recognise(&self, conventions: &Conventions, seen: &ReadReply) -> Named {
        let novel = conventions.novel(seen);
        let proclaimed = self.claims(&novel).iter().find_map(|claim| self.proclaims.get(claim)).copied();
        let has_no_names = conventions.turns.is_empty() && self.proclaims.is_empty() && !self.addresses;
        match proclaimed.or_else(|| conventions.shown_player(seen).filter(|_| self.addresses && !self.is_unclear)) {
            Some(player) => Named::Player(player),
            None if !novel.is_empty() && (self.is_unclear || self.proclaims.len() == 2 || has_no_names) => {
                Named::Unclear
            }
            None => Named::Nobody,
        }
    }
}
