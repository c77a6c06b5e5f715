//! Reads one reply of the Procedure: the board, whose turn it is, and who has won.

use std::collections::HashSet;

use super::picture::{self, Drawing};
use crate::lab::matches::Settings;
use crate::referee::words::{self, Token, Words};

pub struct Screen {
    pub board: Option<Vec<i64>>,
    /// What the player to move is called: last in the reply, and in the board's own line.
    pub player: Vec<Token>,
    /// The number of a player to move who does not exist.
    pub stranger: Option<i64>,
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
        Self {
            settings,
            drawing,
            rows: None,
            usual: HashSet::new(),
            pile_question: None,
            count_question: None,
            names: Vec::new(),
        }
    }

    fn in_drawing(&self, line: &str) -> Option<Token> {
        Some(self.drawing.players.as_ref()?.read(line)?.0)
    }

    /// A line without its numbers and players' names, so that it is the same for both players.
    fn shape(&self, text: &str) -> String {
        let kept = picture::tokens(text)
            .into_iter()
            .filter(|token| !self.names.contains(token) && !token.is_in(&self.settings.reading.labels));
        kept.map(|token| if let Token::Word(word) = token { word.replace('s', "") } else { "#".to_owned() }).collect()
    }

    fn mentions(&self, text: &str) -> Vec<Token> {
        let (tokens, reading) = (picture::tokens(text), &self.settings.reading);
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
        let output = &picture::unjoin(output);
        let (board, lines) = self.drawing.read(output, &mut self.rows);
        for name in lines
            .iter()
            .filter_map(|line| self.drawing.players.as_ref()?.read(line))
            .filter(|(_, whole)| *whole)
            .map(|(name, _)| name)
            .collect::<Vec<_>>()
        {
            if name.number().is_none() && !name.is_in(&self.settings.reading.labels) && !self.names.contains(&name) {
                self.names.push(name);
            }
        }
        let mention = |line: &&str| match self.drawing.players.as_ref().and_then(|own| own.read(line)) {
            Some((name, true)) => Some(name),
            drawn => self.mentions(line).pop().or(drawn.map(|(name, _)| name)),
        };
        // Counting turns is not naming a player.
        let counts_turns =
            |line: &&&str| self.in_drawing(line).is_none() && matches!(Words::of(line).skeleton.as_str(), "turn#");
        let last = lines.iter().rev().filter(|line| !counts_turns(line)).find_map(mention);
        let drawn = lines.iter().rev().find_map(|line| self.in_drawing(line));
        let novel = lines.iter().any(|line| !self.usual.contains(&self.shape(line)) && self.in_drawing(line).is_none());
        let winner = self.winner(&lines, drawn.as_ref());
        let stranger = self.drawing.players.as_ref().and_then(|own| {
            let mut names = lines.iter().filter_map(|line| own.read(line)).map(|(name, _)| name);
            names.clone().next().filter(|_| names.all(|name| own.is_stranger(&name)))?.number()
        });
        Screen {
            board,
            stranger,
            player: drawn.into_iter().chain(last).collect(),
            question: self.shape(words::last_sentence(output)),
            novel,
            winner,
        }
    }

    fn winner(&self, lines: &[&str], drawn: Option<&Token>) -> Winner {
        let reading = &self.settings.reading;
        let said: Vec<&str> = lines.iter().copied().filter(|line| !self.usual.contains(&self.shape(line))).collect();
        let said: Vec<&str> = said
            .into_iter()
            .filter(|line| {
                !self.drawing.players.as_ref().and_then(|own| own.read(line)).is_some_and(|(_, whole)| whole)
            })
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
        let shapes: Vec<String> = picture::unjoin(output).lines().map(|line| self.shape(line)).collect();
        self.usual.extend(shapes);
    }
}
