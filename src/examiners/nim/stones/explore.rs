//! Generates runs beyond the scenarios, to find the faults that nobody thought of.

use fastrand::Rng;

use super::script::{Game, Intent, Script, ScriptedMove};
use super::study;
use crate::reference::rules::Rules;

const SMALL: i64 = 6;
const STRATEGIES: [Intent; 3] = [Intent::PlayToWin, Intent::PlayToLose, Intent::PlayRandom];

fn game(piles: Vec<i64>, moves: impl IntoIterator<Item = Intent>) -> Game {
    Game { piles, moves: moves.into_iter().map(ScriptedMove::from).collect() }
}

/// A game in which the user's move is the last, or the computer's one legal answer is.
pub fn forced(rules: &Rules, user_moves_last: bool, pile: usize) -> Game {
    let mut piles = vec![0; rules.piles];
    piles[pile % rules.piles] += 1;
    piles[(pile + 1) % rules.piles] += i64::from(!user_moves_last);
    game(piles, [Intent::TakeOne])
}

/// Legal play, and then each illegal move alone, so that every kind of retry prompt is first met in the simplest case.
pub fn warm_up(rules: &Rules, seed: u64) -> Vec<Script> {
    let mut rng = Rng::with_seed(seed);
    let legal = [
        vec![game(study::distinct_piles(rules), [Intent::TakeOne, Intent::TakeMost, Intent::Stop])],
        vec![forced(rules, false, 0), forced(rules, true, 0)],
    ];
    let illegal = [Intent::PileTooHigh, Intent::TakeTooMany, Intent::Overdraw, Intent::EmptyPile];
    legal.into_iter().chain(illegal.map(|intent| illegal_run(rules, &mut rng, &[intent]))).map(Script::Games).collect()
}

/// Exactly `budget` scripts. The families take turns, so that a small budget samples each.
pub fn scripts(rules: &Rules, budget: usize, seed: u64) -> Vec<Script> {
    let mut rng = Rng::with_seed(seed);
    let mut families =
        [positions(rules, &mut rng), illegal_pairs(rules, &mut rng), replays(rules), large(rules, &mut rng)];
    families.iter_mut().for_each(|family| rng.shuffle(family));
    let mut scripts = Vec::new();
    while scripts.len() < budget && families.iter().any(|family| !family.is_empty()) {
        scripts.extend(families.iter_mut().filter_map(Vec::pop));
    }
    while scripts.len() < budget {
        scripts.push(if scripts.len() % 2 == 0 { illegal_triple(rules, &mut rng) } else { free_play(rules, &mut rng) });
    }
    scripts.truncate(budget);
    scripts.into_iter().map(Script::Games).collect()
}

fn random_piles(rules: &Rules, rng: &mut Rng, most: i64) -> Vec<i64> {
    let mut piles: Vec<i64> = (0..rules.piles).map(|_| rng.i64(0..=most)).collect();
    let pile = rng.usize(..rules.piles);
    piles[pile] = piles[pile].max(1);
    piles
}

/// Every position up to 6 by 6 on the first two piles. Further piles are small and random.
fn positions(rules: &Rules, rng: &mut Rng) -> Vec<Vec<Game>> {
    let seconds = if rules.piles > 1 { SMALL } else { 0 };
    let pairs = (0..=SMALL).flat_map(|first| (0..=seconds).map(move |second| [first, second])).skip(1);
    let position = |pair: [i64; 2]| {
        let piles = (0..rules.piles).map(|pile| pair.get(pile).copied().unwrap_or_else(|| rng.i64(0..=3))).collect();
        vec![game(piles, rng.choice(STRATEGIES))]
    };
    pairs.map(position).collect()
}

fn large(rules: &Rules, rng: &mut Rng) -> Vec<Vec<Game>> {
    let opening = [Intent::PlayRandom, Intent::PlayRandom, Intent::PlayRandom, Intent::Stop];
    let mut games: Vec<Game> =
        [15, 15, 15, 15, 15, 15, 25, 25].map(|most| game(random_piles(rules, rng, most), [Intent::PlayRandom])).into();
    games.extend([40, 60, 100, 100, 200, 300].map(|most| game(random_piles(rules, rng, most), opening)));
    games.into_iter().map(|game| vec![game]).collect()
}

/// Illegal moves in a row, on piles where each of them is possible and illegal for one reason.
fn illegal_run(rules: &Rules, rng: &mut Rng, intents: &[Intent]) -> Vec<Game> {
    let needs = |intent: Intent| intents.contains(&intent);
    let small = rng.i64(1..rules.max_take.max(2));
    let roomy = rules.max_take + rng.i64(1..=3);
    let mut piles = match (needs(Intent::EmptyPile), needs(Intent::Overdraw)) {
        (true, true) => vec![small, 0, roomy],
        (true, false) => vec![roomy, 0],
        (false, true) => vec![small, roomy],
        (false, false) => vec![roomy, small],
    };
    piles.resize(rules.piles, 1);
    rng.shuffle(&mut piles);
    // A program that asks only for the count again keeps the pile, so an overdraw that is to
    // follow needs the earlier moves on the small pile too.
    let overdrawn =
        piles.iter().position(|size| *size == small).filter(|_| needs(Intent::Overdraw)).map(|pile| pile as i64);
    let step =
        |intent: &Intent| ScriptedMove::Intent(*intent, overdrawn.filter(|_| !matches!(intent, Intent::EmptyPile)));
    let moves = intents.iter().map(step).chain([Intent::PlayRandom.into(), Intent::Stop.into()]).collect();
    vec![Game { piles, moves }]
}

fn illegal_pairs(rules: &Rules, rng: &mut Rng) -> Vec<Vec<Game>> {
    let pairs = Intent::ILLEGAL.into_iter().flat_map(|first| Intent::ILLEGAL.map(|second| [first, second]));
    pairs.map(|pair| illegal_run(rules, rng, &pair)).collect()
}

fn illegal_triple(rules: &Rules, rng: &mut Rng) -> Vec<Game> {
    let intents: Vec<Intent> = (0..3).filter_map(|_| rng.choice(Intent::ILLEGAL)).collect();
    illegal_run(rules, rng, &intents)
}

/// Every order of winners for 1 to 4 games.
fn replays(rules: &Rules) -> Vec<Vec<Game>> {
    let orders = (1..=4).flat_map(|games| (0..1usize << games).map(move |order| (games, order)));
    orders
        .map(|(games, order)| (0..games).map(|game| forced(rules, order >> game & 1 == 1, order + game)).collect())
        .collect()
}

/// One or two games of random moves, with illegal ones scattered through them.
fn free_play(rules: &Rules, rng: &mut Rng) -> Vec<Game> {
    let one_game = |rng: &mut Rng| {
        let step = |rng: &mut Rng| if rng.u8(..4) == 0 { rng.choice(Intent::ILLEGAL) } else { rng.choice(STRATEGIES) };
        let moves: Vec<Intent> = (0..5).filter_map(|_| step(rng)).collect();
        game(random_piles(rules, rng, 9), moves)
    };
    (0..rng.u8(1..=2)).map(|_| one_game(rng)).collect()
}
