//! Reads one reply of the Procedure: the board, whose turn it is, and who has won.

use std::collections::HashSet;

use super::picture::Drawing;
use crate::lab::matches::Settings;
use crate::referee::words::{self, Token, Words};

pub struct Screen {
    pub board: Option<Vec<i64>>,
    /// What the player to move is called: last in the reply, and in the board's own line.
    pub player: Vec<Token>,
    /// The skeleton of the question at the end.
    pub question: String,
    /// It holds a line that valid moves have not brought.
    pub novel: bool,
    pub winner: Winner,
}

#[derive(PartialEq)]
pub enum Winner {
    Named(Token),
    Loser(Token),
    /// It speaks of winning, but of no player.
    Nameless,
    /// It speaks of a player, but not of winning.
    Perhaps(Token),
    None,
}

/// What has been learnt of how this program talks.
pub struct Habits<'a> {
    pub settings: &'a Settings,
    pub drawing: Drawing,
    pub rows: Option<String>,
    pub usual: HashSet<String>,
    pub pile_question: Option<String>,
    pub count_question: Option<String>,
    /// Words that name a player wherever they stand.
    pub names: Vec<Token>,
}

impl<'a> Habits<'a> {
    pub fn new(settings: &'a Settings, drawing: Drawing) -> Self {
        let is_name = |token: &Token| token.number().is_none() && !token.is_in(&settings.reading.labels);
        let names = drawing.players.iter().flatten().map(|(_, token)| token.clone()).filter(is_name).collect();
        Self { settings, drawing, rows: None, usual: HashSet::new(), pile_question: None, count_question: None, names }
    }

    fn in_drawing(&self, line: &str) -> Option<Token> {
        self.drawing
            .players
            .iter()
            .flatten()
            .find(|(own, _)| line.trim_start().starts_with(own))
            .map(|(_, token)| token.clone())
    }

    fn mentions(&self, text: &str) -> Vec<Token> {
        let (tokens, reading) = (Words::of(text).tokens, &self.settings.reading);
        let is_label = |token: &Token| token.number().is_some() || token.is_in(&reading.labels);
        let after = |at: usize, word: &dyn Fn(&Token) -> bool| at > 0 && word(&tokens[at - 1]);
        let named = |at: &usize| {
            let direct = after(*at, &|word| word.is_in(&reading.player));
            let linked = after(*at, &|word| *word == Token::Word("is".to_owned()))
                && after(at - 1, &|word| word.is_in(&reading.player));
            self.names.contains(&tokens[*at])
                || (is_label(&tokens[*at]) && direct)
                || (tokens[*at].number().is_some() && linked)
        };
        (0..tokens.len()).filter(named).map(|at| tokens[at].clone()).collect()
    }

    pub fn read(&mut self, output: &str) -> Screen {
        let (board, lines) = self.drawing.read(output, &mut self.rows);
        let mention = |line: &&str| self.mentions(line).pop().or_else(|| self.in_drawing(line));
        // Counting turns is not naming a player.
        let plausible = |token: &Token| token.number().is_none_or(|number| (0..=2).contains(&number));
        let counts_turns =
            |line: &&&str| self.in_drawing(line).is_none() && matches!(Words::of(line).skeleton.as_str(), "turn#");
        let last = lines.iter().rev().filter(|line| !counts_turns(line)).filter_map(mention).find(plausible);
        let drawn = lines.iter().rev().find_map(|line| self.in_drawing(line));
        let novel =
            lines.iter().any(|line| !self.usual.contains(&Words::of(line).skeleton) && self.in_drawing(line).is_none());
        let winner = self.winner(&lines, drawn.as_ref());
        Screen {
            board,
            player: drawn.into_iter().chain(last).collect(),
            question: words::question(output),
            novel,
            winner,
        }
    }

    fn winner(&self, lines: &[&str], drawn: Option<&Token>) -> Winner {
        let reading = &self.settings.reading;
        let said: Vec<&str> =
            lines.iter().copied().filter(|line| !self.usual.contains(&Words::of(line).skeleton)).collect();
        let said: Vec<&str> = said
            .into_iter()
            .filter(|line| self.drawing.players.iter().flatten().all(|(own, _)| line.trim() != own))
            .collect();
        let about = |verbs: &[String]| {
            let clauses = said
                .iter()
                .flat_map(|line| words::sentences(line, &[',', ';']))
                .filter(|clause| Words::of(clause).find(verbs).is_some());
            let named = clauses.clone().find_map(|clause| self.mentions(clause).into_iter().next());
            let numbered = || {
                clauses
                    .clone()
                    .find_map(|clause| Words::of(clause).numbers.into_iter().find(|number| (0..=2).contains(number)))
                    .map(Token::Number)
            };
            (clauses.clone().next().is_some(), named.or_else(numbered))
        };
        let ((wins, winner), (_, loser)) = (about(&reading.win), about(&reading.lose));
        let anyone = said.iter().rev().find_map(|line| self.mentions(line).pop());
        match (winner, loser, anyone) {
            (Some(winner), ..) => Winner::Named(winner),
            (_, Some(loser), _) => Winner::Loser(loser),
            // "You won!" speaks to whoever was named last.
            (.., anyone) if wins => anyone.or(drawn.cloned()).map_or(Winner::Nameless, Winner::Named),
            (.., anyone) => anyone.map_or(Winner::None, Winner::Perhaps),
        }
    }

    pub fn learn(&mut self, output: &str) {
        self.usual.extend(output.lines().map(|line| Words::of(line).skeleton));
    }
}
