//! How one program words the game, and the reading of its replies. `study` fills it in by experiment.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::keywords;
use super::settings::Settings;
use crate::judge::text::words::{self, Words};
use crate::judge::trials::run::Run;
use crate::model::input::Input;
use crate::reference::rules::{Move, Player};
use crate::reference::wording::Line;

/// Of all the replies whose sentences are kept.
const MOST_KNOWN_BYTES: usize = 1 << 17;

/// The sizes shown, by pile.
pub type Board = Vec<Option<i64>>;

/// One sentence of a reply.
#[derive(Clone)]
pub struct Sentence {
    pub text: String,
    pub words: Words,
    /// The lab's own line, if it is one but for slips.
    pub line: Option<Line>,
}

/// One number of one kind of sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub skeleton: String,
    pub at: usize,
}

impl Spot {
    pub fn read(&self, part: &Sentence) -> Option<i64> {
        part.words.numbers.get(self.at).copied().filter(|_| part.words.skeleton == self.skeleton)
    }
}

/// A sentence that shows piles.
#[derive(Debug)]
pub struct BoardRow {
    pub skeleton: String,
    /// Numbers that must be as given, by position.
    pub labels: Vec<(usize, i64)>,
    /// The pile whose size stands at each position.
    pub sizes: Vec<(usize, usize)>,
}

/// What a closing sentence says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Closing {
    Names(Player),
    NamesNobody,
    Unclear,
}

/// What a reply is made of, whatever has been learnt.
struct Sentences {
    parts: Vec<Sentence>,
    question: String,
}

pub struct Dialect<'a> {
    pub settings: &'a Settings,
    /// The skeleton of each of the lab's lines, the longest first.
    lab_lines: Vec<(String, Line)>,
    /// Most replies come again and again. With their total length.
    known: RefCell<(HashMap<String, Rc<Sentences>>, usize)>,
    pub questions: Vec<(String, Line)>,
    /// A question before the game that takes any word, such as the player's name.
    pub aside: Option<String>,
    pub rows: Vec<BoardRow>,
    /// Where the computer says how many it takes, and from which pile.
    pub takes: Vec<Spot>,
    pub taken_from: Vec<Spot>,
    /// Skeletons of the sentences that come with asking for a move.
    pub asking: HashSet<String>,
    /// Skeletons of all sentences of legal play, short of the end.
    pub usual: HashSet<String>,
    /// By text or by skeleton.
    pub closings: HashMap<String, Closing>,
    /// Where each player's wins are shown.
    pub totals: Vec<(Player, Spot)>,
    /// What to type to stop, and to play again.
    pub answers: [Input; 2],
    /// The lab's lines for which the program prints nothing at all.
    pub omits: Vec<Line>,
    /// Its very first move leaves a wrong board, so it plays by piles that the referee cannot know.
    pub miscounts: bool,
}

#[derive(Clone, Default)]
pub struct Seen {
    /// Each with the number of computer moves announced before it.
    pub boards: Vec<(usize, Board)>,
    pub moves: Vec<Move>,
    /// Games won by the computer and by the user.
    pub record: [Option<i64>; 2],
    /// The question at the end, if it is one that the program is known to ask.
    pub asks: Option<Line>,
    /// Sentences that are none of the above, and that legal play has not shown.
    pub novel: Vec<Sentence>,
    /// It holds more than the piles and the usual questions.
    pub remarks: bool,
    /// The skeletons of all but the piles.
    pub shape: String,
}

impl Seen {
    pub fn last_board(&self) -> Option<&Board> {
        self.boards.last().map(|(_, board)| board)
    }
}

pub fn shows(board: &Board, piles: &[i64]) -> bool {
    board.iter().zip(piles).all(|(shown, size)| shown.is_none_or(|shown| shown == *size))
}

impl<'a> Dialect<'a> {
    /// The lab's own wording.
    pub fn new(settings: &'a Settings) -> Self {
        const MARKS: [i64; 2] = [987_001, 987_002];
        let text = |line: Line| settings.wording.get(line).fill(line.slots(), &MARKS);
        // The only pile need not be named, so a slot may have no spot.
        let spot = |line: Line, slot: usize| {
            let Words { skeleton, numbers, .. } = Words::of(&text(line));
            Some(Spot { at: numbers.iter().position(|number| number.abs() == MARKS[slot])?, skeleton })
        };
        let row = |pile: usize| {
            let (label, Spot { skeleton, at }) = (spot(Line::Pile, 0), spot(Line::Pile, 1)?);
            Some(BoardRow {
                skeleton,
                labels: Vec::from_iter(label.map(|label| (label.at, pile as i64))),
                sizes: vec![(at, pile)],
            })
        };
        let mut lab_lines: Vec<_> = Line::fixed().map(|line| (Words::of(&text(line)).skeleton, line)).collect();
        lab_lines.sort_by_key(|(skeleton, _)| std::cmp::Reverse(skeleton.len()));
        let prompts = Line::fixed().filter(|line| line.is_prompt());
        let total = |player: Player| Some((player, spot(Line::Record, player as usize)?));
        Self {
            settings,
            lab_lines,
            known: RefCell::default(),
            questions: prompts.map(|line| (words::question(&text(line)), line)).collect(),
            aside: None,
            rows: (0..settings.rules.piles).filter_map(row).collect(),
            takes: Vec::from_iter(spot(Line::ComputerMove, 0)),
            taken_from: Vec::from_iter(spot(Line::ComputerMove, 1)),
            asking: HashSet::new(),
            usual: HashSet::new(),
            closings: HashMap::new(),
            totals: [Player::Computer, Player::User].into_iter().filter_map(total).collect(),
            answers: [0.into(), 1.into()],
            omits: Vec::new(),
            miscounts: false,
        }
    }

    fn sentences(&self, output: &str) -> Rc<Sentences> {
        let (known, bytes) = &mut *self.known.borrow_mut();
        known.get(output).cloned().unwrap_or_else(|| {
            let sentences = Rc::new(Sentences { parts: self.parts(output), question: words::question(output) });
            if *bytes + output.len() <= MOST_KNOWN_BYTES {
                *bytes += output.len();
                known.insert(output.to_owned(), sentences.clone());
            }
            sentences
        })
    }

    pub fn parts(&self, output: &str) -> Vec<Sentence> {
        let own = |text: &str| Sentence { text: text.trim().to_owned(), words: Words::of(text), line: None };
        let of_line = |line: &str| match (self.as_lab_lines(line), &words::sentences(line, &[])[..]) {
            (Some(parts), _) => parts,
            (None, [] | [_]) => vec![own(line)],
            (None, all) => {
                all.iter().flat_map(|text| self.as_lab_lines(text).unwrap_or_else(|| vec![own(text)])).collect()
            }
        };
        output.lines().filter(|line| !line.trim().is_empty()).flat_map(of_line).collect()
    }

    /// There are several where a line break is missing.
    fn as_lab_lines(&self, text: &str) -> Option<Vec<Sentence>> {
        let whole = Words::of(text);
        let (mut rest, mut numbers, mut parts) = (whole.skeleton.as_str(), whole.numbers.as_slice(), Vec::new());
        while !rest.is_empty() {
            let (skeleton, line) = self.lab_lines.iter().find(|(skeleton, _)| rest.starts_with(skeleton))?;
            let (own, later) = numbers.split_at_checked(skeleton.matches('#').count())?;
            let words = Words { tokens: Vec::new(), skeleton: skeleton.clone(), numbers: own.to_vec() };
            parts.push(Sentence { text: text.trim().to_owned(), words, line: Some(*line) });
            (rest, numbers) = (&rest[skeleton.len()..], later);
        }
        Some(parts)
    }

    /// What the question at the end is known to ask. One prompt for everything tells nothing.
    pub fn asks(&self, output: &str) -> Option<Line> {
        let question = &self.sentences(output).question;
        let mut meanings = self.questions.iter().filter(|(known, _)| known == question).map(|(_, line)| *line);
        let learnt = meanings.next().map(|first| meanings.all(|other| other == first).then_some(first));
        let last_line = || self.as_lab_lines(output.trim_end().lines().last()?)?.pop()?.line;
        learnt.unwrap_or_else(|| last_line().filter(|line| line.is_prompt()))
    }

    pub fn is_lab_question(&self, output: &str) -> bool {
        self.sentences(output).parts.last().and_then(|part| part.line).is_some_and(Line::is_prompt)
    }

    /// Whether the program is asking its aside, and has not just refused the answer.
    pub fn is_aside(&self, run: &Run) -> bool {
        let is_guest = |line: &Input| line.spelling() == keywords::GUEST;
        self.aside.as_ref().zip(run.exchanges.last()).is_some_and(|(aside, last)| {
            last.waiting && *aside == words::question(&last.output) && !last.typed.as_ref().is_some_and(is_guest)
        })
    }

    pub fn read(&self, output: &str, waiting: bool) -> Seen {
        let mut seen = Seen { asks: self.asks(output).filter(|_| waiting), ..Seen::default() };
        let (mut takes, mut piles) = (Vec::new(), Vec::new());
        for part in &self.sentences(output).parts {
            let take = self.takes.iter().find_map(|spot| spot.read(part));
            let pile = self.taken_from.iter().find_map(|spot| spot.read(part));
            takes.extend(take);
            piles.extend(pile);
            if self.read_row(&part.words, takes.len(), &mut seen.boards) {
                continue;
            }
            let skeleton = &part.words.skeleton;
            seen.shape += skeleton;
            let is_asking = matches!(part.line, Some(Line::AskPile | Line::AskCount)) || self.asking.contains(skeleton);
            seen.remarks |= !is_asking;
            for (player, spot) in &self.totals {
                seen.record[*player as usize] = spot.read(part).or(seen.record[*player as usize]);
            }
            if !is_asking && take.or(pile).is_none() && !self.usual.contains(skeleton) {
                seen.novel.push(part.clone());
            }
        }
        let piles =
            piles.into_iter().chain(std::iter::repeat_n(0, takes.len()).filter(|_| self.settings.rules.piles == 1));
        seen.moves = piles.zip(&takes).map(|(pile, take)| Move { pile, take: *take }).collect();
        seen
    }

    fn read_row(&self, words: &Words, moves: usize, boards: &mut Vec<(usize, Board)>) -> bool {
        let fits = |row: &&BoardRow| {
            row.skeleton == words.skeleton && row.labels.iter().all(|(at, label)| words.numbers[*at] == *label)
        };
        let continues = |row: &BoardRow| {
            let is_free = |board: &Board| row.sizes.iter().all(|(_, pile)| board[*pile].is_none());
            boards.last().is_some_and(|(before, board)| *before == moves && is_free(board))
        };
        // Rows that look alike, such as a bare number each, come in the order of the piles.
        let Some(row) = self.rows.iter().filter(fits).min_by_key(|row| !continues(row)) else { return false };
        let mut board = if continues(row) { boards.pop() } else { None }.map(|(_, board)| board).unwrap_or_default();
        board.resize(self.settings.rules.piles, None);
        row.sizes.iter().for_each(|(at, pile)| board[*pile] = Some(words.numbers[*at]));
        boards.push((moves, board));
        true
    }

    /// What a sentence at the end of a game says, if the lab's wording or the study tells.
    pub fn closing(&self, part: &Sentence) -> Option<Closing> {
        match part.line {
            Some(Line::ComputerWins) => Some(Closing::Names(Player::Computer)),
            Some(Line::UserWins) => Some(Closing::Names(Player::User)),
            Some(_) => Some(Closing::NamesNobody),
            None => self.closings.get(&part.text).or_else(|| self.closings.get(&part.words.skeleton)).copied(),
        }
    }

    /// The players that a reply is known to name as the winner.
    pub fn winners(&self, seen: &Seen) -> Vec<Player> {
        let named =
            |part: &Sentence| if let Closing::Names(player) = self.closing(part)? { Some(player) } else { None };
        seen.novel.iter().filter_map(named).collect()
    }

    /// The winner by keywords alone, which can clear a program but never convict it.
    pub fn seeming_winner(&self, part: &Sentence) -> Option<Player> {
        keywords::winner(&self.settings.reading, &part.words)
    }
}
