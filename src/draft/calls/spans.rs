//! How far each parameter's numbers go: as far as the constants that the solution holds them against.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::kind::{Span, USUAL_HIGHEST};
use super::members::{Member, Parameter, Role};
use crate::draft::clues::{Clues, number_of};
use crate::draft::texts;
use crate::lang::probe::{SiteKind, Sketch};

const PLACES: [&str; 6] = ["index", "idx", "pos", "position", "row", "col"];
const SHARES: [&str; 3] = ["probability", "fraction", "chance"];
static RANGE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<0\.\.[0-9]+>").expect("the pattern is valid"));
const HIGHEST_PLACE: i64 = 5;
const MOST_WORDS: usize = 8;

pub fn of(member: &Member, parameter: &Parameter, sketch: Option<&Sketch<'_>>, clues: &Clues) -> Span {
    let (name, code) = (&parameter.name, member.source.replace(' ', ""));
    let compares = |signs: &[&str]| {
        let words = || {
            code.split(|c: char| "(&|:,".contains(c))
                .map(|part| part.trim_start_matches("if").trim_start_matches("elif"))
        };
        signs.iter().any(|sign| words().any(|part| part.contains(&format!("{name}{sign}"))))
    };
    let is_place = PLACES.contains(&name.to_lowercase().as_str());
    let has_negatives = compares(&["<0", ">=0"]) || (compares(&["<=0", ">0", "<1"]) && !member.throws.is_empty());
    let takes_zero = is_place || has_negatives || compares(&["==0", "!=0", "<=0", ">0"]);

    let limit =
        sketch.and_then(|sketch| limit(sketch, name)).map(|limit| limit as i64).filter(|it| *it >= USUAL_HIGHEST);
    // A constructor seldom checks what its methods keep to.
    let beyond = |limit: i64| {
        if member.role == Role::Constructor && member.throws.is_empty() { limit } else { limit + limit / 4 }
    };
    let lower = member.source.to_lowercase();
    let is_compared =
        |word: &&String| ["\"", "'"].iter().any(|quote| member.source.contains(&format!("{quote}{word}{quote}")));
    let words = clues.words.iter().filter(is_compared).filter(|word| !clues.is_piece(word) && !word.contains(' '));
    let is_chosen_by_word = ["==", ".equals", "in(", "in["].iter().any(|sign| code.contains(&format!("{name}{sign}")))
        || code.contains(&format!("switch({name}"));
    Span {
        low: i64::from(!takes_zero),
        high: if is_place { HIGHEST_PLACE } else { limit.map_or(USUAL_HIGHEST, beyond) },
        has_negatives,
        is_share: SHARES.iter().any(|word| name.to_lowercase().ends_with(word)),
        text: usual_text(clues),
        words: words.filter(|_| is_chosen_by_word).take(MOST_WORDS).cloned().collect(),
        is_sorted: lower.replace("sorted(", "").replace("unsorted", "").contains("sorted")
            || member.name.to_lowercase().contains("binary"),
    }
}

/// With what the source's own expressions match. Only a typed line may have ranges in its pattern.
fn usual_text(clues: &Clues) -> String {
    let matching = clues.expressions.iter().filter_map(|expression| texts::matching(expression, clues));
    let without_ranges = matching.map(|pattern| RANGE.replace_all(&pattern, "[1-9][0-9]?").into_owned());
    Vec::from_iter([texts::usual(clues, true)].into_iter().chain(texts::tested(clues)).chain(without_ranges)).join("|")
}

/// The greatest constant in a test, a `min` or a `max` that the value comes to, unscaled.
fn limit(sketch: &Sketch<'_>, name: &str) -> Option<f64> {
    let mut holders = BTreeSet::from([name.to_owned()]);
    let sites = || sketch.sites.iter().enumerate();
    loop {
        let known = holders.len();
        for (at, site) in sites() {
            if !site.uses.is_disjoint(&holders) && !sketch.source_of(at).contains(['*', '/', '%']) {
                holders.extend(site.changes.iter().cloned());
            }
        }
        if holders.len() == known {
            break;
        }
    }
    let limits = sites().filter(|(at, site)| {
        let is_test =
            matches!(site.role, SiteKind::Test | SiteKind::Loop) || sketch.source_of(*at).contains(['<', '>', '%']);
        let is_bound = ["min(", "max("].iter().any(|call| sketch.source_of(*at).contains(call));
        (is_test || is_bound) && !site.uses.is_disjoint(&holders) && !sketch.source_of(*at).contains('"')
    });
    let words = limits.flat_map(|(at, _)| sketch.source_of(at).split(|c: char| !c.is_alphanumeric() && c != '_'));
    words.filter_map(|word| number_of(word, &sketch.program.sources)).filter(|number| *number < 1e8).reduce(f64::max)
}
