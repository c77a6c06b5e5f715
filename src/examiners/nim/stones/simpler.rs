//! Proposes simpler scripts that may show the same fault.

use super::script::{Game, Intent, ScriptedMove};
use super::user::PlayedTurn;
use crate::reference::rules;

/// Variations on what was played up to exchange `at`, the boldest first.
pub fn games(turns: &[PlayedTurn], at: usize) -> Vec<Vec<Game>> {
    let turns: Vec<&PlayedTurn> = turns.iter().filter(|turn| turn.at <= at).collect();
    let join = |turns: &[&PlayedTurn]| Game {
        piles: turns[0].start.piles.clone(),
        moves: turns.iter().flat_map(|turn| turn.start.moves.clone()).collect(),
    };
    let by_game: Vec<&[&PlayedTurn]> = turns.chunk_by(|a, b| a.game == b.game).collect();
    let games: Vec<Game> = by_game.iter().map(|turns| join(turns)).collect();
    let with = |index: usize, game: Option<Game>| {
        let mut games = games.clone();
        games.splice(index..=index, game);
        games
    };
    let mut proposals = Vec::new();
    for (index, game) in games.iter().enumerate().rev() {
        // Start from where the game had got to.
        let turns = by_game[index];
        proposals.extend((1..turns.len()).rev().take(3).map(|from| with(index, Some(join(&turns[from..])))));
        if games.len() > 1 {
            proposals.push(with(index, None));
        }
        for step in (0..game.moves.len()).filter(|_| game.moves.len() > 1).take(6) {
            let mut game = game.clone();
            game.moves.remove(step);
            proposals.push(with(index, Some(game)));
        }
        for (pile, size) in game.piles.iter().copied().enumerate() {
            let mut sizes = vec![0, 1, size / 2, size * 3 / 4, size - 4, size - 1];
            sizes.retain(|smaller| (0..size).contains(smaller));
            sizes.dedup();
            for smaller in sizes {
                let mut game = game.clone();
                game.piles[pile] = smaller;
                proposals.extend((!rules::is_empty(&game.piles)).then(|| with(index, Some(game))));
            }
        }
    }
    // The fault may lie in the answer to the replay question, or in the next game's set-up.
    for games in &mut proposals {
        let next =
            games.last().map(|last| Game { piles: last.piles.clone(), moves: vec![ScriptedMove::from(Intent::Stop)] });
        games.extend(next.filter(|_| turns.last().is_some_and(|turn| at > turn.at + 2 * turn.start.moves.len())));
    }
    proposals
}
