//! What the words in lab.toml suggest about a sentence. The study asks only which way round two things are meant.

use super::settings::ReadingWords;
use crate::judge::text::words::{WordOrNumber, Words};
use crate::reference::rules::Player;

/// The name given to a program that asks for one.
pub const GUEST: &str = "Guest";

fn player(reading: &ReadingWords, token: &WordOrNumber) -> Option<Player> {
    let is_user = token.is_in(&reading.user) || token.is_in(&[GUEST.to_lowercase() + "*"]);
    token.is_in(&reading.computer).then_some(Player::Computer).or(is_user.then_some(Player::User))
}

/// The player named last before `at`, or else first after it.
fn subject(reading: &ReadingWords, words: &Words, at: usize) -> Option<Player> {
    let (before, after) = words.tokens.split_at(at);
    before.iter().rev().chain(after).find_map(|token| player(reading, token))
}

pub fn winner(reading: &ReadingWords, words: &Words) -> Option<Player> {
    let named = |verbs: &[String]| subject(reading, words, words.find(verbs)?);
    named(&reading.win).or_else(|| named(&reading.lose).map(Player::other))
}

/// Who took the last stone, by a sentence such as `The computer took the last stone.`
pub fn last_mover(reading: &ReadingWords, words: &Words) -> Option<Player> {
    subject(reading, words, words.find(&reading.take).filter(|_| words.numbers.is_empty())?)
}

/// Which of a sentence's numbers follows a word for a pile.
pub fn pile(reading: &ReadingWords, words: &Words) -> Option<usize> {
    let word = words.tokens.windows(2).position(|pair| pair[0].is_in(&reading.pile) && pair[1].number().is_some())?;
    Some(words.tokens[..word].iter().filter_map(WordOrNumber::number).count())
}

pub fn is_computers_move(reading: &ReadingWords, words: &Words) -> bool {
    words.find(&reading.take).is_some_and(|verb| subject(reading, words, verb) != Some(Player::User))
}

/// Whose wins each number counts, by the player named beside it: `Me: 1, you: 0`, or `1 for me, 0 for you`.
pub fn owners(reading: &ReadingWords, words: &Words) -> Vec<Option<Player>> {
    let mut tokens: Vec<&WordOrNumber> = words.tokens.iter().collect();
    let telling = words.tokens.iter().filter(|token| token.number().is_some() || player(reading, token).is_some());
    let mut ends = telling.map(|token| token.number().is_some());
    let numbers_lead = (ends.next(), ends.next_back()) == (Some(true), Some(false));
    if numbers_lead {
        tokens.reverse();
    }
    let (mut owners, mut owner, mut lost) = (Vec::new(), None, false);
    for token in tokens {
        match (player(reading, token), token.number()) {
            (Some(named), _) => (owner, lost) = (Some(named), false),
            (_, Some(_)) => owners.push(owner.map(|owner| if lost { owner.other() } else { owner })),
            _ => lost |= token.is_in(&reading.lose),
        }
    }
    if numbers_lead {
        owners.reverse();
    }
    owners
}
