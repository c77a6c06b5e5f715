//! Reads a reply leniently, to follow the game whatever slips the program makes.
//!
//! A line is read by the lab's wording first, then by what this program printed in legal play,
//! and last by keywords. Where an error message may be present only the first two count, since
//! a message may say anything.

use std::collections::{BTreeSet, HashSet};

use crate::lab::stones::{Line, Settings};
use crate::referee::words::{self, Token, Words};
use crate::reference::rules::{Move, Player};

/// The sizes shown, by pile.
pub type Board = Vec<Option<i64>>;

#[derive(Clone, Debug, Default)]
pub struct Seen {
    /// Each with the number of computer moves announced before it.
    pub boards: Vec<(usize, Board)>,
    pub moves: Vec<Move>,
    /// The moves were read by keywords, so their two numbers may be the other way round.
    pub reworded_moves: bool,
    /// Nor do they say who moves, so they could as well be advice to the user.
    pub unowned_moves: bool,
    pub winners: Vec<Player>,
    /// Games won by the computer and by the user.
    pub record: Option<[i64; 2]>,
    /// The question at the end, if it is one that the program is known to ask.
    pub asks: Option<Line>,
    /// The pile that an [`Line::AskStones`] question names.
    pub asks_pile: Option<i64>,
    /// The replay question was printed, whether or not the program waits for the answer.
    pub asked_again: bool,
    /// It holds a line that legal play has not shown.
    pub novel: bool,
    /// It holds more than the piles and the usual questions.
    pub remarks: bool,
    /// Lines before the question from which nothing could be read.
    pub unread: Vec<Words>,
}

impl Seen {
    pub fn last_board(&self) -> Option<&Board> {
        self.boards.last().map(|(_, board)| board)
    }

    pub fn has_unread_numbers(&self) -> bool {
        self.unread.iter().any(|words| !words.numbers.is_empty())
    }

    fn show(&mut self, pile: i64, stones: i64, piles: usize) {
        let Some(pile) = usize::try_from(pile).ok().filter(|pile| *pile < piles) else { return };
        if self.boards.last().is_none_or(|(moves, board)| board[pile].is_some() || *moves != self.moves.len()) {
            self.boards.push((self.moves.len(), vec![None; piles]));
        }
        if let Some((_, board)) = self.boards.last_mut() {
            board[pile] = Some(stones);
        }
    }
}

pub fn shows(board: &Board, piles: &[i64]) -> bool {
    board.iter().zip(piles).all(|(shown, size)| shown.is_none_or(|shown| shown == *size))
}

struct Pattern {
    line: Line,
    skeleton: String,
    /// Where each of the line's slots stands among its numbers. The only pile need not be named.
    slots: Vec<Option<usize>>,
}

/// One line of a board in the program's own words.
struct BoardLine {
    skeleton: String,
    /// Numbers that must be as given, by position.
    labels: Vec<(usize, i64)>,
    /// Numbers that are the size of a pile, by position.
    sizes: Vec<(usize, i64)>,
}

pub struct Reader<'a> {
    settings: &'a Settings,
    patterns: Vec<Pattern>,
    board_lines: Vec<BoardLine>,
    questions: Vec<(String, Line)>,
    /// Skeletons of all lines printed in legal play.
    usual: HashSet<String>,
    /// Those among them that belong to asking for a move.
    asking: HashSet<String>,
    /// The arguments of each call of `learn`, since most replies are repeats.
    learnt: BTreeSet<(String, Option<Line>, bool)>,
    pub shows_boards: bool,
    pub shows_boards_after_moves: bool,
    /// Whether boards after a move have always been wrong. `None` until one has been judged.
    pub miscounts: Option<bool>,
    pub announces_moves: bool,
    pub shows_records: bool,
    /// The count is asked for in other words than the pile.
    pub asks_count_apart: bool,
}

impl<'a> Reader<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        const MARKS: [i64; 2] = [987_001, 987_002];
        let (mut patterns, mut questions) = (Vec::new(), Vec::new());
        for line in Line::fixed() {
            let text = settings.wording.get(line).fill(line.slots(), &MARKS);
            let Words { skeleton, numbers, .. } = Words::of(&text);
            let place = |mark: &i64| numbers.iter().position(|number| number.abs() == *mark);
            let slots = MARKS.iter().take(line.slots().len()).map(place).collect();
            patterns.push(Pattern { line, skeleton, slots });
            if line.is_prompt() {
                questions.push((words::question(&text), line));
            }
        }
        patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.skeleton.len()));
        let (usual, asking, learnt) = Default::default();
        Self {
            settings,
            patterns,
            board_lines: Vec::new(),
            questions,
            usual,
            asking,
            learnt,
            shows_boards: false,
            shows_boards_after_moves: false,
            miscounts: None,
            announces_moves: false,
            shows_records: false,
            asks_count_apart: false,
        }
    }

    /// `trusting` is for replies to legal input, which hold no error message.
    pub fn read(&self, output: &str, waiting: bool, trusting: bool) -> Seen {
        let mut seen = Seen::default();
        let lines: Vec<&str> = output.lines().filter(|line| !line.trim().is_empty()).collect();
        let mut loose = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let words = Words::of(line);
            let last = index + 1 == lines.len();
            let usual = self.usual.contains(&words.skeleton);
            if self.read_board_line(&words, &mut seen) {
                continue;
            }
            if let Some(parts) = self.split(&words) {
                for (line, values) in parts {
                    seen.remarks |= !matches!(line, Line::Pile | Line::AskPile | Line::AskCount);
                    self.note(line, &values, last && waiting, &mut seen);
                }
                continue;
            }
            seen.novel |= !usual;
            seen.remarks |= !self.asking.contains(&words.skeleton);
            if trusting || usual {
                loose.push((*line, words, last && waiting, seen.boards.len()));
            }
        }
        self.read_by_keywords(&loose, &mut seen);
        if waiting && seen.asks.is_none() {
            let question = words::question(output);
            let mut meanings = self.questions.iter().filter(|(known, _)| *known == question).map(|(_, line)| *line);
            // A program may ask everything with one prompt, which then tells nothing.
            seen.asks = meanings.next().filter(|first| meanings.all(|other| other == *first));
        }
        seen
    }

    /// The lab's lines that make up this one. There are several where a line break is missing.
    fn split(&self, words: &Words) -> Option<Vec<(Line, Vec<i64>)>> {
        let (mut rest, mut numbers, mut parts) = (words.skeleton.as_str(), words.numbers.as_slice(), Vec::new());
        while !rest.is_empty() {
            let pattern = self.patterns.iter().find(|pattern| rest.starts_with(&pattern.skeleton))?;
            let (own, later) = numbers.split_at_checked(pattern.skeleton.matches('#').count())?;
            parts.push((pattern.line, pattern.slots.iter().map(|slot| slot.map_or(0, |at| own[at])).collect()));
            (rest, numbers) = (&rest[pattern.skeleton.len()..], later);
        }
        Some(parts)
    }

    fn note(&self, line: Line, values: &[i64], ends_reply: bool, seen: &mut Seen) {
        seen.asked_again |= line == Line::AskAgain;
        match (line, values) {
            (Line::Pile, &[pile, stones]) => seen.show(pile, stones, self.settings.rules.piles),
            (Line::ComputerMove, &[take, pile]) => seen.moves.push(Move { pile, take }),
            (Line::ComputerWins, _) => seen.winners.push(Player::Computer),
            (Line::UserWins, _) => seen.winners.push(Player::User),
            (Line::Record, &[computer, user]) => seen.record = Some([computer, user]),
            _ if line.is_prompt() && ends_reply => (seen.asks, seen.asks_pile) = (Some(line), values.first().copied()),
            _ => {}
        }
    }

    fn read_board_line(&self, words: &Words, seen: &mut Seen) -> bool {
        let fits = |line: &&BoardLine| {
            line.skeleton == words.skeleton
                && line.labels.iter().all(|(at, label)| words.numbers.get(*at) == Some(label))
        };
        let Some(line) = self.board_lines.iter().find(fits) else { return false };
        for (at, pile) in &line.sizes {
            if let Some(stones) = words.numbers.get(*at) {
                seen.show(*pile, *stones, self.settings.rules.piles);
            }
        }
        true
    }

    /// Each loose line comes with whether it is the question, and the boards shown before it.
    fn read_by_keywords(&self, loose: &[(&str, Words, bool, usize)], seen: &mut Seen) {
        let exact_moves = !seen.moves.is_empty();
        let exact_winner = !seen.winners.is_empty();
        let mut totals = [None; 2];
        for (line, words, question, boards_before) in loose {
            if let Some(play) = self.loose_move(words).filter(|_| !exact_moves && !question) {
                seen.moves.push(play);
                seen.reworded_moves = true;
                seen.unowned_moves |= words.find(&self.settings.reading.computer).is_none();
                seen.boards[*boards_before..].iter_mut().for_each(|(moves, _)| *moves += 1);
                continue;
            }
            let mut sentences = words::sentences(line, &[]);
            if *question {
                // `Again? (1 = yes)` is all question; only what ends in `.` or `!` is a statement.
                sentences.truncate(sentences.iter().take_while(|part| part.ends_with(['.', '!'])).count());
            }
            let mut read = false;
            for sentence in sentences.into_iter().map(Words::of) {
                if !sentence.numbers.is_empty() {
                    read |= self.loose_totals(&sentence, &mut totals);
                } else if let Some(winner) = self.loose_winner(&sentence).filter(|_| !exact_winner) {
                    seen.winners.push(winner);
                    read = true;
                }
            }
            if !read && !question {
                seen.unread.push(words.clone());
            }
        }
        if let (None, [Some(computer), Some(user)]) = (seen.record, totals) {
            seen.record = Some([computer, user]);
        } else if seen.record.is_none() && totals != [None; 2] {
            seen.unread.push(Words::of("0"));
        }
    }

    fn player(&self, token: &Token) -> Option<Player> {
        let reading = &self.settings.reading;
        let computer = token.is_in(&reading.computer).then_some(Player::Computer);
        computer.or_else(|| token.is_in(&reading.user).then_some(Player::User))
    }

    /// The player named last before `at`, or else first after it.
    fn subject(&self, words: &Words, at: usize) -> Option<Player> {
        let (before, after) = words.tokens.split_at(at);
        before.iter().rev().chain(after).find_map(|token| self.player(token))
    }

    fn loose_move(&self, words: &Words) -> Option<Move> {
        let reading = &self.settings.reading;
        let verb = words.find(&reading.take)?;
        if self.subject(words, verb) == Some(Player::User) || words.numbers.len() < 2 {
            return None;
        }
        let after_pile =
            words.tokens.windows(2).position(|pair| pair[0].is_in(&reading.pile) && pair[1].number().is_some());
        let numbers = words.tokens.iter().enumerate().filter_map(|(at, token)| Some((at, token.number()?)));
        let (piles, counts): (Vec<_>, Vec<_>) =
            numbers.partition(|(at, _)| Some(*at) == after_pile.map(|word| word + 1));
        Some(Move { pile: piles.first().or(counts.get(1))?.1, take: counts.first()?.1 })
    }

    fn loose_winner(&self, words: &Words) -> Option<Player> {
        let reading = &self.settings.reading;
        match (words.find(&reading.win), words.find(&reading.lose)) {
            (Some(verb), _) => self.subject(words, verb),
            (None, Some(verb)) => self.subject(words, verb).map(Player::other),
            (None, None) => None,
        }
    }

    /// Gives each number to the player named beside it: `Me: 1, you: 0`, or `1 for me, 0 for you`.
    fn loose_totals(&self, words: &Words, totals: &mut [Option<i64>; 2]) -> bool {
        let reading = &self.settings.reading;
        let telling = |token: &&Token| token.number().is_some() || self.player(token).is_some();
        let mut tokens: Vec<&Token> = words.tokens.iter().collect();
        let mut ends = words.tokens.iter().filter(telling).map(|token| token.number().is_some());
        if (ends.next(), ends.next_back()) == (Some(true), Some(false)) {
            tokens.reverse();
        }
        if words.find(&reading.pile).is_some() || words.find(&reading.take).is_some() {
            return false;
        }
        let (mut owner, mut lost, mut read) = (None, false, false);
        for token in tokens {
            match (self.player(token), token.number(), owner) {
                (Some(player), ..) => (owner, lost) = (Some(player), false),
                (_, Some(number), Some(player)) => {
                    totals[if lost { Player::other(player) } else { player } as usize].get_or_insert(number);
                    read = true;
                }
                _ => lost |= token.is_in(&reading.lose),
            }
        }
        read
    }

    /// Remembers the lines of a reply to legal input that was judged right.
    pub fn learn(&mut self, output: &str, asks: Option<Line>, only_asks: bool) {
        if !self.learnt.insert((output.to_owned(), asks, only_asks)) {
            return;
        }
        for skeleton in output.lines().map(|line| Words::of(line).skeleton) {
            if only_asks {
                self.asking.insert(skeleton.clone());
            }
            self.usual.insert(skeleton);
        }
        if let Some(question) =
            asks.map(|line| (words::question(output), line)).filter(|known| !self.questions.contains(known))
        {
            self.questions.push(question);
        }
    }

    /// Works out how the program words its board, from the first reply of a game whose sizes
    /// differ from each other and from every other number that a program might print.
    pub fn learn_board(&mut self, output: &str, piles: &[i64]) {
        let complete = |board: &Board| board.iter().all(Option::is_some);
        if self.read(output, true, true).boards.iter().any(|(_, board)| complete(board)) {
            return;
        }
        let count = piles.len() as i64;
        let lines: Vec<Words> = output.lines().map(Words::of).filter(|words| !words.numbers.is_empty()).collect();
        // Piles numbered from 0 are read by their numbers, so that a wrong size is seen as one.
        let numbered = |words: &Words| {
            let siblings =
                lines.iter().filter(|other| other.skeleton == words.skeleton).flat_map(|other| &other.numbers);
            words.numbers.len().is_multiple_of(2) && siblings.step_by(2).copied().eq(0..count)
        };
        let by_number = lines.iter().any(numbered);
        for words in &lines {
            let numbers = || words.numbers.iter().copied().enumerate();
            let sizes: Vec<(usize, i64)> = if by_number {
                numbers().step_by(2).filter(|_| numbered(words)).map(|(at, pile)| (at + 1, pile)).collect()
            } else {
                numbers()
                    .filter_map(|(at, number)| Some((at, piles.iter().position(|size| *size == number)? as i64)))
                    .collect()
            };
            let labels = numbers()
                .filter(|(at, number)| (0..=count).contains(number) && sizes.iter().all(|size| size.0 != *at))
                .collect();
            if !sizes.is_empty() {
                self.board_lines.push(BoardLine { skeleton: words.skeleton.clone(), labels, sizes });
            }
        }
        // Lines that look alike, such as a bare number each, cannot be told apart later.
        if !self.read(output, true, true).boards.iter().any(|(_, board)| complete(board)) {
            self.board_lines.clear();
        }
    }
}
