//! Misspelt names and keywords.

use std::collections::BTreeSet;

use super::{Mend, Stumble};
use crate::lang::syntax::tokens::SourceToken;

/// The one name among `known` that `word` is a misspelling of.
pub fn meant<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // `side1` is no misspelling of `side2`, nor `sideA` of `sideB`.
    let tag = |name: &str| -> String {
        let last = name.chars().last().filter(|last| last.is_uppercase() && name.contains(char::is_lowercase));
        name.chars().filter(char::is_ascii_digit).chain(last).collect()
    };
    let most = match word.chars().count() {
        0..=3 => 0,
        4..=7 => 1,
        _ => 2,
    };
    let distance = |name: &str| {
        let distance = strsim::osa_distance(&word.to_lowercase(), &name.to_lowercase());
        (name != word && distance <= most && (distance == 0 || tag(name) == tag(word))).then_some(distance)
    };
    let mut near: Vec<(usize, &str)> = known.into_iter().filter_map(|name| Some((distance(name)?, name))).collect();
    near.sort_unstable();
    near.dedup();
    let &(least, name) = near.first()?;
    near.get(1).is_none_or(|(next, _)| *next > least).then_some(name)
}

impl Stumble<'_> {
    /// For a name that the compiler does not know. `library` has the language's usual names, with spaces between them.
    pub fn respell(&self, name: &str, library: &str) -> Option<Mend> {
        let language = self.program.language;
        let own = self
            .program
            .sources
            .iter()
            .flat_map(|file| language.syntax().tokens(&file.text))
            .filter_map(|it| it.word());
        let known: BTreeSet<&str> = own.chain(library.split_whitespace()).collect();
        self.rename(name, meant(name, known)?)
    }

    /// Wherever the compiler stumbles over it, since the same word may be right elsewhere.
    pub fn rename(&self, name: &str, meant: &str) -> Option<Mend> {
        let places = || self.errors.iter().filter(|error| error.message.contains(name)).map(|error| &error.place);
        let is_named = |line: usize| {
            line == self.line || places().flatten().any(|place| place.line == line && place.file == self.file.path)
        };
        // A C compiler reports each name only once, and its linker gives no lines.
        let is_everywhere = !self.program.language.has_classes();
        self.rewrite(name, meant, self.uses(name).filter(|at| is_everywhere || is_named(self.line_of(*at))))
    }

    /// The byte at which each use of a word starts.
    fn uses(&self, word: &str) -> impl Iterator<Item = usize> {
        self.tokens.iter().filter(move |(_, token)| *token == SourceToken::Word(word)).map(|(at, _)| *at)
    }

    fn rewrite(&self, word: &str, meant: &str, uses: impl Iterator<Item = usize>) -> Option<Mend> {
        let splices = uses.map(|at| (at..at + word.len(), meant.to_owned())).collect();
        self.replace_all(splices, &format!("Write `{meant}` in place of `{word}`"))
    }

    /// For a keyword with a capital or a slip of the finger, on the error's line or at the start of the one before.
    pub fn keywords(&self, keywords: &str) -> Vec<Mend> {
        let earlier = self.line_before().and_then(|line| self.tokens_of(line).first());
        let words = self.tokens_of(self.line).iter().chain(earlier).filter_map(|(_, token)| token.word());
        let mend = |word: &str| {
            let meant = meant(word, keywords.split_whitespace())?;
            // A word that is near a keyword and comes again is more likely a name.
            let is_slip = word.eq_ignore_ascii_case(meant) || self.uses(word).count() == 1;
            self.rewrite(word, meant, self.uses(word)).filter(|_| is_slip)
        };
        words.filter(|word| !keywords.split_whitespace().any(|keyword| keyword == *word)).filter_map(mend).collect()
    }
}
