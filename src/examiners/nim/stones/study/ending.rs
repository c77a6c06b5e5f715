//! Learns what the closing sentences mean, and whose total is whose, from games whose winner is forced.

use anyhow::Result;

use super::{Probe, Study};
use crate::examiners::nim::stones::dialect::{Closing, Sentence, Spot};
use crate::examiners::nim::stones::settings::Settings;
use crate::examiners::nim::stones::{explore, keywords};
use crate::model::input::Input;
use crate::reference::rules::Player;
use crate::reference::wording::Line;

const PLAYERS: [Player; 2] = [Player::Computer, Player::User];

impl Study<'_, '_> {
    /// The lines for games that these players win, with a yes between them.
    pub(super) fn games_won_by(&self, winners: &[Player]) -> Vec<Input> {
        let rules = &self.dialect.settings.rules;
        let game = |winner: &Player| {
            let piles = explore::forced(rules, rules.winner(Player::User) == *winner, 0).piles;
            piles.into_iter().chain([0, 1]).map(Input::from).collect::<Vec<_>>()
        };
        winners.iter().map(game).collect::<Vec<_>>().join(&self.dialect.answers[1])
    }

    /// The reply to the last move of a game, if the program took it for the end.
    fn ending<'p>(&self, probe: &'p Probe, game: usize) -> Option<&'p str> {
        let lines = (game + 1) * (self.dialect.settings.rules.piles + 3) - 1;
        let asks = |lines: usize| probe.after(lines).and_then(|output| self.dialect.asks(output));
        let goes_on = matches!(asks(lines), Some(Line::AskPile | Line::AskCount)) && probe.waits_after(lines);
        let was_move = probe
            .question(lines - 1)
            .is_some_and(|question| self.dialect.questions.contains(&(question, Line::AskCount)));
        probe.after(lines).filter(|_| (was_move || asks(lines - 1) == Some(Line::AskCount)) && !goes_on)
    }

    pub(super) fn learn_ending(&mut self) -> Result<()> {
        let probes =
            [self.probe(self.games_won_by(&[Player::Computer]))?, self.probe(self.games_won_by(&[Player::User]))?];
        let endings = probes.each_ref().map(|probe| self.ending(probe, 0));
        let lines = self.dialect.settings.rules.piles + 2;
        for (probe, ending) in probes.iter().zip(endings) {
            let question =
                probe.question(lines).filter(|_| ending.is_some_and(|output| self.dialect.asks(output).is_none()));
            self.dialect.questions.extend(question.map(|question| (question, Line::AskAgain)));
        }
        self.learn_answers(endings)?;
        let [computer, user] = endings.map(|ending| ending.map(|output| self.dialect.read(output, true).novel));
        let all = || computer.iter().chain(&user).flatten();
        if all().all(|part| part.line != Some(Line::Record)) {
            let totals = self.find_totals(&computer.clone().unwrap_or_default(), &user.clone().unwrap_or_default())?;
            self.dialect.omits.extend(totals.is_empty().then_some(Line::Record));
            self.dialect.totals.extend(totals);
        }
        if let (Some(computer), Some(user)) = (&computer, &user) {
            self.learn_closings([computer, user]);
        }
        Ok(())
    }

    /// Each player's closing sentences, after a first game that they won.
    fn find_totals(&mut self, computer: &[Sentence], user: &[Sentence]) -> Result<Vec<(Player, Spot)>> {
        let reading = &self.dialect.settings.reading;
        let spots = computer.iter().chain(user).filter(|part| part.line.is_none()).flat_map(|part| {
            let spot = |(at, owner)| (Spot { skeleton: part.words.skeleton.clone(), at }, owner);
            keywords::owners(reading, &part.words).into_iter().enumerate().map(spot)
        });
        let spots: Vec<(Spot, Option<Player>)> = spots.collect();
        if spots.is_empty() {
            return Ok(Vec::new());
        }
        let series = self.probe(self.games_won_by(&[Player::Computer, Player::Computer, Player::User]))?;
        let third = self.ending(&series, 2).map(|output| self.dialect.read(output, true).novel).unwrap_or_default();
        let value = |spot: &Spot, parts: &[Sentence]| parts.iter().find_map(|part| spot.read(part));
        let counting = |player: Player| {
            let wins = PLAYERS.map(|winner| Some(i64::from(winner == player)));
            let fitting = spots.iter().filter(|(spot, _)| [value(spot, computer), value(spot, user)] == wins);
            let later = Some(if player == Player::Computer { 2 } else { 1 });
            fitting.min_by_key(|(spot, owner)| (value(spot, &third) != later, owner.is_none()))
        };
        let named = |player: Player| spots.iter().find(|(_, owner)| *owner == Some(player));
        // The words decide where the numbers do not follow the winner, or follow the other player throughout.
        let found = match PLAYERS.map(counting) {
            [Some(a @ (_, Some(Player::User))), Some(b @ (_, Some(Player::Computer)))] => [Some(b), Some(a)],
            [Some(a), Some(b)] => [Some(a), Some(b)],
            _ if named(Player::Computer).and(named(Player::User)).is_some() => PLAYERS.map(named),
            counted => {
                counted.map(|found| found.filter(|(spot, owner)| owner.is_some() || value(spot, &third) > Some(0)))
            }
        };
        Ok(PLAYERS.into_iter().zip(found).filter_map(|(player, found)| Some((player, found?.0.clone()))).collect())
    }

    /// A sentence that comes with one winner only is that winner's. Keywords tell which way round the two are meant.
    fn learn_closings(&mut self, sides: [&[Sentence]; 2]) {
        let dialect = &self.dialect;
        let is_record = |part: &Sentence| dialect.totals.iter().any(|(_, spot)| spot.read(part).is_some());
        let shares = |side: usize, same: &dyn Fn(&Sentence) -> bool| sides[1 - side].iter().any(same);
        let is_own = |side: usize, part: &Sentence| {
            !shares(side, &|other| {
                other.words.skeleton == part.words.skeleton
                    && (other.text == part.text || is_record(part) || part.line.is_some())
            })
        };
        let says = |part: &Sentence| match dialect.closing(part) {
            Some(Closing::Names(player)) => Some(player),
            _ => dialect.seeming_winner(part).filter(|_| !is_record(part)),
        };
        let own = [0, 1].map(|side| sides[side].iter().filter(|part| is_own(side, part)).collect::<Vec<_>>());
        let names = |side: usize, player: Player| own[side].iter().any(|part| says(part) == Some(player));
        let contrary = [0, 1].map(|side| !names(side, PLAYERS[side]) && names(side, PLAYERS[1 - side]));
        let Settings { reading, rules, .. } = dialect.settings;
        let implies = |part: &Sentence| keywords::last_mover(reading, &part.words).map(|mover| rules.winner(mover));
        let is_implied = (0..2).any(|side| own[side].iter().any(|part| implies(part) == Some(PLAYERS[side])));
        let right = [0, 1].map(|side| names(side, PLAYERS[side]));
        let differ = own.iter().all(|parts| !parts.is_empty());
        let mut closings = Vec::new();
        for (side, part) in [0, 1].into_iter().flat_map(|side| sides[side].iter().map(move |part| (side, part))) {
            let as_worded = says(part).map_or(Closing::NamesNobody, Closing::Names);
            let closing = match (is_own(side, part), right, contrary) {
                // The same words after either winner are wrong for one of them, if they name anyone.
                (false, ..) if differ => Closing::NamesNobody,
                (false, ..) | (true, _, [true, true]) => as_worded,
                (true, ..) if right[side] && as_worded != Closing::Names(PLAYERS[side]) => Closing::NamesNobody,
                (true, _, [false, false]) if right != [false; 2] || (is_implied && differ) => {
                    Closing::Names(PLAYERS[side])
                }
                (true, ..) if right[side] || !differ => as_worded,
                (true, ..) => Closing::Unclear,
            };
            let is_told_by_text =
                is_own(side, part) && shares(side, &|other| other.words.skeleton == part.words.skeleton);
            closings.push((if is_told_by_text { &part.text } else { &part.words.skeleton }.clone(), closing));
        }
        self.dialect.closings.extend(closings);
    }
}
