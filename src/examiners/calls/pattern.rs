//! The texts that a regular expression describes: it makes them, and tells them from others.

use std::collections::BTreeSet;
use std::iter::Peekable;
use std::str::Chars;

use fastrand::Rng;

/// How often `*` and `+` repeat at most.
const OPEN_REPEATS: usize = 8;
const MOST_REPEATS: usize = 1000;

#[derive(Clone, Debug)]
pub enum Pattern {
    OneOf(Vec<char>),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    Repeat(Box<Pattern>, usize, usize),
}

type Source<'a> = Peekable<Chars<'a>>;

/// A count that favours both ends, and otherwise grows with `scale`, from 0 to 1.
pub fn draw_count(least: usize, most: usize, scale: f64, rng: &mut Rng) -> usize {
    match rng.usize(..12) {
        0 => least,
        1 if scale > 0.5 => most,
        _ => rng.usize(least..=most.min(least + 3 + ((most - least) as f64 * scale * scale) as usize)),
    }
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut source = text.chars().peekable();
        let pattern = either(&mut source)?;
        source.next().map_or(Ok(pattern), |_| Err("a `)` has no `(`".to_owned()))
    }

    /// Stops repeating, where it may, once `text` is `longest` bytes long.
    pub fn draw(&self, text: &mut String, longest: usize, scale: f64, rng: &mut Rng) {
        match self {
            Self::OneOf(letters) => text.extend(rng.choice(letters)),
            Self::Sequence(parts) => parts.iter().for_each(|part| part.draw(text, longest, scale, rng)),
            Self::Either(parts) => parts[rng.usize(..parts.len())].draw(text, longest, scale, rng),
            Self::Repeat(part, least, most) => {
                let mut pieces: Vec<std::ops::Range<usize>> = Vec::new();
                for index in 0..draw_count(*least, *most, scale, rng) {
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

fn either(source: &mut Source<'_>) -> Result<Pattern, String> {
    let mut choices = vec![sequence(source)?];
    while source.next_if_eq(&'|').is_some() {
        choices.push(sequence(source)?);
    }
    Ok(Pattern::Either(choices))
}

fn sequence(source: &mut Source<'_>) -> Result<Pattern, String> {
    let mut parts = Vec::new();
    while let Some(letter) = source.next_if(|letter| !"|)".contains(*letter)) {
        let part = match letter {
            '(' => {
                let inner = either(source)?;
                source.next().map(|_| inner).ok_or("a `(` has no `)`")?
            }
            '[' => Pattern::OneOf(class(source)?),
            '\\' => Pattern::OneOf(escaped(source)?),
            '.' => Pattern::OneOf((' '..='~').collect()),
            '*' | '+' | '?' | '{' | '^' | '$' => return Err(format!("write `\\{letter}` for the character itself")),
            _ => Pattern::OneOf(vec![letter]),
        };
        parts.push(match repeats(source)? {
            Some((least, most)) => Pattern::Repeat(Box::new(part), least, most),
            None => part,
        });
    }
    Ok(Pattern::Sequence(parts))
}

fn repeats(source: &mut Source<'_>) -> Result<Option<(usize, usize)>, String> {
    Ok(Some(match source.next_if(|letter| "?*+{".contains(*letter)) {
        None => return Ok(None),
        Some('?') => (0, 1),
        Some('*') => (0, OPEN_REPEATS),
        Some('+') => (1, OPEN_REPEATS),
        Some(_) => {
            let bounds: String = source.take_while(|letter| *letter != '}').collect();
            let (least, most) = bounds.split_once(',').unwrap_or((&bounds, &bounds));
            let bounds = least.trim().parse().ok().zip(most.trim().parse().ok());
            bounds
                .filter(|(least, most)| least <= most && *most <= MOST_REPEATS)
                .ok_or(format!("write a count as in {{3}} or {{1,20}}, up to {MOST_REPEATS}"))?
        }
    }))
}

fn class(source: &mut Source<'_>) -> Result<Vec<char>, String> {
    let mut letters = Vec::new();
    loop {
        match (source.next().ok_or("a `[` has no `]`")?, letters.last().copied()) {
            (']' | '^', None) => return Err("list the characters that `[…]` allows".to_owned()),
            (']', _) => return Ok(letters),
            ('\\', _) => letters.extend(escaped(source)?),
            ('-', Some(first)) if source.peek() != Some(&']') => {
                let last = source.next().filter(|last| *last >= first).ok_or("a range in `[…]` runs backwards")?;
                letters.extend((first..=last).skip(1));
            }
            (letter, _) => letters.push(letter),
        }
    }
}

fn escaped(source: &mut Source<'_>) -> Result<Vec<char>, String> {
    Ok(match source.next().ok_or("it ends in a backslash")? {
        'n' => vec!['\n'],
        't' => vec!['\t'],
        's' => vec![' ', '\t', '\n'],
        'd' => ('0'..='9').collect(),
        letter if letter.is_alphanumeric() => return Err(format!("`\\{letter}` is not known here")),
        letter => vec![letter],
    })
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
        assert!(["(a", "a)", "[a", "[^a]", "a{3,1}", "*", r"\w", "[z-a]"].iter().all(|it| Pattern::parse(it).is_err()));
    }
}
