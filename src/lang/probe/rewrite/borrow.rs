//! Lines a right program's routine up with the student's, and lists what differs.

use std::ops::Range;

use super::outline::{Block, Family, Routine, Statement};
use super::{Change, renaming};
use crate::lang::syntax::tree;

/// The changes that would turn the student's statements into the other program's.
#[derive(Clone, Default)]
pub struct Differences {
    pub changes: Vec<Change>,
    /// In words. It also counts what cannot be written as a change.
    pub distance: usize,
}

pub struct Comparison<'a> {
    own: &'a Routine,
    own_words: Vec<&'a str>,
    theirs: &'a Routine,
    their_words: Vec<String>,
}

impl<'a> Comparison<'a> {
    pub fn new(own: &'a Routine, theirs: &'a Routine) -> Self {
        Self { own, own_words: own.spellings(), theirs, their_words: renaming::in_own_names(theirs, own) }
    }

    pub fn differences(&self) -> Differences {
        let (own, theirs) = (&self.own.body, &self.theirs.body);
        let mut changes = Vec::new();
        self.list(own, theirs, &mut changes);
        Differences { changes, distance: self.table(own, theirs)[0][0] }
    }

    /// Each of their strings with a blank to fill in, in place of each such string of the student's.
    pub fn formats(&self) -> Vec<Change> {
        let blanks = |word: &str| if word.starts_with('"') { word.matches('%').count() } else { 0 };
        let mut changes = Vec::new();
        for (word, own) in self.own.words.iter().zip(&self.own_words).filter(|(_, own)| blanks(own) > 0) {
            let theirs = self.their_words.iter().filter(|theirs| blanks(theirs) == blanks(own) && theirs != own);
            changes.extend(theirs.map(|it| Change {
                splices: vec![(word.bytes.clone(), it.clone())],
                statements: 1,
                words: 1,
            }));
        }
        changes
    }

    /// An opening test that answers an edge case at once fits into a routine of any shape.
    pub fn guard(&self) -> Option<Change> {
        let first = self.theirs.body.statements.first()?;
        let words = &self.their_words[self.theirs.words_in(&first.bytes)];
        let is_guard = first.size == 2 && words.first()? == "if" && words.iter().any(|word| word == "return");
        self.insertion(&self.own.body, 0, first).filter(|_| is_guard)
    }

    fn head_distance(&self, own: &Statement, theirs: &Statement) -> usize {
        let own_words = self.own_words[self.own.words_in(&own.head)].to_vec();
        let their_words =
            Vec::from_iter(self.their_words[self.theirs.words_in(&theirs.head)].iter().map(String::as_str));
        strsim::generic_levenshtein(&own_words, &their_words)
    }

    /// `None` if the one cannot become the other.
    fn distance(&self, own: &Statement, theirs: &Statement) -> Option<usize> {
        (own.family == theirs.family)
            .then(|| self.head_distance(own, theirs) + self.table(&own.block, &theirs.block)[0][0])
    }

    /// The distance between the rests of two blocks, from each pair of places.
    fn table(&self, own: &Block, theirs: &Block) -> Vec<Vec<usize>> {
        let (rows, columns) = (own.statements.len(), theirs.statements.len());
        let mut table = vec![vec![0; columns + 1]; rows + 1];
        for row in (0..=rows).rev() {
            for column in (0..=columns).rev() {
                let (mine, other) = (own.statements.get(row), theirs.statements.get(column));
                let paired = mine.zip(other).and_then(|(a, b)| Some(self.distance(a, b)? + table[row + 1][column + 1]));
                let left_out = mine.map(|it| self.own.words_in(&it.bytes).len() + table[row + 1][column]);
                let added = other.map(|it| self.theirs.words_in(&it.bytes).len() + table[row][column + 1]);
                table[row][column] = [paired, left_out, added].into_iter().flatten().min().unwrap_or(0);
            }
        }
        table
    }

    /// In the order of the source.
    fn list(&self, own: &Block, theirs: &Block, changes: &mut Vec<Change>) {
        let (table, mut row, mut column) = (self.table(own, theirs), 0, 0);
        loop {
            let (mine, other, rest) = (own.statements.get(row), theirs.statements.get(column), table[row][column]);
            let is_pair = |&(a, b): &(&Statement, &Statement)| {
                self.distance(a, b).is_some_and(|it| it + table[row + 1][column + 1] == rest)
            };
            let is_spare = |it: &&Statement| self.own.words_in(&it.bytes).len() + table[row + 1][column] == rest;
            if let Some((mine, other)) = mine.zip(other).filter(is_pair) {
                changes.extend(self.replacement(mine, other));
                self.list(&mine.block, &other.block, changes);
                (row, column) = (row + 1, column + 1);
            } else if let Some(mine) = mine.filter(is_spare) {
                changes.extend(own.has_room.then(|| Change::without(self.own, mine)));
                row += 1;
            } else if let Some(other) = other {
                changes.extend(self.insertion(own, row, other));
                column += 1;
            } else {
                return;
            }
        }
    }

    /// Part of one of their statements, in the student's names, with no comments and no indentation.
    fn code(&self, statement: &Statement, bytes: &Range<usize>) -> String {
        let renamed =
            self.theirs.words_in(bytes).map(|at| (self.theirs.words[at].bytes.clone(), self.their_words[at].clone()));
        let comments = self.theirs.comments.iter().filter(|it| bytes.start <= it.start && it.end <= bytes.end);
        let splices = renamed.chain(comments.map(|comment| (comment.clone(), String::new())));
        let mut splices = Vec::from_iter(splices.map(|(it, new)| (it.start - bytes.start..it.end - bytes.start, new)));
        splices.sort_by_key(|(bytes, _)| bytes.start);
        let code = tree::replaced(self.theirs.text(bytes), splices);
        self.theirs.unindented(statement, &code)
    }

    fn replacement(&self, own: &Statement, theirs: &Statement) -> Option<Change> {
        let words = Some(self.head_distance(own, theirs)).filter(|words| *words > 0)?;
        let code = self.code(theirs, &theirs.head).replace('\n', &format!("\n{}", self.own.indentation(own)));
        let statements = (own.size - own.block.size()).max(theirs.size - theirs.block.size());
        Some(Change { splices: vec![(own.head.clone(), code)], statements, words })
    }

    fn insertion(&self, block: &Block, at: usize, theirs: &Statement) -> Option<Change> {
        // A whole new loop would do the work beside the student's code, and not mend it.
        let is_loop = |statement: &Statement| statement.family == Family::Loop;
        let has_loop = is_loop(theirs) || theirs.block.blocks().iter().flat_map(|it| &it.statements).any(is_loop);
        let splice = self.own.insertion(block, at, &self.code(theirs, &theirs.bytes)).filter(|_| !has_loop)?;
        Some(Change {
            splices: vec![splice],
            statements: theirs.size,
            words: self.theirs.words_in(&theirs.bytes).len(),
        })
    }
}
