//! Puts another program's routine into the student's own names.

use std::collections::{BTreeMap, BTreeSet};

use super::outline::Routine;

/// Two variables of the same name are likelier to play the same part.
const SAME_NAME: f64 = 0.3;

/// The words beside each use of a name, with the side that they stand on.
type Company<'a> = BTreeSet<(bool, &'a str)>;

fn neighbours(routine: &Routine, at: usize) -> impl Iterator<Item = (bool, &str)> {
    let spelling = |at: usize| {
        let word = routine.words.get(at)?;
        Some(if word.is_name { "" } else { routine.text(&word.bytes) })
    };
    let before = at.checked_sub(1).and_then(spelling).map(|before| (false, before));
    before.into_iter().chain(spelling(at + 1).map(|after| (true, after)))
}

fn company<'a>(routine: &'a Routine, name: &str) -> Company<'a> {
    let uses = routine.words.iter().enumerate().filter(|(_, it)| it.is_name && routine.text(&it.bytes) == name);
    uses.flat_map(|(at, _)| neighbours(routine, at)).collect()
}

/// Whether a name has the neighbours of the word `at` in its own uses.
pub fn could_stand_at(routine: &Routine, name: &str, at: usize) -> bool {
    let kept = company(routine, name);
    neighbours(routine, at).all(|neighbour| kept.contains(&neighbour))
}

/// Parameters go by their place, and other names by the company that they keep.
fn pairs<'a>(theirs: &'a Routine, own: &'a Routine) -> BTreeMap<&'a str, &'a str> {
    let by_place = theirs.parameters.iter().zip(&own.parameters);
    let mut pairs: BTreeMap<&str, &str> = by_place.map(|(their, own)| (their.as_str(), own.as_str())).collect();

    let own_names = Vec::from_iter(own.names().into_iter().map(|name| (name, company(own, name))));
    let mut likely = Vec::new();
    for their_name in theirs.names() {
        let kept = company(theirs, their_name);
        for (own_name, own_company) in &own_names {
            let shared = kept.intersection(own_company).count() as f64 / kept.union(own_company).count().max(1) as f64;
            likely.push((shared + SAME_NAME * f64::from(their_name == *own_name), their_name, *own_name));
        }
    }
    likely.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, their_name, own_name) in likely.into_iter().filter(|(likeness, ..)| *likeness > 0.0) {
        if !pairs.contains_key(their_name) && !pairs.values().any(|taken| *taken == own_name) {
            pairs.insert(their_name, own_name);
        }
    }
    pairs
}

/// One for each of their words.
pub fn in_own_names(theirs: &Routine, own: &Routine) -> Vec<String> {
    let (pairs, taken) = (pairs(theirs, own), own.names());
    let renamed = |name: &str| match pairs.get(name) {
        Some(own_name) => (*own_name).to_owned(),
        None if taken.contains(&name) => format!("{name}2"),
        None => name.to_owned(),
    };
    let spellings = theirs.words.iter().zip(theirs.spellings());
    spellings.map(|(word, spelling)| if word.is_name { renamed(spelling) } else { spelling.to_owned() }).collect()
}
