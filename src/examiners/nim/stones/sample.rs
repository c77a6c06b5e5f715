//! The sample run that a starter shows.

use crate::reference::Dialogue;
use crate::reference::stones::{Asks, Stones};

/// Two games against the reference, which between them show every line.
pub fn sample(mut game: Stones, piles: i64) -> String {
    let mut screen = game.start();
    let mut first_game = true;
    // The user always takes one stone, and the second game is just long enough to change the winner.
    let mut last_mover_was_user = false;
    while !game.is_finished() {
        let answer = match game.asks {
            Asks::Stones { pile } if first_game => [3, 1].get(pile).copied().unwrap_or(0) + i64::from(piles == 1),
            Asks::Stones { pile } => i64::from(pile == 0) * (1 + i64::from(last_mover_was_user)),
            Asks::Pile => game.piles.iter().position(|size| *size > 0).unwrap_or(0) as i64,
            Asks::Count { .. } => {
                last_mover_was_user = game.piles.iter().sum::<i64>() == 1;
                1
            }
            Asks::Again | Asks::Nothing => std::mem::take(&mut first_game).into(),
        };
        screen += &format!("{answer}\n{}", game.answer(&answer.to_string()));
    }
    screen.trim_end().to_owned()
}
