//! The texts that a regular expression describes: it makes them, and tells them from others.

use std::collections::BTreeSet;

use fastrand::Rng;
use regex_syntax::ast::{self, Ast, ClassPerlKind, ClassSet, ClassSetItem, RepetitionKind, RepetitionRange};

/// How often `*` and `+` repeat at most.
const OPEN_REPEATS: usize = 8;
const MOST_REPEATS: usize = 1000;
const PRINTABLE: std::ops::RangeInclusive<char> = ' '..='~';
const LIST_THEM: &str = "list the characters that are allowed, as in `[a-z]`";

#[derive(Clone, Debug)]
pub enum Pattern {
    OneOf(Vec<char>),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    Repeat(Box<Pattern>, usize, usize),
}

/// A count that favours both ends, and otherwise grows with `scale`, from 0 to 1.
pub fn count(least: usize, most: usize, scale: f64, rng: &mut Rng) -> usize {
    match rng.usize(..12) {
        0 => least,
        1 if scale > 0.5 => most,
        _ => rng.usize(least..=most.min(least + 3 + ((most - least) as f64 * scale * scale) as usize)),
    }
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, String> {
        let tree = ast::parse::Parser::new().parse(&with_plain_classes(text));
        either(&tree.map_err(|error| format!("there is a mistake: {}", error.kind()))?)
    }

    /// Stops repeating, where it may, once `text` is `longest` bytes long.
    pub fn draw(&self, text: &mut String, longest: usize, scale: f64, rng: &mut Rng) {
        match self {
            Self::OneOf(letters) => text.extend(rng.choice(letters)),
            Self::Sequence(parts) => parts.iter().for_each(|part| part.draw(text, longest, scale, rng)),
            Self::Either(parts) => parts[rng.usize(..parts.len())].draw(text, longest, scale, rng),
            Self::Repeat(part, least, most) => {
                let mut pieces: Vec<std::ops::Range<usize>> = Vec::new();
                for index in 0..count(*least, *most, scale, rng) {
                    let start = text.len();
                    match rng.choice(&pieces).filter(|_| rng.usize(..5) == 0) {
                        Some(earlier) => text.extend_from_within(earlier.clone()),
                        None => part.draw(text, longest, scale, rng),
                    }
                    if text.len() > longest && index >= *least {
                        return text.truncate(start);
                    }
                    pieces.push(start..text.len());
                }
            }
        }
    }

    pub fn matches(&self, text: &str) -> bool {
        let letters: Vec<char> = text.chars().collect();
        self.ends(&letters, [0].into()).contains(&letters.len())
    }

    /// Where a match can end that begins at any of `starts`.
    fn ends(&self, text: &[char], mut starts: BTreeSet<usize>) -> BTreeSet<usize> {
        match self {
            _ if starts.is_empty() => starts,
            Self::OneOf(letters) => {
                let fits = |at: &usize| text.get(*at).is_some_and(|letter| letters.contains(letter));
                starts.into_iter().filter(fits).map(|at| at + 1).collect()
            }
            Self::Sequence(parts) => parts.iter().fold(starts, |starts, part| part.ends(text, starts)),
            Self::Either(parts) => parts.iter().flat_map(|part| part.ends(text, starts.clone())).collect(),
            Self::Repeat(part, least, most) => {
                starts = (0..*least).fold(starts, |starts, _| part.ends(text, starts));
                let mut ends = starts.clone();
                for _ in *least..*most {
                    starts = part.ends(text, starts);
                    starts.retain(|at| ends.insert(*at));
                }
                ends
            }
        }
    }
}

/// In `[…]` of a lab, as in Java and Python, these signs need no backslash. regex-syntax would take them for operators.
fn with_plain_classes(pattern: &str) -> String {
    let (mut plain, mut is_in_class, mut letters) = (String::new(), false, pattern.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => match letters.next() {
                Some(sign) if !sign.is_alphanumeric() => plain += &regex_syntax::escape(&sign.to_string()),
                next => plain.extend([letter].into_iter().chain(next)),
            },
            '[' | '&' | '~' if is_in_class => plain.extend(['\\', letter]),
            _ => {
                is_in_class = letter == '[' || (is_in_class && letter != ']');
                plain.push(letter);
            }
        }
    }
    plain
}

fn either(tree: &Ast) -> Result<Pattern, String> {
    let choices =
        if let Ast::Alternation(alternation) = tree { &alternation.asts[..] } else { std::slice::from_ref(tree) };
    choices.iter().map(translate).collect::<Result<_, _>>().map(Pattern::Either)
}

fn translate(tree: &Ast) -> Result<Pattern, String> {
    Ok(match tree {
        Ast::Empty(_) => Pattern::Sequence(Vec::new()),
        Ast::Literal(literal) => Pattern::OneOf(vec![literal.c]),
        Ast::Dot(_) => Pattern::OneOf(PRINTABLE.collect()),
        Ast::ClassPerl(class) => Pattern::OneOf(letters_of(&ClassSetItem::Perl((**class).clone()))?),
        Ast::ClassBracketed(class) => Pattern::OneOf(letters_of(&ClassSetItem::Bracketed(class.clone()))?),
        Ast::Concat(parts) => Pattern::Sequence(parts.asts.iter().map(translate).collect::<Result<_, _>>()?),
        Ast::Group(group) => either(&group.ast)?,
        Ast::Alternation(_) => either(tree)?,
        Ast::Repetition(repetition) => {
            let (least, most) = bounds(&repetition.op.kind);
            if most > MOST_REPEATS {
                return Err(format!("a count is at most {MOST_REPEATS}"));
            }
            Pattern::Repeat(Box::new(translate(&repetition.ast)?), least, most)
        }
        Ast::Assertion(_) => return Err("write `\\^` or `\\$` for the character itself".to_owned()),
        Ast::Flags(_) | Ast::ClassUnicode(_) => return Err(LIST_THEM.to_owned()),
    })
}

fn bounds(kind: &RepetitionKind) -> (usize, usize) {
    match *kind {
        RepetitionKind::ZeroOrOne => (0, 1),
        RepetitionKind::ZeroOrMore => (0, OPEN_REPEATS),
        RepetitionKind::OneOrMore => (1, OPEN_REPEATS),
        RepetitionKind::Range(RepetitionRange::Exactly(count)) => (count as usize, count as usize),
        RepetitionKind::Range(RepetitionRange::AtLeast(least)) => (least as usize, least as usize + OPEN_REPEATS),
        RepetitionKind::Range(RepetitionRange::Bounded(least, most)) => (least as usize, most as usize),
    }
}

/// In the order in which they are written. What a class leaves out is left out of printable ASCII.
fn letters_of(class: &ClassSetItem) -> Result<Vec<char>, String> {
    let (letters, is_negated): (Vec<char>, bool) = match class {
        ClassSetItem::Literal(literal) => (vec![literal.c], false),
        ClassSetItem::Range(range) => ((range.start.c..=range.end.c).collect(), false),
        ClassSetItem::Union(union) => {
            (union.items.iter().map(letters_of).collect::<Result<Vec<_>, _>>()?.concat(), false)
        }
        ClassSetItem::Perl(perl) => match perl.kind {
            ClassPerlKind::Digit => (('0'..='9').collect(), perl.negated),
            ClassPerlKind::Space => (vec![' ', '\t', '\n'], perl.negated),
            ClassPerlKind::Word => (PRINTABLE.filter(|c| c.is_alphanumeric() || *c == '_').collect(), perl.negated),
        },
        ClassSetItem::Bracketed(inner) => match &inner.kind {
            ClassSet::Item(item) => (letters_of(item)?, inner.negated),
            ClassSet::BinaryOp(_) => return Err("write `\\-` for a dash in `[…]`".to_owned()),
        },
        _ => return Err(LIST_THEM.to_owned()),
    };
    let letters = if is_negated { PRINTABLE.filter(|c| !letters.contains(c)).collect() } else { letters };
    if letters.is_empty() { Err(LIST_THEM.to_owned()) } else { Ok(letters) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_drawn_matches_and_nothing_else_does() {
        let pattern = Pattern::parse(r"(ab|[x-z-]{2,3})(\s\d?){0,40}\.").unwrap();
        let mut rng = Rng::with_seed(1);
        for _ in 0..200 {
            let mut text = String::new();
            pattern.draw(&mut text, 20, 1.0, &mut rng);
            assert!(pattern.matches(&text) && text.len() <= 21, "{text:?}");
        }
        assert!(["", "ab", "x.", "xyzz.", "ab1."].iter().all(|text| !pattern.matches(text)));
        assert!(
            ["(a", "a)", "[a", "[^ -~]", "a{3,1}", "*", "^a", "[z-a]"].iter().all(|it| Pattern::parse(it).is_err())
        );
    }

    #[test]
    fn signs_in_a_class_stand_for_themselves() {
        for (pattern, text) in
            [(r"[()[\]]+", "([])"), ("[a&&b~~]+", "&~a"), (r"\<\w\>[^a]{1, 2}", "<_>b"), ("[+-]}", "-}")]
        {
            assert!(Pattern::parse(pattern).unwrap().matches(text), "{pattern}");
        }
    }
}
