//! A program as a set of short stretches of code, each hashed so that its names do not matter.

use std::ops::RangeInclusive;

use crate::lang::syntax::shape::{ShapePart, shape};
use crate::model::source::SourceFile;

/// Shorter stretches are in every program. Longer ones are all broken by a few scattered edits.
const LENGTH: usize = 14;
/// Of one file. More than this is generated data, and no first-year program.
const MOST_PARTS: usize = 50_000;

/// The hashes of a program's stretches, sorted and distinct.
#[derive(Clone, Default, PartialEq)]
pub struct Print(pub Vec<u32>);

impl Print {
    pub fn of<'a>(files: impl IntoIterator<Item = &'a SourceFile>) -> Self {
        let mut hashes: Vec<u32> = files.into_iter().flat_map(stretches).map(|(hash, _)| hash).collect();
        hashes.sort_unstable();
        hashes.dedup();
        hashes.shrink_to_fit();
        Self(hashes)
    }

    pub fn has(&self, hash: u32) -> bool {
        self.0.binary_search(&hash).is_ok()
    }
}

/// Each stretch's hash, and its lines.
pub fn stretches(file: &SourceFile) -> Vec<(u32, RangeInclusive<usize>)> {
    let mut parts = shape(&file.path, &file.text);
    parts.truncate(MOST_PARTS);
    let mut found = Vec::new();
    for function in parts.split(|(_, part)| *part == ShapePart::Break) {
        let codes: Vec<(u64, usize)> = (0..function.len()).map(|at| code(function, at)).collect();
        for (start, window) in codes.windows(LENGTH).enumerate() {
            let mut hash = 0;
            for (offset, (code, distance)) in window.iter().enumerate() {
                // A name counts only by where it last stood within this stretch.
                hash = mix(hash, if *distance <= offset { *distance as u64 } else { *code });
            }
            found.push(((hash >> 32) as u32, function[start].0..=function[start + LENGTH - 1].0));
        }
    }
    found
}

/// What stands for a part, and for a name how far back it last stood.
fn code(parts: &[(usize, ShapePart<'_>)], at: usize) -> (u64, usize) {
    const NAME: u64 = 1 << 40;
    const TEXT: u64 = 1 << 41;
    const SIGN: u64 = 1 << 42;
    match parts[at].1 {
        name @ ShapePart::Name(_) => {
            (NAME, (1..LENGTH.min(at + 1)).find(|back| parts[at - back].1 == name).unwrap_or(LENGTH))
        }
        ShapePart::Fixed(word) => (word.bytes().map(u64::from).fold(0, mix), LENGTH),
        ShapePart::Sign(sign) => (SIGN + u64::from(sign), LENGTH),
        ShapePart::Text | ShapePart::Break => (TEXT, LENGTH),
    }
}

/// Unlike the standard library's hash, this is the same in every release, and so are the pairs.
fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
