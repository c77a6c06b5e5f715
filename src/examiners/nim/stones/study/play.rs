//! Learns the questions, the board and the computer's announcement from piles that are far apart in size.

use std::collections::HashSet;

use anyhow::Result;

use super::{Probe, Study};
use crate::base::text;
use crate::examiners::nim::stones::dialect::{Board, BoardRow, Seen, Sentence, Spot, shows};
use crate::examiners::nim::stones::{check, code, keywords};
use crate::judge::text::words;
use crate::judge::trials::run::Fault;
use crate::model::finding::Finding;
use crate::reference::rules::{Move, Rules};
use crate::reference::wording::Line;

/// A 1 is a legal pile and a legal count, so ones are legal play in whatever order they are asked for.
const ONES: usize = 6;

/// Sizes that stay apart for a round, and above every other number that a game prints.
pub fn distinct_piles(rules: &Rules) -> Vec<i64> {
    (0..rules.piles as i64).map(|pile| (rules.max_take + 3) * (pile + 2)).collect()
}

/// A computer's move that the boards show, and the sentences around it.
struct SeenMove {
    answer: Move,
    parts: Vec<Sentence>,
}

impl Study<'_, '_> {
    pub(super) fn learn_play(&mut self) -> Result<()> {
        let rules = self.dialect.settings.rules;
        let (sizes, first) = (distinct_piles(&rules), rules.piles);
        let one = Move { pile: i64::from(rules.piles > 1), take: 1 };
        let lines = || sizes.iter().copied().chain([one.pile, one.take].repeat(ONES / 2));
        let mut probe = self.probe(lines())?;
        if !self.begins_game(&probe, &sizes) && probe.after(0).is_some_and(|output| self.dialect.asks(output).is_none())
        {
            self.dialect.aside = probe.question(0);
            let named = self.probe(lines())?;
            if self.begins_game(&named, &sizes) { probe = named } else { self.dialect.aside = None }
        }
        for output in (first..first + 3).filter_map(|lines| probe.after(lines)) {
            if !self.dialect.read(output, true).boards.iter().any(|(_, board)| is_whole(board)) {
                let rows = self.rows(output, &sizes);
                // `Piles: 0, 1` must not be read as the lab's `Pile 0: 1`.
                self.dialect.rows.retain(|known| rows.iter().all(|row| row.skeleton != known.skeleton));
                self.dialect.rows.extend(rows);
            }
        }
        self.obstacle = self.find_obstacle(&probe)?;
        let asked = (0..first).map(|_| Line::AskStones).chain([Line::AskPile, Line::AskCount]);
        for (lines, line) in asked.enumerate() {
            let unknown = probe.after(lines).is_some_and(|output| !self.dialect.is_lab_question(output));
            self.dialect.questions.extend(probe.question(lines).filter(|_| unknown).map(|question| (question, line)));
        }
        self.dialect.asking = self.skeletons(&probe, [first, first + 1]);
        self.learn_announcement(&probe, &sizes, one)?;

        let seen = |lines: usize| probe.after(lines).map(|output| self.dialect.read(output, true)).unwrap_or_default();
        let (before, after) = (seen(first), seen(first + 2));
        let left = after.moves.iter().fold(one.apply(&sizes), |piles, answer| answer.apply(&piles));
        let is_off = |board: &Board| !after.moves.is_empty() && !shows(board, &left);
        // A reply that shows no move may be a refusal, whose words must not pass for usual ones.
        let has_moved =
            |seen: &Seen| !seen.moves.is_empty() || seen.last_board().is_some_and(|_| seen.boards != before.boards);
        let is_blind = before.boards.is_empty() && after.boards.is_empty();
        let played = (first + 2..=first + ONES).step_by(2).filter(|lines| is_blind || has_moved(&seen(*lines)));
        let played: Vec<usize> = played.filter(|lines| probe.question(*lines) == probe.question(first + 2)).collect();
        self.dialect.miscounts = after.last_board().is_some_and(is_off);
        let says_numbers = |seen: &Seen| seen.novel.iter().any(|part| !part.words.numbers.is_empty());
        // With neither to go by, a legal move could not be told from a refused one.
        if is_blind && after.moves.is_empty() && says_numbers(&after) {
            let question =
                "The grader can read neither the program's board nor the computer's move. Does it play by the rules?";
            self.obstacle.get_or_insert_with(|| Finding::fault(code::UNREADABLE, question));
        }
        self.dialect.omits.extend((is_blind && !says_numbers(&before)).then_some(Line::Pile));
        self.dialect.omits.extend((after.moves.is_empty() && !says_numbers(&after)).then_some(Line::ComputerMove));
        if !played.is_empty() && probe.waits_after(first + 4) {
            self.dialect.usual.extend(self.skeletons(&probe, played));
            self.dialect.questions.extend(
                probe.question(first + 2).filter(|_| after.asks.is_none()).map(|question| (question, Line::AskPile)),
            );
        }
        Ok(())
    }

    fn skeletons(&self, probe: &Probe, replies: impl IntoIterator<Item = usize>) -> HashSet<String> {
        let parts =
            replies.into_iter().filter_map(|lines| probe.after(lines)).flat_map(|text| self.dialect.parts(text));
        parts.map(|part| part.words.skeleton).collect()
    }

    fn begins_game(&self, probe: &Probe, sizes: &[i64]) -> bool {
        let begins =
            |output: &str| self.dialect.asks(output) == Some(Line::AskPile) || !self.rows(output, sizes).is_empty();
        probe.after(sizes.len()).is_some_and(begins)
    }

    /// The last sentences of a reply that between them show each pile once, within a round of `sizes`.
    fn rows(&self, output: &str, sizes: &[i64]) -> Vec<BoardRow> {
        let round = self.dialect.settings.rules.max_take + 1;
        let pile_of = |number: i64| sizes.iter().position(|size| (size - round..=*size).contains(&number));
        let (mut rows, mut shown) = (Vec::new(), Vec::new());
        for Sentence { words, .. } in self.dialect.parts(output).into_iter().rev() {
            let numbers = || words.numbers.iter().copied().enumerate();
            let sizes_here: Vec<(usize, usize)> =
                numbers().filter_map(|(at, number)| Some((at, pile_of(number)?))).collect();
            let labels = numbers().filter(|(_, number)| (0..=sizes.len() as i64).contains(number)).collect();
            if sizes_here.is_empty() || shown.len() == sizes.len() {
                continue;
            }
            shown.extend(sizes_here.iter().map(|(_, pile)| *pile));
            rows.insert(0, BoardRow { skeleton: words.skeleton, labels, sizes: sizes_here });
        }
        // Piles numbered from 0 are read by their numbers, so that a wrong size is seen as one.
        let numbered =
            |row: &BoardRow| row.labels.iter().map(|(at, pile)| (at + 1, *pile as usize)).collect::<Vec<_>>();
        let by_number: Vec<(usize, usize)> = rows.iter().flat_map(numbered).collect();
        let positions = rows.iter().flat_map(|row| &row.sizes).map(|(at, _)| *at);
        if by_number.iter().map(|(_, pile)| *pile).eq(0..sizes.len())
            && by_number.iter().map(|(at, _)| *at).eq(positions)
        {
            rows.iter_mut().for_each(|row| row.sizes = numbered(row));
            return rows;
        }
        shown.sort_unstable();
        if shown.into_iter().eq(0..sizes.len()) { rows } else { Vec::new() }
    }

    /// Looks for a dialogue that is not the handout's, in which any verdict would rest on a guess.
    fn find_obstacle(&mut self, probe: &Probe) -> Result<Option<Finding>> {
        let rules = self.dialect.settings.rules;
        let first = rules.piles;
        let is_lab =
            |lines: usize, line: Line| probe.after(lines).is_some_and(|text| self.dialect.asks(text) == Some(line));
        let asked: Vec<String> = (first..=first + ONES).map_while(|lines| probe.question(lines)).collect();
        let length = |lines: usize| probe.after(first + lines).map_or(0, |output| output.trim().lines().count());
        let names_pile =
            |lines: usize| words::Words::of(words::last_sentence(probe.after(lines)?)).numbers.first().copied();
        let odd = match &asked[..] {
            _ if first > 1 && (names_pile(0), names_pile(first - 1)) == (Some(first as i64 - 1), Some(0)) => Some(0),
            [..] if is_lab(first, Line::AskCount) || is_lab(first, Line::AskStones) => Some(first),
            [a, b, c, d, e, ..] if a == d && b == e && a != b && a != c => Some(first + 2),
            _ if is_lab(first, Line::AskPile) => None,
            [_, later @ ..]
                if later.len() == ONES
                    && (1..=ONES).all(|lines| probe.after(first + lines) == probe.after(first + 1)) =>
            {
                Some(first)
            }
            [a, b, later @ ..]
                if later.len() > 3 && !later.contains(a) && (!later.contains(b) || length(2) < length(3)) =>
            {
                Some(first)
            }
            [..] if !is_lab(first + 1, Line::AskCount) && self.asks_count_first()? => Some(first),
            _ => None,
        };
        Ok(odd.map(|lines| {
            let question = probe.after(lines).and_then(|output| output.trim().lines().last()).unwrap_or("").trim();
            let message = format!(
                "The program asks `{}` where the handout has another question, so the grader cannot play it. Does it play by the rules?",
                text::shorten(question, 80)
            );
            let finding = Finding::fault(code::UNREADABLE, message).with_site(check::BOARD);
            probe.run.present(&Fault { finding, check: None, at: probe.replies[lines], consequence_of: None })
        }))
    }

    fn asks_count_first(&mut self) -> Result<bool> {
        let sizes = distinct_piles(&self.dialect.settings.rules);
        let mut is_played = |typed: [i64; 2]| {
            let probe = self.probe(sizes.iter().copied().chain(typed))?;
            let seen = self.dialect.read(probe.after(sizes.len() + 2).unwrap_or(""), true);
            anyhow::Ok(seen.last_board().is_some_and(|board| board[0].is_some_and(|size| size < sizes[0])))
        };
        Ok(!is_played([0, 1])? && is_played([1, 0])?)
    }

    fn learn_announcement(&mut self, opening: &Probe, sizes: &[i64], one: Move) -> Result<()> {
        let Some(reply) = opening.after(sizes.len() + 2).filter(|text| self.dialect.read(text, true).moves.is_empty())
        else {
            return Ok(());
        };
        let mut samples = self.samples(opening, &[one; ONES / 2]);
        // With stones in one pile only, the computer has to name that pile.
        for pile in 0..sizes.len().min(2) {
            let takes =
                [3, 2, 1].map(|take| Move { pile: pile as i64, take: take.min(self.dialect.settings.rules.max_take) });
            let piles = (0..sizes.len()).map(|other| if other == pile { sizes[other] + 6 } else { 0 });
            let probe = self.probe(piles.chain(takes.iter().flat_map(|play| [play.pile, play.take])))?;
            samples.extend(self.samples(&probe, &takes));
        }
        let reading = &self.dialect.settings.reading;
        let holds = |spot: &Spot, value: fn(Move) -> i64| {
            samples.iter().all(|sample| sample.parts.iter().any(|part| spot.read(part) == Some(value(sample.answer))))
        };
        let parts = self.dialect.read(reply, true).novel;
        let spots = |part: &Sentence| {
            let skeleton = part.words.skeleton.clone();
            (0..part.words.numbers.len()).map(move |at| Spot { skeleton: skeleton.clone(), at })
        };
        let proven = |value: fn(Move) -> i64, beside: Option<&Spot>| {
            let fitting = parts.iter().flat_map(spots).filter(|spot| !samples.is_empty() && holds(spot, value));
            fitting
                .filter(|spot| Some(spot) != beside)
                .max_by_key(|spot| beside.map(|other| other.skeleton == spot.skeleton))
        };
        // A sentence that says which number is the pile is taken at its word, if the boards bear out either number.
        let worded = |part: &Sentence| {
            let at =
                keywords::pile(reading, &part.words).filter(|_| keywords::is_computers_move(reading, &part.words))?;
            let [pile, take] = [at, usize::from(at == 0)].map(|at| spots(part).nth(at));
            let (pile, take) = pile.zip(take)?;
            (holds(&take, |play| play.take) || holds(&pile, |play| play.take)).then_some((take, Some(pile)))
        };
        let pile = proven(|play| play.pile, None);
        let take = proven(|play| play.take, pile.as_ref()).filter(|_| pile.is_some() || sizes.len() == 1);
        let is_worded = |take: &Spot| parts.iter().find(|part| take.read(part).is_some()).and_then(worded);
        let found = match take {
            Some(take) => is_worded(&take).filter(|(_, named)| named.as_ref() == Some(&take)).or(Some((take, pile))),
            None => parts.iter().rev().find_map(worded),
        };
        self.dialect.usual.extend(samples.into_iter().flat_map(|sample| sample.parts).map(|part| part.words.skeleton));
        if let Some((take, pile)) = found {
            self.dialect.takes.push(take);
            self.dialect.taken_from.extend(pile);
        }
        Ok(())
    }

    fn samples(&self, probe: &Probe, plays: &[Move]) -> Vec<SeenMove> {
        let first = self.dialect.settings.rules.piles;
        let seen = |turn: usize| Some(self.dialect.read(probe.after(first + 2 * turn)?, true));
        let board = |turn: usize| seen(turn)?.last_board()?.iter().copied().collect::<Option<Vec<i64>>>();
        let sample = |(turn, play): (usize, &Move)| {
            let changes = (0..).zip(play.apply(&board(turn)?)).zip(board(turn + 1)?);
            let answers = changes.map(|((pile, before), after)| Move { pile, take: before - after });
            let [answer] = answers.filter(|answer| answer.take != 0).collect::<Vec<_>>()[..] else { return None };
            let goes_on = probe.question(first + 2 * turn + 2) == probe.question(first + 2)
                && board(turn + 1)?.iter().any(|size| *size > 0);
            (answer.take > 0 && goes_on).then_some(SeenMove { answer, parts: seen(turn + 1)?.novel })
        };
        plays.iter().enumerate().filter_map(sample).collect()
    }
}

fn is_whole(board: &Board) -> bool {
    board.iter().all(Option::is_some)
}
